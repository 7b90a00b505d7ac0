//! Vectors and tensors of constants, with every element given.

use std::borrow::Cow;

use super::{Packed, StringAttr};
use crate::context::{AttrDef, Attribute, Context, Name, Type, impl_children};
use crate::num::{Float, Int};
use crate::types::{ComplexType, builtin_def};

/// A constant of a shaped type: `dense<[1, 2]> : tensor<2xi32>`.
///
/// The elements are in row-major order. They are numbers, complex numbers (two numbers each), or,
/// for any other element type, strings. If all are equal the attribute is a *splat*, and stores
/// just one. Each constructor takes either all the elements or that one.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct DenseElementsAttr {
    pub(super) ty: Type,
    len: usize,
    is_splat: bool,
    is_complex: bool,
    pub(crate) numbers: Option<Packed>,
    strings: Vec<Name>,
}
impl_children!(for DenseElementsAttr { numbers, strings, ty });
builtin_def!(AttrDef for DenseElementsAttr, "dense", "A constant of a shaped type.");

impl DenseElementsAttr {
    /// The number of elements in a constant of type `ty`, or why there can be no such constant.
    pub(crate) fn count_for(cx: &Context, ty: Type) -> Result<usize, String> {
        let shape = ty.shape(cx).filter(|shape| shape.iter().all(|&size| size >= 0));
        shape.ok_or("the type of elements must be a vector, tensor or memref of static shape")?;
        let count = ty.element_count(cx).and_then(|count| usize::try_from(count).ok());
        count.ok_or_else(|| "the type has too many elements to count".to_owned())
    }

    /// The type of each number in a constant of type `ty`; `None` if it holds strings.
    pub(crate) fn number_type_for(cx: &Context, ty: Type) -> Option<Type> {
        let element = ty.element_or_self(cx);
        let number = element.get::<ComplexType>(cx).map_or(element, |complex| complex.element);
        number.is_number().then_some(number)
    }

    fn require_numbers(cx: &Context, ty: Type) -> Result<Type, String> {
        Self::number_type_for(cx, ty).ok_or_else(|| "the elements are not numbers".to_owned())
    }

    fn from_packed(cx: &Context, ty: Type, mut numbers: Packed) -> Result<Self, String> {
        let len = Self::count_for(cx, ty)?;
        let is_complex = ty.element_or_self(cx).is::<ComplexType>(cx);
        let parts = if is_complex { 2 } else { 1 };
        let (given, size) = (numbers.bytes().len(), numbers.size() * parts);
        if given != size && Some(given) != size.checked_mul(len) {
            return Err(format!(
                "the data has {given} bytes, but the type has {len} elements of {size} bytes"
            ));
        }
        let is_splat = numbers.collapse_repeats(parts);
        Ok(Self { ty, len, is_splat, is_complex, numbers: Some(numbers), strings: Vec::new() })
    }

    /// A constant from the bits of its numbers.
    ///
    /// # Panics
    /// If a value has another width than the numbers of `ty`.
    pub fn from_ints(
        cx: &Context,
        ty: Type,
        values: impl IntoIterator<Item = Int>,
    ) -> Result<Self, String> {
        Self::from_packed(cx, ty, Packed::from_bits(Self::require_numbers(cx, ty)?, values))
    }

    /// A constant of floats.
    ///
    /// # Panics
    /// If a value has another format than the numbers of `ty`.
    pub fn from_floats(
        cx: &Context,
        ty: Type,
        values: impl IntoIterator<Item = Float>,
    ) -> Result<Self, String> {
        Self::from_packed(cx, ty, Packed::from_floats(Self::require_numbers(cx, ty)?, values))
    }

    /// A constant from little-endian numbers, each padded to whole bytes; `i1` too.
    pub fn from_bytes(cx: &Context, ty: Type, bytes: Vec<u8>) -> Result<Self, String> {
        Self::from_packed(cx, ty, Packed::new(Self::require_numbers(cx, ty)?, bytes))
    }

    /// A constant from the bytes of its hexadecimal form, `dense<"0x...">`. That differs from
    /// [`DenseElementsAttr::from_bytes`] in packing eight elements of one bit into a byte.
    pub(crate) fn from_hex_form(cx: &Context, ty: Type, bytes: Vec<u8>) -> Result<Self, String> {
        if ty.element_width(cx) != Some(1) || matches!(bytes[..], [0 | 0xFF]) {
            return Self::from_bytes(cx, ty, bytes);
        }
        let len = Self::count_for(cx, ty)?;
        if bytes.len() != len.div_ceil(8) {
            return Err(format!("the data has {} bytes, but the type has {len} bits", bytes.len()));
        }
        Self::from_bytes(cx, ty, (0..len).map(|bit| bytes[bit / 8] >> (bit % 8) & 1).collect())
    }

    /// A constant of strings.
    pub fn from_strings(cx: &Context, ty: Type, mut strings: Vec<Name>) -> Result<Self, String> {
        let (len, given) = (Self::count_for(cx, ty)?, strings.len());
        if Self::number_type_for(cx, ty).is_some() {
            return Err("the elements are numbers, not strings".to_owned());
        }
        if given != 1 && given != len {
            return Err(format!("there are {given} strings, but the type has {len} elements"));
        }
        let is_splat = given > 0 && strings.iter().all(|&string| string == strings[0]);
        if is_splat {
            strings.truncate(1);
        }
        Ok(Self { ty, len, is_splat, is_complex: false, numbers: None, strings })
    }

    /// A constant from integer or float attributes of the type of its numbers, or from strings.
    pub fn from_attrs(cx: &Context, ty: Type, values: &[Attribute]) -> Result<Self, String> {
        let mismatch = || "an element does not have the element type".to_owned();
        let Some(number) = Self::number_type_for(cx, ty) else {
            let strings: Option<_> = values.iter().map(|value| value.as_name(cx)).collect();
            return Self::from_strings(cx, ty, strings.ok_or_else(mismatch)?);
        };
        let is_number =
            |value: &Attribute| value.as_int(cx).is_some() || value.as_float(cx).is_some();
        if !values.iter().all(|value| is_number(value) && value.ty(cx) == Some(number)) {
            Err(mismatch())
        } else if number.as_float().is_some() {
            Self::from_floats(cx, ty, values.iter().filter_map(|value| value.as_float(cx)))
        } else {
            Self::from_ints(cx, ty, values.iter().filter_map(|value| value.as_int(cx).cloned()))
        }
    }

    /// The shaped type.
    #[inline]
    pub fn ty(&self) -> Type {
        self.ty
    }

    /// The number of elements that the type has.
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether the type has no element.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Whether one stored element stands for all.
    #[inline]
    pub fn is_splat(&self) -> bool {
        self.is_splat
    }

    /// Whether each element is two numbers.
    pub fn is_complex(&self) -> bool {
        self.is_complex
    }

    /// The number of elements that are stored: 1 for a splat. Loop over these, because a splat's
    /// type may be huge.
    #[inline]
    pub fn stored_len(&self) -> usize {
        if self.is_splat { 1 } else { self.len }
    }

    /// The stored numbers in the layout of [`DenseElementsAttr::from_bytes`].
    pub fn bytes(&self) -> &[u8] {
        self.numbers.as_ref().map_or(&[], Packed::bytes)
    }

    /// The stored numbers in the layout of [`DenseElementsAttr::from_hex_form`].
    pub(crate) fn hex_form(&self) -> Cow<'_, [u8]> {
        let width = self.numbers.as_ref().and_then(|numbers| numbers.ty().number_width());
        if width != Some(1) || self.is_complex {
            return self.bytes().into();
        }
        let pack = |bits: &[u8]| bits.iter().rfold(0, |byte, bit| byte << 1 | bit);
        self.bytes().chunks(8).map(pack).collect()
    }

    /// The stored strings.
    pub fn strings(&self) -> &[Name] {
        &self.strings
    }

    /// Where number `index` is stored. The parts of a complex element count separately.
    #[inline]
    fn locate(&self, index: usize) -> Option<(&Packed, usize)> {
        let parts = if self.is_complex { 2 } else { 1 };
        let stored = if self.is_splat { index % parts } else { index };
        self.numbers.as_ref().filter(|_| stored / parts < self.stored_len()).zip(Some(stored))
    }

    /// Integer number `index`. The parts of a complex element count separately, and a splat
    /// answers for every index.
    #[inline]
    pub fn int_at(&self, index: usize) -> Option<Int> {
        let (numbers, stored) = self.locate(index)?;
        numbers.ty().as_float().is_none().then(|| numbers.bits(stored))
    }

    /// Float number `index`, counted as for [`DenseElementsAttr::int_at`].
    #[inline]
    pub fn float_at(&self, index: usize) -> Option<Float> {
        let (numbers, stored) = self.locate(index)?;
        numbers.float(stored)
    }

    fn number_count(&self) -> usize {
        if self.is_complex { self.len.saturating_mul(2) } else { self.len }
    }

    /// Every integer, with a splat repeated; nothing if the elements are of another kind.
    pub fn ints(&self) -> impl Iterator<Item = Int> + Clone {
        (0..self.number_count()).map_while(|index| self.int_at(index))
    }

    /// Every float, with a splat repeated; nothing if the elements are of another kind.
    pub fn floats(&self) -> impl Iterator<Item = Float> + Clone {
        (0..self.number_count()).map_while(|index| self.float_at(index))
    }

    /// Element `index` as an integer, a float, a string, or an array of two numbers. A splat
    /// answers for every index.
    pub fn attr_at(&self, cx: &Context, index: usize) -> Option<Attribute> {
        let index = if self.is_splat { 0 } else { index };
        let number = |index| self.locate(index).map(|(numbers, at)| numbers.attribute(cx, at));
        if self.is_complex {
            let real = index.checked_mul(2)?;
            Some(Attribute::array(cx, [number(real)?, number(real + 1)?]))
        } else if let Some(&value) = self.strings.get(index) {
            Some(StringAttr { value, ty: self.ty.element_or_self(cx) }.intern(cx))
        } else {
            number(index)
        }
    }
}

impl Attribute {
    /// The constant of type `ty` in which every element is `scalar`: a splat if `ty` is shaped,
    /// and otherwise `scalar` itself. `None` if the types do not fit or the shape is not static.
    pub fn splat(cx: &Context, ty: Type, scalar: Attribute) -> Option<Attribute> {
        if !ty.is_shaped(cx) {
            return (scalar.ty(cx) == Some(ty)).then_some(scalar);
        }
        Some(DenseElementsAttr::from_attrs(cx, ty, &[scalar]).ok()?.intern(cx))
    }

    /// The bits of an integer, or of the element of a splat of integers.
    #[inline]
    pub fn as_splat_int(self, cx: &Context) -> Option<Int> {
        self.as_int(cx).cloned().or_else(|| self.as_real_splat(cx)?.int_at(0))
    }

    /// Whether this is an integer, or dense integers, and `test` holds for each.
    pub fn all_ints(self, cx: &Context, test: impl Fn(&Int) -> bool) -> bool {
        match self.get::<DenseElementsAttr>(cx) {
            Some(dense) if dense.ty().element_or_self(cx).int_width().is_some() => {
                dense.ints().take(dense.stored_len()).all(|each| test(&each))
            }
            _ => self.as_int(cx).is_some_and(test),
        }
    }

    /// The number of a float, or of the element of a splat of floats.
    #[inline]
    pub fn as_splat_float(self, cx: &Context) -> Option<Float> {
        self.as_float(cx).or_else(|| self.as_real_splat(cx)?.float_at(0))
    }

    fn as_real_splat(self, cx: &Context) -> Option<&DenseElementsAttr> {
        self.get::<DenseElementsAttr>(cx).filter(|dense| dense.is_splat && !dense.is_complex)
    }
}
