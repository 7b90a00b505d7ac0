//! The ops of `tensor` that need no new buffer.

use xrcf_core::prelude::*;
use xrcf_core::shapes::static_mul;
use xrcf_core::types::{DYNAMIC, MemRefType};
use xrcf_memref::{self as memref, CopyOp, SubViewOp};
use xrcf_tensor::*;

use super::{finish, sizes_as_in};
use crate::bufferizer::{dense_type, memref_of, strided_type};
use crate::{Access, Bufferizable, Bufferizer};

#[attach]
impl Bufferizable for DimOp {
    fn access(self, _: &Ir, _: usize) -> Access {
        Access::NONE
    }

    fn bufferize(self, b: &mut Bufferizer<'_>) -> Result {
        let size = memref::DimOp::create(b, (self.source(b), self.index(b)));
        finish(b, *self, size)
    }
}

#[attach]
impl Bufferizable for RankOp {
    fn access(self, _: &Ir, _: usize) -> Access {
        Access::NONE
    }

    fn bufferize(self, b: &mut Bufferizer<'_>) -> Result {
        let rank = memref::RankOp::create(b, self.tensor(b));
        finish(b, *self, rank)
    }
}

#[attach]
impl Bufferizable for ExtractOp {
    fn bufferize(self, b: &mut Bufferizer<'_>) -> Result {
        let element = memref::LoadOp::create(b, (self.tensor(b), self.indices(b).to_vec()));
        finish(b, *self, element)
    }
}

#[attach]
impl Bufferizable for InsertOp {
    fn bufferize(self, b: &mut Bufferizer<'_>) -> Result {
        let dest = self.dest(b);
        memref::StoreOp::create(b, (self.scalar(b), dest, self.indices(b).to_vec()));
        finish(b, *self, dest)
    }
}

/// Whether a stride may be 0. In such a view, a write to one element would change others.
fn may_repeat(ir: &Ir, op: ExtractSliceOp) -> bool {
    let slice = op.slice(ir);
    let mut dims = slice.sizes.iter().zip(&slice.strides);
    dims.any(|(size, stride)| !size.equals(ir, 1) && stride.constant(ir).is_none_or(|it| it == 0))
}

#[attach]
impl Bufferizable for ExtractSliceOp {
    fn access(self, ir: &Ir, _: usize) -> Access {
        if may_repeat(ir, self) { Access::READ } else { Access::part(0, self.slice(ir)) }
    }

    fn bufferize(self, b: &mut Bufferizer<'_>) -> Result {
        let (source, slice, dropped) = (self.source(b), self.slice(b), self.dropped_dims(b));
        let part = sub_view(b, *self, source, &slice, &dropped)?;
        let part = if may_repeat(b, self) { b.copy_of(part) } else { part };
        finish(b, *self, part)
    }
}

fn sub_view(
    b: &mut Bufferizer<'_>,
    op: Op,
    whole: Value,
    slice: &xrcf_core::shapes::Slice,
    dropped: &[bool],
) -> Result<Value> {
    let ty = whole.ty(b);
    let is_valid = SubViewOp::infer_type(b, ty, slice, dropped).is_some();
    ensure!(is_valid, op, b, "takes a part of '{}' that no strides can describe", ty.display(b));
    Ok(SubViewOp::reduced(b, whole, slice, dropped))
}

#[attach]
impl Bufferizable for InsertSliceOp {
    fn access(self, ir: &Ir, operand: usize) -> Access {
        if operand == 0 {
            return Access::READ;
        }
        let (slice, shape) = (self.slice(ir), self.result(ir).ty(ir).shape(ir).unwrap_or_default());
        Access { reads: !slice.is_whole(ir, shape), ..Access::insert(0, 0, slice) }
    }

    fn bufferize(self, b: &mut Bufferizer<'_>) -> Result {
        let (dest, slice, dropped) = (self.dest(b), self.slice(b), self.dropped_dims(b));
        let part = sub_view(b, *self, dest, &slice, &dropped)?;
        CopyOp::create(b, (self.source(b), part));
        finish(b, *self, dest)
    }
}

#[attach]
impl Bufferizable for CastOp {
    fn access(self, _: &Ir, _: usize) -> Access {
        Access::same(0)
    }

    fn bufferize(self, b: &mut Bufferizer<'_>) -> Result {
        let (source, tensor) = (self.source(b), self.result(b).ty(b));
        let cast = cast_to_shape_of(b, source, tensor);
        finish(b, *self, cast)
    }
}

/// `buffer`, with as much of its shape in its type as the type `tensor` has.
pub(crate) fn cast_to_shape_of(b: &mut Builder<'_>, buffer: Value, tensor: Type) -> Value {
    let (from, shape) = (memref_of(b, buffer.ty(b)), tensor.shape(b).map(<[_]>::to_vec));
    let layout = from.layout.filter(|_| shape.is_some());
    let ty = MemRefType { shape, layout, ..from.clone() }.intern(b);
    // A memref of unknown rank does not tell its layout.
    let ty = if from.shape.is_none() { strided_type(b, ty) } else { ty };
    memref::CastOp::to(b, buffer, ty)
}

/// Whether the dimensions of each group are sure to follow each other without gaps.
fn can_collapse(cx: &Context, ty: &MemRefType, groups: &[Vec<i64>]) -> bool {
    let (Some(shape), Some(layout)) = (&ty.shape, ty.strided_layout(cx)) else { return false };
    let is_gapless = |group: &Vec<i64>| {
        let dims: Vec<usize> =
            group.iter().map(|&dim| dim as usize).filter(|&dim| shape[dim] != 1).collect();
        dims.windows(2).all(|pair| {
            let outer = layout.strides[pair[0]];
            outer != DYNAMIC && static_mul(layout.strides[pair[1]], shape[pair[1]]) == Some(outer)
        })
    };
    ty.layout.is_none() || groups.iter().all(is_gapless)
}

/// `buffer`, with a type that knows just these sizes.
fn with_sizes(b: &mut Bufferizer<'_>, buffer: Value, shape: Vec<i64>) -> Value {
    let ty = MemRefType { shape: Some(shape), ..memref_of(b, buffer.ty(b)).clone() }.intern(b);
    memref::CastOp::to(b, buffer, ty)
}

const TOO_LARGE: &str = "has sizes whose product is too large";

#[attach]
impl Bufferizable for CollapseShapeOp {
    fn access(self, _: &Ir, _: usize) -> Access {
        Access::view(0)
    }

    fn bufferize(self, b: &mut Bufferizer<'_>) -> Result {
        let (mut src, groups) = (self.src(b), self.reassociation(b));
        if groups.is_empty() {
            let ones = vec![1; rank_of(b, src)];
            src = with_sizes(b, src, ones);
        }
        let is_view = can_collapse(b, memref_of(b, src.ty(b)), &groups);
        let view =
            is_view.then(|| memref::CollapseShapeOp::of(b, src, &groups)).flatten().or_else(|| {
                let copy = b.copy_of(src);
                memref::CollapseShapeOp::of(b, copy, &groups)
            });
        let view = view.ok_or_else(|| self.error(b, TOO_LARGE))?;
        finish(b, *self, view)
    }
}

#[attach]
impl Bufferizable for ExpandShapeOp {
    fn access(self, _: &Ir, _: usize) -> Access {
        Access::view(0)
    }

    fn bufferize(self, b: &mut Bufferizer<'_>) -> Result {
        let (src, groups, sizes) = (self.src(b), self.reassociation(b), self.sizes(b));
        let shape = self.result(b).ty(b).shape(b).unwrap_or_default().to_vec();
        let ones = vec![1.into(); shape.len()];
        let sizes = if groups.is_empty() { ones } else { sizes_as_in(b, &sizes, &shape) };
        let view = memref::ExpandShapeOp::of(b, src, &groups, &sizes).or_else(|| {
            let copy = b.copy_of(src);
            memref::ExpandShapeOp::of(b, copy, &groups, &sizes)
        });
        let view = view.ok_or_else(|| self.error(b, TOO_LARGE))?;
        let view = with_sizes(b, view, shape);
        finish(b, *self, view)
    }
}

#[attach]
impl Bufferizable for ReshapeOp {
    fn access(self, _: &Ir, operand: usize) -> Access {
        if operand == 0 { Access::view(0) } else { Access::READ }
    }

    fn bufferize(self, b: &mut Bufferizer<'_>) -> Result {
        let (source, shape) = (self.source(b), self.shape(b));
        let is_ranked = source.ty(b).shape(b).is_some();
        let source = if is_ranked { b.contiguous(source) } else { b.copy_of(source) };
        let ty = MemRefType {
            memory_space: memref_of(b, source.ty(b)).memory_space,
            ..memref_of(b, dense_type(b, self.result(b).ty(b))).clone()
        };
        let (shape, ty) = (b.contiguous(shape), ty.intern(b));
        let view = memref::ReshapeOp::create(b, (source, shape, ty));
        finish(b, *self, view)
    }
}
