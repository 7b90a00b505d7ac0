//! The canonical forms of loops and conditions.

use xrcf_core::prelude::*;

use crate::Applied;
use crate::ops::*;

pub(super) fn patterns(patterns: &mut PatternSet) {
    patterns
        .add(for_bounds)
        .add(idle_loop)
        .add(parallel_bounds)
        .add(condition)
        .add(decided)
        .add(empty_else);
}

fn for_bounds(op: ForOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let old = op.bounds(rewriter);
    let [lower, upper] = [0, 1].map(|at| {
        old[at]
            .composed(rewriter)
            .within_loops(rewriter)
            .extremes(rewriter, at == 0)
            .canonical(rewriter)
    });
    ((&lower, &upper) != (&old[0], &old[1])).then_some(())?;
    op.set_lower_bound_map(rewriter, lower.map);
    op.set_lower_bound_operands(rewriter, &lower.operands);
    op.set_upper_bound_map(rewriter, upper.map);
    op.set_upper_bound_operands(rewriter, &upper.operands);
    Some(())
}

/// Replaces a loop that never runs, or that only yields, by its results.
fn idle_loop(op: ForOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let ir: &Ir = rewriter;
    let (body, inits, rounds) =
        (op.body_block(ir), op.inits(ir), op.counters(ir)[0].trip_count(ir));
    let result = |(at, next): (usize, &Value)| match next.block(ir) == Some(body) {
        // The counter is argument 0.
        true => next
            .index(ir)
            .checked_sub(1)
            .filter(|from| *from == at || rounds == Some(1))
            .map(|from| inits[from]),
        false => rounds.map(|_| *next),
    };
    let results = match rounds {
        Some(0) if !inits.is_empty() => inits.to_vec(),
        _ if body.first_op(ir) == body.last_op(ir) => {
            op.yielded(ir).iter().enumerate().map(result).collect::<Option<_>>()?
        }
        _ => return None,
    };
    rewriter.replace_op(*op, &results);
    Some(())
}

fn parallel_bounds(op: ParallelOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let old = op.bounds(rewriter);
    let [lower, upper] =
        Some(old.each_ref().map(|bound| bound.composed(rewriter))).filter(|new| *new != old)?;
    op.set_lower_bounds_map(rewriter, lower.map);
    op.set_upper_bounds_map(rewriter, upper.map);
    op.set_map_operands(rewriter, &[lower.operands, upper.operands].concat());
    Some(())
}

fn condition(op: IfOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let old = Applied::new(op.condition(rewriter).to_map(), op.map_operands(rewriter));
    let new = Some(old.composed(rewriter)).filter(|new| *new != old)?;
    let set = op.condition(rewriter).with_map(&new.map);
    op.set_condition(rewriter, set);
    op.set_map_operands(rewriter, &new.operands);
    Some(())
}

/// Replaces an `affine.if` by the region that always runs.
fn decided(op: IfOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let constraints = op.condition(rewriter).constraints().iter();
    let verdicts: Vec<_> = constraints
        .map(|it| it.expr.as_constant().map(|value| value == 0 || value > 0 && !it.is_equality))
        .collect();
    let holds = !verdicts.contains(&Some(false));
    (!holds || !verdicts.contains(&None)).then_some(())?;
    let region = op.region(rewriter, usize::from(!holds));
    rewriter.replace_op_by_region(*op, region, &[]);
    Some(())
}

fn empty_else(op: IfOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let region = op.else_region(rewriter);
    let first = region.ops(rewriter).next()?;
    (first.is::<YieldOp>(rewriter) && op.results(rewriter).is_empty())
        .then(|| region.clear(rewriter))
}
