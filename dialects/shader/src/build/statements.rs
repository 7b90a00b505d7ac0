//! Regions, functions and calls.
//!
//! Make a selection, a loop or a switch with its op's builder, then [`enter`] each region that it
//! needs and build the contents. Restore the builder's point afterwards.

use xrcf_core::prelude::*;

use super::assignment::require_writable;
use super::{assign, coerce, declare, error, initialize, read};
use crate::ops::{CallOp, FuncOp, IfOp, ReturnOp, UndefinedOp, YieldOp, yield_of};
use crate::types::{ArrayType, Basic, Qualifier, RefType, glsl_name, same_type};

/// Moves the builder to the end of `region`, just before its `shader.yield`. Makes the block and
/// the yield if need be.
pub fn enter(builder: &mut Builder<'_>, region: Region) {
    let block = region.entry(builder).unwrap_or_else(|| region.add_entry_block(builder));
    let end = yield_of(builder, region);
    let end =
        end.unwrap_or_else(|| YieldOp::build().insert(&mut builder.at(InsertPoint::End(block))));
    builder.set_point(InsertPoint::Before(*end));
}

/// Makes `value` what the region that the builder has [entered](enter) yields, and returns it as
/// it was read.
///
/// # Panics
/// If the builder is in no such region.
pub fn yield_value(builder: &mut Builder<'_>, value: Value) -> Value {
    let value = read(builder, value);
    let end = builder.block().and_then(|block| block.last_op(builder)?.get::<YieldOp>(builder));
    end.expect("misused API: no region has been entered").set_value(builder, Some(value));
    value
}

/// Reads `value`, which has to be a `bool`.
pub fn condition(builder: &mut Builder<'_>, value: Value) -> Result<Value> {
    let bool = Basic::BOOL.intern(builder);
    coerce(builder, value, bool)
}

/// Turns `selection`, an `if` without results whose arms both [yield](yield_value) a value, into
/// `?:`, and returns its result. That has the higher precision of the two.
pub fn conditional(builder: &mut Builder<'_>, selection: IfOp) -> Result<Value> {
    let ends = [selection.then(builder), selection.otherwise(builder)].map(|arm| {
        let end = yield_of(builder, arm)?;
        Some((end, end.value(builder)?))
    });
    let [Some(first), Some(second)] = ends else {
        return Err(error(builder, "both arms of `?:` need a value"));
    };
    let (ty, other) = (first.1.ty(builder), second.1.ty(builder));
    if !same_type(builder, ty, other) {
        let (ty, other) = (glsl_name(builder, ty), glsl_name(builder, other));
        return Err(error(builder, format_args!("the arms of `?:` are `{ty}` and `{other}`")));
    }
    let ty = most_precise(builder, ty, other);
    for (end, value) in [first, second] {
        let value = coerce(&mut builder.at(InsertPoint::Before(*end)), value, ty)?;
        end.set_value(builder, Some(value));
    }
    let typed = IfOp::build().condition(selection.condition(builder)).values([ty]);
    let typed = typed
        .at(selection.location(builder))
        .insert(&mut builder.at(InsertPoint::Before(*selection)));
    for index in 0..2 {
        let arm = selection.take_region(builder, index);
        typed.set_region(builder, index, arm);
    }
    builder.erase_op(*selection);
    Ok(typed.values(builder)[0])
}

fn most_precise(cx: &Context, a: Type, b: Type) -> Type {
    if let Some((&a, b)) = a.get::<ArrayType>(cx).zip(b.get::<ArrayType>(cx)) {
        return ArrayType { element: most_precise(cx, a.element, b.element), ..a }.intern(cx);
    }
    Basic::of(cx, a).zip(Basic::of(cx, b)).map_or(a, |(a, b)| a.as_precise_as(b).intern(cx))
}

/// Gives a prototype a body, [enters](enter) that, and returns the parameters. Unless it is left
/// by `return`, the body yields an undefined value.
pub fn define(builder: &mut Builder<'_>, function: FuncOp) -> Vec<Value> {
    let body = function.body(builder);
    enter(builder, body);
    if let Some(ty) = function.result_type(builder) {
        let undefined = UndefinedOp::build().result(ty).insert(builder);
        yield_value(builder, undefined.result(builder));
        builder.set_point(InsertPoint::Before(*undefined));
    }
    body.entry(builder).map(|entry| entry.arguments(builder).to_vec()).unwrap_or_default()
}

/// `return`, with a value unless the function is `void`.
pub fn return_from_function(
    builder: &mut Builder<'_>,
    function: FuncOp,
    value: Option<Value>,
) -> Result {
    let value = match (value, function.result_type(builder)) {
        (Some(value), Some(ty)) => Some(coerce(builder, value, ty)?),
        (None, None) => None,
        (Some(_), None) => return Err(error(builder, "a `void` function cannot return a value")),
        (None, Some(ty)) => {
            return Err(error(
                builder,
                format_args!("this must return a `{}`", glsl_name(builder, ty)),
            ));
        }
    };
    ReturnOp::build().value(value).insert(builder);
    Ok(())
}

/// An argument of a call, taken before the next is evaluated and before the overload is known.
#[derive(Clone, Copy, Debug)]
pub struct Argument {
    /// The value or the reference that the expression gave.
    pub(super) given: Value,
    /// What that held at the time.
    pub(super) value: Value,
}

impl Argument {
    /// Takes a value, or a reference and what it holds now.
    pub fn new(builder: &mut Builder<'_>, given: Value) -> Self {
        Self { given, value: read(builder, given) }
    }

    /// The value that is passed in.
    pub fn value(self) -> Value {
        self.value
    }
}

/// Calls `callee`. The arguments for `out` and `inout` parameters have to be references, and are
/// copied back from left to right.
pub fn call(
    builder: &mut Builder<'_>,
    callee: FuncOp,
    arguments: &[Argument],
) -> Result<Option<Value>> {
    let parameters = callee.parameter_types(builder).to_vec();
    if parameters.len() != arguments.len() {
        let (expected, found) = (parameters.len(), arguments.len());
        return Err(error(builder, format_args!("expected {expected} arguments, found {found}")));
    }
    let (mut operands, mut copies_back) = (Vec::new(), Vec::new());
    for (&Argument { given, value }, parameter) in arguments.iter().zip(parameters) {
        let Some(&RefType { target, qualifier }) = parameter.get(builder) else {
            operands.push(coerce(builder, value, parameter)?);
            continue;
        };
        let copy = declare(builder, "argument", target, qualifier)?;
        if qualifier != Qualifier::Out {
            initialize(builder, copy, value)?;
        }
        if matches!(qualifier, Qualifier::Out | Qualifier::Inout) {
            require_writable(builder, given)?;
            copies_back.push((given, copy));
        }
        operands.push(copy);
    }
    let call = CallOp::build().callee(callee.sym_name(builder)).arguments(operands);
    let call = call.result(callee.result_type(builder)).insert(builder);
    for (argument, copy) in copies_back {
        assign(builder, argument, copy)?;
    }
    Ok(call.result(builder))
}
