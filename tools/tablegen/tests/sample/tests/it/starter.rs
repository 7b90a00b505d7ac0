//! The library and the test that a new crate starts with, before its name is filled in.

#![allow(clippy::upper_case_acronyms)]

#[path = "../../../../templates/lib.rs.in"]
mod library;

use library::IDENT;
use xrcf_core::prelude::*;

include!("../../../../templates/test.rs.in");

#[test]
fn its_examples_round_trip() {
    xrcf_core::reference::assert_examples::<IDENT>(Registry::new());
}
