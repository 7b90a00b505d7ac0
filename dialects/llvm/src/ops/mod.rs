//! The instructions, and the ops that make up a module.

/// Defines an op that touches memory: it gets the attributes that alias analysis reads.
macro_rules! memory_access {
    (
        $(#[$($attribute:tt)*])*
        pub struct $op:ident $(<$($variable:ident: $bound:path),*>)? { $($fields:tt)* }
    ) => {
        $(#[$($attribute)*])*
        pub struct $op $(<$($variable: $bound),*>)? {
            $($fields)*
            /// The groups of accesses, of parallel loops, that it belongs to.
            access_groups: Option<Attr<Vec<crate::metadata::AccessGroupAttr>>>,
            /// The alias scopes that it belongs to.
            alias_scopes: Option<Attr<Vec<crate::metadata::AliasScopeAttr>>>,
            /// The alias scopes whose accesses it does not alias.
            noalias_scopes: Option<Attr<Vec<crate::metadata::AliasScopeAttr>>>,
            /// The type of what it touches, for type-based alias analysis.
            tbaa: Option<Attr<Vec<crate::metadata::TbaaTagAttr>>>,
        }
    };
}

/// Keeps ops with alias scopes from being inlined: two copies would claim not to alias each other.
macro_rules! bound_by_scopes {
    ($($op:ident),*) => {$(
        impl FunctionBound for $op {
            fn is_bound_to_function(self, ir: &Ir) -> bool {
                self.attr(ir, "noalias_scopes").is_some()
            }
        }
    )*};
}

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
