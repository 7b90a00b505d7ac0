//! Simplifies the parallel loops that share tensors.

use xrcf_core::prelude::*;
use xrcf_core::shapes::Mixed;
use xrcf_memref::index_value;
use xrcf_scf::ForallOp;

use crate::shapes::shape_of;
use crate::*;

pub(super) fn patterns(patterns: &mut PatternSet) {
    patterns.add(one_round).add(unchanged_outputs).add(static_outputs);
}

fn insertions(ir: &Ir, op: ForallOp) -> Option<Vec<ParallelInsertSliceOp>> {
    op.terminator(ir).body(ir).ops(ir).map(|op| op.get(ir)).collect()
}

/// Replaces a loop that runs once by its body, unless it is mapped to hardware.
fn one_round(op: ForallOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let (lower, upper, steps) =
        (op.lower_bounds(rewriter), op.upper_bounds(rewriter), op.steps(rewriter));
    let runs_once = |dim: usize| {
        let [lower, upper, step] =
            [lower[dim], upper[dim], steps[dim]].map(|it: Mixed| it.constant(rewriter));
        Some((1..=step?).contains(&upper?.checked_sub(lower?)?))
    };
    let is_mapped = op.mapping(rewriter).is_some_and(|mapping| !mapping.is_empty());
    let is_ours = !op.outputs(rewriter).is_empty() && !is_mapped;
    (is_ours && (0..lower.len()).all(|dim| runs_once(dim) == Some(true))).then_some(())?;
    let (insertions, body, mut results) =
        (insertions(rewriter, op)?, op.body_block(rewriter), op.outputs(rewriter).to_vec());
    let targets: Vec<usize> =
        insertions.iter().map(|it| it.dest(rewriter).index(rewriter) - lower.len()).collect();
    let arguments: Vec<Value> =
        lower.iter().map(|&it| index_value(rewriter, it)).chain(results.clone()).collect();
    let end = body.last_op(rewriter)?;
    body.inline_at(rewriter, InsertPoint::Before(*op), &arguments);
    for (insertion, target) in insertions.into_iter().zip(targets) {
        let (source, slice) = (insertion.source(rewriter), insertion.slice(rewriter));
        results[target] = InsertSliceOp::of(rewriter, source, results[target], &slice);
    }
    rewriter.erase_op(end);
    rewriter.replace_op(*op, &results);
    Some(())
}

/// Leaves out the outputs that no round changes, or that nobody needs.
fn unchanged_outputs(op: ForallOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let (insertions, shared) = (insertions(rewriter, op)?, op.shared_outputs(rewriter).to_vec());
    let (body, first) = (op.body_block(rewriter), op.induction_variables(rewriter).len());
    let mut is_changed = vec![false; shared.len()];
    insertions.iter().for_each(|it| is_changed[it.dest(rewriter).index(rewriter) - first] = true);
    let goes: Vec<bool> = op
        .op()
        .results(rewriter)
        .iter()
        .zip(is_changed)
        .map(|it| !it.1 || it.0.is_unused(rewriter))
        .collect();
    goes.contains(&true).then_some(())?;
    for insertion in insertions {
        if goes[insertion.dest(rewriter).index(rewriter) - first] {
            rewriter.erase_op(*insertion);
        }
    }
    let mut kept = Vec::new();
    for (index, output) in op.outputs(rewriter).to_vec().into_iter().enumerate() {
        match goes[index] {
            true => [shared[index], op.op().result(rewriter, index)]
                .into_iter()
                .for_each(|it| it.replace_all_uses(rewriter, output)),
            false => kept.push(output),
        }
    }
    op.set_outputs(rewriter, &kept);
    op.erase_results(rewriter, |index| goes[index]);
    body.erase_arguments(rewriter, |index| index >= first && goes[index - first]);
    Some(())
}

fn static_outputs(op: ForallOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let mut outputs = op.outputs(rewriter).to_vec();
    let (index, output) =
        outputs.iter().enumerate().find_map(|(index, &it)| Some((index, uncast(rewriter, it)?)))?;
    let (shared, result, ty) =
        (op.shared_outputs(rewriter)[index], op.op().result(rewriter, index), output.ty(rewriter));
    let mut insertions = insertions(rewriter, op)?;
    insertions.retain(|it| it.dest(rewriter) == shared);
    insertions
        .iter()
        .all(|it| it.slice(rewriter).check_bounds(shape_of(rewriter, output)).is_ok())
        .then_some(())?;
    outputs[index] = output;
    op.set_outputs(rewriter, &outputs);
    [shared, result].into_iter().for_each(|value| retype(rewriter, value, ty));
    insertions.into_iter().for_each(|it| it.set_dest(rewriter, shared));
    Some(())
}
