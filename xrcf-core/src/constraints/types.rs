//! Constraints on the builtin types.

use std::marker::PhantomData;

use super::{AnyOf, Description, Infer, TypeConstraint, Variables};
use crate::constraint;
use crate::context::{Context, Type};
use crate::types::{TensorType, VectorType};

/// Any type.
pub struct AnyType;

impl TypeConstraint for AnyType {
    fn accepts(_: &Context, _: Type, _: &Variables) -> bool {
        true
    }

    fn describe() -> Description {
        Description::Any
    }
}

macro_rules! scalars {
    ($($name:ident $constant:ident $text:literal,)*) => {$(
        #[doc = concat!("The type `", $text, "`.")]
        pub struct $name;

        impl TypeConstraint for $name {
            fn accepts(_: &Context, ty: Type, _: &Variables) -> bool {
                ty == Type::$constant
            }

            fn describe() -> Description {
                Description::Exactly(Type::$constant)
            }
        }

        impl Infer for $name {
            fn infer(_: &Context, _: &Variables) -> Option<Type> {
                Some(Type::$constant)
            }
        }
    )*};
}
scalars! {
    I1 I1 "i1", I8 I8 "i8", I16 I16 "i16", I32 I32 "i32", I64 I64 "i64", Index INDEX "index",
    F16 F16 "f16", BF16 BF16 "bf16", F32 F32 "f32", F64 F64 "f64",
}

/// An integer type of any width and signedness.
#[constraint("an integer")]
pub fn AnyInteger(_: &Context, ty: Type) -> bool {
    ty.as_integer().is_some()
}

/// A signless integer type of any width.
#[constraint("a signless integer")]
pub fn SignlessInteger(_: &Context, ty: Type) -> bool {
    ty.is_signless_integer()
}

/// A floating-point type of any format.
#[constraint("a float")]
pub fn AnyFloat(_: &Context, ty: Type) -> bool {
    ty.as_float().is_some()
}

/// A signless integer type or `index`.
pub type SignlessIntegerOrIndex = AnyOf<(SignlessInteger, Index)>;

/// A signless integer type or `index`, or a vector or tensor of them.
pub type SignlessIntegerLike = Like<SignlessIntegerOrIndex>;

/// A floating-point type, or a vector or tensor of them.
pub type FloatLike = Like<AnyFloat>;

macro_rules! containers {
    ($($(#[$doc:meta])* $name:ident $words:literal |$cx:ident, $ty:ident| $element:expr;)*) => {$(
        $(#[$doc])*
        pub struct $name<C>(PhantomData<C>);

        impl<C: TypeConstraint> TypeConstraint for $name<C> {
            #[inline]
            fn accepts($cx: &Context, $ty: Type, variables: &Variables) -> bool {
                let element: Option<Type> = $element;
                element.is_some_and(|element| C::accepts($cx, element, variables))
            }

            fn describe() -> Description {
                Description::Text($words, vec![C::describe()])
            }
        }
    )*};
}
containers! {
    /// A type that meets `C`, or a vector or tensor whose elements do.
    Like "{0}, or a vector or tensor of such" |cx, ty| {
        let is_container = ty.is::<VectorType>(cx) || ty.is::<TensorType>(cx);
        Some(if is_container { ty.element_or_self(cx) } else { ty })
    };
    /// A vector whose elements meet `C`.
    VectorOf "a vector whose element is {0}" |cx, ty| {
        ty.is::<VectorType>(cx).then(|| ty.element_or_self(cx))
    };
    /// A tensor whose elements meet `C`.
    TensorOf "a tensor whose element is {0}" |cx, ty| {
        ty.is::<TensorType>(cx).then(|| ty.element_or_self(cx))
    };
    /// A vector, tensor or memref whose elements meet `C`.
    ShapedOf "a vector, tensor or memref whose element is {0}" |cx, ty| {
        Some(ty.element_or_self(cx)).filter(|element| *element != ty)
    };
}
