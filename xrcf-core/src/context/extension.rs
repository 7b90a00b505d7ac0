//! Extensions: how the tables of ops, types, attributes and dialects carry behaviour.
//!
//! An extension is a `&'static` value that is found by its Rust type. The layer that needs a hook
//! defines the type, so the tables know nothing of parsing, verifying or rewriting.

use std::any::{Any, TypeId};

use super::{DefInfo, OpFlags, OpInfo};

/// A piece of behaviour in a table, found by its Rust type.
#[derive(Clone, Copy, Debug)]
pub struct Extension {
    pub(super) id: TypeId,
    value: Option<&'static (dyn Any + Send + Sync)>,
    pub(super) flags: OpFlags,
}

impl Extension {
    /// An extension that no search finds, for a hook that turns out to be absent.
    pub const NONE: Extension = Extension { value: None, ..Extension::new(&()) };

    /// Wraps a value.
    pub const fn new<T: Any + Send + Sync>(value: &'static T) -> Extension {
        Extension { id: TypeId::of::<T>(), value: Some(value), flags: OpFlags::NONE }
    }

    /// Whether it is other than [`NONE`](Self::NONE).
    pub const fn is_present(&self) -> bool {
        self.value.is_some()
    }

    /// Gives `flags` to each op that declares this extension.
    #[must_use]
    pub const fn with_flags(self, flags: OpFlags) -> Extension {
        Extension { flags, ..self }
    }

    /// The value, if it is a `T`.
    #[inline]
    pub fn get<T: Any>(&self) -> Option<&'static T> {
        // Comparing the copy of the id first spares a virtual call for every other extension.
        if self.id == TypeId::of::<T>() { self.value?.downcast_ref() } else { None }
    }
}

#[inline]
pub(super) fn find<T: Any>(extensions: &[Extension]) -> Option<&'static T> {
    extensions.iter().find_map(Extension::get)
}

/// A table that carries extensions: that of an op, a type, an attribute or a dialect.
pub(crate) trait HasExtensions: Sized {
    /// The extensions in the table itself, without those that a registry attaches.
    fn declared_extensions(&self) -> &'static [Extension];
}

impl OpInfo {
    /// The extension of type `T` in the table itself. `Context::extension` also finds attached ones.
    #[inline]
    pub(crate) fn extension<T: Any>(&self) -> Option<&'static T> {
        find(self.declared_extensions())
    }
}

impl DefInfo {
    /// The extension of type `T` in the table itself. `Context::extension` also finds attached ones.
    #[inline]
    pub(crate) fn extension<T: Any>(&self) -> Option<&'static T> {
        find(self.declared_extensions())
    }
}

macro_rules! impl_has_extensions {
    ($table:ty) => {
        impl $crate::context::HasExtensions for $table {
            #[inline]
            fn declared_extensions(&self) -> &'static [$crate::context::Extension] {
                self.extensions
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
pub(super) use impl_has_extensions;
