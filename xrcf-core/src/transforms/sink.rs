//! The `control-flow-sink` pass.

use crate::analysis::Dominance;
use crate::interfaces::{FunctionBound, MasksRegions};
use crate::ir::{InsertPoint, Ir, Op, OpSet, Region, RegionMap, Value};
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
    /// The innermost region, this one included, that is masked or may run more than once for each
    /// run of its op.
    closed: Option<Region>,
}

impl Pass for ControlFlowSink {
    fn run(&self, ir: &mut Ir, root: Op, state: &mut PassState) -> PassResult {
        let ops: Vec<Op> = root.walk_local(ir).collect();
        let top = Place { depth: 0, outer: None, closed: None };
        let mut places: RegionMap<Place> = root.regions(ir).iter().map(|&it| (it, top)).collect();
        for &op in ops.iter().filter(|op| !op.regions(ir).is_empty()) {
            let Some((outer, place)) = op.parent_region(ir).map(|it| (it, places[it])) else {
                continue;
            };
            let is_open = op.runs_one_region_once(ir) && op.cast::<dyn MasksRegions>(ir).is_none();
            for &region in op.regions(ir) {
                let closed = if is_open { place.closed } else { Some(region) };
                places.insert(region, Place { depth: place.depth + 1, outer: Some(outer), closed });
            }
        }
        let (mut moved, mut pinned, mut dominance) = (0, None, Dominance::new());
        // Users come first, so that a whole chain follows its end.
        for &op in ops.iter().rev() {
            let may_move = op.regions(ir).is_empty() && !op.info(ir).flags().is_terminator();
            if may_move
                && op.is_effect_free(ir)
                && let Some(entry) = target(ir, &places, op).and_then(|it| it.entry(ir))
                && !is_bound_to_parent(ir, op)
                // Where control never gets, an op may use what comes after the conditional.
                && op.block(ir).is_some_and(|block| dominance.is_reachable(ir, block))
                && !(op.results(ir).iter().any(|&result| may_give_index(ir, result))
                    && pinned.get_or_insert_with(|| pinned_ops(ir, &ops)).contains(op))
            {
                op.move_to(ir, InsertPoint::Start(entry));
                moved += 1;
            }
        }
        state.count("ops moved", moved);
        Ok(())
    }
}

/// Whether `value` is an index, or has sizes that are.
fn may_give_index(ir: &Ir, value: Value) -> bool {
    value.ty(ir).is_index() || value.ty(ir).is_shaped(ir)
}

/// The ops from which a [`FunctionBound`] op gets its indices. It may need those defined where they
/// are, as an affine op needs its symbols at the top level of the function.
fn pinned_ops(ir: &Ir, ops: &[Op]) -> OpSet {
    let is_bound = |op: &&Op| op.cast::<dyn FunctionBound>(ir).is_some();
    let operands = ops.iter().filter(is_bound).flat_map(|op| op.operands(ir));
    let mut pending: Vec<Value> = operands.copied().filter(|it| it.ty(ir).is_index()).collect();
    let mut pinned = OpSet::new();
    while let Some(value) = pending.pop() {
        if let Some(op) = value.defining_op(ir)
            && !op.info(ir).flags().is_constant()
            && pinned.insert(op)
        {
            pending.extend(op.operands(ir).iter().filter(|&&it| may_give_index(ir, it)));
        }
    }
    pinned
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
    while let Some(closed) =
        places[common].closed.filter(|&it| places[it].depth > places[own].depth)
    {
        common = places[closed].outer?;
    }
    (common != own).then_some(common)
}
