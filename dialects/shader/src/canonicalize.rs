//! The rewrites that `canonicalize` applies, besides the folds.

use xrcf_core::prelude::*;
use xrcf_core::rewrite::{Canonicalize, MaterializeConstant, Pattern, PatternSet, Rewriter};

use crate::ops::*;
use crate::types::{Qualifier, RefType};
use crate::{Components, Shader, build};

impl MaterializeConstant for Shader {
    fn materialize(builder: &mut Builder<'_>, value: Attribute, ty: Type) -> Option<Value> {
        let value =
            value.get::<Components>(builder).filter(|value| value.fit(builder, ty))?.clone();
        Some(build::constant(builder, ty, value))
    }
}

impl Canonicalize for Shader {
    fn patterns(patterns: &mut PatternSet) {
        patterns.add(take_known_arm).add(flatten_sequence).add(return_by_yield);
        patterns.add(drop_comma).add(drop_same_precision).add(fix_index).add(forward_constant);
        for kind in [LogicalAndOp::info(), LogicalOrOp::info()] {
            patterns
                .push(Pattern::new("decide_short_circuit", decide_short_circuit).only_for(kind));
        }
        for kind in [BreakOp::info(), ContinueOp::info(), ReturnOp::info(), DiscardOp::info()] {
            patterns.push(Pattern::new("erase_after_branch", erase_after_branch).only_for(kind));
        }
    }
}

fn take_known_arm(op: IfOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let holds = known_condition(&Folder::new(rewriter), op.condition(rewriter))?;
    let arm = if holds { op.then(rewriter) } else { op.otherwise(rewriter) };
    rewriter.replace_op_by_region(*op, arm, &[]);
    Some(())
}

fn decide_short_circuit(op: Op, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let (lhs, rhs) = (op.operand(rewriter, 0), op.region(rewriter, 0));
    if known_condition(&Folder::new(rewriter), lhs)? == evaluates_rhs_if(rewriter, op)? {
        rewriter.replace_op_by_region(op, rhs, &[]);
    } else {
        rewriter.replace_op(op, &[lhs]);
    }
    Some(())
}

fn flatten_sequence(op: SequenceOp, rewriter: &mut Rewriter<'_>) {
    let body = op.body(rewriter);
    rewriter.replace_op_by_region(*op, body, &[]);
}

/// What the block's yield still needs is kept, though it never runs.
fn erase_after_branch(branch: Op, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let mut changed = false;
    let mut next = branch.block(rewriter)?.last_op(rewriter)?.prev(rewriter);
    while let Some(op) = next.filter(|&op| op != branch) {
        next = op.prev(rewriter);
        if op.is_unused(rewriter) {
            rewriter.erase_op(op);
            changed = true;
        }
    }
    changed.then_some(())
}

/// A function that has no `return` left can be inlined.
fn return_by_yield(op: ReturnOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let function = op.parent(rewriter)?.get::<FuncOp>(rewriter)?;
    let value = op.value(rewriter);
    yield_of(rewriter, function.body(rewriter))?.set_value(rewriter, value);
    erase_after_branch(*op, rewriter);
    rewriter.erase_op(*op);
    Some(())
}

fn drop_comma(op: CommaOp, rewriter: &mut Rewriter<'_>) {
    let value = op.value(rewriter);
    rewriter.replace_op(*op, &[value]);
}

fn drop_same_precision(op: PrecisionOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let value = op.value(rewriter);
    (value.ty(rewriter) == op.result(rewriter).ty(rewriter))
        .then(|| rewriter.replace_op(*op, &[value]))
}

fn fix_index(op: IndexOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let index = scalars_of(&Folder::new(rewriter), op.index(rewriter))?.first()?.as_integer()?;
    let base = op.base(rewriter);
    check_index(rewriter, base.ty(rewriter), index).ok()?;
    let element = ElementOp::build().base(base).index(index).insert(rewriter);
    rewriter.replace_op_with(*op, *element);
    Some(())
}

/// Reading a `const` variable gives its initializer.
fn forward_constant(op: InitializeOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let variable = op.target(rewriter);
    let RefType { target, qualifier } = *variable.ty(rewriter).get(rewriter)?;
    let value =
        op.value(rewriter).constant(rewriter).filter(|_| qualifier == Qualifier::Constant)?;
    if variable.users(rewriter).any(|user| user != *op && user.is::<InitializeOp>(rewriter)) {
        return None;
    }
    let loads: Vec<_> =
        variable.users(rewriter).filter(|user| user.is::<LoadOp>(rewriter)).collect();
    for &load in &loads {
        let constant =
            Shader::materialize(&mut rewriter.at(InsertPoint::Before(load)), value, target)?;
        rewriter.replace_op(load, &[constant]);
    }
    let is_unread = variable.has_one_use(rewriter);
    if is_unread {
        rewriter.erase_op(*op);
    }
    (is_unread || !loads.is_empty()).then_some(())
}
