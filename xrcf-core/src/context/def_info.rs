//! The table of a kind of type or attribute.

use std::fmt;

use super::Extension;
use super::extension::impl_has_extensions;

/// Describes a kind of type or attribute.
pub struct DefInfo {
    dialect: &'static str,
    mnemonic: &'static str,
    doc: &'static str,
    prints_as_alias: bool,
    extensions: &'static [Extension],
}
impl_has_extensions!(DefInfo);

impl DefInfo {
    #[doc(hidden)]
    pub const fn __new(
        dialect: &'static str,
        mnemonic: &'static str,
        doc: &'static str,
        extensions: &'static [Extension],
    ) -> Self {
        Self { dialect, mnemonic, doc, prints_as_alias: false, extensions }
    }

    #[doc(hidden)]
    pub const fn printed_as_alias(self) -> Self {
        Self { prints_as_alias: true, ..self }
    }

    /// Whether values of this kind are printed once, as aliases. Such a value adds nothing to
    /// the size of those that hold it, so that graphs such as debug info stay within the limits.
    pub(crate) fn prints_as_alias(&self) -> bool {
        self.prints_as_alias
    }

    /// The dialect's name: `llvm` for `!llvm.ptr`.
    pub fn dialect_name(&self) -> &'static str {
        self.dialect
    }

    /// The name within the dialect: `ptr` for `!llvm.ptr`.
    pub fn mnemonic(&self) -> &'static str {
        self.mnemonic
    }

    /// The documentation, as Markdown.
    pub fn doc(&self) -> &'static str {
        self.doc
    }
}

impl fmt::Debug for DefInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.dialect, self.mnemonic)
    }
}
