//! Sizes, slices, reshapes and layouts: what the dialects of arrays have in common.
//!
//! - A size, an offset or a stride in a type is a number, or [`DYNAMIC`]. In an op it is a [`Mixed`].
//! - Arithmetic on them never wraps: what overflows is `None`, or an error.

mod directives;
mod mixed;
mod reassociation;
mod slice;
mod strided;

pub use directives::{AffineIndices, DynamicIndexList, DynamicIndexListInParens};
pub use mixed::Mixed;
pub use reassociation::{
    check_reassociation, collapsed_shape, compose_reassociations, follow_from_product,
    infer_reassociation, reassociate, regroup,
};
pub use slice::{Slice, dropped_dims};

use crate::interface;
use crate::ir::{Ir, Value};
use crate::types::DYNAMIC;
pub use crate::types::shaped::{shapes_agree, sizes_agree};

/// An op whose result is the size of one dimension of a tensor or a memref.
#[interface(needs(operands = 2, results = 1))]
pub trait DimLike {
    /// The tensor or memref. By default, the first operand.
    fn dim_source(self, ir: &Ir) -> Value {
        self.operand(ir, 0)
    }

    /// The number of the dimension. By default, the second operand.
    fn dim_index(self, ir: &Ir) -> Value {
        self.operand(ir, 1)
    }
}

/// The sum, which is [`DYNAMIC`] if either is. `None` if it overflows.
pub fn static_add(a: i64, b: i64) -> Option<i64> {
    match a == DYNAMIC || b == DYNAMIC {
        true => Some(DYNAMIC),
        false => a.checked_add(b).filter(|sum| *sum != DYNAMIC),
    }
}

/// The product, which is [`DYNAMIC`] if either is and the other is not zero. `None` if it overflows.
pub fn static_mul(a: i64, b: i64) -> Option<i64> {
    match a != 0 && b != 0 && (a == DYNAMIC || b == DYNAMIC) {
        true => Some(DYNAMIC),
        false => a.checked_mul(b).filter(|product| *product != DYNAMIC),
    }
}

/// How many of `numbers` are [`DYNAMIC`].
pub fn dynamic_count(numbers: &[i64]) -> usize {
    numbers.iter().filter(|number| **number == DYNAMIC).count()
}

/// Where the element at `indices` is among all of `shape`, in row-major order. `None` if an index is
/// unknown or out of bounds, or a size is dynamic.
pub fn linear_index(shape: &[i64], indices: impl IntoIterator<Item = Option<i64>>) -> Option<i64> {
    shape.iter().zip(indices).try_fold(0_i64, |before, (&size, index)| {
        before.checked_mul(size)?.checked_add(index.filter(|index| (0..size).contains(index))?)
    })
}
