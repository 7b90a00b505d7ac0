//! Formats at run time. A table holds a format as text, which `xrcf-format` has checked at build
//! time. When the format is first used, that crate compiles it again, and the engine runs the steps.

#![allow(missing_docs)]

pub(crate) mod code;
mod compile;
pub(crate) mod engine;
mod greedy;
mod parse;
mod parsed;
mod print;

use std::sync::OnceLock;

pub use compile::{literal_token, overlaps, tokens};
pub(super) use parsed::complete_regions;
use xrcf_format::program::{Clause, Step, StepKind};
pub use xrcf_format::program::{Token, Values};

use self::code::Code;
use self::engine::Compiled;
use super::Directive;
use super::schema::{OpSchema, Side};
use crate::context::{Attribute, Context, Extension, OpInfo, Tokens, Type};
use crate::diagnostic::Result;
use crate::ir::{Op, OpState};
pub use crate::parse::op::fields::ParsedFields;
use crate::parse::{OpParser, ParseOpHook};
use crate::print::{CanPrintOpHook, MisreadHook, OpPrinter, PrintOpHook};

pub const PARSE: Extension = Extension::new(&ParseOpHook(|info| format_of(info)));
pub const PRINT: Extension = Extension::new(&PrintOpHook(|info| format_of(info)));
pub const CAN_PRINT: Extension = Extension::new(&CanPrintOpHook(print::can_print));

/// What a `greedy` op needs, if its format is ambiguous.
pub const fn check_reading(is_ambiguous: bool) -> Extension {
    if is_ambiguous { Extension::new(&MisreadHook(greedy::is_misread)) } else { Extension::NONE }
}

/// Where the compiled form of an op's format is kept.
pub type FormatCell = OnceLock<OpFormat>;

pub struct Format {
    /// The format as its author wrote it.
    pub text: &'static str,
    /// The uses of custom directives, in the order written.
    pub customs: &'static [Custom],
    pub cell: &'static FormatCell,
}

type ParseCustom = fn(&mut OpParser<'_>, &mut ParsedFields, &mut OpState) -> Result;

/// A use of a custom directive.
pub struct Custom {
    parse: ParseCustom,
    print: fn(&mut OpPrinter<'_>, Op),
    /// What it starts with, and what would continue it.
    tokens: [Tokens; 2],
}

pub const fn custom<D: Directive>(parse: ParseCustom, print: fn(&mut OpPrinter<'_>, Op)) -> Custom {
    Custom { parse, print, tokens: [D::FIRST, D::CONTINUES] }
}

/// The compiled format of an op.
pub struct OpFormat {
    schema: &'static OpSchema,
    compiled: Compiled,
    code: Code<OpField>,
    /// For each field of operands, and then of results unless the op infers those.
    type_sources: [Vec<TypeSource>; 2],
    /// Whether the op has more than values and written attributes: sizes, regions and the like.
    has_structure: bool,
    customs: &'static [Custom],
    /// The outermost steps at which an op may turn out not to fit.
    may_misfit: Vec<&'static Step>,
    /// The slots that the format does not name.
    pub(super) other_slots: Vec<usize>,
}

/// Where the parser finds the types of a field.
#[derive(Clone, Copy)]
#[repr(u8)]
enum TypeSource {
    /// It is one value, of the type that is written for this field.
    Field(Side, usize),
    /// It is one value, which can have no other type.
    Exactly(Type),
    /// It is one result, of the type that the attribute in this slot gives its variable.
    Attr(usize, fn(&Context, Attribute) -> Option<Type>),
    /// Any values that it has are written with their types.
    List,
    /// It takes the op's variables to tell, or a list of all types.
    Other,
}

/// An instruction that holds fields of an op. The commonest steps have their own.
#[repr(u8)]
enum OpField {
    /// The operand at this position, which is also that of its field.
    Operand(usize),
    /// The type of the value at such a position, written in full.
    Type(Side, usize),
    /// The successor at such a position.
    Successor(usize),
    /// The attribute in this slot, which has to be written, and needs no prefix.
    Attr(usize),
    /// `attr-dict`.
    AttrDict,
    Custom(&'static Custom),
    /// An `oilist`.
    Clauses(Vec<(&'static Clause, Code<OpField>)>),
    Other(&'static StepKind),
}

impl OpFormat {
    /// The slots that `attr-dict` shows.
    #[inline]
    pub(super) fn attr_dict_slots(&self) -> &[usize] {
        if self.compiled.program.has_prop_dict { &[] } else { &self.other_slots }
    }

    fn names_arguments(&self, region: usize) -> bool {
        self.compiled.program.named_regions.contains(&region)
    }
}

#[inline]
pub(super) fn format_of(info: &OpInfo) -> &'static OpFormat {
    let schema = OpSchema::of(info);
    let format = schema.format.as_ref().expect("xrcf bug: the format engine runs without a format");
    format.cell.get_or_init(|| compile::compile(info, schema, format))
}
