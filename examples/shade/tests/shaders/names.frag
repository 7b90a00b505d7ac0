#version 300 es
// Scopes, overloads, built-in variables and the corners of the grammar.
#extension GL_XRCF_unknown : enable
precision highp float;
precision highp int;
out vec4 color;

#pragma optimize(on)
#if GL_FRAGMENT_PRECISION_HIGH && !defined(GL_core_profile)
#define WIDE 2
#endif

struct S { float a; } global = S(3.0);
struct Holder { S S; };
struct { int hidden; } nameless;
layout(std140, row_major) uniform;
layout(shared) uniform Block { layout(column_major) mat2 m; } blocks[WIDE];
uniform S preset;
float fopen(float);
float unused(void);

float fopen(float sinf) { return sinf + global.a; }
int fopen(int[2] pair) { return pair[0] - pair[1]; }
float[2] twice(float x) { return float[2](x, 2.0 * x); }
void nothing() {}

void main() {
    precision mediump int;
    float buffer = gl_FragCoord.x;
    Holder holder = Holder(S(buffer));
    {
        struct S { int a; };
        S inner = S(4);
        nameless.hidden = inner.a;
    }
    float length = 2.0, sizes[twice(1.0).length()];
    if (true) float buffer = 9.0;
    gl_FrontFacing ? nothing() : nothing(), nothing();
    switch (nameless.hidden) {}
    for (;;) break;
    gl_FragDepth = 0.25;
    color = vec4(fopen(holder.S.a) * length + blocks[1].m[0].x + preset.a,
                 fopen(int[](0xFFFFFFFF, -2147483648 >> 28)) + sizes.length() + __LINE__,
                 gl_DepthRange.diff + gl_FragCoord.z + gl_FragCoord.w + float(gl_FrontFacing),
                 twice(gl_FragCoord.y)[int(buffer) & 1] + float(nameless.hidden + int(gl_MaxDrawBuffers >= 4)));
}
