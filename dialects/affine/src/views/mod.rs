//! The passes that resolve the views of `memref` into arithmetic on indices.

mod aliases;
mod metadata;

pub use aliases::{FoldMemRefAliasOps, source_indices};
pub use metadata::ExpandStridedMetadata;
use xrcf_core::affine::AffineExpr;
use xrcf_core::prelude::*;
use xrcf_core::shapes::Mixed;
use xrcf_memref::{CollapseShapeOp, ExpandShapeOp, IndexArithmetic, SubViewOp, TransposeOp};

use crate::apply;

/// Arithmetic as `affine.apply`.
struct Applies<'a, 'ir>(&'a mut Builder<'ir>);

impl IndexArithmetic for Applies<'_, '_> {
    fn ir(&self) -> &Ir {
        self.0
    }

    fn build_add(&mut self, a: Mixed, b: Mixed) -> Mixed {
        apply(self.0, &(AffineExpr::symbol(0) + AffineExpr::symbol(1)), &[a, b])
    }

    fn build_mul(&mut self, a: Mixed, b: Mixed) -> Mixed {
        apply(self.0, &(AffineExpr::symbol(0) * AffineExpr::symbol(1)), &[a, b])
    }

    fn build_at_least_zero(&mut self, index: Value) -> Mixed {
        self.0.build_at_least_zero(index)
    }

    fn build_if_one(&mut self, size: Value, then: Mixed, otherwise: Mixed) -> Mixed {
        self.0.build_if_one(size, then, otherwise)
    }
}

/// Whether `op` picks or reorders the elements of its first operand.
fn is_view(ir: &Ir, op: Op) -> bool {
    op.is::<SubViewOp>(ir)
        || op.is::<TransposeOp>(ir)
        || op.is::<ExpandShapeOp>(ir)
        || op.is::<CollapseShapeOp>(ir)
}
