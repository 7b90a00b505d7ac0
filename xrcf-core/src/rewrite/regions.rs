//! Simplifying control flow: unreachable blocks, and blocks with one way in.

use smallvec::SmallVec;

use crate::define::Dyn;
use crate::define::schema::OpSchema;
use crate::interfaces::BlockLabel;
use crate::ir::{Block, BlockSet, Builder, InsertPoint, Ir, Op, Region, Value};

/// Erases the blocks inside `root` that control cannot reach, but not those of other isolated ops.
pub fn erase_unreachable(ir: &mut Ir, root: Op) {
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
        let mut dead: Vec<Block> =
            region.blocks(ir).filter(|&block| !reached.contains(block)).collect();
        dead.retain(|&block| rescue_labels(ir, region, block));
        Block::erase_all(ir, &dead);
    }
}

fn labels(ir: &Ir, block: Block) -> impl Iterator<Item = Dyn<dyn BlockLabel>> {
    block.ops(ir).filter(|op| op.results(ir).is_empty()).filter_map(|op| op.cast(ir))
}

/// Moves the labels of the unreachable `block` to a block of their own. False if it is such a block.
fn rescue_labels(ir: &mut Ir, region: Region, block: Block) -> bool {
    let labels: Vec<_> = labels(ir, block).collect();
    let (Some(first), Some(end)) = (labels.first(), block.last_op(ir)) else { return true };
    let is_dead_end = end.operands(ir).is_empty() && end.successors(ir).is_empty();
    if is_dead_end && block.ops(ir).count() == labels.len() + 1 && block.arguments(ir).is_empty() {
        return false;
    }
    let point = InsertPoint::End(region.append_block(ir));
    labels.iter().for_each(|label| _ = label.move_to(ir, point));
    first.end_dead_block(&mut Builder::before(ir, **first).at(point));
    true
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
    let has_labels = dead.iter().any(|block| labels(ir, block).next().is_some());
    if !has_labels && dead.iter().flat_map(values_of).all(|value| value.users(ir).all(is_dead)) {
        Block::erase_all(ir, &dead.iter().collect::<Vec<_>>());
    }
}

/// The blocks of a small loop around `block` that nothing leads into any more.
pub(super) fn dead_loop(ir: &Ir, block: Block) -> Option<BlockSet> {
    const MOST_EDGES: usize = 32;
    let (mut blocks, mut edges, mut done) = (BlockSet::from_iter([block]), 0, 0);
    while let Some(block) = blocks.get_at(done) {
        for from in block.predecessors(ir) {
            edges += 1;
            if from.is_entry(ir) || edges > MOST_EDGES {
                return None;
            }
            blocks.insert(from);
        }
        done += 1;
    }
    Some(blocks)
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
    if block.is_entry(ir) && labels(ir, next).next().is_some() {
        return false;
    }
    let arguments = SmallVec::<[Value; 4]>::from_slice(branch.operands(ir));
    let mut forwards_all = false;
    crate::interfaces::visit_edges(ir, branch, |_, _, values| {
        forwards_all = values == Some(&arguments[..])
    });
    // In a dead loop a block can be passed its own values.
    let is_circular = arguments.iter().any(|value| value.block(ir) == Some(next));
    if !forwards_all || is_circular || !branch.operand_types(ir).eq(next.argument_types(ir)) {
        return false;
    }
    branch.erase(ir);
    next.inline_at(ir, InsertPoint::End(block), &arguments);
    true
}

/// Whether `op` has to be directly inside certain ops, as a loop's index has. It means something
/// else in each of those, so it stays where it is.
pub(crate) fn is_bound_to_parent(ir: &Ir, op: Op) -> bool {
    op.info(ir).extension::<OpSchema>().is_some_and(|it| !it.parents.is_empty())
}
