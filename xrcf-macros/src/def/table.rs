//! Emits the table of a type or attribute, and the impls that go with it.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::Ident;
use syn::spanned::Spanned;

use super::header::{Header, Sort};
use super::model::{Def, Param};
use crate::dialect::{self, claim_name};
use crate::errors::Errors;
use crate::names::spelling;
use crate::paths::{core, private};
use xrcf_format::def::Parameter;

/// `cases` are the keywords of an enum.
pub(super) fn emit(def: &Def, cases: &[&str], errors: &mut Errors) -> TokenStream {
    let (private, ident) = (private(), &def.ident);
    let (syntax, first_sets, normalize) = super::syntax::emit(def, errors);
    let params = def.params.iter().filter(|_| !def.is_enum()).map(|Param { ty, doc, facts, .. }| {
        let (Parameter { field, key, optional, external }, written) = (facts, spelling(ty));
        let constraint = quote!(#private::DefProbe::<#ty>::CONSTRAINT);
        quote!(#private::ParamInfo::__new([#field, #key, #written, #doc], #optional, #external, #constraint))
    });
    let format = match def.format() {
        _ if def.custom_syntax => quote!(#private::None),
        format => quote!(#private::Some(#format)),
    };
    let schema = quote! {
        static __SCHEMA: #private::DefSchema =
            #private::DefSchema::__new(#format, &[#(#params),*], &[#(#cases),*], &[#(#first_sets),*]);
    };
    let self_type = def.self_type().map(|param| {
        let member = &param.member;
        quote!(#private::Extension::new(&#private::AttrTypeHook(|cx, attr| #private::attr_data::<#ident>(cx, attr).#member)))
    });
    let validated =
        (def.sort == Sort::Type).then(|| quote!(#private::DefProbe::<#ident>::VALIDATED,));
    let table = table(
        def.sort,
        ident,
        &def.doc,
        &def.header,
        quote!(#private::Extension::new(&__SCHEMA), #validated #self_type),
        normalize,
    );
    let as_field = match def.sort {
        Sort::Attr if def.is_enum() => quote! {
            #private::impl_attr_kind!(#ident, false, Self, |data| *data, {
                fn into_value(self, _: &#private::Context) -> Self { self }
            });
        },
        Sort::Attr => {
            let is_typed = self_type.is_some();
            quote!(#private::impl_attr_kind!(#ident, #is_typed);)
        }
        Sort::Type if def.params.is_empty() => quote!(#private::impl_infer!(#ident);),
        Sort::Type => TokenStream::new(),
    };
    quote!(#schema #table #syntax #as_field)
}

/// The `TypeDef` or `AttrDef` impl of an item that implements `DefSyntax`.
fn table(
    sort: Sort,
    ident: &Ident,
    doc: &TokenStream,
    header: &Header,
    extensions: TokenStream,
    normalize: TokenStream,
) -> TokenStream {
    let (core, private) = (core(), private());
    let (def, handle, hooks) = match sort {
        Sort::Type => (quote!(#core::TypeDef), quote!(#core::Type), quote!(TypeHooks)),
        Sort::Attr => (quote!(#core::AttrDef), quote!(#core::Attribute), quote!(AttrHooks)),
    };
    let (alias_hook, alias_probe) = match sort {
        Sort::Type => (quote!(TypeAliasHook), quote!(TYPE_ALIAS)),
        Sort::Attr => (quote!(AttrAliasHook), quote!(ATTR_ALIAS)),
    };
    let hooks = quote!(#private::#hooks::<#ident>);
    let (owner, owner_alias) = header.dialect.as_ref().map(dialect::alias).unzip();
    let (dialect, listed) = match &owner {
        Some(dialect) => (
            quote_spanned!(dialect.span()=> <#dialect as ::xrcf_core::Dialect>::NAME),
            quote_spanned!(ident.span()=> const _: () = ::xrcf_core::__private::assert_listed::<#ident, #dialect>();),
        ),
        None => (quote!(""), TokenStream::new()),
    };
    let name = header.name.as_ref().map(syn::LitStr::value).unwrap_or_default();
    let alias = match &header.alias {
        Some(alias) => {
            let alias = alias.as_ref().map_or(name.clone(), syn::LitStr::value);
            quote!(#private::Extension::new(&#private::#alias_hook(|_, _| ::core::option::Option::Some(#alias.into()))))
        }
        None => quote!(#private::DefProbe::<#ident>::#alias_probe),
    };
    let aliased = header.alias.is_some().then(|| quote!(.printed_as_alias()));
    let validate = quote!(#private::DefProbe::<Self>::VALIDATE);
    let members = match sort {
        Sort::Type => {
            let syntax = quote!(<Self as #core::params::DefSyntax>);
            quote!(const STRIPPED: [#private::Tokens; 2] = [#syntax::FIRST, #syntax::CONTINUES];)
        }
        Sort::Attr => {
            quote!(fn __is_valid(&self, cx: &#core::Context) -> bool { #private::validate(cx, self, #validate).is_ok() })
        }
    };
    let intern = (!normalize.is_empty()).then(|| {
        quote! {
            #[allow(unused_parens, clippy::all)]
            fn intern(mut self, cx: &#core::Context) -> #handle { #normalize #hooks::intern(self, cx) }
        }
    });
    let noun = if sort == Sort::Type { "type" } else { "attribute" };
    let claim = owner
        .as_ref()
        .zip(header.name.as_ref())
        .map(|(dialect, name)| claim_name(dialect, noun, name));
    let impls = &header.impls;
    let provided = impls.iter().map(|path| quote_spanned!(path.span()=> <dyn #path as ::xrcf_core::__private::Provides<#ident>>::TABLE));
    quote! {
        #[allow(unused_imports)]
        use #private::DefProbeFallback as _;
        #owner_alias
        static INFO: #private::DefInfo = #private::DefInfo::__new(#dialect, #name, #doc, &[
            #hooks::PARSE, #hooks::PRINT, #alias, #(#provided,)* #extensions
        ])#aliased;
        impl #def for #ident {
            #members
            #intern
            fn info() -> &'static #private::DefInfo { &INFO }
        }
        impl #core::context::TryIntern for #ident {
            type Handle = #handle;
            fn try_intern(self, cx: &#core::Context) -> ::core::result::Result<#handle, ::std::string::String> {
                #private::validate(cx, &self, #validate).map(|()| #def::intern(self, cx))
            }
        }
        #(impl #private::Lists<dyn #impls> for #ident {})*
        #listed
        #claim
    }
}
