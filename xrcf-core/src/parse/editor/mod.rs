//! Where everything in a text is defined and used, for editors and refactoring tools.

pub(crate) mod record;

use super::lexer::Span;
use crate::context::{Attribute, OpInfo, Type};
use crate::ir::{Block, Op, Value};

/// What the parser found where. Ask for it with [`ParserConfig::record`](super::ParserConfig::record).
///
/// Spans are offsets into the text that was parsed; handles belong to the IR that came of it. Every
/// list is in the order of the text.
#[derive(Clone, Debug, Default)]
pub struct AsmParserState {
    pub(super) ops: Vec<OpRecord>,
    pub(super) definitions: Vec<Definition>,
    pub(super) values: Vec<(Span, Value)>,
    pub(super) undefined_values: Vec<(Span, Type)>,
    pub(super) types: Vec<(Span, Type)>,
    pub(super) attributes: Vec<(Span, Attribute)>,
    pub(super) offers: Vec<Offer>,
    /// The words of all offers in one string, since nearly every op makes some.
    pub(super) offered_words: String,
    pub(super) is_partial: bool,
}

/// An op in the text.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OpRecord {
    /// The op, unless it has an error of its own.
    pub op: Option<Op>,
    /// What kind of op it is, if its name is known.
    pub info: Option<&'static OpInfo>,
    /// The whole op, from its result names to its trailing location.
    pub span: Span,
    /// Its name, with the quotes of the generic form.
    pub name: Span,
    /// The index in [`AsmParserState::ops`] of the op around it.
    pub parent: Option<usize>,
    /// The index in [`AsmParserState::definitions`] of the symbol that it defines.
    pub symbol: Option<usize>,
}

/// A name that the text defines, with all its uses.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Definition {
    /// What the name stands for.
    pub entity: Entity,
    /// The name with its sigil; for a symbol in the generic form, the string with its quotes.
    pub span: Span,
    /// The name at each use, with its sigil and without any `#1`.
    pub uses: Vec<Span>,
    /// The part of the text in which the name can be used.
    pub scope: Span,
}

/// What a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Entity {
    /// A group of an op's results: `%x` or `%x:2`.
    #[non_exhaustive]
    Results {
        /// The op.
        op: Op,
        /// The number of the group's first result.
        first: usize,
        /// How many results the group has.
        count: usize,
    },
    /// An argument of a block.
    Argument(Value),
    /// A value named by an op or a block header that has an error.
    UnknownValue,
    /// A block.
    Block(Block),
    /// The symbol of the op with this index in [`AsmParserState::ops`].
    Symbol(usize),
    /// `!name`, and its type unless the definition has an error.
    TypeAlias(Option<Type>),
    /// `#name`, and its attribute unless the definition has an error.
    AttributeAlias(Option<Attribute>),
}

/// A keyword that the syntax allows at one place.
#[derive(Clone, Debug)]
pub(super) struct Offer {
    /// From the end of the token before to the end of the token that stands there.
    pub span: Span,
    /// Its place in `offered_words`.
    pub word: Span,
}

fn innermost<T: Copy>(items: &[(Span, T)], offset: usize) -> Option<(Span, T)> {
    let before = &items[..items.partition_point(|(span, _)| span.start() <= offset)];
    let around = before.iter().filter(|(span, _)| span.touches(offset));
    around.min_by_key(|(span, _)| span.range().len()).copied()
}

impl AsmParserState {
    /// An empty state.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether the parser stopped before the end of the text, as it does at a limit.
    pub fn is_partial(&self) -> bool {
        self.is_partial
    }

    /// Every op in the text, each before the ops inside it.
    pub fn ops(&self) -> &[OpRecord] {
        &self.ops
    }

    /// Every result group, block argument, block, symbol and alias that has a name.
    pub fn definitions(&self) -> &[Definition] {
        &self.definitions
    }

    /// The first use of each value that is never defined, and the type that it is used as.
    pub fn undefined_values(&self) -> &[(Span, Type)] {
        &self.undefined_values
    }

    /// Every type as written, those inside others too.
    pub fn types(&self) -> &[(Span, Type)] {
        &self.types
    }

    /// Every attribute as written, those inside others too.
    pub fn attributes(&self) -> &[(Span, Attribute)] {
        &self.attributes
    }

    /// The innermost op that touches `offset`.
    pub fn op_at(&self, offset: usize) -> Option<&OpRecord> {
        let mut index = self.ops.partition_point(|op| op.span.start() <= offset).checked_sub(1)?;
        while !self.ops[index].span.touches(offset) {
            index = self.ops[index].parent?;
        }
        Some(&self.ops[index])
    }

    /// The definition whose name, or a use of it, touches `offset`; and the span of that name.
    pub fn definition_at(&self, offset: usize) -> Option<(&Definition, Span)> {
        let mentions = self.definitions.iter().flat_map(|definition| {
            let spans = std::iter::once(&definition.span).chain(&definition.uses);
            spans.filter(|span| span.touches(offset)).map(move |span| (definition, *span))
        });
        mentions.max_by_key(|(_, span)| span.start())
    }

    /// The definitions whose names can be used at `offset`.
    pub fn visible_at(&self, offset: usize) -> impl Iterator<Item = &Definition> {
        self.definitions.iter().filter(move |definition| definition.scope.touches(offset))
    }

    /// The value of the operand that touches `offset`, which tells `%x#0` from `%x#1`.
    pub fn operand_at(&self, offset: usize) -> Option<(Span, Value)> {
        innermost(&self.values, offset)
    }

    /// The innermost type that touches `offset`.
    pub fn type_at(&self, offset: usize) -> Option<(Span, Type)> {
        innermost(&self.types, offset)
    }

    /// The innermost attribute that touches `offset`.
    pub fn attribute_at(&self, offset: usize) -> Option<(Span, Attribute)> {
        innermost(&self.attributes, offset)
    }

    /// The keywords, such as the cases of an enum, that the syntax allows at `offset`.
    pub fn keywords_at(&self, offset: usize) -> impl Iterator<Item = &str> {
        let offers = self.offers.iter().filter(move |offer| offer.span.touches(offset));
        offers.map(|offer| &self.offered_words[offer.word.range()])
    }
}
