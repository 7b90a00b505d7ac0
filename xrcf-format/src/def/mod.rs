//! Checks the format of a type or attribute, and compiles it into a program.

mod lower;

use crate::op::{Attr, AttrKind, Shape};
use crate::program::{Program, Token};
use crate::{FormatError, ambiguity, syntax};

/// What the checker needs to know of a field.
#[derive(Clone, Debug)]
pub struct Parameter {
    /// The name of the field in Rust.
    pub field: String,
    /// The name in the text, which `struct` uses as the key.
    pub key: String,
    /// Whether the text may leave it out, because it has a default.
    pub optional: bool,
    /// Whether it is written after the format, as the type of a typed attribute is. The format may
    /// still name it.
    pub external: bool,
}

impl Parameter {
    /// The only parameter of an enum.
    pub fn of_enum() -> Self {
        Self { field: "value".into(), key: "value".into(), optional: false, external: false }
    }
}

/// A checked format.
#[derive(Clone, Debug, Default)]
pub struct Format {
    /// What to parse and print.
    pub program: Program,
    /// The parameters that are written by themselves and not by a directive, and whether each is
    /// `qualified`.
    pub plain: Vec<(usize, bool)>,
    /// The parameters in opposite branches of a group, and the message for a value that has both.
    pub conflicts: Vec<([usize; 2], String)>,
    /// What the text can start with.
    pub first: Vec<Token>,
    /// What the parser would take as more of the text, if it came after the end.
    pub continues: Vec<Token>,
}

type Outcome = Result<Format, Vec<FormatError>>;

/// Checks and compiles the format of the type or attribute whose Rust name is `owner`.
///
/// # Errors
///
/// Gives every mistake that does not follow from another.
pub fn compile(owner: &str, format: &str, params: &[Parameter]) -> Outcome {
    translate(owner, format, params, Some(format), false)
}

/// As [`compile`], but an ambiguous format is no mistake, and there are no obligations.
pub fn compile_greedy(owner: &str, format: &str, params: &[Parameter]) -> Outcome {
    let mut compiled = translate(owner, format, params, Some(format), true)?;
    compiled.program.obligations.clear();
    Ok(compiled)
}

/// Compiles a format that has been accepted, without looking for ambiguities again.
pub fn recompile(format: &str, params: &[Parameter]) -> Outcome {
    translate("", format, params, None, true)
}

fn translate(
    owner: &str,
    format: &str,
    params: &[Parameter],
    checked: Option<&str>,
    is_greedy: bool,
) -> Outcome {
    let elements = syntax::parse(format).map_err(|error| vec![error])?;
    let mut compiled = lower::lower(owner, &elements, params)?;
    // What may be left out is in a group or a list by now, so each step's value is there.
    let slot = Attr {
        name: String::new(),
        text_name: String::new(),
        kind: AttrKind::Required,
        binds: None,
    };
    let shape = Shape { attrs: vec![slot; params.len()], is_greedy, ..Shape::default() };
    [compiled.first, compiled.continues] =
        ambiguity::check_def(&mut compiled.program, &shape, checked)?;
    Ok(compiled)
}
