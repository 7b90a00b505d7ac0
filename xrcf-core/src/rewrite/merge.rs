//! Merging blocks that do the same to different values, and dropping arguments that never vary.

use hashbrown::HashMap;

use crate::context::{Attribute, OpInfo, Type};
use crate::interfaces::{DirectOperands, visit_edges};
use crate::ir::{Block, BlockMap, Ir, Op, OpSet, Value, ValueSet};

/// A piece of a description of a block in which values from outside have only their types.
#[derive(PartialEq, Eq, Hash)]
enum Token {
    Op(&'static OpInfo),
    Attribute(Option<Attribute>),
    Defines(Type),
    Inner(usize),
    Outer(Type),
    Exact(Value),
    Successor(Block),
}

/// An op, and the index of one of its operands.
type Operand = (Op, usize);

/// The description of `block`, and the operands that come from outside it.
fn describe(ir: &Ir, block: Block) -> Option<(Vec<Token>, Vec<Operand>)> {
    let mut tokens: Vec<Token> = block.argument_types(ir).map(Token::Defines).collect();
    let (mut defined, mut outer) =
        (ValueSet::from_iter(block.arguments(ir).iter().copied()), Vec::new());
    // What such an op asks of its operands may extend to the ops that define them.
    let is_direct = block.ops(ir).any(|op| op.cast::<dyn DirectOperands>(ir).is_some());
    for op in block.ops(ir) {
        op.regions(ir).is_empty().then_some(())?;
        tokens.push(Token::Op(op.info(ir)));
        tokens
            .extend(op.slots(ir).iter().copied().chain([op.discardable(ir)]).map(Token::Attribute));
        for (index, &operand) in op.operands(ir).iter().enumerate() {
            let inner = defined.position(operand);
            if is_direct && inner.is_none() {
                tokens.push(Token::Exact(operand));
                continue;
            }
            outer.extend(inner.is_none().then_some((op, index)));
            tokens.push(inner.map_or(Token::Outer(operand.ty(ir)), Token::Inner));
        }
        tokens.extend(op.successors(ir).iter().copied().map(Token::Successor));
        tokens.extend(op.result_types(ir).map(Token::Defines));
        defined.extend(op.results(ir).iter().copied());
    }
    let stays_inside = |value: Value| value.users(ir).all(|user| user.block(ir) == Some(block));
    defined.iter().all(stays_inside).then_some((tokens, outer))
}

/// Does both in the local regions of `root`.
pub(super) fn merge_blocks(ir: &mut Ir, root: Op) {
    for region in root.branching_regions(ir) {
        let (mut known, mut groups) = (HashMap::new(), Vec::<Vec<_>>::new());
        for block in region.blocks(ir).filter(|block| block.can_change_arguments(ir)) {
            let Some((tokens, outer)) = describe(ir, block) else { continue };
            let group = *known.entry(tokens).or_insert(groups.len());
            groups.resize_with(groups.len().max(group + 1), Vec::new);
            groups[group].push((block, outer));
        }
        // Merging changes the branches to a group, which would outdate the groups that hold those.
        let mut changed = crate::ir::BlockSet::new();
        for group in groups.into_iter().filter(|group| group.len() > 1) {
            if !group.iter().any(|(block, _)| changed.contains(*block)) {
                changed.extend(group.iter().flat_map(|(block, _)| block.predecessors(ir)));
                merge(ir, &group);
            }
        }
        let blocks: Vec<Block> = region.blocks(ir).collect();
        drop_constant_arguments(ir, &blocks);
    }
}

fn merge(ir: &mut Ir, group: &[(Block, Vec<(Op, usize)>)]) {
    let (leader, places) = &group[0];
    let value = |ir: &Ir, (op, index): (Op, usize)| op.operand(ir, index);
    let varies = |&at: &usize| group.iter().any(|it| value(ir, it.1[at]) != value(ir, places[at]));
    let varying: Vec<usize> = (0..places.len()).filter(varies).collect();
    let passed = |places: &[(Op, usize)]| varying.iter().map(|&at| value(ir, places[at])).collect();
    let extra: BlockMap<Vec<Value>> = group.iter().map(|it| (it.0, passed(&it.1))).collect();
    let branches: OpSet =
        extra.keys().flat_map(|block| block.uses(ir)).map(|edge| edge.op).collect();
    // A branch cannot pass its own result.
    let is_plain = |op: Op| op.results(ir).is_empty();
    let is_loop = |op: Op| op.block(ir).is_some_and(|block| extra.contains_key(block));
    let can_take = |(block, values): (Block, &Vec<Value>)| {
        values.iter().all(|value| block.can_take(ir, value.ty(ir)))
    };
    if !branches.iter().all(|op| is_plain(op) && !is_loop(op)) || !extra.iter().all(can_take) {
        return;
    }
    for branch in branches.iter() {
        branch.edit_successor_operands(ir, |_, block, values| {
            values.extend(extra.get(block).into_iter().flatten());
        });
    }
    for (op, index) in varying.iter().map(|&at| places[at]) {
        let (ty, location) = (op.operand(ir, index).ty(ir), op.operand(ir, index).location(ir));
        let argument = leader.add_argument(ir, ty, location);
        op.set_operand(ir, index, argument);
    }
    for (block, _) in &group[1..] {
        block.replace_all_uses(ir, *leader);
        block.erase(ir);
    }
}

/// Replaces each argument that gets the same value along all edges by that value.
fn drop_constant_arguments(ir: &mut Ir, blocks: &[Block]) {
    let mut only = BlockMap::<Vec<Option<Value>>>::new();
    for end in blocks.iter().filter_map(|block| block.last_op(ir)) {
        visit_edges(ir, end, |_, block, values| {
            let given = |at: usize| Some(values?[at]).filter(|it| it.defining_op(ir) != Some(end));
            let count = block.arguments(ir).len();
            let known = only.get_or_insert_with(block, || (0..count).map(given).collect());
            known
                .iter_mut()
                .enumerate()
                .for_each(|(at, it)| *it = it.filter(|&it| given(at) == Some(it)));
        });
    }
    // The arguments are left unused, for the search for dead ones to erase.
    for (block, values) in only {
        for (index, value) in values.into_iter().enumerate() {
            if let Some(value) = value.filter(|value| value.block(ir) != Some(block)) {
                block.argument(ir, index).replace_all_uses(ir, value);
            }
        }
    }
}
