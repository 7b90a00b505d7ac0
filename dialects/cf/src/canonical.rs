//! The canonical forms of branches: no test whose outcome is known, and no block that only jumps.

use xrcf_arith::{ConstantOp, SelectOp};
use xrcf_core::ir::BlockSet;
use xrcf_core::prelude::*;
use xrcf_ub::UnreachableOp;

use crate::{AssertOp, BrOp, Cf, CondBrOp, SwitchOp};

impl Canonicalize for Cf {
    fn patterns(patterns: &mut PatternSet) {
        patterns
            .add(drop_true_assertion)
            .add(skip_jumps::<BrOp>)
            .add(take_known_successor::<CondBrOp>)
            .add(skip_jumps::<CondBrOp>)
            .add(merge_equal_successors)
            .add(repeat_earlier_condition)
            .add(propagate_condition)
            .add(avoid_unreachable)
            .add(take_known_successor::<SwitchOp>)
            .add(drop_default_cases)
            .add(skip_jumps::<SwitchOp>)
            .add(repeat_earlier_switch);
    }
}

fn drop_true_assertion(op: AssertOp, rewriter: &mut Rewriter) -> Option<()> {
    let holds = op.condition(rewriter).constant_bool(rewriter)?;
    holds.then(|| rewriter.erase_op(*op))
}

fn replace_by_jump(op: Op, rewriter: &mut Rewriter, dest: Block, operands: Vec<Value>) {
    BrOp::build().dest(dest).dest_operands(operands).insert(rewriter);
    rewriter.erase_op(op);
}

fn take_successor(op: impl BranchOp + Copy, rewriter: &mut Rewriter, index: usize) {
    let (dest, operands) = (op.successors(rewriter)[index], op.successor_operands(rewriter, index));
    let operands = operands.to_vec();
    replace_by_jump(*op, rewriter, dest, operands);
}

fn take_known_successor<B: BranchOp + OpDef>(op: B, rewriter: &mut Rewriter) -> Option<()> {
    let taken = op.taken_successor(rewriter, &[op.operand(rewriter, 0).constant(rewriter)])?;
    take_successor(op, rewriter, taken);
    Some(())
}

/// The jump that is all there is to `block`.
fn lone_jump(ir: &Ir, block: Block) -> Option<BrOp> {
    block.first_op(ir)?.get(ir)
}

/// A longer chain of lone jumps shrinks from its end, which keeps the work linear.
const LONGEST_CHAIN: usize = 32;

/// The jump of a block that can be bypassed: nothing else uses its arguments, and it is not on the
/// way into a ring of such blocks, around which bypassing would never end.
fn bypassable(ir: &Ir, block: Block) -> Option<BrOp> {
    let jump = lone_jump(ir, block)?;
    let chain = std::iter::successors(Some(jump), |jump| lone_jump(ir, jump.dest(ir)));
    let is_local = |argument: &Value| argument.users(ir).all(|user| user == *jump);
    let ends = chain.take(LONGEST_CHAIN).count() < LONGEST_CHAIN;
    (ends && block.arguments(ir).iter().all(is_local)).then_some(jump)
}

/// Shrinks the chains of lone jumps behind `op` at once, lest it be rewritten for each few links.
fn shrink_chains(op: Op, rewriter: &mut Rewriter) {
    let (successors, mut seen) = (op.successors(rewriter).to_vec(), BlockSet::new());
    for &start in &successors {
        let ir: &Ir = rewriter;
        let chain = std::iter::successors(lone_jump(ir, start), |it| lone_jump(ir, it.dest(ir)));
        let is_new = |jump: &BrOp| jump.block(ir).is_some_and(|block| seen.insert(block));
        let chain: Vec<BrOp> = chain.take(successors.len()).take_while(is_new).collect();
        for jump in chain.into_iter().rev() {
            skip_jumps(jump, rewriter);
        }
    }
}

fn skip_jumps<B: BranchOp + OpDef>(op: B, rewriter: &mut Rewriter) -> bool {
    if op.successors(rewriter).iter().all(|&block| bypassable(rewriter, block).is_none()) {
        return false;
    }
    if op.successors(rewriter).len() > LONGEST_CHAIN {
        shrink_chains(*op, rewriter);
    }
    let ir: &Ir = rewriter;
    let (mut dests, mut operands) = (op.successors(ir).to_vec(), Vec::new());
    op.visit_successor_operands(ir, &mut |index, given| {
        let block = dests[index];
        let Some(jump) = bypassable(ir, block) else { return operands.push(given.to_vec()) };
        let passed_on = |value: &Value| {
            let is_argument = value.defining_op(ir).is_none() && value.block(ir) == Some(block);
            if is_argument { given[value.index(ir)] } else { *value }
        };
        operands.push(jump.dest_operands(ir).iter().map(passed_on).collect());
        dests[index] = jump.dest(ir);
    });
    op.set_successors(rewriter, &dests);
    op.set_all_successor_operands(rewriter, &operands);
    true
}

fn merge_equal_successors(op: CondBrOp, rewriter: &mut Rewriter) -> bool {
    let (dest, condition) = (op.true_dest(rewriter), op.condition(rewriter));
    let (if_true, if_false) = (op.true_operands(rewriter), op.false_operands(rewriter));
    let is_only_way_in = || dest.uses(rewriter).all(|edge| edge.op == *op);
    if dest != op.false_dest(rewriter) || (if_true != if_false && !is_only_way_in()) {
        return false;
    }
    let pairs: Vec<(Value, Value)> =
        if_true.iter().copied().zip(if_false.iter().copied()).collect();
    let choose = |(if_true, if_false)| match if_true == if_false {
        true => if_true,
        false => {
            let select = SelectOp::build().condition(condition).true_value(if_true);
            select.false_value(if_false).insert(rewriter).result(rewriter)
        }
    };
    let operands = pairs.into_iter().map(choose).collect();
    replace_by_jump(*op, rewriter, dest, operands);
    true
}

/// The branch that is the only way to `op`, and which of its successors that way is.
fn only_way_to<B: OpDef>(ir: &Ir, op: Op) -> Option<(B, usize)> {
    let edge = op.block(ir)?.single_use(ir).filter(|edge| edge.op != op)?;
    Some((edge.op.get(ir)?, edge.index))
}

fn repeat_earlier_condition(op: CondBrOp, rewriter: &mut Rewriter) -> Option<()> {
    let (earlier, taken) = only_way_to::<CondBrOp>(rewriter, *op)?;
    let is_same = earlier.condition(rewriter) == op.condition(rewriter);
    is_same.then(|| take_successor(op, rewriter, taken))
}

/// In a block that only one side of a branch leads to, the branch's condition is a constant.
fn propagate_condition(op: CondBrOp, rewriter: &mut Rewriter) -> bool {
    let (condition, mut changed) = (op.condition(rewriter), false);
    for (dest, value) in [(op.true_dest(rewriter), 1), (op.false_dest(rewriter), 0)] {
        if dest.single_use(rewriter).is_none() || op.block(rewriter) == Some(dest) {
            continue;
        }
        let is_there = |user: Op| user.block(rewriter) == Some(dest);
        let uses = condition.uses_among(rewriter, is_there, dest.ops(rewriter));
        if !uses.is_empty() {
            let constant = ConstantOp::int(rewriter, Type::I1, value);
            uses.into_iter().for_each(|at| at.op.set_operand(rewriter, at.index, constant));
            changed = true;
        }
    }
    changed
}

fn avoid_unreachable(op: CondBrOp, rewriter: &mut Rewriter) -> Option<()> {
    let is_unreachable =
        |dest: &Block| dest.first_op(rewriter).is_some_and(|op| op.is::<UnreachableOp>(rewriter));
    let avoided = op.successors(rewriter).iter().position(is_unreachable)?;
    take_successor(op, rewriter, 1 - avoided);
    Some(())
}

fn drop_default_cases(op: SwitchOp, rewriter: &mut Rewriter) -> bool {
    // Dropping a case would expose a later one of the same value.
    let mut seen = std::collections::HashSet::new();
    let (dest, operands) = (op.default_dest(rewriter), op.default_operands(rewriter).to_vec());
    op.case_dests(rewriter).contains(&dest)
        && op.cases(rewriter).all(|case| seen.insert(case))
        && op.retain_cases(rewriter, |_, _, its_dest, its_operands| {
            (its_dest, its_operands) != (dest, &operands)
        })
}

fn repeat_earlier_switch(op: SwitchOp, rewriter: &mut Rewriter) -> Option<()> {
    let (earlier, taken) = only_way_to::<SwitchOp>(rewriter, *op)?;
    let flag = Some(op.flag(rewriter)).filter(|flag| *flag == earlier.flag(rewriter))?;
    let Some(case) = taken.checked_sub(1) else {
        let excluded: std::collections::HashSet<Int> = earlier.cases(rewriter).collect();
        return op.retain_cases(rewriter, |_, value, _, _| !excluded.contains(value)).then_some(());
    };
    let value = earlier.case_values(rewriter)?.int_at(case)?;
    let known = xrcf_core::attrs::IntegerAttr { value, ty: flag.ty(rewriter) }.intern(rewriter);
    let taken = op.taken_successor(rewriter, &[Some(known)])?;
    take_successor(op, rewriter, taken);
    Some(())
}
