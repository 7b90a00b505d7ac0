//! Folds and canonical forms.

mod fills;
mod packing;
mod shapes;

use xrcf_core::prelude::*;
use xrcf_core::shapes::Mixed;
use xrcf_tensor::{CastOp, EmptyOp};

use crate::ops::{inverse, only_copies, permute};
use crate::*;

impl Canonicalize for Linalg {
    fn patterns(patterns: &mut PatternSet) {
        patterns.add(identity).add(copy_to_itself).add(transpose_again).add(broadcast_again);
        patterns.add(transpose_of_broadcast);
        shapes::patterns(patterns);
        fills::patterns(patterns);
        packing::patterns(patterns);
    }
}

fn replace(rewriter: &mut Rewriter<'_>, op: Op, value: Value) -> Option<()> {
    let ty = op.result(rewriter, 0).ty(rewriter);
    let value = CastOp::to(rewriter, value, ty);
    rewriter.replace_op(op, &[value]);
    Some(())
}

/// Every link of a longer chain would take quadratic time to skip.
const LONGEST_CHAIN: usize = 64;

/// Where `earlier` leads from the overwritten `dest`, if that is another value, and is not far.
fn first_dest(dest: Value, earlier: impl Fn(Value) -> Option<Value>) -> Option<Value> {
    let chain = std::iter::successors(earlier(dest), |&it| earlier(it)).take(LONGEST_CHAIN);
    chain.last().filter(|&first| earlier(first).is_none())
}

impl Fold for IndexOp {
    fn fold(self, folder: &Folder<'_>) -> Option<Folded> {
        let sizes = StructuredOp::of(folder, self.parent(folder)?)?.static_sizes(folder);
        (sizes[self.dim(folder) as usize] == 1)
            .then(|| Attribute::int(folder, Type::INDEX, 0).into())
    }
}

#[xrcf_core::for_ops(TransposeOp, BroadcastOp)]
impl Fold for _ {
    fn fold(self, folder: &Folder<'_>) -> Option<Folded> {
        let (input, result) = (self.input(folder), self.results(folder).first()?);
        let is_identity = Structured::indexing_maps(self, folder)[0].is_identity();
        (is_identity && input.ty(folder) == result.ty(folder) && only_copies(folder, *self))
            .then(|| input.into())
    }
}

/// Replaces a `linalg.generic` that only hands its operands on.
fn identity(op: GenericOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let payload =
        op.body(rewriter).entry(rewriter).filter(|it| it.ops(rewriter).nth(1).is_none())?;
    let structured = StructuredOp::of(rewriter, *op).filter(StructuredOp::is_parallel)?;
    structured
        .maps
        .iter()
        .all(|map| *map == structured.maps[0] && map.is_permutation())
        .then_some(())?;
    let operands = structured.operands();
    let source = |element: &Value| {
        let is_argument =
            element.defining_op(rewriter).is_none() && element.block(rewriter) == Some(payload);
        is_argument.then(|| operands[element.index(rewriter)])
    };
    let sources =
        structured.yielded(rewriter).iter().map(source).collect::<Option<Vec<Value>>>()?;
    if !structured.is_on_tensors(rewriter) {
        return (sources == structured.inits).then(|| rewriter.erase_op(*op));
    }
    let types: Vec<Type> = op.result_types(rewriter).collect();
    sources
        .iter()
        .zip(&types)
        .all(|(it, &ty)| CastOp::is_compatible(rewriter, it.ty(rewriter), ty))
        .then_some(())?;
    let results: Vec<Value> =
        sources.into_iter().zip(types).map(|(it, ty)| CastOp::to(rewriter, it, ty)).collect();
    rewriter.replace_op(*op, &results);
    Some(())
}

fn copy_to_itself(op: CopyOp, rewriter: &mut Rewriter<'_>) -> bool {
    let is_idle = op.inputs(rewriter) == op.outputs(rewriter) && only_copies(rewriter, *op);
    if is_idle {
        let results = op.inputs(rewriter)[..op.op().results(rewriter).len()].to_vec();
        rewriter.replace_op(*op, &results);
    }
    is_idle
}

/// The op that gives the input of `op`, if that is a `T` and both only move elements.
fn earlier<T: OpDef>(ir: &Ir, op: Op) -> Option<T> {
    let inner: T = op.operand(ir, 0).defined_by(ir)?;
    (only_copies(ir, op) && only_copies(ir, *inner)).then_some(inner)
}

fn transpose_again(op: TransposeOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let inner: TransposeOp = earlier(rewriter, *op)?;
    let (input, order) =
        (inner.input(rewriter), permute(&inner.permutation(rewriter), &op.permutation(rewriter)));
    op.set_input(rewriter, input);
    op.set_permutation(rewriter, order);
    Some(())
}

fn broadcast_again(op: BroadcastOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let inner: BroadcastOp = earlier(rewriter, *op)?;
    let (mut added, rank) =
        (op.dimensions(rewriter), xrcf_tensor::rank_of(rewriter, op.init(rewriter)));
    let kept: Vec<i64> = (0..rank as i64).filter(|dim| !added.contains(dim)).collect();
    added.extend(permute(&kept, &inner.dimensions(rewriter)));
    added.sort_unstable();
    let input = inner.input(rewriter);
    op.set_input(rewriter, input);
    op.set_dimensions(rewriter, added);
    Some(())
}

/// Transposes before the broadcast, where there are fewer elements.
fn transpose_of_broadcast(op: TransposeOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let inner = earlier::<BroadcastOp>(rewriter, *op)
        .filter(|_| op.input(rewriter).has_one_use(rewriter))?;
    let (order, added, input, init) = (
        op.permutation(rewriter),
        inner.dimensions(rewriter),
        inner.input(rewriter),
        op.init(rewriter),
    );
    let own_dim = |&dim: &i64| dim - added.iter().filter(|&&other| other < dim).count() as i64;
    let own_order: Vec<i64> =
        order.iter().filter(|dim| !added.contains(dim)).map(own_dim).collect();
    let shape = crate::structured::shape_of(rewriter, input).to_vec();
    let size = |(dim, known): (usize, i64)| match known {
        xrcf_core::types::DYNAMIC => {
            let size = xrcf_tensor::dim(rewriter, input, dim);
            Mixed::from(xrcf_memref::index_value(rewriter, size))
        }
        known => known.into(),
    };
    let sizes: Vec<Mixed> = shape.into_iter().enumerate().map(size).collect();
    let element = input.ty(rewriter).element_or_self(rewriter);
    let space = EmptyOp::of(rewriter, &permute(&sizes, &own_order), element);
    let turned = TransposeOp::of(rewriter, input, space, &own_order).op().result(rewriter, 0);
    let spread = BroadcastOp::of(rewriter, turned, init, &permute(&inverse(&order), &added));
    rewriter.replace_op_with(*op, *spread);
    Some(())
}
