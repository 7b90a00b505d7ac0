//! Affine maps and sets, and the layouts of memrefs.

use super::{DictionaryAttr, IntegerAttr, StringAttr};
use crate::affine::{AffineMap, IntegerSet};
use crate::context::{Attribute, Children, Context, Validate, impl_children};
use crate::types::{MemRefType, builtin_def, require, try_intern};

/// `affine_map<(d0)[s0] -> (d0 + s0)>`.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct AffineMapAttr {
    /// The map.
    pub value: AffineMap,
}
impl Children for AffineMapAttr {}
builtin_def!(AttrDef for AffineMapAttr, "affine_map", "An affine map.", printed_as_alias);

/// `affine_set<(d0) : (d0 - 1 >= 0)>`.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct IntegerSetAttr {
    /// The set.
    pub value: IntegerSet,
}
impl Children for IntegerSetAttr {}
builtin_def!(AttrDef for IntegerSetAttr, "affine_set", "A set of points.", printed_as_alias);

/// The layout of a memref: `strided<[4, 1], offset: ?>`.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct StridedLayoutAttr {
    /// The position of the first element; it may be [`DYNAMIC`](crate::types::DYNAMIC).
    pub offset: i64,
    /// The distance between neighbours in each dimension, which may be dynamic too.
    pub strides: Vec<i64>,
}
impl_children!(for StridedLayoutAttr { strides });
builtin_def!(AttrDef for StridedLayoutAttr, "strided", "The layout of a memref.");

impl Attribute {
    /// Whether this is an affine map or a strided layout, and so can be the layout of a memref.
    pub fn is_layout(self, cx: &Context) -> bool {
        self.layout_rank(cx).is_some()
    }

    fn layout_rank(self, cx: &Context) -> Option<usize> {
        match self.get::<AffineMapAttr>(cx) {
            Some(map) => Some(map.value.dim_count() as usize),
            None => self.get::<StridedLayoutAttr>(cx).map(|layout| layout.strides.len()),
        }
    }
}

impl MemRefType {
    /// Drops an identity layout and the memory space 0, so that equal types have equal data.
    #[must_use]
    pub(crate) fn canonical(mut self, cx: &Context) -> Self {
        let rank = self.shape.as_ref().map(Vec::len);
        self.layout.take_if(|layout| {
            layout.layout_rank(cx) == rank
                && layout.get::<AffineMapAttr>(cx).is_some_and(|map| map.value.is_identity())
        });
        self.memory_space.take_if(|space| space.as_int(cx).is_some_and(|space| space.is_zero()));
        self
    }
}

/// Checks the sizes, the element type, the layout and the memory space.
impl Validate for MemRefType {
    fn validate(&self, cx: &Context) -> Result<(), String> {
        self.verify_shape_and_element(cx)?;
        if let Some(layout) = self.layout {
            let shape = self.shape.as_ref().ok_or("a memref of unknown rank has no layout")?;
            let rank = layout.layout_rank(cx).ok_or("a layout is an affine map or `strided`")?;
            if rank != shape.len() {
                let expected = shape.len();
                return Err(format!(
                    "the layout has rank {rank}, but the memref has rank {expected}"
                ));
            }
        }
        let is_memory_space = |space: Attribute| {
            space.is::<IntegerAttr>(cx)
                || space.is::<StringAttr>(cx)
                || space.is::<DictionaryAttr>(cx)
                || space.info(cx).dialect_name() != "builtin"
        };
        require(
            self.memory_space.is_none_or(is_memory_space),
            "a memory space is an integer, a string, a dictionary or a known dialect's attribute",
        )
    }
}
try_intern!(MemRefType => Type);
