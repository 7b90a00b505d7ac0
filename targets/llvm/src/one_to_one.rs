//! Patterns that change an op in place into the llvm op that does the same.

use xrcf_arith as arith;
use xrcf_core::prelude::*;
use xrcf_llvm as llvm;

use crate::types::expect_native_floats;

pub(crate) fn one_to_one<From: OpDef, To: OpDef>(op: From, rewriter: &mut Rewriter) {
    op.set_kind(rewriter, To::info(), &[]);
}

/// Also keeps the fast-math flags, if a `To` can hold them.
pub(crate) fn one_to_one_float<From: OpDef, To: OpDef>(
    op: From,
    rewriter: &mut Rewriter,
) -> Result {
    expect_native_floats(*op, rewriter)?;
    let flags = fastmath_flags(rewriter, *op);
    op.set_kind(rewriter, To::info(), &[]);
    if let Some(flags) = flags
        && let Some(slot) = To::info().attr_slot("fastmathFlags")
    {
        op.set_slot(rewriter, slot, Some(flags));
    }
    Ok(())
}

/// The llvm attribute for the fast-math flags of `op`, unless it has none.
pub(crate) fn fastmath_flags(ir: &Ir, op: Op) -> Option<Attribute> {
    use arith::FastMathFlags as From;
    use llvm::FastMathFlags as To;
    let flags = *op.slots(ir).iter().flatten().find_map(|attr| attr.get::<From>(ir))?;
    let pairs = [
        (From::REASSOC, To::REASSOC),
        (From::NNAN, To::NNAN),
        (From::NINF, To::NINF),
        (From::NSZ, To::NSZ),
        (From::ARCP, To::ARCP),
        (From::CONTRACT, To::CONTRACT),
        (From::AFN, To::AFN),
    ];
    let set = pairs.into_iter().filter(|pair| flags.contains(pair.0)).map(|pair| pair.1);
    set.reduce(|all, flag| all | flag).map(|all| all.intern(ir))
}
