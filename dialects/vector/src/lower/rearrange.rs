//! Lowers the ops that move elements about, from where each element of a row comes from.

use xrcf_core::ir::ValueMap;
use xrcf_core::prelude::*;
use xrcf_core::types::VectorType;

use super::elements::unroll;
use super::rows::*;
use super::{Lowered, expect_all_unrollable, one};
use crate::shape::{index_at, is_scalable, positions, vector_of};
use crate::*;

pub(super) fn lower(b: &mut Builder<'_>, op: Op) -> Lowered {
    let Some(rearrangement) = op.cast::<dyn Rearrangement>(b) else { return Ok(None) };
    let (first, ty) = (op.operand(b, 0).ty(b), op.result(b, 0).ty(b));
    let is_splat = !first.is::<VectorType>(b) && outer_shape(b, ty).is_empty();
    let is_shuffle =
        op.is::<ShuffleOp>(b) && op.operand_types(b).all(|it| it == row_type(b, first));
    if is_splat || is_shuffle {
        return Ok(None);
    }
    expect_all_unrollable(b, op)?;
    if is_scalable(b, ty) && (op.is::<InterleaveOp>(b) || op.is::<DeinterleaveOp>(b)) {
        return unroll(b, op);
    }
    if is_scalable(b, ty) && op.is::<ShapeCastOp>(b) {
        return one(regroup_scalable(b, op.operand(b, 0), ty));
    }
    let operands = op.operands(b).to_vec();
    let wanted = outer_shape(b, ty).iter().product::<i64>().max(lanes(b, ty).0).max(64);
    let mut sources: ValueMap<Rows> =
        operands.into_iter().map(|it| (it, Rows::new(b, it, wanted))).collect();
    let mut results = Vec::new();
    for (index, ty) in op.result_types(b).enumerate().collect::<Vec<_>>() {
        let (origins, row) = (rearrangement.origins(b, index), row_type(b, ty));
        let (rank, count) = (ty.shape(b).map_or(0, <[i64]>::len), lanes(b, ty).0);
        let rows = positions(&outer_shape(b, ty)).map(|outer| {
            let picks = (0..count).map(|lane| {
                let (operand, at) = origins(&[&outer[..], &[lane]].concat()[..rank])?;
                let rows = sources.get_mut(operand)?;
                Some((rows.get(b, index_at(&rows.outer, &at)), at.last().copied().unwrap_or(0)))
            });
            let picks: Vec<_> = picks.collect();
            pick(b, row, &picks)
        });
        let rows: Vec<_> = rows.collect();
        results.push(assemble(b, ty, &rows));
    }
    Ok(Some(results))
}

/// The row of type `ty` that has, in each place, a lane of another row or poison.
fn pick(b: &mut Builder<'_>, ty: Type, picks: &[Option<(Value, i64)>]) -> Value {
    let mut known = picks.iter().flatten().copied();
    let Some((first, lane)) = known.next() else { return poison(b, ty) };
    let stays = |(pick, lane): (&Option<_>, i64)| pick.is_none_or(|pick| pick == (first, lane));
    if first.ty(b) == ty && picks.iter().zip(0..).all(stays) {
        return first;
    }
    if known.clone().all(|pick| pick == (first, lane)) {
        let element = element_of(b, first, lane);
        return BroadcastOp::to(b, element, ty);
    }
    let second = known.clone().map(|pick| pick.0).find(|&row| row != first).unwrap_or(first);
    if first.ty(b) == second.ty(b) && known.all(|pick| pick.0 == first || pick.0 == second) {
        let count = lanes(b, first.ty(b)).0;
        let number = |(row, lane): (Value, i64)| if row == first { lane } else { count + lane };
        let mask: Vec<_> = picks.iter().map(|pick| pick.map_or(POISON_INDEX, number)).collect();
        return ShuffleOp::build().v1(first).v2(second).mask(mask).create(b);
    }
    row_of(b, ty, |b, at| picks[at as usize].map(|(row, lane)| element_of(b, row, lane)))
}

fn element_of(b: &mut Builder<'_>, row: Value, lane: i64) -> Value {
    match row.defined_by::<BroadcastOp>(b).map(|broadcast| broadcast.source(b)) {
        Some(scalar) if !scalar.ty(b).is::<VectorType>(b) => scalar,
        _ => ExtractOp::at(b, row, &[lane]),
    }
}

/// Cuts scalable rows into pieces that fit both lengths, and joins those to the rows of `ty`.
fn regroup_scalable(b: &mut Builder<'_>, source: Value, ty: Type) -> Value {
    let (from, to) = (lanes(b, source.ty(b)).0, lanes(b, ty).0);
    let size = (1..=from.min(to)).rfind(|size| from % size == 0 && to % size == 0).unwrap_or(1);
    let (piece, mut pieces) = (vector_of(b, &[(size, true)], ty), Vec::new());
    for row in rows(b, source) {
        let cut = |at: i64| ScalableExtractOp::build().source(row).pos(at * size).result(piece);
        pieces
            .extend((0..from / size).map(|at| if from == size { row } else { cut(at).create(b) }));
    }
    let joined = pieces.chunks((to / size) as usize).map(|pieces| {
        if to == size {
            return pieces[0];
        }
        let start = poison(b, row_type(b, ty));
        pieces.iter().zip(0..).fold(start, |row, (&piece, at)| {
            ScalableInsertOp::build().value(piece).dest(row).pos(at * size).create(b)
        })
    });
    let joined: Vec<_> = joined.collect();
    assemble(b, ty, &joined)
}
