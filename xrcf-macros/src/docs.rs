//! Reads doc comments, so that the tables can hold them.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{Attribute, Expr, ExprLit, Lit, Meta};

/// The doc comment among `attrs`, as an expression of type `&'static str`.
///
/// Each line ends in a line break and loses the space after `///`. A `#[doc = concat!(..)]` from a
/// `macro_rules!` family is kept as it is, for the compiler to expand.
pub(crate) fn doc_text(attrs: &[Attribute]) -> TokenStream {
    let mut parts = Vec::new();
    let mut text = String::new();
    for attr in attrs.iter().filter(|attr| attr.path().is_ident("doc")) {
        let Meta::NameValue(doc) = &attr.meta else { continue };
        match ungrouped(&doc.value) {
            Expr::Lit(ExprLit { lit: Lit::Str(line), .. }) => {
                let line = line.value();
                text += line.strip_prefix(' ').unwrap_or(&line);
            }
            computed => {
                let before = std::mem::take(&mut text);
                parts.push(quote!(#before, #computed));
            }
        }
        text.push('\n');
    }
    if parts.is_empty() {
        text.into_token_stream()
    } else {
        quote!(::core::concat!(#(#parts,)* #text))
    }
}

/// Looks through the invisible brackets that `macro_rules!` puts around a fragment.
fn ungrouped(mut expr: &Expr) -> &Expr {
    while let Expr::Group(group) = expr {
        expr = &group.expr;
    }
    expr
}
