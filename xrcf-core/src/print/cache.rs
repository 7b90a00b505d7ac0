//! The text of the types, attributes and locations that ops have used.

/// A table in which each key has one place, so a new text may push out another.
#[derive(Default)]
pub(crate) struct TextCache {
    entries: Vec<Entry>,
    /// How many texts have come since the table was made.
    inserted: usize,
    text: Vec<u8>,
}

#[derive(Clone, Copy, Default)]
struct Entry {
    /// 0 for none.
    key: u64,
    start: u32,
    length: u32,
}

impl TextCache {
    /// The cache starts afresh at this size, so that values which occur once take little memory.
    const CAPACITY: usize = 1 << 20;
    const MAX_ENTRIES: usize = 1 << 13;

    #[inline]
    fn place(&self, key: u64) -> usize {
        (key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 40) as usize
            & self.entries.len().wrapping_sub(1)
    }

    /// Appends the text of `key` to `out`, if it has one.
    #[inline]
    pub fn append(&self, key: u64, out: &mut Vec<u8>) -> bool {
        let Some(entry) = self.entries.get(self.place(key)).filter(|entry| entry.key == key) else {
            return false;
        };
        let (text, length) = (&self.text[entry.start as usize..], entry.length as usize);
        match text.first_chunk::<16>().filter(|chunk| length <= chunk.len()) {
            Some(chunk) => crate::num::write_padded(chunk, length, out),
            None => out.extend_from_slice(&text[..length]),
        }
        true
    }

    pub fn insert(&mut self, key: u64, text: &[u8]) {
        if text.len() > Self::CAPACITY / 4 {
            return;
        }
        // A printer for one message needs only a small table.
        let is_crowded =
            self.inserted * 4 >= self.entries.len() && self.entries.len() < Self::MAX_ENTRIES;
        if is_crowded || self.text.len() > Self::CAPACITY {
            let length = (self.entries.len() * 8).clamp(16, Self::MAX_ENTRIES);
            (self.entries, self.inserted) = (vec![Entry::default(); length], 0);
            self.text.clear();
        }
        let place = self.place(key);
        self.entries[place] =
            Entry { key, start: self.text.len() as u32, length: text.len() as u32 };
        self.text.extend_from_slice(text);
        self.inserted += 1;
    }
}
