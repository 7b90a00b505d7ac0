//! Numbers of one type, packed into little-endian bytes.

use smallvec::SmallVec;

use super::{FloatAttr, IntegerAttr};
use crate::context::{AttrDef, Attribute, Children, Context, Type};
use crate::num::{Float, Int};

/// Each number takes a whole number of bytes, and the bits past its width are zero.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub(crate) struct Packed {
    ty: Type,
    width: u32,
    /// Most are the sizes of an op's lists or a few indices, which then need no allocation.
    bytes: SmallVec<[u8; 16]>,
}

impl Children for Packed {
    fn bulk_size(&self) -> u64 {
        self.bytes.len() as u64
    }
}

impl Packed {
    pub(super) fn new(ty: Type, mut bytes: Vec<u8>) -> Self {
        let width = ty.number_width().expect("misused API: the elements are not numbers");
        if !width.is_multiple_of(8) {
            let size = width.div_ceil(8) as usize;
            for last in bytes.iter_mut().skip(size - 1).step_by(size) {
                *last &= (1 << (width % 8)) - 1;
            }
        }
        Self { ty, width, bytes: bytes.into() }
    }

    /// Packs integers of a whole number of bytes, each given as its little-endian bytes.
    #[inline]
    pub(super) fn from_words<const N: usize>(
        ty: Type,
        mut words: impl Iterator<Item = [u8; N]>,
    ) -> Self {
        // A first few are gathered in place, which spares a call to copy each.
        let (mut first, mut length) = ([0; 16], 0);
        for (place, word) in first.as_chunks_mut().0.iter_mut().zip(&mut words) {
            (*place, length) = (word, length + N);
        }
        let mut bytes = SmallVec::from_buf_and_len(first, length);
        if length == first.len() {
            words.for_each(|word| bytes.extend_from_slice(&word));
        }
        Self { ty, width: 8 * N as u32, bytes }
    }

    /// Packs the bit patterns of integers or floats.
    pub(super) fn from_bits(ty: Type, values: impl IntoIterator<Item = Int>) -> Self {
        let (mut packed, mut other) = (Self::new(ty, Vec::new()), Vec::new());
        for value in values {
            assert_eq!(value.width(), packed.width, "misused API: an element has another width");
            match value.to_i64() {
                Some(small) if packed.width == 32 => {
                    packed.bytes.extend(i32::to_le_bytes(small as i32))
                }
                Some(small) if packed.width == 64 => packed.bytes.extend(small.to_le_bytes()),
                _ => {
                    value.write_le_bytes(&mut other);
                    packed.bytes.extend(other.drain(..));
                }
            }
        }
        packed
    }

    pub(super) fn from_floats(ty: Type, values: impl IntoIterator<Item = Float>) -> Self {
        let bits = values.into_iter().map(|value| {
            let format = value.format();
            assert_eq!(Some(format), ty.as_float(), "misused API: an element has another format");
            Int::from_u128(format.bit_width(), value.to_bits())
        });
        Self::from_bits(ty, bits)
    }

    pub(crate) fn ty(&self) -> Type {
        self.ty
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The number of bytes in one number.
    #[inline]
    pub(super) fn size(&self) -> usize {
        self.width.div_ceil(8) as usize
    }

    /// Drops all but the first `count` numbers, if the rest only repeat them.
    pub(super) fn collapse_repeats(&mut self, count: usize) -> bool {
        let (bytes, period) = (&mut self.bytes, count * self.width.div_ceil(8) as usize);
        let repeats = !bytes.is_empty() && bytes[period..] == bytes[..bytes.len() - period];
        if repeats {
            bytes.truncate(period);
        }
        bytes.shrink_to_fit();
        repeats
    }

    #[inline]
    pub(crate) fn bits(&self, index: usize) -> Int {
        Int::from_le_bytes(self.width, &self.bytes[index * self.size()..][..self.size()])
    }

    pub(crate) fn float(&self, index: usize) -> Option<Float> {
        Some(Float::from_bits(self.ty.as_float()?, self.bits(index).to_u128()?))
    }

    pub(super) fn attribute(&self, cx: &Context, index: usize) -> Attribute {
        match self.float(index) {
            Some(value) => FloatAttr::new(value).intern(cx),
            None => IntegerAttr { value: self.bits(index), ty: self.ty }.intern(cx),
        }
    }
}
