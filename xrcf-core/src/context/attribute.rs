//! Attribute handles.

use std::fmt::Debug;
use std::hash::Hash;
use std::num::NonZeroU32;
use std::sync::atomic::{AtomicU32, Ordering};

use super::store::Stored;
use super::{Child, Children, Context, DefInfo};

/// An interned constant: a number, a string, an array, or whatever a dialect defines.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Attribute(NonZeroU32);

/// The data of one kind of attribute. Implement it with `#[derive(AttrDef)]`.
pub trait AttrDef: Children + Clone + Hash + Eq + Debug + Send + Sync + 'static {
    /// The table that describes this kind of attribute.
    fn info() -> &'static DefInfo;

    /// Whether `try_intern` would take it.
    #[doc(hidden)]
    fn __is_valid(&self, _: &Context) -> bool {
        true
    }

    /// The attribute with this data.
    fn intern(self, cx: &Context) -> Attribute {
        Attribute::from_index(cx.0.attributes.intern(cx, Self::info(), self))
    }
}

/// The handles of attributes that are found by their place, without hashing. 0 until one is needed.
pub(super) struct CommonAttributes(Box<[AtomicU32; Attribute::COMMON]>);

impl Default for CommonAttributes {
    fn default() -> Self {
        Self(Box::new([const { AtomicU32::new(0) }; Attribute::COMMON]))
    }
}

impl Attribute {
    /// How many places there are for [`of_common`](Self::of_common).
    pub(crate) const COMMON: usize = 2048;

    /// The attribute with this data, which is always given the same `place`, if any.
    #[inline(always)]
    pub(crate) fn of_common<T: AttrDef>(cx: &Context, place: Option<usize>, data: T) -> Self {
        let cell = place.map(|place| &cx.0.common_attributes.0[place]);
        if let Some(known) = cell.and_then(|cell| NonZeroU32::new(cell.load(Ordering::Acquire))) {
            return Self(known);
        }
        let attr = Self::from_index(cx.0.attributes.intern(cx, T::info(), data));
        cell.inspect(|cell| cell.store(attr.0.get(), Ordering::Release));
        attr
    }

    fn from_index(index: u32) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index))
    }

    /// As [`AttrDef::intern`], but copies `data` if it is new.
    pub(crate) fn of_copy<T: AttrDef>(cx: &Context, data: &T) -> Self {
        Self::from_index(cx.0.attributes.intern_copy(cx, T::info(), data))
    }

    /// A small number that is unique in the context, for dense caches. It varies from run to run.
    #[inline]
    pub(crate) fn index(self) -> u32 {
        self.0.get() - 1
    }

    #[inline]
    pub(crate) fn stored(self, cx: &Context) -> Stored<'_> {
        cx.0.attributes.get(self.index())
    }

    /// The attribute's data, if it is a `T`.
    #[inline]
    pub fn get<T: AttrDef>(self, cx: &Context) -> Option<&T> {
        self.stored(cx).get(T::info())
    }

    /// Whether the attribute is a `T`.
    #[inline]
    pub fn is<T: AttrDef>(self, cx: &Context) -> bool {
        self.info(cx) == T::info()
    }

    /// The table that describes this kind of attribute.
    #[inline]
    pub fn info(self, cx: &Context) -> &'static DefInfo {
        self.stored(cx).info()
    }

    /// How deeply types and attributes nest in this one; 1 if it holds none.
    pub fn depth(self, cx: &Context) -> u32 {
        self.stored(cx).depth()
    }

    /// The number of parts and bytes of data, counting a shared part each time that it occurs.
    pub(crate) fn size(self, cx: &Context) -> u64 {
        self.stored(cx).size()
    }

    /// Calls `visit` on each handle directly inside this attribute.
    pub fn visit_children(self, cx: &Context, mut visit: impl FnMut(Child)) {
        self.stored(cx).children().visit_children(&mut visit);
    }

    /// The attribute with each handle directly inside it replaced.
    #[must_use]
    pub fn map_children(self, cx: &Context, mut map: impl FnMut(Child) -> Child) -> Attribute {
        Self::from_index(cx.0.attributes.map_children(cx, self.index(), &mut map))
    }
}

impl Context {
    /// Every attribute that has been interned, of the kinds that are wanted, in no fixed order.
    pub(crate) fn attributes(
        &self,
        is_wanted: impl Fn(&'static DefInfo) -> bool,
    ) -> impl Iterator<Item = Attribute> {
        self.0.attributes.numbers(is_wanted).map(Attribute::from_index)
    }
}
