//! Ops on floats that have several operands or results, or that classify.

use xrcf_arith::FastMathFlags;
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
macro_rules! binary_ops {
    ($($(#[$doc:meta])* $op:ident = $name:literal;)*) => {$(
        $(#[$doc])*
        ///
        /// ```mlir
        #[doc = concat!(" %z = math.", $name, " %x, %y : f64")]
        /// ```
        #[op(
            dialect(Math),
            name = $name,
            format = "$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result)",
            impls(Elementwise, Pure)
        )]
        pub struct $op<T: FloatLike> {
            lhs: Operand<T>,
            rhs: Operand<T>,
            result: OpResult<T>,
            #[attr(default)]
            fastmath: Attr<FastMathFlags>,
        }
    )*};
}

binary_ops! {
    /// The angle from -π to π of the point whose y is `lhs` and whose x is `rhs`.
    Atan2Op = "atan2";
    /// `lhs` with the sign of `rhs`.
    CopySignOp = "copysign";
    /// `lhs` to the power of `rhs`.
    PowFOp = "powf";
}

/// Questions about a float.
macro_rules! classifications {
    ($($(#[$doc:meta])* $op:ident = $name:literal;)*) => {$(
        $(#[$doc])*
        ///
        /// ```mlir
        #[doc = concat!(" %answer = math.", $name, " %x : f32")]
        /// ```
        #[op(
            dialect(Math),
            name = $name,
            format = "$operand attr-dict `:` type($operand)",
            impls(Elementwise, Pure)
        )]
        pub struct $op<T: FloatLike> {
            operand: Operand<T>,
            result: OpResult<BoolLike<T>>,
            #[attr(default)]
            fastmath: Attr<FastMathFlags>,
        }
    )*};
}

classifications! {
    /// Whether a float is neither infinite nor NaN.
    IsFiniteOp = "isfinite";
    /// Whether a float is an infinity, of either sign.
    IsInfOp = "isinf";
    /// Whether a float is NaN.
    IsNaNOp = "isnan";
    /// Whether a float is finite, and neither zero nor subnormal.
    IsNormalOp = "isnormal";
}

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
