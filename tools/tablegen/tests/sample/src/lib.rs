//! The `sample` dialect.

mod attrs;
mod constraints;
mod enums;
mod ops;
mod patterns;
mod types;

pub use attrs::*;
pub use constraints::*;
pub use enums::*;
pub use ops::*;
pub use patterns::*;
pub use types::*;

use xrcf_core::prelude::*;

/// One of each.
///
/// None of this is a test, a \[link] or a \<tag>: */ "); compile_error!("no");
///
/// ```text
/// compile_error!("a fence without a language");
/// ```
///
/// ```text
/// compile_error!("an indented block");
/// ```
///
/// - `rust
///   compile_error!("a fence in a list");
/// > compile_error!("an indented block in a quote");
///
/// ```text
/// an example that never ends
/// ```
// TODO(port): not defined: "); compile_error!(": its name is not one word; parseType: any
//   types that only C++ defines
#[dialect(
    name = "sample",
    ops(AddOp, SubOp, MaxOp, ConstantOp, CompareOp, StoreOp, ShiftOp, KeepOp, TaskOp),
    ops(DoneOp, JumpOp, ProbeOp),
    types(CellType, TokenType, MeshType),
    attrs(TileAttr, Access),
    passes(ApplyPatterns),
    register(register)
)]
pub struct Sample;

fn register(registry: &mut Registry) {
    registry.allow_unknown_ops::<Sample>();
    registry.allow_unknown_types::<Sample>();
}
