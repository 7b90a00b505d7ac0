//! Reads and writes the bytes of a value as another type, as a union does.

use xrcf_core::prelude::*;

use crate::{
    BitcastOp, ConstantOp, DataLayout, FreezeOp, IntToPtrOp, LShrOp, OrOp, PointerType, PtrToIntOp,
    ShlOp, TruncOp, ZExtOp,
};

/// LLVM's back ends are slow on wider integers.
const MOST_BITS: u64 = 512;

/// The integer that has all the bits of `ty` in memory, if the two can be cast to each other.
pub(super) fn integer_for(cx: &Context, layout: DataLayout<'_>, ty: Type) -> Option<Type> {
    let element = ty.element_or_self(cx);
    // The pointers of other address spaces need not be numbers.
    let is_opaque =
        element.get::<PointerType>(cx).is_some_and(|it| it.address_space != 0 || element != ty);
    let bits = layout.bit_width(ty).filter(|bits| (8..=MOST_BITS).contains(bits))?;
    (!is_opaque && layout.bit_width(element)?.is_multiple_of(8)).then(|| Type::int(bits as u32))
}

pub(super) fn cast(builder: &mut Builder<'_>, value: Value, ty: Type) -> Value {
    match value.ty(builder) {
        own if own == ty => value,
        own if own.is::<PointerType>(builder) => PtrToIntOp::create(builder, (value, ty)),
        _ if ty.is::<PointerType>(builder) => IntToPtrOp::create(builder, (value, ty)),
        _ => BitcastOp::create(builder, (value, ty)),
    }
}

/// `value` as the integer `ty`. In memory each byte is poison or not by itself, but an integer is
/// poison as a whole. So a vector is frozen first, and so is a value that `is_merged` with another.
fn bits_of(builder: &mut Builder<'_>, mut value: Value, ty: Type, is_merged: bool) -> Value {
    // The lanes that were cast from one number are all poison, or none is.
    let origin = value.defined_by::<BitcastOp>(builder).map_or(value, |op| op.arg(builder));
    let may_spread =
        is_merged || [value, origin].iter().all(|it| it.ty(builder).is_shaped(builder));
    if may_spread && value.constant_int(builder).is_none() {
        value = FreezeOp::build().arg(value).create(builder);
    }
    cast(builder, value, ty)
}

/// A value of one type at the start of the memory of another.
#[derive(Clone, Copy)]
pub(super) struct Overlay {
    /// The types of the part and of the whole, each with its integer.
    part: [Type; 2],
    whole: [Type; 2],
    /// How many bits of the whole are less significant than the part.
    below: u32,
    /// How many are not in the part.
    others: u32,
}

impl Overlay {
    pub fn new(ir: &Ir, op: Op, part: Type, whole: Type) -> Option<Self> {
        let layout = DataLayout::around(ir, op);
        let [part, whole] = [part, whole].map(|ty| Some([ty, integer_for(ir, layout, ty)?]));
        let (part, whole) = part.zip(whole)?;
        let others = whole[1].int_width()?.checked_sub(part[1].int_width()?)?;
        Some(Overlay {
            part,
            whole,
            below: if layout.is_big_endian() { others } else { 0 },
            others,
        })
    }

    pub fn is_partial(self) -> bool {
        self.others > 0
    }

    pub fn read(self, builder: &mut Builder<'_>, whole: Value) -> Value {
        let mut bits = bits_of(builder, whole, self.whole[1], false);
        if self.is_partial() {
            bits = shift(builder, bits, -i64::from(self.below));
            bits = TruncOp::create(builder, (bits, self.part[1]));
        }
        cast(builder, bits, self.part[0])
    }

    /// The new whole. `old` is needed only if the overlay is partial.
    pub fn write(self, builder: &mut Builder<'_>, part: Value, old: Option<Value>) -> Value {
        let mut bits = bits_of(builder, part, self.part[1], old.is_some());
        if let Some(old) = old {
            bits = ZExtOp::create(builder, (bits, self.whole[1]));
            bits = shift(builder, bits, self.below.into());
            // Shifting the old part out and back clears it.
            let width = i64::from(self.part[1].int_width().unwrap_or(0));
            let outwards = if self.below == 0 { -width } else { width };
            let old = bits_of(builder, old, self.whole[1], true);
            let rest = [outwards, -outwards].into_iter().fold(old, |it, by| shift(builder, it, by));
            bits = OrOp::create(builder, (rest, bits));
        }
        cast(builder, bits, self.whole[0])
    }
}

/// Shifts to the left, or for a negative amount to the right.
fn shift(builder: &mut Builder<'_>, bits: Value, by: i64) -> Value {
    if by == 0 {
        return bits;
    }
    let ty = bits.ty(builder);
    let amount = ConstantOp::int(builder, ty, by.abs());
    if by > 0 {
        ShlOp::create(builder, (bits, amount))
    } else {
        LShrOp::create(builder, (bits, amount))
    }
}
