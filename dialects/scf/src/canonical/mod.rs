//! The canonical forms of structured control flow.

mod carried;
mod conditionals;
mod loops;
mod parallel;

use xrcf_core::prelude::*;

use crate::{ExecuteRegionOp, ForOp, IfOp, IndexSwitchOp, Scf, WhileOp};

impl Canonicalize for Scf {
    fn patterns(patterns: &mut PatternSet) {
        conditionals::patterns(patterns);
        loops::patterns(patterns);
        parallel::patterns(patterns);
        patterns
            .add(carried::simplify::<IfOp>)
            .add(carried::simplify::<IndexSwitchOp>)
            .add(carried::simplify::<ExecuteRegionOp>)
            .add(carried::simplify::<ForOp>)
            .add(carried::simplify::<WhileOp>);
    }
}

/// The op that ends a region of one block.
fn terminator(ir: &Ir, region: Region) -> Option<Op> {
    region.single_block(ir)?.last_op(ir)
}

/// Makes a twin of `op` with other results just before it, and gives it the regions.
fn with_results(op: Op, ir: &mut Ir, types: impl IntoIterator<Item = Type>) -> Op {
    let mut state = OpState::of(ir, op);
    state.result_types = types.into_iter().collect();
    state.regions = (0..op.regions(ir).len()).map(|index| op.take_region(ir, index)).collect();
    Op::create(ir, InsertPoint::Before(op), &state)
}

/// Whether `value`, which is visible at the end of a region of `op`, is defined in such a region.
fn is_defined_in(ir: &Ir, value: Value, op: Op) -> bool {
    value.region(ir).and_then(|region| region.parent(ir)) == Some(op)
}
