//! `#[op]`: tokens become a model, the model is checked, and only then is anything emitted.
//!
//! A mistake drops just the part that has it, so the op's users still compile.

mod accessors;
mod builder;
mod check;
mod directives;
mod emit;
mod fields;
mod format;
mod model;
mod options;
mod rustdoc;
mod schema;

use proc_macro2::TokenStream;
use quote::quote;
use syn::ItemStruct;

use crate::errors::Errors;
use crate::family::{self, Inherited};

/// Reports the mistakes in the options of a class.
pub(crate) fn check_options(args: TokenStream, errors: &mut Errors) {
    options::Options::parse(args, errors);
}

pub(crate) fn expand(args: TokenStream, item: TokenStream) -> TokenStream {
    let item: ItemStruct = match syn::parse2(item) {
        Ok(item) => item,
        Err(error) => {
            return syn::Error::new(error.span(), "`#[op]` goes on a struct").to_compile_error();
        }
    };
    let (args, item) = match family::inherit(args, item) {
        Ok(Inherited::Whole(args, item)) => (args, *item),
        Ok(Inherited::Pending(call)) => return call,
        Err(error) => return error.to_compile_error(),
    };
    let mut errors = Errors::default();
    let options = options::Options::parse(args, &mut errors);
    options.require_name(&mut errors);
    let mut op = fields::read(item, options, &mut errors);
    check::check(&mut op, &mut errors);
    let emitted = emit::emit(&op, errors.is_empty());
    quote!(#errors #emitted)
}
