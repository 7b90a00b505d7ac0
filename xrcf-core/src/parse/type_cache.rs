//! Skips the text of a type that has been read before. Real IR repeats long types on most lines.
//!
//! Only the core's own syntax is ever skipped, and that of dialects which ask for it.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;

use super::lexer::Span;
use super::parser::Parser;
use crate::context::{Dialect, Extension, Registry, Type};
use crate::diagnostic::Result;

const ENTRIES: usize = 1 << 12;
/// A short text is not worth the table.
const TYPES_BEFORE_TABLE: usize = 32;
/// A type is found by its text up to the first `>`, or by this many bytes.
const LONGEST_KEY: usize = 96;

/// The extension of a dialect whose types the parser may remember.
pub(super) struct CachesTypes;

impl Registry {
    /// Lets the parser remember the types of `D` by their text, and skip it where it comes again.
    ///
    /// Each of them has to be just its name, or end at the `>` that closes a `<` after that. Reading
    /// and validating one must depend on nothing but its text, since neither may happen again.
    pub fn cache_types<D: Dialect>(&mut self) -> &mut Self {
        self.attach_extension(D::info(), Extension::new(&CachesTypes))
    }
}

#[derive(Clone, Copy)]
struct Entry {
    text: Span,
    /// Any deeper, the type might pass the limit on nesting.
    depth: u32,
    ty: Type,
}

#[derive(Default)]
pub(super) struct TypeCache {
    /// Each key has one place, so a new type may push out another.
    entries: Vec<Option<Entry>>,
    types_read: usize,
    /// Set once the type at hand holds something that has to be read each time.
    pub is_barred: bool,
}

impl Parser<'_> {
    /// Has `parse` read the type that comes next, unless that is known.
    #[inline]
    pub(super) fn cached_type(&mut self, parse: fn(&mut Self) -> Result<Type>) -> Result<Type> {
        let has_body = self.lexer.text.get(self.span().end()) == Some(&b'<');
        // Inside a recursive type, its name alone stands for it.
        match has_body && self.recorder.is_none() && self.open_types.is_empty() {
            true => self.type_with_body(parse),
            false => self.nested(parse),
        }
    }

    fn type_with_body(&mut self, parse: fn(&mut Self) -> Result<Type>) -> Result<Type> {
        let (start, depth) = (self.span(), self.depth as u32);
        let rest = &self.lexer.text[start.start()..];
        let key = &rest[..rest.len().min(LONGEST_KEY)];
        let key = &key[..memchr::memchr(b'>', key).unwrap_or(key.len())];
        let place = FixedState::default().hash_one(key) as usize % ENTRIES;
        if let Some(&Some(known)) = self.type_cache.entries.get(place)
            && depth <= known.depth
            && rest.starts_with(self.text(known.text))
        {
            self.bump_in_line(start.start() + known.text.range().len());
            return Ok(known.ty);
        }
        let (was_barred, expanded) =
            (std::mem::take(&mut self.type_cache.is_barred), self.expanded);
        let outcome = self.nested(parse);
        let text = self.span_from(start);
        let is_plain = self.expanded == expanded && self.text(text).ends_with(b">");
        if let (Ok(ty), true, false) = (&outcome, is_plain, self.type_cache.is_barred)
            && !self.text(text).contains(&b'\n')
        {
            self.type_cache.insert(place, Entry { text, depth, ty: *ty });
        }
        self.type_cache.is_barred |= was_barred;
        outcome
    }
}

impl TypeCache {
    fn insert(&mut self, place: usize, entry: Entry) {
        self.types_read += 1;
        if self.types_read >= TYPES_BEFORE_TABLE {
            self.entries.resize(ENTRIES, None);
            self.entries[place] = Some(entry);
        }
    }
}
