//! Concurrent sets that number their items.

use std::hash::{BuildHasher, Hash};
use std::num::NonZeroU32;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use foldhash::fast::RandomState;

const SHARDS: usize = 16;
const RECENT: usize = 2048;

/// Finds the number of an item from its hash. The items are kept elsewhere.
pub(super) struct Index {
    /// Entries that have been found before. Most searches are for a few common items, and end here
    /// without writing to memory that other threads read, as taking a lock would.
    recent: Box<[AtomicU64; RECENT]>,
    shards: [Shard; SHARDS],
    hasher: RandomState,
}

/// Aligned to a cache line, so that threads on different shards do not slow each other.
#[derive(Default)]
#[repr(align(64))]
struct Shard(Mutex<Table>);

/// A hash table with linear probing. A search and the insertion after it touch one cache line, which
/// another thread often had last; a table with separate control bytes waits for two in turn.
#[derive(Default)]
struct Table {
    /// As many as a power of two, and at most three quarters in use.
    entries: Vec<Option<Entry>>,
    count: usize,
}

/// Keeps half of the hash, so that growing a shard never touches the items.
#[derive(Clone, Copy)]
struct Entry {
    number: u32,
    hash: NonZeroU32,
}

impl Table {
    /// The first place on the way for `hash` that is free, or whose entry `is_wanted`.
    #[inline]
    fn probe(&self, hash: NonZeroU32, is_wanted: impl Fn(Entry) -> bool) -> usize {
        let (spread, size) = (hash.get().wrapping_mul(0x9E37_79B9), self.entries.len());
        let mut place = ((u64::from(spread) * size as u64) >> 32) as usize;
        while self.entries.get(place).is_some_and(|it| it.is_some_and(|it| !is_wanted(it))) {
            place = (place + 1) & (size - 1);
        }
        place
    }

    /// Adds `entry`, for which [`probe`](Self::probe) has found the free `place`.
    #[inline]
    fn insert(&mut self, place: usize, entry: Entry) {
        self.count += 1;
        if 4 * self.count <= 3 * self.entries.len() {
            self.entries[place] = Some(entry);
            return;
        }
        let larger = vec![None; (2 * self.entries.len()).max(16)];
        for entry in
            std::mem::replace(&mut self.entries, larger).into_iter().flatten().chain([entry])
        {
            let place = self.probe(entry.hash, |_| false);
            self.entries[place] = Some(entry);
        }
    }
}

/// The place for an item that was not found. Nobody else can add the item while this lives.
pub(super) struct Vacancy<'a> {
    shard: MutexGuard<'a, Table>,
    hash: NonZeroU32,
    place: usize,
}

impl Default for Index {
    fn default() -> Self {
        let recent = Box::new([const { AtomicU64::new(0) }; RECENT]);
        Self { recent, shards: Default::default(), hasher: RandomState::default() }
    }
}

impl Index {
    #[inline]
    pub fn hash(&self, key: impl Hash) -> u64 {
        self.hasher.hash_one(key)
    }

    /// The place in `recent` for this hash, and its short form. That is made odd, so that it never
    /// equals that of an unused place.
    #[inline]
    fn place(&self, hash: u64) -> (&AtomicU64, u32) {
        (&self.recent[(hash >> 32) as usize % RECENT], hash as u32 | 1)
    }

    /// The number of an item that probably has this hash, if one was found not long ago.
    #[inline]
    fn recent(&self, hash: u64) -> Option<u32> {
        let (place, short) = self.place(hash);
        let seen = place.load(Ordering::Acquire);
        (seen as u32 == short).then_some((seen >> 32) as u32)
    }

    /// The number of the item with this hash that `matches`, or else the place for it.
    #[inline(always)]
    pub fn find(&self, hash: u64, matches: impl Fn(u32) -> bool) -> Result<u32, Vacancy<'_>> {
        let recent = self.recent(hash).filter(|&number| matches(number));
        recent.map_or_else(|| self.search(hash, &matches), Ok)
    }

    fn search(&self, hash: u64, matches: &dyn Fn(u32) -> bool) -> Result<u32, Vacancy<'_>> {
        let number = self.shards[(hash >> 32) as usize % SHARDS].find(hash as u32, matches)?;
        let (place, short) = self.place(hash);
        place.store(u64::from(number) << 32 | u64::from(short), Ordering::Release);
        Ok(number)
    }
}

impl Shard {
    #[inline]
    fn find(&self, hash: u32, matches: &dyn Fn(u32) -> bool) -> Result<u32, Vacancy<'_>> {
        let shard = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let hash = NonZeroU32::MIN | hash;
        let place = shard.probe(hash, |entry| entry.hash == hash && matches(entry.number));
        let found = shard.entries.get(place).copied().flatten();
        found.map(|entry| entry.number).ok_or(Vacancy { shard, hash, place })
    }
}

impl Vacancy<'_> {
    /// Records the number under which the item has been stored.
    pub fn fill(mut self, number: usize) -> u32 {
        assert!(number < 1 << 31, "a context holds at most 2^31 values of one kind");
        let entry = Entry { number: number as u32, hash: self.hash };
        self.shard.insert(self.place, entry);
        entry.number
    }
}

/// A set of items of one Rust type.
pub(super) struct Interner<T> {
    items: boxcar::Vec<T>,
    index: Index,
}

impl<T> Default for Interner<T> {
    fn default() -> Self {
        Self { items: boxcar::Vec::new(), index: Index::default() }
    }
}

impl<T> Interner<T> {
    /// The number of the item that equals `key`, or else the place for it.
    #[inline]
    pub fn find<K: Hash + ?Sized>(&self, key: &K) -> Result<u32, Vacancy<'_>>
    where
        T: PartialEq<K>,
    {
        self.index.find(self.index.hash(key), |number| self.get(number) == key)
    }

    pub fn insert(&self, vacancy: Vacancy<'_>, item: T) -> u32 {
        vacancy.fill(self.items.push(item))
    }

    #[inline]
    pub fn get(&self, number: u32) -> &T {
        self.items.get(number as usize).expect("misused API: a handle of another context")
    }
}

impl<T: Hash + Eq> Interner<T> {
    pub fn intern(&self, item: T) -> u32 {
        self.find(&item).unwrap_or_else(|vacancy| self.insert(vacancy, item))
    }
}
