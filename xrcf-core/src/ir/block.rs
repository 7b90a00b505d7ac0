//! Blocks: their ops, arguments, edges and place.

use smallvec::SmallVec;

use super::layout::List;
use super::storage::ListRef;
use super::storage::arena::{BlockData, Ends, OpList, Owner, Siblings, ValueData};
use super::{Block, BlockPoint, BlockUse, Change, InsertPoint, Ir, Op, Region, Value};
use crate::context::{Location, Type};

impl Block {
    /// A detached block that can already be branched to, and [moved](Block::move_to) into `region`.
    pub fn new(ir: &mut Ir, region: Region) -> Block {
        ir.edit_region(region);
        Block::place(ir, (region.arena, Siblings::default()))
    }

    /// An empty block at `point`.
    pub fn create(ir: &mut Ir, point: BlockPoint) -> Block {
        Block::place(ir, point.resolve(ir))
    }

    fn place(ir: &mut Ir, (id, at): (u32, Siblings)) -> Block {
        let (arena, journal) = ir.edit(id);
        let link = arena.blocks.insert(|link| BlockData {
            link: Some(link),
            list: arena.lists.insert(|list| OpList { link: Some(list), block: link }),
            siblings: Siblings::default(),
            ops: Ends::default(),
            arguments: ListRef::default(),
            argument_locations: ListRef::default(),
        });
        arena.attach_block(link, at);
        journal.note(Change::Block(arena.block(link)));
        arena.block(link)
    }

    /// Its ops, in order.
    #[inline]
    pub fn ops(self, ir: &Ir) -> impl DoubleEndedIterator<Item = Op> + Clone {
        let (arena, data) = ir.block(self);
        List { nodes: &arena.ops, rest: data.ops }.map(move |link| Op { arena: self.arena, link })
    }

    /// Its first op.
    #[inline]
    pub fn first_op(self, ir: &Ir) -> Option<Op> {
        ir.block(self).1.ops.first.map(|link| Op { arena: self.arena, link })
    }

    /// Its last op.
    #[inline]
    pub fn last_op(self, ir: &Ir) -> Option<Op> {
        ir.block(self).1.ops.last.map(|link| Op { arena: self.arena, link })
    }

    /// Its last op, if that is a terminator or, being of an unknown dialect, may be one.
    #[inline]
    pub fn terminator(self, ir: &Ir) -> Option<Op> {
        self.last_op(ir)
            .filter(|op| op.info(ir).flags().is_terminator() || !op.info(ir).is_registered())
    }

    /// Its first op that has successors but is not its last op, which is invalid.
    pub(crate) fn early_branch(self, ir: &Ir) -> Option<Op> {
        let (arena, data) = ir.block(self);
        let mut ops = List { nodes: &arena.ops, rest: data.ops };
        ops.next_back();
        ops.find(|&op| arena.successors_of(&arena.ops[op]).len != 0).map(|op| arena.op(op))
    }

    /// Whether it has no ops.
    #[inline]
    pub fn is_empty(self, ir: &Ir) -> bool {
        self.first_op(ir).is_none()
    }

    /// Its arguments.
    #[inline]
    pub fn arguments(self, ir: &Ir) -> &[Value] {
        let (arena, data) = ir.block(self);
        &arena.value_lists[data.arguments]
    }

    /// The argument at `index`, which must exist.
    #[inline]
    pub fn argument(self, ir: &Ir, index: usize) -> Value {
        self.arguments(ir)[index]
    }

    /// The types of its arguments.
    #[inline]
    pub fn argument_types(
        self,
        ir: &Ir,
    ) -> impl ExactSizeIterator<Item = Type> + DoubleEndedIterator + Clone {
        self.arguments(ir).iter().map(|value| value.ty(ir))
    }

    /// Appends an argument.
    pub fn add_argument(self, ir: &mut Ir, ty: Type, location: Location) -> Value {
        self.insert_argument(ir, self.arguments(ir).len(), ty, location)
    }

    /// Inserts an argument at `index`.
    pub fn insert_argument(self, ir: &mut Ir, index: usize, ty: Type, location: Location) -> Value {
        let (arena, journal) = ir.edit_block(self);
        journal.note(Change::Block(self));
        let link =
            arena.values.insert(|link| ValueData::new(link, ty, Owner::Block(self.link), index));
        let value = Value { arena: self.arena, link };
        let data = &mut arena.blocks[self.link];
        data.arguments = arena.value_lists.insert(data.arguments, index, value);
        data.argument_locations = arena.locations.insert(data.argument_locations, index, location);
        for (index, later) in arena.value_lists[data.arguments].iter().enumerate().skip(index + 1) {
            arena.values[later.link].set_index(index);
        }
        value
    }

    /// Erases each argument whose index `erase` accepts. They must be unused.
    #[track_caller]
    pub fn erase_arguments(self, ir: &mut Ir, mut erase: impl FnMut(usize) -> bool) {
        let (arena, journal) = ir.edit_block(self);
        journal.note(Change::Block(self));
        let BlockData { arguments, argument_locations, .. } = arena.blocks[self.link];
        let mut values = SmallVec::<[Value; 8]>::new();
        let mut locations = SmallVec::<[Location; 8]>::new();
        for (index, &value) in arena.value_lists[arguments].iter().enumerate() {
            if erase(index) {
                let unused = arena.is_unused(value.link);
                assert!(unused, "block argument {index} was erased while it was still used");
                arena.values.remove(value.link);
            } else {
                arena.values[value.link].set_index(values.len());
                values.push(value);
                locations.push(arena.locations[argument_locations][index]);
            }
        }
        let data = &mut arena.blocks[self.link];
        data.arguments = arena.value_lists.replace(data.arguments, &values);
        data.argument_locations = arena.locations.replace(data.argument_locations, &locations);
    }

    /// The blocks that its last op may branch to.
    #[inline]
    pub fn successors(self, ir: &Ir) -> &[Block] {
        self.last_op(ir).map_or(&[], |op| op.successors(ir))
    }

    /// The branches to it, newest first.
    #[inline]
    pub fn uses(self, ir: &Ir) -> impl Iterator<Item = BlockUse> + Clone {
        let arena = ir.block(self).0;
        arena.block_uses.of(self.link).map(|(at, op)| BlockUse {
            op: arena.op(op),
            index: at - arena.successors_of(&arena.ops[op]).start as usize,
        })
    }

    /// The block of each branch to it; one that branches to it twice comes twice.
    #[inline]
    pub fn predecessors(self, ir: &Ir) -> impl Iterator<Item = Block> + Clone {
        let arena = ir.block(self).0;
        arena.block_uses.of(self.link).filter_map(|(_, op)| arena.block_of(&arena.ops[op]))
    }

    /// The branch to it, if there is exactly one.
    pub fn single_use(self, ir: &Ir) -> Option<BlockUse> {
        let mut uses = self.uses(ir);
        uses.next().filter(|_| uses.next().is_none())
    }

    /// Whether nothing branches to it.
    #[inline]
    pub fn is_unused(self, ir: &Ir) -> bool {
        ir.block(self).0.block_uses.first(self.link).is_none()
    }

    /// Makes all branches to it go to `new`.
    pub fn replace_all_uses(self, ir: &mut Ir, new: Block) {
        let uses: SmallVec<[BlockUse; 4]> = self.uses(ir).collect();
        for BlockUse { op, index } in uses {
            op.set_successor(ir, index, new);
        }
    }

    /// The region that holds it, unless it is detached.
    #[inline]
    pub fn region(self, ir: &Ir) -> Option<Region> {
        ir.block(self).1.siblings.parent.map(|link| Region { arena: self.arena, link })
    }

    /// The op that holds it.
    #[inline]
    pub fn parent(self, ir: &Ir) -> Option<Op> {
        self.region(ir)?.parent(ir)
    }

    /// Whether it is the first block of a region.
    #[inline]
    pub fn is_entry(self, ir: &Ir) -> bool {
        let at = ir.block(self).1.siblings;
        at.parent.is_some() && at.prev.is_none()
    }

    /// The block after it in its region.
    #[inline]
    pub fn next(self, ir: &Ir) -> Option<Block> {
        ir.block(self).1.siblings.next.map(|link| Block { arena: self.arena, link })
    }

    /// The block before it in its region.
    #[inline]
    pub fn prev(self, ir: &Ir) -> Option<Block> {
        ir.block(self).1.siblings.prev.map(|link| Block { arena: self.arena, link })
    }

    /// Moves it to `point`, which must be inside the same isolated region, in constant time.
    /// [`Region::move_blocks`] reaches other isolated regions too.
    #[track_caller]
    pub fn move_to(self, ir: &mut Ir, point: BlockPoint) {
        let (id, at) = point.resolve(ir);
        assert_eq!(id, self.arena, "a single block cannot leave its isolated region");
        if !at.touches(self.link) {
            let (arena, journal) = ir.edit_block(self);
            journal.note(Change::Block(self));
            arena.detach_block(self.link);
            arena.attach_block(self.link, at);
        }
    }

    /// Moves `op` and all that follows it to a new block after this one, and returns that.
    ///
    /// It takes time for each op of the shorter part.
    #[track_caller]
    pub fn split_before(self, ir: &mut Ir, op: Op) -> Block {
        assert_eq!(op.block(ir), Some(self), "a block is split at one of its own ops");
        let tail = Block::create(ir, BlockPoint::After(self));
        ir.arena_mut(self.arena).split_ops(self.link, op.link, tail.link);
        tail
    }

    /// Moves its ops to `point`, replaces its arguments by `arguments`, and erases it.
    /// Nothing may branch to it.
    #[track_caller]
    pub fn inline_at(self, ir: &mut Ir, mut point: InsertPoint, arguments: &[Value]) {
        assert_eq!(arguments.len(), self.arguments(ir).len(), "each block argument needs a value");
        assert_ne!(point.block(ir), Some(self), "misused API: a block cannot move into itself");
        for (index, &value) in arguments.iter().enumerate() {
            self.argument(ir, index).replace_all_uses(ir, value);
        }
        // Joining a row of blocks from its end would otherwise move the same ops again and again.
        if let InsertPoint::End(head) = point
            && head.arena == self.arena
            && self.ops(ir).nth(32).is_some()
            && self.ops(ir).nth(head.ops(ir).zip(self.ops(ir)).count()).is_some()
        {
            while let Some(op) = head.last_op(ir) {
                op.move_to(ir, InsertPoint::Start(self));
            }
            ir.arena_mut(self.arena).swap_ops(head.link, self.link);
        }
        while let Some(op) = self.first_op(ir) {
            point = InsertPoint::After(op.move_to(ir, point));
        }
        self.erase(ir);
    }
}
