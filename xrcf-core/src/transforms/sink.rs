//! The `control-flow-sink` pass.

use crate::interfaces::RegionBranchOp;
use crate::ir::{InsertPoint, Ir, Op, Region, RegionMap};
use crate::pass;
use crate::pass::{Pass, PassResult, PassState};
use crate::rewrite::is_bound_to_parent;

/// Moves an op without effects into the side of a conditional that has all its uses.
#[pass(name = "control-flow-sink", per_function, local)]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ControlFlowSink;

#[derive(Clone, Copy)]
struct Place {
    depth: usize,
    outer: Option<Region>,
    /// The innermost region, this one included, that may run more than once for each run of its op.
    repeated: Option<Region>,
}

impl Pass for ControlFlowSink {
    fn run(&self, ir: &mut Ir, root: Op, state: &mut PassState) -> PassResult {
        let ops: Vec<Op> = root.walk_local(ir).collect();
        let top = Place { depth: 0, outer: None, repeated: None };
        let mut places: RegionMap<Place> = root.regions(ir).iter().map(|&it| (it, top)).collect();
        for &op in ops.iter().filter(|op| !op.regions(ir).is_empty()) {
            let Some((outer, place)) = op.parent_region(ir).map(|it| (it, places[it])) else {
                continue;
            };
            let edges = op.cast::<dyn RegionBranchOp>(ir).map(|op| op.all_edges(ir));
            let runs_once =
                edges.is_some_and(|all| all.iter().all(|it| it.0 == op || it.1.target.is_none()));
            for &region in op.regions(ir) {
                let repeated = if runs_once { place.repeated } else { Some(region) };
                places
                    .insert(region, Place { depth: place.depth + 1, outer: Some(outer), repeated });
            }
        }
        let mut moved = 0;
        // Users come first, so that a whole chain follows its end.
        for op in ops.into_iter().rev() {
            let may_move = op.regions(ir).is_empty() && !op.info(ir).flags().is_terminator();
            if may_move
                && op.is_effect_free(ir)
                && let Some(entry) = target(ir, &places, op).and_then(|it| it.entry(ir))
                && !is_bound_to_parent(ir, op)
            {
                op.move_to(ir, InsertPoint::Start(entry));
                moved += 1;
            }
        }
        state.count("ops moved", moved);
        Ok(())
    }
}

/// The innermost region that has all the uses of `op`, and runs no more often than `op` does now.
fn target(ir: &Ir, places: &RegionMap<Place>, op: Op) -> Option<Region> {
    let own = op.parent_region(ir).filter(|region| !region.is_graph(ir))?;
    let users = op.results(ir).iter().flat_map(|result| result.users(ir));
    let mut regions = users.filter_map(|user| user.parent_region(ir));
    let mut common = regions.next()?;
    for mut other in regions {
        while other != common && common != own {
            let deeper =
                if places[other].depth >= places[common].depth { &mut other } else { &mut common };
            *deeper = places[*deeper].outer?;
        }
    }
    while let Some(repeated) =
        places[common].repeated.filter(|&it| places[it].depth > places[own].depth)
    {
        common = places[repeated].outer?;
    }
    (common != own).then_some(common)
}
