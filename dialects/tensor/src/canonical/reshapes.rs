//! Simplifies casts and reshapes.

use xrcf_arith::MulIOp;
use xrcf_core::attrs::DenseElementsAttr;
use xrcf_core::prelude::*;
use xrcf_core::shapes::{
    Mixed, collapsed_shape, compose_reassociations, dynamic_count, reassociate, regroup,
    shapes_agree,
};
use xrcf_core::types::DYNAMIC;
use xrcf_memref::index_value;

use super::{elements_of, known_sizes, meet, replace, resized_splat};
use crate::shapes::shape_of;
use crate::*;

/// A larger constant is not copied just to change its shape; a view of its buffer costs nothing.
const MOST_BYTES: usize = 1 << 16;

pub(super) fn patterns(patterns: &mut PatternSet) {
    patterns.add(chained_casts).add(chained_bitcasts).add(chained_reshapes);
    patterns.add(collapse_of_cast).add(expand_of_cast).add(collapse_again).add(expand_again);
    patterns.add(collapse_of_expand).add(expand_of_collapse);
    patterns
        .add(|op: CollapseShapeOp, rewriter: &mut Rewriter<'_>| reshaped_scalars(*op, rewriter));
    patterns.add(|op: ExpandShapeOp, rewriter: &mut Rewriter<'_>| reshaped_scalars(*op, rewriter));
}

/// The operand, if the result has its type.
fn unchanged(ir: &Ir, op: Op) -> Option<Folded> {
    let source = op.operand(ir, 0);
    (source.ty(ir) == op.result(ir, 0).ty(ir)).then(|| source.into())
}

fn reshaped_constant(folder: &Folder<'_>, op: Op) -> Option<Folded> {
    let (source, ty) = (op.operand(folder, 0), op.result(folder, 0).ty(folder));
    let reshaped = resized_splat(folder, source, ty).or_else(|| {
        let elements = elements_of(folder, source).filter(|it| it.bytes().len() <= MOST_BYTES)?;
        ty.element_count(folder).filter(|&count| count == elements.len() as u64)?;
        Some(
            DenseElementsAttr::from_bytes(folder, ty, elements.bytes().to_vec())
                .ok()?
                .intern(folder),
        )
    });
    reshaped.map(Folded::from)
}

#[xrcf_core::for_ops(CastOp, BitcastOp)]
impl Fold for _ {
    fn fold(self, folder: &Folder<'_>) -> Option<Folded> {
        unchanged(folder, *self)
    }
}

#[xrcf_core::for_ops(CollapseShapeOp, ExpandShapeOp)]
impl Fold for _ {
    fn fold(self, folder: &Folder<'_>) -> Option<Folded> {
        unchanged(folder, *self).or_else(|| reshaped_constant(folder, *self))
    }
}

impl Fold for ReshapeOp {
    fn fold(self, folder: &Folder<'_>) -> Option<Folded> {
        let source = self.source(folder);
        let is_own_size = |(dim, &size): (usize, &Value)| {
            let is_asked =
                |it: DimOp| it.source(folder) == source && it.constant_dim(folder) == Some(dim);
            size.defined_by(folder).is_some_and(is_asked)
                || Mixed::from(size).constant(folder) == Some(shape_of(folder, source)[dim])
        };
        let keeps_shape = || {
            let unknown = dynamic_count(source.ty(folder).shape(folder)?);
            // The one size that is unknown follows from the others, unless one of those is 0.
            let follows = unknown == 0 || (unknown == 1 && !shape_of(folder, source).contains(&0));
            let listed = self.shape(folder).defined_by::<FromElementsOp>(folder);
            (follows
                || listed.is_some_and(|it| it.elements(folder).iter().enumerate().all(is_own_size)))
            .then_some(())
        };
        unchanged(folder, *self)
            .filter(|_| keeps_shape().is_some())
            .or_else(|| reshaped_constant(folder, *self))
    }
}

/// Skips a cast that tells nothing beyond the types around it.
fn chained_casts(op: CastOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let (middle, result) = (op.source(rewriter), op.result(rewriter));
    let source = middle.defined_by::<CastOp>(rewriter)?.source(rewriter);
    let [first, between, last] = [source, middle, result].map(|it| it.ty(rewriter).shape(rewriter));
    let outer = match (first, last) {
        (Some(first), Some(last)) => Some(shapes_agree(first, last).then(|| meet(first, last))?),
        _ => first.or(last).map(<[_]>::to_vec),
    };
    let tells_nothing =
        between.is_none_or(|between| outer.is_some_and(|outer| meet(&outer, between) == outer));
    tells_nothing.then(|| op.set_source(rewriter, source))
}

fn chained_bitcasts(op: BitcastOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let source = op.source(rewriter).defined_by::<BitcastOp>(rewriter)?.source(rewriter);
    let shapes = [source, op.result(rewriter)].map(|it| it.ty(rewriter).shape(rewriter));
    shapes[0]
        .zip(shapes[1])
        .is_none_or(|it| shapes_agree(it.0, it.1))
        .then(|| op.set_source(rewriter, source))
}

fn chained_reshapes(op: ReshapeOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let source = op.source(rewriter).defined_by::<ReshapeOp>(rewriter)?.source(rewriter);
    let counts = [source, op.result(rewriter)].map(|it| it.ty(rewriter).element_count(rewriter));
    counts[0].zip(counts[1]).is_none_or(|it| it.0 == it.1).then(|| op.set_source(rewriter, source))
}

/// Makes a `splat` or a `from_elements` in the new shape at once.
fn reshaped_scalars(op: Op, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let (source, ty) = (op.operand(rewriter, 0), op.result(rewriter, 0).ty(rewriter));
    let producer = source
        .defining_op(rewriter)
        .filter(|it| it.is::<SplatOp>(rewriter) || it.is::<FromElementsOp>(rewriter))?;
    ty.element_count(rewriter)
        .filter(|&count| source.ty(rewriter).element_count(rewriter) == Some(count))?;
    let mut state = OpState::of(rewriter, producer);
    state.result_types[0] = ty;
    let result = rewriter.create(&state).result(rewriter, 0);
    replace(rewriter, op, result)
}

fn collapse_of_cast(op: CollapseShapeOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let (src, groups) = (uncast(rewriter, op.src(rewriter))?, op.reassociation(rewriter));
    collapse_instead(rewriter, *op, src, &groups)
}

/// Replaces `op` by a collapse of `src`, if that gives its shape.
fn collapse_instead(
    rewriter: &mut Rewriter<'_>,
    op: Op,
    src: Value,
    groups: &[Vec<i64>],
) -> Option<()> {
    let shape = collapsed_shape(shape_of(rewriter, src), groups)?;
    let is_valid =
        xrcf_core::shapes::check_reassociation(&shape, shape_of(rewriter, src), groups).is_ok();
    (is_valid && shapes_agree(&shape, shape_of(rewriter, op.result(rewriter, 0)))).then_some(())?;
    let is_identity = shape.len() == shape_of(rewriter, src).len();
    let result = if is_identity { src } else { CollapseShapeOp::of(rewriter, src, groups) };
    replace(rewriter, op, result)
}

/// Whether an `expand_shape` of `src` can have this shape.
fn can_expand(ir: &Ir, src: Value, groups: &[Vec<i64>], shape: &[i64]) -> bool {
    let joined = collapsed_shape(shape, groups).filter(|it| shapes_agree(it, shape_of(ir, src)));
    joined.is_some_and(|joined| {
        xrcf_core::shapes::check_reassociation(&joined, shape, groups).is_ok()
    })
}

/// The sizes of the result, static wherever the op or its type knows them.
fn best_sizes(ir: &Ir, op: ExpandShapeOp) -> Vec<Mixed> {
    let best = |(size, &known): (Mixed, &i64)| if known == DYNAMIC { size } else { known.into() };
    op.sizes(ir).into_iter().zip(shape_of(ir, op.result(ir))).map(best).collect()
}

fn expand_instead(
    rewriter: &mut Rewriter<'_>,
    op: Op,
    src: Value,
    groups: &[Vec<i64>],
    sizes: &[Mixed],
) -> Option<()> {
    let shape = Mixed::statics(sizes);
    let fits = can_expand(rewriter, src, groups, &shape)
        && shapes_agree(&shape, shape_of(rewriter, op.result(rewriter, 0)));
    let result = fits.then(|| ExpandShapeOp::of(rewriter, src, groups, sizes))?;
    replace(rewriter, op, result)
}

fn expand_of_cast(op: ExpandShapeOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let (src, groups) = (uncast(rewriter, op.src(rewriter))?, op.reassociation(rewriter));
    let sizes = known_sizes(rewriter, &best_sizes(rewriter, op));
    (Mixed::statics(&sizes) != shape_of(rewriter, op.result(rewriter))).then_some(())?;
    expand_instead(rewriter, *op, src, &groups, &sizes)
}

fn collapse_again(op: CollapseShapeOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let inner: CollapseShapeOp = op.src(rewriter).defined_by(rewriter)?;
    let (src, groups) = (
        inner.src(rewriter),
        compose_reassociations(&inner.reassociation(rewriter), &op.reassociation(rewriter)),
    );
    collapse_instead(rewriter, *op, src, &groups)
}

fn expand_again(op: ExpandShapeOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let inner: ExpandShapeOp = op.src(rewriter).defined_by(rewriter)?;
    let groups =
        compose_reassociations(&op.reassociation(rewriter), &inner.reassociation(rewriter));
    let (src, sizes) = (inner.src(rewriter), best_sizes(rewriter, op));
    expand_instead(rewriter, *op, src, &groups, &sizes)
}

fn collapse_of_expand(op: CollapseShapeOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let inner: ExpandShapeOp = op.src(rewriter).defined_by(rewriter)?;
    let (src, split, joined) =
        (inner.src(rewriter), inner.reassociation(rewriter), op.reassociation(rewriter));
    if split.len() >= joined.len() {
        return collapse_instead(rewriter, *op, src, &regroup(&split, &joined)?);
    }
    let (groups, sizes) = (regroup(&joined, &split)?, best_sizes(rewriter, inner));
    let shape = collapsed_shape(&Mixed::statics(&sizes), &joined)?;
    let fits = can_expand(rewriter, src, &groups, &shape)
        && shapes_agree(&shape, shape_of(rewriter, op.result(rewriter)));
    fits.then_some(())?;
    let mut products = Vec::new();
    for (group, known) in joined.iter().zip(shape) {
        let factors = group.iter().map(|&dim| sizes[dim as usize]).filter(|_| known == DYNAMIC);
        let factors: Vec<Value> = factors.map(|size| index_value(rewriter, size)).collect();
        let product =
            factors.into_iter().reduce(|left, right| MulIOp::create(rewriter, (left, right)));
        products.push(product.map_or(known.into(), Mixed::from));
    }
    expand_instead(rewriter, *op, src, &groups, &products)
}

fn expand_of_collapse(op: ExpandShapeOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let inner: CollapseShapeOp = op.src(rewriter).defined_by(rewriter)?;
    let (src, result) = (inner.src(rewriter), op.result(rewriter));
    let (joined, split) = (inner.reassociation(rewriter), op.reassociation(rewriter));
    let (from, to) =
        ((shape_of(rewriter, src), &joined[..]), (shape_of(rewriter, result), &split[..]));
    if from.0.len() >= to.0.len() {
        let groups = reassociate(from, to)?;
        return collapse_instead(rewriter, *op, src, &groups);
    }
    let groups = reassociate(to, from)?;
    let sizes = best_sizes(rewriter, op);
    expand_instead(rewriter, *op, src, &groups, &sizes)
}
