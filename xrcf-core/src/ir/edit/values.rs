//! Values in the shape that suits the caller.

use crate::ir::Value;

/// None, one or several values: `()`, a [`Value`], an array or a `Vec` of them.
///
/// A helper that builds a loop or a conditional gives them back in the shape that it got them in.
pub trait Values {
    /// The values, in order.
    fn as_values(&self) -> &[Value];

    /// The opposite of [`as_values`](Self::as_values). It panics if their number does not fit.
    fn from_values(values: &[Value]) -> Self;
}

impl Values for () {
    fn as_values(&self) -> &[Value] {
        &[]
    }

    fn from_values(values: &[Value]) -> Self {
        let [] = Values::from_values(values);
    }
}

impl Values for Value {
    fn as_values(&self) -> &[Value] {
        std::slice::from_ref(self)
    }

    fn from_values(values: &[Value]) -> Self {
        let [value] = Values::from_values(values);
        value
    }
}

impl<const N: usize> Values for [Value; N] {
    fn as_values(&self) -> &[Value] {
        self
    }

    fn from_values(values: &[Value]) -> Self {
        let count = values.len();
        values.try_into().unwrap_or_else(|_| panic!("misused API: {count} values instead of {N}"))
    }
}

impl Values for Vec<Value> {
    fn as_values(&self) -> &[Value] {
        self
    }

    fn from_values(values: &[Value]) -> Self {
        values.to_vec()
    }
}
