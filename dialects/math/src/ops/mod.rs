//! The definitions of the ops.

mod float;
mod functions;
mod integer;

pub use float::*;
pub use functions::*;
pub use integer::*;
