//! Products and reductions.

use xrcf_core::evaluate::{Array, Evaluate, Evaluator, Val};
use xrcf_core::ir::List;
use xrcf_core::num::RoundingMode::NearestEven;
use xrcf_core::prelude::*;

use super::{Mask, as_value_of, elements, shape};
use crate::*;

/// The coordinates of `point` in these dimensions.
fn pick(point: &[i64], dims: &[usize]) -> List<i64> {
    dims.iter().map(|&dim| point[dim]).collect()
}

fn fused(a: &Float, b: &Float, c: &Float) -> Float {
    a.mul_add(*b, *c, NearestEven).value
}

impl Evaluate for FmaOp {
    fn evaluate(self, _: &Ir) -> Evaluator<'_> {
        Evaluator::ternary(fused).without_folding()
    }
}

impl Evaluate for ReductionOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        let (kind, ty) = (self.kind(ir), self.dest(ir).ty(ir));
        let neutral = kind.neutral_under(ir, ty, self.fastmath(ir));
        let neutral = neutral.and_then(|neutral| Val::from_attr(ir, neutral, ty));
        Evaluator::at_run_time(self.dest(ir), move |machine| {
            let (source, mask) = (machine.array(self.source(ir))?, Mask::around(machine, *self)?);
            let mut total = self.acc(ir).map(|acc| machine.take(acc));
            machine.for_each_index(source.shape(), |_, lane| {
                if mask.is_on(lane)? {
                    let element = source.get(lane)?;
                    total = Some(
                        total
                            .as_ref()
                            .map_or_else(|| element.clone(), |it| kind.evaluate(it, element)),
                    );
                }
                Ok(())
            })?;
            Ok(total.or_else(|| neutral.clone()))
        })
    }
}

impl Evaluate for MultiReductionOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        let (kind, reduced) = (self.kind(ir), self.reduction_dims(ir));
        let kept: Vec<_> = (0..shape(ir, self.source(ir)).len())
            .filter(|&dim| !reduced.contains(&(dim as i64)))
            .collect();
        Evaluator::at_run_time(self.dest(ir), move |machine| {
            let (source, mask) = (machine.array(self.source(ir))?, Mask::around(machine, *self)?);
            let mut totals = Array::clone(&*elements(machine, self.acc(ir))?);
            machine.for_each_index(source.shape(), |_, lane| {
                let place = pick(lane, &kept);
                match mask.is_on(lane)? {
                    true => {
                        totals.set(&place, kind.evaluate(totals.get(&place)?, source.get(lane)?))
                    }
                    false => Ok(()),
                }
            })?;
            Ok(as_value_of(ir, self.dest(ir), totals))
        })
    }
}

impl Evaluate for OuterProductOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        let kind = self.kind(ir);
        Evaluator::at_run_time(self.result(ir), move |machine| {
            let (lhs, rhs) = (machine.array(self.lhs(ir))?, elements(machine, self.rhs(ir))?);
            let (acc, mask) = (
                self.acc(ir).map(|acc| machine.array(acc)).transpose()?,
                Mask::around(machine, *self)?,
            );
            machine.array_from_fn(shape(ir, self.result(ir)), |_, lane| {
                let old = acc.as_ref().map(|acc| acc.get(lane)).transpose()?;
                Ok(match (lhs.get(&lane[..1])?, rhs.get(&lane[1..])?, old) {
                    (.., old) if !mask.is_on(lane)? => old.cloned().into(),
                    (Val::Float(a), Val::Float(b), Some(Val::Float(c)))
                        if kind == CombiningKind::Add =>
                    {
                        fused(a, b, c).into()
                    }
                    (a, b, Some(old)) => kind.evaluate(&CombiningKind::Mul.evaluate(a, b), old),
                    (a, b, None) => CombiningKind::Mul.evaluate(a, b),
                })
            })
        })
    }
}

/// A factor of a contraction as the type of its result.
fn widened(factor: &Val, ty: Type) -> Val {
    match (factor, ty.as_float(), ty.int_width()) {
        (Val::Float(float), Some(format), _) if float.format() == format => factor.clone(),
        (Val::Float(float), Some(format), _) => float.convert(format, NearestEven).value.into(),
        (Val::Int(int), Some(format), _) => {
            Float::from_signed(format, int, NearestEven).value.into()
        }
        (Val::Int(int), _, Some(width)) => int.sext(width).into(),
        _ => Val::Poison,
    }
}

impl Evaluate for ContractOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        let (kind, along, ty) =
            (self.kind(ir), self.iterators(ir), self.result(ir).ty(ir).element_or_self(ir));
        let space: Vec<_> =
            self.space(ir).into_iter().map(|dim| dim.map_or(1, |dim| dim.0)).collect();
        Evaluator::at_run_time(self.result(ir), move |machine| {
            let (lhs, rhs) = (machine.array(self.lhs(ir))?, machine.array(self.rhs(ir))?);
            let (mut totals, mask) =
                (Array::clone(&*elements(machine, self.acc(ir))?), Mask::around(machine, *self)?);
            machine.for_each_index(&space, |_, point| {
                if !mask.is_on(point)? {
                    return Ok(());
                }
                let (a, b) = (lhs.get(&pick(point, &along[0]))?, rhs.get(&pick(point, &along[1]))?);
                let (product, place) = (
                    CombiningKind::Mul.evaluate(&widened(a, ty), &widened(b, ty)),
                    pick(point, &along[2]),
                );
                totals.set(&place, kind.evaluate(totals.get(&place)?, &product))
            })?;
            Ok(as_value_of(ir, self.result(ir), totals))
        })
    }
}

impl Evaluate for ScanOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        let (kind, dim, is_inclusive) =
            (self.kind(ir), self.reduction_dim(ir) as usize, self.inclusive(ir));
        let kept: Vec<_> =
            (0..shape(ir, self.source(ir)).len()).filter(|other| *other != dim).collect();
        let scan = Evaluator::new(move |machine| {
            let (source, mut totals) =
                (machine.array(self.source(ir))?, machine.take_array(self.initial_value(ir))?);
            let running = machine.array_from_fn(source.shape(), |_, lane| {
                let (mut from, place) = (List::from(lane), pick(lane, &kept));
                from[dim] -= i64::from(!is_inclusive);
                // One of rank 1 stands for that of rank 0.
                let at = if kept.is_empty() { 0 } else { totals.position(&place)? };
                let total = &mut totals.elements_mut()[at];
                match lane[dim] {
                    0 if is_inclusive => *total = source.get(&from)?.clone(),
                    0 => {}
                    _ => *total = kind.evaluate(total, source.get(&from)?),
                }
                Ok(total.clone())
            })?;
            machine.set_all(self.results(ir), [running, totals]);
            Ok(())
        });
        scan.without_folding()
    }
}
