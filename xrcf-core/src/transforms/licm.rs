//! The `loop-invariant-code-motion` pass.

use crate::interfaces::{LoopLike, MasksRegions};
use crate::ir::parallel::stack::descend;
use crate::ir::{DominatorTree, InsertPoint, Ir, Op, Region, RegionMap};
use crate::pass;
use crate::pass::{Pass, PassResult, PassState};
use crate::rewrite::is_bound_to_parent;

/// Checking each level of a deeper nest would take quadratic time.
const MOST_LEVELS: u32 = 8;

/// Moves ops that give the same results in every iteration out of loops.
///
/// Only ops without effects that can be speculated are moved, since a loop may not run at all. An op
/// whose regions nest more than eight deep stays.
#[pass(name = "loop-invariant-code-motion", per_function, local)]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LoopInvariantCodeMotion;

impl Pass for LoopInvariantCodeMotion {
    fn run(&self, ir: &mut Ir, root: Op, state: &mut PassState) -> PassResult {
        let mut hoister = Hoister::default();
        for region in root.regions(ir).to_vec() {
            hoister.region(ir, region, root, 0);
        }
        state.count("ops moved", hoister.moved);
        Ok(())
    }
}

#[derive(Default)]
struct Hoister {
    /// The op of each region around the place at hand, outermost first.
    open: RegionMap<Op>,
    moved: usize,
}

impl Hoister {
    /// Ops may move out as far as the region at the depth `floor`. Returns how deeply regions nest.
    fn region(&mut self, ir: &mut Ir, region: Region, holder: Op, floor: usize) -> u32 {
        let (depth, mut most_levels) = (self.open.len(), 0);
        self.open.insert(region, holder);
        let may_move = |op: &Op| floor < depth || !op.regions(ir).is_empty();
        let ops: Vec<Op> = match region.single_block(ir) {
            None if floor < depth => {
                let tree = DominatorTree::new(ir, region);
                tree.pre_order().iter().flat_map(|block| block.ops(ir)).collect()
            }
            _ => region.ops(ir).filter(may_move).collect(),
        };
        for op in ops {
            let mut levels = 0;
            if !op.info(ir).flags().is_isolated_from_above() {
                for inner in op.regions(ir).to_vec() {
                    let repeats = op
                        .cast::<dyn LoopLike>(ir)
                        .filter(|_| op.cast::<dyn MasksRegions>(ir).is_none())
                        .is_some_and(|it| it.loop_regions(ir).contains(&inner));
                    let floor = if repeats { floor } else { depth + 1 };
                    levels =
                        levels.max(descend(depth as u32, || self.region(ir, inner, op, floor)));
                }
            }
            most_levels = most_levels.max(levels);
            if floor < depth && levels <= MOST_LEVELS {
                self.hoist(ir, op, floor, depth);
            }
        }
        self.open.remove(region);
        most_levels + 1
    }

    fn hoist(&mut self, ir: &mut Ir, op: Op, floor: usize, depth: usize) {
        let operands = op.walk(ir).flat_map(|user| user.operands(ir));
        let depths = operands.filter_map(|value| self.open.position(value.region(ir)?));
        let target = depths.fold(floor, usize::max);
        if target < depth
            && !op.info(ir).flags().is_terminator()
            && op.is_effect_free(ir)
            && op.is_speculatable(ir)
            && !is_bound_to_parent(ir, op)
            && let Some((_, &outermost)) = self.open.get_at(target + 1)
        {
            op.move_to(ir, InsertPoint::Before(outermost));
            self.moved += 1;
        }
    }
}
