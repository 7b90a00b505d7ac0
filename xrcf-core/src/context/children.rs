//! The handles inside a type or an attribute.

use super::store::Stored;
use super::{Attribute, Context, Location, Name, Type};

/// A handle inside a type or an attribute.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[non_exhaustive]
pub enum Child {
    /// A type.
    Type(Type),
    /// An attribute.
    Attribute(Attribute),
    /// A location.
    Location(Location),
    /// A string.
    Name(Name),
}

impl Child {
    /// The nesting depth, and the size with everything but aliases written out.
    #[inline]
    pub(crate) fn extent(self, cx: &Context) -> (u32, u64) {
        match self {
            Self::Type(ty) => ty.stored(cx).map_or((1, 1), Stored::extent),
            Self::Attribute(attr) => attr.stored(cx).extent(),
            Self::Location(location) => {
                location.attribute(cx).map_or((0, 1), |attr| Self::Attribute(attr).extent(cx))
            }
            Self::Name(name) => (0, name.as_bytes(cx).len() as u64),
        }
    }
}

/// Lists the types, attributes, locations and names that a parameter holds, so that aliases,
/// conversions and size limits see them. Derive it with [`Children`](derive@crate::Children).
#[diagnostic::on_unimplemented(
    message = "xrcf cannot tell which types and attributes a `{Self}` holds",
    note = "add `#[derive(xrcf_core::Children)]` to it"
)]
pub trait Children {
    /// Calls `visit` on each handle, in the order in which they are printed.
    fn visit_children(&self, _visit: &mut dyn FnMut(Child)) {}

    /// Replaces each handle by what `map` returns, which has to be of the same kind.
    fn map_children(&mut self, _map: &mut dyn FnMut(Child) -> Child) {}

    /// About how many bytes the value's own bulk data prints as. It counts towards size limits.
    fn bulk_size(&self) -> u64 {
        0
    }
}

macro_rules! handles {
    ($($handle:ident)*) => {$(
        impl Children for $handle {
            fn visit_children(&self, visit: &mut dyn FnMut(Child)) {
                visit(Child::$handle(*self));
            }

            fn map_children(&mut self, map: &mut dyn FnMut(Child) -> Child) {
                match map(Child::$handle(*self)) {
                    Child::$handle(handle) => *self = handle,
                    other => panic!("misused API: {self:?} was mapped to {other:?}"),
                }
            }
        }
    )*};
}
handles!(Type Attribute Location Name);

macro_rules! plain_data {
    ($($data:ty)*) => {$( impl Children for $data {} )*};
}
plain_data!(bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 usize);
plain_data!(crate::num::Int crate::num::Float crate::num::FloatFormat);
plain_data!(crate::affine::AffineMap crate::affine::IntegerSet);

impl Children for String {
    fn bulk_size(&self) -> u64 {
        self.len() as u64
    }
}

macro_rules! containers {
    ($($container:ty),*) => {$(
        impl<T: Children> Children for $container {
            fn visit_children(&self, visit: &mut dyn FnMut(Child)) {
                self.iter().for_each(|item| item.visit_children(visit));
            }

            fn map_children(&mut self, map: &mut dyn FnMut(Child) -> Child) {
                self.iter_mut().for_each(|item| item.map_children(map));
            }

            fn bulk_size(&self) -> u64 {
                self.iter().map(|item| 1 + item.bulk_size()).sum()
            }
        }
    )*};
}
containers!(Option<T>, Vec<T>, Box<[T]>);

/// Implements [`Children`] for a struct from the fields that hold handles or bulk data.
macro_rules! impl_children {
    ($(<$($param:ident),*>)? for $owner:ty { $($field:tt),+ $(,)? }) => {
        impl $(<$($param: $crate::context::Children),*>)? $crate::context::Children for $owner {
            fn visit_children(&self, visit: &mut dyn FnMut($crate::context::Child)) {
                $($crate::context::Children::visit_children(&self.$field, visit);)+
            }

            fn map_children(
                &mut self,
                map: &mut dyn FnMut($crate::context::Child) -> $crate::context::Child,
            ) {
                $($crate::context::Children::map_children(&mut self.$field, map);)+
            }

            fn bulk_size(&self) -> u64 {
                0 $(+ $crate::context::Children::bulk_size(&self.$field))+
            }
        }
    };
}
pub(crate) use impl_children;

impl_children!(<A, B> for (A, B) { 0, 1 });
