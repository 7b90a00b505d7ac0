//! `#[derive(EnumAttr)]`, on an enum without fields or on a struct of bit flags.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::spanned::Spanned;
use syn::{Attribute, Data, DataEnum, DeriveInput, Expr, Fields, Ident, LitStr, Path, Token};
use xrcf_format::syntax::is_keyword;

use super::header::Header;
use super::model::Def;
use super::table;
use crate::errors::Errors;
use crate::names::{camel_case, snake_case};
use crate::options::{self, set_once};
use crate::paths::{core, private};

#[derive(Default)]
struct Options {
    keywords: Option<LitStr>,
    prefix: Option<LitStr>,
    storage: Option<Ident>,
    separator: Option<LitStr>,
    expand_groups: Option<Path>,
    flags: Option<Vec<Flag>>,
}

/// `name = bits` in `flags(..)`.
struct Flag {
    attrs: Vec<Attribute>,
    keyword: Option<LitStr>,
    name: Ident,
    bits: Expr,
}

impl Parse for Flag {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let (attrs, name) = (input.call(Attribute::parse_outer)?, input.call(Ident::parse_any)?);
        input.parse::<Token![=]>()?;
        let (keywords, attrs): (Vec<_>, _) =
            attrs.into_iter().partition(|attr| attr.path().is_ident("keyword"));
        let keyword = keywords.last().map(Attribute::parse_args).transpose()?;
        Ok(Self { attrs, keyword, name, bits: input.parse()? })
    }
}

struct Case {
    ident: Ident,
    keyword: String,
    /// A constant expression of the enum's type.
    value: TokenStream,
}

pub(crate) fn expand(input: &DeriveInput) -> TokenStream {
    let mut errors = Errors::default();
    let mut given = Options::default();
    let known = ["keywords", "prefix", "storage", "separator", "expand_groups", "flags"];
    let header = Header::parse(input, &known, &mut errors, |key, meta| match key {
        "keywords" => set_once(meta, &mut given.keywords, options::value(meta)?),
        "prefix" => set_once(meta, &mut given.prefix, options::value(meta)?),
        "storage" => set_once(meta, &mut given.storage, options::single(meta)?),
        "separator" => set_once(meta, &mut given.separator, options::value(meta)?),
        "expand_groups" => set_once(meta, &mut given.expand_groups, meta.path.clone()),
        _ => set_once(meta, &mut given.flags, options::list(meta)?),
    });
    let (cases, items) = match (&input.data, &given.flags) {
        _ if !input.generics.params.is_empty() => {
            return refuse(input, errors, "an `EnumAttr` cannot be generic");
        }
        (Data::Enum(data), None) if !data.variants.is_empty() => {
            plain_cases(data, &given, &mut errors)
        }
        (Data::Struct(data), Some(flags))
            if !flags.is_empty()
                && data.fields.len() == 1
                && matches!(data.fields, Fields::Unnamed(_)) =>
        {
            flag_cases(flags, &given, &mut errors)
        }
        _ => {
            let message = "`EnumAttr` needs an enum with cases, or a struct such as `Flags(u32)` with `#[def(flags(a = 1, b = 2))]`";
            return refuse(input, errors, message);
        }
    };
    for (index, case) in cases.iter().enumerate() {
        if cases[..index].iter().any(|earlier| earlier.keyword == case.keyword) {
            errors.on(&case.ident, format!("two cases are written `{}`", case.keyword));
        }
    }
    let (core, private, ident) = (core(), private(), &input.ident);
    let keywords = cases.iter().map(|case| &case.keyword);
    let bare = keywords.clone().filter(|keyword| is_keyword(keyword));
    let values = cases.iter().map(|case| &case.value);
    let flags = match (&input.data, &given.flags) {
        (Data::Struct(_), Some(flags)) => flag_items(input, flags),
        _ => TokenStream::new(),
    };
    let storage = storage(input, header, &given, &cases, &mut errors);
    quote! {
        #errors
        #flags
        const _: () = {
            impl #core::params::EnumAttr for #ident {
                const CASES: &'static [(&'static str, Self)] = &[#((#keywords, #values)),*];
                const BARE_KEYWORDS: &'static [&'static str] = &[#(#bare),*];
                #items
            }
            #private::impl_enum!(#ident);
            #storage
        };
    }
}

fn refuse(input: &DeriveInput, mut errors: Errors, message: &str) -> TokenStream {
    if errors.is_empty() {
        errors.on(&input.ident, message);
    }
    errors.into_token_stream()
}

fn plain_cases(data: &DataEnum, given: &Options, errors: &mut Errors) -> (Vec<Case>, TokenStream) {
    if let Some(separator) = &given.separator {
        errors.on(separator, "only bit flags have a separator");
    }
    if let Some(option) = &given.expand_groups {
        errors.on(option, "only bit flags have groups");
    }
    let spell: fn(&str) -> String = match given.keywords.as_ref().map(LitStr::value).as_deref() {
        None | Some("snake_case") => snake_case,
        Some("lowercase") => str::to_lowercase,
        Some("UPPERCASE") => str::to_uppercase,
        Some("SCREAMING_SNAKE_CASE") => |name| snake_case(name).to_uppercase(),
        Some("camelCase") => |name| camel_case(&snake_case(name)),
        Some("verbatim") => str::to_owned,
        Some(_) => {
            let message = "expected \"snake_case\", \"lowercase\", \"UPPERCASE\", \
                           \"SCREAMING_SNAKE_CASE\", \"camelCase\" or \"verbatim\"";
            errors.on(&given.keywords, message);
            str::to_owned
        }
    };
    let mut cases = Vec::new();
    for variant in &data.variants {
        let ident = variant.ident.clone();
        if !variant.fields.is_empty() {
            errors.on(
                &variant.fields,
                "a case of an `EnumAttr` cannot have fields; derive `AttrDef` on a struct",
            );
            return (
                Vec::new(),
                quote!(
                    fn to_bits(self) -> u64 {
                        0
                    }
                ),
            );
        }
        let mut keyword = prefix(given) + &spell(&ident.unraw().to_string());
        for attr in variant.attrs.iter().filter(|attr| attr.path().is_ident("keyword")) {
            keyword =
                errors.check(attr.parse_args::<LitStr>()).map_or(keyword, |text| text.value());
        }
        cases.push(Case { keyword, value: quote!(Self::#ident), ident });
    }
    (
        cases,
        quote!(
            fn to_bits(self) -> u64 {
                self as u64
            }
        ),
    )
}

fn prefix(given: &Options) -> String {
    given.prefix.as_ref().map(LitStr::value).unwrap_or_default()
}

fn constant(flag: &Flag) -> Ident {
    format_ident!(
        "{}",
        snake_case(&flag.name.unraw().to_string()).to_uppercase(),
        span = flag.name.span()
    )
}

fn flag_cases(flags: &[Flag], given: &Options, errors: &mut Errors) -> (Vec<Case>, TokenStream) {
    if let Some(keywords) = &given.keywords {
        errors.on(keywords, "flags are written as `flags(..)` names them");
    }
    let separator = given.separator.as_ref().map_or("|".to_owned(), LitStr::value);
    if !matches!(separator.trim(), "," | "|") {
        errors.on(&given.separator, "the separator is `,` or `|`, with any spaces around it");
    }
    let case = |flag: &Flag| {
        let constant = constant(flag);
        Case {
            ident: flag.name.clone(),
            keyword: match &flag.keyword {
                Some(keyword) => keyword.value(),
                None => prefix(given) + &flag.name.unraw().to_string(),
            },
            value: quote!(Self::#constant),
        }
    };
    let (private, expands_groups) = (private(), given.expand_groups.is_some());
    let items = quote! {
        const EXPANDS_GROUPS: bool = #expands_groups;
        const SEPARATOR: ::core::option::Option<&'static str> = ::core::option::Option::Some(#separator);
        fn to_bits(self) -> u64 { self.0 as u64 }
        fn from_bits(bits: u64) -> ::core::option::Option<Self> {
            #private::are_known_flags::<Self>(bits).then_some(Self(bits as _))
        }
    };
    (flags.iter().map(case).collect(), items)
}

fn flag_items(input: &DeriveInput, flags: &[Flag]) -> TokenStream {
    let (private, ident) = (private(), &input.ident);
    let constants = flags.iter().map(|flag @ Flag { attrs, name, bits: value, .. }| {
        let (constant, doc) = (constant(flag), format!("`{}`.", name.unraw()));
        let doc = attrs.is_empty().then(|| quote!(#[doc = #doc]));
        quote!(#doc #(#attrs)* pub const #constant: Self = Self(#value);)
    });
    quote!(#[allow(clippy::all)] impl #ident { #(#constants)* } #private::impl_flags!(#ident);)
}

/// The impls by which an op stores the enum: as an integer, or as an attribute of the dialect.
fn storage(
    input: &DeriveInput,
    header: Header,
    given: &Options,
    cases: &[Case],
    errors: &mut Errors,
) -> TokenStream {
    let (private, ident) = (private(), &input.ident);
    let is_def = header.dialect.is_some() || header.name.is_some() || header.format.is_some();
    if !is_def && header.alias.is_none() && header.impls.is_empty() {
        let width = match given.storage.as_ref().map(Ident::to_string).as_deref() {
            None | Some("i64") => 64_u32,
            Some("i32") => 32,
            Some("i16") => 16,
            Some("i8") => 8,
            Some(_) => {
                errors.on(&given.storage, "expected `i8`, `i16`, `i32` or `i64`");
                64
            }
        };
        let bits = if given.flags.is_some() { quote!(.0 as i128) } else { quote!(as i128) };
        let fits = (width < 64).then(|| {
            let message = format!("a case of `{ident}` does not fit in {width} bits");
            let clash = format!("two cases of `{ident}` are the same in {width} bits");
            quote_spanned! {given.storage.span()=>
                let all = <#ident as ::xrcf_core::params::EnumAttr>::CASES;
                let mut cases = all;
                while let [(_, case), rest @ ..] = cases {
                    let bits = (*case) #bits;
                    ::core::assert!(-1 << (#width - 1) <= bits && bits < 1 << #width, #message);
                    let mut others = all;
                    while let ([(_, other), rest @ ..], true) = (others, bits < 0) {
                        ::core::assert!((*other) #bits != bits + (1 << #width), #clash);
                        others = rest;
                    }
                    cases = rest;
                }
            }
        });
        return quote!(#private::impl_integer_enum!(#ident, #width); #fits);
    }
    header.require_name(input, errors);
    if let Some(storage) = &given.storage {
        errors.on(
            storage,
            "an enum with a `name` is stored as an attribute of its dialect, not as an integer",
        );
    }
    let keywords: Vec<&str> = cases.iter().map(|case| &*case.keyword).collect();
    table::emit(&Def::of_enum(input, header), &keywords, errors)
}
