//! What each op computes.
//!
//! The elementary functions use the C library of this machine, so that a folded call agrees with
//! one that runs here; the five that Rust does not take from it come from the `libm` crate. Formats
//! narrower than `f32` go through that, and wider ones through `f64`. What folds is what MLIR folds.

use xrcf_arith::FastMathFlags;
use xrcf_core::evaluate::{Evaluate, Evaluator, Trap, Val};
use xrcf_core::num::RoundingMode::{self, Downward, NearestAway, NearestEven, TowardZero, Upward};
use xrcf_core::prelude::*;

use crate::*;

macro_rules! evaluate {
    (ints: $($int:ident => $of_ints:expr;)* , floats: $($float:ident => $of_floats:expr;)*) => {
        $(impl Evaluate for $int {
            fn evaluate(self, _: &Ir) -> Evaluator<'_> {
                $of_ints
            }
        })*
        $(impl Evaluate for $float {
            fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
                FastMathFlags::apply(self.fastmath(ir), $of_floats)
            }
        })*
    };
}

evaluate! {
    ints:
    AbsIOp => Evaluator::unary(Int::wrapping_abs);
    CountLeadingZerosOp => count(Int::leading_zeros);
    CountTrailingZerosOp => count(Int::trailing_zeros);
    CtPopOp => count(Int::count_ones);
    IPowIOp => Evaluator::binary(integer_power);
    ,
    floats:
    IsFiniteOp => classify(Float::is_finite);
    IsInfOp => classify(Float::is_infinite);
    IsNaNOp => classify(Float::is_nan);
    IsNormalOp => classify(Float::is_normal);

    AbsFOp => Evaluator::unary(|a: &Float| a.abs());
    CopySignOp => Evaluator::binary(|a: &Float, b: &Float| a.copysign(*b));
    CeilOp => round(Upward);
    FloorOp => round(Downward);
    RoundOp => round(NearestAway);
    RoundEvenOp => round(NearestEven);
    TruncOp => round(TowardZero);

    SqrtOp => Evaluator::unary(|a: &Float| root(*a)).fold_if(folds_from(0.0));
    LogOp => function(f32::ln, f64::ln).fold_if(folds_from(0.0));
    Log2Op => function(f32::log2, f64::log2).fold_if(folds_from(0.0));
    Log10Op => function(f32::log10, f64::log10).fold_if(folds_from(0.0));
    Log1pOp => function(f32::ln_1p, f64::ln_1p).fold_if(folds_from(-1.0));
    ExpOp => function(f32::exp, f64::exp);
    Exp2Op => function(f32::exp2, f64::exp2);
    ExpM1Op => function(f32::exp_m1, f64::exp_m1);
    SinOp => function(f32::sin, f64::sin);
    CosOp => function(f32::cos, f64::cos);
    TanOp => function(f32::tan, f64::tan);
    AsinOp => function(f32::asin, f64::asin);
    AcosOp => function(f32::acos, f64::acos);
    AtanOp => function(f32::atan, f64::atan);
    SinhOp => function(f32::sinh, f64::sinh);
    CoshOp => function(f32::cosh, f64::cosh);
    TanhOp => function(f32::tanh, f64::tanh);
    AsinhOp => function(libm::asinhf, libm::asinh);
    // Those of `libm` ignore the sign of a large number.
    AcoshOp => function(
        |a| if a < 1.0 { f32::NAN } else { libm::acoshf(a) },
        |a| if a < 1.0 { f64::NAN } else { libm::acosh(a) },
    );
    AtanhOp => function(libm::atanhf, libm::atanh);
    ErfOp => function(libm::erff, libm::erf);
    ErfcOp => function(libm::erfcf, libm::erfc);
    Atan2Op => of_two(f32::atan2, f64::atan2);
    PowFOp => of_two(f32::powf, f64::powf);

    CbrtOp => function(f32::cbrt, f64::cbrt).without_folding();
    RsqrtOp => Evaluator::unary(|a: &Float| Float::one(a.format()) / root(*a)).without_folding();
    FPowIOp => Evaluator::binary(float_power).without_folding();
    FmaOp => Evaluator::ternary(|a: &Float, b: &Float, c: &Float| a.mul_add(*b, *c, NearestEven).value)
        .without_folding();
    ClampFOp => Evaluator::ternary(|value: &Float, min: &Float, max: &Float| {
        let is_ordered = !min.compare(*max).is_some_and(|order| order.is_gt());
        is_ordered.then(|| value.minimum(*max).maximum(*min))
    }).without_folding();
    SincosOp => Evaluator::unary(|a: &Float| (of_one(*a, f32::sin, f64::sin), of_one(*a, f32::cos, f64::cos)))
        .without_folding();
}

fn count(count: fn(&Int) -> u32) -> Evaluator<'static> {
    Evaluator::unary(move |a: &Int| Int::from_u64(a.width(), count(a).into()))
}

fn integer_power(base: &Int, exponent: &Int) -> Result<Int, Trap> {
    let width = base.width();
    if !exponent.is_negative() {
        // Each bit of the exponent costs a multiplication.
        return match exponent.unsigned_bits() {
            ..=128 => Ok(base.wrapping_pow(exponent)),
            _ => Err(Trap::unsupported("has an exponent of more than 128 bits")),
        };
    }
    match base.to_i64() {
        Some(0) => Err(Trap::undefined("takes a negative power of zero")),
        Some(1 | -1) => Ok(if exponent.bit(0) { base.clone() } else { Int::one(width) }),
        _ => Ok(Int::zero(width)),
    }
}

/// A large exponent loses its last bit as a float, so the sign is worked out apart.
fn float_power(base: &Float, exponent: &Int) -> Result<Float, Trap> {
    let as_float = Float::from_signed(FloatFormat::F64, exponent, NearestEven).value.to_f64();
    let power = Float::from_f64(base.format(), base.to_f64().abs().powf(as_float));
    in_range(&[*base], if exponent.bit(0) { power.copysign(*base) } else { power })
}

/// `result`, unless it is of a wider format than the `f64` that it was computed in, and that range
/// may have been too small.
fn in_range(operands: &[Float], result: Float) -> Result<Float, Trap> {
    if result.format().bit_width() <= 64 {
        return Ok(result);
    }
    let is_cut = |a: &Float| a.is_finite() && !a.is_zero() && !a.to_f64().is_normal();
    // Zeros and poles of the functions are at 0, 1, -1 and the infinities.
    let is_plain = |a: &Float| a.is_normal() && a.to_f64().abs() != 1.0;
    let is_extreme = !result.is_nan() && !result.to_f64().is_normal();
    let is_lost = operands.iter().any(is_cut) || is_extreme && operands.iter().all(is_plain);
    match is_lost {
        true => Err(Trap::unsupported("can only be evaluated within the range of 'f64'")),
        false => Ok(result),
    }
}

fn classify(test: fn(Float) -> bool) -> Evaluator<'static> {
    Evaluator::unary(move |a: &Float| test(*a))
}

fn round(mode: RoundingMode) -> Evaluator<'static> {
    Evaluator::unary(move |a: &Float| a.round_to_integral(mode))
}

fn root(a: Float) -> Float {
    if is_native(a) { of_one(a, f32::sqrt, f64::sqrt) } else { a.sqrt(NearestEven).value }
}

fn is_native(a: Float) -> bool {
    matches!(a.format(), FloatFormat::F32 | FloatFormat::F64)
}

/// A function is left alone below `least`, where it has no value.
fn folds_from(least: f64) -> impl Fn(&[&Val], &Val) -> bool + Send + Sync {
    move |operands, _| {
        operands[0].as_float().is_some_and(|a| is_native(a) && (a.is_nan() || a.to_f64() >= least))
    }
}

fn on_host<const N: usize>(
    operands: [Float; N],
    single: impl Fn([f32; N]) -> f32,
    double: impl Fn([f64; N]) -> f64,
) -> Float {
    let format = operands[0].format();
    let to = |format, a: Float| {
        if a.format() == format { a } else { a.convert(format, NearestEven).value }
    };
    let result = match format.bit_width() {
        ..=32 => {
            single(operands.map(|it| f32::from_bits(to(FloatFormat::F32, it).to_bits() as u32)))
                .into()
        }
        _ => double(operands.map(Float::to_f64)).into(),
    };
    to(format, result)
}

fn of_one(a: Float, single: fn(f32) -> f32, double: fn(f64) -> f64) -> Float {
    on_host([a], |[a]| single(a), |[a]| double(a))
}

fn function(single: fn(f32) -> f32, double: fn(f64) -> f64) -> Evaluator<'static> {
    let compute = move |a: &Float| {
        let (result, cut) = (of_one(*a, single, double), a.to_f64());
        // Beyond the range of `f64`, a function is as near to a limit such as 1 as `f64` can tell.
        let is_at_limit = (cut.is_infinite() || cut == 0.0) && result.is_normal();
        if is_at_limit { Ok(result) } else { in_range(&[*a], result) }
    };
    Evaluator::unary(compute).fold_if(folds_from(f64::NEG_INFINITY))
}

fn of_two(single: fn(f32, f32) -> f32, double: fn(f64, f64) -> f64) -> Evaluator<'static> {
    let compute = move |a: &Float, b: &Float| {
        in_range(&[*a, *b], on_host([*a, *b], |[a, b]| single(a, b), |[a, b]| double(a, b)))
    };
    Evaluator::binary(compute).fold_if(folds_from(f64::NEG_INFINITY))
}

impl MaterializeConstant for Math {
    fn materialize(builder: &mut Builder<'_>, value: Attribute, ty: Type) -> Option<Value> {
        Arith::materialize(builder, value, ty)
    }
}
