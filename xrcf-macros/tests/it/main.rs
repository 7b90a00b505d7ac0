//! The mistakes that fail the build. `TRYBUILD=overwrite` rewrites the expected messages.
//!
//! Those that are harmless are tested with the core, in `language/harmless.rs`.

#[test]
fn each_mistake_gets_one_clear_error() {
    trybuild::TestCases::new().compile_fail("tests/mistakes/*.rs");
}
