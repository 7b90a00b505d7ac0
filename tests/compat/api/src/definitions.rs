//! Each option of the derives `TypeDef`, `AttrDef` and `EnumAttr`.

use xrcf_core::params::{
    AliasName, AttrRef, DefSyntax, InBraces, InBrackets, Param, ParamDirective, SetOnce, TypeRef,
};
use xrcf_core::prelude::*;

use crate::Kit;
use crate::interfaces::{Origin, Size};

/// ```mlir
/// !kit.token
/// ```
#[derive(Clone, PartialEq, Eq, Hash, Debug, TypeDef)]
#[def(dialect(Kit), name = "token", impls(Size))]
pub struct TokenType;

/// ```mlir
/// !kit.box<i32>
/// !kit.box<i32, 4>
/// ```
#[derive(Clone, PartialEq, Eq, Hash, Debug, TypeDef)]
#[def(dialect(Kit), name = "box")]
pub struct BoxType(pub TypeRef<SignlessInteger>, #[param(default = 8)] pub u8);

/// ```mlir
/// !kit.array<4 x f32>
/// ```
#[derive(Clone, PartialEq, Eq, Hash, Debug, TypeDef)]
#[def(dialect(Kit), name = "array", format = "`<` $length `x` $element `>`")]
pub struct ArrayType {
    /// The number of elements.
    pub length: u64,
    /// Their type.
    pub element: Type,
}

impl Validate for ArrayType {
    fn validate(&self, _: &Context) -> Result<(), String> {
        if self.length == 0 { Err("an array cannot be empty".into()) } else { Ok(()) }
    }
}

impl AliasName for ArrayType {
    fn alias_name(&self, _: &Context) -> Option<String> {
        (self.length == 1024).then(|| "page".into())
    }
}

/// ```mlir
/// !kit.record<"list"{i32, !kit.record<"list">}>
/// ```
#[derive(Clone, PartialEq, Eq, Hash, Debug, TypeDef)]
#[def(dialect(Kit), name = "record", custom_syntax)]
pub struct RecordType {
    name: Name,
    members: SetOnce<Vec<Type>>,
}

impl DefSyntax for RecordType {
    fn parse(parser: &mut Parser<'_>) -> Result<Self> {
        let (cx, start) = (parser.cx(), parser.span());
        parser.expect(TokenKind::Less)?;
        let ty = Self { name: Param::parse(parser)?, members: SetOnce::default() }.intern(cx);
        let record: &Self = ty.get(cx).unwrap();
        if !parser.is_within_type(ty) {
            let members = parser.within_type(ty, |parser| InBraces.parse(parser))?;
            record.members.set(members).map_err(|_| parser.error(start, "it is defined twice"))?;
        }
        parser.expect(TokenKind::Greater)?;
        Ok(record.clone())
    }

    fn print(&self, printer: &mut Printer<'_>) {
        let ty = self.clone().intern(printer.cx());
        printer.text("<");
        self.name.print(printer);
        if let Some(members) = self.members.get().filter(|_| !printer.is_within_type(ty)) {
            printer.within_type(ty, |printer| InBraces.print(printer, members));
        }
        printer.text(">");
    }
}

/// ```mlir
/// #kit.file<"a.c", true>
/// ```
#[derive(Clone, PartialEq, Eq, Hash, Debug, AttrDef)]
#[def(dialect(Kit), name = "file", format = "`<` params `>`", alias, impls(Origin))]
pub struct FileAttr {
    /// Its name.
    pub path: String,
    /// Whether a program wrote it.
    pub is_generated: bool,
}

/// ```mlir
/// #kit.scope<file = <"a.c", false>, firstLine = 3, as = row_major, notes = [1 : i8, "x"]>
/// ```
#[derive(Clone, PartialEq, Eq, Hash, Debug, AttrDef)]
#[def(dialect(Kit), name = "scope", format = "`<` struct(params) `>`")]
#[def(camel_case, alias = "place", constructor)]
#[non_exhaustive]
pub struct ScopeAttr {
    file: Option<AttrRef<FileAttr>>,
    first_line: u32,
    #[param(name = "as", default)]
    order: Order,
    #[param(with(InBrackets))]
    notes: Vec<Attribute>,
}

/// ```mlir
/// #kit.step<#kit.speed<fast>, 2 by 3>
/// #kit.step<#kit.speed<slow>, 2 still>
/// ```
#[derive(Clone, PartialEq, Eq, Hash, Debug, AttrDef)]
#[def(dialect(Kit), name = "step")]
#[def(format = r#"`<` qualified($speed) `,` $unit
                  (`by` custom<Scaled>(ref($unit), "10", $size)^):(`still`)? `>`"#)]
pub struct StepAttr {
    speed: AttrRef<Speed>,
    unit: i64,
    /// Ten units for each that is written.
    #[param(default)]
    pub size: i64,
}

struct Scaled(i64, i64);

impl ParamDirective<i64> for Scaled {
    const FIRST: Tokens = Tokens::INTEGER;

    fn parse(&self, parser: &mut Parser<'_>) -> Result<i64> {
        Ok(parser.integer::<i64>()? * self.0 * self.1)
    }

    fn print(&self, printer: &mut Printer<'_>, size: &i64) {
        printer.integer(size / self.0 / self.1);
    }
}

/// ```mlir
/// #kit.zero : i32
/// ```
#[derive(Clone, PartialEq, Eq, Hash, Debug, AttrDef)]
#[def(dialect(Kit), name = "zero")]
pub struct ZeroAttr {
    #[param(self_type)]
    ty: Type,
}

/// An enum that is stored as an integer.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default, EnumAttr)]
#[def(storage(i8))]
pub enum Order {
    /// Has a keyword of its own.
    #[default]
    #[keyword("by-column")]
    ColumnMajor = -1,
    /// Is written in snake case.
    RowMajor = 4,
}

/// An enum whose keywords are its cases.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, EnumAttr)]
#[def(keywords = "verbatim")]
pub enum Mode {
    /// The only case.
    AsIs,
}

/// An enum that is an attribute of the dialect.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, EnumAttr)]
#[def(dialect(Kit), name = "speed", keywords = "snake_case")]
pub enum Speed {
    /// Is 0.
    Slow,
    /// Is 1.
    Fast,
}

/// ```mlir
/// #kit<linkage l_linkonce>
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, EnumAttr)]
#[def(dialect(Kit), name = "linkage", format = "$value", keywords = "lowercase", prefix = "l_")]
pub enum Linkage {
    /// The only case.
    LinkOnce,
}

/// ```mlir
/// #kit.access<read, run>
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default, EnumAttr)]
#[def(dialect(Kit), name = "access", separator = ", ")]
#[def(flags(none = 0, read = 1, write = 2, run = 4, change = 3))]
pub struct Access(u8);
