//! The dense solver: one state before and one after each op, in either direction.

use super::{Lattice, Tracked};
use crate::analysis::CallGraph;
use crate::analysis::call_graph::returns;
use crate::interfaces::{CallableOp, RegionBranchOp};
use crate::ir::{Block, Ir, Op, OpSet, Region};

/// An analysis of what holds between ops, such as which store wrote each variable last.
pub trait Dense {
    /// What holds at one place.
    type State: Lattice;

    /// Whether states flow from the ends of functions to their starts.
    const IS_BACKWARD: bool = false;

    /// The state where a function that anyone may call starts; going backwards, where it ends.
    fn boundary(&self, ir: &Ir, function: Op) -> Self::State;

    /// Turns the state on one side of `op` into that on the other. It is not asked about the calls of
    /// private functions, nor about ops that describe how their regions run.
    fn transfer(&self, ir: &Ir, op: Op, state: &mut Self::State);
}

/// What [`solve_dense`] has found.
#[derive(Clone, Debug)]
pub struct States<S> {
    ops: OpSet,
    /// Two for each op: before it, and after it.
    states: Vec<Option<Tracked<S>>>,
}

impl<S> States<S> {
    /// The state just before `op` runs, unless none gets there.
    pub fn before(&self, op: Op) -> Option<&S> {
        self.states[2 * self.ops.position(op)?].as_ref().map(|tracked| &tracked.0)
    }

    /// The state just after `op` has run, unless none gets there.
    pub fn after(&self, op: Op) -> Option<&S> {
        self.states[2 * self.ops.position(op)? + 1].as_ref().map(|tracked| &tracked.0)
    }
}

/// The ways that control can go between the places before and after ops.
struct Graph<'a> {
    ir: &'a Ir,
    ops: OpSet,
    is_backward: bool,
    /// For each place, those that its state flows to, and the op that it passes on the way.
    edges: Vec<Vec<(usize, Option<Op>)>>,
}

impl Graph<'_> {
    fn before(&self, op: Op) -> Option<usize> {
        Some(2 * self.ops.position(op)?)
    }

    fn after(&self, op: Op) -> Option<usize> {
        Some(self.before(op)? + 1)
    }

    fn start(&self, block: Option<Block>) -> Option<usize> {
        self.before(block?.first_op(self.ir)?)
    }

    fn add(&mut self, from: Option<usize>, to: Option<usize>, through: Option<Op>) {
        if let Some((from, to)) = from.zip(to) {
            let (from, to) = if self.is_backward { (to, from) } else { (from, to) };
            self.edges[from].push((to, through));
        }
    }

    /// Lets control go from `from` through `region` to `to`.
    fn add_detour(&mut self, from: Option<usize>, region: Region, to: Option<usize>) {
        self.add(from, self.start(region.entry(self.ir)), None);
        returns(self.ir, region).for_each(|exit| self.add(self.after(exit), to, None));
    }
}

/// Solves `analysis` for all that `root` holds. `calls` is the call graph of `root`.
pub fn solve_dense<A: Dense>(
    ir: &Ir,
    root: Op,
    calls: &CallGraph,
    analysis: &A,
) -> States<A::State> {
    let (ops, closed): (OpSet, _) = (root.walk(ir).collect(), calls.closed_functions(ir));
    let edges = vec![Vec::new(); 2 * ops.len()];
    let mut graph = Graph { ir, ops, is_backward: A::IS_BACKWARD, edges };
    let mut boundaries = Vec::new();
    for op in root.walk(ir) {
        let (before, after) = (graph.before(op), graph.after(op));
        graph.add(after, op.next(ir).and_then(|next| graph.before(next)), None);
        op.successors(ir).iter().for_each(|&to| graph.add(after, graph.start(Some(to)), None));
        let holder = op.region_flow(ir).filter(|_| op != root);
        if let Some(&callee) = closed.callees.get(op) {
            let body = closed.functions[callee].0;
            graph.add_detour(before, body, after);
        } else if let Some(holder) = holder {
            for (from, edge) in holder.all_edges(ir) {
                let to = edge.target.map_or(after, |region| graph.start(region.entry(ir)));
                graph.add(if from == op { before } else { graph.after(from) }, to, None);
            }
        } else {
            graph.add(before, after, Some(op));
            let is_entered_from_outside = op == root
                || op.info(ir).flags().is_isolated_from_above()
                || op.cast::<dyn CallableOp>(ir).is_some();
            for &region in op.regions(ir).iter().filter(|_| !closed.functions.contains_key(op)) {
                match (is_entered_from_outside, A::IS_BACKWARD) {
                    // Nothing is known of how often the region runs, or when.
                    (false, _) => {
                        graph.add_detour(before, region, before);
                        graph.add_detour(after, region, after);
                    }
                    (true, false) => boundaries.push((graph.start(region.entry(ir)), op)),
                    (true, true) => {
                        boundaries.extend(returns(ir, region).map(|exit| (graph.after(exit), op)))
                    }
                }
            }
        }
    }
    let mut states: Vec<Option<Tracked<A::State>>> = vec![None; graph.edges.len()];
    // Taking the places in the order in which control passes them keeps the rounds few.
    let rank = |place: usize| if A::IS_BACKWARD { usize::MAX - place } else { place };
    let mut pending = std::collections::BTreeSet::new();
    let mut arrivals: Vec<(usize, A::State)> = boundaries
        .into_iter()
        .filter_map(|(place, function)| Some((place?, analysis.boundary(ir, function))))
        .collect();
    loop {
        for (place, state) in arrivals.drain(..) {
            let changed = match &mut states[place] {
                Some(known) => known.take_in(&state),
                empty => empty.replace(Tracked(state, 0)).is_none(),
            };
            pending.extend(changed.then(|| rank(place)));
        }
        let Some(place) = pending.pop_first().map(rank) else {
            return States { ops: graph.ops, states };
        };
        for (&(to, through), known) in graph.edges[place].iter().zip(states[place].iter().cycle()) {
            let mut state = known.0.clone();
            through.into_iter().for_each(|op| analysis.transfer(ir, op, &mut state));
            arrivals.push((to, state));
        }
    }
}
