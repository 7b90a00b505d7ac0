//! Emits the table of a type or attribute, and the impls that go with it.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::Ident;
use syn::spanned::Spanned;

use super::header::{Header, Sort};
use super::model::Def;
use crate::dialect::{self, claim_name};
use crate::names::spelling;
use crate::paths::{core, private};

pub(super) fn emit(def: &Def) -> TokenStream {
    let (private, ident) = (private(), &def.ident);
    let members: Vec<_> = def.params.iter().map(|param| &param.member).collect();
    let children: Vec<_> = def
        .params
        .iter()
        .map(|param| {
            let ty = &param.ty;
            quote_spanned!(ty.span()=> <#ty as ::xrcf_core::__private::Children>)
        })
        .collect();
    let children = (!members.is_empty()).then(|| {
        quote! {
            fn visit_children(&self, visit: &mut dyn ::core::ops::FnMut(#private::Child)) {
                #(#children::visit_children(&self.#members, visit);)*
            }
            fn map_children(&mut self, map: &mut dyn ::core::ops::FnMut(#private::Child) -> #private::Child) {
                #(#children::map_children(&mut self.#members, map);)*
            }
            fn bulk_size(&self) -> u64 { #(#children::bulk_size(&self.#members))+* }
        }
    });
    let params = def.params.iter().map(|param| {
        let (key, doc, optional) = (&param.facts.key, &param.doc, param.facts.optional);
        let (ty, written) = (&param.ty, spelling(&param.ty));
        quote!(#private::ParamInfo::new(#key, #written, #doc, #optional, #private::DefProbe::<#ty>::DESCRIBE))
    });
    let format = (!def.custom_syntax).then(|| def.format().value());
    let schema = schema(format.as_deref(), quote!(#(#params),*), &[]);
    let self_type = def.self_type().map(|param| {
        let member = &param.member;
        quote!(#private::Facet::new(&#private::AttrTypeHook(|cx, attr| #private::attr_data::<#ident>(cx, attr).#member)))
    });
    let table = table(def.sort, ident, &def.doc, &def.header, quote!(#schema, #self_type));
    let as_field = match def.sort {
        Sort::Attr => {
            let is_typed = self_type.is_some();
            quote!(#private::impl_attr_kind!(#ident, #is_typed);)
        }
        Sort::Type if def.params.is_empty() => quote!(#private::impl_infer!(#ident);),
        Sort::Type => TokenStream::new(),
    };
    quote!(impl #private::Children for #ident { #children } #table #as_field)
}

/// The facet that documentation and export read.
pub(super) fn schema(format: Option<&str>, params: TokenStream, cases: &[&str]) -> TokenStream {
    let private = private();
    let format = match format {
        Some(format) => quote!(::core::option::Option::Some(#format)),
        None => quote!(::core::option::Option::None),
    };
    quote!(#private::Facet::new(&#private::DefSchema::new(#format, &[#params], &[#(#cases),*])))
}

/// The `TypeDef` or `AttrDef` impl of an item that implements `DefSyntax`.
pub(super) fn table(
    sort: Sort,
    ident: &Ident,
    doc: &TokenStream,
    header: &Header,
    facets: TokenStream,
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
            quote!(#private::Facet::new(&#private::#alias_hook(|_, _| ::core::option::Option::Some(#alias.into()))))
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
            #hooks::PARSE, #hooks::PRINT, #alias, #(#provided,)* #facets
        ])#aliased;
        impl #def for #ident {
            #members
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
