//! The parameters of types and attributes, and the traits behind their derives.
//!
//! A field of a struct that derives `TypeDef` or `AttrDef` can be of any type that implements
//! [`Param`] and [`Children`](crate::context::Children). A [`ParamDirective`] gives one or more
//! fields another syntax, [`DefSyntax`] replaces the format altogether, and
//! [`Validate`](crate::context::Validate) and [`AliasName`] are found without being listed.

mod directives;
mod enums;
mod format;
mod handles;
mod hooks;
mod impls;
mod macros;
pub(crate) mod schema;
mod set_once;
pub(crate) mod support;
mod traits;
mod verbatim;

pub use directives::{InBraces, InBrackets};
pub use enums::EnumAttr;
pub use handles::{AttrRef, TypeRef};
pub(crate) use schema::DefSchema;
pub use set_once::SetOnce;
pub use traits::{AliasName, DefSyntax, Param, ParamDirective};
pub use verbatim::Verbatim;
