//! Turns a pattern into nested conditions. Failing one falls through to the next way of matching.

use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Ident, Path};

use super::syntax::{OpPattern, Pattern, Rule, resolve, spelling};

/// A name that the rule's own code cannot see.
pub(super) fn hidden(name: &str, number: usize) -> Ident {
    format_ident!("{name}{number}", span = Span::mixed_site())
}

/// Errors point at `span`, but names mean what they do in the rest of the emitted code.
pub(super) fn at(span: Span) -> Span {
    Span::call_site().located_at(span)
}

/// What a match gives the replacement.
#[derive(Clone, Default)]
pub(super) struct Bindings {
    pub names: Vec<Ident>,
    /// The name of each constant, and the variable that holds the value that has it.
    pub constants: Vec<(Ident, Ident)>,
}

/// One way of matching, with one kind chosen for each op.
#[derive(Clone, Default)]
pub(super) struct Way {
    /// Each is followed by a block that holds the rest.
    steps: Vec<TokenStream>,
    /// Variables can wait until the ops have matched, which few do.
    late: Vec<(Ident, TokenStream)>,
    pub bindings: Bindings,
}

impl Way {
    pub fn around(&self, innermost: TokenStream) -> TokenStream {
        self.steps.iter().rev().fold(innermost, |inner, step| quote!(#step { #inner }))
    }

    fn with(mut self, step: TokenStream) -> Self {
        self.steps.push(step);
        self
    }

    fn bind_late_variables(&mut self) {
        for (name, value) in std::mem::take(&mut self.late) {
            let found = Ident::new("__found", name.span());
            self.steps.push(if self.bindings.names.contains(&name) {
                quote_spanned!(at(name.span())=> let #found = #value;
                    if #name == #found && __p::Field(&#name).has_sign_of(&#found))
            } else {
                self.bindings.names.push(name.clone());
                quote!(let #name = #value;)
            });
        }
    }
}

pub(super) struct Matcher<'a> {
    root: &'a Path,
    temporaries: usize,
    /// Checks for the compiler to run.
    pub assertions: Vec<TokenStream>,
}

impl<'a> Matcher<'a> {
    pub fn new(root: &'a Path) -> Self {
        Matcher { root, temporaries: 0, assertions: Vec::new() }
    }

    /// The ways in which `rule` can match the op in the variable `op`.
    pub fn ways(&mut self, rule: &Rule, op: &Ident) -> Vec<Way> {
        let mut start = Way::default();
        start.late.extend(rule.handle.iter().map(|name| (name.clone(), quote!(#op))));
        let mut ways = self.fields(self.root, &rule.root, op, start);
        ways.iter_mut().for_each(Way::bind_late_variables);
        ways
    }

    fn temporary(&mut self, name: &str) -> Ident {
        self.temporaries += 1;
        hidden(name, self.temporaries)
    }

    fn fields(&mut self, kind: &Path, pattern: &OpPattern, op: &Ident, way: Way) -> Vec<Way> {
        if pattern.fields.is_empty() {
            return vec![way];
        }
        let order = self.temporary("order");
        let mut values = Vec::new();
        for (name, pattern) in &pattern.fields {
            let get = quote_spanned!(at(name.span())=> #kind::#name);
            let value =
                quote_spanned!(at(name.span())=> __p::Field(#get(#op, __ir)).in_order(#order));
            values.push((value.clone(), pattern));
            if let Pattern::OriginalType(_, rest) = pattern.without_names() {
                let (field, value) = (name.unraw().to_string(), as_operand(value));
                let ty = quote!(__p::original_type(__rewriter, *#op, #field, #order, #value));
                values.push((ty, rest));
            }
        }
        self.all(values, way.with(quote!(for #order in __p::Orders::of(__ir, #op))))
    }

    fn all(&mut self, values: Vec<(TokenStream, &Pattern)>, way: Way) -> Vec<Way> {
        values.into_iter().fold(vec![way], |ways, (value, pattern)| {
            ways.into_iter().flat_map(|way| self.one(value.clone(), pattern, way)).collect()
        })
    }

    fn one(&mut self, value: TokenStream, pattern: &Pattern, mut way: Way) -> Vec<Way> {
        let inner = self.temporary("value");
        match pattern {
            // The getter is not called, but its name is checked.
            Pattern::Any => vec![way.with(quote!(let _ = || { let _ = #value; };))],
            Pattern::Bind(name, rest) => {
                way.late.push((name.clone(), value.clone()));
                if matches!(**rest, Pattern::Any) { vec![way] } else { self.one(value, rest, way) }
            }
            Pattern::Op(op) => {
                let way = way.with(as_value(&inner, value));
                op.kinds.iter().flat_map(|kind| self.op(kind, op, &inner, way.clone())).collect()
            }
            Pattern::Constant(name, ty) => {
                let constant = self.temporary("constant");
                let ty = ty.as_ref().map_or(quote!(__p::Attribute), |ty| quote!(#ty));
                if let Pattern::Bind(name, _) = &**name {
                    way.bindings.constants.push((name.clone(), inner.clone()));
                    // The replacement may use it up, and the next order of operands needs it again.
                    way.late.push((name.clone(), quote!(::core::clone::Clone::clone(&#constant))));
                }
                let read = quote!(if let __p::Some(#constant) = __p::constant::<#ty>(__ir, #inner));
                vec![way.with(as_value(&inner, value)).with(read)]
            }
            Pattern::Literal(literal) => {
                let test = quote!(if __p::is_literal(__ir, #inner, #literal));
                vec![way.with(as_value(&inner, value)).with(test)]
            }
            Pattern::Type(rest) => {
                let value = as_operand(value);
                self.one(quote!(#value.ty(__ir)), rest, way)
            }
            // It depends on the field and not on its value, so `fields` sees to it.
            Pattern::OriginalType(..) => vec![way],
            Pattern::Some(rest) => {
                let way = way.with(quote!(if let __p::Some(#inner) = #value));
                self.one(quote!(#inner), rest, way)
            }
            Pattern::List(items) => {
                let names: Vec<Ident> = items.iter().map(|_| self.temporary("item")).collect();
                let way = way.with(quote!(if let [#(#names),*] = #value[..]));
                self.all(names.iter().map(|name| quote!(#name)).zip(items).collect(), way)
            }
            Pattern::Rust(pattern) => vec![way.with(quote!(if let #pattern = #value))],
        }
    }

    fn op(&mut self, kind: &Path, pattern: &OpPattern, value: &Ident, way: Way) -> Vec<Way> {
        let (kind, op) = (resolve(kind, self.root), self.temporary("op"));
        let way = way.with(quote!(if let __p::Some(#op) = #value.defined_by::<#kind>(__ir)));
        let is_wanted_result = match &pattern.result {
            Some(result) => quote!(if #kind::#result(#op, __ir) == #value),
            None => {
                self.assertions.push(has_one_result(kind));
                quote!(if __p::has_results(__ir, #op, 1))
            }
        };
        self.fields(kind, pattern, &op, way.with(is_wanted_result))
    }
}

fn as_value(name: &Ident, field: TokenStream) -> TokenStream {
    let value = as_operand(field);
    quote!(let #name = #value;)
}

fn as_operand(field: TokenStream) -> TokenStream {
    quote_spanned!(at(field.span())=> __p::Operand::value(#field))
}

/// Fails the build with `message` unless a `kind` can have `count` results.
pub(super) fn assert_results(
    kind: &Path,
    count: TokenStream,
    span: Span,
    message: String,
) -> TokenStream {
    quote_spanned! {span=>
        const _: () = ::core::assert!(
            __p::counts_agree(<#kind as __p::OpDef>::RESULT_COUNT, #count),
            #message
        );
    }
}

pub(super) fn has_one_result(kind: &Path) -> TokenStream {
    let name = spelling(kind);
    let message =
        format!("`{name}` does not have exactly one result; pick one: `{name} {{{{ .. }}}}.field`");
    assert_results(kind, quote!(1), kind.span(), message)
}

/// The pattern as a value of the core's `Shape`, where `kinds` are the kinds of its op.
pub(super) fn shape(kinds: &[Path], pattern: &OpPattern, root: &Path) -> TokenStream {
    let kinds = kinds.iter().map(|kind| resolve(kind, root));
    let result = match pattern.result.as_ref().map(Ident::to_string) {
        Some(name) => quote!(__p::Some(#name)),
        None => quote!(__p::None),
    };
    let names = pattern.fields.iter().map(|(name, _)| name.to_string());
    let fields = pattern.fields.iter().map(|(_, field)| field_shape(field, root));
    quote! {
        __p::Shape::Op {
            kinds: &[#(<#kinds as __p::OpDef>::info),*],
            result: #result,
            fields: &[#((#names, #fields)),*],
        }
    }
}

fn field_shape(pattern: &Pattern, root: &Path) -> TokenStream {
    let named = |name: &Ident, inner| {
        let name = name.to_string();
        quote!(__p::Shape::Named(#name, &#inner))
    };
    match pattern {
        Pattern::Bind(name, inner) => named(name, field_shape(inner, root)),
        Pattern::Op(op) => shape(&op.kinds, op, root),
        Pattern::Constant(..) | Pattern::Literal(_) => quote!(__p::Shape::Constant),
        Pattern::Some(inner) => field_shape(inner, root),
        Pattern::List(items) => {
            let items = items.iter().map(|item| field_shape(item, root));
            quote!(__p::Shape::List(&[#(#items),*]))
        }
        Pattern::Any | Pattern::Type(_) | Pattern::OriginalType(..) | Pattern::Rust(_) => {
            quote!(__p::Shape::Any)
        }
    }
}
