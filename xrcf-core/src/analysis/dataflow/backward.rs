//! The sparse backward solver: facts flow from the uses of a value to the value.

use smallvec::SmallVec;

use super::{Lattice, Tracked, Worklist};
use crate::analysis::CallGraph;
use crate::analysis::call_graph::{ClosedFunctions, returns};
use crate::interfaces::{CallLike, Edge, RegionBranchOp, visit_edges};
use crate::ir::{Ir, Op, OpMap, Value, ValueMap, ValueSet};

/// An analysis that works out a fact for each value from what happens to it later.
pub trait Backward {
    /// What is known of a value. The default is the fact of one that nothing uses.
    type Fact: Lattice + Default;

    /// Sets the facts that `op` gives its operands, which start as the default.
    ///
    /// An operand that is only passed on, to a block, a region, a private function or its callers,
    /// gets the fact of what receives it instead.
    fn transfer(&self, ir: &Ir, op: Op, results: &[Self::Fact], operands: &mut [Self::Fact]);
}

/// Solves `analysis` for all that `root` holds. `calls` is the call graph of `root`. A value that
/// has no entry has the default fact.
pub fn solve_backward<A: Backward>(
    ir: &Ir,
    root: Op,
    calls: &CallGraph,
    analysis: &A,
) -> ValueMap<A::Fact> {
    let flows = Flows::new(ir, root, &calls.closed_functions(ir), |_| true);
    solve_backward_along(ir, root, &flows, analysis)
}

/// Which values are passed on to which.
#[derive(Default)]
pub(crate) struct Flows {
    /// For a block argument or a result, the values that it may receive.
    pub sources: ValueMap<SmallVec<[Value; 2]>>,
    /// For each op, which of its operands are only passed on.
    passed: OpMap<Vec<bool>>,
}

impl Flows {
    /// Only the branches, and the ops with regions, that `follows` accepts pass values on.
    pub fn new(ir: &Ir, root: Op, closed: &ClosedFunctions, follows: impl Fn(Op) -> bool) -> Self {
        let mut flows = Flows::default();
        for op in root.walk(ir) {
            if !op.successors(ir).is_empty() && follows(op) {
                visit_edges(ir, op, |index, block, values| {
                    let (values, arguments) = (values.unwrap_or_default(), block.arguments(ir));
                    // A branch that cannot do without them may use them itself.
                    match op.can_pass_others(ir, index) {
                        true => flows.add(ir, op, values, arguments),
                        false => flows.link_all(values, arguments),
                    }
                });
            } else if !op.regions(ir).is_empty() && op != root && follows(op) {
                visit_region_edges(ir, op, |from, edge| {
                    flows.add(ir, from, edge.operands, edge.inputs)
                });
            }
        }
        for &(body, calls) in closed.functions.values() {
            let parameters = body.entry(ir).map_or(&[][..], |entry| entry.arguments(ir));
            for call in calls.iter().filter_map(|call| call.cast::<dyn CallLike>(ir)) {
                flows.add(ir, *call, call.call_arguments(ir), parameters);
            }
            // All returns go through the first call, to keep the edges linear in number.
            let gathered = calls.first().map_or(&[][..], |call| call.results(ir));
            returns(ir, body).for_each(|exit| flows.add(ir, exit, exit.operands(ir), gathered));
            for call in calls.iter().skip(1) {
                call.results(ir).iter().zip(gathered).for_each(|(&to, &from)| flows.link(from, to));
            }
        }
        flows
    }

    pub fn link(&mut self, from: Value, to: Value) {
        self.sources.get_or_insert_with(to, SmallVec::new).push(from);
    }

    fn link_all(&mut self, operands: &[Value], receivers: &[Value]) {
        operands.iter().zip(receivers).for_each(|(&from, &to)| self.link(from, to));
    }

    fn add(&mut self, ir: &Ir, op: Op, operands: &[Value], receivers: &[Value]) {
        self.link_all(operands, receivers);
        let all = op.operands(ir);
        if let Some(start) = operands.first().and_then(|first| all.element_offset(first)) {
            let passed = self.passed.get_or_insert_with(op, || vec![false; all.len()]);
            passed[start..start + operands.len()].fill(true);
        }
    }
}

pub(crate) fn solve_backward_along<A: Backward>(
    ir: &Ir,
    root: Op,
    flows: &Flows,
    analysis: &A,
) -> ValueMap<A::Fact> {
    let mut facts = ValueMap::<Tracked<A::Fact>>::new();
    let mut changed = ValueSet::new();
    let mut ops = Worklist::default();
    ops.extend(ir, root.walk(ir).skip(1));
    let fact_of = |facts: &ValueMap<Tracked<A::Fact>>, value| {
        facts.get(value).map(|tracked| tracked.0.clone()).unwrap_or_default()
    };
    loop {
        let mut learnt = SmallVec::<[(Value, A::Fact); 4]>::new();
        if let Some(value) = changed.pop() {
            let sources = flows.sources.get(value).into_iter().flatten();
            learnt.extend(sources.map(|&source| (source, fact_of(&facts, value))));
            ops.extend(ir, value.defining_op(ir).filter(|&op| op != root));
        } else if let Some(op) = ops.pop() {
            let results: SmallVec<[_; 2]> =
                op.results(ir).iter().map(|&it| fact_of(&facts, it)).collect();
            let mut given =
                SmallVec::<[_; 4]>::from_elem(A::Fact::default(), op.operands(ir).len());
            analysis.transfer(ir, op, &results, &mut given);
            let is_own = |index: usize| flows.passed.get(op).is_none_or(|passed| !passed[index]);
            let given = op.operands(ir).iter().copied().zip(given).enumerate();
            learnt.extend(given.filter(|(index, _)| is_own(*index)).map(|(_, pair)| pair));
        } else {
            return facts.into_iter().map(|(value, tracked)| (value, tracked.0)).collect();
        }
        for (value, fact) in learnt {
            if facts.get_or_insert_with(value, || Tracked(Default::default(), 0)).take_in(&fact) {
                changed.insert(value);
            }
        }
    }
}

/// Gives `visit` each edge among `op` and its regions, with the op that it starts from.
fn visit_region_edges<'a>(ir: &'a Ir, op: Op, mut visit: impl FnMut(Op, Edge<'a>)) {
    if let Some(holder) = op.region_flow(ir) {
        holder.all_edges(ir).into_iter().for_each(|(from, edge)| visit(from, edge));
    }
}
