#version 300 es
// Neighbouring pixels take different paths through every kind of statement.
precision highp float;
precision highp int;
out vec4 color;

int trace;

bool note(int digit, bool value) {
    trace = trace * 3 + digit;
    return value;
}

int search(int limit, inout int steps) {
    for (int i = 0; ; i++) {
        int j = 0;
        do {
            steps++;
            if (i * j > limit) return i * 10 + j;
            if (j == i) continue;
            switch ((i + j + limit) % 4) {
            case 0: steps += 2;
            default: if (j > 1) break; steps += 5; continue;
            case 2: { while (true) { if (++steps % 3 == 0) break; } }
            }
            steps ^= 1;
        } while (++j <= i);
    }
    return -1;
}

void main() {
    ivec2 p = ivec2(gl_FragCoord.xy);
    int steps = 0;
    trace = 0;
    int found = search(p.x + 3 * p.y, steps);
    bool logic = note(1, p.x > 1) && note(2, p.y > 1) || note(1, p.x == p.y) ^^ note(2, p.y == 0);
    p.x < 2 ? note(1, true) : note(2, true);
    int n = p.y;
    while (bool more = n++ < p.x) { if (n == 3) discard; }
    while (p == ivec2(0, 3)) { if (++n > 6) discard; }
    color = vec4(found, steps, trace + 1000 * int(logic), n);
    if (p.x == 1) return;
    color.a += 0.5;
}
