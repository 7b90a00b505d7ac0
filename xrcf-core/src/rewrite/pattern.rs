//! Patterns, and sets of them indexed by the op that they start from.

use std::any::type_name;
use std::fmt;
use std::sync::Arc;

use super::shape::Kinds;
use super::{Rewriter, Shape};
use crate::context::{Context, Extension, OpInfo};
use crate::define::hooks::Probe;
use crate::define::{Dyn, Interface, OpDef};
use crate::diagnostic::Result;
use crate::ir::{InfoMap, Ir, Op};

/// What a pattern may return to say whether it applied.
///
/// `()`, `true`, `Some(())` and `Ok(())` say that it did. `false`, `None` and `Err(_)` say that it
/// did not, and then it must have left the op as it was. If a [conversion](super::Conversion) finds
/// no other pattern for the op, it gives the error as the reason.
pub trait Outcome {
    /// Whether the pattern applied, or why it could not.
    fn into_result(self) -> Result<bool>;
}

impl Outcome for () {
    fn into_result(self) -> Result<bool> {
        Ok(true)
    }
}

impl Outcome for bool {
    fn into_result(self) -> Result<bool> {
        Ok(self)
    }
}

impl Outcome for Option<()> {
    fn into_result(self) -> Result<bool> {
        Ok(self.is_some())
    }
}

impl<T: Outcome> Outcome for Result<T> {
    fn into_result(self) -> Result<bool> {
        self?.into_result()
    }
}

/// What a pattern takes first: a typed op, [`Op`] to be tried on every op, or a [`Dyn`] to be tried
/// on every op with that interface.
#[diagnostic::on_unimplemented(message = "a pattern starts from an op, and `{Self}` is none")]
pub trait PatternRoot: Sized + 'static {
    /// The only kind of op that can match, if there is one.
    fn kind() -> Option<&'static OpInfo>;

    /// `op`, if it matches.
    fn from_op(ir: &Ir, op: Op) -> Option<Self>;

    /// Whether any op of this kind can match.
    #[doc(hidden)]
    fn admits(_: &'static OpInfo, _: &Context) -> bool {
        true
    }
}

impl PatternRoot for Op {
    fn kind() -> Option<&'static OpInfo> {
        None
    }

    fn from_op(_: &Ir, op: Op) -> Option<Self> {
        Some(op)
    }
}

#[diagnostic::do_not_recommend]
impl<T: OpDef> PatternRoot for T {
    fn kind() -> Option<&'static OpInfo> {
        Some(T::info())
    }

    #[inline]
    fn from_op(ir: &Ir, op: Op) -> Option<Self> {
        op.get(ir)
    }
}

impl<I: Interface + ?Sized> PatternRoot for Dyn<I> {
    fn kind() -> Option<&'static OpInfo> {
        None
    }

    fn from_op(ir: &Ir, op: Op) -> Option<Self> {
        op.cast(ir)
    }

    fn admits(kind: &'static OpInfo, cx: &Context) -> bool {
        kind.implements::<I>(cx)
    }
}

type Apply = dyn Fn(Op, &mut Rewriter<'_>) -> Result<bool> + Send + Sync;

/// A named function that may rewrite an op.
#[derive(Clone)]
pub struct Pattern {
    name: &'static str,
    root: Option<&'static OpInfo>,
    benefit: i32,
    shape: Option<&'static Shape>,
    admits: fn(&'static OpInfo, &Context) -> bool,
    apply: Arc<Apply>,
}

impl Pattern {
    /// A pattern for the op that `rewrite` takes. The rewriter starts just before that op, with
    /// its location.
    pub fn new<T: PatternRoot, R: Outcome>(
        name: &'static str,
        rewrite: impl Fn(T, &mut Rewriter<'_>) -> R + Send + Sync + 'static,
    ) -> Self {
        let apply = move |op, rewriter: &mut Rewriter<'_>| match T::from_op(rewriter, op) {
            Some(op) => rewrite(op, rewriter).into_result(),
            None => Ok(false),
        };
        Pattern {
            name,
            root: T::kind(),
            benefit: 0,
            shape: None,
            admits: T::admits,
            apply: Arc::new(apply),
        }
    }

    /// Restricts a pattern that takes any [`Op`] to ops of one kind.
    #[must_use]
    pub fn only_for(self, kind: &'static OpInfo) -> Self {
        Pattern { root: Some(kind), ..self }
    }

    /// Makes it be tried before the patterns of less benefit. The default is 0, and among equals
    /// the one that was added first is tried first.
    #[must_use]
    pub fn with_benefit(self, benefit: i32) -> Self {
        Pattern { benefit, ..self }
    }

    /// Says what it matches, as [`rewrites!`](crate::rewrites) does for its rules.
    #[must_use]
    #[doc(hidden)]
    pub fn with_shape(self, shape: &'static Shape) -> Self {
        Pattern { shape: Some(shape), ..self }
    }

    /// The outline of what it matches, if that is known.
    #[doc(hidden)]
    pub fn shape(&self) -> Option<&'static Shape> {
        self.shape
    }

    /// Its name, for messages and for leaving it out.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The kind of op that it starts from, unless it is tried on every op.
    pub fn root(&self) -> Option<&'static OpInfo> {
        self.root
    }

    /// It can apply to an op of this `kind` only if an operand comes from one of these kinds.
    pub(super) fn needs(&self, cx: &Context, kind: &'static OpInfo) -> Kinds {
        match (self.admits)(kind, cx) {
            true => self.shape.and_then(|it| it.operand_kinds(kind)).unwrap_or(Kinds::ALL),
            false => Kinds::NONE,
        }
    }

    #[inline]
    pub(super) fn apply(&self, op: Op, rewriter: &mut Rewriter<'_>) -> Result<bool> {
        (self.apply)(op, rewriter)
    }
}

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

/// Patterns, to be given to [`Greedy`](super::Greedy) or to a [`Conversion`](super::Conversion).
#[derive(Clone, Default, Debug)]
pub struct PatternSet {
    patterns: Vec<Pattern>,
}

impl PatternSet {
    /// An empty set.
    pub fn new() -> Self {
        Self::default()
    }

    /// The [canonical](Canonicalize) patterns of all registered dialects.
    pub fn canonical(cx: &Context) -> Self {
        let mut set = PatternSet::new();
        for dialect in cx.registry().dialects() {
            cx.extensions::<CanonicalizeHook>(dialect).for_each(|hook| hook.0(&mut set));
        }
        set
    }

    /// Adds a function such as `fn drop_zero(op: AddOp, rewriter: &mut Rewriter) -> Option<()>`,
    /// under its own name.
    pub fn add<T: PatternRoot, R: Outcome, F>(&mut self, rewrite: F) -> &mut Self
    where
        F: Fn(T, &mut Rewriter<'_>) -> R + Send + Sync + 'static,
    {
        let path = type_name::<F>().split('<').next().unwrap_or_default();
        let name = path.rsplit("::").find(|part| !part.starts_with('{')).unwrap_or(path);
        self.push(Pattern::new(name, rewrite))
    }

    /// Adds a pattern.
    pub fn push(&mut self, pattern: Pattern) -> &mut Self {
        self.patterns.push(pattern);
        self
    }

    /// Keeps only the patterns that `keep` accepts.
    pub fn retain(&mut self, keep: impl FnMut(&Pattern) -> bool) -> &mut Self {
        self.patterns.retain(keep);
        self
    }

    /// The patterns, in the order in which they were added.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Pattern> {
        self.patterns.iter()
    }
}

impl Extend<Pattern> for PatternSet {
    fn extend<I: IntoIterator<Item = Pattern>>(&mut self, patterns: I) {
        self.patterns.extend(patterns);
    }
}

impl FromIterator<Pattern> for PatternSet {
    fn from_iter<I: IntoIterator<Item = Pattern>>(patterns: I) -> Self {
        PatternSet { patterns: patterns.into_iter().collect() }
    }
}

impl IntoIterator for PatternSet {
    type Item = Pattern;
    type IntoIter = std::vec::IntoIter<Pattern>;
    fn into_iter(self) -> Self::IntoIter {
        self.patterns.into_iter()
    }
}

/// For each kind of op, the patterns to try on it, in order.
#[derive(Clone, Default, Debug)]
pub(super) struct PatternIndex {
    by_root: InfoMap<Vec<Pattern>>,
    for_any: Vec<Pattern>,
}

impl PatternIndex {
    pub fn extend(&mut self, patterns: PatternSet) {
        let place = |list: &mut Vec<Pattern>, pattern: Pattern| {
            list.insert(list.partition_point(|other| other.benefit >= pattern.benefit), pattern);
        };
        for pattern in patterns {
            match pattern.root {
                Some(root) => {
                    place(self.by_root.get_or_insert_with(root, || self.for_any.clone()), pattern)
                }
                None => {
                    self.by_root.values_mut().for_each(|list| place(list, pattern.clone()));
                    place(&mut self.for_any, pattern);
                }
            }
        }
    }

    #[inline]
    pub fn get(&self, info: &'static OpInfo) -> &[Pattern] {
        self.by_root.get(info).unwrap_or(&self.for_any)
    }
}

/// Gives a dialect the patterns that `canonicalize` applies. `#[dialect]` notices it by itself.
pub trait Canonicalize {
    /// Adds the patterns that bring the dialect's ops into their canonical form.
    fn patterns(patterns: &mut PatternSet);
}

/// The extension of a dialect that implements [`Canonicalize`].
#[derive(Clone, Copy, Debug)]
pub struct CanonicalizeHook(pub fn(&mut PatternSet));

#[allow(missing_docs)]
impl<D: Canonicalize> Probe<D> {
    pub const CANONICALIZE: Extension = Extension::new(&CanonicalizeHook(D::patterns));
}
