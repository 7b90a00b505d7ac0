//! Loops: what they count, and what they carry from round to round.

use crate::interface;
use crate::ir::{Builder, Ir, Region, Value};

/// A bound or the step of a [`Counter`].
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum Bound {
    /// A number that the op itself holds.
    Constant(i64),
    /// A value from outside the loop.
    Value(Value),
    /// Something else, such as the least of several expressions.
    Other,
}

impl From<Value> for Bound {
    fn from(value: Value) -> Self {
        Bound::Value(value)
    }
}

impl From<i64> for Bound {
    fn from(number: i64) -> Self {
        Bound::Constant(number)
    }
}

/// A loop's variable, which goes from `lower` up to, but not including, `upper`.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct Counter {
    /// The block argument that holds it.
    pub variable: Value,
    /// Its first value.
    pub lower: Bound,
    /// The loop ends when it gets here, or beyond.
    pub upper: Bound,
    /// What each round adds to it, which is positive.
    pub step: Bound,
    /// Whether these are unsigned numbers.
    pub is_unsigned: bool,
}

impl Counter {
    /// A counter of signed numbers.
    pub fn new(
        variable: Value,
        lower: impl Into<Bound>,
        upper: impl Into<Bound>,
        step: impl Into<Bound>,
    ) -> Self {
        let (lower, upper, step) = (lower.into(), upper.into(), step.into());
        Counter { variable, lower, upper, step, is_unsigned: false }
    }

    /// Sets [`is_unsigned`](Self::is_unsigned).
    pub fn with_unsigned(self, is_unsigned: bool) -> Self {
        Counter { is_unsigned, ..self }
    }
}

/// A value that one round of a loop hands to the next.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct Carried {
    /// What the first round gets.
    pub init: Value,
    /// The block argument that holds it when a round starts.
    pub argument: Value,
    /// What the next round gets.
    pub next: Value,
    /// The loop's result that is its last value, if there is one.
    pub result: Option<Value>,
}

impl Carried {
    /// The fields, in order.
    pub fn new(init: Value, argument: Value, next: Value, result: Option<Value>) -> Self {
        Carried { init, argument, next, result }
    }
}

/// An op that runs some of its regions again and again.
#[interface(needs(regions = 1..))]
pub trait LoopLike {
    /// The regions that repeat. By default, all do.
    fn loop_regions(self, ir: &Ir) -> &[Region] {
        self.regions(ir)
    }

    /// Its induction variables with their bounds and steps, outermost first. By default, none.
    fn counters(self, _ir: &Ir) -> Vec<Counter> {
        Vec::new()
    }

    /// The values that go from each round to the next. By default, none.
    fn carried_values(self, _ir: &Ir) -> Vec<Carried> {
        Vec::new()
    }

    /// Makes it carry one more value, in place; the new value comes last, and has a result.
    ///
    /// It starts as `init`. `next` gets a builder at the end of the round and the value so far, and
    /// returns the one for the next round. A loop that cannot do this returns `None`, unchanged.
    fn add_carried_value(
        self,
        _ir: &mut Ir,
        _init: Value,
        _next: &mut dyn FnMut(&mut Builder<'_>, Value) -> Value,
    ) -> Option<Carried> {
        None
    }
}
