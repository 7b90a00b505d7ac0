//! The canonical forms of `for` and `while`.

use xrcf_arith::{AddIOp, CmpIOp, ConstantOp, OverflowFlags};
use xrcf_core::prelude::*;

use super::{is_defined_in, terminator, with_results};
use crate::{ConditionOp, ForOp, IfOp, WhileOp, YieldOp};

pub(super) fn patterns(patterns: &mut PatternSet) {
    patterns
        .add(drop_short_loop)
        .add(propagate_condition)
        .add(repeat_comparison)
        .add(align_passed_arguments)
        .add(move_conditional_down);
}

/// How often a loop runs.
enum Trips {
    Never,
    Once,
    Several,
}

fn trips(op: ForOp, ir: &Ir) -> Option<Trips> {
    let constant = |value: Value| value.constant_int(ir);
    let (lower, upper, is_unsigned) = (op.lower_bound(ir), op.upper_bound(ir), op.unsigned_cmp(ir));
    let is_below = |left: &Int, right: &Int| {
        if is_unsigned { left.ucmp(right) } else { left.scmp(right) }.is_lt()
    };
    let is_positive = |value: &Int| is_below(&Int::new(value.width(), 0), value);
    // The distance between the bounds, as an unsigned number, unless the loop is empty.
    let span = match (constant(lower), constant(upper)) {
        _ if lower == upper => None,
        (Some(lower), Some(upper)) => is_below(lower, upper).then(|| upper.wrapping_sub(lower)),
        _ => {
            let exact = if is_unsigned { OverflowFlags::NUW } else { OverflowFlags::NSW };
            let sum = upper
                .defined_by::<AddIOp>(ir)
                .filter(|sum| sum.overflow_flags(ir).contains(exact))?;
            let offset = constant(sum.rhs(ir)).filter(|_| sum.lhs(ir) == lower)?;
            is_positive(offset).then(|| offset.clone())
        }
    };
    let Some(span) = span else { return Some(Trips::Never) };
    let step = constant(op.step(ir)).filter(|step| is_positive(step))?;
    Some(if span.ucmp(step).is_le() { Trips::Once } else { Trips::Several })
}

fn drop_short_loop(op: ForOp, rewriter: &mut Rewriter) -> Option<()> {
    let (body, inits) = (op.body(rewriter), op.inits(rewriter).to_vec());
    match trips(op, rewriter)? {
        Trips::Never => rewriter.replace_op(*op, &inits),
        Trips::Once => {
            let arguments = [vec![op.lower_bound(rewriter)], inits].concat();
            rewriter.replace_op_by_region(*op, body, &arguments);
        }
        Trips::Several => {
            let yielded =
                body.ops(rewriter).next()?.get::<YieldOp>(rewriter)?.values(rewriter).to_vec();
            let is_constant = !yielded.iter().any(|value| is_defined_in(rewriter, *value, *op));
            is_constant.then(|| rewriter.replace_op(*op, &yielded))?;
        }
    }
    Some(())
}

/// The loop's test, and the block that runs while it holds.
fn parts(op: WhileOp, ir: &Ir) -> Option<(ConditionOp, Block)> {
    Some((terminator(ir, op.before(ir))?.get(ir)?, op.after(ir).entry(ir)?))
}

/// The body's arguments that get `value`.
fn arguments_for(ir: &Ir, test: ConditionOp, body: Block, value: Value) -> Vec<Value> {
    let pairs = test.values(ir).iter().zip(body.arguments(ir));
    pairs.filter(|pair| *pair.0 == value).map(|pair| *pair.1).collect()
}

/// In the body, the condition is true.
fn propagate_condition(op: WhileOp, rewriter: &mut Rewriter) -> Option<()> {
    let (test, body) = parts(op, rewriter)?;
    let mut copies = arguments_for(rewriter, test, body, test.condition(rewriter));
    copies.retain(|argument| !argument.is_unused(rewriter));
    let yes = copies.first().map(|_| ConstantOp::int(rewriter, Type::I1, 1))?;
    copies.into_iter().for_each(|argument| argument.replace_all_uses(rewriter, yes));
    Some(())
}

/// In the body, the comparison that the loop tests is true, and its opposite false.
fn repeat_comparison(op: WhileOp, rewriter: &mut Rewriter) -> Option<()> {
    let ir: &Ir = rewriter;
    let (test, body) = parts(op, ir)?;
    let tested = test.condition(ir).defined_by::<CmpIOp>(ir)?;
    let mut known = Vec::new();
    for side in 0..2 {
        let other = tested.operand(ir, 1 - side);
        let copies = arguments_for(ir, test, body, tested.operand(ir, side));
        for at in copies.iter().flat_map(|argument| argument.uses(ir)).filter(|at| at.index == side)
        {
            let Some(again) =
                at.op.get::<CmpIOp>(ir).filter(|again| again.operand(ir, 1 - side) == other)
            else {
                continue;
            };
            let is_same = again.predicate(ir) == tested.predicate(ir);
            if is_same || again.predicate(ir) == tested.predicate(ir).inverted() {
                known.push((again, is_same));
            }
        }
    }
    known.first()?;
    for (again, holds) in known {
        // One that compares two copies is found from both sides.
        if again.is_alive(rewriter) {
            let constant = ConstantOp::int(rewriter, Type::I1, holds.into());
            rewriter.replace_op(*again, &[constant]);
        }
    }
    Some(())
}

/// If the test passes on just its own arguments, it does so in their order.
fn align_passed_arguments(op: WhileOp, rewriter: &mut Rewriter) -> Option<()> {
    let (test, body) = parts(op, rewriter)?;
    let (head, passed) = (op.before(rewriter).entry(rewriter)?, test.values(rewriter).to_vec());
    let arguments = head.arguments(rewriter).to_vec();
    let is_argument = |value: &Value| {
        value.defining_op(rewriter).is_none() && value.block(rewriter) == Some(head)
    };
    let places: Vec<usize> = passed
        .iter()
        .filter(|value| is_argument(value))
        .map(|value| value.index(rewriter))
        .collect();
    let mut sorted = places.clone();
    sorted.sort_unstable();
    if passed == arguments
        || passed.len() != arguments.len()
        || !sorted.into_iter().eq(0..arguments.len())
    {
        return None;
    }
    let (types, location): (Vec<Type>, _) =
        (head.argument_types(rewriter).collect(), rewriter.location());
    let aligned: Vec<Value> =
        types.iter().map(|ty| body.add_argument(rewriter, *ty, location)).collect();
    for (index, place) in places.iter().enumerate() {
        body.argument(rewriter, index).replace_all_uses(rewriter, aligned[*place]);
    }
    body.erase_arguments(rewriter, |index| index < places.len());
    test.set_values(rewriter, &arguments);
    let new = with_results(*op, rewriter, types);
    let results: Vec<Value> = places.iter().map(|place| new.result(rewriter, *place)).collect();
    rewriter.replace_op(*op, &results);
    Some(())
}

/// A conditional on the loop's own condition, just before the test, is the start of the body.
fn move_conditional_down(op: WhileOp, rewriter: &mut Rewriter) -> Option<()> {
    let ir: &Ir = rewriter;
    let (test, body) = parts(op, ir)?;
    let inner =
        test.prev(ir)?.get::<IfOp>(ir).filter(|inner| inner.condition(ir) == test.condition(ir))?;
    let (then, otherwise) = (inner.then_region(ir), inner.else_region(ir));
    let then_end = terminator(ir, then)?;
    let else_end = otherwise.ops(ir).next();
    if else_end.is_some_and(|first| !first.is::<YieldOp>(ir)) {
        return None;
    }
    // As an argument of the body, a value would no longer be an affine symbol.
    let is_pinned = |value: &Value| {
        value.defining_op(ir).is_some_and(|it| it.block(ir) == inner.block(ir))
            && value.may_feed_bound_op(ir)
    };
    let used: xrcf_core::ir::ValueSet =
        then.walk(ir).flat_map(|user| user.operands(ir)).copied().collect();
    if used.iter().any(|value| is_pinned(&value)) {
        return None;
    }
    let mut passed = test.values(ir).to_vec();
    // Each position gets its own value, even if one result stands in several.
    for (index, value) in passed.iter_mut().enumerate() {
        if value.defining_op(rewriter) == Some(*inner) {
            let (result, argument) = (value.index(rewriter), body.argument(rewriter, index));
            let taken = then_end.operand(rewriter, result);
            argument.replace_all_uses(rewriter, taken);
            *value = else_end?.operand(rewriter, result);
        }
    }
    rewriter.erase_op(then_end);
    then.entry(rewriter)?.inline_at(rewriter, InsertPoint::Start(body), &[]);
    // The body can no longer see the values of the first region, so they are passed to it.
    let (before, after) = (op.before(rewriter), op.after(rewriter));
    let used = after.walk(rewriter).flat_map(|user| user.operands(rewriter));
    let captured: xrcf_core::ir::ValueSet =
        used.copied().filter(|value| value.region(rewriter) == Some(before)).collect();
    for value in captured.iter() {
        let (ty, location) = (value.ty(rewriter), value.location(rewriter));
        let argument = body.add_argument(rewriter, ty, location);
        value.replace_uses_if(rewriter, argument, |ir, at| {
            at.op.parent_region(ir).is_some_and(|inner| after.contains(ir, inner))
        });
        passed.push(value);
    }
    test.set_values(rewriter, &passed);
    rewriter.erase_op(*inner);
    let types: Vec<Type> = body.argument_types(rewriter).collect();
    let new = with_results(*op, rewriter, types);
    let results = new.results(rewriter)[..op.results(rewriter).len()].to_vec();
    rewriter.replace_op(*op, &results);
    Some(())
}
