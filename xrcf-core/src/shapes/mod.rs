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
    check_reassociation, collapsed_shape, compose_reassociations, infer_reassociation, regroup,
};
pub use slice::{Slice, dropped_dims};

use crate::interface;
use crate::ir::{Ir, Value};
use crate::types::DYNAMIC;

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

/// Whether two sizes could be equal at run time.
pub fn sizes_agree(a: i64, b: i64) -> bool {
    a == b || a == DYNAMIC || b == DYNAMIC
}

/// Whether two shapes could be equal at run time.
pub fn shapes_agree(a: &[i64], b: &[i64]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| sizes_agree(*a, *b))
}
