//! The ops that replace `affine.vector_load` and `affine.vector_store`.
//!
//! Those allow any layout, and more dimensions than the memref has. The extra ones do not move the
//! index, so a load repeats along them, and of a store the last part stays.

use xrcf_affine::VectorAccesses;
use xrcf_arith::SubIOp;
use xrcf_core::affine::{AffineExpr, AffineMap};
use xrcf_core::prelude::*;
use xrcf_core::shapes::Mixed;

use super::rows::{index, lane_count, poison};
use crate::ops::has_unit_stride;
use crate::shape::{Dim, dims, vector_of};
use crate::*;

impl VectorAccesses for Vector {
    fn load(&self, b: &mut Builder<'_>, memref: Value, indices: &[Value], ty: Type) -> Value {
        let (_, inner) = split_dims(b, ty, indices.len());
        let part = vector_of(b, &inner, ty);
        let loaded = if inner.is_empty() {
            xrcf_memref::LoadOp::create(b, (memref, indices))
        } else if has_unit_stride(b, memref.ty(b), indices.len() - 1) {
            LoadOp::build().base(memref).indices(indices).result(part).create(b)
        } else {
            let padding = poison(b, ty.element_or_self(b));
            let read = TransferReadOp::build().base(memref).indices(indices).padding(padding);
            read.permutation_map(last_dims(inner.len(), indices.len()))
                .in_bounds(vec![true; inner.len()])
                .result(part)
                .create(b)
        };
        BroadcastOp::to(b, loaded, ty)
    }

    fn store(&self, b: &mut Builder<'_>, vector: Value, memref: Value, indices: &[Value]) {
        let ty = vector.ty(b);
        let (extra, inner) = split_dims(b, ty, indices.len());
        let last: Vec<Mixed> = extra.into_iter().map(|dim| last_position(b, dim, ty)).collect();
        let part = if last.is_empty() { vector } else { ExtractOp::at(b, vector, &last) };
        if inner.is_empty() {
            xrcf_memref::StoreOp::create(b, (part, memref, indices));
        } else if has_unit_stride(b, memref.ty(b), indices.len() - 1) {
            StoreOp::build().value(part).base(memref).indices(indices).insert(b);
        } else {
            let write = TransferWriteOp::build().value(part).base(memref).indices(indices);
            write
                .permutation_map(last_dims(inner.len(), indices.len()))
                .in_bounds(vec![true; inner.len()])
                .insert(b);
        }
    }
}

/// The dimensions of `vector` that a memref of `rank` lacks, and the others.
fn split_dims(cx: &Context, vector: Type, rank: usize) -> (Vec<Dim>, Vec<Dim>) {
    let mut extra = dims(cx, vector);
    let inner = extra.split_off(extra.len().saturating_sub(rank));
    (extra, inner)
}

fn last_dims(count: usize, rank: usize) -> AffineMap {
    AffineMap::new(rank as u32, 0, (rank - count..rank).map(|dim| AffineExpr::dim(dim as u32)))
}

fn last_position(b: &mut Builder<'_>, dim: Dim, vector: Type) -> Mixed {
    if let (size, false) = dim {
        return Mixed::Static(size - 1);
    }
    let (size, one) = (lane_count(b, vector_of(b, &[dim], vector)), index(b, 1));
    SubIOp::create(b, (size, one)).into()
}
