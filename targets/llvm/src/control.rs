//! The patterns for `cf` and `ub`.

use xrcf_cf as cf;
use xrcf_core::prelude::*;
use xrcf_llvm as llvm;

use crate::build::{rename_with_attrs, typed};
use crate::one_to_one::one_to_one;
use crate::runtime::{address_of_text, call_library};

pub(crate) fn cf_patterns(conversion: &mut Conversion) {
    conversion
        .add(branch::<cf::BrOp, llvm::BrOp>)
        .add(branch::<cf::CondBrOp, llvm::CondBrOp>)
        .add(switch)
        .add(assert);
}

pub(crate) fn ub_patterns(conversion: &mut Conversion) {
    conversion
        .add(one_to_one::<xrcf_ub::PoisonOp, llvm::PoisonOp>)
        .add(one_to_one::<xrcf_ub::UnreachableOp, llvm::UnreachableOp>);
}

fn branch<From: OpDef, To: OpDef>(op: From, rewriter: &mut Rewriter) {
    rename_with_attrs::<To>(rewriter, *op);
}

fn switch(op: cf::SwitchOp, rewriter: &mut Rewriter) {
    // The first of two equal cases wins, and LLVM refuses the second.
    let mut seen = std::collections::HashSet::new();
    op.retain_cases(rewriter, |_, value, _, _| seen.insert(value.clone()));
    // The cases may have been signed or unsigned, as the flag was.
    let cases = op.cases(rewriter).collect();
    let cases = cf::SwitchOp::pack_cases(rewriter, op.flag(rewriter).ty(rewriter), cases);
    rename_with_attrs::<llvm::SwitchOp>(rewriter, *op).set_case_values(rewriter, cases);
}

fn assert(op: cf::AssertOp, rewriter: &mut Rewriter) {
    let head = op.block(rewriter).expect("xrcf bug: a pattern got a detached op");
    let failure = rewriter.create_block(BlockPoint::After(head), &[]);
    let message = op.msg(rewriter);
    report(rewriter, failure, message);
    let rest = head.split_before(rewriter, *op);
    rewriter.set_point(InsertPoint::End(head));
    let branch = llvm::CondBrOp::build().condition(op.condition(rewriter));
    branch.true_dest(rest).false_dest(failure).insert(rewriter);
    rewriter.erase_op(*op);
}

/// Fills `block` with ops that print `message` and stop the program.
fn report(rewriter: &mut Rewriter, block: Block, message: Name) {
    rewriter.set_point(InsertPoint::End(block));
    let pointer = llvm::PointerType::default_type(rewriter);
    let address = address_of_text(rewriter, "assert_msg", message);
    call_library(rewriter, "puts", &[address], Some(Type::I32));
    // `abort` drops what is still buffered, and into a pipe that includes the message.
    let all_streams = typed::<llvm::ZeroOp>(rewriter, &[], pointer);
    call_library(rewriter, "fflush", &[all_streams], Some(Type::I32));
    call_library(rewriter, "abort", &[], None);
    llvm::UnreachableOp::build().insert(rewriter);
}
