//! Tests that span crates.

mod control_flow;
mod corpus;
mod manual;
mod parse;
mod stored_ir;

use xrcf_tests::registry;
