//! The instructions, and the ops that make up a module.

mod aggregates;
mod arithmetic;
mod atomics;
mod branches;
mod call_syntax;
mod calls;
mod casts;
mod constants;
mod exceptions;
mod folds;
mod function;
mod gep;
mod globals;
mod memory;
mod module;
mod parameters;

pub use aggregates::*;
pub use arithmetic::*;
pub use atomics::*;
pub use branches::*;
pub(crate) use call_syntax::Bundles;
pub use calls::*;
pub use casts::*;
pub use constants::*;
pub use exceptions::*;
pub use function::*;
pub use gep::*;
pub use globals::*;
pub use memory::*;
pub use module::*;

/// The attributes that alias analysis reads, for an op that touches memory.
#[xrcf_core::op_class]
pub(crate) struct MemoryAccess {
    /// The groups of accesses, of parallel loops, that it belongs to.
    access_groups: Option<Attr<Vec<crate::metadata::AccessGroupAttr>>>,
    /// The alias scopes that it belongs to.
    alias_scopes: Option<Attr<Vec<crate::metadata::AliasScopeAttr>>>,
    /// The alias scopes whose accesses it does not alias.
    noalias_scopes: Option<Attr<Vec<crate::metadata::AliasScopeAttr>>>,
    /// The type of what it touches, for type-based alias analysis.
    tbaa: Option<Attr<Vec<crate::metadata::TbaaTagAttr>>>,
}
