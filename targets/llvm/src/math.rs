//! The patterns for `math`.

use xrcf_core::prelude::*;
use xrcf_llvm as llvm;
use xrcf_math as math;

use crate::build::{apply, rename};
use crate::libm::twin_calling;
use crate::twins::{float_twin, twin};
use crate::types::expect_native_floats;
use crate::{libm, power};

pub(crate) fn patterns(conversion: &mut Conversion) {
    conversion.patterns(math::Math::info().ops().map(crate::vector::by_rows));
    // Each comes with the C functions that LLVM may call for it, after its own simplifications.
    macro_rules! intrinsics {
        ($($from:ident => $to:ident [$($name:ident)*]),*) => {
            $(conversion.add(twin_calling::<math::$from, llvm::$to>(&[$(stringify!($name)),*]));)*
        };
    }
    intrinsics!(
        AbsFOp => FAbsOp [], CopySignOp => CopySignOp [], CeilOp => FCeilOp [ceil],
        FloorOp => FFloorOp [floor], RoundOp => RoundOp [round], TruncOp => FTruncOp [trunc],
        RoundEvenOp => RoundEvenOp [roundeven], SqrtOp => SqrtOp [sqrt], FmaOp => FMAOp [fma],
        ExpOp => ExpOp [exp], Exp2Op => Exp2Op [exp2 ldexp], PowFOp => PowOp [pow exp2 exp10 ldexp],
        LogOp => LogOp [log], Log2Op => Log2Op [log2], Log10Op => Log10Op [log10],
        SinOp => SinOp [sin sincos], CosOp => CosOp [cos sincos], TanOp => TanOp [tan],
        AsinOp => ASinOp [asin], AcosOp => ACosOp [acos], AtanOp => ATanOp [atan],
        Atan2Op => ATan2Op [atan2], SinhOp => SinhOp [sinh], CoshOp => CoshOp [cosh],
        TanhOp => TanhOp [tanh]
    );

    // Without the flag, these intrinsics are defined for every operand, as the ops are.
    macro_rules! total {
        ($($from:ident => $to:ident.$setter:ident),*) => {$(
            conversion.add(|op: math::$from, rewriter| {
                rename::<llvm::$to>(rewriter, *op).$setter(rewriter, false)
            });
        )*};
    }
    total!(
        AbsIOp => AbsOp.set_is_int_min_poison,
        CountLeadingZerosOp => CountLeadingZerosOp.set_is_zero_poison,
        CountTrailingZerosOp => CountTrailingZerosOp.set_is_zero_poison
    );

    conversion
        .add(twin::<math::CtPopOp, llvm::CtPopOp>)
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
    float_twin::<_, llvm::FDivOp>(op, rewriter)
}

fn clamp(op: math::ClampFOp, rewriter: &mut Rewriter) -> Result {
    expect_native_floats(*op, rewriter)?;
    let (value, min, max) = (op.value(rewriter), op.min(rewriter), op.max(rewriter));
    let capped = apply::<llvm::MinimumOp>(rewriter, &[value, max]);
    let clamped = apply::<llvm::MaximumOp>(rewriter, &[capped, min]);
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
