//! The constraints on the types and attributes of the `sample` dialect.

use xrcf_core::constraints::RankedTensorOf;
use xrcf_core::prelude::*;

use crate::CellType;

/// A number.
pub type SampleNumber = AnyOf<(SignlessIntegerOrIndex, AnyFloat)>;

// TODO(port): not checked: sample::isStorable($_self)
#[constraint("a type that (0) can \"store\"")]
pub fn Storable(_: &Context, _: Type) -> bool {
    true
}

#[constraint("the content type of {other}", within(Storable))]
pub fn CellContentType(cx: &Context, other: Type) -> Option<Type> {
    Some(other.get::<CellType>(cx)?.content_type)
}

#[constraint("'si32'")]
pub fn SI32(_: &Context) -> Option<Type> {
    Some(Type::integer(32, Signedness::Signed))
}

#[constraint("such that its count of elements is at most 16")]
pub fn ElementsAtMost16(cx: &Context, ty: Type) -> bool {
    matches!(ty.element_count(cx), Some(..=16))
}

/// A small matrix.
pub type Matrix = AllOf<(RankedTensorOf<SampleNumber>, OfRank<2>, ElementsAtMost16)>;

// TODO(port): not checked: !(Sample_Storable($_self) || Sample_TokenType($_self))
#[constraint("a plain type")]
pub fn Plain(_: &Context, _: Type) -> bool {
    true
}
