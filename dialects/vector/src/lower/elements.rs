//! Lowers the ops that make vectors and take them apart.

use xrcf_arith::{CmpIPredicate, ConstantOp, SelectOp};
use xrcf_core::attrs::DenseElementsAttr;
use xrcf_core::prelude::*;
use xrcf_core::shapes::Mixed;
use xrcf_core::types::VectorType;

use super::rows::*;
use super::{Lowered, by_kind, expect_all_unrollable, one};
use crate::shape::{is_scalable, shape_of};
use crate::*;

pub(super) fn lower(b: &mut Builder<'_>, op: Op) -> Lowered {
    by_kind!(b, op,
        ExtractOp => extract, InsertOp => insert, FromElementsOp => from_elements,
        ToElementsOp => to_elements, StepOp => step, BitCastOp => |b, _| unroll(b, op),
    );
    Ok(None)
}

/// The first index that picks among rows at run time, and its dimension.
fn varying_row(ir: &Ir, whole: Value, position: &[Mixed]) -> Option<(usize, Value)> {
    let outer = position.iter().take(rank(ir, whole).saturating_sub(1));
    outer.enumerate().find_map(|(dim, place)| Some((dim, place.as_value()?)))
}

fn select_if(b: &mut Builder<'_>, place: Value, number: i64, yes: Value, no: Value) -> Value {
    let number = index(b, number);
    let is_here = compare(b, CmpIPredicate::Eq, place, number);
    SelectOp::build().condition(is_here).true_value(yes).false_value(no).create(b)
}

fn extract(b: &mut Builder<'_>, op: ExtractOp) -> Lowered {
    let (source, mut position, ty) = (op.source(b), op.position(b), op.result(b).ty(b));
    if position.contains(&POISON_INDEX.into()) {
        return one(poison(b, ty));
    }
    if (position.len() == rank(b, source)) == ty.is::<VectorType>(b) {
        let part = ExtractOp::at(b, source, &position);
        return match ty.is::<VectorType>(b) {
            true => one(BroadcastOp::to(b, part, ty)),
            false => one(ExtractOp::at(b, part, &[0])),
        };
    }
    let Some((dim, place)) = varying_row(b, source, &position) else { return Ok(None) };
    expect_all_unrollable(b, *op)?;
    let start = poison(b, ty);
    one((0..shape_of(b, source)[dim]).fold(start, |found, number| {
        position[dim] = number.into();
        let part = ExtractOp::at(b, source, &position);
        select_if(b, place, number, part, found)
    }))
}

fn insert(b: &mut Builder<'_>, op: InsertOp) -> Lowered {
    let (value, dest, position) = (op.value(b), op.dest(b), op.position(b));
    if position.contains(&POISON_INDEX.into()) {
        return one(poison(b, dest.ty(b)));
    }
    let Some((dim, place)) = varying_row(b, dest, &position) else { return Ok(None) };
    expect_all_unrollable(b, *op)?;
    one((0..shape_of(b, dest)[dim]).fold(dest, |whole, number| {
        let (outer, inner) = ([&position[..dim], &[number.into()]].concat(), &position[dim + 1..]);
        let old = ExtractOp::at(b, dest, &outer);
        let new = if inner.is_empty() { value } else { InsertOp::at(b, value, old, inner) };
        let part = select_if(b, place, number, new, old);
        InsertOp::at(b, part, whole, &outer)
    }))
}

fn from_elements(b: &mut Builder<'_>, op: FromElementsOp) -> Lowered {
    let (elements, ty) = (op.elements(b).to_vec(), op.dest(b).ty(b));
    let (row, parts) = (row_type(b, ty), elements.chunks(lanes(b, ty).0 as usize));
    let rows: Vec<_> = parts.map(|part| row_of(b, row, |_, at| Some(part[at as usize]))).collect();
    one(assemble(b, ty, &rows))
}

fn to_elements(b: &mut Builder<'_>, op: ToElementsOp) -> Lowered {
    expect_all_unrollable(b, *op)?;
    let (source, mut elements) = (op.source(b), Vec::new());
    for row in rows(b, source) {
        elements.extend((0..lanes(b, row.ty(b)).0).map(|lane| ExtractOp::at(b, row, &[lane])));
    }
    Ok(Some(elements))
}

fn step(b: &mut Builder<'_>, op: StepOp) -> Lowered {
    let ty = op.result(b).ty(b);
    if is_scalable(b, ty) {
        return Ok(None);
    }
    expect_all_unrollable(b, *op)?;
    let numbers = (0..lanes(b, ty).0).map(|lane| Int::new(Type::INDEX_WIDTH, lane));
    let numbers = DenseElementsAttr::from_ints(b, ty, numbers).map_err(|it| op.error(b, it))?;
    one(ConstantOp::build().value(numbers.intern(b)).create(b))
}

/// Repeats an op for each row of its operands and results, unless they have just one.
pub(super) fn unroll(b: &mut Builder<'_>, op: Op) -> Lowered {
    if rank(b, op.result(b, 0)) < 2 {
        return Ok(None);
    }
    expect_all_unrollable(b, op)?;
    let mut state = OpState::of(b, op);
    let (operands, types) = (state.operands.to_vec(), state.result_types.to_vec());
    let parts = |operand: Value| operand.ty(b).is::<VectorType>(b).then(|| rows(b, operand));
    let operands: Vec<_> = operands.into_iter().map(parts).collect();
    state.result_types = types.iter().map(|&ty| row_type(b, ty)).collect();
    let mut results = vec![Vec::new(); types.len()];
    for row in 0..outer_shape(b, types[0]).iter().product::<i64>() as usize {
        for (operand, rows) in state.operands.iter_mut().zip(&operands) {
            *operand = rows.as_ref().map_or(*operand, |rows| rows[row]);
        }
        let new = b.create(&state);
        results.iter_mut().zip(new.results(b)).for_each(|(rows, &row)| rows.push(row));
    }
    Ok(Some(types.into_iter().zip(results).map(|(ty, rows)| assemble(b, ty, &rows)).collect()))
}
