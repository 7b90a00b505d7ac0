//! Tests that span crates.

mod bytecode;
mod control_flow;
mod corpus;
mod manual;
mod middle_end;
mod parse;
mod stored_ir;
mod workspace;

use xrcf_tests::registry;
