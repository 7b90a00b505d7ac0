//! Simplifies slices.

use xrcf_core::prelude::*;
use xrcf_core::shapes::{Mixed, Slice};
use xrcf_core::types::DYNAMIC;

use super::{known_sizes, replace, resized_splat};
use crate::shapes::shape_of;
use crate::*;

pub(super) fn patterns(patterns: &mut PatternSet) {
    patterns
        .add(static_extraction)
        .add(cast_of_slice)
        .add(static_insertion)
        .add(static_parallel_insertion);
    patterns.add(overwritten_insertion);
}

impl Fold for ExtractSliceOp {
    fn fold(self, folder: &Folder<'_>) -> Option<Folded> {
        let (source, ty, slice) =
            (self.source(folder), self.result(folder).ty(folder), self.slice(folder));
        if source.ty(folder) == ty && slice.is_whole(folder, shape_of(folder, source)) {
            return Some(source.into());
        }
        // With a stride of 0, the last element that was inserted hides the others.
        let is_apart = |(stride, size): (&Mixed, &Mixed)| {
            stride.constant(folder).is_some_and(|it| it != 0) || size.equals(folder, 1)
        };
        let is_spread = || slice.strides.iter().zip(&slice.sizes).all(is_apart);
        let inserted = source
            .defined_by::<InsertSliceOp>(folder)
            .filter(|it| is_spread() && it.slice(folder).equals(folder, &slice));
        let inserted = inserted.map(|it| it.source(folder)).filter(|it| it.ty(folder) == ty);
        inserted.map(Folded::from).or_else(|| resized_splat(folder, source, ty).map(Folded::from))
    }
}

impl Fold for InsertSliceOp {
    fn fold(self, folder: &Folder<'_>) -> Option<Folded> {
        let (source, dest, slice) = (self.source(folder), self.dest(folder), self.slice(folder));
        if source.ty(folder) == dest.ty(folder) && slice.is_whole(folder, shape_of(folder, dest)) {
            return Some(source.into());
        }
        let is_put_back = |it: ExtractSliceOp| {
            it.source(folder) == dest && it.slice(folder).equals(folder, &slice)
        };
        let is_empty = slice.sizes.iter().any(|size| size.constant(folder) == Some(0));
        (is_empty || source.defined_by(folder).is_some_and(is_put_back)).then(|| dest.into())
    }
}

fn overwritten_insertion(op: InsertSliceOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let earlier: InsertSliceOp = op.dest(rewriter).defined_by(rewriter)?;
    let dest = earlier.dest(rewriter);
    earlier
        .slice(rewriter)
        .equals(rewriter, &op.slice(rewriter))
        .then(|| op.set_dest(rewriter, dest))
}

/// `slice` of `whole` with its constants and the known sizes of its `part` as numbers, and the shape
/// of that part. `None` if it is then out of bounds.
fn tighten(
    ir: &Ir,
    slice: &Slice,
    dropped: &[bool],
    whole: Value,
    part: &[i64],
) -> Option<(Slice, Vec<i64>)> {
    let strides = slice.folded(ir).strides;
    let mut slice =
        Slice::new(known_sizes(ir, &slice.offsets), known_sizes(ir, &slice.sizes), strides);
    let mut shape = Vec::new();
    for (size, &known) in
        slice.sizes.iter_mut().zip(dropped).filter(|it| !it.1).map(|it| it.0).zip(part)
    {
        match *size {
            Mixed::Static(size) if known != DYNAMIC && size != known => return None,
            Mixed::Dynamic(_) if known != DYNAMIC => *size = known.into(),
            _ => {}
        }
        shape.push(size.to_static());
    }
    slice.check_bounds(shape_of(ir, whole)).is_ok().then_some((slice, shape))
}

fn static_extraction(op: ExtractSliceOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let (old, result, slice) = (op.source(rewriter), op.result(rewriter), op.slice(rewriter));
    let source = uncast(rewriter, old).unwrap_or(old);
    let (new, shape) =
        tighten(rewriter, &slice, &op.dropped_dims(rewriter), source, shape_of(rewriter, result))?;
    (source != old || new != slice).then(|| {
        let ty = with_shape(rewriter, result.ty(rewriter), shape);
        op.set_source(rewriter, source);
        op.set_slice(rewriter, &new);
        retype(rewriter, result, ty);
    })
}

fn cast_of_slice(op: CastOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let (part, ty) = (op.source(rewriter), op.result(rewriter).ty(rewriter));
    let inner = part
        .defined_by::<ExtractSliceOp>(rewriter)
        .filter(|_| is_at_least_as_static(rewriter, ty, part.ty(rewriter)))?;
    let source = inner.source(rewriter);
    let (slice, shape) = tighten(
        rewriter,
        &inner.slice(rewriter),
        &inner.dropped_dims(rewriter),
        source,
        ty.shape(rewriter)?,
    )?;
    let ty = with_shape(rewriter, ty, shape);
    let part = ExtractSliceOp::with_type(rewriter, source, &slice, ty);
    replace(rewriter, *op, part)
}

/// The source and slice of an insertion into `dest`, with all that is known in their types. A cast
/// goes before `point`.
fn tighten_insertion(
    ir: &mut Ir,
    point: Op,
    (old, dest): (Value, Value),
    slice: &Slice,
    dropped: &[bool],
) -> Option<(Value, Slice)> {
    let source = uncast(ir, old).unwrap_or(old);
    let (slice, shape) = tighten(ir, slice, dropped, dest, shape_of(ir, source))?;
    let ty = with_shape(ir, source.ty(ir), shape);
    Some((CastOp::to(&mut Builder::before(ir, point), source, ty), slice))
}

fn static_insertion(op: InsertSliceOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let old = (op.source(rewriter), op.dest(rewriter), op.slice(rewriter));
    let (dest, dropped, result) =
        (uncast(rewriter, old.1).unwrap_or(old.1), op.dropped_dims(rewriter), op.result(rewriter));
    let (source, slice) = tighten_insertion(rewriter, *op, (old.0, dest), &old.2, &dropped)?;
    ((source, dest, &slice) != (old.0, old.1, &old.2)).then(|| {
        let ty = dest.ty(rewriter);
        op.set_source(rewriter, source);
        op.set_dest(rewriter, dest);
        op.set_slice(rewriter, &slice);
        retype(rewriter, result, ty);
    })
}

fn static_parallel_insertion(op: ParallelInsertSliceOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let (old, dest, old_slice) = (op.source(rewriter), op.dest(rewriter), op.slice(rewriter));
    let (parent, dropped) = (op.parent(rewriter)?, op.dropped_dims(rewriter));
    let (source, slice) = tighten_insertion(rewriter, parent, (old, dest), &old_slice, &dropped)?;
    (source != old || slice != old_slice).then(|| {
        op.set_source(rewriter, source);
        op.set_slice(rewriter, &slice);
    })
}
