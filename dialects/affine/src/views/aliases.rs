//! Has accesses go past views, to their sources.

use xrcf_core::affine::{AffineExpr, AffineMap};
use xrcf_core::prelude::*;
use xrcf_core::shapes::{Mixed, Slice};
use xrcf_memref::{
    self as memref, CastOp, CollapseShapeOp, ExpandShapeOp, IndexArithmetic, MemRef, SubViewOp,
    TransposeOp, index_value,
};

use super::{Applies, is_view};
use crate::canonical::OneMap;
use crate::{Affine, Applied, LoadOp, StoreOp, apply_map, is_valid_symbol};

/// The map from the indices of a view to those of its source, and the symbols of that.
fn index_map(builder: &mut Builder<'_>, view: Op) -> Option<(AffineMap, Vec<Mixed>)> {
    let (source, rank) = (
        view.operand(builder, 0),
        view.result(builder, 0).ty(builder).shape(builder)?.len() as u32,
    );
    let (mut symbols, mut dims) = (Vec::new(), (0..rank).map(AffineExpr::dim));
    let mut symbol = |index: Mixed| match index {
        Mixed::Static(number) => AffineExpr::constant(number),
        Mixed::Dynamic(_) => {
            symbols.push(index);
            AffineExpr::symbol(symbols.len() as u32 - 1)
        }
    };
    let mut results = Vec::new();
    if let Some(op) = view.get::<SubViewOp>(builder) {
        let slice = op.slice(builder);
        for (at, is_dropped) in op.dropped_dims(builder).into_iter().enumerate() {
            let step = if is_dropped { 0.into() } else { dims.next()? * symbol(slice.strides[at]) };
            results.push(step + symbol(slice.offsets[at]));
        }
    } else if let Some(op) = view.get::<ExpandShapeOp>(builder) {
        let sizes = op.output_sizes(builder);
        for group in op.reassociation(builder) {
            let first = dims.next()?;
            results.push(
                group[1..]
                    .iter()
                    .zip(&mut dims)
                    .fold(first, |sum, (at, dim)| sum * symbol(sizes[*at as usize]) + dim),
            );
        }
    } else if let Some(op) = view.get::<CollapseShapeOp>(builder) {
        // Only an empty memref has a size of 0, and then no index is valid.
        let shape = source.ty(builder).shape(builder).filter(|shape| !shape.contains(&0))?;
        results = vec![AffineExpr::constant(0); shape.len()];
        for (group, mut rest) in op.reassociation(builder).into_iter().zip(dims) {
            for at in group[1..].iter().rev().map(|at| *at as usize) {
                let size = symbol(memref::dim(builder, source, at));
                results[at] = rest.clone().modulo(&size);
                rest = rest.floor_div(size);
            }
            results[group[0] as usize] = rest;
        }
    } else {
        results = view
            .get::<TransposeOp>(builder)?
            .permutation(builder)
            .inverse_permutation()?
            .results()
            .to_vec();
    }
    Some((AffineMap::new(rank, symbols.len() as u32, results), symbols))
}

/// The source of the view `memref`, and the indices at which it has the element at `indices`. It
/// answers for the results of `subview`, `transpose`, `expand_shape` and `collapse_shape`.
pub fn source_indices(
    builder: &mut Builder<'_>,
    memref: Value,
    indices: &[Value],
) -> Option<(Value, Vec<Value>)> {
    let view = memref.defining_op(builder).filter(|op| is_view(builder, *op))?;
    let (map, symbols) = index_map(builder, view)?;
    let operands: Vec<Mixed> = indices.iter().copied().map(Mixed::from).chain(symbols).collect();
    let indices = apply_map(builder, &map, &operands)
        .into_iter()
        .map(|index| index_value(builder, index))
        .collect();
    Some((view.operand(builder, 0), indices))
}

/// Lets loads and stores use the source of a view, and joins a `memref.subview` of another.
#[pass(name = "fold-memref-alias-ops", per_function, dialects(Affine, MemRef))]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FoldMemRefAliasOps;

impl Pass for FoldMemRefAliasOps {
    fn run(&self, ir: &mut Ir, root: Op, _: &mut PassState) -> PassResult {
        let mut patterns = PatternSet::new();
        patterns
            .add(|op: memref::LoadOp, rewriter| bypass_view(*op, rewriter, 0))
            .add(|op: memref::StoreOp, rewriter| bypass_view(*op, rewriter, 1))
            .add(|op: memref::PrefetchOp, rewriter| bypass_view(*op, rewriter, 0))
            .add(|op: memref::AtomicRMWOp, rewriter| bypass_view(*op, rewriter, 1))
            .add(|op: LoadOp, rewriter| bypass_view_in_map(op, rewriter, 0))
            .add(|op: StoreOp, rewriter| bypass_view_in_map(op, rewriter, 1))
            .add(subview_of_subview);
        Greedy::new(patterns).apply(ir, root)
    }
}

/// For an op whose operand `at` is a memref, and whose later ones are its indices.
fn bypass_view(op: Op, rewriter: &mut Rewriter<'_>, at: usize) -> Option<()> {
    let operands = op.operands(rewriter).to_vec();
    let (source, indices) = source_indices(rewriter, operands[at], &operands[at + 1..])?;
    op.set_operands(rewriter, &[&operands[..at], &[source], &indices].concat());
    Some(())
}

fn bypass_view_in_map(op: impl OneMap, rewriter: &mut Rewriter<'_>, at: usize) -> Option<()> {
    let view =
        op.operand(rewriter, at).defining_op(rewriter).filter(|op| is_view(rewriter, *op))?;
    let source = view.operand(rewriter, 0);
    // The sizes of the source are not among the operands, and may be no symbols.
    let needs_sizes = view.is::<CollapseShapeOp>(rewriter)
        && source.ty(rewriter).element_count(rewriter).is_none();
    (!needs_sizes && view.operands(rewriter)[1..].iter().all(|it| is_valid_symbol(rewriter, *it)))
        .then_some(())?;
    let ((map, symbols), old) = (index_map(rewriter, view)?, op.get(rewriter));
    let (dims, old_symbols) = old.inputs();
    let new = Applied::new(
        map.compose(&old.map),
        [dims, &Mixed::split(&symbols).0, old_symbols].concat(),
    )
    .composed(rewriter);
    op.set_operand(rewriter, at, source);
    op.set(rewriter, &new);
    Some(())
}

fn subview_of_subview(op: SubViewOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let outer: SubViewOp = op.source(rewriter).defined_by(rewriter)?;
    let (source, inner, mut slice) =
        (outer.source(rewriter), op.slice(rewriter), outer.slice(rewriter));
    let (mut dropped, inner_dropped) = (outer.dropped_dims(rewriter), op.dropped_dims(rewriter));
    let (ty, mut arithmetic) = (op.result(rewriter).ty(rewriter), Applies(rewriter));
    let kept: Vec<usize> = (0..dropped.len()).filter(|dim| !dropped[*dim]).collect();
    for (at, dim) in kept.into_iter().enumerate() {
        // The inner offset counts in the outer view's indices, so the outer stride scales it.
        let offset =
            arithmetic.position(slice.offsets[dim], &[inner.offsets[at]], &[slice.strides[dim]]);
        slice.offsets[dim] = if matches!(offset, Mixed::Static(..0)) {
            index_value(arithmetic.0, offset).into()
        } else {
            offset
        };
        slice.strides[dim] = arithmetic.mul(slice.strides[dim], inner.strides[at]);
        (slice.sizes[dim], dropped[dim]) = (inner.sizes[at], inner_dropped[at]);
    }
    // Numbers that would overflow or leave the source are undefined as values, but invalid as numbers.
    let fits = |ir: &Ir, slice: &Slice| {
        slice.check_bounds(source.ty(ir).shape(ir)?).ok()?;
        SubViewOp::infer_type(ir, source.ty(ir), slice, &dropped)
    };
    if fits(rewriter, &slice).is_none() {
        slice
            .offsets
            .iter_mut()
            .chain(&mut slice.strides)
            .for_each(|it| *it = index_value(rewriter, *it).into());
    }
    let new_type = fits(rewriter, &slice)?;
    let new = SubViewOp::with_type(rewriter, source, &slice, new_type);
    let new = CastOp::to(rewriter, new, ty);
    rewriter.replace_op(*op, &[new]);
    Some(())
}
