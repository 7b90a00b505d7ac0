//! The containers that an arena is made of: slabs of records, and pools of lists.

pub(super) mod arena;
pub(super) mod buffers;
mod location;
pub(super) mod uses;

use std::num::NonZeroU32;
use std::ops::{Index, IndexMut, Range};

const GENERATION_BITS: u32 = 6;
const LAST_GENERATION: u32 = (1 << GENERATION_BITS) - 1;

/// How many operands or results an op can have, and how many arguments a block.
pub(crate) const MOST_VALUES: usize = (1 << (31 - GENERATION_BITS)) - 1;

/// What a reader of IR says of more than [`MOST_VALUES`].
pub(crate) const TOO_MANY_VALUES: &str =
    "the limit is fewer than 2^25 operands or results of an op, or arguments of a block";

/// Names a record of a [`Slab`]: its slot, and how often that slot has been used.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(super) struct Link(NonZeroU32);

impl Link {
    #[inline]
    fn at(slot: usize, generation: u32) -> Self {
        let bits = u32::try_from(slot << GENERATION_BITS)
            .expect("one isolated region holds at most 2^26 ops, values or blocks");
        Link(NonZeroU32::new(bits | generation).expect("xrcf bug: a dead record has no link"))
    }

    #[inline]
    pub fn slot(self) -> usize {
        (self.0.get() >> GENERATION_BITS) as usize
    }

    /// Never 0, which marks a dead record.
    #[inline]
    pub fn generation(self) -> u32 {
        self.0.get() & LAST_GENERATION
    }

    #[inline]
    pub fn bits(self) -> u32 {
        self.0.get()
    }
}

/// A record that remembers the link under which it lives, so that stale links can be told apart.
pub(super) trait Record {
    /// Whether `link`, which names the record's slot, is its own.
    fn lives_at(&self, link: Link) -> bool;
    fn is_alive(&self) -> bool;
    fn kill(&mut self);
}

/// A list that takes one word while it is empty, as the free lists of most arenas always are.
type Rare<T> = Option<Box<Vec<T>>>;

/// An empty free list for `count` places. Who frees one often frees many, and growing a small vector
/// may wait for the allocator of another thread.
fn free_list<T>(count: usize) -> Vec<T> {
    Vec::with_capacity((count / 2).min(128))
}

/// Records in slots that are reused.
pub(super) struct Slab<T> {
    pub records: Vec<T>,
    free: Rare<Link>,
}

impl<T> Default for Slab<T> {
    fn default() -> Self {
        Slab { records: Vec::new(), free: None }
    }
}

impl<T: Record> Slab<T> {
    /// The link that the next [`Slab::insert`] will fill.
    #[inline]
    pub fn next_link(&self) -> Link {
        let reused = self.free.as_ref().and_then(|free| free.last().copied());
        reused.unwrap_or_else(|| Link::at(self.records.len(), 1))
    }

    #[inline(always)]
    pub fn insert(&mut self, make: impl FnOnce(Link) -> T) -> Link {
        let link = self.next_link();
        let record = make(link);
        match self.free.as_mut().and_then(|free| free.pop()) {
            Some(_) => self.records[link.slot()] = record,
            None => self.records.push(record),
        }
        link
    }

    #[inline]
    pub fn remove(&mut self, link: Link) {
        debug_assert!(self.get(link).is_some(), "xrcf bug: a record was removed twice");
        self[link].kill();
        // A slot that has run out of generations is retired, so a stale link never comes back to life.
        if link.generation() != LAST_GENERATION {
            let free = self.free.get_or_insert_with(|| Box::new(free_list(self.records.len())));
            free.push(Link(link.0.saturating_add(1)));
        }
    }

    #[inline]
    pub fn get(&self, link: Link) -> Option<&T> {
        self.records.get(link.slot()).filter(|record| record.lives_at(link))
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.records.iter().filter(|record| record.is_alive())
    }

    /// An upper bound on the number of live records.
    pub fn slots(&self) -> usize {
        self.records.len()
    }
}

/// Follows a link that the arena itself holds, and that is therefore live.
impl<T> Index<Link> for Slab<T> {
    type Output = T;
    #[inline]
    fn index(&self, link: Link) -> &T {
        &self.records[link.slot()]
    }
}

impl<T> IndexMut<Link> for Slab<T> {
    #[inline]
    fn index_mut(&mut self, link: Link) -> &mut T {
        &mut self.records[link.slot()]
    }
}

/// A list in a [`Pool`].
#[derive(Clone, Copy, Default)]
pub(super) struct ListRef {
    pub start: u32,
    pub len: u32,
}

impl ListRef {
    #[inline]
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
    }
}

/// Lists up to this long take exactly their length; longer ones, the next power of two.
const EXACT: usize = 8;

/// The free list that serves lists of `len` items, and the capacity that they take.
#[inline]
fn size_class(len: usize) -> (usize, usize) {
    if len <= EXACT {
        return (len, len);
    }
    let capacity = len.next_power_of_two();
    (EXACT + (capacity / EXACT).ilog2() as usize, capacity)
}

/// Many short lists in one vector.
pub(super) struct Pool<T> {
    pub items: Vec<T>,
    free: Rare<Vec<u32>>,
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Pool { items: Vec::new(), free: None }
    }
}

impl<T: Copy> Pool<T> {
    /// Makes a list of `len` items, asking `item` once for each, in order.
    #[inline(always)]
    pub fn alloc_with(&mut self, len: usize, mut item: impl FnMut(usize) -> T) -> ListRef {
        if len == 0 {
            return ListRef::default();
        }
        let (class, capacity) = size_class(len);
        if let Some(start) = self.free.as_mut().and_then(|free| free.get_mut(class)?.pop()) {
            let list = ListRef { start, len: len as u32 };
            for (index, place) in self[list].iter_mut().enumerate() {
                *place = item(index);
            }
            return list;
        }
        let start = self.end_after_reserving(capacity);
        // Most lists are too short for `extend` to pay.
        for index in 0..len {
            self.items.push(item(index));
        }
        if capacity > len {
            self.items.resize(start + capacity, self.items[start]);
        }
        ListRef { start: start as u32, len: len as u32 }
    }

    #[inline(always)]
    pub fn alloc(&mut self, items: &[T]) -> ListRef {
        let (start, len) = (self.items.len(), items.len() as u32);
        // Nearly all lists are this short, and a copy of constant length needs no call.
        match *items {
            [] => return ListRef::default(),
            [a] if self.free.is_none() => self.items.push(a),
            [a, b] if self.free.is_none() => self.items.extend_from_slice(&[a, b]),
            [a, b, c] if self.free.is_none() => self.items.extend_from_slice(&[a, b, c]),
            _ => return self.alloc_other(items),
        }
        self.end_after_reserving(0);
        ListRef { start: start as u32, len }
    }

    #[inline(never)]
    fn alloc_other(&mut self, items: &[T]) -> ListRef {
        if self.free.is_some() {
            return self.alloc_with(items.len(), |index| items[index]);
        }
        let (_, capacity) = size_class(items.len());
        let start = self.end_after_reserving(capacity);
        self.items.extend_from_slice(items);
        self.items.resize(start + capacity, items[0]);
        ListRef { start: start as u32, len: items.len() as u32 }
    }

    #[inline]
    fn end_after_reserving(&self, capacity: usize) -> usize {
        let end = self.items.len();
        // An op's record takes the top bit of where its slots start.
        assert!(end + capacity < 1 << 31, "the lists of one isolated region are too long");
        end
    }

    #[inline]
    pub fn release(&mut self, list: ListRef) {
        if list.len == 0 {
            return;
        }
        let (class, _) = size_class(list.len as usize);
        let free = self.free.get_or_insert_default();
        if free.len() <= class {
            free.resize_with(class + 1, Vec::new);
        }
        if free[class].capacity() == 0 {
            free[class] = free_list(self.items.len() / list.len as usize);
        }
        free[class].push(list.start);
    }

    /// Gives the list at `list` new contents.
    pub fn replace(&mut self, list: ListRef, items: &[T]) -> ListRef {
        self.release(list);
        self.alloc(items)
    }

    /// Inserts one item; at the end of the list that takes constant amortised time.
    pub fn insert(&mut self, list: ListRef, index: usize, item: T) -> ListRef {
        let (start, len) = (list.start as usize, list.len as usize);
        let grown = if len < size_class(len).1 {
            ListRef { start: list.start, len: list.len + 1 }
        } else if len > 0 && start + len == self.items.len() {
            // The newest list grows in place, as a block's arguments do while it is built.
            let capacity = size_class(len + 1).1;
            self.end_after_reserving(capacity - len);
            self.items.resize(start + capacity, item);
            ListRef { start: list.start, len: list.len + 1 }
        } else {
            let grown = self.alloc_with(len + 1, |_| item);
            self.items.copy_within(list.range(), grown.start as usize);
            self.release(list);
            grown
        };
        let list = &mut self[grown];
        list.copy_within(index..len, index + 1);
        list[index] = item;
        grown
    }
}

impl<T> Index<ListRef> for Pool<T> {
    type Output = [T];
    #[inline]
    fn index(&self, list: ListRef) -> &[T] {
        &self.items[list.range()]
    }
}

impl<T> IndexMut<ListRef> for Pool<T> {
    #[inline]
    fn index_mut(&mut self, list: ListRef) -> &mut [T] {
        &mut self.items[list.range()]
    }
}
