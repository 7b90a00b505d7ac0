//! Filling many isolated regions in turn without growing the vectors of each.

use super::arena::Arena;
use super::{Ir, Region};

/// Above this many ops, a copy would cost more memory than it saves.
const MAX_OPS: usize = 1 << 15;

/// For this many items a vacated region keeps room for one more.
const SPARE_SHARE: usize = 32;

/// Vectors that have grown large, and are empty.
#[derive(Default)]
pub(crate) struct Room(Box<Arena>);

impl Region {
    /// Has this isolated region keep its contents in `room`.
    pub(crate) fn move_into(self, ir: &mut Ir, mut room: Room) {
        ir.arena_mut(self.arena).exchange(&mut room.0);
    }

    /// Moves the contents of this isolated region to vectors that fit them closely, and returns
    /// those that it had.
    pub(crate) fn vacate(self, ir: &mut Ir) -> Option<Room> {
        let arena = ir.arena_mut(self.arena);
        (arena.ops.slots() <= MAX_OPS).then(|| {
            let mut room = Room::default();
            arena.exchange(&mut room.0);
            room
        })
    }
}

impl Arena {
    /// Keeps its contents, but in the vectors of `empty`, which gets the old ones.
    fn exchange(&mut self, empty: &mut Arena) {
        exchange(&mut self.ops.records, &mut empty.ops.records);
        exchange(&mut self.edges.records, &mut empty.edges.records);
        exchange(&mut self.lists.records, &mut empty.lists.records);
        exchange(&mut self.blocks.records, &mut empty.blocks.records);
        exchange(&mut self.regions.records, &mut empty.regions.records);
        exchange(&mut self.values.records, &mut empty.values.records);
        exchange(&mut self.operands.targets.items, &mut empty.operands.targets.items);
        exchange(&mut self.operands.links, &mut empty.operands.links);
        exchange(&mut self.successors.targets.items, &mut empty.successors.targets.items);
        exchange(&mut self.successors.links, &mut empty.successors.links);
        exchange(&mut self.value_lists.items, &mut empty.value_lists.items);
        exchange(&mut self.region_lists.items, &mut empty.region_lists.items);
        exchange(&mut self.slots.items, &mut empty.slots.items);
        exchange(&mut self.locations.items, &mut empty.locations.items);
    }
}

fn exchange<T>(full: &mut Vec<T>, empty: &mut Vec<T>) {
    // A rewrite creates an op before it erases one, which would double a vector that is full.
    empty.reserve_exact(full.len() + full.len().div_ceil(SPARE_SHARE));
    empty.append(full);
    std::mem::swap(full, empty);
}
