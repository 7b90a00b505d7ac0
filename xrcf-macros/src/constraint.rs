//! `#[constraint]`: a function becomes a type of the same name that implements a constraint trait.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::parse::{ParseStream, Parser};
use syn::{Error, FnArg, ItemFn, LitStr, Pat, Result, ReturnType, Token, Type};

use crate::names::spelling;
use crate::options::{key, set_once, single, unknown};
use crate::paths::private;

/// What a parameter after the context stands for.
#[derive(Clone, Copy, PartialEq)]
enum Parameter {
    Type,
    Types,
    Attribute,
}

fn parameter(input: &FnArg) -> Result<(String, Parameter)> {
    let refusal = || Error::new_spanned(input, "expected a `Type`, a `&[Type]` or an `Attribute`");
    let FnArg::Typed(typed) = input else { return Err(refusal()) };
    let name = match &*typed.pat {
        Pat::Ident(pattern) => pattern.ident.to_string(),
        _ => String::new(),
    };
    match spelling(&typed.ty) {
        text if text.ends_with("Type]") => Ok((name, Parameter::Types)),
        text if text.ends_with("Type") => Ok((name, Parameter::Type)),
        text if text.ends_with("Attribute") => Ok((name, Parameter::Attribute)),
        _ => Err(refusal()),
    }
}

pub(crate) fn expand(args: TokenStream, item: TokenStream) -> Result<TokenStream> {
    let usage = "say in words what meets the constraint: `#[constraint(\"an even width\")]`";
    let options = |input: ParseStream| {
        let words: LitStr = input.parse().map_err(|error| Error::new(error.span(), usage))?;
        input.parse::<Option<Token![,]>>()?;
        Ok((words, input.parse::<TokenStream>()?))
    };
    let ((words, rest), mut within) = (options.parse2(args)?, None::<Type>);
    let options = syn::meta::parser(|meta| match key(&meta).as_str() {
        "within" => set_once(&meta, &mut within, single(&meta)?),
        _ => Err(unknown(&meta, &["within"])),
    });
    options.parse2(rest)?;
    let mut function: ItemFn = syn::parse2(item)?;
    let mut parameters =
        function.sig.inputs.iter().skip(1).map(parameter).collect::<Result<Vec<_>>>()?;
    let output = match &function.sig.output {
        ReturnType::Type(_, ty) => spelling(ty),
        ReturnType::Default => String::new(),
    };
    let subject = (output == "bool" && !parameters.is_empty()).then(|| parameters.remove(0).1);

    let mut text = words.value();
    let (mut generics, mut bounds, mut parts, mut arguments) = (vec![], vec![], vec![], vec![]);
    for (index, (name, parameter)) in parameters.iter().enumerate() {
        text = text.replace(&format!("{{{name}}}"), &format!("{{{index}}}"));
        let generic = format_ident!("T{index}");
        let (bound, part, argument) = match parameter {
            Parameter::Type => {
                (quote!(Infer), quote!(describe), quote!(#generic::infer(cx, variables)?))
            }
            Parameter::Types => (
                quote!(InferList),
                quote!(describe_list),
                quote!(&__p::infer_list::<#generic>(cx, variables)?),
            ),
            Parameter::Attribute => {
                (quote!(AttrArgument), quote!(describe), quote!(#generic::attribute(variables)?))
            }
        };
        bounds.push(quote!(#generic: __p::#bound));
        parts.push(quote!(#generic::#part()));
        arguments.push(argument);
        generics.push(generic);
    }

    let (docs, others) = function.attrs.drain(..).partition(|attr| attr.path().is_ident("doc"));
    let (docs, private): (Vec<_>, _) = (docs, private());
    function.attrs = others;
    let visibility = std::mem::replace(&mut function.vis, syn::Visibility::Inherited);
    let ident = std::mem::replace(&mut function.sig.ident, format_ident!("__constraint"));
    let header =
        |constraint| quote!(impl<#(#bounds),*> __p::#constraint for #ident<#(#generics),*>);
    let description = quote!(__p::Description::Text(#text, ::std::vec![#(#parts),*]));
    let accepts = |constraint: TokenStream, subject, body| {
        let wider = within.as_ref().map(|wider| quote!(<#wider as __p::#constraint>));
        let (check, describe) = (wider.iter(), wider.iter());
        let native = if constraint.to_string() == "TypeConstraint" {
            quote!(of_types)
        } else {
            quote!(of_attrs)
        };
        let data =
            wider.as_ref().map_or(quote!(__p::Constraint::Any), |it| quote!(#it::CONSTRAINT));
        let this = quote!(<Self as __p::#constraint>);
        let header = header(constraint);
        quote! {
            #header {
                const CONSTRAINT: __p::Constraint =
                    __p::Constraint::Native(&__p::Native::#native(#this::accepts, #this::describe, #data));
                #[inline]
                fn accepts(cx: &__p::Context, subject: __p::#subject, variables: &__p::Variables) -> bool {
                    #(if !#check::accepts(cx, subject, variables) { return false; })*
                    #body
                }

                fn describe() -> __p::Description {
                    #description #(.within(#describe::describe()))*
                }
            }
        }
    };
    // A relation to something that the op lacks holds.
    let holds = quote! {
        let holds = || __p::Some(__constraint(cx, subject, #(#arguments),*));
        holds().unwrap_or(true)
    };
    let inferred = quote!(__constraint(cx, #(#arguments),*));
    let impls = match subject {
        Some(Parameter::Type) => accepts(quote!(TypeConstraint), quote!(Type), holds),
        Some(Parameter::Attribute) => accepts(quote!(AttrConstraint), quote!(Attribute), holds),
        None if output.starts_with("Option<Vec<") => {
            let header = header(quote!(InferList));
            quote! {
                #header {
                    fn infer_list(cx: &__p::Context, variables: &__p::Variables, types: &mut __p::Vec<__p::Type>) -> __p::Option<()> {
                        types.extend(#inferred?);
                        __p::Some(())
                    }

                    fn describe_list() -> __p::Description {
                        #description
                    }
                }
            }
        }
        None if output.starts_with("Option<") => {
            let body = quote! {
                let holds = || __p::Some(#inferred == __p::Some(subject));
                holds().unwrap_or(true)
            };
            let (accepts, header) =
                (accepts(quote!(TypeConstraint), quote!(Type), body), header(quote!(Infer)));
            quote! {
                #accepts
                #header {
                    #[inline]
                    fn infer(cx: &__p::Context, variables: &__p::Variables) -> __p::Option<__p::Type> {
                        #inferred
                    }
                }
            }
        }
        _ => {
            let message = "a constraint takes a `&Context`, then either a `Type` or `Attribute` and \
                           returns `bool`, or it returns `Option<Type>` or `Option<Vec<Type>>`";
            return Err(Error::new(ident.span(), message));
        }
    };
    let body = (!generics.is_empty())
        .then(|| quote!(<#(#generics),*>(#private::PhantomData<(#(#generics,)*)>)));
    Ok(quote! {
        #(#docs)*
        #[derive(Debug)]
        #visibility struct #ident #body;

        const _: () = {
            use #private as __p;

            #[inline]
            #function

            #[allow(unused_variables)]
            const _: () = { #impls };
        };
    })
}
