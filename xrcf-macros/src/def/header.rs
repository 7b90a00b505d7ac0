//! The options of `#[def(..)]` that types, attributes and enums share.

use syn::meta::ParseNestedMeta;
use syn::{DeriveInput, LitStr, Path, Token};
use xrcf_format::syntax::is_keyword;

use crate::errors::Errors;
use crate::options::{self, set_once};

/// Whether an item defines a type or an attribute.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Sort {
    Type,
    Attr,
}

#[derive(Default)]
pub(super) struct Header {
    pub(super) dialect: Option<Path>,
    pub(super) name: Option<LitStr>,
    pub(super) format: Option<LitStr>,
    /// `Some(None)` asks for an alias named after the mnemonic.
    pub(super) alias: Option<Option<LitStr>>,
    pub(super) impls: Vec<Path>,
}

impl Header {
    /// Reads every `#[def(..)]` of `input`. `other` reads the options that `extra` names.
    pub(super) fn parse(
        input: &DeriveInput,
        extra: &[&str],
        errors: &mut Errors,
        mut other: impl FnMut(&str, &ParseNestedMeta) -> syn::Result<()>,
    ) -> Self {
        let mut header = Self::default();
        for attr in input.attrs.iter().filter(|attr| attr.path().is_ident("def")) {
            errors.check(attr.parse_nested_meta(|meta| match options::key(&meta).as_str() {
                "dialect" => set_once(&meta, &mut header.dialect, options::single(&meta)?),
                "name" => set_once(&meta, &mut header.name, word(&meta)?),
                "format" => set_once(&meta, &mut header.format, options::text(&meta)?),
                "alias" => {
                    let name = meta.input.peek(Token![=]).then(|| word(&meta)).transpose()?;
                    set_once(&meta, &mut header.alias, name)
                }
                "impls" => options::list(&meta).map(|impls| header.impls.extend(impls)),
                key if extra.contains(&key) => other(key, &meta),
                _ => {
                    let shared = ["dialect", "name", "format", "alias", "impls"];
                    Err(options::unknown(&meta, &[&shared, extra].concat()))
                }
            }));
        }
        header
    }

    /// Reports a missing `dialect` or `name`, unless an earlier mistake may have hidden them.
    pub(super) fn require_name(&self, input: &DeriveInput, errors: &mut Errors) {
        if errors.is_empty() && (self.dialect.is_none() || self.name.is_none()) {
            let message =
                format!("`{}` needs `#[def(dialect(YourDialect), name = \"..\")]`", input.ident);
            errors.on(&input.ident, message);
        }
    }
}

/// Reads the `= "word"` of an option whose value is written bare in MLIR's text.
pub(super) fn word(meta: &ParseNestedMeta) -> syn::Result<LitStr> {
    let word: LitStr = options::value(meta)?;
    if is_keyword(&word.value()) {
        return Ok(word);
    }
    let message =
        "a name starts with a letter or `_`, and holds only letters, digits, `_`, `$` and `.`";
    Err(syn::Error::new(word.span(), message))
}
