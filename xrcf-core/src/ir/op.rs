//! Reading and changing an op: its kind, operands, results, successors, regions and place.

use smallvec::SmallVec;

use super::storage::NO_USE;
use super::{Block, Change, InsertPoint, Ir, Mapping, Op, Region, Value};
use crate::context::{Attribute, Location, OpInfo, Type};
use crate::diagnostic::Diagnostic;

impl Op {
    /// The static description of its kind.
    #[inline]
    pub fn info(self, ir: &Ir) -> &'static OpInfo {
        ir.op(self).1.info
    }

    /// Where it came from.
    #[inline]
    pub fn location(self, ir: &Ir) -> Location {
        match ir.header_overlay(self) {
            Some(header) => header.location,
            None => ir.op(self).1.location,
        }
    }

    /// Changes its location.
    pub fn set_location(self, ir: &mut Ir, location: Location) {
        match ir.header_overlay_mut(self) {
            Some(header) => header.location = location,
            None => ir.edit_op(self).0.ops[self.link].location = location,
        }
    }

    /// An error at its location, whose message starts `'dialect.op' op`.
    pub fn error(self, ir: &Ir, message: impl std::fmt::Display) -> Diagnostic {
        Diagnostic::error(ir, self.location(ir), format!("'{}' op {message}", self.name(ir)))
    }

    /// Its operands.
    #[inline]
    pub fn operands(self, ir: &Ir) -> &[Value] {
        let (arena, data) = ir.op(self);
        &arena.operands.targets[data.operands]
    }

    /// The operand at `index`, which must exist.
    #[inline]
    pub fn operand(self, ir: &Ir, index: usize) -> Value {
        self.operands(ir)[index]
    }

    /// The types of its operands.
    #[inline]
    pub fn operand_types(
        self,
        ir: &Ir,
    ) -> impl ExactSizeIterator<Item = Type> + DoubleEndedIterator + Clone {
        self.operands(ir).iter().map(|value| value.ty(ir))
    }

    /// Makes the operand at `index` use `value`.
    #[inline]
    #[track_caller]
    pub fn set_operand(self, ir: &mut Ir, index: usize, value: Value) {
        if self.operand(ir, index) == value {
            return;
        }
        let (arena, journal) = ir.edit(self.arena);
        let at = arena.ops[self.link].operands.start as usize + index;
        journal.note(Change::UseRemoved(arena.unlink_operand(at)));
        journal.note(Change::Modified(self));
        arena.operands.targets.items[at] = value;
        if !arena.link_operand(at) {
            ir.note_foreign_uses(self);
        }
    }

    /// Replaces all its operands. Segment sizes, if it has any, are the caller's to keep right.
    #[track_caller]
    pub fn set_operands(self, ir: &mut Ir, operands: &[Value]) {
        let (arena, journal) = ir.edit_op(self);
        journal.note(Change::Modified(self));
        let old = arena.ops[self.link].operands;
        for at in old.range() {
            journal.note(Change::UseRemoved(arena.unlink_operand(at)));
        }
        arena.operands.targets.release(old);
        let new = arena.operands.alloc(operands, self.link);
        arena.ops[self.link].operands = new;
        if !new.range().fold(true, |native, at| arena.link_operand(at) & native) {
            ir.note_foreign_uses(self);
        }
    }

    /// Puts `values` in the place of the operands in `range`, which inserts or erases operands.
    pub fn splice_operands(self, ir: &mut Ir, range: std::ops::Range<usize>, values: &[Value]) {
        let old = self.operands(ir);
        let parts = [&old[..range.start], values, &old[range.end..]];
        let new: SmallVec<[Value; 8]> = parts.into_iter().flatten().copied().collect();
        self.set_operands(ir, &new);
    }

    /// Its results.
    #[inline]
    pub fn results(self, ir: &Ir) -> &[Value] {
        let (arena, data) = ir.op(self);
        &arena.value_lists[data.results]
    }

    /// The result at `index`, which must exist.
    #[inline]
    pub fn result(self, ir: &Ir, index: usize) -> Value {
        self.results(ir)[index]
    }

    /// The types of its results.
    #[inline]
    pub fn result_types(
        self,
        ir: &Ir,
    ) -> impl ExactSizeIterator<Item = Type> + DoubleEndedIterator + Clone {
        let (arena, data) = ir.op(self);
        arena.value_lists[data.results].iter().map(|value| arena.values[value.link].ty)
    }

    /// Whether none of its results is used.
    #[inline]
    pub fn is_unused(self, ir: &Ir) -> bool {
        let (arena, data) = ir.op(self);
        let mut results = arena.value_lists[data.results].iter();
        results.all(|value| arena.values[value.link].first_use == NO_USE)
    }

    /// Makes the users of each result use the value at the same position in `values`.
    #[track_caller]
    pub fn replace_all_uses(self, ir: &mut Ir, values: &[Value]) {
        let count = self.results(ir).len();
        assert_eq!(
            values.len(),
            count,
            "'{}' needs one replacement for each result",
            self.name(ir)
        );
        for (index, &value) in values.iter().enumerate() {
            self.result(ir, index).replace_all_uses(ir, value);
        }
    }

    /// [Replaces the uses](Op::replace_all_uses) of its results, then erases it.
    #[track_caller]
    pub fn replace(self, ir: &mut Ir, values: &[Value]) {
        self.replace_all_uses(ir, values);
        self.erase(ir);
    }

    /// The blocks that it may branch to.
    #[inline]
    pub fn successors(self, ir: &Ir) -> &[Block] {
        let (arena, data) = ir.op(self);
        &arena.successors.targets[arena.successors_of(data)]
    }

    /// Makes the successor at `index` be `block`.
    #[track_caller]
    pub fn set_successor(self, ir: &mut Ir, index: usize, block: Block) {
        let (arena, journal) = ir.edit_op(self);
        journal.note(Change::Modified(self));
        let at = arena.successors_of(&arena.ops[self.link]).range().nth(index);
        let at = at.expect("the op has no successor at this index");
        journal.note(Change::EdgeRemoved(arena.unlink_successor(at)));
        arena.successors.targets.items[at] = block;
        arena.link_successor(at);
    }

    /// Replaces all its successors.
    #[track_caller]
    pub fn set_successors(self, ir: &mut Ir, successors: &[Block]) {
        let (arena, journal) = ir.edit_op(self);
        journal.note(Change::Modified(self));
        arena.set_successors(self.link, successors, journal);
    }

    /// Its regions.
    #[inline]
    pub fn regions(self, ir: &Ir) -> &[Region] {
        let (arena, data) = ir.op(self);
        arena.regions_of(data)
    }

    /// The region at `index`, which must exist.
    #[inline]
    pub fn region(self, ir: &Ir, index: usize) -> Region {
        self.regions(ir)[index]
    }

    /// Takes the region at `index` away, to be given to another op, and leaves an empty one.
    pub fn take_region(self, ir: &mut Ir, index: usize) -> Region {
        let empty = Region::new_in(ir, self.info(ir), self.arena);
        self.swap_region(ir, index, empty)
    }

    /// Puts the detached `region` at `index`, and erases the one that was there.
    ///
    /// That takes constant time, and keeps all handles, if the region suits the op as the ones from
    /// [`Region::new`] do. Otherwise its contents are copied.
    pub fn set_region(self, ir: &mut Ir, index: usize, region: Region) {
        self.swap_region(ir, index, region).erase(ir);
    }

    pub(super) fn swap_region(self, ir: &mut Ir, index: usize, region: Region) -> Region {
        let old = self.region(ir, index);
        let new = region.adopt(ir, self);
        ir.edit_region(old).0.regions[old.link].parent = None;
        let (arena, journal) = ir.edit_op(self);
        journal.note(Change::Modified(self));
        arena.nested -= u32::from(old.arena != self.arena);
        let run = arena.edges_mut(self.link).regions;
        arena.region_lists[run][index] = new;
        old
    }

    /// The block that holds it, unless it is detached.
    #[inline]
    pub fn block(self, ir: &Ir) -> Option<Block> {
        let (arena, data) = ir.op(self);
        arena.block_of(data)
    }

    /// The region that holds it.
    #[inline]
    pub fn parent_region(self, ir: &Ir) -> Option<Region> {
        self.block(ir)?.region(ir)
    }

    /// The op that holds it.
    #[inline]
    pub fn parent(self, ir: &Ir) -> Option<Op> {
        self.parent_region(ir)?.parent(ir)
    }

    /// The ops that hold it, innermost first.
    pub fn ancestors(self, ir: &Ir) -> impl Iterator<Item = Op> {
        std::iter::successors(self.parent(ir), |op| op.parent(ir))
    }

    /// Whether `other` is this op, or is somewhere inside it.
    pub fn contains(self, ir: &Ir, other: Op) -> bool {
        self == other || (!self.regions(ir).is_empty() && other.ancestors(ir).any(|op| op == self))
    }

    /// Whether no op that is isolated from above separates it from `region`.
    #[inline]
    pub(crate) fn shares_arena(self, region: Region) -> bool {
        self.arena == region.arena
    }

    /// The op after it in its block.
    #[inline]
    pub fn next(self, ir: &Ir) -> Option<Op> {
        ir.op(self).1.siblings.next.map(|link| Op { arena: self.arena, link })
    }

    /// The op before it in its block.
    #[inline]
    pub fn prev(self, ir: &Ir) -> Option<Op> {
        ir.op(self).1.siblings.prev.map(|link| Op { arena: self.arena, link })
    }

    /// Whether it comes before `other`, which is in the same block. Takes constant time.
    #[inline]
    pub fn is_before(self, ir: &Ir, other: Op) -> bool {
        debug_assert_eq!(self.block(ir), other.block(ir), "`is_before` compares ops of one block");
        ir.op(self).1.order < ir.op(other).1.order
    }

    /// Takes it out of its block, without erasing it.
    pub fn detach(self, ir: &mut Ir) {
        let (arena, journal) = ir.edit_op(self);
        arena.detach_op(self.link, journal);
    }

    /// Moves it to `point`, and returns its handle there.
    ///
    /// Within one isolated region that is the same handle. To reach another, the op is copied, its
    /// users are updated and the old op is erased; isolated regions inside it move without copying.
    #[track_caller]
    pub fn move_to(self, ir: &mut Ir, point: InsertPoint) -> Op {
        let (id, at) = point.resolve(ir);
        if id != self.arena {
            return self.transfer(ir, point, &mut Mapping::new());
        }
        if !at.touches(self.link) {
            let (arena, journal) = ir.edit_op(self);
            journal.note(Change::Moved(self));
            arena.detach_op(self.link, journal);
            arena.attach_op(self.link, at);
        }
        self
    }

    /// Changes its kind and its inherent attributes, and nothing else. Missing slots stay empty.
    #[track_caller]
    pub fn set_kind(self, ir: &mut Ir, info: &'static OpInfo, slots: &[Option<Attribute>]) {
        let (arena, journal) = ir.edit_op(self);
        journal.note(Change::Modified(self));
        let data = &mut arena.ops[self.link];
        let was_isolated = data.info.flags().is_isolated_from_above();
        arena.slots.release(data.slot_run());
        let run =
            arena.slots.alloc_with(info.attrs().len(), |slot| slots.get(slot).copied().flatten());
        (data.info, data.slots) = (info, run.start);
        if was_isolated != info.flags().is_isolated_from_above() {
            for index in 0..self.regions(ir).len() {
                let region = self.take_region(ir, index);
                self.set_region(ir, index, region);
            }
        }
    }

    /// Makes the detached `regions` its list of regions.
    pub(super) fn give_regions(self, ir: &mut Ir, regions: &[Region]) {
        let adopted: SmallVec<[Region; 2]> =
            regions.iter().map(|region| region.adopt(ir, self)).collect();
        let arena = ir.arena_mut(self.arena);
        let old = arena.edges_mut(self.link).regions;
        arena.edges_mut(self.link).regions = arena.region_lists.replace(old, &adopted);
    }
}

impl Ir {
    #[cold]
    pub(super) fn note_foreign_uses(&mut self, op: Op) {
        for index in 0..op.operands(self).len() {
            let value = op.operand(self, index);
            if value.arena != op.arena {
                let users = self.foreign_users.get_or_insert_with(value, Vec::new);
                if users.last() != Some(&op) {
                    users.push(op);
                }
            }
        }
    }
}
