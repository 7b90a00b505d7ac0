//! Simplifies what is done with a tensor whose elements are all the same.

use xrcf_core::affine::AffineExpr;
use xrcf_core::prelude::*;
use xrcf_core::shapes::{Mixed, Slice};
use xrcf_tensor::*;

use super::{first_dest, replace};
use crate::ops::only_copies;
use crate::{CopyOp, FillOp, PackOp, StructuredOp, TransposeOp};

pub(super) fn patterns(patterns: &mut PatternSet) {
    patterns.add(extract).add(pad).add(concat).add(padded_insertion).add(pack).add(copy);
    patterns.add(transpose);
    patterns.add(|op: CollapseShapeOp, rewriter: &mut Rewriter<'_>| reshape(*op, rewriter));
    patterns.add(|op: ExpandShapeOp, rewriter: &mut Rewriter<'_>| reshape(*op, rewriter));
}

/// The value and the init of the fill that gives `tensor`.
fn filled(ir: &Ir, tensor: Value) -> Option<(Value, Value)> {
    let fill: FillOp = tensor.defined_by(ir)?;
    Some((fill.fill_value(ir)?, fill.operand(ir, 1)))
}

fn is_same(ir: &Ir, left: Value, right: Value) -> bool {
    left == right || left.constant(ir).is_some_and(|it| right.constant(ir) == Some(it))
}

fn fill(rewriter: &mut Rewriter<'_>, op: Op, value: Value, init: Value) -> Option<()> {
    let result = FillOp::of(rewriter, value, init).op().result(rewriter, 0);
    replace(rewriter, op, result)
}

fn extract(op: ExtractOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let (value, _) = filled(rewriter, op.tensor(rewriter))?;
    replace(rewriter, *op, value)
}

/// Replaces an op that only moves the elements of its first operand into its second.
fn fill_instead(op: Op, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let (value, init) = (filled(rewriter, op.operand(rewriter, 0))?.0, op.operand(rewriter, 1));
    (value.ty(rewriter) == init.ty(rewriter).element_or_self(rewriter))
        .then(|| fill(rewriter, op, value, init))?
}

fn transpose(op: TransposeOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    only_copies(rewriter, *op).then(|| fill_instead(*op, rewriter))?
}

fn copy(op: CopyOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    if only_copies(rewriter, *op) && fill_instead(*op, rewriter).is_some() {
        return Some(());
    }
    let init = first_dest(op.operand(rewriter, 1), |dest| Some(filled(rewriter, dest)?.1))?;
    let overwrites = !StructuredOp::of(rewriter, *op)?.reads(rewriter, 1);
    overwrites.then(|| op.set_operand(rewriter, 1, init))
}

fn pack(op: PackOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let (value, _) = filled(rewriter, op.source(rewriter))?;
    op.padding_value(rewriter)
        .is_none_or(|it| is_same(rewriter, it, value))
        .then(|| fill_instead(*op, rewriter))?
}

fn reshape(op: Op, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let (value, init) = filled(rewriter, op.operand(rewriter, 0))?;
    let mut state = OpState::of(rewriter, op);
    state.operands[0] = init;
    let init = rewriter.create(&state).result(rewriter, 0);
    fill(rewriter, op, value, init)
}

fn pad(op: PadOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let ((value, _), result) = (filled(rewriter, op.source(rewriter))?, op.result(rewriter));
    op.padding_value(rewriter)
        .filter(|&it| is_same(rewriter, it, value) && !op.nofold(rewriter))?;
    let sizes = (0..rank_of(rewriter, result)).map(|dim| op.result_size(rewriter, 0, dim));
    let (sizes, element) = (sizes.collect::<Option<Vec<Mixed>>>()?, value.ty(rewriter));
    let init = EmptyOp::of(rewriter, &sizes, element);
    fill(rewriter, *op, value, init)
}

fn concat(op: ConcatOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let fills =
        op.inputs(rewriter).iter().map(|&it| filled(rewriter, it)).collect::<Option<Vec<_>>>()?;
    fills.iter().all(|it| is_same(rewriter, it.0, fills[0].0)).then_some(())?;
    let mut state = OpState::of(rewriter, *op);
    state.operands = fills.iter().map(|it| it.1).collect();
    let init = rewriter.create(&state).result(rewriter, 0);
    fill(rewriter, *op, fills[0].0, init)
}

/// Whether two slices are sure to have no element in common.
fn are_apart(ir: &Ir, left: &Slice, right: &Slice) -> bool {
    let span = |slice: &Slice, dim: usize| {
        let [offset, size, stride] =
            [&slice.offsets, &slice.sizes, &slice.strides].map(|it| it[dim].constant(ir));
        let last = offset?
            .checked_add(size?.checked_sub(1)?.checked_mul(stride.filter(|&it| it > 0)?)?)?;
        Some((offset?, last))
    };
    (0..left.sizes.len()).any(|dim| {
        span(left, dim).zip(span(right, dim)).is_some_and(|(a, b)| a.1 < b.0 || b.1 < a.0)
    })
}

/// Inserts a tensor without its padding, where that value stands already.
fn padded_insertion(op: InsertSliceOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    /// How many earlier insertions are looked past.
    const MOST: usize = 16;
    let (pad, slice) = (op.source(rewriter).defined_by::<PadOp>(rewriter)?, op.slice(rewriter));
    let earlier = |&dest: &Value| {
        let other = dest.defined_by::<InsertSliceOp>(rewriter)?;
        are_apart(rewriter, &slice, &other.slice(rewriter)).then(|| other.dest(rewriter))
    };
    let (value, _) = filled(
        rewriter,
        std::iter::successors(Some(op.dest(rewriter)), earlier).take(MOST).last()?,
    )?;
    let is_plain = rank_of(rewriter, pad.source(rewriter)) == slice.sizes.len()
        && !pad.crops(rewriter)
        && slice.strides.iter().all(|it| it.constant(rewriter) == Some(1));
    pad.padding_value(rewriter)
        .filter(|&it| is_plain && !pad.nofold(rewriter) && is_same(rewriter, it, value))?;
    let (source, sum) = (pad.source(rewriter), AffineExpr::dim(0) + AffineExpr::dim(1));
    let offsets = pad.low_padding(rewriter).into_iter().zip(slice.offsets);
    let offsets: Vec<Mixed> =
        offsets.map(|(low, offset)| xrcf_affine::apply(rewriter, &sum, &[low, offset])).collect();
    let sizes = sizes(rewriter, source);
    let ty = with_shape(rewriter, source.ty(rewriter), Mixed::statics(&sizes));
    let source = CastOp::to(rewriter, source, ty);
    let (slice, dest) = (Slice::unit_strides(offsets, sizes), op.dest(rewriter));
    let slice = xrcf_memref::verifiable_slice(rewriter, dest, &slice);
    op.set_source(rewriter, source);
    op.set_slice(rewriter, &slice);
    Some(())
}
