//! Simplifies the ops on single elements and sizes, and those that make tensors.

use xrcf_arith::IndexCastOp;
use xrcf_core::attrs::DenseElementsAttr;
use xrcf_core::ir::Mapping;
use xrcf_core::prelude::*;
use xrcf_core::shapes::Mixed;
use xrcf_core::types::DYNAMIC;

use super::{elements_of, known_sizes, replace};
use crate::shapes::shape_of;
use crate::*;

pub(super) fn patterns(patterns: &mut PatternSet) {
    patterns.add(static_empty).add(static_generate).add(cast_of_empty);
    patterns.add(extract_from_generate).add(extract_before_index_cast).add(insert_into_cast);
    patterns.add(dim_of_init).add(dim_of_reshape);
}

fn with_operand(ir: &Ir, op: Op, index: usize, value: Value) -> Folded {
    let mut state = OpState::of(ir, op);
    state.operands[index] = value;
    Folded::in_place(state)
}

/// Where constant `indices` are among the elements of `tensor`, if they are inside it.
fn position(folder: &Folder<'_>, tensor: Value, indices: &[Value]) -> Option<usize> {
    let indices = indices.iter().map(|&index| folder.constant(index)?.as_i64(folder));
    xrcf_core::shapes::linear_index(shape_of(folder, tensor), indices)?.try_into().ok()
}

impl Fold for ExtractOp {
    fn fold(self, folder: &Folder<'_>) -> Option<Folded> {
        let (tensor, indices) = (self.tensor(folder), self.indices(folder));
        if let Some(elements) = elements_of(folder, tensor) {
            let at = if elements.is_splat() { 0 } else { position(folder, tensor, indices)? };
            let is_number = self.result(folder).ty(folder).is_number() && !elements.is_empty();
            return is_number.then(|| elements.attr_at(folder, at)).flatten().map(Folded::from);
        }
        let producer = tensor.defining_op(folder)?;
        if let Some(listed) = producer.get::<FromElementsOp>(folder) {
            return Some(listed.elements(folder)[position(folder, tensor, indices)?].into());
        }
        if let Some(splat) = producer.get::<SplatOp>(folder) {
            return Some(splat.input(folder).into());
        }
        if let Some(insert) = producer.get::<InsertOp>(folder) {
            return (insert.indices(folder) == indices).then(|| insert.scalar(folder).into());
        }
        let source = producer.get::<CastOp>(folder)?.source(folder);
        source.ty(folder).shape(folder).map(|_| with_operand(folder, *self, 0, source))
    }
}

impl Fold for InsertOp {
    fn fold(self, folder: &Folder<'_>) -> Option<Folded> {
        let (scalar, dest) = (folder.constant(self.scalar(folder))?, self.dest(folder));
        let elements = elements_of(folder, dest).filter(|it| it.is_splat() && !it.is_empty())?;
        (elements.attr_at(folder, 0) == Some(scalar)).then(|| dest.into())
    }
}

impl Fold for FromElementsOp {
    fn fold(self, folder: &Folder<'_>) -> Option<Folded> {
        let is_number =
            |attr: &Attribute| attr.as_int(folder).is_some() || attr.as_float(folder).is_some();
        let numbers = self.elements(folder).iter().map(|&it| folder.constant(it).filter(is_number));
        let (numbers, ty) = (numbers.collect::<Option<Vec<_>>>()?, self.result(folder).ty(folder));
        Some(DenseElementsAttr::from_attrs(folder, ty, &numbers).ok()?.intern(folder).into())
    }
}

impl Fold for SplatOp {
    fn fold(self, folder: &Folder<'_>) -> Option<Folded> {
        let number = folder.constant(self.input(folder))?;
        number.as_int(folder).map(drop).or(number.as_float(folder).map(drop))?;
        Attribute::splat(folder, self.result(folder).ty(folder), number).map(Folded::from)
    }
}

impl Fold for RankOp {
    fn fold(self, folder: &Folder<'_>) -> Option<Folded> {
        let rank = self.tensor(folder).ty(folder).shape(folder)?.len();
        Some(Attribute::int(folder, Type::INDEX, rank as i64).into())
    }
}

impl Fold for DimOp {
    fn fold(self, folder: &Folder<'_>) -> Option<Folded> {
        let source = self.source(folder);
        let dim = folder
            .constant(self.index(folder))
            .and_then(|it| usize::try_from(it.as_i64(folder)?).ok());
        let known = dim.and_then(|dim| Some((dim, *shape_of(folder, source).get(dim)?)));
        let size = known.and_then(|(dim, size)| match size {
            DYNAMIC => stated_sizes(folder, source.defining_op(folder)?).map(|sizes| sizes[dim]),
            size => Some(size.into()),
        });
        match size {
            Some(Mixed::Static(size)) => Some(Attribute::int(folder, Type::INDEX, size).into()),
            Some(Mixed::Dynamic(size)) => Some(size.into()),
            None => {
                let inner = source.defined_by::<CastOp>(folder)?.source(folder);
                (inner.ty(folder).shape(folder) != Some(&[]))
                    .then(|| with_operand(folder, *self, 0, inner))
            }
        }
    }
}

/// The sizes of the result of an op that has them as operands.
fn stated_sizes(ir: &Ir, op: Op) -> Option<Vec<Mixed>> {
    if let Some(op) = op.get::<ExtractSliceOp>(ir) {
        let sizes = op.slice(ir).sizes.into_iter().zip(op.dropped_dims(ir));
        return Some(sizes.filter(|it| !it.1).map(|it| it.0).collect());
    }
    let empty = op.get::<EmptyOp>(ir).map(|op| op.sizes(ir));
    empty.or_else(|| op.get::<GenerateOp>(ir).map(|op| op.sizes(ir)))
}

fn dim_of_init(op: DimOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    // Asking every op of a long chain for its size must not take quadratic time.
    const LONGEST_CHAIN: usize = 64;
    let init_of = |result: &Value| {
        let producer = result.defining_op(rewriter)?.cast::<dyn DestinationStyle>(rewriter)?;
        producer.dps_inits(rewriter).get(result.index(rewriter)).copied()
    };
    let chain = std::iter::successors(init_of(&op.source(rewriter)), init_of);
    let first = chain.take(LONGEST_CHAIN).last().filter(|it| init_of(it).is_none())?;
    op.set_source(rewriter, first);
    Some(())
}

fn dim_of_reshape(op: DimOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let reshape = op.source(rewriter).defined_by::<ReshapeOp>(rewriter)?;
    // Inside a loop a `dim` can be an affine symbol, but an element cannot.
    let is_inside = op.parent_region(rewriter) != reshape.parent_region(rewriter);
    (!(is_inside && op.result(rewriter).may_feed_bound_op(rewriter))).then_some(())?;
    let shape = reshape.shape(rewriter);
    let mut size = ExtractOp::create(rewriter, (shape, [op.index(rewriter)]));
    if !size.ty(rewriter).is_index() {
        size = IndexCastOp::create(rewriter, (size, Type::INDEX));
    }
    replace(rewriter, *op, size)
}

/// Gives an op whose operands are its unknown sizes these `sizes`, if the type then knows more.
fn set_sizes(rewriter: &mut Rewriter<'_>, op: Op, sizes: &[Mixed]) -> Option<()> {
    let (dynamic, shape) = Mixed::split(&known_sizes(rewriter, sizes));
    (dynamic.len() < op.operands(rewriter).len() && crate::fits_in_memory(&shape)).then(|| {
        let result = op.result(rewriter, 0);
        let ty = with_shape(rewriter, result.ty(rewriter), shape);
        op.set_operands(rewriter, &dynamic);
        retype(rewriter, result, ty);
    })
}

fn static_empty(op: EmptyOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let sizes = op.sizes(rewriter);
    set_sizes(rewriter, *op, &sizes)
}

fn static_generate(op: GenerateOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let sizes = op.sizes(rewriter);
    set_sizes(rewriter, *op, &sizes)
}

fn cast_of_empty(op: CastOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let (source, ty) = (op.source(rewriter), op.result(rewriter).ty(rewriter));
    let empty = source
        .defined_by::<EmptyOp>(rewriter)
        .filter(|_| is_at_least_as_static(rewriter, ty, source.ty(rewriter)))?;
    let unknown =
        empty.sizes(rewriter).into_iter().zip(ty.shape(rewriter)?).filter(|it| *it.1 == DYNAMIC);
    let sizes: Vec<Value> = unknown.filter_map(|it| it.0.as_value()).collect();
    let empty = EmptyOp::create(rewriter, (sizes, ty));
    replace(rewriter, *op, empty)
}

/// Computes the one element in place.
fn extract_from_generate(op: ExtractOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    // Along a chain of `generate`s, each body could otherwise double that of the one before it.
    const MOST_OPS: usize = 256;
    let source_of = |op: ExtractOp| op.tensor(rewriter).defined_by::<GenerateOp>(rewriter);
    let generate = source_of(op)?;
    let is_final = |(count, inner): (usize, Op)| {
        count < MOST_OPS && inner.get(rewriter).and_then(source_of).is_none()
    };
    (generate.walk(rewriter).enumerate().all(is_final) && generate.is_effect_free(rewriter))
        .then_some(())?;
    let (body, mut mapping) = (generate.body(rewriter).entry(rewriter)?, Mapping::new());
    mapping
        .values
        .extend(body.arguments(rewriter).iter().copied().zip(op.indices(rewriter).iter().copied()));
    let mut ops: Vec<Op> = body.ops(rewriter).collect();
    let element = ops.pop()?.operand(rewriter, 0);
    ops.into_iter().for_each(|inner| _ = rewriter.clone_op(inner, &mut mapping));
    replace(rewriter, *op, mapping.value(element))
}

fn extract_before_index_cast(op: ExtractOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let input = op.tensor(rewriter).defined_by::<IndexCastOp>(rewriter)?.input(rewriter);
    let element = ExtractOp::create(rewriter, (input, op.indices(rewriter).to_vec()));
    let element = IndexCastOp::create(rewriter, (element, op.result(rewriter).ty(rewriter)));
    replace(rewriter, *op, element)
}

fn insert_into_cast(op: InsertOp, rewriter: &mut Rewriter<'_>) -> Option<()> {
    let (dest, result) = (uncast(rewriter, op.dest(rewriter))?, op.result(rewriter));
    let ty = dest.ty(rewriter);
    op.set_dest(rewriter, dest);
    retype(rewriter, result, ty);
    Some(())
}
