//! The name of a value or a block, as a key.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::fast::{FoldHasher, RandomState};

use crate::parse::lexer::Span;
use crate::parse::parser::Parser;

/// Most names fit in `head`, and are hashed and compared as one number.
#[derive(Clone, Copy, Eq)]
pub(in crate::parse) struct Label<'a> {
    /// The first bytes after the sigil, padded with zeros, which no name holds.
    head: u64,
    tail: &'a [u8],
}

impl<'a> Parser<'a> {
    #[inline(always)]
    pub(in crate::parse) fn label(&self, name: Span) -> Label<'a> {
        let (start, length) = (name.start() + 1, name.end().wrapping_sub(name.start() + 1));
        match self.lexer.text.get(start..start + size_of::<u64>()).and_then(<[u8]>::first_chunk) {
            Some(&bytes) if length < size_of::<u64>() => {
                Label { head: u64::from_le_bytes(bytes) & !(u64::MAX << (8 * length)), tail: &[] }
            }
            _ => {
                let (head, tail) = self.text(name)[1..].split_at(length.min(size_of::<u64>()));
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

/// Gives names that differ only in their last character hashes that lie side by side. Values are
/// often numbered in order, and the table of a huge function is far larger than the cache.
#[derive(Clone, Default)]
pub(in crate::parse) struct Nearby(RandomState);

pub(in crate::parse) struct NearbyHasher {
    stem: FoldHasher<'static>,
    last: u64,
}

impl BuildHasher for Nearby {
    type Hasher = NearbyHasher;

    #[inline]
    fn build_hasher(&self) -> NearbyHasher {
        NearbyHasher { stem: self.0.build_hasher(), last: 0 }
    }
}

impl Hasher for NearbyHasher {
    #[inline]
    fn write_u64(&mut self, head: u64) {
        let shift = (head | 1).ilog2() / 8 * 8;
        self.last = head >> shift;
        self.stem.write_u64(head ^ self.last << shift);
    }

    fn write(&mut self, tail: &[u8]) {
        self.stem.write(tail);
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.stem.finish().wrapping_add(self.last)
    }
}
