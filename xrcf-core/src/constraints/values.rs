//! Constraints on the values of attributes.

use std::marker::PhantomData;

use super::{AttrConstraint, Description, Variables};
use crate::attrs::{ArrayAttr, DenseArrayAttr, IntegerAttr, StringAttr};
use crate::constraint;
use crate::context::{AttrDef, Attribute, Context};

/// Any attribute.
#[derive(Debug)]
pub struct AnyAttr;

impl AttrConstraint for AnyAttr {
    fn accepts(_: &Context, _: Attribute, _: &Variables) -> bool {
        true
    }

    fn describe() -> Description {
        Description::Any
    }
}

/// An integer from `MIN` to `MAX`, both included.
#[derive(Debug)]
pub struct InRange<const MIN: i64, const MAX: i64>;

/// An integer that is at least `MIN`.
pub type AtLeast<const MIN: i64> = InRange<MIN, { i64::MAX }>;

/// An integer that is at most `MAX`.
pub type AtMost<const MAX: i64> = InRange<{ i64::MIN }, MAX>;

/// An integer above zero.
pub type Positive = AtLeast<1>;

/// An integer that is not below zero.
pub type NonNegative = AtLeast<0>;

impl<const MIN: i64, const MAX: i64> AttrConstraint for InRange<MIN, MAX> {
    fn accepts(cx: &Context, attr: Attribute, _: &Variables) -> bool {
        integer(cx, attr).is_some_and(|value| (MIN..=MAX).contains(&value))
    }

    fn describe() -> Description {
        let [min, max] = [MIN, MAX].map(Description::Integer);
        match (MIN, MAX) {
            (1, i64::MAX) => Description::text("positive"),
            (_, i64::MAX) => Description::Text("at least {0}", vec![min]),
            (i64::MIN, _) => Description::Text("at most {0}", vec![max]),
            _ => Description::Text("from {0} to {1}", vec![min, max]),
        }
    }
}

fn integer(cx: &Context, attr: Attribute) -> Option<i64> {
    attr.get::<IntegerAttr>(cx)?.to_i64()
}

/// An integer that is a power of two.
#[constraint("a power of two")]
pub fn PowerOfTwo(cx: &Context, attr: Attribute) -> bool {
    integer(cx, attr).is_some_and(|value| value > 0 && value.count_ones() == 1)
}

fn length(cx: &Context, attr: Attribute) -> Option<usize> {
    let array = attr.get::<ArrayAttr>(cx).map(|array| array.elements.len());
    array
        .or_else(|| attr.get::<DenseArrayAttr>(cx).map(DenseArrayAttr::len))
        .or_else(|| attr.get::<StringAttr>(cx).map(|string| string.value.as_bytes(cx).len()))
}

/// An array or a string that is not empty.
#[constraint("not empty")]
pub fn NonEmpty(cx: &Context, attr: Attribute) -> bool {
    length(cx, attr).is_some_and(|length| length > 0)
}

/// An array or a string of length `N`.
#[derive(Debug)]
pub struct Length<const N: usize>;

impl<const N: usize> AttrConstraint for Length<N> {
    fn accepts(cx: &Context, attr: Attribute, _: &Variables) -> bool {
        length(cx, attr) == Some(N)
    }

    fn describe() -> Description {
        Description::Text("of length {0}", vec![Description::Integer(N as i64)])
    }
}

/// An array or a string whose length is at least `N`.
#[derive(Debug)]
pub struct MinLength<const N: usize>;

impl<const N: usize> AttrConstraint for MinLength<N> {
    fn accepts(cx: &Context, attr: Attribute, _: &Variables) -> bool {
        length(cx, attr).is_some_and(|length| length >= N)
    }

    fn describe() -> Description {
        Description::Text("of length {0} or more", vec![Description::Integer(N as i64)])
    }
}

/// An array, or a dense array of integers, whose elements all meet `C`.
#[derive(Debug)]
pub struct EachElement<C>(PhantomData<C>);

impl<C: AttrConstraint> AttrConstraint for EachElement<C> {
    fn accepts(cx: &Context, attr: Attribute, variables: &Variables) -> bool {
        let accepts = |element| C::accepts(cx, element, variables);
        match attr.get::<DenseArrayAttr>(cx).filter(|dense| dense.element().as_integer().is_some())
        {
            Some(dense) => dense
                .ints()
                .all(|value| accepts(IntegerAttr { value, ty: dense.element() }.intern(cx))),
            None => attr.as_array(cx).is_some_and(|all| all.iter().copied().all(accepts)),
        }
    }

    fn describe() -> Description {
        Description::Text("such that each element is {0}", vec![C::describe()])
    }
}
