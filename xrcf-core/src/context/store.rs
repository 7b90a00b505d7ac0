//! Interns Rust values of any type, as the data of types or of attributes.
//!
//! Values lie in chunks that each hold one kind, so a value needs no allocation and no header of
//! its own. Its number is that of its chunk, and its place there.

use std::any::Any;
use std::hash::Hash;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64, AtomicUsize};
use std::sync::{Mutex, OnceLock, PoisonError};

use super::interner::{Index, Vacancy};
use super::{Child, Children, Context, DefInfo};

const CHUNK: usize = 32;

/// The data of a type or of an attribute.
pub(super) trait Data: Any + Children + Clone + Hash + Eq + Send + Sync {}
impl<T: Any + Children + Clone + Hash + Eq + Send + Sync> Data for T {}

/// The values of a chunk. Each is set once, and read without a lock.
type Values<T> = [OnceLock<T>; CHUNK];

trait AnyValues: Any + Send + Sync {
    fn children(&self, at: usize) -> Option<&dyn Children>;

    /// Interns a copy of `stored`, which is one of these values, with its children mapped.
    fn map_children(&self, stored: Stored<'_>, store: &Store, cx: &Context, map: Map<'_>) -> u32;
}

type Map<'a> = &'a mut dyn FnMut(Child) -> Child;

impl<T: Data> AnyValues for Values<T> {
    fn children(&self, at: usize) -> Option<&dyn Children> {
        self[at].get().map(|value| value as _)
    }

    fn map_children(&self, stored: Stored<'_>, store: &Store, cx: &Context, map: Map<'_>) -> u32 {
        let mut copy = self[stored.at].get().expect(FOREIGN).clone();
        copy.map_children(map);
        store.intern(cx, stored.info(), copy)
    }
}

const FOREIGN: &str = "misused API: a handle of another context";

struct Chunk {
    info: &'static DefInfo,
    values: Box<dyn AnyValues>,
    extents: Box<Extents>,
}

/// They are atomic because they grow when a named type gets its body.
#[derive(Default)]
struct Extents {
    depths: [AtomicU32; CHUNK],
    sizes: [AtomicU64; CHUNK],
}

/// The depth and the size of what holds `parts`.
fn extent(cx: &Context, parts: &dyn Children) -> (u32, u64) {
    let (mut depth, mut size) = (0, parts.bulk_size().saturating_add(1));
    parts.visit_children(&mut |child| {
        let (child_depth, child_size) = child.extent(cx);
        depth = depth.max(child_depth);
        size = size.saturating_add(child_size);
    });
    (depth.saturating_add(1), size)
}

/// One interned value.
#[derive(Clone, Copy)]
pub(crate) struct Stored<'a> {
    chunk: &'a Chunk,
    at: usize,
}

impl<'a> Stored<'a> {
    #[inline]
    pub fn info(self) -> &'static DefInfo {
        self.chunk.info
    }

    /// The value, if it is of the kind `info`.
    #[inline(always)]
    pub fn get<T: Any>(self, info: &'static DefInfo) -> Option<&'a T> {
        if self.info() != info {
            return None;
        }
        self.cell()?.get()
    }

    #[inline]
    fn cell<T: Any>(self) -> Option<&'a OnceLock<T>> {
        let values: &dyn Any = &*self.chunk.values;
        Some(&values.downcast_ref::<Values<T>>()?[self.at])
    }

    pub fn children(self) -> &'a dyn Children {
        self.chunk.values.children(self.at).expect(FOREIGN)
    }

    #[inline]
    pub fn depth(self) -> u32 {
        self.chunk.extents.depths[self.at].load(Relaxed)
    }

    #[inline]
    pub fn size(self) -> u64 {
        self.chunk.extents.sizes[self.at].load(Relaxed)
    }

    /// Its depth, and what it adds to the size of a value that holds it.
    #[inline]
    pub fn extent(self) -> (u32, u64) {
        (self.depth(), if self.info().prints_as_alias() { 1 } else { self.size() })
    }

    pub fn count_body(self, cx: &Context, body: &dyn Children) {
        let ((depth, size), (_, own_size)) = (extent(cx, body), extent(cx, self.children()));
        self.chunk.extents.depths[self.at].fetch_max(depth, Relaxed);
        self.chunk.extents.sizes[self.at].fetch_max(size.saturating_add(own_size), Relaxed);
    }
}

/// For each kind, the number that its next value gets. Aligned to a cache line.
#[derive(Default)]
#[repr(align(64))]
struct NextNumbers(Mutex<Vec<(&'static DefInfo, usize)>>);

/// Threads fill chunks of their own, as far as these go round. So values lie in the order of the
/// text that they came from, which is the order in which later steps read them.
const LANES: usize = 8;

static NEXT_LANE: AtomicUsize = AtomicUsize::new(0);

thread_local! {
    static LANE: usize = NEXT_LANE.fetch_add(1, Relaxed) % LANES;
}

#[derive(Default)]
pub(super) struct Store {
    chunks: boxcar::Vec<Chunk>,
    index: Index,
    lanes: [NextNumbers; LANES],
}

impl Store {
    pub fn intern<T: Data>(&self, cx: &Context, info: &'static DefInfo, value: T) -> u32 {
        self.find(info, &value).unwrap_or_else(|vacancy| self.add(cx, info, value, vacancy))
    }

    /// As [`intern`](Self::intern), but copies `value` if it is new.
    pub fn intern_copy<T: Data + Clone>(
        &self,
        cx: &Context,
        info: &'static DefInfo,
        value: &T,
    ) -> u32 {
        self.find(info, value).unwrap_or_else(|vacancy| self.add(cx, info, value.clone(), vacancy))
    }

    /// The number of `value`, or else the place for it.
    #[inline(always)]
    fn find<T: Data>(&self, info: &'static DefInfo, value: &T) -> Result<u32, Vacancy<'_>> {
        let hash = self.index.hash((info, value));
        self.index.find(hash, |number| self.get(number).get(info) == Some(value))
    }

    #[inline(never)]
    fn add<T: Data>(
        &self,
        cx: &Context,
        info: &'static DefInfo,
        value: T,
        vacancy: Vacancy<'_>,
    ) -> u32 {
        let new_values = || Box::new([const { OnceLock::<T>::new() }; CHUNK]) as _;
        let (number, stored) = self.allocate(info, extent(cx, &value), new_values);
        let cell = stored.cell().expect("misused API: two Rust types share one `DefInfo`");
        cell.get_or_init(|| value);
        vacancy.fill(number)
    }

    fn allocate(
        &self,
        info: &'static DefInfo,
        (depth, size): (u32, u64),
        new_values: fn() -> Box<dyn AnyValues>,
    ) -> (usize, Stored<'_>) {
        let lane = &self.lanes[LANE.with(|lane| *lane)];
        let mut kinds = lane.0.lock().unwrap_or_else(PoisonError::into_inner);
        let next = match kinds.iter().position(|&(kind, _)| kind == info) {
            Some(position) => &mut kinds[position].1,
            None => &mut kinds.push_mut((info, 0)).1,
        };
        if next.is_multiple_of(CHUNK) {
            let chunk = Chunk { info, values: new_values(), extents: Box::default() };
            *next = self.chunks.push(chunk) * CHUNK;
        }
        let stored @ Stored { chunk, at } = self.get(*next as u32);
        chunk.extents.depths[at].store(depth, Relaxed);
        chunk.extents.sizes[at].store(size, Relaxed);
        (std::mem::replace(next, *next + 1), stored)
    }

    #[inline]
    pub fn get(&self, number: u32) -> Stored<'_> {
        let chunk = self.chunks.get(number as usize / CHUNK).expect(FOREIGN);
        Stored { chunk, at: number as usize % CHUNK }
    }

    /// The numbers of all values of the kinds that `is_wanted` accepts.
    pub fn numbers(
        &self,
        is_wanted: impl Fn(&'static DefInfo) -> bool,
    ) -> impl Iterator<Item = u32> {
        let chunks = self.chunks.iter().filter(move |(_, chunk)| is_wanted(chunk.info));
        chunks.flat_map(|(position, chunk)| {
            let filled = (0..CHUNK).take_while(|&at| chunk.values.children(at).is_some());
            filled.map(move |at| (position * CHUNK + at) as u32)
        })
    }

    pub fn map_children(&self, cx: &Context, number: u32, map: Map<'_>) -> u32 {
        let stored = self.get(number);
        stored.chunk.values.map_children(stored, self, cx, map)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::context::Registry;

    static FIRST: DefInfo = DefInfo::__new("test", "first", "", &[]);
    static SECOND: DefInfo = DefInfo::__new("test", "second", "", &[]);

    /// All values have one hash, so only comparing them tells them apart.
    #[derive(Clone, PartialEq, Eq, Debug)]
    struct Colliding(u32);
    impl Children for Colliding {}
    impl Hash for Colliding {
        fn hash<H: std::hash::Hasher>(&self, _: &mut H) {}
    }

    #[test]
    fn equal_data_of_two_kinds_is_two_values() {
        let (cx, store) = (Context::new(Registry::new()), Store::default());
        let [first, second] = [&FIRST, &SECOND].map(|info| store.intern(&cx, info, 7_u32));
        assert_ne!(first, second);
        assert_eq!(store.get(first).get(&FIRST), Some(&7_u32));
        assert_eq!(store.get(first).get::<u32>(&SECOND), None);
    }

    #[test]
    fn threads_agree_on_the_numbers_of_values_with_one_hash() {
        let (cx, store) = (Context::new(Registry::new()), Store::default());
        let count = 3 * CHUNK as u32;
        let all = || (0..count).map(|n| store.intern(&cx, &FIRST, Colliding(n))).collect();
        let [ours, theirs]: [Vec<u32>; 2] = std::thread::scope(|scope| {
            [scope.spawn(all), scope.spawn(all)].map(|thread| thread.join().unwrap())
        });
        assert_eq!(ours, theirs);
        for (n, &number) in (0..).zip(&ours) {
            assert_eq!(store.get(number).get(&FIRST), Some(&Colliding(n)));
        }
        assert_eq!(store.numbers(|_| true).count(), ours.len());
        assert_eq!(store.numbers(|info| info == &SECOND).count(), 0);
    }
}
