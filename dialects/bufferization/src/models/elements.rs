//! The ops of `tensor` that fill a buffer.

use xrcf_arith::{
    AddIOp, CmpIOp, CmpIPredicate, ConstantOp, IndexCastOp, MaxSIOp, MinSIOp, OrIOp, SubIOp,
};
use xrcf_core::builtin::UnrealizedConversionCastOp;
use xrcf_core::prelude::*;
use xrcf_core::shapes::{Mixed, Slice};
use xrcf_memref::{self as memref, CopyOp, LoadOp, StoreOp, SubViewOp, index_value};
use xrcf_scf::{ForOp, IfOp};
use xrcf_tensor::*;

use super::finish;
use crate::bufferizer::dense_type;
use crate::{Bufferizable, Bufferizer, Contents};

/// A new buffer for the result of `op`, which has [`ResultShapes`].
fn allocate_result(b: &mut Bufferizer<'_>, op: impl ResultShapes + Copy) -> Result<Value> {
    let result = op.result(b, 0);
    let sizes: Option<Vec<Mixed>> =
        (0..rank_of(b, result)).map(|dim| op.result_size(b, 0, dim)).collect();
    let (sizes, ty) =
        (sizes.ok_or_else(|| op.error(b, "has sizes that are too large"))?, result.ty(b));
    Ok(b.allocate(ty, &sizes))
}

/// Runs `body` for each point of a box with these `sizes`.
fn for_each(b: &mut Builder<'_>, sizes: &[Mixed], body: impl FnOnce(&mut Builder<'_>, &[Value])) {
    let [zero, one] = [0, 1].map(|number| ConstantOp::int(b, Type::INDEX, number));
    let ranges: Vec<[Value; 3]> =
        sizes.iter().map(|&size| [zero, index_value(b, size), one]).collect();
    ForOp::nest(b, &ranges, (), |b, indices, ()| body(b, indices));
}

fn fill(
    b: &mut Builder<'_>,
    buffer: Value,
    element: impl FnOnce(&mut Builder<'_>, &[Value]) -> Value,
) {
    let sizes = memref::sizes(b, buffer);
    for_each(b, &sizes, |b, indices| {
        let element = element(b, indices);
        StoreOp::create(b, (element, buffer, indices));
    });
}

/// Moves the ops of `body` here, and returns what they yield for these `indices`.
fn yielded(b: &mut Builder<'_>, body: Region, indices: &[Value]) -> Value {
    let block = body.entry(b).expect("misused API: the body has been erased");
    let (end, point) = (block.last_op(b).expect("misused API: the body has no end"), b.point());
    block.inline_at(b, point, indices);
    let element = end.operand(b, 0);
    b.erase_op(end);
    element
}

#[attach]
impl Bufferizable for EmptyOp {
    fn contents(self, _: &Ir, _: usize) -> Contents {
        Contents::Undefined
    }

    fn bufferize(self, b: &mut Bufferizer<'_>) -> Result {
        let buffer = allocate_result(b, self)?;
        finish(b, *self, buffer)
    }
}

#[attach]
impl Bufferizable for FromElementsOp {
    fn bufferize(self, b: &mut Bufferizer<'_>) -> Result {
        let (ty, elements) = (self.result(b).ty(b), self.elements(b).to_vec());
        let shape = ty.shape(b).unwrap_or_default().to_vec();
        let buffer = b.allocate(ty, &Mixed::join(&[], &shape));
        let longest = shape.iter().copied().max().unwrap_or_default().min(elements.len() as i64);
        let numbers: Vec<Value> =
            (0..longest).map(|it| ConstantOp::int(b, Type::INDEX, it)).collect();
        for (mut position, element) in elements.into_iter().enumerate() {
            let mut indices = Vec::new();
            for &size in shape.iter().rev() {
                indices.insert(0, numbers[position % size as usize]);
                position /= size as usize;
            }
            StoreOp::create(b, (element, buffer, indices));
        }
        finish(b, *self, buffer)
    }
}

#[attach]
impl Bufferizable for SplatOp {
    fn bufferize(self, b: &mut Bufferizer<'_>) -> Result {
        let (buffer, input) = (allocate_result(b, self)?, self.input(b));
        fill(b, buffer, |_, _| input);
        finish(b, *self, buffer)
    }
}

#[attach]
impl Bufferizable for GenerateOp {
    fn bufferize(self, b: &mut Bufferizer<'_>) -> Result {
        let (buffer, body) = (allocate_result(b, self)?, self.body(b));
        fill(b, buffer, |b, indices| yielded(b, body, indices));
        finish(b, *self, buffer)
    }
}

/// Copies all of `source` into `dest`, from `offsets` on.
fn copy_into(b: &mut Builder<'_>, source: Value, dest: Value, offsets: Vec<Mixed>) {
    let slice = Slice::unit_strides(offsets, memref::sizes(b, source));
    let part = SubViewOp::of(b, dest, &slice);
    CopyOp::create(b, (source, part));
}

/// Fills `buffer` from `body`, which does not run for the box of these `sizes` at `low`.
fn fill_around(b: &mut Builder<'_>, buffer: Value, body: Region, low: &[Mixed], sizes: &[Mixed]) {
    let padded = memref::sizes(b, buffer);
    for_each(b, &padded, |b, indices| {
        let mut is_outside = ConstantOp::int(b, Type::I1, 0);
        for (&index, (&low, &size)) in indices.iter().zip(low.iter().zip(sizes)) {
            let [low, size] = [low, size].map(|it| index_value(b, it));
            let inner = SubIOp::create(b, (index, low));
            let is_beside = CmpIOp::create(b, (CmpIPredicate::Uge, inner, size));
            is_outside = OrIOp::create(b, (is_outside, is_beside));
        }
        let store = |b: &mut Builder<'_>| {
            let element = yielded(b, body, indices);
            StoreOp::create(b, (element, buffer, indices));
        };
        IfOp::with_branches(b, is_outside, store, |_| ());
    });
}

/// Where the elements that a padding keeps start in its source and in its result, and their number.
fn overlap(b: &mut Builder<'_>, low: Mixed, size: Mixed, padded: Mixed) -> [Mixed; 3] {
    let [zero, low, size, padded] = [0.into(), low, size, padded].map(|it| index_value(b, it));
    let skipped = SubIOp::create(b, (zero, low));
    let [(from, left), (to, room)] = [(skipped, size), (low, padded)].map(|(start, size)| {
        let start = MaxSIOp::create(b, (start, zero));
        let start = MinSIOp::create(b, (start, size));
        (start, SubIOp::create(b, (size, start)))
    });
    [from, to, MinSIOp::create(b, (left, room))].map(Mixed::from)
}

#[attach]
impl Bufferizable for PadOp {
    fn bufferize(self, b: &mut Bufferizer<'_>) -> Result {
        let (source, low, high) = (self.source(b), self.low_padding(b), self.high_padding(b));
        let (buffer, body) = (allocate_result(b, self)?, self.body(b));
        let (mut sizes, mut to) = (memref::sizes(b, source), low.clone());
        if body.ops(b).all(|op| op.is_effect_free(b) && op.is_speculatable(b)) {
            fill(b, buffer, |b, indices| yielded(b, body, indices));
        } else {
            fill_around(b, buffer, body, &low, &sizes);
        }
        let (mut from, mut part) = (vec![Mixed::from(0); low.len()], source);
        let grows = |at: usize| [low[at], high[at]].iter().all(|it| it.constant(b) >= Some(0));
        let cut: Vec<usize> = (0..low.len()).filter(|&at| !grows(at)).collect();
        if !cut.is_empty() {
            let padded = memref::sizes(b, buffer);
            for at in cut {
                [from[at], to[at], sizes[at]] = overlap(b, low[at], sizes[at], padded[at]);
            }
            part = SubViewOp::of(b, source, &Slice::unit_strides(from, sizes));
        }
        copy_into(b, part, buffer, to);
        finish(b, *self, buffer)
    }
}

#[attach]
impl Bufferizable for ConcatOp {
    fn bufferize(self, b: &mut Bufferizer<'_>) -> Result {
        let (buffer, along) = (allocate_result(b, self)?, self.dim(b) as usize);
        let mut offsets = vec![Mixed::from(0); rank_of(b, buffer)];
        for input in self.inputs(b).to_vec() {
            copy_into(b, input, buffer, offsets.clone());
            offsets[along] = match (offsets[along], dim(b, input, along)) {
                (Mixed::Static(offset), Mixed::Static(size))
                    if let Some(end) = offset.checked_add(size) =>
                {
                    end.into()
                }
                (offset, size) => {
                    let terms = (index_value(b, offset), index_value(b, size));
                    AddIOp::create(b, terms).into()
                }
            };
        }
        finish(b, *self, buffer)
    }
}

/// `value` as a `ty`, which differs at most in signedness.
fn with_signedness(b: &mut Builder<'_>, value: Value, ty: Type) -> Value {
    if value.ty(b) == ty {
        value
    } else {
        UnrealizedConversionCastOp::create(b, ([value], [ty])).op().result(b, 0)
    }
}

#[attach]
impl Bufferizable for BitcastOp {
    fn bufferize(self, b: &mut Bufferizer<'_>) -> Result {
        let (source, ty) = (self.source(b), dense_type(b, self.result(b).ty(b)));
        let is_ranked = source.ty(b).shape(b).is_some();
        ensure!(is_ranked, self, b, "needs the rank of its source to be known");
        let (from, to) = (source.ty(b).element_or_self(b), ty.element_or_self(b));
        let like = source.ty(b).with_element(b, to);
        let buffer = b.allocate_as(source, like);
        let signless = |ty: Type| ty.as_integer().map_or(ty, |it| Type::int(it.width));
        fill(b, buffer, |b, indices| {
            let element = LoadOp::create(b, (source, indices));
            let element = with_signedness(b, element, signless(from));
            let element = xrcf_arith::BitcastOp::create(b, (element, signless(to)));
            with_signedness(b, element, to)
        });
        let buffer = memref::CastOp::to(b, buffer, ty);
        finish(b, *self, buffer)
    }
}

/// Calls `copy` with each part of `whole` that a row of `indices` names, and its twin in `parts`.
fn for_each_part(
    b: &mut Builder<'_>,
    [whole, indices, parts]: [Value; 3],
    named: &[i64],
    copy: impl FnOnce(&mut Builder<'_>, Value, Value),
) {
    let (whole_sizes, part_sizes) = (memref::sizes(b, whole), memref::sizes(b, parts));
    let batch = rank_of(b, indices) - 1;
    let drops_named = part_sizes.len() < batch + whole_sizes.len();
    for_each(b, &part_sizes[..batch], |b, row| {
        let mut slice = Slice::unit_strides(vec![0.into(); whole_sizes.len()], whole_sizes);
        let mut dropped = vec![false; slice.sizes.len()];
        for (position, &dim) in (0..).zip(named) {
            let at = [row, &[ConstantOp::int(b, Type::INDEX, position)]].concat();
            let mut coordinate = LoadOp::create(b, (indices, at));
            if !coordinate.ty(b).is_index() {
                coordinate = IndexCastOp::create(b, (coordinate, Type::INDEX));
            }
            let dim = dim as usize;
            (slice.offsets[dim], slice.sizes[dim], dropped[dim]) =
                (coordinate.into(), 1.into(), drops_named);
        }
        let in_whole = SubViewOp::reduced(b, whole, &slice, &dropped);
        let mut slice = Slice::unit_strides(vec![0.into(); part_sizes.len()], part_sizes.clone());
        for (dim, &index) in row.iter().enumerate() {
            (slice.offsets[dim], slice.sizes[dim]) = (index.into(), 1.into());
        }
        let dropped: Vec<bool> = (0..part_sizes.len()).map(|dim| dim < batch).collect();
        let in_parts = SubViewOp::reduced(b, parts, &slice, &dropped);
        copy(b, in_whole, in_parts);
    });
}

#[attach]
impl Bufferizable for GatherOp {
    fn bufferize(self, b: &mut Bufferizer<'_>) -> Result {
        let (buffer, named) = (allocate_result(b, self)?, self.gather_dims(b));
        let values = [self.source(b), self.indices(b), buffer];
        for_each_part(b, values, &named, |b, whole, part| _ = CopyOp::create(b, (whole, part)));
        finish(b, *self, buffer)
    }
}

#[attach]
impl Bufferizable for ScatterOp {
    fn bufferize(self, b: &mut Bufferizer<'_>) -> Result {
        let (values, named) =
            ([self.dest(b), self.indices(b), self.source(b)], self.scatter_dims(b));
        for_each_part(b, values, &named, |b, whole, part| _ = CopyOp::create(b, (part, whole)));
        finish(b, *self, values[0])
    }
}
