//! Iterated dominance frontiers, without listing each block's own: in nested loops those add up to
//! the square of the depth.
//!
//! An edge from `u` to `v` puts `v` in the frontier of the dominators of `u` that are at least as
//! deep as `v`. With the edges in the order of the dominator tree, a block's frontier is thus those
//! in one range whose level is low enough, which a tree of minima finds.

use std::ops::Range;

use crate::analysis::DominatorTree;
use crate::ir::{Block, BlockMap, Ir};

/// The level of an edge that no search finds.
const TAKEN: u32 = u32::MAX;

pub(super) struct Frontiers {
    /// The depth of each block in the dominator tree, and the edges from the blocks that it dominates.
    blocks: BlockMap<(u32, Range<usize>)>,
    targets: Vec<Block>,
    /// A heap of the least levels, whose leaves are the edges.
    levels: Vec<u32>,
    /// The leaves that have been taken since the last `reset`, with their levels.
    taken: Vec<(usize, u32)>,
}

impl Frontiers {
    pub fn new(ir: &Ir, tree: &DominatorTree) -> Self {
        let count = tree.pre_order().len();
        let mut blocks = BlockMap::<(u32, Range<usize>)>::with_capacity(count);
        for &block in tree.pre_order() {
            let above = tree.immediate_dominator(block).and_then(|above| blocks.get(above));
            blocks.insert(block, (above.map_or(0, |above| above.0 + 1), 0..0));
        }
        let (mut targets, mut leaves) = (Vec::with_capacity(count), Vec::with_capacity(count));
        // The dominators of the block at hand, and the latest block with an edge to each block.
        let (mut path, mut latest) =
            (Vec::<(usize, Block)>::with_capacity(count), BlockMap::<usize>::with_capacity(count));
        for (number, &block) in tree.pre_order().iter().enumerate() {
            let depth = blocks[block].0;
            path.drain(depth as usize..).for_each(|(_, done)| blocks[done].1.end = targets.len());
            path.push((number, block));
            blocks[block].1.start = targets.len();
            for &target in block.successors(ir) {
                // The dominators that it shares with the source of the last edge have that one.
                let earlier = latest.insert(target, number);
                let shared =
                    earlier.map_or(0, |earlier| path.partition_point(|it| it.0 <= earlier));
                let level = blocks[target].0.max(shared as u32);
                if level <= depth {
                    targets.push(target);
                    leaves.push(level);
                }
            }
        }
        path.into_iter().for_each(|(_, done)| blocks[done].1.end = targets.len());
        let width = leaves.len().next_power_of_two();
        let mut levels = vec![TAKEN; 2 * width];
        levels[width..][..leaves.len()].copy_from_slice(&leaves);
        (1..width).rev().for_each(|node| levels[node] = levels[2 * node].min(levels[2 * node + 1]));
        Frontiers { blocks, targets, levels, taken: Vec::new() }
    }

    /// Appends the frontier of `block` to `found`, apart from what edges have given since the last
    /// [`reset`](Self::reset).
    pub fn take(&mut self, block: Block, found: &mut Vec<Block>) {
        let (depth, edges) = self.blocks[block].clone();
        self.search(1, 0..self.levels.len() / 2, &edges, depth, found);
    }

    pub fn reset(&mut self) {
        while let Some((mut node, level)) = self.taken.pop() {
            while node > 0 && self.levels[node] > level {
                self.levels[node] = level;
                node /= 2;
            }
        }
    }

    fn search(
        &mut self,
        node: usize,
        own: Range<usize>,
        wanted: &Range<usize>,
        depth: u32,
        found: &mut Vec<Block>,
    ) {
        if self.levels[node] > depth || own.end.min(wanted.end) <= own.start.max(wanted.start) {
            return;
        }
        if own.len() == 1 {
            self.taken.push((node, std::mem::replace(&mut self.levels[node], TAKEN)));
            return found.push(self.targets[own.start]);
        }
        let middle = own.start.midpoint(own.end);
        self.search(2 * node, own.start..middle, wanted, depth, found);
        self.search(2 * node + 1, middle..own.end, wanted, depth, found);
        self.levels[node] = self.levels[2 * node].min(self.levels[2 * node + 1]);
    }
}
