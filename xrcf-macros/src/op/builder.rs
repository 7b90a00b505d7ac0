//! Emits an op's builder, whose type records which required fields are still missing.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::Ident;
use xrcf_format::op::{Arity, AttrKind, Rule};

use super::accessors;
use super::model::{Field, Op, Value};
use super::schema::small;
use crate::paths::private;

/// A method that gives one field.
struct Setter<'a> {
    field: &'a Field,
    generics: TokenStream,
    input: TokenStream,
    call: TokenStream,
    /// If `insert` may need the field, the state that the builder starts in.
    initial: Option<TokenStream>,
}

pub(super) fn emit(op: &Op) -> TokenStream {
    let setters = setters(op);
    let required: Vec<&Setter> = setters.iter().filter(|setter| setter.initial.is_some()).collect();
    let states: Vec<Ident> = (0..required.len()).map(|i| format_ident!("__S{i}")).collect();
    let (ident, builder) = (&op.ident, format_ident!("{}Builder", op.ident));
    let methods = setters.iter().map(|Setter { field, generics, input, call, .. }| {
        let name = &field.ident;
        let after =
            required.iter().zip(&states).map(|(other, state)| match other.field.ident == *name {
                true => quote!(__p::Given),
                false => quote!(#state),
            });
        quote! {
            #[inline]
            pub fn #name #generics(mut self, value: #input) -> #builder<'a, #(#after),*> {
                self.0.#call;
                #builder(self.0, __p::PhantomData)
            }
        }
    });
    let fields: Vec<&Ident> = required.iter().map(|setter| &setter.field.ident).collect();
    let messages = required.iter().map(|setter| {
        format!("the builder has not been given the field `{}`", setter.field.name())
    });
    let complete = quote!(where #(#states: __has::#fields),*);
    let initial = required.iter().map(|setter| &setter.initial);
    let (visibility, private) = (&op.visibility, private());
    let names: Vec<String> =
        setters.iter().map(|setter| format!("`.{}(..)`", setter.field.name())).collect();
    let doc = format!(
        "Starts to build the op. Give its fields by name ({}), then call `.insert(builder)`, or \
         `.try_insert(builder)` to have the fields checked. `.at(location)` and \
         `.attr(name, value)` are optional.",
        if names.is_empty() { "it has none".to_owned() } else { names.join(", ") }
    );
    quote! {
        #[allow(non_camel_case_types)]
        mod __has {
            #(
                #[diagnostic::on_unimplemented(
                    message = #messages,
                    label = "call the method of that name before this"
                )]
                pub trait #fields {}

                #[diagnostic::do_not_recommend]
                impl #fields for #private::Given {}
            )*
        }

        #[must_use = "call `.insert(builder)` to create the op"]
        #visibility struct #builder<'a, #(#states),*>(__p::Draft<'a>, __p::PhantomData<(#(#states,)*)>);

        #[allow(dead_code, clippy::type_complexity)]
        impl #ident {
            #[doc = #doc]
            #[inline]
            pub fn build<'a>() -> #builder<'a, #(#initial),*> {
                #builder(__p::Draft::new(&__INFO), __p::PhantomData)
            }
        }

        #[allow(dead_code, non_snake_case, clippy::wrong_self_convention, clippy::should_implement_trait)]
        impl<'a, #(#states),*> #builder<'a, #(#states),*> {
            #(#methods)*

            #[inline]
            pub fn at(mut self, location: __p::Location) -> Self {
                self.0.at(location);
                self
            }

            #[inline]
            pub fn attr(mut self, name: &'a str, value: __p::Attribute) -> Self {
                self.0.named_attr(name, value);
                self
            }

            #[inline]
            #[track_caller]
            pub fn insert(self, builder: &mut __p::Builder<'_>) -> #ident #complete {
                #ident(self.0.insert(builder))
            }

            #[inline]
            pub fn try_insert(self, builder: &mut __p::Builder<'_>) -> __p::Result<#ident> #complete {
                self.0.try_insert(builder).map(#ident)
            }

            #[doc(hidden)]
            #[inline]
            pub fn __create(self, builder: &mut __p::Builder<'_>) -> __p::Result<#ident> #complete {
                self.0.create(builder).map(#ident)
            }
        }
    }
}

/// The setter of a field that holds operands, types or successors.
fn list_setter(field: &Field, index: usize, item: TokenStream, method: TokenStream) -> Setter<'_> {
    let index = small(index);
    let (input, call) = match field.arity {
        Arity::One => (item, quote!(#method(#index, [value]))),
        Arity::Optional => {
            (quote!(impl __p::Into<__p::Option<#item>>), quote!(#method(#index, value.into())))
        }
        Arity::Variadic => (
            quote!(impl __p::IntoIterator<Item: __p::Borrow<#item>>),
            quote!(#method(#index, value)),
        ),
        Arity::Nested => (
            quote!(impl __p::IntoIterator<Item: __p::AsRef<[#item]>>),
            quote!(nested_operands(#index, value)),
        ),
    };
    let initial = (field.arity == Arity::One).then(|| quote!(__p::Missing));
    Setter { field, generics: quote!(), input, call, initial }
}

fn setters(op: &Op) -> Vec<Setter<'_>> {
    let mut setters = Vec::new();
    for (index, value) in op.operands.iter().enumerate() {
        setters.push(list_setter(&value.field, index, quote!(__p::Value), quote!(operands)));
    }
    let mut bound = bound_variables(op);
    for (index, value) in op.results.iter().enumerate() {
        let setter = list_setter(&value.field, index, quote!(__p::Type), quote!(result_types));
        setters.push(Setter { initial: result_state(value, &mut bound), ..setter });
    }
    for (slot, attr) in op.declared_attrs() {
        let (generics, input) = accessors::input(attr, quote!(+ 'a));
        let (encoded, slot) = (accessors::encode(attr, quote!(value), quote!(cx)), small(slot));
        let initial = (attr.presence == AttrKind::Required).then(|| quote!(__p::Missing));
        let call = quote!(attr(#slot, move |cx| #encoded));
        setters.push(Setter { field: &attr.field, generics, input, call, initial });
    }
    for (index, successor) in op.successors.iter().enumerate() {
        setters.push(list_setter(&successor.field, index, quote!(__p::Block), quote!(successors)));
    }
    if let Some(region) = op.regions.last().filter(|region| region.field.arity != Arity::One) {
        let (input, call) = (quote!(usize), quote!(region_count(value)));
        setters.push(Setter {
            field: &region.field,
            generics: quote!(),
            input,
            call,
            initial: None,
        });
    }
    setters
}

/// The variables that the operands and attributes of every op bind.
fn bound_variables(op: &Op) -> Vec<usize> {
    let always =
        op.operands.iter().filter(|value| value.is_list || value.field.arity == Arity::One);
    let by_operands = always.filter_map(|value| match value.rule {
        Rule::Variable(variable) => Some(variable),
        Rule::Constraint(_) => None,
    });
    let by_attrs = op.attrs.iter().filter(|attr| attr.presence == AttrKind::Required);
    let defaults = op.variables.iter().zip(0..).filter(|(variable, _)| variable.default.is_some());
    by_operands.chain(by_attrs.filter_map(|attr| attr.binds)).chain(defaults.map(|d| d.1)).collect()
}

/// The state that a result's type starts in, unless it is sure to be inferred.
fn result_state(value: &Value, bound: &mut Vec<usize>) -> Option<TokenStream> {
    if value.field.arity != Arity::One {
        return None;
    }
    let (missing, constraint) = (quote!(__p::Missing), &value.constraint);
    match &value.rule {
        Rule::Variable(variable) if bound.contains(variable) => None,
        Rule::Variable(variable) => {
            bound.push(*variable);
            Some(missing)
        }
        Rule::Constraint(variables) if variables.iter().all(|v| bound.contains(v)) => {
            Some(quote! {
                <__p::Inferred<{ __p::Probe::<#constraint>::INFER.is_some() }> as __p::Start>::State
            })
        }
        Rule::Constraint(_) => Some(missing),
    }
}
