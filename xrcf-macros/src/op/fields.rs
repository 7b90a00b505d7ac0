//! Reads the fields and the generic parameters of an op's struct.

use proc_macro2::Span;
use syn::meta::ParseNestedMeta;
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{
    Error, GenericArgument, GenericParam, Generics, Ident, ItemStruct, PathArguments, Result,
    Token, Type, TypeParamBound, parse_quote, parse_quote_spanned,
};
use xrcf_format::did_you_mean;
use xrcf_format::op::{Arity, AttrKind, Rule};

use super::model::{
    Attr, Field, OPERAND_SIZES, Op, RESULT_SIZES, Region, Successor, Value, Variable,
};
use super::options::{self, Options};
use crate::docs::doc_text;
use crate::errors::Errors;
use crate::names::{camel_case, spelling};
use crate::options::{count_range, key, single, text, unknown, value};

const KINDS: &[&str] =
    &["Operand", "Operands", "OpResult", "OpResults", "Attr", "Flag", "Region", "Successor"];

pub(super) fn read(item: ItemStruct, options: Options, errors: &mut Errors) -> Op {
    let mut op = Op {
        attributes: item.attrs,
        visibility: item.vis,
        ident: item.ident,
        options,
        field_order: item.fields.iter().filter_map(|field| field.ident.clone()).collect(),
        variables: variables(&item.generics, errors),
        operands: Vec::new(),
        results: Vec::new(),
        attrs: Vec::new(),
        regions: Vec::new(),
        successors: Vec::new(),
        program: None,
    };
    for field in &item.fields {
        errors.check(add_field(&mut op, field));
    }
    add_example(&mut op);
    add_size_attrs(&mut op);
    op.attrs.sort_by(|left, right| left.text_name.cmp(&right.text_name));
    resolve_names(&mut op);
    op
}

/// Makes the `example` a part of the doc comment, unless that has one.
fn add_example(op: &mut Op) {
    let (Some(example), Some(name)) = (&op.options.example, &op.options.name) else { return };
    if !doc_text(&op.attributes).to_string().contains("```mlir") {
        let block = format!("\n```mlir\n{}\n```", example.value().replace("{name}", &name.value()));
        let lines = block.lines().map(|line| format!(" {line}"));
        op.attributes.extend(lines.map(|line| -> syn::Attribute { parse_quote!(#[doc = #line]) }));
    }
}

fn variables(generics: &Generics, errors: &mut Errors) -> Vec<Variable> {
    if let Some(clause) = &generics.where_clause {
        errors.on(clause, "write the bounds of a type variable beside its name");
    }
    let mut variables = Vec::new();
    for param in &generics.params {
        let GenericParam::Type(param) = param else {
            errors.on(param, "the generic parameters of an op are type variables, such as `T`");
            continue;
        };
        let mut bounds = Vec::new();
        for bound in &param.bounds {
            match bound {
                TypeParamBound::Trait(bound) => {
                    let path = &bound.path;
                    bounds.push(parse_quote!(#path));
                }
                other => errors.on(other, "a type variable is bounded by constraints only"),
            }
        }
        variables.push(Variable {
            ident: param.ident.clone(),
            is_list: false,
            bounds,
            default: param.default.as_ref().map(|(_, default)| default.clone()),
            written: spelling(param).replacen(':', ": ", 1),
        });
    }
    variables
}

fn ungrouped(ty: &Type) -> &Type {
    match ty {
        Type::Group(group) => ungrouped(&group.elem),
        _ => ty,
    }
}

/// The last name in a type's path, and its generic arguments.
fn split(ty: &Type) -> Option<(&Ident, Vec<&Type>)> {
    let Type::Path(path) = ungrouped(ty) else { return None };
    let last = path.path.segments.last()?;
    let PathArguments::AngleBracketed(angled) = &last.arguments else {
        return Some((&last.ident, Vec::new()));
    };
    let types = angled.args.iter().filter_map(|arg| match arg {
        GenericArgument::Type(ty) => Some(ty),
        _ => None,
    });
    Some((&last.ident, types.collect()))
}

fn bare_name(ty: &Type) -> Option<&Ident> {
    let Type::Path(path) = ungrouped(ty) else { return None };
    path.path.get_ident()
}

/// Takes off the `Option` or the `Vec`s.
fn peel(ty: &Type) -> (Arity, &Type) {
    let inside = |wrapper: &str, ty| match split(ty) {
        Some((name, args)) if name == wrapper && args.len() == 1 => Some(args[0]),
        _ => None,
    };
    match (inside("Option", ty), inside("Vec", ty)) {
        (Some(inner), _) => (Arity::Optional, inner),
        (_, Some(inner)) => {
            inside("Vec", inner).map_or((Arity::Variadic, inner), |inner| (Arity::Nested, inner))
        }
        _ => (Arity::One, ty),
    }
}

fn add_field(op: &mut Op, source: &syn::Field) -> Result<()> {
    let Some(ident) = source.ident.clone() else {
        return Err(Error::new_spanned(source, "give the field a name: `lhs: Operand<T>`"));
    };
    if let Some((_, default)) = &source.default {
        return Err(Error::new_spanned(default, "write a default as `#[attr(default = ..)]`"));
    }
    let (arity, inner) = peel(&source.ty);
    let (kind, args) = split(inner).map_or((String::new(), vec![]), |(k, a)| (k.to_string(), a));
    let docs = source.attrs.iter().filter(|attr| attr.path().is_ident("doc")).cloned().collect();
    let mut field = Field { ident, docs, arity, written: spelling(&source.ty) };
    let text_name = if op.options.camel_case { camel_case(&field.name()) } else { field.name() };
    let refuse = |message: &str| Err(Error::new_spanned(&source.ty, message));
    match (kind.as_str(), arity, args.as_slice()) {
        ("Operands" | "OpResults", Arity::One, [_])
        | ("Operand", _, [] | [_])
        | ("OpResult", Arity::One | Arity::Optional | Arity::Variadic, [] | [_]) => {
            let is_list = kind.ends_with('s');
            field.arity = if is_list { Arity::Variadic } else { arity };
            let (role, values) = match kind.starts_with("Operand") {
                true => ("operand", &mut op.operands),
                false => ("result", &mut op.results),
            };
            values.push(read_value(source, role, field, args.first().copied(), is_list)?);
        }
        ("Attr", Arity::One | Arity::Optional, [kind, constraints @ ..]) => {
            op.attrs.push(read_attr(source, field, text_name, Some(kind), constraints)?);
        }
        ("Flag", Arity::One, []) => op.attrs.push(read_attr(source, field, text_name, None, &[])?),
        ("Region", Arity::One | Arity::Variadic, [] | [_]) => {
            op.regions.push(read_region(source, field, args.first().copied())?);
        }
        ("Successor", Arity::One | Arity::Variadic, []) => {
            let mut args = None;
            each_option(source, "successor", |meta| match key(meta).as_str() {
                "args" => value(meta).map(|ident| args = Some(ident)),
                _ => Err(unknown(meta, &["args"])),
            })?;
            op.successors.push(Successor { field, args });
        }
        ("Operands" | "OpResults", ..) => {
            return refuse("a list of values takes one list of types, as in `Operands<Ts>`");
        }
        ("Operand" | "OpResult", _, [_, _, ..]) => {
            return refuse("give one constraint; `AllOf<(A, B)>` joins several");
        }
        ("OpResult", ..) => return refuse("results cannot be a list of lists"),
        ("Attr", _, []) => return refuse("say what the attribute holds, as in `Attr<i64>`"),
        ("Attr", ..) => return refuse("an array is one attribute: write `Attr<Vec<_>>`"),
        ("Flag", ..) => return refuse("write just `Flag`: it is optional and holds nothing"),
        ("Region", ..) => {
            return refuse(
                "write `Region` or `Vec<Region>`; a region that is left out has no blocks",
            );
        }
        ("Successor", ..) => return refuse("write `Successor` or `Vec<Successor>`"),
        _ => {
            let mut hint = did_you_mean("", &kind, KINDS);
            if hint.is_empty() {
                hint = format!(
                    "; an attribute is `Attr<{kind}>`, and the other kinds are `{}`",
                    KINDS
                        .iter()
                        .filter(|it| **it != "Attr")
                        .copied()
                        .collect::<Vec<_>>()
                        .join("`, `")
                );
            }
            let message = format!("`{}` is not a kind of field{hint}", spelling(inner));
            return Err(Error::new_spanned(inner, message));
        }
    }
    Ok(())
}

/// Reads the options under `#[name(..)]`, the only attribute that this kind of field takes.
fn each_option(
    source: &syn::Field,
    name: &str,
    mut read: impl FnMut(&ParseNestedMeta) -> Result<()>,
) -> Result<()> {
    for attr in source.attrs.iter().filter(|attr| !attr.path().is_ident("doc")) {
        if !attr.path().is_ident(name) {
            let message = format!("this kind of field takes its options in `#[{name}(..)]`");
            return Err(Error::new_spanned(attr.path(), message));
        }
        attr.parse_nested_meta(|meta| read(&meta))?;
    }
    Ok(())
}

fn read_value(
    source: &syn::Field,
    role: &str,
    field: Field,
    constraint: Option<&Type>,
    is_list: bool,
) -> Result<Value> {
    let mut sizes = (field.arity == Arity::Nested).then(|| format!("{}_segments", field.name()));
    let (mut effects, mut hint) = (Vec::new(), None);
    each_option(source, role, |meta| match (key(meta).as_str(), &mut sizes) {
        ("effects", _) => options::effects(meta).map(|kinds| effects.extend(kinds)),
        ("segments", Some(sizes)) => text(meta).map(|name| *sizes = name.value()),
        ("segments", None) => Err(meta.error("only a `Vec<Vec<Operand>>` has segments to name")),
        ("name", _) if role == "result" => text(meta).map(|name| hint = Some(name)),
        _ => Err(unknown(meta, &["effects", if role == "result" { "name" } else { "segments" }])),
    })?;
    let constraint = constraint.cloned().unwrap_or(parse_quote!(__p::AnyType));
    Ok(Value {
        field,
        constraint,
        rule: Rule::Constraint(Vec::new()),
        attrs: Vec::new(),
        is_list,
        sizes,
        effects,
        hint,
    })
}

fn read_attr(
    source: &syn::Field,
    field: Field,
    mut text_name: String,
    kind: Option<&Type>,
    constraints: &[&Type],
) -> Result<Attr> {
    let mut default = None;
    each_option(source, "attr", |meta| match (key(meta).as_str(), kind) {
        ("name", _) => text(meta).map(|name| text_name = name.value()),
        ("default", None) => Err(meta.error("a flag is off by default")),
        ("default", _) if meta.input.peek(Token![=]) => {
            value(meta).map(|expr| default = Some(expr))
        }
        ("default", Some(kind)) => {
            let span = meta.path.span();
            default =
                Some(parse_quote_spanned!(span=> <#kind as ::core::default::Default>::default()));
            Ok(())
        }
        _ => Err(unknown(meta, &["name", "default"])),
    })?;
    let presence = match (kind, &default, field.arity) {
        (None, ..) => AttrKind::Flag,
        (_, Some(_), _) => AttrKind::Default,
        (_, None, Arity::One) => AttrKind::Required,
        _ => AttrKind::Optional,
    };
    let kind = kind.cloned().unwrap_or(parse_quote!(__p::Unit));
    let constraints = constraints.iter().copied().cloned().collect();
    Ok(Attr { field, text_name, presence, kind, constraints, default, binds: None })
}

fn read_region(source: &syn::Field, field: Field, arguments: Option<&Type>) -> Result<Region> {
    let (mut blocks, mut terminator, mut yields) = (None, None, None);
    each_option(source, "region", |meta| match key(meta).as_str() {
        "blocks" => count_range(meta).map(|range| blocks = Some(range)),
        "terminator" => single(meta).map(|path| terminator = Some(path)),
        "yields" => single(meta).map(|types| yields = Some(types)),
        _ => Err(unknown(meta, &["blocks", "terminator", "yields"])),
    })?;
    let blocks = blocks.unwrap_or(if terminator.is_some() { (1, 1) } else { (0, usize::MAX) });
    let arguments = arguments.map(|types| (types.clone(), Vec::new()));
    Ok(Region { field, arguments, attrs: Vec::new(), blocks, terminator, yields })
}

/// Adds the attributes that say where each field of varying size ends.
fn add_size_attrs(op: &mut Op) {
    let mut names: Vec<String> = op.operands.iter().filter_map(|v| v.sizes.clone()).collect();
    for (values, name, is_wanted) in [
        (&op.operands, OPERAND_SIZES, op.options.operand_sizes),
        (&op.results, RESULT_SIZES, op.options.result_sizes),
    ] {
        let varying = values.iter().filter(|value| value.field.arity != Arity::One).count();
        if is_wanted || varying > 1 && !op.options.equal_variadics {
            names.push(name.to_owned());
        }
    }
    op.attrs.extend(names.into_iter().map(|text_name| Attr {
        field: Field {
            ident: Ident::new("__sizes", Span::call_site()),
            docs: Vec::new(),
            arity: Arity::One,
            written: String::new(),
        },
        text_name,
        presence: AttrKind::Sizes,
        kind: parse_quote!(__p::DenseArray<i32>),
        constraints: Vec::new(),
        default: None,
        binds: None,
    }));
}

/// Replaces the names of type variables and attribute fields by types that stand for them.
struct Resolver {
    variables: Vec<(Ident, bool)>,
    attrs: Vec<Ident>,
    /// The variables and the slots that the last type mentioned.
    mentioned: (Vec<usize>, Vec<usize>),
}

impl Resolver {
    fn variable(&self, ty: &Type) -> Option<usize> {
        let name = bare_name(ty)?;
        self.variables.iter().position(|(ident, _)| ident == name)
    }

    /// Returns the variables and the slots that `ty` names.
    fn resolve(&mut self, ty: &mut Type) -> (Vec<usize>, Vec<usize>) {
        self.visit_type_mut(ty);
        std::mem::take(&mut self.mentioned)
    }
}

impl VisitMut for Resolver {
    fn visit_type_mut(&mut self, ty: &mut Type) {
        let span = ty.span();
        if let Some(variable) = self.variable(ty) {
            self.mentioned.0.push(variable);
            let number = proc_macro2::Literal::usize_unsuffixed(variable);
            *ty = match self.variables[variable].1 {
                true => parse_quote_spanned!(span=> __p::ListVar<#number>),
                false => parse_quote_spanned!(span=> __p::Var<#number>),
            };
        } else if let Some(slot) = self.attrs.iter().position(|attr| Some(attr) == bare_name(ty)) {
            self.mentioned.1.push(slot);
            *ty = parse_quote_spanned!(span=> __p::SlotVar<#slot>);
        } else {
            visit_mut::visit_type_mut(self, ty);
        }
    }
}

fn resolve_names(op: &mut Op) {
    for variable in &mut op.variables {
        let is_it =
            |value: &Value| value.is_list && bare_name(&value.constraint) == Some(&variable.ident);
        variable.is_list = op.operands.iter().chain(&op.results).any(is_it);
    }
    let mut resolver = Resolver {
        variables: op.variables.iter().map(|v| (v.ident.clone(), v.is_list)).collect(),
        attrs: op.attrs.iter().map(|attr| attr.field.ident.clone()).collect(),
        mentioned: Default::default(),
    };
    for value in op.operands.iter_mut().chain(&mut op.results) {
        let variable = resolver.variable(&value.constraint);
        let (mentioned, attrs) = resolver.resolve(&mut value.constraint);
        value.attrs = attrs;
        value.rule = variable.map_or(Rule::Constraint(mentioned), Rule::Variable);
    }
    let mut others: Vec<&mut Type> = Vec::new();
    for attr in &mut op.attrs {
        let argument = split(&attr.kind).and_then(|(_, args)| args.last().copied());
        attr.binds = argument.and_then(|argument| resolver.variable(argument));
        others.push(&mut attr.kind);
        others.extend(&mut attr.constraints);
    }
    for region in &mut op.regions {
        if let Some((types, variables)) = &mut region.arguments {
            (*variables, region.attrs) = resolver.resolve(types);
        }
        others.extend(&mut region.yields);
    }
    others.extend(op.variables.iter_mut().flat_map(|v| v.bounds.iter_mut().chain(&mut v.default)));
    others.into_iter().for_each(|ty| resolver.visit_type_mut(ty));
}
