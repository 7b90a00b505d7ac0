//! The manual and the examples that follow from a dialect's definitions.

use xrcf_core::Registry;
use xrcf_core::builtin::Builtin;
use xrcf_core::reference::assert_examples;

#[test]
fn the_builtin_examples_hold() {
    assert_examples::<Builtin>(Registry::new());
}
