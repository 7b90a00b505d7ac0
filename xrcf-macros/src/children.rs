//! `#[derive(Children)]`: visits each field of a struct, or of each variant of an enum.

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Data, DeriveInput, Fields, parse_quote};

use crate::paths::private;

pub(crate) fn expand(input: &DeriveInput) -> TokenStream {
    let variants: Vec<(TokenStream, &Fields)> = match &input.data {
        Data::Struct(data) => vec![(quote!(Self), &data.fields)],
        Data::Enum(data) => {
            let path = |name: &syn::Ident| quote!(Self::#name);
            data.variants.iter().map(|variant| (path(&variant.ident), &variant.fields)).collect()
        }
        Data::Union(_) => {
            let message = "`Children` is for structs and enums";
            return syn::Error::new_spanned(&input.ident, message).to_compile_error();
        }
    };
    // A `match` that calls `method` on each field, and puts `before` and `after` around each call.
    let each = |method: TokenStream, arguments: TokenStream, before: TokenStream, after| {
        let arms = variants.iter().map(|(path, fields)| {
            let names: Vec<_> = (0..fields.len()).map(|it| format_ident!("field{it}")).collect();
            let members = fields.members();
            let traits = fields.iter().map(|syn::Field { ty, .. }| {
                quote_spanned!(ty.span()=> <#ty as ::xrcf_core::__private::Children>)
            });
            quote!(#path { #(#members: #names),* } => { #(#before #traits::#method(#names, #arguments);)* #after })
        });
        quote!(match self { #(#arms)* })
    };
    let visit = each(quote!(visit_children), quote!(visit), quote!(), quote!());
    let map = each(quote!(map_children), quote!(map), quote!(), quote!());
    let size = each(quote!(bulk_size), quote!(), quote!(size +=), quote!(size));
    let (private, ident, mut generics) = (private(), &input.ident, input.generics.clone());
    for parameter in generics.type_params_mut() {
        parameter.bounds.push(parse_quote!(#private::Children));
    }
    let (parameters, arguments, conditions) = generics.split_for_impl();
    quote! {
        #[allow(unused_variables, unused_mut)]
        impl #parameters #private::Children for #ident #arguments #conditions {
            fn visit_children(&self, visit: &mut dyn ::core::ops::FnMut(#private::Child)) {
                #visit
            }
            fn map_children(&mut self, map: &mut dyn ::core::ops::FnMut(#private::Child) -> #private::Child) {
                #map
            }
            fn bulk_size(&self) -> u64 {
                let mut size = 0;
                #size
            }
        }
    }
}
