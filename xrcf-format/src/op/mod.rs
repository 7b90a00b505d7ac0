//! Checks the format of an op against its fields, and compiles it into a program.
//!
//! A format that [`compile`] accepts round-trips, provided that its [`Obligation`]s hold: those
//! involve the first tokens of attributes and directives, which only the Rust compiler knows.

mod ambiguity;
mod gaps;
mod inference;
mod lower;
mod program;
mod shape;

pub use program::{
    Argument, Branch, Clause, CustomUse, Group, Obligation, Part, Program, Step, StepKind, Token,
    Values,
};
pub use shape::{Arity, Attr, AttrKind, Field, Region, Rule, Shape, Side, Value, Variable};

use crate::{FormatError, syntax};

/// Compiles `format` for an op of this shape, or returns all of its mistakes.
pub fn compile(format: &str, shape: &Shape) -> Result<Program, Vec<FormatError>> {
    let elements = syntax::parse(format).map_err(|error| vec![error])?;
    let mut program = lower::lower(&elements, shape)?;
    ambiguity::check(&mut program, shape, format)?;
    gaps::insert(&mut program.steps, &program.customs, format.contains("`-`"));
    Ok(program)
}
