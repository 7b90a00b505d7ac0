//! Erasing ops, blocks and regions with all that they hold.
//!
//! Erasure first drops every reference that the doomed ops make, then frees them. So they may refer
//! to each other in any way, and a use that remains comes from outside and is the caller's mistake.

use std::hash::Hash;
use std::iter::successors;

use hashbrown::HashSet;
use smallvec::SmallVec;

use crate::ir::layout::List;
use crate::ir::owner::Journal;
use crate::ir::storage::arena::Arena;
use crate::ir::storage::{Link, ListRef};
use crate::ir::{Block, Change, Ir, Op, Region};
use crate::sort::sort_by_key;

impl Op {
    /// Erases it and all that it holds. Nothing else may still use its results.
    #[track_caller]
    pub fn erase(self, ir: &mut Ir) {
        let (arena, journal) = ir.edit_op(self);
        arena.detach_op(self.link, journal);
        if arena.regions_of(&arena.ops[self.link]).is_empty() {
            arena.drop_references(self.link, journal);
            arena.free_op(self.link, journal);
        } else {
            Doomed { ops: [self.link].into_iter().collect(), ..Doomed::default() }
                .erase(ir, self.arena);
        }
    }

    /// Erases ops that may use each other, in a cycle too. Nothing else may use their results.
    /// The list may hold an op twice, or with one that is around it.
    #[track_caller]
    pub fn erase_all(ir: &mut Ir, ops: &[Op]) {
        let ops = by_arena(ops, |op| op.arena, |op| op.parent(ir));
        ops.iter().for_each(|op| op.detach(ir));
        for group in ops.chunk_by(|a, b| a.arena == b.arena) {
            let ops = group.iter().map(|op| op.link).collect();
            Doomed { ops, ..Doomed::default() }.erase(ir, group[0].arena);
        }
    }
}

impl Block {
    /// Erases it and all that it holds. Nothing else may branch to it or use its values.
    #[track_caller]
    pub fn erase(self, ir: &mut Ir) {
        Block::erase_all(ir, &[self]);
    }

    /// Erases blocks that may refer to each other. Nothing else may refer to them.
    /// The list may hold a block twice, or with one that is around it.
    #[track_caller]
    pub fn erase_all(ir: &mut Ir, blocks: &[Block]) {
        let blocks = by_arena(blocks, |block| block.arena, |block| block.parent(ir)?.block(ir));
        for &block in &blocks {
            ir.edit_block(block).0.detach_block(block.link);
        }
        for group in blocks.chunk_by(|a, b| a.arena == b.arena) {
            let blocks = group.iter().map(|block| block.link).collect();
            Doomed { blocks, ..Doomed::default() }.erase(ir, group[0].arena);
        }
    }
}

/// Each of `handles` once, with those of one arena together, but none that goes with its arena.
fn by_arena<T: Copy + Eq + Hash>(
    handles: &[T],
    arena: fn(&T) -> u32,
    parent: impl Fn(&T) -> Option<T>,
) -> SmallVec<[T; 4]> {
    let mut unique = SmallVec::from_slice(handles);
    if handles.len() > 1 {
        let mut listed = HashSet::with_capacity(handles.len());
        unique.retain(|handle| listed.insert(*handle));
        sort_by_key(&mut unique, arena);
        if unique.first().map(arena) != unique.last().map(arena) {
            unique.retain(|it| !successors(parent(it), &parent).any(|it| listed.contains(&it)));
        }
    }
    unique
}

impl Region {
    /// Erases all its blocks.
    #[track_caller]
    pub fn clear(self, ir: &mut Ir) {
        let blocks: SmallVec<[Block; 4]> = self.blocks(ir).collect();
        Block::erase_all(ir, &blocks);
    }

    /// Erases a detached region and all that it holds.
    #[track_caller]
    pub fn erase(self, ir: &mut Ir) {
        assert!(
            self.parent(ir).is_none(),
            "only a detached region can be erased; `clear` empties one"
        );
        if self.is_isolated(ir) {
            ir.free_arenas(vec![self.arena]);
        } else {
            self.clear(ir);
            ir.arena_mut(self.arena).regions.remove(self.link);
        }
    }
}

/// Detached ops and blocks of one arena; it grows to all that they hold.
#[derive(Default)]
struct Doomed {
    ops: SmallVec<[Link; 8]>,
    blocks: SmallVec<[Link; 4]>,
    arenas: Vec<u32>,
}

impl Doomed {
    #[track_caller]
    fn erase(mut self, ir: &mut Ir, id: u32) {
        let (arena, journal) = ir.edit(id);
        let (mut next_op, mut next_block) = (0, 0);
        loop {
            if let Some(&block) = self.blocks.get(next_block) {
                self.ops.extend(List { nodes: &arena.ops, rest: arena.blocks[block].ops });
                next_block += 1;
            } else if let Some(&op) = self.ops.get(next_op) {
                arena.drop_references(op, journal);
                self.take_regions(arena, op);
                next_op += 1;
            } else {
                break;
            }
        }
        for &op in &self.ops {
            arena.free_op(op, journal);
        }
        for &block in &self.blocks {
            arena.free_block(block, journal);
        }
        ir.free_arenas(self.arenas);
    }

    fn take_regions(&mut self, arena: &mut Arena, op: Link) {
        let Some(extras) = arena.ops[op].extras() else { return };
        let regions = std::mem::take(&mut arena.extras[extras].regions);
        for region in &arena.region_lists[regions] {
            if region.arena == arena.id {
                self.blocks
                    .extend(List { nodes: &arena.blocks, rest: arena.regions[region.link].blocks });
                arena.regions.remove(region.link);
            } else {
                arena.nested -= 1;
                self.arenas.push(region.arena);
            }
        }
        arena.region_lists.release(regions);
    }
}

impl Arena {
    #[inline]
    fn drop_references(&mut self, op: Link, journal: &mut Journal) {
        let operands = self.ops[op].operands();
        for at in operands.range() {
            journal.note(Change::UseRemoved(self.unlink_operand(at)));
        }
        self.operands.release(operands);
        if self.ops[op].extras().is_some() {
            self.set_successors(op, &[], journal);
        }
    }

    /// Frees the values in `run`; false if one of them is still used.
    #[inline]
    fn free_values(&mut self, run: ListRef) -> bool {
        for value in &self.value_lists[run] {
            if !self.is_unused(value.link) {
                return false;
            }
            self.values.remove(value.link);
        }
        self.value_lists.release(run);
        true
    }

    #[inline]
    #[track_caller]
    fn free_op(&mut self, op: Link, journal: &mut Journal) {
        self.release_slots(op);
        self.release_location(op);
        let mut unused = true;
        if let Some(result) = self.ops[op].result {
            unused = self.is_unused(result.link);
            self.values.remove(result.link);
        }
        if let Some(extras) = self.ops[op].extras() {
            unused &= self.free_values(self.extras[extras].results);
            self.extras.remove(extras);
        }
        assert!(
            unused,
            "'{}' was erased while its result was still used",
            self.ops[op].info.name()
        );
        self.ops.remove(op);
        journal.note(Change::Erased(self.op(op)));
    }

    #[track_caller]
    fn free_block(&mut self, block: Link, journal: &mut Journal) {
        assert!(
            self.block_uses.first(block).is_none(),
            "a block was erased while an op still branched to it"
        );
        let unused = self.free_values(self.blocks[block].arguments);
        assert!(unused, "a block was erased while its argument was still used");
        self.locations.release(self.blocks[block].argument_locations);
        self.lists.remove(self.blocks[block].list);
        self.blocks.remove(block);
        journal.note(Change::Block(self.block(block)));
    }
}

impl Ir {
    /// Drops these arenas, and those nested in them.
    fn free_arenas(&mut self, mut ids: Vec<u32>) {
        while let Some(id) = ids.pop() {
            ids.extend(self.arena_mut(id).nested_arenas());
            self.take_arena(id);
        }
    }
}
