//! Where the values of each field are among all of an op, and the attributes that store their sizes.

use std::ops::Range;

use super::schema::{Arity, OpSchema, ValueField, ValueFields};
use crate::attrs::DenseArrayAttr;
use crate::context::{Attribute, Context, Extension, Type};
use crate::parse::CompleteGenericHook;

/// The sizes that a slot holds.
#[inline]
pub(crate) fn sizes_in(
    cx: &Context,
    attr: Option<Attribute>,
) -> impl ExactSizeIterator<Item = i64> + Clone {
    size_bytes(cx, attr).iter().map(|&size| i32::from_le_bytes(size).into())
}

/// A size as its attribute stores it.
pub(crate) type Size = [u8; 4];

#[inline]
fn size_bytes(cx: &Context, attr: Option<Attribute>) -> &[Size] {
    let array = attr.and_then(|attr| attr.get::<DenseArrayAttr>(cx));
    array.filter(|it| it.element() == Type::I32).map_or(&[], |it| it.numbers.bytes().as_chunks().0)
}

pub(crate) fn sizes_attr(
    cx: &Context,
    sizes: impl IntoIterator<Item = usize>,
) -> Option<Attribute> {
    Some(Attribute::i32_array(cx, sizes.into_iter().map(|size| size as i32)))
}

/// As in MLIR, the generic form of an op without operands need not give the sizes of their fields.
pub const IMPLY_SIZES: Extension = Extension::new(&CompleteGenericHook(|cx, state| {
    let fields = &OpSchema::of(state.info).operands;
    if let Some(slot) = fields.sizes.filter(|_| state.operands.is_empty()) {
        let slot = &mut state.slots[usize::from(slot)];
        *slot = slot.or_else(|| sizes_attr(cx, fields.fields.iter().map(|_| 0)));
    }
}));

impl ValueFields {
    /// The `fields`, and the slot that stores their sizes.
    pub const fn new(fields: &'static [ValueField], sizes: Option<u8>) -> Self {
        let (mut varying, mut most, mut index) = (0, fields.len(), 0);
        let mut has_nested = false;
        while index < fields.len() {
            has_nested |= matches!(fields[index].arity, Arity::Nested(_));
            match fields[index].arity {
                Arity::One => {}
                Arity::Optional => varying += 1,
                Arity::Variadic | Arity::Nested(_) => (varying, most) = (varying + 1, usize::MAX),
            }
            index += 1;
        }
        Self { fields, sizes, varying, most, has_nested }
    }

    /// The least and the most values.
    #[inline]
    pub(crate) const fn count(&self) -> (usize, usize) {
        (self.fields.len() - self.varying, self.most)
    }

    /// Whether a slot holds the sizes of the fields, or of the lists in one.
    #[inline]
    pub(crate) fn has_sizes(&self) -> bool {
        self.sizes.is_some() || self.has_nested
    }

    /// How many of `total` values each field that varies has, if they are equally long.
    #[inline]
    fn share(&self, total: usize) -> usize {
        let rest = total.saturating_sub(self.count().0);
        // Dividing is slow, and seldom needed.
        if self.varying > 1 { rest / self.varying } else { rest }
    }

    /// Calls `visit` on each field with its part of `rest`, the values of an op whose sizes have been
    /// verified.
    #[inline(always)]
    pub(crate) fn try_for_each<'a, T, E>(
        &self,
        cx: &Context,
        slots: &[Option<Attribute>],
        mut rest: &'a [T],
        mut visit: impl FnMut(&'static ValueField, &'a [T]) -> Result<(), E>,
    ) -> Result<(), E> {
        if self.varying == 0 && self.sizes.is_none() {
            for (field, value) in self.fields.iter().zip(rest) {
                visit(field, std::slice::from_ref(value))?;
            }
            return Ok(());
        }
        let stored = self.sizes.map(|slot| size_bytes(cx, slots[usize::from(slot)]));
        let share = self.share(rest.len());
        for (index, field) in self.fields.iter().enumerate() {
            let size = match (stored, field.arity) {
                (None, Arity::One) => 1,
                (None, _) => share,
                (Some(all), _) => all.get(index).map_or(0, |&it| i32::from_le_bytes(it) as usize),
            };
            visit(field, rest.split_off(..size).unwrap_or_default())?;
        }
        Ok(())
    }

    /// Where a field is among `total` values, if the fields that vary are equally long.
    #[inline]
    pub(crate) fn even_range(&self, total: usize, field: usize) -> Range<usize> {
        if self.varying == 0 {
            return field..field + 1;
        }
        let share = self.share(total);
        let mut range = 0..0;
        for field in &self.fields[..=field] {
            range = range.end..range.end + if field.arity == Arity::One { 1 } else { share };
        }
        range
    }

    /// The size of each field, if a slot holds them.
    #[inline(always)]
    pub(crate) fn stored_sizes<'c>(
        &self,
        cx: &'c Context,
        slots: &[Option<Attribute>],
    ) -> &'c [Size] {
        self.sizes.map_or(&[], |slot| size_bytes(cx, slots[usize::from(slot)]))
    }

    /// Where a field is among the `total` values of a verified op, which has `stored` these sizes.
    #[inline(always)]
    pub(crate) fn range(&self, stored: &[Size], total: usize, field: usize) -> Range<usize> {
        if self.sizes.is_none() {
            return self.even_range(total, field);
        }
        let mut range = 0..0_usize;
        for index in 0..field + 1 {
            let size = stored.get(index).map_or(0, |&size| i32::from_le_bytes(size) as usize);
            range = range.end..range.end.wrapping_add(size);
        }
        range
    }

    /// Whether a list can change its length while the others keep theirs.
    #[inline]
    pub(crate) fn has_free_sizes(&self) -> bool {
        self.varying < 2 || self.sizes.is_some()
    }

    /// Whether fields of these sizes can be told apart again. Without stored sizes, lists have to be equal.
    #[inline]
    pub(crate) fn can_hold(&self, size: impl Fn(usize) -> usize) -> bool {
        if self.has_free_sizes() {
            return true;
        }
        let varying = self.fields.iter().enumerate().filter(|(_, it)| it.arity != Arity::One);
        let mut sizes = varying.map(|(index, _)| size(index));
        sizes.next().is_none_or(|first| sizes.all(|other| other == first))
    }

    /// Fills the slots that hold sizes, given the size of each field.
    #[inline]
    pub(crate) fn store_sizes(
        &self,
        cx: &Context,
        slots: &mut [Option<Attribute>],
        size: impl Fn(usize) -> usize,
    ) {
        if !self.has_sizes() {
            return;
        }
        if let Some(slot) = self.sizes {
            slots[usize::from(slot)] = sizes_attr(cx, (0..self.fields.len()).map(size));
        }
        for field in self.fields {
            if let Arity::Nested(slot) = field.arity {
                let slot = &mut slots[usize::from(slot)];
                *slot = slot.or_else(|| sizes_attr(cx, []));
            }
        }
    }
}
