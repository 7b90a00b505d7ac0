use crate::{BAD, GOOD, Ran, xrcf};

fn verify(text: &str) -> Ran {
    xrcf("opt --verify-diagnostics --split-input-file", text)
}

/// [`BAD`], with `comment` on a line above the error.
fn above(comment: &str) -> String {
    BAD.replace("  %b", &format!("  // {comment}\n  %b"))
}

#[test]
fn a_comment_can_point_at_its_line_in_several_ways() {
    verify(&BAD.replace(": f32\n", ": f32 // expected-error {{'arith.addi' op}}\r\n")).succeeds();
    verify(&above("expected-error @+1 {{addi}}")).succeeds();
    verify("// expected-error@below {{}}\n// expected-note@below {{}}\nmodule @a {} module @a {}")
        .succeeds();
    verify("module @a {} module @a {}\n// expected-error@-1 {{}}\n// expected-note@above {{}}")
        .succeeds();
    verify(&format!("{GOOD}// -----\n{}", above("expected-error @+1 {{addi}}"))).succeeds();
}

#[test]
fn only_what_is_in_inner_braces_is_a_regex() {
    verify(&above("expected-error-re @+1 {{'arith.{{[a-z]+}}' op}}")).succeeds();
    verify(&above("expected-error-re @+1 {{'arith....i' op}}")).fails(1, "was not produced");
    verify(&above("expected-error-re @+1 {{a{{(}}}}")).fails(1, "2:6: error: invalid regex");
}

#[test]
fn differences_are_errors() {
    verify(BAD).fails(1, "2:8: error: unexpected error: 'arith.addi' op");
    verify(&above("expected-warning @+1 {{addi}}"))
        .fails(1, "2:6: error: expected warning \"addi\" was not produced");
    verify(&format!("{GOOD}// expected-error @+99999999999999999999 {{{{x}}}}"))
        .fails(1, "was not produced");
}

#[test]
fn notes_have_to_be_announced_unless_only_the_expected_count() {
    let text = "module @a {}\nmodule @a {} // expected-error {{}}\n";
    verify(text).fails(1, "1:1: error: unexpected note");
    verify(&format!("{text}// expected-note @-2 {{{{}}}}")).succeeds();
    xrcf("opt --verify-diagnostics=only-expected", text).succeeds();
}

#[test]
fn one_diagnostic_meets_one_expectation() {
    verify("// expected-error @below {{}}\n// expected-error @below {{}}\nbad")
        .fails(1, "was not produced");
}
