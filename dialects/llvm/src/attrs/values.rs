//! Attributes that stand for constant values, or say something about pointers.

use xrcf_core::params::AttrRef;
use xrcf_core::prelude::*;

use crate::Llvm;

/// A value whose bits are all zero, of whichever type is needed.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, AttrDef)]
#[def(dialect(Llvm), name = "zero")]
pub struct ZeroAttr;

/// A value that may differ at each use, of whichever type is needed.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, AttrDef)]
#[def(dialect(Llvm), name = "undef")]
pub struct UndefAttr;

/// The result of a broken promise, of whichever type is needed.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, AttrDef)]
#[def(dialect(Llvm), name = "poison")]
pub struct PoisonAttr;

/// The number that marks a block within its function.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, AttrDef)]
#[def(dialect(Llvm), name = "blocktag", format = "`<` struct(params) `>`", constructor)]
#[non_exhaustive]
pub struct BlockTagAttr {
    /// The number.
    pub id: u32,
}

/// The address of a block.
#[derive(Clone, PartialEq, Eq, Hash, Debug, AttrDef)]
#[def(dialect(Llvm), name = "blockaddress", format = "`<` struct(params) `>`", constructor)]
#[non_exhaustive]
pub struct BlockAddressAttr {
    /// The function that it is in.
    pub function: AttrRef<FlatSymbol>,
    /// The tag of the `llvm.blocktag` in it.
    pub tag: AttrRef<BlockTagAttr>,
}

/// The address of a function, or of a stub for it inside this shared library.
#[derive(Clone, PartialEq, Eq, Hash, Debug, AttrDef)]
#[def(dialect(Llvm), name = "dso_local_equivalent", format = "$function", constructor)]
#[non_exhaustive]
pub struct DsoLocalEquivalentAttr {
    /// The function.
    pub function: AttrRef<FlatSymbol>,
}

/// The promise that a pointer leads to memory that can be read.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, AttrDef)]
#[def(
    dialect(Llvm),
    name = "dereferenceable",
    format = "`<` struct(params) `>`",
    camel_case,
    constructor
)]
#[non_exhaustive]
pub struct DereferenceableAttr {
    /// How much of it.
    pub bytes: u64,
    /// Whether the pointer may be null instead.
    #[param(default)]
    pub may_be_null: bool,
}

/// One of LLVM's address spaces, for the types of other dialects.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, AttrDef)]
#[def(dialect(Llvm), name = "address_space", constructor)]
#[non_exhaustive]
pub struct AddressSpaceAttr {
    /// Its number.
    pub address_space: u32,
}
