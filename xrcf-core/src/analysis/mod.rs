//! Facts about IR that are worked out from it. They know ops only through traits and interfaces.
//!
//! In a pass, [`PassState::analysis`](crate::pass::PassState::analysis) keeps them until the IR changes.

mod alias;
pub(crate) mod call_graph;
pub mod dataflow;
mod dominance;
mod int_ranges;
pub(crate) mod liveness;
mod post_dominance;

pub use alias::{Alias, AliasAnalysis};
pub use call_graph::{Call, CallGraph, CallNode};
pub use dominance::{Dominance, DominatorTree};
pub use int_ranges::IntRanges;
pub use liveness::Liveness;
pub use post_dominance::PostDominatorTree;
