//! A compiled format: the steps that print an op, and that read it back.

use super::Side;
use crate::{FormatError, Span};

/// A checked format.
#[derive(Clone, Debug, Default)]
pub struct Program {
    /// The steps, with every space made explicit.
    pub steps: Vec<Step>,
    /// The uses of custom directives, in the order written.
    pub customs: Vec<CustomUse>,
    /// The slots of the attributes that `attr-dict` leaves out.
    pub written_attrs: Vec<usize>,
    /// The regions whose arguments are named before them.
    pub named_regions: Vec<usize>,
    /// The fields whose types their constraints have to infer.
    pub inferred: Vec<(Side, usize)>,
    /// Whether some valid ops do not fit, such as those that have a field of a group but not its
    /// anchor. They print in the generic form.
    pub is_partial: bool,
    /// What is left to check once the first tokens of attributes and directives are known.
    pub obligations: Vec<Obligation>,
}

/// One step, and the element of the format that it comes from.
#[derive(Clone, Debug)]
pub struct Step {
    /// What it does.
    pub kind: StepKind,
    /// Where it is written.
    pub span: Span,
}

/// One field of operands or results, or all of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Values {
    /// Operands or results.
    pub side: Side,
    /// The field, or `None` for all.
    pub field: Option<usize>,
}

/// A part of an op that a format writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    /// An operand field, or all of them.
    Operands(Option<usize>),
    /// The types of some values.
    Types(Values),
    /// The attribute in a slot.
    Attr(usize),
    /// A region field, or all of them.
    Regions(Option<usize>),
    /// A successor field, or all of them.
    Successors(Option<usize>),
    /// The arguments of a region's first block.
    Arguments(usize),
}

/// What a [`Step`] does.
#[derive(Clone, Debug)]
pub enum StepKind {
    /// Prints a space.
    Space,
    /// Prints a space if the text of the next step would otherwise join the token before it.
    Gap,
    /// Prints a line break.
    Newline,
    /// A keyword or punctuation.
    Literal(String),
    /// A part of the op. [`Part::Arguments`] is `args(..)`: names with types.
    Part {
        /// Which.
        part: Part,
        /// Whether an enclosing group makes sure that it is not empty.
        required: bool,
        /// Whether it keeps its dialect's prefix.
        qualified: bool,
    },
    /// The flag in this slot, which the enclosing group stands for.
    Flag(usize),
    /// `functional-type(..)`.
    FunctionalType(Values, Values),
    /// `attr-dict` or `attr-dict-with-keyword`.
    AttrDict {
        /// Whether `attributes` comes first.
        keyword: bool,
    },
    /// `prop-dict`.
    PropDict,
    /// `arg(..)`: the name of the next argument of this region.
    Argument(usize),
    /// `bind(..)`: `%argument = %operand` for each operand of a field.
    Bind {
        /// The region whose arguments are named.
        region: usize,
        /// The operand field.
        operands: usize,
        /// Whether an enclosing group makes sure that there is one.
        required: bool,
    },
    /// The custom directive with this number.
    Custom(usize),
    /// An optional group.
    Group(Group),
    /// An `oilist`.
    OiList(Vec<Clause>),
}

/// An optional group.
#[derive(Clone, Debug)]
pub struct Group {
    /// The parts of which one has to be present for the anchor to be.
    pub anchor: Vec<Part>,
    /// Whether `then` is printed when the anchor is absent.
    pub inverted: bool,
    /// The tokens at which the parser takes `then`.
    pub first: Vec<Token>,
    /// The first branch.
    pub then: Branch,
    /// The other branch.
    pub otherwise: Branch,
}

/// A sequence of steps that may be skipped.
#[derive(Clone, Debug, Default)]
pub struct Branch {
    /// The steps.
    pub steps: Vec<Step>,
    /// Every part that the steps write.
    pub parts: Vec<Part>,
}

/// A clause of an `oilist`. It is printed if any of its parts is present.
#[derive(Clone, Debug)]
pub struct Clause {
    /// The literal that starts it.
    pub keyword: String,
    /// Its steps, that literal included.
    pub branch: Branch,
}

/// A use of a custom directive.
#[derive(Clone, Debug)]
pub struct CustomUse {
    /// The directive's Rust type.
    pub name: String,
    /// Its arguments.
    pub arguments: Vec<Argument>,
    /// Whether it anchors a group, so that it prints something whenever it is printed.
    pub is_anchor: bool,
}

/// An argument of a custom directive.
#[derive(Clone, Debug)]
pub enum Argument {
    /// A part that the directive reads and writes.
    Part(Part),
    /// `ref(..)`: a part that was read earlier.
    Ref(Part),
    /// `attr-dict`.
    AttrDict,
    /// A Rust expression.
    Expression(String),
}

/// A token, or a set of them that the checker knows only by name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Token {
    /// A keyword or punctuation, or `::` for two colons in a row.
    Literal(String),
    /// `%name`.
    Value,
    /// `^name`.
    Block,
    /// A quoted string.
    String,
    /// What a type can start with.
    Type,
    /// Every token.
    Any,
    /// What the attribute in this slot can start with.
    AttrFirst(usize),
    /// What the attribute in this slot would swallow.
    AttrContinues(usize),
    /// What the type of this field can start with when it has no prefix.
    StrippedFirst(Side, usize),
    /// What that type would swallow.
    StrippedContinues(Side, usize),
    /// What this custom directive can start with.
    CustomFirst(usize),
    /// What this custom directive would swallow.
    CustomContinues(usize),
}

/// Two sets of tokens that must not overlap.
#[derive(Clone, Debug)]
pub struct Obligation {
    /// One set.
    pub token: Token,
    /// The sets whose union is the other.
    pub others: Vec<Token>,
    /// The overlap matters only if all these custom directives can be empty.
    pub if_optional: Vec<usize>,
    /// What to report if they do overlap.
    pub error: FormatError,
}
