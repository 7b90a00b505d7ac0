//! Constraints on the types and attributes of ops.
//!
//! A constraint is a Rust type. It checks, it describes itself as data for messages and
//! documentation, and some infer the one type that meets them. Write your own with
//! [`#[constraint]`](macro@crate::constraint), and combine them with [`AnyOf`], [`AllOf`] and [`Not`].

mod combinators;
mod description;
mod relations;
mod traits;
mod types;
mod values;
pub(crate) mod variables;

pub use combinators::{AllOf, AnyOf, Not};
pub use description::Description;
pub use relations::*;
pub use traits::{AttrArgument, AttrConstraint, Infer, InferList, TypeConstraint};
pub use types::*;
pub use values::*;
pub use variables::Variables;
