//! Lowers products and reductions to `arith` on rows.

use std::cmp::Ordering;

use xrcf_arith::{ConstantOp, ExtFOp, ExtSIOp, SIToFPOp, SelectOp, TruncFOp, TruncIOp};
use xrcf_core::prelude::*;
use xrcf_core::types::VectorType;

use super::elements::unroll;
use super::rows::*;
use super::{Lowered, by_kind, expect_all_unrollable, expect_unrollable, one};
use crate::shape::{dims, index_at, is_scalable, positions, shape_of, vector_of};
use crate::*;

pub(super) fn lower(b: &mut Builder<'_>, op: Op) -> Lowered {
    by_kind!(b, op,
        MultiReductionOp => multi_reduction, OuterProductOp => outer_product, ScanOp => scan,
        ContractOp => |b, op| contract(b, op, None), ReductionOp => reduction, FmaOp => fma,
    );
    let is_elementwise = op.cast::<dyn Elementwise>(b).is_some() && op.regions(b).is_empty();
    if is_elementwise { unroll(b, op) } else { Ok(None) }
}

/// Whether the op computes with floats that a back end is sure to have only through `arith` and `math`.
fn has_rare_floats(ir: &Ir, op: Op) -> bool {
    let element = op.result(ir, 0).ty(ir).element_or_self(ir);
    element.as_float().is_some() && ![Type::F16, Type::F32, Type::F64].contains(&element)
}

fn fma(b: &mut Builder<'_>, op: FmaOp) -> Lowered {
    match has_rare_floats(b, *op) {
        true => one(xrcf_math::FmaOp::create(b, (op.lhs(b), op.rhs(b), op.acc(b)))),
        false => unroll(b, *op),
    }
}

fn reduction(b: &mut Builder<'_>, op: ReductionOp) -> Lowered {
    let (kind, source, acc) = (op.kind(b), op.source(b), op.acc(b));
    if !has_rare_floats(b, *op) || is_scalable(b, source.ty(b)) {
        return Ok(None);
    }
    expect_all_unrollable(b, *op)?;
    let elements = ToElementsOp::build().source(source).insert(b).results(b).to_vec();
    Ok(acc
        .into_iter()
        .chain(elements)
        .reduce(|total, it| kind.combine(b, total, it))
        .map(|it| vec![it]))
}

/// `arith` has no ops for integers with a sign.
fn expect_signless(ir: &Ir, op: Op) -> Result {
    let element = op.result(ir, 0).ty(ir).element_or_self(ir);
    let fits = element.as_integer().is_none() || element.is_signless_integer();
    ensure!(fits, op, ir, "can be lowered only for signless integers");
    Ok(())
}

/// `values` with the neutral number of `kind` where `mask` is clear.
pub(super) fn neutralize(
    b: &mut Builder<'_>,
    op: Op,
    kind: CombiningKind,
    values: Value,
    mask: Value,
) -> Result<Value> {
    expect_signless(b, op)?;
    let ty = values.ty(b);
    let flags = xrcf_arith::FastMathFlags::of(b, op);
    let neutral = kind.neutral_under(b, ty.element_or_self(b), flags);
    let neutral = neutral.and_then(|it| Attribute::splat(b, ty, it));
    let neutral =
        neutral.ok_or_else(|| op.error(b, "cannot be masked, since no number is neutral"))?;
    let neutral = ConstantOp::build().value(neutral).create(b);
    Ok(SelectOp::build().condition(mask).true_value(values).false_value(neutral).create(b))
}

fn multi_reduction(b: &mut Builder<'_>, op: MultiReductionOp) -> Lowered {
    expect_all_unrollable(b, *op)?;
    expect_signless(b, *op)?;
    let (kind, source, acc, reduced) = (op.kind(b), op.source(b), op.acc(b), op.reduction_dims(b));
    let (outer, ty) = (outer_shape(b, source.ty(b)), acc.ty(b));
    let kept = |sizes: &[i64]| -> Vec<i64> {
        (0..).zip(sizes).filter(|(dim, _)| !reduced.contains(dim)).map(|(_, &it)| it).collect()
    };
    let is_along_rows = reduced.contains(&(outer.len() as i64));
    // One total for each row, or if the rows are reduced, for each element of the result.
    let mut totals = match ty.is::<VectorType>(b) {
        true if is_along_rows => ToElementsOp::build().source(acc).insert(b).results(b).to_vec(),
        true => rows(b, acc),
        false => vec![acc],
    };
    for (at, row) in positions(&outer).zip(rows(b, source)) {
        let total = &mut totals[index_at(&kept(&outer), &kept(&at)) as usize];
        *total = match is_along_rows {
            true => ReductionOp::of(b, kind, row, Some(*total)),
            false => kind.combine(b, *total, row),
        };
    }
    one(match ty.is::<VectorType>(b) {
        true if is_along_rows => FromElementsOp::build().elements(totals).dest(ty).create(b),
        true => assemble(b, ty, &totals),
        false => totals[0],
    })
}

fn outer_product(b: &mut Builder<'_>, op: OuterProductOp) -> Lowered {
    expect_all_unrollable(b, *op)?;
    expect_signless(b, *op)?;
    let (kind, ty) = (op.kind(b), op.result(b).ty(b));
    let lhs = spread(b, op.lhs(b), &[0], &dims(b, ty));
    let rhs = BroadcastOp::to(b, op.rhs(b), ty);
    let is_fused = kind == CombiningKind::Add && ty.element_or_self(b).as_float().is_some();
    if let Some(acc) = op.acc(b).filter(|_| is_fused) {
        return one(FmaOp::build().lhs(lhs).rhs(rhs).acc(acc).create(b));
    }
    let product = CombiningKind::Mul.combine(b, lhs, rhs);
    one(op.acc(b).map_or(product, |acc| kind.combine(b, acc, product)))
}

/// A factor with the elements of the accumulator.
fn convert(b: &mut Builder<'_>, op: Op, value: Value, to: Type) -> Result<Value> {
    let (from, ty) = (value.ty(b).element_or_self(b), value.ty(b).with_element(b, to));
    let order = from.element_width(b).cmp(&to.element_width(b));
    let are_integers = from.is_signless_integer() && to.is_signless_integer();
    let are_floats = from.as_float().is_some() && to.as_float().is_some();
    Ok(match order {
        _ if from == to => value,
        Ordering::Less if are_integers => ExtSIOp::build().input(value).result(ty).create(b),
        Ordering::Greater if are_integers => TruncIOp::build().input(value).result(ty).create(b),
        Ordering::Less if are_floats => ExtFOp::build().input(value).result(ty).create(b),
        Ordering::Greater if are_floats => TruncFOp::build().input(value).result(ty).create(b),
        _ if from.is_signless_integer() && to.as_float().is_some() => {
            SIToFPOp::build().input(value).result(ty).create(b)
        }
        _ => {
            let (from, to) = (from.display(b), to.display(b));
            return Err(op.error(b, format_args!("cannot accumulate '{from}' in '{to}'")));
        }
    })
}

/// Takes all the products, with the reductions as the first dimensions, and reduces those.
pub(super) fn contract(b: &mut Builder<'_>, op: ContractOp, mask: Option<Value>) -> Lowered {
    expect_signless(b, *op)?;
    let (kind, acc, iterators, sizes) = (op.kind(b), op.acc(b), op.iterators(b), op.space(b));
    let spans = |(ty, along): (Type, &Vec<usize>)| {
        crate::shape::dims(b, ty).into_iter().zip(along).all(|(dim, &it)| sizes[it] == Some(dim))
    };
    let agree = op.operand_types(b).zip(&iterators).all(spans);
    ensure!(agree, op, b, "has an iterator that is scalable in only some operands");
    let mut order: Vec<_> = (0..sizes.len()).filter(|it| !iterators[2].contains(it)).collect();
    let reduced: Vec<i64> = (0..order.len() as i64).collect();
    order.extend(&iterators[2]);
    let space: Vec<_> = order.iter().filter_map(|&iterator| sizes[iterator]).collect();
    let element = acc.ty(b).element_or_self(b);
    expect_unrollable(b, *op, vector_of(b, &space, element))?;
    let mut factors = Vec::new();
    for (factor, iterators) in [op.lhs(b), op.rhs(b)].into_iter().zip(&iterators) {
        let place = |iterator: &usize| order.iter().position(|it| it == iterator);
        let places: Vec<_> = iterators.iter().filter_map(place).collect();
        let factor = convert(b, *op, factor, element)?;
        factors.push(spread(b, factor, &places, &space));
    }
    let mut products = CombiningKind::Mul.combine(b, factors[0], factors[1]);
    if let Some(mask) = mask {
        let mask = TransposeOp::by(b, mask, &order);
        products = neutralize(b, *op, kind, products, mask)?;
    }
    let start = unwrapped(b, acc);
    let total = MultiReductionOp::build().kind(kind).source(products).acc(start);
    let total = total.reduction_dims(reduced).create(b);
    one(BroadcastOp::to(b, total, acc.ty(b)))
}

/// The scalar in a vector without dimensions. Any other value stays.
fn unwrapped(b: &mut Builder<'_>, value: Value) -> Value {
    let is_wrapped = value.ty(b).is::<VectorType>(b) && rank(b, value) == 0;
    if is_wrapped { ExtractOp::at(b, value, NOWHERE) } else { value }
}

fn scan(b: &mut Builder<'_>, op: ScanOp) -> Lowered {
    expect_all_unrollable(b, *op)?;
    expect_signless(b, *op)?;
    let (kind, source, dim) = (op.kind(b), op.source(b), op.reduction_dim(b) as usize);
    let is_fixed = dim + 1 < rank(b, source) || !is_scalable(b, source.ty(b));
    ensure!(is_fixed, op, b, "cannot be lowered along a scalable dimension");
    let (mut there, mut back): (Vec<_>, Vec<_>) = (0..rank(b, source)).map(|it| (it, it)).unzip();
    there[..=dim].rotate_right(1);
    back[..=dim].rotate_left(1);
    let (source, lag) = (TransposeOp::by(b, source, &there), i64::from(!op.inclusive(b)));
    let mut total = match lag {
        0 => ExtractOp::at(b, source, &[0]),
        _ => unwrapped(b, op.initial_value(b)),
    };
    let mut totals = poison(b, source.ty(b));
    for at in 0..shape_of(b, source)[0] {
        if at > 0 {
            let next = ExtractOp::at(b, source, &[at - lag]);
            total = kind.combine(b, total, next);
        }
        totals = InsertOp::at(b, total, totals, &[at]);
    }
    let last = BroadcastOp::to(b, total, op.initial_value(b).ty(b));
    Ok(Some(vec![TransposeOp::by(b, totals, &back), last]))
}
