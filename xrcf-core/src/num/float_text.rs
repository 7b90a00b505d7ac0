//! Reading decimal [`Float`] literals, and writing floats with the digits that MLIR chooses.

use std::fmt;
use std::io::Write;

use num_bigint::BigUint;

use super::float::Float;
use super::format::FloatFormat;
use super::rounding::{RoundingMode, Unrounded};

/// No number that lies halfway between two `f128`s has as many significant digits as this, so
/// those after them only matter for being zero or not.
const DECISIVE_DIGITS: usize = 12_000;

/// Every format overflows above this power of ten and underflows below its reciprocal.
const EXTREME_POWER: i64 = 5_000;

/// The digits that MLIR tries first.
const SHORT_PRECISION: u32 = 6;

/// The most zeros that MLIR writes between the digits and the point to avoid an exponent.
const MAX_PADDING: i32 = 3;

/// The powers of ten that an `f64` holds exactly.
const EXACT_POWERS: [f64; 23] = {
    let mut powers = [1.0; 23];
    let mut index = 1;
    while index < powers.len() {
        powers[index] = powers[index - 1] * 10.0;
        index += 1;
    }
    powers
};

impl Float {
    /// Reads a decimal literal such as `-1.5e3`, `2.` or `7`; `None` if `text` is anything else.
    ///
    /// The result is the nearest float of `format`. MLIR rounds to `f64` first, which is
    /// sometimes off by one bit and loses most of an `f128`.
    pub fn parse(format: FloatFormat, text: &str) -> Option<Float> {
        let unsigned = text.strip_prefix('-').unwrap_or(text);
        if !unsigned.starts_with(|first: char| first.is_ascii_digit()) {
            return None;
        }
        if format == FloatFormat::F32 {
            return text.parse::<f32>().ok().map(Float::from);
        }
        let wide: f64 = text.parse().ok()?;
        if format == FloatFormat::F64 {
            return Some(wide.into());
        }
        Some(
            narrow(format, wide)
                .unwrap_or_else(|| read_exactly(format, text.len() > unsigned.len(), unsigned)),
        )
    }

    /// Appends the literal that MLIR prints, and returns whether that is hexadecimal.
    ///
    /// It is the first of these that reads back as the same bits: six digits with an exponent,
    /// enough digits for any number of the format if they include a point, and the encoding.
    pub fn write(self, out: &mut Vec<u8>) -> bool {
        let start = out.len();
        if let Some(finite) = self.unrounded() {
            if finite.negative {
                out.push(b'-');
            }
            let short = Decimal::new(finite, SHORT_PRECISION);
            if short.nearest(self.format()) == self.abs() {
                short.write_scientific(out, SHORT_PRECISION as usize, b'e', 2);
                return false;
            }
            let precision = 2 + self.format().precision() * 59 / 196;
            if Decimal::new(finite, precision).write_with_point(out, precision) {
                return false;
            }
        }
        out.truncate(start);
        write!(out, "{:#X}", self.to_bits()).expect("writing to a vector cannot fail");
        true
    }
}

/// The float nearest to the number whose nearest `f64` is `wide`, if that can be told from `wide`.
fn narrow(format: FloatFormat, wide: f64) -> Option<Float> {
    if format.precision() > FloatFormat::F64.precision() {
        return None;
    }
    let below = Float::from_f64(format, wide.next_down());
    (below == Float::from_f64(format, wide.next_up())).then_some(below)
}

/// Reads `digits[.digits][e[sign]digits]`, which is known to be well formed.
fn read_exactly(format: FloatFormat, negative: bool, text: &str) -> Float {
    let (number, power) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    // Parsing as a float saturates, however many digits the exponent has.
    let power = power.parse::<f64>().map_or(0, |power| power.clamp(-1e15, 1e15) as i64);
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let digits = whole.bytes().chain(fraction.bytes()).map(|digit| digit - b'0');
    let mut digits: Vec<u8> = digits.skip_while(|&digit| digit == 0).collect();
    let order = power - fraction.len() as i64 + digits.len() as i64;
    if digits.len() > DECISIVE_DIGITS {
        let rest = digits.drain(DECISIVE_DIGITS..).any(|digit| digit != 0);
        digits.push(rest.into());
    }
    let power = order.clamp(-EXTREME_POWER, EXTREME_POWER) - digits.len() as i64;
    let digits = BigUint::from_radix_be(&digits, 10).expect("the digits were checked");
    scale(format, negative, digits, power as i32)
}

/// The float nearest to `digits * 10^power`.
fn scale(format: FloatFormat, negative: bool, digits: BigUint, power: i32) -> Float {
    let fives = BigUint::from(5_u8).pow(power.unsigned_abs());
    let exact = match power {
        0.. => Unrounded::from_big(negative, &(digits * fives), power.into(), false),
        _ => Unrounded::quotient(negative, digits, &fives, power.into()),
    };
    exact.round(format, RoundingMode::NearestEven).value
}

/// `digits * 10^power`, where `digits` does not end in a zero unless it is zero.
#[derive(Clone, Copy)]
struct Decimal {
    digits: u128,
    power: i32,
}

impl Decimal {
    /// At most `precision` digits of the magnitude. To give MLIR's digits this first truncates to
    /// about that many, and only rounds, half up, if there are still too many.
    fn new(value: Unrounded, precision: u32) -> Self {
        if value.mantissa == 0 {
            return Self { digits: 0, power: 0 };
        }
        let zeros = value.mantissa.trailing_zeros();
        let (odd, twos) = (value.mantissa >> zeros, value.exponent as i32 + zeros as i32);
        let Self { mut digits, mut power } = Self::truncated(odd, twos, precision);
        let excess = (digits.ilog10() + 1).saturating_sub(precision);
        if excess > 0 {
            let unit = 10_u128.pow(excess);
            digits = (digits + unit / 2) / unit;
            power += excess as i32;
        }
        while let (rest, 0) = split_last_digit(digits) {
            digits = rest;
            power += 1;
        }
        Self { digits, power }
    }

    /// Writes `odd * 2^twos` as a whole number times a power of ten, and drops as many digits of
    /// that number as its length in bits shows to be beyond `precision`.
    fn truncated(odd: u128, twos: i32, precision: u32) -> Self {
        let fives = twos.min(0).unsigned_abs();
        let length = bits_with_fives(odd, fives) + twos.max(0) as u32;
        let dropped = length.saturating_sub((precision * 196).div_ceil(59)) * 59 / 196;
        let power = dropped as i32 - fives as i32;
        // The digits are `odd * 2^twos / 10^power`, rounded down.
        let shift = twos - power;
        let narrow = || {
            let fives = 5_u128.checked_pow(power.unsigned_abs())?;
            let scaled = odd.checked_mul(1_u128.checked_shl(shift.max(0) as u32)?)?;
            let scaled = if power < 0 { scaled.checked_mul(fives)? } else { scaled / fives };
            scaled.checked_shr(shift.min(0).unsigned_abs())
        };
        let digits = narrow().unwrap_or_else(|| {
            let fives = BigUint::from(5_u8).pow(power.unsigned_abs());
            let scaled = BigUint::from(odd) << shift.max(0);
            let scaled = if power < 0 { scaled * fives } else { scaled / fives };
            u128::try_from(scaled >> shift.min(0).unsigned_abs()).expect("about 36 digits remain")
        });
        Self { digits, power }
    }

    /// The float that this reads back as. There are at most [`SHORT_PRECISION`] digits.
    fn nearest(self, format: FloatFormat) -> Float {
        // Both operands are exact, so the host rounds once and correctly.
        let wide = EXACT_POWERS.get(self.power.unsigned_abs() as usize).map(|power| {
            let digits = f64::from(self.digits as u32);
            if self.power < 0 { digits / power } else { digits * power }
        });
        let quick = wide.and_then(|wide| match format {
            _ if wide == 0.0 => Some(Float::zero(format)),
            FloatFormat::F64 => Some(wide.into()),
            _ => narrow(format, wide),
        });
        quick.unwrap_or_else(|| scale(format, false, self.digits.into(), self.power))
    }

    fn write_scientific(
        self,
        out: &mut Vec<u8>,
        decimals: usize,
        mark: u8,
        exponent_digits: usize,
    ) {
        let mut buffer = itoa::Buffer::new();
        let (first, rest) = buffer.format(self.digits).as_bytes().split_at(1);
        let exponent = self.power + rest.len() as i32;
        out.extend_from_slice(&[first[0], b'.']);
        out.extend_from_slice(rest);
        write_zeros(out, decimals.saturating_sub(rest.len()));
        out.extend_from_slice(&[mark, if exponent < 0 { b'-' } else { b'+' }]);
        let exponent = buffer.format(exponent.unsigned_abs()).as_bytes();
        write_zeros(out, exponent_digits.saturating_sub(exponent.len()));
        out.extend_from_slice(exponent);
    }

    /// Writes the long form, unless that is a whole number, which would not read as a float.
    fn write_with_point(self, out: &mut Vec<u8>, precision: u32) -> bool {
        let mut buffer = itoa::Buffer::new();
        let digits = buffer.format(self.digits).as_bytes();
        let whole_digits = digits.len() as i32 + self.power;
        if self.power > MAX_PADDING
            || whole_digits > precision as i32
            || whole_digits <= -MAX_PADDING
        {
            self.write_scientific(out, 1, b'E', 1);
        } else if self.power >= 0 {
            return false;
        } else {
            let (whole, fraction) = digits.split_at(whole_digits.max(0) as usize);
            out.extend_from_slice(if whole.is_empty() { b"0" } else { whole });
            out.push(b'.');
            write_zeros(out, whole_digits.min(0).unsigned_abs() as usize);
            out.extend_from_slice(fraction);
        }
        true
    }
}

/// Dividing a `u128` calls the runtime library, and most digit strings are short.
fn split_last_digit(digits: u128) -> (u128, u8) {
    match u64::try_from(digits) {
        Ok(digits) => ((digits / 10).into(), (digits % 10) as u8),
        Err(_) => (digits / 10, (digits % 10) as u8),
    }
}

/// The length in bits of `number * 5^fives`.
fn bits_with_fives(number: u128, fives: u32) -> u32 {
    if let Some(product) = 5_u128.checked_pow(fives).and_then(|power| number.checked_mul(power)) {
        return product.ilog2() + 1;
    }
    let logarithm = (number as f64).log2() + f64::from(fives) * (std::f64::consts::LOG2_10 - 1.0);
    if (1e-6..1.0 - 1e-6).contains(&logarithm.fract()) {
        return logarithm as u32 + 1;
    }
    (BigUint::from(5_u8).pow(fives) * number).bits() as u32
}

fn write_zeros(out: &mut Vec<u8>, count: usize) {
    out.resize(out.len() + count, b'0');
}

/// Shows what [`Float::write`] writes.
impl fmt::Display for Float {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        self.write(&mut text);
        f.pad(&String::from_utf8_lossy(&text))
    }
}

impl fmt::Debug for Float {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self} : {}", self.format())
    }
}
