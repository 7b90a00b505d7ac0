//! Tests of the `scf` dialect.

mod build;

mod interpreter;

use xrcf_core::Registry;
use xrcf_core::reference::assert_examples;

#[test]
fn the_documented_examples_hold() {
    assert_examples::<xrcf_scf::Scf>(Registry::new().with::<xrcf_func::Func>());
}
