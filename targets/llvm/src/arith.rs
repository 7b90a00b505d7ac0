//! The patterns for `arith`. Most change the kind of an op in place.

use std::cmp::Ordering;

use xrcf_arith as arith;
use xrcf_core::attrs::{DenseElementsAttr, IntegerAttr};
use xrcf_core::prelude::*;
use xrcf_llvm as llvm;

use crate::build::{apply, icmp, rename, typed, with_width};
use crate::libm::one_to_one_calling;
use crate::one_to_one::{one_to_one, one_to_one_float};
use crate::types::{WIDEST_INTEGER, element_width, expect_native_floats};
use crate::wide;

pub(crate) fn patterns(conversion: &mut Conversion) {
    conversion.patterns(arith::Arith::info().ops().map(crate::vector::by_rows));
    macro_rules! wrapping {
        ($($from:ident => $to:ident),*) => {$(
            conversion.add(|op: arith::$from, rewriter| {
                let flags = op.overflow_flags(rewriter);
                let new = rename::<llvm::$to>(rewriter, *op);
                if flags != arith::OverflowFlags::default() {
                    new.set_overflow_flags(rewriter, overflow_flags(flags));
                }
            });
        )*};
    }
    wrapping!(AddIOp => AddOp, SubIOp => SubOp, MulIOp => MulOp, ShLIOp => ShlOp, TruncIOp => TruncOp);

    macro_rules! exact {
        ($($from:ident => $to:ident),*) => {$(
            conversion.add(|op: arith::$from, rewriter| {
                let is_exact = op.exact(rewriter);
                rename::<llvm::$to>(rewriter, *op).set_is_exact(rewriter, is_exact);
            });
        )*};
    }
    exact!(DivSIOp => SDivOp, DivUIOp => UDivOp, ShRSIOp => AShrOp, ShRUIOp => LShrOp);

    let mut divisions = PatternSet::new();
    arith::expand::add_rounded_divisions(&mut divisions);
    conversion
        .patterns(divisions)
        .add(one_to_one::<arith::RemSIOp, llvm::SRemOp>)
        .add(one_to_one::<arith::RemUIOp, llvm::URemOp>)
        .add(one_to_one::<arith::AndIOp, llvm::AndOp>)
        .add(one_to_one::<arith::OrIOp, llvm::OrOp>)
        .add(one_to_one::<arith::XOrIOp, llvm::XOrOp>)
        .add(one_to_one::<arith::MaxSIOp, llvm::SMaxOp>)
        .add(one_to_one::<arith::MaxUIOp, llvm::UMaxOp>)
        .add(one_to_one::<arith::MinSIOp, llvm::SMinOp>)
        .add(one_to_one::<arith::MinUIOp, llvm::UMinOp>)
        .add(one_to_one::<arith::ExtSIOp, llvm::SExtOp>)
        .add(one_to_one::<arith::ExtUIOp, llvm::ZExtOp>)
        .add(one_to_one::<arith::SelectOp, llvm::SelectOp>)
        .add(one_to_one_float::<arith::AddFOp, llvm::FAddOp>)
        .add(one_to_one_float::<arith::SubFOp, llvm::FSubOp>)
        .add(one_to_one_float::<arith::MulFOp, llvm::FMulOp>)
        .add(one_to_one_float::<arith::DivFOp, llvm::FDivOp>)
        .add(one_to_one_float::<arith::NegFOp, llvm::FNegOp>)
        .add(wide::extremum::<arith::MaximumFOp, llvm::MaximumOp>)
        .add(wide::extremum::<arith::MinimumFOp, llvm::MinimumOp>)
        .add(wide::to_float::<arith::SIToFPOp, llvm::SIToFPOp>)
        .add(wide::to_float::<arith::UIToFPOp, llvm::UIToFPOp>)
        .add(one_to_one_float::<arith::FPToSIOp, llvm::FPToSIOp>)
        .add(one_to_one_float::<arith::FPToUIOp, llvm::FPToUIOp>)
        .add(one_to_one_calling::<arith::RemFOp, llvm::FRemOp>(&["fmod"]))
        .add(one_to_one_calling::<arith::MaxNumFOp, llvm::MaxNumOp>(&["fmax"]))
        .add(one_to_one_calling::<arith::MinNumFOp, llvm::MinNumOp>(&["fmin"]))
        .add(constant)
        .add(compare_integers)
        .add(compare_floats)
        .add(resize::<arith::IndexCastOp, llvm::SExtOp>)
        .add(resize::<arith::IndexCastUIOp, llvm::ZExtOp>)
        .add(bitcast)
        .add(widen_float)
        .add(narrow_float)
        .add(add_with_carry)
        .add(multiply_in_full::<arith::MulSIExtendedOp, llvm::SExtOp>)
        .add(multiply_in_full::<arith::MulUIExtendedOp, llvm::ZExtOp>);
}

fn overflow_flags(flags: arith::OverflowFlags) -> llvm::OverflowFlags {
    use arith::OverflowFlags as From;
    use llvm::OverflowFlags as To;
    let pairs = [(From::NSW, To::NSW), (From::NUW, To::NUW)];
    pairs.into_iter().filter(|pair| flags.contains(pair.0)).fold(To::NONE, |all, pair| all | pair.1)
}

fn constant(op: arith::ConstantOp, rewriter: &mut Rewriter) {
    let (mut value, ty) = (op.value(rewriter), op.result(rewriter).ty(rewriter));
    let is_index = rewriter.original_result_type(0).element_or_self(rewriter).is_index();
    if is_index && element_width(rewriter, ty) != 64 {
        value = resized_indices(rewriter, value, ty).unwrap_or(value);
    }
    rename::<llvm::ConstantOp>(rewriter, *op).set_value(rewriter, value);
}

/// The indices in `value` as the integers of `ty`.
pub(crate) fn resized_indices(cx: &Context, value: Attribute, ty: Type) -> Option<Attribute> {
    let width = element_width(cx, ty);
    let resized = |index: Int| if width < 64 { index.trunc(width) } else { index.sext(width) };
    let Some(dense) = value.get::<DenseElementsAttr>(cx) else {
        return Some(IntegerAttr { value: resized(value.as_int(cx)?.clone()), ty }.intern(cx));
    };
    let indices = dense.ints().take(dense.stored_len()).map(resized);
    // Several dimensions have become arrays, which no `dense` can have as its type.
    let ty = if ty.is_shaped(cx) { ty } else { dense.ty().with_element(cx, Type::int(width)) };
    Some(DenseElementsAttr::from_ints(cx, ty, indices).ok()?.intern(cx))
}

fn compare_integers(op: arith::CmpIOp, rewriter: &mut Rewriter) {
    macro_rules! same_name {
        ($($case:ident)*) => {
            match op.predicate(rewriter) {
                $(arith::CmpIPredicate::$case => llvm::ICmpPredicate::$case,)*
            }
        };
    }
    let predicate = same_name!(Eq Ne Slt Sle Sgt Sge Ult Ule Ugt Uge);
    rename::<llvm::ICmpOp>(rewriter, *op).set_predicate(rewriter, predicate);
}

fn compare_floats(op: arith::CmpFOp, rewriter: &mut Rewriter) -> Result {
    macro_rules! same_name {
        ($($case:ident)*) => {
            match op.predicate(rewriter) {
                $(arith::CmpFPredicate::$case => llvm::FCmpPredicate::$case,)*
            }
        };
    }
    let predicate = same_name!(False Oeq Ogt Oge Olt Ole One Ord Ueq Ugt Uge Ult Ule Une Uno True);
    one_to_one_float::<_, llvm::FCmpOp>(op, rewriter)?;
    llvm::FCmpOp::from_op_unchecked(*op).set_predicate(rewriter, predicate);
    Ok(())
}

pub(crate) fn resize<Cast: OpDef, Extend: OpDef>(op: Cast, rewriter: &mut Rewriter) -> Result {
    let (input, result) = (op.operand(rewriter, 0), op.result(rewriter, 0));
    if input.ty(rewriter).is::<llvm::StructType>(rewriter) {
        return Err(op.error(rewriter, "cannot be lowered on a memref; cast each element"));
    }
    let [from, to] = [input, result].map(|value| element_width(rewriter, value.ty(rewriter)));
    match from.cmp(&to) {
        Ordering::Less => one_to_one::<_, Extend>(op, rewriter),
        Ordering::Equal => rewriter.replace_op(*op, &[input]),
        Ordering::Greater => one_to_one::<_, llvm::TruncOp>(op, rewriter),
    }
    Ok(())
}

fn bitcast(op: arith::BitcastOp, rewriter: &mut Rewriter) {
    let input = op.input(rewriter);
    match input.ty(rewriter) == op.result(rewriter).ty(rewriter) {
        true => rewriter.replace_op(*op, &[input]),
        false => one_to_one::<_, llvm::BitcastOp>(op, rewriter),
    }
}

fn widen_float(op: arith::ExtFOp, rewriter: &mut Rewriter) -> Result {
    let (input, ty) = (op.input(rewriter), op.result(rewriter).ty(rewriter));
    if !crate::bfloat::is_bf16(rewriter, input.ty(rewriter)) {
        return one_to_one_float::<_, llvm::FPExtOp>(op, rewriter);
    }
    expect_native_floats(*op, rewriter)?;
    let widened = crate::bfloat::extend(rewriter, input, ty);
    rewriter.replace_op(*op, &[widened]);
    Ok(())
}

fn narrow_float(op: arith::TruncFOp, rewriter: &mut Rewriter) -> Result {
    let mode = op.rounding_mode(rewriter).unwrap_or(arith::RoundingMode::ToNearestEven);
    let (input, ty) = (op.input(rewriter), op.result(rewriter).ty(rewriter));
    if mode == arith::RoundingMode::ToNearestEven && !crate::bfloat::is_bf16(rewriter, ty) {
        return one_to_one_float::<_, llvm::FPTruncOp>(op, rewriter);
    }
    expect_native_floats(*op, rewriter)?;
    if ty.element_or_self(rewriter).as_float() == Some(FloatFormat::F80) {
        return Err(op.error(rewriter, "'f80' can only be rounded `to_nearest_even`"));
    }
    let narrowed = crate::rounding::narrow(rewriter, input, ty, mode);
    rewriter.replace_op(*op, &[narrowed]);
    Ok(())
}

fn add_with_carry(op: arith::AddUIExtendedOp, rewriter: &mut Rewriter) {
    let (lhs, rhs) = (op.lhs(rewriter), op.rhs(rewriter));
    let sum = apply::<llvm::AddOp>(rewriter, &[lhs, rhs]);
    let carry = icmp(rewriter, llvm::ICmpPredicate::Ult, sum, lhs);
    rewriter.replace_op(*op, &[sum, carry]);
}

fn multiply_in_full<Product: OpDef, Extend: OpDef>(op: Product, rewriter: &mut Rewriter) -> Result {
    let (lhs, rhs) = (op.operand(rewriter, 0), op.operand(rewriter, 1));
    let ty = lhs.ty(rewriter);
    let width = element_width(rewriter, ty);
    ensure!(2 * width <= WIDEST_INTEGER, op, rewriter, "has a product that is too wide for LLVM");
    let wide = with_width(rewriter, ty, 2 * width);
    let factors = [lhs, rhs].map(|factor| typed::<Extend>(rewriter, &[factor], wide));
    let product = apply::<llvm::MulOp>(rewriter, &factors);
    let shift = llvm::ConstantOp::int(rewriter, wide, width.into());
    let high = apply::<llvm::LShrOp>(rewriter, &[product, shift]);
    let halves = [product, high].map(|half| typed::<llvm::TruncOp>(rewriter, &[half], ty));
    rewriter.replace_op(*op, &halves);
    Ok(())
}
