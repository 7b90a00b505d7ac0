//! Declaring and changing variables.

use xrcf_core::params::EnumAttr;
use xrcf_core::prelude::*;

use super::operators::{mismatch, shape_of};
use super::{BinaryOperator, error, read, read_like};
use crate::ops::{
    Arithmetic, AssignOp, CompoundAssignOp, DecrementOp, Fixity, IncrementOp, InitializeOp,
    VariableOp,
};
use crate::types::{Qualifier, RefType, value_type};

/// Declares a local variable at the start of the current function, so that every region sees it.
pub fn declare(
    builder: &mut Builder<'_>,
    name: &str,
    ty: Type,
    qualifier: Qualifier,
) -> Result<Value> {
    let reference = RefType { target: ty, qualifier }.try_intern(builder);
    let reference = reference.map_err(|why| error(builder, why))?;
    let innermost = builder.block().and_then(|block| block.region(builder));
    let mut regions = std::iter::successors(innermost, |region| region.parent_region(builder));
    let entry =
        regions.find(|region| region.is_isolated(builder)).and_then(|body| body.entry(builder));
    let first = entry.and_then(|entry| entry.first_op(builder));
    let point = first.map_or(builder.point(), InsertPoint::Before);
    let variable = VariableOp::build().label(name).result(reference).insert(&mut builder.at(point));
    Ok(variable.result(builder))
}

/// Gives `variable`, which [`declare`] returned, its first value.
pub fn initialize(builder: &mut Builder<'_>, variable: Value, value: Value) -> Result {
    let value = read_like(builder, value, value_type(builder, variable.ty(builder)))?;
    InitializeOp::build().target(variable).value(value).try_insert(builder).map(drop)
}

pub(super) fn require_writable(builder: &Builder<'_>, target: Value) -> Result {
    let what = match target.ty(builder).get::<RefType>(builder).map(|it| it.qualifier) {
        Some(qualifier) if qualifier.is_writable() => return Ok(()),
        Some(Qualifier::Uniform) => "a uniform",
        Some(Qualifier::Input) => "an input",
        Some(Qualifier::ConstIn) => "a `const` parameter",
        Some(_) => "a constant, or a swizzle that repeats a component",
        None => "a constant or the value of an expression",
    };
    Err(error(builder, format_args!("cannot assign to {what}")))
}

/// `target = value`.
pub fn assign(builder: &mut Builder<'_>, target: Value, value: Value) -> Result<Value> {
    require_writable(builder, target)?;
    let value = read_like(builder, value, value_type(builder, target.ty(builder)))?;
    Ok(AssignOp::build().target(target).value(value).insert(builder).result(builder))
}

/// `target += value` and its kin. `*=` becomes the product that the shapes call for.
pub fn compound_assign(
    builder: &mut Builder<'_>,
    operator: BinaryOperator,
    target: Value,
    value: Value,
) -> Result<Value> {
    require_writable(builder, target)?;
    let value = read(builder, value);
    let shapes = shape_of(builder, target).zip(shape_of(builder, value));
    let operation = shapes.and_then(|(lhs, rhs)| {
        Some(match operator {
            BinaryOperator::Add => Arithmetic::Add,
            BinaryOperator::Sub => Arithmetic::Sub,
            BinaryOperator::Mul => Arithmetic::product_of(lhs, rhs),
            BinaryOperator::Div => Arithmetic::Div,
            BinaryOperator::Rem => Arithmetic::Rem,
            BinaryOperator::ShiftLeft => Arithmetic::ShiftLeft,
            BinaryOperator::ShiftRight => Arithmetic::ShiftRight,
            BinaryOperator::BitAnd => Arithmetic::BitAnd,
            BinaryOperator::BitXor => Arithmetic::BitXor,
            BinaryOperator::BitOr => Arithmetic::BitOr,
            _ => return None,
        })
    });
    let types = (value_type(builder, target.ty(builder)), value.ty(builder));
    let Some(operation) = operation.filter(|it| it.keeps_type(builder, types.0, types.1)) else {
        return Err(mismatch(builder, &format!("{}=", operator.keyword()), &[target, value]));
    };
    let op = CompoundAssignOp::build().operation(operation).target(target).value(value);
    Ok(op.insert(builder).result(builder))
}

/// `++target` or `target++`.
pub fn increment(builder: &mut Builder<'_>, fixity: Fixity, target: Value) -> Result<Value> {
    require_writable(builder, target)?;
    let op = IncrementOp::build().fixity(fixity).target(target).try_insert(builder);
    Ok(op.map_err(|_| mismatch(builder, "++", &[target]))?.result(builder))
}

/// `--target` or `target--`.
pub fn decrement(builder: &mut Builder<'_>, fixity: Fixity, target: Value) -> Result<Value> {
    require_writable(builder, target)?;
    let op = DecrementOp::build().fixity(fixity).target(target).try_insert(builder);
    Ok(op.map_err(|_| mismatch(builder, "--", &[target]))?.result(builder))
}
