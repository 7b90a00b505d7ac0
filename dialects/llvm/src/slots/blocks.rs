//! Copying and filling slots.

use xrcf_core::attrs::{DictionaryAttr, IntegerAttr};
use xrcf_core::for_ops;
use xrcf_core::interfaces::{Extent, Part, SlotUse, SlotUser};
use xrcf_core::prelude::*;

use super::alignment_at;
use super::bits::{cast, integer_for};
use crate::{
    ArrayType, ConstantOp, DataLayout, GEPOp, LoadOp, MemcpyInlineOp, MemcpyOp, MemmoveOp,
    MemsetInlineOp, MemsetOp, MulOp, StoreOp, StructType, ZExtOp, ZeroOp,
};

/// A larger copy stays in memory: LLVM would load and store each member by itself.
const MOST_COPIED_BYTES: u64 = 256;

/// How many bytes `op` touches, if that is known and it is not volatile.
fn length(ir: &Ir, op: Op) -> Option<u64> {
    (op.attr(ir, "isVolatile")?.as_bool(ir) == Some(false)).then_some(())?;
    match op.attr(ir, "len") {
        Some(length) => length.as_int(ir)?.to_u64(),
        None => op.operand(ir, 2).constant_int(ir)?.to_u64(),
    }
}

/// Whether `op` touches just the memory of a `ty`.
fn covers(ir: &Ir, op: Op, ty: Type) -> bool {
    length(ir, op).is_some_and(|length| DataLayout::around(ir, op).store_size(ty) == Some(length))
}

/// Whether a value of `ty` has every bit of its memory. A copy keeps even the padding, where
/// another member of a union may lie.
fn is_dense(cx: &Context, layout: DataLayout<'_>, ty: Type) -> bool {
    let fills = |ty: Type| layout.store_size(ty) == layout.size(ty) && is_dense(cx, layout, ty);
    if let Some(array) = ty.get::<ArrayType>(cx) {
        fills(array.element)
    } else if let Some(record) = ty.get::<StructType>(cx) {
        let sizes =
            record.fields().iter().map(|&field| layout.size(field).filter(|_| fills(field)));
        sizes.sum::<Option<u64>>() == layout.size(ty)
    } else {
        layout.bit_width(ty).is_some_and(|bits| bits.is_multiple_of(8))
    }
}

/// The alignment that `op` claims for the pointer at `index` among its operands.
fn claimed_alignment(ir: &Ir, op: Op, index: usize) -> u64 {
    let claim = || {
        let attrs = op.attr(ir, "arg_attrs")?.as_array(ir)?.get(index)?;
        attrs.get::<DictionaryAttr>(ir)?.get(ir, "llvm.align")?.as_int(ir)?.to_u64()
    };
    claim().filter(|alignment| alignment.is_power_of_two()).unwrap_or(1)
}

/// Builds `op` again for each part, where `reference` is one of its first `pointers` operands.
fn split(builder: &mut Builder<'_>, op: Op, pointers: usize, reference: Value, parts: &[Part]) {
    for part in parts {
        let (mut state, mut claims) = (OpState::of(builder, op), Vec::new());
        for index in 0..pointers {
            let pointer = &mut state.operands[index];
            let mut alignment = 1;
            if *pointer == reference {
                *pointer = part.slot;
            } else {
                alignment = alignment_at(claimed_alignment(builder, op, index), part.offset);
                if part.offset > 0 {
                    let offset = ConstantOp::int(builder, Type::I64, part.offset.cast_signed());
                    *pointer = GEPOp::create(builder, *pointer, Type::I8, [offset]).res(builder);
                }
            }
            let claim = ("llvm.align", Attribute::int(builder, Type::I64, alignment as i64));
            claims.push(Attribute::dictionary(builder, (alignment > 1).then_some(claim)));
        }
        let size = part.size.cast_signed();
        if let Some(length) = state.operands.get_mut(2) {
            let ty = length.ty(builder);
            *length = ConstantOp::int(builder, ty, size);
        }
        claims.resize(state.operands.len(), DictionaryAttr::default().intern(builder));
        let new = builder.create(&state);
        if let Some(&IntegerAttr { ty, .. }) =
            new.attr(builder, "len").and_then(|it| it.get(builder))
        {
            let length = Attribute::int(builder, ty, size);
            new.set_attr(builder, "len", length);
        }
        let claims = Attribute::array(builder, claims);
        new.set_attr(builder, "arg_attrs", claims);
        new.remove_attr(builder, "tbaa");
    }
}

#[for_ops(MemcpyOp, MemmoveOp, MemcpyInlineOp)]
#[attach]
impl SlotUser for _ {
    fn slot_use(self, ir: &Ir, reference: Value, ty: Type) -> Option<SlotUse> {
        let fits = length(ir, *self)? <= MOST_COPIED_BYTES
            && covers(ir, *self, ty)
            && is_dense(ir, DataLayout::around(ir, *self), ty);
        fits.then(|| if self.dst(ir) == reference { SlotUse::Write } else { SlotUse::Read })
    }

    fn promote(
        self,
        builder: &mut Builder<'_>,
        _: Value,
        ty: Type,
        current: Option<Value>,
    ) -> Option<Value> {
        let [to, from] = [0, 1].map(|index| claimed_alignment(builder, *self, index) as i64);
        let Some(value) = current else {
            return Some(
                LoadOp::build().addr(self.src(builder)).res(ty).alignment(from).create(builder),
            );
        };
        StoreOp::build().value(value).addr(self.dst(builder)).alignment(to).insert(builder);
        None
    }

    fn extent(self, ir: &Ir, _: Value) -> Option<Extent> {
        length(ir, *self).map(Extent::Range)
    }

    fn split(self, builder: &mut Builder<'_>, reference: Value, parts: &[Part], _: bool) {
        split(builder, *self, 2, reference, parts);
    }
}

fn is_zero(ir: &Ir, byte: Value) -> bool {
    byte.constant_int(ir).is_some_and(Int::is_zero)
}

/// The `ty` that `op` leaves if each of its bytes is `byte`.
fn filled(builder: &mut Builder<'_>, op: Op, byte: Value, ty: Type) -> Value {
    let Some(integer) = integer_for(builder, DataLayout::around(builder, op), ty) else {
        return ZeroOp::create(builder, ty);
    };
    let width = integer.int_width().unwrap_or(8);
    let constant = |builder: &mut Builder<'_>, byte: u8| {
        let value = Int::from_le_bytes(width, &vec![byte; width as usize / 8]);
        let value = IntegerAttr { value, ty: integer }.intern(builder);
        ConstantOp::splat(builder, integer, value)
    };
    let bits = match byte.constant_int(builder).and_then(Int::to_u64) {
        Some(0) if integer != ty => return ZeroOp::create(builder, ty),
        Some(known) => constant(builder, known as u8),
        None if width == 8 => byte,
        None => {
            let factors = (ZExtOp::create(builder, (byte, integer)), constant(builder, 1));
            MulOp::create(builder, factors)
        }
    };
    cast(builder, bits, ty)
}

#[for_ops(MemsetOp, MemsetInlineOp)]
#[attach]
impl SlotUser for _ {
    fn slot_use(self, ir: &Ir, _: Value, ty: Type) -> Option<SlotUse> {
        let can_build = is_zero(ir, self.val(ir))
            || integer_for(ir, DataLayout::around(ir, *self), ty).is_some();
        (can_build && covers(ir, *self, ty)).then_some(SlotUse::Write)
    }

    fn promote(
        self,
        builder: &mut Builder<'_>,
        _: Value,
        ty: Type,
        _: Option<Value>,
    ) -> Option<Value> {
        let byte = self.val(builder);
        Some(filled(builder, *self, byte, ty))
    }

    fn extent(self, ir: &Ir, _: Value) -> Option<Extent> {
        length(ir, *self).map(Extent::Range)
    }

    fn split(self, builder: &mut Builder<'_>, reference: Value, parts: &[Part], _: bool) {
        split(builder, *self, 1, reference, parts);
    }
}
