//! Rounding exact values into a format, and the conversions that consist of nothing else.

use std::cmp::Ordering;

use num_bigint::{BigInt, BigUint, Sign};

use super::float::{Float, Magnitude, low_bits};
use super::format::FloatFormat;
use super::int::{Int, Reading};

/// Which neighbour stands in for a value that a format cannot hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RoundingMode {
    /// The nearest; on a tie, the one whose lowest bit is clear.
    #[default]
    NearestEven,
    /// The nearest; on a tie, the one further from zero.
    NearestAway,
    /// The one nearer to zero.
    TowardZero,
    /// The larger one.
    Upward,
    /// The smaller one.
    Downward,
}

/// The result of an operation that may have had to round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rounded<T = Float> {
    /// The result.
    pub value: T,
    /// Whether nothing was lost.
    pub exact: bool,
}

impl<T> Rounded<T> {
    /// The result, unless something was lost.
    pub fn if_exact(self) -> Option<T> {
        self.exact.then_some(self.value)
    }
}

/// `mantissa * 2^exponent`, with a sign. If bits were cut off, the mantissa is longer than any
/// format's by several bits and its lowest is set, which rounds the same way as the full value.
#[derive(Clone, Copy)]
pub(super) struct Unrounded {
    pub negative: bool,
    pub mantissa: u128,
    pub exponent: i64,
}

/// How many bits of a long mantissa are kept.
pub(super) const KEPT_BITS: u64 = 120;

impl Unrounded {
    /// `inexact` says that the true value is a little more than `mantissa`, which then has to
    /// be at least [`KEPT_BITS`] long.
    pub fn from_big(negative: bool, mantissa: &BigUint, exponent: i64, inexact: bool) -> Self {
        let cut = mantissa.bits().saturating_sub(KEPT_BITS);
        let inexact = inexact || mantissa.trailing_zeros().is_some_and(|zeros| zeros < cut);
        let kept = u128::try_from(mantissa >> cut).expect("`KEPT_BITS` is at most 128");
        Self { negative, mantissa: kept | u128::from(inexact), exponent: exponent + cut as i64 }
    }

    /// `dividend / divisor * 2^exponent`.
    pub fn quotient(negative: bool, dividend: BigUint, divisor: &BigUint, exponent: i64) -> Self {
        let shift = (divisor.bits() + KEPT_BITS).saturating_sub(dividend.bits());
        let dividend = dividend << shift;
        let quotient = &dividend / divisor;
        let inexact = &quotient * divisor != dividend;
        Self::from_big(negative, &quotient, exponent - shift as i64, inexact)
    }

    /// The nearest multiple of 2^`unit`, counted in that unit. The count has to fit.
    fn in_units(self, unit: i64, mode: RoundingMode) -> Rounded<u128> {
        if unit <= self.exponent {
            return Rounded { value: self.mantissa << (self.exponent - unit), exact: true };
        }
        let cut = (unit - self.exponent).min(127) as u32;
        let (kept, lost) = (self.mantissa >> cut, self.mantissa & low_bits(cut));
        let from_half = lost.cmp(&(1 << (cut - 1)));
        let grows = match mode {
            RoundingMode::NearestEven => from_half.then((kept & 1).cmp(&0)) == Ordering::Greater,
            RoundingMode::NearestAway => from_half != Ordering::Less,
            _ => lost != 0 && !self.shrinks(mode),
        };
        Rounded { value: kept + u128::from(grows), exact: lost == 0 }
    }

    /// Whether `mode` always moves this value towards zero.
    fn shrinks(self, mode: RoundingMode) -> bool {
        match mode {
            RoundingMode::TowardZero => true,
            RoundingMode::Upward => self.negative,
            RoundingMode::Downward => !self.negative,
            RoundingMode::NearestEven | RoundingMode::NearestAway => false,
        }
    }

    pub fn round(self, format: FloatFormat, mode: RoundingMode) -> Rounded {
        if self.mantissa == 0 {
            let value = Float::zero(format).with_sign(self.negative);
            return Rounded { value, exact: format.is_signed() };
        }
        if self.negative && !format.is_signed() {
            return Rounded { value: Float::nan(format), exact: false };
        }
        let precision = i64::from(format.precision());
        let length = i64::from(128 - self.mantissa.leading_zeros());
        let lowest_unit = i64::from(format.min_exponent());
        let unit = (self.exponent + length - precision).max(lowest_unit);
        let Rounded { value: units, exact } = self.in_units(unit, mode);
        let binades = (unit - lowest_unit).min(1 << format.exponent_bits()) as u128;
        // A carry out of the significand runs on into the exponent, as it should.
        let ordinal = (binades << (precision - 1)) + units;
        // Where there is no zero, the count starts at the smallest number.
        let ordinal = ordinal.saturating_sub((!format.is_signed()).into());
        if ordinal <= format.largest_ordinal() {
            return Rounded { value: Float::from_ordinal(format, self.negative, ordinal), exact };
        }
        let limit =
            if self.shrinks(mode) { Float::largest(format) } else { Float::infinity(format) };
        Rounded { value: limit.with_sign(self.negative), exact: false }
    }
}

impl Float {
    /// The value, if it is finite.
    pub(super) fn unrounded(self) -> Option<Unrounded> {
        let Magnitude::Finite { mantissa, exponent } = self.magnitude() else { return None };
        Some(Unrounded { negative: self.is_negative(), mantissa, exponent: exponent.into() })
    }

    /// This value in another format. A NaN becomes quiet and keeps what fits of its payload; the
    /// conversion counts as exact if converting back gives the same bits.
    pub fn convert(self, format: FloatFormat, mode: RoundingMode) -> Rounded {
        let value = self.convert_value(format, mode);
        let same_kind = (value.is_finite(), value.is_zero()) == (self.is_finite(), self.is_zero());
        Rounded { value, exact: same_kind && value.convert_value(self.format(), mode) == self }
    }

    fn convert_value(self, format: FloatFormat, mode: RoundingMode) -> Float {
        match (self.unrounded(), self.magnitude()) {
            _ if format == self.format() => self,
            (Some(finite), _) => finite.round(format, mode).value,
            (_, Magnitude::Nan { payload }) => Self::quiet_nan(format, self.is_negative(), payload),
            _ => Self::infinity(format).with_sign(self.is_negative()),
        }
    }

    /// The float of `format` that is nearest to `value`.
    pub fn from_f64(format: FloatFormat, value: f64) -> Float {
        Float::from(value).convert_value(format, RoundingMode::NearestEven)
    }

    /// The nearest `f64`, which is exact for every format but `f80` and `f128`.
    pub fn to_f64(self) -> f64 {
        let wide = self.convert_value(FloatFormat::F64, RoundingMode::NearestEven);
        f64::from_bits(wide.to_bits() as u64)
    }

    /// The signed reading of `value`.
    pub fn from_signed(format: FloatFormat, value: &Int, mode: RoundingMode) -> Rounded {
        Self::from_big(format, value.big(Reading::Signed), mode)
    }

    /// The unsigned reading of `value`.
    pub fn from_unsigned(format: FloatFormat, value: &Int, mode: RoundingMode) -> Rounded {
        Self::from_big(format, value.big(Reading::Unsigned), mode)
    }

    fn from_big(format: FloatFormat, value: BigInt, mode: RoundingMode) -> Rounded {
        let negative = value.sign() == Sign::Minus;
        Unrounded::from_big(negative, value.magnitude(), 0, false).round(format, mode)
    }

    /// This value as a signed integer; `None` if, once rounded, it is not in range.
    pub fn to_signed(self, width: u32, mode: RoundingMode) -> Option<Rounded<Int>> {
        self.to_int(width, Reading::Signed, mode)
    }

    /// This value as an unsigned integer; `None` if, once rounded, it is not in range.
    pub fn to_unsigned(self, width: u32, mode: RoundingMode) -> Option<Rounded<Int>> {
        self.to_int(width, Reading::Unsigned, mode)
    }

    fn to_int(self, width: u32, reading: Reading, mode: RoundingMode) -> Option<Rounded<Int>> {
        let finite = self.unrounded()?;
        let unit = finite.exponent.max(0);
        let Rounded { value: units, exact } = finite.in_units(unit, mode);
        let whole = Unrounded { mantissa: units, exponent: unit, ..finite }.scaled_to(0);
        let value = Int::from_big(width, whole.clone());
        (value.big(reading) == whole).then_some(Rounded { value, exact })
    }

    /// A neighbouring whole number: `Downward` gives the floor and `Upward` the ceiling.
    pub fn round_to_integral(self, mode: RoundingMode) -> Float {
        match self.unrounded() {
            Some(finite) if finite.exponent < 0 => {
                let mantissa = finite.in_units(0, mode).value;
                Unrounded { mantissa, exponent: 0, ..finite }.round(self.format(), mode).value
            }
            _ => Self::first_nan(&[self]).unwrap_or(self),
        }
    }
}

impl Unrounded {
    /// The value in units of 2^`unit`, which is at most the exponent.
    pub fn scaled_to(self, unit: i64) -> BigInt {
        let magnitude = BigInt::from(self.mantissa) << (self.exponent - unit);
        if self.negative { -magnitude } else { magnitude }
    }
}
