//! Tests that span crates.

mod control_flow;
mod corpus;
mod manual;
mod parse;

use xrcf_tests::registry;
