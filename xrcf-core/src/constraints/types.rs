//! Constraints on the builtin types.

use std::marker::PhantomData;

use super::{AllOf, AnyOf, Constraint, Infer, Kind, TypeConstraint, Variables, stands_for};
use crate::context::{Context, Signedness, Type};
use crate::types::{ComplexType, MemRefType, TensorType, TupleType, VectorType};

macro_rules! sets {
    ($($(#[$doc:meta])* $name:ident $(<const $n:ident: $int:ty>)? = $data:expr;)*) => {$(
        $(#[$doc])*
        #[derive(Debug)]
        pub struct $name $(<const $n: $int>)?;

        stands_for!(TypeConstraint [$(const $n: $int)?] $name $(<$n>)? = $data);
    )*};
}

sets! {
    /// Any type.
    AnyType = Constraint::Any;
    /// The signless integer type of `WIDTH` bits.
    IntOfWidth<const WIDTH: u32> = Constraint::Exactly(Type::int(WIDTH));
    /// An integer type of any width and signedness.
    AnyInteger = Constraint::Integer(None);
    /// A signless integer type of any width.
    SignlessInteger = Constraint::Integer(Some(Signedness::Signless));
    /// A signed integer type, such as `si8`.
    SignedInteger = Constraint::Integer(Some(Signedness::Signed));
    /// An unsigned integer type, such as `ui8`.
    UnsignedInteger = Constraint::Integer(Some(Signedness::Unsigned));
    /// A floating-point type of any format.
    AnyFloat = Constraint::Float;
    /// A vector, tensor or memref whose sizes are all known.
    StaticShape = Constraint::StaticShape;
    /// A vector, or a tensor or memref that has a rank.
    Ranked = Constraint::Rank(0, usize::MAX);
    /// A tensor or memref without a rank, such as `memref<*xf32>`.
    Unranked = Constraint::Unranked;
    /// A vector, tensor or memref with `N` dimensions.
    OfRank<const N: usize> = Constraint::Rank(N, N);
    /// A vector, tensor or memref with `N` dimensions or more.
    MinRank<const N: usize> = Constraint::Rank(N, usize::MAX);
}

impl<const WIDTH: u32> Infer for IntOfWidth<WIDTH> {
    fn infer(_: &Context, _: &Variables) -> Option<Type> {
        Some(Type::int(WIDTH))
    }
}

macro_rules! scalars {
    ($($name:ident $constant:ident $text:literal,)*) => {$(
        sets! {
            #[doc = concat!("The type `", $text, "`.")]
            $name = Constraint::Exactly(Type::$constant);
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

/// A signless integer type or `index`.
pub type SignlessIntegerOrIndex = AnyOf<(SignlessInteger, Index)>;

/// A signless integer type or `index`, or a vector or tensor of them.
pub type SignlessIntegerLike = Like<SignlessIntegerOrIndex>;

/// A floating-point type, or a vector or tensor of them.
pub type FloatLike = Like<AnyFloat>;

macro_rules! containers {
    ($($(#[$doc:meta])* $name:ident = $variant:ident $(($kind:ty))?;)*) => {$(
        $(#[$doc])*
        #[derive(Debug)]
        pub struct $name<C>(PhantomData<C>);

        stands_for!(
            TypeConstraint [C: TypeConstraint] $name<C>
                = Constraint::$variant($(Kind::of_type::<$kind>(),)? &C::CONSTRAINT)
        );
    )*};
}

containers! {
    /// A type that meets `C`, or a vector or tensor whose elements do.
    Like = Like;
    /// A vector, tensor or memref whose elements meet `C`.
    ShapedOf = Shaped;
    /// A vector whose elements meet `C`.
    VectorOf = Container(VectorType);
    /// A tensor, with a rank or without, whose elements meet `C`.
    TensorOf = Container(TensorType);
    /// A memref, with a rank or without, whose elements meet `C`.
    MemRefOf = Container(MemRefType);
    /// A complex number whose parts meet `C`.
    ComplexOf = Container(ComplexType);
    /// A tuple whose members meet `C`.
    TupleOf = Container(TupleType);
}

/// A tensor that has a rank, and whose elements meet `C`.
pub type RankedTensorOf<C = AnyType> = AllOf<(TensorOf<C>, Ranked)>;

/// A tensor without a rank, whose elements meet `C`.
pub type UnrankedTensorOf<C = AnyType> = AllOf<(TensorOf<C>, Unranked)>;

/// A memref that has a rank, and whose elements meet `C`.
pub type RankedMemRefOf<C = AnyType> = AllOf<(MemRefOf<C>, Ranked)>;

/// A memref without a rank, whose elements meet `C`.
pub type UnrankedMemRefOf<C = AnyType> = AllOf<(MemRefOf<C>, Unranked)>;

/// A tensor that has a rank.
pub type RankedTensor = RankedTensorOf;

/// A memref that has a rank.
pub type RankedMemRef = RankedMemRefOf;
