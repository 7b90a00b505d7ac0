//! Lowers the ops that make masks, and `vector.mask`.

use xrcf_arith::{AndIOp, CmpIPredicate, ConstantOp, SelectOp};
use xrcf_core::prelude::*;

use super::arithmetic::{contract, neutralize};
use super::rows::*;
use super::transfer::mask_per_element;
use super::{Lowered, by_kind, expect_all_unrollable, one};
use crate::shape::positions;
use crate::*;

pub(super) fn create(b: &mut Builder<'_>, op: Op) -> Lowered {
    by_kind!(b, op, ConstantMaskOp => constant_mask, CreateMaskOp => create_mask);
    Ok(None)
}

fn constant_mask(b: &mut Builder<'_>, op: ConstantMaskOp) -> Lowered {
    expect_all_unrollable(b, *op)?;
    let (bounds, ty) = (op.mask_dim_sizes(b), op.result(b).ty(b));
    let (row, last) = (row_type(b, ty), bounds[bounds.len() - 1]);
    let outside = ConstantOp::int(b, row, 0);
    let inside = match last == lanes(b, ty).0 {
        true => ConstantOp::int(b, row, 1),
        false => {
            let bound = index(b, last);
            CreateMaskOp::build().bounds([bound]).result(row).create(b)
        }
    };
    let is_inside = |at: Vec<i64>| at.iter().zip(&bounds).all(|(place, bound)| place < bound);
    let rows =
        positions(&outer_shape(b, ty)).map(|at| if is_inside(at) { inside } else { outside });
    one(assemble(b, ty, &rows.collect::<Vec<_>>()))
}

fn create_mask(b: &mut Builder<'_>, op: CreateMaskOp) -> Lowered {
    expect_all_unrollable(b, *op)?;
    let (bounds, ty) = (op.bounds(b).to_vec(), op.result(b).ty(b));
    let numbers = lane_numbers(b, ty);
    let last = splat(b, bounds[bounds.len() - 1], numbers);
    let inside = compare(b, CmpIPredicate::Slt, numbers, last);
    let outside = ConstantOp::int(b, inside.ty(b), 0);
    let rows = positions(&outer_shape(b, ty)).map(|at| {
        at.into_iter().zip(&bounds).fold(inside, |row, (place, &bound)| {
            let place = index(b, place);
            let is_inside = compare(b, CmpIPredicate::Slt, place, bound);
            select(b, is_inside, row, outside)
        })
    });
    let rows: Vec<_> = rows.collect();
    one(assemble(b, ty, &rows))
}

fn select(b: &mut Builder<'_>, condition: Value, yes: Value, no: Value) -> Value {
    SelectOp::build().condition(condition).true_value(yes).false_value(no).create(b)
}

/// What is set in `mask`, and in `other` if there is one.
pub(super) fn both(b: &mut Builder<'_>, mask: Value, other: Option<Value>) -> Value {
    other.map_or(mask, |other| AndIOp::create(b, (mask, other)))
}

/// Takes the op out of a `vector.mask`, and gives it the mask in the way that suits it.
pub(super) fn apply(b: &mut Builder<'_>, op: Op) -> Lowered {
    let Some(op) = op.get::<MaskOp>(b) else { return Ok(None) };
    let (mask, passthru, mut results) = (op.mask(b), op.passthru(b), op.yielded(b).to_vec());
    let Some(masked) = op.masked(b) else {
        if let Some(other) = passthru {
            let fits = other.ty(b).with_element(b, Type::I1) == mask.ty(b);
            ensure!(fits, op, b, "cannot be lowered unless `passthru` has the shape of `mask`");
            results[0] = select(b, mask, results[0], other);
        }
        return Ok(Some(results));
    };
    if let Some(masked) = masked.get::<ContractOp>(b) {
        return contract(b, masked, Some(mask));
    }
    let holds_vectors =
        |ty: Type| ty.element_or_self(b) != ty && ty.element_or_self(b).is_shaped(b);
    let fits = !masked.operand_types(b).any(holds_vectors);
    ensure!(fits, op, b, "cannot be lowered around a transfer whose base holds vectors");
    // The vector that the result is taken from, and where.
    let mut fallback = None;
    if let Some(read) = masked.get::<TransferReadOp>(b) {
        let transfer = Transfer::read(b, read);
        fallback = passthru.map(|other| (other, mask_per_element(b, &transfer, mask)));
        let mask = both(b, mask, transfer.mask);
        read.set_mask(b, Some(mask));
    } else if let Some(write) = masked.get::<TransferWriteOp>(b) {
        let mask = both(b, mask, write.mask(b));
        write.set_mask(b, Some(mask));
    } else if let Some(gather) = masked.get::<GatherOp>(b) {
        let mask = both(b, mask, Some(gather.mask(b)));
        gather.set_mask(b, mask);
    } else if let Some(product) = masked.get::<OuterProductOp>(b) {
        fallback = product.acc(b).map(|acc| (acc, mask));
    } else {
        let kind = (masked.get::<ReductionOp>(b).map(|it| it.kind(b)))
            .or(masked.get::<MultiReductionOp>(b).map(|it| it.kind(b)));
        let Some(kind) = kind else {
            return Err(op.error(b, format_args!("cannot be lowered around '{}'", masked.name(b))));
        };
        let source = neutralize(b, masked, kind, masked.operand(b, 0), mask)?;
        masked.set_operand(b, 0, source);
    }
    masked.move_to(b, InsertPoint::Before(*op));
    if let Some((other, mask)) = fallback {
        results[0] = select(b, mask, results[0], other);
    }
    Ok(Some(results))
}
