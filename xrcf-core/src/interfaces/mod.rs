//! The standard traits and interfaces. The stock passes know ops through these alone.

mod branch;
mod call;
pub(crate) mod effects;
mod loops;
mod region_flow;
mod slots;
mod traits;
mod values;

pub use branch::{BlockLabel, BranchOp};
pub(crate) use branch::{may_pass, visit_edges};
pub(crate) use call::call_rules;
pub use call::{CallLike, CallRules, CallableOp, Callee, FunctionBound, SymbolUser};
pub use effects::{ConditionallySpeculatable, Effect, EffectKind, MemoryEffects};
pub use loops::{Bound, Carried, Counter, LoopLike};
pub use region_flow::{Edge, RegionBranchOp, thread_trailing_values};
pub use slots::{Extent, Part, SlotAllocation, SlotUse, SlotUser};
pub use traits::*;
pub use values::{InferRange, Repair, ViewLike};
