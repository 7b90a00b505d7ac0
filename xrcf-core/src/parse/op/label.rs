//! The name of a value or a block, as a key.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::fast::{FoldHasher, RandomState};

use crate::parse::lexer::Span;
use crate::parse::parser::Parser;

/// Most names fit in `end`, and are hashed and compared as one number.
#[derive(Clone, Copy, Eq)]
pub(in crate::parse) struct Label<'a> {
    /// The last bytes, with the very last one on top. Below a short name are zeros, which no name
    /// holds.
    end: u64,
    start: &'a [u8],
}

impl<'a> Parser<'a> {
    #[inline(always)]
    pub(in crate::parse) fn label(&self, name: Span) -> Label<'a> {
        let (text, length) = (&self.lexer.text[..name.end()], name.end() - name.start());
        match text.last_chunk() {
            Some(&bytes) if length < size_of::<u64>() => {
                Label { end: u64::from_le_bytes(bytes) & !(u64::MAX >> (8 * length)), start: &[] }
            }
            Some(&bytes) => {
                Label { end: u64::from_le_bytes(bytes), start: &text[name.start()..name.end() - 8] }
            }
            None => {
                let push = |all: u64, &byte: &u8| all >> 8 | u64::from(byte) << 56;
                Label { end: self.text(name).iter().fold(0, push), start: &[] }
            }
        }
    }
}

impl PartialEq for Label<'_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.end == other.end
            && (self.start.is_empty() && other.start.is_empty() || self.start == other.start)
    }
}

impl Hash for Label<'_> {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.end);
        if !self.start.is_empty() {
            state.write(self.start);
        }
    }
}

/// Gives names that differ only in their last two digits hashes that lie side by side. Values are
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
    fn write_u64(&mut self, end: u64) {
        self.last = (end >> 56) + 10 * (end >> 48 & 0xFF);
        self.stem.write_u64(end << 16);
    }

    fn write(&mut self, start: &[u8]) {
        self.stem.write(start);
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.stem.finish().wrapping_add(self.last)
    }
}
