//! The patterns of `canonicalize`.

use xrcf_core::prelude::*;
use xrcf_core::shapes::Mixed;
use xrcf_core::types::VectorType;

use crate::fold::{LONGEST_CHAIN, uniform_mask};
use crate::ops::has_unit_stride;
use crate::shape::{dims, is_scalable};
use crate::*;

impl Canonicalize for Vector {
    fn patterns(patterns: &mut PatternSet) {
        patterns
            .add(constant_bounds)
            .add(extract_from_origin)
            .add(merge_transposes)
            .add(repeated_element)
            .add(unmask)
            .add(load_all)
            .add(store_all_or_nothing);
    }
}

fn constant_bounds(op: CreateMaskOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let ty = op.result(rewriter).ty(rewriter);
    let dims = dims(rewriter, ty).into_iter().chain([(1, false)]);
    let clamped = op.bounds(rewriter).iter().zip(dims).map(|(bound, (size, is_scalable))| {
        let bound = bound.constant_i64(rewriter)?.clamp(0, size);
        (!is_scalable || bound == 0).then_some(bound)
    });
    let clamped: Vec<_> = clamped.collect();
    let bounds = match clamped.contains(&Some(0)) {
        true => vec![0; clamped.len()],
        false => clamped.into_iter().collect::<Option<_>>()?,
    };
    let mask = ConstantMaskOp::build().mask_dim_sizes(bounds).result(ty).create(rewriter);
    rewriter.replace_op(*op, &[mask]);
    Some(())
}

/// One element of a rearranged vector is one element of what that was made from.
fn extract_from_origin(op: ExtractOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let (source, position) = (op.source(rewriter), op.position(rewriter));
    let ty = source.ty(rewriter);
    let is_element = position.len() == dims(rewriter, ty).len()
        && !op.result(rewriter).ty(rewriter).is::<VectorType>(rewriter);
    let is_known = position.iter().all(|place| matches!(place, Mixed::Static(0..)));
    if !is_element || !is_known {
        return None;
    }
    let step = |(vector, at): &(Value, Vec<i64>)| {
        let maker = vector.defining_op(rewriter)?.cast::<dyn Rearrangement>(rewriter)?;
        (!is_scalable(rewriter, vector.ty(rewriter))).then_some(())?;
        maker.origins(rewriter, vector.index(rewriter))(at)
    };
    let chain = std::iter::successors(step(&(source, op.static_position(rewriter))), step);
    // An `extract` at every link of a long chain must not take quadratic time. Going only a part of
    // the way pays if that frees the source.
    let is_worthwhile = |last: &_| step(last).is_none() || source.has_one_use(rewriter);
    let (mut origin, at) = chain.take(LONGEST_CHAIN).last().filter(is_worthwhile)?;
    if origin.ty(rewriter).is::<VectorType>(rewriter) {
        origin = ExtractOp::at(rewriter, origin, &at);
    }
    rewriter.replace_op(*op, &[origin]);
    Some(())
}

fn merge_transposes(op: TransposeOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let inner = op.source(rewriter).defined_by::<TransposeOp>(rewriter)?;
    let (source, first) = (inner.source(rewriter), inner.permutation(rewriter));
    let both: Vec<_> =
        op.permutation(rewriter).iter().map(|&dim| first[dim as usize] as usize).collect();
    let merged = TransposeOp::by(rewriter, source, &both);
    rewriter.replace_op(*op, &[merged]);
    Some(())
}

fn repeated_element(op: FromElementsOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let (&first, rest) = op.elements(rewriter).split_first()?;
    rest.iter().all(|&element| element == first).then_some(())?;
    let ty = op.dest(rewriter).ty(rewriter);
    let repeated = BroadcastOp::to(rewriter, first, ty);
    rewriter.replace_op(*op, &[repeated]);
    Some(())
}

/// Drops a mask that is all set, or that has nothing to mask.
fn unmask(op: MaskOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let masked = op.masked(rewriter);
    let is_idle = masked.is_none() && op.passthru(rewriter).is_none();
    (is_idle || uniform_mask(rewriter, op.mask(rewriter))?).then_some(())?;
    if let Some(masked) = masked {
        masked.move_to(rewriter, InsertPoint::Before(*op));
    }
    let results = op.yielded(rewriter).to_vec();
    rewriter.replace_op(*op, &results);
    Some(())
}

/// Whether `vector.load` and `vector.store` take this memref and vector.
fn is_plain(ir: &Ir, base: Value, vector: Value) -> bool {
    let rank = base.ty(ir).shape(ir).map_or(0, <[i64]>::len);
    dims(ir, vector.ty(ir)).len() <= rank && has_unit_stride(ir, base.ty(ir), rank - 1)
}

fn load_all(op: MaskedLoadOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let (base, result) = (op.base(rewriter), op.result(rewriter));
    (uniform_mask(rewriter, op.mask(rewriter))? && is_plain(rewriter, base, result))
        .then_some(())?;
    let load = LoadOp::build().base(base).indices(op.indices(rewriter).to_vec());
    let loaded =
        load.alignment(op.alignment(rewriter)).result(result.ty(rewriter)).create(rewriter);
    rewriter.replace_op(*op, &[loaded]);
    Some(())
}

fn store_all_or_nothing(op: MaskedStoreOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let (base, value) = (op.base(rewriter), op.value(rewriter));
    if uniform_mask(rewriter, op.mask(rewriter))? {
        is_plain(rewriter, base, value).then_some(())?;
        let store = StoreOp::build().value(value).base(base).indices(op.indices(rewriter).to_vec());
        store.alignment(op.alignment(rewriter)).insert(rewriter);
    }
    rewriter.erase_op(*op);
    Some(())
}
