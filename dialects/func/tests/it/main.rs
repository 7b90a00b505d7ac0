//! Tests of the `func` dialect.

use xrcf_core::Registry;
use xrcf_core::reference::assert_examples;

#[test]
fn the_documented_examples_hold() {
    assert_examples::<xrcf_func::Func>(Registry::new());
}
