//! `#name = attribute` and `!name = type`, and the limits on what they expand to.

use foldhash::fast::RandomState;
use hashbrown::HashMap;

use crate::context::{Attribute, Name, Spelling, TokenKind, Type};
use crate::diagnostic::{Diagnostic, Result, did_you_mean};
use crate::parse::editor::Entity;
use crate::parse::lexer::Span;
use crate::parse::parser::Parser;
use crate::print::{Standalone, TextCache};
use crate::sort::sort_by_key;

/// The aliases defined so far, by their names with the sigil.
pub(in crate::parse) type Aliases<'a> = HashMap<Spelling<'a>, Alias, RandomState>;

#[derive(Clone, Copy)]
pub(in crate::parse) struct Alias {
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

/// More aliases than this come from a tool, and are not searched for a misspelt one.
const MAX_CANDIDATES: usize = 2000;

impl Parser<'_> {
    /// Reads a definition at the top level.
    pub(in crate::parse) fn alias_definition(&mut self) -> Result {
        let (kind, span, name) = (self.peek(), self.span(), self.spelling());
        if let Some(earlier) = self.aliases.get(&Spelling(name)) {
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
        self.aliases.insert(Spelling(name), Alias { span, meaning });
        let entity = match meaning {
            Meaning::Type(ty) => Entity::TypeAlias(Some(ty)),
            Meaning::Attribute(attribute) => Entity::AttributeAlias(Some(attribute)),
            Meaning::Broken if kind == TokenKind::Bang => Entity::TypeAlias(None),
            Meaning::Broken => Entity::AttributeAlias(None),
        };
        self.record(|recorder| recorder.define(span, entity));
        parsed.map(drop)
    }

    pub(in crate::parse) fn type_alias(&mut self, span: Span) -> Result<Type> {
        let Some(Meaning::Type(ty)) = self.look_up_alias(span) else {
            return Err(self.undefined_alias(span));
        };
        let size = if ty.info(self.cx).prints_as_alias() { 0 } else { ty.size(self.cx) };
        self.expand(span, ty.depth(self.cx), size)?;
        Ok(ty)
    }

    pub(in crate::parse) fn attribute_alias(&mut self, span: Span) -> Result<Attribute> {
        let Some(Meaning::Attribute(attr)) = self.look_up_alias(span) else {
            return Err(self.undefined_alias(span));
        };
        let size = if attr.info(self.cx).prints_as_alias() { 0 } else { attr.size(self.cx) };
        self.expand(span, attr.depth(self.cx), size)?;
        Ok(attr)
    }

    /// Text that is kept unread, with its aliases written out: their definitions are not kept.
    pub(in crate::parse) fn without_aliases(&mut self, span: Span) -> Result<Name> {
        let (text, mut kept, mut offset) = (self.text(span), Vec::new(), 0);
        let mut is_in_string = false;
        while let Some(&byte) = text.get(offset) {
            let in_name = |byte: &&u8| byte.is_ascii_alphanumeric() || b"_$.-".contains(byte);
            let length = match byte {
                b'#' | b'!' if !is_in_string => {
                    1 + text[offset + 1..].iter().take_while(in_name).count()
                }
                b'\\' => 2.min(text.len() - offset),
                _ => 1,
            };
            is_in_string ^= byte == b'"';
            let (piece, start) = (&text[offset..offset + length], span.start() + offset);
            offset += length;
            if length == 1
                || !self.aliases.contains_key(&Spelling(piece))
                || text.get(offset) == Some(&b'<')
            {
                kept.extend_from_slice(piece);
                continue;
            }
            let alias = Span::new(start, start + length);
            let (cx, cache, numbers) = (self.cx, &mut TextCache::default(), HashMap::default());
            let written = match byte {
                b'!' => self
                    .type_alias(alias)
                    .map(|it| Standalone::of(cx, cache, numbers, |p| p.ty(it))),
                _ => self
                    .attribute_alias(alias)
                    .map(|it| Standalone::of(cx, cache, numbers, |p| p.attribute(it))),
            };
            let written = written?.map(|written| written.text);
            self.charge_memory(alias, written.as_ref().map_or(u64::MAX, |text| text.len() as u64))?;
            kept.extend(written.into_iter().flatten());
        }
        Ok(self.cx.name(kept))
    }

    fn look_up_alias(&mut self, span: Span) -> Option<Meaning> {
        self.record(|recorder| recorder.use_of(span));
        let meaning = self.aliases.get(&Spelling(self.text(span)))?.meaning;
        self.error_is_noise |= matches!(meaning, Meaning::Broken);
        Some(meaning)
    }

    #[cold]
    fn undefined_alias(&self, span: Span) -> Diagnostic {
        let name = self.shown(span);
        if self.error_is_noise || self.drops_errors {
            return self.error(span, format_args!("the alias `{name}` has an error"));
        }
        let candidates = self.aliases.values().take_while(|_| self.aliases.len() <= MAX_CANDIDATES);
        let mut defined: Vec<_> = candidates.map(|alias| alias.span).collect();
        sort_by_key(&mut defined, |&it| it);
        let hint = did_you_mean("", &name, defined.into_iter().map(|span| self.word(span)));
        let full = match self.text(span) {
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
    pub(in crate::parse) fn charge_memory(&mut self, span: Span, size: u64) -> Result {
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

    pub(in crate::parse) fn expansion_limit(&self) -> u64 {
        self.options.limits.expansion_for(self.lexer.text.len())
    }
}
