//! Calling a module's functions from Rust.

use std::io::{self, Write};

use super::{Machine, Trap, Val};
use crate::define::messages::quoted;
use crate::diagnostic::did_you_mean;
use crate::interfaces::CallableOp;
use crate::ir::{Ir, Op};

/// How much a program may do before it is stopped.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct Limits {
    /// The ops that one call from Rust may run; an op on a vector or tensor also counts its
    /// elements. By default, a billion.
    pub steps: u64,
    /// How deeply calls may nest. By default, 100,000.
    pub depth: usize,
    /// The bytes in buffers, vectors, tensors and frames, where each value and each element of an
    /// array takes 24, and each buffer 128 more than it holds. By default, 1 GiB.
    pub memory: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Limits { steps: 1_000_000_000, depth: 100_000, memory: 1 << 30 }
    }
}

impl Limits {
    /// Sets [`steps`](Self::steps).
    #[must_use]
    pub fn with_steps(self, steps: u64) -> Self {
        Limits { steps, ..self }
    }

    /// Sets [`depth`](Self::depth).
    #[must_use]
    pub fn with_depth(self, depth: usize) -> Self {
        Limits { depth, ..self }
    }

    /// Sets [`memory`](Self::memory).
    #[must_use]
    pub fn with_memory(self, memory: usize) -> Self {
        Limits { memory, ..self }
    }
}

/// Runs the functions of a verified module as they stand. Memory and globals last from one call to
/// the next. [`Evaluate`](super::Evaluate) has an example.
#[derive(Debug)]
pub struct Interpreter<'a> {
    machine: Machine<'a>,
    module: Op,
}

impl<'a> Interpreter<'a> {
    /// An interpreter with the default limits, which prints to standard output.
    pub fn new(ir: &'a Ir, module: Op) -> Self {
        let machine = Machine::new(ir, module, Limits::default());
        Interpreter { machine, module }.with_output(io::stdout())
    }

    /// Sets the limits.
    #[must_use]
    pub fn with_limits(mut self, limits: Limits) -> Self {
        (self.machine.limits, self.machine.steps_left) = (limits, limits.steps);
        self
    }

    /// Sets where the program prints.
    #[must_use]
    pub fn with_output(mut self, output: impl Write + Send + 'a) -> Self {
        self.machine.output = Box::new(output);
        self
    }

    /// Supplies the function that the module declares as `name`. It never gets poison, since it is
    /// undefined to pass that out of the program.
    #[must_use]
    pub fn with_function(
        mut self,
        name: impl Into<String>,
        function: impl FnMut(&mut Machine<'_>, &[Val]) -> Result<Vec<Val>, Trap> + Send + 'a,
    ) -> Self {
        self.machine.host.insert(name.into(), Some(Box::new(function)));
        self
    }

    /// The state between calls, to make a memref for an argument or to read one that is a result.
    pub fn machine(&mut self) -> &mut Machine<'a> {
        &mut self.machine
    }

    /// Calls the function of this name, and returns its results.
    pub fn call(
        &mut self,
        name: &str,
        arguments: impl IntoIterator<Item = Val>,
    ) -> Result<Vec<Val>, Trap> {
        let (ir, module) = (self.machine.ir, self.module);
        match self.machine.symbols.table(ir, module).get(ir.name(name)) {
            Some(function) => self.call_op(function, arguments),
            None => {
                let ops = module.regions(ir).iter().flat_map(|region| region.ops(ir));
                let names = ops.filter_map(|op| Some(op.symbol_name(ir)?.as_str(ir)));
                let hint = did_you_mean("@", name, names);
                Err(Trap::unsupported(format_args!("has no function @{name}{hint}")).at(ir, module))
            }
        }
    }

    /// Calls a function, and returns its results.
    pub fn call_op(
        &mut self,
        function: Op,
        arguments: impl IntoIterator<Item = Val>,
    ) -> Result<Vec<Val>, Trap> {
        let (machine, mut values) = (&mut self.machine, Vec::from_iter(arguments));
        let ir = machine.ir;
        let refuse = |message: String| Err(Trap::unsupported(message).at(ir, function));
        let Some(callable) = function.cast::<dyn CallableOp>(ir) else {
            return refuse("is not a function".to_owned());
        };
        let types = callable.signature(ir).0;
        if values.len() != types.len() || values.iter().zip(types).any(|(it, &ty)| !it.fits(ir, ty))
        {
            let wanted = quoted(ir, types.iter().copied());
            return refuse(format!("takes {wanted}, which the arguments do not match"));
        }
        machine.steps_left = machine.limits.steps;
        let outcome = machine.call(function, &mut values);
        let flushed = machine.output.flush();
        let flushed =
            flushed.map_err(|it| Trap::failed(format_args!("cannot write the output: {it}")));
        outcome.and(flushed).map_err(|trap| trap.at(ir, function).with_call_stack(ir))?;
        Ok(values)
    }
}
