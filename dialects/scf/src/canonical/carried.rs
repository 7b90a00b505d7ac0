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
    // Replacing uses has outdated the operands.
    let flows = if changed { self::flows(op, rewriter) } else { flows };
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

/// The flows from each op. They are adjacent, and share its operands.
fn sources(flows: &[Flow]) -> impl Iterator<Item = &[Flow]> {
    flows.chunk_by(|left, right| left.from == right.from)
}

/// The inputs that are unused, or will be once others have gone, and the ops in the regions of `op`
/// that go with them, users first. Finding one link of a chain at a time would take quadratic time.
fn find_unused(op: Op, ir: &Ir, flows: &[Flow]) -> (ValueSet, Vec<Op>) {
    let inputs: ValueSet = flows.iter().flat_map(|flow| flow.inputs.iter().copied()).collect();
    let mut pending: Vec<Value> = inputs.iter().filter(|input| input.is_unused(ir)).collect();
    let (mut dead, mut dead_ops) = (ValueSet::new(), Vec::new());
    if pending.is_empty() {
        return (dead, dead_ops);
    }
    // An operand that may go to a region or to a result ties those inputs: both stay or both go.
    let mut partners: ValueMap<Value> = ValueMap::new();
    let mut passed: ValueMap<Vec<Value>> = ValueMap::new();
    for edges in sources(flows) {
        for (&operand, &input) in edges[0].operands.iter().zip(&edges[0].inputs) {
            passed.get_or_insert_with(input, Vec::new).push(operand);
        }
        for (&a, &b) in edges[1..].iter().flat_map(|edge| edge.inputs.iter().zip(&edges[0].inputs))
        {
            partners.extend([(a, b), (b, a)]);
        }
    }
    // The results of an inner op are counted together, under the first.
    let mut uses_left: ValueMap<usize> = ValueMap::new();
    while let Some(value) = pending.pop() {
        let mut released: Vec<Value> = Vec::new();
        if inputs.contains(value) {
            let tied = || [value].into_iter().chain(partners.get(value).copied());
            if tied().all(|input| input.is_unused(ir) || uses_left.get(input) == Some(&0)) {
                for input in tied().filter(|&input| dead.insert(input)) {
                    released.extend(passed.get(input).into_iter().flatten());
                }
            }
        } else if let Some(inner) = value.defining_op(ir).filter(|inner| inner.is_removable(ir)) {
            dead_ops.push(inner);
            released.extend(inner.walk(ir).flat_map(|user| user.operands(ir)));
        }
        for value in released.iter().filter(|&&value| is_defined_in(ir, value, op)) {
            let together =
                value.defining_op(ir).map_or(std::slice::from_ref(value), |it| it.results(ir));
            let count = || together.iter().map(|value| value.uses(ir).count()).sum();
            let left = uses_left.get_or_insert_with(together[0], count);
            *left -= 1;
            pending.extend((*left == 0).then_some(together[0]));
        }
    }
    (dead, dead_ops)
}

/// Removes each operand whose inputs are all unused, along with those inputs.
fn drop_unused(op: Op, rewriter: &mut Rewriter, flows: &[Flow]) -> bool {
    let (dead, dead_ops) = find_unused(op, rewriter, flows);
    if dead.is_empty() {
        return false;
    }
    for Flow { from, inputs, .. } in sources(flows).map(|edges| &edges[0]) {
        let (fixed, passed) =
            from.operands(rewriter).split_at(from.operands(rewriter).len() - inputs.len());
        let kept = passed.iter().zip(inputs).filter(|(_, input)| !dead.contains(**input));
        let operands: Vec<Value> =
            fixed.iter().chain(kept.map(|(operand, _)| operand)).copied().collect();
        from.set_operands(rewriter, &operands);
    }
    dead_ops.into_iter().for_each(|inner| rewriter.erase_op(inner));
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
