//! Dominance of blocks, ops and values.

use crate::ir::{Block, BlockMap, Definition, Ir, Op, Region, RegionMap, Value};

const NONE: u32 = u32::MAX;

/// Which blocks of one region dominate which. Built in near-linear time; queries take constant time.
#[derive(Clone, Debug)]
pub struct DominatorTree {
    /// The reachable blocks, in the order in which a depth-first search finds them.
    nodes: BlockMap<Node>,
    /// The same blocks, each followed by all that it dominates.
    pre_order: Vec<Block>,
    post_order: Vec<Block>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Node {
    /// The position of its immediate dominator in `nodes`.
    parent: u32,
    /// It dominates the blocks at `start..end` of `pre_order`.
    start: u32,
    end: u32,
}

impl DominatorTree {
    /// The tree of `region` as it is now.
    pub fn new(ir: &Ir, region: Region) -> Self {
        let (mut nodes, post_order) = search(ir, region);
        let parents: Vec<u32> = nodes.values().map(|node| node.parent).collect();
        let dominators = immediate_dominators(&parents, |node| {
            let edges = nodes.get_at(node).into_iter().flat_map(|(block, _)| block.uses(ir));
            let branches = edges.filter(|edge| edge.op.next(ir).is_none());
            branches.filter_map(|edge| nodes.position(edge.op.block(ir)?))
        });

        // A dominator is found before all that it dominates, so two sweeps lay out the tree.
        let mut sizes = vec![1; nodes.len()];
        for node in (1..nodes.len()).rev() {
            sizes[dominators[node] as usize] += sizes[node];
        }
        // Children go in reverse post order, so that ranges are handed out from the end.
        let mut offsets = vec![0; nodes.len()];
        let mut left = sizes.clone();
        for node in
            post_order.iter().filter_map(|&block| nodes.position(block)).filter(|&node| node != 0)
        {
            let parent = dominators[node] as usize;
            left[parent] -= sizes[node];
            offsets[node] = left[parent];
        }
        let mut pre_order = post_order.clone();
        for (index, (block, node)) in nodes.iter_mut().enumerate() {
            if index != 0 {
                offsets[index] += offsets[dominators[index] as usize];
            }
            *node = Node {
                parent: dominators[index],
                start: offsets[index],
                end: offsets[index] + sizes[index],
            };
            pre_order[node.start as usize] = block;
        }
        DominatorTree { nodes, pre_order, post_order }
    }

    /// Whether control can get from the entry block to `block`.
    #[inline]
    pub fn is_reachable(&self, block: Block) -> bool {
        self.nodes.contains_key(block)
    }

    /// Whether every path from the entry to `b` goes through `a`. That holds if `b` is `a`, and if
    /// there is no path.
    #[inline]
    pub fn dominates(&self, a: Block, b: Block) -> bool {
        let Some(b) = self.nodes.get(b) else { return true };
        self.nodes.get(a).is_some_and(|a| (a.start..a.end).contains(&b.start))
    }

    /// The closest other block that dominates `block`; none for the entry and unreachable blocks.
    pub fn immediate_dominator(&self, block: Block) -> Option<Block> {
        Some(self.nodes.get_at(self.nodes.get(block)?.parent as usize)?.0)
    }

    /// The blocks whose immediate dominator is `block`.
    pub fn children(&self, block: Block) -> impl Iterator<Item = Block> {
        let (start, end) = self.nodes.get(block).map_or((0, 0), |node| (node.start + 1, node.end));
        let child_at = move |at: u32| (at < end).then(|| self.pre_order[at as usize]);
        std::iter::successors(child_at(start), move |&child| child_at(self.nodes[child].end))
    }

    /// The dominance frontier of each block that has one: the blocks that it does not strictly
    /// dominate, but one of whose predecessors it dominates.
    pub fn frontiers(&self, ir: &Ir) -> BlockMap<Vec<Block>> {
        let mut frontiers = BlockMap::<Vec<Block>>::new();
        for &join in &self.pre_order {
            let dominator = self.immediate_dominator(join);
            for from in join.predecessors(ir).filter(|&from| self.is_reachable(from)) {
                let mut next = Some(from);
                while let Some(block) = next.filter(|_| next != dominator) {
                    let frontier = frontiers.get_or_insert_with(block, Vec::new);
                    if frontier.last() == Some(&join) {
                        break;
                    }
                    frontier.push(join);
                    next = self.immediate_dominator(block);
                }
            }
        }
        frontiers
    }

    /// The reachable blocks, each directly followed by all that it dominates.
    pub fn pre_order(&self) -> &[Block] {
        &self.pre_order
    }

    /// The reachable blocks, each after its predecessors except along the back edges of loops.
    pub fn reverse_post_order(&self) -> impl ExactSizeIterator<Item = Block> + DoubleEndedIterator {
        self.post_order.iter().rev().copied()
    }
}

/// The reachable blocks in depth-first order, each with its parent in the search; and in post order.
fn search(ir: &Ir, region: Region) -> (BlockMap<Node>, Vec<Block>) {
    let (mut nodes, mut post_order) = (BlockMap::new(), Vec::new());
    let Some(entry) = region.entry(ir) else { return (nodes, post_order) };
    nodes.insert(entry, Node { parent: NONE, ..Node::default() });
    let mut path = vec![(entry, 0, entry.successors(ir).iter())];
    while let Some((block, number, successors)) = path.last_mut() {
        let parent = *number;
        match successors.next() {
            Some(&next) if nodes.contains_key(next) || next.region(ir) != Some(region) => {}
            Some(&next) => {
                path.push((next, nodes.len() as u32, next.successors(ir).iter()));
                nodes.insert(next, Node { parent, ..Node::default() });
            }
            None => {
                post_order.push(*block);
                path.pop();
            }
        }
    }
    (nodes, post_order)
}

/// Lengauer and Tarjan's algorithm. Nodes are numbered as a depth-first search has found them, and
/// `parents` is the tree of that search.
pub(super) fn immediate_dominators<I: Iterator<Item = usize>>(
    parents: &[u32],
    predecessors: impl Fn(usize) -> I,
) -> Vec<u32> {
    let count = parents.len();
    let identity = || (0..count as u32).collect();
    let mut forest = Forest {
        semi: identity(),
        best: identity(),
        ancestor: vec![NONE; count],
        path: Vec::new(),
    };
    let mut dominators = vec![NONE; count];
    // For each block, a linked list of those whose semidominator it is.
    let (mut bucket, mut next_in_bucket) = (vec![NONE; count], vec![NONE; count]);
    for (node, &parent) in parents.iter().enumerate().skip(1).rev() {
        for from in predecessors(node) {
            let best = forest.best_on_path(from);
            forest.semi[node] = forest.semi[node].min(forest.semi[best]);
        }
        next_in_bucket[node] =
            std::mem::replace(&mut bucket[forest.semi[node] as usize], node as u32);
        forest.ancestor[node] = parent;
        let mut waiting = std::mem::replace(&mut bucket[parent as usize], NONE);
        while waiting != NONE {
            let at = waiting as usize;
            let best = forest.best_on_path(at);
            dominators[at] = if forest.semi[best] < forest.semi[at] { best as u32 } else { parent };
            waiting = next_in_bucket[at];
        }
    }
    for node in 1..count {
        if dominators[node] != forest.semi[node] {
            dominators[node] = dominators[dominators[node] as usize];
        }
    }
    dominators
}

struct Forest {
    semi: Vec<u32>,
    best: Vec<u32>,
    ancestor: Vec<u32>,
    path: Vec<usize>,
}

impl Forest {
    /// The node with the least semidominator on the way up from `node`; shortens that way.
    fn best_on_path(&mut self, node: usize) -> usize {
        let mut at = node;
        while self.ancestor[at] != NONE && self.ancestor[self.ancestor[at] as usize] != NONE {
            self.path.push(at);
            at = self.ancestor[at] as usize;
        }
        while let Some(at) = self.path.pop() {
            let above = self.ancestor[at] as usize;
            if self.semi[self.best[above] as usize] < self.semi[self.best[at] as usize] {
                self.best[at] = self.best[above];
            }
            self.ancestor[at] = self.ancestor[above];
        }
        self.best[node] as usize
    }
}

/// Answers dominance questions across nested regions, building each region's tree when first needed.
///
/// It stays right while ops come and go, but not once blocks or branches change.
#[derive(Clone, Debug, Default)]
pub struct Dominance {
    trees: RegionMap<DominatorTree>,
}

impl Dominance {
    /// One that has built no tree yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Forgets all trees.
    pub fn clear(&mut self) {
        self.trees.clear();
    }

    /// The tree of `region`.
    pub fn tree(&mut self, ir: &Ir, region: Region) -> &DominatorTree {
        self.trees.get_or_insert_with(region, || DominatorTree::new(ir, region))
    }

    /// Whether control can get to `block` from the entry of its region.
    pub fn is_reachable(&mut self, ir: &Ir, block: Block) -> bool {
        block.is_entry(ir)
            || block.region(ir).is_some_and(|region| self.tree(ir, region).is_reachable(block))
    }

    /// Whether `a` dominates `b`, which may be `a` itself or be nested in an op of `a`'s region.
    pub fn block_dominates(&mut self, ir: &Ir, a: Block, mut b: Block) -> bool {
        let Some(region) = a.region(ir) else { return a == b };
        while b.region(ir) != Some(region) {
            let Some(outer) = b.parent(ir).and_then(|op| op.block(ir)) else { return false };
            b = outer;
        }
        a == b || a.is_entry(ir) || self.tree(ir, region).dominates(a, b)
    }

    /// Whether `a` has run whenever `b` starts. An op does not dominate what it holds, nor itself,
    /// except in a graph region, where order means nothing.
    #[inline]
    pub fn op_dominates(&mut self, ir: &Ir, a: Op, mut b: Op) -> bool {
        let Some(block) = a.block(ir) else { return false };
        loop {
            let Some(other) = b.block(ir) else { return false };
            if other == block {
                return a.is_before(ir, b)
                    || block.region(ir).is_some_and(|region| region.is_graph(ir));
            }
            if other.region(ir) == block.region(ir) {
                return self.block_dominates(ir, block, other);
            }
            let Some(outer) = other.parent(ir) else { return false };
            b = outer;
        }
    }

    /// Whether `op` may use `value`.
    #[inline]
    pub fn value_dominates(&mut self, ir: &Ir, value: Value, op: Op) -> bool {
        match value.definition(ir) {
            Definition::Result(definer, _) => self.op_dominates(ir, definer, op),
            Definition::Argument(block, _) => {
                op.block(ir).is_some_and(|user| self.block_dominates(ir, block, user))
            }
            Definition::Placeholder => false,
        }
    }
}

impl Region {
    /// Whether its ops may use values that are defined later. That is so in the regions of an op
    /// that says so, and in a single block of an op of an unknown dialect.
    pub fn is_graph(self, ir: &Ir) -> bool {
        let allows =
            |op: Op| op.info(ir).flags().has_graph_regions() || !op.info(ir).is_registered();
        self.parent(ir).is_some_and(allows) && self.single_block(ir).is_some()
    }
}
