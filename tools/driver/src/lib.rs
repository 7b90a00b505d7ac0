//! A command line for any set of dialects and passes: `opt`, `translate`, `compile`, `run` and more.
//!
//! ```no_run
//! use xrcf_core::Registry;
//! use xrcf_driver::Driver;
//!
//! fn main() -> std::process::ExitCode {
//!     Driver::new("toy", Registry::new()).main()
//! }
//! ```
//!
//! - The driver knows no dialect. What it can read, run and write is what it was given.
//! - The exit status is 0, 1 for bad input, or 2 for a bad command line.
//! - A failed run leaves an existing `-o` file as it was, and a closed pipe is no failure.

mod blocks;
mod commands;
mod driver;
mod expectations;
mod failure;
mod flags;
mod input;
mod interrupt;
mod output;
mod passes;
mod report;
mod reproducer;
mod runner;
mod session;
mod toolchain;

pub use driver::{CompileOptions, Driver, OptLevel};
pub use interrupt::ScratchDir;
pub use output::write_file;
pub use toolchain::Toolchain;
