//! The families of debug attributes, and the flags and enums that several of them hold.

use xrcf_core::attrs::DistinctAttr;
use xrcf_core::params::{Param, ParamDirective};
use xrcf_core::prelude::*;

use super::{
    DiCommonBlockAttr, DiCompositeTypeAttr, DiLexicalBlockAttr, DiLexicalBlockFileAttr,
    DiModuleAttr, DiNamespaceAttr, DiSubprogramAttr,
};

/// A `distinct[n]<..>`, which gives its holder an identity.
#[constraint("a distinct attribute")]
pub fn Distinct(cx: &Context, attr: Attribute) -> bool {
    attr.is::<DistinctAttr>(cx)
}

/// What follows `#llvm.di_` in the name of a debug attribute.
fn debug_kind(cx: &Context, attr: Attribute) -> Option<&'static str> {
    let info = attr.info(cx);
    info.mnemonic().strip_prefix("di_").filter(|_| info.dialect_name() == "llvm")
}

/// Any debug entry.
#[constraint("a debug entry")]
pub fn DiNode(cx: &Context, attr: Attribute) -> bool {
    debug_kind(cx, attr).is_some_and(|kind| !kind.ends_with("expression"))
}

/// The debug entry of a type.
#[constraint("the debug entry of a type")]
pub fn DiType(cx: &Context, attr: Attribute) -> bool {
    debug_kind(cx, attr).is_some_and(|kind| kind.ends_with("_type"))
}

/// The debug entry of a variable.
#[constraint("the debug entry of a variable")]
pub fn DiVariable(cx: &Context, attr: Attribute) -> bool {
    debug_kind(cx, attr).is_some_and(|kind| kind.ends_with("_variable"))
}

/// A debug entry that others can be inside.
#[constraint("a debug scope")]
pub fn DiScope(cx: &Context, attr: Attribute) -> bool {
    debug_kind(cx, attr).is_some_and(|kind| {
        matches!(kind, "common_block" | "compile_unit" | "file" | "module" | "namespace")
            || kind.ends_with("_type")
            || is_local_scope(cx, attr)
    })
}

/// Whether `attr` is the debug entry of a function or of a block in one.
pub(crate) fn is_local_scope(cx: &Context, attr: Attribute) -> bool {
    matches!(debug_kind(cx, attr), Some("subprogram" | "lexical_block" | "lexical_block_file"))
}

/// The scope that holds the scope `attr`.
pub(crate) fn parent_scope(cx: &Context, attr: Attribute) -> Option<Attribute> {
    let scope = (attr.get::<DiLexicalBlockAttr>(cx).map(|it| it.scope))
        .or_else(|| Some(attr.get::<DiLexicalBlockFileAttr>(cx)?.scope))
        .or_else(|| Some(attr.get::<DiCommonBlockAttr>(cx)?.scope))
        .or_else(|| attr.get::<DiSubprogramAttr>(cx)?.scope)
        .or_else(|| attr.get::<DiModuleAttr>(cx)?.scope)
        .or_else(|| attr.get::<DiNamespaceAttr>(cx)?.scope)
        .or_else(|| attr.get::<DiCompositeTypeAttr>(cx)?.scope);
    scope.map(Attribute::from)
}

/// How much debug information reaches the object file.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, EnumAttr)]
#[def(keywords = "verbatim")]
#[non_exhaustive]
pub enum DiEmissionKind {
    /// None of it.
    None,
    /// All of it.
    Full,
    /// Only lines and functions.
    LineTablesOnly,
    /// Only the assembler's line directives.
    DebugDirectivesOnly,
}

/// Which index of names goes with the debug information.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default, EnumAttr)]
#[def(keywords = "verbatim")]
#[non_exhaustive]
pub enum DiNameTableKind {
    /// The target's usual one.
    #[default]
    Default,
    /// GNU's.
    #[keyword("GNU")]
    Gnu,
    /// None.
    None,
    /// Apple's.
    Apple,
}

/// The properties of a function's debug entry.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default, EnumAttr)]
#[def(flags(
    Virtual = 0x1,
    PureVirtual = 0x2,
    LocalToUnit = 0x4,
    Definition = 0x8,
    Optimized = 0x10,
    Pure = 0x20,
    Elemental = 0x40,
    Recursive = 0x80,
    MainSubprogram = 0x100,
    Deleted = 0x200,
    ObjCDirect = 0x800
))]
pub struct DiSubprogramFlags(u32);

/// The properties of a type's or variable's debug entry.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default, EnumAttr)]
#[def(flags(
    Zero = 0,
    Private = 0x1,
    Protected = 0x2,
    Public = 0x3,
    FwdDecl = 0x4,
    AppleBlock = 0x8,
    ReservedBit4 = 0x10,
    Virtual = 0x20,
    Artificial = 0x40,
    Explicit = 0x80,
    Prototyped = 0x100,
    ObjcClassComplete = 0x200,
    ObjectPointer = 0x400,
    Vector = 0x800,
    StaticMember = 0x1000,
    LValueReference = 0x2000,
    RValueReference = 0x4000,
    ExportSymbols = 0x8000,
    SingleInheritance = 0x1_0000,
    IntroducedVirtual = 0x4_0000,
    BitField = 0x8_0000,
    NoReturn = 0x10_0000,
    TypePassByValue = 0x40_0000,
    TypePassByReference = 0x80_0000,
    EnumClass = 0x100_0000,
    Thunk = 0x200_0000,
    NonTrivial = 0x400_0000,
    BigEndian = 0x800_0000,
    LittleEndian = 0x1000_0000,
    AllCallsDescribed = 0x2000_0000
))]
pub struct DiFlags(u32);

/// [`DiFlags`] with MLIR's synonyms. It gives one bit three names, and prints them all.
pub(super) struct FlagNames;

impl ParamDirective<DiFlags> for FlagNames {
    const FIRST: Tokens = Tokens::kinds(&[TokenKind::Word, TokenKind::String]);

    fn parse(&self, parser: &mut Parser<'_>) -> Result<DiFlags> {
        let start = parser.checkpoint();
        let text = parser.keyword_or_string()?;
        let flag = |word: &str| match word.trim() {
            "Bit0" => Some(DiFlags::PRIVATE),
            "Bit1" => Some(DiFlags::PROTECTED),
            "MultipleInheritance" | "VirtualInheritance" => Some(DiFlags::SINGLE_INHERITANCE),
            word => DiFlags::from_keyword(word),
        };
        let text = String::from_utf8_lossy(&text);
        let flags = text.split('|').try_fold(DiFlags::ZERO, |all, word| Some(all | flag(word)?));
        flags.map(Ok).unwrap_or_else(|| {
            parser.rewind(start);
            DiFlags::parse(parser)
        })
    }

    fn print(&self, printer: &mut Printer<'_>, flags: &DiFlags) {
        let synonyms = "SingleInheritance|MultipleInheritance|VirtualInheritance";
        printer.keyword_or_string(flags.keyword().replace("SingleInheritance", synonyms));
    }
}
