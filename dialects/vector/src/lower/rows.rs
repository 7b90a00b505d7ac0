//! Takes a vector apart into its rows, and puts it together again.

use std::collections::HashMap;
use xrcf_arith::{CmpIOp, CmpIPredicate, ConstantOp, MulIOp};

use xrcf_core::attrs::DenseElementsAttr;
use xrcf_core::prelude::*;
use xrcf_core::types::VectorType;
use xrcf_ub::PoisonOp;

use crate::shape::{Dim, dims, index_at, position_at, positions, shape_of, vector_of};
use crate::{BroadcastOp, ExtractOp, InsertOp, ShapeCastOp, StepOp, TransposeOp, VscaleOp};

pub(super) const NOWHERE: &[i64] = &[];

/// The last dimension. A scalar, and a vector without dimensions, count as a row of one.
pub(super) fn lanes(cx: &Context, ty: Type) -> Dim {
    dims(cx, ty).pop().unwrap_or((1, false))
}

pub(super) fn row_type(cx: &Context, ty: Type) -> Type {
    vector_of(cx, &[lanes(cx, ty)], ty)
}

/// The sizes of the dimensions before the last.
pub(super) fn outer_shape(cx: &Context, ty: Type) -> Vec<i64> {
    ty.shape(cx).and_then(<[i64]>::split_last).map_or(Vec::new(), |(_, outer)| outer.to_vec())
}

pub(super) fn rank(ir: &Ir, value: Value) -> usize {
    value.ty(ir).shape(ir).map_or(0, <[i64]>::len)
}

pub(super) fn poison(b: &mut Builder<'_>, ty: Type) -> Value {
    PoisonOp::build().result(ty).create(b)
}

pub(super) fn index(b: &mut Builder<'_>, value: i64) -> Value {
    ConstantOp::int(b, Type::INDEX, value)
}

pub(super) fn compare(b: &mut Builder<'_>, test: CmpIPredicate, lhs: Value, rhs: Value) -> Value {
    CmpIOp::build().predicate(test).lhs(lhs).rhs(rhs).create(b)
}

/// The number of elements in a row of `ty`, at run time.
pub(super) fn lane_count(b: &mut Builder<'_>, ty: Type) -> Value {
    let (size, is_scalable) = lanes(b, ty);
    let size = index(b, size);
    if !is_scalable {
        return size;
    }
    let factor = VscaleOp::build().create(b);
    MulIOp::create(b, (size, factor))
}

/// 0, 1, 2 and so on, for each element in a row of `ty`.
pub(super) fn lane_numbers(b: &mut Builder<'_>, ty: Type) -> Value {
    StepOp::build().result(vector_of(b, &[lanes(b, ty)], Type::INDEX)).create(b)
}

/// `scalar` in each element of a vector shaped as `like`.
pub(super) fn splat(b: &mut Builder<'_>, scalar: Value, like: Value) -> Value {
    let ty = like.ty(b).with_element(b, scalar.ty(b));
    BroadcastOp::to(b, scalar, ty)
}

/// The rows of `value`, in order.
pub(super) fn rows(b: &mut Builder<'_>, value: Value) -> Vec<Value> {
    let count = outer_shape(b, value.ty(b)).iter().product::<i64>();
    let mut rows = Rows::new(b, value, count);
    (0..count).map(|index| rows.get(b, index)).collect()
}

/// The rows of a value, each extracted when it is first asked for.
pub(super) struct Rows {
    pub outer: Vec<i64>,
    known: HashMap<i64, Value>,
    /// What the other rows are in.
    rest: Value,
}

impl Rows {
    /// The last rows that were inserted, `wanted` at most, are not extracted again.
    pub fn new(b: &mut Builder<'_>, value: Value, wanted: i64) -> Self {
        let ty = value.ty(b);
        let mut rows = Self { outer: outer_shape(b, ty), known: HashMap::new(), rest: value };
        if rank(b, value) == 0 {
            let is_vector = ty.is::<VectorType>(b);
            let scalar = if is_vector { ExtractOp::at(b, value, NOWHERE) } else { value };
            rows.known.insert(0, BroadcastOp::to(b, scalar, row_type(b, ty)));
        } else if rank(b, value) == 1 {
            rows.known.insert(0, value);
        }
        for _ in 0..if rows.outer.is_empty() { 0 } else { wanted } {
            let Some(insert) = rows.rest.defined_by::<InsertOp>(b) else { break };
            let at = insert.static_position(b);
            if at.len() != rows.outer.len() || at.iter().any(|&place| place < 0) {
                break;
            }
            rows.known.entry(index_at(&rows.outer, &at)).or_insert(insert.value(b));
            rows.rest = insert.dest(b);
        }
        rows
    }

    pub fn get(&mut self, b: &mut Builder<'_>, index: i64) -> Value {
        *self.known.entry(index).or_insert_with(|| {
            constant_row(b, self.rest, index as usize)
                .unwrap_or_else(|| ExtractOp::at(b, self.rest, &position_at(&self.outer, index)))
        })
    }
}

fn constant_row(b: &mut Builder<'_>, vector: Value, index: usize) -> Option<Value> {
    let (dense, ty) = (vector.constant(b)?.get::<DenseElementsAttr>(b)?, row_type(b, vector.ty(b)));
    let count = if dense.is_splat() { 1 } else { lanes(b, ty).0 as usize };
    let numbers = (index * count..(index + 1) * count).map(|at| dense.attr_at(b, at));
    let row = DenseElementsAttr::from_attrs(b, ty, &numbers.collect::<Option<Vec<_>>>()?).ok()?;
    Some(ConstantOp::build().value(row.intern(b)).create(b))
}

/// The inverse of [`rows`].
pub(super) fn assemble(b: &mut Builder<'_>, ty: Type, rows: &[Value]) -> Value {
    match dims(b, ty).len() {
        0 => {
            let scalar = ExtractOp::at(b, rows[0], &[0]);
            BroadcastOp::to(b, scalar, ty)
        }
        1 => rows[0],
        _ => {
            let (outer, start) = (outer_shape(b, ty), poison(b, ty));
            positions(&outer)
                .zip(rows)
                .fold(start, |whole, (at, &row)| InsertOp::at(b, row, whole, &at))
        }
    }
}

/// A row of type `ty` with these elements; poison where there is none.
pub(super) fn row_of(
    b: &mut Builder<'_>,
    ty: Type,
    mut element: impl FnMut(&mut Builder<'_>, i64) -> Option<Value>,
) -> Value {
    let start = poison(b, ty);
    (0..lanes(b, ty).0).fold(start, |row, lane| match element(b, lane) {
        Some(element) => InsertOp::at(b, element, row, &[lane]),
        None => row,
    })
}

pub(super) fn reshape(b: &mut Builder<'_>, value: Value, dims: &[Dim]) -> Value {
    let ty = vector_of(b, dims, value.ty(b));
    if ty == value.ty(b) { value } else { ShapeCastOp::build().source(value).result(ty).create(b) }
}

/// Broadcasts `value` to `space`, so that its dimension `i` is dimension `places[i]` there.
pub(super) fn spread(b: &mut Builder<'_>, value: Value, places: &[usize], space: &[Dim]) -> Value {
    let mut order: Vec<usize> = (0..places.len()).collect();
    order.sort_by_key(|&dim| places[dim]);
    let sorted = TransposeOp::by(b, value, &order);
    let first = places.iter().copied().min().unwrap_or(space.len());
    let thin = |dim: usize| if places.contains(&dim) { space[dim] } else { (1, false) };
    let thin = reshape(b, sorted, &(first..space.len()).map(thin).collect::<Vec<_>>());
    BroadcastOp::to(b, thin, vector_of(b, space, value.ty(b)))
}

/// `value` as one row.
pub(super) fn flatten(b: &mut Builder<'_>, value: Value) -> Value {
    reshape(b, value, &[(shape_of(b, value).iter().product(), false)])
}
