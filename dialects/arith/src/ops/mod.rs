//! The definitions of the ops.

mod cast;
mod compare;
mod constant;
mod float;
mod integer;

pub use cast::*;
pub use compare::{CmpFOp, CmpIOp, SelectOp};
pub use constant::{ConstantOp, index_value};
pub use float::*;
pub use integer::*;
