//! The type rules of GLSL, as constraints. Those that return a type let the parser and the
//! builders infer it, with the highest precision among the operands.

use xrcf_core::prelude::*;

use crate::types::{
    ArrayType, Basic, Element, RefType, Shape, is_value_type, members, part, same_type, value_type,
};

fn is(cx: &Context, ty: Type, holds: impl Fn(Element, Shape) -> bool) -> bool {
    Basic::of(cx, ty).is_some_and(|basic| holds(basic.element, basic.shape))
}

macro_rules! sets {
    ($($name:ident $words:literal: ($element:pat, $shape:pat);)*) => {$(
        #[doc = concat!("Accepts ", $words, ".")]
        #[constraint($words)]
        pub fn $name(cx: &Context, ty: Type) -> bool {
            is(cx, ty, |element, shape| matches!((element, shape), ($element, $shape)))
        }
    )*};
}

use Element::{Bool, Float, Int, Uint};
use Shape::{Matrix, Scalar, Vector};

sets! {
    Numeric "a scalar, vector or matrix of numbers": (Int | Uint | Float, _);
    Numbers "a scalar or vector of numbers": (Int | Uint | Float, Scalar | Vector(_));
    Signed "a scalar or vector of `int` or `float`": (Int | Float, Scalar | Vector(_));
    Integers "a scalar or vector of `int` or `uint`": (Int | Uint, _);
    Ints "a scalar or vector of `int`": (Int, _);
    Uints "a scalar or vector of `uint`": (Uint, _);
    Floats "a scalar or vector of `float`": (Float, Scalar | Vector(_));
    AnyVector "a vector": (_, Vector(_));
    NumberVector "a vector of numbers": (Int | Uint | Float, Vector(_));
    FloatVector "a vector of `float`": (Float, Vector(_));
    BoolVector "a vector of `bool`": (Bool, Vector(_));
    Vec2 "a `vec2`": (Float, Vector(2));
    Vec3 "a `vec3`": (Float, Vector(3));
    AnyMatrix "a matrix": (_, Matrix { .. });
    IntegerScalar "an `int` or a `uint`": (Int | Uint, Scalar);
    UintScalar "a `uint`": (Uint, Scalar);
    FloatScalar "a `float`": (Float, Scalar);
}

/// Accepts a square matrix.
#[constraint("a square matrix")]
pub fn SquareMatrix(cx: &Context, ty: Type) -> bool {
    is(cx, ty, |_, shape| matches!(shape, Matrix { columns, rows } if columns == rows))
}

/// Accepts any type of the dialect but a reference.
#[constraint("a value of the shader dialect")]
pub fn AnyValue(cx: &Context, ty: Type) -> bool {
    is_value_type(cx, ty)
}

/// Accepts a reference that may be assigned.
#[constraint("a reference that is not a constant, a uniform or an input")]
pub fn Writable(cx: &Context, ty: Type) -> bool {
    ty.get::<RefType>(cx).is_some_and(|reference| reference.qualifier.is_writable())
}

/// Accepts an array, or a reference to one.
#[constraint("an array, or a reference to one")]
pub fn AnyArray(cx: &Context, ty: Type) -> bool {
    value_type(cx, ty).is::<ArrayType>(cx)
}

/// Accepts a reference to numbers.
#[constraint("a reference to numbers")]
pub fn RefToNumbers(cx: &Context, ty: Type) -> bool {
    is(cx, value_type(cx, ty), |element, _| element != Bool)
}

/// Accepts a type that differs from another at most in precision.
#[constraint("{other} in any precision")]
pub fn Like(cx: &Context, ty: Type, other: Type) -> bool {
    same_type(cx, ty, other)
}

/// Accepts a type that is [`Like`] another, or like one of its components.
#[constraint("{other} or its scalar, in any precision")]
pub fn LikeOrScalar(cx: &Context, ty: Type, other: Type) -> bool {
    let fits =
        |other: Basic| is(cx, ty, |element, shape| (element, shape) == (other.element, Scalar));
    same_type(cx, ty, other) || Basic::of(cx, other).is_some_and(fits)
}

fn derived(cx: &Context, ty: Type, derive: impl Fn(Basic) -> Option<Basic>) -> Option<Type> {
    Some(derive(Basic::of(cx, ty)?)?.intern(cx))
}

fn combined(
    cx: &Context,
    (a, b): (Type, Type),
    shape: impl Fn(Shape, Shape) -> Option<Shape>,
) -> Option<Type> {
    let b = Basic::of(cx, b)?;
    derived(cx, a, |a| {
        let shape = shape(a.shape, b.shape).filter(|_| a.element == b.element)?;
        Some(a.with_shape(shape).as_precise_as(b))
    })
}

/// `bool`.
#[constraint("a `bool`")]
pub fn Boolean(cx: &Context) -> Option<Type> {
    Some(Basic::BOOL.intern(cx))
}

/// `int`, without a precision.
#[constraint("an `int`")]
pub fn PlainInt(cx: &Context) -> Option<Type> {
    Some(Basic::INT.intern(cx))
}

/// The first type, with the higher of the two precisions.
#[constraint("{ty}, at least as precise as {other}")]
pub fn Highest(cx: &Context, ty: Type, other: Type) -> Option<Type> {
    derived(cx, ty, |basic| Some(basic.as_precise_as(Basic::of(cx, other)?)))
}

/// One component of a type.
#[constraint("the scalar of {ty}")]
pub fn ScalarOf(cx: &Context, ty: Type) -> Option<Type> {
    derived(cx, ty, |basic| Some(basic.with_shape(Scalar)))
}

macro_rules! reshaped {
    ($($name:ident $words:literal: |$basic:ident| $derived:expr;)*) => {$(
        #[doc = concat!("Infers ", $words, ".")]
        #[constraint($words)]
        pub fn $name(cx: &Context, ty: Type) -> Option<Type> {
            derived(cx, ty, |$basic| Some($derived))
        }
    )*};
}

reshaped! {
    BoolsLike "`bool`s in the shape of {ty}": |basic| basic.with_element(Bool);
    IntsLike "`int`s in the shape of {ty}": |basic| basic.with_element(Int);
    UintsLike "`uint`s in the shape of {ty}": |basic| basic.with_element(Uint);
    FloatsLike "`float`s in the shape of {ty}": |basic| basic.with_element(Float);
    Packed "a `uint` as precise as {ty}": |basic| Basic::UINT.as_precise_as(basic);
    Unpacked "a `vec2` as precise as {ty}": |basic| Basic::new(Float, Vector(2)).as_precise_as(basic);
}

/// The result of an operator that works on each component. A scalar goes with any shape.
#[constraint("the common type of {lhs} and {rhs}, which have one shape unless one is a scalar")]
pub fn Broadcast(cx: &Context, lhs: Type, rhs: Type) -> Option<Type> {
    broadcast(cx, lhs, rhs)
}

pub(crate) fn broadcast(cx: &Context, lhs: Type, rhs: Type) -> Option<Type> {
    combined(cx, (lhs, rhs), |lhs, rhs| match (lhs, rhs) {
        (Scalar, shape) | (shape, Scalar) => Some(shape),
        _ => (lhs == rhs).then_some(lhs),
    })
}

/// Accepts what another type can be shifted by.
#[constraint("integers in the shape of {shifted}, or one integer")]
pub fn ShiftOf(cx: &Context, ty: Type, shifted: Type) -> bool {
    can_shift(cx, shifted, ty)
}

pub(crate) fn can_shift(cx: &Context, shifted: Type, amount: Type) -> bool {
    is(cx, shifted, |shifted, whole| {
        let fits = |shape| shape == Scalar || shape == whole;
        shifted.is_integer() && is(cx, amount, |element, shape| element.is_integer() && fits(shape))
    })
}

/// The result of a product of linear algebra.
#[constraint("the product of {lhs} and {rhs}, whose inner sizes agree")]
pub fn Product(cx: &Context, lhs: Type, rhs: Type) -> Option<Type> {
    product(cx, lhs, rhs)
}

pub(crate) fn product(cx: &Context, lhs: Type, rhs: Type) -> Option<Type> {
    combined(cx, (lhs, rhs), |lhs, rhs| match (lhs, rhs) {
        (Matrix { columns, rows }, Vector(size)) if columns == size => Some(Vector(rows)),
        (Vector(size), Matrix { columns, rows }) if rows == size => Some(Vector(columns)),
        (Matrix { columns: inner, rows }, Matrix { columns, rows: other }) if inner == other => {
            Some(Matrix { columns, rows })
        }
        _ => None,
    })
}

/// The product of a column and a row.
#[constraint("the matrix with the rows of {column} and the columns of {row}")]
pub fn OuterProduct(cx: &Context, column: Type, row: Type) -> Option<Type> {
    combined(cx, (column, row), |column, row| match (column, row) {
        (Vector(rows), Vector(columns)) => Some(Matrix { columns, rows }),
        _ => None,
    })
}

/// A matrix with its columns and rows exchanged.
#[constraint("the transpose of {matrix}")]
pub fn Transposed(cx: &Context, matrix: Type) -> Option<Type> {
    derived(cx, matrix, |basic| match basic.shape {
        Matrix { columns, rows } => Some(basic.with_shape(Matrix { columns: rows, rows: columns })),
        _ => None,
    })
}

/// What a reference refers to.
#[constraint("what {reference} refers to")]
pub fn Target(cx: &Context, reference: Type) -> Option<Type> {
    Some(reference.get::<RefType>(cx)?.target)
}

/// A part of a value is a value, and a part of a reference is a reference.
fn part_like(cx: &Context, whole: Type, target: Type) -> Type {
    whole.get::<RefType>(cx).map_or(target, |&whole| RefType { target, ..whole }.intern(cx))
}

/// An element of an array, a column of a matrix or a component of a vector.
#[constraint("an element of {whole}, which is an array, a matrix or a vector")]
pub fn PartOf(cx: &Context, whole: Type) -> Option<Type> {
    Some(part_like(cx, whole, part(cx, whole)?.ty))
}

/// The field of a struct or a block that a string names.
#[constraint("the field {name} of {whole}")]
pub fn FieldOf(cx: &Context, whole: Type, name: Attribute) -> Option<Type> {
    let name = name.as_name(cx)?;
    let member = members(cx, value_type(cx, whole))?.iter().find(|member| member.name == name)?;
    Some(part_like(cx, whole, member.ty))
}

/// The components that up to four letters of `xyzw` name.
pub(crate) fn swizzle_indices(letters: &str) -> Option<Vec<usize>> {
    let indices: Option<Vec<_>> = letters.chars().map(|letter| "xyzw".find(letter)).collect();
    indices.filter(|indices| (1..=4).contains(&indices.len()))
}

/// The components of a vector that a string names. If it repeats one, they cannot be assigned.
#[constraint("the components {letters} of {whole}, which are one to four of its `xyzw`")]
pub fn SwizzleOf(cx: &Context, whole: Type, letters: Attribute) -> Option<Type> {
    let indices = swizzle_indices(letters.as_str(cx)?)?;
    let target = derived(cx, value_type(cx, whole), |basic| {
        let fits =
            matches!(basic.shape, Vector(size) if indices.iter().all(|&it| it < size.into()));
        fits.then(|| basic.with_shape(Shape::of_size(indices.len() as u8)))
    })?;
    let repeats = (1..indices.len()).any(|end| indices[..end].contains(&indices[end]));
    Some(match whole.is::<RefType>(cx) && repeats {
        true => RefType { target, qualifier: crate::types::Qualifier::Constant }.intern(cx),
        false => part_like(cx, whole, target),
    })
}
