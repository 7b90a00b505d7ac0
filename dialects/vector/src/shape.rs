//! The dimensions of vectors, and the positions in them.

use xrcf_core::prelude::*;
use xrcf_core::types::VectorType;

pub(crate) type AnyVector = VectorOf<AnyType>;

#[constraint("a vector of at least one dimension", within(VectorType))]
pub(crate) fn Rows(cx: &Context, ty: Type) -> bool {
    ty.get::<VectorType>(cx).is_some_and(|vector| !vector.shape.is_empty())
}

#[constraint("a vector of fixed size", within(VectorType))]
pub(crate) fn Fixed(cx: &Context, ty: Type) -> bool {
    ty.get::<VectorType>(cx).is_some_and(|vector| !vector.is_scalable())
}

pub(crate) type Mask = AllOf<(VectorOf<I1>, Rows)>;

/// A size, and whether it is scalable.
pub(crate) type Dim = (i64, bool);

/// The dimensions of a vector. A scalar has none.
pub(crate) fn dims(cx: &Context, ty: Type) -> Vec<Dim> {
    let Some(vector) = ty.get::<VectorType>(cx) else { return Vec::new() };
    vector.shape.iter().copied().zip(vector.scalable.iter().copied()).collect()
}

/// The sizes of a value. A scalar has none.
pub(crate) fn shape_of(ir: &Ir, value: Value) -> Vec<i64> {
    value.ty(ir).shape(ir).unwrap_or_default().to_vec()
}

pub(crate) fn is_scalable(cx: &Context, ty: Type) -> bool {
    ty.get::<VectorType>(cx).is_some_and(VectorType::is_scalable)
}

/// The vector of `dims` with the elements of `like`.
pub(crate) fn vector_of(cx: &Context, dims: &[Dim], like: Type) -> Type {
    let (shape, scalable) = dims.iter().copied().unzip();
    VectorType { shape, scalable, element: like.element_or_self(cx) }.intern(cx)
}

/// As [`vector_of`], but a scalar if there are no `dims`.
pub(crate) fn vector_or_scalar(cx: &Context, dims: &[Dim], like: Type) -> Type {
    if dims.is_empty() { like.element_or_self(cx) } else { vector_of(cx, dims, like) }
}

/// The position of the element that comes at `index` in row-major order.
pub(crate) fn position_at(shape: &[i64], mut index: i64) -> Vec<i64> {
    let mut position = vec![0; shape.len()];
    for (place, size) in position.iter_mut().zip(shape).rev() {
        (*place, index) = (index % size, index / size);
    }
    position
}

/// The inverse of [`position_at`].
pub(crate) fn index_at(shape: &[i64], position: &[i64]) -> i64 {
    shape.iter().zip(position).fold(0, |index, (size, place)| index * size + place)
}

/// All positions in `shape`, in row-major order.
pub(crate) fn positions(shape: &[i64]) -> impl Iterator<Item = Vec<i64>> + use<> {
    let shape = shape.to_vec();
    (0..shape.iter().product()).map(move |index| position_at(&shape, index))
}

/// Checks the type of a result against the one that follows from the other fields.
pub(crate) fn expect_type(ir: &Ir, op: Op, field: &str, actual: Type, expected: Type) -> Result {
    let (has, wants) = (actual.display(ir), expected.display(ir));
    ensure!(actual == expected, op, ir, "`{field}` is '{has}', but must be '{wants}'");
    Ok(())
}
