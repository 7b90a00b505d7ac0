//! The table of a dialect.

use std::fmt;

use super::extension::impl_has_extensions;
use super::{DefInfo, Extension, OpInfo, Registry};

/// A named set of ops, types and attributes. Implement it with `#[dialect]`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a dialect",
    note = "name a struct that is marked `#[dialect(...)]`"
)]
pub trait Dialect: 'static {
    /// The prefix of the dialect's ops.
    const NAME: &'static str;

    /// The table that describes the dialect.
    fn info() -> &'static DialectInfo;
}

/// Describes a dialect.
pub struct DialectInfo {
    name: &'static str,
    doc: &'static str,
    /// Not functions that return them, calling which would page in the code of every op.
    ops: &'static [&'static [&'static OpInfo]],
    types: &'static [fn() -> &'static DefInfo],
    attrs: &'static [fn() -> &'static DefInfo],
    pub(super) on_register: fn(&mut Registry),
    extensions: &'static [Extension],
}
impl_has_extensions!(DialectInfo);

impl DialectInfo {
    #[doc(hidden)]
    pub const fn __new(
        name: &'static str,
        doc: &'static str,
        ops: &'static [&'static [&'static OpInfo]],
        types: &'static [fn() -> &'static DefInfo],
        attrs: &'static [fn() -> &'static DefInfo],
        on_register: fn(&mut Registry),
        extensions: &'static [Extension],
    ) -> Self {
        Self { name, doc, ops, types, attrs, on_register, extensions }
    }

    /// The prefix of the dialect's ops.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The documentation, as Markdown.
    pub fn doc(&self) -> &'static str {
        self.doc
    }

    /// The ops, as listed.
    pub fn ops(&self) -> impl Iterator<Item = &'static OpInfo> + use<> {
        self.ops.iter().copied().flatten().copied()
    }

    /// The kinds of type, as listed.
    pub fn types(&self) -> impl Iterator<Item = &'static DefInfo> + use<> {
        self.types.iter().map(|info| info())
    }

    /// The kinds of attribute, as listed.
    pub fn attrs(&self) -> impl Iterator<Item = &'static DefInfo> + use<> {
        self.attrs.iter().map(|info| info())
    }
}

impl fmt::Debug for DialectInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}
