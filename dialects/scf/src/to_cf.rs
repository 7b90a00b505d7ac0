//! Lowers regions to blocks and branches.

use xrcf_arith::{AddIOp, Arith, CmpIOp, CmpIPredicate, IndexCastOp, SelectOp, SubIOp};
use xrcf_cf::{BrOp, Cf, CondBrOp, SwitchOp};
use xrcf_core::prelude::*;

use crate::{ConditionOp, ExecuteRegionOp, ForOp, IfOp, IndexSwitchOp, Scf, WhileOp, YieldOp};

/// Replaces structured control flow by branches.
#[pass(name = "convert-scf-to-cf", per_function, local, dialects(Arith, Cf))]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ConvertScfToCf;

impl Pass for ConvertScfToCf {
    fn run(&self, ir: &mut Ir, root: Op, _: &mut PassState) -> PassResult {
        crate::sequential::lower_parallel_loops(ir, root)?;
        let is_ours =
            |op: &Op| !op.regions(ir).is_empty() && op.info(ir).dialect() == Some(Scf::info());
        // Outer ops come first, so each finds its regions as they were written.
        for op in root.walk_local(ir).filter(is_ours).collect::<Vec<_>>() {
            let builder = &mut Builder::before(ir, op);
            if let Some(op) = op.get(builder) {
                lower_if(op, builder);
            } else if let Some(op) = op.get(builder) {
                lower_for(op, builder);
            } else if let Some(op) = op.get(builder) {
                lower_while(op, builder);
            } else if let Some(op) = op.get(builder) {
                lower_index_switch(op, builder);
            } else if let Some(op) = op.get(builder) {
                lower_execute_region(op, builder);
            }
        }
        Ok(())
    }
}

const VERIFIED: &str = "misused API: the pass was given IR that does not verify";

/// Ends the block of `op` just before it, and leaves the builder there. Returns the rest.
fn split_at(op: Op, builder: &mut Builder) -> Block {
    let head = op.block(builder).expect(VERIFIED);
    let rest = head.split_before(builder, op);
    builder.set_point(InsertPoint::End(head));
    rest
}

/// Erases `op`, whose results become the arguments of `rest`.
fn receive_results(op: Op, ir: &mut Ir, rest: Block) {
    let (types, location): (Vec<Type>, _) = (op.result_types(ir).collect(), op.location(ir));
    let arguments: Vec<Value> =
        types.into_iter().map(|ty| rest.add_argument(ir, ty, location)).collect();
    op.replace(ir, &arguments);
}

/// Moves the blocks of `region` before `rest`, and lets each `yield` jump to `dest`. Returns the
/// block where the region starts.
fn unfold(ir: &mut Ir, region: Region, rest: Block, dest: Block) -> Block {
    let ends: Vec<YieldOp> =
        region.blocks(ir).filter_map(|block| block.last_op(ir)?.get(ir)).collect();
    for end in ends {
        end.set_kind(ir, BrOp::info(), &[]);
        end.set_successors(ir, &[dest]);
    }
    region.move_blocks(ir, BlockPoint::Before(rest)).unwrap_or(dest)
}

/// Gives the hints about the loop `op` to what stands for it now. That is another loop, or in the end
/// the branch back to its head, where LLVM looks for them.
pub(crate) fn pass_annotation_on(ir: &mut Ir, op: Op, heir: Op) {
    let mut given = ["loop_annotation", "llvm.loop_annotation"].into_iter();
    if let Some(annotation) = given.find_map(|name| op.attr(ir, name)) {
        heir.set_attr(ir, "loop_annotation", annotation);
    }
}

fn lower_if(op: IfOp, builder: &mut Builder) {
    let rest = split_at(*op, builder);
    let sides = [op.then_region(builder), op.else_region(builder)];
    let [then, otherwise] = sides.map(|side| unfold(builder, side, rest, rest));
    CondBrOp::build()
        .condition(op.condition(builder))
        .true_dest(then)
        .false_dest(otherwise)
        .insert(builder);
    receive_results(*op, builder, rest);
}

pub(crate) fn lower_execute_region(op: ExecuteRegionOp, builder: &mut Builder) {
    let (body, rest) = (op.body(builder), split_at(*op, builder));
    BrOp::build().dest(unfold(builder, body, rest, rest)).insert(builder);
    receive_results(*op, builder, rest);
}

fn lower_index_switch(op: IndexSwitchOp, builder: &mut Builder) {
    let (default, cases) = (op.default_region(builder), op.case_regions(builder).to_vec());
    let rest = split_at(*op, builder);
    let dests: Vec<Block> =
        cases.into_iter().map(|case| unfold(builder, case, rest, rest)).collect();
    let values = op.cases(builder).into_iter().map(|case| Int::new(64, case)).collect();
    let flag = IndexCastOp::build().input(op.arg(builder)).result(Type::I64).insert(builder);
    SwitchOp::build()
        .flag(flag.result(builder))
        .default_dest(unfold(builder, default, rest, rest))
        .case_values(SwitchOp::pack_cases(builder, Type::I64, values))
        .case_operands(dests.iter().map(|_| []))
        .case_dests(dests)
        .insert(builder);
    receive_results(*op, builder, rest);
}

fn lower_while(op: WhileOp, builder: &mut Builder) {
    let (before, after) = (op.before(builder), op.after(builder));
    let test: ConditionOp =
        before.ops(builder).next_back().and_then(|end| end.get(builder)).expect(VERIFIED);
    let end = after.ops(builder).next_back().expect(VERIFIED);
    pass_annotation_on(builder, *op, end);
    let rest = split_at(*op, builder);
    let head = unfold(builder, before, rest, rest);
    let body = unfold(builder, after, rest, head);
    BrOp::build().dest(head).dest_operands(op.inits(builder)).insert(builder);
    let passed = test.values(builder).to_vec();
    let builder = &mut Builder::before(builder, *test);
    CondBrOp::build()
        .condition(test.condition(builder))
        .true_dest(body)
        .true_operands(&passed)
        .false_dest(rest)
        .insert(builder);
    test.erase(builder);
    op.replace(builder, &passed);
}

/// Whether adding the step to a counter below the upper bound is sure not to wrap around.
fn steps_safely(op: ForOp, ir: &Ir) -> bool {
    let Some(step) = op.step(ir).constant_int(ir) else { return false };
    let overshoot = step.wrapping_sub(Int::new(step.width(), 1));
    let fits = |upper: &Int, overshoot: &Int| match op.unsigned_cmp(ir) {
        true => upper.checked_uadd(overshoot).is_some(),
        false => upper.checked_sadd(overshoot).is_some(),
    };
    // An `index` may come to have 32 bits.
    let is_index = op.step(ir).ty(ir).is_index();
    overshoot.is_zero()
        || op.upper_bound(ir).constant_int(ir).is_some_and(|upper| {
            fits(upper, &overshoot) && (!is_index || fits(&upper.trunc(32), &overshoot.trunc(32)))
        })
}

fn lower_for(op: ForOp, builder: &mut Builder) {
    let (region, head, counter) =
        (op.body(builder), op.body_block(builder), op.induction_variable(builder));
    let (upper, step, carried) =
        (op.upper_bound(builder), op.step(builder), op.iter_args(builder).to_vec());
    let end = head.last_op(builder).expect(VERIFIED);

    builder.set_point(InsertPoint::Before(end));
    let mut next = AddIOp::create(builder, (counter, step));
    if !steps_safely(op, builder) {
        // A step past the largest number would look like a small one, and the loop would go on.
        let left = SubIOp::create(builder, (upper, counter));
        let fits = CmpIOp::create(builder, (CmpIPredicate::Ult, step, left));
        next = SelectOp::create(builder, (fits, next, upper));
    }
    end.splice_operands(builder, 0..0, &[next]);
    pass_annotation_on(builder, *op, end);

    let rest = split_at(*op, builder);
    unfold(builder, region, rest, head);
    let first = [op.lower_bound(builder)].into_iter().chain(op.inits(builder).iter().copied());
    BrOp::build().dest(head).dest_operands(first).insert(builder);

    let body = split_at(head.first_op(builder).expect(VERIFIED), builder);
    let below = if op.unsigned_cmp(builder) { CmpIPredicate::Ult } else { CmpIPredicate::Slt };
    let goes_on = CmpIOp::create(builder, (below, counter, upper));
    CondBrOp::build().condition(goes_on).true_dest(body).false_dest(rest).insert(builder);
    op.replace(builder, &carried);
}
