//! Tests of the `llvm` dialect.

mod dialect;
mod export;
mod metadata;

use xrcf_core::Registry;
use xrcf_core::reference::assert_examples;

#[test]
fn the_documented_examples_hold() {
    assert_examples::<xrcf_llvm::Llvm>(Registry::new());
}
