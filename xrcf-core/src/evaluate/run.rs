//! The loop that runs steps, and calls.

use std::mem;
use std::sync::Arc;

use super::code::{Code, Jump, Limit, Loop, Source, Step, Target, Work};
use super::evaluator::{Kernel, Kind};
use super::{Array, Evaluator, Machine, Trap, TrapKind, Val};
use crate::context::Type;
use crate::interfaces::CallableOp;
use crate::ir::parallel::stack::descend;
use crate::ir::{Op, Region};

impl<'a> Machine<'a> {
    /// Runs a region of the op. `values` holds its arguments, and afterwards the operands of the
    /// terminator that has ended it.
    ///
    /// # Panics
    /// If the region is not in the running function, or takes another number of arguments.
    pub fn run(&mut self, region: Region, values: &mut Vec<Val>) -> Result<(), Trap> {
        let Some(entry) = region.entry(self.ir) else { return Ok(()) };
        let (code, op, arguments) = (self.code.clone(), self.op, entry.arguments(self.ir));
        assert_eq!(arguments.len(), values.len(), "misused API: the region takes other arguments");
        self.set_all(arguments, values.drain(..));
        self.nesting += 1;
        let outcome = descend(self.nesting, || self.run_from(&code, code.starts[entry], values));
        self.nesting -= 1;
        self.op = op;
        outcome
    }

    /// Calls a function. `values` holds the arguments, and afterwards the results.
    pub fn call(&mut self, function: Op, values: &mut Vec<Val>) -> Result<(), Trap> {
        let ir = self.ir;
        let Some(callable) = function.cast::<dyn CallableOp>(ir) else {
            return Err(Trap::undefined("calls something that is not a function"));
        };
        let Some(body) = callable.callable_body(ir) else {
            return self.call_host(function, callable.signature(ir).1, values);
        };
        if self.calls >= self.limits.depth {
            let limit = self.limits.depth;
            let message = format_args!("passes the limit of {limit} nested calls");
            return Err(Trap::new(TrapKind::Limit, message));
        }
        let make = || Arc::new(Code::new(ir, body, &mut self.symbols));
        let code = self.functions.get_or_insert_with(function, make).clone();
        self.check_memory(code.slots.len() * size_of::<Val>())?;

        let (call, base) = (self.op, mem::replace(&mut self.base, self.values.len()));
        self.values.resize(self.base + code.slots.len(), Val::Poison);
        let caller = mem::replace(&mut self.code, code);
        self.calls += 1;
        let outcome = self.stack_scope(|machine| machine.run(body, values));
        self.calls -= 1;
        self.values.truncate(self.base);
        (self.code, self.base) = (caller, base);
        outcome.map_err(|trap| if self.calls > 0 { trap.called_from(call) } else { trap })
    }

    /// Runs the op of a machine that was made for just that.
    pub(super) fn run_alone(&mut self, evaluator: &Evaluator<'_>) -> Result<(), Trap> {
        let (ir, op) = (self.ir, self.op);
        match &evaluator.kind {
            Kind::General(action) => action(self),
            Kind::Elementwise(kernel) => {
                kernel.check_arity(ir, op);
                self.apply(
                    kernel,
                    self.code.operand_slots(ir, op),
                    self.code.slot(op.result(ir, 0)),
                )
            }
        }
    }

    fn call_host(&mut self, callee: Op, types: &[Type], values: &mut Vec<Val>) -> Result<(), Trap> {
        let ir = self.ir;
        let name = callee.symbol_name(ir).map_or("", |name| name.as_str(ir));
        let Some(mut function) = self.host.get_mut(name).and_then(Option::take) else {
            return Err(Trap::unsupported(match self.host.contains_key(name) {
                true => format!("calls the host's @{name}, which is running already"),
                false => {
                    format!("calls @{name}, which has no body, and the host does not supply it")
                }
            }));
        };
        let outcome = match values.iter().any(Val::is_poison) {
            true => Err(Trap::undefined(format_args!("passes poison to @{name}"))),
            false => function(self, values),
        };
        if let Some(entry) = self.host.get_mut(name) {
            *entry = Some(function);
        }
        *values = outcome?;
        if values.len() != types.len() || values.iter().zip(types).any(|(it, &ty)| !it.fits(ir, ty))
        {
            let message = format_args!("calls @{name}, whose results are not those of the host's");
            return Err(Trap::unsupported(message));
        }
        Ok(())
    }

    fn run_from(&mut self, code: &Code<'a>, mut at: usize, out: &mut Vec<Val>) -> Result<(), Trap> {
        loop {
            let step = &code.steps[at];
            match self.step(code, step, &step.work, at + 1, out) {
                Ok(Some(next)) => at = next,
                Ok(None) => return Ok(()),
                Err(trap) => return Err(trap.at(self.ir, step.op)),
            }
        }
    }

    /// Returns the step to run next, if the region goes on.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn step(
        &mut self,
        code: &Code<'a>,
        step: &Step<'a>,
        work: &Work<'a>,
        next: usize,
        out: &mut Vec<Val>,
    ) -> Result<Option<usize>, Trap> {
        self.spend(1)?;
        match work {
            Work::Constant(value) => self.values[self.base + step.result] = value.clone(),
            Work::Elementwise(kernel, slots) => self.apply(kernel, *slots, step.result)?,
            Work::General(action) => {
                self.op = step.op;
                action(self)?;
            }
            Work::Ending(action, jumps, otherwise) => {
                self.op = step.op;
                action(self)?;
                return match self.chosen_successor.take() {
                    Some(index) => Ok(Some(self.follow(&jumps[index]))),
                    None => self.end(code, step, otherwise, out),
                };
            }
            Work::Call(target, arguments) => self.call_from(step, target, arguments)?,
            Work::Jump(jump) => return Ok(Some(self.follow(jump))),
            Work::Either(flag, jumps) => {
                let flag = self.values[self.base + flag].as_int().ok_or_else(branch_on_poison)?;
                return Ok(Some(self.follow(&jumps[usize::from(!flag.is_zero())])));
            }
            Work::Choose => return self.choose(code, step.op).map(Some),
            Work::Count(counted) => return self.count(counted).map(Some),
            Work::Leave(sources) => {
                out.extend(sources.iter().map(|&source| self.fetch(source)));
                return Ok(None);
            }
            Work::Unsupported(why) => return Err(Trap::unsupported(why)),
        }
        Ok(Some(next))
    }

    #[inline(never)]
    fn end(
        &mut self,
        code: &Code<'a>,
        step: &Step<'a>,
        work: &Work<'a>,
        out: &mut Vec<Val>,
    ) -> Result<Option<usize>, Trap> {
        self.step(code, step, work, 0, out)
    }

    #[inline]
    fn fetch(&mut self, Source { slot, is_last }: Source) -> Val {
        let held = &mut self.values[self.base + slot as usize];
        if is_last { mem::take(held) } else { held.clone() }
    }

    #[inline]
    fn follow(&mut self, jump: &Jump) -> usize {
        if let [(source, target)] = jump.copies[..] {
            self.values[self.base + target as usize] = self.fetch(source);
        } else if !jump.copies.is_empty() {
            // All are read before any is written, since a loop may swap its arguments.
            for &(source, _) in &jump.copies {
                let value = self.fetch(source);
                self.passed.push(value);
            }
            for (value, &(_, target)) in self.passed.drain(..).zip(&jump.copies) {
                self.values[self.base + target as usize] = value;
            }
        }
        jump.step
    }

    fn choose(&mut self, code: &Code<'a>, op: Op) -> Result<usize, Trap> {
        let (ir, operands) = (self.ir, op.operands(self.ir));
        let constant = |&operand| match self.get(operand) {
            Val::Array(_) => None,
            scalar => scalar.to_attr(ir, operand.ty(ir)),
        };
        match code.choose(ir, op, &operands.iter().map(constant).collect::<Vec<_>>()) {
            Some(jump) => Ok(self.follow(&jump)),
            None if operands.iter().any(|&it| self.get(it).is_poison()) => Err(branch_on_poison()),
            None => Err(Trap::unsupported(
                "cannot be interpreted, since its operands do not tell where control goes",
            )),
        }
    }

    #[inline]
    fn count(&mut self, counted: &Loop) -> Result<usize, Trap> {
        let frame = &self.values[self.base..];
        let (upper, step) = (counted.upper.get(frame)?, counted.step.get(frame)?);
        let counter = match (&counted.lower, frame[counted.counter].as_int()) {
            (Some(lower), _) => Some(lower.get(frame)?.clone()),
            (None, Some(last)) if counted.is_unsigned => last.checked_uadd(step),
            (None, last) => last.and_then(|last| last.checked_sadd(step)),
        };
        let order = |it: &crate::num::Int| {
            if counted.is_unsigned { it.ucmp(upper) } else { it.scmp(upper) }
        };
        let Some(counter) = counter.filter(|counter| order(counter).is_lt()) else {
            return Ok(self.follow(&counted.exit));
        };
        if step.is_zero() || step.is_negative() && !counted.is_unsigned {
            return Err(Trap::undefined(format_args!("loops in steps of {step}")));
        }
        // The body may yield the counter, so that changes last.
        let next = self.follow(&counted.body);
        self.values[self.base + counted.counter] = counter.into();
        Ok(next)
    }

    #[inline(never)]
    fn call_from(&mut self, step: &Step<'_>, target: &Target, from: &[Source]) -> Result<(), Trap> {
        let function = match *target {
            Target::Function(function) => function,
            Target::Slot(slot) => match self.values[self.base + slot] {
                Val::Function(function) => function,
                _ => return Err(Trap::undefined("calls poison")),
            },
        };
        let mut values = mem::take(&mut self.passed);
        values.extend(from.iter().map(|&source| self.fetch(source)));
        self.op = step.op;
        self.call(function, &mut values)?;
        for (result, value) in
            self.values[self.base + step.result..].iter_mut().zip(values.drain(..))
        {
            *result = value;
        }
        self.passed = values;
        Ok(())
    }

    #[inline]
    fn apply(&mut self, kernel: &Kernel<'_>, slots: [u32; 3], result: usize) -> Result<(), Trap> {
        let (frame, mut results) = (&mut self.values[self.base..], Default::default());
        let operands = slots.map(|slot| &frame[slot as usize]);
        if operands.iter().any(|operand| matches!(operand, Val::Array(_))) {
            let operands = operands.map(Val::clone);
            results = self.apply_to_arrays(kernel, &operands[..kernel.arity.0])?;
        } else {
            kernel.run(&operands[..kernel.arity.0], &mut results)?;
        }
        let [first, second] = results;
        self.values[self.base + result] = first;
        if kernel.arity.1 == 2 {
            self.values[self.base + result + 1] = second;
        }
        Ok(())
    }

    #[inline(never)]
    fn apply_to_arrays(&mut self, kernel: &Kernel<'_>, operands: &[Val]) -> Result<[Val; 2], Trap> {
        let mut arrays = operands.iter().filter_map(Val::as_array);
        let first = arrays.next().expect("xrcf bug: no operand is an array");
        let (shape, count) = (first.shape(), first.elements().len());
        if let Some(other) = arrays.map(Array::shape).find(|other| *other != shape) {
            return Err(Trap::undefined(format_args!("mixes the shapes {shape:?} and {other:?}")));
        }
        self.reserve_elements(count * kernel.arity.1)?;
        let mut columns = [Vec::with_capacity(count), Vec::new()];
        for at in 0..count {
            let (mut lanes, mut results) = ([&operands[0]; 3], Default::default());
            for (lane, operand) in lanes.iter_mut().zip(operands) {
                *lane = operand.as_array().map_or(operand, |array| &array.elements()[at]);
            }
            let lanes = &lanes[..operands.len()];
            // The elements of a tensor can be vectors.
            if lanes.iter().any(|lane| lane.as_array().is_some()) {
                let lanes: Vec<_> = lanes.iter().copied().cloned().collect();
                results = self.apply_to_arrays(kernel, &lanes)?;
            } else {
                kernel.run(lanes, &mut results)?;
            }
            columns.iter_mut().zip(results).take(kernel.arity.1).for_each(|(to, it)| to.push(it));
        }
        Ok(columns.map(|column| (column.len() == count).then(|| Array::new(shape, column)).into()))
    }
}

impl Limit {
    #[inline]
    fn get<'v>(&'v self, frame: &'v [Val]) -> Result<&'v crate::num::Int, Trap> {
        let value = match self {
            Limit::Constant(value) => value,
            Limit::Slot(slot) => &frame[*slot],
        };
        value.as_int().ok_or_else(branch_on_poison)
    }
}

fn branch_on_poison() -> Trap {
    Trap::undefined("branches on poison")
}
