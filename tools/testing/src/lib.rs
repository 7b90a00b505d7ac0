//! Tests for dialects: lit files, FileCheck, random modules, a fuzzer and a reducer.
//!
//! Every tool made with `xrcf-driver` has these as commands; this crate is for calling them from Rust.
//!
//! - Nothing here knows a dialect. What it knows comes from schemas, interfaces and examples.
//! - The same seed gives the same bytes, on any machine and any number of threads.

pub mod filecheck;
pub mod fuzz;
pub mod generate;
pub mod lit;
mod panics;
mod process;
pub mod reduce;
mod values;
