//! Dominance of blocks, ops and values.

use smallvec::SmallVec;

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
        let Search { mut nodes, post_order, edges, last_edges } = Search::of(ir, region);
        let parents: Vec<u32> = nodes.values().map(|node| node.parent).collect();
        let dominators = immediate_dominators(&parents, |node| {
            let edge = |number: u32| edges.get(number as usize);
            let into_node =
                std::iter::successors(edge(last_edges[node]), move |it| edge(it.earlier));
            into_node.map(|it| it.from as usize)
        });

        // A dominator is found before all that it dominates, so two sweeps lay out the tree.
        let mut sizes = vec![1; nodes.len()];
        for node in (1..nodes.len()).rev() {
            sizes[dominators[node] as usize] += sizes[node];
        }
        // Children go in reverse post order, so that ranges are handed out from the end.
        let mut offsets = vec![0; nodes.len()];
        let mut left = sizes.clone();
        for node in post_order.iter().map(|&(_, node)| node as usize).filter(|&node| node != 0) {
            let parent = dominators[node] as usize;
            left[parent] -= sizes[node];
            offsets[node] = left[parent];
        }
        let post_order: Vec<Block> = post_order.into_iter().map(|(block, _)| block).collect();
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

/// A depth-first search of a region, which numbers the blocks as it finds them.
struct Search {
    /// Each with its parent in the search.
    nodes: BlockMap<Node>,
    post_order: Vec<(Block, u32)>,
    edges: Vec<Edge>,
    /// For each block, the position of the last edge into it.
    last_edges: Vec<u32>,
}

struct Edge {
    from: u32,
    /// The position of another edge into the same block.
    earlier: u32,
}

impl Search {
    fn of(ir: &Ir, region: Region) -> Self {
        let count = region.blocks(ir).count();
        let mut search = Search {
            nodes: BlockMap::with_capacity(count),
            post_order: Vec::with_capacity(count),
            edges: Vec::with_capacity(2 * count),
            last_edges: Vec::with_capacity(count),
        };
        let Some(entry) = region.entry(ir) else { return search };
        let mut path = SmallVec::<[_; 16]>::new();
        path.push((entry, search.add(entry, NONE), entry.successors(ir).iter()));
        while let Some(&mut (block, from, ref mut successors)) = path.last_mut() {
            let Some(&next) = successors.next() else {
                search.post_order.push((block, from));
                path.pop();
                continue;
            };
            let number = match search.nodes.position(next) {
                Some(known) => known,
                None if next.region(ir) != Some(region) => continue,
                None => {
                    path.push((next, search.add(next, from), next.successors(ir).iter()));
                    search.nodes.len() - 1
                }
            };
            let earlier =
                std::mem::replace(&mut search.last_edges[number], search.edges.len() as u32);
            search.edges.push(Edge { from, earlier });
        }
        search
    }

    fn add(&mut self, block: Block, parent: u32) -> u32 {
        self.nodes.insert(block, Node { parent, ..Node::default() });
        self.last_edges.push(NONE);
        self.last_edges.len() as u32 - 1
    }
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
        path: SmallVec::new(),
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
    path: SmallVec<[usize; 16]>,
}

impl Forest {
    /// The node with the least semidominator on the way up from `node`; shortens that way.
    #[inline(always)]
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
