//! The attributes that become LLVM's metadata, and those of the data layout.

mod aliasing;
mod debug_builder;
mod debug_common;
mod debug_expression;
mod debug_scopes;
mod debug_types;
mod dlti;
mod dwarf;
mod layout_rules;
mod loops;
mod module_flags;

pub use aliasing::*;
pub use debug_builder::*;
pub use debug_common::*;
pub use debug_expression::*;
pub use debug_scopes::*;
pub use debug_types::*;
pub use dlti::*;
pub use dwarf::*;
pub(crate) use layout_rules::layout_numbers;
pub use loops::*;
pub use module_flags::*;
