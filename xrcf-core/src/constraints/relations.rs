//! Constraints that relate a type to the op's other types.

use std::cmp::Ordering;

use super::{AnyOf, I1, ShapedOf};
use crate::constraint;
use crate::context::{Context, Type};
use crate::types::FunctionType;

/// `i1`, in the shape of `T` if that is a vector or tensor.
#[constraint("'i1' in the shape of {shaped}", within(AnyOf<(I1, ShapedOf<I1>)>))]
pub fn BoolLike(cx: &Context, shaped: Type) -> Option<Type> {
    Some(shaped.with_element(cx, Type::I1))
}

/// The element of a vector, tensor or memref; any other type is its own element.
#[constraint("the element type of {shaped}")]
pub fn ElementOf(cx: &Context, shaped: Type) -> Option<Type> {
    Some(shaped.element_or_self(cx))
}

/// A type that differs from another at most in its element type.
#[constraint("of the same shape as {other}")]
pub fn SameShape(cx: &Context, ty: Type, other: Type) -> bool {
    ty.with_element(cx, Type::I1) == other.with_element(cx, Type::I1)
}

/// A type whose rank and sizes equal those of another wherever both are known.
#[constraint("of a shape that is compatible with {other}")]
pub fn CompatibleShape(cx: &Context, ty: Type, other: Type) -> bool {
    match (ty.shape(cx), other.shape(cx)) {
        (Some(a), Some(b)) => crate::types::shaped::shapes_agree(a, b),
        _ => ty.is_shaped(cx) == other.is_shaped(cx),
    }
}

/// A type with the same element type as another.
#[constraint("of the same element type as {other}")]
pub fn SameElement(cx: &Context, ty: Type, other: Type) -> bool {
    ty.element_or_self(cx) == other.element_or_self(cx)
}

fn compare_widths(cx: &Context, ty: Type, other: Type) -> Option<Ordering> {
    let width = |ty: Type| ty.element_width(cx);
    Some(width(ty)?.cmp(&width(other)?))
}

/// A type whose elements have more bits than those of another.
#[constraint("wider than {other}")]
pub fn WiderThan(cx: &Context, ty: Type, other: Type) -> bool {
    compare_widths(cx, ty, other) == Some(Ordering::Greater)
}

/// A type whose elements have fewer bits than those of another.
#[constraint("narrower than {other}")]
pub fn NarrowerThan(cx: &Context, ty: Type, other: Type) -> bool {
    compare_widths(cx, ty, other) == Some(Ordering::Less)
}

/// A type whose elements have as many bits as those of another.
#[constraint("as wide as {other}")]
pub fn SameWidth(cx: &Context, ty: Type, other: Type) -> bool {
    compare_widths(cx, ty, other) == Some(Ordering::Equal)
}

/// The inputs of a function type.
#[constraint("the inputs of {function}")]
pub fn Inputs(cx: &Context, function: Type) -> Option<Vec<Type>> {
    Some(function.get::<FunctionType>(cx)?.inputs.to_vec())
}

/// The results of a function type.
#[constraint("the results of {function}")]
pub fn Results(cx: &Context, function: Type) -> Option<Vec<Type>> {
    Some(function.get::<FunctionType>(cx)?.results.to_vec())
}
