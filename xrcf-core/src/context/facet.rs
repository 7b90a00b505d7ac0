//! Facets: how the tables of ops, types, attributes and dialects carry behaviour.
//!
//! A facet is a `&'static` value that is found by its Rust type. The layer that needs a hook
//! defines the type, so the tables know nothing of parsing, verifying or rewriting.

use std::any::{Any, TypeId};

use super::{DefInfo, OpFlags, OpInfo};

/// A piece of behaviour in a table, found by its Rust type.
#[derive(Clone, Copy, Debug)]
pub struct Facet {
    id: TypeId,
    value: &'static (dyn Any + Send + Sync),
    pub(super) flags: OpFlags,
    is_present: bool,
}

impl Facet {
    /// A facet that no search finds, for a hook that turns out to be absent.
    pub const NONE: Facet = Facet { is_present: false, ..Facet::new(&()) };

    /// Wraps a value.
    pub const fn new<T: Any + Send + Sync>(value: &'static T) -> Facet {
        Facet { id: TypeId::of::<T>(), value, flags: OpFlags::NONE, is_present: true }
    }

    pub(crate) const fn is_present(&self) -> bool {
        self.is_present
    }

    /// Gives `flags` to each op that declares this facet.
    #[must_use]
    pub const fn with_flags(self, flags: OpFlags) -> Facet {
        Facet { flags, ..self }
    }

    /// The value, if it is a `T`.
    #[inline]
    pub fn get<T: Any>(&self) -> Option<&'static T> {
        // Comparing the copy of the id first spares a virtual call for every other facet.
        if self.id == TypeId::of::<T>() { self.value.downcast_ref() } else { None }
    }
}

#[inline]
pub(super) fn find<T: Any>(facets: &[Facet]) -> Option<&'static T> {
    facets.iter().find_map(Facet::get)
}

/// A table that carries facets: that of an op, a type, an attribute or a dialect.
pub(crate) trait HasFacets: Sized {
    /// The facets in the table itself, without those that a registry attaches.
    fn declared_facets(&self) -> &'static [Facet];
}

impl OpInfo {
    /// The facet of type `T` in the table itself. `Context::facet` also finds attached ones.
    #[inline]
    pub(crate) fn facet<T: Any>(&self) -> Option<&'static T> {
        find(self.declared_facets())
    }
}

impl DefInfo {
    /// The facet of type `T` in the table itself. `Context::facet` also finds attached ones.
    #[inline]
    pub(crate) fn facet<T: Any>(&self) -> Option<&'static T> {
        find(self.declared_facets())
    }
}

macro_rules! impl_has_facets {
    ($table:ty) => {
        impl $crate::context::HasFacets for $table {
            #[inline]
            fn declared_facets(&self) -> &'static [$crate::context::Facet] {
                self.facets
            }
        }

        /// Tables are statics, so they are equal only to themselves.
        impl PartialEq for $table {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                std::ptr::eq(self, other)
            }
        }

        impl Eq for $table {}

        impl std::hash::Hash for $table {
            #[inline]
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                std::ptr::hash(self, state);
            }
        }
    };
}
pub(super) use impl_has_facets;
