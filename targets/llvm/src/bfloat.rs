//! `bf16`. LLVM would round to it with calls such as `__truncsfbf2`, which few C libraries have.

use xrcf_arith as arith;
use xrcf_core::prelude::*;
use xrcf_core::types::TensorType;
use xrcf_llvm::FCmpPredicate::{Ogt, One, Uno};
use xrcf_llvm::{
    AddOp, AndOp, BitcastOp, ConstantOp, FAbsOp, FPExtOp, FPTruncOp, FuncType, ICmpPredicate,
    LShrOp, Linkage, OrOp, ReturnOp, SExtOp, ShlOp, TruncOp, ZExtOp,
};
use xrcf_math as math;

use crate::build::{apply, fcmp, icmp, select, typed, with_width};
use crate::runtime;

pub(crate) fn is_bf16(cx: &Context, ty: Type) -> bool {
    ty.element_or_self(cx).as_float() == Some(FloatFormat::BF16)
}

/// Whether `op` is of `arith` or `math`, and rounds its result to `bf16` without being a `truncf`.
pub(crate) fn computes(ir: &Ir, op: Op) -> bool {
    let exact = || {
        [
            arith::BitcastOp::info(),
            arith::ConstantOp::info(),
            arith::ExtFOp::info(),
            arith::NegFOp::info(),
            arith::ScalingTruncFOp::info(),
            arith::SelectOp::info(),
            arith::TruncFOp::info(),
            math::AbsFOp::info(),
            math::CopySignOp::info(),
        ]
    };
    let Some(ty) = op.result_types(ir).next().filter(|&ty| is_bf16(ir, ty)) else { return false };
    // No constant has such a type, so the op waits until it works on the elements.
    let is_dynamic = ty.is::<TensorType>(ir) && ty.element_count(ir).is_none();
    [arith::Arith::info(), math::Math::info()].map(Some).contains(&op.info(ir).dialect())
        && !exact().contains(&op.info(ir))
        && !(is_dynamic && needs_f64(ir, op))
}

/// Whether rounding the result of `op` to `f32` first could change how it rounds to `bf16`.
fn needs_f64(ir: &Ir, op: Op) -> bool {
    op.is::<math::FmaOp>(ir) || op.is::<arith::SIToFPOp>(ir) || op.is::<arith::UIToFPOp>(ir)
}

/// Has an op that [`computes`] do so in a wider format, between casts.
pub(crate) fn widen(ir: &mut Ir, op: Op) {
    let wide = if needs_f64(ir, op) { Type::F64 } else { Type::F32 };
    let builder = &mut Builder::before(ir, op);
    let mut operands = op.operands(builder).to_vec();
    for operand in &mut operands {
        let ty = operand.ty(builder);
        if is_bf16(builder, ty) {
            *operand = typed::<arith::ExtFOp>(builder, &[*operand], ty.with_element(builder, wide));
        }
    }
    if op.is::<math::FmaOp>(builder) {
        operands[2] = fit_addend(builder, operands[0], operands[1], operands[2]);
    } else if wide == Type::F64 {
        let is_signed = op.is::<arith::SIToFPOp>(builder);
        operands[0] = fit_f64(builder, operands[0], is_signed);
    }
    op.set_operands(builder, &operands);
    builder.set_point(InsertPoint::After(op));
    for result in op.results(builder).to_vec() {
        let ty = result.ty(builder);
        let wide = ty.with_element(builder, wide);
        result.set_type(builder, wide);
        let narrowed = typed::<arith::TruncFOp>(builder, &[result], ty);
        let cast = narrowed.defining_op(builder);
        result.replace_uses_if(builder, narrowed, |_, it| Some(it.op) != cast);
    }
}

/// An addend that is not lost in an `f64` beside `a * b`, and with which the sum rounds to the same
/// `bf16`. However small it is, it decides a tie.
fn fit_addend(builder: &mut Builder, a: Value, b: Value, addend: Value) -> Value {
    let ty = addend.ty(builder);
    let product = apply::<arith::MulFOp>(builder, &[a, b]);
    let [product, own] = [product, addend].map(|it| apply::<math::AbsFOp>(builder, &[it]));
    // The second bound counts only if the addend is zero or the product infinite.
    let bounds = [(product, -30), (own, 600)].map(|(magnitude, exponent)| {
        let factor = arith::ConstantOp::float(builder, ty, 2_f64.powi(exponent));
        apply::<arith::MulFOp>(builder, &[magnitude, factor])
    });
    let least = apply::<arith::MinimumFOp>(builder, &bounds);
    let raised = apply::<arith::MaximumFOp>(builder, &[own, least]);
    apply::<math::CopySignOp>(builder, &[raised, addend])
}

/// An integer that an `f64` holds exactly, and that rounds to the same `bf16` as `integer`. Where that
/// is large, its low bits are replaced by one that says whether any was set.
fn fit_f64(builder: &mut Builder, mut integer: Value, is_signed: bool) -> Value {
    /// The bits that stay at least, and at most. Past the last cut every `bf16` is infinite.
    const KEPT: [u32; 2] = [13, 53];
    let ty = integer.ty(builder);
    let width = ty.element_or_self(builder).int_width().unwrap_or_default();
    let shift_right = if is_signed { apply::<arith::ShRSIOp> } else { apply::<arith::ShRUIOp> };
    for cut in [1, 2, 3].map(|step| step * (KEPT[1] - KEPT[0])) {
        if cut + KEPT[0] >= width {
            break;
        }
        let [low, high, sign] = [cut, cut + KEPT[0], u32::from(is_signed)]
            .map(|number| arith::ConstantOp::int(builder, ty, number.into()));
        // Above those bits a small integer has only 0, or -1 if it is negative.
        let top = shift_right(builder, &[integer, high]);
        let top = apply::<arith::AddIOp>(builder, &[top, sign]);
        let is_large = arith::CmpIOp::create(builder, (arith::CmpIPredicate::Ugt, top, sign));
        let kept = shift_right(builder, &[integer, low]);
        let cut_off = apply::<arith::ShLIOp>(builder, &[kept, low]);
        let is_inexact =
            arith::CmpIOp::create(builder, (arith::CmpIPredicate::Ne, cut_off, integer));
        let sticky = typed::<arith::ExtUIOp>(builder, &[is_inexact], ty);
        let odd = apply::<arith::OrIOp>(builder, &[kept, sticky]);
        let odd = apply::<arith::ShLIOp>(builder, &[odd, low]);
        integer = arith::SelectOp::create(builder, (is_large, odd, integer));
    }
    integer
}

/// The `bf16` `input` as the wider `ty`. After an `fpext`, LLVM would narrow ops such as `minimum`
/// to `bf16` again.
pub(crate) fn extend(builder: &mut Builder, input: Value, ty: Type) -> Value {
    let [words, halves] = [32, 16].map(|width| with_width(builder, ty, width));
    let half = typed::<BitcastOp>(builder, &[input], halves);
    let (word, sixteen) =
        (typed::<ZExtOp>(builder, &[half], words), ConstantOp::int(builder, words, 16));
    let (bits, singles) =
        (apply::<ShlOp>(builder, &[word, sixteen]), ty.with_element(builder, Type::F32));
    let single = typed::<BitcastOp>(builder, &[bits], singles);
    if ty == singles { single } else { typed::<FPExtOp>(builder, &[single], ty) }
}

/// `input` rounded to the nearest `ty`, which holds `bf16`, with integer arithmetic.
pub(crate) fn narrow(builder: &mut Builder, input: Value, ty: Type) -> Value {
    let half = nearest_bits(builder, input, ty);
    typed::<BitcastOp>(builder, &[half], ty)
}

fn nearest_bits(builder: &mut Builder, input: Value, ty: Type) -> Value {
    let [words, halves] = [32, 16].map(|width| with_width(builder, ty, width));
    let bits = match input.ty(builder).element_or_self(builder) == Type::F32 {
        true => typed::<BitcastOp>(builder, &[input], words),
        false => round_to_odd(builder, input, words),
    };
    let [one, sixteen, below_half, quiet] =
        [1, 16, 0x7FFF, 0x40_0000].map(|number| ConstantOp::int(builder, words, number));
    // A tie carries into the upper half only if that is odd.
    let upper = apply::<LShrOp>(builder, &[bits, sixteen]);
    let is_odd = apply::<AndOp>(builder, &[upper, one]);
    let bias = apply::<AddOp>(builder, &[below_half, is_odd]);
    let rounded = apply::<AddOp>(builder, &[bits, bias]);
    let (is_nan, nan) = (fcmp(builder, Uno, input, input), apply::<OrOp>(builder, &[bits, quiet]));
    let chosen = select(builder, is_nan, nan, rounded);
    let upper = apply::<LShrOp>(builder, &[chosen, sixteen]);
    typed::<TruncOp>(builder, &[upper], halves)
}

/// Gives `module` a weak `__truncsfbf2`, unless the name is taken. LLVM holds a `bf16` as an `f32`
/// from one block to the next, and calls that to get it back, even if the program never rounds.
pub(crate) fn define_truncation(ir: &mut Ir, module: ModuleOp) {
    let (name, body) = (ir.name("__truncsfbf2"), module.body_block(ir));
    if body.ops(ir).any(|op| op.symbol_name(ir) == Some(name)) {
        return;
    }
    let (ty, location) =
        (FuncType::new(ir, [Type::F32], Some(Type::BF16)).intern(ir), module.location(ir));
    let builder = &mut Builder::at_end(ir, body);
    builder.set_location(location);
    let function = runtime::declare(builder, name, ty);
    function.set_linkage(builder, Linkage::Weak);
    // Only the last op may give a `bf16`, or the function would call itself.
    let (builder, arguments) = &mut runtime::open_body(builder, function);
    let rounded = nearest_bits(builder, arguments[0], Type::BF16);
    // What was a `bf16` before keeps its bits, even a signalling NaN.
    let bits = typed::<BitcastOp>(builder, &[arguments[0]], Type::I32);
    let (sixteen, zero) =
        (ConstantOp::int(builder, Type::I32, 16), ConstantOp::int(builder, Type::I16, 0));
    let upper = apply::<LShrOp>(builder, &[bits, sixteen]);
    let [upper, lower] = [upper, bits].map(|word| typed::<TruncOp>(builder, &[word], Type::I16));
    let is_exact = icmp(builder, ICmpPredicate::Eq, lower, zero);
    let half = select(builder, is_exact, upper, rounded);
    let result = typed::<BitcastOp>(builder, &[half], Type::BF16);
    ReturnOp::build().arg(result).insert(builder);
}

/// The bits of `input` as an `f32`, cut towards zero and made odd if anything was lost. Rounding
/// that again gives what rounding `input` once would.
fn round_to_odd(builder: &mut Builder, input: Value, words: Type) -> Value {
    let wide = input.ty(builder);
    let nearest = typed::<FPTruncOp>(builder, &[input], wide.with_element(builder, Type::F32));
    let widened = typed::<FPExtOp>(builder, &[nearest], wide);
    let [got, wanted] = [widened, input].map(|value| apply::<FAbsOp>(builder, &[value]));
    let [is_too_large, is_inexact] = [Ogt, One].map(|test| fcmp(builder, test, got, wanted));
    let bits = typed::<BitcastOp>(builder, &[nearest], words);
    let step = typed::<SExtOp>(builder, &[is_too_large], words);
    let cut = apply::<AddOp>(builder, &[bits, step]);
    let sticky = typed::<ZExtOp>(builder, &[is_inexact], words);
    apply::<OrOp>(builder, &[cut, sticky])
}
