//! The `mem2reg` pass.
//!
//! It builds SSA form as Cytron and others do, for all slots of a function in one walk: [`plan`] finds
//! where their values merge, and [`rename`] follows them down the dominator tree.

mod frontiers;
mod plan;
mod rename;

use crate::define::Dyn;
use crate::interfaces::SlotAllocation;
use crate::ir::{InfoMap, Ir, Op};
use crate::pass;
use crate::pass::{Pass, PassResult, PassState};
use crate::rewrite::erase_unreachable;

/// A slot whose reference was kept in another can be promoted only in the next round.
const ROUNDS: usize = 8;

pub(super) type Allocation = Dyn<dyn SlotAllocation>;

pub(super) fn allocations(ir: &Ir, root: Op, state: &mut PassState) -> Vec<Allocation> {
    let allocates = state.scratch(InfoMap::<bool>::new);
    let is_allocation = |op: &Op| {
        let info = op.info(ir);
        let may_allocate =
            || !info.flags().has_no_effects() && info.implements::<dyn SlotAllocation>(ir);
        *allocates.get_or_insert_with(info, may_allocate) && op.results(ir).len() == 1
    };
    root.walk_local(ir).filter(is_allocation).filter_map(|op| op.cast(ir)).collect()
}

/// Turns local variables in memory into values.
///
/// A variable that changes becomes a block argument, or a value that a loop or a conditional carries.
/// One whose address is taken stays in memory.
#[pass(name = "mem2reg", per_function, local)]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Mem2Reg {
    /// Accepted as in MLIR; blocks that cannot be reached are always erased.
    #[option(default = true)]
    region_simplify: bool,
}

impl Pass for Mem2Reg {
    fn run(&self, ir: &mut Ir, root: Op, state: &mut PassState) -> PassResult {
        let mut candidates = allocations(ir, root, state);
        if !candidates.is_empty() {
            erase_unreachable(ir, root);
        }
        let (plan, mut promoted, mut added) = (state.scratch(plan::Plan::default), 0, 0);
        for _ in 0..ROUNDS {
            candidates.retain(|slot| slot.is_alive(ir));
            plan.make(ir, &candidates);
            if plan.slots.is_empty() {
                break;
            }
            promoted += plan.slots.len();
            added += rename::promote(ir, root, plan);
        }
        state.count("slots promoted", promoted);
        state.count("block arguments added", added);
        Ok(())
    }
}
