//! Whether a module still computes what it did, as far as its ops can be evaluated.

use std::collections::{HashMap, HashSet};
use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use fastrand::Rng;
use xrcf_core::Parsed;
use xrcf_core::attrs::SymbolRefAttr;
use xrcf_core::evaluate::{Array, Interpreter, Limits, Machine, Storage, Trap, TrapKind, Val};
use xrcf_core::ir::SymbolTable;
use xrcf_core::prelude::*;
use xrcf_core::types::MemRefType;

use crate::values::random_bits;

/// If a function has no more inputs than this, it is given them all.
const EXHAUSTIVE: u64 = 1200;
const SAMPLES: usize = 24;
const STEPS: u64 = 20_000;
const LARGEST_ARRAY: u64 = 64;

/// Calls each public function of `before` and its namesake in `after`. Fails with the first
/// difference, or says of how many it could compare a result.
pub(super) fn compare(before: &Parsed, after: &Parsed) -> Result<u64, String> {
    let (ir, loose) = (&before.ir, loose_symbols(before));
    let (mut tables, mut count) = (vec![[before.root, after.root]], 0);
    while let Some([old_table, new_table]) = tables.pop() {
        let others = SymbolTable::new(&after.ir, new_table);
        for old in old_table.region(ir, 0).ops(ir) {
            let name = old.symbol_name(ir).filter(|_| old.visibility(ir) == Visibility::Public);
            let Some((name, new)) = name.and_then(|name| Some((name, others.get(name)?))) else {
                continue;
            };
            if old.info(ir).flags().is_symbol_table() && old.info(ir) == new.info(&after.ir) {
                tables.push([old, new]);
            } else if !loose.contains(&name) {
                let outcome = compare_function([(before, old), (after, new)]);
                count += u64::from(outcome.map_err(|it| format!("@{}{it}", name.as_str(ir)))?);
            }
        }
    }
    Ok(count)
}

/// Whether some result could be compared.
fn compare_function(sides: [(&Parsed, Op); 2]) -> Result<bool, String> {
    let [Some(signature), other] =
        sides.map(|(Parsed { ir, .. }, op)| Some(op.cast::<dyn CallableOp>(ir)?.signature(ir)))
    else {
        return Ok(false);
    };
    let inputs = inputs(&sides[0].0.ir, signature.0).filter(|_| other == Some(signature));
    let (mut runs, mut has_compared) = (None, false);
    for arguments in inputs.unwrap_or_default() {
        // Both go on from the state of the last call, unless a trap has left those unlike.
        let [mut old, mut new] = runs.take().unwrap_or_else(|| sides.map(|it| Run::new(it.0)));
        let Ok(wanted) = old.call(sides[0].1, signature.0, &arguments) else { continue };
        let got = match new.call(sides[1].1, signature.0, &arguments) {
            Err(trap) if matches!(trap.kind(), TrapKind::Limit | TrapKind::Unsupported) => continue,
            Err(trap) => format!("ends with: {trap}"),
            Ok(got) if wanted.1 != got.1 => format!("prints `{}`, not `{}`", got.1, wanted.1),
            Ok(got) if wanted.0.iter().zip(&got.0).all(|(wanted, got)| allows(wanted, got)) => {
                (runs, has_compared) = (Some([old, new]), true);
                continue;
            }
            Ok(got) => format!("gives ({})", list(&got.0)),
        };
        return Err(format!("({}) gave ({}), but now {got}", list(&arguments), list(&wanted.0)));
    }
    Ok(has_compared)
}

/// Addresses may differ from run to run.
fn allows(wanted: &Val, got: &Val) -> bool {
    matches!(wanted, Val::MemRef(_) | Val::Function(_) | Val::Other(_)) || wanted.allows(got)
}

fn list(values: &[Val]) -> String {
    values.iter().map(Val::to_string).collect::<Vec<_>>().join(", ")
}

/// Whether `op` may have several results, since it gives an address, leaves open whether a buffer is
/// written, or has a fast-math flag.
fn is_loose(ir: &Ir, op: Op) -> bool {
    match op.name(ir) {
        "memref.extract_aligned_pointer_as_index" => return true,
        "bufferization.to_tensor" => return op.attr(ir, "writable").is_some(),
        _ => {}
    }
    let attrs = op.slots(ir).iter().flatten();
    attrs.filter(|attr| attr.info(ir).mnemonic() == "fastmath").any(|flags| {
        let text = flags.display(ir).to_string();
        ["<fast", "reassoc", "nsz", "arcp", "contract", "afn"]
            .iter()
            .any(|flag| text.contains(flag))
    })
}

/// The names of the symbols that hold a loose op, or that refer to one of these.
fn loose_symbols(Parsed { ir, root, .. }: &Parsed) -> HashSet<Name> {
    let (mut pending, mut users) = (Vec::new(), HashMap::<Name, Vec<Name>>::new());
    for symbol in root.walk(ir).filter(|op| !op.info(ir).flags().is_symbol_table()) {
        let Some(name) = symbol.symbol_name(ir) else { continue };
        pending.extend(symbol.walk(ir).any(|op| is_loose(ir, op)).then_some(name));
        for used in
            symbol.symbol_uses(ir).iter().filter_map(|it| it.reference.get::<SymbolRefAttr>(ir))
        {
            users.entry(*used.nested.last().unwrap_or(&used.root)).or_default().push(name);
        }
    }
    let mut loose = HashSet::new();
    while let Some(name) = pending.pop() {
        loose.insert(name);
        pending.extend(users.remove(&name).unwrap_or_default());
    }
    loose
}

/// An interpreter, and what it has printed.
struct Run<'a> {
    /// It is taken out to set its limits anew for each call.
    interpreter: Option<Interpreter<'a>>,
    printed: Printed,
}

#[derive(Clone, Default)]
struct Printed(Arc<Mutex<Vec<u8>>>);

impl Printed {
    fn bytes(&self) -> MutexGuard<'_, Vec<u8>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl io::Write for Printed {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl<'a> Run<'a> {
    fn new(module: &'a Parsed) -> Self {
        let printed = Printed::default();
        let interpreter = Interpreter::new(&module.ir, module.root).with_output(printed.clone());
        Self { interpreter: Some(interpreter), printed }
    }

    /// Gives the results, then what the call has left in its memrefs; and what it has printed.
    fn call(
        &mut self,
        function: Op,
        types: &[Type],
        arguments: &[Val],
    ) -> Result<(Vec<Val>, String), Trap> {
        let limits = Limits::default().with_steps(STEPS).with_memory(1 << 20);
        let interpreter =
            self.interpreter.take().expect("xrcf bug: the interpreter was not put back");
        let interpreter = self.interpreter.insert(interpreter.with_limits(limits));
        let passed = |(&ty, argument)| as_argument(interpreter.machine(), ty, argument);
        let arguments: Vec<Val> =
            types.iter().zip(arguments).map(passed).collect::<Result<_, _>>()?;
        let mut results = interpreter.call_op(function, arguments.iter().cloned())?;
        for memref in arguments.iter().filter_map(Val::as_memref) {
            let machine = interpreter.machine();
            let peek =
                |machine: &mut Machine<'_>, index: &[i64]| machine.memory().peek(memref, index);
            results.push(machine.array_from_fn(&memref.sizes, peek)?.into());
        }
        let printed = std::mem::take(&mut *self.printed.bytes());
        Ok((results, String::from_utf8_lossy(&printed).into_owned()))
    }
}

/// What is drawn for a memref is an array, and each call gets a buffer that holds a copy.
fn as_argument(machine: &mut Machine<'_>, ty: Type, drawn: &Val) -> Result<Val, Trap> {
    let (Some(ty), Some(array)) = (ty.get::<MemRefType>(machine.ir()), drawn.as_array()) else {
        return Ok(drawn.clone());
    };
    let memref = machine.allocate(Storage::Global, ty.element, array.shape())?;
    machine.for_each_index(array.shape(), |machine, index| {
        machine.memory().store(&memref, index, array.get(index)?)
    })?;
    Ok(memref.into())
}

/// The lists of arguments to try, unless one of `types` has no values to draw.
fn inputs(cx: &Context, types: &[Type]) -> Option<Vec<Vec<Val>>> {
    // One more than the numbers of its width, for poison.
    let choices = |ty: &Type| Some(1_u64.checked_shl(ty.int_width()?)? + 1);
    let total = types.iter().try_fold(1_u64, |total, ty| total.checked_mul(choices(ty)?));
    let Some(total) = total.filter(|&total| total <= EXHAUSTIVE) else {
        let random = &mut Rng::with_seed(0);
        return (0..SAMPLES)
            .map(|_| types.iter().map(|&ty| sample(cx, random, ty)).collect())
            .collect();
    };
    let nth = |mut number: u64| {
        let digit = |ty: &Type| {
            let (base, width) = (choices(ty)?, ty.int_width()?);
            let digit = number % base;
            number /= base;
            Some(if digit == base - 1 { Val::Poison } else { Int::from_u64(width, digit).into() })
        };
        types.iter().map(digit).collect()
    };
    (0..total).map(nth).collect()
}

fn sample(cx: &Context, random: &mut Rng, ty: Type) -> Option<Val> {
    let element = ty.element_or_self(cx);
    let mut scalar = || {
        let bits = random_bits(random, element)?;
        Some(if random.u32(..32) == 0 { Val::Poison } else { Val::from_bits(element, bits) })
    };
    if !ty.is_shaped(cx) {
        return scalar();
    }
    let shape: Vec<i64> =
        ty.shape(cx)?.iter().map(|&size| if size < 0 { 2 } else { size }).collect();
    let count = shape.iter().try_fold(1_u64, |count, &size| count.checked_mul(size as u64));
    let has_layout = ty.get::<MemRefType>(cx).is_some_and(|it| it.layout.is_some());
    let count = count.filter(|&count| count <= LARGEST_ARRAY && !has_layout)?;
    Some(Array::new(shape, (0..count).map(|_| scalar()).collect::<Option<Vec<_>>>()?).into())
}
