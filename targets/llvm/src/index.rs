//! The patterns for `index`.

use xrcf_core::prelude::*;
use xrcf_index as index;
use xrcf_llvm::{self as llvm, ICmpPredicate};

use crate::arith::resize;
use crate::build::{apply, icmp, rename, typed};
use crate::twins::twin;
use crate::types::element_width;

pub(crate) fn patterns(conversion: &mut Conversion) {
    macro_rules! twins {
        ($($from:ident => $to:ident),*) => {$(conversion.add(twin::<index::$from, llvm::$to>);)*};
    }
    twins!(
        AddOp => AddOp, SubOp => SubOp, MulOp => MulOp, DivSOp => SDivOp, DivUOp => UDivOp,
        RemSOp => SRemOp, RemUOp => URemOp, MaxSOp => SMaxOp, MaxUOp => UMaxOp, MinSOp => SMinOp,
        MinUOp => UMinOp, ShlOp => ShlOp, ShrSOp => AShrOp, ShrUOp => LShrOp, AndOp => AndOp,
        OrOp => OrOp, XOrOp => XOrOp
    );
    conversion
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
        let side = icmp(
            rewriter,
            if is_floor { ICmpPredicate::Slt } else { ICmpPredicate::Sge },
            signs,
            zero,
        );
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
