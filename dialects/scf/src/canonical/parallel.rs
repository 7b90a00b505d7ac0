//! The canonical forms of the parallel loops.

use xrcf_arith::index_value;
use xrcf_core::prelude::*;
use xrcf_core::shapes::Mixed;

use crate::{ForallOp, ParallelOp};

pub(super) fn patterns(patterns: &mut PatternSet) {
    patterns.add(short_parallel).add(merge_nested).add(static_bounds).add(short_forall);
}

/// For each counter, whether it takes just one value; `None` if one of them takes none.
fn single_rounds(ir: &Ir, op: impl LoopLike + Copy) -> Option<Vec<bool>> {
    let is_single = |count: Option<u64>| (count != Some(0)).then_some(count == Some(1));
    op.counters(ir).iter().map(|counter| is_single(counter.trip_count(ir))).collect()
}

/// Replaces the counters that are `single` by their lower bounds, and returns the ranges of the others.
fn drop_counters(
    rewriter: &mut Rewriter<'_>,
    body: Block,
    ranges: Vec<[Mixed; 3]>,
    single: &[bool],
) -> Vec<[Mixed; 3]> {
    let mut kept = Vec::new();
    for (at, range) in ranges.into_iter().enumerate() {
        if single[at] {
            let only = index_value(rewriter, range[0]);
            body.argument(rewriter, at).replace_all_uses(rewriter, only);
        } else {
            kept.push(range);
        }
    }
    body.erase_arguments(rewriter, |at| single.get(at) == Some(&true));
    kept
}

fn set_parallel_ranges(ir: &mut Ir, op: ParallelOp, ranges: &[[Mixed; 3]]) {
    let list =
        |at: usize| ranges.iter().filter_map(|range| range[at].as_value()).collect::<Vec<_>>();
    op.set_lower_bounds(ir, &list(0));
    op.set_upper_bounds(ir, &list(1));
    op.set_steps(ir, &list(2));
}

fn set_forall_ranges(ir: &mut Ir, op: ForallOp, ranges: &[[Mixed; 3]]) {
    let [lower, upper, step] =
        [0, 1, 2].map(|at| Mixed::split(&ranges.iter().map(|it| it[at]).collect::<Vec<_>>()));
    op.set_dynamic_lower_bound(ir, &lower.0);
    op.set_dynamic_upper_bound(ir, &upper.0);
    op.set_dynamic_step(ir, &step.0);
    op.set_static_lower_bound(ir, lower.1);
    op.set_static_upper_bound(ir, upper.1);
    op.set_static_step(ir, step.1);
}

/// Drops the counters that take one value, and a loop that runs once or never.
fn short_parallel(op: ParallelOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let (body, end, mut results) =
        (op.body_block(rewriter), op.terminator(rewriter), op.inits(rewriter).to_vec());
    // Such a loop is undefined, and no longer verifies once folding has made its step a constant.
    if let Some(single) = single_rounds(rewriter, op)
        && !op.stands_still(rewriter)
    {
        single.contains(&true).then_some(())?;
        let ranges = drop_counters(rewriter, body, op.ranges(rewriter), &single);
        if !ranges.is_empty() {
            set_parallel_ranges(rewriter, op, &ranges);
            return Some(());
        }
        body.inline_at(rewriter, InsertPoint::Before(*op), &[]);
        results = end.inline(rewriter, &results);
    }
    rewriter.replace_op(*op, &results);
    Some(())
}

/// Joins a loop with the one that is all of its body.
fn merge_nested(outer: ParallelOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let body = outer.body_block(rewriter);
    let inner: ParallelOp = body.first_op(rewriter)?.get(rewriter)?;
    let is_plain =
        |op: ParallelOp| op.inits(rewriter).is_empty() && op.discardable(rewriter).is_none();
    let is_box = inner.operands(rewriter).iter().all(|bound| bound.block(rewriter) != Some(body));
    (inner.next(rewriter) == body.last_op(rewriter)
        && is_plain(outer)
        && is_plain(inner)
        && is_box)
        .then_some(())?;
    let (ranges, location) = (inner.ranges(rewriter), inner.location(rewriter));
    let counters: Vec<Value> =
        ranges.iter().map(|_| body.add_argument(rewriter, Type::INDEX, location)).collect();
    let ranges = [outer.ranges(rewriter), ranges].concat();
    set_parallel_ranges(rewriter, outer, &ranges);
    inner.terminator(rewriter).erase(rewriter);
    inner.body_block(rewriter).inline_at(rewriter, InsertPoint::Before(*inner), &counters);
    rewriter.erase_op(*inner);
    Some(())
}

fn static_bounds(op: ForallOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let old = op.ranges(rewriter);
    let new: Vec<_> = old.iter().map(|range| range.map(|bound| bound.folded(rewriter))).collect();
    let is_valid = new.iter().all(|range| !matches!(range[2], Mixed::Static(..=0)));
    (new != old && is_valid).then(|| set_forall_ranges(rewriter, op, &new))
}

/// As [`short_parallel`]. A counter that is mapped to processors stays.
fn short_forall(op: ForallOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    op.mapping(rewriter).is_none_or(|mapping| mapping.is_empty()).then_some(())?;
    let (body, outputs) = (op.body_block(rewriter), op.outputs(rewriter).to_vec());
    if let Some(single) = single_rounds(rewriter, op) {
        if single.contains(&true) {
            let ranges = drop_counters(rewriter, body, op.ranges(rewriter), &single);
            set_forall_ranges(rewriter, op, &ranges);
            return Some(());
        }
        // What becomes of the writes to shared outputs is up to the dialect of those.
        (single.is_empty() && outputs.is_empty()).then_some(())?;
        op.terminator(rewriter).erase(rewriter);
        body.inline_at(rewriter, InsertPoint::Before(*op), &[]);
    }
    rewriter.replace_op(*op, &outputs);
    Some(())
}
