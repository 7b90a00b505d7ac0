//! Ops on floats that have several operands or results, or that classify.

use xrcf_arith::FastMathFlags;
use xrcf_core::op_class;
use xrcf_core::prelude::*;

use crate::Math;

/// The ops on floats that are not functions from one to another.
#[op_group(
    dialect(Math),
    ops(
        Atan2Op, CopySignOp, PowFOp, IsFiniteOp, IsInfOp, IsNaNOp, IsNormalOp, FPowIOp, FmaOp,
        ClampFOp, SincosOp
    )
)]
pub(crate) struct OtherFloatOps;

/// Functions of two floats.
#[op_class(
    dialect(Math),
    format = "$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result)",
    impls(Elementwise, Pure),
    example = "%z = math.{name} %x, %y : f64"
)]
struct Binary<T: FloatLike> {
    lhs: Operand<T>,
    rhs: Operand<T>,
    result: OpResult<T>,
    #[attr(default)]
    fastmath: Attr<FastMathFlags>,
}

/// The angle from -π to π of the point whose y is `lhs` and whose x is `rhs`.
#[op(class(Binary), name = "atan2")]
pub struct Atan2Op;

/// `lhs` with the sign of `rhs`.
#[op(class(Binary), name = "copysign")]
pub struct CopySignOp;

/// `lhs` to the power of `rhs`.
#[op(class(Binary), name = "powf")]
pub struct PowFOp;

/// Questions about a float.
#[op_class(
    dialect(Math),
    format = "$operand attr-dict `:` type($operand)",
    impls(Elementwise, Pure),
    example = "%answer = math.{name} %x : f32"
)]
struct Classification<T: FloatLike> {
    operand: Operand<T>,
    result: OpResult<BoolLike<T>>,
    #[attr(default)]
    fastmath: Attr<FastMathFlags>,
}

/// Whether a float is neither infinite nor NaN.
#[op(class(Classification), name = "isfinite")]
pub struct IsFiniteOp;

/// Whether a float is an infinity, of either sign.
#[op(class(Classification), name = "isinf")]
pub struct IsInfOp;

/// Whether a float is NaN.
#[op(class(Classification), name = "isnan")]
pub struct IsNaNOp;

/// Whether a float is finite, and neither zero nor subnormal.
#[op(class(Classification), name = "isnormal")]
pub struct IsNormalOp;

/// A float to the power of a signed integer.
///
/// ```mlir
/// %power = math.fpowi %base, %exponent : f64, i32
/// ```
#[op(
    dialect(Math),
    name = "fpowi",
    format = "$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($lhs) `,` type($rhs)",
    impls(Elementwise, Pure)
)]
pub struct FPowIOp<T: FloatLike, E: SignlessIntegerLike + SameShape<T>> {
    lhs: Operand<T>,
    rhs: Operand<E>,
    result: OpResult<T>,
    #[attr(default)]
    fastmath: Attr<FastMathFlags>,
}

/// `a` times `b` plus `c`, rounded only once.
///
/// ```mlir
/// %y = math.fma %slope, %x, %intercept : vector<4xf32>
/// ```
#[op(
    dialect(Math),
    name = "fma",
    format = "$a `,` $b `,` $c (`fastmath` `` $fastmath^)? attr-dict `:` type($result)",
    impls(Elementwise, Pure)
)]
pub struct FmaOp<T: FloatLike> {
    a: Operand<T>,
    b: Operand<T>,
    c: Operand<T>,
    result: OpResult<T>,
    #[attr(default)]
    fastmath: Attr<FastMathFlags>,
}

/// The float from `min` to `max` that is nearest to `value`. If `min` is above `max`, it gives
/// poison.
///
/// ```mlir
/// %level = math.clampf %x to [%black, %white] : f32
/// ```
#[op(
    dialect(Math),
    name = "clampf",
    format = "$value `to` ` ` `[` $min `,` $max `]` (`fastmath` `` $fastmath^)? attr-dict
              `:` type($result)",
    impls(Elementwise, Pure)
)]
pub struct ClampFOp<T: FloatLike> {
    value: Operand<T>,
    min: Operand<T>,
    max: Operand<T>,
    result: OpResult<T>,
    #[attr(default)]
    fastmath: Attr<FastMathFlags>,
}

/// The sine and the cosine of an angle in radians.
///
/// ```mlir
/// %sin, %cos = math.sincos %angle : f32
/// ```
#[op(
    dialect(Math),
    name = "sincos",
    format = "$operand (`fastmath` `` $fastmath^)? attr-dict `:` type($operand)",
    impls(Elementwise, Pure)
)]
pub struct SincosOp<T: FloatLike> {
    operand: Operand<T>,
    sin: OpResult<T>,
    cos: OpResult<T>,
    #[attr(default)]
    fastmath: Attr<FastMathFlags>,
}
