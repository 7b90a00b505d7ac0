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
pub use parsed::ParsedFields;
pub(super) use parsed::complete_regions;
use xrcf_format::program::{Clause, Step, StepKind};
pub use xrcf_format::program::{Token, Values};

use self::code::Code;
use self::engine::Compiled;
use super::Directive;
use super::schema::{OpSchema, Side};
use crate::context::{Extension, OpInfo, Tokens};
use crate::diagnostic::Result;
use crate::ir::{Op, OpState};
use crate::parse::{OpParser, ParseOpHook};
use crate::print::{CanPrintOpHook, MisreadHook, OpPrinter, PrintOpHook};

pub const PARSE: Extension = Extension::new(&ParseOpHook(parse::parse));
pub const PRINT: Extension = Extension::new(&PrintOpHook(print::print));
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
    compiled: Compiled,
    code: Code<OpField>,
    /// For each field of operands, and then of results, the field whose written type it has.
    type_sources: [Vec<Option<(Side, usize)>>; 2],
    /// Whether each field is one value, with a type that is known once the text has been read.
    has_fixed_arity: bool,
    /// Whether `attr-dict` may have to show an inherent attribute.
    leaves_slots: bool,
    customs: &'static [Custom],
    /// The outermost steps at which an op may turn out not to fit.
    may_misfit: Vec<&'static Step>,
    /// The set of slots that the format names.
    pub(super) written_attrs: u128,
    /// The set of slots that `attr-dict` leaves out.
    pub(super) not_in_attr_dict: u128,
}

/// An instruction that holds fields of an op. The commonest steps have their own.
#[repr(u8)]
enum OpField {
    /// The operand at this position, which is also that of its field.
    Operand(usize),
    /// The type of the value at such a position, written in full.
    Type(Side, usize),
    /// `attr-dict`.
    AttrDict,
    Custom(&'static Custom),
    /// An `oilist`.
    Clauses(Vec<(&'static Clause, Code<OpField>)>),
    Other(&'static StepKind),
}

impl OpFormat {
    fn names_arguments(&self, region: usize) -> bool {
        self.compiled.program.named_regions.contains(&region)
    }
}

#[inline]
pub(super) fn format_of(info: &OpInfo) -> (&'static OpSchema, &'static OpFormat) {
    let schema = OpSchema::of(info);
    let format = schema.format.as_ref().expect("xrcf bug: the format engine runs without a format");
    (schema, format.cell.get_or_init(|| compile::compile(info, schema, format)))
}
