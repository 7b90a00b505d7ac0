//! Copying ops and regions, which is also how they move from one arena to another.

use smallvec::SmallVec;

use crate::ir::{
    Block, BlockMap, BlockPoint, Builder, InsertPoint, Ir, Op, OpMap, OpState, Region, Value,
    ValueMap,
};

/// Says what stands for each value, block and op in a copy.
///
/// Copying reads it, to replace what the copied ops refer to, and adds all that it creates.
#[derive(Clone, Default, Debug)]
#[non_exhaustive]
pub struct Mapping {
    /// The copy of each value.
    pub values: ValueMap<Value>,
    /// The copy of each block.
    pub blocks: BlockMap<Block>,
    /// The copy of each op.
    pub ops: OpMap<Op>,
}

impl Mapping {
    /// An empty mapping.
    pub fn new() -> Self {
        Mapping::default()
    }

    /// What stands for `value`: its copy, or else itself.
    #[inline]
    pub fn value(&self, value: Value) -> Value {
        self.values.get(value).copied().unwrap_or(value)
    }

    /// What stands for `block`: its copy, or else itself.
    #[inline]
    pub fn block(&self, block: Block) -> Block {
        self.blocks.get(block).copied().unwrap_or(block)
    }

    /// Forgets everything, keeping the memory.
    pub fn clear(&mut self) {
        self.values.clear();
        self.blocks.clear();
        self.ops.clear();
    }
}

/// Creates all ops first and fills in their references last, since those may point forwards.
struct Copier<'a> {
    ir: &'a mut Ir,
    /// Where the originals are, if not in `ir`.
    source: Option<&'a Ir>,
    mapping: &'a mut Mapping,
    /// Whether the original is about to be erased, so that its isolated regions can be taken.
    moving: bool,
    /// Blocks whose ops are still to be copied, and where to.
    unfilled: SmallVec<[(Block, InsertPoint); 4]>,
    copies: SmallVec<[(Op, Op); 4]>,
}

impl<'a> Copier<'a> {
    fn new(ir: &'a mut Ir, mapping: &'a mut Mapping, moving: bool) -> Self {
        let (unfilled, copies) = (SmallVec::new(), SmallVec::new());
        Copier { ir, source: None, mapping, moving, unfilled, copies }
    }

    fn source(&self) -> &Ir {
        self.source.unwrap_or(self.ir)
    }

    fn op(&mut self, op: Op, point: InsertPoint) -> Op {
        let mut state = OpState::of(self.source(), op);
        state.operands.clear();
        state.successors.clear();
        if self.moving && state.info.flags().is_isolated_from_above() {
            state.regions.extend(op.take_regions(self.ir));
        }
        for index in 0..op.regions(self.source()).len() {
            let copy = Region::new(self.ir, state.info, point);
            self.blocks(op.region(self.source(), index), BlockPoint::End(copy), false);
            state.regions.push(copy);
        }
        let copy = Op::create(self.ir, point, &state);
        for (&old, &new) in
            op.results(self.source.unwrap_or(self.ir)).iter().zip(copy.results(self.ir))
        {
            self.mapping.values.insert(old, new);
        }
        self.mapping.ops.insert(op, copy);
        self.copies.push((op, copy));
        copy
    }

    fn blocks(&mut self, region: Region, mut point: BlockPoint, outermost: bool) -> Option<Block> {
        let blocks: SmallVec<[Block; 4]> = region.blocks(self.source()).collect();
        for &block in &blocks {
            let copy = Block::create(self.ir, point);
            let omit_mapped = outermost && block == blocks[0];
            for index in 0..block.arguments(self.source()).len() {
                let old = block.argument(self.source(), index);
                if !(omit_mapped && self.mapping.values.contains_key(old)) {
                    let (ty, location) = (old.ty(self.source()), old.location(self.source()));
                    let new = copy.add_argument(self.ir, ty, location);
                    self.mapping.values.insert(old, new);
                }
            }
            self.mapping.blocks.insert(block, copy);
            self.unfilled.push((block, InsertPoint::End(copy)));
            point = BlockPoint::After(copy);
        }
        blocks.first().map(|&entry| self.mapping.block(entry))
    }

    fn finish(mut self) {
        let mut done = 0;
        while let Some(&(block, point)) = self.unfilled.get(done) {
            let mut next = block.first_op(self.source());
            while let Some(op) = next {
                next = op.next(self.source());
                // An op may be copied into its own body; that copy is not part of the original.
                if self.source.is_some() || self.copies.first().is_none_or(|first| first.1 != op) {
                    self.op(op, point);
                }
            }
            done += 1;
        }
        let Copier { ir, source, mapping, copies, .. } = self;
        for (op, copy) in copies {
            let original = source.unwrap_or(ir);
            if op.operands(original).is_empty() && op.successors(original).is_empty() {
                continue;
            }
            assert!(
                source.is_none()
                    || op.operands(original).iter().all(|&it| mapping.values.contains_key(it))
                        && op
                            .successors(original)
                            .iter()
                            .all(|&it| mapping.blocks.contains_key(it)),
                "misused API: '{}' uses a value or block that the other `Ir` lacks; put it in the mapping",
                op.name(original)
            );
            let operands: SmallVec<[Value; 4]> =
                op.operands(original).iter().map(|&old| mapping.value(old)).collect();
            let successors: SmallVec<[Block; 2]> =
                op.successors(original).iter().map(|&old| mapping.block(old)).collect();
            copy.set_operands(ir, &operands);
            if !successors.is_empty() {
                copy.set_successors(ir, &successors);
            }
        }
    }
}

impl Op {
    /// Copies it, with all that it holds, to `point`.
    pub fn clone_to(self, ir: &mut Ir, point: InsertPoint, mapping: &mut Mapping) -> Op {
        let mut copier = Copier::new(ir, mapping, false);
        let copy = copier.op(self, point);
        copier.finish();
        copy
    }

    /// Copies it, with all that it holds, from `source` to `point` in `target`.
    ///
    /// ```
    /// use xrcf_core::{ir::Mapping, parse_source, prelude::*};
    ///
    /// let cx = Context::new(Registry::new());
    /// let library = parse_source("module @library {}", &cx)?;
    /// let mut ir = Ir::new(&cx);
    /// let program = ModuleOp::new(&mut ir);
    /// let end = InsertPoint::End(program.body_block(&ir));
    /// library.root.clone_into_ir(&library.ir, &mut ir, end, &mut Mapping::new());
    /// assert!(program.display(&ir).to_string().contains("module @library"));
    /// # Ok::<(), Diagnostics>(())
    /// ```
    ///
    /// # Panics
    /// If the two have different contexts, or `mapping` lacks a value from outside the op.
    pub fn clone_into_ir(
        self,
        source: &Ir,
        target: &mut Ir,
        point: InsertPoint,
        mapping: &mut Mapping,
    ) -> Op {
        assert!(source.is_same(target), "misused API: the two `Ir`s have different contexts");
        let mut copier = Copier { source: Some(source), ..Copier::new(target, mapping, false) };
        let copy = copier.op(self, point);
        copier.finish();
        copy
    }

    /// Moves it to `point` by copying, and records the new handles in `mapping`.
    /// Isolated regions inside it move as they are.
    pub fn transfer(self, ir: &mut Ir, point: InsertPoint, mapping: &mut Mapping) -> Op {
        let mut copier = Copier::new(ir, mapping, true);
        let copy = copier.op(self, point);
        copier.finish();
        let results = SmallVec::<[Value; 4]>::from_slice(copy.results(ir));
        self.replace(ir, &results);
        copy
    }
}

impl Region {
    /// Copies its blocks to `point`, and returns the copy of the entry block.
    ///
    /// Arguments of the entry block that `mapping` already has a value for are left out.
    pub fn clone_blocks(
        self,
        ir: &mut Ir,
        point: BlockPoint,
        mapping: &mut Mapping,
    ) -> Option<Block> {
        self.copy_blocks(Copier::new(ir, mapping, false), point)
    }

    /// As [`Region::clone_blocks`], but leaves this region empty.
    pub fn transfer_blocks(
        self,
        ir: &mut Ir,
        point: BlockPoint,
        mapping: &mut Mapping,
    ) -> Option<Block> {
        let entry = self.copy_blocks(Copier::new(ir, mapping, true), point);
        self.redirect_foreign_uses(ir, mapping);
        self.clear(ir);
        entry
    }

    /// Moves the ops of the only block of this detached, isolated region to the end of a block or
    /// before an op, and erases the region.
    pub(crate) fn transfer_ops(self, ir: &mut Ir, point: InsertPoint, mapping: &mut Mapping) {
        // The functions lie far apart, and these reads can all wait for memory at once.
        for region in self.ops(ir).flat_map(|op| op.regions(ir)) {
            std::hint::black_box(region.parent(ir));
        }
        let mut copier = Copier::new(ir, mapping, true);
        copier.unfilled.extend(self.entry(copier.ir).map(|block| (block, point)));
        copier.finish();
        self.redirect_foreign_uses(ir, mapping);
        self.erase(ir);
    }

    /// Has the ops of other isolated regions that use its values use the copies.
    fn redirect_foreign_uses(self, ir: &mut Ir, mapping: &Mapping) {
        if ir.foreign_users.is_empty() {
            return;
        }
        let arguments = self.blocks(ir).flat_map(|block| block.arguments(ir));
        let values = arguments.chain(self.ops(ir).flat_map(|op| op.results(ir))).copied();
        let used: Vec<Value> = values.filter(|&it| ir.foreign_users.contains_key(it)).collect();
        used.into_iter().for_each(|value| value.replace_all_uses(ir, mapping.value(value)));
    }

    fn copy_blocks(self, mut copier: Copier<'_>, point: BlockPoint) -> Option<Block> {
        let entry = copier.blocks(self, point, true);
        copier.finish();
        entry
    }
}

impl Builder<'_> {
    /// Copies `op`, with all that it holds, to the insertion point.
    pub fn clone_op(&mut self, op: Op, mapping: &mut Mapping) -> Op {
        let point = self.point();
        let copy = op.clone_to(self, point, mapping);
        self.step_over(copy);
        copy
    }
}
