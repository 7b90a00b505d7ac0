//! Simplifies the values that an op passes among its regions and its results.
//!
//! An *input* is a block argument or a result that receives such a value. The ops of this dialect
//! pass the last of their operands, and of their terminators', to the last of the inputs.

use std::collections::HashMap;

use xrcf_core::ir::{ValueMap, ValueSet};
use xrcf_core::prelude::*;

use super::{is_defined_in, with_results};

/// One [`Edge`], owned.
struct Flow {
    from: Op,
    operands: Vec<Value>,
    inputs: Vec<Value>,
}

fn flows(op: impl RegionBranchOp + Copy, ir: &Ir) -> Vec<Flow> {
    let edges = op.all_edges(ir).into_iter();
    let owned = |(from, edge): (Op, Edge)| Flow {
        from,
        operands: edge.operands.to_vec(),
        inputs: edge.inputs.to_vec(),
    };
    edges.filter(|(_, edge)| !edge.inputs.is_empty()).map(owned).collect()
}

pub(super) fn simplify<B: RegionBranchOp + OpDef>(op: B, rewriter: &mut Rewriter) -> bool {
    let flows = flows(op, rewriter);
    if flows.is_empty() {
        return false;
    }
    let changed = forward_outer_values(*op, rewriter, &flows) || merge_twins(rewriter, &flows);
    // Replacing uses has outdated the operands in `flows`, but not the inputs.
    drop_unused(*op, rewriter, &flows) || changed
}

/// Replaces each input that only ever holds one value from outside the op.
fn forward_outer_values(op: Op, ir: &mut Ir, flows: &[Flow]) -> bool {
    let mut receivers: ValueMap<Vec<Value>> = ValueMap::new();
    let inputs: ValueSet = flows.iter().flat_map(|flow| flow.inputs.iter().copied()).collect();
    // Each item says that an input may hold a value, or for `None`, several.
    let mut pending: Vec<(Value, Option<Value>)> = Vec::new();
    for (&operand, &input) in flows.iter().flat_map(|flow| flow.operands.iter().zip(&flow.inputs)) {
        match inputs.contains(operand) {
            true => receivers.get_or_insert_with(operand, Vec::new).push(input),
            false => {
                pending.push((input, Some(operand).filter(|value| !is_defined_in(ir, *value, op))))
            }
        }
    }
    let mut held: ValueMap<Option<Value>> = ValueMap::new();
    while let Some((input, value)) = pending.pop() {
        let earlier = held.get(input).copied();
        let joined = value.filter(|_| earlier.is_none_or(|earlier| earlier == value));
        if earlier != Some(joined) {
            held.insert(input, joined);
            pending.extend(receivers.get(input).into_iter().flatten().map(|next| (*next, joined)));
        }
    }
    let mut changed = false;
    for (input, value) in held.into_iter().filter_map(|(input, value)| Some((input, value?))) {
        changed |= !input.is_unused(ir);
        input.replace_all_uses(ir, value);
    }
    changed
}

/// Replaces each input that gets the same value as an earlier one along every edge.
fn merge_twins(ir: &mut Ir, flows: &[Flow]) -> bool {
    let mut sources: ValueMap<Vec<(usize, Value)>> = ValueMap::new();
    for (edge, flow) in flows.iter().enumerate().filter(|(_, flow)| flow.inputs.len() > 1) {
        for (&operand, &input) in flow.operands.iter().zip(&flow.inputs) {
            sources.get_or_insert_with(input, Vec::new).push((edge, operand));
        }
    }
    let (mut first, mut changed) = (HashMap::new(), false);
    for (input, sources) in sources {
        let twin = *first.entry(sources).or_insert(input);
        if twin != input && !input.is_unused(ir) {
            input.replace_all_uses(ir, twin);
            changed = true;
        }
    }
    changed
}

/// Removes each operand whose inputs are all unused, along with those inputs.
fn drop_unused(op: Op, rewriter: &mut Rewriter, flows: &[Flow]) -> bool {
    let inputs = flows.iter().flat_map(|flow| flow.inputs.iter().copied());
    let mut dead: ValueSet = inputs.filter(|input| input.is_unused(rewriter)).collect();
    // The edges from one op are adjacent, and share its operands.
    let sources = || flows.chunk_by(|left, right| left.from == right.from);
    // An operand goes to one input on each of those edges, so these stay or go together.
    let mut is_settled = false;
    while !is_settled && !dead.is_empty() {
        is_settled = true;
        for edges in sources() {
            for tied in
                (0..edges[0].inputs.len()).map(|at| edges.iter().map(move |edge| edge.inputs[at]))
            {
                if !tied.clone().all(|input| dead.contains(input)) {
                    tied.for_each(|input| is_settled &= !dead.remove(input));
                }
            }
        }
    }
    if dead.is_empty() {
        return false;
    }
    for Flow { from, inputs, .. } in sources().map(|edges| &edges[0]) {
        let (fixed, passed) =
            from.operands(rewriter).split_at(from.operands(rewriter).len() - inputs.len());
        let kept = passed.iter().zip(inputs).filter(|(_, input)| !dead.contains(**input));
        let operands: Vec<Value> =
            fixed.iter().chain(kept.map(|(operand, _)| operand)).copied().collect();
        from.set_operands(rewriter, &operands);
    }
    let entries: Vec<Block> =
        op.regions(rewriter).iter().filter_map(|region| region.entry(rewriter)).collect();
    for entry in entries {
        let is_dead: Vec<bool> =
            entry.arguments(rewriter).iter().map(|value| dead.contains(*value)).collect();
        entry.erase_arguments(rewriter, |index| is_dead[index]);
    }
    let kept: Vec<Value> =
        op.results(rewriter).iter().copied().filter(|result| !dead.contains(*result)).collect();
    if kept.len() < op.results(rewriter).len() {
        let types: Vec<Type> = kept.iter().map(|result| result.ty(rewriter)).collect();
        let smaller = with_results(op, rewriter, types);
        for (index, old) in kept.into_iter().enumerate() {
            let new = smaller.result(rewriter, index);
            old.replace_all_uses(rewriter, new);
        }
        rewriter.erase_op(op);
    }
    true
}
