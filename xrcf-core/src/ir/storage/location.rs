//! The location of an op, in half of a [`Location`]'s bits.

use super::arena::Arena;
use super::{Link, ListRef};
use crate::context::{FileId, FilePosition, Location};

/// From the top: 0, a line and a column in [`Arena::file`]; or else [`INTERNED`] and the location's
/// number, or [`POOLED`] and its place in [`Arena::locations`].
#[derive(Clone, Copy)]
pub(in crate::ir) struct ShortLocation(u32);

const INTERNED: u32 = 0b10 << 30;
const POOLED: u32 = 0b11 << 30;
const LARGEST_NUMBER: u32 = (1 << 30) - 1;
const COLUMN_BITS: u32 = 9;

impl Arena {
    #[inline(always)]
    pub fn new_location(&mut self, location: Location) -> ShortLocation {
        if let Some(FilePosition { file, line, column }) = location.packed_position()
            && line >> (31 - COLUMN_BITS) | column >> COLUMN_BITS == 0
            && self.adopts(file)
        {
            return ShortLocation(line << COLUMN_BITS | column);
        }
        self.new_unusual_location(location)
    }

    /// Whether `file` is that of the arena, which is the first that it is asked about.
    #[inline(always)]
    fn adopts(&mut self, file: FileId) -> bool {
        *self.file.get_or_insert(file) == file
    }

    #[inline(never)]
    fn new_unusual_location(&mut self, location: Location) -> ShortLocation {
        if let Some(number @ ..=LARGEST_NUMBER) = location.number() {
            return ShortLocation(INTERNED | number);
        }
        let place = self.locations.alloc(&[location]).start;
        assert!(place <= LARGEST_NUMBER, "the lists of one isolated region are too long");
        ShortLocation(POOLED | place)
    }

    #[inline]
    pub fn location(&self, ShortLocation(bits): ShortLocation) -> Location {
        match (bits, self.file) {
            (POOLED.., _) => self.locations.items[(bits - POOLED) as usize],
            (..INTERNED, Some(file)) => {
                Location::packed(file, bits >> COLUMN_BITS, bits & ((1 << COLUMN_BITS) - 1))
            }
            _ => Location::numbered(bits & LARGEST_NUMBER),
        }
    }

    #[inline]
    pub fn release_location(&mut self, op: Link) {
        if let Some(start) = self.ops[op].location.0.checked_sub(POOLED) {
            self.locations.release(ListRef { start, len: 1 });
        }
    }
}
