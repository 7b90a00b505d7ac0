//! The text is assembled by `wat`, then validated and run by `wasmi`.

mod control;
mod floats;
mod integers;
mod memory;
mod modules;

use wasmi::{Caller, Engine, Instance, Linker, Module, Store, Val};
use xrcf_core::{Context, Diagnostics, Parsed, ParserConfig, Source, parse_source};

/// `@log` stops a program that has called it this often.
const LONGEST_LOG: usize = 60;

fn translate(text: &str) -> Result<String, Diagnostics> {
    let cx = Context::new(xrcf_to_wasm::registry().with::<xrcf_math::Math>());
    let config = ParserConfig::new(&cx).allow_unregistered(true);
    let Parsed { mut ir, root, .. } = parse_source(Source::new("in.mlir", text), config).unwrap();
    xrcf_to_wasm::translate(&mut ir, root)
}

/// A module that can import `log`, which keeps an `i64`, and `ones`, which returns an `i32` of -1.
struct Program {
    store: Store<Vec<i64>>,
    instance: Instance,
}

impl Program {
    #[track_caller]
    fn new(text: &str) -> Self {
        let (wat, engine) = (translate(text).unwrap(), Engine::default());
        let module = Module::new(&engine, wat::parse_str(&wat).unwrap())
            .unwrap_or_else(|error| panic!("{error}\n{wat}"));
        let (mut store, mut linker) = (Store::new(&engine, Vec::new()), Linker::new(&engine));
        let log = |mut caller: Caller<'_, Vec<i64>>, number: i64| {
            caller.data_mut().push(number);
            match caller.data().len() < LONGEST_LOG {
                true => Ok(()),
                false => Err(wasmi::Error::new("the log is full")),
            }
        };
        linker.func_wrap("env", "log", log).unwrap().func_wrap("env", "ones", || -1).unwrap();
        let instance = linker.instantiate_and_start(&mut store, &module).unwrap();
        Self { store, instance }
    }

    /// Takes and gives the bits of values. A trap gives `None`.
    fn call(&mut self, name: &str, arguments: &[u64]) -> Option<Vec<u64>> {
        let function = self.instance.get_func(&self.store, name).unwrap();
        let ty = function.ty(&self.store);
        let arguments = ty.params().iter().zip(arguments).map(|(ty, &bits)| match ty {
            wasmi::ValType::I32 => Val::I32(bits as i32),
            wasmi::ValType::I64 => Val::I64(bits as i64),
            wasmi::ValType::F32 => Val::F32(wasmi::F32::from_bits(bits as u32)),
            _ => Val::F64(wasmi::F64::from_bits(bits)),
        });
        let mut results = vec![Val::I32(0); ty.results().len()];
        function.call(&mut self.store, &arguments.collect::<Vec<_>>(), &mut results).ok()?;
        let bits = |value| match value {
            Val::I32(number) => u64::from(number as u32),
            Val::I64(number) => number as u64,
            Val::F32(number) => number.to_bits().into(),
            Val::F64(number) => number.to_bits(),
            other => panic!("{other:?} is no number"),
        };
        Some(results.into_iter().map(bits).collect())
    }

    /// A function `@f` of `%a` and `%b` that returns the results of `op`.
    #[track_caller]
    fn of_op(op: &str, input: &str, results: &[&str]) -> Self {
        let names = ["%r0", "%r1"][..results.len()].join(", ");
        let types = results.join(", ");
        Self::new(&format!(
            "func.func @f(%a: {input}, %b: {input}) -> ({types}) {{
               {names} = {op}
               return {names} : {types}
             }}"
        ))
    }
}

fn pairs<T: Copy>(values: &[T]) -> impl Iterator<Item = (T, T)> {
    values.iter().flat_map(move |&a| values.iter().map(move |&b| (a, b)))
}
