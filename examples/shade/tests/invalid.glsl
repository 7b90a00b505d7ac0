// Shaders that are refused, between lines of dashes. Each gets a header that declares `color`, and
// an empty `main` unless it has one. A comment gives a part of the first error, on its line.
void main() { x = 1; } // `x` is not declared
// -----
void main() { float x = x; } // `x` is not declared
// -----
void main() { { int x; } x = 1; } // `x` is not declared
// -----
int x;
float x; // `x` is already declared
// -----
void f(int x) {
    int x; // `x` is already declared
}
// -----
void main() {
    for (int i = 0; i < 2; i++) {
        int i; // `i` is already declared
    }
}
// -----
void main() { do { bool b = true; } while (b); } // `b` is not declared
// -----
float f;
void f() {} // `f` is already declared
// -----
int gl_mine; // are reserved
// -----
void main() { float sin = 1.0; sin(1.0); } // `sin` is not a function here
// -----
void main() { later(); } // there is no function `later`
void later() {}
// -----
void f() {}
void main() { int x = f; } // `f` is not a variable
// -----
void f(float x) {}
void main() { f(1); } // no `f` takes (int)
// -----
void f() {}
void main() { int x = f(); } // this is `void`
// -----
void f() {}
void f() {} // `f` is already defined
// -----
int f();
float f() { return 1.0; } // another result
// -----
void f(in int x);
void f(out int x) {} // other parameter qualifiers
// -----
float sin(int x) { return 1.0; } // `sin` is built in
// -----
int main() { return 0; } // must be `void main()`
// -----
int f() {} // no `return`
// -----
int f() { return; } // must return a `int`
// -----
float f() { return 1; } // expected `float`, found `int`
// -----
void main() { return 1; } // cannot return a value
// -----
void f();
void main() { f(); } // never defined
// -----
void odd();
void even() { odd(); }
void odd() { even(); } // recursive
// -----
void main() { void f(); } // cannot be declared inside a function
// -----
void f(const out int x) {} // not allowed here
// -----
void f(const int x) { x++; } // a `const` parameter
// -----
void f(const int x) { float a[x]; } // must be a constant expression
// -----
void f(int a[]) {} // needs a size
// -----
void f(void x) {} // only a function can be `void`
// -----
void f(out vec2 v) {}
void main() { f(color.xx); } // repeats a component
// -----
void main() { modf(1.5, 2.0); } // cannot assign
// -----
uniform float u;
void main() { u = 1.0; } // cannot assign to a uniform
// -----
uniform Block { int n; };
void main() { n++; } // cannot assign to a uniform
// -----
void main() { gl_FragCoord.x = 1.0; } // cannot assign to an input
// -----
const int A[2] = int[](1, 2);
void main() { A[int(color.x)] = 1; } // cannot assign to a constant
// -----
void main() { float a, b; (true ? a : b) = 1.0; } // cannot assign
// -----
void main() { float a, b; (a, b) = 1.0; } // cannot assign
// -----
void main() { float a; +a = 1.0; } // cannot assign
// -----
void main() { int a; a++ ++; } // cannot assign
// -----
void main() { bool b; b++; } // `++` cannot take (bool)
// -----
void main() { float f; f *= color; } // `*=` cannot take (float, vec4)
// -----
void main() { vec3 v; v *= mat2x3(1.0); } // `*=` cannot take (vec3, mat2x3)
// -----
void main() { color.x %= 2.0; } // `%=` cannot take
// -----
void main() { 1 + 1u; } // `+` cannot take (int, uint)
// -----
void main() { true + true; } // `+` cannot take
// -----
void main() { mat2(1.0) + vec2(1.0); } // `+` cannot take
// -----
void main() { 1 << ivec2(1); } // `<<` cannot take
// -----
void main() { ~1.0; } // `~` cannot take
// -----
void main() { !bvec2(true); } // `!` cannot take
// -----
void main() { color < color; } // `<` cannot take
// -----
void main() { lessThan(1.0, 2.0); } // `lessThan` cannot take
// -----
void main() { max(1.0, color); } // `max` cannot take
// -----
void main() { abs(1u); } // `abs` cannot take
// -----
void main() { inverse(mat2x3(1.0)); } // `inverse` cannot take
// -----
void main() { true && 1; } // expected `bool`, found `int`
// -----
void main() { true ? 1 : 1.0; } // the arms of `?:`
// -----
void main() { while (bvec2(true)) {} } // expected `bool`
// -----
struct A { int x; };
struct B { int x; };
void main() { A(1) == B(1); } // `==` cannot take (A, B)
// -----
struct A { int x; };
void main() { A a = A(1); { struct A { int x; }; A b = a; } } // expected `A
// -----
struct A { int x; };
void main() { A(1.0); } // argument 1 is `float`
// -----
struct A { int x; };
void main() { A(1).y; } // has no field `y`
// -----
struct A { int x; float x; }; // declared twice
// -----
struct A { struct B { int x; } b; }; // cannot be defined here
// -----
struct A { const int x; }; // not allowed here
// -----
struct A {}; // at least one field
// -----
void main() { vec2(1.0, 2.0, 3.0); } // the last argument is unused
// -----
void main() { mat3(mat2(1.0), color, 1.0); } // the only argument
// -----
void main() { vec2(); } // cannot construct
// -----
void main() { int[2](1, 2, 3); } // it has 2 parts, not 3
// -----
void main() { color.xg; } // has no swizzle `xg`
// -----
void main() { color.x.x; } // has no field `x`
// -----
void main() { color[2 + 2]; } // index 4 is outside
// -----
void main() { int a[2]; a[-1]; } // index -1 is outside
// -----
void main() { color[1.0]; } // an index is an `int`
// -----
void main() { color.length(); } // has no method `length`
// -----
int a[0]; // at least one element
// -----
int a[2.0]; // must be an `int` or a `uint`
// -----
int a[(1, 2)]; // must be a constant expression
// -----
int a[]; // needs a size
// -----
int[2] a[2]; // cannot hold arrays
// -----
int a[3] = int[](1, 2); // expected `int[3]`, found `int[2]`
// -----
int a[2] = {1, 2}; // no initializer lists
// -----
const int n; // needs an initializer
// -----
uniform float u;
float f = u; // must be a constant expression
// -----
void main() { const bool b = false && color.x > 0.0; } // must be a constant expression
// -----
uniform float u = 1.0; // has no initializer
// -----
void main() { uniform float u; } // not allowed here
// -----
highp const float f = 1.0; // out of order
// -----
highp bool b; // only numbers have a precision
// -----
precision highp vec2; // a default precision is for
// -----
in int n; // must be `flat`
// -----
flat in bool b; // cannot hold a `bool`
// -----
out mat2 m; // an output is a number
// -----
uniform float u;
invariant u; // only an output
// -----
uniform Block { int n; } blocks[2];
void main() { blocks[int(color.x)].n; } // needs a constant index
// -----
layout(location = 0) out vec4 other; // another output has this location
// -----
layout(std430) uniform Block { int n; }; // layout is not allowed
// -----
varying float v; // not allowed here
// -----
void main() { double d; } // `double` is not a type
// -----
void main() { float f = 1.0lf; } // no `double`
// -----
void main() { int goto; } // `goto` is reserved
// -----
void main() { switch (1) { case 0: continue; } } // `continue` must be in a loop
// -----
void main() { switch (1.0) { default: break; } } // a switch needs
// -----
void main() { switch (1) { case 1u: break; } } // expected `int`, found `uint`
// -----
void main() { int n; switch (1) { case n: break; } } // must be a constant expression
// -----
void main() { switch (1) { default: break; default: break; } } // an earlier case
// -----
void main() { switch (1) { discard; case 1: break; } } // must start with a label
// -----
void main() { switch (1) { case 1: } } // must follow the last label
// -----
void main() { switch (1) { case 0: { case 1: break; } } } // directly in a switch
// -----
void main() {
    int x = 1
    x++; // unexpected
}
// -----
#error on purpose // on purpose
// -----
#extension all : warn // must come before
// -----
#define BAD(x) (x + 1)
void main() {
    BAD(1.0); // `+` cannot take
}
// -----
#define SAME 1
#define SAME 1
#define OTHER 1
#undef OTHER
#define OTHER 2
#define OTHER 3 // another definition
// -----
#if 0
#if 1
#endif
#elif 1
#else
#endif
#ifdef GL_ES // has no `#endif`
// -----
#version 300 es // given twice
// -----
float f = 1f; // needs a point
// -----
uint u = 4294967296u; // no number of 32 bits
// -----
vec2 v = vec2(, 1.0); // cannot start with `,`
// -----
void main() { color = vec4(1.0); }
invariant color; // before every use
