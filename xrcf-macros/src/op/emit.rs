//! Emits an op's handle and its table. The tables hold data; the logic lives in the core.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{LitStr, Path, parse_quote};
use xrcf_format::op::{Argument, Arity, Part};

use super::model::{OPERAND_SIZES, Op, Value};
use super::{accessors, builder, format, rustdoc, schema};
use crate::dialect::{alias, claim_name};
use crate::docs::doc_text;
use crate::paths::private;

/// `is_valid` is false after a mistake, when the build fails anyway and no table is needed.
pub(super) fn emit(op: &Op, is_valid: bool) -> TokenStream {
    let Op { attributes, visibility, ident, .. } = op;
    let private = private();
    let reference = rustdoc::reference(op);
    let impls = impls(op);
    let table = match (&op.options.dialect, &op.options.name) {
        (Some(dialect), Some(name)) if is_valid => table(op, dialect, name, &impls),
        _ => quote!(
            use __p::STUB as __INFO;
        ),
    };
    let accessors = accessors::emit(op);
    let (build, builder) = builder::emit(op);
    let branch = derives_branch(op).then(|| quote!(impl __p::BranchOp for #ident {}));
    let has_fixed_results = op.results.iter().all(|result| result.field.arity == Arity::One);
    let result_count = has_fixed_results.then_some(op.results.len()).into_iter();
    let (effects, names) = (effects(op), result_names(op));
    let silence = (!is_valid).then(|| quote!(#[allow(unused)]));
    quote! {
        #(#attributes)*
        #[doc = #reference]
        #[derive(Clone, Copy, PartialEq, Hash, Debug)]
        #visibility struct #ident(#private::Op);

        #silence
        const _: () = {
            use #private as __p;
            #[allow(unused_imports)]
            use __p::Absent as _;

            #table

            impl ::core::cmp::Eq for #ident {}

            impl ::core::ops::Deref for #ident {
                type Target = __p::Op;

                #[inline]
                fn deref(&self) -> &__p::Op {
                    &self.0
                }
            }

            impl __p::OpDef for #ident {
                #(const RESULT_COUNT: usize = #result_count;)*
                const INFO: &'static __p::OpInfo = &__INFO;

                #[inline]
                fn from_op_unchecked(op: __p::Op) -> Self {
                    Self(op)
                }
            }

            #(impl __p::Lists<dyn #impls> for #ident {})*
            #branch
            #names
            #effects
            #[allow(dead_code, non_snake_case, clippy::all)]
            impl #ident {
                #accessors
                #build
            }
            #builder
        };
    }
}

fn derives_branch(op: &Op) -> bool {
    !op.successors.is_empty() && !op.options.lists("BranchOp")
}

fn derives_effects(op: &Op) -> bool {
    op.effects().next().is_some() && !op.options.lists("MemoryEffects")
}

fn effects(op: &Op) -> Option<TokenStream> {
    let ident = &op.ident;
    let effects = op.effects().map(|(kind, field)| {
        let field = field.map(|(side, index)| (format::side(side), index));
        let field = schema::optional(field.map(|(side, index)| quote!((#side, #index))));
        quote!((__p::EffectKind::#kind, #field))
    });
    derives_effects(op).then(|| {
        quote! {
            impl __p::MemoryEffects for #ident {
                fn effects(self, ir: &__p::Ir) -> __p::Vec<__p::Effect> {
                    __p::declared_effects(ir, self.0, &[#(#effects),*])
                }
            }
        }
    })
}

/// The `NameResults` of an op with a `#[result(name = "..")]`. Its other results go by their fields.
fn result_names(op: &Op) -> Option<TokenStream> {
    let ident = &op.ident;
    let names = op.results.iter().map(|it| it.hint.as_ref().map_or(it.field.name(), LitStr::value));
    op.results.iter().any(|result| result.hint.is_some()).then(|| {
        quote! {
            impl __p::NameResults for #ident {
                fn name_results(self, ir: &__p::Ir, hints: &mut __p::NameHints<'_>) {
                    __p::name_fields(ir, self.0, hints, &[#(#names),*]);
                }
            }
        }
    })
}

/// What `impls(..)` lists, and what the fields imply.
fn impls(op: &Op) -> Vec<Path> {
    let mut impls = op.options.impls.clone();
    if op.is_terminator() && !op.options.lists("Terminator") {
        impls.push(parse_quote!(__p::Terminator));
    }
    if derives_branch(op) {
        impls.push(parse_quote!(__p::BranchOp));
    }
    if derives_effects(op) {
        impls.push(parse_quote!(__p::MemoryEffects));
    }
    impls
}

/// For a constant op, the extension that folds it to its only attribute, or else the check that it has
/// a fold of its own.
fn constant_fold(op: &Op) -> (Option<TokenStream>, Option<TokenStream>) {
    let ident = &op.ident;
    match op.declared_attrs().collect::<Vec<_>>()[..] {
        _ if !op.options.lists("ConstantLike") => (None, None),
        [(slot, _)] => (Some(quote!(__p::fold_to_slot::<#slot>(),)), None),
        _ => {
            let message = "a `ConstantLike` op needs exactly one attribute, or an `impl Fold` that gives its value";
            let has_fold = quote!(__p::Probe::<#ident>::FOLD.is_present());
            (None, Some(quote_spanned!(ident.span()=> ::core::assert!(#has_fold, #message);)))
        }
    }
}

/// For an op with `custom<ImplicitSSAName>($name)`, the extension that names its result.
fn implicit_name(op: &Op) -> Option<TokenStream> {
    op.program.as_ref()?.customs.iter().find_map(|custom| match custom.arguments[..] {
        [Argument::Part(Part::Attr(slot))] if custom.name.ends_with("ImplicitSSAName") => {
            Some(quote!(__p::name_after_attr::<#slot>(),))
        }
        _ => None,
    })
}

fn table(op: &Op, dialect: &Path, name: &LitStr, impls: &[Path]) -> TokenStream {
    let ident = &op.ident;
    let (dialect, alias) = &alias(dialect);
    let doc = doc_text(&op.attributes);
    let (slots, schema) = (schema::slots(op), schema::schema(op, impls));
    let default_dialect = schema::optional(
        op.options.default_dialect.as_ref().map(|path| quote!(<#path as __p::Dialect>::NAME)),
    );
    let syntax = match &op.program {
        Some(program) => {
            let written = program.written_attrs.iter().filter_map(|slot| op.attrs.get(*slot));
            let (kinds, is_partial) = (written.map(|attr| &attr.kind), program.is_partial);
            quote!(__p::PARSE, __p::PRINT, __p::can_print(#is_partial, &[#(<#kinds as __p::AttrKind>::TABLE),*]))
        }
        None => quote! {
            __p::Probe::<#ident>::PARSE, __p::Probe::<#ident>::PRINT, __p::Probe::<#ident>::CAN_PRINT
        },
    };
    let sizes = op.slot(OPERAND_SIZES).map(|_| quote!(__p::IMPLY_SIZES,));
    let provided = impls.iter().map(|path| quote_spanned!(path.span()=> <dyn #path as __p::Provides<#ident>>::TABLE, __p::verify_extension::<dyn #path, #ident>()));
    let verify_fields = match (op.regions.is_empty(), op.options.parents.is_empty()) {
        (true, true) => quote!(VERIFY_FIELDS),
        (true, false) => quote!(VERIFY_FIELDS_AND_PARENT),
        (false, _) => quote!(VERIFY_FIELDS_AND_REGIONS),
    };
    let needs = op.options.impls.iter().map(|path| {
        quote_spanned! {path.span()=>
            if let __p::Some(why) = __p::contradiction::<dyn #path>(&__SCHEMA, &__INFO) {
                ::core::panic!("{}", why)
            }
        }
    });
    let obligations = format::obligations(op);
    let one_syntax = op.options.format.as_ref().map(|format| {
        quote_spanned! {format.span()=>
            ::core::assert!(
                !__p::Probe::<#ident>::HAS_SYNTAX,
                "the op has both a format and an `impl Syntax`; remove one"
            );
        }
    });
    let is_single = |result: &Value| result.field.arity == Arity::One;
    let field_names = (op.results.len() > 1 && op.results.iter().all(is_single))
        .then(|| quote!(__p::NAME_AFTER_FIELDS,));
    let (reading_check, implicit_name) = (format::reading_check(op), implicit_name(op));
    let verify_inferred = op.options.infer_results.then(|| quote!(__p::VERIFY_INFERRED,));
    let (constant_fold, constant_folds) = constant_fold(op);
    let listed = quote_spanned!(ident.span()=> __p::assert_listed::<#ident, #dialect>(););
    let claim = claim_name(dialect, "op", name);
    let prefix = quote_spanned!(dialect.span()=> <#dialect as __p::Dialect>);
    let cell = op.program.is_some().then(|| {
        quote!(
            static __FORMAT: __p::FormatCell = __p::FormatCell::new();
        )
    });
    let name_room = name.value().len() + 64;
    // They are searched in order, so those that are asked for most often come first.
    let extensions = quote! {
            __p::Extension::new(&__SCHEMA),
            __p::Probe::<#ident>::FOLD,
            #constant_fold
            __p::Probe::<#ident>::EVALUATE,
            __p::#verify_fields,
            #(#provided,)*
            __p::Probe::<#ident>::VERIFY,
            #verify_inferred
            #syntax, #sizes
            #reading_check
            __p::Probe::<#ident>::EMPTY_FOLD,
            __p::Probe::<#ident>::RESULT_NAMES,
            #implicit_name
            #field_names
            __p::Probe::<#ident>::ARGUMENT_NAMES,
    };
    // Each item costs time in every build, so the checks are statements of the constant around them.
    quote! {
        #alias
        #cell
        static __SCHEMA: __p::OpSchema = #schema;
        static __INFO: __p::OpInfo = __p::OpInfo::__new(
            __p::text(&__p::dotted::<#name_room>(#prefix::NAME, #name)),
            #prefix::info,
            #doc,
            &[#(#slots),*],
            #default_dialect,
            __p::present(&__p::present_first([#extensions])),
        );
        #claim
        #listed
        #one_syntax
        #constant_folds
        #(#needs)*
        #obligations
    }
}
