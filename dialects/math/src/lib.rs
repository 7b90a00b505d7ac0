//! MLIR's `math` dialect: the functions of a C maths library, and bit counts.
//!
//! Every op is pure, and works on vectors and tensors too, one element at a time.

mod evaluate;
pub mod expand;
mod ops;

use xrcf_arith::Arith;
use xrcf_core::prelude::*;

pub use expand::MathExpandOps;
pub use ops::*;

/// Elementary functions, rounding and bit counts, on scalars, vectors and tensors.
#[dialect(
    name = "math",
    ops(FloatFunctions, OtherFloatOps, IntegerOps),
    depends(Arith),
    passes(MathExpandOps)
)]
pub struct Math;
