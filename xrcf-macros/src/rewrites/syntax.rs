//! The rules, as they were written.

use proc_macro2::{Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::{Attribute, Expr, Ident, Path, Token, Type, Visibility};

#[derive(Default)]
pub(super) struct Rules {
    /// `fn name;`, which adds all the patterns to a set.
    pub collector: Option<Header>,
    pub rules: Vec<Rule>,
}

pub(super) struct Header {
    pub attributes: Vec<Attribute>,
    pub visibility: Visibility,
    pub name: Ident,
}

pub(super) struct Rule {
    pub header: Header,
    pub is_fold: bool,
    /// The `op` of `op @ Root { .. }`.
    pub handle: Option<Ident>,
    pub root: OpPattern,
    pub guard: Option<(Token![if], Expr)>,
    pub arrow: Span,
    pub lets: Vec<Let>,
    pub results: Results,
}

pub(super) struct OpPattern {
    pub kinds: Vec<Path>,
    pub fields: Vec<(Ident, Pattern)>,
    pub result: Option<Ident>,
}

pub(super) enum Pattern {
    Any,
    Bind(Ident, Box<Pattern>),
    Op(OpPattern),
    /// A constant that converts to the type; the pattern is a name or `_`.
    Constant(Box<Pattern>, Option<Box<Type>>),
    /// A constant that equals the literal.
    Literal(TokenStream),
    Type(Box<Pattern>),
    /// `original type`, with the first of those words.
    OriginalType(Ident, Box<Pattern>),
    Some(Box<Pattern>),
    List(Vec<Pattern>),
    Rust(Box<syn::Pat>),
}

pub(super) struct Let {
    /// Several stand for the results of one op.
    pub names: Vec<Ident>,
    pub value: Node,
}

pub(super) enum Results {
    /// One thing that stands for all results.
    Whole(Node),
    /// One entry for each result; `None` is `_`.
    Each(Span, Vec<Option<Node>>),
}

pub(super) enum Node {
    Op { kind: Path, fields: Vec<(Ident, Node)>, result: Option<Ident> },
    Constant { value: Box<Expr>, ty: Option<Box<Expr>> },
    List(Vec<Node>),
    Rust(Box<Expr>),
}

impl Pattern {
    /// What follows the last `name @`.
    pub fn without_names(&self) -> &Self {
        match self {
            Self::Bind(_, inner) => inner.without_names(),
            _ => self,
        }
    }

    /// Visits this pattern and all inside it.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Pattern)) {
        visit(self);
        match self {
            Self::Bind(_, inner)
            | Self::Constant(inner, _)
            | Self::Type(inner)
            | Self::OriginalType(_, inner)
            | Self::Some(inner) => inner.walk(visit),
            Self::Op(op) => op.fields.iter().for_each(|(_, field)| field.walk(visit)),
            Self::List(items) => items.iter().for_each(|item| item.walk(visit)),
            Self::Any | Self::Literal(_) | Self::Rust(_) => {}
        }
    }
}

impl Node {
    /// Visits this node and all inside it.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Node)) {
        visit(self);
        match self {
            Self::Op { fields, .. } => fields.iter().for_each(|(_, field)| field.walk(visit)),
            Self::List(items) => items.iter().for_each(|item| item.walk(visit)),
            Self::Constant { .. } | Self::Rust(_) => {}
        }
    }

    /// The variable, if the node is nothing more.
    pub fn as_name(&self) -> Option<&Ident> {
        let Self::Rust(expr) = self else { return None };
        let Expr::Path(path) = &**expr else { return None };
        path.path.get_ident()
    }
}

impl Results {
    pub fn nodes(&self) -> Vec<&Node> {
        match self {
            Self::Whole(node) => vec![node],
            Self::Each(_, nodes) => nodes.iter().flatten().collect(),
        }
    }
}

/// The names in `expr` that may be variables, in order.
pub(super) fn mentions(expr: &Expr) -> Vec<Ident> {
    fn gather(tokens: TokenStream, names: &mut Vec<Ident>) {
        let mut dots = 0;
        for token in tokens {
            let is_dot = matches!(&token, TokenTree::Punct(punct) if punct.as_char() == '.');
            match token {
                TokenTree::Ident(name) if dots != 1 => names.push(name),
                TokenTree::Group(group) => gather(group.stream(), names),
                _ => {}
            }
            dots = if is_dot { dots + 1 } else { 0 };
        }
    }
    let mut names = Vec::new();
    gather(expr.to_token_stream(), &mut names);
    names
}

/// The path that a rule's `Self` stands for, or else `kind`.
pub(super) fn resolve<'a>(kind: &'a Path, root: &'a Path) -> &'a Path {
    if kind.is_ident("Self") { root } else { kind }
}

/// A path, for messages and for telling whether two are spelt alike.
pub(super) fn spelling(path: &Path) -> String {
    path.to_token_stream().to_string().replace(' ', "")
}
