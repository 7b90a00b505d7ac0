//! The greedy driver: folds and patterns, until nothing changes.

use std::fmt;

use super::constants::{ConstantPool, move_constants_right, values_of};
use super::pattern::PatternIndex;
use super::rewriter::{Deferred, Session, run_deferred};
use super::shape::Kinds;
use super::worklist::Worklist;
use super::{FoldHook, Folder, Pattern, PatternSet, Rewriter, explain, liveness, merge, regions};
use crate::context::OpInfo;
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::ir::{Block, BlockSet, Change, Definition, Ir, List, Op, OpMap, Region, Value};

/// So that small functions are not held to a small budget.
const FREE_REWRITES: usize = 10_000;
/// How many rewrites past the budget are watched, to learn which patterns keep going.
const WATCHED_REWRITES: usize = 200;
const MOST_EDGES_OF_SMALL_OP: usize = 16;
const MOST_VALUES_OF_NARROW_OP: usize = 64;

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

    fn scope(&self, scratch: &mut GreedyScratch, ir: &mut Ir, root: Op) -> Result<Vec<Deferred>> {
        scratch.reset();
        let mut run = Run {
            driver: self,
            regions: root.regions(ir).into(),
            ir,
            root,
            scratch,
            rewrites: 0,
            budget: 0,
            wide_budget: None,
            sweep_at: None,
            culprits: Vec::new(),
        };
        let outcome = run.all();
        run.scratch.rewrites = run.rewrites;
        run.ir.stop_journal();
        match outcome {
            Err(Stop::Failed(error)) => Err(error),
            Ok(()) | Err(Stop::Enough) => Ok(std::mem::take(&mut scratch.session.deferred)),
        }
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

enum Stop {
    Enough,
    Failed(Diagnostic),
}

/// The driver at work on one function.
struct Run<'a> {
    driver: &'a Greedy,
    ir: &'a mut Ir,
    root: Op,
    /// Those of the root, whose own record is slow to reach while its function is on loan.
    regions: List<Region>,
    scratch: &'a mut GreedyScratch,
    rewrites: usize,
    budget: usize,
    /// How many more values of wide ops may be looked at, once one such op has come up again.
    wide_budget: Option<usize>,
    /// After how many rewrites to search for dead loops, if a branch has gone since the last search.
    sweep_at: Option<usize>,
    culprits: Vec<String>,
}

/// How many operands and results `op` has, if it has regions and many of those; otherwise 0.
fn wide_values(ir: &Ir, op: Op) -> usize {
    if !op.is_alive(ir) || op.regions(ir).is_empty() {
        return 0;
    }
    let count = op.operands(ir).len() + op.results(ir).len();
    if count > MOST_VALUES_OF_NARROW_OP { count } else { 0 }
}

impl Run<'_> {
    fn all(&mut self) -> Result<(), Stop> {
        let Greedy { simplify_regions, max_iterations, rewrites_per_op, .. } = *self.driver;
        // Patterns need not cope with unreachable code, where an op may even use its own result.
        if simplify_regions {
            regions::erase_unreachable(self.ir, self.root);
        }
        let initial = &mut self.scratch.worklist.initial;
        initial.extend(self.root.walk_local(self.ir));
        self.budget = FREE_REWRITES.saturating_add(initial.len().saturating_mul(rewrites_per_op));
        let is_graph = |op: Op| op.regions(self.ir).iter().any(|region| region.is_graph(self.ir));
        let allows_graphs =
            |kind: &OpInfo| kind.flags().has_graph_regions() || !kind.is_registered();
        let has_graphs = is_graph(self.root)
            || self.root.may_hold(self.ir, allows_graphs) && initial.iter().any(is_graph);
        self.ir.start_journal();
        self.drain()?;
        for _ in 0..if simplify_regions { max_iterations } else { 0 } {
            let revision = self.ir.revision();
            regions::erase_unreachable(self.ir, self.root);
            if self.driver.merge_blocks {
                merge::merge_blocks(self.ir, self.root);
            }
            liveness::erase_dead_cycles(self.ir, self.root, has_graphs);
            if self.ir.revision() == revision {
                break;
            }
            self.follow_changes();
            self.drain()?;
        }
        Ok(())
    }

    fn drain(&mut self) -> Result<(), Stop> {
        while let Some(op) = self.next_op() {
            let block = op.try_alive(self.ir).and_then(|op| op.block(self.ir));
            if block.is_some_and(|block| !self.scratch.unreachable.contains(block)) {
                let revision = self.ir.revision();
                self.visit(op)?;
                // In a dead loop ops may come to use themselves, and patterns to go on for ever.
                if self.sweep_at.take_if(|at| *at <= self.rewrites).is_some() {
                    regions::erase_unreachable(self.ir, self.root);
                }
                if self.ir.revision() != revision {
                    self.follow_changes();
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn next_op(&mut self) -> Option<Op> {
        loop {
            if let Some(op) = self.scratch.worklist.pop() {
                return Some(op);
            }
            let worklist = &mut self.scratch.worklist;
            if let Some(op) = worklist.large.pop() {
                if wide_values(self.ir, op) == 0 {
                    return Some(op);
                }
                worklist.wide.insert(op);
            } else if let Some(changed) = worklist.changed.pop() {
                if changed.is_alive(self.ir) {
                    self.queue_users(changed);
                }
            } else {
                let op = worklist.wide.pop()?;
                if self.charge_visit(op) {
                    return Some(op);
                }
            }
        }
    }

    /// Whether there is budget left for another look at the wide `op`.
    fn charge_visit(&mut self, op: Op) -> bool {
        let ir = &*self.ir;
        let left = self.wide_budget.get_or_insert_with(|| {
            let size: usize = self.root.walk_local(ir).map(|op| 1 + wide_values(ir, op)).sum();
            size.saturating_mul(self.driver.wide_visits)
        });
        *left = left.saturating_sub(wide_values(ir, op));
        *left > 0
    }

    #[inline]
    fn visit(&mut self, op: Op) -> Result<(), Stop> {
        let (driver, view) = (self.driver, op.view(self.ir));
        let info = view.info();
        if view.is_unused() && self.is_removable(op) {
            self.ir.trace(op.location(self.ir), |_| format!("erased the unused '{}'", info.name()));
            op.erase(self.ir);
            return Ok(());
        }
        if driver.fold && info.flags().is_constant() {
            self.scratch.constants.add(self.ir, self.root, op);
            if !op.is_alive(self.ir) {
                return Ok(());
            }
        } else if driver.fold && self.try_fold(op, info)? {
            return Ok(());
        }
        if driver.simplify_regions
            && info.flags().is_terminator()
            && regions::join_successor(self.ir, op)
        {
            return Ok(());
        }
        match driver.patterns.get(info) {
            [] => Ok(()),
            patterns => self.try_patterns(op, info, patterns),
        }
    }

    #[inline]
    fn try_patterns(
        &mut self,
        op: Op,
        info: &'static OpInfo,
        patterns: &[Pattern],
    ) -> Result<(), Stop> {
        let GreedyScratch { first_needs, needs, .. } = self.scratch;
        let first = *first_needs.get_or_insert_with(info, || {
            needs.extend(patterns.iter().map(|pattern| pattern.needs(self.ir, info)));
            needs.len() - patterns.len()
        });
        // A trace says why each pattern did not apply.
        let mut around = if self.ir.is_tracing() { Kinds::ALL } else { Kinds::around(self.ir, op) };
        for (at, pattern) in (first..).zip(patterns) {
            self.check_limit()?;
            if self.scratch.needs[at].overlaps(around) {
                let revision = self.ir.revision();
                if self.try_pattern(op, pattern)? {
                    break;
                }
                if self.ir.revision() != revision {
                    around = Kinds::ALL;
                }
            } else {
                debug_assert!(
                    !self.try_pattern(op, pattern)?,
                    "xrcf bug: a pattern that applies was skipped"
                );
            }
        }
        Ok(())
    }

    #[inline]
    fn is_removable(&mut self, op: Op) -> bool {
        let (ir, effects) = (&*self.ir, &mut self.scratch.effects);
        if op.regions(ir).is_empty() {
            return op.is_removable(ir);
        }
        if effects.get(op).is_some_and(|&known| known.is_alive(ir) && !known.is_removable(ir)) {
            return false;
        }
        let Some(inner) = op.lasting_effect(ir).filter(|&inner| inner != op) else {
            return op.is_removable(ir);
        };
        let around = inner.ancestors(ir).take_while(|&around| around != op).chain([op]);
        effects.extend(around.map(|around| (around, inner)));
        false
    }

    #[inline]
    fn try_fold(&mut self, op: Op, info: &'static OpInfo) -> Result<bool, Stop> {
        if info.flags().is_commutative() {
            move_constants_right(self.ir, op);
        }
        let Some(hook) = *self.scratch.folds.get_or_insert_with(info, || self.ir.extension(info))
        else {
            return Ok(false);
        };
        let Some(folded) = Folder::new(self.ir).run(hook, op) else { return Ok(false) };
        self.check_limit()?;
        let location = op.location(self.ir);
        if !folded.apply_in_place(self.ir, op) {
            let Some(values) = values_of(self.ir, op, &folded) else { return Ok(false) };
            op.replace(self.ir, &values);
        }
        self.ir.trace(location, |_| format!("folded '{}'", info.name()));
        self.count(location, || format!("the fold of '{}'", info.name())).map(|()| true)
    }

    #[inline]
    fn try_pattern(&mut self, op: Op, pattern: &Pattern) -> Result<bool, Stop> {
        let revision = self.ir.revision();
        let mut rewriter = Rewriter::new(self.ir, &mut self.scratch.session, op);
        let location = rewriter.location();
        let info = op.info(&rewriter);
        let outcome = pattern.apply(op, &mut rewriter);
        let applied = matches!(outcome, Ok(true));
        self.ir.trace(location, |ir| {
            let (pattern, shape, name) = (pattern.name(), pattern.shape(), info.name());
            let reason = match (outcome, shape) {
                (Ok(true), _) => return format!("`{pattern}` rewrote '{name}'"),
                (Err(error), _) => format!(": {}", error.message()),
                (_, Some(shape)) if op.is_alive(ir) => {
                    let reason = explain::mismatch(ir, op, shape, "");
                    format!(
                        ": {}",
                        reason.as_deref().unwrap_or("a value or its guard does not fit")
                    )
                }
                _ => String::new(),
            };
            format!("`{pattern}` did not apply to '{name}'{reason}")
        });
        if let Some(fault) = self.scratch.session.take_fault(self.ir, |_| true) {
            return Err(Stop::Failed(fault));
        }
        if self.ir.revision() == revision {
            return Ok(false);
        }
        self.count(location, || format!("`{}`", pattern.name()))?;
        Ok(applied || !op.is_alive(self.ir))
    }

    #[inline]
    fn check_limit(&self) -> Result<(), Stop> {
        if self.driver.max_rewrites == Some(self.rewrites) { Err(Stop::Enough) } else { Ok(()) }
    }

    fn count(
        &mut self,
        location: crate::Location,
        name: impl FnOnce() -> String,
    ) -> Result<(), Stop> {
        self.rewrites += 1;
        if self.rewrites <= self.budget {
            return Ok(());
        }
        self.culprits.push(name());
        if self.culprits.len() < WATCHED_REWRITES {
            return Ok(());
        }
        self.scratch.has_diverged = true;
        self.culprits.sort();
        self.culprits.dedup();
        let message = format!(
            "rewriting did not converge; these keep applying: {}",
            self.culprits.join(", ")
        );
        Err(Stop::Failed(Diagnostic::error(self.ir, location, message)))
    }

    /// Queues the ops for which what the journal tells may have opened a rewrite.
    fn follow_changes(&mut self) {
        let mut changes = std::mem::take(&mut self.scratch.changes);
        loop {
            self.ir.drain_journal(&mut changes);
            if changes.is_empty() {
                break;
            }
            changes.dedup();
            // Backwards, so that the ops of one rewrite are taken in the order in which it made them.
            while let Some(change) = changes.pop() {
                match change {
                    Change::Created(op) | Change::Moved(op) => {
                        self.scratch.constants.note_placed(self.ir, op);
                        if change == Change::Moved(op) && !self.scratch.effects.is_empty() {
                            self.forget_effects_of(op);
                        }
                        self.touch(op, false)
                    }
                    Change::Modified(op) => self.touch(op, true),
                    Change::UseRemoved(value) => self.lost_use(value),
                    Change::EdgeRemoved(block) => self.lost_edge(block),
                    Change::OpRemoved(block) | Change::Block(block) => self.touch_parents(block),
                    Change::Erased(_) => {}
                }
            }
        }
        self.scratch.changes = changes;
    }

    fn forget_effects_of(&mut self, moved: Op) {
        if moved.is_alive(self.ir) && !moved.info(self.ir).flags().has_no_effects() {
            self.scratch.effects.clear();
        }
    }

    #[inline]
    fn is_local(&self, op: Op) -> bool {
        let regions = &self.regions[..];
        if regions.first().is_some_and(|region| !self.root.shares_arena(*region)) {
            return regions.iter().any(|&region| op.shares_arena(region));
        }
        op.shares_arena(regions[0]) && op.ancestors(self.ir).any(|ancestor| ancestor == self.root)
    }

    #[inline]
    fn queue(&mut self, op: Op) {
        if !self.is_local(op) {
            return;
        }
        let (view, worklist) = (op.view(self.ir), &mut self.scratch.worklist);
        let edges = view.operands().len().max(view.successor_count());
        if view.regions().is_empty() && edges <= MOST_EDGES_OF_SMALL_OP {
            worklist.push(op);
        } else if worklist.initial.position(op) < Some(worklist.taken) {
            worklist.large.insert(op);
        }
    }

    fn touch(&mut self, op: Op, with_users: bool) {
        let Some(block) = op.try_alive(self.ir).and_then(|op| op.block(self.ir)) else { return };
        if with_users && op.results(self.ir).len() > MOST_EDGES_OF_SMALL_OP {
            self.scratch.worklist.changed.insert(op);
        } else if with_users {
            self.queue_users(op);
        }
        self.queue(op);
        self.touch_parents(block);
    }

    fn queue_users(&mut self, op: Op) {
        let mut users = smallvec::SmallVec::<[Op; 8]>::new();
        for result in op.results(self.ir) {
            result.users(self.ir).for_each(|user| users.push(user));
        }
        users.into_iter().for_each(|user| self.queue(user));
    }

    fn touch_parents(&mut self, block: Block) {
        let mut next = block.try_alive(self.ir).and_then(|block| block.parent(self.ir));
        while let Some(parent) = next.filter(|&parent| parent != self.root && self.is_local(parent))
        {
            if !self.scratch.worklist.large.insert(parent) {
                break;
            }
            next = parent.parent(self.ir);
        }
    }

    /// The definition may be dead now, and patterns that ask for a single use may apply.
    fn lost_use(&mut self, value: Value) {
        if !value.is_alive(self.ir) {
            return;
        }
        let (first, second) = {
            let mut users = value.users(self.ir);
            (users.next(), users.next())
        };
        if second.is_some() {
            return;
        }
        first.into_iter().for_each(|user| self.queue(user));
        match value.definition(self.ir) {
            Definition::Result(op, _) => self.queue(op),
            Definition::Argument(block, _) => self.touch_parents(block),
            Definition::Placeholder => {}
        }
    }

    fn lost_edge(&mut self, block: Block) {
        if !block.is_alive(self.ir) {
            return;
        }
        if self.driver.simplify_regions && !block.is_unused(self.ir) {
            self.sweep_at.get_or_insert(self.rewrites + self.scratch.worklist.initial.len());
            if !block.arguments(self.ir).is_empty() {
                self.scratch
                    .unreachable
                    .extend(regions::dead_loop(self.ir, block).into_iter().flatten());
            }
        }
        if let Some(edge) = block.single_use(self.ir) {
            self.queue(edge.op);
        } else if self.driver.simplify_regions {
            regions::erase_if_orphaned(self.ir, block);
        }
    }
}
