//! How the linker treats a function or a global.

use xrcf_core::prelude::*;

use crate::Llvm;

/// Who sees a symbol, and what happens when several modules define it.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default, EnumAttr)]
#[def(dialect(Llvm), name = "linkage")]
#[non_exhaustive]
pub enum Linkage {
    /// All modules see it, and one defines it.
    #[default]
    External,
    /// Another module defines it; this copy is only there to be inlined or folded.
    AvailableExternally,
    /// Any of the definitions is kept, or none if it is unused.
    Linkonce,
    /// As `linkonce`, and all the definitions mean the same.
    LinkonceOdr,
    /// A definition that an `external` one overrides.
    Weak,
    /// As `weak`, and all the definitions mean the same.
    WeakOdr,
    /// The arrays of all modules are joined.
    Appending,
    /// Only this module sees it, like `static` in C.
    Internal,
    /// As `internal`, and the object file does not name it.
    Private,
    /// A declaration whose address is null if nothing defines it.
    ExternWeak,
    /// A tentative definition of C, filled with zeros.
    Common,
}

impl Linkage {
    /// Whether the linker may replace the definition with one that means something else.
    pub fn is_interposable(self) -> bool {
        matches!(self, Self::Linkonce | Self::Weak | Self::ExternWeak | Self::Common)
    }
}

/// Who sees a symbol outside its shared library.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default, EnumAttr)]
pub enum LinkVisibility {
    /// Everyone, and they can override it.
    #[default]
    #[keyword("")]
    Default,
    /// No one.
    Hidden,
    /// Everyone, but they cannot override it.
    Protected,
}

/// Whether only the contents of a symbol matter, so that equal ones can be merged.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default, EnumAttr)]
pub enum UnnamedAddr {
    /// Its address matters.
    #[default]
    #[keyword("")]
    None,
    /// Its address does not matter in this module.
    #[keyword("local_unnamed_addr")]
    Local,
    /// Its address does not matter anywhere.
    #[keyword("unnamed_addr")]
    Global,
}

/// Which of the groups of sections with one name the linker keeps.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, EnumAttr)]
#[def(keywords = "lowercase")]
#[non_exhaustive]
pub enum ComdatKind {
    /// Any one.
    Any,
    /// Any one; they must have the same contents.
    ExactMatch,
    /// The largest.
    Largest,
    /// All of them.
    NoDeduplicate,
    /// Any one; they must have the same size.
    SameSize,
}

/// A [`ComdatKind`] as an attribute that can stand anywhere: `#llvm<comdat any>`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, AttrDef)]
#[def(dialect(Llvm), name = "comdat", format = "$kind")]
pub struct ComdatAttr {
    /// The kind.
    pub kind: ComdatKind,
}
