//! Debug information about types.

use xrcf_core::params::AttrRef;
use xrcf_core::prelude::*;

use super::debug_common::{DiNode, DiScope, DiType, DiVariable, Distinct, FlagNames};
use super::{DiExpressionAttr, DiFileAttr, DiFlags, DwarfConvention, DwarfEncoding, DwarfTag};
use crate::Llvm;

/// No type: the result of a function that returns nothing, or its `...`.
#[derive(Clone, PartialEq, Eq, Hash, Debug, AttrDef)]
#[def(dialect(Llvm), name = "di_null_type", alias)]
pub struct DiNullTypeAttr;

/// A type that the language has built in, such as `int`.
#[derive(Clone, PartialEq, Eq, Hash, Debug, AttrDef)]
#[def(
    dialect(Llvm),
    name = "di_basic_type",
    format = "`<` struct(params) `>`",
    camel_case,
    alias,
    constructor
)]
#[non_exhaustive]
pub struct DiBasicTypeAttr {
    /// What kind of entry it is.
    #[param(default)]
    pub tag: DwarfTag,
    /// Its name in the source.
    pub name: Name,
    /// Its size.
    #[param(default)]
    pub size_in_bits: u64,
    /// How its bits are read.
    #[param(default)]
    pub encoding: DwarfEncoding,
}

/// A structure, union, array, enumeration or class.
#[derive(Clone, PartialEq, Eq, Hash, Debug, Default, AttrDef)]
#[def(
    dialect(Llvm),
    name = "di_composite_type",
    format = "`<` struct(params) `>`",
    camel_case,
    alias,
    constructor
)]
#[non_exhaustive]
pub struct DiCompositeTypeAttr {
    /// Names it, so that what it holds can refer to it.
    pub rec_id: Option<AttrRef<Attribute, Distinct>>,
    /// Whether this only refers to the node around it with the same `rec_id`.
    #[param(default)]
    pub is_rec_self: bool,
    /// What kind of entry it is.
    #[param(default)]
    pub tag: DwarfTag,
    /// Its name in the source.
    pub name: Option<Name>,
    /// The file that declares it.
    pub file: Option<AttrRef<DiFileAttr>>,
    /// The line that declares it.
    #[param(default)]
    pub line: u32,
    /// The scope that holds it.
    pub scope: Option<AttrRef<Attribute, DiScope>>,
    /// The element type of an array, or the integer behind an enumeration.
    pub base_type: Option<AttrRef<Attribute, DiType>>,
    /// Its properties.
    #[param(default, with(FlagNames))]
    pub flags: DiFlags,
    /// Its size.
    #[param(default)]
    pub size_in_bits: u64,
    /// Its alignment.
    #[param(default)]
    pub align_in_bits: u64,
    /// Finds the data of an array that has a descriptor.
    pub data_location: Option<AttrRef<DiExpressionAttr>>,
    /// Finds how many dimensions it has.
    pub rank: Option<AttrRef<DiExpressionAttr>>,
    /// Finds whether it is allocated.
    pub allocated: Option<AttrRef<DiExpressionAttr>>,
    /// Finds whether it points at anything.
    pub associated: Option<AttrRef<DiExpressionAttr>>,
    /// Its members or dimensions.
    pub elements: Vec<AttrRef<Attribute, DiNode>>,
}

/// A pointer, qualifier, typedef or member: what is made from one other type.
#[derive(Clone, PartialEq, Eq, Hash, Debug, Default, AttrDef)]
#[def(
    dialect(Llvm),
    name = "di_derived_type",
    format = "`<` struct(params) `>`",
    camel_case,
    alias,
    constructor
)]
#[non_exhaustive]
pub struct DiDerivedTypeAttr {
    /// What kind of entry it is.
    #[param(default)]
    pub tag: DwarfTag,
    /// Its name in the source.
    pub name: Option<Name>,
    /// The type that it is made from.
    pub base_type: Option<AttrRef<Attribute, DiType>>,
    /// Its size.
    #[param(default)]
    pub size_in_bits: u64,
    /// Its alignment.
    #[param(default)]
    pub align_in_bits: u32,
    /// Where a member lies in its structure.
    #[param(default)]
    pub offset_in_bits: u64,
    /// The address space of a pointer.
    pub dwarf_address_space: Option<u32>,
    /// More about it, such as the class of a pointer to a member.
    pub extra_data: Option<AttrRef<Attribute, DiNode>>,
}

/// A string whose length may be known only at run time.
#[derive(Clone, PartialEq, Eq, Hash, Debug, AttrDef)]
#[def(
    dialect(Llvm),
    name = "di_string_type",
    format = "`<` struct(params) `>`",
    camel_case,
    alias,
    constructor
)]
#[non_exhaustive]
pub struct DiStringTypeAttr {
    /// What kind of entry it is.
    #[param(default)]
    pub tag: DwarfTag,
    /// Its name in the source.
    pub name: Name,
    /// Its size.
    #[param(default)]
    pub size_in_bits: u64,
    /// Its alignment.
    #[param(default)]
    pub align_in_bits: u32,
    /// The variable that holds its length.
    pub string_length: Option<AttrRef<Attribute, DiVariable>>,
    /// Finds its length.
    pub string_length_exp: Option<AttrRef<DiExpressionAttr>>,
    /// Finds its characters.
    pub string_location_exp: Option<AttrRef<DiExpressionAttr>>,
    /// How its bits are read.
    #[param(default)]
    pub encoding: DwarfEncoding,
}

/// The type of a function.
#[derive(Clone, PartialEq, Eq, Hash, Debug, Default, AttrDef)]
#[def(
    dialect(Llvm),
    name = "di_subroutine_type",
    format = "`<` struct(params) `>`",
    camel_case,
    alias,
    constructor
)]
#[non_exhaustive]
pub struct DiSubroutineTypeAttr {
    /// How it is called.
    #[param(default)]
    pub calling_convention: DwarfConvention,
    /// The result, then the parameters.
    pub types: Vec<AttrRef<Attribute, DiType>>,
}

/// One dimension of an array. Each part is an integer, a variable or an expression.
#[derive(Clone, PartialEq, Eq, Hash, Debug, Default, AttrDef)]
#[def(
    dialect(Llvm),
    name = "di_subrange",
    format = "`<` struct(params) `>`",
    camel_case,
    constructor
)]
#[non_exhaustive]
pub struct DiSubrangeAttr {
    /// How many elements it has.
    pub count: Option<Attribute>,
    /// Its first index.
    pub lower_bound: Option<Attribute>,
    /// Its last index.
    pub upper_bound: Option<Attribute>,
    /// The distance between elements.
    pub stride: Option<Attribute>,
}

/// Every dimension of an array of unknown rank. Each part is a variable or an expression.
#[derive(Clone, PartialEq, Eq, Hash, Debug, AttrDef)]
#[def(
    dialect(Llvm),
    name = "di_generic_subrange",
    format = "`<` struct(params) `>`",
    camel_case,
    constructor
)]
#[non_exhaustive]
pub struct DiGenericSubrangeAttr {
    /// How many elements it has.
    pub count: Option<Attribute>,
    /// Its first index.
    pub lower_bound: Attribute,
    /// Its last index.
    pub upper_bound: Option<Attribute>,
    /// The distance between elements.
    pub stride: Attribute,
}
