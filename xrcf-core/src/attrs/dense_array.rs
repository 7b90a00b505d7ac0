//! Flat arrays of numbers.

use super::Packed;
use crate::context::{AttrDef, Attribute, Children, Context, Type};
use crate::num::{Float, Int};
use crate::types::{builtin_def, require};

/// A flat array of numbers: `array<i32: 1, 2>`.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct DenseArrayAttr {
    pub(crate) numbers: Packed,
    len: usize,
}
impl Children for DenseArrayAttr {
    fn bulk_size(&self) -> u64 {
        self.numbers.bulk_size().max(self.len as u64)
    }
}
builtin_def!(AttrDef for DenseArrayAttr, "dense_array", "A flat array of numbers.");

impl DenseArrayAttr {
    /// Checks that an array can hold `element`: `i1`, or a number of whole bytes.
    pub(crate) fn verify_element(element: Type) -> Result<(), String> {
        let width = element.number_width().filter(|_| !element.is_index());
        let width = width.ok_or("a dense array holds integers or floats")?;
        require(
            element.int_width() == Some(1) || width.is_multiple_of(8),
            "the elements of a dense array must have one bit, or a whole number of bytes",
        )
    }

    fn pack<T>(
        values: impl IntoIterator<Item = T>,
        pack: impl FnOnce(&mut dyn Iterator<Item = T>) -> Packed,
    ) -> Self {
        // Elements of no bits take no bytes, so they have to be counted.
        let mut len = 0;
        let numbers = pack(&mut values.into_iter().inspect(|_| len += 1));
        Self { numbers, len }
    }

    /// An array of `len` little-endian numbers, each padded to whole bytes.
    pub(crate) fn from_bytes(element: Type, len: usize, bytes: &[u8]) -> Result<Self, String> {
        Self::verify_element(element)?;
        let array = Self { numbers: Packed::new(element, bytes.to_vec()), len };
        let fits = len.checked_mul(array.numbers.size()) == Some(bytes.len());
        require(fits, "the data of a dense array does not have its length").map(|()| array)
    }

    /// An array of integers.
    ///
    /// # Panics
    /// Unless each value has the width of `element`.
    pub fn from_ints(element: Type, values: impl IntoIterator<Item = Int>) -> Self {
        Self::pack(values, |values| Packed::from_bits(element, values))
    }

    /// An array of integers, each truncated or sign-extended to `element`.
    ///
    /// # Panics
    /// Unless `element` is an integer type.
    pub fn from_i64s(element: Type, values: impl IntoIterator<Item = i64>) -> Self {
        let width = element.int_width().expect("misused API: the elements are not integers");
        let values = values.into_iter();
        let numbers = match width {
            32 => Packed::from_words(element, values.map(|value| (value as i32).to_le_bytes())),
            64 => Packed::from_words(element, values.map(i64::to_le_bytes)),
            _ => return Self::from_ints(element, values.map(|value| Int::new(width, value))),
        };
        Self { len: numbers.bytes().len() / numbers.size(), numbers }
    }

    /// An array of floats.
    ///
    /// # Panics
    /// Unless each value has the format of `element`.
    pub fn from_floats(element: Type, values: impl IntoIterator<Item = Float>) -> Self {
        Self::pack(values, |values| Packed::from_floats(element, values))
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
        // The sizes of an op's lists and the offsets of its slices are read all the time.
        match self.numbers.ty() {
            Type::I32 => i32::from_le_bytes(self.numbers.bytes().as_chunks().0[index]).into(),
            Type::I64 => i64::from_le_bytes(self.numbers.bytes().as_chunks().0[index]),
            _ => self.low_bits(index),
        }
    }

    #[inline(never)]
    fn low_bits(&self, index: usize) -> i64 {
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
