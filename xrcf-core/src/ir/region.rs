//! Regions, and which arena each one lives in.

use super::layout::List;
use super::storage::arena::{Ends, RegionData};
use super::{Block, BlockPoint, InsertPoint, Ir, Mapping, Op, Region, Visibility};
use crate::context::OpInfo;

impl Region {
    /// An empty, detached region for an op of kind `info` that will be created at `point`.
    pub fn new(ir: &mut Ir, info: &OpInfo, point: InsertPoint) -> Region {
        let arena = point.resolve(ir).0;
        Region::new_in(ir, info, arena)
    }

    /// An empty, detached region for an op that is isolated from above, wherever that will be.
    pub fn new_isolated(ir: &mut Ir) -> Region {
        let id = ir.new_arena();
        // Most functions have no other region, and a first `push` would make space for four.
        ir.arena_mut(id).regions.records.reserve_exact(1);
        let region = Region::alloc(ir, id);
        ir.arena_mut(id).root = Some(region.link);
        region
    }

    pub(super) fn new_in(ir: &mut Ir, info: &OpInfo, arena: u32) -> Region {
        match info.flags().is_isolated_from_above() {
            true => Region::new_isolated(ir),
            false => Region::alloc(ir, arena),
        }
    }

    fn alloc(ir: &mut Ir, arena: u32) -> Region {
        let empty = |link| RegionData { link: Some(link), parent: None, blocks: Ends::default() };
        Region { arena, link: ir.arena_mut(arena).regions.insert(empty) }
    }

    /// Makes `op` the parent of this region, or of a copy if this one is in the wrong arena.
    #[track_caller]
    pub(super) fn adopt(self, ir: &mut Ir, op: Op) -> Region {
        assert!(self.parent(ir).is_none(), "a region was given to an op while another op held it");
        let info = op.info(ir);
        let suits = match info.flags().is_isolated_from_above() {
            true => self.is_isolated(ir),
            false => self.arena == op.arena,
        };
        let region = if suits { self } else { Region::new_in(ir, info, op.arena) };
        if !suits {
            self.move_blocks(ir, BlockPoint::End(region));
            self.erase(ir);
        }
        ir.arena_mut(region.arena).regions[region.link].parent = Some(op);
        ir.arena_mut(op.arena).nested += u32::from(region.arena != op.arena);
        region
    }

    /// Whether it belongs to, or was made for, an op that is isolated from above.
    pub fn is_isolated(self, ir: &Ir) -> bool {
        ir.region(self).0.root == Some(self.link)
    }

    /// The op that holds it, unless it is detached.
    #[inline]
    pub fn parent(self, ir: &Ir) -> Option<Op> {
        ir.region(self).1.parent
    }

    /// The region that holds its op.
    #[inline]
    pub fn parent_region(self, ir: &Ir) -> Option<Region> {
        self.parent(ir)?.parent_region(ir)
    }

    /// Whether `other` is this region, or is somewhere inside it.
    pub fn contains(self, ir: &Ir, other: Region) -> bool {
        std::iter::successors(Some(other), |region| region.parent_region(ir))
            .any(|region| region == self)
    }

    /// Its blocks, in order.
    #[inline]
    pub fn blocks(self, ir: &Ir) -> impl DoubleEndedIterator<Item = Block> + Clone {
        let (arena, data) = ir.region(self);
        List { nodes: &arena.blocks, rest: data.blocks }
            .map(move |link| Block { arena: self.arena, link })
    }

    /// The ops of its blocks, in order, without those nested in them.
    #[inline]
    pub fn ops(self, ir: &Ir) -> impl DoubleEndedIterator<Item = Op> + Clone {
        self.blocks(ir).flat_map(|block| block.ops(ir))
    }

    /// Its first block.
    #[inline]
    pub fn entry(self, ir: &Ir) -> Option<Block> {
        self.blocks(ir).next()
    }

    /// Its block, if it has exactly one.
    #[inline]
    pub fn single_block(self, ir: &Ir) -> Option<Block> {
        let mut blocks = self.blocks(ir);
        blocks.next().filter(|_| blocks.next().is_none())
    }

    /// Whether it has no blocks. A nested pass may ask this of the siblings of its op too.
    #[inline]
    pub fn is_empty(self, ir: &Ir) -> bool {
        ir.was_empty_when_lent(self).unwrap_or_else(|| self.entry(ir).is_none())
    }

    /// Adds an empty block at its end.
    pub fn append_block(self, ir: &mut Ir) -> Block {
        Block::create(ir, BlockPoint::End(self))
    }

    /// Moves all its blocks to `point`, and returns the first of them.
    ///
    /// Within one isolated region all handles stay valid. To reach another, the contents are copied
    /// and the originals erased.
    #[track_caller]
    pub fn move_blocks(self, ir: &mut Ir, mut point: BlockPoint) -> Option<Block> {
        let target = match point {
            BlockPoint::Before(block) | BlockPoint::After(block) => block.region(ir),
            BlockPoint::Start(region) | BlockPoint::End(region) => Some(region),
        };
        let mut around = std::iter::successors(target, |it| it.parent(ir)?.parent_region(ir));
        assert!(around.all(|it| it != self), "misused API: a region cannot move into itself");
        if point.resolve(ir).0 != self.arena {
            return self.transfer_blocks(ir, point, &mut Mapping::new());
        }
        let first = self.entry(ir);
        while let Some(block) = self.entry(ir) {
            block.move_to(ir, point);
            point = BlockPoint::After(block);
        }
        first
    }
}

impl Op {
    /// Whether it stands in the entry block of a public function, where no branch or loop guards it.
    ///
    /// A check that refuses the value of a constant operand asks this first. Elsewhere a pass may
    /// have brought that constant to an op that never runs with it.
    pub fn is_unguarded(self, ir: &Ir) -> bool {
        let is_open = |op: Op| {
            op.info(ir).flags().is_isolated_from_above() && op.visibility(ir) == Visibility::Public
        };
        let entry = self.parent_region(ir).and_then(|region| region.entry(ir));
        entry == self.block(ir) && self.parent(ir).is_none_or(is_open)
    }

    /// The innermost op around it that is isolated from above, in constant time.
    pub(crate) fn isolated_parent(self, ir: &Ir) -> Option<Op> {
        let arena = ir.op(self).0;
        arena.regions[arena.root?].parent
    }
}
