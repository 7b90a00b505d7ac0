//! Emits the getters and setters of an op's fields.

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use xrcf_format::op::{Arity, AttrKind, Side};

use super::format;
use super::model::{Attr, Field, Op};
use super::schema::{self, small};

pub(super) fn emit(op: &Op) -> TokenStream {
    let mut methods = Vec::new();
    for side in [Side::Operands, Side::Results] {
        methods.extend((0..op.values(side).len()).map(|index| value(op, side, index)));
    }
    methods.extend(op.declared_attrs().map(|(slot, field)| attr(slot, field)));
    for (index, region) in op.regions.iter().enumerate() {
        methods.push(trailing(&region.field, index, quote!(__p::Region), quote!(regions)));
    }
    for (index, successor) in op.successors.iter().enumerate() {
        let field = &successor.field;
        methods.push(trailing(field, index, quote!(__p::Block), quote!(successors)));
        if field.arity == Arity::One {
            let body = quote!(self.0.set_successor(ir, #index, value));
            methods.push(setter(field, quote!(), quote!(__p::Block), body));
        }
    }
    methods.into_iter().collect()
}

fn getter(field: &Field, ty: TokenStream, body: TokenStream) -> TokenStream {
    let Field { ident, docs, written, .. } = field;
    let fallback = docs.is_empty().then(|| {
        let doc = format!("The field `{}: {written}`.", field.name());
        quote!(#[doc = #doc])
    });
    quote! {
        #(#docs)* #fallback
        #[inline]
        pub fn #ident(self, ir: &__p::Ir) -> #ty { #body }
    }
}

fn setter(field: &Field, generics: TokenStream, ty: TokenStream, body: TokenStream) -> TokenStream {
    let name = format_ident!("set_{}", field.name(), span = field.ident.span());
    let doc = format!("Replaces `{}`.", field.name());
    quote! {
        #[doc = #doc]
        #[inline]
        pub fn #name #generics(self, ir: &mut __p::Ir, value: #ty) { #body }
    }
}

/// The getter of a region or successor field, of which only the last can be a list.
fn trailing(field: &Field, index: usize, item: TokenStream, all: TokenStream) -> TokenStream {
    match field.arity {
        Arity::One => getter(field, item, quote!(self.0.#all(ir)[#index])),
        _ => getter(field, quote!(&[#item]), quote!(&self.0.#all(ir)[#index..])),
    }
}

fn value(op: &Op, side: Side, index: usize) -> TokenStream {
    let (fields, number) = (op.values(side), small(index));
    let field = &fields[index].field;
    let is_fixed = fields[..=index].iter().all(|value| value.field.arity == Arity::One);
    let side_tokens = format::side(side);
    let varying = fields.iter().filter(|value| value.field.arity != Arity::One).count();
    let values = if varying == 1 && field.arity != Arity::One {
        let all = if side == Side::Operands { quote!(operands) } else { quote!(results) };
        let after = small(fields.len() - index - 1);
        quote!(__p::values_between(self.0.#all(ir), #number, #after))
    } else {
        quote!(__p::field_values(ir, self.0, #side_tokens, #number))
    };
    let set = |values| quote!(__p::set_field_operands(ir, self.0, #number, #values));
    let (ty, get, input, set) = match field.arity {
        Arity::One if is_fixed => {
            let one = if side == Side::Operands { quote!(operand) } else { quote!(result) };
            let set = quote!(self.0.set_operand(ir, #index, value));
            (quote!(__p::Value), quote!(self.0.#one(ir, #index)), quote!(__p::Value), set)
        }
        Arity::One => {
            (quote!(__p::Value), quote!(#values[0]), quote!(__p::Value), set(quote!(&[value])))
        }
        Arity::Optional => {
            let ty = quote!(__p::Option<__p::Value>);
            (ty.clone(), quote!(#values.first().copied()), ty, set(quote!(value.as_slice())))
        }
        Arity::Variadic => {
            (quote!(&[__p::Value]), values, quote!(&[__p::Value]), set(quote!(value)))
        }
        Arity::Nested => (
            quote!(__p::Vec<&[__p::Value]>),
            quote!(__p::nested_operands(ir, self.0, #number)),
            quote!(&[__p::Vec<__p::Value>]),
            quote!(__p::set_nested_operands(ir, self.0, #number, value)),
        ),
    };
    let getter = getter(field, ty, get);
    let setter = (side == Side::Operands).then(|| setter(field, quote!(), input, set));
    quote!(#getter #setter)
}

/// The generic parameters and the type of the value that sets an attribute.
pub(super) fn input(attr: &Attr, lifetime: TokenStream) -> (TokenStream, TokenStream) {
    let kind = &attr.kind;
    match (attr.presence, attr.field.arity) {
        (AttrKind::Flag, _) => (quote!(), quote!(bool)),
        (_, Arity::One) => (quote!(), quote!(impl __p::IntoAttr<#kind> #lifetime)),
        _ => (quote!(<How>), quote!(impl __p::IntoOptionalAttr<#kind, How> #lifetime)),
    }
}

/// From the value that sets an attribute to an `Option<Attribute>`.
pub(super) fn encode(attr: &Attr, value: TokenStream, cx: TokenStream) -> TokenStream {
    let kind = &attr.kind;
    match (attr.presence, attr.field.arity) {
        (AttrKind::Flag, _) => quote!(#value.then(|| __p::Attribute::unit(#cx))),
        (_, Arity::One) => quote!(__p::Some(__p::IntoAttr::<#kind>::into_attr(#value, #cx))),
        _ => quote!(__p::IntoOptionalAttr::<#kind, _>::into_optional_attr(#value, #cx)),
    }
}

/// From the contents of a slot to what the getter returns.
pub(super) fn decode(attr: &Attr, stored: TokenStream, cx: TokenStream) -> TokenStream {
    let kind = &attr.kind;
    match (schema::default(attr, quote!(into_value)), attr.presence) {
        (Some(default), _) => quote!(__p::decode_or::<#kind>(#cx, #stored, #default)),
        (_, AttrKind::Flag) => quote!(#stored.is_some()),
        (_, AttrKind::Required) => quote!(__p::decode_required::<#kind>(#cx, #stored)),
        _ => quote!(__p::decode::<#kind>(#cx, #stored)),
    }
}

fn attr(slot: usize, attr: &Attr) -> TokenStream {
    let kind = &attr.kind;
    let value = quote_spanned!(kind.span()=> <#kind as __p::AttrKind>::Value<'_>);
    let ty = match attr.presence {
        AttrKind::Flag => quote!(bool),
        AttrKind::Optional => quote!(__p::Option<#value>),
        _ => value,
    };
    let getter = getter(&attr.field, ty, decode(attr, quote!(self.0.slots(ir)[#slot]), quote!(ir)));
    let (generics, input) = input(attr, quote!());
    let encoded = encode(attr, quote!(value), quote!(ir));
    let body = quote!(let attr = #encoded; self.0.set_slot(ir, #slot, attr););
    let setter = setter(&attr.field, generics, input, body);
    quote!(#getter #setter)
}
