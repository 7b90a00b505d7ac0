//! The state of parsing ops, and attribute dictionaries on them.

use std::ops::{Deref, DerefMut};

use super::attributes::Entries;
use super::lexer::Span;
use super::locations::Trailing;
use super::op_names::OpNames;
use super::parser::{Parser, delimited, separated};
use super::regions::Blocks;
use super::repeats::{Repeats, Trace};
use super::values::Values;
use crate::attrs::DictionaryAttr;
use crate::context::{Attribute, Name, OpInfo, TokenKind};
use crate::diagnostic::{Diagnostic, Result};
use crate::ir::{Block, Ir, Op, OpState, Region, Room, Value};

/// The facet of an op that reads its custom form, from after its name to before any `loc(...)`.
///
/// It may run more than once for an op, or not at all for one whose text repeats another's, so it
/// must do nothing else.
#[derive(Clone, Copy, Debug)]
pub struct ParseOpHook(pub fn(&mut OpParser<'_>, &mut OpState) -> Result);

/// Reads the parts of an op: operands, arguments, regions, successors and attribute dictionaries.
///
/// It derefs to [`Parser`] for tokens, types and attributes.
pub struct OpParser<'a> {
    pub(super) parser: Parser<'a>,
    pub(super) ir: Ir,
    pub(super) values: Values<'a>,
    pub(super) blocks: Blocks<'a>,
    pub(super) op_names: OpNames<'a>,
    /// `None` while it is in use, and if every token is recorded.
    pub(super) repeats: Option<Box<Repeats>>,
    pub(super) trace: Trace,
    pub(super) room: Option<Room>,
    /// Holds the top-level ops.
    pub(super) top_region: Region,
    /// Where ops go.
    pub(super) region: Region,
    pub(super) block: Block,
    /// The op being read.
    pub(super) info: &'static OpInfo,
    pub(super) name: Span,
    pub(super) default_dialect: &'static str,
    /// What gets its location from an alias that is defined further down.
    pub(super) deferred: Vec<(Located, Span)>,
    /// The errors that recovery has gone past.
    pub(super) errors: Vec<Diagnostic>,
    pub(super) last_region_end: usize,
    /// Whether the parser may still hand part of the text to other threads.
    pub(super) may_split: bool,
    pub(super) has_split: bool,
}

/// Something that has a location.
#[derive(Clone, Copy)]
pub(super) enum Located {
    Op(Op),
    Argument(Value),
}

impl<'a> OpParser<'a> {
    /// A parser that fills the only block of a new isolated region in `ir`.
    pub(super) fn new(parser: Parser<'a>, mut ir: Ir) -> Self {
        let region = Region::new_isolated(&mut ir);
        Self {
            repeats: parser.recorder.is_none().then(Box::default),
            trace: Trace::default(),
            room: None,
            parser,
            block: region.append_block(&mut ir),
            top_region: region,
            region,
            ir,
            values: Values::new(),
            blocks: Blocks::new(),
            op_names: OpNames::default(),
            info: OpInfo::unregistered(),
            name: Span::default(),
            default_dialect: "builtin",
            deferred: Vec::new(),
            errors: Vec::new(),
            last_region_end: 0,
            may_split: false,
            has_split: false,
        }
    }

    /// The IR that is being built.
    #[inline]
    pub fn ir(&self) -> &Ir {
        self.note_seen(usize::MAX);
        &self.ir
    }

    /// The IR that is being built, for adding what the text leaves out, such as a terminator.
    #[inline]
    pub fn ir_mut(&mut self) -> &mut Ir {
        self.note_seen(usize::MAX);
        &mut self.ir
    }

    /// Where the name of the op being read stands.
    #[inline]
    pub fn name_span(&self) -> Span {
        self.name
    }

    /// As [`Parser::comma_separated`], for items that need the op parser.
    #[inline]
    pub fn comma_separated(&mut self, item: impl FnMut(&mut Self) -> Result) -> Result {
        separated(self, item)
    }

    /// As [`Parser::list`], for items that need the op parser.
    #[inline]
    pub fn list(
        &mut self,
        open: TokenKind,
        close: TokenKind,
        item: impl FnMut(&mut Self) -> Result,
    ) -> Result {
        delimited(self, open, close, item)
    }

    /// Reads `{name = value}` if it comes next. Inherent attributes go to their slots in `state`.
    #[inline]
    pub fn attr_dict(&mut self, state: &mut OpState) -> Result {
        if self.peek() == TokenKind::LBrace { self.required_attr_dict(state) } else { Ok(()) }
    }

    /// Reads `attributes {name = value}` if it comes next, as [`attr_dict`](Self::attr_dict) does.
    pub fn attr_dict_with_keyword(&mut self, state: &mut OpState) -> Result {
        if self.eat_keyword("attributes") { self.required_attr_dict(state) } else { Ok(()) }
    }

    fn required_attr_dict(&mut self, state: &mut OpState) -> Result {
        let mut entries = Entries::new();
        self.entries(&mut entries, true)?;
        self.apply_attr_dict(state, entries)
    }

    pub(super) fn apply_attr_dict(&mut self, state: &mut OpState, mut entries: Entries) -> Result {
        let mut outcome = Ok(());
        entries.retain(|&mut (name, value)| {
            self.set_inherent(state, name, value).map_or_else(
                |error| {
                    outcome = Err(error);
                    false
                },
                |is_inherent| !is_inherent,
            )
        });
        if !entries.is_empty() {
            let earlier = state.discardable.and_then(|attr| attr.get::<DictionaryAttr>(self.cx));
            entries.insert_from_slice(0, earlier.map_or(&[], DictionaryAttr::entries));
            state.discardable = Some(self.dictionary_of(&entries));
        }
        outcome
    }

    /// Puts `value` into the slot called `name`, and says whether there is one.
    pub(super) fn set_inherent(
        &self,
        state: &mut OpState,
        name: Name,
        value: Attribute,
    ) -> Result<bool> {
        let (cx, info) = (self.cx, state.info);
        let name = match name.as_bytes(cx) {
            b"operand_segment_sizes" => b"operandSegmentSizes",
            b"result_segment_sizes" => b"resultSegmentSizes".as_slice(),
            name => name,
        };
        let Some(index) = info.attr_slot(name) else { return Ok(false) };
        let slot = &info.attrs()[index];
        if !slot.accepts(cx, value) {
            let (name, value) = (slot.name(), self.show_attribute(value));
            return Err(self.op_error(self.name, format!("attribute `{name}` cannot be {value}")));
        }
        state.slots[index] = slot.to_stored(cx, Some(value));
        Ok(true)
    }

    /// An error at `span` whose message starts `'dialect.op' op`, as the verifier's do.
    #[cold]
    pub fn op_error(&self, span: Span, message: impl std::fmt::Display) -> Diagnostic {
        let name = match self.info.is_registered() {
            true => self.info.name().to_owned(),
            false => self.shown(self.name).trim_matches('"').to_owned(),
        };
        self.error(span, format_args!("'{name}' op {message}"))
    }

    /// Gives `target` its trailing location, now or once the alias is known.
    pub(super) fn locate(&mut self, target: Located, location: Trailing) {
        match (location, target) {
            (Trailing::Deferred(alias), _) => self.deferred.push((target, alias)),
            (Trailing::Known(at), Located::Op(op)) => op.set_location(&mut self.ir, at),
            (Trailing::Known(at), Located::Argument(value)) => value.set_location(&mut self.ir, at),
        }
    }

    pub(super) fn resolve_deferred_locations(&mut self) -> Result {
        for (target, alias) in std::mem::take(&mut self.deferred) {
            match self.attribute_alias(alias).and_then(|attr| self.as_location(alias, attr)) {
                Ok(location) => self.locate(target, Trailing::Known(location)),
                Err(error) => self.report(error)?,
            }
        }
        Ok(())
    }
}

impl<'a> Deref for OpParser<'a> {
    type Target = Parser<'a>;

    #[inline]
    fn deref(&self) -> &Parser<'a> {
        &self.parser
    }
}

impl DerefMut for OpParser<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.parser
    }
}

impl<'a> AsMut<Parser<'a>> for OpParser<'a> {
    #[inline]
    fn as_mut(&mut self) -> &mut Parser<'a> {
        &mut self.parser
    }
}

impl std::fmt::Debug for OpParser<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("OpParser").field("span", &self.span()).finish_non_exhaustive()
    }
}
