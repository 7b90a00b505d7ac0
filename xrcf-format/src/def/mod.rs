//! Checks the format of a type or attribute, and compiles it into steps for a parser and a printer.

mod ambiguity;
mod compile;

use crate::FormatError;

pub use compile::compile;

/// What the checker needs to know of a field.
#[derive(Clone, Debug)]
pub struct Parameter {
    /// The name of the field in Rust.
    pub field: String,
    /// The name in the text, which `struct` uses as the key.
    pub key: String,
    /// Whether the text may leave it out, because it has a default.
    pub optional: bool,
    /// Whether it is written outside the format, as the type of a typed attribute is.
    pub external: bool,
}

/// A checked format.
#[derive(Clone, Debug)]
pub struct Format {
    /// What to parse and print, in order.
    pub steps: Vec<Step>,
    /// The uses of custom directives, which [`Value::Custom`] numbers.
    pub customs: Vec<CustomCall>,
    /// What the text can start with.
    pub first: Vec<TokenSet>,
    /// What the parser would take as more of the text, if it came after the end.
    pub continues: Vec<TokenSet>,
    /// The conditions that only the compiler can check, since they depend on the fields' types.
    pub obligations: Vec<Obligation>,
}

/// One step of parsing and printing. `space` says whether a space is printed first.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "the variants' docs cover their fields")]
pub enum Step {
    /// A keyword or punctuation.
    Literal { text: String, space: bool },
    /// A space or a line break, which the parser ignores.
    Whitespace(char),
    /// One value.
    Value { entry: Entry, space: bool },
    /// Values with commas between them; `keyed` ones are written `key = value`, in any order.
    List { entries: Vec<Entry>, keyed: bool, space: bool },
    /// An optional group.
    Group(Choice),
}

/// A value, and whether it is left out when its parameters have their defaults.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    /// What is parsed and printed.
    pub value: Value,
    /// Whether the text may lack it.
    pub optional: bool,
}

/// Something that parses and prints itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    /// The parameter at this position.
    Param(usize),
    /// The parameter at this position, printed with its dialect's prefix.
    Qualified(usize),
    /// The custom directive at this position of [`Format::customs`].
    Custom(usize),
}

/// A compiled optional group.
#[derive(Clone, Debug)]
pub struct Choice {
    /// The first branch.
    pub then: Vec<Step>,
    /// The else branch.
    pub otherwise: Vec<Step>,
    /// The tokens at which the parser takes the first branch.
    pub first: Vec<TokenSet>,
    /// The parameters in the anchor's branch, which is printed if any differs from its default.
    pub anchored: Vec<usize>,
    /// The parameters in the other branch, which cannot be printed together with those.
    pub excluded: Vec<usize>,
    /// Whether the anchor's branch is `otherwise`.
    pub inverted: bool,
}

/// A use of a custom directive.
#[derive(Clone, Debug)]
pub struct CustomCall {
    /// The Rust type between the angle brackets.
    pub name: String,
    /// The parameters that it parses and prints.
    pub params: Vec<usize>,
    /// What it is given to look at.
    pub given: Vec<Given>,
}

/// An argument that a custom directive only reads.
#[derive(Clone, Debug)]
pub enum Given {
    /// `ref($param)`.
    Param(usize),
    /// A string, which holds a Rust expression.
    Expression(String),
}

/// A set of tokens, which may be known only to the compiler.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TokenSet {
    /// One keyword or punctuation.
    Literal(String),
    /// What the value can start with.
    First(Value),
    /// What the value's parser would take as more of it.
    Continues(Value),
}

/// Two sets of tokens that must be disjoint for the format to be unambiguous.
#[derive(Clone, Debug)]
pub struct Obligation {
    /// The two sets.
    pub sets: [TokenSet; 2],
    /// What to report if they overlap.
    pub error: FormatError,
}

impl Format {
    /// The parameters that `value` parses and prints.
    pub fn params_of(&self, value: Value) -> Vec<usize> {
        params_of(&self.customs, value)
    }
}

fn params_of(customs: &[CustomCall], value: Value) -> Vec<usize> {
    match value {
        Value::Param(param) | Value::Qualified(param) => vec![param],
        Value::Custom(custom) => customs[custom].params.clone(),
    }
}
