//! Tests of the `arith` dialect.

mod canonical;
mod expand;
mod soundness;
mod support;

use xrcf_core::Registry;
use xrcf_core::reference::assert_examples;

#[test]
fn the_documented_examples_hold() {
    assert_examples::<xrcf_arith::Arith>(Registry::new().with::<xrcf_func::Func>());
}
