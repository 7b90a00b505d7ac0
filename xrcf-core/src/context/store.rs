//! Interns Rust values of any type, as the data of types or of attributes.

use std::any::Any;
use std::hash::Hash;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};

use super::interner::Interner;
use super::{Child, Children, Context, DefInfo};

pub(super) trait Erased: Any + Children + Send + Sync {
    /// Interns a copy of the value with its children mapped.
    fn remade(&self, stored: &Stored, into: Target<'_>, map: &mut dyn FnMut(Child) -> Child)
    -> u32;
}

/// The store that a value goes into, with the context that its children live in.
pub(super) type Target<'a> = (&'a Store, &'a Context);

impl<T: Any + Children + Clone + Hash + Eq + Send + Sync> Erased for T {
    fn remade(
        &self,
        stored: &Stored,
        into: Target<'_>,
        map: &mut dyn FnMut(Child) -> Child,
    ) -> u32 {
        let mut copy = self.clone();
        copy.map_children(map);
        into.0.intern(into.1, stored.info, copy)
    }
}

pub(super) struct Stored {
    pub(super) value: Box<dyn Erased>,
    pub(super) info: &'static DefInfo,
    // These two grow when a named type gets its body.
    depth: AtomicU32,
    size: AtomicU64,
}

/// The depth and the size of what holds `parts`.
fn extent(cx: &Context, parts: &(impl Children + ?Sized)) -> (u32, u64) {
    let (mut depth, mut size) = (0, parts.bulk_size().saturating_add(1));
    parts.visit_children(&mut |child| {
        let (child_depth, child_size) = child.extent(cx);
        depth = depth.max(child_depth);
        size = size.saturating_add(child_size);
    });
    (depth.saturating_add(1), size)
}

impl Stored {
    fn new(cx: &Context, info: &'static DefInfo, value: Box<dyn Erased>) -> Self {
        let (depth, size) = extent(cx, &*value);
        Self { value, info, depth: depth.into(), size: size.into() }
    }

    #[inline]
    pub(super) fn depth(&self) -> u32 {
        self.depth.load(Relaxed)
    }

    #[inline]
    pub(super) fn size(&self) -> u64 {
        self.size.load(Relaxed)
    }

    pub(super) fn count_body(&self, cx: &Context, body: &impl Children) {
        let ((depth, size), (_, own_size)) = (extent(cx, body), extent(cx, &*self.value));
        self.depth.fetch_max(depth, Relaxed);
        self.size.fetch_max(size.saturating_add(own_size), Relaxed);
    }

    #[inline]
    pub(super) fn get<T: Any>(&self) -> Option<&T> {
        (&*self.value as &dyn Any).downcast_ref()
    }
}

#[derive(Default)]
pub(super) struct Store(Interner<Stored>);

impl Store {
    pub(super) fn intern<T>(&self, cx: &Context, info: &'static DefInfo, value: T) -> u32
    where
        T: Erased + Hash + Eq,
    {
        let hash = self.0.hash((std::ptr::from_ref(info), &value));
        let matches = |value: &T, stored: &Stored| stored.get() == Some(value);
        self.0.intern(hash, value, matches, |value| Stored::new(cx, info, Box::new(value)))
    }

    #[inline]
    pub(super) fn get(&self, index: u32) -> &Stored {
        self.0.get(index)
    }

    pub(super) fn indices(&self) -> impl Iterator<Item = u32> {
        self.0.indices()
    }

    pub(super) fn map_children(
        &self,
        cx: &Context,
        index: u32,
        map: &mut dyn FnMut(Child) -> Child,
    ) -> u32 {
        let stored = self.get(index);
        (*stored.value).remade(stored, (self, cx), map)
    }
}
