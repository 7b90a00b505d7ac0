//! Lowers accesses of memrefs to those of rows that lie in memory as they do in a register, or else
//! to those of single elements.

use xrcf_arith::{AddIOp, ConstantOp, ExtUIOp, FloorDivSIOp, IndexCastOp, MulIOp, SubIOp};
use xrcf_core::ir::Values;
use xrcf_core::prelude::*;
use xrcf_core::types::{MemRefType, VectorType};
use xrcf_scf::{ForOp, IfOp};

use super::rows::*;
use super::{Lowered, expect_all_unrollable, one};
use crate::ops::has_unit_stride;
use crate::shape::{dims, positions};
use crate::*;

/// Longer rows are accessed in a loop, if it has to be element by element.
const MOST_UNROLLED: i64 = 64;

/// Whether the numbers along the last dimension of a memref lie as they do in a vector. That takes a
/// stride of 1, and whole bytes: a vector packs numbers such as `i1`, and memory does not.
pub fn holds_rows(cx: &Context, memref: Type) -> bool {
    let (element, rank) = (memref.element_or_self(cx), memref.shape(cx).map_or(0, <[i64]>::len));
    let is_plain = element.element_width(cx).is_none_or(|it| it >= 8 && it.is_power_of_two());
    rank > 0 && has_unit_stride(cx, memref, rank - 1) && is_plain && !element.is::<VectorType>(cx)
}

/// Where the elements of a row are.
#[derive(Clone)]
pub(super) struct Row {
    pub base: Value,
    pub indices: Vec<Value>,
    /// The dimension of `base` that it runs along. Without one, all elements are the same.
    pub along: Option<usize>,
    /// How far along each element is, unless they come one after the other.
    pub offsets: Option<Value>,
    pub mask: Option<Value>,
}

impl Row {
    /// Whether one instruction can access it.
    fn is_direct(&self, ir: &Ir) -> bool {
        self.along.is_some_and(|dim| dim + 1 == self.indices.len())
            && holds_rows(ir, self.base.ty(ir))
    }

    /// Runs `access` for each lane that is not masked off, with the indices of its element.
    fn each_lane<V: Values + Copy>(
        &self,
        b: &mut Builder<'_>,
        ty: Type,
        start: V,
        access: impl Fn(&mut Builder<'_>, Value, Vec<Value>, V) -> V,
    ) -> V {
        let round = |b: &mut Builder<'_>, lane: Value, state: V| {
            let mut indices = self.indices.clone();
            if let Some(dim) = self.along {
                let offset = self.offsets.map_or(lane, |offsets| offset_at(b, offsets, lane));
                indices[dim] = AddIOp::create(b, (indices[dim], offset));
            }
            let access = |b: &mut Builder<'_>| {
                // Only a lane that is on shows that no size is zero.
                if self.offsets.is_some() {
                    carry_into_rows(b, self.base, &mut indices);
                }
                access(b, lane, indices, state)
            };
            let Some(mask) = self.mask else { return access(b) };
            let is_set = ExtractOp::at(b, mask, &[lane]);
            IfOp::with_branches(b, is_set, access, |_| state)
        };
        if let (count @ ..=MOST_UNROLLED, false) = lanes(b, ty)
            && self.mask.is_none()
        {
            return (0..count).fold(start, |state, lane| {
                let lane = index(b, lane);
                round(b, lane, state)
            });
        }
        let range = [index(b, 0), lane_count(b, ty), index(b, 1)];
        ForOp::with_body(b, range, start, round)
    }

    /// Reads it. What is masked off comes from `other`.
    pub fn read(&self, b: &mut Builder<'_>, other: Value) -> Value {
        let (base, indices, ty) = (self.base, self.indices.clone(), other.ty(b));
        if self.along.is_none() && self.mask.is_none() {
            let element = xrcf_memref::LoadOp::create(b, (base, &indices));
            return BroadcastOp::to(b, element, ty);
        }
        if !self.is_direct(b) {
            return self.each_lane(b, ty, other, |b, lane, indices, row| {
                let element = xrcf_memref::LoadOp::create(b, (base, &indices));
                InsertOp::at(b, element, row, &[lane])
            });
        }
        match (self.mask, self.offsets) {
            (None, _) => LoadOp::build().base(base).indices(indices).result(ty).create(b),
            (Some(mask), None) => MaskedLoadOp::build()
                .base(base)
                .indices(indices)
                .mask(mask)
                .pass_thru(other)
                .create(b),
            (Some(mask), Some(offsets)) => {
                let gather = GatherOp::build().base(base).offsets(indices).indices(offsets);
                gather.mask(mask).pass_thru(other).create(b)
            }
        }
    }

    pub fn write(&self, b: &mut Builder<'_>, row: Value) {
        let (base, indices) = (self.base, self.indices.clone());
        if !self.is_direct(b) {
            return self.each_lane(b, row.ty(b), (), |b, lane, indices, ()| {
                let element = ExtractOp::at(b, row, &[lane]);
                xrcf_memref::StoreOp::create(b, (element, base, &indices));
            });
        }
        match (self.mask, self.offsets) {
            (None, _) => *StoreOp::build().value(row).base(base).indices(indices).insert(b),
            (Some(mask), None) => {
                *MaskedStoreOp::build().base(base).indices(indices).mask(mask).value(row).insert(b)
            }
            (Some(mask), Some(offsets)) => {
                let scatter = ScatterOp::build().base(base).offsets(indices).indices(offsets);
                *scatter.mask(mask).value(row).insert(b)
            }
        };
    }
}

/// Brings each index but the first within its dimension, since an offset may lead into another row.
fn carry_into_rows(b: &mut Builder<'_>, memref: Value, indices: &mut [Value]) {
    for dim in (1..indices.len()).rev() {
        let size = xrcf_memref::dim(b, memref, dim);
        let size = xrcf_memref::index_value(b, size);
        let carry = FloorDivSIOp::create(b, (indices[dim], size));
        let carried = MulIOp::create(b, (carry, size));
        indices[dim] = SubIOp::create(b, (indices[dim], carried));
        indices[dim - 1] = AddIOp::create(b, (indices[dim - 1], carry));
    }
}

fn offset_at(b: &mut Builder<'_>, mut offsets: Value, lane: Value) -> Value {
    let (ty, element) = (offsets.ty(b), offsets.ty(b).element_or_self(b));
    if let Some(width) = element.int_width().filter(|_| !element.is_signless_integer()) {
        let signless = ty.with_element(b, Type::int(width));
        offsets = BitCastOp::create(b, (offsets, signless));
    }
    let offset = ExtractOp::at(b, offsets, &[lane]);
    match offset.ty(b).is_index() {
        true => offset,
        false => IndexCastOp::build().input(offset).result(Type::INDEX).create(b),
    }
}

pub(super) fn expect_memref(ir: &Ir, op: Op, base: Value) -> Result {
    let is_memref = base.ty(ir).is::<MemRefType>(ir);
    ensure!(is_memref, op, ir, "cannot be lowered on a tensor; run `one-shot-bufferize` first");
    Ok(())
}

/// `index + offset`.
pub(super) fn advanced(b: &mut Builder<'_>, start: Value, offset: i64) -> Value {
    if offset == 0 {
        return start;
    }
    let offset = index(b, offset);
    AddIOp::create(b, (start, offset))
}

/// The first row of an access, with the mask and offsets of all of it, and the vector that it
/// stores or takes the masked-off elements from.
fn describe(ir: &Ir, op: Op) -> Option<(Row, Option<Value>)> {
    let row = |base: Value, indices: &[Value], offsets: Option<Value>, mask: Option<Value>| Row {
        base,
        indices: indices.to_vec(),
        along: indices.len().checked_sub(1),
        offsets,
        mask,
    };
    macro_rules! kinds {
        ($($kind:ident.$indices:ident $(by $offsets:ident)? $(if $mask:ident)? $(: $vector:ident)?,)*) => {$(
            if let Some(op) = op.get::<$kind>(ir) {
                let (offsets, mask) = (None$(.or(Some(op.$offsets(ir))))?, None$(.or(Some(op.$mask(ir))))?);
                let vector = None$(.or(Some(op.$vector(ir))))?;
                return Some((row(op.base(ir), op.$indices(ir), offsets, mask), vector));
            }
        )*};
    }
    kinds! {
        LoadOp.indices,
        StoreOp.indices: value,
        MaskedLoadOp.indices if mask: pass_thru,
        MaskedStoreOp.indices if mask: value,
        ExpandLoadOp.indices if mask: pass_thru,
        CompressStoreOp.indices if mask: value,
        GatherOp.offsets by indices if mask: pass_thru,
        ScatterOp.offsets by indices if mask: value,
    }
    None
}

pub(super) fn lower(b: &mut Builder<'_>, op: Op) -> Lowered {
    let Some((mut first, vector)) = describe(b, op) else { return Ok(None) };
    expect_memref(b, op, first.base)?;
    let (base, result) = (first.base, op.results(b).first().copied());
    let ty = vector.or(result).expect("xrcf bug: an access has no vector").ty(b);
    if base.ty(b).element_or_self(b).is::<VectorType>(b) {
        let Some(vector) = vector else {
            return one(xrcf_memref::LoadOp::create(b, (base, &first.indices)));
        };
        xrcf_memref::StoreOp::create(b, (vector, base, &first.indices));
        return Ok(Some(Vec::new()));
    }
    if dims(b, ty).len() == 1 && first.is_direct(b) {
        return Ok(None);
    }
    expect_all_unrollable(b, op)?;
    if op.is::<ExpandLoadOp>(b) || op.is::<CompressStoreOp>(b) {
        first.offsets = first.mask.map(|mask| count_earlier(b, mask));
    }
    let outer = outer_shape(b, ty);
    let mut spare = outer.iter().rev().skip(first.indices.len().saturating_sub(1));
    let fits = first.offsets.is_some() || spare.all(|&size| size == 1);
    ensure!(fits, op, b, "has more dimensions than its memref");
    let vector = vector.unwrap_or_else(|| poison(b, ty));
    let [masks, offsets] = [first.mask, first.offsets].map(|all| all.map(|all| rows(b, all)));
    let mut loaded = Vec::new();
    for (number, (at, part)) in positions(&outer).zip(rows(b, vector)).enumerate() {
        let [mask, offsets] = [&masks, &offsets].map(|rows| rows.as_ref().map(|rows| rows[number]));
        let mut row = Row { mask, offsets, ..first.clone() };
        let moved = row.indices.iter_mut().rev().skip(1).zip(at.into_iter().rev());
        moved.filter(|_| offsets.is_none()).for_each(|(it, by)| *it = advanced(b, *it, by));
        match result {
            Some(_) => loaded.push(row.read(b, part)),
            None => row.write(b, part),
        }
    }
    Ok(Some(result.map(|_| assemble(b, ty, &loaded)).into_iter().collect()))
}

/// For each element of a mask, how many before it are set.
fn count_earlier(b: &mut Builder<'_>, mask: Value) -> Value {
    let bits = flatten(b, mask);
    let ones = ExtUIOp::build().input(bits).result(bits.ty(b).with_element(b, Type::I32)).create(b);
    let zero = ConstantOp::int(b, VectorType::new([], Type::I32).intern(b), 0);
    let scan = ScanOp::build().kind(CombiningKind::Add).source(ones).initial_value(zero);
    let counts = scan.reduction_dim(0).inclusive(false).insert(b).dest(b);
    reshape(b, counts, &dims(b, mask.ty(b)))
}
