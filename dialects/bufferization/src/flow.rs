//! How values move through regions and blocks.

use std::collections::HashMap;

use xrcf_core::ir::{BlockSet, ValueMap};
use xrcf_core::prelude::*;

use crate::disjoint_sets::DisjointSets;

/// One operand of an op.
pub(crate) type Operand = (Op, usize);

/// Block arguments and results that get the same operands, such as a loop's carried value and its
/// result. They have one type, and can only come and go together.
#[derive(Default, Clone)]
pub(crate) struct Slot {
    pub inputs: Vec<Value>,
    pub sources: Vec<Operand>,
}

/// `op`, if values move through its regions. Those of an isolated op are handled by themselves.
pub(crate) fn branching(ir: &Ir, op: Op) -> Option<Dyn<dyn RegionBranchOp>> {
    op.cast(ir).filter(|_| !is_isolated(ir, op))
}

/// Whether `op` ends a region, and no edge or return says where control and its operands go.
pub(crate) fn is_opaque_exit(ir: &Ir, op: Op) -> bool {
    let flags = op.info(ir).flags();
    flags.is_terminator() && !flags.is_return_like() && op.successors(ir).is_empty()
}

/// The slots of `op` whose inputs are `wanted`, in the order of its edges.
pub(crate) fn slots(
    ir: &Ir,
    op: Dyn<dyn RegionBranchOp>,
    wanted: impl Fn(Value) -> bool,
) -> Vec<Slot> {
    let (mut sets, mut inputs) = (DisjointSets::default(), ValueMap::new());
    let (mut sources, mut seen) = (Vec::new(), HashMap::new());
    for (from, edge) in op.all_edges(ir) {
        for (operand, &input) in edge.operands.iter().zip(edge.inputs).filter(|it| wanted(*it.1)) {
            let index = from.operands(ir).element_offset(operand);
            let source = (from, index.expect("misused API: an edge passes what is no operand"));
            let set = *inputs.get_or_insert_with(input, || sets.add());
            let earlier = *seen.entry(source).or_insert_with(|| {
                sources.push((source, set));
                set
            });
            sets.join(earlier, set);
        }
    }
    let mut slots = vec![Slot::default(); inputs.len()];
    inputs.iter().for_each(|(input, &set)| slots[sets.find(set)].inputs.push(input));
    sources.into_iter().for_each(|(source, set)| slots[sets.find(set)].sources.push(source));
    slots.retain(|slot| !slot.inputs.is_empty());
    slots
}

/// Erases `slots` of `op`, whose inputs are unused.
pub(crate) fn erase_slots(ir: &mut Ir, op: Op, slots: &[&Slot]) {
    let inputs: xrcf_core::ir::ValueSet = slots.iter().flat_map(|it| &it.inputs).copied().collect();
    let mut operands = xrcf_core::ir::OpMap::<Vec<usize>>::new();
    for &(from, index) in slots.iter().flat_map(|slot| &slot.sources) {
        operands.get_or_insert_with(from, Vec::new).push(index);
    }
    for (from, mut indices) in operands {
        indices.sort_unstable();
        from.erase_operands(ir, |index| indices.binary_search(&index).is_ok());
    }
    let marks = |values: &[Value]| values.iter().map(|it| inputs.contains(*it)).collect::<Vec<_>>();
    for region in op.regions(ir).to_vec() {
        if let Some(entry) = region.entry(ir) {
            let is_erased = marks(entry.arguments(ir));
            entry.erase_arguments(ir, |index| is_erased[index]);
        }
    }
    let is_erased = marks(op.results(ir));
    op.erase_results(ir, |index| is_erased[index]);
}

/// Marks the blocks where `value` is live on entry, because it is used in `block`. Calls `live_out`
/// for each edge into a newly marked one, with the block that it leaves.
pub(crate) fn mark_live(
    ir: &Ir,
    value: Value,
    block: Block,
    live_in: &mut BlockSet,
    mut live_out: impl FnMut(Block),
) {
    let mut pending = vec![block];
    while let Some(block) = pending.pop() {
        if value.block(ir) != Some(block) && !block.is_entry(ir) && live_in.insert(block) {
            for predecessor in block.predecessors(ir) {
                live_out(predecessor);
                pending.push(predecessor);
            }
        }
    }
}

pub(crate) fn has_branches(ir: &Ir, region: Region) -> bool {
    region.blocks(ir).nth(1).is_some()
}

pub(crate) fn is_isolated(ir: &Ir, op: Op) -> bool {
    op.info(ir).flags().is_isolated_from_above()
}

/// A point in the text of a function.
#[derive(Clone, Copy)]
pub(crate) enum Event {
    Enter(Op),
    Exit(Op),
    Start(Block),
    End(Block),
}

/// All that is inside `unit` but not inside another isolated op. Definitions come before their uses.
pub(crate) fn events(ir: &Ir, unit: Op) -> Vec<Event> {
    let push_blocks = |op: Op, pending: &mut Vec<Event>| {
        for &region in op.regions(ir).iter().rev() {
            let blocks: Vec<Block> = match has_branches(ir, region) {
                true => xrcf_core::analysis::DominatorTree::new(ir, region)
                    .reverse_post_order()
                    .collect(),
                false => region.blocks(ir).collect(),
            };
            pending.extend(blocks.into_iter().rev().map(Event::Start));
        }
    };
    let (mut events, mut pending) = (Vec::new(), Vec::new());
    push_blocks(unit, &mut pending);
    while let Some(event) = pending.pop() {
        events.push(event);
        match event {
            Event::Enter(op) => {
                pending.push(Event::Exit(op));
                if !is_isolated(ir, op) {
                    push_blocks(op, &mut pending);
                }
            }
            Event::Start(block) => {
                pending.push(Event::End(block));
                pending.extend(block.ops(ir).rev().map(Event::Enter));
            }
            Event::Exit(_) | Event::End(_) => {}
        }
    }
    events
}
