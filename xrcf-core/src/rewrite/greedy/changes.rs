//! Which ops the greedy driver looks at again after a change.

use super::run::Run;
use crate::ir::{Block, Change, Definition, Op, Value};
use crate::rewrite::regions;

const MOST_EDGES_OF_SMALL_OP: usize = 16;

impl Run<'_> {
    /// Queues the ops for which what the journal tells may have opened a rewrite.
    pub(super) fn follow_changes(&mut self) {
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
                    Change::OpRemoved(block) => self.lost_op(block),
                    Change::Block(block) => self.touch_parents(block),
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
        let edges = view.operands().len().max(view.results().len()).max(view.successor_count());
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

    pub(super) fn queue_users(&mut self, op: Op) {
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

    /// Branches may go past a block that is left with nothing but its own.
    fn lost_op(&mut self, block: Block) {
        self.touch_parents(block);
        let ir = &*self.ir;
        if block.is_alive(ir) && !block.is_unused(ir) && block.first_op(ir) == block.last_op(ir) {
            self.scratch.worklist.emptied.insert(block);
        }
    }

    pub(super) fn queue_branches_to(&mut self, block: Block) {
        let branches: Vec<Op> = block.uses(self.ir).map(|edge| edge.op).collect();
        branches.into_iter().for_each(|branch| self.queue(branch));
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
