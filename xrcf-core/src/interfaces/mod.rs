//! The standard traits and interfaces. The stock passes know ops through these alone.

mod branch;
mod call;
pub(crate) mod effects;
mod region_flow;
mod traits;

pub use branch::BranchOp;
pub use call::{CallLike, CallableOp, Callee, FunctionBound, SymbolUser};
pub use effects::{ConditionallySpeculatable, Effect, EffectKind, MemoryEffects};
pub use region_flow::{Edge, LoopLike, RegionBranchOp};
pub use traits::*;
