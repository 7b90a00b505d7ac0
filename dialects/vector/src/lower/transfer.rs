//! Lowers transfers row by row. What may be out of bounds is masked off.

use xrcf_arith::{AddIOp, CmpIPredicate};
use xrcf_core::prelude::*;
use xrcf_core::types::VectorType;
use xrcf_scf::IfOp;

use super::masks::both;
use super::memory::{Row, advanced, expect_memref};
use super::rows::*;
use super::{Lowered, by_kind, expect_all_unrollable, one};
use crate::shape::{dims, positions};
use crate::*;

pub(super) fn lower(b: &mut Builder<'_>, op: Op) -> Lowered {
    by_kind!(b, op, TransferReadOp => read, TransferWriteOp => write);
    Ok(None)
}

/// A transfer's mask, which is in the order of its base, in the shape of its vector.
pub(super) fn mask_per_element(b: &mut Builder<'_>, transfer: &Transfer, mask: Value) -> Value {
    let along = &transfer.along;
    let mut places: Vec<_> = (0..along.len()).filter(|&dim| along[dim].is_some()).collect();
    places.sort_by_key(|&dim| along[dim]);
    if places.is_empty() {
        let bit = ExtractOp::at(b, mask, &[0]);
        return BroadcastOp::to(b, bit, transfer.vector.with_element(b, Type::I1));
    }
    spread(b, mask, &places, &dims(b, transfer.vector))
}

/// Checks that it can be lowered, and says whether its base holds vectors.
fn holds_vectors(ir: &Ir, op: Op, transfer: &Transfer) -> Result<bool> {
    expect_memref(ir, op, transfer.base)?;
    expect_all_unrollable(ir, op)?;
    let (element, vector) = (transfer.base.ty(ir).element_or_self(ir), transfer.vector);
    let fits = dims(ir, vector)[transfer.along.len()..] == dims(ir, element)
        && vector.element_or_self(ir) == element.element_or_self(ir);
    ensure!(fits, op, ir, "cannot be lowered with other elements than those of its memref");
    Ok(element.is::<VectorType>(ir))
}

/// Whether `place`, a scalar or a vector, is within dimension `dim` of `base`.
fn is_within(b: &mut Builder<'_>, base: Value, dim: usize, place: Value) -> Value {
    let size = xrcf_memref::dim(b, base, dim);
    let size = xrcf_memref::index_value(b, size);
    let size = splat(b, size, place);
    // As unsigned numbers, the negative ones are too large.
    compare(b, CmpIPredicate::Ult, place, size)
}

/// The indices for a position in the first dimensions of the vector, and whether they are in bounds
/// unless that is promised.
fn locate(b: &mut Builder<'_>, transfer: &Transfer, at: &[i64]) -> (Vec<Value>, Option<Value>) {
    let (mut indices, mut is_inside) = (transfer.indices.clone(), None);
    for ((&offset, &dim), &in_bounds) in at.iter().zip(&transfer.along).zip(&transfer.in_bounds) {
        let Some(dim) = dim else { continue };
        indices[dim] = advanced(b, indices[dim], offset);
        if !in_bounds {
            let fits = is_within(b, transfer.base, dim, indices[dim]);
            is_inside = Some(both(b, fits, is_inside));
        }
    }
    (indices, is_inside)
}

fn rows_in_memory(b: &mut Builder<'_>, transfer: &Transfer) -> Vec<Row> {
    let (base, ty, along) =
        (transfer.base, transfer.vector, transfer.along.last().copied().flatten());
    let masks = transfer.mask.map(|mask| {
        let mask = mask_per_element(b, transfer, mask);
        rows(b, mask)
    });
    let fits = along.filter(|_| transfer.in_bounds.last() == Some(&false)).map(|dim| {
        let numbers = lane_numbers(b, ty);
        let start = splat(b, transfer.indices[dim], numbers);
        let places = AddIOp::create(b, (start, numbers));
        is_within(b, base, dim, places)
    });
    let bits = row_type(b, ty).with_element(b, Type::I1);
    let located = positions(&outer_shape(b, ty)).enumerate().map(|(number, at)| {
        let (indices, is_inside) = locate(b, transfer, &at);
        let is_inside = is_inside.map(|bit| BroadcastOp::to(b, bit, bits));
        let conditions = [masks.as_ref().map(|rows| rows[number]), fits, is_inside];
        let mask = conditions.into_iter().flatten().reduce(|all, it| both(b, all, Some(it)));
        Row { base, indices, along, offsets: None, mask }
    });
    located.collect()
}

/// The positions in the vector of the elements of a base that holds vectors.
fn element_positions(ir: &Ir, transfer: &Transfer) -> impl Iterator<Item = Vec<i64>> + use<> {
    positions(&transfer.vector.shape(ir).unwrap_or_default()[..transfer.along.len()])
}

fn read(b: &mut Builder<'_>, op: TransferReadOp) -> Lowered {
    let (transfer, padding) = (Transfer::read(b, op), op.padding(b));
    let (base, ty) = (transfer.base, transfer.vector);
    if holds_vectors(b, *op, &transfer)? {
        let start = poison(b, ty);
        return one(element_positions(b, &transfer).fold(start, |whole, at| {
            let (indices, is_inside) = locate(b, &transfer, &at);
            let load = |b: &mut Builder<'_>| xrcf_memref::LoadOp::create(b, (base, &indices));
            let part = match is_inside {
                Some(is_inside) => IfOp::with_branches(b, is_inside, load, |_| padding),
                None => load(b),
            };
            if at.is_empty() {
                return part;
            }
            let is_scalar = at.len() == ty.shape(b).unwrap_or_default().len();
            let part = if is_scalar { ExtractOp::at(b, part, &at[..0]) } else { part };
            InsertOp::at(b, part, whole, &at)
        }));
    }
    let padding = BroadcastOp::to(b, padding, row_type(b, ty));
    let rows: Vec<_> =
        rows_in_memory(b, &transfer).iter().map(|row| row.read(b, padding)).collect();
    one(assemble(b, ty, &rows))
}

fn write(b: &mut Builder<'_>, op: TransferWriteOp) -> Lowered {
    let (transfer, value) = (Transfer::write(b, op), op.value(b));
    if holds_vectors(b, *op, &transfer)? {
        for at in element_positions(b, &transfer) {
            let (indices, is_inside) = locate(b, &transfer, &at);
            let part = if at.is_empty() { value } else { ExtractOp::at(b, value, &at) };
            let element = transfer.base.ty(b).element_or_self(b);
            let part = BroadcastOp::to(b, part, element);
            let store = |b: &mut Builder<'_>| {
                xrcf_memref::StoreOp::create(b, (part, transfer.base, &indices));
            };
            match is_inside {
                Some(is_inside) => _ = IfOp::when(b, is_inside, store),
                None => store(b),
            }
        }
    } else {
        for (row, part) in rows_in_memory(b, &transfer).iter().zip(rows(b, value)) {
            row.write(b, part);
        }
    }
    Ok(Some(Vec::new()))
}
