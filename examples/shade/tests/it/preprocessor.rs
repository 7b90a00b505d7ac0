//! Macros and conditions. A constant expression is checked as the size of an array.

use shade::Shader;

use crate::HEADER;

fn read(text: &str) -> Result<(), String> {
    let text = format!("{HEADER}{text}\nvoid main() {{}}");
    Shader::parse("test.frag", &text).map(drop).map_err(|error| error.to_string())
}

#[test]
fn macros_expand_as_in_c() {
    for (definitions, expression, value) in [
        ("#define SQ(x) ((x)*(x))\n#define CU(x) (SQ(x)*(x))", "SQ(CU(2))", 64),
        ("#define abs(x) (abs(x)+1)", "abs(abs(-1))", 3),
        ("const int a = 1, b = 5;\n#define a b + 1\n#define b a + 2", "a", 4),
        ("#define ADD(a, b) a + b\n#define PLUS ADD", "PLUS(1, max(2, 3))", 4),
        ("const int f = 2;\n#define f(x) x\n#define NONE()", "f + f(NONE() 3)", 5),
        ("#define W 0x9E3779B9", "W & 0xE+1", 9),
        ("const float x = 1.;", "int(1e-3+x)", 1),
        ("#define LONG 1 + \\\r\n  1\\\n0", "LONG", 11),
        ("#line 40\n#define HERE __LINE__", "HERE", 41),
        (
            "#if defined A && A > 1\n#elif 1 + 2 * 3 == 7 || 1 / 0\n#define A 6\n#else\n#x\n#endif",
            "A",
            6,
        ),
    ] {
        let text = format!("{definitions}\nint sized[{expression}];\nvoid f_(int[{value}] n) {{}}");
        let call = "\nvoid g_() { f_(sized); }";
        assert_eq!(read(&format!("{text}{call}")), Ok(()), "{text}");
    }
}

#[test]
fn a_mistake_in_a_directive_is_named() {
    let doubling: String = (0..40).map(|n| format!("#define M{} M{n} M{n}\n", n + 1)).collect();
    for (text, message) in [
        ("#if QUALTY > 1\n#endif", "`QUALTY` is not defined"),
        ("#if 1 / 0\n#endif", "cannot take 0"),
        ("#if 1\n#else\n#elif 1\n#endif", "cannot come after `#else`"),
        ("#define GL_MINE 1", "`GL_MINE` is reserved"),
        ("#define F(a, a) a", "different names"),
        ("#define F(a) a\nint x = F(1, 2);", "takes 1 arguments, not 2"),
        ("#define JOIN(a, b) a ## b\nint JOIN(x, y);", "`##` is reserved"),
        (&format!("#define M0 ;\n{doubling}M40"), "at most"),
    ] {
        let error = read(text).unwrap_err();
        assert!(error.contains(message), "{text} gave {error}");
    }
}
