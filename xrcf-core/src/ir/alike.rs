//! A cache for what is the same for all ops that are alike.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use super::Admission;
use super::view::OpView;
use crate::context::Attribute;

/// Two ops without regions are alike if they have the same kind, the same types of operands and
/// results, the same attributes and as many successors. Most ops are like an earlier one, so the
/// verifier and the printer work out only once what depends on nothing else.
pub(crate) struct AlikeMap<V> {
    entries: HashTable<Known<V>>,
    /// The key of each entry, and then that of the op in hand.
    keys: Vec<u32>,
    hasher: RandomState,
    admission: Admission,
}

struct Known<V> {
    hash: u64,
    start: u32,
    end: u32,
    value: V,
}

impl<V> Default for AlikeMap<V> {
    fn default() -> Self {
        Self {
            entries: HashTable::new(),
            keys: Vec::new(),
            hasher: RandomState::default(),
            admission: Admission::default(),
        }
    }
}

/// The map starts afresh at these sizes, so that ops which occur once take little memory.
const MAX_ENTRIES: usize = 7 << 10;
const MAX_KEY_WORDS: usize = 1 << 18;

impl<V: Default> AlikeMap<V> {
    /// The value for ops like `op`, which is the default at first. Ops that differ in `setting`
    /// are kept apart. `None` says that it is not worth keeping one yet.
    #[inline]
    pub fn entry(&mut self, op: &OpView<'_>, setting: usize) -> Option<&mut V> {
        if self.entries.len() >= MAX_ENTRIES || self.keys.len() >= MAX_KEY_WORDS {
            self.entries.clear();
            self.keys.clear();
            self.admission.note_overflow();
        }
        let (start, keys) = (self.keys.len(), &mut self.keys);
        let (kind, setting) = (std::ptr::from_ref(op.info()).addr() as u64, setting as u64);
        let ((slots, discardable), operands) = (op.attributes(), op.operands());
        keys.extend([
            kind as u32,
            (kind >> 32) as u32,
            setting as u32,
            (setting >> 32) as u32,
            operands.len() as u32,
            op.successors().len() as u32,
            Attribute::bits(discardable),
        ]);
        for &value in operands {
            keys.push(op.type_of(value).bits());
        }
        for &value in op.results() {
            keys.push(op.type_of(value).bits());
        }
        keys.extend(slots.iter().map(|&slot| Attribute::bits(slot)));

        let (key, end) = (&keys[start..], keys.len() as u32);
        let hash = self.hasher.hash_one(key);
        let is_key = |known: &Known<V>| keys[known.start as usize..known.end as usize] == *key;
        let known = match self.entries.entry(hash, is_key, |known| known.hash) {
            Entry::Occupied(known) => {
                keys.truncate(start);
                known
            }
            Entry::Vacant(_) if !self.admission.admits(hash) => {
                keys.truncate(start);
                return None;
            }
            Entry::Vacant(free) => {
                free.insert(Known { hash, start: start as u32, end, value: V::default() })
            }
        };
        Some(&mut known.into_mut().value)
    }
}
