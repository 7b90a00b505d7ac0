//! What the ops do in the interpreter, where a tensor never shares memory with a memref.

use std::collections::HashSet;

use xrcf_core::evaluate::{Evaluate, Evaluator, Machine, Storage, Trap, Val};
use xrcf_core::prelude::*;
use xrcf_memref::{allocate_at_run_time, copy_at_run_time};

use crate::*;

fn fill(machine: &mut Machine<'_>, target: &mut Val, source: &Val) -> Result<(), Trap> {
    if source.shape() != target.shape() {
        return Err(Trap::undefined(format_args!(
            "copies the shape {:?} to {:?}",
            source.shape(),
            target.shape()
        )));
    }
    machine.for_each_index(source.shape(), |machine, index| {
        machine.write(target, index, machine.read(source, index)?)
    })
}

impl Evaluate for AllocTensorOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        Evaluator::at_run_time(self.result(ir), move |machine| match self.copy(ir) {
            Some(original) => Ok(machine.take(original)),
            None => {
                let sizes = machine.sizes(self.result(ir).ty(ir), self.dynamic_sizes(ir))?;
                machine.array_from_fn(&sizes, |_, _| Ok(Val::Poison)).map(Val::from)
            }
        })
    }
}

impl Evaluate for DeallocTensorOp {
    fn evaluate(self, _: &Ir) -> Evaluator<'_> {
        Evaluator::new(|_| Ok(()))
    }
}

impl Evaluate for MaterializeInDestinationOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        let buffer = self.written_memref(ir);
        let materialize = Evaluator::new(move |machine| {
            let source = machine.shaped(self.source(ir))?;
            let mut target = machine.take_shaped(buffer.unwrap_or(self.dest(ir)))?;
            fill(machine, &mut target, &source)?;
            machine.set_all(self.results(ir), [source]);
            Ok(())
        });
        materialize.without_folding()
    }
}

impl Evaluate for ToBufferOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        Evaluator::at_run_time(self.buffer(ir), move |machine| {
            // The tensor of a buffer that may be written gives that buffer back.
            let origin = self.tensor(ir).defined_by::<ToTensorOp>(ir);
            let origin =
                origin.filter(|it| it.restrict(ir) && !self.read_only(ir)).map(|it| it.buffer(ir));
            if let Some(origin) = origin.filter(|origin| origin.ty(ir) == self.buffer(ir).ty(ir)) {
                return machine.shaped(origin);
            }
            let tensor = machine.shaped(self.tensor(ir))?;
            let mut buffer = allocate_at_run_time(
                machine,
                Storage::Heap,
                self.buffer(ir).ty(ir),
                tensor.shape(),
                &[],
            )?
            .into();
            fill(machine, &mut buffer, &tensor).map(|()| buffer)
        })
    }
}

impl Evaluate for ToTensorOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        Evaluator::at_run_time(self.result(ir), move |machine| {
            let buffer = machine.shaped(self.buffer(ir))?;
            machine.array_from_fn(buffer.shape(), |machine, index| machine.read(&buffer, index))
        })
    }
}

impl Evaluate for CloneOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        Evaluator::at_run_time(self.output(ir), move |machine| {
            let input = machine.memref(self.input(ir))?;
            let output = allocate_at_run_time(
                machine,
                Storage::Heap,
                self.output(ir).ty(ir),
                &input.sizes,
                &[],
            )?;
            copy_at_run_time(machine, &input, &output).map(|()| output)
        })
    }
}

impl Evaluate for DeallocOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        Evaluator::new(move |machine| {
            let mut owned = Vec::new();
            for (&memref, &condition) in self.memrefs(ir).iter().zip(self.conditions(ir)) {
                if machine.bool(condition)? {
                    owned.push(machine.memref(memref)?.buffer);
                }
            }
            let (is_owned, mut settled) =
                (owned.iter().copied().collect::<HashSet<_>>(), HashSet::new());
            for (&retained, &result) in self.retained(ir).iter().zip(self.updated_conditions(ir)) {
                let buffer = machine.memref(retained)?.buffer;
                settled.insert(buffer);
                machine.set(result, is_owned.contains(&buffer));
            }
            owned
                .into_iter()
                .filter(|&buffer| settled.insert(buffer))
                .try_for_each(|buffer| machine.memory().free(buffer))
        })
    }
}
