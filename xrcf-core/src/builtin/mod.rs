//! The builtin dialect's ops. Its types and attributes are in [`types`](crate::types) and
//! [`attrs`](crate::attrs).

use crate::context::Registry;
use crate::define::Verify;
use crate::define::kinds::SymbolName;
use crate::diagnostic::Result;
use crate::interfaces::{
    GraphRegions, IsolatedFromAbove, NoTerminator, Pure, SymbolOp, SymbolTableOp,
};
use crate::ir::{Block, Builder, InsertPoint, Ir, Visibility};
use crate::{dialect, op};

/// The ops that every context has.
#[dialect(name = "builtin", ops(ModuleOp, UnrealizedConversionCastOp))]
pub struct Builtin;

impl Registry {
    /// A registry with just the builtin dialect.
    pub fn new() -> Self {
        Self::empty().with::<Builtin>()
    }
}

impl Default for Registry {
    fn default() -> Self {
        Self::new()
    }
}

/// Holds functions, globals and other modules, and is the scope of their names.
///
/// ```mlir
/// module @outer attributes {my.version = 2 : i32} {
///   module @inner {
///   }
/// }
/// ```
#[op(
    dialect(Builtin),
    name = "module",
    format = "($sym_name^)? attr-dict-with-keyword $body",
    default_dialect(Builtin),
    impls(IsolatedFromAbove, GraphRegions, NoTerminator, SymbolOp, SymbolTableOp)
)]
pub struct ModuleOp {
    sym_name: Option<Attr<SymbolName>>,
    sym_visibility: Option<Attr<Visibility>>,
    #[region(blocks = 1)]
    body: Region<()>,
}

impl ModuleOp {
    /// Makes an empty module that is inside no other op.
    pub fn new(ir: &mut Ir) -> Self {
        Self::build().insert(&mut Builder::new(ir, InsertPoint::Detached))
    }

    /// The block that holds the module's ops.
    pub fn body_block(self, ir: &Ir) -> Block {
        self.body(ir).entry(ir).expect("misused API: the module's block has been erased")
    }
}

impl Verify for ModuleOp {
    fn verify(self, ir: &Ir) -> Result {
        self.expect_prefixes(
            ir,
            self.discardable_entries(ir).iter().map(|entry| entry.0),
            "attribute",
        )
    }
}

/// Stands for values of other types while a conversion is only partly done. It means nothing at
/// run time, so a finished conversion leaves none.
///
/// ```mlir
/// %bits = builtin.unrealized_conversion_cast %size : index to i64
/// ```
#[op(
    dialect(Builtin),
    name = "unrealized_conversion_cast",
    format = "($inputs^ `:` type($inputs))? `to` type($outputs) attr-dict",
    impls(Pure)
)]
pub struct UnrealizedConversionCastOp {
    inputs: Vec<Operand>,
    outputs: Vec<OpResult>,
}

impl Verify for UnrealizedConversionCastOp {
    fn verify(self, ir: &Ir) -> Result {
        match self.outputs(ir) {
            [] => Err(self.error(ir, "needs at least 1 result")),
            _ => Ok(()),
        }
    }
}
