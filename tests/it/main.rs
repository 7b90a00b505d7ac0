//! Tests that span crates.

mod manual;
mod parse;

use xrcf_tests::registry;
