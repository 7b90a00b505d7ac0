//! Checks the format of an op against its fields, and compiles it into a program.
//!
//! A format that [`compile`] accepts round-trips, provided that its [`Obligation`]s hold: those
//! involve the first tokens of attributes and directives, which only the Rust compiler knows.

mod gaps;
mod inference;
mod lower;
mod shape;

pub use crate::program::{
    Argument, Branch, Clause, CustomUse, Group, Obligation, Part, Program, Step, StepKind, Token,
    Values,
};
pub use shape::{Arity, Attr, AttrKind, Field, Region, Rule, Shape, Side, Value, Variable};

use crate::{FormatError, ambiguity, syntax};

/// Compiles `format` for an op of this shape, or returns all of its mistakes.
pub fn compile(format: &str, shape: &Shape) -> Result<Program, Vec<FormatError>> {
    translate(format, shape, Some(format))
}

/// Compiles a format that [`compile`] has accepted, without looking for ambiguities again. The shape
/// may leave out the variables that its constraints depend on.
pub fn recompile(format: &str, shape: &Shape) -> Result<Program, Vec<FormatError>> {
    translate(format, shape, None)
}

fn translate(
    format: &str,
    shape: &Shape,
    checked: Option<&str>,
) -> Result<Program, Vec<FormatError>> {
    let elements = syntax::parse(format).map_err(|error| vec![error])?;
    let mut program = lower::lower(&elements, shape)?;
    ambiguity::check_op(&mut program, shape, checked)?;
    gaps::insert(&mut program.steps, &program.customs, format.contains("`-`"));
    Ok(program)
}
