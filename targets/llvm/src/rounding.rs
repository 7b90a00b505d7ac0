//! Narrows a float with a chosen rounding mode.
//!
//! The mode given to LLVM's constrained intrinsics only promises what the processor is set to, so
//! they round to nearest whatever it says. This rounds to nearest too, and then corrects the result.

use xrcf_arith::RoundingMode;
use xrcf_core::prelude::*;
use xrcf_llvm::FCmpPredicate::{Oeq, Ogt, Olt};
use xrcf_llvm::{AddOp, BitcastOp, ConstantOp, FAbsOp, FPExtOp, FPTruncOp, FSubOp, SExtOp, ZExtOp};

use crate::bfloat;
use crate::build::{apply, fcmp, select, typed, with_width};
use crate::types::element_width;

/// `input` as a `ty`, a format in which neighbouring magnitudes have neighbouring bits.
pub(crate) fn narrow(builder: &mut Builder, input: Value, ty: Type, mode: RoundingMode) -> Value {
    let (wide, bits_ty) = (input.ty(builder), with_width(builder, ty, element_width(builder, ty)));
    let magnitude_of = |builder: &mut Builder, narrow: Value| {
        let widened = typed::<FPExtOp>(builder, &[narrow], wide);
        apply::<FAbsOp>(builder, &[widened])
    };
    let nearest = match bfloat::is_bf16(builder, ty) {
        true => bfloat::narrow(builder, input, ty),
        false => typed::<FPTruncOp>(builder, &[input], ty),
    };
    if mode == RoundingMode::ToNearestEven {
        return nearest;
    }
    let bits = typed::<BitcastOp>(builder, &[nearest], bits_ty);
    let stepped = |builder: &mut Builder, step: Value| {
        let sum = apply::<AddOp>(builder, &[bits, step]);
        typed::<BitcastOp>(builder, &[sum], ty)
    };
    let (wanted, got) = (apply::<FAbsOp>(builder, &[input]), magnitude_of(builder, nearest));
    let toward_zero = |builder: &mut Builder| {
        let is_too_large = fcmp(builder, Ogt, got, wanted);
        typed::<SExtOp>(builder, &[is_too_large], bits_ty)
    };
    let away_from_zero = |builder: &mut Builder| {
        let is_too_small = fcmp(builder, Olt, got, wanted);
        typed::<ZExtOp>(builder, &[is_too_small], bits_ty)
    };
    let step = match mode {
        RoundingMode::ToNearestEven => unreachable!("xrcf bug: that needs no correction"),
        RoundingMode::TowardZero => toward_zero(builder),
        RoundingMode::Upward | RoundingMode::Downward => {
            let zero = ConstantOp::float(builder, wide, 0.0);
            let side = if mode == RoundingMode::Upward { Ogt } else { Olt };
            let grows = fcmp(builder, side, input, zero);
            let (away, toward) = (away_from_zero(builder), toward_zero(builder));
            select(builder, grows, away, toward)
        }
        RoundingMode::ToNearestAway => {
            let one = ConstantOp::int(builder, bits_ty, 1);
            let next = stepped(builder, one);
            let next = magnitude_of(builder, next);
            let below = apply::<FSubOp>(builder, &[wanted, got]);
            let above = apply::<FSubOp>(builder, &[next, wanted]);
            let is_tie = fcmp(builder, Oeq, below, above);
            typed::<ZExtOp>(builder, &[is_tie], bits_ty)
        }
    };
    stepped(builder, step)
}
