//! The canonical forms of `if`, `index_switch` and `execute_region`.

use xrcf_arith::{ConstantOp, SelectOp, XOrIOp};
use xrcf_core::prelude::*;

use super::{is_defined_in, terminator, with_results};
use crate::{ExecuteRegionOp, IfOp, IndexSwitchOp, YieldOp};

pub(super) fn patterns(patterns: &mut PatternSet) {
    patterns
        .add(take_known_side)
        .add(swap_negated_sides)
        .add(merge_with_previous)
        .add(merge_with_nested)
        .add(propagate_condition)
        .add(select_outer_values)
        .add(drop_empty_else)
        .add(take_known_case)
        .add(inline_execute_region);
}

fn take_known_side(op: IfOp, rewriter: &mut Rewriter) -> Option<()> {
    let side = op.region(rewriter, usize::from(!op.condition(rewriter).constant_bool(rewriter)?));
    rewriter.replace_op_by_region(*op, side, &[]);
    Some(())
}

/// The value of which `condition` is the negation.
fn negated(ir: &Ir, condition: Value) -> Option<Value> {
    let xor = condition.defined_by::<XOrIOp>(ir)?;
    xor.rhs(ir).constant_bool(ir)?.then(|| xor.lhs(ir))
}

fn swap_negated_sides(op: IfOp, rewriter: &mut Rewriter) -> Option<()> {
    let condition = negated(rewriter, op.condition(rewriter))?;
    let (then, otherwise) = (op.then_region(rewriter), op.else_region(rewriter));
    let (then_block, else_block) = (then.entry(rewriter)?, otherwise.entry(rewriter)?);
    then_block.move_to(rewriter, BlockPoint::End(otherwise));
    else_block.move_to(rewriter, BlockPoint::End(then));
    op.set_condition(rewriter, condition);
    Some(())
}

/// Replaces `old` wherever it is used inside `region`, and says whether it was.
fn replace_inside(
    ir: &mut Ir,
    region: Region,
    old: Value,
    new: impl FnOnce(&mut Ir) -> Value,
) -> bool {
    let is_inside =
        |user: Op| user.parent_region(ir).is_some_and(|inner| region.contains(ir, inner));
    let uses = old.uses_among(ir, is_inside, region.walk(ir));
    if !uses.is_empty() {
        let new = new(ir);
        uses.iter().for_each(|at| at.op.set_operand(ir, at.index, new));
    }
    !uses.is_empty()
}

fn propagate_condition(op: IfOp, rewriter: &mut Rewriter) -> bool {
    let (condition, mut changed) = (op.condition(rewriter), false);
    if condition.has_one_use(rewriter) || condition.constant(rewriter).is_some() {
        return false;
    }
    for (side, value) in [(op.then_region(rewriter), 1), (op.else_region(rewriter), 0)] {
        let constant =
            |ir: &mut Ir| ConstantOp::int(&mut Builder::before(ir, *op), Type::I1, value);
        changed |= replace_inside(rewriter, side, condition, constant);
    }
    changed
}

/// Joins two adjacent conditionals that test the same value.
fn merge_with_previous(op: IfOp, rewriter: &mut Rewriter) -> Option<()> {
    // Each merge copies the results, so an endless row of conditionals must not become one.
    const MOST_RESULTS: usize = 64;
    let first = op.prev(rewriter)?.get::<IfOp>(rewriter)?;
    let (earlier, later) = (first.condition(rewriter), op.condition(rewriter));
    let is_opposite =
        negated(rewriter, earlier) == Some(later) || negated(rewriter, later) == Some(earlier);
    let old: Vec<Value> = [first.results(rewriter), op.results(rewriter)].concat();
    if (earlier != later && !is_opposite) || old.len() > MOST_RESULTS {
        return None;
    }
    for side in 0..2 {
        let (target, source) =
            (first.region(rewriter, side), op.region(rewriter, side ^ usize::from(is_opposite)));
        let Some((block, source_end)) = source.entry(rewriter).zip(terminator(rewriter, source))
        else {
            continue;
        };
        let Some(end) = terminator(rewriter, target) else {
            block.move_to(rewriter, BlockPoint::End(target));
            continue;
        };
        let mut yielded = end.operands(rewriter).to_vec();
        for (result, value) in old.iter().zip(&yielded) {
            replace_inside(rewriter, source, *result, |_| *value);
        }
        yielded.extend(source_end.operands(rewriter));
        rewriter.erase_op(source_end);
        block.inline_at(rewriter, InsertPoint::Before(end), &[]);
        end.set_operands(rewriter, &yielded);
    }
    let types: Vec<Type> = old.iter().map(|result| result.ty(rewriter)).collect();
    let merged = with_results(*first, rewriter, types).results(rewriter).to_vec();
    let (of_first, of_second) = merged.split_at(first.results(rewriter).len());
    rewriter.replace_op(*op, of_second);
    rewriter.replace_op(*first, of_first);
    Some(())
}

/// What a side yields, if it does nothing else.
fn only_yields(ir: &Ir, side: Region) -> Option<&[Value]> {
    let Some(first) = side.ops(ir).next() else { return Some(&[]) };
    Some(first.get::<YieldOp>(ir)?.values(ir))
}

/// `if a { if b { .. } }` is `if a && b { .. }`.
fn merge_with_nested(op: IfOp, rewriter: &mut Rewriter) -> Option<()> {
    let ir: &Ir = rewriter;
    let inner = op.then_region(ir).ops(ir).next()?.get::<IfOp>(ir)?;
    let outer_then = inner.next(ir)?.get::<YieldOp>(ir)?.values(ir).to_vec();
    let (outer_else, inner_else) =
        (only_yields(ir, op.else_region(ir))?.to_vec(), only_yields(ir, inner.else_region(ir))?);
    let inner_end = terminator(ir, inner.then_region(ir))?;
    let (mut yielded, mut selected) = (outer_then.clone(), Vec::new());
    for (index, value) in outer_then.iter().enumerate() {
        match value.defining_op(ir) == Some(*inner) {
            true if inner_else[value.index(ir)] != outer_else[index] => return None,
            true => yielded[index] = inner_end.operand(ir, value.index(ir)),
            false => selected.push(index),
        }
    }
    let (outer_test, inner_test) = (op.condition(ir), inner.condition(ir));
    for index in selected {
        let chosen = SelectOp::create(rewriter, (outer_test, outer_then[index], outer_else[index]));
        op.result(rewriter, index).replace_all_uses(rewriter, chosen);
    }
    // An `and` would be poison whenever the inner test is, even where that was never reached.
    let no = ConstantOp::int(rewriter, Type::I1, 0);
    let both = SelectOp::create(rewriter, (outer_test, inner_test, no));
    inner_end.set_operands(rewriter, &yielded);
    let body = inner.take_region(rewriter, 0);
    op.then_region(rewriter).clear(rewriter);
    op.set_region(rewriter, 0, body);
    op.set_condition(rewriter, both);
    Some(())
}

/// A result that both sides take from outside is a selection.
fn select_outer_values(op: IfOp, rewriter: &mut Rewriter) -> Option<()> {
    let (then, otherwise) = (
        terminator(rewriter, op.then_region(rewriter))?,
        terminator(rewriter, op.else_region(rewriter))?,
    );
    let (condition, mut changed) = (op.condition(rewriter), None);
    for index in 0..op.results(rewriter).len() {
        let (result, sides) =
            (op.result(rewriter, index), [then, otherwise].map(|end| end.operand(rewriter, index)));
        if !result.is_unused(rewriter)
            && !sides.iter().any(|value| is_defined_in(rewriter, *value, *op))
        {
            let [if_true, if_false] = sides;
            let chosen = if if_true == if_false {
                if_true
            } else {
                SelectOp::create(rewriter, (condition, if_true, if_false))
            };
            result.replace_all_uses(rewriter, chosen);
            changed = Some(());
        }
    }
    changed
}

fn drop_empty_else(op: IfOp, rewriter: &mut Rewriter) -> Option<()> {
    let otherwise = op.else_region(rewriter);
    let is_bare = !otherwise.is_empty(rewriter) && only_yields(rewriter, otherwise)?.is_empty();
    is_bare.then(|| otherwise.clear(rewriter))
}

fn take_known_case(op: IndexSwitchOp, rewriter: &mut Rewriter) -> Option<()> {
    let region = op.region_for(rewriter, op.arg(rewriter).constant_i64(rewriter)?);
    rewriter.replace_op_by_region(*op, region, &[]);
    Some(())
}

fn inline_execute_region(op: ExecuteRegionOp, rewriter: &mut Rewriter) -> Option<()> {
    let (body, parent) = (op.body(rewriter), op.parent(rewriter)?);
    if op.no_inline(rewriter) {
        None
    } else if terminator(rewriter, body).is_some_and(|end| end.is::<YieldOp>(rewriter)) {
        rewriter.replace_op_by_region(*op, body, &[]);
        Some(())
    } else {
        let takes_blocks = parent.is::<ExecuteRegionOp>(rewriter)
            || parent.cast::<dyn CallableOp>(rewriter).is_some();
        takes_blocks.then(|| crate::to_cf::lower_execute_region(op, rewriter))
    }
}
