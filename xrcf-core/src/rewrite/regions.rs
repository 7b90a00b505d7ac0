//! Simplifying control flow: unreachable blocks, and blocks with one way in.

use smallvec::SmallVec;

use crate::ir::{Block, BlockSet, InsertPoint, Ir, Op, Value};

/// Erases the blocks among the local regions of `root` that control cannot reach.
pub(super) fn erase_unreachable(ir: &mut Ir, root: Op) {
    let mut reached = BlockSet::new();
    for region in root.branching_regions(ir) {
        // It may have been inside a block that is gone now.
        let Some(entry) = region.try_alive(ir).and_then(|region| region.entry(ir)) else {
            continue;
        };
        reached.clear();
        reached.insert(entry);
        let mut done = 0;
        while let Some(block) = reached.get_at(done) {
            reached.extend(block.successors(ir).iter().copied());
            done += 1;
        }
        let dead: Vec<Block> =
            region.blocks(ir).filter(|&block| !reached.contains(block)).collect();
        Block::erase_all(ir, &dead);
    }
}

/// Erases `block` if nothing branches to it any more, along with the blocks that only it leads to.
///
/// That keeps a chain of folded branches linear. Dead loops are left to [`erase_unreachable`].
pub(super) fn erase_if_orphaned(ir: &mut Ir, block: Block) {
    if !block.is_unused(ir) || block.is_entry(ir) || block.region(ir).is_none() {
        return;
    }
    let mut dead = BlockSet::from_iter([block]);
    let mut done = 0;
    while let Some(block) = dead.get_at(done) {
        for &next in block.successors(ir) {
            if next.predecessors(ir).all(|from| dead.contains(from)) {
                dead.insert(next);
            }
        }
        done += 1;
    }
    let region = block.region(ir);
    let is_dead = |user: Op| {
        let mut blocks =
            std::iter::once(user).chain(user.ancestors(ir)).filter_map(|op| op.block(ir));
        blocks.find(|block| block.region(ir) == region).is_some_and(|block| dead.contains(block))
    };
    let values_of = |block: Block| {
        block.arguments(ir).iter().chain(block.ops(ir).flat_map(|op| op.results(ir)))
    };
    if dead.iter().flat_map(values_of).all(|value| value.users(ir).all(is_dead)) {
        Block::erase_all(ir, &dead.iter().collect::<Vec<_>>());
    }
}

/// If `branch` does nothing but go to a block that has no other way in, joins the two blocks.
pub(super) fn join_successor(ir: &mut Ir, branch: Op) -> bool {
    let (&[next], Some(block)) = (branch.successors(ir), branch.block(ir)) else { return false };
    let is_plain = branch.results(ir).is_empty()
        && branch.regions(ir).is_empty()
        && branch.discardable(ir).is_none();
    if next == block || next.single_use(ir).is_none() || !is_plain || !branch.is_effect_free(ir) {
        return false;
    }
    let arguments = SmallVec::<[Value; 4]>::from_slice(branch.operands(ir));
    let mut forwards_all = false;
    super::visit_edges(ir, branch, |_, _, values| forwards_all = values == Some(&arguments[..]));
    // In a dead loop a block can be passed its own values.
    let is_circular = arguments.iter().any(|value| value.block(ir) == Some(next));
    if !forwards_all || is_circular || !branch.operand_types(ir).eq(next.argument_types(ir)) {
        return false;
    }
    branch.erase(ir);
    next.inline_at(ir, InsertPoint::End(block), &arguments);
    true
}
