//! Spreads what is known of sizes over the operands of a structured op.

use xrcf_core::affine::AffineMap;
use xrcf_core::prelude::*;
use xrcf_core::shapes::sizes_agree;
use xrcf_core::types::{DYNAMIC, MemRefType, TensorType};
use xrcf_tensor::{CastOp, is_at_least_as_static, retype, uncast, with_shape};

use crate::structured::shape_of;
use crate::{Structured, StructuredOp};

pub(super) fn patterns(patterns: &mut PatternSet) {
    patterns.add(static_operands).add(cast_of_result);
}

fn static_operands(op: Dyn<dyn Structured>, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let is_cast = |value: Value| value.defined_by::<xrcf_memref::CastOp>(rewriter).is_some();
    op.operands(rewriter)
        .iter()
        .any(|&it| is_cast(it) || shape_of(rewriter, it).contains(&DYNAMIC))
        .then_some(())?;
    refine(rewriter, *op, None)
}

/// A cast that is sure to run tells the sizes of the op before it.
fn cast_of_result(op: CastOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let (result, ty) = (op.source(rewriter), op.result(rewriter).ty(rewriter));
    (ty != result.ty(rewriter) && is_at_least_as_static(rewriter, ty, result.ty(rewriter)))
        .then_some(())?;
    let producer = result.defining_op(rewriter)?;
    op.follows_without_effects(rewriter, producer).then_some(())?;
    let index = result.index(rewriter);
    refine(rewriter, producer, Some((index, ty)))
}

/// The source of a cast that only forgets sizes or strides.
fn uncast_either(ir: &Ir, value: Value) -> Option<Value> {
    uncast(ir, value).or_else(|| {
        let source = value.defined_by::<xrcf_memref::CastOp>(ir)?.op().operand(ir, 0);
        let (known, given) = (source.ty(ir).shape(ir)?, shape_of(ir, value));
        let keeps_layout = source.ty(ir).get::<MemRefType>(ir)?.layout.is_none();
        (keeps_layout && known.iter().zip(given).all(|(known, given)| known >= given))
            .then_some(source)
    })
}

/// Gives the operands of `op` all sizes that follow from the others, and from the type of one `result`.
fn refine(ir: &mut Ir, op: Op, result: Option<(usize, Type)>) -> Option<()> {
    let structured = StructuredOp::of(ir, op)?;
    let (old, first_init) = (structured.operands(), structured.inputs.len());
    let mut operands: Vec<Value> =
        old.iter().map(|&it| uncast_either(ir, it).unwrap_or(it)).collect();
    let mut shapes: Vec<Vec<i64>> = operands.iter().map(|&it| shape_of(ir, it).to_vec()).collect();
    let mut sizes = vec![DYNAMIC; structured.iterators.len()];
    let merge =
        |size: &mut i64, other: i64| sizes_agree(*size, other).then(|| *size = other.max(*size));
    if let Some((index, ty)) = result {
        shapes[first_init + index]
            .iter_mut()
            .zip(ty.shape(ir)?)
            .try_for_each(|it| merge(it.0, *it.1))?;
    }
    for (map, shape) in structured.maps.iter().zip(&shapes) {
        for (dim, &size) in
            map.results().iter().zip(shape).filter_map(|it| Some((it.0.as_dim()?, it.1)))
        {
            merge(&mut sizes[dim as usize], size)?;
        }
    }
    let mut spread = shapes.clone();
    for (map, shape) in structured.maps.iter().zip(&mut spread) {
        for (index, size) in map.results().iter().zip(shape) {
            *size = index.as_dim().map_or(*size, |dim| sizes[dim as usize]);
        }
    }
    match structured.is_on_tensors(ir) {
        true if structured.maps.iter().all(AffineMap::is_projected_permutation) => shapes = spread,
        // Some ops need their operands to know the same sizes.
        false if shapes != spread => return None,
        _ => {}
    }
    let is_new = operands != old || old.iter().zip(&shapes).any(|it| shape_of(ir, *it.0) != it.1);
    (is_new && structured.verify_sizes(ir, &shapes).is_ok()).then_some(())?;

    let builder = &mut Builder::before(ir, op);
    for index in result.map(|it| first_init + it.0).into_iter().chain(0..operands.len()) {
        let ty = operands[index].ty(builder);
        if ty.is::<TensorType>(builder) {
            let ty = with_shape(builder, ty, &*shapes[index]);
            operands[index] = CastOp::to(builder, operands[index], ty);
        }
    }
    op.set_operands(ir, &operands);
    for (result, init) in op.results(ir).to_vec().into_iter().zip(&operands[first_init..]).rev() {
        retype(ir, result, init.ty(ir));
    }
    Some(())
}
