//! Reading and changing an op: its kind, operands, results, successors, regions and place.

use smallvec::SmallVec;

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
        if let Some(header) = ir.header_overlay(self) {
            return header.location;
        }
        let (arena, data) = ir.op(self);
        arena.location(data.location)
    }

    /// Changes its location.
    pub fn set_location(self, ir: &mut Ir, location: Location) {
        match ir.header_overlay_mut(self) {
            Some(header) => header.location = location,
            None => {
                let arena = ir.edit_op(self).0;
                arena.release_location(self.link);
                arena.ops[self.link].location = arena.new_location(location);
            }
        }
    }

    /// An error at its location, whose message starts `'dialect.op' op`.
    #[cold]
    pub fn error(self, ir: &Ir, message: impl std::fmt::Display) -> Diagnostic {
        Diagnostic::error(ir, self.location(ir), format!("'{}' op {message}", self.name(ir)))
    }

    /// Its operands.
    #[inline]
    pub fn operands(self, ir: &Ir) -> &[Value] {
        let (arena, data) = ir.op(self);
        &arena.operands[data.operands()]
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
        let at = arena.ops[self.link].operands().start as usize + index;
        journal.note(Change::UseRemoved(arena.unlink_operand(at)));
        journal.note(Change::Modified(self));
        arena.operands.items[at] = value;
        if !arena.link_operand(at, value) {
            ir.note_foreign_uses(self);
        }
    }

    /// Replaces all its operands. Segment sizes, if it has any, are the caller's to keep right.
    #[track_caller]
    pub fn set_operands(self, ir: &mut Ir, operands: &[Value]) {
        let (arena, journal) = ir.edit_op(self);
        journal.note(Change::Modified(self));
        let old = arena.ops[self.link].operands();
        for at in old.range() {
            journal.note(Change::UseRemoved(arena.unlink_operand(at)));
        }
        arena.operands.release(old);
        let (new, are_native) = arena.new_operands(self.link, operands);
        arena.ops[self.link].set_operands(new);
        if !are_native {
            ir.note_foreign_uses(self);
        }
    }

    /// Puts `values` in the place of the operands in `range`, which inserts or erases operands.
    pub fn splice_operands(self, ir: &mut Ir, range: std::ops::Range<usize>, values: &[Value]) {
        assert!(range.start <= range.end, "misused API: the range of operands is reversed");
        let old = self.operands(ir);
        let parts = [&old[..range.start], values, &old[range.end..]];
        let new: SmallVec<[Value; 8]> = parts.into_iter().flatten().copied().collect();
        self.set_operands(ir, &new);
    }

    /// Its results.
    #[inline]
    pub fn results(self, ir: &Ir) -> &[Value] {
        let (arena, data) = ir.op(self);
        arena.results_of(data)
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
        arena.results_of(data).iter().map(|value| arena.values[value.link].ty)
    }

    /// Gives it one more result, after the others. Segment sizes are the caller's to keep right.
    pub fn add_result(self, ir: &mut Ir, ty: Type) -> Value {
        let (arena, journal) = ir.edit_op(self);
        journal.note(Change::Modified(self));
        let index = arena.results_of(&arena.ops[self.link]).len();
        let value = arena.new_result(self.link, index, ty);
        match arena.ops[self.link].result {
            Some(first) => arena.set_results(self.link, &[first, value]),
            None if index == 0 => arena.ops[self.link].result = Some(value),
            None => {
                let old = arena.extras_mut(self.link).results;
                arena.extras_mut(self.link).results = arena.value_lists.insert(old, index, value);
            }
        }
        value
    }

    /// As [`erase_results`](Self::erase_results), which also keeps the sizes of fields.
    #[track_caller]
    pub(crate) fn erase_result_values(self, ir: &mut Ir, mut erase: impl FnMut(usize) -> bool) {
        let (arena, journal) = ir.edit_op(self);
        journal.note(Change::Modified(self));
        let old = SmallVec::<[Value; 8]>::from_slice(arena.results_of(&arena.ops[self.link]));
        let mut kept = SmallVec::<[Value; 8]>::new();
        for (index, &value) in old.iter().enumerate() {
            if erase(index) {
                let is_unused = arena.is_unused(value.link);
                assert!(
                    is_unused,
                    "misused API: result {index} was erased while it was still used"
                );
                arena.values.remove(value.link);
            } else {
                arena.values[value.link].set_index(kept.len());
                kept.push(value);
            }
        }
        arena.set_results(self.link, &kept);
    }

    /// Whether none of its results is used.
    #[inline]
    pub fn is_unused(self, ir: &Ir) -> bool {
        self.view(ir).is_unused()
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
        if count > 1 && values.iter().any(|value| self.defines(ir, *value)) {
            return self.permute_uses(ir, values);
        }
        for (index, &value) in values.iter().enumerate() {
            self.result(ir, index).replace_all_uses(ir, value);
        }
    }

    fn defines(self, ir: &Ir, value: Value) -> bool {
        self.arena == value.arena && value.defining_op(ir) == Some(self)
    }

    /// Finds all uses first, since one that has been replaced would be replaced again.
    #[cold]
    fn permute_uses(self, ir: &mut Ir, values: &[Value]) {
        let mut uses = Vec::new();
        for (result, &new) in self.results(ir).iter().zip(values) {
            uses.extend(result.uses(ir).map(|it| (it, new)));
        }
        uses.into_iter().for_each(|(it, new)| it.op.set_operand(ir, it.index, new));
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
        &arena.successors[arena.successors_of(data)]
    }

    /// Makes the successor at `index` be `block`.
    #[track_caller]
    pub fn set_successor(self, ir: &mut Ir, index: usize, block: Block) {
        let (arena, journal) = ir.edit_op(self);
        journal.note(Change::Modified(self));
        let at = arena.successors_of(&arena.ops[self.link]).range().nth(index);
        let at = at.expect("the op has no successor at this index");
        journal.note(Change::EdgeRemoved(arena.unlink_successor(at)));
        arena.successors.items[at] = block;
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
        let run = arena.extras_mut(self.link).regions;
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
        self.view(ir).parent_region()
    }

    /// The op that holds it.
    #[inline]
    pub fn parent(self, ir: &Ir) -> Option<Op> {
        self.view(ir).parent()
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
        if !self.regions(ir).is_empty() {
            let parent = point.block(ir).and_then(|block| block.parent(ir));
            let is_inside = parent.is_some_and(|parent| self.contains(ir, parent));
            assert!(!is_inside, "misused API: an op cannot move into its own body");
        }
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
        let was_isolated = self.info(ir).flags().is_isolated_from_above();
        let (arena, journal, cx) = ir.edit_in_context(self.arena);
        journal.note(Change::Modified(self));
        arena.release_slots(self.link);
        let slots = arena.new_slots(cx, info, slots);
        arena.ops[self.link].info = info;
        arena.set_slots_word(self.link, slots);
        if was_isolated != info.flags().is_isolated_from_above() {
            for index in 0..self.regions(ir).len() {
                let region = self.take_region(ir, index);
                self.set_region(ir, index, region);
            }
        }
    }

    /// Takes all its regions away, which leaves it fit only to be erased.
    pub(super) fn take_regions(self, ir: &mut Ir) -> SmallVec<[Region; 2]> {
        let regions = SmallVec::<[Region; 2]>::from_slice(self.regions(ir));
        for region in &regions {
            ir.arena_mut(region.arena).regions[region.link].parent = None;
            ir.arena_mut(self.arena).nested -= u32::from(region.arena != self.arena);
        }
        let arena = ir.arena_mut(self.arena);
        let list = std::mem::take(&mut arena.extras_mut(self.link).regions);
        arena.region_lists.release(list);
        regions
    }

    /// Makes the detached `regions` its list of regions.
    pub(crate) fn give_regions(self, ir: &mut Ir, regions: &[Region]) {
        let mut adopted = SmallVec::<[Region; 2]>::new();
        regions.iter().for_each(|region| adopted.push(region.adopt(ir, self)));
        let arena = ir.arena_mut(self.arena);
        let old = arena.extras_mut(self.link).regions;
        arena.extras_mut(self.link).regions = arena.region_lists.replace(old, &adopted);
    }
}

impl Ir {
    #[cold]
    pub(super) fn note_foreign_uses(&mut self, op: Op) {
        for index in 0..op.operands(self).len() {
            let value = op.operand(self, index);
            if value.arena != op.arena {
                self.check_origin(value.arena);
                let users = self.foreign_users.get_or_insert_with(value, Vec::new);
                if users.last() != Some(&op) {
                    users.push(op);
                }
            }
        }
    }
}
