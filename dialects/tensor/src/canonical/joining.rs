//! Simplifies `pad` and `concat`.

use xrcf_core::affine::AffineExpr;
use xrcf_core::prelude::*;
use xrcf_core::shapes::{Mixed, shapes_agree};
use xrcf_core::types::DYNAMIC;

use super::{meet, replace};
use crate::ops::padded_shape;
use crate::shapes::shape_of;
use crate::*;

pub(super) fn patterns(patterns: &mut PatternSet) {
    patterns.add(no_padding).add(pad_of_cast).add(static_padding).add(cast_of_pad).add(pad_again);
    patterns.add(single_input).add(static_concat);
}

fn no_padding(op: PadOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let (source, ty) = (op.source(rewriter), op.result(rewriter).ty(rewriter));
    let paddings = [op.low_padding(rewriter), op.high_padding(rewriter)].concat();
    let keeps_shape =
        source.ty(rewriter) == ty && ty.element_count(rewriter).is_some() && !op.crops(rewriter);
    let is_zero = paddings.iter().all(|it| it.constant(rewriter) == Some(0));
    let can_go = !op.nofold(rewriter) && CastOp::is_compatible(rewriter, source.ty(rewriter), ty);
    (can_go && (keeps_shape || is_zero)).then(|| replace(rewriter, *op, source))?
}

/// Gives `op` these operands, and its result the most static type. It does nothing unless that is
/// new, or `is_new` says that the operands are.
fn update(
    rewriter: &mut Rewriter<'_>,
    op: PadOp,
    source: Value,
    [low, high]: [&[Mixed]; 2],
    is_new: bool,
) -> Option<()> {
    let (low, high, result) = (Mixed::split(low), Mixed::split(high), op.result(rewriter));
    let (old, shape) =
        (shape_of(rewriter, result), padded_shape(shape_of(rewriter, source), &low.1, &high.1)?);
    let shape = shapes_agree(&shape, old)
        .then(|| meet(&shape, old))
        .filter(|shape| (is_new || shape != old) && crate::fits_in_memory(shape))?;
    let ty = with_shape(rewriter, result.ty(rewriter), shape);
    op.set_source(rewriter, source);
    op.set_low(rewriter, &low.0);
    op.set_high(rewriter, &high.0);
    op.set_static_low(rewriter, low.1);
    op.set_static_high(rewriter, high.1);
    retype(rewriter, result, ty);
    Some(())
}

fn pad_of_cast(op: PadOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let source = uncast(rewriter, op.source(rewriter))?;
    let (low, high) = (op.low_padding(rewriter), op.high_padding(rewriter));
    update(rewriter, op, source, [&low, &high], true)
}

fn static_padding(op: PadOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let [low, high] = [op.low_padding(rewriter), op.high_padding(rewriter)]
        .map(|it| super::known_sizes(rewriter, &it));
    let source = op.source(rewriter);
    update(rewriter, op, source, [&low, &high], false)
}

fn cast_of_pad(op: CastOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let (padded, ty) = (op.source(rewriter), op.result(rewriter).ty(rewriter));
    let pad = padded.defined_by::<PadOp>(rewriter)?;
    let is_sure = padded.has_one_use(rewriter) && op.follows_without_effects(rewriter, *pad);
    (is_sure && is_at_least_as_static(rewriter, ty, padded.ty(rewriter))).then(|| {
        padded.set_type(rewriter, ty);
        rewriter.replace_op(*op, &[padded]);
    })
}

fn pad_again(op: PadOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let inner = op.source(rewriter).defined_by::<PadOp>(rewriter).filter(|it| {
        !it.nofold(rewriter) && !op.nofold(rewriter) && !it.crops(rewriter) && !op.crops(rewriter)
    })?;
    op.padding_value(rewriter).filter(|&value| inner.padding_value(rewriter) == Some(value))?;
    let sides = |op: PadOp| [op.low_padding(rewriter), op.high_padding(rewriter)];
    let ([outer_low, outer_high], [inner_low, inner_high]) = (sides(op), sides(inner));
    // Nothing may be built unless the sums will do.
    let known = |list: &[Mixed]| {
        list.iter().map(|it| it.constant(rewriter).unwrap_or(DYNAMIC)).collect::<Vec<_>>()
    };
    let (source, old) = (inner.source(rewriter), shape_of(rewriter, op.result(rewriter)));
    let middle = padded_shape(shape_of(rewriter, source), &known(&inner_low), &known(&inner_high))?;
    padded_shape(&middle, &known(&outer_low), &known(&outer_high))
        .filter(|it| shapes_agree(it, old))?;
    let sum = AffineExpr::dim(0) + AffineExpr::dim(1);
    let [high, low] = [(outer_high, inner_high), (outer_low, inner_low)].map(|(outer, inner)| {
        outer
            .into_iter()
            .zip(inner)
            .map(|(a, b)| xrcf_affine::apply(rewriter, &sum, &[a, b]))
            .collect::<Vec<_>>()
    });
    update(rewriter, op, source, [&low, &high], true)
}

fn single_input(op: ConcatOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let &[only] = op.inputs(rewriter) else { return None };
    replace(rewriter, *op, only)
}

fn static_concat(op: ConcatOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let (result, along) = (op.result(rewriter), op.dim(rewriter) as usize);
    let shape = meet(&op.inferred_shape(rewriter)?, shape_of(rewriter, result));
    let mut has_changed = shape != shape_of(rewriter, result);
    for (index, input) in op.inputs(rewriter).to_vec().into_iter().enumerate() {
        let mut own = shape.clone();
        own[along] = shape_of(rewriter, input)[along];
        let ty = with_shape(rewriter, input.ty(rewriter), own);
        if ty != input.ty(rewriter) {
            let cast = CastOp::to(rewriter, input, ty);
            op.set_operand(rewriter, index, cast);
            has_changed = true;
        }
    }
    let ty = with_shape(rewriter, result.ty(rewriter), shape);
    has_changed.then(|| retype(rewriter, result, ty))
}
