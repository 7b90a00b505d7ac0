//! Arithmetic on floats. Results are rounded to the nearest value, and to the even one on a tie.

use xrcf_core::op_class;
use xrcf_core::prelude::*;

use crate::{Arith, FastMathFlags};

/// The ops on floats.
#[op_group(
    dialect(Arith),
    ops(
        NegFOp, AddFOp, SubFOp, MulFOp, DivFOp, RemFOp, MaximumFOp, MinimumFOp, MaxNumFOp,
        MinNumFOp
    )
)]
pub(crate) struct FloatOps;

/// Flips the sign of a float, of a zero or NaN too.
///
/// ```mlir
/// %opposite = arith.negf %x : f32
/// ```
#[op(
    dialect(Arith),
    name = "negf",
    format = "$operand (`fastmath` `` $fastmath^)? attr-dict `:` type($result)",
    impls(Elementwise, Pure)
)]
pub struct NegFOp<T: FloatLike> {
    operand: Operand<T>,
    result: OpResult<T>,
    #[attr(default)]
    fastmath: Attr<FastMathFlags>,
}

/// Ops on two floats.
#[op_class(
    dialect(Arith),
    format = "$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result)",
    impls(Elementwise, Pure)
)]
struct Binary<T: FloatLike> {
    lhs: Operand<T>,
    rhs: Operand<T>,
    result: OpResult<T>,
    #[attr(default)]
    fastmath: Attr<FastMathFlags>,
}

/// Adds two floats.
///
/// ```mlir
/// %sum = arith.addf %a, %b : f32
/// ```
#[op(class(Binary), name = "addf", impls(Commutative))]
pub struct AddFOp;

/// Subtracts `rhs` from `lhs`.
///
/// ```mlir
/// %error = arith.subf %measured, %expected : f64
/// ```
#[op(class(Binary), name = "subf")]
pub struct SubFOp;

/// Multiplies two floats.
///
/// ```mlir
/// %scaled = arith.mulf %xs, %factors fastmath<nnan,contract> : vector<4xf32>
/// ```
#[op(class(Binary), name = "mulf", impls(Commutative))]
pub struct MulFOp;

/// Divides `lhs` by `rhs`.
///
/// ```mlir
/// %mean = arith.divf %total, %count : f64
/// ```
#[op(class(Binary), name = "divf")]
pub struct DivFOp;

/// The remainder of a division that rounds toward zero. It has the sign of `lhs`.
///
/// ```mlir
/// %phase = arith.remf %time, %period : f32
/// ```
#[op(class(Binary), name = "remf")]
pub struct RemFOp;

/// The greater of two floats, or NaN if either is. It takes -0.0 as less than 0.0.
///
/// ```mlir
/// %peak = arith.maximumf %a, %b : f32
/// ```
#[op(class(Binary), name = "maximumf", impls(Commutative))]
pub struct MaximumFOp;

/// The lesser of two floats, or NaN if either is. It takes -0.0 as less than 0.0.
///
/// ```mlir
/// %trough = arith.minimumf %a, %b : f32
/// ```
#[op(class(Binary), name = "minimumf", impls(Commutative))]
pub struct MinimumFOp;

/// The greater of two floats; if one is NaN, the other. Of -0.0 and 0.0 it gives either.
///
/// ```mlir
/// %peak = arith.maxnumf %a, %b : f32
/// ```
#[op(class(Binary), name = "maxnumf", impls(Commutative))]
pub struct MaxNumFOp;

/// The lesser of two floats; if one is NaN, the other. Of -0.0 and 0.0 it gives either.
///
/// ```mlir
/// %trough = arith.minnumf %a, %b : f32
/// ```
#[op(class(Binary), name = "minnumf", impls(Commutative))]
pub struct MinNumFOp;
