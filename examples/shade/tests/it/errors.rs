//! Invalid shaders are refused at the right line.

use shade::Shader;

use crate::HEADER;

fn first_error(text: &str) -> String {
    Shader::parse("test.frag", text).map_or_else(|error| error.to_string(), |_| "no error".into())
}

#[test]
fn each_mistake_is_named_at_its_line() {
    let cases: Vec<_> = include_str!("../invalid.glsl").lines().skip(2).collect();
    let mut failures = Vec::new();
    for lines in cases.split(|&line| line == "// -----") {
        let marked =
            lines.iter().enumerate().find_map(|(at, line)| Some((at, line.split_once(" // ")?.1)));
        let (index, message) = marked.expect("a case has no comment");
        let body = lines.join("\n");
        let main = if body.contains(" main(") { "" } else { "void main() {}" };
        let error = first_error(&format!("{HEADER}{body}\n{main}"));
        if !error.starts_with(&format!("test.frag:{}:", index + 4)) || !error.contains(message) {
            failures.push(format!("{body}\n  gave {error}"));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn the_frame_of_a_shader_is_checked() {
    for (text, expected) in [
        ("", "1:1: error: a shader must start with `#version 300 es`"),
        ("#version 330\nvoid main() {}", "1:1: error: a shader must start"),
        ("#version 300 es\n", "1:1: error: the shader has no function `main`"),
        ("#version 300 es\nfloat f;", "2:1: error: this needs a precision"),
        ("#version 300 es\nout int a;\nout int b;", "2:9: error: of several outputs"),
        ("#version 300 es\n#extension GL_XRCF_none : require\n", "GL_XRCF_none"),
    ] {
        let error = first_error(text);
        assert!(error.contains(expected), "{text:?} gave {error}");
    }
}

#[test]
fn deep_nesting_is_an_error_and_no_crash() {
    for body in
        ["-(".repeat(5000) + "1" + &")".repeat(5000) + ";", "{".repeat(5000) + &"}".repeat(5000)]
    {
        let error = first_error(&format!("{HEADER}void main() {{ {body} }}"));
        assert!(error.contains("can nest 4096 deep"), "{error}");
    }
}
