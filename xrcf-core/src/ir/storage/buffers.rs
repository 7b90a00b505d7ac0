//! Keeping the vectors of many isolated regions no larger than their contents.

use super::arena::Arena;
use crate::ir::{Ir, Op, Region};

/// A vector of more bytes than this is not copied, which would need its memory twice.
const LARGEST_COPY: usize = 128 << 10;

/// For this many items a shrunk region keeps space for one more. A rewrite creates an op before it
/// erases one, which would double a vector that is full.
const SPARE_SHARE: usize = 64;

/// The capacity for a vector of `count` items.
#[inline]
pub(super) fn with_spare(count: usize) -> usize {
    count + count / SPARE_SHARE
}

/// For each level of isolated regions that are being filled, vectors that have grown and are empty.
#[derive(Default)]
pub(crate) struct Buffers {
    levels: Vec<Arena>,
    depth: usize,
}

impl Buffers {
    /// Has the new isolated `region` keep its contents in these vectors.
    pub(crate) fn lend(&mut self, ir: &mut Ir, region: Region) {
        if self.levels.len() == self.depth {
            self.levels.push(Arena::default());
        }
        ir.arena_mut(region.arena).exchange(&mut self.levels[self.depth]);
        self.depth += 1;
    }

    /// Moves the contents of `region`, the last that was lent to, into vectors that fit them.
    pub(crate) fn take_back(&mut self, ir: &mut Ir, region: Region) {
        // Only resolving forward references has needed them, and that is over.
        ir.arena_mut(region.arena).value_uses.take();
        // After an error a region may stay open, which costs only its vectors.
        self.depth = self.depth.saturating_sub(1);
        if let Some(level) = self.levels.get_mut(self.depth) {
            ir.arena_mut(region.arena).exchange(level);
        }
    }
}

impl Op {
    /// Frees what its isolated regions need only while they change: the use lists of their values,
    /// which are made again on demand, and room to grow.
    pub(crate) fn free_spare_memory(self, ir: &mut Ir) {
        for index in 0..self.regions(ir).len() {
            let id = self.region(ir, index).arena;
            let place = ir.index_of(id);
            if let Some(Some(arena)) = ir.arenas.get_mut(place).filter(|_| id != self.arena) {
                arena.value_uses.take();
                shrink(&mut arena.ops.records);
                shrink(&mut arena.values.records);
                shrink(&mut arena.operands.items);
                shrink(&mut arena.slots.items);
            }
        }
    }
}

fn shrink<T>(items: &mut Vec<T>) {
    if items.capacity() > items.len() + items.len() / 4 {
        items.shrink_to(with_spare(items.len()));
    }
}

impl Arena {
    /// Keeps its contents, but in the vectors of `empty`, which gets the old ones.
    fn exchange(&mut self, empty: &mut Arena) {
        exchange(&mut self.ops.records, &mut empty.ops.records);
        exchange(&mut self.extras.records, &mut empty.extras.records);
        exchange(&mut self.lists.records, &mut empty.lists.records);
        exchange(&mut self.blocks.records, &mut empty.blocks.records);
        exchange(&mut self.regions.records, &mut empty.regions.records);
        exchange(&mut self.values.records, &mut empty.values.records);
        exchange(&mut self.operands.items, &mut empty.operands.items);
        exchange(&mut self.successors.items, &mut empty.successors.items);
        self.block_uses.exchange(&mut empty.block_uses);
        exchange(&mut self.value_lists.items, &mut empty.value_lists.items);
        exchange(&mut self.region_lists.items, &mut empty.region_lists.items);
        exchange(&mut self.slots.items, &mut empty.slots.items);
        exchange(&mut self.locations.items, &mut empty.locations.items);
        exchange(&mut self.discardable, &mut empty.discardable);
    }
}

#[inline]
pub(super) fn exchange<T>(full: &mut Vec<T>, empty: &mut Vec<T>) {
    if full.is_empty() { std::mem::swap(full, empty) } else { move_items(full, empty) }
}

fn move_items<T>(full: &mut Vec<T>, empty: &mut Vec<T>) {
    let capacity = with_spare(full.len());
    if size_of_val(&full[..]) > LARGEST_COPY {
        return full.shrink_to(capacity);
    }
    empty.reserve_exact(capacity);
    empty.append(full);
    std::mem::swap(full, empty);
}
