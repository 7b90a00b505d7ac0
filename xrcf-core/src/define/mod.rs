//! What stands behind `#[op]`: the traits that an op's author implements, and the one engine that
//! parses, prints, verifies and builds every op from its table.

pub(crate) mod access;
mod attr_kind;
mod checks;
mod directive;
pub(crate) mod draft;
pub(crate) mod fields;
pub(crate) mod format;
pub(crate) mod hooks;
pub(crate) mod interface;
pub mod kinds;
mod op_def;
mod reflect;
mod runs;
pub(crate) mod schema;
mod signature;
mod type_lists;
pub(crate) mod wording;

pub use attr_kind::{AttrKind, BindsType, IntoAttr, IntoOptionalAttr};
pub use directive::{AttrDict, Directive};
pub use hooks::{NameArguments, NameResults, Syntax, Verify, VerifyAttribute};
pub use interface::{Dyn, Interface, Provides};
pub use op_def::OpDef;
pub use reflect::FieldRole;
pub use signature::{FunctionSignature, Signature, SignatureWithAttrs};
pub use type_lists::{InParens, ResultTypes};
