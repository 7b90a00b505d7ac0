//! Reads the options in an attribute such as `#[op(dialect(D), name = "add")]`.

use proc_macro2::TokenStream;
use quote::quote;
use syn::meta::ParseNestedMeta;
use syn::parse::Parse;
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::{Expr, ExprLit, Lit, LitInt, LitStr, Token, parenthesized};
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

/// Reads the `= "text"` of an option. In a `macro_rules!` family, that can be a `concat!`.
pub(crate) fn text(meta: &ParseNestedMeta) -> syn::Result<LitStr> {
    fn evaluate(expr: &Expr) -> syn::Result<String> {
        match expr {
            Expr::Group(group) => evaluate(&group.expr),
            Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) => Ok(text.value()),
            Expr::Macro(call) if call.mac.path.is_ident("stringify") => {
                Ok(call.mac.tokens.to_string())
            }
            Expr::Macro(call) if call.mac.path.is_ident("concat") => {
                let parts =
                    call.mac.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated)?;
                parts.iter().map(evaluate).collect()
            }
            _ => Err(syn::Error::new_spanned(expr, "expected a string")),
        }
    }
    let expr: Expr = value(meta)?;
    Ok(LitStr::new(&evaluate(&expr)?, expr.span()))
}

/// Reads `= 1`, `= 1..` or `= 0..=1`, as the least and the most.
pub(crate) fn count_range(meta: &ParseNestedMeta) -> syn::Result<(usize, usize)> {
    let least = value::<LitInt>(meta)?.base10_parse()?;
    if meta.input.parse::<Option<Token![..=]>>()?.is_some() {
        let most: LitInt = meta.input.parse()?;
        return match most.base10_parse()? {
            most if least <= most => Ok((least, most)),
            _ => Err(syn::Error::new(
                most.span(),
                format!("this is less than {least}, so nothing fits"),
            )),
        };
    }
    Ok((least, meta.input.parse::<Option<Token![..]>>()?.map_or(least, |_| usize::MAX)))
}

/// What [`count_range`] read, for a target of any width.
pub(crate) fn range_tokens((least, most): (usize, usize)) -> TokenStream {
    match most {
        usize::MAX => quote!((#least, usize::MAX)),
        _ => quote!((#least, #most)),
    }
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
