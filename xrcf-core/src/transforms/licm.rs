//! The `loop-invariant-code-motion` pass.

use crate::interfaces::LoopLike;
use crate::ir::{DominatorTree, InsertPoint, Ir, Op, Region};
use crate::pass;
use crate::pass::{Pass, PassResult, PassState};

/// Moves ops that give the same results in every iteration out of loops.
///
/// Only ops without effects that can be speculated are moved, since a loop may not run at all.
#[pass(name = "loop-invariant-code-motion", per_function)]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LoopInvariantCodeMotion;

impl Pass for LoopInvariantCodeMotion {
    fn run(&self, ir: &mut Ir, root: Op, _: &mut PassState) -> PassResult {
        let may_be_left =
            |op: &Op| !op.regions(ir).is_empty() && !op.info(ir).flags().is_isolated_from_above();
        let loops =
            root.walk_local(ir).filter(may_be_left).filter_map(|op| op.cast::<dyn LoopLike>(ir));
        // Inner loops come first, so that what leaves one may leave the next too.
        for repeated in loops.collect::<Vec<_>>().into_iter().rev() {
            for region in repeated.loop_regions(ir).to_vec() {
                hoist(ir, *repeated, region);
            }
        }
        Ok(())
    }
}

fn hoist(ir: &mut Ir, repeated: Op, region: Region) {
    let ops: Vec<Op> = match region.single_block(ir) {
        Some(block) => block.ops(ir).collect(),
        None => DominatorTree::new(ir, region)
            .pre_order()
            .iter()
            .flat_map(|block| block.ops(ir))
            .collect(),
    };
    for op in ops {
        let is_invariant = op
            .walk(ir)
            .flat_map(|user| user.operands(ir))
            .all(|value| value.region(ir) != Some(region));
        if is_invariant
            && !op.info(ir).flags().is_terminator()
            && op.is_effect_free(ir)
            && op.is_speculatable(ir)
        {
            op.move_to(ir, InsertPoint::Before(repeated));
        }
    }
}
