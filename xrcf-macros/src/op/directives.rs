//! Emits the glue between the format engine and a custom directive's typed `parse` and `print`.

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::LitStr;
use syn::parse::Parse;
use xrcf_format::op::{Argument, Arity, AttrKind, CustomUse, Part, Side, Values};

use super::model::Op;
use super::schema::small;
use super::{accessors, format};

/// Reads Rust code from inside a format. Its tokens point at the format, and resolve beside it.
pub(super) fn rust_code<T: Parse>(code: &str, format: &LitStr) -> syn::Result<T> {
    let refusal = |_| syn::Error::new(format.span(), format!("`{code}` is not valid Rust here"));
    LitStr::new(code, format.span()).parse().map_err(refusal)
}

fn checked_code(op: &Op, code: &str) -> TokenStream {
    op.options.format.as_ref().and_then(|format| rust_code(code, format).ok()).unwrap_or_default()
}

pub(super) fn rust_type(op: &Op, custom: &CustomUse) -> TokenStream {
    checked_code(op, &custom.name)
}

pub(super) fn custom(op: &Op, custom: &CustomUse) -> TokenStream {
    let (mut inputs, mut printed, mut has_state) = (Vec::new(), Vec::new(), false);
    let (mut outputs, mut output_types, mut stores) = (Vec::new(), Vec::new(), Vec::new());
    let mut refs = Vec::new();
    for argument in &custom.arguments {
        match argument {
            Argument::Expression(code) => {
                inputs.push(checked_code(op, code));
                printed.push(checked_code(op, code));
            }
            Argument::AttrDict | Argument::PropDict => {
                inputs.extend((!std::mem::replace(&mut has_state, true)).then(|| quote!(state)));
                printed.push(match argument {
                    Argument::AttrDict => quote!(__p::AttrDict::of(ir, op.0)),
                    _ => quote!(__p::PropDict::of(ir, op.0)),
                });
            }
            Argument::Ref(part) => {
                let (name, value) = (format_ident!("earlier{}", refs.len()), earlier(op, *part));
                // A region may need the parser, which the call borrows.
                if matches!(part, Part::Regions(_)) {
                    refs.push(quote!(let #name = #value;));
                    inputs.push(quote!(#name));
                } else {
                    inputs.push(value);
                }
                printed.push(to_print(op, *part));
            }
            Argument::Part(part) => {
                let output = format_ident!("part{}", outputs.len());
                let (ty, store) = store(op, *part, quote!(#output));
                outputs.push(output);
                output_types.push(ty);
                stores.push(store);
                printed.push(to_print(op, *part));
            }
        }
    }
    let (ident, directive) = (&op.ident, rust_type(op, custom));
    let (parser, printer) = (quote!(parser), quote!(printer));
    let span = op.options.format.as_ref().map_or(ident.span(), LitStr::span);
    let parse = quote_spanned!(span=> <#directive>::parse(#parser, #(#inputs),*)?);
    let print = quote_spanned!(span=> <#directive>::print(#printer, #(#printed),*));
    quote! {
        __p::custom::<#directive>(
            |parser, parsed, state| {
                let (cx, _, _) = (parser.cx(), &parsed, &state);
                let _ = cx;
                #(#refs)*
                #[allow(unused_parens, clippy::let_unit_value, clippy::type_complexity)]
                let (#(#outputs),*): (#(#output_types),*) = #parse;
                #(#stores;)*
                __p::Ok(())
            },
            |printer, op| {
                let (ir, op) = (printer.ir(), #ident(op));
                let _ = (ir, op);
                #print;
            },
            )
    }
}

fn arity(op: &Op, part: Part) -> Arity {
    match part {
        Part::Operands(Some(field)) => op.operands[field].field.arity,
        Part::Types(Values { side, field: Some(field) }) => op.values(side)[field].field.arity,
        Part::Regions(Some(field)) => op.regions[field].field.arity,
        Part::Successors(Some(field)) => op.successors[field].field.arity,
        _ => Arity::Variadic,
    }
}

/// The type in which `parse` returns a part, and the code that stores it.
fn store(op: &Op, part: Part, value: TokenStream) -> (TokenStream, TokenStream) {
    let arity = arity(op, part);
    let (item, method, place) = match part {
        Part::Attr(slot) => {
            let attr = &op.attrs[slot];
            let (encoded, slot) = (accessors::encode(attr, value, quote!(cx)), small(slot));
            let ty = if attr.presence == AttrKind::Flag { quote!(bool) } else { quote!(_) };
            return (ty, quote!(__p::fill_slot(cx, state, #slot, #encoded)));
        }
        Part::Arguments(region) => {
            let region = small(region);
            return (
                quote!(__p::Vec<__p::Argument>),
                quote!(parsed.add_arguments(#region, #value)),
            );
        }
        Part::Operands(field) if arity == Arity::Nested => {
            let field = field.map(small);
            let store = quote!(parsed.set_nested_operands(cx, state, #field, #value));
            return (quote!(__p::Vec<__p::Vec<__p::ValueUse>>), store);
        }
        Part::Operands(field) => {
            (quote!(__p::ValueUse), quote!(set_operands), format::field(field))
        }
        Part::Types(values) => (quote!(__p::Type), quote!(set_types), format::values(values)),
        Part::Regions(field) => (quote!(__p::Region), quote!(set_regions), format::field(field)),
        Part::Successors(field) => {
            (quote!(__p::Block), quote!(set_successors), format::field(field))
        }
    };
    let (ty, items) = match arity {
        Arity::One => (item, quote!([#value])),
        Arity::Optional => (quote!(__p::Option<#item>), value),
        Arity::Variadic => (quote!(__p::Vec<#item>), value),
        Arity::Nested => (quote!(__p::Vec<__p::Vec<#item>>), quote!(#value.concat())),
    };
    (ty, quote!(parsed.#method(#place, #items)))
}

/// What `parse` gets for `ref(..)`.
fn earlier(op: &Op, part: Part) -> TokenStream {
    let (method, place) = match part {
        Part::Attr(slot) => {
            return accessors::decode(&op.attrs[slot], quote!(state.slots[#slot]), quote!(cx));
        }
        Part::Arguments(region) => {
            let region = small(region);
            return quote!(&parsed.arguments(#region));
        }
        Part::Types(values) if arity(op, part) == Arity::One => {
            let values = format::values(values);
            return quote!(parsed.single_type(cx, state, #values));
        }
        // The group that holds it may have been left out.
        Part::Regions(field) if arity(op, part) == Arity::One => {
            let field = format::field(field);
            return quote!(parsed.regions(#field).first().copied().unwrap_or_else(|| parser.empty_region()));
        }
        Part::Operands(field) => (quote!(operands), format::field(field)),
        Part::Types(values) => (quote!(types), format::values(values)),
        Part::Regions(field) => (quote!(regions), format::field(field)),
        Part::Successors(field) => (quote!(successors), format::field(field)),
    };
    match arity(op, part) {
        Arity::One => quote!(parsed.#method(#place)[0]),
        Arity::Optional => quote!(parsed.#method(#place).first().copied()),
        _ => quote!(parsed.#method(#place)),
    }
}

/// What `print` gets for a part.
fn to_print(op: &Op, part: Part) -> TokenStream {
    let values = |Values { side, field }| match (field, side) {
        (Some(field), _) => getter(&op.values(side)[field].field.ident),
        (None, Side::Operands) => quote!(op.0.operands(ir)),
        (None, Side::Results) => quote!(op.0.results(ir)),
    };
    match (part, arity(op, part)) {
        (Part::Attr(slot), _) => getter(&op.attrs[slot].field.ident),
        (Part::Operands(field), arity) => {
            let borrow = (arity == Arity::Nested).then(|| quote!(&));
            let values = values(Values { side: Side::Operands, field });
            quote!(#borrow #values)
        }
        (Part::Types(which), arity) => {
            let values = values(which);
            match arity {
                Arity::One => quote!(#values.ty(ir)),
                Arity::Optional => quote!(#values.map(|value| value.ty(ir))),
                Arity::Variadic => quote!(&__p::types_of(ir, #values)),
                Arity::Nested => quote!(&__p::nested_types_of(ir, &#values)),
            }
        }
        (Part::Regions(Some(field)) | Part::Arguments(field), _) => {
            getter(&op.regions[field].field.ident)
        }
        (Part::Regions(None), _) => quote!(op.0.regions(ir)),
        (Part::Successors(Some(field)), _) => getter(&op.successors[field].field.ident),
        (Part::Successors(None), _) => quote!(op.0.successors(ir)),
    }
}

fn getter(field: &syn::Ident) -> TokenStream {
    quote!(op.#field(ir))
}
