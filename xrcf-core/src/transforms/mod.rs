//! The stock passes. They know ops only through traits and interfaces, so they work on any dialect.

mod call_graph;
mod canonicalize;
mod cleanup;
mod cse;
mod inline;
mod licm;
mod op_graph;
mod sccp;
mod symbol_dce;

pub use call_graph::{Call, CallGraph, CallNode};
pub use canonicalize::{Canonicalizer, RegionSimplify};
pub use cleanup::{ReconcileUnrealizedCasts, StripDebugInfo};
pub use cse::Cse;
pub use inline::{Inliner, inline_call};
pub use licm::LoopInvariantCodeMotion;
pub use op_graph::ViewOpGraph;
pub use sccp::Sccp;
pub use symbol_dce::SymbolDce;

use crate::context::Registry;

/// Adds all passes of this module to `registry`.
pub fn register(registry: &mut Registry) {
    registry
        .add_pass::<Canonicalizer>()
        .add_pass::<Cse>()
        .add_pass::<Inliner>()
        .add_pass::<LoopInvariantCodeMotion>()
        .add_pass::<ReconcileUnrealizedCasts>()
        .add_pass::<Sccp>()
        .add_pass::<StripDebugInfo>()
        .add_pass::<SymbolDce>()
        .add_pass::<ViewOpGraph>();
}
