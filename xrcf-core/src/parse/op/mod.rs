//! The state of parsing ops, and attribute dictionaries on them.

pub(crate) mod fields;
mod label;
mod names;
mod operation;
mod recovery;
mod regions;
mod successors;
pub(super) mod threads;
pub(super) mod values;

use std::ops::{Deref, DerefMut};

use self::fields::ParsedFields;
use self::names::OpNames;
use self::operation::Scratch;
use self::regions::Blocks;
use self::values::Values;
use super::attrs::locations::Trailing;
use super::attrs::{Entries, SlotEntries};
use super::lexer::Span;
use super::parser::{Parser, delimited, separated};
use crate::attrs::DictionaryAttr;
use crate::context::{Attribute, Context, Name, OpInfo, TokenKind};
use crate::diagnostic::{Diagnostic, Result};
use crate::ir::{Block, Buffers, Ir, Op, OpState, Region, Value};

/// The parser of the custom form of one kind of op.
pub trait ParseOp: Sync {
    /// Reads from after the op's name to before any `loc(...)`. `fields` start out empty.
    fn parse(
        &'static self,
        parser: &mut OpParser<'_>,
        state: &mut OpState,
        fields: &mut ParsedFields,
    ) -> Result;
}

/// The extension of an op that has a custom form. A parser calls it once for each kind.
#[derive(Clone, Copy, Debug)]
pub struct ParseOpHook(pub fn(&'static OpInfo) -> &'static dyn ParseOp);

/// The extension of an op whose generic form may leave something out, which this fills in.
#[derive(Clone, Copy, Debug)]
pub struct CompleteGenericHook(pub fn(&Context, &mut OpState));

/// Reads the parts of an op: operands, arguments, regions, successors and attribute dictionaries.
///
/// It derefs to [`Parser`] for tokens, types and attributes.
pub struct OpParser<'a> {
    pub(super) parser: Parser<'a>,
    pub(super) ir: Ir,
    pub(super) values: Values<'a>,
    pub(super) blocks: Blocks<'a>,
    pub(super) op_names: OpNames<'a>,
    pub(super) buffers: Buffers,
    /// What earlier ops were read into, for the next ones.
    spare_states: Vec<Scratch>,
    /// Holds the top-level ops.
    pub(super) top_region: Region,
    /// Where ops go.
    pub(super) region: Region,
    pub(super) block: Block,
    /// The op being read.
    pub(super) info: &'static OpInfo,
    pub(super) name: Span,
    /// Where the names of its results start.
    pub(super) start: Span,
    pub(super) default_dialect: &'static str,
    /// What gets its location from an alias that is defined further down.
    pub(super) deferred: Vec<(Located, Span)>,
    /// The errors that recovery has gone past.
    pub(super) errors: Vec<Diagnostic>,
    pub(super) last_region_end: usize,
    /// Whether the parser may still hand part of the text to other threads.
    pub(super) may_split: bool,
    pub(super) has_split: bool,
    /// What is left to do for the custom form that has just been read.
    pub(super) completion: Option<Completion>,
}

/// Finishes an op once it exists.
type Completion = Box<dyn FnOnce(&mut Ir, Op) -> Result + Send>;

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
            buffers: Buffers::default(),
            spare_states: Vec::new(),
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
            start: Span::default(),
            default_dialect: "builtin",
            deferred: Vec::new(),
            errors: Vec::new(),
            last_region_end: 0,
            may_split: false,
            has_split: false,
            completion: None,
        }
    }

    /// The IR that is being built.
    #[inline]
    pub fn ir(&self) -> &Ir {
        &self.ir
    }

    /// The IR that is being built, for adding what the text leaves out, such as a terminator.
    #[inline]
    pub fn ir_mut(&mut self) -> &mut Ir {
        &mut self.ir
    }

    /// Has `complete` run on the op being read. Nothing more of the op may be read after this.
    pub(crate) fn once_created(&mut self, complete: Completion) {
        self.completion = Some(complete);
    }

    /// Where the name of the op being read stands.
    #[inline]
    pub fn name_span(&self) -> Span {
        self.name
    }

    /// The name that the text gives the result at `index` of the op being read, without its `%`.
    /// The members of a group such as `%pair:2` all have its name.
    pub fn result_name(&self, index: usize) -> Option<&'a str> {
        let names = self.text(Span::new(self.start.start(), self.name.start()));
        let text = |span: Span| str::from_utf8(&names[span.range()]).unwrap_or_default();
        let (mut name, mut end) = (None, 0_usize);
        for token in super::tokenize(names) {
            match token.kind {
                TokenKind::Value if end > index => break,
                TokenKind::Value => (name, end) = (Some(&text(token.span)[1..]), end + 1),
                TokenKind::Integer => end += text(token.span).parse::<u32>().ok()? as usize - 1,
                _ => {}
            }
        }
        name.filter(|_| end > index)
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
        if self.peek() == TokenKind::LBrace {
            self.required_attr_dict(state, false)
        } else {
            Ok(())
        }
    }

    /// Reads `attributes {name = value}` if it comes next, as [`attr_dict`](Self::attr_dict) does.
    pub fn attr_dict_with_keyword(&mut self, state: &mut OpState) -> Result {
        if self.eat_keyword("attributes") { self.required_attr_dict(state, false) } else { Ok(()) }
    }

    /// `is_strict` refuses another value for a slot that is full. Syntax that is written by hand may
    /// have put a default there.
    pub(crate) fn required_attr_dict(&mut self, state: &mut OpState, is_strict: bool) -> Result {
        let (start, mut entries, mut inherent) = (self.span(), Entries::new(), SlotEntries::new());
        self.entries_beside(&mut entries, true, state.info, &mut inherent)?;
        for (slot, value) in inherent {
            let earlier = state.slots[slot].filter(|_| is_strict);
            self.set_slot(state, slot, value)?;
            self.check_unchanged(state, slot, earlier, start)?;
        }
        self.add_discardable(state, &mut entries);
        Ok(())
    }

    /// Fails if the text at `span` has given `slot` another value than an `earlier` one.
    #[inline]
    pub(crate) fn check_unchanged(
        &self,
        state: &OpState,
        slot: usize,
        earlier: Option<Attribute>,
        span: Span,
    ) -> Result {
        if earlier.is_none() || earlier == state.slots[slot] {
            return Ok(());
        }
        let name = state.info.attrs()[slot].name();
        Err(self.op_error(span, format_args!("has two values for the attribute `{name}`")))
    }

    #[inline]
    fn add_discardable(&self, state: &mut OpState, entries: &mut Entries) {
        if !entries.is_empty() {
            if let Some(earlier) =
                state.discardable.and_then(|it| it.get::<DictionaryAttr>(self.cx))
            {
                entries.insert_from_slice(0, earlier.entries());
            }
            state.discardable = Some(self.dictionary_of(entries));
        }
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
        self.add_discardable(state, &mut entries);
        outcome
    }

    /// Puts `value` into the slot called `name`, and says whether there is one.
    pub(super) fn set_inherent(
        &self,
        state: &mut OpState,
        name: Name,
        value: Attribute,
    ) -> Result<bool> {
        let Some(index) = state.info.slot_spelt(name.as_bytes(self.cx)) else { return Ok(false) };
        self.set_slot(state, index, value).map(|()| true)
    }

    #[inline]
    fn set_slot(&self, state: &mut OpState, index: usize, value: Attribute) -> Result {
        let (cx, slot) = (self.cx, &state.info.attrs()[index]);
        if !slot.accepts(cx, value) {
            let (name, value) = (slot.name(), self.show_attribute(value));
            return Err(self.op_error(self.name, format!("attribute `{name}` cannot be {value}")));
        }
        state.slots[index] = slot.to_stored(cx, Some(value));
        Ok(())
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
