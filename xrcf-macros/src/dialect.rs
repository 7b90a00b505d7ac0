//! `#[dialect]` and `#[op_group]`: the lists that make up a dialect.

use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::parse::Parser;
use syn::spanned::Spanned;
use syn::{Fields, Ident, ItemStruct, LitStr, Path};
use xrcf_format::syntax::is_keyword;

use crate::docs::doc_text;
use crate::errors::Errors;
use crate::options::{key, list, set_once, single, text, unknown};
use crate::paths::private;

#[derive(Default)]
struct Options {
    name: Option<LitStr>,
    dialect: Option<Path>,
    ops: Vec<Path>,
    types: Vec<Path>,
    attrs: Vec<Path>,
    depends: Vec<Path>,
    impls: Vec<Path>,
    passes: Vec<Path>,
    register: Option<Path>,
}

fn parse(args: TokenStream, known: &[&str], errors: &mut Errors) -> Options {
    let mut options = Options::default();
    let parser = syn::meta::parser(|meta| {
        match key(&meta).as_str() {
            other if !known.contains(&other) => return Err(unknown(&meta, known)),
            "name" => set_once(&meta, &mut options.name, text(&meta)?)?,
            "dialect" => set_once(&meta, &mut options.dialect, single(&meta)?)?,
            "ops" => options.ops.extend(list(&meta)?),
            "types" => options.types.extend(list(&meta)?),
            "attrs" => options.attrs.extend(list(&meta)?),
            "depends" => options.depends.extend(list(&meta)?),
            "impls" => options.impls.extend(list(&meta)?),
            "passes" => options.passes.extend(list(&meta)?),
            _ => set_once(&meta, &mut options.register, single(&meta)?)?,
        }
        Ok(())
    });
    errors.check(parser.parse2(args));
    options
}

fn unit_struct(item: TokenStream) -> syn::Result<ItemStruct> {
    let refusal = |span| syn::Error::new(span, "expected a unit struct, such as `pub struct Toy;`");
    let item: ItemStruct = syn::parse2(item).map_err(|error| refusal(error.span()))?;
    match item.fields {
        Fields::Unit if item.generics.params.is_empty() => Ok(item),
        _ => Err(refusal(item.ident.span())),
    }
}

fn listed<'a>(dialect: &'a impl quote::ToTokens, members: &'a [Path]) -> TokenStream {
    let impls = members
        .iter()
        .map(|member| quote_spanned!(member.span()=> #[diagnostic::do_not_recommend] impl __p::Listed<#dialect> for #member {}));
    quote!(#(#impls)*)
}

/// A name for `dialect` and its definition. A misspelt path is then reported only once.
pub(crate) fn alias(dialect: &Path) -> (Ident, TokenStream) {
    let alias = Ident::new("__Dialect", dialect.span());
    (alias.clone(), quote!(type #alias = #dialect;))
}

/// Fails the build if `dialect` has another `noun` of this name, or if the name repeats its prefix.
pub(crate) fn claim_name(dialect: &Ident, noun: &str, name: &LitStr) -> TokenStream {
    let text = name.value();
    let mangled = text.replace('.', "_DOT_").replace('$', "_S_");
    let unique = format_ident!("{noun}_named_{mangled}", span = name.span());
    let prefix = text.split_once('.').map(|(first, rest)| {
        let message = format!("the name goes without its dialect; write `name = \"{rest}\"`");
        quote_spanned! {name.span()=>
            const _: () = ::core::assert!(!::xrcf_core::__private::is_named::<#dialect>(#first), #message);
        }
    });
    quote_spanned! {name.span()=>
        impl #dialect {
            #[allow(dead_code, non_upper_case_globals)]
            const #unique: () = ();
        }
        #prefix
    }
}

pub(crate) fn expand_dialect(args: TokenStream, item: TokenStream) -> syn::Result<TokenStream> {
    let item = unit_struct(item)?;
    let mut errors = Errors::default();
    let known = ["name", "ops", "types", "attrs", "depends", "impls", "passes", "register"];
    let Options { name, ops, types, attrs, depends, impls, passes, register, .. } =
        parse(args, &known, &mut errors);
    match &name {
        Some(name) if !is_keyword(&name.value()) || name.value().contains('.') => {
            errors.on(name, "a dialect's name is one word, without a dot");
        }
        None if errors.is_empty() => {
            errors.at(Span::call_site(), "the dialect has no name; add `name = \"toy\"`");
        }
        _ => {}
    }
    let name = name.map(|name| name.value()).unwrap_or_default();
    let (ident, doc, private) = (&item.ident, doc_text(&item.attrs), private());
    let listed = [&ops, &types, &attrs].map(|members| listed(ident, members));
    let register = register.iter();
    Ok(quote! {
        #errors
        #[derive(Clone, Copy, Debug)]
        #item

        const _: () = {
            use #private as __p;
            #[allow(unused_imports)]
            use __p::Absent as _;

            static __INFO: __p::DialectInfo = __p::DialectInfo::__new(
                #name,
                #doc,
                &[#(<#ops as __p::OpList>::OPS),*],
                &[#(<#types as __p::TypeDef>::info),*],
                &[#(<#attrs as __p::AttrDef>::info),*],
                |_registry| {
                    #(_registry.add::<#depends>();)*
                    #(_registry.add_pass::<#passes>();)*
                    #(#register(_registry);)*
                },
                &[
                    #(<dyn #impls as __p::Provides<#ident>>::TABLE,)*
                    __p::Probe::<#ident>::CONSTANTS,
                    __p::Probe::<#ident>::CANONICALIZE,
                    __p::Probe::<#ident>::VERIFY_ATTRIBUTE,
                ],
            );

            impl __p::Dialect for #ident {
                const NAME: &'static str = #name;

                fn info() -> &'static __p::DialectInfo {
                    &__INFO
                }
            }

            impl __p::UnitDialect for #ident {
                const INSTANCE: &'static Self = &#ident;
            }

            #(impl __p::Lists<dyn #impls> for #ident {})*
            #(#listed)*
        };
    })
}

pub(crate) fn expand_group(args: TokenStream, item: TokenStream) -> syn::Result<TokenStream> {
    let item = unit_struct(item)?;
    let mut errors = Errors::default();
    let Options { dialect, ops, .. } = parse(args, &["dialect", "ops"], &mut errors);
    let (ident, private) = (&item.ident, private());
    let Some(dialect) = dialect else {
        if errors.is_empty() {
            errors.at(Span::call_site(), "the group has no dialect; add `dialect(MyDialect)`");
        }
        return Ok(quote!(#errors #item));
    };
    let listed = listed(&dialect, &ops);
    let is_listed = quote_spanned!(ident.span()=> __p::assert_listed::<#ident, #dialect>());
    let callback = crate::family::group_callback(&item, &ops);
    Ok(quote! {
        #errors
        #item
        #callback

        const _: () = {
            use #private as __p;

            impl __p::OpList for #ident {
                const OPS: &'static [&'static __p::OpInfo] =
                    &[#(<#ops as __p::OpDef>::INFO),*];
            }

            #listed
            let _ = #ident;
            #is_listed
        };
    })
}
