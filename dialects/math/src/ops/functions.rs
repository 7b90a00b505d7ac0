//! Functions from one float to another.

use xrcf_arith::FastMathFlags;
use xrcf_core::prelude::*;

use crate::Math;

/// The functions of one float.
#[op_group(
    dialect(Math),
    ops(
        AbsFOp,
        CeilOp,
        FloorOp,
        RoundOp,
        RoundEvenOp,
        TruncOp,
        SqrtOp,
        RsqrtOp,
        CbrtOp,
        ExpOp,
        Exp2Op,
        ExpM1Op,
        LogOp,
        Log2Op,
        Log10Op,
        Log1pOp,
        SinOp,
        CosOp,
        TanOp,
        AsinOp,
        AcosOp,
        AtanOp,
        SinhOp,
        CoshOp,
        TanhOp,
        AsinhOp,
        AcoshOp,
        AtanhOp,
        ErfOp,
        ErfcOp
    )
)]
pub(crate) struct FloatFunctions;

/// Ops that differ only in what they compute.
macro_rules! functions {
    ($($(#[$doc:meta])* $op:ident = $name:literal;)*) => {$(
        $(#[$doc])*
        ///
        /// ```mlir
        #[doc = concat!(" %y = math.", $name, " %x : f32")]
        /// ```
        #[op(
            dialect(Math),
            name = $name,
            format = "$operand (`fastmath` `` $fastmath^)? attr-dict `:` type($result)",
            impls(Elementwise, Pure)
        )]
        pub struct $op<T: FloatLike> {
            operand: Operand<T>,
            result: OpResult<T>,
            #[attr(default)]
            fastmath: Attr<FastMathFlags>,
        }
    )*};
}

functions! {
    /// `operand` with its sign cleared.
    AbsFOp = "absf";
    /// Rounds up to a whole number.
    CeilOp = "ceil";
    /// Rounds down to a whole number.
    FloorOp = "floor";
    /// Rounds to the nearest whole number, and away from zero on a tie.
    RoundOp = "round";
    /// Rounds to the nearest whole number, and to the even one on a tie.
    RoundEvenOp = "roundeven";
    /// Rounds toward zero to a whole number.
    TruncOp = "trunc";
    /// The square root, which is NaN below zero.
    SqrtOp = "sqrt";
    /// One divided by the square root.
    RsqrtOp = "rsqrt";
    /// The cube root, which has the sign of `operand`.
    CbrtOp = "cbrt";
    /// e to the power of `operand`.
    ExpOp = "exp";
    /// 2 to the power of `operand`.
    Exp2Op = "exp2";
    /// One less than `exp`, without the loss of precision near zero.
    ExpM1Op = "expm1";
    /// The natural logarithm.
    LogOp = "log";
    /// The logarithm to base 2.
    Log2Op = "log2";
    /// The logarithm to base 10.
    Log10Op = "log10";
    /// `log` of one more than `operand`, without the loss of precision near zero.
    Log1pOp = "log1p";
    /// The sine of an angle in radians.
    SinOp = "sin";
    /// The cosine of an angle in radians.
    CosOp = "cos";
    /// The tangent of an angle in radians.
    TanOp = "tan";
    /// The angle from -π/2 to π/2 that has this sine.
    AsinOp = "asin";
    /// The angle from 0 to π that has this cosine.
    AcosOp = "acos";
    /// The angle from -π/2 to π/2 that has this tangent.
    AtanOp = "atan";
    /// The hyperbolic sine.
    SinhOp = "sinh";
    /// The hyperbolic cosine.
    CoshOp = "cosh";
    /// The hyperbolic tangent.
    TanhOp = "tanh";
    /// The inverse of `sinh`.
    AsinhOp = "asinh";
    /// The inverse of `cosh` that is not negative.
    AcoshOp = "acosh";
    /// The inverse of `tanh`.
    AtanhOp = "atanh";
    /// The error function.
    ErfOp = "erf";
    /// One minus `erf`, without the loss of precision for large operands.
    ErfcOp = "erfc";
}
