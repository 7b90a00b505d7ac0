//! Telling whether an op, or its control flow, has changed, without looking at what it holds.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::quality::FixedState;
use smallvec::SmallVec;

use super::storage::arena::Arena;
use super::{Ir, Op};
use crate::context::SlotsKey;

impl Op {
    /// A number that changes when the op's attributes or anything inside it does. It takes time for
    /// each isolated region inside, and is `None` while another job has one of those.
    ///
    /// An op that is not isolated from above also counts the changes to the ops around it.
    pub(crate) fn revision(self, ir: &Ir) -> Option<u64> {
        let header =
            (self.info(ir), SlotsKey(self.slots(ir)), self.discardable(ir), self.location(ir));
        self.combine(ir, header, |arena| arena.revision)
    }

    /// As [`revision`](Self::revision), but counts only changes to blocks and branches.
    pub(crate) fn control_flow_revision(self, ir: &Ir) -> Option<u64> {
        self.combine(ir, (), |arena| arena.control_flow_revision)
    }

    fn combine(self, ir: &Ir, header: impl Hash, revision: fn(&Arena) -> u64) -> Option<u64> {
        let mut hasher = FixedState::default().build_hasher();
        header.hash(&mut hasher);
        let mut ids = SmallVec::<[u32; 4]>::new();
        self.regions(ir).iter().for_each(|region| ids.push(region.arena));
        if !self.info(ir).flags().is_isolated_from_above() {
            ids.push(self.arena);
        }
        ids.dedup();
        while let Some(id) = ids.pop() {
            let arena = ir.own_arena(id)?;
            (id, revision(arena)).hash(&mut hasher);
            arena.nested_arenas().for_each(|id| ids.push(id));
        }
        Some(hasher.finish())
    }
}
