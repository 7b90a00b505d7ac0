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
#[repr(align(32))]
struct Entry {
    /// 0 for none.
    key: u64,
    length: u32,
    /// Where a long text is.
    start: u32,
    /// A short one is here, which spares a second miss of the processor's cache.
    short: [u8; 16],
}

impl TextCache {
    /// The cache starts afresh at this size, so that values which occur once take little memory.
    const CAPACITY: usize = 1 << 20;
    const MAX_ENTRIES: usize = 1 << 12;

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
        match entry.length as usize {
            length @ ..=16 => crate::num::write_padded(&entry.short, length, out),
            length => out.extend_from_slice(&self.text[entry.start as usize..][..length]),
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
        let (place, start) = (self.place(key), self.text.len() as u32);
        let entry = &mut self.entries[place];
        (entry.key, entry.length, entry.start) = (key, text.len() as u32, start);
        match entry.short.get_mut(..text.len()) {
            Some(short) => short.copy_from_slice(text),
            None => self.text.extend_from_slice(text),
        }
        self.inserted += 1;
    }
}
