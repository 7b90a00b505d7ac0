//! The builtin attributes, and short ways to make and read the common ones.
//!
//! Each is plain data: fill it in, call `validate` if it comes from outside, and `intern` it.

mod collections;
mod dense;
mod dense_array;
pub(crate) mod hook;
mod layout;
mod location;
mod packed;
mod resource;
mod scalar;
mod sparse;

use std::sync::atomic::{AtomicU64, Ordering};

pub use collections::{ArrayAttr, DictionaryAttr, SymbolRefAttr};
pub use dense::DenseElementsAttr;
pub use dense_array::DenseArrayAttr;
pub use layout::{AffineMapAttr, IntegerSetAttr, StridedLayoutAttr};
pub use location::LocationAttr;
pub(crate) use packed::Packed;
pub(crate) use resource::in_groups;
pub use resource::{Blob, DenseResourceAttr, ExternalResource, Resource, ResourceValue};
pub use scalar::{FloatAttr, IntegerAttr, StringAttr, TypeAttr, UnitAttr};
pub use sparse::SparseElementsAttr;

use crate::context::{Attribute, Context, Name, Type, Validate, impl_children};
use crate::types::{builtin_def, try_intern, verify_dialect_name};

/// An attribute that equals no other, whatever it holds: `distinct[0]<42 : i32>`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct DistinctAttr {
    identity: u64,
    /// What it holds; the unit attribute is not written.
    pub referenced: Attribute,
}
impl_children!(for DistinctAttr { referenced });
builtin_def!(AttrDef for DistinctAttr, "distinct", "Equals no other attribute.", printed_as_alias);

impl DistinctAttr {
    /// Makes a new identity.
    pub fn new(referenced: Attribute) -> Self {
        // The number is never shown: the printer numbers these attributes as it meets them.
        static NEXT_IDENTITY: AtomicU64 = AtomicU64::new(0);
        Self { identity: NEXT_IDENTITY.fetch_add(1, Ordering::Relaxed), referenced }
    }
}

/// An attribute of an unknown dialect, kept as text: `#dialect<data>` or `#dialect.data`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct OpaqueAttr {
    /// The dialect's name.
    pub dialect: Name,
    /// What follows the dot, or stands between the angle brackets.
    pub data: Name,
    /// The type after the colon, or [`Type::NONE`].
    pub ty: Type,
}
impl_children!(for OpaqueAttr { dialect, data, ty });
builtin_def!(AttrDef for OpaqueAttr, "opaque", "An attribute of an unknown dialect.");

/// Checks that `dialect` can be the name of a dialect.
impl Validate for OpaqueAttr {
    fn validate(&self, cx: &Context) -> Result<(), String> {
        verify_dialect_name(self.dialect.as_str(cx))
    }
}
try_intern!(OpaqueAttr => Attribute);

impl Attribute {
    /// The type of an attribute that has one. That of a plain string is [`Type::NONE`].
    pub fn ty(self, cx: &Context) -> Option<Type> {
        let stored = self.stored(cx);
        macro_rules! typed_by_field {
            ($($data:ty),*) => {$(
                if let Some(data) = stored.get::<$data>(<$data as crate::context::AttrDef>::info()) {
                    return Some(data.ty);
                }
            )*};
        }
        typed_by_field!(IntegerAttr, FloatAttr, StringAttr, DenseElementsAttr);
        typed_by_field!(SparseElementsAttr, DenseResourceAttr, OpaqueAttr);
        cx.extension::<hook::AttrTypeHook>(stored.info()).map(|hook| hook.0(cx, self))
    }

    /// Whether this is a dense, sparse or resource elements attribute.
    pub fn is_elements(self, cx: &Context) -> bool {
        self.is::<DenseElementsAttr>(cx)
            || self.is::<SparseElementsAttr>(cx)
            || self.is::<DenseResourceAttr>(cx)
    }
}
