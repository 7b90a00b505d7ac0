//! The name of a value or a block, as a key.

use std::hash::{Hash, Hasher};

use super::lexer::Span;
use super::parser::Parser;

/// Most names fit in `head`, and are hashed and compared as one number.
#[derive(Clone, Copy, Eq)]
pub(super) struct Label<'a> {
    /// The first bytes after the sigil, padded with zeros, which no name holds.
    head: u64,
    tail: &'a [u8],
}

impl<'a> Parser<'a> {
    #[inline]
    pub(super) fn label(&self, name: Span) -> Label<'a> {
        let (rest, length) = (&self.lexer.text[name.start() + 1..], name.range().len() - 1);
        match rest.first_chunk() {
            Some(&bytes) if length < size_of::<u64>() => {
                Label { head: u64::from_le_bytes(bytes) & !(u64::MAX << (8 * length)), tail: &[] }
            }
            _ => {
                let (head, tail) = rest[..length].split_at(length.min(size_of::<u64>()));
                Label { head: head.iter().rfold(0, |all, &byte| all << 8 | u64::from(byte)), tail }
            }
        }
    }
}

impl PartialEq for Label<'_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.head == other.head
            && (self.tail.is_empty() && other.tail.is_empty() || self.tail == other.tail)
    }
}

impl Hash for Label<'_> {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.head);
        if !self.tail.is_empty() {
            state.write(self.tail);
        }
    }
}
