//! What the parser, the verifier and the lowering refuse.

use xrcf_core::prelude::*;
use xrcf_shader::LowerShader;

use crate::run;

#[track_caller]
fn assert_refused(text: &str, expected: &str) {
    let error = run(text, &Pipeline::new().with(LowerShader::default()));
    assert!(!error.contains("func.func") && error.contains(expected), "{text}\ngave {error}");
}

#[test]
fn types_keep_to_glsl() {
    for (ty, expected) in [
        ("!shader.vector<5 x int>", "2, 3 or 4 components"),
        ("!shader.matrix<1 x 2>", "2, 3 or 4 columns"),
        ("!shader.scalar<bool, highp>", "booleans have no precision"),
        ("!shader.array<0 x !int>", "at least one element"),
        ("!shader.array<2 x !shader.array<2 x !int>>", "an array holds"),
        ("!shader.array<40000 x !ivec2>", "the limit is 65536"),
        (r#"!shader.struct<"S" {"a": !int, "a": !int}>"#, "declared twice"),
        (r#"!shader.ref<!shader.block<"B" {"a": !int}>>"#, "must be `uniform`"),
        ("!shader.ref<i32>", "a value of the shader dialect"),
    ] {
        assert_refused(&format!("!t = {ty}"), expected);
    }
}

#[test]
fn ops_keep_to_glsl() {
    for (body, expected) in [
        ("%0 = shader.constant <1.0> : !int", "one scalar of the right kind"),
        ("%0 = shader.add %b, %b : !bool, !bool", "numbers"),
        ("%0 = shader.shift_left %i, %v : !int, !ivec2", "one integer"),
        ("%0 = shader.element %v[2] : !ivec2", "index 2 is outside `ivec2`"),
        (r#"%0 = shader.swizzle %v["xz"] : !ivec2"#, "no type for `result`"),
        ("%0 = shader.construct(%v, %i) : (!ivec2, !int) -> !ivec2", "unused"),
        ("%0 = shader.assign %c, %i : !shader.ref<!int, const_in>, !int", "not a constant"),
        ("shader.break", "must be in a loop or a switch"),
        (
            "shader.switch %i : !int { shader.case default { shader.continue } }",
            "must be in a loop",
        ),
        ("shader.switch %i : !int { shader.case <1> {} shader.case <1> {} }", "repeats the label"),
        ("shader.switch %i : !int { shader.case <1u> {} }", "must be one `int`"),
        ("shader.return(%i : !int)", "returns none"),
        ("%0 = shader.address_of @missing : !var", "does not name"),
        ("%0 = arith.constant 1 : i32", "cannot be lowered as part of a shader"),
    ] {
        let parameters = "%i: !int, %b: !bool, %v: !ivec2, %c: !shader.ref<!int, const_in>";
        assert_refused(&format!("shader.func @f({parameters}) {{ {body} }}"), expected);
    }
}

#[test]
fn the_lowering_needs_functions_without_recursion() {
    assert_refused("shader.func @f() { shader.call @f() : () -> () }", "recursive");
    assert_refused("shader.discard", "only in a 'shader.func'");
}
