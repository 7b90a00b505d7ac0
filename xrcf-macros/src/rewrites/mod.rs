//! `rewrites!`: rules that read as Rust patterns over the fields of ops.
//!
//! The macro cannot see the definitions of the ops, so it emits calls of their getters and builders,
//! and leaves names and types for the compiler to check.

mod check;
mod emit;
mod matcher;
mod parse;
mod replacer;
mod syntax;

use proc_macro2::TokenStream;
use quote::quote;

use crate::errors::Errors;

pub(crate) fn expand(input: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let mut rules = parse::rules(input, &mut errors);
    let refused = check::remove_mistakes(&mut rules, &mut errors);
    let (items, stubs) = (emit::rules(&rules), refused.iter().map(emit::stub));
    quote!(#errors #items #(#stubs)*)
}
