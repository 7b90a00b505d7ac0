//! Turns parallel loops into other loops.

use xrcf_arith::{Arith, index_value};
use xrcf_core::prelude::*;
use xrcf_core::shapes::Mixed;

use crate::to_cf::pass_annotation_on;
use crate::{ForOp, ForallOp, ParallelOp, ReduceOp, Scf};

/// Each dimension nests one more loop. Printing indents by the depth, and code generators take
/// quadratic time in it.
const MOST_DIMENSIONS: usize = 512;

fn expect_nestable(ir: &Ir, op: Op, dimensions: usize) -> Result {
    ensure!(
        dimensions <= MOST_DIMENSIONS,
        op,
        ir,
        "has {dimensions} dimensions, but at most {MOST_DIMENSIONS} can become nested loops"
    );
    Ok(())
}

fn range_values(builder: &mut Builder<'_>, ranges: &[[Mixed; 3]]) -> Vec<[Value; 3]> {
    let [lower, upper, step] = [0, 1, 2]
        .map(|at| ranges.iter().map(|range| index_value(builder, range[at])).collect::<Vec<_>>());
    (0..ranges.len()).map(|at| [lower[at], upper[at], step[at]]).collect()
}

/// Gives the hints about `op` to the innermost of the loops that have `counters`.
fn annotate_innermost(ir: &mut Ir, op: Op, counters: &[Value]) {
    if let Some(innermost) = counters.last().and_then(|counter| counter.block(ir)?.parent(ir)) {
        pass_annotation_on(ir, op, innermost);
    }
}

impl ReduceOp {
    /// Replaces the op by its regions, each applied to one of `partial` and an operand. Returns what
    /// they give.
    pub(crate) fn inline(self, ir: &mut Ir, partial: &[Value]) -> Vec<Value> {
        let mut results = Vec::new();
        for (at, partial) in partial.iter().enumerate() {
            let block =
                self.reductions(ir)[at].entry(ir).expect("misused API: a reduction is empty");
            let value = self.values(ir)[at];
            block.inline_at(ir, InsertPoint::Before(*self), &[*partial, value]);
            let end = self.prev(ir).expect("misused API: a reduction has no terminator");
            results.push(end.operand(ir, 0));
            end.erase(ir);
        }
        self.erase(ir);
        results
    }
}

impl ParallelOp {
    /// Replaces the loop by a nest of `scf.for`.
    pub fn lower_to_for(self, ir: &mut Ir) {
        let builder = &mut Builder::before(ir, *self);
        let (ranges, inits) = (self.ranges(builder), self.inits(builder).to_vec());
        let (ranges, body, end) =
            (range_values(builder, &ranges), self.body_block(builder), self.terminator(builder));
        let results = ForOp::nest(builder, &ranges, inits, |builder, counters, partial| {
            annotate_innermost(builder, *self, counters);
            let point = builder.point();
            body.inline_at(builder, point, counters);
            end.inline(builder, &partial)
        });
        builder.replace_op(*self, &results);
    }
}

impl ForallOp {
    /// Replaces the loop by a nest of `scf.for`, unless it has shared outputs or more than 512
    /// dimensions.
    pub fn lower_to_for(self, ir: &mut Ir) -> Result {
        expect_nestable(ir, *self, self.steps(ir).len())?;
        self.lower(ir, |builder, ranges, fill| {
            ForOp::nest(builder, ranges, (), |builder, counters, ()| fill(builder, counters))
        })
    }

    /// Replaces the loop by an `scf.parallel`, unless it has shared outputs.
    pub fn lower_to_parallel(self, ir: &mut Ir) -> Result {
        let mapping = self.attr(ir, "mapping");
        self.lower(ir, |builder, ranges, fill| {
            if ranges.is_empty() {
                return fill(builder, &[]);
            }
            let parallel = ParallelOp::with_body(builder, ranges, fill);
            if let Some(mapping) = mapping {
                parallel.set_attr(builder, "mapping", mapping);
            }
        })
    }

    fn lower(
        self,
        ir: &mut Ir,
        build: impl FnOnce(&mut Builder<'_>, &[[Value; 3]], &dyn Fn(&mut Builder<'_>, &[Value])),
    ) -> Result {
        ensure!(self.outputs(ir).is_empty(), self, ir, "has shared outputs; bufferize it first");
        let (ranges, body) = (self.ranges(ir), self.body_block(ir));
        self.terminator(ir).erase(ir);
        let builder = &mut Builder::before(ir, *self);
        let ranges = range_values(builder, &ranges);
        build(builder, &ranges, &|builder, counters| {
            annotate_innermost(builder, *self, counters);
            let point = builder.point();
            body.inline_at(builder, point, counters);
        });
        builder.erase_op(*self);
        Ok(())
    }
}

/// Each `T` in `root`, outer ones first.
fn all<T: OpDef>(ir: &Ir, root: Op) -> Vec<T> {
    root.walk_local(ir).filter_map(|op| op.get(ir)).collect()
}

/// Replaces each `scf.forall` by a nest of `scf.for`.
#[pass(name = "scf-forall-to-for", per_function, dialects(Arith, Scf))]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ForallToFor;

impl Pass for ForallToFor {
    fn run(&self, ir: &mut Ir, root: Op, _: &mut PassState) -> PassResult {
        Ok(all::<ForallOp>(ir, root).into_iter().try_for_each(|op| op.lower_to_for(ir))?)
    }
}

/// Replaces each `scf.forall` by an `scf.parallel`.
#[pass(name = "scf-forall-to-parallel", per_function, dialects(Arith, Scf))]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ForallToParallel;

impl Pass for ForallToParallel {
    fn run(&self, ir: &mut Ir, root: Op, _: &mut PassState) -> PassResult {
        Ok(all::<ForallOp>(ir, root).into_iter().try_for_each(|op| op.lower_to_parallel(ir))?)
    }
}

/// Replaces every parallel loop in `root`, outside its isolated regions, by a nest of `scf.for`.
pub(crate) fn lower_parallel_loops(ir: &mut Ir, root: Op) -> Result {
    if !root.may_hold(ir, |kind| kind == ParallelOp::info() || kind == ForallOp::info()) {
        return Ok(());
    }
    for op in all::<ParallelOp>(ir, root) {
        expect_nestable(ir, *op, op.steps(ir).len())?;
        op.lower_to_for(ir);
    }
    all::<ForallOp>(ir, root).into_iter().try_for_each(|op| op.lower_to_for(ir))
}
