//! Debug information about files, functions, blocks and the variables in them.

use xrcf_core::params::AttrRef;
use xrcf_core::prelude::*;

use super::debug_common::{DiNode, DiScope, DiType, Distinct, FlagNames};
use super::{
    DiEmissionKind, DiExpressionAttr, DiFlags, DiNameTableKind, DiSubprogramFlags,
    DiSubroutineTypeAttr, DwarfLanguage, DwarfTag,
};
use crate::Llvm;

/// A source file.
#[derive(Clone, PartialEq, Eq, Hash, Debug, AttrDef)]
#[def(
    dialect(Llvm),
    name = "di_file",
    format = "`<` $name `in` $directory `>`",
    alias,
    constructor
)]
#[non_exhaustive]
pub struct DiFileAttr {
    /// Its path, which may be relative.
    pub name: Name,
    /// What the path is relative to.
    pub directory: Name,
}

/// All that was compiled at once.
#[derive(Clone, PartialEq, Eq, Hash, Debug, AttrDef)]
#[def(
    dialect(Llvm),
    name = "di_compile_unit",
    format = "`<` struct(params) `>`",
    camel_case,
    alias,
    constructor
)]
#[non_exhaustive]
pub struct DiCompileUnitAttr {
    /// Tells it from others with the same contents.
    pub id: AttrRef<Attribute, Distinct>,
    /// The language that it is written in.
    pub source_language: DwarfLanguage,
    /// The main file.
    pub file: AttrRef<DiFileAttr>,
    /// The compiler.
    pub producer: Option<Name>,
    /// Whether it was optimised.
    pub is_optimized: bool,
    /// How much of the information reaches the object file.
    pub emission_kind: DiEmissionKind,
    /// Which index of names is written.
    #[param(default)]
    pub name_table_kind: DiNameTableKind,
    /// The separate file that holds the information.
    pub split_debug_filename: Option<Name>,
}

/// A function. It is attached as the metadata of the function's fused location.
#[derive(Clone, PartialEq, Eq, Hash, Debug, Default, AttrDef)]
#[def(
    dialect(Llvm),
    name = "di_subprogram",
    format = "`<` struct(params) `>`",
    camel_case,
    alias,
    constructor
)]
#[non_exhaustive]
pub struct DiSubprogramAttr {
    /// Names it, so that what it holds can refer to it.
    pub rec_id: Option<AttrRef<Attribute, Distinct>>,
    /// Whether this only refers to the node around it with the same `rec_id`.
    #[param(default)]
    pub is_rec_self: bool,
    /// Tells a definition from others with the same contents.
    pub id: Option<AttrRef<Attribute, Distinct>>,
    /// The unit that defines it.
    pub compile_unit: Option<AttrRef<DiCompileUnitAttr>>,
    /// The scope that holds it.
    pub scope: Option<AttrRef<Attribute, DiScope>>,
    /// Its name in the source.
    pub name: Option<Name>,
    /// Its name in the object file.
    pub linkage_name: Option<Name>,
    /// The file that declares it.
    pub file: Option<AttrRef<DiFileAttr>>,
    /// The line that declares it.
    #[param(default)]
    pub line: u32,
    /// The line on which its body starts.
    #[param(default)]
    pub scope_line: u32,
    /// Its properties.
    #[param(default)]
    pub subprogram_flags: DiSubprogramFlags,
    /// Its type.
    #[param(name = "type")]
    pub ty: Option<AttrRef<DiSubroutineTypeAttr>>,
    /// What stays described even if it is optimised away.
    pub retained_nodes: Vec<AttrRef<Attribute, DiNode>>,
    /// Its annotations.
    pub annotations: Vec<AttrRef<Attribute, DiNode>>,
}

/// A block in a function.
#[derive(Clone, PartialEq, Eq, Hash, Debug, AttrDef)]
#[def(
    dialect(Llvm),
    name = "di_lexical_block",
    format = "`<` struct(params) `>`",
    alias,
    constructor
)]
#[non_exhaustive]
pub struct DiLexicalBlockAttr {
    /// The scope that holds it.
    pub scope: AttrRef<Attribute, DiScope>,
    /// The file that declares it.
    pub file: Option<AttrRef<DiFileAttr>>,
    /// The line on which it starts.
    #[param(default)]
    pub line: u32,
    /// The column in which it starts.
    #[param(default)]
    pub column: u32,
}

/// A part of a scope that comes from another file, or that shares a line with another.
#[derive(Clone, PartialEq, Eq, Hash, Debug, AttrDef)]
#[def(
    dialect(Llvm),
    name = "di_lexical_block_file",
    format = "`<` struct(params) `>`",
    alias,
    constructor
)]
#[non_exhaustive]
pub struct DiLexicalBlockFileAttr {
    /// The scope that holds it.
    pub scope: AttrRef<Attribute, DiScope>,
    /// The file that declares it.
    pub file: Option<AttrRef<DiFileAttr>>,
    /// Tells the parts of one line apart.
    pub discriminator: u32,
}

/// A module of the source language.
#[derive(Clone, PartialEq, Eq, Hash, Debug, Default, AttrDef)]
#[def(
    dialect(Llvm),
    name = "di_module",
    format = "`<` struct(params) `>`",
    camel_case,
    alias,
    constructor
)]
#[non_exhaustive]
pub struct DiModuleAttr {
    /// The file that declares it.
    pub file: Option<AttrRef<DiFileAttr>>,
    /// The scope that holds it.
    pub scope: Option<AttrRef<Attribute, DiScope>>,
    /// Its name in the source.
    pub name: Option<Name>,
    /// The macros that it was built with.
    pub config_macros: Option<Name>,
    /// Where its headers are.
    pub include_path: Option<Name>,
    /// The file of its API notes.
    pub apinotes: Option<Name>,
    /// The line that declares it.
    #[param(default)]
    pub line: u32,
    /// Whether it is defined elsewhere.
    #[param(default)]
    pub is_decl: bool,
}

/// A namespace.
#[derive(Clone, PartialEq, Eq, Hash, Debug, AttrDef)]
#[def(
    dialect(Llvm),
    name = "di_namespace",
    format = "`<` struct(params) `>`",
    camel_case,
    alias,
    constructor
)]
#[non_exhaustive]
pub struct DiNamespaceAttr {
    /// Its name in the source.
    pub name: Option<Name>,
    /// The scope that holds it.
    pub scope: Option<AttrRef<Attribute, DiScope>>,
    /// Whether its names can be used without it.
    pub export_symbols: bool,
}

/// A Fortran common block.
#[derive(Clone, PartialEq, Eq, Hash, Debug, AttrDef)]
#[def(
    dialect(Llvm),
    name = "di_common_block",
    format = "`<` struct(params) `>`",
    alias,
    constructor
)]
#[non_exhaustive]
pub struct DiCommonBlockAttr {
    /// The scope that holds it.
    pub scope: AttrRef<Attribute, DiScope>,
    /// The variable that stands for all of it.
    pub decl: Option<AttrRef<DiGlobalVariableAttr>>,
    /// Its name in the source.
    pub name: Name,
    /// The file that declares it.
    pub file: Option<AttrRef<DiFileAttr>>,
    /// The line that declares it.
    #[param(default)]
    pub line: u32,
}

/// An import, such as `using namespace`.
#[derive(Clone, PartialEq, Eq, Hash, Debug, AttrDef)]
#[def(
    dialect(Llvm),
    name = "di_imported_entity",
    format = "`<` struct(params) `>`",
    alias,
    constructor
)]
#[non_exhaustive]
pub struct DiImportedEntityAttr {
    /// What kind of entry it is.
    #[param(default)]
    pub tag: DwarfTag,
    /// The scope that holds it.
    pub scope: AttrRef<Attribute, DiScope>,
    /// What is imported.
    pub entity: AttrRef<Attribute, DiNode>,
    /// The file that declares it.
    pub file: Option<AttrRef<DiFileAttr>>,
    /// The line that declares it.
    #[param(default)]
    pub line: u32,
    /// The name that it is imported under.
    pub name: Option<Name>,
    /// The parts of it that are renamed.
    pub elements: Vec<AttrRef<Attribute, DiNode>>,
}

/// A note on a function for tools to read.
#[derive(Clone, PartialEq, Eq, Hash, Debug, AttrDef)]
#[def(dialect(Llvm), name = "di_annotation", format = "`<` struct(params) `>`", constructor)]
#[non_exhaustive]
pub struct DiAnnotationAttr {
    /// The kind of note.
    pub name: Name,
    /// Its text.
    pub value: Name,
}

/// A parameter or local variable.
#[derive(Clone, PartialEq, Eq, Hash, Debug, AttrDef)]
#[def(
    dialect(Llvm),
    name = "di_local_variable",
    format = "`<` struct(params) `>`",
    camel_case,
    alias,
    constructor
)]
#[non_exhaustive]
pub struct DiLocalVariableAttr {
    /// The scope that holds it.
    pub scope: AttrRef<Attribute, DiScope>,
    /// Its name in the source.
    pub name: Option<Name>,
    /// The file that declares it.
    pub file: Option<AttrRef<DiFileAttr>>,
    /// The line that declares it.
    #[param(default)]
    pub line: u32,
    /// Its position among the parameters, from 1; zero for a local variable.
    #[param(default)]
    pub arg: u32,
    /// Its alignment.
    #[param(default)]
    pub align_in_bits: u32,
    /// Its type.
    #[param(name = "type")]
    pub ty: Option<AttrRef<Attribute, DiType>>,
    /// Its properties.
    #[param(default, with(FlagNames))]
    pub flags: DiFlags,
}

/// A global or static variable.
#[derive(Clone, PartialEq, Eq, Hash, Debug, AttrDef)]
#[def(
    dialect(Llvm),
    name = "di_global_variable",
    format = "`<` struct(params) `>`",
    camel_case,
    alias,
    constructor
)]
#[non_exhaustive]
pub struct DiGlobalVariableAttr {
    /// The scope that holds it.
    pub scope: Option<AttrRef<Attribute, DiScope>>,
    /// Its name in the source.
    pub name: Option<Name>,
    /// Its name in the object file.
    pub linkage_name: Option<Name>,
    /// The file that declares it.
    pub file: AttrRef<DiFileAttr>,
    /// The line that declares it.
    pub line: u32,
    /// Its type.
    #[param(name = "type")]
    pub ty: AttrRef<Attribute, DiType>,
    /// Whether other units cannot see it.
    #[param(default)]
    pub is_local_to_unit: bool,
    /// Whether this unit defines it.
    #[param(default)]
    pub is_defined: bool,
    /// Its alignment.
    #[param(default)]
    pub align_in_bits: u32,
}

/// Ties a source variable to the global that holds it.
#[derive(Clone, PartialEq, Eq, Hash, Debug, AttrDef)]
#[def(
    dialect(Llvm),
    name = "di_global_variable_expression",
    format = "`<` struct(params) `>`",
    alias,
    constructor
)]
#[non_exhaustive]
pub struct DiGlobalVariableExpressionAttr {
    /// The variable.
    pub var: AttrRef<DiGlobalVariableAttr>,
    /// Finds it from the global's address.
    pub expr: Option<AttrRef<DiExpressionAttr>>,
}

/// A label.
#[derive(Clone, PartialEq, Eq, Hash, Debug, AttrDef)]
#[def(dialect(Llvm), name = "di_label", format = "`<` struct(params) `>`", alias, constructor)]
#[non_exhaustive]
pub struct DiLabelAttr {
    /// The scope that holds it.
    pub scope: AttrRef<Attribute, DiScope>,
    /// Its name in the source.
    pub name: Option<Name>,
    /// The file that declares it.
    pub file: Option<AttrRef<DiFileAttr>>,
    /// The line that declares it.
    #[param(default)]
    pub line: u32,
}
