//! The syntax tree of a format, the same for ops, types and attributes.
//!
//! [`parse`] checks what can be checked without knowing the fields: that each literal is one token,
//! that each directive exists and has as many arguments as it takes, and that each optional group
//! has exactly one anchor. Which element may stand where is left to the checkers.

mod parser;

use crate::Span;

pub use parser::parse;

/// One item of a format.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Element {
    /// What it is.
    pub kind: ElementKind,
    /// Where it is written, without any `^` that follows it.
    pub span: Span,
}

/// The kinds of [`Element`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ElementKind {
    /// A keyword or punctuation in backticks; holds the text between them.
    Literal(String),
    /// Backticks around nothing, a space or `\n`.
    Whitespace(Whitespace),
    /// `$name`; holds the name.
    Variable(String),
    /// A string in double quotes, without its escapes. It is always an argument of `custom`.
    String(String),
    /// A keyword with its arguments, as many as [`Directive::arity`] says.
    Directive(Directive, Vec<Element>),
    /// `custom<Name>(arguments)`.
    Custom(Custom),
    /// ``oilist(`a` $x | `b` $y)``: clauses that may be left out and come in any order.
    OiList(Vec<Clause>),
    /// `(then^)?` or `(then^):(otherwise)?`.
    Optional(Group),
}

/// A literal that changes only the spacing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Whitespace {
    /// Empty backticks: no space here.
    None,
    /// One space.
    Space,
    /// A line break.
    Newline,
}

/// A use of a directive that the author wrote.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Custom {
    /// The text between the angle brackets: a Rust type, which may have a path and generics.
    pub name: String,
    /// Where the name is written.
    pub name_span: Span,
    /// The arguments.
    pub args: Vec<Element>,
}

/// One alternative of an `oilist`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clause {
    /// The literal that starts the clause.
    pub keyword: String,
    /// Where that literal is written.
    pub keyword_span: Span,
    /// What follows it.
    pub elements: Vec<Element>,
}

/// An optional group.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Group {
    /// The first branch; never empty.
    pub then: Vec<Element>,
    /// The branch after `:`; empty if there is none.
    pub otherwise: Vec<Element>,
    /// The position of the element marked `^`, in the branch that `inverted` names.
    pub anchor: usize,
    /// Whether the anchor is in `otherwise`, so that `then` is printed when the anchor is absent.
    pub inverted: bool,
}

impl Group {
    /// The element marked `^`, whose presence decides which branch is printed.
    pub fn anchor_element(&self) -> &Element {
        &(if self.inverted { &self.otherwise } else { &self.then })[self.anchor]
    }
}

impl Element {
    /// Calls `visit` on this element and then on all that it holds, in the order written.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Element)) {
        visit(self);
        let children: Vec<&Element> = match &self.kind {
            ElementKind::Directive(_, args) | ElementKind::Custom(Custom { args, .. }) => {
                args.iter().collect()
            }
            ElementKind::OiList(clauses) => {
                clauses.iter().flat_map(|clause| &clause.elements).collect()
            }
            ElementKind::Optional(group) => group.then.iter().chain(&group.otherwise).collect(),
            _ => return,
        };
        for child in children {
            child.walk(visit);
        }
    }
}

macro_rules! directives {
    ($($variant:ident $name:literal $arity:expr,)*) => {
        /// The built-in directives, apart from `custom` and `oilist`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Directive {
            $(#[doc = concat!("`", $name, "`")] $variant,)*
        }

        impl Directive {
            const ALL: &[Self] = &[$(Self::$variant),*];

            /// How it is spelt.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            /// How many arguments it takes, or `None` for one or more.
            pub fn arity(self) -> Option<usize> {
                match self { $(Self::$variant => $arity,)* }
            }
        }
    };
}

directives! {
    AttrDict "attr-dict" Some(0),
    AttrDictWithKeyword "attr-dict-with-keyword" Some(0),
    PropDict "prop-dict" Some(0),
    Operands "operands" Some(0),
    Results "results" Some(0),
    Regions "regions" Some(0),
    Successors "successors" Some(0),
    Params "params" Some(0),
    Type "type" Some(1),
    FunctionalType "functional-type" Some(2),
    Qualified "qualified" Some(1),
    Ref "ref" Some(1),
    Struct "struct" None,
    Args "args" Some(1),
    Arg "arg" Some(1),
    ArgWithLoc "arg-with-loc" Some(1),
    Bind "bind" Some(2),
}

/// The punctuation that a literal may be.
pub const PUNCTUATION: &[&str] =
    &[":", ",", "=", "<", ">", "(", ")", "[", "]", "{", "}", "?", "+", "-", "*", "|", "->", "..."];

/// Whether MLIR reads `text` as one bare word.
pub fn is_keyword(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && text.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '_' | '$' | '.'))
}
