//! Finds values that only keep each other alive, around a loop or through block arguments.

use smallvec::SmallVec;

use crate::interfaces::BranchOp;
use crate::ir::{Block, BlockUse, Definition, Ir, Op, Value, ValueSet};

/// What `edge` passes to its block, if it is known to pass all the arguments.
pub(crate) fn forwarded(ir: &Ir, edge: BlockUse) -> Option<&[Value]> {
    let values = edge.op.cast::<dyn BranchOp>(ir)?.successor_operands(ir, edge.index);
    (values.len() == edge.op.successors(ir)[edge.index].arguments(ir).len()).then_some(values)
}

/// Erases the block arguments, and the ops, among the local ones of `root` that no effect and no
/// result depends on.
pub(super) fn erase_dead_cycles(ir: &mut Ir, root: Op) {
    let regions = root.branching_regions(ir);
    let inner_blocks = regions.iter().flat_map(|region| region.blocks(ir).skip(1));
    let blocks: Vec<Block> = inner_blocks.filter(|block| !block.arguments(ir).is_empty()).collect();
    // Without block arguments there are no cycles, and the driver has erased all dead ops already.
    if blocks.is_empty() {
        return;
    }
    let (live, mut removable) = find_live(ir, root, &blocks);
    removable.retain(|op| !op.results(ir).iter().any(|&result| live.contains(result)));

    let blocks: Vec<Block> = blocks
        .into_iter()
        .filter(|block| block.arguments(ir).iter().any(|&it| !live.contains(it)))
        .collect();
    for &block in &blocks {
        for edge in block.uses(ir).collect::<Vec<_>>() {
            let passed = forwarded(ir, edge).unwrap_or_default().iter().zip(block.arguments(ir));
            let kept: SmallVec<[Value; 8]> =
                passed.filter(|(_, to)| live.contains(**to)).map(|(&from, _)| from).collect();
            if let Some(branch) = edge.op.cast::<dyn BranchOp>(ir) {
                branch.set_successor_operands(ir, edge.index, &kept);
            }
        }
    }
    Op::erase_all(ir, &removable);
    for block in blocks.into_iter().filter(|block| block.is_alive(ir)).collect::<Vec<_>>() {
        let is_dead: SmallVec<[bool; 16]> =
            block.arguments(ir).iter().map(|&it| !live.contains(it)).collect();
        block.erase_arguments(ir, |index| is_dead[index]);
    }
}

/// The values that matter, and the ops that matter only if one of their results does.
fn find_live(ir: &Ir, root: Op, blocks: &[Block]) -> (ValueSet, Vec<Op>) {
    let (mut live, mut removable) = (ValueSet::new(), Vec::new());
    for block in blocks {
        if block.uses(ir).any(|edge| forwarded(ir, edge).is_none()) {
            live.extend(block.arguments(ir).iter().copied());
        }
    }
    let mut is_passed = Vec::new();
    for op in root.walk_local(ir) {
        if op.is_removable(ir) {
            removable.push(op);
            continue;
        }
        is_passed.clear();
        is_passed.resize(op.operands(ir).len(), false);
        if !op.successors(ir).is_empty()
            && let Some(branch) = op.cast::<dyn BranchOp>(ir)
        {
            for (index, block) in op.successors(ir).iter().enumerate() {
                let range = branch.successor_operand_range(ir, index);
                let is_whole = range.len() == block.arguments(ir).len();
                is_passed[range].fill(is_whole);
            }
        }
        live.extend(
            op.operands(ir)
                .iter()
                .zip(&is_passed)
                .filter(|(_, passed)| !**passed)
                .map(|(&value, _)| value),
        );
    }

    let mut done = 0;
    while let Some(value) = live.get_at(done) {
        done += 1;
        match value.definition(ir) {
            Definition::Result(op, _) if op.successors(ir).is_empty() => {
                live.extend(op.operands(ir).iter().copied())
            }
            Definition::Argument(block, index) => {
                live.extend(block.uses(ir).filter_map(|edge| Some(forwarded(ir, edge)?[index])));
            }
            _ => {}
        }
    }
    (live, removable)
}
