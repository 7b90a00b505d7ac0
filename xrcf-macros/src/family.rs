//! `#[op_class]` and `#[for_ops]`: what several ops share, written once.
//!
//! A macro sees only its own item. So a class, like a group, becomes a `macro_rules!` of its name.
//! An item that names it is handed to that macro, which hands it back along with the class's tokens.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use syn::parse::{Parse, ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::{
    Error, Fields, GenericParam, Ident, ItemImpl, ItemStruct, Path, Result, Token, Type,
    Visibility, parenthesized, parse_quote,
};

use crate::errors::Errors;
use crate::names::spelling;

/// The option by which a class's macro passes on `(options) struct`.
const INHERITED: &str = "__class";

/// The options whose lists add up. Of any other, the op's own replaces that of its class.
const LISTS: [&str; 4] = ["class", "impls", "parent", "effects"];

/// An option of `#[op(..)]`: its name, and the tokens after that.
struct Entry(Ident, Vec<TokenTree>);

impl Parse for Entry {
    fn parse(input: ParseStream) -> Result<Self> {
        let mut entry = Entry(input.parse()?, Vec::new());
        while !input.is_empty() && !input.peek(Token![,]) {
            entry.1.push(input.parse()?);
        }
        Ok(entry)
    }
}

impl ToTokens for Entry {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        self.0.to_tokens(tokens);
        tokens.extend(self.1.iter().cloned());
    }
}

impl Entry {
    fn all(args: TokenStream) -> Result<Vec<Entry>> {
        Ok(Punctuated::<Entry, Token![,]>::parse_terminated.parse2(args)?.into_iter().collect())
    }

    fn in_parentheses(&self) -> Result<TokenStream> {
        match &self.1[..] {
            [TokenTree::Group(it)] if it.delimiter() == Delimiter::Parenthesis => Ok(it.stream()),
            _ => Err(Error::new(self.0.span(), format!("expected `{}(..)`", self.0))),
        }
    }
}

/// A macro named `name` that puts `#[attribute(first, ..)]` on the item that it is given.
fn callback(
    name: &Ident,
    visibility: &Visibility,
    attribute: &str,
    first: TokenStream,
) -> TokenStream {
    let (hidden, attribute) = (format_ident!("__xrcf_{}", name), format_ident!("{attribute}"));
    // A `macro_rules!` cannot leave its crate.
    let visibility = match visibility {
        Visibility::Public(_) => quote!(pub(crate)),
        other => quote!(#other),
    };
    quote! {
        #[allow(unused_macros)]
        macro_rules! #hidden {
            (($($args:tt)*) $($item:tt)*) => { #[::xrcf_core::#attribute(#first $($args)*)] $($item)* };
        }
        #[allow(unused_imports)]
        #visibility use #hidden as #name;
    }
}

pub(crate) fn expand_class(args: TokenStream, item: TokenStream) -> Result<TokenStream> {
    let mut class: ItemStruct = syn::parse2(item)
        .map_err(|error| Error::new(error.span(), "`#[op_class]` goes on a struct"))?;
    // Mistakes in the options are reported here, once, and not for each op.
    let mut errors = Errors::default();
    let (classes, own): (Vec<_>, Vec<_>) =
        Entry::all(args.clone())?.into_iter().partition(|entry| entry.0 == "class");
    for entry in &classes {
        errors.check(entry.in_parentheses());
    }
    if let Some(name) = own.iter().find(|entry| entry.0 == "name") {
        errors.on(&name.0, "a class has no name; each of its ops gives its own");
    }
    crate::op::check_options(quote!(#(#own),*), &mut errors);
    class.attrs.clear();
    let (inherited, args) = (format_ident!("{INHERITED}"), errors.is_empty().then_some(args));
    let callback = callback(&class.ident, &class.vis, "op", quote!(#inherited((#args) #class),));
    Ok(quote!(#errors #callback))
}

/// What an op's classes make of it.
pub(crate) enum Inherited {
    /// All its options, and its struct with all its fields.
    Whole(TokenStream, Box<ItemStruct>),
    /// A call of the next class's macro.
    Pending(TokenStream),
}

/// Merges the class that was just passed on into the op, and asks for the next one. The last class
/// comes first, since each is put before what the op has already.
pub(crate) fn inherit(args: TokenStream, mut item: ItemStruct) -> Result<Inherited> {
    let names_class = |token| matches!(token, TokenTree::Ident(it) if it == "class");
    let entries = args.clone().into_iter().any(names_class).then(|| Entry::all(args.clone()));
    // The reader of options has better words for a mistake in them.
    let Some(Ok(mut entries)) = entries else {
        return Ok(Inherited::Whole(args, Box::new(item)));
    };
    let mut classes = take_classes(&mut entries)?;
    if let Some(position) = entries.iter().position(|entry| entry.0 == INHERITED) {
        let parts = |input: ParseStream| {
            let options;
            parenthesized!(options in input);
            Ok((Entry::all(options.parse()?)?, input.parse::<ItemStruct>()?))
        };
        let (mut options, class) = parts.parse2(entries.remove(position).in_parentheses()?)?;
        classes.extend(take_classes(&mut options)?);
        options.retain(|it| {
            LISTS.iter().any(|list| it.0 == list) || entries.iter().all(|own| own.0 != it.0)
        });
        entries.splice(..0, options);
        merge(&mut item, class);
    }
    Ok(match classes.pop() {
        Some(class) => {
            Inherited::Pending(quote!(#class! { (class(#(#classes),*), #(#entries),*) #item }))
        }
        None => Inherited::Whole(quote!(#(#entries),*), Box::new(item)),
    })
}

fn take_classes(entries: &mut Vec<Entry>) -> Result<Vec<Path>> {
    let mut classes = Vec::new();
    for entry in entries.extract_if(.., |entry| entry.0 == "class") {
        let list = Punctuated::<Path, Token![,]>::parse_terminated;
        classes.extend(list.parse2(entry.in_parentheses()?)?);
    }
    Ok(classes)
}

fn merge(op: &mut ItemStruct, class: ItemStruct) {
    let mut own: Vec<_> = op.fields.iter().cloned().collect();
    let mut fields = Vec::new();
    for field in class.fields {
        let replacement = own.iter().position(|it| it.ident == field.ident);
        fields.push(replacement.map_or(field, |position| own.remove(position)));
    }
    if !matches!(op.fields, Fields::Unnamed(_)) {
        op.fields = Fields::Named(parse_quote!({ #(#fields,)* #(#own,)* }));
    }

    let mut variables = class.generics.params;
    for variable in std::mem::take(&mut op.generics.params) {
        let twin = variables.iter_mut().find_map(|it| match (it, &variable) {
            (GenericParam::Type(it), GenericParam::Type(own)) if it.ident == own.ident => {
                Some((it, own))
            }
            _ => None,
        });
        let Some((inherited, own)) = twin else {
            variables.push(variable);
            continue;
        };
        let known: Vec<String> = inherited.bounds.iter().map(spelling).collect();
        inherited
            .bounds
            .extend(own.bounds.iter().filter(|it| !known.contains(&spelling(it))).cloned());
        inherited.default = own.default.clone().or(inherited.default.take());
    }
    op.generics.params = variables;
    op.generics.where_clause = op.generics.where_clause.take().or(class.generics.where_clause);
}

/// The macro by which `#[for_ops(..Group)]` learns the ops of a group.
pub(crate) fn group_callback(group: &ItemStruct, ops: &[Path]) -> TokenStream {
    callback(&group.ident, &group.vis, "for_ops", quote!(#(#ops,)*))
}

pub(crate) fn expand_for_ops(args: TokenStream, item: TokenStream) -> Result<TokenStream> {
    let usage = "`#[for_ops(..)]` goes on an `impl Trait for _` or an `impl _`";
    let item: ItemImpl = syn::parse2(item).map_err(|error| Error::new(error.span(), usage))?;
    if !matches!(*item.self_ty, Type::Infer(_)) {
        return Err(Error::new_spanned(&item.self_ty, usage));
    }
    let member =
        |input: ParseStream| Ok((input.parse::<Option<Token![..]>>()?, input.parse::<Path>()?));
    let members = |input: ParseStream| input.parse_terminated(member, Token![,]);
    let each = members.parse2(args)?.into_iter().map(|(spread, path)| match spread {
        Some(_) => quote!(#path! { () #item }),
        None => ItemImpl { self_ty: parse_quote!(#path), ..item.clone() }.into_token_stream(),
    });
    Ok(each.collect())
}
