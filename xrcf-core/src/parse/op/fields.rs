//! Room for the parts of an op that have been read, but cannot go into its state yet.

use super::values::{Argument, ValueUse};
use crate::context::Type;
use crate::ir::{Block, Region, Segments};

/// What has been read for each field of an op. The parser keeps its memory for the next op.
#[derive(Default)]
pub struct ParsedFields {
    pub(crate) operands: Segments<ValueUse>,
    pub(crate) operand_types: Segments<Type>,
    pub(crate) result_types: Segments<Type>,
    pub(crate) regions: Segments<Region>,
    pub(crate) successors: Segments<Block>,
    pub(crate) arguments: Vec<NamedArgument>,
}

/// An argument that was named before its region.
pub(crate) struct NamedArgument {
    pub region: usize,
    pub argument: Argument,
    /// The operand field that it is bound to, and its place there.
    pub operand: Option<(usize, usize)>,
}

impl ParsedFields {
    #[inline]
    pub(super) fn clear(&mut self) {
        self.operands.clear();
        self.operand_types.clear();
        self.result_types.clear();
        self.regions.clear();
        self.successors.clear();
        self.arguments.clear();
    }
}
