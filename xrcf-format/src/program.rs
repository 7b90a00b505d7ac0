//! A compiled format: the steps that print an op, a type or an attribute, and that read it back.
//!
//! The parameters of a type or attribute count as the attributes of an op do, each in its slot.

use crate::op::Side;
use crate::{FormatError, Span};

/// A checked format.
#[derive(Clone, Debug, Default)]
pub struct Program {
    /// The steps, with every space made explicit.
    pub steps: Vec<Step>,
    /// For each group, the tokens at which the parser takes its first branch.
    pub first_sets: Vec<Vec<Token>>,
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
    /// Whether it leaves out result types that only the op's own function can infer.
    pub infers_results: bool,
    /// Whether it has a `prop-dict`.
    pub has_prop_dict: bool,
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
#[repr(u8)]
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
    /// A size comes next, so `0xf32` is not one number.
    BeforeSize,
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
    /// `arg(..)` or `arg-with-loc(..)`: the name of the next argument of a region.
    Argument {
        /// The region.
        region: usize,
        /// Whether a `loc(..)` may follow.
        has_location: bool,
    },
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
    Group(Box<Group>),
    /// An `oilist`.
    OiList(Vec<Clause>),
    /// `params` or `struct(..)`.
    List(List),
}

impl StepKind {
    pub(crate) fn literal(text: &str) -> Self {
        Self::Literal(text.to_owned())
    }

    /// The sequences of steps that it holds.
    pub(crate) fn branches(&mut self) -> impl Iterator<Item = &mut Branch> {
        let (group, clauses) = match self {
            Self::Group(group) => (Some([&mut group.then, &mut group.otherwise]), None),
            Self::OiList(clauses) => (None, Some(clauses)),
            _ => (None, None),
        };
        let clauses = clauses.into_iter().flatten().map(|clause| &mut clause.branch);
        group.into_iter().flatten().chain(clauses)
    }
}

/// Parameters with commas between them.
#[derive(Clone, Debug)]
pub struct List {
    /// The parameters, in the order in which they are printed.
    pub entries: Vec<Entry>,
    /// Whether they are written `key = value`, and read in any order.
    pub is_keyed: bool,
    /// Whether a space is printed before the first.
    pub has_space: bool,
}

/// One parameter of a [`List`].
#[derive(Clone, Debug)]
pub struct Entry {
    /// The part or the directive that writes it.
    pub step: Step,
    /// The parameter.
    pub slot: usize,
    /// Its name in the text.
    pub key: String,
    /// Whether it is left out when it has its default.
    pub is_optional: bool,
}

/// An optional group.
#[derive(Clone, Debug)]
pub struct Group {
    /// The parts of which one has to be present for the anchor to be.
    pub anchor: Vec<Part>,
    /// Whether `then` is printed when the anchor is absent.
    pub inverted: bool,
    /// Its place in [`Program::first_sets`].
    pub number: usize,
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
    /// Whether it prints something whenever it is printed, as the anchor of a group does.
    pub is_never_empty: bool,
}

/// An argument of a custom directive.
#[derive(Clone, Debug)]
pub enum Argument {
    /// A part that the directive reads and writes.
    Part(Part),
    /// `ref(..)`: a part that was read earlier.
    Ref(Part),
    /// `attr-dict` or `ref(attr-dict)`.
    AttrDict,
    /// `prop-dict` or `ref(prop-dict)`.
    PropDict,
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
    /// Whatever comes after a type or attribute.
    End,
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
