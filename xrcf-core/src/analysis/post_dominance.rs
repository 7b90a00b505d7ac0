//! Which blocks every way out of a region has to pass.

use super::dominance::immediate_dominators;
use crate::ir::{Block, BlockSet, Ir, Region};

/// Which blocks of one region post-dominate which. A loop that never ends counts as a way out.
#[derive(Clone, Debug)]
pub struct PostDominatorTree {
    /// Node 0 stands for leaving the region, so a block's number is one more than its position.
    blocks: BlockSet,
    parents: Vec<u32>,
    /// Each node's range of numbers, which holds the ranges of all that it post-dominates.
    ranges: Vec<(u32, u32)>,
}

impl PostDominatorTree {
    /// The tree of `region` as it is now.
    pub fn new(ir: &Ir, region: Region) -> Self {
        let (mut blocks, mut found_from) = (BlockSet::new(), vec![u32::MAX]);
        let exits = region.blocks(ir).filter(|block| block.successors(ir).is_empty());
        for exit in exits.chain(region.blocks(ir).rev()) {
            let mut pending = vec![(exit, 0)];
            while let Some((block, parent)) = pending.pop() {
                if blocks.insert(block) {
                    found_from.push(parent);
                    pending.extend(block.predecessors(ir).map(|from| (from, blocks.len() as u32)));
                }
            }
        }
        let parents = immediate_dominators(&found_from, |node| {
            let successors = blocks.get_at(node - 1).map_or(&[][..], |block| block.successors(ir));
            let numbers = successors.iter().filter_map(|&next| Some(blocks.position(next)? + 1));
            numbers.chain((found_from[node] == 0).then_some(0))
        });
        let mut sizes = vec![1; parents.len()];
        (1..parents.len()).rev().for_each(|node| sizes[parents[node] as usize] += sizes[node]);
        let (mut ranges, mut next) = (vec![(0, sizes[0])], vec![1]);
        for (node, &parent) in parents.iter().enumerate().skip(1) {
            let start = next[parent as usize];
            next[parent as usize] += sizes[node];
            ranges.push((start, start + sizes[node]));
            next.push(start + 1);
        }
        PostDominatorTree { blocks, parents, ranges }
    }

    /// Whether every way out of the region from `b` goes through `a`. That holds if `b` is `a`.
    pub fn post_dominates(&self, a: Block, b: Block) -> bool {
        let range = |block| Some(self.ranges[self.blocks.position(block)? + 1]);
        range(a).zip(range(b)).is_some_and(|(a, b)| (a.0..a.1).contains(&b.0))
    }

    /// The closest other block that post-dominates `block`, if there is one.
    pub fn immediate_post_dominator(&self, block: Block) -> Option<Block> {
        let parent = self.parents[self.blocks.position(block)? + 1] as usize;
        self.blocks.get_at(parent.checked_sub(1)?)
    }
}
