//! A dialect as it is to be written.
//!
//! Names, types, options and expressions are Rust, made only of checked names, numbers and escaped
//! literals. Docs, formats and the C++ of gaps are raw text from the `.td` files.

#[derive(Debug, Default)]
pub(crate) struct Dialect {
    pub name: String,
    pub ident: String,
    pub doc: String,
    pub groups: Vec<Group>,
    pub types: Vec<Def>,
    pub attrs: Vec<Def>,
    pub enums: Vec<Enum>,
    pub constraints: Vec<Constraint>,
    pub rules: Vec<Rule>,
    /// The pass that applies the rules that are not canonical forms.
    pub pass: String,
    /// Which of `ops`, `types` and `attrs` pass through when they are not defined.
    pub open: Vec<&'static str>,
    /// The types that `vectors` or `memrefs` can hold.
    pub elements: Vec<(&'static str, String)>,
    pub gaps: Vec<Gap>,
}

/// The ops of one file.
#[derive(Debug)]
pub(crate) struct Group {
    pub module: String,
    pub ident: String,
    pub classes: Vec<(String, Structure)>,
    pub ops: Vec<Op>,
}

#[derive(Debug)]
pub(crate) struct Op {
    pub ident: String,
    pub name: String,
    pub doc: String,
    pub structure: Structure,
    /// The class of its group that has its structure.
    pub class: Option<String>,
    pub impls: Vec<&'static str>,
    /// Whether it has successors whose arguments are not known.
    pub has_unknown_branches: bool,
    pub gaps: Vec<Gap>,
}

/// What the ops of a family have in common.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Structure {
    pub format: Option<String>,
    /// The Rust types that the format names.
    pub directives: Vec<String>,
    pub options: Vec<String>,
    pub variables: Vec<String>,
    pub fields: Vec<Field>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Field {
    pub name: String,
    pub ty: String,
    pub doc: String,
    /// The name of the attribute that holds the options, such as `operand`.
    pub role: &'static str,
    pub options: Vec<String>,
}

/// A type or an attribute.
#[derive(Debug)]
pub(crate) struct Def {
    pub ident: String,
    pub name: String,
    pub doc: String,
    pub structure: Structure,
    pub gaps: Vec<Gap>,
}

#[derive(Debug)]
pub(crate) struct Enum {
    pub ident: String,
    pub doc: String,
    /// Its mnemonic and format, if it is an attribute of the dialect.
    pub attr: Option<(String, Option<String>)>,
    pub options: Vec<String>,
    /// For bit flags, the integer type that holds them.
    pub flags: Option<&'static str>,
    pub cases: Vec<Case>,
    pub gaps: Vec<Gap>,
}

#[derive(Clone, Debug)]
pub(crate) struct Case {
    pub ident: String,
    pub value: i64,
    /// Its keyword, unless that follows from its name.
    pub keyword: Option<String>,
}

#[derive(Debug)]
pub(crate) struct Constraint {
    pub ident: String,
    /// What meets it.
    pub words: String,
    pub body: ConstraintBody,
    pub gap: Option<Gap>,
}

#[derive(Debug)]
pub(crate) enum ConstraintBody {
    Alias(String),
    Function { within: Option<String>, signature: String, code: String },
}

#[derive(Debug)]
pub(crate) struct Rule {
    pub name: String,
    /// The pattern as the `.td` file has it.
    pub source: String,
    /// `pattern if guard => replacement`, or what stands in its way.
    pub code: Result<String, Gap>,
    pub is_canonical: bool,
}

/// C++ that is left to port.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Gap {
    pub kind: GapKind,
    /// What the items that have the same gap share, such as the name of a directive.
    pub subject: String,
    pub cpp: String,
}

/// In the order of `PORTING.md`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum GapKind {
    Definition,
    Directive,
    Syntax,
    Inference,
    Body,
    Foreign,
    Default,
    Predicate,
    Verifier,
    Trait,
    Folder,
    Pattern,
    Methods,
}

impl GapKind {
    pub fn of(self, subject: impl Into<String>, cpp: impl Into<String>) -> Gap {
        Gap { kind: self, subject: subject.into(), cpp: cpp.into() }
    }

    /// A gap whose C++ is also its subject.
    pub fn named(self, cpp: impl Into<String>) -> Gap {
        let cpp = cpp.into();
        self.of(cpp.clone(), cpp)
    }
}

impl Dialect {
    pub fn ops(&self) -> impl Iterator<Item = &Op> {
        self.groups.iter().flat_map(|group| &group.ops)
    }
}
