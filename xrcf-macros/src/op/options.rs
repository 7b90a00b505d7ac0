//! The arguments of `#[op(...)]`.

use proc_macro2::{Span, TokenStream};
use syn::meta::ParseNestedMeta;
use syn::parse::Parser;
use syn::{Ident, LitStr, Path};

use crate::errors::Errors;
use crate::options::{key, list, set_once, single, text, unknown};

#[derive(Default)]
pub(super) struct Options {
    pub(super) dialect: Option<Path>,
    pub(super) name: Option<LitStr>,
    pub(super) format: Option<LitStr>,
    pub(super) impls: Vec<Path>,
    pub(super) parents: Vec<Path>,
    pub(super) default_dialect: Option<Path>,
    pub(super) effects: Vec<Ident>,
    pub(super) equal_variadics: bool,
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
];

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
                "impls" => options.impls.extend(list(&meta)?),
                "parent" => options.parents.extend(list(&meta)?),
                "default_dialect" => set_once(&meta, &mut options.default_dialect, single(&meta)?)?,
                "effects" => options.effects.extend(effects(&meta)?),
                "equal_variadics" => options.equal_variadics = true,
                _ => return Err(unknown(&meta, KNOWN)),
            }
            Ok(())
        });
        if errors.check(parser.parse2(args)).is_some() {
            if options.dialect.is_none() {
                errors.at(Span::call_site(), "the op has no dialect; add `dialect(MyDialect)`");
            }
            if options.name.is_none() {
                errors.at(Span::call_site(), "the op has no name; add `name = \"my_op\"`");
            }
        }
        options
    }

    /// Whether `impls(..)` names this trait.
    pub(super) fn lists(&self, name: &str) -> bool {
        self.impls.iter().any(|path| path.segments.last().is_some_and(|last| last.ident == name))
    }
}
