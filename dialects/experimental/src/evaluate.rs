//! `printf` in the interpreter, which has no pointers, and so no `%s`, `%p` or `%n`.

use xrcf_core::evaluate::{Evaluate, Evaluator, Machine, Trap, Val, format_general};
use xrcf_core::prelude::*;

use crate::PrintfOp;

/// A conversion can ask for any amount of text.
const WIDEST: usize = 1 << 20;

/// No `f64` has more, and Rust refuses to write very many.
const MOST_DIGITS: usize = 1100;

fn scientific(number: f64, decimals: usize) -> String {
    let exact = decimals.min(MOST_DIGITS);
    let text = format!("{number:.exact$e}");
    let (digits, power) = text.split_once('e').unwrap_or_default();
    format!("{digits}{}e{:+03}", "0".repeat(decimals - exact), power.parse().unwrap_or(0))
}

impl Evaluate for PrintfOp {
    fn evaluate(self, ir: &Ir) -> Evaluator<'_> {
        let format =
            self.format(ir).as_bytes(ir).split(|byte| *byte == 0).next().unwrap_or_default();
        Evaluator::new(move |machine: &mut Machine<'_>| {
            let values = self.values(ir).iter().map(|&value| machine.get(value));
            let mut printer = Formatter { rest: format, values, text: Vec::new() };
            while let Some(byte) = printer.next() {
                if byte != b'%' || printer.eat(b"%").is_some() {
                    printer.text.push(byte);
                } else {
                    printer.conversion()?;
                }
            }
            let text = printer.text;
            machine.print(text)
        })
    }
}

struct Formatter<'a, I> {
    rest: &'a [u8],
    values: I,
    text: Vec<u8>,
}

fn mismatch() -> Trap {
    Trap::undefined("has values that do not suit its format")
}

impl<'a, I: Iterator<Item = &'a Val>> Formatter<'_, I> {
    fn next(&mut self) -> Option<u8> {
        self.rest.split_off_first().copied()
    }

    fn eat(&mut self, any: &[u8]) -> Option<u8> {
        self.rest.first().filter(|byte| any.contains(byte))?;
        self.next()
    }

    fn value(&mut self) -> Result<&'a Val, Trap> {
        let value = self.values.next().ok_or_else(mismatch)?;
        if value.is_poison() { Err(Trap::undefined("prints poison")) } else { Ok(value) }
    }

    fn integer(&mut self) -> Result<Int, Trap> {
        let int = self.value()?.as_int().ok_or_else(mismatch)?;
        Ok(if int.width() == 1 { int.zext(64) } else { int.sext(64) })
    }

    /// A width or a precision.
    fn count(&mut self) -> Result<i64, Trap> {
        let count = match self.eat(b"*") {
            Some(_) => self.integer()?.to_i64().unwrap_or(0),
            None => std::iter::from_fn(|| self.eat(b"0123456789")).fold(0_i64, |count, digit| {
                count.saturating_mul(10).saturating_add((digit - b'0').into())
            }),
        };
        let is_fair = count.unsigned_abs() <= WIDEST as u64;
        is_fair.then_some(count).ok_or_else(|| Trap::unsupported("has a field of more than 1 MiB"))
    }

    /// What follows a `%`.
    fn conversion(&mut self) -> Result<(), Trap> {
        let flags: Vec<_> = std::iter::from_fn(|| self.eat(b"-+ #0")).collect();
        let has = |flag| flags.contains(&flag);
        let width = self.count()?;
        let precision = self.eat(b".").map(|_| self.count()).transpose()?;
        let precision = precision.and_then(|it| usize::try_from(it).ok());
        let length: Vec<_> = std::iter::from_fn(|| self.eat(b"hljzt")).collect();
        let kind = self.next().ok_or_else(mismatch)?;
        let sign = |is_negative| match () {
            () if is_negative => "-",
            () if has(b'+') => "+",
            () => {
                if has(b' ') {
                    " "
                } else {
                    ""
                }
            }
        };
        let (prefix, digits, pads_with_zeros) = match kind {
            b'c' => ("", vec![self.integer()?.trunc(8).to_u64().unwrap_or(0) as u8], false),
            b'd' | b'i' | b'u' | b'x' | b'X' | b'o' => {
                let bits = match &length[..] {
                    b"hh" => 8,
                    b"h" => 16,
                    b"" => 32,
                    _ => 64,
                };
                let (number, is_signed) =
                    (self.integer()?.trunc(bits), matches!(kind, b'd' | b'i'));
                let magnitude = if is_signed { number.wrapping_abs() } else { number.clone() }
                    .to_u64()
                    .unwrap_or(0);
                let (prefix, digits) = match kind {
                    _ if magnitude == 0 && precision == Some(0) => ("", String::new()),
                    b'x' | b'X' => ("0x", format!("{magnitude:x}")),
                    b'o' => ("0", format!("{magnitude:o}")),
                    _ => ("", magnitude.to_string()),
                };
                let zeros = "0".repeat(precision.unwrap_or(0).saturating_sub(digits.len()));
                let is_marked = has(b'#') && magnitude != 0 && (kind != b'o' || zeros.is_empty());
                let prefix = if is_signed {
                    sign(number.is_negative())
                } else if is_marked {
                    prefix
                } else {
                    ""
                };
                (prefix, (zeros + &digits).into_bytes(), precision.is_none())
            }
            b'f' | b'F' | b'e' | b'E' | b'g' | b'G' if !has(b'#') => {
                let number = self.value()?.as_float().ok_or_else(mismatch)?;
                let (magnitude, precision) = (number.to_f64().abs(), precision.unwrap_or(6));
                let digits = match kind.to_ascii_lowercase() {
                    _ if !magnitude.is_finite() => format_general(magnitude, 1),
                    b'f' => {
                        let exact = precision.min(MOST_DIGITS);
                        format!("{magnitude:.exact$}{}", "0".repeat(precision - exact))
                    }
                    b'g' => format_general(magnitude, precision.min(MOST_DIGITS)),
                    _ => scientific(magnitude, precision),
                };
                (sign(number.is_negative()), digits.into_bytes(), magnitude.is_finite())
            }
            _ => {
                let (flags, kind) = (flags.escape_ascii(), kind.escape_ascii());
                return Err(Trap::unsupported(format_args!(
                    "has `%{flags}{kind}`, which the interpreter lacks"
                )));
            }
        };
        let padding = (width.unsigned_abs() as usize).saturating_sub(prefix.len() + digits.len());
        let (prefix, spaces, zeros) = (prefix.as_bytes(), vec![b' '; padding], vec![b'0'; padding]);
        let mut field = match () {
            () if has(b'-') || width < 0 => [prefix, &digits, &spaces].concat(),
            () if has(b'0') && pads_with_zeros => [prefix, &zeros, &digits].concat(),
            () => [&spaces, prefix, &digits].concat(),
        };
        if kind.is_ascii_uppercase() {
            field.make_ascii_uppercase();
        }
        self.text.extend(field);
        Ok(())
    }
}
