//! Tests of the `index` dialect.

mod soundness;

use xrcf_core::Registry;
use xrcf_core::reference::assert_examples;

#[test]
fn the_documented_examples_hold() {
    assert_examples::<xrcf_index::IndexDialect>(Registry::new().with::<xrcf_func::Func>());
}
