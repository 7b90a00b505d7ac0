//! Sharing out isolated ops, so that threads finish together and seldom wait for memory.

use std::cmp::Reverse;
use std::hint::black_box;
use std::ops::Range;

use smallvec::SmallVec;

use crate::ir::storage::arena::Arena;
use crate::ir::{Ir, Op};
use crate::sort::sort_by_key;

/// Starting a thread costs about as much as a pass over this many ops.
const OPS_PER_THREAD: usize = 1000;

/// A thread takes ops until they are this many, with those in their bodies.
const OPS_PER_BATCH: usize = 512;

impl Ir {
    /// How many threads are worth starting for one job on each of `ops`. At least one.
    pub(crate) fn threads_for(&self, ops: &[Op]) -> usize {
        if ops.len() < 2 || self.threads_for_count(usize::MAX) == 1 {
            return 1;
        }
        let (mut size, enough) = (0, self.threads().saturating_mul(OPS_PER_THREAD));
        for &op in ops {
            size += self.size_of_regions(op);
            if size >= enough {
                break;
            }
        }
        self.threads_for_count(size).min(ops.len())
    }

    /// How many threads are worth starting to look at this many ops. At least one.
    pub(crate) fn threads_for_count(&self, ops: usize) -> usize {
        match ops / OPS_PER_THREAD {
            _ if self.loan.as_ref().is_some_and(|loan| !loan.is_alone) => 1,
            0 | 1 => 1,
            worthwhile => worthwhile.min(self.threads()),
        }
    }

    /// About how many ops the regions of the isolated `op` hold.
    #[inline]
    pub(crate) fn size_of_regions(&self, op: Op) -> usize {
        // Looking into those that are isolated in turn would take too long.
        const OPS_PER_NESTED: usize = 32;
        let size = |arena: &Arena| arena.ops.slots() + OPS_PER_NESTED * arena.nested as usize;
        op.regions(self).iter().map(|&region| size(self.arena_of(region))).sum()
    }

    /// Cuts `ops` into the ranges that a thread takes at once, and tells the size of each.
    pub(crate) fn batches(&self, ops: &[Op]) -> impl Iterator<Item = (Range<usize>, usize)> {
        let mut end = 0;
        std::iter::from_fn(move || {
            let (start, mut size) = (end, 0);
            while size < OPS_PER_BATCH && end < ops.len() {
                size += 1 + self.size_of_regions(ops[end]);
                end += 1;
            }
            (start < end).then_some((start..end, size))
        })
    }

    /// The [batches](Self::batches) of `ops`, in the order to work on them: a large op that came last
    /// would leave the other threads idle.
    pub(crate) fn large_batches_first(&self, ops: &[Op]) -> Vec<Range<usize>> {
        let mut batches: Vec<_> = self.batches(ops).collect();
        sort_by_key(&mut batches, |&(_, size)| Reverse(size / OPS_PER_THREAD));
        batches.into_iter().map(|(batch, _)| batch).collect()
    }

    /// Brings the start of what a batch of `ops` holds into the processor's cache.
    ///
    /// A walk of a small function would wait for each of its vectors in turn. These reads do not
    /// depend on each other, so they all wait at once.
    pub(crate) fn prefetch(&self, ops: &[Op]) {
        let regions = ops.iter().flat_map(|op| op.regions(self));
        let isolated = regions.filter(|region| ops[0].arena != region.arena);
        let mut arenas: SmallVec<[&Arena; 64]> =
            isolated.filter_map(|region| self.own_arena(region.arena)).collect();
        arenas.iter().for_each(|arena| arena.prefetch());
        let outer = arenas.len();
        for index in 0..outer {
            let nested = arenas[index].nested_arenas().take(4);
            nested.filter_map(|id| self.own_arena(id)).for_each(|arena| arenas.push(arena));
        }
        arenas[outer..].iter().for_each(|arena| arena.prefetch());
    }

    /// The same, for the places and the operands of `ops` that lie far apart.
    pub(crate) fn prefetch_operands(&self, ops: &[Op]) {
        ops.iter().for_each(|op| _ = black_box(op.view(self).operand_count()));
        for view in ops.iter().map(|op| op.view(self)) {
            black_box((view.parent_region(), view.operands().first().copied()));
        }
        for view in ops.iter().map(|op| op.view(self)) {
            view.types().for_each(|ty| _ = black_box(ty));
        }
    }
}

impl Arena {
    #[inline]
    fn prefetch(&self) {
        black_box(self.ops.records.first().map(|op| op.order));
        black_box(self.ops.records.get(2).map(|op| op.order));
        black_box(self.ops.records.last().map(|op| op.order));
        black_box(self.extras.records.first().map(|extras| extras.link));
        black_box(self.lists.records.first().map(|list| list.link));
        black_box(self.blocks.records.first().map(|block| block.link));
        black_box(self.regions.records.first().map(|region| region.link));
        black_box(self.values.records.first().map(|value| value.ty));
        black_box(self.values.records.last().map(|value| value.ty));
        black_box(self.operands.items.first().copied());
        black_box(self.value_lists.items.first().copied());
        black_box(self.region_lists.items.first().copied());
        black_box(self.slots.items.first().copied());
        black_box(self.discardable.len());
    }
}
