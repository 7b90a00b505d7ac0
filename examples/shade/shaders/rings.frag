#version 300 es
// Two linked rings above a chequered floor, ray-marched. Derivatives smooth the floor's squares.
precision highp float;

out vec4 color;

const vec2 SIZE = vec2(384.0, 216.0);
const vec3 SUN = normalize(vec3(-0.5, 0.8, -0.4));
const vec3 METALS[2] = vec3[](vec3(0.95, 0.45, 0.12), vec3(0.15, 0.5, 0.9));

struct Hit { float range; int ring; };

mat2 turn(float angle) { return mat2(cos(angle), sin(angle), -sin(angle), cos(angle)); }

float ring(vec3 p) { return length(vec2(length(p.xy) - 0.8, p.z)) - 0.22; }

Hit scene(vec3 p) {
    p.y -= 1.1;
    p.xz *= turn(0.45);
    p.yz *= turn(0.55);
    float a = ring(p + vec3(0.45, 0.0, 0.0)), b = ring(p.xzy - vec3(0.45, 0.0, 0.0));
    return a < b ? Hit(a, 0) : Hit(b, 1);
}

// Whether the ray meets a ring, and how closely it passes one.
bool march(vec3 origin, vec3 ray, out Hit hit, out float clearance) {
    hit = Hit(0.05, 0);
    clearance = 1.0;
    for (int i = 0; i < 120 && hit.range < 12.0; i++) {
        Hit next = scene(origin + ray * hit.range);
        clearance = clamp(10.0 * next.range / hit.range, 0.0, clearance);
        hit = Hit(hit.range + next.range, next.ring);
        if (next.range < 0.001) return true;
    }
    return false;
}

vec3 sky(vec3 ray) { return mix(vec3(0.8, 0.85, 0.9), vec3(0.25, 0.45, 0.85), max(ray.y, 0.0)); }

// The mean of the pattern over the pixel's footprint.
float squares(vec2 p) {
    vec2 width = fwidth(p) + 0.001;
    vec2 wave = abs(fract(0.5 * p - 0.25 * width) - 0.5) - abs(fract(0.5 * p + 0.25 * width) - 0.5);
    wave *= 2.0 / width;
    return 0.5 - 0.5 * wave.x * wave.y;
}

void main() {
    vec3 eye = vec3(0.0, 2.0, -4.6);
    vec3 ray = normalize(vec3(2.0 * gl_FragCoord.xy - SIZE, 2.9 * SIZE.y));
    ray.yz *= turn(-0.24);
    float depth = eye.y / max(-ray.y, 0.001);
    vec3 point = eye + ray * depth, normal = vec3(0.0, 1.0, 0.0);
    vec3 paint = vec3(0.25 + 0.4 * squares(point.xz));
    float gloss = 0.0, light;
    Hit hit;
    if (march(eye, ray, hit, light)) {
        depth = hit.range;
        point = eye + ray * depth;
        for (int axis = 0; axis < 3; axis++) {
            vec3 offset = 0.002 * mat3(1.0)[axis];
            normal[axis] = scene(point + offset).range - scene(point - offset).range;
        }
        normal = normalize(normal);
        paint = METALS[hit.ring];
        gloss = 0.8;
    }
    march(point + 0.02 * normal, SUN, hit, light);
    vec3 lit = paint * (0.22 * sky(normal) + light * max(dot(normal, SUN), 0.0));
    lit += gloss * light * pow(max(dot(reflect(ray, normal), SUN), 0.0), 40.0);
    color = vec4(sqrt(mix(sky(ray), lit, exp(-0.0012 * depth * depth))), 1.0);
}
