//! Each form of `#[constraint]`.

use xrcf_core::prelude::*;
use xrcf_core::types::VectorType;

/// Checks a type.
#[constraint("an integer of whole bytes", within(AnyInteger))]
pub fn WholeBytes(cx: &Context, ty: Type) -> bool {
    ty.element_width(cx).is_some_and(|width| width % 8 == 0)
}

/// Checks a type against a list.
#[constraint("one of {choices}")]
pub fn Among(_: &Context, ty: Type, choices: &[Type]) -> bool {
    choices.contains(&ty)
}

/// Checks an attribute.
#[constraint("even")]
pub fn Even(cx: &Context, attr: Attribute) -> bool {
    attr.as_i64(cx).is_some_and(|value| value % 2 == 0)
}

/// Infers a type from a variable and an attribute.
#[constraint("a vector of {lanes} times {element}")]
pub fn Lanes(cx: &Context, element: Type, lanes: Attribute) -> Option<Type> {
    Some(VectorType::new([lanes.as_i64(cx).filter(|lanes| *lanes > 0)?], element).intern(cx))
}

/// Infers a list.
#[constraint("{types}, backwards")]
pub fn Reversed(_: &Context, types: &[Type]) -> Option<Vec<Type>> {
    Some(types.iter().rev().copied().collect())
}
