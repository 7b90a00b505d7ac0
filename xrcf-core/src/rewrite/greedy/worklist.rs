//! The order in which the greedy driver looks at ops.

use crate::ir::{BlockSet, Op, OpSet};

#[derive(Default)]
pub(super) struct Worklist {
    /// The ops that were there at the start, in order; the first `taken` have had their turn.
    pub initial: OpSet,
    pub taken: usize,
    /// Ops to look at before going on with those.
    urgent: OpSet,
    /// Ops with regions, or with many operands or successors. Looking at one after each change to
    /// one of those would take quadratic time, so it waits until all else is done.
    pub large: OpSet,
    /// Changed ops with many results, whose users are due. These wait for the same reason.
    pub changed: OpSet,
    /// Blocks with one op left, the branches to which are due. So do these.
    pub emptied: BlockSet,
    /// Ops that carry many values through regions. These wait even for the other large ones.
    pub wide: OpSet,
}

impl Worklist {
    pub fn clear(&mut self) {
        self.initial.clear();
        self.urgent.clear();
        self.large.clear();
        self.changed.clear();
        self.emptied.clear();
        self.wide.clear();
        self.taken = 0;
    }

    #[inline]
    pub fn push(&mut self, op: Op) {
        if self.initial.position(op).is_none_or(|position| position < self.taken) {
            self.urgent.insert(op);
        }
    }

    /// The next op that is not waiting.
    #[inline]
    pub fn pop(&mut self) -> Option<Op> {
        if let Some(op) = self.urgent.pop() {
            return Some(op);
        }
        let op = self.initial.get_at(self.taken)?;
        self.taken += 1;
        Some(op)
    }
}
