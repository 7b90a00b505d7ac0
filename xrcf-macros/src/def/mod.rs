//! `#[derive(TypeDef)]`, `#[derive(AttrDef)]` and `#[derive(EnumAttr)]`.

mod constructor;
mod enums;
mod header;
mod model;
mod syntax;
mod table;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::DeriveInput;

use crate::errors::Errors;
pub(crate) use enums::expand as expand_enum;
pub(crate) use header::Sort;

/// Expands the derive for a type or an attribute.
///
/// After a mistake, whatever can be emitted still is, so that the item's users compile.
pub(crate) fn expand(sort: Sort, input: &DeriveInput) -> TokenStream {
    let mut errors = Errors::default();
    let Some(def) = model::Def::new(sort, input, &mut errors) else {
        return errors.into_token_stream();
    };
    let table = table::emit(&def, &[], &mut errors);
    let constructor = constructor::emit(&def, &mut errors);
    let children = crate::children::expand(input);
    quote!(#errors #constructor const _: () = { #children #table };)
}
