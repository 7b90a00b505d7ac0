//! Questions about the shapes of tensors.

use xrcf_arith::ConstantOp;
use xrcf_core::prelude::*;
use xrcf_core::shapes::Mixed;
use xrcf_core::shapes::dynamic_count;
use xrcf_core::types::{DYNAMIC, MemRefType, TensorType};

use crate::{CastOp, DimOp};

/// The sizes in the type of `value`; none if it is not ranked.
pub(crate) fn shape_of(ir: &Ir, value: Value) -> &[i64] {
    value.ty(ir).shape(ir).unwrap_or_default()
}

pub(crate) fn element_of(ir: &Ir, value: Value) -> Type {
    value.ty(ir).element_or_self(ir)
}

/// The number of dimensions of a tensor or memref. Anything else, even a vector, has none.
pub fn rank_of(ir: &Ir, value: Value) -> usize {
    let ty = value.ty(ir);
    if ty.is::<TensorType>(ir) || ty.is::<MemRefType>(ir) { shape_of(ir, value).len() } else { 0 }
}

/// The size of one dimension of a ranked tensor or memref. It builds a `dim` op unless the type
/// has the size.
pub fn dim(builder: &mut Builder<'_>, value: Value, dim: usize) -> Mixed {
    if value.ty(builder).is::<MemRefType>(builder) {
        return xrcf_memref::dim(builder, value, dim);
    }
    match shape_of(builder, value)[dim] {
        DYNAMIC => {
            let index = ConstantOp::int(builder, Type::INDEX, dim as i64);
            let size = DimOp::create(builder, (value, index));
            let op = size.defining_op(builder).expect("xrcf bug: a result has no op");
            builder.fold(op)[0].into()
        }
        size => size.into(),
    }
}

/// The [`dim`] of each dimension.
pub fn sizes(builder: &mut Builder<'_>, value: Value) -> Vec<Mixed> {
    (0..rank_of(builder, value)).map(|index| dim(builder, value, index)).collect()
}

/// The tensor type `ty` with other sizes.
///
/// # Panics
/// If `ty` is no tensor type.
pub fn with_shape(cx: &Context, ty: Type, shape: impl Into<Vec<i64>>) -> Type {
    let tensor = ty.get::<TensorType>(cx).expect("misused API: this is no tensor type");
    TensorType { shape: Some(shape.into()), ..tensor.clone() }.intern(cx)
}

/// Whether `ty` is the ranked tensor type `other`, but for sizes that only `ty` knows.
pub fn is_at_least_as_static(cx: &Context, ty: Type, other: Type) -> bool {
    let (Some(ty), Some(other)) = (ty.get::<TensorType>(cx), other.get::<TensorType>(cx)) else {
        return false;
    };
    let (Some(shape), Some(other_shape)) = (&ty.shape, &other.shape) else { return false };
    (ty.element, ty.encoding, shape.len()) == (other.element, other.encoding, other_shape.len())
        && shape.iter().zip(other_shape).all(|(&size, &other)| size == other || other == DYNAMIC)
}

/// The source of `value`, if that is a `tensor.cast` that only forgets sizes.
pub fn uncast(ir: &Ir, value: Value) -> Option<Value> {
    let source = value.defined_by::<CastOp>(ir)?.source(ir);
    is_at_least_as_static(ir, source.ty(ir), value.ty(ir)).then_some(source)
}

/// Gives a tensor a compatible type, and its users a cast to the one that it had.
pub fn retype(ir: &mut Ir, value: Value, ty: Type) {
    let (old, location) = (value.ty(ir), value.location(ir));
    let Some(block) = value.block(ir).filter(|_| old != ty) else { return };
    let point = value.defining_op(ir).map_or(InsertPoint::Start(block), InsertPoint::After);
    value.set_type(ir, ty);
    let builder = &mut Builder::new(ir, point);
    builder.set_location(location);
    let cast = CastOp::create(builder, (value, old));
    value.replace_uses_if(ir, cast, |ir, at| Some(at.op) != cast.defining_op(ir));
}

/// Checks that `op` has one of `sizes` for each `?` of `ty`.
pub(crate) fn verify_dynamic_sizes(ir: &Ir, op: Op, sizes: &[Value], ty: Type) -> Result {
    let wanted = dynamic_count(ty.shape(ir).unwrap_or_default());
    let (given, ty) = (sizes.len(), ty.display(ir));
    ensure!(given == wanted, op, ir, "needs a size for each `?` of '{ty}', but has {given}");
    Ok(())
}

/// Checks that two tensors of `op` hold the same type.
pub(crate) fn verify_same_element(ir: &Ir, op: Op, left: Value, right: Value) -> Result {
    let holds = element_of(ir, left) == element_of(ir, right);
    let (left, right) = (left.ty(ir).display(ir), right.ty(ir).display(ir));
    ensure!(holds, op, ir, "needs one type of element in '{left}' and '{right}'");
    Ok(())
}

/// Whether a buffer could have the known sizes of `shape`. Larger ones have to stay out of a type,
/// where they would be an error even in an op that never runs.
pub fn fits_in_memory(shape: &[i64]) -> bool {
    let mut known = shape.iter().filter(|&&size| size > 0);
    known.try_fold(1_i64, |count, &size| count.checked_mul(size)).is_some_and(|it| it < 1 << 56)
}
