//! Folding, patterns, and the two drivers that apply them.
//!
//! - A [`Fold`] computes an op's results from what is known, and changes nothing.
//! - A pattern is a function that changes the IR around one op; a [`PatternSet`] holds many.
//! - [`Greedy`] applies folds and patterns until nothing changes.
//! - [`Conversion`] applies patterns once to each op that is not legal, converting types on the way.
//!
//! The drivers learn of changes from the journal of the [`Ir`](crate::Ir), so a pattern may change
//! the IR by any means. Both work function by function, on several threads.

mod casts;
mod constants;
mod conversion;
mod explain;
pub(crate) mod fold;
mod greedy;
mod legalize;
mod liveness;
mod merge;
mod pattern;
mod regions;
mod rewriter;
pub(crate) mod rule_support;
mod rules;
mod shape;
mod splitting;
mod target;
mod types;

pub use casts::reconcile_casts;
pub(crate) use constants::ConstantPool;
pub use constants::MaterializeConstant;
pub use conversion::Conversion;
pub(crate) use fold::FoldHook;
pub use fold::{Fold, FoldResult, Folded, Folder};
pub use greedy::{Greedy, GreedyScratch};
pub use pattern::{Canonicalize, Outcome, Pattern, PatternRoot, PatternSet};
pub use regions::erase_unreachable;
pub(crate) use regions::is_bound_to_parent;
pub use rewriter::Rewriter;
pub use rules::{FromConstant, IntoConstant};
pub(crate) use shape::{FoldRule, Shape};
pub use types::TypeConverter;
