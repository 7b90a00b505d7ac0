//! Keeps what occurs only once out of a cache.

/// A few times as many as a cache has entries, so that few sightings hide each other.
const SLOTS: usize = 1 << 14;

/// Decides what a cache may learn: everything, until it has overflowed, and from then on only what
/// comes for the second time. An entry that is never used again costs more than it saves.
#[derive(Default)]
pub(crate) struct Admission {
    /// Some bits of the latest hash that fell into each slot; empty before the first overflow.
    sightings: Vec<u16>,
}

impl Admission {
    /// Tells it that the cache was full.
    pub fn note_overflow(&mut self) {
        self.sightings.resize(SLOTS, 0);
    }

    /// Whether to learn the key with this hash, which the cache lacks.
    #[inline]
    pub fn admits(&mut self, hash: u64) -> bool {
        let mark = (hash >> 32) as u16;
        let slot = self.sightings.get_mut(hash as usize % SLOTS);
        slot.is_none_or(|slot| std::mem::replace(slot, mark) == mark)
    }
}
