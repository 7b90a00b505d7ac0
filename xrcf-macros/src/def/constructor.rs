//! Emits `new` and the `with_` methods of a type or attribute that asks for a `constructor`.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::Member;

use super::model::{Def, Param, is_named};
use crate::errors::Errors;

pub(super) fn emit(def: &Def, errors: &mut Errors) -> TokenStream {
    if !def.has_constructor {
        return TokenStream::new();
    }
    if def.params.iter().any(|param| matches!(param.member, Some(Member::Unnamed(_)))) {
        errors.on(&def.ident, "a `constructor` needs fields with names");
        return TokenStream::new();
    }
    let (optional, required): (Vec<&Param>, Vec<&Param>) =
        def.params.iter().partition(|param| param.facts.optional);
    let inputs = required.iter().map(|Param { member, ty, .. }| quote!(#member: #ty));
    let given = required.iter().map(|param| &param.member);
    let defaults = optional.iter().map(|param| {
        let (member, default) = (&param.member, param.default_value());
        quote!(#member: #default)
    });
    let (ident, setters) = (&def.ident, optional.iter().map(|param| setter(param)));
    quote! {
        #[allow(dead_code, clippy::new_without_default, clippy::too_many_arguments)]
        impl #ident {
            /// Has the given parameters, and the default of each that its text may leave out.
            pub fn new(#(#inputs),*) -> Self {
                Self { #(#given,)* #(#defaults,)* }
            }

            #(#setters)*
        }
    }
}

fn setter(Param { member, ty, facts, .. }: &Param) -> TokenStream {
    let (name, doc) = (format_ident!("with_{}", facts.field), format!("Sets `{}`.", facts.field));
    // With `Into` on every type, a number would need its suffix.
    let (input, value) = match is_named(ty, "Option") {
        true => (quote!(impl ::core::convert::Into<#ty>), quote!(value.into())),
        false => (quote!(#ty), quote!(value)),
    };
    quote! {
        #[doc = #doc]
        #[must_use]
        pub fn #name(mut self, value: #input) -> Self {
            self.#member = #value;
            self
        }
    }
}
