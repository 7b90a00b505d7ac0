//! The patterns for `cf` and `ub`.

use xrcf_cf as cf;
use xrcf_core::prelude::*;
use xrcf_llvm as llvm;

use crate::arith::twin;
use crate::build::{rename_with_attrs, typed};
use crate::runtime::call_library;

pub(crate) fn cf_patterns(conversion: &mut Conversion) {
    conversion
        .add(branch::<cf::BrOp, llvm::BrOp>)
        .add(branch::<cf::CondBrOp, llvm::CondBrOp>)
        .add(switch)
        .add(assert);
}

pub(crate) fn ub_patterns(conversion: &mut Conversion) {
    conversion
        .add(twin::<xrcf_ub::PoisonOp, llvm::PoisonOp>)
        .add(twin::<xrcf_ub::UnreachableOp, llvm::UnreachableOp>);
}

fn branch<From: OpDef, To: OpDef>(op: From, rewriter: &mut Rewriter) {
    rename_with_attrs::<To>(rewriter, *op);
}

fn switch(op: cf::SwitchOp, rewriter: &mut Rewriter) {
    // The cases may have been signed or unsigned, as the flag was.
    let cases = op.cases(rewriter).collect();
    let cases = cf::SwitchOp::pack_cases(rewriter, op.flag(rewriter).ty(rewriter), cases);
    rename_with_attrs::<llvm::SwitchOp>(rewriter, *op).set_case_values(rewriter, cases);
}

fn assert(op: cf::AssertOp, rewriter: &mut Rewriter) -> Result {
    let head = op.block(rewriter).expect("xrcf bug: a pattern got a detached op");
    let failure = rewriter.create_block(BlockPoint::After(head), &[]);
    let message = op.msg(rewriter);
    if let Err(error) = report(&mut *rewriter, failure, message) {
        failure.erase(rewriter);
        return Err(error);
    }
    let rest = head.split_before(rewriter, *op);
    rewriter.set_point(InsertPoint::End(head));
    let branch = llvm::CondBrOp::build().condition(op.condition(rewriter));
    branch.true_dest(rest).false_dest(failure).insert(rewriter);
    rewriter.erase_op(*op);
    Ok(())
}

/// Fills `block` with ops that print `message` and stop the program.
fn report(rewriter: &mut Rewriter, block: Block, message: Name) -> Result {
    rewriter.set_point(InsertPoint::End(block));
    let (pointer, wanted) =
        (llvm::PointerType::default_type(rewriter), rewriter.name("assert_msg"));
    let text = llvm::AddressOfOp::build().global_name(wanted).res(pointer).insert(rewriter);
    let address = text.res(rewriter);
    call_library(rewriter, "puts", &[address], Some(Type::I32))?;
    // `abort` drops what is still buffered, and into a pipe that includes the message.
    let all_streams = typed::<llvm::ZeroOp>(rewriter, &[], pointer);
    call_library(rewriter, "fflush", &[all_streams], Some(Type::I32))?;
    call_library(rewriter, "abort", &[], None)?;
    llvm::UnreachableOp::build().insert(rewriter);

    rewriter.defer(move |ir, symbols| {
        let table = text.nearest_symbol_table(ir);
        let Some((table, top)) = table.and_then(|op| Some((op, op.region(ir, 0).entry(ir)?)))
        else {
            return Err(text.error(ir, "needs a symbol table around it, to hold the message"));
        };
        let bytes = [message.as_bytes(ir), b"\0"].concat();
        let ty = llvm::ArrayType { len: bytes.len() as u64, element: Type::I8 }.intern(ir);
        let name = symbols.table(ir, table).unused_name(ir, "assert_msg");
        let global = llvm::GlobalOp::build()
            .sym_name(name)
            .global_type(ty)
            .linkage(llvm::Linkage::Private)
            .is_constant(true)
            .value(Attribute::string(ir, bytes))
            .at(text.location(ir))
            .insert(&mut Builder::new(ir, InsertPoint::Start(top)));
        symbols.table(ir, table).insert(ir, *global);
        text.set_global_name(ir, name);
        Ok(())
    });
    Ok(())
}
