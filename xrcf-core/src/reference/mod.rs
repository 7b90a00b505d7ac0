//! What follows from a dialect's definitions besides code: its manual, its examples, and its IRDL.
//!
//! A ` ```mlir ` block in a doc comment is an example. One line tests all those of a dialect:
//!
//! ```
//! # use xrcf_core::builtin::Builtin as Toy;
//! xrcf_core::reference::assert_examples::<Toy>(xrcf_core::Registry::new());
//! ```
//!
//! An example need not be a whole module:
//!
//! - Aliases come first. They, and all ops up to the last one that defines a symbol, stay at the top.
//! - The ops after that go into a function, whose arguments are the values that they leave undefined.
//! - A block that lacks a terminator gets a return.
//! - The example of a type or attribute may be just that, one on each line.

mod examples;
mod irdl;
mod manual;
mod markdown;
mod wrap;

pub use examples::{Example, assert_examples, examples};
pub use irdl::irdl;
pub use manual::manual;
pub use wrap::ExampleFunction;
