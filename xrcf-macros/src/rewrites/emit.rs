//! Emits a function for each rule, a `Fold` for each op with `fold` rules, and the collector.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::Path;

use super::matcher::{Matcher, hidden, shape};
use super::replacer::Replacer;
use super::syntax::{Header, Rule, Rules, spelling};
use crate::paths::private;

pub(super) fn rules(rules: &Rules) -> TokenStream {
    let (folds, patterns): (Vec<&Rule>, Vec<&Rule>) = rules.rules.iter().partition(|it| it.is_fold);
    let mut by_root: Vec<(&Path, Vec<&Rule>)> = Vec::new();
    for rule in folds {
        for root in &rule.root.kinds {
            match by_root.iter_mut().find(|(known, _)| spelling(known) == spelling(root)) {
                Some((_, rules)) => rules.push(rule),
                None => by_root.push((root, vec![rule])),
            }
        }
    }
    let folds = by_root.iter().map(|(root, rules)| fold(root, rules));
    let collector = rules.collector.as_ref().map(|header| collector(header, &patterns));
    let patterns = patterns.iter().map(|rule| pattern(rule));
    quote!(#collector #(#patterns)* #(#folds)*)
}

/// Stands in for a rule with a mistake, so that its users still compile.
pub(super) fn stub(Header { attributes, visibility, name }: &Header) -> TokenStream {
    let private = private();
    quote! {
        #(#attributes)*
        #[allow(dead_code)]
        #visibility fn #name(_: #private::Op, _: &mut #private::rules::Rewriter<'_>) -> bool { false }
    }
}

/// Statements that return if `rule` applies to the `root` in `op0`. `__ir` is a folder.
fn body(rule: &Rule, root: &Path) -> TokenStream {
    let (op, mut matcher) = (hidden("op", 0), Matcher::new(root));
    let ways = matcher.ways(rule, &op);
    let mut assertions = matcher.assertions;
    let ways = ways.iter().map(|way| {
        way.around(Replacer::new(rule, root, &op, &way.bindings, &mut assertions).emit())
    });
    let ways: Vec<TokenStream> = ways.collect();
    // In a family of rules under `macro_rules!`, `ir` has to be the one that the guard can see.
    let ir = format_ident!("ir", span = rule.guard.as_ref().map_or(rule.arrow, |it| it.0.span));
    quote! {
        #(#assertions)*
        #[allow(unused_variables)]
        let #ir = __ir;
        #(#ways)*
    }
}

fn prologue() -> TokenStream {
    let private = private();
    quote! {
        use #private::rules as __p;
        #[allow(unused_imports)]
        use __p::AsItIs as _;
    }
}

fn lints() -> TokenStream {
    quote!(#[allow(irrefutable_let_patterns, unused_parens, clippy::redundant_closure_call, clippy::never_loop)])
}

fn pattern(rule: &Rule) -> TokenStream {
    let Header { attributes, visibility, name } = &rule.header;
    let (private, op, prologue, lints) = (private(), hidden("op", 0), prologue(), lints());
    let (root, attempts) = match &rule.root.kinds[..] {
        [root] => (quote!(#root), body(rule, root)),
        roots => {
            let bodies = roots.iter().map(|root| body(rule, root));
            let attempts = quote!(#(if let __p::Some(#op) = #op.get::<#roots>(__ir) { #bodies })*);
            (quote!(#private::Op), attempts)
        }
    };
    let argument = if *name == "op" { hidden("op", 0) } else { format_ident!("op") };
    quote! {
        #(#attributes)*
        #lints
        #visibility fn #name(#argument: #root, __rewriter: &mut #private::rules::Rewriter<'_>) -> bool {
            #prologue
            let (#op, __ir) = (#argument, &__p::Folder::new(__rewriter));
            #attempts
            false
        }
    }
}

fn fold(root: &Path, rules: &[&Rule]) -> TokenStream {
    let (op, prologue, lints) = (hidden("op", 0), prologue(), lints());
    let names: Vec<_> = rules.iter().map(|rule| format_ident!("__{}", rule.header.name)).collect();
    let texts = rules.iter().map(|rule| rule.header.name.to_string());
    let attributes = rules.iter().map(|rule| &rule.header.attributes);
    let bodies = rules.iter().map(|rule| body(rule, root));
    let shapes = rules.iter().map(|rule| shape(std::slice::from_ref(root), &rule.root, root));
    quote! {
        const _: () = {
            #prologue
            #(
                #(#attributes)*
                #lints
                #[inline]
                fn #names(#op: #root, __ir: &__p::Folder<'_>) -> __p::Option<__p::Folded> {
                    #bodies
                    __p::None
                }
            )*

            impl __p::Fold for #root {
                const RULES: &'static [__p::FoldRule] = &[#(
                    __p::FoldRule::new(#texts, &#shapes, |op, folder| #names(op.get(folder)?, folder))
                ),*];

                fn fold(self, folder: &__p::Folder<'_>) -> __p::Option<__p::Folded> {
                    __p::None #(.or_else(|| #names(self, folder)))*
                }
            }
        };
    }
}

fn collector(Header { attributes, visibility, name }: &Header, rules: &[&Rule]) -> TokenStream {
    let private = private();
    let additions = rules.iter().flat_map(|rule| {
        rule.root.kinds.iter().map(|root| {
            let (name, text) = (&rule.header.name, rule.header.name.to_string());
            let shape = shape(std::slice::from_ref(root), &rule.root, root);
            quote! {
                __p::Pattern::new(#text, #name)
                    .only_for(<#root as __p::OpDef>::info())
                    .with_shape(const { &#shape })
            }
        })
    });
    quote! {
        #(#attributes)*
        #visibility fn #name(__patterns: &mut #private::rules::PatternSet) {
            #[allow(unused_imports)]
            use #private::rules as __p;
            #(__patterns.push(#additions);)*
        }
    }
}
