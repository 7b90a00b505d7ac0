//! Folding: computing the results of an op without changing the IR.

use std::ops::Deref;

use smallvec::SmallVec;

use super::FoldRule;
use crate::context::{Attribute, Extension, OpFlags, OpInfo};
use crate::define::OpDef;
use crate::define::hooks::Probe;
use crate::interfaces::{Bound, Counter};
use crate::ir::{Ir, List, Op, OpState, OpView, Value};

/// Lets an op say that its results equal constants, or values that exist already.
///
/// `#[op]` notices the implementation by itself. A `ConstantLike` op folds to its own value, and
/// needs no implementation if that is its only attribute. The constant operands of a commutative op
/// are moved to the right first. A fold can also give its op other operands and attributes, with
/// [`Folded::in_place`]. To create ops, write a pattern instead.
///
/// ```
/// # use xrcf_core::prelude::*;
/// # #[dialect(name = "toy", ops(ReadOp, NegOp, ShowOp))]
/// # struct Toy;
/// # #[op(dialect(Toy), name = "read", format = "attr-dict")]
/// # struct ReadOp { result: OpResult<I32> }
/// # #[op(dialect(Toy), name = "show", format = "$input attr-dict")]
/// # struct ShowOp { input: Operand<I32> }
/// #[op(dialect(Toy), name = "neg", format = "$input attr-dict", impls(Pure))]
/// struct NegOp {
///     input: Operand<I32>,
///     result: OpResult<I32>,
/// }
///
/// impl Fold for NegOp {
///     fn fold(self, folder: &Folder<'_>) -> Option<Folded> {
///         let inner: NegOp = self.input(folder).defined_by(folder)?;
///         Some(inner.input(folder).into())
///     }
/// }
///
/// let text = "%a = toy.read  %b = toy.neg %a  %c = toy.neg %b  toy.show %c";
/// let mut module = xrcf_core::parse_source(text, &Context::new(Registry::new().with::<Toy>()))?;
/// Greedy::new(PatternSet::new()).apply(&mut module.ir, module.root)?;
/// assert!(!module.root.walk(&module.ir).any(|op| op.is::<NegOp>(&module.ir)));
/// # Ok::<(), Diagnostics>(())
/// ```
pub trait Fold: OpDef {
    /// The rules that it consists of, if [`rewrites!`](crate::rewrites) wrote it.
    #[doc(hidden)]
    const RULES: &'static [FoldRule] = &[];

    /// What the results equal, if that is known.
    fn fold(self, folder: &Folder<'_>) -> Option<Folded>;
}

/// The extension of an op that implements [`Fold`]: its fold, and the rules of that.
#[derive(Clone, Copy, Debug)]
pub struct FoldHook(pub fn(Op, &Folder<'_>) -> Option<Folded>, pub &'static [FoldRule]);

#[allow(missing_docs)]
impl<O: Fold> Probe<O> {
    pub const FOLD: Extension =
        Extension::new(&FoldHook(|op, folder| O::from_op_unchecked(op).fold(folder), O::RULES))
            .with_flags(OpFlags::OWN_FOLD);
}

/// The extension that stands in for the [`Fold`] of a constant op whose one attribute is in `SLOT`.
pub const fn fold_to_slot<const SLOT: usize>() -> Extension {
    Extension::new(const { &FoldHook(|op, folder| op.slots(folder)[SLOT].map(Folded::from), &[]) })
        .with_flags(if SLOT == 0 { OpFlags::FOLDS_TO_SLOT } else { OpFlags::NONE })
}

impl OpInfo {
    /// The [rules](Fold::RULES) of the op's fold, or `None` if it has no fold.
    #[doc(hidden)]
    pub fn fold_rules(&self) -> Option<&'static [FoldRule]> {
        self.extension::<FoldHook>().map(|hook| hook.1)
    }
}

/// What one result equals.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum FoldResult {
    /// A value of the same type that is available at the op.
    Value(Value),
    /// A constant, which the op's dialect can [materialize](super::MaterializeConstant).
    Constant(Attribute),
}

/// What each result of an op equals. Make one with `.into()` from a [`Value`] or an [`Attribute`],
/// or from an array of them, or collect it.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Folded(SmallVec<[FoldResult; 2]>, Option<Box<InPlace>>);

#[derive(Clone, PartialEq, Eq, Debug)]
struct InPlace {
    operands: List<Value>,
    slots: List<Option<Attribute>>,
    discardable: Option<Attribute>,
}

impl Folded {
    /// The op stays, but gets the operands and attributes of `state`, which starts as
    /// [`OpState::of`] the op.
    pub fn in_place(OpState { operands, slots, discardable, .. }: OpState) -> Self {
        Folded(SmallVec::new(), Some(Box::new(InPlace { operands, slots, discardable })))
    }

    /// Changes `op` if that is what the fold asks for, and says whether it is.
    pub(super) fn apply_in_place(&self, ir: &mut Ir, op: Op) -> bool {
        let Some(change) = &self.1 else { return false };
        op.set_operands(ir, &change.operands);
        op.set_kind(ir, op.info(ir), &change.slots);
        op.set_discardable(ir, change.discardable);
        true
    }
}

impl From<Value> for FoldResult {
    #[inline]
    fn from(value: Value) -> Self {
        FoldResult::Value(value)
    }
}

impl From<Attribute> for FoldResult {
    #[inline]
    fn from(constant: Attribute) -> Self {
        FoldResult::Constant(constant)
    }
}

impl<T: Into<FoldResult>> From<T> for Folded {
    #[inline]
    fn from(result: T) -> Self {
        let result = result.into();
        Folded(SmallVec::from_buf_and_len([result; 2], 1), None)
    }
}

impl<T: Into<FoldResult>, const N: usize> From<[T; N]> for Folded {
    fn from(results: [T; N]) -> Self {
        results.into_iter().collect()
    }
}

impl<T: Into<FoldResult>> FromIterator<T> for Folded {
    fn from_iter<I: IntoIterator<Item = T>>(results: I) -> Self {
        Folded(results.into_iter().map(Into::into).collect(), None)
    }
}

impl Deref for Folded {
    type Target = [FoldResult];
    #[inline]
    fn deref(&self) -> &[FoldResult] {
        &self.0
    }
}

/// What a [`Fold`] may look at: the IR, to which it derefs, and which values are constant.
#[derive(Clone, Copy, Debug)]
pub struct Folder<'a> {
    ir: &'a Ir,
    known: &'a [(Value, Option<Attribute>)],
}

impl<'a> Folder<'a> {
    /// A folder for which the results of constant ops are constant.
    #[inline]
    pub fn new(ir: &'a Ir) -> Self {
        Folder { ir, known: &[] }
    }

    /// A folder that takes `known` as the word on whether those values are constant.
    #[inline]
    pub fn assuming(ir: &'a Ir, known: &'a [(Value, Option<Attribute>)]) -> Self {
        Folder { ir, known }
    }

    /// The IR, for as long as the folder's own borrow lasts.
    #[inline]
    pub fn ir(&self) -> &'a Ir {
        self.ir
    }

    /// The constant that `value` has. Unlike [`Value::constant`], this also knows what an analysis
    /// has proved.
    #[inline]
    pub fn constant(&self, value: Value) -> Option<Attribute> {
        match self.known.iter().find(|(known, _)| *known == value) {
            Some(&(_, constant)) => constant,
            None => value.constant(self.ir),
        }
    }

    /// What the [`Fold`] of `op` says that its results equal, if it has one and says so.
    pub fn fold(&self, op: Op) -> Option<Folded> {
        self.run(self.extension(op.info(self))?, op).filter(|folded| folded.1.is_none())
    }

    #[inline]
    pub(super) fn run(&self, hook: &FoldHook, op: Op) -> Option<Folded> {
        let folded = hook.0(op, self).or_else(|| crate::evaluate::fold_constants(op, self))?;
        if let Some(InPlace { operands, slots, discardable }) = folded.1.as_deref() {
            let now = (op.operands(self), op.slots(self), op.discardable(self));
            return (now != (operands, slots, *discardable)).then_some(folded);
        }
        let results = op.results(self);
        assert_eq!(
            folded.len(),
            results.len(),
            "misused API: the fold of '{}' must give one item for each result",
            op.name(self)
        );
        // Only an op that uses its own result, as is possible in a graph region, can fold to it.
        let is_own = |result: &FoldResult| matches!(result, FoldResult::Value(value) if value.defining_op(self) == Some(op));
        (!folded.iter().any(is_own)).then_some(folded)
    }
}

impl Deref for Folder<'_> {
    type Target = Ir;
    #[inline]
    fn deref(&self) -> &Ir {
        self.ir
    }
}

impl Value {
    /// Its value, if it is the result of a constant op.
    #[inline]
    pub fn constant(self, ir: &Ir) -> Option<Attribute> {
        constant_of(ir, &self.defining_view(ir)?)
    }

    /// Its [value](Self::constant), if that is an integer or an index.
    pub fn constant_int(self, ir: &Ir) -> Option<&crate::num::Int> {
        self.constant(ir)?.as_int(ir)
    }

    /// Its [value](Self::constant), as [`Attribute::as_i64`] reads it.
    pub fn constant_i64(self, ir: &Ir) -> Option<i64> {
        self.constant(ir)?.as_i64(ir)
    }

    /// Its [value](Self::constant), if that is `true` or `false`.
    pub fn constant_bool(self, ir: &Ir) -> Option<bool> {
        self.constant(ir)?.as_bool(ir)
    }
}

impl Counter {
    /// Whether it is known to take so few values that its loop may run needlessly.
    pub fn is_short(&self, ir: &Ir) -> bool {
        self.trip_count(ir).is_some_and(|count| count <= 256)
    }

    /// How many values it takes, if the bounds and the step are constants.
    pub fn trip_count(&self, ir: &Ir) -> Option<u64> {
        let number = |bound| match bound {
            Bound::Constant(number) => Some(i128::from(number)),
            Bound::Value(value) if self.is_unsigned => {
                value.constant_int(ir)?.to_u64().map(i128::from)
            }
            Bound::Value(value) => value.constant_int(ir)?.to_i64().map(i128::from),
            Bound::Other => None,
        };
        let span = u128::try_from(number(self.upper)? - number(self.lower)?).unwrap_or(0);
        let step = u128::try_from(number(self.step)?).ok().filter(|step| *step > 0)?;
        span.div_ceil(step).try_into().ok()
    }
}

impl Op {
    /// Its value, if it is a constant op.
    #[inline]
    pub fn constant(self, ir: &Ir) -> Option<Attribute> {
        constant_of(ir, &self.view(ir))
    }

    #[inline(never)]
    fn fold_to_constant(self, ir: &Ir) -> Option<Attribute> {
        match *ir.extension::<FoldHook>(self.info(ir))?.0(self, &Folder::new(ir))? {
            [FoldResult::Constant(constant)] => Some(constant),
            _ => None,
        }
    }
}

#[inline(always)]
fn constant_of(ir: &Ir, op: &OpView<'_>) -> Option<Attribute> {
    match op.info() {
        info if !info.flags().is_constant() => None,
        info if info.folds_to_slot => op.attributes().0[0],
        _ => op.op.fold_to_constant(ir),
    }
}
