//! Reads and checks assembly formats, the strings that give an op, type or attribute its syntax.
//!
//! The language is that of MLIR's `assemblyFormat`. This crate has no dependencies and knows no
//! Rust syntax. The macros use it to check a format, and the core to compile it into the
//! [`Program`](program::Program) that its engine runs. Nothing in it panics on a bad format.
//!
//! It is a private part of `xrcf-core` and its macros, so its API may change in any release.

mod ambiguity;
pub mod def;
mod error;
pub mod op;
pub mod program;
mod spacing;
mod spelling;
pub mod syntax;

pub use error::{FormatError, Span};
pub use spacing::Spacing;
pub use spelling::{camel_case, did_you_mean, nearest};
