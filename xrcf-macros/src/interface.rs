//! `#[interface]` and `#[attach]`: Rust traits that can be asked of an op, type, attribute or
//! dialect at run time.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::meta::ParseNestedMeta;
use syn::parse::Parser;
use syn::{Error, FnArg, Ident, ItemImpl, ItemTrait, Result, TraitItem, TraitItemFn, parse_quote};

use crate::options::{count_range, key, list, range_tokens, text, unknown};
use crate::paths::private;

#[derive(Clone, Copy, Default, PartialEq)]
enum Subject {
    #[default]
    Ops,
    Types,
    Attrs,
    Dialects,
}

#[derive(Default)]
struct Options {
    subject: Subject,
    flags: Vec<Ident>,
    /// Each need, as a `Need`, and in words.
    needs: Vec<(TokenStream, String)>,
}

fn need(meta: &ParseNestedMeta) -> Result<(TokenStream, String)> {
    let noun = key(meta);
    let variant = match noun.as_str() {
        "attr" => {
            let name = text(meta)?.value();
            return Ok((quote!(Attr(#name)), format!("an attribute field named `{name}`")));
        }
        "operands" => quote!(Operands),
        "results" => quote!(Results),
        "regions" => quote!(Regions),
        _ => return Err(unknown(meta, &["operands", "results", "regions", "attr"])),
    };
    let range = count_range(meta)?;
    let words = match range {
        (0, 0) => format!("no {noun}"),
        (1, 1) => format!("one {}", noun.trim_end_matches('s')),
        (min, max) if min == max => format!("{min} {noun}"),
        (min, usize::MAX) => format!("{min} or more {noun}"),
        (min, max) => format!("{min} to {max} {noun}"),
    };
    let range = range_tokens(range);
    Ok((quote!(#variant(#range)), words))
}

fn options(args: TokenStream) -> Result<Options> {
    let mut options = Options::default();
    let parser = syn::meta::parser(|meta| {
        match key(&meta).as_str() {
            "types" => options.subject = Subject::Types,
            "attrs" => options.subject = Subject::Attrs,
            "dialects" => options.subject = Subject::Dialects,
            "flags" => options.flags.extend(list(&meta)?),
            "needs" => meta.parse_nested_meta(|meta| need(&meta).map(|n| options.needs.push(n)))?,
            _ => return Err(unknown(&meta, &["types", "attrs", "dialects", "flags", "needs"])),
        }
        Ok(())
    });
    parser.parse2(args)?;
    Ok(options)
}

pub(crate) fn expand(args: TokenStream, item: TokenStream) -> Result<TokenStream> {
    let options = options(args)?;
    let mut item: ItemTrait = syn::parse2(item)?;
    if !item.generics.params.is_empty() || !item.supertraits.is_empty() {
        let message = "an interface has no generic parameters and no supertraits";
        return Err(Error::new(item.ident.span(), message));
    }
    let (ident, visibility, private) = (item.ident.clone(), item.vis.clone(), private());
    let listed = format_ident!("__Lists{}", ident);
    let message = format!("`{{Self}}` implements `{ident}`, but does not list it");
    let note = format!(
        "add `impls({ident})` to its definition, or mark this `impl` with `#[attach]` if another \
         crate defines it"
    );
    item.colon_token = Some(Default::default());
    item.supertraits.push(parse_quote!(#listed));
    let impls = match options.subject {
        Subject::Ops => for_ops(&mut item, &options)?,
        subject => for_values(&ident, subject),
    };
    let unimplemented = format!("`{{Self}}` lists `{ident}`, but does not implement it");
    let advice = format!("write `impl {ident} for {{Self}}`, or take it out of `impls(..)`");
    Ok(quote! {
        #[diagnostic::on_unimplemented(message = #unimplemented, note = #advice)]
        #item

        #[doc(hidden)]
        #[diagnostic::on_unimplemented(message = #message, note = #note)]
        #visibility trait #listed {}

        const _: () = {
            use #private as __p;

            #[diagnostic::do_not_recommend]
            impl<T: __p::Lists<dyn #ident>> #listed for T {}

            #impls
        };
    })
}

/// An interface of types, attributes or dialects is reached through a plain `&dyn Trait`.
fn for_values(ident: &Ident, subject: Subject) -> TokenStream {
    let (table, bound) = match subject {
        Subject::Types => (quote!(TypeTable), quote!(TypeDef)),
        Subject::Attrs => (quote!(AttrTable), quote!(AttrDef)),
        _ => (quote!(DialectTable), quote!(UnitDialect)),
    };
    let view = match subject {
        Subject::Dialects => quote!(|| T::INSTANCE),
        _ => quote!(|cx, handle| __p::Some(handle.get::<T>(cx)?)),
    };
    quote! {
        impl __p::Interface for dyn #ident {
            type Table = __p::#table<dyn #ident>;
            const NAME: &'static str = ::core::stringify!(#ident);
        }

        impl<T: #ident + __p::#bound> __p::Provides<T> for dyn #ident {
            const TABLE: __p::Extension = __p::Extension::new(&__p::#table::<dyn #ident>(#view));
        }
    }
}

/// Takes the `#[verify]` off a method, and returns the field of `VerifyHook` that it names.
fn verify_stage(method: &mut TraitItemFn) -> Result<Option<Ident>> {
    let Some(position) = method.attrs.iter().position(|attr| attr.path().is_ident("verify")) else {
        return Ok(None);
    };
    let (attr, mut stage) = (method.attrs.remove(position), "before_regions");
    if attr.meta.require_path_only().is_err() {
        attr.parse_nested_meta(|meta| {
            stage = match key(&meta).as_str() {
                "types" => "types",
                "shapes" => "shapes",
                "regions" => "after_regions",
                "symbols" => "symbol_uses",
                _ => return Err(unknown(&meta, &["types", "shapes", "regions", "symbols"])),
            };
            Ok(())
        })?;
    }
    Ok(Some(format_ident!("{stage}")))
}

/// An interface of ops is reached through a table of functions, so that its handle borrows nothing.
fn for_ops(item: &mut ItemTrait, options: &Options) -> Result<TokenStream> {
    let (ident, private) = (item.ident.clone(), private());
    item.supertraits.push(parse_quote!(::core::ops::Deref<Target = #private::Op>));
    let (mut fields, mut entries, mut forwards) = (vec![], vec![], vec![]);
    let mut hooks: Vec<(Ident, TokenStream, TokenStream)> = Vec::new();
    let mut is_marker = true;
    for member in &mut item.items {
        let method = match member {
            TraitItem::Fn(method) if takes_self_by_value(method) => method,
            other => {
                let message =
                    "an op interface has only methods that take `self`, without type parameters";
                return Err(Error::new_spanned(other, message));
            }
        };
        let stage = verify_stage(method)?;
        is_marker &= stage.is_some() && method.default.is_some();
        let mut signature = method.sig.clone();
        method
            .sig
            .generics
            .make_where_clause()
            .predicates
            .push(parse_quote!(Self: ::core::marker::Copy));
        let (mut names, mut types) = (Vec::new(), Vec::new());
        for input in &mut signature.inputs {
            if let FnArg::Typed(typed) = input {
                let name = format_ident!("argument{}", names.len());
                *typed.pat = parse_quote!(#name);
                names.push(name);
                types.push(typed.ty.clone());
            }
        }
        let (name, output, lifetimes) =
            (&signature.ident, &signature.output, &signature.generics.params);
        let call = quote!(<O as #ident>::#name(O::from_op_unchecked(op), #(#names),*));
        let (ir, rest) = (names.first(), names.iter().skip(1));
        // The checks of one stage run in the order in which they are written.
        if let Some(stage) = stage {
            match hooks.iter_mut().find(|(known, ..)| *known == stage) {
                Some((_, _, calls)) => *calls = quote!(#calls?; #call),
                None => hooks.push((stage, quote!(#ir, op, #(#rest),*), call.clone())),
            }
        }
        fields.push(quote!(#name: for<#lifetimes> fn(__p::Op, #(#types),*) #output));
        entries.push(quote!(#name: |op, #(#names),*| #call));
        forwards.push(quote!(#[inline] #signature { (self.table().#name)(*self, #(#names),*) }));
    }
    let implementation = match is_marker {
        true => quote! {
            #[diagnostic::do_not_recommend]
            impl<O: __p::Lists<dyn #ident> + ::core::ops::Deref<Target = __p::Op>> #ident for O {}
        },
        false => quote!(impl #ident for __p::Dyn<dyn #ident> { #(#forwards)* }),
    };
    let hook = |(stage, inputs, calls)| quote!(#stage: __p::Some(|#inputs| { #calls }));
    let hooks: Vec<_> = hooks.into_iter().map(hook).collect();
    let verify = match hooks.is_empty() {
        true => quote!(__p::None),
        false => quote!(__p::Some(&__p::VerifyHook { #(#hooks,)* ..__p::VerifyHook::NONE })),
    };
    let flags = &options.flags;
    let needs = options.needs.iter().map(|(need, words)| {
        let message = format!(
            "`{ident}` is for ops with {words}; change the fields, or take it out of `impls(..)`"
        );
        quote!((__p::Need::#need, #message))
    });
    Ok(quote! {
        #[allow(dead_code, clippy::type_complexity)]
        pub struct __Table { #(#fields,)* }

        impl __p::Interface for dyn #ident {
            type Table = __Table;
            const NAME: &'static str = ::core::stringify!(#ident);
            const NEEDS: &'static [(__p::Need, &'static str)] = &[#(#needs),*];
        }

        impl<O: #ident + __p::OpDef> __p::Provides<O> for dyn #ident {
            const TABLE: __p::Extension = __p::Extension::new(&__Table { #(#entries,)* })
                #(.with_flags(__p::OpFlags::#flags))*;
            #[allow(clippy::needless_update)]
            const VERIFY: __p::Option<&'static __p::VerifyHook> = #verify;
        }

        #implementation
    })
}

fn takes_self_by_value(method: &TraitItemFn) -> bool {
    let is_plain = |receiver| quote!(#receiver).to_string() == "self";
    method.sig.receiver().is_some_and(is_plain)
        && method.sig.generics.type_params().next().is_none()
}

pub(crate) fn expand_attach(item: TokenStream) -> Result<TokenStream> {
    let item: ItemImpl = syn::parse2(item)?;
    let Some((interface, _)) = &item.trait_ else {
        return Err(Error::new_spanned(&item.self_ty, "expected `impl Interface for Op`"));
    };
    let (subject, private) = (&item.self_ty, private());
    Ok(quote!(#item impl #private::Lists<dyn #interface> for #subject {}))
}
