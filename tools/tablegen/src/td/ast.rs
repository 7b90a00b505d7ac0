//! Statements and expressions, with their names resolved.

use std::rc::Rc;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::Value;
use super::sources::Pos;
use super::symbols::Symbol;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Type {
    Bit,
    Int,
    String,
    Dag,
    Bits(usize),
    List(Arc<Type>),
    Class(Symbol),
}

/// A variable's place in the frame of its class, multiclass or top-level statement.
pub(super) type Slot = usize;

/// In a class or multiclass, the first slot holds `NAME` and the next ones the arguments.
pub(super) const NAME: Slot = 0;

pub(super) struct Expr {
    pub pos: Pos,
    pub kind: ExprKind,
}

pub(super) enum ExprKind {
    Constant(Value),
    Local(Slot),
    /// A variable of `!foreach`, `!filter` or `!foldl`, by its number.
    Bound(usize),
    /// A field of the record that is being defined.
    Field(Symbol),
    /// An identifier after `#` that is no variable: a global if lists are pasted, and else text.
    Word(Symbol, Option<Value>),
    /// The record that is being defined, or one that its loop has defined.
    Def(Symbol),
    Bits(Vec<Expr>),
    List(Vec<Expr>, Option<Arc<Type>>),
    /// The operator, then the arguments.
    Dag(Vec<(Expr, Option<Arc<str>>)>),
    Instance(Box<Application>),
    Access(Box<Expr>, Symbol),
    /// The positions of the bits, the highest of the result first.
    BitSlice(Box<Expr>, Vec<usize>),
    Element(Box<Expr>, Box<Expr>),
    Slice(Box<Expr>, Vec<(Expr, Option<Expr>)>),
    Paste(Box<Expr>, Option<Box<Expr>>),
    Operation(Operator, Option<Arc<Type>>, Vec<Expr>),
}

macro_rules! operators {
    ($($variant:ident $name:literal $least:literal $most:tt,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum Operator { $($variant,)* }

        /// Each operator, its name, and the fewest and the most operands that it takes.
        pub(super) const OPERATORS: &[(Operator, &str, usize, usize)] =
            &[$((Operator::$variant, $name, $least, $most),)*];
    };
}

const MANY: usize = usize::MAX;

operators! {
    Add "add" 2 MANY, And "and" 2 MANY, Cast "cast" 1 1, Con "con" 2 MANY, Cond "cond" 2 MANY,
    Dag "dag" 3 3, Div "div" 2 2, Empty "empty" 1 1, Eq "eq" 2 2, Exists "exists" 1 1,
    Filter "filter" 3 3, Find "find" 2 3, Foldl "foldl" 5 5, Foreach "foreach" 3 3, Ge "ge" 2 2,
    GetDagArg "getdagarg" 2 2, GetDagName "getdagname" 2 2, GetDagOp "getdagop" 1 1,
    GetDagOpName "getdagopname" 1 1, Gt "gt" 2 2, Head "head" 1 1, If "if" 3 3,
    Initialized "initialized" 1 1, Instances "instances" 0 1, Interleave "interleave" 2 2,
    Isa "isa" 1 1, Le "le" 2 2, ListConcat "listconcat" 2 MANY, ListFlatten "listflatten" 1 1,
    ListRemove "listremove" 2 2, ListSplat "listsplat" 2 2, LogTwo "logtwo" 1 1, Lt "lt" 2 2,
    Match "match" 2 2, Mul "mul" 2 MANY, Ne "ne" 2 2, Not "not" 1 1, Or "or" 2 MANY,
    Range "range" 1 3, Repr "repr" 1 1, SetDagArg "setdagarg" 3 3, SetDagName "setdagname" 3 3,
    SetDagOp "setdagop" 2 2, SetDagOpName "setdagopname" 2 2, Shl "shl" 2 2, Size "size" 1 1,
    Sra "sra" 2 2, Srl "srl" 2 2, StrConcat "strconcat" 2 MANY, Sub "sub" 2 2, Subst "subst" 3 3,
    Substr "substr" 2 3, Tail "tail" 1 1, ToLower "tolower" 1 1, ToUpper "toupper" 1 1,
    Xor "xor" 2 MANY,
}

impl Operator {
    pub fn name(self) -> &'static str {
        OPERATORS[self as usize].1
    }
}

/// A class or multiclass with arguments.
pub(super) struct Application {
    pub pos: Pos,
    pub name: Symbol,
    /// One for each parameter; `None` takes its default.
    pub arguments: Vec<Option<Expr>>,
}

pub(super) struct Parameter {
    pub name: Symbol,
    pub ty: Arc<Type>,
    pub default: Option<Expr>,
}

/// `let name{bits} = value`.
pub(super) struct Let {
    pub pos: Pos,
    pub name: Symbol,
    pub bits: Option<Vec<usize>>,
    pub value: Expr,
}

/// One step in the making of a record.
pub(super) enum Item {
    Inherit(Application),
    /// A loose field, which `field` declares, may stay unresolved.
    Declare {
        name: Symbol,
        ty: Arc<Type>,
        value: Option<Expr>,
        is_loose: bool,
    },
    Let(Rc<Let>),
    Defvar(Slot, Expr),
    Check(Check),
}

pub(super) enum Check {
    Assert(Expr, Expr),
    Dump(Expr),
}

/// A class, whose body is items, or a multiclass, whose body is statements.
pub(super) struct Template<T> {
    pub parameters: Vec<Parameter>,
    pub slots: usize,
    pub body: Vec<T>,
    /// The names of a class's fields, inherited ones included.
    pub fields: HashSet<Symbol>,
}

/// A `def`, or what a `defm` adds to each of its records.
pub(super) struct Def {
    pub pos: Pos,
    pub name: Option<Expr>,
    /// Whether the `NAME` of its multiclass goes before the name.
    pub is_prefixed: bool,
    pub items: Vec<Item>,
}

pub(super) enum Statement {
    Def(Def),
    Defm(Def, Vec<Application>),
    /// The statements of a multiclass that another derives from.
    Inherit(Application),
    Defvar(Slot, Expr),
    Foreach(Slot, Expr, Vec<Statement>),
    If(Expr, Vec<Statement>, Vec<Statement>),
    Check(Check),
}

#[derive(Default)]
pub(super) struct Templates {
    pub classes: HashMap<Symbol, Template<Item>>,
    pub multiclasses: HashMap<Symbol, Template<Statement>>,
}

impl<T> Template<T> {
    pub fn new(parameters: Vec<Parameter>) -> Self {
        Self { parameters, slots: 0, body: Vec::new(), fields: HashSet::default() }
    }
}
