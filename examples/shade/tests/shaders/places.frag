#version 300 es
// Parts of variables, chosen at run time, are read, assigned and passed to functions.
precision highp float;
precision highp int;
out vec4 color;

struct Leaf { bool on; uvec2 id; };
struct Tree { float weight; Leaf leaves[3]; mat2x3 m; };

const int PRIMES[] = int[](2, 3, 5, 7, 11, 13);
const Leaf LEAVES[2] = Leaf[](Leaf(true, uvec2(1, 2)), Leaf(false, uvec2(3, 4)));
Tree forest[2];

void swap(inout float a, inout float b) { float t = a; a = b; b = t; }
void first(inout int a, int b) { a = a * 10 + b; }
void fill(out Leaf leaf, out vec2 v, const int n) { leaf = LEAVES[n & 1]; v = vec2(n, -n); }

void main() {
    int x = int(gl_FragCoord.x), y = int(gl_FragCoord.y);
    for (int i = 0; i < forest.length(); i++) {
        forest[i] = Tree(float(i), Leaf[3](LEAVES[0], LEAVES[1], LEAVES[i]), mat2x3(1, 2, 3, 4, 5, 6));
    }
    vec4 v = vec4(1.0, 2.0, 3.0, 4.0);
    v.wzx[x % 3] += 10.0;
    v.zyx.yx[y & 1]--;
    int i = x & 1;
    forest[i++].m[y & 1][x % 3] *= 7.0;
    swap(forest[x & 1].weight, v[y]);
    fill(forest[y & 1].leaves[x % 3], v.wy, x + y);
    first(i, y);
    float whole[2] = float[](0.0, 0.0);
    v.x += modf(gl_FragCoord.x * -1.5, whole[y & 1]);
    const float SCALES[3] = float[](0.5, 1.5, 2.5);
    Tree tree = forest[1];
    color = vec4(dot(v, vec4(1, 5, 25, 125)), i + PRIMES[x + y / 2] * 100,
                 dot(tree.m * vec2(1, 3), vec3(1, 2, 4)) + tree.weight + whole[1] * SCALES[y % 3],
                 tree.leaves[y % 3].id.y + 10u * uint(tree.leaves[x % 3].on) + 100u * uint(tree.leaves == forest[0].leaves));
}
