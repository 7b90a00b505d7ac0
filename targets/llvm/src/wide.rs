//! What LLVM 22 gets wrong on wide types: conversions of integers of more than 128 bits, and the
//! minimum and maximum of `f80` and `f128`.

use xrcf_core::prelude::*;
use xrcf_llvm as llvm;
use xrcf_llvm::FCmpPredicate::{Oeq, Ogt, Olt, Uno};
use xrcf_llvm::ICmpPredicate::{Ne, Slt};

use crate::build::{apply, fcmp, icmp, select, typed, with_width};
use crate::one_to_one::one_to_one_float;
use crate::types::{element_width, expect_native_floats};

/// LLVM's own expansion lets the exponent overflow, and can take an unsigned top bit for a sign.
pub(crate) fn to_float<From: OpDef, To: OpDef>(op: From, rewriter: &mut Rewriter) -> Result {
    let (input, ty) = (op.operand(rewriter, 0), op.result(rewriter, 0).ty(rewriter));
    let (integer, format) = (input.ty(rewriter), ty.element_or_self(rewriter).as_float());
    let width = element_width(rewriter, integer);
    let Some(format) = format.filter(|_| width > 128) else {
        return one_to_one_float::<From, To>(op, rewriter);
    };
    expect_native_floats(*op, rewriter)?;
    let zero = llvm::ConstantOp::int(rewriter, integer, 0);
    let is_signed = To::info() == llvm::SIToFPOp::info();
    let is_negative = is_signed.then(|| icmp(rewriter, Slt, input, zero));
    let magnitude = is_negative.map_or(input, |is_negative| {
        let negated = apply::<llvm::SubOp>(rewriter, &[zero, input]);
        select(rewriter, is_negative, negated, input)
    });
    let converted = typed::<llvm::UIToFPOp>(rewriter, &[magnitude], ty);
    let mut float = apply::<llvm::FAbsOp>(rewriter, &[converted]);
    let finite_bits = i64::from(format.bias()) + 1;
    if i64::from(width) > finite_bits {
        let shift = llvm::ConstantOp::int(rewriter, integer, finite_bits);
        let excess = apply::<llvm::LShrOp>(rewriter, &[magnitude, shift]);
        let overflows = icmp(rewriter, Ne, excess, zero);
        let infinity = llvm::ConstantOp::float(rewriter, ty, f64::INFINITY);
        float = select(rewriter, overflows, infinity, float);
    }
    if let Some(is_negative) = is_negative {
        let negated = apply::<llvm::FNegOp>(rewriter, &[float]);
        float = select(rewriter, is_negative, negated, float);
    }
    rewriter.replace_op(*op, &[float]);
    Ok(())
}

pub(crate) fn is_long_float(cx: &Context, ty: Type) -> bool {
    matches!(ty.element_or_self(cx).as_float(), Some(FloatFormat::F80 | FloatFormat::F128))
}

pub(crate) fn extremum<From: OpDef, To: OpDef>(op: From, rewriter: &mut Rewriter) -> Result {
    let operands = [0, 1].map(|index| op.operand(rewriter, index));
    if !is_long_float(rewriter, operands[0].ty(rewriter)) {
        return one_to_one_float::<From, To>(op, rewriter);
    }
    let result = build_extremum::<To>(rewriter, operands);
    rewriter.replace_op(*op, &[result]);
    Ok(())
}

/// What a `llvm.intr.minimum` or `maximum` gives. For long floats the x86 backend crashes on those.
pub(crate) fn build_extremum<T: OpDef>(builder: &mut Builder, [lhs, rhs]: [Value; 2]) -> Value {
    let ty = lhs.ty(builder);
    if !is_long_float(builder, ty) {
        return apply::<T>(builder, &[lhs, rhs]);
    }
    let is_maximum = T::info() == llvm::MaximumOp::info();
    let bits = typed::<llvm::BitcastOp>(
        builder,
        &[lhs],
        with_width(builder, ty, ty.element_width(builder).unwrap_or(128)),
    );
    let zero = llvm::ConstantOp::int(builder, bits.ty(builder), 0);
    let is_negative = icmp(builder, Slt, bits, zero);
    // Equal floats differ at most in the sign of a zero.
    let [if_negative, otherwise] = if is_maximum { [rhs, lhs] } else { [lhs, rhs] };
    let mut result = select(builder, is_negative, if_negative, otherwise);
    let is_equal = fcmp(builder, Oeq, lhs, rhs);
    result = select(builder, is_equal, result, rhs);
    for (test, other) in [(if is_maximum { Ogt } else { Olt }, rhs), (Uno, lhs)] {
        let wins = fcmp(builder, test, lhs, other);
        result = select(builder, wins, lhs, result);
    }
    result
}
