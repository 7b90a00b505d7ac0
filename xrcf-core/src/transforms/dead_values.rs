//! The `remove-dead-values` pass.

use crate::analysis::CallGraph;
use crate::analysis::call_graph::{ClosedFunctions, returns};
use crate::analysis::dataflow::{Flows, solve_backward_along};
use crate::analysis::liveness::Needs;
use crate::context::{Attribute, Type};
use crate::interfaces::{CallLike, RegionBranchOp, visit_edges};
use crate::ir::{Block, BlockSet, Ir, Op, OpMap, OpSet, Region, Value, ValueMap};
use crate::pass;
use crate::pass::{Pass, PassResult, PassState};
use crate::rewrite::{Greedy, PatternSet};
use crate::types::FunctionType;

/// Removes the values that nothing depends on, however far they are passed around.
///
/// That includes the arguments and results of private functions, block arguments, and what loops and
/// conditionals carry.
#[pass(name = "remove-dead-values", local)]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RemoveDeadValues;

impl Pass for RemoveDeadValues {
    fn run(&self, ir: &mut Ir, root: Op, state: &mut PassState) -> PassResult {
        let graph = state.analysis::<CallGraph>(ir, root);
        let mut closed = graph.closed_functions(ir);
        closed.functions =
            closed.functions.into_iter().filter(|it| can_change(ir, it.0, it.1)).collect();
        let flexible = flexible_ops(ir, root);
        let mut flows = Flows::new(ir, root, &closed, |op| flexible.contains(op));
        tie_receivers(ir, &flexible, &mut flows);
        let live = solve_backward_along(ir, root, &flows, &Needs);
        let mut removal =
            Removal { live, operands: OpMap::new(), blocks: Vec::new(), results: Vec::new() };
        removal.plan_edges(ir, &flexible);
        removal.plan_functions(ir, &closed);
        let count = removal.apply(ir, root);
        state.count("values removed", count);
        // What only decided how a region runs may be unused now.
        Greedy::new(PatternSet::new()).fold(false).simplify_regions(false).apply(ir, root)
    }
}

fn function_type(ir: &Ir, function: Op) -> Option<&FunctionType> {
    function.attr(ir, "function_type")?.as_type(ir)?.get(ir)
}

fn can_change(ir: &Ir, function: Op, (body, calls): (Region, &[Op])) -> bool {
    function_type(ir, function).is_some()
        && calls.iter().copied().chain(returns(ir, body)).all(|op| op.info(ir).takes_any_values())
}

/// The branches and the ops with regions from which passed values can be removed.
fn flexible_ops(ir: &Ir, root: Op) -> OpSet {
    let mut fixed = BlockSet::new();
    let branches: Vec<Op> = root.walk(ir).filter(|op| !op.successors(ir).is_empty()).collect();
    for &op in &branches {
        visit_edges(ir, op, |index, block, values| {
            let is_free = values.is_some_and(|it| it.is_empty() || op.can_pass_others(ir, index));
            fixed.extend((!is_free).then_some(block));
        });
    }
    // A branch that passes values to a fixed block keeps all of its values, and so its other blocks do.
    let (mut done, mut seen) = (0, OpSet::new());
    while let Some(block) = fixed.get_at(done) {
        let branches = block.uses(ir).map(|edge| edge.op).filter(|&op| seen.insert(op));
        fixed.extend(branches.flat_map(|op| op.successors(ir)).copied());
        done += 1;
    }
    let branches = branches.into_iter().filter(|op| !fixed.contains(op.successors(ir)[0]));
    let holders = root.walk(ir).skip(1).filter(|op| !op.regions(ir).is_empty());
    let is_flexible = |op: &Op| op.region_flow(ir).is_some_and(|it| it.passes_any_values(ir));
    branches.chain(holders.filter(is_flexible)).collect()
}

/// A loop passes one operand both to its body and to its result, so those stay or go together.
fn tie_receivers(ir: &Ir, flexible: &OpSet, flows: &mut Flows) {
    for holder in flexible.iter().filter_map(|op| op.cast::<dyn RegionBranchOp>(ir)) {
        for pair in holder.all_edges(ir).windows(2).filter(|pair| pair[0].0 == pair[1].0) {
            for (&a, &b) in pair[0].1.inputs.iter().zip(pair[1].1.inputs) {
                flows.link(a, b);
                flows.link(b, a);
            }
        }
    }
}

struct Removal {
    live: ValueMap<bool>,
    /// For each op, which of its operands go.
    operands: OpMap<Vec<bool>>,
    /// The blocks and the ops that lose their dead receivers, each with the first of those.
    blocks: Vec<(Block, usize)>,
    results: Vec<Op>,
}

impl Removal {
    fn is_dead(&self, value: Value) -> bool {
        self.live.get(value) != Some(&true)
    }

    fn drop_operands(
        &mut self,
        ir: &Ir,
        op: Op,
        operands: &[Value],
        is_dead: impl Fn(&Self, usize) -> bool,
    ) {
        let all = op.operands(ir);
        let Some(start) = operands.first().and_then(|first| all.element_offset(first)) else {
            return;
        };
        for index in (0..operands.len()).filter(|&index| is_dead(self, index)).collect::<Vec<_>>() {
            self.operands.get_or_insert_with(op, || vec![false; all.len()])[start + index] = true;
        }
    }

    fn plan_edges(&mut self, ir: &Ir, flexible: &OpSet) {
        for op in flexible.iter() {
            let mut edges = Vec::new();
            visit_edges(ir, op, |_, to, values| {
                edges.push((op, values.unwrap_or_default(), to.arguments(ir)))
            });
            if let Some(holder) = op.cast::<dyn RegionBranchOp>(ir) {
                edges.extend(
                    holder.all_edges(ir).iter().map(|(from, it)| (*from, it.operands, it.inputs)),
                );
                self.results.push(op);
            }
            for (from, operands, receivers) in edges {
                self.drop_operands(ir, from, operands, |this, at| this.is_dead(receivers[at]));
                if let Some(first) =
                    receivers.first().filter(|first| first.defining_op(ir).is_none())
                {
                    self.blocks.extend(first.block(ir).map(|block| (block, first.index(ir))));
                }
            }
        }
    }

    fn plan_functions(&mut self, ir: &mut Ir, closed: &ClosedFunctions) {
        for (function, &(body, calls)) in closed.functions.iter() {
            let Some((entry, ty)) = body.entry(ir).zip(function_type(ir, function).cloned()) else {
                continue;
            };
            let inputs: Vec<bool> =
                entry.arguments(ir).iter().map(|&it| !self.is_dead(it)).collect();
            let is_used = |at: usize| calls.iter().any(|call| !self.is_dead(call.result(ir, at)));
            let results: Vec<bool> = (0..ty.results.len()).map(is_used).collect();
            for exit in returns(ir, body) {
                self.drop_operands(ir, exit, exit.operands(ir), |_, at| !results[at]);
            }
            for call in calls.iter().filter_map(|call| call.cast::<dyn CallLike>(ir)) {
                self.drop_operands(ir, *call, call.call_arguments(ir), |_, at| !inputs[at]);
                self.live.extend(call.results(ir).iter().copied().zip(results.iter().copied()));
                self.results.push(*call);
            }
            self.blocks.push((entry, 0));
            if inputs.iter().chain(&results).all(|&is_kept| is_kept) {
                continue;
            }
            let kept = |all: &[Type], keep: &[bool]| -> Vec<Type> {
                all.iter().zip(keep).filter(|it| *it.1).map(|it| *it.0).collect()
            };
            let ty = Type::function(ir, kept(&ty.inputs, &inputs), kept(&ty.results, &results));
            function.set_attr(ir, "function_type", Attribute::of_type(ir, ty));
            for op in calls.iter().chain([&function]) {
                op.repeat_dictionaries(ir, "arg_attrs", |at| inputs[at].into());
                op.repeat_dictionaries(ir, "res_attrs", |at| results[at].into());
            }
        }
    }

    /// Returns how many values have gone.
    fn apply(self, ir: &mut Ir, root: Op) -> usize {
        let is_dead = |op: &Op| {
            op.regions(ir).is_empty()
                && op.results(ir).iter().all(|&it| self.is_dead(it))
                && op.is_removable(ir)
        };
        let mut dead: Vec<Op> = root.walk(ir).skip(1).filter(is_dead).collect();
        let mut count: usize = dead.iter().map(|op| op.results(ir).len()).sum();
        for (op, erased) in self.operands.iter() {
            op.erase_operands(ir, |index| erased[index]);
        }
        // Dead ops may use each other in any order, so all uses go first.
        dead.iter().for_each(|op| op.set_operands(ir, &[]));
        dead.drain(..).for_each(|op| op.erase(ir));
        let mut seen = BlockSet::new();
        for &(block, first) in self.blocks.iter().filter(|it| seen.insert(it.0)) {
            let erased: Vec<bool> =
                block.arguments(ir).iter().map(|&it| self.is_dead(it)).collect();
            count += erased[first..].iter().filter(|&&it| it).count();
            block.erase_arguments(ir, |index| index >= first && erased[index]);
        }
        for op in self.results.iter().filter_map(|op| op.try_alive(ir)).collect::<Vec<_>>() {
            let erased: Vec<bool> = op.results(ir).iter().map(|&it| self.is_dead(it)).collect();
            count += erased.iter().filter(|&&it| it).count();
            op.erase_results(ir, |index| erased[index]);
        }
        count
    }
}
