//! The ops, and what their verifiers share.

mod access;
mod allocation;
mod atomics;
mod casts;
mod dma;
mod globals;
mod metadata;
mod reshapes;
mod views;

pub use access::*;
pub use allocation::*;
pub use atomics::*;
pub use casts::*;
pub use dma::*;
pub use globals::*;
pub use metadata::*;
pub use reshapes::*;
pub use views::*;
use xrcf_core::attrs::StridedLayoutAttr;
use xrcf_core::for_ops;
use xrcf_core::interfaces::ViewLike;
use xrcf_core::prelude::*;
pub(crate) use xrcf_core::shapes::dynamic_count;
use xrcf_core::types::MemRefType;

/// A memref of known rank whose layout is an offset and strides.
#[constraint("a strided memref", within(MemRefType))]
pub fn StridedMemRef(cx: &Context, ty: Type) -> bool {
    ty.get::<MemRefType>(cx).is_some_and(|ty| {
        ty.layout.is_none() && ty.shape.is_some() || ty.strided_layout(cx).is_some()
    })
}

/// The type of `value`, which is a memref.
///
/// # Panics
/// If it is anything else.
pub fn type_of(ir: &Ir, value: Value) -> &MemRefType {
    value.ty(ir).get(ir).expect("misused API: the value is not a memref")
}

/// The sizes of `value`, which has a rank.
pub(crate) fn shape_of(ir: &Ir, value: Value) -> &[i64] {
    value.ty(ir).shape(ir).expect("misused API: the value is not a memref of known rank")
}

/// The layout of `value`, which is a [`StridedMemRef`].
pub(crate) fn layout_of(ir: &Ir, value: Value) -> StridedLayoutAttr {
    type_of(ir, value).strided_layout(ir).expect("misused API: the memref is not strided")
}

/// Whether `ty` has no layout, or `strided<[1]>`, which is the same map.
pub(crate) fn has_identity_layout(cx: &Context, ty: &MemRefType) -> bool {
    let is_unit = |layout: &StridedLayoutAttr| layout.offset == 0 && layout.strides == [1];
    ty.layout.is_none_or(|layout| layout.get(cx).is_some_and(is_unit))
}

fn expect_indices(ir: &Ir, op: Op, memref: Value, indices: &[Value]) -> Result {
    let (given, rank) = (indices.len(), shape_of(ir, memref).len());
    ensure!(given == rank, op, ir, "has {given} indices for a memref of rank {rank}");
    Ok(())
}

fn expect_sizes(ir: &Ir, op: Op, sizes: &[Value]) -> Result {
    let (given, wanted) = (sizes.len(), dynamic_count(shape_of(ir, op.result(ir, 0))));
    ensure!(
        given == wanted,
        op,
        ir,
        "has {given} sizes for a memref with {wanted} dynamic dimensions"
    );
    Ok(())
}

/// Checks that the result is in the memory space of the first operand.
fn expect_same_space(ir: &Ir, op: Op) -> Result {
    let [from, to] = [op.operand(ir, 0), op.result(ir, 0)].map(|it| type_of(ir, it).memory_space);
    ensure!(from == to, op, ir, "cannot change the memory space");
    Ok(())
}

/// Checks that the first operand and the result have no layout.
fn expect_identity_layouts(ir: &Ir, op: Op) -> Result {
    for value in [op.operand(ir, 0), op.result(ir, 0)] {
        let shown = value.ty(ir).display(ir);
        ensure!(
            has_identity_layout(ir, type_of(ir, value)),
            op,
            ir,
            "needs the identity layout, which '{shown}' lacks"
        );
    }
    Ok(())
}

/// Checks that the result has the type that follows from the rest of the op.
fn expect_result(ir: &Ir, op: Op, wanted: Type) -> Result {
    op.expect_types(ir, op.results(ir), &[wanted], |given, wanted| {
        format!("has the result type {given}, but it must be {wanted}")
    })
}

#[for_ops(..CastOps, ..ViewOps, ..ReshapeOps, ExtractStridedMetadataOp, AssumeAlignmentOp)]
impl ViewLike for _ {}
