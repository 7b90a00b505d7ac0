//! The greedy driver: folds and patterns, until nothing changes.

mod changes;
mod run;
mod worklist;

use std::fmt;

use self::worklist::Worklist;
use super::constants::ConstantPool;
use super::pattern::PatternIndex;
use super::rewriter::{Deferred, Session, run_deferred};
use super::shape::Kinds;
use super::{FoldHook, PatternSet};
use crate::diagnostic::{Diagnostics, Result};
use crate::ir::{BlockSet, Change, Ir, Op, OpMap};

/// Applies folds and patterns, and erases dead ops, until nothing changes.
///
/// It starts from the top, and looks at an op again only when something near it has changed. It
/// always ends: patterns that undo each other give an error that names them, and leave valid IR.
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
/// fn cancel(op: NegOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
///     let inner: NegOp = op.input(rewriter).defined_by(rewriter)?;
///     let original = inner.input(rewriter);
///     rewriter.replace_op(*op, &[original]);
///     Some(())
/// }
///
/// let text = "%a = toy.read  %b = toy.neg %a  %c = toy.neg %b  toy.show %c";
/// let mut module = xrcf_core::parse_source(text, &Context::new(Registry::new().with::<Toy>()))?;
/// let mut patterns = PatternSet::new();
/// patterns.add(cancel);
/// Greedy::new(patterns).apply(&mut module.ir, module.root)?;
/// assert!(!module.root.walk(&module.ir).any(|op| op.is::<NegOp>(&module.ir)));
/// # Ok::<(), Diagnostics>(())
/// ```
#[derive(Clone, Debug)]
pub struct Greedy {
    patterns: PatternIndex,
    fold: bool,
    simplify_regions: bool,
    merge_blocks: bool,
    max_iterations: usize,
    max_rewrites: Option<usize>,
    rewrites_per_op: usize,
    wide_visits: usize,
}

impl Greedy {
    /// A driver for `patterns` that also folds and simplifies regions.
    pub fn new(patterns: PatternSet) -> Self {
        let mut index = PatternIndex::default();
        index.extend(patterns);
        Greedy {
            patterns: index,
            fold: true,
            simplify_regions: true,
            merge_blocks: false,
            max_iterations: 10,
            max_rewrites: None,
            rewrites_per_op: 100,
            wide_visits: usize::MAX,
        }
    }

    /// Whether ops are [folded](super::Fold), and equal constants merged at the top of their function.
    #[must_use]
    pub fn fold(self, fold: bool) -> Self {
        Greedy { fold, ..self }
    }

    /// Whether unreachable blocks and dead block arguments are erased, and a block is joined to its
    /// only predecessor.
    #[must_use]
    pub fn simplify_regions(self, simplify_regions: bool) -> Self {
        Greedy { simplify_regions, ..self }
    }

    /// Whether simplifying regions also merges blocks that do the same, and drops the block arguments
    /// that always get one value. By default it does not.
    #[must_use]
    pub fn merge_blocks(self, merge_blocks: bool) -> Self {
        Greedy { merge_blocks, ..self }
    }

    /// How often at most a whole function is searched for dead loops and dead block arguments, with
    /// the patterns running after each search. The default is 10.
    #[must_use]
    pub fn max_iterations(self, max_iterations: usize) -> Self {
        Greedy { max_iterations, ..self }
    }

    /// Stops without an error after this many rewrites in one function, which helps to find a bad one.
    #[must_use]
    pub fn max_rewrites(self, max_rewrites: Option<usize>) -> Self {
        Greedy { max_rewrites, ..self }
    }

    /// How many rewrites there may be for each op that a function starts with, before the patterns
    /// are taken not to converge. The default is 100, and 10,000 more are always allowed.
    #[must_use]
    pub fn rewrites_per_op(self, rewrites_per_op: usize) -> Self {
        Greedy { rewrites_per_op, ..self }
    }

    /// About how often an op that carries many values through regions is looked at again. If each
    /// rewrite of one value opens that of the next, going on to the end takes quadratic time.
    pub(crate) fn wide_visits(self, wide_visits: usize) -> Self {
        Greedy { wide_visits, ..self }
    }

    /// Simplifies all that `root` holds, function by function on threads.
    pub fn apply(&self, ir: &mut Ir, root: Op) -> Result<(), Diagnostics> {
        let deferred = self.tree(&mut GreedyScratch::default(), ir, root)?;
        Ok(run_deferred(ir, deferred)?)
    }

    /// Simplifies the [local](Op::walk_local) ops of `root`, as a pass that runs function by function
    /// does. Keep `scratch` for the next function, but not for another driver.
    pub fn apply_local(
        &self,
        ir: &mut Ir,
        root: Op,
        scratch: &mut GreedyScratch,
    ) -> Result<(), Diagnostics> {
        let deferred = self.scope(scratch, ir, root)?;
        Ok(run_deferred(ir, deferred)?)
    }

    fn tree(&self, scratch: &mut GreedyScratch, ir: &mut Ir, root: Op) -> Result<Vec<Deferred>> {
        let children = root.isolated_children(ir);
        let mut deferred = Vec::new();
        for inner in ir.for_each_isolated(&children, GreedyScratch::default, |scratch, ir, op| {
            self.tree(scratch, ir, op)
        }) {
            deferred.extend(inner?);
        }
        deferred.extend(self.scope(scratch, ir, root)?);
        Ok(deferred)
    }
}

/// The memory that [`Greedy::apply_local`] reuses from one function to the next.
#[derive(Default)]
pub struct GreedyScratch {
    worklist: Worklist,
    constants: ConstantPool,
    changes: Vec<Change>,
    session: Session,
    /// Whether the last run failed only because its patterns did not converge.
    pub(crate) has_diverged: bool,
    /// How many rewrites the last run has made.
    pub(crate) rewrites: usize,
    /// Blocks that can no longer be reached, whose ops patterns are spared.
    unreachable: BlockSet,
    /// For an op with regions, an op inside that has an effect. Searching for one again at each level
    /// of a nest would take quadratic time.
    effects: OpMap<Op>,
    folds: crate::ir::InfoMap<Option<&'static FoldHook>>,
    /// For each kind of op, where `needs` has what each of its patterns [needs](Pattern::needs).
    first_needs: crate::ir::InfoMap<usize>,
    needs: Vec<Kinds>,
}

impl GreedyScratch {
    fn reset(&mut self) {
        self.worklist.clear();
        self.constants.clear();
        self.session.deferred.clear();
        self.has_diverged = false;
        self.unreachable.clear();
        self.effects.clear();
    }
}

impl fmt::Debug for GreedyScratch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GreedyScratch").finish_non_exhaustive()
    }
}
