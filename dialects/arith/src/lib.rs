//! MLIR's `arith` dialect: integer and floating-point arithmetic, comparisons and casts.
//!
//! - Integers have no sign of their own: each op says how it reads them.
//! - Every op works on vectors and tensors too, one element at a time.
//! - An op on a poison operand gives poison, unless its description says otherwise.

mod attrs;
mod elementwise;
pub mod expand;
mod ops;
mod simplify;

use xrcf_core::prelude::*;
use xrcf_ub::Ub;

pub use attrs::{CmpFPredicate, CmpIPredicate, FastMathFlags, OverflowFlags, RoundingMode};
pub use elementwise::{Element, fold_binary, fold_elementwise, fold_unary};
pub use expand::ArithExpand;
pub use ops::*;

/// Integer and floating-point arithmetic, comparisons and casts, on scalars, vectors and tensors.
#[dialect(
    name = "arith",
    ops(ConstantOp, IntegerOps, FloatOps, CastOps, CmpIOp, CmpFOp, SelectOp),
    attrs(FastMathFlags, OverflowFlags),
    depends(Ub),
    passes(ArithExpand)
)]
pub struct Arith;
