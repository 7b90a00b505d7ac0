//! Folds: results that are constants, or values that exist already.

use xrcf_arith::Arith;
use xrcf_core::attrs::DenseElementsAttr;
use xrcf_core::for_ops;
use xrcf_core::prelude::*;
use xrcf_core::rewrite::FoldResult;
use xrcf_core::shapes::Mixed;
use xrcf_core::types::{TensorType, VectorType};
use xrcf_ub::PoisonAttr;

use crate::shape::{dims, index_at, is_scalable, positions, shape_of};
use crate::*;

/// A fold looks at no more elements than this, unless they are all equal.
const MOST_FOLDED: u64 = 1024;

/// How many ops an `extract` looks through.
pub(crate) const LONGEST_CHAIN: usize = 64;

impl MaterializeConstant for Vector {
    fn materialize(builder: &mut Builder<'_>, value: Attribute, ty: Type) -> Option<Value> {
        Arith::materialize(builder, value, ty)
    }
}

fn is_small(cx: &Context, ty: Type) -> bool {
    let has_few = ty.element_count(cx).is_some_and(|count| count <= MOST_FOLDED);
    !ty.is::<VectorType>(cx) || (has_few && !is_scalable(cx, ty))
}

/// The number at `index` of a constant scalar or vector.
fn number_at(cx: &Context, constant: Attribute, index: i64) -> Option<Attribute> {
    match constant.get::<DenseElementsAttr>(cx) {
        Some(dense) => dense.attr_at(cx, index as usize),
        None => constant.ty(cx).is_some_and(Type::is_number).then_some(constant),
    }
}

/// The one number that a constant scalar or vector has.
fn only_number(cx: &Context, constant: Attribute) -> Option<Attribute> {
    let varies = constant.get::<DenseElementsAttr>(cx).is_some_and(|dense| !dense.is_splat());
    number_at(cx, constant, 0).filter(|_| !varies)
}

fn constant_of(
    cx: &Context,
    ty: Type,
    numbers: impl IntoIterator<Item = Option<Attribute>>,
) -> Option<Attribute> {
    let numbers: Vec<_> = numbers.into_iter().collect::<Option<_>>()?;
    match ty.is::<VectorType>(cx) {
        true => Some(DenseElementsAttr::from_attrs(cx, ty, &numbers).ok()?.intern(cx)),
        false => numbers.first().copied(),
    }
}

fn poison(cx: &Context) -> Attribute {
    PoisonAttr.intern(cx)
}

fn fold_rearranged(folder: &Folder<'_>, op: Op, index: usize) -> Option<FoldResult> {
    let ty = op.result(folder, index).ty(folder);
    let constants: Vec<_> = op.operands(folder).iter().map(|&it| folder.constant(it)).collect();
    if constants.iter().all(|&constant| constant == Some(poison(folder))) {
        return Some(poison(folder).into());
    }
    let numbers: Vec<_> = constants.iter().map(|&it| only_number(folder, it?)).collect();
    if numbers[0].is_some() && numbers.iter().all(|&number| number == numbers[0]) {
        return Some(constant_of(folder, ty, [numbers[0]])?.into());
    }
    let may_fold =
        op.operand_types(folder).zip(&constants).any(|(own, it)| own == ty || it.is_some());
    if !may_fold || !op.operand_types(folder).chain([ty]).all(|ty| is_small(folder, ty)) {
        return None;
    }
    let (origins, shape) =
        (op.cast::<dyn Rearrangement>(folder)?.origins(folder, index), ty.shape(folder)?);
    let stays = |operand: &&Value| {
        operand.ty(folder) == ty
            && positions(shape).all(|at| origins(&at).is_none_or(|from| from == (**operand, at)))
    };
    if let Some(operand) = op.operands(folder).iter().find(stays) {
        return Some((*operand).into());
    }
    let numbers = positions(shape).map(|at| {
        let (source, at) = origins(&at)?;
        number_at(folder, folder.constant(source)?, index_at(&shape_of(folder, source), &at))
    });
    Some(constant_of(folder, ty, numbers)?.into())
}

#[for_ops(
    TransposeOp,
    ShuffleOp,
    InterleaveOp,
    DeinterleaveOp,
    ExtractStridedSliceOp,
    InsertStridedSliceOp
)]
impl Fold for _ {
    fn fold(self, folder: &Folder<'_>) -> Option<Folded> {
        (0..self.results(folder).len()).map(|it| fold_rearranged(folder, *self, it)).collect()
    }
}

/// A cast of a cast is one cast, or none.
fn fold_cast(folder: &Folder<'_>, op: Op) -> Option<Folded> {
    let source = op.operand(folder, 0);
    if source.ty(folder) == op.result(folder, 0).ty(folder) {
        return Some(source.into());
    }
    let inner =
        source.defining_op(folder).filter(|it| *it != op && it.info(folder) == op.info(folder))?;
    let mut state = OpState::of(folder, op);
    state.operands[0] = inner.operand(folder, 0);
    Some(Folded::in_place(state))
}

impl Fold for BitCastOp {
    fn fold(self, folder: &Folder<'_>) -> Option<Folded> {
        fold_cast(folder, *self)
    }
}

#[for_ops(BroadcastOp, ShapeCastOp)]
impl Fold for _ {
    fn fold(self, folder: &Folder<'_>) -> Option<Folded> {
        fold_cast(folder, *self).or_else(|| Some(fold_rearranged(folder, *self, 0)?.into()))
    }
}

/// Folds an `extract` or `insert` for its position in `whole`: to poison, or to more constants.
fn fold_position(folder: &Folder<'_>, op: Op, whole: Value, position: &[Mixed]) -> Option<Folded> {
    let mut known = position.to_vec();
    for (place, (size, is_scalable)) in known.iter_mut().zip(dims(folder, whole.ty(folder))) {
        let number = match *place {
            Mixed::Static(number) => Some(number),
            Mixed::Dynamic(value) => folder.constant(value).and_then(|it| it.as_i64(folder)),
        };
        match number {
            Some(number) if (0..size).contains(&number) => *place = number.into(),
            Some(number) if number < 0 || !is_scalable => return Some(poison(folder).into()),
            _ => {}
        }
    }
    let ((values, statics), (before, _)) = (Mixed::split(&known), Mixed::split(position));
    if values.len() == before.len() {
        return None;
    }
    let mut state = OpState::of(folder, op);
    let vectors = &op.operands(folder)[..state.operands.len() - before.len()];
    state.operands = vectors.iter().copied().chain(values).collect();
    let statics = IntoAttr::<DenseArray<i64>>::into_attr(statics, folder);
    state.set_attr(folder, "static_position", statics);
    Some(Folded::in_place(state))
}

impl Fold for ExtractOp {
    fn fold(self, folder: &Folder<'_>) -> Option<Folded> {
        let (mut source, ty) = (self.source(folder), self.result(folder).ty(folder));
        if let Some(folded) = fold_position(folder, *self, source, &self.position(folder)) {
            return Some(folded);
        }
        let constant = folder.constant(source);
        if constant == Some(poison(folder)) {
            return Some(poison(folder).into());
        }
        if let Some(number) = constant.and_then(|constant| only_number(folder, constant)) {
            return Some(constant_of(folder, ty, [Some(number)])?.into());
        }
        let fitting = |value: Value| (value.ty(folder) == ty).then(|| value.into());
        if let Some(broadcast) = source.defined_by::<BroadcastOp>(folder) {
            let repeated = broadcast.source(folder);
            let depth = self.static_position(folder).len();
            if depth + shape_of(folder, repeated).len() == shape_of(folder, source).len() {
                return fitting(repeated);
            }
        }
        let at = Some(self.static_position(folder)).filter(|_| self.operands(folder).len() == 1)?;
        if at.is_empty() && source.ty(folder) == ty {
            return Some(source.into());
        }
        for _ in 0..LONGEST_CHAIN {
            let Some(insert) = source.defined_by::<InsertOp>(folder) else { break };
            let other = insert.static_position(folder);
            if other == at {
                return fitting(insert.value(folder));
            }
            // They are apart only if a constant index says so.
            other.iter().zip(&at).find(|(other, at)| **other >= 0 && other != at)?;
            source = insert.dest(folder);
        }
        let shape =
            Some(shape_of(folder, source)).filter(|_| is_small(folder, source.ty(folder)))?;
        let count: i64 = shape[at.len()..].iter().product();
        let first = index_at(&shape, &at) * count;
        if let Some(listed) = source.defined_by::<FromElementsOp>(folder) {
            return fitting(listed.elements(folder)[first as usize]);
        }
        let constant = folder.constant(source)?;
        let numbers = (first..first + count).map(|index| number_at(folder, constant, index));
        Some(constant_of(folder, ty, numbers)?.into())
    }
}

impl Fold for InsertOp {
    fn fold(self, folder: &Folder<'_>) -> Option<Folded> {
        let (value, dest, position) =
            (self.value(folder), self.dest(folder), self.position(folder));
        if let Some(folded) = fold_position(folder, *self, dest, &position) {
            return Some(folded);
        }
        if value.ty(folder) == dest.ty(folder) {
            return Some(value.into());
        }
        let taken = value.defined_by::<ExtractOp>(folder);
        if taken.is_some_and(|it| it.source(folder) == dest && it.position(folder) == position) {
            return Some(dest.into());
        }
        let (new, old) = (folder.constant(value)?, folder.constant(dest)?);
        if !self.dynamic_position(folder).is_empty() || !is_small(folder, dest.ty(folder)) {
            return None;
        }
        let (shape, count) =
            (shape_of(folder, dest), shape_of(folder, value).iter().product::<i64>());
        let first = index_at(&shape, &self.static_position(folder)) * count;
        let numbers =
            (0..shape.iter().product()).map(|at| match (first..first + count).contains(&at) {
                true => number_at(folder, new, at - first),
                false => number_at(folder, old, at),
            });
        Some(constant_of(folder, dest.ty(folder), numbers)?.into())
    }
}

impl Fold for FromElementsOp {
    fn fold(self, folder: &Folder<'_>) -> Option<Folded> {
        let (elements, ty) = (self.elements(folder), self.dest(folder).ty(folder));
        if let Some(split) = elements[0].defined_by::<ToElementsOp>(folder)
            && split.elements(folder) == elements
            && split.source(folder).ty(folder) == ty
        {
            return Some(split.source(folder).into());
        }
        Some(constant_of(folder, ty, elements.iter().map(|&it| folder.constant(it)))?.into())
    }
}

impl Fold for ToElementsOp {
    fn fold(self, folder: &Folder<'_>) -> Option<Folded> {
        let source = self.source(folder);
        if let Some(listed) = source.defined_by::<FromElementsOp>(folder) {
            return Some(listed.elements(folder).iter().copied().collect());
        }
        let (constant, count) = (folder.constant(source)?, self.elements(folder).len() as i64);
        (0..count).map(|index| number_at(folder, constant, index)).collect()
    }
}

/// Whether a mask is known to be all set, or all clear.
pub(crate) fn uniform_mask(ir: &Ir, mask: Value) -> Option<bool> {
    match mask.defined_by::<ConstantMaskOp>(ir) {
        Some(op) => op.is_all_set(ir),
        None => Some(!mask.constant(ir)?.as_splat_int(ir)?.is_zero()),
    }
}

impl ConstantMaskOp {
    fn is_all_set(self, ir: &Ir) -> Option<bool> {
        let (bounds, shape) = (self.mask_dim_sizes(ir), shape_of(ir, self.result(ir)));
        let is_clear = bounds.contains(&0);
        (is_clear || shape.is_empty() || bounds == shape).then_some(!is_clear)
    }
}

impl Fold for ConstantMaskOp {
    fn fold(self, folder: &Folder<'_>) -> Option<Folded> {
        let bit = Attribute::bool(folder, self.is_all_set(folder)?);
        Some(Attribute::splat(folder, self.result(folder).ty(folder), bit)?.into())
    }
}

#[for_ops(MaskedLoadOp, ExpandLoadOp, GatherOp)]
impl Fold for _ {
    fn fold(self, folder: &Folder<'_>) -> Option<Folded> {
        (!uniform_mask(folder, self.mask(folder))?).then(|| self.pass_thru(folder).into())
    }
}

/// Marks the dimensions that constant indices and sizes show to be in bounds.
fn fold_bounds(folder: &Folder<'_>, op: Op, transfer: &Transfer) -> Option<Folded> {
    let shape = shape_of(folder, transfer.base);
    let fits = |(dim, (size, is_scalable)): (&Option<usize>, (i64, bool))| {
        let Some(dim) = *dim else { return true };
        let start = folder.constant(transfer.indices[dim]).and_then(|it| it.as_i64(folder));
        let end = start.filter(|start| *start >= 0).and_then(|start| start.checked_add(size));
        !is_scalable && end.is_some_and(|end| end <= shape[dim])
    };
    let proved = transfer.along.iter().zip(dims(folder, transfer.vector)).map(fits);
    let known: Vec<bool> = proved.zip(&transfer.in_bounds).map(|(a, &b)| a || b).collect();
    (known != transfer.in_bounds).then(|| {
        let mut state = OpState::of(folder, op);
        state.set_attr(folder, "in_bounds", IntoAttr::<Vec<bool>>::into_attr(known, folder));
        Folded::in_place(state)
    })
}

/// Whether an op moves all of its vector: it is in bounds, and has no mask in it or around it.
pub(crate) fn is_whole(ir: &Ir, op: Op, transfer: &Transfer) -> bool {
    let is_masked = op.parent(ir).is_some_and(|parent| parent.is::<MaskOp>(ir));
    !is_masked && transfer.mask.is_none() && !transfer.in_bounds.contains(&false)
}

impl Fold for TransferReadOp {
    fn fold(self, folder: &Folder<'_>) -> Option<Folded> {
        let read = Transfer::read(folder, self);
        if let Some(write) = read.base.defined_by::<TransferWriteOp>(folder)
            && is_whole(folder, *self, &read)
            && read == (Transfer { base: read.base, ..Transfer::write(folder, write) })
        {
            return Some(write.value(folder).into());
        }
        fold_bounds(folder, *self, &read)
    }
}

impl Fold for TransferWriteOp {
    fn fold(self, folder: &Folder<'_>) -> Option<Folded> {
        let write = Transfer::write(folder, self);
        if let Some(read) = self.value(folder).defined_by::<TransferReadOp>(folder)
            && write.base.ty(folder).is::<TensorType>(folder)
            && is_whole(folder, *self, &write)
            && write == Transfer::read(folder, read)
        {
            return Some(write.base.into());
        }
        fold_bounds(folder, *self, &write)
    }
}
