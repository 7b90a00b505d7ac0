//! A dialect that uses all of the macros' syntax, as a stranger's crate would.
//!
//! Every later release has to build this crate and pass its tests. Add to it, but do not edit what
//! a release has seen: a change that needs an edit here breaks users too.

pub mod arithmetic;
pub mod constraints;
pub mod definitions;
pub mod fields;
pub mod formats;
pub mod interfaces;
pub mod lowering;
pub mod passes;
pub mod rules;

use xrcf_core::prelude::*;
use xrcf_to_llvm::LowerToLlvm;

use definitions::*;
use interfaces::Vendor;

/// One of everything.
#[dialect(
    name = "kit",
    ops(YieldOp, arithmetic::Ops, fields::Ops),
    ops(formats::Ops, interfaces::Ops, lowering::AnswerOp),
    types(TokenType, BoxType, ArrayType, RecordType),
    attrs(FileAttr, ScopeAttr, StepAttr, ZeroAttr, Speed, Linkage, Access),
    depends(xrcf_func::Func, xrcf_arith::Arith),
    impls(Vendor, LowerToLlvm),
    passes(passes::Tag, passes::Simplify),
    register(register)
)]
pub struct Kit;

fn register(registry: &mut Registry) {
    registry.allow_in_vectors::<TokenType>().allow_in_memrefs::<TokenType>();
    registry.allow_unknown_ops::<Kit>();
}

impl VerifyAttribute for Kit {
    fn verify_attribute(ir: &Ir, op: Op, name: Name, _: Attribute) -> Result {
        match name.as_str(ir) {
            "kit.forbidden" => Err(op.error(ir, "has a forbidden attribute")),
            _ => Ok(()),
        }
    }
}

/// Ends a region.
#[op(
    dialect(Kit),
    name = "yield",
    format = "attr-dict ($values^ `:` type($values))?",
    impls(Pure, ReturnLike)
)]
pub struct YieldOp {
    values: Vec<Operand>,
}
