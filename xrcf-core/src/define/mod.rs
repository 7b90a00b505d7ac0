//! What stands behind `#[op]`: the traits that an op's author implements, and the one engine that
//! parses, prints, verifies and builds every op from its table.

pub(crate) mod access;
mod attr_kind;
pub(crate) mod builder;
mod checks;
mod directive;
pub(crate) mod fields;
pub(crate) mod format;
pub(crate) mod hooks;
pub(crate) mod inference;
pub(crate) mod interface;
pub mod kinds;
pub(crate) mod messages;
mod op_def;
pub(crate) mod printable;
mod quick_check;
mod reflect;
pub(crate) mod schema;
mod signature;
pub(crate) mod sizes;
pub(crate) mod stock;
mod type_lists;

pub use attr_kind::{AttrKind, BindsType, IntoAttr, IntoOptionalAttr};
pub use directive::{AttrDict, Directive, PropDict};
pub use hooks::{NameArguments, NameResults, Syntax, Verify, VerifyAttribute};
pub use inference::InferResults;
pub use interface::{Dyn, Interface, Provides};
pub use op_def::{Create, OpDef};
pub use reflect::FieldRole;
pub use signature::{FunctionSignature, Signature, SignatureWithAttrs};
pub use stock::{
    AsyncDependencies, ImplicitSSAName, SameOperandsAndResultType,
    VariadicSameOperandsAndResultType,
};
pub use type_lists::{InParens, ResultTypes};
