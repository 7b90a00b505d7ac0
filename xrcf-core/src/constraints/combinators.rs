//! Constraints that combine others, on types and on attributes alike.

use std::marker::PhantomData;

use super::{AttrConstraint, Constraint, Description, TypeConstraint, Variables, stands_for};
use crate::context::{Attribute, Context, Type};
use crate::define::Interface;
use crate::define::interface::{AttrTable, TypeTable};

/// What meets at least one constraint of a tuple of up to twelve: `AnyOf<(I32, F32)>`.
#[derive(Debug)]
pub struct AnyOf<Tuple>(PhantomData<Tuple>);

/// What meets every constraint of a tuple. In a bound, `A + B` says the same.
#[derive(Debug)]
pub struct AllOf<Tuple>(PhantomData<Tuple>);

/// What does not meet a constraint.
#[derive(Debug)]
pub struct Not<C>(PhantomData<C>);

macro_rules! combine {
    ($trait:ident: $last:ident) => {
        stands_for!($trait [C: $trait] Not<C> = Constraint::Not(&C::CONSTRAINT));
    };
    ($trait:ident: $first:ident $($rest:ident)+) => {
        combine!(@tuple $trait AnyOf $first $($rest)+);
        combine!(@tuple $trait AllOf $first $($rest)+);
        combine!($trait: $($rest)+);
    };
    (@tuple $trait:ident $how:ident $($part:ident)+) => {
        stands_for!(
            $trait [$($part: $trait),+] $how<($($part,)+)> = Constraint::$how(&[$($part::CONSTRAINT),+])
        );
    };
}

combine!(TypeConstraint: A B C D E F G H I J K L);
combine!(AttrConstraint: A B C D E F G H I J K L);

/// A type or an attribute that has the interface `I`: `Implements<dyn Bits>`.
#[derive(Debug)]
pub struct Implements<I: ?Sized>(PhantomData<I>);

impl<I: Interface<Table = TypeTable<I>> + ?Sized> TypeConstraint for Implements<I> {
    fn accepts(cx: &Context, ty: Type, _: &Variables) -> bool {
        ty.cast::<I>(cx).is_some()
    }

    fn describe() -> Description {
        Description::Text("a type that implements `{0}`", vec![Description::text(I::NAME)])
    }
}

impl<I: Interface<Table = AttrTable<I>> + ?Sized> AttrConstraint for Implements<I> {
    fn accepts(cx: &Context, attr: Attribute, _: &Variables) -> bool {
        attr.cast::<I>(cx).is_some()
    }

    fn describe() -> Description {
        Description::Text("an attribute that implements `{0}`", vec![Description::text(I::NAME)])
    }
}
