//! Emits the description of an op's fields.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Ident, Path, Type};
use xrcf_format::op::{Arity, AttrKind, Rule, Side};

use super::format;
use super::model::{Attr, OPERAND_SIZES, Op, RESULT_SIZES, Region, Value, Variable};
use crate::docs::doc_text;

pub(super) fn optional(value: Option<impl ToTokens>) -> TokenStream {
    match value {
        Some(value) => quote!(__p::Some(#value)),
        None => quote!(__p::None),
    }
}

/// A number of whichever type the table has for it.
pub(super) fn small(number: usize) -> proc_macro2::Literal {
    proc_macro2::Literal::usize_unsuffixed(number)
}

/// A closure from the context, which the author's expression sees as `cx`, to the default.
pub(super) fn default(attr: &Attr, method: TokenStream) -> Option<TokenStream> {
    let (default, kind) = (attr.default.as_ref()?, &attr.kind);
    let cx = Ident::new("cx", default.span());
    Some(quote_spanned!(default.span()=> |#cx| __p::IntoAttr::<#kind>::#method(#default, #cx)))
}

pub(super) fn slots(op: &Op) -> Vec<TokenStream> {
    let slot = |attr: &Attr| {
        let presence = match (default(attr, quote!(into_attr)), attr.presence, attr.field.arity) {
            (Some(default), _, Arity::One) => quote!(Default(#default)),
            (Some(default), ..) => quote!(OptionalDefault(#default)),
            (_, AttrKind::Required | AttrKind::Sizes, _) => quote!(Required),
            _ => quote!(Optional),
        };
        let (name, kind) = (&attr.text_name, &attr.kind);
        quote!(__p::slot(<#kind as __p::AttrKind>::TABLE, #name, __p::Presence::#presence))
    };
    op.attrs.iter().map(slot).collect()
}

pub(super) fn schema(op: &Op, impls: &[Path]) -> TokenStream {
    let side = |side, sizes| {
        let fields =
            op.values(side).iter().enumerate().map(|(i, value)| value_field(op, side, i, value));
        let sizes = optional(op.slot(sizes).map(small));
        quote!(__p::ValueFields::new(&[#(#fields),*], #sizes))
    };
    let (operands, results) =
        (side(Side::Operands, OPERAND_SIZES), side(Side::Results, RESULT_SIZES));
    let attrs = op.attrs.iter().map(attr_field);
    let regions = op.regions.iter().map(region_field);
    let successors = op.successors.iter().map(|successor| {
        let (name, is_variadic) = (successor.field.name(), successor.field.arity != Arity::One);
        let args = optional(op.args_of(successor).map(small));
        quote!(__p::SuccessorField { name: #name, is_variadic: #is_variadic, args: #args })
    });
    let variables = op.variables.iter().map(variable);
    let parents = op.options.parents.iter().map(|parent| match parent {
        Type::TraitObject(_) => quote!(__p::parent_interface::<#parent>()),
        _ => quote!(__p::parent_op::<#parent>()),
    });
    let ident = &op.ident;
    let inference =
        optional(op.options.infer_results.then(|| quote!(&__p::ResultInference::of::<#ident>())));
    let format = optional(format::format(op));
    let field_docs = op.fields().filter(|field| !field.docs.is_empty()).map(|field| {
        let (name, doc) = (field.name(), doc_text(&field.docs));
        quote!((#name, #doc))
    });
    let traits = impls.iter().filter_map(|path| Some(path.segments.last()?.ident.to_string()));
    quote! {
        __p::OpSchema {
            operands: #operands,
            results: #results,
            attrs: &[#(#attrs),*],
            regions: &[#(#regions),*],
            successors: &[#(#successors),*],
            variables: &[#(#variables),*],
            parents: &[#(#parents),*],
            inference: #inference,
            format: #format,
            field_docs: &[#(#field_docs),*],
            traits: &[#(#traits),*],
        }
    }
}

fn list(types: &Type) -> TokenStream {
    quote!(__p::ListRule::of::<#types>())
}

fn inference(constraint: &Type) -> TokenStream {
    quote_spanned!(constraint.span()=> __p::Some(<#constraint as __p::Infer>::infer))
}

fn value_field(op: &Op, side: Side, index: usize, value: &Value) -> TokenStream {
    let (name, constraint) = (value.field.name(), &value.constraint);
    let arity = match (value.field.arity, value.sizes.as_ref().and_then(|name| op.slot(name))) {
        (_, Some(slot)) => {
            let slot = small(slot);
            quote!(Nested(#slot))
        }
        (Arity::One, _) => quote!(One),
        (Arity::Optional, _) => quote!(Optional),
        _ => quote!(Variadic),
    };
    let rule = match (&value.rule, value.is_list) {
        (Rule::Variable(variable), is_list) => {
            let variable = small(*variable);
            if is_list { quote!(ListVariable(#variable)) } else { quote!(Variable(#variable)) }
        }
        (_, true) => {
            let list = list(constraint);
            quote!(List(#list))
        }
        (_, false) => {
            let has_to = op.program.as_ref().is_some_and(|p| p.inferred.contains(&(side, index)));
            let infer = if has_to {
                inference(constraint)
            } else {
                quote!(__p::Probe::<#constraint>::INFER)
            };
            quote!(Each(__p::TypeCheck::of::<#constraint>(), #infer))
        }
    };
    quote!(__p::ValueField { name: #name, arity: __p::Arity::#arity, rule: __p::TypeRule::#rule })
}

fn attr_field(attr: &Attr) -> TokenStream {
    let Attr { kind, constraints, .. } = attr;
    let name = if attr.presence == AttrKind::Sizes { String::new() } else { attr.field.name() };
    if attr.presence == AttrKind::Flag {
        return quote!(__p::flag_field(#name));
    }
    let binds = optional(attr.binds.map(|variable| {
        let variable = small(variable);
        quote_spanned!(kind.span()=> (#variable, <#kind as __p::BindsType>::bound_type))
    }));
    quote!(__p::attr_field(<#kind as __p::AttrKind>::TABLE, #name, &[#(<#constraints as __p::AttrConstraint>::CONSTRAINT),*], #binds))
}

fn region_field(region: &Region) -> TokenStream {
    let (name, is_variadic) = (region.field.name(), region.field.arity != Arity::One);
    let arguments = optional(region.arguments.as_ref().map(|(types, _)| list(types)));
    let yields = optional(region.yields.as_ref().map(list));
    let terminator =
        optional(region.terminator.as_ref().map(|op| quote!(<#op as __p::OpDef>::info)));
    let blocks = crate::options::range_tokens(region.blocks);
    quote! {
        __p::RegionField {
            name: #name,
            is_variadic: #is_variadic,
            blocks: #blocks,
            arguments: #arguments,
            terminator: #terminator,
            yields: #yields,
        }
    }
}

fn variable(variable: &Variable) -> TokenStream {
    let (name, bounds) = (variable.ident.to_string(), &variable.bounds);
    let default = variable.default.as_ref().map_or(quote!(__p::None), inference);
    quote! {
        __p::Variable { name: #name, bounds: &[#(__p::TypeCheck::of::<#bounds>()),*], default: #default }
    }
}
