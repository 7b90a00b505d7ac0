//! Emits an op's builder, whose type records which required fields are still missing.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::Ident;
use xrcf_format::op::{Arity, AttrKind, Rule};

use super::accessors;
use super::model::{Field, Op, Value};
use super::schema::small;

/// A method that gives one field.
struct Setter<'a> {
    field: &'a Field,
    generics: TokenStream,
    input: TokenStream,
    call: TokenStream,
    /// If `insert` may need the field, the state that the builder starts in.
    initial: Option<TokenStream>,
    /// How `OpDef::create` takes the field, if it does.
    positional: Option<Positional>,
}

/// One of the values that `OpDef::create` takes.
struct Positional {
    /// Its type, or if `is_generic`, the bounds on that.
    ty: TokenStream,
    is_generic: bool,
    call: TokenStream,
    /// Whether it is a result type that only the constraint knows to be inferred or not.
    may_be_inferred: bool,
}

/// What a result's type needs from whoever builds the op.
enum ResultType {
    Inferred,
    Required,
    /// That depends on its constraint, which another crate may define.
    Unknown(TokenStream),
}

/// The trait that holds once the builder has been given `field`. Its message names the field.
fn has(field: &Field) -> Ident {
    format_ident!("__Has_{}", field.name(), span = field.ident.span())
}

/// The op's method `build`, and the items of its builder.
pub(super) fn emit(op: &Op) -> (TokenStream, TokenStream) {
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
    let fields: Vec<Ident> = required.iter().map(|setter| has(setter.field)).collect();
    let messages = required.iter().map(|setter| {
        format!("the builder has not been given the field `{}`", setter.field.name())
    });
    let complete = quote!(where #(#states: #fields),*);
    let initial = required.iter().map(|setter| &setter.initial);
    let visibility = &op.visibility;
    let names: Vec<String> =
        setters.iter().map(|setter| format!("`.{}(..)`", setter.field.name())).collect();
    let doc = format!(
        "Starts to build the op. Give its fields by name ({}), then call `.insert(builder)`, or \
         `.try_insert(builder)` to have the fields checked, or `.create(builder)` for its only \
         result. `.at(location)` and `.attr(name, value)` are optional.\n\n\
         The short form is `{ident}::create(builder, {})`.",
        if names.is_empty() { "it has none".to_owned() } else { names.join(", ") },
        short_form_doc(op, &setters),
    );
    let (output, finish) = match &op.results[..] {
        // An op whose result may follow from its regions has none until they are filled.
        _ if op.options.infer_results && !op.regions.is_empty() => {
            (quote!(#ident), quote!(insert_for_op))
        }
        [only] if only.field.arity == Arity::One => (quote!(__p::Value), quote!(insert_for_value)),
        _ => (quote!(#ident), quote!(insert_for_op)),
    };
    // A field of that name has the first claim.
    let create = setters.iter().all(|setter| setter.field.name() != "create").then(|| {
        quote! {
            #[inline]
            #[track_caller]
            pub fn create(self, builder: &mut __p::Builder<'_>) -> #output #complete {
                self.0.#finish(builder)
            }
        }
    });
    let short_forms = short_forms(op, &setters, &output, &finish);
    let build = quote! {
        #[doc = #doc]
        #[inline]
        pub fn build<'a>() -> #builder<'a, #(#initial),*> {
            #builder(__p::PendingOp::new(&__INFO), __p::PhantomData)
        }
    };
    let items = quote! {
        #(
            #[allow(non_camel_case_types)]
            #[diagnostic::on_unimplemented(
                message = #messages,
                label = "call the method of that name before this"
            )]
            pub trait #fields {}

            #[diagnostic::do_not_recommend]
            impl #fields for __p::Given {}
        )*

        #[must_use = "call `.insert(builder)` to create the op"]
        #visibility struct #builder<'a, #(#states),*>(pub __p::PendingOp<'a>, __p::PhantomData<(#(#states,)*)>);

        #[allow(dead_code, non_snake_case, clippy::all)]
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

            #create

            #[inline]
            pub fn try_insert(self, builder: &mut __p::Builder<'_>) -> __p::Result<#ident> #complete {
                self.0.try_insert_as(builder)
            }

        }

        #short_forms
    };
    (build, items)
}

/// The fields that `OpDef::create` takes, in the order of the struct.
fn positional<'s>(op: &Op, setters: &'s [Setter]) -> Vec<(&'s Setter<'s>, &'s Positional)> {
    let find = |name: &Ident| setters.iter().find(|setter| setter.field.ident == *name);
    let fields = op.field_order.iter().filter_map(find);
    fields.filter_map(|setter| Some((setter, setter.positional.as_ref()?))).collect()
}

fn short_form_doc(op: &Op, setters: &[Setter]) -> String {
    let name = |(setter, how): (&Setter, &Positional)| match how.may_be_inferred {
        true => format!("{} /* unless inferred */", setter.field.name()),
        false => setter.field.name(),
    };
    let names: Vec<String> = positional(op, setters).into_iter().map(name).collect();
    if names.len() == 1 { names.concat() } else { format!("({})", names.join(", ")) }
}

/// The impls behind `OpDef::create`: with all result types, and without those that may be inferred.
fn short_forms(
    op: &Op,
    setters: &[Setter],
    output: &TokenStream,
    finish: &TokenStream,
) -> TokenStream {
    let (ident, all) = (&op.ident, positional(op, setters));
    let emit = |fields: &[(&Setter, &Positional)], form: TokenStream, conditions: TokenStream| {
        let (mut generics, mut types) = (Vec::new(), Vec::new());
        for (_, Positional { ty, is_generic, .. }) in fields {
            let parameter = format_ident!("__A{}", generics.len());
            types.push(if *is_generic { quote!(#parameter) } else { ty.clone() });
            generics.extend(is_generic.then(|| quote!(#parameter: #ty)));
        }
        let calls = fields.iter().enumerate().map(|(index, (_, Positional { call, .. }))| {
            let member = (fields.len() > 1).then(|| syn::Index::from(index)).into_iter();
            quote!(let value = fields #(.#member)*; pending.#call;)
        });
        let tuple = if let [only] = &types[..] { only.clone() } else { quote!((#(#types),*)) };
        quote! {
            impl<#(#generics),*> __p::Create<#tuple, __p::#form> for #ident #conditions {
                type Output = #output;

                #[inline]
                #[track_caller]
                #[allow(unused_mut, unused_variables)]
                fn create_from(builder: &mut __p::Builder<'_>, fields: #tuple) -> #output {
                    let mut pending = __p::PendingOp::new(&__INFO);
                    #(#calls)*
                    pending.#finish(builder)
                }
            }
        }
    };
    let whole = emit(&all, quote!(WithTypes), quote!());
    let (inferred, rest): (Vec<(&Setter, &Positional)>, Vec<_>) =
        all.iter().copied().partition(|(_, how)| how.may_be_inferred);
    let shorter = (!inferred.is_empty()).then(|| {
        // `for<'a>` puts the check off until the impl is used.
        let conditions = inferred.iter().map(|(Setter { field, initial, .. }, _)| {
            let has = has(field);
            quote!(for<'a> #initial: #has)
        });
        emit(&rest, quote!(WithoutTypes), quote!(where #(#conditions),*))
    });
    quote!(#whole #shorter)
}

/// The setter of a field that holds operands, types or successors.
fn list_setter(field: &Field, index: usize, item: TokenStream, method: TokenStream) -> Setter<'_> {
    let index = small(index);
    let (input, call) = match field.arity {
        Arity::One => {
            let one = format_ident!("{}", method.to_string().trim_end_matches('s'));
            (item.clone(), quote!(#one(#index, value)))
        }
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
    let positional = match field.arity {
        Arity::One => Some((input.clone(), false, call.clone())),
        Arity::Variadic => {
            Some((quote!(__p::AsRef<[#item]>), true, quote!(#method(#index, value.as_ref()))))
        }
        Arity::Optional | Arity::Nested => None,
    };
    let positional = positional.map(|(ty, is_generic, call)| Positional {
        ty,
        is_generic,
        call,
        may_be_inferred: false,
    });
    Setter { field, generics: quote!(), input, call, initial, positional }
}

fn setters(op: &Op) -> Vec<Setter<'_>> {
    let mut setters = Vec::new();
    for (index, value) in op.operands.iter().enumerate() {
        setters.push(list_setter(&value.field, index, quote!(__p::Value), quote!(operands)));
    }
    let mut bound = bound_variables(op);
    for (index, value) in op.results.iter().enumerate() {
        let setter = list_setter(&value.field, index, quote!(__p::Type), quote!(result_types));
        let needs = result_type(value, &mut bound);
        setters.push(match if op.options.infer_results { ResultType::Inferred } else { needs } {
            ResultType::Inferred => Setter { initial: None, positional: None, ..setter },
            ResultType::Required => setter,
            ResultType::Unknown(state) => Setter {
                initial: Some(state),
                positional: setter.positional.map(|it| Positional { may_be_inferred: true, ..it }),
                ..setter
            },
        });
    }
    for (slot, attr) in op.declared_attrs() {
        let (generics, input) = accessors::input(attr, quote!(+ 'a));
        let (encoded, slot) = (accessors::encode(attr, quote!(value), quote!(cx)), small(slot));
        let initial = (attr.presence == AttrKind::Required).then(|| quote!(__p::Missing));
        let call = quote!(attr(#slot, move |cx| #encoded));
        let kind = &attr.kind;
        let positional = initial.is_some().then(|| Positional {
            ty: quote!(__p::IntoAttr<#kind>),
            is_generic: true,
            call: call.clone(),
            may_be_inferred: false,
        });
        setters.push(Setter { field: &attr.field, generics, input, call, initial, positional });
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
            positional: None,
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

fn result_type(value: &Value, bound: &mut Vec<usize>) -> ResultType {
    let (constraint, is_single) = (&value.constraint, value.field.arity == Arity::One);
    match &value.rule {
        Rule::Variable(variable) if (is_single || value.is_list) && bound.contains(variable) => {
            ResultType::Inferred
        }
        _ if !is_single => ResultType::Required,
        Rule::Variable(variable) => {
            bound.push(*variable);
            ResultType::Required
        }
        Rule::Constraint(variables) if variables.iter().all(|v| bound.contains(v)) => {
            ResultType::Unknown(quote! {
                <__p::Inferred<{ __p::Probe::<#constraint>::INFER.is_some() }> as __p::Start>::State
            })
        }
        Rule::Constraint(_) => ResultType::Required,
    }
}
