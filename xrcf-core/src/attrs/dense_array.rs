//! Flat arrays of numbers.

use super::Packed;
use crate::context::{AttrDef, Attribute, Context, Type, impl_children};
use crate::num::{Float, Int};
use crate::types::{builtin_def, require};

/// A flat array of numbers: `array<i32: 1, 2>`.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct DenseArrayAttr {
    pub(crate) numbers: Packed,
    len: usize,
}
impl_children!(for DenseArrayAttr { numbers });
builtin_def!(AttrDef for DenseArrayAttr, "dense_array", "A flat array of numbers.");

impl DenseArrayAttr {
    /// Checks that an array can hold `element`: `i1`, or a number of whole bytes.
    pub(crate) fn verify_element(element: Type) -> Result<(), String> {
        let width = element.number_width().filter(|_| !element.is_index());
        let width = width.ok_or("a dense array holds integers or floats")?;
        require(
            element.int_width() == Some(1) || (width > 0 && width.is_multiple_of(8)),
            "the elements of a dense array must have one bit, or a whole number of bytes",
        )
    }

    fn new(numbers: Packed) -> Self {
        Self { len: numbers.bytes().len().checked_div(numbers.size()).unwrap_or(0), numbers }
    }

    /// An array of integers.
    ///
    /// # Panics
    /// Unless each value has the width of `element`.
    pub fn from_ints(element: Type, values: impl IntoIterator<Item = Int>) -> Self {
        Self::new(Packed::from_bits(element, values))
    }

    /// An array of integers, each truncated or sign-extended to `element`.
    ///
    /// # Panics
    /// Unless `element` is an integer type.
    pub fn from_i64s(element: Type, values: impl IntoIterator<Item = i64>) -> Self {
        let width = element.int_width().expect("misused API: the elements are not integers");
        Self::from_ints(element, values.into_iter().map(|value| Int::new(width, value)))
    }

    /// An array of floats.
    ///
    /// # Panics
    /// Unless each value has the format of `element`.
    pub fn from_floats(element: Type, values: impl IntoIterator<Item = Float>) -> Self {
        Self::new(Packed::from_floats(element, values))
    }

    /// The type of the elements.
    #[inline]
    pub fn element(&self) -> Type {
        self.numbers.ty()
    }

    /// The number of elements.
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there is no element.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The bits of each element.
    pub fn ints(&self) -> impl ExactSizeIterator<Item = Int> + DoubleEndedIterator + Clone {
        (0..self.len).map(|index| self.numbers.bits(index))
    }

    /// The signed reading of the lowest 64 bits of an element.
    ///
    /// # Panics
    /// If `index` is out of range.
    #[inline]
    pub fn i64_at(&self, index: usize) -> i64 {
        // The sizes of an op's lists of operands are read all the time.
        if self.numbers.ty() == Type::I32 {
            return i32::from_le_bytes(self.numbers.bytes().as_chunks().0[index]).into();
        }
        let bits = self.numbers.bits(index);
        bits.to_i64().or_else(|| bits.trunc(64).to_i64()).unwrap_or_default()
    }

    /// Each element, as [`DenseArrayAttr::i64_at`] reads it.
    pub fn i64s(&self) -> impl ExactSizeIterator<Item = i64> + DoubleEndedIterator + Clone {
        (0..self.len).map(|index| self.i64_at(index))
    }

    /// Each element of an array of floats; nothing for an array of integers.
    pub fn floats(&self) -> impl Iterator<Item = Float> + Clone {
        (0..self.len).map_while(|index| self.numbers.float(index))
    }
}

impl Attribute {
    /// `array<i32: ...>`.
    pub fn i32_array(cx: &Context, values: impl IntoIterator<Item = i32>) -> Attribute {
        DenseArrayAttr::from_i64s(Type::I32, values.into_iter().map(i64::from)).intern(cx)
    }
}
