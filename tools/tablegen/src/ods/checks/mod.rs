//! Constraints: from a predicate in C++, through a [`Check`], to a Rust type.

mod conditions;
mod inference;
mod lower;
mod predicates;
mod stock;

use std::rc::Rc;

use foldhash::HashMap;

pub(super) use self::inference::Inferred;
use super::Sort;
use crate::model::Gap;
use crate::td::{RecordId, Records};

/// A set of types or of attributes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Check {
    Any,
    /// A constraint, as Rust.
    Is(String),
    /// A constraint that one type meets, and that infers it.
    Exact(String),
    /// The struct of an attribute, which is both a kind and a constraint.
    Struct(String),
    /// A kind of attribute that is no constraint.
    Kind(String),
    /// A generic constraint or kind, such as `TensorOf`, with its argument.
    Of(&'static str, Box<Check>),
    AnyOf(Vec<Check>),
    AllOf(Vec<Check>),
    Not(Box<Check>),
    /// A number, such as the count of elements, that is one of these.
    Measure(Rc<Function>, Vec<i64>),
    Function(Rc<Function>),
    /// The type in a parameter of a type: its struct and the expression that reads it from `it`.
    Param(String, String, Box<Check>),
    Named(Named),
    /// C++ that is not translated. It is never under a `Not`, so it can stand for "anything".
    Cpp(String),
}

/// A `#[constraint]` that the crate is to have.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Function {
    pub name: String,
    pub words: String,
    /// The parameters after the context, and what it returns.
    pub parameters: &'static str,
    pub output: &'static str,
    pub code: String,
}

/// The check of a constraint that the `.td` files name.
#[derive(Clone, Debug)]
pub(super) struct Named {
    record: RecordId,
    check: Rc<Check>,
    has_cpp: bool,
}

impl PartialEq for Named {
    fn eq(&self, other: &Self) -> bool {
        self.record == other.record
    }
}

impl Eq for Named {}

impl std::hash::Hash for Named {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.record.hash(state);
    }
}

type ItemKey = (Check, Sort, Option<String>);

pub(super) struct Cache {
    /// The first named constraint that has each predicate.
    owners: HashMap<RecordId, RecordId>,
    translated: HashMap<(RecordId, Sort), Check>,
    /// The Rust name of each check that has become an item, and the gaps in it.
    items: HashMap<ItemKey, (String, Vec<Gap>)>,
    /// How many more bytes of C++ may be written out.
    budget: usize,
    depth: usize,
}

/// Longer tuples are not constraints.
const MAX_TUPLE: usize = 12;

impl Cache {
    pub fn new(records: &Records) -> Self {
        let mut owners = HashMap::default();
        for record in records.of_class("Constraint").filter(|record| !record.is_anonymous()) {
            record.record("predicate").map(|it| owners.entry(it.id()).or_insert(record.id()));
        }
        Self {
            owners,
            translated: HashMap::default(),
            items: HashMap::default(),
            budget: 16 << 20,
            depth: 0,
        }
    }

    pub fn is_exhausted(&self) -> bool {
        self.budget == 0
    }

    fn spend(&mut self, bytes: usize) -> bool {
        self.budget = self.budget.saturating_sub(bytes);
        self.budget > 0
    }
}

impl Check {
    pub fn is(name: impl Into<String>) -> Check {
        Check::Is(name.into())
    }

    pub fn of(wrapper: &'static str, inner: Check) -> Check {
        Check::Of(wrapper, Box::new(inner))
    }

    fn never() -> Check {
        Check::Not(Box::new(Check::Any))
    }

    /// A function of the type `ty` or the attribute `attr`.
    pub fn test(sort: Sort, name: &str, words: &str, code: impl Into<String>) -> Check {
        let parameters = if sort == Sort::Type { "ty: Type" } else { "attr: Attribute" };
        let (name, words) = (name.to_owned(), words.to_owned());
        Check::Function(Rc::new(Function {
            name,
            words,
            parameters,
            output: "bool",
            code: code.into(),
        }))
    }

    /// The one type that `code` makes.
    pub fn built(name: &str, words: &str, code: &str) -> Check {
        let (name, words, code) = (name.to_owned(), words.to_owned(), format!("Some({code})"));
        Check::Function(Rc::new(Function {
            name,
            words,
            parameters: "",
            output: "Option<Type>",
            code,
        }))
    }

    fn parts(&self) -> &[Check] {
        match self {
            Check::Of(_, inner) | Check::Not(inner) | Check::Param(_, _, inner) => {
                std::slice::from_ref(inner)
            }
            Check::AnyOf(parts) | Check::AllOf(parts) => parts,
            _ => &[],
        }
    }

    fn size(&self) -> usize {
        1 + self.parts().iter().map(Check::size).sum::<usize>()
    }

    pub fn has_cpp(&self) -> bool {
        match self {
            Check::Cpp(_) => true,
            Check::Named(named) => named.has_cpp,
            _ => self.parts().iter().any(Check::has_cpp),
        }
    }

    /// The check itself, whatever it is called.
    pub fn unnamed(&self) -> &Check {
        if let Check::Named(named) = self { named.check.unnamed() } else { self }
    }

    /// Whether formats and builders can infer the type from it.
    pub fn is_exact(&self) -> bool {
        match self.unnamed() {
            Check::Function(function) => function.output != "bool",
            other => matches!(other, Check::Exact(_)),
        }
    }

    /// The checks that all have to hold.
    pub fn conjuncts(self) -> Vec<Check> {
        match self {
            Check::Any => Vec::new(),
            Check::AllOf(parts) => parts,
            one => vec![one],
        }
    }

    pub fn negated(self) -> Check {
        match self {
            Check::Not(inner) => *inner,
            exact if !exact.has_cpp() => Check::Not(Box::new(exact)),
            Check::Cpp(text) => Check::Cpp(format!("!({text})")),
            _ => Check::Cpp(String::new()),
        }
    }

    pub fn any_of(parts: Vec<Check>) -> Check {
        let mut flat: Vec<Check> = Vec::new();
        let mut seen = foldhash::HashSet::default();
        for part in
            parts.into_iter().flat_map(|it| if let Check::AnyOf(all) = it { all } else { vec![it] })
        {
            match (flat.last_mut(), part) {
                (_, Check::Any) => return Check::Any,
                (Some(Check::Measure(first, all)), Check::Measure(second, more))
                    if *first == second =>
                {
                    all.extend(more)
                }
                (_, part) => flat
                    .extend((part != Check::never() && seen.insert(part.clone())).then_some(part)),
            }
        }
        stock::shorten_any(&mut flat);
        match flat.len() {
            0 => Check::never(),
            1 => flat.remove(0),
            _ => Check::AnyOf(flat),
        }
    }

    pub fn all_of(parts: Vec<Check>) -> Check {
        let mut seen = foldhash::HashSet::default();
        let mut flat: Vec<Check> = parts
            .into_iter()
            .flat_map(Check::conjuncts)
            .filter(|it| seen.insert(it.clone()))
            .collect();
        stock::shorten_all(&mut flat);
        match flat.len() {
            0 => Check::Any,
            1 => flat.remove(0),
            _ => Check::AllOf(flat),
        }
    }
}
