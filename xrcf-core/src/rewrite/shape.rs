//! What a rule tells about itself, so that the soundness tests can build inputs for it.

use super::{Folded, Folder};
use crate::context::OpInfo;
use crate::ir::Op;

/// The outline of what a rule matches, without its guard. A test can build inputs from it.
#[derive(Clone, Copy, Debug)]
pub enum Shape {
    /// Anything, as far as the outline goes.
    Any,
    /// A constant.
    Constant,
    /// What matches the inner shape, and is the same wherever this name stands.
    Named(&'static str, &'static Shape),
    /// A list of just this length.
    List(&'static [Shape]),
    /// An op, or a result of one.
    Op {
        /// The kinds that it may be.
        kinds: &'static [fn() -> &'static OpInfo],
        /// The field of the result, if the op has several.
        result: Option<&'static str>,
        /// The fields that the rule mentions.
        fields: &'static [(&'static str, Shape)],
    },
}

/// One of the `fold` rules that make up an op's [`Fold`](super::Fold).
#[derive(Clone, Copy, Debug)]
pub struct FoldRule {
    name: &'static str,
    shape: &'static Shape,
    apply: fn(Op, &Folder<'_>) -> Option<Folded>,
}

impl FoldRule {
    /// Describes the function that `rewrites!` has made of a rule.
    pub const fn new(
        name: &'static str,
        shape: &'static Shape,
        apply: fn(Op, &Folder<'_>) -> Option<Folded>,
    ) -> Self {
        FoldRule { name, shape, apply }
    }

    /// The name that it was given.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What it matches.
    pub fn shape(&self) -> &'static Shape {
        self.shape
    }

    /// What this rule alone makes of `op`.
    pub fn apply(&self, op: Op, folder: &Folder<'_>) -> Option<Folded> {
        (self.apply)(op, folder)
    }
}
