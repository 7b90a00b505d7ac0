//! The arguments of `#[op(...)]`.

use proc_macro2::{Span, TokenStream};
use syn::meta::ParseNestedMeta;
use syn::parse::Parser;
use syn::{Ident, LitStr, Path, Type};

use crate::errors::Errors;
use crate::names::spelling;
use crate::options::{key, list, set_once, single, text, unknown};

#[derive(Default)]
pub(super) struct Options {
    pub(super) dialect: Option<Path>,
    pub(super) name: Option<LitStr>,
    pub(super) format: Option<LitStr>,
    pub(super) impls: Vec<Path>,
    /// Ops, and interfaces as `dyn Trait`.
    pub(super) parents: Vec<Type>,
    pub(super) default_dialect: Option<Path>,
    pub(super) effects: Vec<Ident>,
    pub(super) equal_variadics: bool,
    pub(super) operand_sizes: bool,
    pub(super) result_sizes: bool,
    pub(super) camel_case: bool,
    pub(super) greedy: bool,
    pub(super) infer_results: bool,
    pub(super) example: Option<LitStr>,
}

const KNOWN: &[&str] = &[
    "dialect",
    "name",
    "format",
    "impls",
    "parent",
    "default_dialect",
    "effects",
    "equal_variadics",
    "operand_sizes",
    "result_sizes",
    "class",
    "camel_case",
    "greedy",
    "infer_results",
    "example",
];

/// Adds what is not in `list` yet, since an op may repeat what its class says.
fn add_new<T: quote::ToTokens>(list: &mut Vec<T>, items: Vec<T>) {
    for item in items {
        if list.iter().all(|known| spelling(known) != spelling(&item)) {
            list.push(item);
        }
    }
}

/// Reads the `(Read, Write)` of `effects`.
pub(super) fn effects(meta: &ParseNestedMeta) -> syn::Result<Vec<Ident>> {
    let kinds: Vec<Ident> = list(meta)?;
    let is_known =
        |kind: &Ident| ["Read", "Write", "Allocate", "Free"].iter().any(|known| kind == known);
    match kinds.iter().find(|kind| !is_known(kind)) {
        Some(kind) => {
            Err(syn::Error::new(kind.span(), "expected `Read`, `Write`, `Allocate` or `Free`"))
        }
        None => Ok(kinds),
    }
}

impl Options {
    pub(super) fn parse(args: TokenStream, errors: &mut Errors) -> Self {
        let mut options = Self::default();
        let parser = syn::meta::parser(|meta| {
            match key(&meta).as_str() {
                "dialect" => set_once(&meta, &mut options.dialect, single(&meta)?)?,
                "name" => set_once(&meta, &mut options.name, text(&meta)?)?,
                "format" => set_once(&meta, &mut options.format, text(&meta)?)?,
                "impls" => add_new(&mut options.impls, list(&meta)?),
                "parent" => add_new(&mut options.parents, list(&meta)?),
                "default_dialect" => set_once(&meta, &mut options.default_dialect, single(&meta)?)?,
                "effects" => add_new(&mut options.effects, effects(&meta)?),
                "camel_case" => options.camel_case = true,
                "greedy" => options.greedy = true,
                "infer_results" => options.infer_results = true,
                "example" => set_once(&meta, &mut options.example, text(&meta)?)?,
                "equal_variadics" => options.equal_variadics = true,
                "operand_sizes" => options.operand_sizes = true,
                "result_sizes" => options.result_sizes = true,
                _ => return Err(unknown(&meta, KNOWN)),
            }
            Ok(())
        });
        errors.check(parser.parse2(args));
        options
    }

    /// Reports a missing `dialect` or `name`, unless an earlier mistake may have hidden them.
    pub(super) fn require_name(&self, errors: &mut Errors) {
        if !errors.is_empty() {
            return;
        }
        if self.dialect.is_none() {
            errors.at(Span::call_site(), "the op has no dialect; add `dialect(MyDialect)`");
        }
        if self.name.is_none() {
            errors.at(Span::call_site(), "the op has no name; add `name = \"my_op\"`");
        }
    }

    /// Whether `impls(..)` names this trait.
    pub(super) fn lists(&self, name: &str) -> bool {
        self.impls.iter().any(|path| path.segments.last().is_some_and(|last| last.ident == name))
    }
}
