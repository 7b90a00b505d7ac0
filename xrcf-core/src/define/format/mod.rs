//! The engine that runs compiled formats. `xrcf-format` explains each step, and has checked that
//! one token is enough to choose between them.
#![allow(missing_docs)]

mod parse;
mod pieces;
mod print;

pub use pieces::Pieces;

use super::schema::{OpSchema, Side};
use crate::context::{Facet, OpInfo, Tokens};
use crate::diagnostic::Result;
use crate::ir::{Op, OpState};
use crate::parse::{OpParser, ParseOpHook};
use crate::print::{CanPrintOpHook, OpPrinter, PrintOpHook};

pub const PARSE: Facet = Facet::new(&ParseOpHook(parse::parse));
pub const PRINT: Facet = Facet::new(&PrintOpHook(print::print));
pub const CAN_PRINT: Facet = Facet::new(&CanPrintOpHook(print::can_print));

pub struct Format {
    /// The format as its author wrote it.
    pub text: &'static str,
    pub steps: &'static [Step],
    /// The set of slots that `attr-dict` leaves out.
    pub written_attrs: u128,
    /// The set of regions whose arguments are named before them.
    pub named_regions: u128,
    /// Whether `prop-dict` takes the inherent attributes from `attr-dict`.
    pub has_prop_dict: bool,
}

impl Format {
    /// The set of slots that the format or its `prop-dict` writes.
    #[inline]
    pub(super) fn not_in_attr_dict(&self) -> u128 {
        if self.has_prop_dict { u128::MAX } else { self.written_attrs }
    }

    fn names_arguments(&self, region: usize) -> bool {
        self.named_regions.checked_shr(region as u32).is_some_and(|set| set & 1 != 0)
    }
}

pub enum Step {
    Space,
    Gap,
    Newline,
    Literal {
        text: &'static str,
        spaced: &'static str,
    },
    Part {
        part: Part,
        required: bool,
        qualified: bool,
    },
    Flag(u8),
    FunctionalType(Values, Values),
    AttrDict {
        keyword: bool,
    },
    PropDict,
    Argument(u8),
    Bind {
        region: u8,
        operands: u8,
        required: bool,
    },
    Custom {
        parse: fn(&mut OpParser<'_>, &mut Pieces, &mut OpState) -> Result,
        print: fn(&mut OpPrinter<'_>, Op),
    },
    Group(&'static Group),
    OiList(&'static [(&'static str, Branch)]),
}

/// One field of operands or results, or all of them.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Values {
    pub side: Side,
    pub field: Option<u8>,
}

/// A part of an op. `None` stands for all the fields of a kind.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Part {
    Operands(Option<u8>),
    Types(Values),
    Attr(u8),
    Regions(Option<u8>),
    Successors(Option<u8>),
    Arguments(u8),
}

pub struct Group {
    pub anchor: &'static [Part],
    pub inverted: bool,
    pub first: Tokens,
    pub then: Branch,
    pub otherwise: Branch,
}

pub struct Branch {
    pub steps: &'static [Step],
    pub parts: &'static [Part],
}

#[inline]
fn format_of(info: &OpInfo) -> (&'static OpSchema, &'static Format) {
    let schema = OpSchema::of(info);
    (schema, schema.format.as_ref().expect("xrcf bug: the format engine runs without a format"))
}
