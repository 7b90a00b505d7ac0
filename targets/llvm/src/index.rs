//! The patterns for `index`.

use xrcf_core::prelude::*;
use xrcf_index as index;
use xrcf_llvm::{self as llvm, ICmpPredicate};

use crate::arith::resize;
use crate::build::{apply, icmp, rename, typed};
use crate::one_to_one::one_to_one;
use crate::types::element_width;

pub(crate) fn patterns(conversion: &mut Conversion) {
    conversion
        .add(one_to_one::<index::AddOp, llvm::AddOp>)
        .add(one_to_one::<index::SubOp, llvm::SubOp>)
        .add(one_to_one::<index::MulOp, llvm::MulOp>)
        .add(one_to_one::<index::DivSOp, llvm::SDivOp>)
        .add(one_to_one::<index::DivUOp, llvm::UDivOp>)
        .add(one_to_one::<index::RemSOp, llvm::SRemOp>)
        .add(one_to_one::<index::RemUOp, llvm::URemOp>)
        .add(one_to_one::<index::MaxSOp, llvm::SMaxOp>)
        .add(one_to_one::<index::MaxUOp, llvm::UMaxOp>)
        .add(one_to_one::<index::MinSOp, llvm::SMinOp>)
        .add(one_to_one::<index::MinUOp, llvm::UMinOp>)
        .add(one_to_one::<index::ShlOp, llvm::ShlOp>)
        .add(one_to_one::<index::ShrSOp, llvm::AShrOp>)
        .add(one_to_one::<index::ShrUOp, llvm::LShrOp>)
        .add(one_to_one::<index::AndOp, llvm::AndOp>)
        .add(one_to_one::<index::OrOp, llvm::OrOp>)
        .add(one_to_one::<index::XOrOp, llvm::XOrOp>)
        .add(|op: index::ConstantOp, rewriter| constant(*op, rewriter, op.value(rewriter)))
        .add(|op: index::BoolConstantOp, rewriter| {
            constant(*op, rewriter, op.value(rewriter).into())
        })
        .add(|op: index::SizeOfOp, rewriter| {
            let width = element_width(rewriter, op.result(rewriter).ty(rewriter));
            constant(*op, rewriter, width.into());
        })
        .add(rounded_quotient::<index::CeilDivSOp>)
        .add(rounded_quotient::<index::CeilDivUOp>)
        .add(rounded_quotient::<index::FloorDivSOp>)
        .add(resize::<index::CastSOp, llvm::SExtOp>)
        .add(resize::<index::CastUOp, llvm::ZExtOp>)
        .add(compare);
}

fn constant(op: Op, rewriter: &mut Rewriter, number: i64) {
    let ty = op.result(rewriter, 0).ty(rewriter);
    let value = llvm::ConstantOp::int(rewriter, ty, number);
    rewriter.replace_op(op, &[value]);
}

fn compare(op: index::CmpOp, rewriter: &mut Rewriter) {
    use ICmpPredicate::*;
    let predicate = [Eq, Ne, Slt, Sle, Sgt, Sge, Ult, Ule, Ugt, Uge][op.pred(rewriter) as usize];
    rename::<llvm::ICmpOp>(rewriter, *op).set_predicate(rewriter, predicate);
}

/// Divides towards zero and corrects by one, since negating an operand first could overflow.
fn rounded_quotient<O: OpDef>(op: O, rewriter: &mut Rewriter) {
    let operands = [op.operand(rewriter, 0), op.operand(rewriter, 1)];
    let (ty, is_floor) = (operands[0].ty(rewriter), op.is::<index::FloorDivSOp>(rewriter));
    let is_signed = !op.is::<index::CeilDivUOp>(rewriter);
    let (quotient, rest) = match is_signed {
        true => {
            (apply::<llvm::SDivOp>(rewriter, &operands), apply::<llvm::SRemOp>(rewriter, &operands))
        }
        false => {
            (apply::<llvm::UDivOp>(rewriter, &operands), apply::<llvm::URemOp>(rewriter, &operands))
        }
    };
    let zero = llvm::ConstantOp::int(rewriter, ty, 0);
    let mut is_off = icmp(rewriter, ICmpPredicate::Ne, rest, zero);
    if is_signed {
        let signs = apply::<llvm::XOrOp>(rewriter, &operands);
        // A negative quotient has been rounded up, and a positive one down.
        let test = if is_floor { ICmpPredicate::Slt } else { ICmpPredicate::Sge };
        let side = icmp(rewriter, test, signs, zero);
        is_off = apply::<llvm::AndOp>(rewriter, &[is_off, side]);
    }
    let step = match (ty, is_floor) {
        (Type::I1, _) => is_off,
        (_, true) => typed::<llvm::SExtOp>(rewriter, &[is_off], ty),
        (_, false) => typed::<llvm::ZExtOp>(rewriter, &[is_off], ty),
    };
    let rounded = apply::<llvm::AddOp>(rewriter, &[quotient, step]);
    rewriter.replace_op(*op, &[rounded]);
}
