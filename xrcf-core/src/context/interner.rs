//! A concurrent set that numbers its items.

use std::hash::{BuildHasher, Hash};
use std::sync::{Mutex, PoisonError};

use foldhash::fast::RandomState;
use hashbrown::HashTable;

const SHARDS: usize = 16;

/// Aligned to a cache line, so that threads on different shards do not slow each other.
#[derive(Default)]
#[repr(align(64))]
struct Shard(Mutex<HashTable<Entry>>);

/// Keeps half of the hash, so that growing a shard never touches the items.
#[derive(Clone, Copy)]
struct Entry {
    index: u32,
    hash: u32,
}

fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

pub(super) struct Interner<T> {
    items: boxcar::Vec<T>,
    shards: [Shard; SHARDS],
    hasher: RandomState,
}

impl<T> Default for Interner<T> {
    fn default() -> Self {
        Self { items: boxcar::Vec::new(), shards: Default::default(), hasher: Default::default() }
    }
}

impl<T> Interner<T> {
    pub(super) fn hash(&self, key: impl Hash) -> u64 {
        self.hasher.hash_one(key)
    }

    /// The number of the item that matches `key`; `make` runs only if there is none yet.
    pub(super) fn intern<K>(
        &self,
        hash: u64,
        key: K,
        matches: impl Fn(&K, &T) -> bool,
        make: impl FnOnce(K) -> T,
    ) -> u32 {
        let mut table = self.shard(hash);
        let hash = hash as u32;
        let is_key = |entry: &Entry| entry.hash == hash && matches(&key, self.get(entry.index));
        if let Some(entry) = table.find(spread(hash), is_key) {
            return entry.index;
        }
        let index = self.items.push(make(key));
        assert!(index < 1 << 31, "a context holds at most 2^31 values of one kind");
        let entry = Entry { index: index as u32, hash };
        table.insert_unique(spread(hash), entry, |entry| spread(entry.hash));
        entry.index
    }

    pub(super) fn find(&self, hash: u64, matches: impl Fn(&T) -> bool) -> Option<u32> {
        let short = hash as u32;
        let is_key = |entry: &Entry| entry.hash == short && matches(self.get(entry.index));
        self.shard(hash).find(spread(short), is_key).map(|entry| entry.index)
    }

    #[inline]
    pub(super) fn get(&self, index: u32) -> &T {
        self.items.get(index as usize).expect("misused API: a handle of another context")
    }

    pub(super) fn indices(&self) -> impl Iterator<Item = u32> {
        self.items.iter().map(|(index, _)| index as u32)
    }

    fn shard(&self, hash: u64) -> std::sync::MutexGuard<'_, HashTable<Entry>> {
        let shard = &self.shards[(hash >> 32) as usize % SHARDS];
        shard.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<T: Hash + Eq> Interner<T> {
    pub(super) fn intern_value(&self, value: T) -> u32 {
        self.intern(self.hash(&value), value, |value, item| value == item, |value| value)
    }
}
