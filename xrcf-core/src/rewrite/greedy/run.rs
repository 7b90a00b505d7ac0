//! The greedy driver at work on one function: which op comes next, and what is tried on it.

use super::{Greedy, GreedyScratch};
use crate::context::OpInfo;
use crate::diagnostic::{Diagnostic, Result};
use crate::ir::{Ir, List, Op, Region};
use crate::rewrite::constants::{move_constants_right, values_of};
use crate::rewrite::rewriter::Deferred;
use crate::rewrite::shape::Kinds;
use crate::rewrite::{Folder, Pattern, Rewriter, explain, liveness, merge, regions};
use crate::sort::sort_by_key;

/// So that small functions are not held to a small budget.
const FREE_REWRITES: usize = 10_000;
/// How many rewrites past the budget are watched, to learn which patterns keep going.
const WATCHED_REWRITES: usize = 200;
const MOST_VALUES_OF_NARROW_OP: usize = 64;

impl Greedy {
    pub(super) fn scope(
        &self,
        scratch: &mut GreedyScratch,
        ir: &mut Ir,
        root: Op,
    ) -> Result<Vec<Deferred>> {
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

enum Stop {
    Enough,
    Failed(Diagnostic),
}

pub(super) struct Run<'a> {
    pub driver: &'a Greedy,
    pub ir: &'a mut Ir,
    pub root: Op,
    /// Those of the root, whose own record is slow to reach while its function is on loan.
    pub regions: List<Region>,
    pub scratch: &'a mut GreedyScratch,
    pub rewrites: usize,
    budget: usize,
    /// How many more values of wide ops may be looked at, once one such op has come up again.
    wide_budget: Option<usize>,
    /// After how many rewrites to search for dead loops, if a branch has gone since the last search.
    pub sweep_at: Option<usize>,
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
            } else if let Some(emptied) = worklist.emptied.pop() {
                if emptied.is_alive(self.ir) {
                    self.queue_branches_to(emptied);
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
            if self.ir.is_tracing() {
                let message = |_: &Ir| format!("erased the unused '{}'", info.name());
                self.ir.trace(op.location(self.ir), message);
            }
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
            // A terminator does more than give its results.
            if info.flags().is_terminator() {
                return Ok(false);
            }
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
        sort_by_key(&mut self.culprits, String::clone);
        self.culprits.dedup();
        let message = format!(
            "rewriting did not converge; these keep applying: {}",
            self.culprits.join(", ")
        );
        Err(Stop::Failed(Diagnostic::error(self.ir, location, message)))
    }
}
