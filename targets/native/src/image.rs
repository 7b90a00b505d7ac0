//! Constants, as the bytes that they are in memory.

use std::collections::BTreeMap;
use std::sync::Arc;

use xrcf_core::attrs::{DenseElementsAttr, DenseResourceAttr, IntegerAttr};
use xrcf_core::context::Signedness;
use xrcf_core::evaluate::Val;
use xrcf_core::prelude::*;
use xrcf_llvm as llvm;

use crate::error::Lack;
use crate::layout::{Layout, Layouts, Scalar, Shape};
use crate::symbols::{Symbols, constant_address};

/// A splat can ask for any number of bytes.
const LARGEST: u64 = 1 << 31;

/// What is known only once the program has been loaded.
#[derive(Clone, Copy)]
pub(crate) enum Patch {
    /// A symbol, and an offset.
    Address(usize, i64),
    /// A value of a global's initializer that is worked out when the program starts.
    Computed(Value),
}

#[derive(Default)]
pub(crate) struct Image {
    /// Without the zeros at the end, which may be very many.
    pub bytes: Vec<u8>,
    pub patches: BTreeMap<u64, Patch>,
}

impl Image {
    /// The `count` bytes at `offset`, of at most 16.
    pub fn read(&self, offset: u64, count: u32) -> u128 {
        let byte =
            |at: u32| self.bytes.get((offset + u64::from(at)) as usize).copied().unwrap_or(0);
        (0..count).rev().fold(0, |number, at| number << 8 | u128::from(byte(at)))
    }

    fn clear(&mut self, offset: u64, size: u64) {
        let clamp = |at: u64| (at as usize).min(self.bytes.len());
        let range = clamp(offset)..clamp(offset + size);
        self.bytes[range].fill(0);
        self.patches.extract_if(offset..offset + size, |_, _| true).for_each(drop);
    }

    /// Sets bits that are clear.
    fn put(&mut self, offset: u64, shift: u32, bytes: &[u8]) -> Result<(), Lack> {
        let used = bytes.iter().rposition(|byte| *byte != 0).map_or(0, |last| last + 1);
        if used == 0 {
            return Ok(());
        } else if offset + used as u64 > LARGEST {
            return Err("constants of more than 2 GiB".to_owned());
        }
        let start = offset as usize;
        self.bytes.resize(self.bytes.len().max(start + used + 1), 0);
        for (at, byte) in (start..).zip(&bytes[..used]) {
            let [low, high] = (u16::from(*byte) << shift).to_le_bytes();
            self.bytes[at] |= low;
            self.bytes[at + 1] |= high;
        }
        Ok(())
    }

    /// Writes lane `lane` of the vector at `offset`. A scalar is lane 0.
    fn put_lane(&mut self, offset: u64, lane: usize, bits: &Int) -> Result<(), Lack> {
        let (mut bytes, position) = (Vec::new(), lane as u64 * u64::from(bits.width()));
        bits.write_le_bytes(&mut bytes);
        self.put(offset + position / 8, (position % 8) as u32, &bytes)
    }
}

pub(crate) struct Writer<'a> {
    pub ir: &'a Ir,
    pub symbols: &'a Symbols,
    pub layouts: &'a mut Layouts,
    pub image: Image,
}

impl Writer<'_> {
    /// Writes a value of a global's initializer.
    pub fn value(&mut self, whole: Value, layout: &Arc<Layout>, at: u64) -> Result<(), Lack> {
        let (ir, mut value, mut insertions) = (self.ir, whole, Vec::new());
        while let Some(insert) = value.defined_by::<llvm::InsertValueOp>(ir) {
            insertions.push(insert);
            value = insert.container(ir);
        }
        let op = value.defining_op(ir).ok_or("an initializer with arguments")?;
        if let Some(constant) = op.get::<llvm::ConstantOp>(ir) {
            self.attribute(constant.value(ir), layout, at)?;
        } else if let Some((name, offset)) = constant_address(ir, self.layouts, value) {
            self.address(name, offset, at)?;
        } else if !is_blank(ir, op) {
            self.image.patches.insert(at, Patch::Computed(value));
        }
        for insert in insertions.into_iter().rev() {
            let member = layout.member_at(&insert.position(ir));
            let (start, size) = (at + member.offset, member.layout.size);
            if size == 0 {
                continue;
            } else if self.is_inside_computed(start, size)? {
                // That is stored when the program starts, and would undo the insertion.
                self.image.clear(at, layout.size);
                self.image.patches.insert(at, Patch::Computed(whole));
                break;
            }
            self.image.clear(start, size);
            self.value(insert.value(ir), &member.layout, start)?;
        }
        Ok(())
    }

    /// Whether the `size` bytes at `start` are a part of a larger value that is computed.
    fn is_inside_computed(&mut self, start: u64, size: u64) -> Result<bool, Lack> {
        let Some((&at, &Patch::Computed(value))) = self.image.patches.range(..=start).next_back()
        else {
            return Ok(false);
        };
        let computed = self.layouts.of(self.ir, value.ty(self.ir))?.size;
        Ok(at + computed > start && computed > size)
    }

    fn address(&mut self, name: Name, offset: i64, at: u64) -> Result<(), Lack> {
        let (symbol, start) = self.symbols.find(self.ir, name)?;
        self.image.patches.insert(at, Patch::Address(symbol, start.wrapping_add(offset)));
        Ok(())
    }

    pub fn attribute(&mut self, attr: Attribute, layout: &Layout, at: u64) -> Result<(), Lack> {
        let ir = self.ir;
        let lack = || "a constant of this kind".to_owned();
        if let Shape::Scalar(scalar) = layout.shape
            && let Some(bits) = number(ir, attr, scalar)
        {
            self.image.put_lane(at, 0, &bits)
        } else if let Some(dense) = attr.get::<DenseElementsAttr>(ir) {
            self.dense(dense, layout, at)
        } else if let Some(DenseResourceAttr { ty, resource }) = attr.get(ir) {
            let data = resource.blob(ir).ok_or("a resource that has no data")?.data.clone();
            let dense = DenseElementsAttr::from_bytes(ir, *ty, data).map_err(|_| lack())?;
            self.dense(&dense, layout, at)
        } else if attr.is_elements(ir) {
            let ty = attr.ty(ir).filter(|_| layout.size < LARGEST / 32).ok_or_else(lack)?;
            let dense = Val::from_attr(ir, attr, ty).and_then(|sparse| sparse.to_attr(ir, ty));
            self.attribute(dense.ok_or_else(lack)?, layout, at)
        } else if let Some(text) = attr.as_name(ir).map(|name| name.as_bytes(ir)) {
            if text.len() as u64 == layout.size { self.image.put(at, 0, text) } else { Err(lack()) }
        } else if let Some(items) = attr.as_array(ir) {
            if let Shape::Vector(count, scalar) = layout.shape {
                return items.iter().take(count).enumerate().try_for_each(|(lane, &item)| {
                    self.image.put_lane(at, lane, &number(ir, item, scalar).ok_or_else(lack)?)
                });
            }
            let mut members = items.iter().zip(layout.members());
            members.try_for_each(|(&item, it)| self.attribute(item, &it.layout, at + it.offset))
        } else if let Some(name) = attr.as_symbol(ir).filter(|_| layout.size == 8) {
            self.address(name, 0, at)
        } else {
            let is_blank = attr.is::<llvm::ZeroAttr>(ir)
                || attr.is::<llvm::UndefAttr>(ir)
                || attr.is::<llvm::PoisonAttr>(ir);
            is_blank.then_some(()).ok_or_else(lack)
        }
    }

    fn dense(&mut self, dense: &DenseElementsAttr, layout: &Layout, at: u64) -> Result<(), Lack> {
        if dense.strings().is_empty() && dense.bytes().iter().all(|byte| *byte == 0) {
            return Ok(());
        } else if layout.size > LARGEST {
            return Err("constants of more than 2 GiB".to_owned());
        }
        let mut element = layout;
        while let Shape::Array(_, inner) = &element.shape {
            element = inner;
        }
        let width = dense.ty().element_width(self.ir);
        // Without a splat or padding, the attribute already has the bytes of memory.
        let is_as_stored = matches!(element.shape, Shape::Scalar(it) if Some(it.width()) == width)
            && dense.bytes().len() as u64 == layout.size
            && dense.stored_len() as u64 * element.size == layout.size;
        match is_as_stored {
            true => self.image.put(at, 0, dense.bytes()),
            false => self.numbers(dense, &mut 0, layout, at),
        }
    }

    /// Fills `layout` with the numbers of `dense` from `next` on.
    fn numbers(
        &mut self,
        dense: &DenseElementsAttr,
        next: &mut usize,
        layout: &Layout,
        at: u64,
    ) -> Result<(), Lack> {
        let Some((count, scalar)) = layout.lanes() else {
            let mut members = layout.members().take_while(|_| layout.size > 0);
            return members
                .try_for_each(|it| self.numbers(dense, next, &it.layout, at + it.offset));
        };
        for lane in 0..count {
            let int = dense
                .int_at(*next)
                .map(|it| resize(&it, dense.ty().element_or_self(self.ir), scalar));
            let bits = int.or_else(|| Some(dense.float_at(*next)?.to_int_bits()));
            let bits = bits.filter(|bits| bits.width() == scalar.width());
            self.image.put_lane(at, lane, &bits.ok_or("a constant of another type")?)?;
            *next += 1;
        }
        Ok(())
    }
}

/// Whether zeros will do for the result of `op`.
pub(crate) fn is_blank(ir: &Ir, op: Op) -> bool {
    op.is::<llvm::ZeroOp>(ir) || op.is::<llvm::UndefOp>(ir) || op.is::<llvm::PoisonOp>(ir)
}

/// The bits of an integer or float attribute as a `scalar`.
pub(crate) fn number(cx: &Context, attr: Attribute, scalar: Scalar) -> Option<Int> {
    match attr.get::<IntegerAttr>(cx) {
        Some(int) if matches!(scalar, Scalar::Int(_)) => Some(resize(&int.value, int.ty, scalar)),
        _ => Some(attr.as_float(cx)?.to_int_bits()).filter(|bits| bits.width() == scalar.width()),
    }
}

/// The widths may differ: an `index` is often narrowed.
fn resize(value: &Int, from: Type, to: Scalar) -> Int {
    match from.as_integer() {
        Some(it) if it.width == 1 || it.signedness == Signedness::Unsigned => {
            value.zext(to.width())
        }
        _ => value.sext(to.width()),
    }
}
