//! Turns all tensors of a module into buffers: first it decides where to copy, then it rewrites.

mod analysis;
mod borrowed;
mod buffers;
mod control_flow;
mod functions;
mod rewrite;

use std::collections::HashMap;

use functions::Functions;
pub(crate) use rewrite::common_type;
use xrcf_core::ir::{OpMap, OpSet};
use xrcf_core::pass::OptionValue;
use xrcf_core::prelude::*;

use crate::bufferizer::Made;
use crate::flow::{Operand, Slot, events, is_isolated};
use crate::{Bufferizable, Bufferization, deallocation};

/// Replaces tensors by buffers. An op writes to the buffer of its operand, unless the old elements
/// are still needed or the buffer is read-only.
#[pass(name = "one-shot-bufferize", dialects(Bufferization))]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OneShotBufferize {
    /// Also change the signatures of functions, and their calls.
    pub bufferize_function_boundaries: bool,
    /// The layout of the arguments of functions.
    pub function_boundary_type_conversion: BoundaryLayout,
    /// Let a function that can be called from elsewhere write only to the arguments that are marked
    /// `bufferization.writable = true`.
    pub read_only_arguments: bool,
    /// Free each buffer that this pass allocates, after its last use.
    pub deallocate: bool,
    /// Leave ops on tensors that cannot be bufferized, instead of failing.
    pub allow_unknown_ops: bool,
    /// The layout of the buffer of a tensor that such an op gives; by default, any strides.
    pub unknown_type_conversion: Option<BoundaryLayout>,
    /// Give every write a buffer of its own, to find out whether some op's `access` is wrong.
    pub copy_before_write: bool,
    /// Has no effect: a loop may always hand on a new buffer.
    pub allow_return_allocs_from_loops: bool,
}

/// The layout of a buffer that comes from elsewhere, such as a function's argument.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
#[non_exhaustive]
pub enum BoundaryLayout {
    /// Row by row and without gaps. A caller copies what is laid out otherwise.
    #[default]
    Identity,
    /// Any offset and strides.
    Dynamic,
}

impl OptionValue for BoundaryLayout {
    fn expected() -> String {
        "`identity-layout-map`, `fully-dynamic-layout-map` or `infer-layout-map`".to_owned()
    }

    fn parse(text: &str) -> Option<Self> {
        match text {
            "identity-layout-map" => Some(Self::Identity),
            "fully-dynamic-layout-map" | "infer-layout-map" => Some(Self::Dynamic),
            _ => None,
        }
    }

    fn to_text(&self) -> String {
        let is_identity = *self == Self::Identity;
        if is_identity { "identity-layout-map" } else { "fully-dynamic-layout-map" }.to_owned()
    }
}

/// What the analysis of one function has decided.
#[derive(Default)]
struct Plan {
    /// The operands that get a new buffer, and whether that needs their elements.
    copies: HashMap<Operand, bool>,
    /// The insertions whose source is where it belongs already.
    in_place: OpSet,
    /// The `to_tensor` ops that work on a copy, since their memref changes too early.
    detached: OpSet,
    /// The ops that stay on tensors.
    unknown: OpSet,
    /// Whether the tensors of those lie without gaps.
    unknown_is_dense: bool,
    /// The tensors that each conditional or loop passes on.
    slots: OpMap<Vec<(Slot, Passing)>>,
}

/// Which buffers go through a [`Slot`].
#[derive(Clone, Copy, PartialEq, Eq)]
enum Passing {
    /// Always that of this operand of the loop.
    Init(usize),
    /// Any that nothing else uses, without gaps.
    Exclusive,
    /// Whichever the branch that ran has yielded.
    Merged,
}

impl Pass for OneShotBufferize {
    fn run(&self, ir: &mut Ir, root: Op, state: &mut PassState) -> PassResult {
        let mut functions = Functions::new(ir, root, self);
        let others = root.walk(ir).filter(|&op| op == root || is_isolated(ir, op));
        let units: OpSet = functions.callees_first().chain(others).collect();
        let mut made = Made::default();
        let units: Vec<Op> = units.iter().filter(|&unit| has_tensors(ir, unit)).collect();
        for &unit in &units {
            xrcf_core::rewrite::erase_unreachable(ir, unit);
            let events = events(ir, unit);
            let plan = analysis::analyze(ir, unit, &events, &mut functions, self)?;
            state.count("copied operands", plan.copies.values().filter(|copies| **copies).count());
            rewrite::rewrite(ir, unit, &events, &plan, &functions, &mut made)?;
            if self.deallocate {
                deallocation::free_buffers_of_tensors(
                    ir,
                    unit,
                    &made,
                    &functions.owned_results(unit),
                )?;
            }
            made.owners.clear();
            made.escaped.clear();
        }
        // Only now do all calls fit their callees again.
        for unit in units.into_iter().filter(|unit| unit.is_alive(ir)) {
            check_foreign_regions(ir, unit)?;
        }
        Ok(())
    }
}

/// An op that knows nothing of buffers may forbid effects in its regions, as an atomic update does.
fn check_foreign_regions(ir: &Ir, unit: Op) -> Result {
    let is_foreign = |op: &Op| {
        !op.regions(ir).is_empty()
            && (*op == unit || !is_isolated(ir, *op))
            && !op.info(ir).flags().is_symbol_table()
            && op.cast::<dyn CallableOp>(ir).is_none()
            && op.cast::<dyn RegionBranchOp>(ir).is_none()
            && op.cast::<dyn Bufferizable>(ir).is_none()
    };
    let mut checked: Option<Op> = None;
    for op in std::iter::once(unit).chain(unit.walk_local(ir)).filter(is_foreign) {
        if checked.is_none_or(|outer| !outer.contains(ir, op)) {
            xrcf_core::verify::verify(ir, op).map_err(|cause| {
                op.error(ir, "holds ops on tensors that cannot be bufferized there")
                    .caused_by(cause)
            })?;
            checked = Some(op);
        }
    }
    Ok(())
}

/// Whether `unit` takes, returns or works on tensors, or on functions that do.
fn has_tensors(ir: &Ir, unit: Op) -> bool {
    let holds = |ty: Type| functions::mentions_tensors(ir, ty);
    let signature = unit.attr(ir, "function_type").and_then(|attr| attr.as_type(ir));
    signature.is_some_and(holds)
        || unit.walk_local(ir).any(|op| op.operand_types(ir).chain(op.result_types(ir)).any(holds))
}
