//! MLIR's `affine` dialect: loops, conditions and accesses whose indices are affine expressions.
//!
//! - The expressions are over mathematical integers: overflow is undefined, and so is a divisor that
//!   is not positive. `floordiv` rounds down and `mod` is never negative, also for negative numbers.
//! - A *symbol* does not change inside its function's loops; a *dimension* is a symbol, the counter of
//!   an affine loop, or an affine function of those. [`is_valid_symbol`] has the rules.
//! - [`LowerAffine`] turns every op into `arith`, `scf` and `memref`.
//! - The passes that compute the indices of `memref`'s views are here, since they build `affine.apply`.
//!
//! ```
//! use xrcf_affine::Affine;
//! use xrcf_core::affine::AffineExpr;
//! use xrcf_core::{prelude::*, shapes::Mixed};
//!
//! let ir = &mut Ir::new(&Context::new(Registry::new().with::<Affine>()));
//! let block = ModuleOp::new(ir).body_block(ir);
//! let tiles = AffineExpr::dim(0).ceil_div(4);
//! let count = xrcf_affine::apply(&mut Builder::at_end(ir, block), &tiles, &[Mixed::Static(10)]);
//! assert_eq!(count, Mixed::Static(3));
//! ```

mod applied;
mod build;
mod canonical;
mod evaluate;
mod lower;
mod ops;
mod syntax;
mod validity;
mod views;

pub use applied::Applied;
pub use build::{apply, apply_map, expand, max, min};
pub use evaluate::value_at_run_time;
pub use lower::{LowerAffine, VectorAccesses};
pub use ops::*;
pub use validity::{AffineScope, is_valid_dim, is_valid_symbol};
pub use views::{ExpandStridedMetadata, FoldMemRefAliasOps, source_indices};
use xrcf_core::bytecode::{BytecodeDialect, NativeProperty};
use xrcf_core::context::OpInfo;
use xrcf_core::prelude::*;

/// Loops, conditions and accesses whose indices are affine expressions.
#[dialect(
    name = "affine",
    ops(IndexOps, ControlOps, AccessOps, PrefetchOp, DmaStartOp, DmaWaitOp),
    depends(xrcf_arith::Arith, xrcf_memref::MemRef),
    impls(BytecodeDialect),
    passes(LowerAffine, ExpandStridedMetadata, FoldMemRefAliasOps)
)]
pub struct Affine;

impl BytecodeDialect for Affine {
    fn native_properties(&self, op: &'static OpInfo) -> &[(&'static str, NativeProperty)] {
        if op == LinearizeIndexOp::info() { &[("disjoint", NativeProperty::Flag)] } else { &[] }
    }

    fn required_attributes(&self, op: &'static OpInfo) -> &[&'static str] {
        if op == ForOp::info() { &["step"] } else { &[] }
    }
}

impl MaterializeConstant for Affine {
    fn materialize(builder: &mut Builder<'_>, value: Attribute, ty: Type) -> Option<Value> {
        xrcf_arith::Arith::materialize(builder, value, ty)
    }
}
