//! The values of TableGen.

use std::ops::Deref;
use std::sync::Arc;

/// The value of a field.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// `?`.
    Unset,
    /// What depends on something unset, such as `!add(?, 1)`.
    Unresolved,
    /// An `int` or a `bit`.
    Int(i64),
    /// `bits<N>`, the lowest first; `None` is an unset bit.
    Bits(Arc<[Option<bool>]>),
    /// A `string` or `code`.
    String(Arc<str>),
    /// A list.
    List(Arc<List>),
    /// `(operator argument:$name, ..)`.
    Dag(Arc<Dag>),
    /// A record.
    Record(RecordId),
}

/// Stands for a record of one [`Records`](super::Records). Earlier records are less.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RecordId(pub(super) u32);

/// The elements of a list.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct List {
    items: Vec<Value>,
    size: Size,
}

/// An operator with arguments.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Dag {
    /// The operator.
    pub operator: Argument,
    /// The arguments.
    pub arguments: Vec<Argument>,
    size: Size,
}

/// A value in a dag, and the name after its colon.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Argument {
    /// The value.
    pub value: Value,
    /// The name, without its `$`.
    pub name: Option<Arc<str>>,
}

/// How large a value is when written out. Parts are shared, so it can be far more than its memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Size {
    pub elements: u64,
    pub depth: usize,
}

impl Size {
    fn of<'a>(parts: impl Iterator<Item = &'a Value>) -> Size {
        parts.map(Value::size).fold(Size { elements: 1, depth: 1 }, |all, part| Size {
            elements: all.elements.saturating_add(part.elements),
            depth: all.depth.max(part.depth + 1),
        })
    }
}

impl Deref for List {
    type Target = [Value];

    fn deref(&self) -> &[Value] {
        &self.items
    }
}

impl Value {
    pub(super) fn list(items: Vec<Value>) -> Value {
        Value::List(Arc::new(List { size: Size::of(items.iter()), items }))
    }

    pub(super) fn dag(operator: Argument, arguments: Vec<Argument>) -> Value {
        let size = Size::of(arguments.iter().chain([&operator]).map(|argument| &argument.value));
        Value::Dag(Arc::new(Dag { operator, arguments, size }))
    }

    pub(super) fn string(text: impl Into<Arc<str>>) -> Value {
        Value::String(text.into())
    }

    pub(super) fn size(&self) -> Size {
        let flat = |bytes: usize| Size { elements: 1 + bytes as u64 / 16, depth: 0 };
        match self {
            Value::List(list) => list.size,
            Value::Dag(dag) => dag.size,
            Value::String(text) => flat(text.len()),
            Value::Bits(bits) => flat(bits.len()),
            _ => flat(0),
        }
    }

    pub(super) fn is_unknown(&self) -> bool {
        matches!(self, Value::Unset | Value::Unresolved)
    }

    /// The number, if this is an integer or bits that are all set.
    pub fn as_int(&self) -> Option<i64> {
        match self {
            Value::Int(number) => Some(*number),
            Value::Bits(bits) if bits.len() <= 64 => {
                bits.iter().rev().try_fold(0, |number, bit| Some(number << 1 | i64::from((*bit)?)))
            }
            _ => None,
        }
    }

    /// The text, if this is a string.
    pub fn as_str(&self) -> Option<&str> {
        if let Value::String(text) = self { Some(text) } else { None }
    }

    /// The elements, if this is a list.
    pub fn as_list(&self) -> Option<&[Value]> {
        if let Value::List(list) = self { Some(list) } else { None }
    }

    /// The dag, if this is one.
    pub fn as_dag(&self) -> Option<&Dag> {
        if let Value::Dag(dag) = self { Some(dag) } else { None }
    }
}
