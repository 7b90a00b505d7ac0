//! Emits an op's format, and the assertions that finish checking it.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use xrcf_format::op::{Side, Token, Values};

use super::directives;
use super::model::Op;
use super::schema::{optional, small};

/// The format as its table holds it: as text, which the core compiles when it is first used.
pub(super) fn format(op: &Op) -> Option<TokenStream> {
    let (program, text) = (op.program.as_ref()?, op.options.format.as_ref()?);
    let customs = program.customs.iter().map(|custom| directives::custom(op, custom));
    Some(quote!(__p::Format { text: #text, customs: &[#(#customs),*], cell: &__FORMAT }))
}

/// For each obligation, whether it is broken, and the message for that.
fn doubts(op: &Op) -> Vec<(TokenStream, String)> {
    let (Some(program), Some(format)) = (&op.program, &op.options.format) else {
        return Vec::new();
    };
    let doubts = program.obligations.iter().map(|obligation| {
        let left = match token(&obligation.token) {
            Ok(set) => quote!(__p::tokens(&__SCHEMA, &#set)),
            Err(text) => quote!(__p::literal_token(&[#text])),
        };
        let sets = obligation.others.iter().filter_map(|other| token(other).ok());
        let literals = obligation.others.iter().filter_map(|other| token(other).err());
        // Clippy would blame the user for a directive that is tested twice.
        let mut customs: Vec<_> =
            obligation.if_optional.iter().map(|it| &program.customs[*it]).collect();
        customs.sort_by_key(|custom| &custom.name);
        customs.dedup_by_key(|custom| &custom.name);
        let optional = customs.into_iter().map(|custom| directives::rust_type(op, custom));
        let is_broken = quote_spanned! {format.span()=>
            #(<#optional as __p::Directive>::OPTIONAL &&)*
            __p::overlaps(&__SCHEMA, #left, &[#(#sets),*], &[#(#literals),*])
        };
        (is_broken, obligation.error.render(&format.value()))
    });
    doubts.collect()
}

/// The statements that fail the build if the format is ambiguous.
pub(super) fn obligations(op: &Op) -> Option<TokenStream> {
    let format = op.options.format.as_ref().filter(|_| !op.options.greedy)?;
    let assertions = doubts(op).into_iter().map(|(is_broken, message)| {
        quote_spanned!(format.span()=> if #is_broken { ::core::panic!("{}", #message) })
    });
    Some(assertions.collect())
}

/// The extension that keeps a `greedy` op from being misread.
pub(super) fn reading_check(op: &Op) -> Option<TokenStream> {
    let broken = op.options.greedy.then(|| doubts(op))?.into_iter().map(|(is_broken, _)| is_broken);
    Some(quote!(const { __p::check_reading(false #(|| #broken)*) },))
}

/// The token as an expression, or else its text if it is a literal.
fn token(token: &Token) -> Result<TokenStream, &str> {
    let stripped = |variant, which: &Side, field: &usize| {
        let side = side(*which);
        quote!(#variant(#side, #field))
    };
    let variant = match token {
        Token::Literal(text) => return Err(text),
        Token::Value => quote!(Value),
        Token::Block => quote!(Block),
        Token::String => quote!(String),
        Token::Type => quote!(Type),
        Token::Any | Token::End => quote!(Any),
        Token::AttrFirst(slot) => quote!(AttrFirst(#slot)),
        Token::AttrContinues(slot) => quote!(AttrContinues(#slot)),
        Token::StrippedFirst(side, field) => stripped(quote!(StrippedFirst), side, field),
        Token::StrippedContinues(side, field) => stripped(quote!(StrippedContinues), side, field),
        Token::CustomFirst(index) => quote!(CustomFirst(#index)),
        Token::CustomContinues(index) => quote!(CustomContinues(#index)),
    };
    Ok(quote!(__p::Token::#variant))
}

pub(super) fn side(side: Side) -> TokenStream {
    match side {
        Side::Operands => quote!(__p::Side::Operands),
        Side::Results => quote!(__p::Side::Results),
    }
}

pub(super) fn field(field: Option<usize>) -> TokenStream {
    optional(field.map(small))
}

pub(super) fn values(values: Values) -> TokenStream {
    let (side, field) = (side(values.side), field(values.field));
    quote!(__p::Values { side: #side, field: #field })
}
