//! What the ops do in the interpreter.

use xrcf_core::affine::{AffineExpr, AffineExprKind, AffineOperator};
use xrcf_core::evaluate::{Evaluate, Evaluator, Machine, Trap, Val};
use xrcf_core::for_ops;
use xrcf_core::ir::List;
use xrcf_core::prelude::*;
use xrcf_core::shapes::Mixed;

use crate::Applied;
use crate::ops::*;

/// The value of `expr` in the interpreter. `inputs` are the first `dims` dimensions, and then the
/// symbols.
pub fn value_at_run_time(expr: &AffineExpr, dims: u32, inputs: &[i64]) -> Result<i64, Trap> {
    exact_value(expr, dims, inputs)?.ok_or_else(|| Trap::undefined("has an index that overflows"))
}

/// `None` if the result or an operand of a division does not fit in 64 bits. A part of a sum need
/// not, since passes reorder those, and wrapping gives the same in the end.
fn exact_value(expr: &AffineExpr, dims: u32, inputs: &[i64]) -> Result<Option<i64>, Trap> {
    type Exact = Result<Option<i128>, Trap>;
    let leaf = |leaf: &AffineExpr| -> Exact {
        Ok(Some(i128::from(match leaf.kind() {
            AffineExprKind::Dim(position) => inputs[position as usize],
            AffineExprKind::Symbol(position) => inputs[(dims + position) as usize],
            _ => leaf.as_constant().unwrap_or(0),
        })))
    };
    let narrow = |number: i128| i64::try_from(number).ok();
    let value = expr.reduce(leaf, |operator, a: Exact, b: Exact| {
        let Some((a, b)) = a?.zip(b?) else { return Ok(None) };
        Ok(match (operator, narrow(a).zip(narrow(b))) {
            (AffineOperator::Add, _) => a.checked_add(b),
            (AffineOperator::Mul, _) => a.checked_mul(b),
            _ if b <= 0 => return Err(Trap::undefined(format_args!("divides by {b}"))),
            (_, None) => None,
            (AffineOperator::Mod, Some((a, b))) => Some(a.rem_euclid(b).into()),
            (AffineOperator::FloorDiv, Some((a, b))) => Some(a.div_euclid(b).into()),
            (_, Some((a, b))) => Some((a.div_euclid(b) + i64::from(a % b != 0)).into()),
        })
    });
    Ok(value?.and_then(narrow))
}

fn results(machine: &Machine<'_>, Applied { map, operands }: &Applied) -> Result<List<i64>, Trap> {
    let inputs = machine.indices(operands)?;
    map.results().iter().map(|expr| value_at_run_time(expr, map.dim_count(), &inputs)).collect()
}

/// The greatest of the lower bounds, and the least of the upper ones.
fn range(
    machine: &Machine<'_>,
    lower: &Applied,
    upper: &Applied,
) -> Result<std::ops::Range<i64>, Trap> {
    let (lower, upper) = (results(machine, lower)?, results(machine, upper)?);
    Ok(lower.iter().copied().max().unwrap_or(0)..upper.iter().copied().min().unwrap_or(0))
}

fn has_poison(machine: &Machine<'_>, op: Op) -> bool {
    op.operands(machine).iter().any(|&operand| machine.get(operand).is_poison())
}

#[for_ops(ApplyOp, MinOp, MaxOp)]
impl Evaluate for _ {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        let (op, applied) = (*self, self.applied(ir));
        let choose = if op.is::<MinOp>(ir) { i64::min } else { i64::max };
        // These may be moved out of a loop that never runs, so overflow gives poison.
        Evaluator::at_run_time(op.result(ir, 0), move |machine| {
            if has_poison(machine, op) {
                return Ok(None);
            }
            let (map, inputs) = (&applied.map, machine.indices(&applied.operands)?);
            let values = map.results().iter().map(|it| exact_value(it, map.dim_count(), &inputs));
            let values: Option<List<i64>> = values.collect::<Result<_, _>>()?;
            Ok(values.and_then(|all| all.iter().copied().reduce(choose)))
        })
    }
}

fn basis(machine: &Machine<'_>, sizes: &[Mixed]) -> Result<List<i64>, Trap> {
    let size = |size: &Mixed| match size
        .as_value()
        .map_or(Ok(size.to_static()), |it| machine.index(it))?
    {
        size @ ..=0 => Err(Trap::undefined(format_args!("has {size} in its basis"))),
        size => Ok(size),
    };
    sizes.iter().map(size).collect()
}

impl Evaluate for DelinearizeIndexOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        let (sizes, digits) = (self.inner_basis(ir), self.multi_index(ir));
        let split = Evaluator::new(move |machine| {
            let mut rest = machine.get(self.linear_index(ir)).as_i64();
            for (&digit, &size) in digits[1..].iter().zip(&basis(machine, &sizes)?).rev() {
                machine.set(digit, rest.map(|rest| rest.rem_euclid(size)));
                rest = rest.map(|rest| rest.div_euclid(size));
            }
            machine.set(digits[0], rest);
            Ok(())
        });
        split.without_folding()
    }
}

impl Evaluate for LinearizeIndexOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        let (sizes, is_disjoint) = (self.digit_sizes(ir), self.disjoint(ir));
        Evaluator::at_run_time(self.linear_index(ir), move |machine| {
            if has_poison(machine, *self) {
                return Ok(None);
            }
            let mut index = 0_i64;
            let digits = machine.indices(self.multi_index(ir))?;
            for (at, (&digit, size)) in digits.iter().zip(&sizes).enumerate() {
                let size =
                    size.map(|it| it.as_value().map_or(Ok(it.to_static()), |it| machine.index(it)));
                let size = size.transpose()?;
                if is_disjoint && size.is_some_and(|size| digit >= size || digit < 0 && at > 0) {
                    return Ok(None);
                }
                index = index.wrapping_mul(size.unwrap_or(0)).wrapping_add(digit);
            }
            Ok(Some(index))
        })
    }
}

impl Evaluate for LoadOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        let applied = self.applied(ir);
        Evaluator::at_run_time(self.result(ir), move |machine| {
            let (memref, index) = (machine.memref(self.memref(ir))?, results(machine, &applied)?);
            machine.memory().load(&memref, &index)
        })
    }
}

impl Evaluate for StoreOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        let applied = self.applied(ir);
        Evaluator::new(move |machine| {
            let (memref, index) = (machine.memref(self.memref(ir))?, results(machine, &applied)?);
            let value = machine.take(self.value(ir));
            machine.memory().store(&memref, &index, &value)
        })
    }
}

/// `start`, moved by `lane` in its last dimensions.
fn moved(start: &List<i64>, lane: &[i64]) -> List<i64> {
    let mut index = start.clone();
    index.iter_mut().rev().zip(lane.iter().rev()).for_each(|(at, by)| *at = at.wrapping_add(*by));
    index
}

impl Evaluate for VectorLoadOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        let (applied, shape) =
            (self.applied(ir), self.result(ir).ty(ir).shape(ir).unwrap_or_default());
        Evaluator::at_run_time(self.result(ir), move |machine| {
            let (memref, start) = (machine.shaped(self.memref(ir))?, results(machine, &applied)?);
            machine
                .array_from_fn(shape, |machine, lane| machine.read(&memref, &moved(&start, lane)))
        })
    }
}

impl Evaluate for VectorStoreOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        let applied = self.applied(ir);
        Evaluator::new(move |machine| {
            let (memref, start) = (machine.memref(self.memref(ir))?, results(machine, &applied)?);
            let vector = machine.array(self.value(ir))?;
            machine.for_each_index(vector.shape(), |machine, lane| {
                machine.memory().store(&memref, &moved(&start, lane), vector.get(lane)?)
            })
        })
    }
}

#[for_ops(PrefetchOp, DmaWaitOp)]
impl Evaluate for _ {
    fn evaluate(self, _: &Ir) -> Evaluator<'_> {
        Evaluator::new(|_| Ok(()))
    }
}

impl Evaluate for DmaStartOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        let (places, numbers) = self.places(ir);
        Evaluator::new(move |machine| {
            let (from, to) = (results(machine, &places[0].1)?, results(machine, &places[1].1)?);
            let numbers = machine.indices(numbers)?;
            xrcf_memref::transfer_at_run_time(
                machine,
                [(places[0].0, &from), (places[1].0, &to)],
                &numbers,
            )
        })
    }
}

impl Evaluate for ForOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        let [lower, upper] = self.bounds(ir);
        Evaluator::new(move |machine| {
            let mut values: Vec<_> =
                self.inits(ir).iter().map(|&init| machine.take(init)).collect();
            for counter in range(machine, &lower, &upper)?.step_by(self.step(ir) as usize) {
                values.insert(0, Val::index(counter));
                machine.run(self.body(ir), &mut values)?;
            }
            machine.set_all(self.results(ir), values);
            Ok(())
        })
    }
}

impl Evaluate for ParallelOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        let (ranges, kinds) = (self.ranges(ir), self.reductions(ir));
        let start = |(kind, ty): (&xrcf_memref::AtomicRMWKind, Type)| {
            kind.identity(ir, ty)
                .and_then(|identity| Val::from_attr(ir, identity, ty))
                .unwrap_or_default()
        };
        let identities: Vec<_> = kinds.iter().zip(self.result_types(ir)).map(start).collect();
        Evaluator::new(move |machine| {
            let (mut starts, mut counts) = (Vec::new(), Vec::new());
            for (lower, upper, step) in &ranges {
                let range = range(machine, lower, upper)?;
                starts.push((range.start, *step));
                counts.push(
                    i64::try_from(range.step_by(*step as usize).size_hint().0).unwrap_or(i64::MAX),
                );
            }
            let (mut totals, mut values) = (identities.clone(), Vec::new());
            machine.for_each_index(&counts, |machine, rounds| {
                let counter = |(round, (start, step)): (&i64, &(i64, i64))| {
                    start.wrapping_add(round.wrapping_mul(*step))
                };
                values.extend(rounds.iter().zip(&starts).map(counter).map(Val::index));
                machine.run(self.body(ir), &mut values)?;
                for ((total, kind), value) in totals.iter_mut().zip(&kinds).zip(values.drain(..)) {
                    *total = kind.evaluate(total, &value);
                }
                Ok(())
            })?;
            machine.set_all(self.results(ir), totals);
            Ok(())
        })
    }
}

impl Evaluate for IfOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        let set = self.condition(ir);
        Evaluator::new(move |machine| {
            let (inputs, mut holds) = (machine.indices(self.map_operands(ir))?, true);
            for constraint in set.constraints() {
                let value = value_at_run_time(&constraint.expr, set.dim_count(), &inputs)?;
                holds &= if constraint.is_equality { value == 0 } else { value >= 0 };
            }
            let mut values = Vec::new();
            machine.run(
                if holds { self.then_region(ir) } else { self.else_region(ir) },
                &mut values,
            )?;
            machine.set_all(self.results(ir), values);
            Ok(())
        })
    }
}
