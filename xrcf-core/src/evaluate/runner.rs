//! The functions of MLIR's runner libraries, for the interpreter.

use std::time::{SystemTime, UNIX_EPOCH};

use super::{Interpreter, Machine, MemRef, Trap, TrapKind, Val};
use crate::context::Type;

/// A finite number as C's `%g` writes it with this many digits, and any other as `nan` or `inf`.
pub fn format_general(number: f64, digits: usize) -> String {
    if !number.is_finite() {
        let sign = if number.is_sign_negative() { "-" } else { "" };
        return format!("{sign}{}", if number.is_nan() { "nan" } else { "inf" });
    }
    let trim = |text: &str| match text.contains('.') {
        true => text.trim_end_matches('0').trim_end_matches('.').to_owned(),
        false => text.to_owned(),
    };
    let decimals = digits.max(1) - 1;
    let scientific = format!("{number:.decimals$e}");
    let (mantissa, exponent) = scientific.split_once('e').unwrap_or_default();
    match exponent.parse::<i64>().unwrap_or(0) {
        exponent if (-4..=decimals as i64).contains(&exponent) => {
            trim(&format!("{number:.0$}", (decimals as i64 - exponent) as usize))
        }
        exponent => format!("{}e{exponent:+03}", trim(mantissa)),
    }
}

/// A number as the runner functions print it. An `i1` is 0 or 1.
pub fn format_element(element: &Val, is_unsigned: bool) -> Result<String, Trap> {
    match element {
        Val::Int(int) if is_unsigned || int.width() == 1 => {
            Ok(int.zext(int.width() + 1).to_string())
        }
        Val::Int(int) => Ok(int.to_string()),
        Val::Float(float) => Ok(format_general(float.to_f64(), 6)),
        other => Err(Trap::undefined(format_args!("prints {other}"))),
    }
}

fn only(arguments: &[Val]) -> Result<&Val, Trap> {
    let [only] = arguments else { return Err(wrong_arguments()) };
    Ok(only)
}

fn wrong_arguments() -> Trap {
    Trap::unsupported("calls a runner function with arguments that it does not take")
}

fn since_1970() -> std::time::Duration {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default()
}

impl Interpreter<'_> {
    /// Supplies the functions of MLIR's runner libraries, such as `printI64`, `printMemrefF32` and
    /// `rtclock`, and C's `putchar`, `exit` and `abort`.
    #[must_use]
    pub fn with_runner_functions(mut self) -> Self {
        let none = |()| Vec::new();
        for kind in ["I64", "U64", "F16", "BF16", "F32", "F64"] {
            self = self.with_function(format!("print{kind}"), move |machine, arguments| {
                machine.print(format_element(only(arguments)?, kind == "U64")?).map(none)
            });
        }
        for (name, text) in [("Open", "( "), ("Close", " )"), ("Comma", ", "), ("Newline", "\n")] {
            self =
                self.with_function(format!("print{name}"), move |it, _| it.print(text).map(none));
        }
        for kind in ["I8", "I16", "I32", "I64", "Ind", "F16", "BF16", "F32", "F64"] {
            for form in ["", "Shape", "0d", "1d", "2d", "3d", "4d"] {
                self = self
                    .with_function(format!("printMemref{form}{kind}"), move |machine, given| {
                        print_memref(machine, only(given)?, form).map(none)
                    });
            }
            self = self.with_function(format!("verifyMemRef{kind}"), count_differences);
        }
        self.with_function("rtclock", |_, _| Ok(vec![since_1970().as_secs_f64().into()]))
            .with_function("nanoTime", |_, _| Ok(vec![(since_1970().as_nanos() as i64).into()]))
            .with_function("printFlops", |_, arguments| {
                let flops = only(arguments)?.as_float().ok_or_else(wrong_arguments)?;
                eprintln!("{:.6} GFLOPS", flops.to_f64() / 1e9);
                Ok(Vec::new())
            })
            .with_function("putchar", |machine, arguments| {
                let byte = only(arguments)?.as_i64().ok_or_else(wrong_arguments)? as u8;
                machine.print([byte]).map(|()| vec![i32::from(byte).into()])
            })
            .with_function("abort", |_, _| Err(Trap::failed("aborts the program")))
            .with_function("exit", |_, arguments| {
                let status = only(arguments)?.as_i64().ok_or_else(wrong_arguments)? as i32;
                Err(Trap::new(TrapKind::Exit(status), format_args!("exits with {status}")))
            })
    }
}

/// `form` is what stands between `printMemref` and the element type.
fn print_memref(machine: &mut Machine<'_>, value: &Val, form: &str) -> Result<(), Trap> {
    let (shape, rank) = (value.shape(), value.shape().len());
    let (address, MemRef { offset, strides, .. }) = match value.as_memref() {
        Some(memref) => (memref.address(), memref.clone()),
        // A tensor is printed as the buffer that it would become.
        None => (0, machine.allocate(super::Storage::Stack, Type::I8, &[])?.with_shape(shape)),
    };
    let prefix = if form.ends_with('d') { "" } else { "Unranked " };
    machine.print(format!(
        "{prefix}Memref base@ = {address:#x} rank = {rank} offset = {offset} sizes = {shape:?} \
         strides = {strides:?}"
    ))?;
    if form == "Shape" {
        return machine.print("\n");
    }
    machine.print(format!(" data = \n{}", "[".repeat(rank.max(1))))?;
    machine.for_each_index(shape, |machine, index| {
        // The lists that have just ended, and start again.
        let ended = index.iter().rev().take_while(|at| **at == 0).count();
        if ended < rank {
            let (close, open) = ("]".repeat(ended), "[".repeat(ended));
            let line = if ended > 0 { "\n" } else { "" };
            machine.print(format!("{close}, {line}{}{open}", " ".repeat(rank - ended)))?;
        }
        match machine.read(value, index)? {
            Val::Int(int) if int.width() == 8 => machine.print([int.to_u64().unwrap_or(0) as u8]),
            Val::Poison => Err(Trap::undefined(format_args!(
                "prints an element at {index:?} that is poison or uninitialised"
            ))),
            element => machine.print(format_element(&element, false)?),
        }
    })?;
    machine.print(format!("{}\n", "]".repeat(rank.max(1))))
}

/// How many elements differ, or -1 if the shapes do. Floats may differ by a millionth.
fn count_differences(machine: &mut Machine<'_>, arguments: &[Val]) -> Result<Vec<Val>, Trap> {
    let [actual, expected] = arguments else { return Err(wrong_arguments()) };
    if actual.shape() != expected.shape() {
        return Ok(vec![(-1_i64).into()]);
    }
    let mut count = 0_i64;
    machine.for_each_index(actual.shape(), |machine, index| {
        let is_same = match (machine.read(actual, index)?, machine.read(expected, index)?) {
            (Val::Poison, _) | (_, Val::Poison) => return Err(Trap::undefined("compares poison")),
            (Val::Float(a), Val::Float(b)) => {
                let tolerance = if a.format().bit_width() == 64 { 1e-12 } else { 1e-6 };
                b.is_finite() && (a.to_f64() - b.to_f64()).abs() <= tolerance * b.to_f64().abs()
            }
            (a, b) => a == b,
        };
        count += i64::from(!is_same);
        Ok(())
    })?;
    Ok(vec![count.into()])
}
