//! Simplifies `pack` and `unpack`.

use xrcf_core::prelude::*;
use xrcf_core::shapes::{Mixed, shapes_agree, sizes_agree};
use xrcf_core::types::DYNAMIC;
use xrcf_tensor::{
    CastOp, DestinationStyle, ExtractSliceOp, resized_splat, retype, uncast, with_shape,
};

use super::replace;
use crate::ops::Tiling;
use crate::structured::shape_of;
use crate::{PackOp, UnPackOp};

pub(super) fn patterns(patterns: &mut PatternSet) {
    patterns
        .add(pack_of_unpack)
        .add(unpack_of_pack)
        .add(needless_padding)
        .add(static_pack)
        .add(static_unpack);
    patterns.add(overwritten_dest).add(slice_of_unpack);
}

impl Fold for PackOp {
    fn fold(self, folder: &Folder<'_>) -> Option<Folded> {
        let ty = self.result(folder).ty(folder);
        let splat = resized_splat(folder, self.source(folder), ty)?;
        let is_same = |value: Value| {
            folder.constant(value).and_then(|it| Attribute::splat(folder, ty, it)) == Some(splat)
        };
        self.padding_value(folder).is_none_or(is_same).then(|| splat.into())
    }
}

impl Fold for UnPackOp {
    fn fold(self, folder: &Folder<'_>) -> Option<Folded> {
        resized_splat(folder, self.source(folder), self.result(folder).ty(folder)).map(Folded::from)
    }
}

fn undo(
    rewriter: &mut Rewriter<'_>,
    op: Op,
    pack: PackOp,
    unpack: UnPackOp,
    original: Value,
) -> Option<()> {
    let is_inverse =
        pack.padding_value(rewriter).is_none() && pack.tiling(rewriter) == unpack.tiling(rewriter);
    (is_inverse && original.ty(rewriter) == op.result(rewriter, 0).ty(rewriter))
        .then(|| replace(rewriter, op, original))?
}

fn pack_of_unpack(op: PackOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let inner: UnPackOp = op.source(rewriter).defined_by(rewriter)?;
    let original = inner.source(rewriter);
    undo(rewriter, *op, op, inner, original)
}

fn unpack_of_pack(op: UnPackOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let inner: PackOp = op.source(rewriter).defined_by(rewriter)?;
    let original = inner.source(rewriter);
    // A smaller `dest` would cut some elements off.
    let is_cut = |dim: &i64| shape_of(rewriter, original)[*dim as usize] == DYNAMIC;
    (!op.inner_dims_pos(rewriter).iter().any(is_cut))
        .then(|| undo(rewriter, *op, inner, op, original))?
}

fn needless_padding(op: PackOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    op.padding_value(rewriter).filter(|_| op.fits_exactly(rewriter) == Some(true))?;
    op.set_padding_value(rewriter, None);
    Some(())
}

/// The two tensors without casts, with all that is known of their shapes, and the tiles to match.
fn best_shapes(ir: &Ir, tiling: &mut Tiling, old: [Value; 2]) -> Option<[(Value, Vec<i64>); 2]> {
    let values = old.map(|it| uncast(ir, it).unwrap_or(it));
    let [mut flat, mut packed] = values.map(|it| shape_of(ir, it).to_vec());
    for (outer, &dim) in tiling.order.iter().enumerate().filter(|it| !tiling.dims.contains(it.1)) {
        let size = sizes_agree(flat[dim as usize], packed[outer])
            .then(|| flat[dim as usize].max(packed[outer]))?;
        (flat[dim as usize], packed[outer]) = (size, size);
    }
    for (tile, &size) in
        tiling.tiles.iter_mut().zip(&packed[flat.len()..]).filter(|it| *it.1 != DYNAMIC)
    {
        *tile = (size > 0).then_some(Mixed::from(size))?;
    }
    let is_new = values != old || flat != shape_of(ir, old[0]) || packed != shape_of(ir, old[1]);
    (is_new && shapes_agree(&tiling.packed_shape(&flat), &packed))
        .then_some([(values[0], flat), (values[1], packed)])
}

fn set_shapes(rewriter: &mut Rewriter<'_>, op: Op, operands: [(Value, Vec<i64>); 2]) {
    for (index, (value, shape)) in operands.into_iter().enumerate() {
        let ty = with_shape(rewriter, value.ty(rewriter), shape);
        let value = CastOp::to(rewriter, value, ty);
        op.set_operand(rewriter, index, value);
    }
    let (result, ty) = (op.result(rewriter, 0), op.operand(rewriter, 1).ty(rewriter));
    retype(rewriter, result, ty);
}

fn static_pack(op: PackOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let mut tiling = op.tiling(rewriter);
    let operands = best_shapes(rewriter, &mut tiling, [op.source(rewriter), op.dest(rewriter)])?;
    let fits = tiling.fits_exactly(rewriter, &operands[0].1, &operands[1].1) != Some(false);
    (fits || op.padding_value(rewriter).is_some()).then(|| {
        op.set_tiles(rewriter, &tiling.tiles);
        set_shapes(rewriter, *op, operands);
    })
}

fn static_unpack(op: UnPackOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let mut tiling = op.tiling(rewriter);
    let [flat, packed] =
        best_shapes(rewriter, &mut tiling, [op.dest(rewriter), op.source(rewriter)])?;
    op.set_tiles(rewriter, &tiling.tiles);
    set_shapes(rewriter, *op, [packed, flat]);
    Some(())
}

fn overwritten_dest(op: UnPackOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let init = super::first_dest(op.dest(rewriter), |dest| {
        let producer = dest.defining_op(rewriter)?.cast::<dyn DestinationStyle>(rewriter)?;
        producer.dps_inits(rewriter).get(dest.index(rewriter)).copied()
    })?;
    op.set_dest(rewriter, init);
    Some(())
}

/// Lets `unpack` cut off what a slice would, if that is only some of the last tiles.
fn slice_of_unpack(op: ExtractSliceOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let (whole, ty, slice) =
        (op.source(rewriter), op.result(rewriter).ty(rewriter), op.slice(rewriter));
    let unpack = whole.defined_by::<UnPackOp>(rewriter).filter(|_| whole.has_one_use(rewriter))?;
    let is_corner = slice.offsets.iter().all(|it| it.equals(rewriter, 0))
        && slice.strides.iter().all(|it| it.equals(rewriter, 1));
    let (shape, packed) = (ty.shape(rewriter)?, shape_of(rewriter, unpack.source(rewriter)));
    let is_known =
        shape.len() == slice.sizes.len() && !shape.contains(&DYNAMIC) && !packed.contains(&DYNAMIC);
    (is_corner && is_known && unpack.tiling(rewriter).packed_shape(shape) == packed)
        .then_some(())?;
    let dest = unpack.dest(rewriter);
    let dest = ExtractSliceOp::with_type(rewriter, dest, &slice, ty);
    let mut state = OpState::of(rewriter, *unpack);
    (state.operands[1], state.result_types[0]) = (dest, ty);
    let result = rewriter.create(&state).result(rewriter, 0);
    replace(rewriter, *op, result)
}
