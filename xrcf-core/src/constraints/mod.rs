//! Constraints on the types and attributes of ops.
//!
//! An author writes a constraint as a Rust type, which stands for a [`Constraint`]: data that the
//! verifier checks and that tools read. Some also infer the one type that meets them. Write your own with
//! [`#[constraint]`](macro@crate::constraint), and combine them with [`AnyOf`], [`AllOf`] and [`Not`].

mod combinators;
mod constraint;
mod description;
mod relations;
mod traits;
mod types;
mod values;
pub(crate) mod variables;
mod words;

pub use combinators::{AllOf, AnyOf, Implements, Not};
pub(crate) use constraint::stands_for;
pub use constraint::{Constraint, EnumCases, Kind, Native};
pub use description::Description;
pub use relations::*;
pub use traits::{AttrArgument, AttrConstraint, Infer, InferList, TypeConstraint};
pub use types::*;
pub use values::*;
pub use variables::Variables;
