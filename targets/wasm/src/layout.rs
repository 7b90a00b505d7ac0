//! Finds the loops of a control-flow graph, and puts its blocks in one row.
//!
//! A loop is a block that a depth-first search comes back to, its head, with all beneath it in the
//! search that can reach it. In the row each loop is contiguous and starts with its head, and the
//! only edges that go backwards go to the head of a loop around them. An irreducible loop also has
//! edges from outside to its middle: *side entries*.
//!
//! Inner loops are collapsed with union-find, and an edge is looked at only from the nearest common
//! ancestor of its ends on, which keeps the time almost linear.

use xrcf_core::ir::BlockMap;
use xrcf_core::prelude::*;

/// The reachable blocks of a region in their order. A *place* is an index into `nodes`.
pub(crate) struct Layout {
    pub nodes: Vec<Node>,
}

pub(crate) struct Node {
    pub block: Block,
    /// If it heads a loop, the place after that loop's last block.
    pub loop_end: Option<usize>,
    /// One for each successor.
    pub edges: Vec<Route>,
    /// If it heads a loop, the blocks and inner heads directly in it that side entries lead to or
    /// through, in order.
    pub side_targets: Vec<usize>,
    /// Whether a side entry ends here.
    pub is_side_entered: bool,
}

/// How an edge gets to its block.
#[derive(Clone, Copy)]
pub(crate) struct Route {
    pub to: usize,
    /// The head of the outermost loop that a side entry enters; for any other edge, `to`.
    pub via: usize,
}

impl Layout {
    pub fn new(ir: &Ir, entry: Block) -> Self {
        let search = Search::new(ir, entry);
        let loops = Loops::new(&search);
        let count = search.numbers.len();

        // A head is found before its loop's blocks, so one sweep backwards adds up the sizes.
        let mut sizes = vec![1; count];
        for node in (0..count).rev() {
            if let Some(head) = loops.heads[node] {
                sizes[head] += sizes[node];
            }
        }
        let (mut places, mut next_inside, mut next_outside) = (vec![0; count], vec![0; count], 0);
        let mut row = vec![0; count];
        for &node in search.post_order.iter().rev() {
            let next = loops.heads[node].map_or(&mut next_outside, |head| &mut next_inside[head]);
            places[node] = *next;
            *next += sizes[node];
            next_inside[node] = places[node] + 1;
            row[places[node]] = node;
        }

        let node_at = |(place, &node): (usize, &usize)| {
            let block = search.numbers.get_at(node).expect("xrcf bug: a number has no block").0;
            let route = |(&to, &via): (&Block, &usize)| Route {
                to: places[search.numbers[to]],
                via: places[via],
            };
            Node {
                block,
                loop_end: (!search.back_edges[node].is_empty()).then(|| place + sizes[node]),
                edges: block.successors(ir).iter().zip(&loops.vias[node]).map(route).collect(),
                side_targets: Vec::new(),
                is_side_entered: false,
            }
        };
        let mut layout = Self { nodes: row.iter().enumerate().map(node_at).collect() };
        layout.find_side_targets(|place| loops.heads[row[place]].map(|head| places[head]));
        layout
    }

    fn find_side_targets(&mut self, head_of: impl Fn(usize) -> Option<usize>) {
        // For each block, the outermost head by which a side entry comes to it or into its loop.
        let mut outermost = vec![usize::MAX; self.nodes.len()];
        for route in self.nodes.iter().flat_map(|node| &node.edges) {
            outermost[route.to] = outermost[route.to].min(route.via);
        }
        for (place, node) in self.nodes.iter_mut().enumerate() {
            node.is_side_entered = outermost[place] < place;
        }
        for place in (0..self.nodes.len()).rev() {
            self.nodes[place].side_targets.reverse();
            if let Some(head) = head_of(place).filter(|_| outermost[place] < place) {
                self.nodes[head].side_targets.push(place);
                outermost[head] = outermost[head].min(outermost[place]);
            }
        }
    }
}

/// An edge that is no back edge.
struct Onward {
    from: usize,
    successor: usize,
    to: usize,
}

/// A depth-first search. Blocks are numbered in the order in which it finds them.
#[derive(Default)]
struct Search {
    numbers: BlockMap<usize>,
    post_order: Vec<usize>,
    successors: Vec<Vec<usize>>,
    /// For each block, those beneath it that branch to it.
    back_edges: Vec<Vec<usize>>,
    /// For each block, the other edges of whose ends it is the nearest common ancestor.
    onward_edges: Vec<Vec<Onward>>,
}

impl Search {
    fn new(ir: &Ir, entry: Block) -> Self {
        let mut search = Self::default();
        let mut path = vec![(search.number(ir, entry), turns(ir, entry))];
        while let Some(&mut (from, ref mut rest)) = path.last_mut() {
            let Some((successor, block)) = rest.next() else {
                search.post_order.push(from);
                path.pop();
                continue;
            };
            let known = search.numbers.get(block).copied();
            let to = known.unwrap_or_else(|| search.number(ir, block));
            search.successors[from][successor] = to;
            let ancestor = path[path.partition_point(|&(node, _)| node <= to) - 1].0;
            match ancestor == to {
                true => search.back_edges[to].push(from),
                false => search.onward_edges[ancestor].push(Onward { from, successor, to }),
            }
            if known.is_none() {
                path.push((to, turns(ir, block)));
            }
        }
        search
    }

    fn number(&mut self, ir: &Ir, block: Block) -> usize {
        let number = self.numbers.len();
        self.numbers.insert(block, number);
        self.successors.push(vec![0; block.successors(ir).len()]);
        self.back_edges.push(Vec::new());
        self.onward_edges.push(Vec::new());
        number
    }
}

/// The successors of `block` in the order to search them. Those that leave the function come last,
/// and so right after `block` in the row, where they need no enclosing block.
fn turns(ir: &Ir, block: Block) -> impl Iterator<Item = (usize, Block)> {
    let all = block.successors(ir).iter().copied().enumerate();
    let leaves = |(_, block): &(usize, Block)| match block.successors(ir) {
        [exit] => exit.successors(ir).is_empty(),
        others => others.is_empty(),
    };
    all.clone().filter(move |it| !leaves(it)).chain(all.filter(leaves))
}

/// The forest of loops, in the numbers of a [`Search`].
struct Loops {
    /// For each block, the head of the innermost loop that has it and that it does not head.
    heads: Vec<Option<usize>>,
    /// [`Route::via`] for each successor of each block.
    vias: Vec<Vec<usize>>,
}

impl Loops {
    fn new(search: &Search) -> Self {
        let count = search.numbers.len();
        let mut loops = Self { heads: vec![None; count], vias: search.successors.clone() };
        let mut collapsed: Vec<usize> = (0..count).collect();
        let mut predecessors = vec![Vec::new(); count];
        for head in (0..count).rev() {
            for edge in &search.onward_edges[head] {
                let via = outermost_head(&mut collapsed, edge.to);
                loops.vias[edge.from][edge.successor] = via;
                predecessors[via].push(edge.from);
            }
            let mut inside = search.back_edges[head].clone();
            while let Some(node) = inside.pop() {
                let node = outermost_head(&mut collapsed, node);
                if node != head {
                    collapsed[node] = head;
                    loops.heads[node] = Some(head);
                    inside.append(&mut predecessors[node]);
                }
            }
        }
        loops
    }
}

/// The head of the outermost loop found so far that has `node`, or else `node`.
fn outermost_head(collapsed: &mut [usize], mut node: usize) -> usize {
    while collapsed[node] != node {
        collapsed[node] = collapsed[collapsed[node]];
        node = collapsed[node];
    }
    node
}
