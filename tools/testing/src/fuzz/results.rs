//! Whether a module still computes what it did, as far as its ops can be evaluated.

use std::collections::HashMap;
use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use fastrand::Rng;
use xrcf_core::Parsed;
use xrcf_core::evaluate::{Array, Interpreter, Limits, Trap, TrapKind, Val};
use xrcf_core::prelude::*;
use xrcf_core::types::MemRefType;

use crate::values::random_bits;

/// If a function has no more inputs than this, it is given them all.
const EXHAUSTIVE: u64 = 1200;
const SAMPLES: usize = 24;
const STEPS: u64 = 20_000;
const LARGEST_ARRAY: u64 = 64;

/// Calls each public function of `before` and its namesake in `after`. Fails with the first
/// difference.
pub(super) fn compare(before: &Parsed, after: &Parsed) -> Result<(), String> {
    let ir = &before.ir;
    if has_loose_arithmetic(before) {
        return Ok(());
    }
    let others = after.root.region(&after.ir, 0).ops(&after.ir);
    let others: HashMap<Name, Dyn<dyn CallableOp>> =
        others.filter_map(|op| op.symbol_name(&after.ir).zip(op.cast(&after.ir))).collect();
    for function in before.root.region(ir, 0).ops(ir).filter_map(|op| op.cast::<dyn CallableOp>(ir))
    {
        let name =
            function.symbol_name(ir).filter(|_| function.visibility(ir) == Visibility::Public);
        let other = name.and_then(|name| others.get(&name));
        let other = other.filter(|it| it.signature(&after.ir) == function.signature(ir));
        let Some((name, &other)) = name.zip(other) else { continue };
        let mut runs = None;
        for arguments in inputs(ir, function.signature(ir).0).unwrap_or_default() {
            // Both go on from the state of the last call, unless a trap has left those unlike.
            let [mut old, mut new] = runs.take().unwrap_or_else(|| [before, after].map(Run::new));
            let Ok(wanted) = old.call(*function, &arguments) else { continue };
            let got = match new.call(*other, &arguments) {
                Err(trap) if matches!(trap.kind(), TrapKind::Limit | TrapKind::Unsupported) => {
                    continue;
                }
                Err(trap) => format!("ends with: {trap}"),
                Ok(got) if wanted.1 != got.1 => format!("prints `{}`, not `{}`", got.1, wanted.1),
                Ok(got) if wanted.0.iter().zip(&got.0).all(|(wanted, got)| allows(wanted, got)) => {
                    runs = Some([old, new]);
                    continue;
                }
                Ok(got) => format!("gives ({})", list(&got.0)),
            };
            let (name, arguments, wanted) = (name.as_str(ir), list(&arguments), list(&wanted.0));
            return Err(format!("@{name}({arguments}) gave ({wanted}), but now {got}"));
        }
    }
    Ok(())
}

/// Addresses may differ from run to run.
fn allows(wanted: &Val, got: &Val) -> bool {
    matches!(wanted, Val::MemRef(_) | Val::Function(_) | Val::Other(_)) || wanted.allows(got)
}

fn list(values: &[Val]) -> String {
    values.iter().map(Val::to_string).collect::<Vec<_>>().join(", ")
}

/// Whether a fast-math flag lets some op have other results than its exact one.
fn has_loose_arithmetic(Parsed { ir, root, .. }: &Parsed) -> bool {
    let attrs = root.walk(ir).flat_map(|op| op.slots(ir).iter().flatten());
    attrs.filter(|attr| attr.info(ir).mnemonic() == "fastmath").any(|flags| {
        let text = flags.display(ir).to_string();
        ["<fast", "reassoc", "nsz", "arcp", "contract", "afn"]
            .iter()
            .any(|flag| text.contains(flag))
    })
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

    fn call(&mut self, function: Op, arguments: &[Val]) -> Result<(Vec<Val>, String), Trap> {
        let limits = Limits::default().with_steps(STEPS).with_memory(1 << 20);
        let interpreter =
            self.interpreter.take().expect("xrcf bug: the interpreter was not put back");
        let results = self
            .interpreter
            .insert(interpreter.with_limits(limits))
            .call_op(function, arguments.iter().cloned())?;
        let printed = std::mem::take(&mut *self.printed.bytes());
        Ok((results, String::from_utf8_lossy(&printed).into_owned()))
    }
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
    let count = count.filter(|&count| count <= LARGEST_ARRAY && !ty.is::<MemRefType>(cx))?;
    Some(Array::new(shape, (0..count).map(|_| scalar()).collect::<Option<Vec<_>>>()?).into())
}
