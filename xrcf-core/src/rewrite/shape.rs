//! What a rule tells about itself, so that drivers can skip it and tests can build inputs for it.

use super::{Folded, Folder};
use crate::context::OpInfo;
use crate::define::schema::OpSchema;
use crate::ir::{Ir, Op};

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

impl Shape {
    /// For the shape of a rule on `kind`, kinds of which one has to define an operand.
    pub(super) fn operand_kinds(&self, kind: &OpInfo) -> Option<Kinds> {
        let Shape::Op { fields, .. } = self else { return None };
        let operands = kind.extension::<OpSchema>()?.operands.fields;
        let is_operand = |name: &str| operands.iter().any(|operand| operand.name == name);
        fields.iter().filter(|(name, _)| is_operand(name)).find_map(|(_, field)| field.kinds())
    }

    fn kinds(&self) -> Option<Kinds> {
        match self {
            Shape::Any | Shape::Constant => None,
            Shape::Named(_, inner) => inner.kinds(),
            Shape::List(items) => items.iter().find_map(Shape::kinds),
            Shape::Op { kinds, .. } => {
                Some(kinds.iter().fold(Kinds::NONE, |all, it| all.with(it())))
            }
        }
    }
}

/// A set of kinds of op, as a Bloom filter: it may seem to hold more than was put in.
#[derive(Clone, Copy)]
pub(super) struct Kinds(u64);

impl Kinds {
    pub const NONE: Kinds = Kinds(0);
    pub const ALL: Kinds = Kinds(u64::MAX);

    /// Those that define the operands of `op`. Its own is there too, so that the set is never empty.
    #[inline]
    pub fn around(ir: &Ir, op: Op) -> Kinds {
        let view = op.view(ir);
        let definitions = view.operands().iter().filter_map(|&operand| view.definer_of(operand));
        definitions.fold(Kinds::NONE.with(view.info()), |all, it| all.with(it.info()))
    }

    #[inline]
    fn with(self, kind: &'static OpInfo) -> Kinds {
        let hash = (std::ptr::from_ref(kind).addr() as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        Kinds(self.0 | 1 << (hash >> 58))
    }

    #[inline]
    pub fn overlaps(self, other: Kinds) -> bool {
        self.0 & other.0 != 0
    }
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
