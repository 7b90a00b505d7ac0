//! What the ops do when they run. The others say it through [`RegionBranchOp`] and [`LoopLike`].

use std::collections::HashMap;

use xrcf_core::evaluate::{Evaluate, Evaluator, Machine, Trap, Val};
use xrcf_core::ir::ValueSet;
use xrcf_core::prelude::*;
use xrcf_core::shapes::Mixed;

use crate::{ForallOp, InParallelOp, IndexSwitchOp, ParallelOp, ParallelUpdate, ReduceOp};

impl Evaluate for IndexSwitchOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        let regions: HashMap<_, _> =
            self.cases(ir).into_iter().zip(self.case_regions(ir)).collect();
        Evaluator::new(move |machine| {
            let case = regions.get(&machine.index(self.arg(ir))?);
            let mut values = Vec::new();
            machine.run(case.map_or(self.default_region(ir), |region| **region), &mut values)?;
            machine.set_all(self.results(ir), values);
            Ok(())
        })
    }
}

/// Calls `round` with the counters of each round of a parallel loop, one after the other.
fn each_round(
    machine: &mut Machine<'_>,
    ranges: &[[Mixed; 3]],
    mut round: impl FnMut(&mut Machine<'_>, Vec<Val>) -> Result<(), Trap>,
) -> Result<(), Trap> {
    let (mut starts, mut counts) = (Vec::new(), Vec::new());
    for range in ranges {
        let [lower, upper, step] =
            range.map(|it| it.as_value().map_or(Ok(it.to_static()), |it| machine.index(it)));
        let (lower, upper, step) = (lower?, upper?, step?);
        if lower >= upper {
            return Ok(());
        }
        let count = upper.abs_diff(lower).div_ceil(step.max(1) as u64);
        counts.push(count.try_into().unwrap_or(i64::MAX));
        starts.push((lower, step));
    }
    if let Some((_, step)) = starts.iter().find(|(_, step)| *step <= 0) {
        return Err(Trap::undefined(format_args!("loops in steps of {step}")));
    }
    machine.for_each_index(&counts, |machine, index| {
        let counters = index
            .iter()
            .zip(&starts)
            .map(|(at, (lower, step))| lower.wrapping_add(at.wrapping_mul(*step)));
        round(machine, counters.map(Val::index).collect())
    })
}

impl Evaluate for ParallelOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        let (ranges, reductions) = (self.ranges(ir), self.terminator(ir).reductions(ir));
        Evaluator::new(move |machine| {
            let mut totals: Vec<_> =
                self.inits(ir).iter().map(|&init| machine.take(init)).collect();
            each_round(machine, &ranges, |machine, mut values| {
                machine.run(self.body(ir), &mut values)?;
                for ((total, value), &reduction) in totals.iter_mut().zip(values).zip(reductions) {
                    let mut both = vec![std::mem::take(total), value];
                    machine.run(reduction, &mut both)?;
                    *total = both.remove(0);
                }
                Ok(())
            })?;
            machine.set_all(self.results(ir), totals);
            Ok(())
        })
    }
}

/// The loop runs its regions.
impl Evaluate for ReduceOp {
    fn evaluate(self, _: &Ir) -> Evaluator<'_> {
        Evaluator::new(|_| Ok(()))
    }
}

/// An update gives its shared output a new value, which the next round starts from.
impl Evaluate for ForallOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        let (ranges, shared) = (self.ranges(ir), self.shared_outputs(ir));
        let updates =
            self.terminator(ir).body(ir).ops(ir).filter_map(|op| op.cast::<dyn ParallelUpdate>(ir));
        let updated: ValueSet = updates.map(|update| update.updated(ir)).collect();
        Evaluator::new(move |machine| {
            let mut outputs: Vec<_> =
                self.outputs(ir).iter().map(|&output| machine.take(output)).collect();
            each_round(machine, &ranges, |machine, mut values| {
                for (output, &argument) in outputs.iter_mut().zip(shared) {
                    values.push(if updated.contains(argument) {
                        std::mem::take(output)
                    } else {
                        output.clone()
                    });
                }
                machine.run(self.body(ir), &mut values)?;
                for (output, &argument) in
                    outputs.iter_mut().zip(shared).filter(|it| updated.contains(*it.1))
                {
                    *output = machine.get(argument).clone();
                    machine.set(argument, Val::Poison);
                }
                Ok(())
            })?;
            machine.set_all(self.results(ir), outputs);
            Ok(())
        })
    }
}

impl Evaluate for InParallelOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        Evaluator::new(move |machine| machine.run(self.body(ir), &mut Vec::new()))
    }
}
