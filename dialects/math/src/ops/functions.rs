//! Functions from one float to another.

use xrcf_arith::FastMathFlags;
use xrcf_core::op_class;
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
#[op_class(
    dialect(Math),
    format = "$operand (`fastmath` `` $fastmath^)? attr-dict `:` type($result)",
    impls(Elementwise, Pure),
    example = "%y = math.{name} %x : f32"
)]
struct Function<T: FloatLike> {
    operand: Operand<T>,
    result: OpResult<T>,
    #[attr(default)]
    fastmath: Attr<FastMathFlags>,
}

/// `operand` with its sign cleared.
#[op(class(Function), name = "absf")]
pub struct AbsFOp;

/// Rounds up to a whole number.
#[op(class(Function), name = "ceil")]
pub struct CeilOp;

/// Rounds down to a whole number.
#[op(class(Function), name = "floor")]
pub struct FloorOp;

/// Rounds to the nearest whole number, and away from zero on a tie.
#[op(class(Function), name = "round")]
pub struct RoundOp;

/// Rounds to the nearest whole number, and to the even one on a tie.
#[op(class(Function), name = "roundeven")]
pub struct RoundEvenOp;

/// Rounds toward zero to a whole number.
#[op(class(Function), name = "trunc")]
pub struct TruncOp;

/// The square root, which is NaN below zero.
#[op(class(Function), name = "sqrt")]
pub struct SqrtOp;

/// One divided by the square root.
#[op(class(Function), name = "rsqrt")]
pub struct RsqrtOp;

/// The cube root, which has the sign of `operand`.
#[op(class(Function), name = "cbrt")]
pub struct CbrtOp;

/// e to the power of `operand`.
#[op(class(Function), name = "exp")]
pub struct ExpOp;

/// 2 to the power of `operand`.
#[op(class(Function), name = "exp2")]
pub struct Exp2Op;

/// One less than `exp`, without the loss of precision near zero.
#[op(class(Function), name = "expm1")]
pub struct ExpM1Op;

/// The natural logarithm.
#[op(class(Function), name = "log")]
pub struct LogOp;

/// The logarithm to base 2.
#[op(class(Function), name = "log2")]
pub struct Log2Op;

/// The logarithm to base 10.
#[op(class(Function), name = "log10")]
pub struct Log10Op;

/// `log` of one more than `operand`, without the loss of precision near zero.
#[op(class(Function), name = "log1p")]
pub struct Log1pOp;

/// The sine of an angle in radians.
#[op(class(Function), name = "sin")]
pub struct SinOp;

/// The cosine of an angle in radians.
#[op(class(Function), name = "cos")]
pub struct CosOp;

/// The tangent of an angle in radians.
#[op(class(Function), name = "tan")]
pub struct TanOp;

/// The angle from -π/2 to π/2 that has this sine.
#[op(class(Function), name = "asin")]
pub struct AsinOp;

/// The angle from 0 to π that has this cosine.
#[op(class(Function), name = "acos")]
pub struct AcosOp;

/// The angle from -π/2 to π/2 that has this tangent.
#[op(class(Function), name = "atan")]
pub struct AtanOp;

/// The hyperbolic sine.
#[op(class(Function), name = "sinh")]
pub struct SinhOp;

/// The hyperbolic cosine.
#[op(class(Function), name = "cosh")]
pub struct CoshOp;

/// The hyperbolic tangent.
#[op(class(Function), name = "tanh")]
pub struct TanhOp;

/// The inverse of `sinh`.
#[op(class(Function), name = "asinh")]
pub struct AsinhOp;

/// The inverse of `cosh` that is not negative.
#[op(class(Function), name = "acosh")]
pub struct AcoshOp;

/// The inverse of `tanh`.
#[op(class(Function), name = "atanh")]
pub struct AtanhOp;

/// The error function.
#[op(class(Function), name = "erf")]
pub struct ErfOp;

/// One minus `erf`, without the loss of precision for large operands.
#[op(class(Function), name = "erfc")]
pub struct ErfcOp;
