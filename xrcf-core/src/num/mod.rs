//! Integers of any width and floats of every MLIR format. Knows nothing of the IR.
//!
//! - Results never depend on the host: they are the same bits on every machine.
//! - Equality and hashing compare representations, so `0.0` and `-0.0` differ and a NaN equals itself.

mod float;
mod float_arithmetic;
mod float_text;
mod format;
mod int;
mod int_arithmetic;
mod int_text;
mod range;
mod rounding;

pub use float::Float;
pub use format::FloatFormat;
pub use int::Int;
pub(crate) use int_text::{
    decimal_digits, short_decimal, write_decimal, write_numbered, write_padded,
};
pub use range::IntRange;
pub use rounding::{Rounded, RoundingMode};
