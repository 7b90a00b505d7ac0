//! Numbers and sections, as bytes.

use crate::bytecode::format::PADDING;

pub(super) trait Bytes {
    /// Appends a number whose first byte ends in as many zero bits as more bytes follow.
    fn number(&mut self, number: u64);

    #[inline]
    fn count(&mut self, count: usize) {
        self.number(count as u64);
    }

    #[inline]
    fn flagged(&mut self, number: usize, flag: bool) {
        self.number((number as u64) << 1 | u64::from(flag));
    }

    /// Pads to `alignment`, where these bytes start at the offset `start`.
    fn align(&mut self, start: usize, alignment: usize);
}

impl Bytes for Vec<u8> {
    #[inline(always)]
    fn number(&mut self, number: u64) {
        if number < 1 << 7 {
            return self.push((number << 1 | 1) as u8);
        }
        let length = number.ilog2() as usize / 7 + 1;
        if length > 8 {
            self.push(0);
            return self.extend_from_slice(&number.to_le_bytes());
        }
        // A copy of constant length is a single store.
        let end = self.len() + length;
        self.extend_from_slice(&((number << 1 | 1) << (length - 1)).to_le_bytes());
        self.truncate(end);
    }

    fn align(&mut self, start: usize, alignment: usize) {
        self.resize((start + self.len()).next_multiple_of(alignment) - start, PADDING);
    }
}

/// `number` in five bytes, to fill a place that was left for it.
pub(super) fn five_bytes(number: usize) -> [u8; 5] {
    let [bytes @ .., _, _, _] = (((number as u64) << 1 | 1) << 4).to_le_bytes();
    bytes
}
