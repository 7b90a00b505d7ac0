//! The stock passes. They know ops only through traits and interfaces, so they work on any dialect.

mod canonicalize;
mod cleanup;
mod constants;
mod cse;
mod dead_values;
mod inline;
mod int_ranges;
mod licm;
mod mem2reg;
mod op_graph;
mod op_stats;
mod sccp;
mod sink;
mod splice;
mod sroa;
mod symbol_dce;

pub use canonicalize::{Canonicalizer, RegionSimplify};
pub use cleanup::{ReconcileUnrealizedCasts, StripDebugInfo};
pub use cse::Cse;
pub use dead_values::RemoveDeadValues;
pub use inline::Inliner;
pub use int_ranges::IntRangeOptimizations;
pub use licm::LoopInvariantCodeMotion;
pub use mem2reg::Mem2Reg;
pub use op_graph::ViewOpGraph;
pub use op_stats::PrintOpStats;
pub use sccp::Sccp;
pub use sink::ControlFlowSink;
pub use splice::inline_call;
pub use sroa::Sroa;
pub use symbol_dce::SymbolDce;

pub use crate::analysis::{Call, CallGraph, CallNode};
use crate::context::Registry;

/// Adds all passes of this module to `registry`.
pub fn register(registry: &mut Registry) {
    registry
        .add_pass::<Canonicalizer>()
        .add_pass::<ControlFlowSink>()
        .add_pass::<Cse>()
        .add_pass::<Inliner>()
        .add_pass::<IntRangeOptimizations>()
        .add_pass::<LoopInvariantCodeMotion>()
        .add_pass::<Mem2Reg>()
        .add_pass::<PrintOpStats>()
        .add_pass::<ReconcileUnrealizedCasts>()
        .add_pass::<RemoveDeadValues>()
        .add_pass::<Sccp>()
        .add_pass::<Sroa>()
        .add_pass::<StripDebugInfo>()
        .add_pass::<SymbolDce>()
        .add_pass::<ViewOpGraph>();
}
