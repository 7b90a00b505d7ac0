//! Which integers each value can be.

use super::CallGraph;
use super::dataflow::{Facts, Forward, Lattice, solve_forward};
use crate::attrs::IntegerAttr;
use crate::context::{AttrDef, Attribute};
use crate::interfaces::{Bound, Counter, InferRange, LoopLike};
use crate::ir::{Ir, Op, Value};
use crate::num::{Int, IntRange};

/// The range of each integer, and of the elements of each vector or tensor of integers.
#[derive(Clone, Debug)]
pub struct IntRanges(Facts<Option<IntRange>>);

impl IntRanges {
    /// The ranges in all that `root` holds. `calls` is the call graph of `root`.
    pub fn new(ir: &Ir, root: Op, calls: &CallGraph) -> Self {
        IntRanges(solve_forward(ir, root, calls, &Ranges))
    }

    /// The range of `value`, unless it is no integer or is never computed.
    pub fn get(&self, value: Value) -> Option<&IntRange> {
        self.0.get(value)?.as_ref()
    }

    /// Each value that can be only one thing, with that.
    pub(crate) fn constants(&self, ir: &Ir) -> Vec<(Value, Attribute)> {
        let constant = |(value, fact)| Some((value, Ranges.constant(ir, value, fact)?));
        self.0.iter().filter_map(constant).collect()
    }
}

impl Lattice for Option<IntRange> {
    fn join(&mut self, other: &Self) -> bool {
        let joined = self.as_ref().zip(other.as_ref()).map(|(own, other)| own.union(other));
        std::mem::replace(self, joined) != *self
    }

    fn widen(&mut self, other: &Self) -> bool {
        let widened = self.as_ref().zip(other.as_ref()).map(|(own, other)| own.widen(other));
        std::mem::replace(self, widened) != *self
    }
}

struct Ranges;

impl Ranges {
    fn of(&self, ir: &Ir, op: Op, operands: &[Option<IntRange>], value: Value) -> Option<IntRange> {
        match op.operands(ir).iter().position(|&operand| operand == value) {
            Some(index) => operands[index].clone(),
            None => self.unknown(ir, value),
        }
    }

    fn of_counter(counter: Counter, of: impl Fn(Bound) -> Option<IntRange>) -> Option<IntRange> {
        let (lower, upper) = (of(counter.lower)?, of(counter.upper)?);
        // One order may know the start where the other has only bounds.
        let lower = lower.as_constant().cloned().map_or(lower, IntRange::constant);
        let one = Int::one(lower.width());
        let (first, last) = match counter.is_unsigned {
            true => (lower.umin(), upper.umax().checked_usub(&one)?),
            false => (lower.smin(), upper.smax().checked_ssub(&one)?),
        };
        let is_empty =
            if counter.is_unsigned { last.ucmp(first) } else { last.scmp(first) }.is_lt();
        if is_empty {
            return None;
        }
        // From a known start, the last value is a whole number of steps away.
        let step = of(counter.step).and_then(|step| step.as_constant().cloned());
        let overshoot =
            lower.as_constant().and(step).and_then(|it| last.wrapping_sub(first).urem(it));
        let last = overshoot.map_or(last.clone(), |overshoot| last.wrapping_sub(overshoot));
        Some(match counter.is_unsigned {
            true => IntRange::unsigned(first.clone(), last),
            false => IntRange::signed(first.clone(), last),
        })
    }
}

impl Forward for Ranges {
    type Fact = Option<IntRange>;

    fn unknown(&self, ir: &Ir, value: Value) -> Self::Fact {
        let ty = value.ty(ir);
        let is_memory = ty.is::<crate::types::MemRefType>(ir);
        ty.element_or_self(ir).int_width().filter(|&it| it > 0 && !is_memory).map(IntRange::full)
    }

    fn transfer(&self, ir: &Ir, op: Op, operands: &[Self::Fact], results: &mut [Self::Fact]) {
        let constant = op.constant(ir).and_then(|constant| constant.as_splat_int(ir));
        let range_of = |value| self.of(ir, op, operands, value).unwrap_or(IntRange::full(1));
        for (&result, fact) in op.results(ir).iter().zip(results) {
            let Some(full) = fact else { continue };
            let inferred = match &constant {
                Some(constant) => Some(IntRange::constant(constant.clone())),
                None => op
                    .cast::<dyn InferRange>(ir)
                    .and_then(|op| op.infer_range(ir, result, &range_of)),
            };
            if let Some(inferred) = inferred.filter(|range| range.width() == full.width()) {
                *full = inferred;
            }
        }
    }

    fn region_argument(
        &self,
        ir: &Ir,
        op: Op,
        operands: &[Self::Fact],
        value: Value,
    ) -> Self::Fact {
        let full = self.unknown(ir, value)?;
        let counters = op.cast::<dyn LoopLike>(ir).map(|op| op.counters(ir)).unwrap_or_default();
        let of = |bound| match bound {
            Bound::Constant(number) => Some(IntRange::constant(Int::new(full.width(), number))),
            Bound::Value(bound) => self.of(ir, op, operands, bound),
            Bound::Other => Some(full.clone()),
        };
        let counter = counters.into_iter().find(|counter| counter.variable == value);
        counter.and_then(|counter| Self::of_counter(counter, of)).or(Some(full))
    }

    fn constant(&self, ir: &Ir, value: Value, fact: &Self::Fact) -> Option<Attribute> {
        let (number, ty) = (fact.as_ref()?.as_constant()?.clone(), value.ty(ir));
        let scalar = IntegerAttr { value: number, ty: ty.element_or_self(ir) }.intern(ir);
        if ty.is_shaped(ir) { Attribute::splat(ir, ty, scalar) } else { Some(scalar) }
    }
}
