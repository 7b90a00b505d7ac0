//! Constraints on the values of attributes.

use std::marker::PhantomData;

use super::constraint::integer;
use super::{AttrConstraint, Constraint, stands_for};
use crate::context::{Attribute, Context};

/// Any attribute.
#[derive(Debug)]
pub struct AnyAttr;

stands_for!(AttrConstraint [] AnyAttr = Constraint::Any);

/// An integer from `MIN` to `MAX`, both included.
#[derive(Debug)]
pub struct InRange<const MIN: i64, const MAX: i64>;

stands_for!(
    AttrConstraint [const MIN: i64, const MAX: i64] InRange<MIN, MAX> = Constraint::InRange(MIN, MAX)
);

/// An integer that is at least `MIN`.
pub type AtLeast<const MIN: i64> = InRange<MIN, { i64::MAX }>;

/// An integer that is at most `MAX`.
pub type AtMost<const MAX: i64> = InRange<{ i64::MIN }, MAX>;

/// An integer above zero.
pub type Positive = AtLeast<1>;

/// An integer that is not below zero.
pub type NonNegative = AtLeast<0>;

/// An integer that is a power of two.
#[crate::constraint("a power of two")]
pub fn PowerOfTwo(cx: &Context, attr: Attribute) -> bool {
    integer(cx, attr).is_some_and(|value| value > 0 && value.count_ones() == 1)
}

/// An array or a string that is not empty.
#[derive(Debug)]
pub struct NonEmpty;

stands_for!(AttrConstraint [] NonEmpty = Constraint::Length(1, usize::MAX));

/// An array or a string of length `N`.
#[derive(Debug)]
pub struct Length<const N: usize>;

stands_for!(AttrConstraint [const N: usize] Length<N> = Constraint::Length(N, N));

/// An array or a string whose length is at least `N`.
#[derive(Debug)]
pub struct MinLength<const N: usize>;

stands_for!(AttrConstraint [const N: usize] MinLength<N> = Constraint::Length(N, usize::MAX));

/// An array or a string whose length is at most `N`.
#[derive(Debug)]
pub struct MaxLength<const N: usize>;

stands_for!(AttrConstraint [const N: usize] MaxLength<N> = Constraint::Length(0, N));

/// An array, or a dense array of integers, whose elements all meet `C`.
#[derive(Debug)]
pub struct EachElement<C>(PhantomData<C>);

stands_for!(
    AttrConstraint [C: AttrConstraint] EachElement<C> = Constraint::EachElement(&C::CONSTRAINT)
);
