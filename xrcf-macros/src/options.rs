//! Reads the options in an attribute such as `#[op(dialect(D), name = "add")]`.

use syn::meta::ParseNestedMeta;
use syn::parse::Parse;
use syn::{Token, parenthesized};
use xrcf_format::did_you_mean;

/// The name of the option at hand, or nothing if it is a longer path.
pub(crate) fn key(meta: &ParseNestedMeta) -> String {
    meta.path.get_ident().map(ToString::to_string).unwrap_or_default()
}

/// Reads the `= value` of an option.
pub(crate) fn value<T: Parse>(meta: &ParseNestedMeta) -> syn::Result<T> {
    if !meta.input.peek(Token![=]) {
        return Err(meta.error(format!("expected `{} = ..`", key(meta))));
    }
    meta.value()?.parse()
}

/// Reads the `(a, b, ..)` of an option.
pub(crate) fn list<T: Parse>(meta: &ParseNestedMeta) -> syn::Result<Vec<T>> {
    if !meta.input.peek(syn::token::Paren) {
        return Err(meta.error(format!("expected `{}(..)`", key(meta))));
    }
    let content;
    parenthesized!(content in meta.input);
    Ok(content.parse_terminated(T::parse, Token![,])?.into_iter().collect())
}

/// Reads the `(item)` of an option.
pub(crate) fn single<T: Parse>(meta: &ParseNestedMeta) -> syn::Result<T> {
    match <[T; 1]>::try_from(list(meta)?) {
        Ok([item]) => Ok(item),
        Err(_) => Err(meta.error(format!("`{}(..)` takes one argument", key(meta)))),
    }
}

/// Stores the value of an option that may be given only once.
pub(crate) fn set_once<T>(
    meta: &ParseNestedMeta,
    slot: &mut Option<T>,
    value: T,
) -> syn::Result<()> {
    match slot.replace(value) {
        None => Ok(()),
        Some(_) => Err(meta.error(format!("`{}` is given twice", key(meta)))),
    }
}

/// The error for an option that is not among `known`.
pub(crate) fn unknown(meta: &ParseNestedMeta, known: &[&str]) -> syn::Error {
    let key = key(meta);
    let mut hint = did_you_mean("", &key, known);
    if hint.is_empty() {
        hint = format!("; the options are `{}`", known.join("`, `"));
    }
    meta.error(format!("unknown option `{key}`{hint}"))
}
