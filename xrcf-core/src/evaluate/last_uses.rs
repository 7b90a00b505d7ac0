//! Finds the uses after which a tensor is dead.
//!
//! Such a use may take the tensor and change it in place. Otherwise a loop that fills a tensor
//! would copy it in every round.

use std::collections::HashSet;

use crate::interfaces::LoopLike;
use crate::ir::parallel::stack::descend;
use crate::ir::{Block, BlockMap, Ir, Op, Region, Value, ValueSet};
use crate::types::TensorType;

#[derive(Default)]
pub(super) struct LastUses(HashSet<(Op, Value), foldhash::fast::FixedState>);

impl LastUses {
    pub fn new(ir: &Ir, body: Region, values: &ValueSet) -> Self {
        if !values.iter().any(|value| value.ty(ir).is::<TensorType>(ir)) {
            return Self::default();
        }
        let (open, read, shared, found) = Default::default();
        let mut search = Search { ir, open, read, shared, found };
        body.blocks(ir).for_each(|block| search.block(block, block, 0));
        let Search { found, shared, .. } = search;
        LastUses(found.into_iter().filter(|&(_, value)| !shared.contains(value)).collect())
    }

    #[inline]
    pub fn contains(&self, user: Op, value: Value) -> bool {
        !self.0.is_empty() && self.0.contains(&(user, value))
    }
}

/// Goes through a function backwards.
struct Search<'a> {
    ir: &'a Ir,
    /// The blocks around the place, each with the outermost one that runs at least as often.
    open: BlockMap<Block>,
    /// What is read after the place.
    read: ValueSet,
    /// What goes from one block to another of its region, which this search does not follow.
    shared: ValueSet,
    found: Vec<(Op, Value)>,
}

impl Search<'_> {
    fn block(&mut self, block: Block, scope: Block, depth: u32) {
        let ir = self.ir;
        self.open.insert(block, scope);
        for op in block.ops(ir).rev() {
            if !op.regions(ir).is_empty() {
                descend(depth, || self.regions(op, scope, depth + 1));
            }
            let first = self.found.len();
            let mut repeated = ValueSet::new();
            let before = self.read.len();
            for &value in op.operands(ir).iter().filter(|it| it.ty(ir).is::<TensorType>(ir)) {
                let home = value.block(ir).and_then(|block| self.open.get(block));
                if home.is_none() {
                    self.shared.insert(value);
                }
                if self.read.position(value).is_some_and(|at| at >= before) {
                    repeated.insert(value);
                }
                if self.read.insert(value) && home == Some(&scope) {
                    self.found.push((op, value));
                }
            }
            self.found.extract_if(first.., |found| repeated.contains(found.1)).for_each(drop);
        }
        self.open.remove(block);
    }

    fn regions(&mut self, op: Op, scope: Block, depth: u32) {
        let ir = self.ir;
        let runs_one_once = op.cast::<dyn LoopLike>(ir).is_none() && op.runs_one_region_once(ir);
        let (before, mut read_inside) = (self.read.len(), Vec::new());
        for region in op.regions(ir) {
            match region.single_block(ir).filter(|_| runs_one_once) {
                Some(block) => self.block(block, scope, depth),
                None => region.blocks(ir).for_each(|block| self.block(block, block, depth)),
            }
            // What one side of a conditional reads does not matter to the other.
            while runs_one_once && self.read.len() > before {
                let is_outer =
                    |value: &Value| value.block(ir).is_some_and(|it| self.open.contains_key(it));
                read_inside.extend(self.read.pop().filter(is_outer));
            }
        }
        self.read.extend(read_inside);
    }
}
