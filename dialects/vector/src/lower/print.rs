//! Lowers the printing of a vector to that of its elements and the punctuation between them.

use xrcf_core::prelude::*;
use xrcf_core::types::VectorType;
use xrcf_scf::ForOp;

use super::rows::*;
use super::{Lowered, expect_all_unrollable};
use crate::shape::positions;
use crate::{ExtractOp, PrintOp, Punctuation};

fn mark(b: &mut Builder<'_>, punctuation: Punctuation, count: usize) {
    for _ in 0..count {
        PrintOp::build().punctuation(punctuation).insert(b);
    }
}

fn element(b: &mut Builder<'_>, row: Value, lane: Value) {
    let element = ExtractOp::at(b, row, &[lane]);
    PrintOp::build().source(element).punctuation(Punctuation::NoPunctuation).insert(b);
}

pub(super) fn lower(b: &mut Builder<'_>, op: Op) -> Lowered {
    let Some(op) = op.get::<PrintOp>(b) else { return Ok(None) };
    let Some(vector) = op.source(b).filter(|it| it.ty(b).is::<VectorType>(b)) else {
        return Ok(None);
    };
    expect_all_unrollable(b, *op)?;
    let outer = outer_shape(b, vector.ty(b));
    let (zero, one, count) = (index(b, 0), index(b, 1), lane_count(b, vector.ty(b)));
    for (number, (at, row)) in positions(&outer).zip(rows(b, vector)).enumerate() {
        let places = at.iter().zip(&outer).rev();
        let starting = places.clone().take_while(|(place, _)| **place == 0).count();
        let ending = places.take_while(|(place, size)| **place + 1 == **size).count();
        mark(b, Punctuation::Comma, number.min(1));
        mark(b, Punctuation::Open, starting + 1);
        element(b, row, zero);
        ForOp::with_body(b, [one, count, one], (), |b, lane, ()| {
            mark(b, Punctuation::Comma, 1);
            element(b, row, lane);
        });
        mark(b, Punctuation::Close, ending + 1);
    }
    mark(b, op.punctuation(b), 1);
    Ok(Some(Vec::new()))
}
