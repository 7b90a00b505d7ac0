#version 300 es
// Derivatives of curved functions, of derivatives, and in a loop that they control. A discarded
// pixel still helps its neighbours.
precision highp float;
precision highp int;
out vec4 color;

vec2 gradient(float f) { return vec2(dFdx(f), dFdy(f)); }

void main() {
    vec2 p = gl_FragCoord.xy;
    float curved = p.x * p.x * p.y + sin(p.y);
    if (p == vec2(2.5)) discard;
    curved *= 2.0;
    int steps = 0;
    for (float t = 0.0; t < 9.0; t += fwidth(2.0 * p.x)) steps++;
    color = vec4(gradient(curved), dFdy(dFdx(curved)), fwidth(p * p).y + float(steps));
}
