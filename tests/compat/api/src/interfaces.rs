//! Each option of `#[interface]`, and each kind of `#[attach]`.

use xrcf_core::attrs::UnitAttr;
use xrcf_core::op_model;
use xrcf_core::prelude::*;

use crate::Kit;
use crate::definitions::{FileAttr, TokenType};
use crate::formats::FuncOp;

#[op_group(dialect(Kit), ops(CallOp, PairOp))]
pub(crate) struct Ops;

/// An interface of ops.
#[interface]
pub trait Cost {
    /// Has to be written.
    fn cycles(self, ir: &Ir) -> usize;

    /// Has a default.
    fn is_cheap(self, ir: &Ir, budget: usize) -> bool {
        self.cycles(ir) <= budget
    }
}

/// A trait with flags, needs and a verifier for each stage.
#[interface(flags(PURE), needs(operands = 2.., results = 0..=1, regions = 0, attr = "stage"))]
pub trait Staged {
    /// Looks only at types and attributes.
    #[verify(types)]
    fn verify_types(self, ir: &Ir) -> Result {
        refuse_at(ir, *self, "types")
    }

    /// Runs before the regions are verified.
    #[verify]
    fn verify_op(self, ir: &Ir) -> Result {
        refuse_at(ir, *self, "op")
    }

    /// Runs after them.
    #[verify(regions)]
    fn verify_inside(self, ir: &Ir) -> Result {
        refuse_at(ir, *self, "regions")
    }

    /// Runs last.
    #[verify(symbols)]
    fn verify_symbols(self, ir: &Ir, _symbols: &mut SymbolTables) -> Result {
        refuse_at(ir, *self, "symbols")
    }
}

fn refuse_at(ir: &Ir, op: Op, stage: &str) -> Result {
    match op.attr(ir, "stage").and_then(|attr| attr.as_str(ir)) == Some(stage) {
        true => Err(op.error(ir, format_args!("fails at {stage}"))),
        false => Ok(()),
    }
}

/// Fails to verify at the stage that it names.
#[op(dialect(Kit), name = "pair", format = "$a `,` $b $stage attr-dict", impls(Staged, Cost))]
pub struct PairOp {
    a: Operand<I32>,
    b: Operand<I32>,
    stage: Attr<String>,
}

impl Cost for PairOp {
    fn cycles(self, _: &Ir) -> usize {
        2
    }
}

/// Calls a [`FuncOp`].
#[op(dialect(Kit), name = "call", format = "$callee attr-dict", impls(CallLike, SymbolUser))]
pub struct CallOp {
    callee: Attr<FlatSymbol>,
}

impl CallLike for CallOp {}

impl SymbolUser for CallOp {
    fn verify_symbol_uses(self, ir: &Ir, symbols: &mut SymbolTables) -> Result {
        symbols.resolve::<FuncOp>(ir, *self, self.callee(ir)).map(drop)
    }
}

/// An interface of types.
#[interface(types)]
pub trait Size {
    /// How much memory a value takes.
    fn bytes(&self) -> usize;
}

impl Size for TokenType {
    fn bytes(&self) -> usize {
        0
    }
}

/// An interface of attributes.
#[interface(attrs)]
pub trait Origin {
    /// Where it comes from.
    fn origin(&self) -> &str;
}

impl Origin for FileAttr {
    fn origin(&self) -> &str {
        &self.path
    }
}

/// An interface of dialects.
#[interface(dialects)]
pub trait Vendor {
    /// Who defined it.
    fn vendor(&self) -> &'static str;
}

impl Vendor for Kit {
    fn vendor(&self) -> &'static str {
        "us"
    }
}

#[attach]
impl Cost for ModuleOp {
    fn cycles(self, ir: &Ir) -> usize {
        self.body_block(ir).ops(ir).count()
    }
}

#[attach]
impl Size for FunctionType {
    fn bytes(&self) -> usize {
        8
    }
}

#[attach]
impl Origin for UnitAttr {
    fn origin(&self) -> &str {
        "nowhere"
    }
}

#[attach]
impl Vendor for xrcf_func::Func {
    fn vendor(&self) -> &'static str {
        "them"
    }
}

op_model!(struct ModuleModel(ModuleOp));

#[attach]
impl MemoryEffects for ModuleModel {
    fn effects(self, _: &Ir) -> Vec<Effect> {
        vec![Effect::new(EffectKind::Read, None)]
    }
}

pub(crate) fn attach_all(registry: &mut Registry) {
    registry
        .attach::<dyn Cost, ModuleOp>()
        .attach::<dyn MemoryEffects, ModuleModel>()
        .attach_to_type::<dyn Size, FunctionType>()
        .attach_to_attr::<dyn Origin, UnitAttr>()
        .attach_to_dialect::<dyn Vendor, xrcf_func::Func>();
}
