//! Constraints that combine others, on types and on attributes alike.

use std::marker::PhantomData;

use super::{AttrConstraint, Description, TypeConstraint, Variables};
use crate::context::{Attribute, Context, Type};

/// What meets at least one constraint of a tuple: `AnyOf<(I32, F32)>`.
#[derive(Debug)]
pub struct AnyOf<Tuple>(PhantomData<Tuple>);

/// What meets every constraint of a tuple. In a bound, `A + B` says the same.
#[derive(Debug)]
pub struct AllOf<Tuple>(PhantomData<Tuple>);

/// What does not meet a constraint.
#[derive(Debug)]
pub struct Not<C>(PhantomData<C>);

macro_rules! combine {
    ($constraint:ident $subject:ty: $(($($part:ident)+))*) => {
        $(
            combine!(@tuple $constraint $subject, AnyOf, ||, false, $($part)+);
            combine!(@tuple $constraint $subject, AllOf, &&, true, $($part)+);
        )*

        impl<C: $constraint> $constraint for Not<C> {
            fn accepts(cx: &Context, subject: $subject, variables: &Variables) -> bool {
                !C::accepts(cx, subject, variables)
            }

            fn describe() -> Description {
                Description::Not(Box::new(C::describe()))
            }
        }
    };
    (@tuple $constraint:ident $subject:ty, $how:ident, $op:tt, $unit:literal, $($part:ident)+) => {
        impl<$($part: $constraint),+> $constraint for $how<($($part,)+)> {
            fn accepts(cx: &Context, subject: $subject, variables: &Variables) -> bool {
                $unit $($op $part::accepts(cx, subject, variables))+
            }

            fn describe() -> Description {
                Description::$how(vec![$($part::describe()),+])
            }
        }
    };
}
combine!(TypeConstraint Type: (A B) (A B C) (A B C D) (A B C D E) (A B C D E F));
combine!(AttrConstraint Attribute: (A B) (A B C) (A B C D));
