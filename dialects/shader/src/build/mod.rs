//! Builds the dialect as a GLSL front end needs it.
//!
//! Each function takes values and references alike, and reads a reference where it needs the
//! value. It chooses the specific op and the precision of the result, and reports a breach of the
//! type rules at the builder's location, in GLSL's terms.
//!
//! GLSL evaluates from left to right, so [`read`] an operand before building the next one.

mod access;
mod assignment;
mod builtins;
mod operators;
mod statements;

use std::fmt::Display;

pub use access::{array_length, construct, field, index, swizzle};
pub use assignment::{assign, compound_assign, declare, decrement, increment, initialize};
pub use builtins::{builtin, is_builtin};
pub use operators::{BinaryOperator, UnaryOperator, binary, comma, unary};
pub use statements::{
    Argument, call, condition, conditional, define, enter, return_from_function, yield_value,
};
use xrcf_core::prelude::*;

use crate::ops::{ConstantOp, LoadOp, PrecisionOp};
use crate::types::{Basic, RefType, Shape, glsl_name, same_type};
use crate::{Components, Scalar};

fn error(builder: &Builder<'_>, message: impl Display) -> Diagnostic {
    Diagnostic::error(builder, builder.location(), message)
}

/// The GLSL types of some values: `(vec2, float)`.
fn listed(ir: &Ir, values: &[Value]) -> String {
    let names: Vec<_> = values.iter().map(|value| glsl_name(ir, value.ty(ir))).collect();
    format!("({})", names.join(", "))
}

/// Whether `value` is one `int` or `uint`, as an index or the selector of a switch has to be.
pub fn is_integer(ir: &Ir, value: Value) -> bool {
    Basic::of(ir, value.ty(ir))
        .is_some_and(|it| it.element.is_integer() && it.shape == Shape::Scalar)
}

/// A constant of type `ty`, which `value` has to [fit](Components::fit).
pub fn constant(builder: &mut Builder<'_>, ty: Type, value: Components) -> Value {
    ConstantOp::build().value(value).result(ty).insert(builder).result(builder)
}

/// A literal, which has no precision.
pub fn literal(builder: &mut Builder<'_>, value: Scalar) -> Value {
    let ty = Basic::new(value.element(), Shape::Scalar).intern(builder);
    constant(builder, ty, Components { scalars: vec![value] })
}

/// What a reference holds now; a value itself.
pub fn read(builder: &mut Builder<'_>, value: Value) -> Value {
    if !value.ty(builder).is::<RefType>(builder) {
        return value;
    }
    LoadOp::build().source(value).insert(builder).result(builder)
}

fn read_all(builder: &mut Builder<'_>, values: &[Value]) -> Vec<Value> {
    values.iter().map(|&value| read(builder, value)).collect()
}

/// Reads `value`, which has to be of type `ty` in some precision.
fn read_like(builder: &mut Builder<'_>, value: Value, ty: Type) -> Result<Value> {
    let value = read(builder, value);
    if same_type(builder, value.ty(builder), ty) {
        return Ok(value);
    }
    let (expected, found) = (glsl_name(builder, ty), glsl_name(builder, value.ty(builder)));
    Err(error(builder, format_args!("expected `{expected}`, found `{found}`")))
}

/// `value` as exactly a `ty`. Only the precision can change: nothing converts implicitly.
pub fn coerce(builder: &mut Builder<'_>, value: Value, ty: Type) -> Result<Value> {
    let value = read_like(builder, value, ty)?;
    if value.ty(builder) == ty {
        return Ok(value);
    }
    Ok(PrecisionOp::build().value(value).result(ty).insert(builder).result(builder))
}
