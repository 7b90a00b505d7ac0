//! The ops of the dialect.

mod access;
mod assignment;
mod builtins;
mod control;
mod family;
mod functions;
mod operators;
mod values;
mod variables;

pub use access::*;
pub use assignment::*;
pub use builtins::*;
pub use control::*;
pub(crate) use family::{Computation, FromOperands, compute, scalars_of};
pub use functions::*;
pub use operators::*;
pub use values::*;
pub use variables::*;
