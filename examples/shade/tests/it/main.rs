//! The tests of `shade`, and through it of the `shader` dialect.

mod command;
mod drawing;
mod errors;
mod operators;
mod preprocessor;

use shade::Shader;

/// Takes up three lines.
const HEADER: &str =
    "#version 300 es\nprecision highp float;\nlayout(location = 0) out vec4 color;\n";

#[track_caller]
fn parse(text: &str) -> Shader {
    Shader::parse("test.frag", text).unwrap_or_else(|error| panic!("{error}"))
}

#[track_caller]
fn assert_close(found: f32, expected: f32, what: &str) {
    let is_close = (found - expected).abs() <= 1e-3 * expected.abs().max(1.0);
    assert!(is_close, "{what}: found {found}, expected {expected}");
}
