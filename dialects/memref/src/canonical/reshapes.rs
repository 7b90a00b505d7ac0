//! The canonical forms of `expand_shape` and `collapse_shape`.

use xrcf_core::for_ops;
use xrcf_core::prelude::*;
use xrcf_core::shapes::{Mixed, compose_reassociations, follow_from_product, reassociate, regroup};

use super::{cast_source, replace_by_cast};
use crate::index_value;
use crate::layout::span;
use crate::ops::*;

type Groups = Vec<Vec<i64>>;

pub(super) fn patterns(patterns: &mut PatternSet) {
    patterns
        .add(collapse_twice)
        .add(collapse_of_expand)
        .add(collapse_of_cast)
        .add(expand_twice)
        .add(expand_of_collapse)
        .add(expand_of_cast);
}

/// The source and the groups of a reshape.
fn parts(ir: &Ir, op: Op) -> Option<(Value, Groups)> {
    let expansion = op.get::<ExpandShapeOp>(ir).map(|op| (op.src(ir), op.reassociation(ir)));
    expansion.or_else(|| op.get::<CollapseShapeOp>(ir).map(|op| (op.src(ir), op.reassociation(ir))))
}

/// The value that a reshape has, because it changes nothing or undoes the one before it.
fn unchanged(ir: &Ir, op: Op) -> Option<Value> {
    let ((src, groups), ty) = (parts(ir, op)?, op.result(ir, 0).ty(ir));
    if src.ty(ir) == ty {
        return Some(src);
    }
    let (first, earlier_groups) = parts(ir, src.defining_op(ir)?).filter(|it| it.0.ty(ir) == ty)?;
    let shape = ty.shape(ir)?;
    let is_determined =
        |group: &Vec<i64>| op.is::<CollapseShapeOp>(ir) || follow_from_product(&shape[span(group)]);
    (follow_from_product(shape) || groups == earlier_groups && groups.iter().all(is_determined))
        .then_some(first)
}

#[for_ops(ExpandShapeOp, CollapseShapeOp)]
impl Fold for _ {
    fn fold(self, folder: &Folder<'_>) -> Option<Folded> {
        unchanged(folder, *self).map(Folded::from)
    }
}

/// The `T` that makes the source of `op`, if all three memrefs have the identity layout.
fn earlier<T: OpDef>(ir: &Ir, op: Op) -> Option<T> {
    let earlier: T = op.operand(ir, 0).defined_by(ir)?;
    let all = [earlier.operand(ir, 0), op.operand(ir, 0), op.result(ir, 0)];
    all.iter().all(|value| has_identity_layout(ir, type_of(ir, *value))).then_some(earlier)
}

fn fits(ir: &Ir, op: Op, ty: Option<Type>) -> Option<()> {
    CastOp::is_compatible(ir, ty?, op.result(ir, 0).ty(ir)).then_some(())
}

fn replace_by_collapse(
    op: Op,
    rewriter: &mut Rewriter<'_>,
    src: Value,
    groups: &Groups,
) -> Option<()> {
    fits(rewriter, op, CollapseShapeOp::infer_type(rewriter, src.ty(rewriter), groups))?;
    CollapseShapeOp::of(rewriter, src, groups).map(|new| replace_by_cast(op, rewriter, new))
}

fn replace_by_expansion(
    op: Op,
    rewriter: &mut Rewriter<'_>,
    src: Value,
    groups: &Groups,
    sizes: &[Mixed],
) -> Option<()> {
    fits(
        rewriter,
        op,
        ExpandShapeOp::infer_type(rewriter, src.ty(rewriter), groups, &Mixed::statics(sizes)),
    )?;
    ExpandShapeOp::of(rewriter, src, groups, sizes).map(|new| replace_by_cast(op, rewriter, new))
}

fn collapse_twice(op: CollapseShapeOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let (src, inner) = parts(rewriter, *earlier::<CollapseShapeOp>(rewriter, *op)?)?;
    replace_by_collapse(
        *op,
        rewriter,
        src,
        &compose_reassociations(&inner, &op.reassociation(rewriter)),
    )
}

fn expand_twice(op: ExpandShapeOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let (src, outer) = parts(rewriter, *earlier::<ExpandShapeOp>(rewriter, *op)?)?;
    let groups = compose_reassociations(&op.reassociation(rewriter), &outer);
    replace_by_expansion(*op, rewriter, src, &groups, &op.output_sizes(rewriter))
}

fn collapse_of_expand(op: CollapseShapeOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let expansion: ExpandShapeOp = earlier(rewriter, *op)?;
    let ((src, split), joined) = (parts(rewriter, *expansion)?, op.reassociation(rewriter));
    if split == joined {
        return fits(rewriter, *op, Some(src.ty(rewriter)))
            .map(|()| replace_by_cast(*op, rewriter, src));
    } else if split.len() > joined.len() {
        return replace_by_collapse(*op, rewriter, src, &regroup(&split, &joined)?);
    }
    let (groups, parts) = (regroup(&joined, &split)?, expansion.output_sizes(rewriter));
    let shape = shape_of(rewriter, op.result(rewriter)).to_vec();
    fits(rewriter, *op, ExpandShapeOp::infer_type(rewriter, src.ty(rewriter), &groups, &shape))?;
    let size = |(group, known): (&Vec<i64>, i64)| {
        if known >= 0 {
            return Mixed::Static(known);
        }
        let factors: Vec<Value> =
            parts[span(group)].iter().map(|part| index_value(rewriter, *part)).collect();
        factors[1..]
            .iter()
            .fold(factors[0], |a, b| xrcf_arith::MulIOp::create(rewriter, (a, *b)))
            .into()
    };
    let sizes: Vec<Mixed> = joined.iter().zip(shape).map(size).collect();
    replace_by_expansion(*op, rewriter, src, &groups, &sizes)
}

fn expand_of_collapse(op: ExpandShapeOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let (src, joined) = parts(rewriter, *earlier::<CollapseShapeOp>(rewriter, *op)?)?;
    let (from, to, split) = (
        shape_of(rewriter, src),
        shape_of(rewriter, op.result(rewriter)),
        op.reassociation(rewriter),
    );
    let collapses = from.len() > to.len();
    let (from, to) = ((from, &joined[..]), (to, &split[..]));
    let groups = if collapses { reassociate(from, to) } else { reassociate(to, from) }?;
    match collapses {
        true => replace_by_collapse(*op, rewriter, src, &groups),
        false => replace_by_expansion(*op, rewriter, src, &groups, &op.output_sizes(rewriter)),
    }
}

fn collapse_of_cast(op: CollapseShapeOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let src = cast_source(rewriter, op.src(rewriter))?;
    replace_by_collapse(*op, rewriter, src, &op.reassociation(rewriter))
}

fn expand_of_cast(op: ExpandShapeOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let src = cast_source(rewriter, op.src(rewriter))?;
    let sizes: Vec<Mixed> =
        op.output_sizes(rewriter).iter().map(|size| size.folded(rewriter)).collect();
    sizes.iter().all(|size| !matches!(size, Mixed::Static(..0))).then_some(())?;
    replace_by_expansion(*op, rewriter, src, &op.reassociation(rewriter), &sizes)
}
