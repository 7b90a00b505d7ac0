//! The ways to make a module smaller. They know no dialect and may leave invalid IR, which the
//! verifier then turns down.

use std::collections::HashSet;

use xrcf_core::attrs::{DenseArrayAttr, SymbolRefAttr};
use xrcf_core::ir::BlockSet;
use xrcf_core::prelude::*;

use super::stand_ins::{StandIns, edit_signature};
use crate::values::number;

pub(super) struct Edit {
    /// In how many ways it can be made at an op.
    pub variants: fn(&Ir, Op) -> usize,
    /// Gives `None` if it has stopped halfway.
    pub apply: fn(&mut Ir, Op, usize, &mut StandIns) -> Option<()>,
}

/// Those that can remove most come first.
pub(super) const EDITS: [Edit; 13] = [
    Edit {
        variants: |ir, op| usize::from(op.symbol_name(ir).is_some() && is_erasable(ir, op)),
        apply: erase,
    },
    Edit { variants: |ir, op| usize::from(is_erasable(ir, op)), apply: erase },
    Edit { variants: |ir, op| usize::from(!op.successors(ir).is_empty()), apply: leave },
    Edit { variants: |ir, op| op.successors(ir).len(), apply: jump },
    Edit { variants: |ir, op| usize::from(op.parent(ir).is_none()), apply: drop_unreachable },
    Edit { variants: |ir, op| op.parent(ir).map_or(0, |_| op.regions(ir).len()), apply: hoist },
    Edit { variants: |ir, op| signature(ir, op).1, apply: drop_returned },
    Edit { variants: |ir, op| signature(ir, op).0, apply: drop_parameter },
    Edit { variants: |ir, op| op.results(ir).len(), apply: drop_result },
    Edit { variants: |ir, op| inner_arguments(ir, op).len(), apply: drop_block_argument },
    Edit {
        variants: |ir, op| op.operands(ir).len(),
        apply: |ir, op, index, _| drop_operand(ir, op, index),
    },
    Edit {
        variants: |ir, op| op.slots(ir).len() + op.discardable_entries(ir).len(),
        apply: drop_attribute,
    },
    Edit { variants: |ir, op| 2 * usize::from(op.info(ir).flags().is_constant()), apply: simplify },
];

fn is_erasable(ir: &Ir, op: Op) -> bool {
    op.parent(ir).is_some() && !op.info(ir).flags().is_terminator() && op.successors(ir).is_empty()
}

fn erase(ir: &mut Ir, op: Op, _: usize, stand_ins: &mut StandIns) -> Option<()> {
    let results = op.results(ir).to_vec();
    stand_ins.replace(ir, op, &results)?;
    stand_ins.erased.extend(op.symbol_name(ir));
    op.is_unused(ir).then(|| op.erase(ir))
}

fn drop_unreachable(_: &mut Ir, _: Op, _: usize, stand_ins: &mut StandIns) -> Option<()> {
    stand_ins.drops_unreachable = true;
    Some(())
}

/// Ends a block as some other block of its region ends that has no successor.
fn leave(ir: &mut Ir, op: Op, _: usize, stand_ins: &mut StandIns) -> Option<()> {
    let is_exit = |end: &Op| end.successors(ir).is_empty() && end.regions(ir).is_empty();
    let exit =
        op.parent_region(ir)?.blocks(ir).filter_map(|block| block.last_op(ir)).find(is_exit)?;
    stand_ins.drops_unreachable = true;
    let mut state = OpState::of(ir, exit);
    for operand in state.operands.iter_mut() {
        *operand = stand_ins.at(ir, op, operand.ty(ir))?;
    }
    Op::create(ir, InsertPoint::Before(op), &state);
    op.is_unused(ir).then(|| op.erase(ir))
}

/// Always takes the successor at `index`, and merges with it if nothing else leads there.
fn jump(ir: &mut Ir, op: Op, index: usize, stand_ins: &mut StandIns) -> Option<()> {
    stand_ins.drops_unreachable = true;
    let (block, target) = (op.block(ir)?, op.successors(ir)[index]);
    let arguments = op
        .cast::<dyn BranchOp>(ir)
        .filter(|_| op.is_unused(ir))?
        .successor_operands(ir, index)
        .to_vec();
    if target != block && target.predecessors(ir).all(|other| other == block) {
        op.erase(ir);
        target.inline_at(ir, InsertPoint::End(block), &arguments);
        return Some(());
    }
    let kind = op.ancestors(ir).find_map(|op| op.cast::<dyn CallableOp>(ir))?.jump_kind()?;
    op.set_kind(ir, kind, &[]);
    op.set_operands(ir, &arguments);
    op.set_successors(ir, &[target]);
    Some(())
}

/// Puts what a region holds in place of its op.
fn hoist(ir: &mut Ir, op: Op, index: usize, stand_ins: &mut StandIns) -> Option<()> {
    let block = op
        .region(ir, index)
        .single_block(ir)
        .filter(|_| op.cast::<dyn CallableOp>(ir).is_none())?;
    let types: Vec<Type> = block.argument_types(ir).collect();
    let arguments: Vec<Value> =
        types.into_iter().map(|ty| stand_ins.at(ir, op, ty)).collect::<Option<_>>()?;
    let (end, is_isolated) = (block.terminator(ir), op.region(ir, index).is_isolated(ir));
    if let Some(end) = end {
        let yielded = end.operands(ir).iter().rev().copied();
        for (result, value) in op.results(ir).iter().copied().rev().zip(yielded).collect::<Vec<_>>()
        {
            if !is_isolated && result.ty(ir) == value.ty(ir) {
                result.replace_all_uses(ir, value);
            }
        }
        end.erase(ir);
    }
    block.inline_at(ir, InsertPoint::Before(op), &arguments);
    erase(ir, op, 0, stand_ins)
}

/// The numbers of arguments and of results, if `op` is a function.
fn signature(ir: &Ir, op: Op) -> (usize, usize) {
    op.cast::<dyn CallableOp>(ir)
        .map(|it| it.signature(ir))
        .map_or((0, 0), |it| (it.0.len(), it.1.len()))
}

fn calls_of(ir: &Ir, function: Op) -> Option<Vec<Op>> {
    let callee = Callee::Symbol(SymbolRefAttr::flat(function.symbol_name(ir)?).intern(ir));
    let is_call =
        |op: &Op| op.cast::<dyn CallLike>(ir).is_some_and(|it| it.call_target(ir) == callee);
    Some(function.parent(ir)?.walk(ir).filter(is_call).collect())
}

/// The terminators that hand values back from the regions of `op`.
fn exits(ir: &Ir, op: Op) -> Vec<Op> {
    let ends =
        op.regions(ir).iter().flat_map(|it| it.blocks(ir)).filter_map(|it| it.terminator(ir));
    ends.filter(|end| end.successors(ir).is_empty()).collect()
}

fn drop_returned(ir: &mut Ir, function: Op, index: usize, stand_ins: &mut StandIns) -> Option<()> {
    edit_signature(ir, function, |signature| _ = signature.results.remove(index))?;
    for exit in exits(ir, function) {
        drop_operand(ir, exit, index);
    }
    for call in calls_of(ir, function)? {
        stand_ins.replace(ir, call, &[*call.results(ir).get(index)?])?;
        call.erase_results(ir, |at| at == index);
    }
    Some(())
}

fn drop_parameter(ir: &mut Ir, function: Op, index: usize, _: &mut StandIns) -> Option<()> {
    let entry = function.region(ir, 0).entry(ir);
    entry.is_none_or(|entry| entry.argument(ir, index).is_unused(ir)).then_some(())?;
    edit_signature(ir, function, |signature| _ = signature.inputs.remove(index))?;
    entry.into_iter().for_each(|entry| entry.erase_arguments(ir, |at| at == index));
    calls_of(ir, function)?.into_iter().try_for_each(|call| drop_operand(ir, call, index))
}

/// Drops a result. What a loop carries is last among its operands, arguments and yielded values, so
/// those at the same distance from the end go too.
fn drop_result(ir: &mut Ir, op: Op, index: usize, stand_ins: &mut StandIns) -> Option<()> {
    let (result, from_end) = (op.result(ir, index), op.results(ir).len() - index);
    let (ty, mut is_carried) = (result.ty(ir), false);
    let counterpart = |ir: &Ir, values: &[Value]| {
        values.len().checked_sub(from_end).filter(|&at| values[at].ty(ir) == ty)
    };
    stand_ins.replace(ir, op, &[result])?;
    op.erase_results(ir, |at| at == index);
    for exit in exits(ir, op) {
        counterpart(ir, exit.operands(ir)).and_then(|at| drop_operand(ir, exit, at));
    }
    for entry in op.regions(ir).iter().filter_map(|it| it.entry(ir)).collect::<Vec<_>>() {
        if let Some(at) = counterpart(ir, entry.arguments(ir)) {
            stand_ins.replace(ir, op, &[entry.argument(ir, at)])?;
            entry.erase_arguments(ir, |other| other == at);
            is_carried = true;
        }
    }
    drop_operand(ir, op, counterpart(ir, op.operands(ir)).filter(|_| is_carried)?)
}

fn inner_arguments(ir: &Ir, op: Op) -> Vec<Value> {
    let blocks = op.regions(ir).iter().flat_map(|region| region.blocks(ir).skip(1));
    blocks.flat_map(|block| block.arguments(ir)).copied().collect()
}

fn drop_block_argument(ir: &mut Ir, op: Op, index: usize, stand_ins: &mut StandIns) -> Option<()> {
    let argument = inner_arguments(ir, op)[index];
    let (block, index) = (argument.block(ir)?, argument.index(ir));
    let start = block.region(ir)?.entry(ir)?.last_op(ir)?;
    stand_ins.replace(ir, start, &[argument])?;
    for edge in block.uses(ir).collect::<Vec<_>>() {
        let branch = edge.op.cast::<dyn BranchOp>(ir)?;
        let mut values = branch.successor_operands(ir, edge.index).to_vec();
        (index < values.len()).then(|| values.remove(index))?;
        branch.set_successor_operands(ir, edge.index, &values);
    }
    block.erase_arguments(ir, |at| at == index);
    Some(())
}

fn drop_operand(ir: &mut Ir, op: Op, index: usize) -> Option<()> {
    const SIZES: &str = "operandSegmentSizes";
    (index < op.operands(ir).len()).then(|| op.splice_operands(ir, index..index + 1, &[]))?;
    if let Some(sizes) = op.attr(ir, SIZES).and_then(|it| it.get::<DenseArrayAttr>(ir)) {
        let mut end = 0;
        let sizes = sizes.i64s().map(|size| {
            end += size;
            (size - i64::from((end - size..end).contains(&(index as i64)))) as i32
        });
        op.set_attr(ir, SIZES, Attribute::i32_array(ir, sizes));
    }
    Some(())
}

fn drop_attribute(ir: &mut Ir, op: Op, index: usize, _: &mut StandIns) -> Option<()> {
    let name = match op.info(ir).attrs().get(index) {
        Some(slot) => (!slot.is_required()).then(|| slot.name().as_bytes().to_vec())?,
        None => op.discardable_entries(ir)[index - op.slots(ir).len()].0.as_bytes(ir).to_vec(),
    };
    op.remove_attr(ir, name).map(drop)
}

/// Makes a constant 0 or 1.
fn simplify(ir: &mut Ir, op: Op, value: usize, _: &mut StandIns) -> Option<()> {
    let slot = op.slots(ir).iter().position(|attr| attr.is_some_and(|it| it.ty(ir).is_some()))?;
    let simple = number(ir, op.slot(ir, slot)?.ty(ir)?, value as i64)?;
    op.set_slot(ir, slot, Some(simple));
    Some(())
}

/// Erases what the edits have cut off: the users of erased symbols, and unreachable blocks.
pub(super) fn tidy(ir: &mut Ir, root: Op, stand_ins: &mut StandIns) {
    let erased: HashSet<Name> = std::mem::take(&mut stand_ins.erased).into_iter().collect();
    for op in root.walk(ir).collect::<Vec<_>>() {
        if !op.is_alive(ir) {
            continue;
        }
        let mut is_orphan = false;
        op.visit_symbol_refs(ir, |it| {
            is_orphan |= it.as_symbol(ir).is_some_and(|it| erased.contains(&it))
        });
        if is_orphan && is_erasable(ir, op) && erase(ir, op, 0, stand_ins).is_some() {
            continue;
        }
        for region in op.regions(ir).to_vec().into_iter().filter(|_| stand_ins.drops_unreachable) {
            let (mut reached, mut pending) = (BlockSet::new(), Vec::from_iter(region.entry(ir)));
            while let Some(block) = pending.pop() {
                if reached.insert(block) {
                    pending.extend(block.successors(ir));
                }
            }
            let unreached: Vec<Block> =
                region.blocks(ir).filter(|&it| !reached.contains(it)).collect();
            Block::erase_all(ir, &unreached);
        }
    }
}
