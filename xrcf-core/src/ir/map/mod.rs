//! Side tables keyed by handles.

pub(super) mod info;

use std::fmt;
use std::ops::{Index, IndexMut};

use super::{Block, Handle, Op, Region, Value};

/// A side table for ops.
pub type OpMap<V> = HandleMap<Op, V>;
/// A side table for values.
pub type ValueMap<V> = HandleMap<Value, V>;
/// A side table for blocks.
pub type BlockMap<V> = HandleMap<Block, V>;
/// A side table for regions.
pub type RegionMap<V> = HandleMap<Region, V>;
/// A set of ops.
pub type OpSet = HandleSet<Op>;
/// A set of values.
pub type ValueSet = HandleSet<Value>;
/// A set of blocks.
pub type BlockSet = HandleSet<Block>;

/// How many slots the direct index may have for each entry, and how many it may have regardless.
const SLOTS_PER_ENTRY: usize = 32;
const FREE_SLOTS: usize = 1024;

/// A map from handles that iterates in the order of insertion; removing moves the last entry up.
///
/// Keys from the isolated region of the first key are found by direct indexing, without hashing, so
/// [`clear`](HandleMap::clear) the map between functions. Its size follows the number of entries,
/// not the size of the IR.
#[derive(Clone)]
pub struct HandleMap<K, V> {
    entries: Vec<(K, V)>,
    home: u32,
    /// For each slot of the arena `home`, the position of its entry. It is only a hint, which
    /// lookups check against the entry, and so never needs clearing.
    direct: Vec<u32>,
    hashed: hashbrown::HashMap<K, u32, foldhash::fast::FixedState>,
}

impl<K, V> Default for HandleMap<K, V> {
    fn default() -> Self {
        HandleMap { entries: Vec::new(), home: 0, direct: Vec::new(), hashed: Default::default() }
    }
}

impl<K: Handle, V> HandleMap<K, V> {
    /// An empty map, which allocates nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// An empty map with room for `count` entries.
    pub fn with_capacity(count: usize) -> Self {
        HandleMap { entries: Vec::with_capacity(count), ..Self::default() }
    }

    /// How many entries it has.
    #[inline]
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether it has no entries.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The position and the key of the entry that the direct index has for `slot`.
    #[inline]
    fn direct_entry(&self, slot: usize) -> Option<(usize, K)> {
        let position = *self.direct.get(slot)? as usize;
        Some((position, self.entries.get(position)?.0))
    }

    /// How many entries come before the one for `key`.
    #[inline(always)]
    pub fn position(&self, key: K) -> Option<usize> {
        match self.direct_entry(key.place().1) {
            Some((position, found)) if found == key => Some(position),
            _ if self.hashed.is_empty() => None,
            _ => self.hashed_position(key),
        }
    }

    #[inline(never)]
    fn hashed_position(&self, key: K) -> Option<usize> {
        self.hashed.get(&key).map(|&position| position as usize)
    }

    /// The entry at `position`.
    #[inline]
    pub fn get_at(&self, position: usize) -> Option<(K, &V)> {
        self.entries.get(position).map(|(key, value)| (*key, value))
    }

    /// Whether it has an entry for `key`.
    #[inline]
    pub fn contains_key(&self, key: K) -> bool {
        self.position(key).is_some()
    }

    /// The value for `key`.
    #[inline]
    pub fn get(&self, key: K) -> Option<&V> {
        self.position(key).map(|position| &self.entries[position].1)
    }

    /// The value for `key`, to change it.
    #[inline]
    pub fn get_mut(&mut self, key: K) -> Option<&mut V> {
        self.position(key).map(|position| &mut self.entries[position].1)
    }

    /// The value for `key`, which `make` supplies if there is none yet.
    #[inline]
    pub fn get_or_insert_with(&mut self, key: K, make: impl FnOnce() -> V) -> &mut V {
        let position = self.position(key).unwrap_or_else(|| self.push(key, make()));
        &mut self.entries[position].1
    }

    /// Sets the value for `key`, and returns the old one.
    #[inline]
    pub fn insert(&mut self, key: K, value: V) -> Option<V> {
        match self.position(key) {
            Some(position) => Some(std::mem::replace(&mut self.entries[position].1, value)),
            None => {
                self.push(key, value);
                None
            }
        }
    }

    #[inline(always)]
    fn push(&mut self, key: K, value: V) -> usize {
        let position = self.entries.len();
        if position == 0 || !self.index_directly(key, position) {
            self.index(key);
        }
        self.entries.push((key, value));
        position
    }

    /// Puts `key` in the direct index, if that has a free place for it.
    #[inline(always)]
    fn index_directly(&mut self, key: K, position: usize) -> bool {
        let (arena, slot) = key.place();
        let Some(hint) = self.direct.get_mut(slot).filter(|_| arena == self.home) else {
            return false;
        };
        // An erased key may still hold the slot.
        let holder = self.entries.get(*hint as usize).filter(|_| *hint as usize != position);
        let is_free = holder.is_none_or(|(other, _)| other.place() != key.place());
        if is_free {
            *hint = position as u32;
        }
        is_free
    }

    /// Indexes the `key` of the next entry, in whichever way suits it.
    #[inline(never)]
    fn index(&mut self, key: K) {
        let (position, (arena, slot)) = (self.entries.len(), key.place());
        if position == 0 {
            self.home = arena;
            // Few maps stay shorter, and each step of growth is a reallocation.
            if self.entries.capacity() == 0 {
                self.entries.reserve((256 / size_of::<(K, V)>()).max(1));
            }
        }
        if arena == self.home
            && slot >= self.direct.len()
            && slot < FREE_SLOTS + position * SLOTS_PER_ENTRY
        {
            self.direct.resize((slot + 1).next_power_of_two().max(32), u32::MAX);
            // While any key is hashed, each search for a missing one is too.
            let mut hashed = std::mem::take(&mut self.hashed);
            hashed.retain(|&key, &mut position| !self.index_directly(key, position as usize));
            self.hashed = hashed;
        }
        if !self.index_directly(key, position) {
            self.hashed.insert(key, position as u32);
        }
    }

    /// Removes the entry for `key`, and returns its value.
    #[inline]
    pub fn remove(&mut self, key: K) -> Option<V> {
        let position = self.position(key)?;
        if !self.hashed.is_empty() {
            self.hashed.remove(&key);
        }
        let (_, value) = self.entries.swap_remove(position);
        if let Some(&(moved, _)) = self.entries.get(position) {
            match self.hashed.get_mut(&moved) {
                Some(hashed) => *hashed = position as u32,
                None => self.direct[moved.place().1] = position as u32,
            }
        }
        Some(value)
    }

    /// Removes all entries, keeping the memory.
    pub fn clear(&mut self) {
        self.entries.clear();
        if !self.hashed.is_empty() {
            // Clearing a table takes time for its capacity, which one large use would leave huge.
            self.hashed = Default::default();
        }
    }

    /// Its entries.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (K, &V)> + DoubleEndedIterator + Clone {
        self.entries.iter().map(|(key, value)| (*key, value))
    }

    /// Its entries, to change the values.
    pub fn iter_mut(&mut self) -> impl ExactSizeIterator<Item = (K, &mut V)> + DoubleEndedIterator {
        self.entries.iter_mut().map(|(key, value)| (*key, value))
    }

    /// Its keys.
    pub fn keys(&self) -> impl ExactSizeIterator<Item = K> + DoubleEndedIterator + Clone {
        self.iter().map(|(key, _)| key)
    }

    /// Its values.
    pub fn values(&self) -> impl ExactSizeIterator<Item = &V> + DoubleEndedIterator + Clone {
        self.iter().map(|(_, value)| value)
    }
}

impl<K: Handle, V> Index<K> for HandleMap<K, V> {
    type Output = V;
    #[inline]
    #[track_caller]
    fn index(&self, key: K) -> &V {
        self.get(key).expect("the map has no entry for this handle")
    }
}

impl<K: Handle, V> IndexMut<K> for HandleMap<K, V> {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, key: K) -> &mut V {
        self.get_mut(key).expect("the map has no entry for this handle")
    }
}

impl<K: Handle, V> Extend<(K, V)> for HandleMap<K, V> {
    fn extend<I: IntoIterator<Item = (K, V)>>(&mut self, entries: I) {
        for (key, value) in entries {
            self.insert(key, value);
        }
    }
}

impl<K: Handle, V> FromIterator<(K, V)> for HandleMap<K, V> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        let mut map = Self::new();
        map.extend(entries);
        map
    }
}

impl<K, V> IntoIterator for HandleMap<K, V> {
    type Item = (K, V);
    type IntoIter = std::vec::IntoIter<(K, V)>;
    fn into_iter(self) -> Self::IntoIter {
        self.entries.into_iter()
    }
}

impl<K: Handle + fmt::Debug, V: fmt::Debug> fmt::Debug for HandleMap<K, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

/// A set of handles, with the order and the costs of a [`HandleMap`].
#[derive(Clone)]
pub struct HandleSet<K>(HandleMap<K, ()>);

impl<K> Default for HandleSet<K> {
    fn default() -> Self {
        HandleSet(HandleMap::default())
    }
}

impl<K: Handle> HandleSet<K> {
    /// An empty set, which allocates nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// How many handles it holds.
    #[inline]
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether it holds none.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether it holds `key`.
    #[inline]
    pub fn contains(&self, key: K) -> bool {
        self.0.contains_key(key)
    }

    /// How many handles come before `key`.
    #[inline]
    pub fn position(&self, key: K) -> Option<usize> {
        self.0.position(key)
    }

    /// The handle at `position`, which lets the set serve as a queue.
    #[inline]
    pub fn get_at(&self, position: usize) -> Option<K> {
        self.0.get_at(position).map(|(key, ())| key)
    }

    /// Adds `key`, and says whether it is new.
    #[inline]
    pub fn insert(&mut self, key: K) -> bool {
        self.0.insert(key, ()).is_none()
    }

    /// Removes `key`, and says whether it was there.
    #[inline]
    pub fn remove(&mut self, key: K) -> bool {
        self.0.remove(key).is_some()
    }

    /// Removes and returns the last handle, which makes the set a worklist without duplicates.
    #[inline]
    pub fn pop(&mut self) -> Option<K> {
        let (key, ()) = self.0.entries.pop()?;
        if !self.0.hashed.is_empty() {
            self.0.hashed.remove(&key);
        }
        Some(key)
    }

    /// Removes all handles, keeping the memory.
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Its handles.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = K> + DoubleEndedIterator + Clone {
        self.0.keys()
    }
}

impl<K: Handle> Extend<K> for HandleSet<K> {
    fn extend<I: IntoIterator<Item = K>>(&mut self, keys: I) {
        self.0.extend(keys.into_iter().map(|key| (key, ())));
    }
}

impl<K: Handle> FromIterator<K> for HandleSet<K> {
    fn from_iter<I: IntoIterator<Item = K>>(keys: I) -> Self {
        HandleSet(keys.into_iter().map(|key| (key, ())).collect())
    }
}

impl<K> IntoIterator for HandleSet<K> {
    type Item = K;
    type IntoIter = std::vec::IntoIter<K>;
    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter().map(|(key, ())| key).collect::<Vec<_>>().into_iter()
    }
}

impl<K: Handle + fmt::Debug> fmt::Debug for HandleSet<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
