//! Constructors, and parts of values and of variables.

use xrcf_core::prelude::*;

use super::{error, is_integer, read, read_all};
use crate::evaluate;
use crate::ops::{
    ArrayLengthOp, ConstructOp, ElementOp, FieldOp, IndexOp, SwizzleOp, check_constructor,
    check_index,
};
use crate::types::{Basic, Shape, glsl_name, part};

fn lacks(builder: &Builder<'_>, base: Value, what: impl std::fmt::Display) -> Diagnostic {
    error(builder, format_args!("`{}` has no {what}", glsl_name(builder, base.ty(builder))))
}

/// Calls the constructor of `ty`. A scalar, vector or matrix takes the highest precision among
/// that of `ty` and those of the arguments.
pub fn construct(builder: &mut Builder<'_>, ty: Type, arguments: &[Value]) -> Result<Value> {
    let arguments = read_all(builder, arguments);
    let types: Vec<_> = arguments.iter().map(|argument| argument.ty(builder)).collect();
    check_constructor(builder, ty, &types).map_err(|why| error(builder, why))?;
    let basics = types.iter().filter_map(|&ty| Basic::of(builder, ty));
    let precise = Basic::of(builder, ty).map(|basic| basics.fold(basic, Basic::as_precise_as));
    let ty = precise.map_or(ty, |basic| basic.intern(builder));
    Ok(ConstructOp::build().arguments(arguments).result(ty).insert(builder).result(builder))
}

/// `base[index]`. A constant index has to be in range.
pub fn index(builder: &mut Builder<'_>, base: Value, index: Value) -> Result<Value> {
    let index = read(builder, index);
    if part(builder, base.ty(builder)).is_none() {
        return Err(lacks(builder, base, "elements to index"));
    }
    if !is_integer(builder, index) {
        let found = glsl_name(builder, index.ty(builder));
        return Err(error(
            builder,
            format_args!("an index is an `int` or a `uint`, not `{found}`"),
        ));
    }
    let Some(constant) = evaluate(builder, index).and_then(|it| it.scalars[0].as_integer()) else {
        return Ok(IndexOp::build().base(base).index(index).insert(builder).result(builder));
    };
    check_index(builder, base.ty(builder), constant).map_err(|why| error(builder, why))?;
    Ok(ElementOp::build().base(base).index(constant).insert(builder).result(builder))
}

/// `base.name`: a field of a struct or a block, or a [`swizzle`] of a vector.
pub fn field(builder: &mut Builder<'_>, base: Value, name: &str) -> Result<Value> {
    if let Some(Shape::Vector(_)) = super::operators::shape_of(builder, base) {
        return swizzle(builder, base, name);
    }
    match FieldOp::build().base(base).member(name).try_insert(builder) {
        Ok(op) => Ok(op.result(builder)),
        Err(_) => Err(lacks(builder, base, format_args!("field `{name}`"))),
    }
}

/// `base.letters`, with the letters all from `xyzw`, all from `rgba` or all from `stpq`.
pub fn swizzle(builder: &mut Builder<'_>, base: Value, letters: &str) -> Result<Value> {
    let from_set = |set: &str| -> Option<String> {
        letters.chars().map(|letter| "xyzw".chars().nth(set.find(letter)?)).collect()
    };
    let canonical = ["xyzw", "rgba", "stpq"].into_iter().find_map(from_set);
    let op = canonical
        .and_then(|it| SwizzleOp::build().base(base).letters(&*it).try_insert(builder).ok());
    op.map(|op| op.result(builder))
        .ok_or_else(|| lacks(builder, base, format_args!("swizzle `{letters}`")))
}

/// `array.length()`.
pub fn array_length(builder: &mut Builder<'_>, array: Value) -> Result<Value> {
    match ArrayLengthOp::build().array(array).try_insert(builder) {
        Ok(op) => Ok(op.result(builder)),
        Err(_) => Err(lacks(builder, array, "method `length`")),
    }
}
