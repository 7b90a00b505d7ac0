//! The patterns for `math`.

use xrcf_core::prelude::*;
use xrcf_llvm as llvm;
use xrcf_math as math;

use crate::build::{apply, rename};
use crate::libm::one_to_one_calling;
use crate::one_to_one::{one_to_one, one_to_one_float};
use crate::types::expect_native_floats;
use crate::{libm, power, wide};

pub(crate) fn patterns(conversion: &mut Conversion) {
    conversion.patterns(math::Math::info().ops().map(crate::vector::by_rows));
    // Each comes with the C functions that LLVM may call for it, after its own simplifications.
    conversion
        .add(one_to_one_float::<math::AbsFOp, llvm::FAbsOp>)
        .add(one_to_one_float::<math::CopySignOp, llvm::CopySignOp>)
        .add(one_to_one_calling::<math::CeilOp, llvm::FCeilOp>(&["ceil"]))
        .add(one_to_one_calling::<math::FloorOp, llvm::FFloorOp>(&["floor"]))
        .add(one_to_one_calling::<math::RoundOp, llvm::RoundOp>(&["round"]))
        .add(one_to_one_calling::<math::TruncOp, llvm::FTruncOp>(&["trunc"]))
        .add(one_to_one_calling::<math::RoundEvenOp, llvm::RoundEvenOp>(&["roundeven"]))
        .add(one_to_one_calling::<math::SqrtOp, llvm::SqrtOp>(&["sqrt"]))
        .add(one_to_one_calling::<math::FmaOp, llvm::FMAOp>(&["fma"]))
        .add(one_to_one_calling::<math::ExpOp, llvm::ExpOp>(&["exp"]))
        .add(one_to_one_calling::<math::Exp2Op, llvm::Exp2Op>(&["exp2", "ldexp"]))
        .add(one_to_one_calling::<math::PowFOp, llvm::PowOp>(&["pow", "exp2", "exp10", "ldexp"]))
        .add(one_to_one_calling::<math::LogOp, llvm::LogOp>(&["log"]))
        .add(one_to_one_calling::<math::Log2Op, llvm::Log2Op>(&["log2"]))
        .add(one_to_one_calling::<math::Log10Op, llvm::Log10Op>(&["log10"]))
        .add(one_to_one_calling::<math::SinOp, llvm::SinOp>(&["sin", "sincos"]))
        .add(one_to_one_calling::<math::CosOp, llvm::CosOp>(&["cos", "sincos"]))
        .add(one_to_one_calling::<math::TanOp, llvm::TanOp>(&["tan"]))
        .add(one_to_one_calling::<math::AsinOp, llvm::ASinOp>(&["asin"]))
        .add(one_to_one_calling::<math::AcosOp, llvm::ACosOp>(&["acos"]))
        .add(one_to_one_calling::<math::AtanOp, llvm::ATanOp>(&["atan"]))
        .add(one_to_one_calling::<math::Atan2Op, llvm::ATan2Op>(&["atan2"]))
        .add(one_to_one_calling::<math::SinhOp, llvm::SinhOp>(&["sinh"]))
        .add(one_to_one_calling::<math::CoshOp, llvm::CoshOp>(&["cosh"]))
        .add(one_to_one_calling::<math::TanhOp, llvm::TanhOp>(&["tanh"]));

    // Without the flag, these intrinsics are defined for every operand, as the ops are.
    conversion
        .add(|op: math::AbsIOp, rewriter| {
            rename::<llvm::AbsOp>(rewriter, *op).set_is_int_min_poison(rewriter, false)
        })
        .add(|op: math::CountLeadingZerosOp, rewriter| {
            rename::<llvm::CountLeadingZerosOp>(rewriter, *op).set_is_zero_poison(rewriter, false)
        })
        .add(|op: math::CountTrailingZerosOp, rewriter| {
            rename::<llvm::CountTrailingZerosOp>(rewriter, *op).set_is_zero_poison(rewriter, false)
        });

    conversion
        .add(one_to_one::<math::CtPopOp, llvm::CtPopOp>)
        .add(classify::<math::IsNaNOp, NAN>)
        .add(classify::<math::IsInfOp, INFINITE>)
        .add(classify::<math::IsNormalOp, NORMAL>)
        .add(classify::<math::IsFiniteOp, { NORMAL | TINY }>)
        .add(reciprocal_root)
        .add(clamp)
        .add(sine_and_cosine)
        .add(power::of_float)
        .add(power::of_integer)
        .patterns(libm::without_intrinsic());
}

// The classes that `llvm.is.fpclass` tests, from signalling NaN in bit 0 to positive infinity.
const NAN: i32 = 0b00_0000_0011;
const INFINITE: i32 = 0b10_0000_0100;
const NORMAL: i32 = 0b01_0000_1000;
const TINY: i32 = 0b00_1111_0000;

fn classify<Test: OpDef, const CLASSES: i32>(op: Test, rewriter: &mut Rewriter) -> Result {
    expect_native_floats(*op, rewriter)?;
    rename::<llvm::IsFPClassOp>(rewriter, *op).set_bit(rewriter, CLASSES);
    Ok(())
}

fn reciprocal_root(op: math::RsqrtOp, rewriter: &mut Rewriter) -> Result {
    expect_native_floats(*op, rewriter)?;
    let operand = op.operand(rewriter);
    let ty = operand.ty(rewriter);
    let operands =
        [llvm::ConstantOp::float(rewriter, ty, 1.0), apply::<llvm::SqrtOp>(rewriter, &[operand])];
    libm::reserve(rewriter, &["sqrt"], ty);
    op.set_operands(rewriter, &operands);
    one_to_one_float::<_, llvm::FDivOp>(op, rewriter)
}

fn clamp(op: math::ClampFOp, rewriter: &mut Rewriter) -> Result {
    expect_native_floats(*op, rewriter)?;
    let (value, min, max) = (op.value(rewriter), op.min(rewriter), op.max(rewriter));
    let capped = wide::build_extremum::<llvm::MinimumOp>(rewriter, [value, max]);
    let clamped = wide::build_extremum::<llvm::MaximumOp>(rewriter, [capped, min]);
    rewriter.replace_op(*op, &[clamped]);
    Ok(())
}

/// LLVM joins the two where the target has one function for both.
fn sine_and_cosine(op: math::SincosOp, rewriter: &mut Rewriter) -> Result {
    expect_native_floats(*op, rewriter)?;
    let angle = [op.operand(rewriter)];
    let results = [apply::<llvm::SinOp>(rewriter, &angle), apply::<llvm::CosOp>(rewriter, &angle)];
    libm::reserve(rewriter, &["sin", "cos", "sincos"], angle[0].ty(rewriter));
    rewriter.replace_op(*op, &results);
    Ok(())
}
