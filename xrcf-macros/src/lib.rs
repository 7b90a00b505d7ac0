//! The procedural macros of xrcf. Use them through `xrcf-core`, which re-exports them.
//!
//! - A mistake in a definition fails the build at its own token, and the item stays, so that its
//!   users are not reported too.
//! - The output is static tables and thin calls into `xrcf-core` of exactly this version.

mod children;
mod constraint;
mod def;
mod dialect;
mod docs;
mod errors;
mod family;
mod interface;
mod names;
mod op;
mod options;
mod pass;
mod paths;
mod rewrites;
#[cfg(test)]
mod tests;

use proc_macro::TokenStream;
use syn::parse_macro_input;

#[doc = include_str!("../docs/op.md")]
#[proc_macro_attribute]
pub fn op(args: TokenStream, item: TokenStream) -> TokenStream {
    op::expand(args.into(), item.into()).into()
}

#[doc = include_str!("../docs/op_class.md")]
#[proc_macro_attribute]
pub fn op_class(args: TokenStream, item: TokenStream) -> TokenStream {
    family::expand_class(args.into(), item.into()).unwrap_or_else(|it| it.to_compile_error()).into()
}

#[doc = include_str!("../docs/for_ops.md")]
#[proc_macro_attribute]
pub fn for_ops(args: TokenStream, item: TokenStream) -> TokenStream {
    family::expand_for_ops(args.into(), item.into())
        .unwrap_or_else(|it| it.to_compile_error())
        .into()
}

/// Lets a struct or an enum of your own be held by a type or an attribute. Each of its fields has to
/// implement `Children` too. The documentation of `Param` has an example.
#[proc_macro_derive(Children)]
pub fn derive_children(input: TokenStream) -> TokenStream {
    children::expand(&parse_macro_input!(input)).into()
}

#[doc = include_str!("../docs/dialect.md")]
#[proc_macro_attribute]
pub fn dialect(args: TokenStream, item: TokenStream) -> TokenStream {
    or_unchanged(dialect::expand_dialect(args.into(), item.clone().into()), item)
}

/// Lists some ops of a large dialect under one name, which goes in the dialect's `ops(..)`:
/// `#[op_group(dialect(D), ops(A, B))] struct Casts;`.
#[proc_macro_attribute]
pub fn op_group(args: TokenStream, item: TokenStream) -> TokenStream {
    or_unchanged(dialect::expand_group(args.into(), item.clone().into()), item)
}

#[doc = include_str!("../docs/interface.md")]
#[proc_macro_attribute]
pub fn interface(args: TokenStream, item: TokenStream) -> TokenStream {
    or_unchanged(interface::expand(args.into(), item.clone().into()), item)
}

#[doc = include_str!("../docs/attach.md")]
#[proc_macro_attribute]
pub fn attach(_args: TokenStream, item: TokenStream) -> TokenStream {
    or_unchanged(interface::expand_attach(item.clone().into()), item)
}

#[doc = include_str!("../docs/constraint.md")]
#[proc_macro_attribute]
pub fn constraint(args: TokenStream, item: TokenStream) -> TokenStream {
    or_unchanged(constraint::expand(args.into(), item.clone().into()), item)
}

/// Keeps the item beside an error, so that its users are not reported too.
fn or_unchanged(expanded: syn::Result<proc_macro2::TokenStream>, item: TokenStream) -> TokenStream {
    match expanded {
        Ok(tokens) => tokens.into(),
        Err(error) => TokenStream::from(error.to_compile_error()).into_iter().chain(item).collect(),
    }
}

#[doc = include_str!("../docs/type_def.md")]
#[proc_macro_derive(TypeDef, attributes(def, param))]
pub fn derive_type_def(input: TokenStream) -> TokenStream {
    def::expand(def::Sort::Type, &parse_macro_input!(input)).into()
}

#[doc = include_str!("../docs/attr_def.md")]
#[proc_macro_derive(AttrDef, attributes(def, param))]
pub fn derive_attr_def(input: TokenStream) -> TokenStream {
    def::expand(def::Sort::Attr, &parse_macro_input!(input)).into()
}

#[doc = include_str!("../docs/enum_attr.md")]
#[proc_macro_derive(EnumAttr, attributes(def, keyword))]
pub fn derive_enum_attr(input: TokenStream) -> TokenStream {
    def::expand_enum(&parse_macro_input!(input)).into()
}

#[doc = include_str!("../docs/pass.md")]
#[proc_macro_attribute]
pub fn pass(args: TokenStream, item: TokenStream) -> TokenStream {
    pass::expand(args.into(), parse_macro_input!(item)).into()
}

#[doc = include_str!("../docs/rewrites.md")]
#[proc_macro]
pub fn rewrites(input: TokenStream) -> TokenStream {
    rewrites::expand(input.into()).into()
}
