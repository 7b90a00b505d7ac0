//! `#[pass]`: the table of a pass, and its `Default`, from a struct of options.

use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::meta::ParseNestedMeta;
use syn::parse::Parser;
use syn::spanned::Spanned;
use syn::{Expr, Field, Fields, ItemStruct, LitStr, Path, Visibility};

use crate::docs::doc_text;
use crate::errors::Errors;
use crate::{options, paths};

#[derive(Default)]
struct Header {
    name: Option<LitStr>,
    anchor: Option<Path>,
    per_function: Option<Span>,
    local: Option<Span>,
    dialects: Option<Vec<Path>>,
    register: Option<Path>,
}

impl Header {
    fn read(&mut self, meta: &ParseNestedMeta) -> syn::Result<()> {
        match options::key(meta).as_str() {
            "name" => options::set_once(meta, &mut self.name, options::text(meta)?),
            "on" => options::set_once(meta, &mut self.anchor, options::single(meta)?),
            "per_function" => options::set_once(meta, &mut self.per_function, meta.path.span()),
            "local" => options::set_once(meta, &mut self.local, meta.path.span()),
            "dialects" => options::set_once(meta, &mut self.dialects, options::list(meta)?),
            "register" => options::set_once(meta, &mut self.register, options::single(meta)?),
            _ => {
                let known = ["name", "on", "per_function", "local", "dialects", "register"];
                Err(options::unknown(meta, &known))
            }
        }
    }

    fn check(&self, errors: &mut Errors) {
        match &self.name {
            Some(name) => check_name(name, errors),
            None => {
                errors.at(Span::call_site(), "a pass needs a name: `#[pass(name = \"my-pass\")]`")
            }
        }
        if let (Some(_), Some(span)) = (&self.anchor, self.per_function) {
            errors.at(
                span,
                "a pass with `on(..)` runs on each such op already; remove `per_function`",
            );
        }
    }
}

fn check_name(name: &LitStr, errors: &mut Errors) {
    let text = name.value();
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || matches!(c, '-' | '_');
    if !text.starts_with(|c: char| c.is_ascii_alphabetic()) || !text.chars().all(is_allowed) {
        errors.on(name, "this is used on the command line, so it has to be letters, digits, `-` and `_`, and start with a letter");
    }
}

/// The field's entry in the table, if any, and its initial value. Takes `#[option]` off the field.
fn option(
    field: &mut Field,
    pass: &syn::Ident,
    names: &mut Vec<String>,
    errors: &mut Errors,
) -> (Option<TokenStream>, TokenStream) {
    let (mut name, mut default, mut skip) = (None::<LitStr>, None::<Expr>, None);
    for attr in field.attrs.extract_if(.., |attr| attr.path().is_ident("option")) {
        errors.check(attr.parse_nested_meta(|meta| match options::key(&meta).as_str() {
            "name" => options::set_once(&meta, &mut name, options::value(&meta)?),
            "default" => options::set_once(&meta, &mut default, options::value(&meta)?),
            "skip" => options::set_once(&meta, &mut skip, ()),
            _ => Err(options::unknown(&meta, &["name", "default", "skip"])),
        }));
    }
    name.iter().for_each(|name| check_name(name, errors));
    let (core, ident, ty, doc) = (paths::core(), &field.ident, &field.ty, doc_text(&field.attrs));
    let from_field =
        || ident.iter().map(|ident| ident.unraw().to_string().replace('_', "-")).collect();
    let name: String = name.map_or_else(from_field, |name| name.value());
    if skip.is_none() && names.contains(&name) {
        errors.on(ident, format!("two options are called `{name}`"));
    }
    names.extend(skip.is_none().then(|| name.clone()));
    let value = quote_spanned!(ty.span()=> <#ty as #core::pass::OptionValue>);
    let entry = quote_spanned! {ty.span()=>
        #core::pass::OptionInfo::__new::<#ty>(
            #name,
            #doc,
            |pass, text| {
                pass.downcast_mut::<#pass>()?.#ident = #value::parse(text)?;
                ::core::option::Option::Some(())
            },
            |pass| ::core::option::Option::Some(#value::to_text(&pass.downcast_ref::<#pass>()?.#ident)),
        )
    };
    let default =
        default.map_or_else(|| quote!(::core::default::Default::default()), |it| quote!(#it));
    (skip.is_none().then_some(entry), quote!(#ident: #default))
}

/// The `with_` method of a public option.
fn setter(Field { ident, ty, vis, .. }: &Field) -> Option<TokenStream> {
    let field = ident.as_ref().filter(|_| matches!(vis, Visibility::Public(_)))?;
    let (name, doc) =
        (format_ident!("with_{}", field.unraw()), format!("Sets `{}`.", field.unraw()));
    Some(quote! {
        #[doc = #doc]
        #[must_use]
        pub fn #name(mut self, value: #ty) -> Self {
            self.#field = value;
            self
        }
    })
}

pub(crate) fn expand(args: TokenStream, mut item: ItemStruct) -> TokenStream {
    let (mut errors, mut header) = (Errors::default(), Header::default());
    if errors.check(syn::meta::parser(|meta| header.read(&meta)).parse2(args)).is_some() {
        header.check(&mut errors);
    }
    if matches!(item.fields, Fields::Unnamed(_)) {
        errors.on(&item.fields, "the fields of a pass are its options, so they need names");
        return quote!(#item #errors);
    }
    if !item.generics.params.is_empty() {
        errors.on(&item.generics, "a pass has one name and one table, so it cannot be generic");
        return quote!(#item #errors);
    }

    let (core, ident, doc) = (paths::core(), item.ident.clone(), doc_text(&item.attrs));
    let names = &mut Vec::new();
    let (entries, defaults): (Vec<_>, Vec<_>) =
        item.fields.iter_mut().map(|field| option(field, &ident, names, &mut errors)).unzip();
    let setters = item.fields.iter().filter_map(setter);
    let name = header.name.map(|name| name.value()).unwrap_or_default();
    let title = ident.to_string();
    let anchor = match &header.anchor {
        Some(op) => quote!(::core::option::Option::Some(<#op as #core::OpDef>::info)),
        None => quote!(::core::option::Option::None),
    };
    let (per_function, local) = (header.per_function.is_some(), header.local.is_some());
    let entries = entries.into_iter().flatten();
    let (dialects, register) = (header.dialects.unwrap_or_default(), header.register.into_iter());
    quote! {
        #item
        #errors

        #[allow(dead_code)]
        impl #ident {
            #(#setters)*
        }

        impl ::core::default::Default for #ident {
            fn default() -> Self {
                Self { #(#defaults),* }
            }
        }

        impl #core::pass::PassDef for #ident {
            fn info() -> &'static #core::pass::PassInfo {
                static INFO: #core::pass::PassInfo = #core::pass::PassInfo::__new::<#ident>(
                    #name,
                    #title,
                    #doc,
                    #anchor,
                    [#per_function, #local],
                    &[#(#entries),*],
                    |_registry| {
                        #(_registry.add::<#dialects>();)*
                        #(#register(_registry);)*
                    },
                );
                &INFO
            }

            fn own_info(&self) -> &'static #core::pass::PassInfo {
                <Self as #core::pass::PassDef>::info()
            }
        }
    }
}
