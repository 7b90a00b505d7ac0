//! What types, attributes and locations share: aliases, cached text and unbounded nesting.

use std::num::NonZeroU64;

use super::Printer;
use super::aliases::alias_stem;
use crate::context::{Attribute, Context, DefInfo, Location, Type};
use crate::ir::parallel::stack::descend;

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

impl Printer<'_> {
    /// Where the text of `entity` is cached, if it can be.
    #[inline]
    fn cache_key(&self, entity: Entity, style: Style) -> Option<NonZeroU64> {
        let (index, kind) = match entity {
            Entity::Type(ty) => (ty.index()?, 1),
            Entity::Attribute(attr) => (attr.index(), 2),
            Entity::Location(location) => (location.attribute(self.cx)?.index(), 3),
        };
        NonZeroU64::new(u64::from(index) << 5 | (style as u64) << 2 | kind)
    }

    /// Prints an entity's alias if it has one, and otherwise the entity.
    #[inline(always)]
    pub(super) fn entity(&mut self, entity: Entity, style: Style) {
        // The kind of entity and the style are constants here.
        self.entity_with_key(entity, style, self.cache_key(entity, style));
    }

    #[inline(never)]
    fn entity_with_key(&mut self, entity: Entity, style: Style, key: Option<NonZeroU64>) {
        // Inside a recursive type, or among the aliases, text depends on where it stands.
        let key = key.filter(|_| self.enclosing_types.is_empty() && self.defined_aliases.is_none());
        let is_plain = self.mentions.is_none() && self.out.len() <= self.abridges_after;
        if !(is_plain && key.is_some_and(|key| self.cache.append(key.get(), &mut self.out))) {
            self.new_entity(entity, style, key);
        }
    }

    #[inline(never)]
    fn new_entity(&mut self, entity: Entity, style: Style, key: Option<NonZeroU64>) {
        if let Some(mentions) = &mut self.mentions {
            return mentions.push(entity);
        }
        if self.out.len() > self.abridges_after && alias_stem(self.cx, entity).is_some() {
            return self.text("...");
        }
        let (start, is_part) = (self.out.len(), std::mem::replace(&mut self.is_in_entity, true));
        if !self.alias(entity) {
            self.depth += 1;
            descend(self.depth, || self.spell_out(entity, style));
            self.depth -= 1;
        }
        self.is_in_entity = is_part;
        let is_kept = match self.is_standalone {
            // A later text would miss the numbers and resources that this one has noted.
            true => self.distinct.is_empty() && self.resources.is_empty(),
            false => !is_part,
        };
        if let Some(key) = key.filter(|_| is_kept) {
            self.cache.insert(key.get(), &self.out[start..]);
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
            self.needs_prefix = false;
            body(self);
            // Listing mentions writes nothing, but then the style is never `Stripped`.
            if self.out.len() > start && !self.needs_prefix {
                return false;
            }
            self.out.truncate(start);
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
        self.needs_prefix = false;
        true
    }

    /// Prints `!dialect.body` if the lexer can tell where that ends, or else `!dialect<body>`.
    pub(super) fn dialect_symbol(&mut self, sigil: u8, dialect: &[u8], body: impl Fn(&mut Self)) {
        self.byte(sigil);
        self.out.extend_from_slice(dialect);
        let dot = self.out.len();
        self.byte(b'.');
        self.is_open_ended = false;
        body(self);
        if std::mem::take(&mut self.is_open_ended) || !can_follow_dot(&self.out[dot + 1..]) {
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
