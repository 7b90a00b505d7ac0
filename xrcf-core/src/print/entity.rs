//! What types, attributes and locations share: aliases, cached text and unbounded nesting.

use std::ops::Range;

use hashbrown::HashMap;

use super::Printer;
use super::aliases::alias_stem;
use crate::context::{Attribute, Context, DefInfo, Location, Type};
use crate::ir::stack::with_room_at;

/// Something that can have an alias.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(super) enum Entity {
    Type(Type),
    Attribute(Attribute),
    Location(Location),
}

impl Entity {
    /// A location has one alias, whether or not it is used as an attribute.
    pub(super) fn canonical(self, cx: &Context) -> Self {
        match self {
            Self::Attribute(attr) => attr.as_location(cx).map_or(self, Self::Location),
            _ => self,
        }
    }
}

/// Which of its spellings an entity is printed in.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(super) enum Style {
    Full,
    /// An attribute without the type that it would be read as anyway: `i64` or `f64`.
    DefaultTypeElided,
    /// An attribute without its type.
    TypeElided,
    /// Only what follows the mnemonic.
    Stripped,
    /// A type without `!dialect.`, or a location without `loc(...)`.
    Bare,
}

/// The text of the entities that ops have used.
#[derive(Default)]
pub(super) struct TextCache {
    spans: HashMap<(Entity, Style), Range<u32>>,
    text: Vec<u8>,
    /// Whether an entity is being printed. Its parts are not cached on their own.
    is_filling: bool,
}

impl TextCache {
    /// The cache starts afresh at this size, so that values which occur once take little memory.
    const CAPACITY: usize = 4 << 20;
    const MAX_ENTRIES: usize = 28_000;

    #[inline]
    fn get(&self, key: (Entity, Style)) -> Option<&[u8]> {
        self.spans.get(&key).map(|span| &self.text[span.start as usize..span.end as usize])
    }

    fn insert(&mut self, key: (Entity, Style), text: &[u8]) {
        if text.len() > Self::CAPACITY / 16 {
            return;
        }
        if self.text.len() > Self::CAPACITY || self.spans.len() >= Self::MAX_ENTRIES {
            self.text.clear();
            self.spans.clear();
        }
        let start = self.text.len() as u32;
        self.text.extend_from_slice(text);
        self.spans.insert(key, start..self.text.len() as u32);
    }
}

impl Printer<'_> {
    /// Prints an entity's alias if it has one, and otherwise the entity.
    pub(super) fn entity(&mut self, entity: Entity, style: Style) {
        if let Some(mentions) = &mut self.mentions {
            return mentions.push(entity);
        }
        if self.out.len() > self.abridges_after && alias_stem(self.cx, entity).is_some() {
            return self.text("...");
        }
        // Inside a recursive type, or among the aliases, text depends on where it stands.
        let cacheable = self.enclosing_types.is_empty() && self.defined_aliases.is_none();
        if cacheable && let Some(text) = self.cache.get((entity, style)) {
            return self.out.extend_from_slice(text);
        }
        let (start, is_outermost) = (self.out.len(), !self.cache.is_filling);
        self.cache.is_filling = true;
        if !self.alias(entity) {
            self.depth += 1;
            with_room_at(self.depth, || self.spell_out(entity, style));
            self.depth -= 1;
        }
        self.cache.is_filling = !is_outermost;
        if cacheable && is_outermost {
            self.cache.insert((entity, style), &self.out[start..]);
        }
    }

    /// Prints the entity itself, with aliases only for what it holds.
    pub(super) fn spell_out(&mut self, entity: Entity, style: Style) {
        match entity {
            Entity::Type(ty) => self.spell_out_type(ty, style),
            Entity::Attribute(attr) => self.spell_out_attribute(attr, style),
            Entity::Location(location) => self.spell_out_location(location, style),
        }
    }

    /// Prints a dialect's type or attribute, of which `body` prints what follows the mnemonic.
    /// Returns whether the prefix was printed.
    pub(super) fn dialect_entity(
        &mut self,
        sigil: u8,
        info: &DefInfo,
        style: Style,
        body: impl Fn(&mut Self),
    ) -> bool {
        if style == Style::Stripped {
            let start = self.out.len();
            body(self);
            // Listing mentions writes nothing, but then the style is never `Stripped`.
            if self.out.len() > start {
                return false;
            }
        }
        let unprefixed = |printer: &mut Self| {
            printer.text(info.mnemonic());
            body(printer);
        };
        if style == Style::Bare {
            unprefixed(self);
            return false;
        }
        self.dialect_symbol(sigil, info.dialect_name().as_bytes(), unprefixed);
        true
    }

    /// Prints `!dialect.body` if the lexer can tell where that ends, or else `!dialect<body>`.
    pub(super) fn dialect_symbol(&mut self, sigil: u8, dialect: &[u8], body: impl Fn(&mut Self)) {
        self.byte(sigil);
        self.out.extend_from_slice(dialect);
        let dot = self.out.len();
        self.byte(b'.');
        body(self);
        if !can_follow_dot(&self.out[dot + 1..]) {
            self.out[dot] = b'<';
            self.byte(b'>');
        }
    }
}

fn can_follow_dot(body: &[u8]) -> bool {
    let in_name = |byte: &&u8| byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'_');
    let rest = &body[body.iter().take_while(in_name).count()..];
    body.first().is_some_and(u8::is_ascii_alphabetic) && matches!(rest, [] | [b'<', .., b'>'])
}
