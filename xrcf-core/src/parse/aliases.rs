//! `#name = attribute` and `!name = type`, and the limits on what they expand to.

use foldhash::fast::RandomState;
use hashbrown::HashMap;

use super::lexer::Span;
use super::parser::Parser;
use super::state::Entity;
use crate::context::{Attribute, TokenKind, Type};
use crate::diagnostic::{Diagnostic, Result, did_you_mean};

/// The aliases defined so far, by their names with the sigil.
pub(super) type Aliases<'a> = HashMap<&'a [u8], Alias, RandomState>;

#[derive(Clone, Copy)]
pub(super) struct Alias {
    span: Span,
    meaning: Meaning,
}

#[derive(Clone, Copy)]
enum Meaning {
    Type(Type),
    Attribute(Attribute),
    /// The definition has an error, which recovery has already reported.
    Broken,
}

/// How much a text may expand for each of its bytes, on top of the configured limit.
const EXPANSION_PER_BYTE: u64 = 16;

/// More aliases than this come from a tool, and are not searched for a misspelt one.
const MAX_CANDIDATES: usize = 2000;

impl Parser<'_> {
    /// Reads a definition at the top level.
    pub(super) fn alias_definition(&mut self) -> Result {
        let (kind, span, name) = (self.peek(), self.span(), self.spelling());
        if let Some(earlier) = self.aliases.get(name) {
            let error = self.error(span, format_args!("`{}` is already defined", self.shown(span)));
            return Err(self.note(error, earlier.span, "the first definition is here"));
        }
        if name.contains(&b'.') {
            let message = "the name of an alias cannot contain `.`, which marks a dialect's names";
            return Err(self.error(span, message));
        }
        self.bump();
        // Until it is used, a definition adds only what it has to store.
        let (expanded, stored) = (self.expanded, self.stored);
        let parsed = self.expect(TokenKind::Equal).and_then(|()| match kind {
            TokenKind::Bang => self.ty().map(Meaning::Type),
            _ => self.attribute().map(Meaning::Attribute),
        });
        self.expanded = expanded + (self.stored - stored);
        let meaning = *parsed.as_ref().unwrap_or(&Meaning::Broken);
        self.aliases.insert(name, Alias { span, meaning });
        let entity = match meaning {
            Meaning::Type(ty) => Entity::TypeAlias(Some(ty)),
            Meaning::Attribute(attribute) => Entity::AttributeAlias(Some(attribute)),
            Meaning::Broken if kind == TokenKind::Bang => Entity::TypeAlias(None),
            Meaning::Broken => Entity::AttributeAlias(None),
        };
        self.record(|recorder| recorder.define(span, entity));
        parsed.map(drop)
    }

    pub(super) fn type_alias(&mut self, span: Span) -> Result<Type> {
        let Some(Meaning::Type(ty)) = self.look_up_alias(span) else {
            return Err(self.undefined_alias(span));
        };
        let size = if ty.info(self.cx).prints_as_alias() { 0 } else { ty.size(self.cx) };
        self.expand(span, ty.depth(self.cx), size)?;
        Ok(ty)
    }

    pub(super) fn attribute_alias(&mut self, span: Span) -> Result<Attribute> {
        let Some(Meaning::Attribute(attr)) = self.look_up_alias(span) else {
            return Err(self.undefined_alias(span));
        };
        let size = if attr.info(self.cx).prints_as_alias() { 0 } else { attr.size(self.cx) };
        self.expand(span, attr.depth(self.cx), size)?;
        Ok(attr)
    }

    fn look_up_alias(&mut self, span: Span) -> Option<Meaning> {
        self.record(|recorder| recorder.use_of(span));
        let meaning = self.aliases.get(self.bytes(span))?.meaning;
        self.error_is_noise |= matches!(meaning, Meaning::Broken);
        Some(meaning)
    }

    #[cold]
    fn undefined_alias(&self, span: Span) -> Diagnostic {
        let name = self.shown(span);
        if self.error_is_noise {
            return self.error(span, format_args!("the alias `{name}` has an error"));
        }
        let candidates = self.aliases.values().take_while(|_| self.aliases.len() <= MAX_CANDIDATES);
        let mut defined: Vec<_> = candidates.map(|alias| alias.span).collect();
        defined.sort();
        let hint = did_you_mean("", &name, defined.into_iter().map(|span| self.word(span)));
        let full = match self.bytes(span) {
            [b'!', name @ ..] => self.full_spellings::<Type>(name),
            name => self.full_spellings::<Attribute>(&name[1..]),
        };
        self.error(span, format_args!("the alias `{name}` is not defined{hint}"))
            .with_hint(&full)
            .with_hint("; an alias is defined at the top level, before its uses")
    }

    fn expand(&mut self, span: Span, depth: u32, size: u64) -> Result {
        if depth as usize > self.options.limits.nesting {
            return Err(self.too_deep(span, self.options.limits.nesting));
        }
        self.charge(span, size)
    }

    /// As [`charge`](Self::charge), for bytes that are made at once and not only when printed.
    pub(super) fn charge_memory(&mut self, span: Span, size: u64) -> Result {
        self.charge(span, size)?;
        self.stored += size;
        Ok(())
    }

    /// Counts `size` against the limit on how much the text may expand.
    fn charge(&mut self, span: Span, size: u64) -> Result {
        let expanded = self.expanded.saturating_add(size);
        if expanded > self.expansion_limit() {
            let limit = self.expansion_limit();
            let message = format!("the input expands beyond the limit of {limit} parts and bytes");
            return Err(self.error(span, message));
        }
        self.expanded = expanded;
        Ok(())
    }

    pub(super) fn expansion_limit(&self) -> u64 {
        let own = self.lexer.text.len() as u64 * EXPANSION_PER_BYTE;
        self.options.limits.expansion.saturating_add(own)
    }
}
