//! The extensions through which ops and dialects bring checks of their own.

use crate::context::{Attribute, Name, OpInfo, Type};
use crate::diagnostic::Result;
use crate::ir::{Ir, Op, OpView, SymbolTables};

pub(super) type Check = fn(&Ir, Op) -> Result;
pub(super) type SymbolCheck = fn(&Ir, Op, &mut SymbolTables) -> Result;

/// A check that has been prepared for one kind of op.
pub trait QuickCheck: Send {
    /// Whether `op` is sure to be valid. `types` are those of its operands and then of its results.
    fn accepts(&self, ir: &Ir, op: &OpView<'_>, types: &[Type]) -> bool;
}

type Prepare = fn(&'static OpInfo) -> Option<Box<dyn QuickCheck>>;

/// The extension that checks an op. An op may have several, which run in order.
#[derive(Clone, Copy, Debug)]
pub struct VerifyHook {
    /// Runs first, to check what the getters of the op's fields rely on.
    pub types: Option<Check>,
    /// Prepares a quicker way to accept most of the ops that `types` does.
    pub quick: Option<Prepare>,
    /// Runs with `types`, unless all operands and results are builtin scalars.
    pub shapes: Option<Check>,
    /// Runs before anything inside the op has been checked.
    pub before_regions: Option<Check>,
    /// Runs once all that the op holds is known to be valid.
    pub after_regions: Option<Check>,
    /// Runs once the whole symbol table around the op is known to be valid.
    pub symbol_uses: Option<SymbolCheck>,
}

impl VerifyHook {
    /// The hook that checks nothing, to fill in the fields that another leaves out.
    pub const NONE: VerifyHook = VerifyHook {
        types: None,
        quick: None,
        shapes: None,
        before_regions: None,
        after_regions: None,
        symbol_uses: None,
    };
}

/// The extension of a dialect that checks each attribute named `dialect.something`, on any op.
#[derive(Clone, Copy, Debug)]
pub struct VerifyAttributeHook(pub fn(&Ir, Op, Name, Attribute) -> Result);
