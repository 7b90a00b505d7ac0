//! Finds values that only keep each other alive, around a loop or through block arguments.
//!
//! The search goes forwards from each suspect, and ends at the first op that needs what it has
//! reached. So it seldom sees more than a small part of a function.

use smallvec::SmallVec;

use crate::interfaces::visit_edges;
use crate::ir::{Block, Ir, Op, OpMap, OpSet, Value, ValueMap, ValueSet};

/// Erases the block arguments among the local ones of `root` that no effect and no result depends on,
/// with the ops that use them; with graphs, also the ops that only such ops use.
pub(super) fn erase_dead_cycles(ir: &mut Ir, root: Op, has_graphs: bool) {
    let regions = root.branching_regions(ir);
    let inner_blocks = regions.iter().flat_map(|region| region.blocks(ir).skip(1));
    let mut blocks: Vec<Block> =
        inner_blocks.filter(|block| !block.arguments(ir).is_empty()).collect();
    // Without either there are no cycles, and the driver has erased all dead ops already.
    if blocks.is_empty() && !has_graphs {
        return;
    }
    let mut search = Search::default();
    search.note_branches(ir, &blocks);
    for &argument in blocks.iter().flat_map(|block| block.arguments(ir)) {
        search.decide(ir, Node::Argument(argument));
    }
    if has_graphs {
        root.walk_local(ir).for_each(|op| search.decide(ir, Node::Op(op)));
    }
    let is_dead = |argument: &Value| search.arguments.get(*argument) == Some(&Fate::Dead);
    blocks.retain(|block| block.arguments(ir).iter().any(is_dead));
    for op in branches_to(ir, &blocks).iter() {
        op.edit_successor_operands(ir, |ir, block, values| {
            let mut arguments = block.arguments(ir).iter();
            values.retain(|_| !arguments.next().is_some_and(is_dead));
        });
    }
    let dead_ops = search.ops.iter().filter(|&(_, &fate)| fate == Fate::Dead);
    Op::erase_all(ir, &dead_ops.map(|(op, _)| op).collect::<Vec<_>>());
    blocks.retain(|block| block.is_alive(ir));
    for block in blocks {
        let are_dead: SmallVec<[bool; 16]> = block.arguments(ir).iter().map(is_dead).collect();
        block.erase_arguments(ir, |index| are_dead[index]);
    }
}

fn branches_to(ir: &Ir, blocks: &[Block]) -> OpSet {
    blocks.iter().flat_map(|block| block.uses(ir)).map(|edge| edge.op).collect()
}

#[derive(Clone, Copy)]
enum Node {
    Argument(Value),
    Op(Op),
}

#[derive(Clone, Copy, PartialEq)]
enum Fate {
    /// Not known yet; it is at this place in [`Search::open`].
    Open(u32),
    Live,
    Dead,
}

enum Step {
    Enter(Node),
    /// All that the node at this place in [`Search::open`] leads to has been seen.
    Exit(u32),
}

/// The path-based search for strongly connected components. One that is complete leads to nothing
/// that is live, so it is dead; when something live is found, all that is still open leads to it.
#[derive(Default)]
struct Search {
    arguments: ValueMap<Fate>,
    ops: OpMap<Fate>,
    /// The branches to blocks that have arguments.
    branches: OpSet,
    /// The arguments that those pass each value to.
    targets: ValueMap<SmallVec<[Value; 2]>>,
    /// The values that those need for themselves.
    needed: ValueSet,
    open: Vec<Node>,
    /// The places in `open` where a component may start.
    roots: Vec<u32>,
    steps: Vec<Step>,
}

impl Search {
    fn note_branches(&mut self, ir: &Ir, blocks: &[Block]) {
        let mut times_passed = ValueMap::<usize>::new();
        self.branches = branches_to(ir, blocks);
        for op in self.branches.iter() {
            times_passed.clear();
            visit_edges(ir, op, |index, block, values| match values {
                Some([]) => {}
                Some(values) if op.can_pass_others(ir, index) => {
                    for (&value, &argument) in values.iter().zip(block.arguments(ir)) {
                        self.targets.get_or_insert_with(value, SmallVec::new).push(argument);
                        *times_passed.get_or_insert_with(value, || 0) += 1;
                    }
                }
                _ => self.arguments.extend(block.arguments(ir).iter().map(|&it| (it, Fate::Live))),
            });
            for &operand in op.operands(ir) {
                match times_passed.get_mut(operand) {
                    Some(times @ 1..) => *times -= 1,
                    _ => _ = self.needed.insert(operand),
                }
            }
        }
    }

    fn fate(&self, node: Node) -> Option<Fate> {
        match node {
            Node::Argument(argument) => self.arguments.get(argument).copied(),
            Node::Op(op) => self.ops.get(op).copied(),
        }
    }

    fn set_fate(&mut self, node: Node, fate: Fate) {
        match node {
            Node::Argument(argument) => self.arguments.insert(argument, fate),
            Node::Op(op) => self.ops.insert(op, fate),
        };
    }

    fn decide(&mut self, ir: &Ir, suspect: Node) {
        self.steps.push(Step::Enter(suspect));
        while let Some(step) = self.steps.pop() {
            match step {
                Step::Enter(node) => match self.fate(node) {
                    Some(Fate::Open(at)) => while self.roots.pop_if(|root| *root > at).is_some() {},
                    Some(Fate::Dead) => {}
                    None if self.enter(ir, node) => {}
                    Some(Fate::Live) | None => self.steps.clear(),
                },
                Step::Exit(at) if self.roots.pop_if(|root| *root == at).is_some() => {
                    self.close(at as usize, Fate::Dead)
                }
                Step::Exit(_) => {}
            }
        }
        self.roots.clear();
        self.close(0, Fate::Live);
    }

    /// Opens `node` and plans to visit what uses it. False if it is needed whatever those are.
    fn enter(&mut self, ir: &Ir, node: Node) -> bool {
        let at = self.open.len() as u32;
        self.set_fate(node, Fate::Open(at));
        self.open.push(node);
        self.roots.push(at);
        self.steps.push(Step::Exit(at));
        let values = match &node {
            Node::Argument(argument) => std::slice::from_ref(argument),
            Node::Op(op) if op.is_removable(ir) && op.block(ir).is_some() => op.results(ir),
            Node::Op(_) => return false,
        };
        for &value in values {
            let users = value.users(ir).filter(|&user| !self.branches.contains(user));
            let targets = self.targets.get(value).into_iter().flatten().copied();
            let next = users.map(Node::Op).chain(targets.map(Node::Argument));
            next.for_each(|node| self.steps.push(Step::Enter(node)));
        }
        !values.iter().any(|&value| self.needed.contains(value))
    }

    fn close(&mut self, first: usize, fate: Fate) {
        while self.open.len() > first
            && let Some(node) = self.open.pop()
        {
            self.set_fate(node, fate);
        }
    }
}
