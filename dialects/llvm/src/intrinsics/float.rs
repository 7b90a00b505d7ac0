//! Functions of floats.

use xrcf_core::for_ops;
use xrcf_core::prelude::*;

use crate::{
    FloatOrVector, FpExceptionBehavior, LlvmFloat, LlvmType, PairOf, RoundingMode, any_access,
    type_at,
};

intrinsics! { FloatIntrinsics:
    (
        [T: FloatOrVector] { arg: Operand<T>, res: OpResult<T> } + FastMath
        call, impls(Pure), calls<arg>(arg), example("%y = ", "(%x) : (f32) -> f32")
    ) {
        /// Clears the sign of a float.
        FAbsOp = "intr.fabs";
        /// The least whole number that is not below `arg`.
        FCeilOp = "intr.ceil";
        /// The greatest whole number that is not above `arg`.
        FFloorOp = "intr.floor";
        /// Drops the fraction of a float.
        FTruncOp = "intr.trunc";
        /// The nearest whole number; a half goes away from zero.
        RoundOp = "intr.round";
        /// The nearest whole number; a half goes to the even one.
        RoundEvenOp = "intr.roundeven";
        /// A whole number by the rounding mode in force; it may signal that it is inexact.
        RintOp = "intr.rint";
        /// A whole number by the rounding mode in force; it never signals that it is inexact.
        NearbyintOp = "intr.nearbyint";
        /// The square root.
        SqrtOp = "intr.sqrt";
        /// e raised to `arg`.
        ExpOp = "intr.exp";
        /// 2 raised to `arg`.
        Exp2Op = "intr.exp2";
        /// 10 raised to `arg`.
        Exp10Op = "intr.exp10";
        /// The logarithm in base e.
        LogOp = "intr.log";
        /// The logarithm in base 2.
        Log2Op = "intr.log2";
        /// The logarithm in base 10.
        Log10Op = "intr.log10";
        /// The sine, of radians.
        SinOp = "intr.sin";
        /// The cosine, of radians.
        CosOp = "intr.cos";
        /// The tangent, of radians.
        TanOp = "intr.tan";
        /// The inverse of the sine, in radians.
        ASinOp = "intr.asin";
        /// The inverse of the cosine, in radians.
        ACosOp = "intr.acos";
        /// The inverse of the tangent, in radians.
        ATanOp = "intr.atan";
        /// The hyperbolic sine.
        SinhOp = "intr.sinh";
        /// The hyperbolic cosine.
        CoshOp = "intr.cosh";
        /// The hyperbolic tangent.
        TanhOp = "intr.tanh";
    }
    (
        [T: FloatOrVector] { lhs: Operand<T>, rhs: Operand<T>, res: OpResult<T> } + FastMath
        call, impls(Pure), calls<lhs>(lhs, rhs), example("%r = ", "(%a, %b) : (f32, f32) -> f32")
    ) {
        /// The angle, in radians, of the point whose y is `lhs` and whose x is `rhs`.
        ATan2Op = "intr.atan2";
        /// `lhs` with the sign of `rhs`.
        CopySignOp = "intr.copysign";
        /// `lhs` raised to `rhs`.
        PowOp = "intr.pow";
        /// The greater float; if just one is NaN, the other.
        MaxNumOp = "intr.maxnum";
        /// The lesser float; if just one is NaN, the other.
        MinNumOp = "intr.minnum";
        /// The greater float, with -0 below 0; NaN if either is.
        MaximumOp = "intr.maximum";
        /// The lesser float, with -0 below 0; NaN if either is.
        MinimumOp = "intr.minimum";
    }
    (
        [T: FloatOrVector] { a: Operand<T>, b: Operand<T>, c: Operand<T>, res: OpResult<T> } + FastMath
        call, impls(Pure), calls<a>(a, b, c), example("%r = ", "(%a, %b, %c) : (f32, f32, f32) -> f32")
    ) {
        /// `a * b + c`, rounded once.
        FMAOp = "intr.fma";
        /// `a * b + c`, rounded once or twice, whichever is faster.
        FMulAddOp = "intr.fmuladd";
    }
    (
        [T: FloatOrVector, R: LlvmType = T]
        { lhs: Operand<T>, rhs: Operand<SignlessInteger>, res: OpResult<R> } + FastMath
        call, impls(Pure), calls<lhs, rhs>(lhs, rhs), example("%r = ", "(%x, %n) : (f32, i32) -> f32")
    ) {
        /// `lhs` raised to the signed integer `rhs`.
        PowIOp = "intr.powi";
        /// `lhs` times 2 raised to the signed integer `rhs`.
        LoadExpOp = "intr.ldexp";
    }
    (
        [] { arg: Operand<FloatOrVector>, res: OpResult<LlvmType> } + FastMath
        call, impls(Pure), calls<arg, exponent_type>(arg),
        example("%parts = ", "(%x) : (f32) -> !llvm.struct<(f32, i32)>")
    ) {
        /// Splits a float into a fraction, whose magnitude is from 0.5 up to 1, and a power of two.
        FractionExpOp = "intr.frexp";
    }
    (
        [T: FloatOrVector] { arg: Operand<T>, res: OpResult<PairOf<T, T>> } + FastMath
        call, impls(Pure), calls<arg>(arg), example("%both = ", "(%x) : (f32) -> !llvm.struct<(f32, f32)>")
    ) {
        /// The sine and the cosine of one angle.
        SincosOp = "intr.sincos";
    }
    (
        [] { arg: Operand<FloatOrVector>, res: OpResult<LlvmType> }
        call, impls(Pure), calls<res, arg>(arg), example("%n = ", "(%x) : (f64) -> i64")
    ) {
        /// The nearest integer, as C's `lround` gives it.
        LroundOp = "intr.lround";
        /// An integer by the rounding mode in force, as C's `lrint` gives it.
        LrintOp = "intr.lrint";
        /// An integer by the rounding mode in force, as C's `llrint` gives it.
        LlrintOp = "intr.llrint";
    }
    (
        [] { arg: Operand<LlvmFloat>, res: OpResult<LlvmType> }
        call, impls(Pure), calls<res, arg>(arg), example("%n = ", "(%x) : (f64) -> i64")
    ) {
        /// The nearest integer, as C's `llround` gives it.
        LlroundOp = "intr.llround";
    }
    (
        [T: FloatOrVector, R: LlvmType = BoolLike<T>] { arg: Operand<T>, bit: Attr<i32>, res: OpResult<R> }
        generic, impls(Pure), calls<arg>(arg, bit),
        example("%is_nan = ", "(%x) <{bit = 3 : i32}> : (f32) -> i1")
    ) {
        /// Whether a float is in one of the classes that `bit` has set. From bit 0 up they are:
        /// signalling NaN, quiet NaN, -∞, negative normal, negative subnormal, -0, 0, positive
        /// subnormal, positive normal, ∞.
        IsFPClassOp = "intr.is.fpclass";
    }
    (
        [] {
            arg: Operand<LlvmType>,
            #[attr(name = "roundingmode")] rounding_mode: Attr<RoundingMode>,
            #[attr(name = "fpExceptionBehavior")] exception_behavior: Attr<FpExceptionBehavior>,
            res: OpResult<LlvmType>
        }
        "$arg $rounding_mode $exception_behavior attr-dict `:` type($arg) `to` type($res)",
        impls(MemoryEffects), calls<res, arg>(arg, rounding_mode, exception_behavior),
        example("%y = ", " %x dynamic strict : ")
    ) {
        /// `llvm.fptrunc`, where the rounding mode or the exceptions are not the default ones.
        ConstrainedFPTruncOp = "intr.experimental.constrained.fptrunc", "f64 to f32";
        /// `llvm.sitofp`, where the rounding mode or the exceptions are not the default ones.
        ConstrainedSIToFPOp = "intr.experimental.constrained.sitofp", "i64 to f32";
        /// `llvm.uitofp`, where the rounding mode or the exceptions are not the default ones.
        ConstrainedUIToFPOp = "intr.experimental.constrained.uitofp", "i64 to f32";
    }
    (
        [] {
            arg: Operand<LlvmType>,
            #[attr(name = "fpExceptionBehavior")] exception_behavior: Attr<FpExceptionBehavior>,
            res: OpResult<LlvmType>
        }
        "$arg $exception_behavior attr-dict `:` type($arg) `to` type($res)",
        impls(MemoryEffects), calls<res, arg>(arg, exception_behavior),
        example("%y = ", " %x strict : f32 to f64")
    ) {
        /// `llvm.fpext`, where exceptions may be seen.
        ConstrainedFPExtOp = "intr.experimental.constrained.fpext";
    }
}

impl FractionExpOp {
    fn exponent_type(self, ir: &Ir) -> Type {
        let ty = self.res(ir).ty(ir);
        type_at(ir, ty, [1]).unwrap_or(ty)
    }
}

#[for_ops(ConstrainedFPTruncOp, ConstrainedSIToFPOp, ConstrainedUIToFPOp)]
impl MemoryEffects for _ {
    fn effects(self, ir: &Ir) -> Vec<Effect> {
        match (self.exception_behavior(ir), self.rounding_mode(ir)) {
            (FpExceptionBehavior::Strict, _) => any_access(),
            (_, RoundingMode::Dynamic) => vec![Effect::new(EffectKind::Read, None)],
            _ => Vec::new(),
        }
    }
}

impl MemoryEffects for ConstrainedFPExtOp {
    fn effects(self, ir: &Ir) -> Vec<Effect> {
        match self.exception_behavior(ir) {
            FpExceptionBehavior::Strict => any_access(),
            _ => Vec::new(),
        }
    }
}
