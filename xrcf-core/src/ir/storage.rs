//! The containers that an arena is made of: slabs of records, pools of lists, and use lists.

use std::num::NonZeroU32;
use std::ops::{Index, IndexMut, Range};

const GENERATION_BITS: u32 = 6;
const LAST_GENERATION: u32 = (1 << GENERATION_BITS) - 1;

/// Names a record of a [`Slab`]: its slot, and how often that slot has been used.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(super) struct Link(NonZeroU32);

impl Link {
    #[inline]
    fn first_in(slot: usize) -> Self {
        let bits = u32::try_from(slot << GENERATION_BITS)
            .expect("one isolated region holds at most 2^26 ops, values or blocks");
        Link(NonZeroU32::MIN | bits)
    }

    #[inline]
    pub fn slot(self) -> usize {
        (self.0.get() >> GENERATION_BITS) as usize
    }

    #[inline]
    pub fn bits(self) -> u32 {
        self.0.get()
    }
}

/// A record that remembers the link under which it lives, so that stale links can be told apart.
pub(super) trait Record {
    fn link(&self) -> Option<Link>;
    fn kill(&mut self);
}

/// Records in slots that are reused.
pub(super) struct Slab<T> {
    pub records: Vec<T>,
    free: Vec<Link>,
}

impl<T> Default for Slab<T> {
    fn default() -> Self {
        Slab { records: Vec::new(), free: Vec::new() }
    }
}

impl<T: Record> Slab<T> {
    /// The link that the next [`Slab::insert`] will fill.
    #[inline]
    pub fn next_link(&self) -> Link {
        self.free.last().copied().unwrap_or_else(|| Link::first_in(self.records.len()))
    }

    #[inline]
    pub fn insert(&mut self, make: impl FnOnce(Link) -> T) -> Link {
        let link = self.next_link();
        match self.free.pop() {
            Some(_) => self.records[link.slot()] = make(link),
            None => self.records.push(make(link)),
        }
        link
    }

    #[inline]
    pub fn remove(&mut self, link: Link) {
        self[link].kill();
        // A slot that has run out of generations is retired, so a stale link never comes back to life.
        if link.bits() & LAST_GENERATION != LAST_GENERATION {
            self.free.push(Link(link.0.saturating_add(1)));
        }
    }

    #[inline]
    pub fn get(&self, link: Link) -> Option<&T> {
        self.records.get(link.slot()).filter(|record| record.link() == Some(link))
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.records.iter().filter(|record| record.link().is_some())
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
pub(super) struct Run {
    pub start: u32,
    pub len: u32,
}

impl Run {
    #[inline]
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
    }
}

/// Lists up to this long take exactly their length; longer ones, the next power of two.
const EXACT: usize = 8;

/// The free list that serves lists of `len` items, and the room that they take.
#[inline]
fn size_class(len: usize) -> (usize, usize) {
    if len <= EXACT {
        return (len, len);
    }
    let room = len.next_power_of_two();
    (EXACT + (room / EXACT).ilog2() as usize, room)
}

/// Many short lists in one vector.
pub(super) struct Pool<T> {
    pub items: Vec<T>,
    free: Vec<Vec<u32>>,
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Pool { items: Vec::new(), free: Vec::new() }
    }
}

impl<T: Copy> Pool<T> {
    /// Makes a list of `len` items, asking `item` once for each, in order.
    #[inline(always)]
    pub fn alloc_with(&mut self, len: usize, mut item: impl FnMut(usize) -> T) -> Run {
        if len == 0 {
            return Run::default();
        }
        let (class, room) = size_class(len);
        if let Some(start) = self.free.get_mut(class).and_then(Vec::pop) {
            let run = Run { start, len: len as u32 };
            for (index, place) in self[run].iter_mut().enumerate() {
                *place = item(index);
            }
            return run;
        }
        let start = self.end_with_room_for(room);
        // Most lists are too short for `extend` to pay.
        for index in 0..len {
            self.items.push(item(index));
        }
        if room > len {
            self.items.resize(start + room, self.items[start]);
        }
        Run { start: start as u32, len: len as u32 }
    }

    #[inline]
    pub fn alloc(&mut self, items: &[T]) -> Run {
        if items.len() <= 4 || !self.free.is_empty() {
            return self.alloc_with(items.len(), |index| items[index]);
        }
        let (_, room) = size_class(items.len());
        let start = self.end_with_room_for(room);
        self.items.extend_from_slice(items);
        self.items.resize(start + room, items[0]);
        Run { start: start as u32, len: items.len() as u32 }
    }

    #[inline]
    fn end_with_room_for(&self, room: usize) -> usize {
        let end = self.items.len();
        assert!(end + room < u32::MAX as usize, "the lists of one isolated region are too long");
        end
    }

    #[inline]
    pub fn release(&mut self, run: Run) {
        if run.len == 0 {
            return;
        }
        let (class, _) = size_class(run.len as usize);
        if self.free.len() <= class {
            self.free.resize_with(class + 1, Vec::new);
        }
        self.free[class].push(run.start);
    }

    /// Gives the list at `run` new contents.
    pub fn replace(&mut self, run: Run, items: &[T]) -> Run {
        self.release(run);
        self.alloc(items)
    }

    /// Inserts one item; at the end of the list that takes constant amortised time.
    pub fn insert(&mut self, run: Run, index: usize, item: T) -> Run {
        let len = run.len as usize;
        let grown = if len < size_class(len).1 {
            Run { start: run.start, len: run.len + 1 }
        } else {
            let grown = self.alloc_with(len + 1, |_| item);
            self.items.copy_within(run.range(), grown.start as usize);
            self.release(run);
            grown
        };
        let list = &mut self[grown];
        list.copy_within(index..len, index + 1);
        list[index] = item;
        grown
    }
}

impl<T> Index<Run> for Pool<T> {
    type Output = [T];
    #[inline]
    fn index(&self, run: Run) -> &[T] {
        &self.items[run.range()]
    }
}

impl<T> IndexMut<Run> for Pool<T> {
    #[inline]
    fn index_mut(&mut self, run: Run) -> &mut [T] {
        &mut self.items[run.range()]
    }
}

/// Ends a use list, or stands for an empty one.
pub(super) const NO_USE: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(super) struct UseLink {
    pub next: u32,
    prev: u32,
    pub owner: Link,
}

/// The operands or the successors of all ops of an arena, each on the use list of what it names.
pub(super) struct UseTable<T> {
    pub targets: Pool<T>,
    pub links: Vec<UseLink>,
}

impl<T> Default for UseTable<T> {
    fn default() -> Self {
        UseTable { targets: Pool::default(), links: Vec::new() }
    }
}

impl<T: Copy> UseTable<T> {
    /// Stores the list; the caller then links each of its items.
    #[inline]
    pub fn alloc(&mut self, targets: &[T], owner: Link) -> Run {
        let run = self.targets.alloc(targets);
        let unlinked = UseLink { next: NO_USE, prev: NO_USE, owner };
        if self.links.len() < self.targets.items.len() {
            while self.links.len() < self.targets.items.len() {
                self.links.push(unlinked);
            }
        } else {
            self.links[run.range()].fill(unlinked);
        }
        run
    }

    #[inline]
    pub fn link(&mut self, at: usize, head: &mut u32) {
        let link = &mut self.links[at];
        (link.prev, link.next) = (NO_USE, *head);
        if *head != NO_USE {
            self.links[*head as usize].prev = at as u32;
        }
        *head = at as u32;
    }

    #[inline]
    pub fn unlink(&mut self, at: usize, head: &mut u32) {
        let UseLink { next, prev, .. } = self.links[at];
        match prev {
            NO_USE => *head = next,
            _ => self.links[prev as usize].next = next,
        }
        if next != NO_USE {
            self.links[next as usize].prev = prev;
        }
    }

    /// The position and the owner of each use on the list that starts at `head`.
    #[inline]
    pub fn list(&self, mut head: u32) -> impl Iterator<Item = (u32, Link)> + Clone {
        std::iter::from_fn(move || {
            let link = self.links.get(head as usize)?;
            Some((std::mem::replace(&mut head, link.next), link.owner))
        })
    }
}
