//! Numbers that an op either holds or takes as operands.

use crate::define::messages::counted;
use crate::diagnostic::Result;
use crate::ensure;
use crate::ir::{Ir, Op, Value};
use crate::types::DYNAMIC;

/// A size, an offset or a stride: a number, or a value of type `index`.
///
/// An op stores a list of them as an array of numbers, and an operand for each [`DYNAMIC`] in that.
/// [`DynamicIndexList`](super::DynamicIndexList) is its syntax, and has an example.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Mixed {
    /// A number other than [`DYNAMIC`].
    Static(i64),
    /// A value.
    Dynamic(Value),
}

impl From<i64> for Mixed {
    fn from(number: i64) -> Self {
        Mixed::Static(number)
    }
}

impl From<Value> for Mixed {
    fn from(value: Value) -> Self {
        Mixed::Dynamic(value)
    }
}

impl Mixed {
    /// The list that an op stores as `values` and `statics`.
    ///
    /// # Panics
    ///
    /// If there are too few values; [`verify`](Self::verify) rules that out.
    pub fn join(values: &[Value], statics: &[i64]) -> Vec<Mixed> {
        let mut values = values.iter();
        let item = |number: &i64| match *number {
            DYNAMIC => Mixed::Dynamic(*values.next().expect("misused API: a `?` has no value")),
            number => Mixed::Static(number),
        };
        statics.iter().map(item).collect()
    }

    /// The operands and the numbers that store `list`.
    pub fn split(list: &[Mixed]) -> (Vec<Value>, Vec<i64>) {
        (list.iter().filter_map(|item| item.as_value()).collect(), Self::statics(list))
    }

    /// The numbers, with [`DYNAMIC`] for each value.
    pub fn statics(list: &[Mixed]) -> Vec<i64> {
        list.iter().map(|item| item.to_static()).collect()
    }

    /// Checks that `op` has one of `values` for each [`DYNAMIC`] in `statics`. A message calls the
    /// list `name`.
    pub fn verify(ir: &Ir, op: Op, name: &str, values: &[Value], statics: &[i64]) -> Result {
        let wanted = super::dynamic_count(statics);
        let given = values.len();
        ensure!(
            given == wanted,
            op,
            ir,
            "needs {} for its {name}, but has {given}",
            counted(wanted, "operand")
        );
        Ok(())
    }

    /// The number, or [`DYNAMIC`] for a value.
    pub fn to_static(self) -> i64 {
        if let Mixed::Static(number) = self { number } else { DYNAMIC }
    }

    /// The value, if it is one.
    pub fn as_value(self) -> Option<Value> {
        if let Mixed::Dynamic(value) = self { Some(value) } else { None }
    }

    /// The number, also if it is the result of a constant op.
    pub fn constant(self, ir: &Ir) -> Option<i64> {
        match self {
            Mixed::Static(number) => Some(number),
            Mixed::Dynamic(value) => value.constant_i64(ir),
        }
    }

    /// The same, with the result of a constant op turned into its number.
    #[must_use]
    pub fn folded(self, ir: &Ir) -> Mixed {
        self.constant(ir).filter(|number| *number != DYNAMIC).map_or(self, Mixed::Static)
    }

    /// Whether the two are the same value or the same number.
    pub fn equals(self, ir: &Ir, other: impl Into<Mixed>) -> bool {
        self.folded(ir) == other.into().folded(ir)
    }
}
