//! Finds values that only keep each other alive, around a loop or through block arguments.

use smallvec::SmallVec;

use crate::interfaces::visit_edges;
use crate::ir::{Block, Ir, Op, OpSet, Value, ValueMap, ValueSet};

/// Erases the block arguments, and the ops, among the local ones of `root` that no effect and no
/// result depends on.
pub(super) fn erase_dead_cycles(ir: &mut Ir, root: Op, has_graphs: bool) {
    let regions = root.branching_regions(ir);
    let inner_blocks = regions.iter().flat_map(|region| region.blocks(ir).skip(1));
    let mut blocks: Vec<Block> =
        inner_blocks.filter(|block| !block.arguments(ir).is_empty()).collect();
    // Without either there are no cycles, and the driver has erased all dead ops already.
    if blocks.is_empty() && !has_graphs {
        return;
    }
    let (live, mut removable) = find_live(ir, root);
    blocks.retain(|block| block.arguments(ir).iter().any(|&it| !live.contains(it)));
    if blocks.is_empty() && !has_graphs {
        return;
    }
    removable.retain(|op| !op.results(ir).iter().any(|&result| live.contains(result)));

    let edges = blocks.iter().flat_map(|block| block.uses(ir));
    for op in edges.map(|edge| edge.op).collect::<OpSet>().iter() {
        op.edit_successor_operands(ir, |ir, block, values| {
            let mut arguments = block.arguments(ir).iter();
            values.retain(|_| arguments.next().is_none_or(|&to| live.contains(to)));
        });
    }
    Op::erase_all(ir, &removable);
    blocks.retain(|block| block.is_alive(ir));
    for block in blocks {
        let is_dead: SmallVec<[bool; 16]> =
            block.arguments(ir).iter().map(|&it| !live.contains(it)).collect();
        block.erase_arguments(ir, |index| is_dead[index]);
    }
}

/// The values that matter, and the ops that matter only if one of their results does.
fn find_live(ir: &Ir, root: Op) -> (ValueSet, Vec<Op>) {
    let (mut live, mut removable) = (ValueSet::new(), Vec::new());
    let mut sources = ValueMap::<SmallVec<[Value; 2]>>::new();
    let mut times_passed = ValueMap::<usize>::new();
    for op in root.walk_local(ir) {
        if op.is_removable(ir) {
            removable.push(op);
            continue;
        }
        times_passed.clear();
        if op.next(ir).is_none() {
            visit_edges(ir, op, |_, block, values| match values {
                None => live.extend(block.arguments(ir).iter().copied()),
                Some(values) => {
                    for (&value, &argument) in values.iter().zip(block.arguments(ir)) {
                        sources.get_or_insert_with(argument, SmallVec::new).push(value);
                        *times_passed.get_or_insert_with(value, || 0) += 1;
                    }
                }
            });
        }
        // An operand that is not just passed on is needed by the op itself.
        for &operand in op.operands(ir) {
            match times_passed.get_mut(operand) {
                Some(times @ 1..) => *times -= 1,
                _ => _ = live.insert(operand),
            }
        }
    }

    let mut done = 0;
    while let Some(value) = live.get_at(done) {
        done += 1;
        match value.defining_op(ir) {
            Some(op) if op.info(ir).flags().is_terminator() => {}
            Some(op) => live.extend(op.operands(ir).iter().copied()),
            None => live.extend(sources.get(value).into_iter().flatten().copied()),
        }
    }
    (live, removable)
}
