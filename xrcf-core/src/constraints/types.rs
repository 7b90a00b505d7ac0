//! Constraints on the builtin types.

use std::marker::PhantomData;

use super::{AnyOf, Description, Infer, TypeConstraint, Variables};
use crate::constraint;
use crate::context::{Context, FLOAT_INFO, INTEGER_INFO, Signedness, Type};
use crate::types::{DYNAMIC, MemRefType, TensorType, VectorType};

/// Any type.
#[derive(Debug)]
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
        #[derive(Debug)]
        pub struct $name;
        scalars!(@impl [] $name, Type::$constant);
    )*};
    (@impl [$($generics:tt)*] $name:ty, $ty:expr) => {
        impl<$($generics)*> TypeConstraint for $name {
            fn accepts(_: &Context, ty: Type, _: &Variables) -> bool {
                ty == $ty
            }

            fn describe() -> Description {
                Description::Exactly($ty)
            }
        }

        impl<$($generics)*> Infer for $name {
            fn infer(_: &Context, _: &Variables) -> Option<Type> {
                Some($ty)
            }
        }
    };
}
scalars! {
    I1 I1 "i1", I8 I8 "i8", I16 I16 "i16", I32 I32 "i32", I64 I64 "i64", Index INDEX "index",
    F16 F16 "f16", BF16 BF16 "bf16", F32 F32 "f32", F64 F64 "f64",
}

/// The signless integer type of `WIDTH` bits.
#[derive(Debug)]
pub struct IntOfWidth<const WIDTH: u32>;
scalars!(@impl [const WIDTH: u32] IntOfWidth<WIDTH>, Type::int(WIDTH));

macro_rules! numbers {
    ($($(#[$doc:meta])* $name:ident $words:literal $kind:ident $view:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Debug)]
        pub struct $name;

        impl TypeConstraint for $name {
            #[inline]
            fn accepts(_: &Context, ty: Type, _: &Variables) -> bool {
                ty.$view().is_some()
            }

            fn describe() -> Description {
                Description::text($words).meaning(Description::TypeKind(&$kind))
            }
        }
    )*};
}
numbers! {
    /// An integer type of any width and signedness.
    AnyInteger "an integer" INTEGER_INFO as_integer;
    /// A floating-point type of any format.
    AnyFloat "a float" FLOAT_INFO as_float;
}

/// A signless integer type of any width.
#[constraint("a signless integer", within(AnyInteger))]
pub fn SignlessInteger(_: &Context, ty: Type) -> bool {
    ty.is_signless_integer()
}

/// A signed integer type, such as `si8`.
#[constraint("a signed integer", within(AnyInteger))]
pub fn SignedInteger(_: &Context, ty: Type) -> bool {
    ty.as_integer().is_some_and(|integer| integer.signedness == Signedness::Signed)
}

/// An unsigned integer type, such as `ui8`.
#[constraint("an unsigned integer", within(AnyInteger))]
pub fn UnsignedInteger(_: &Context, ty: Type) -> bool {
    ty.as_integer().is_some_and(|integer| integer.signedness == Signedness::Unsigned)
}

/// A vector, tensor or memref whose sizes are all known.
#[constraint("of a static shape")]
pub fn StaticShape(cx: &Context, ty: Type) -> bool {
    ty.shape(cx).is_some_and(|sizes| !sizes.contains(&DYNAMIC))
}

/// A vector, tensor or memref with `N` dimensions.
#[derive(Debug)]
pub struct OfRank<const N: usize>;

impl<const N: usize> TypeConstraint for OfRank<N> {
    fn accepts(cx: &Context, ty: Type, _: &Variables) -> bool {
        ty.shape(cx).is_some_and(|sizes| sizes.len() == N)
    }

    fn describe() -> Description {
        Description::Text("of rank {0}", vec![Description::Integer(N as i64)])
    }
}

/// A signless integer type or `index`.
pub type SignlessIntegerOrIndex = AnyOf<(SignlessInteger, Index)>;

/// A signless integer type or `index`, or a vector or tensor of them.
pub type SignlessIntegerLike = Like<SignlessIntegerOrIndex>;

/// A floating-point type, or a vector or tensor of them.
pub type FloatLike = Like<AnyFloat>;

macro_rules! containers {
    ($($(#[$doc:meta])* $name:ident $words:literal $wider:ty, |$cx:ident, $ty:ident| $element:expr;)*) => {$(
        $(#[$doc])*
        #[derive(Debug)]
        pub struct $name<C>(PhantomData<C>);

        impl<C: TypeConstraint> TypeConstraint for $name<C> {
            #[inline]
            fn accepts($cx: &Context, $ty: Type, variables: &Variables) -> bool {
                let element: Option<Type> = $element;
                element.is_some_and(|element| C::accepts($cx, element, variables))
            }

            fn describe() -> Description {
                Description::Text($words, vec![C::describe()]).within(<$wider as TypeConstraint>::describe())
            }
        }
    )*};
}
containers! {
    /// A type that meets `C`, or a vector or tensor whose elements do.
    Like "{0}, or a vector or tensor of such" AnyOf<(C, VectorType, TensorType)>, |cx, ty| {
        let is_container = ty.is::<VectorType>(cx) || ty.is::<TensorType>(cx);
        Some(if is_container { ty.element_or_self(cx) } else { ty })
    };
    /// A vector whose elements meet `C`.
    VectorOf "a vector whose element is {0}" VectorType, |cx, ty| {
        ty.is::<VectorType>(cx).then(|| ty.element_or_self(cx))
    };
    /// A tensor whose elements meet `C`.
    TensorOf "a tensor whose element is {0}" TensorType, |cx, ty| {
        ty.is::<TensorType>(cx).then(|| ty.element_or_self(cx))
    };
    /// A memref whose elements meet `C`.
    MemRefOf "a memref whose element is {0}" MemRefType, |cx, ty| {
        ty.is::<MemRefType>(cx).then(|| ty.element_or_self(cx))
    };
    /// A vector, tensor or memref whose elements meet `C`.
    ShapedOf "a vector, tensor or memref whose element is {0}" AnyOf<(VectorType, TensorType, MemRefType)>, |cx, ty| {
        Some(ty.element_or_self(cx)).filter(|element| *element != ty)
    };
}
