//! What the checker has to know of an op's fields.

/// The fields of an op, each kind in its own order.
#[derive(Clone, Debug, Default)]
pub struct Shape {
    /// The struct's name, for messages.
    pub name: String,
    /// The operands.
    pub operands: Vec<Value>,
    /// The results.
    pub results: Vec<Value>,
    /// The attributes, in the order of their slots.
    pub attrs: Vec<Attr>,
    /// The regions.
    pub regions: Vec<Region>,
    /// The successors.
    pub successors: Vec<Field>,
    /// The type variables.
    pub variables: Vec<Variable>,
    /// Whether the fields of varying size are equally long, so that one list can be cut into them.
    pub equal_variadics: bool,
    /// Whether the op ends its block, so that no op follows it.
    pub is_terminator: bool,
    /// Whether an ambiguous format is allowed. Every ambiguity is then an obligation.
    pub is_greedy: bool,
    /// Whether a function of the op gives the result types that the format leaves out.
    pub infers_results: bool,
}

/// How many things a field holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arity {
    /// Exactly one.
    One,
    /// One or none.
    Optional,
    /// Any number.
    Variadic,
    /// Any number of lists.
    Nested,
}

/// A field's name and arity.
#[derive(Clone, Debug)]
pub struct Field {
    /// The name in Rust.
    pub name: String,
    /// How many things it holds.
    pub arity: Arity,
}

/// Operands or results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// The operands.
    Operands,
    /// The results.
    Results,
}

/// An operand or result field.
#[derive(Clone, Debug)]
pub struct Value {
    /// Its name and arity.
    pub field: Field,
    /// What its types have to be.
    pub rule: Rule,
    /// Whether the rule gives the whole list of types, rather than each of them.
    pub is_list: bool,
    /// The slots of the attributes that the rule depends on.
    pub attrs: Vec<usize>,
}

/// How a field's types relate to the rest of the op.
#[derive(Clone, Debug)]
pub enum Rule {
    /// They are this variable, so they bind it.
    Variable(usize),
    /// They meet a constraint, which may be able to infer them from these variables.
    Constraint(Vec<usize>),
}

/// An attribute field.
#[derive(Clone, Debug)]
pub struct Attr {
    /// The name in Rust.
    pub name: String,
    /// The name in the text, which a format may use as well.
    pub text_name: String,
    /// When the op has it.
    pub kind: AttrKind,
    /// The type variable that it binds.
    pub binds: Option<usize>,
}

/// When an op has an attribute.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AttrKind {
    /// Always.
    Required,
    /// Sometimes.
    Optional,
    /// Always, but it has a default.
    Default,
    /// Sometimes, and it carries no value.
    Flag,
    /// It holds the sizes of other fields, and is never written.
    Sizes,
}

/// A region field.
#[derive(Clone, Debug)]
pub struct Region {
    /// Its name and arity.
    pub field: Field,
    /// If the types of its arguments are declared, the variables that they depend on.
    pub arguments: Option<Vec<usize>>,
    /// The slots of the attributes that those types depend on.
    pub attrs: Vec<usize>,
    /// Whether it may have no block, although `{}` reads as one with an implied terminator.
    pub loses_emptiness: bool,
}

/// A type variable.
#[derive(Clone, Debug)]
pub struct Variable {
    /// Its name.
    pub name: String,
    /// Whether it stands for a given type when nothing binds it.
    pub has_default: bool,
}

impl Shape {
    /// The operands or the results.
    pub fn values(&self, side: Side) -> &[Value] {
        match side {
            Side::Operands => &self.operands,
            Side::Results => &self.results,
        }
    }
}

impl Rule {
    /// The variables that have to be bound before the types can be inferred.
    pub fn variables(&self) -> &[usize] {
        match self {
            Rule::Variable(variable) => std::slice::from_ref(variable),
            Rule::Constraint(variables) => variables,
        }
    }
}
