//! The ops on constants.
//!
//! As in MLIR, the elementary functions fold in `f32` and `f64` only. They use the C library of the
//! machine that compiles, so that a folded call agrees with one that runs there; the five that Rust
//! does not take from it come from the `libm` crate.

use xrcf_arith::{fold_binary, fold_unary};
use xrcf_core::num::RoundingMode::{Downward, NearestAway, NearestEven, TowardZero, Upward};
use xrcf_core::prelude::*;

use crate::*;

rewrites! {
    fold absi: op @ AbsIOp {} => fold_unary(op, ir, |a: Int| Some(a.wrapping_abs()))?;
    fold ctlz: op @ CountLeadingZerosOp {} => count(op, ir, Int::leading_zeros)?;
    fold cttz: op @ CountTrailingZerosOp {} => count(op, ir, Int::trailing_zeros)?;
    fold ctpop: op @ CtPopOp {} => count(op, ir, Int::count_ones)?;
    fold ipowi: op @ IPowIOp {} => fold_binary(op, ir, integer_power)?;

    fold isfinite: op @ IsFiniteOp {} => classify(op, ir, Float::is_finite)?;
    fold isinf: op @ IsInfOp {} => classify(op, ir, Float::is_infinite)?;
    fold isnan: op @ IsNaNOp {} => classify(op, ir, Float::is_nan)?;
    fold isnormal: op @ IsNormalOp {} => classify(op, ir, Float::is_normal)?;

    fold absf: op @ AbsFOp {} => exact(op, ir, Float::abs)?;
    fold copysign: op @ CopySignOp {} => fold_binary(op, ir, |a: Float, b| Some(a.copysign(b)))?;
    fold ceil: op @ CeilOp {} => exact(op, ir, |a| a.round_to_integral(Upward))?;
    fold floor: op @ FloorOp {} => exact(op, ir, |a| a.round_to_integral(Downward))?;
    fold round: op @ RoundOp {} => exact(op, ir, |a| a.round_to_integral(NearestAway))?;
    fold roundeven: op @ RoundEvenOp {} => exact(op, ir, |a| a.round_to_integral(NearestEven))?;
    fold trunc: op @ TruncOp {} => exact(op, ir, |a| a.round_to_integral(TowardZero))?;

    fold sqrt: op @ SqrtOp {} => above(0.0, op, ir, f32::sqrt, f64::sqrt)?;
    fold log: op @ LogOp {} => above(0.0, op, ir, f32::ln, f64::ln)?;
    fold log2: op @ Log2Op {} => above(0.0, op, ir, f32::log2, f64::log2)?;
    fold log10: op @ Log10Op {} => above(0.0, op, ir, f32::log10, f64::log10)?;
    fold log1p: op @ Log1pOp {} => above(-1.0, op, ir, f32::ln_1p, f64::ln_1p)?;
    fold exp: op @ ExpOp {} => function(op, ir, f32::exp, f64::exp)?;
    fold exp2: op @ Exp2Op {} => function(op, ir, f32::exp2, f64::exp2)?;
    fold expm1: op @ ExpM1Op {} => function(op, ir, f32::exp_m1, f64::exp_m1)?;
    fold sin: op @ SinOp {} => function(op, ir, f32::sin, f64::sin)?;
    fold cos: op @ CosOp {} => function(op, ir, f32::cos, f64::cos)?;
    fold tan: op @ TanOp {} => function(op, ir, f32::tan, f64::tan)?;
    fold asin: op @ AsinOp {} => function(op, ir, f32::asin, f64::asin)?;
    fold acos: op @ AcosOp {} => function(op, ir, f32::acos, f64::acos)?;
    fold atan: op @ AtanOp {} => function(op, ir, f32::atan, f64::atan)?;
    fold sinh: op @ SinhOp {} => function(op, ir, f32::sinh, f64::sinh)?;
    fold cosh: op @ CoshOp {} => function(op, ir, f32::cosh, f64::cosh)?;
    fold tanh: op @ TanhOp {} => function(op, ir, f32::tanh, f64::tanh)?;
    fold asinh: op @ AsinhOp {} => function(op, ir, libm::asinhf, libm::asinh)?;
    fold acosh: op @ AcoshOp {} => function(op, ir, libm::acoshf, libm::acosh)?;
    fold atanh: op @ AtanhOp {} => function(op, ir, libm::atanhf, libm::atanh)?;
    fold erf: op @ ErfOp {} => function(op, ir, libm::erff, libm::erf)?;
    fold erfc: op @ ErfcOp {} => function(op, ir, libm::erfcf, libm::erfc)?;
    fold atan2: op @ Atan2Op {} => of_two(op, ir, f32::atan2, f64::atan2)?;
    fold powf: op @ PowFOp {} => of_two(op, ir, f32::powf, f64::powf)?;
}

fn count(op: impl OpDef, folder: &Folder<'_>, count: fn(&Int) -> u32) -> Option<Folded> {
    fold_unary(op, folder, |a: Int| Some(Int::from_u64(a.width(), count(&a).into())))
}

fn integer_power(base: Int, exponent: Int) -> Option<Int> {
    let width = base.width();
    if !exponent.is_negative() {
        // Each bit of the exponent costs a multiplication.
        return (exponent.unsigned_bits() <= 128).then(|| base.wrapping_pow(exponent));
    }
    match base.to_i64() {
        Some(0) => None,
        Some(1 | -1) => Some(if exponent.bit(0) { base } else { Int::one(width) }),
        _ => Some(Int::zero(width)),
    }
}

fn classify(op: impl OpDef, folder: &Folder<'_>, test: fn(Float) -> bool) -> Option<Folded> {
    fold_unary(op, folder, |a| Some(Int::from(test(a))))
}

fn exact(op: impl OpDef, folder: &Folder<'_>, compute: fn(Float) -> Float) -> Option<Folded> {
    fold_unary(op, folder, |a| Some(compute(a)))
}

fn on_host<const N: usize>(
    operands: [Float; N],
    single: impl Fn([f32; N]) -> f32,
    double: impl Fn([f64; N]) -> f64,
) -> Option<Float> {
    match operands[0].format() {
        FloatFormat::F32 => {
            Some(single(operands.map(|it| f32::from_bits(it.to_bits() as u32))).into())
        }
        FloatFormat::F64 => Some(double(operands.map(Float::to_f64)).into()),
        _ => None,
    }
}

fn function(
    op: impl OpDef,
    folder: &Folder<'_>,
    single: fn(f32) -> f32,
    double: fn(f64) -> f64,
) -> Option<Folded> {
    above(f64::NEG_INFINITY, op, folder, single, double)
}

/// A function that is left alone below `least`, where it has no value.
fn above(
    least: f64,
    op: impl OpDef,
    folder: &Folder<'_>,
    single: fn(f32) -> f32,
    double: fn(f64) -> f64,
) -> Option<Folded> {
    fold_unary(op, folder, |a: Float| {
        let is_below = a.to_f64() < least;
        on_host([a], |[a]| single(a), |[a]| double(a)).filter(|_| !is_below)
    })
}

fn of_two(
    op: impl OpDef,
    folder: &Folder<'_>,
    single: fn(f32, f32) -> f32,
    double: fn(f64, f64) -> f64,
) -> Option<Folded> {
    fold_binary(op, folder, |a, b| on_host([a, b], |[a, b]| single(a, b), |[a, b]| double(a, b)))
}

impl MaterializeConstant for Math {
    fn materialize(builder: &mut Builder<'_>, value: Attribute, ty: Type) -> Option<Value> {
        Arith::materialize(builder, value, ty)
    }
}
