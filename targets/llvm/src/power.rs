//! Powers with an integer exponent.

use xrcf_core::prelude::*;
use xrcf_llvm as llvm;
use xrcf_llvm::ICmpPredicate::{Eq, Ne, Slt};

use crate::build::{apply, icmp, repeat, select, typed, with_width};
use crate::one_to_one::one_to_one_float;
use crate::runtime::call_binary_helper;
use crate::types::{element_width, expect_native_floats};

fn is_odd(builder: &mut Builder, number: Value) -> Value {
    let bit = with_width(builder, number.ty(builder), 1);
    if bit == number.ty(builder) { number } else { typed::<llvm::TruncOp>(builder, &[number], bit) }
}

pub(crate) fn of_float(op: xrcf_math::FPowIOp, rewriter: &mut Rewriter) -> Result {
    expect_native_floats(*op, rewriter)?;
    let (base, exponent) = (op.lhs(rewriter), op.rhs(rewriter));
    // Targets have `llvm.powi` only for an exponent that is a C `int`.
    if exponent.ty(rewriter) == Type::I32 {
        return one_to_one_float::<_, llvm::PowIOp>(op, rewriter);
    }
    // A large exponent loses its last bit as a float, so the sign is worked out apart.
    let own = base.ty(rewriter);
    // A narrow format would lose more of it than the result can bear.
    let is_narrow = own.element_width(rewriter).is_some_and(|width| width < 64);
    let ty = if is_narrow { own.with_element(rewriter, Type::F64) } else { own };
    let base = if is_narrow { typed::<llvm::FPExtOp>(rewriter, &[base], ty) } else { base };
    crate::libm::reserve(rewriter, &["pow"], ty);
    let magnitude = apply::<llvm::FAbsOp>(rewriter, &[base]);
    let as_float = typed::<llvm::SIToFPOp>(rewriter, &[exponent], ty);
    let even_power = apply::<llvm::PowOp>(rewriter, &[magnitude, as_float]);
    let odd_power = apply::<llvm::CopySignOp>(rewriter, &[even_power, base]);
    let is_odd = is_odd(rewriter, exponent);
    let mut power = select(rewriter, is_odd, odd_power, even_power);
    if is_narrow {
        power = typed::<llvm::FPTruncOp>(rewriter, &[power], own);
    }
    rewriter.replace_op(*op, &[power]);
    Ok(())
}

pub(crate) fn of_integer(op: xrcf_math::IPowIOp, rewriter: &mut Rewriter) -> Result {
    let operands = [op.lhs(rewriter), op.rhs(rewriter)];
    let power = call_binary_helper(rewriter, "ipowi", operands, square_and_multiply)?;
    rewriter.replace_op(*op, &[power]);
    Ok(())
}

fn square_and_multiply(builder: &mut Builder, base: Value, exponent: Value) -> Value {
    let ty = base.ty(builder);
    let [zero, one, minus_one] = [0, 1, -1].map(|n| llvm::ConstantOp::int(builder, ty, n));
    let [power, ..] = repeat(builder, [one, base, exponent], |builder, [power, factor, bits]| {
        let (counts, product) =
            (is_odd(builder, bits), apply::<llvm::MulOp>(builder, &[power, factor]));
        let power = select(builder, counts, product, power);
        let square = apply::<llvm::MulOp>(builder, &[factor, factor]);
        let rest = match element_width(builder, ty) {
            1 => zero,
            _ => apply::<llvm::LShrOp>(builder, &[bits, one]),
        };
        let mut has_more = icmp(builder, Ne, rest, zero);
        if ty.is_shaped(builder) {
            has_more = typed::<llvm::VectorReduceOrOp>(builder, &[has_more], Type::I1);
        }
        ([power, square, rest], has_more)
    });
    // A negative power of anything but 1 and -1 is a fraction. For those two, only parity counts.
    let units = [one, minus_one].map(|unit| icmp(builder, Eq, base, unit));
    let is_unit = apply::<llvm::OrOp>(builder, &units);
    let inverse = select(builder, is_unit, power, zero);
    let is_negative = icmp(builder, Slt, exponent, zero);
    select(builder, is_negative, inverse, power)
}
