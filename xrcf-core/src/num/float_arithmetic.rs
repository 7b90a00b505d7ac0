//! Arithmetic on [`Float`]. Each operation is worked out exactly and then rounded once.

use std::ops::{Add, Div, Mul, Rem, Sub};

use num_bigint::{BigInt, BigUint, Sign};

use super::float::Float;
use super::format::FloatFormat;
use super::rounding::{KEPT_BITS, Rounded, RoundingMode, Unrounded};

impl Float {
    /// The sum, rounded by `mode`.
    pub fn add_rounded(self, other: Float, mode: RoundingMode) -> Rounded {
        self.mul_add(Float::one(self.format()), other, mode)
    }

    /// The difference, rounded by `mode`.
    pub fn sub_rounded(self, other: Float, mode: RoundingMode) -> Rounded {
        other.mul_add_signed(Float::one(other.format()), true, self, mode, &[self, other])
    }

    /// The product, rounded by `mode`.
    pub fn mul_rounded(self, other: Float, mode: RoundingMode) -> Rounded {
        self.same_format(other);
        let negative = self.is_negative() != other.is_negative();
        match (self.unrounded(), other.unrounded()) {
            (Some(a), Some(b)) => {
                let product = BigUint::from(a.mantissa) * b.mantissa;
                Unrounded::from_big(negative, &product, a.exponent + b.exponent, false)
                    .round(self.format(), mode)
            }
            _ if self.is_zero() || other.is_zero() => Self::not_a_number(&[self, other]),
            _ => Self::infinite(negative, &[self, other]),
        }
    }

    /// The quotient, rounded by `mode`.
    pub fn div_rounded(self, other: Float, mode: RoundingMode) -> Rounded {
        self.same_format(other);
        let negative = self.is_negative() != other.is_negative();
        let quotient = match (self.unrounded(), other.unrounded()) {
            (Some(a), Some(b)) if b.mantissa != 0 => {
                let exponent = a.exponent - b.exponent;
                Unrounded::quotient(negative, a.mantissa.into(), &b.mantissa.into(), exponent)
            }
            (Some(_), None) if other.is_infinite() => {
                Unrounded { negative, mantissa: 0, exponent: 0 }
            }
            (_, Some(_)) if !self.is_zero() => return Self::infinite(negative, &[self, other]),
            _ => return Self::not_a_number(&[self, other]),
        };
        quotient.round(self.format(), mode)
    }

    /// `self * factor + addend`, rounded once by `mode`.
    pub fn mul_add(self, factor: Float, addend: Float, mode: RoundingMode) -> Rounded {
        self.mul_add_signed(factor, false, addend, mode, &[self, factor, addend])
    }

    /// `addend` plus or minus `self * factor`. A NaN result is taken from `operands`.
    fn mul_add_signed(
        self,
        factor: Float,
        subtract: bool,
        addend: Float,
        mode: RoundingMode,
        operands: &[Float],
    ) -> Rounded {
        self.same_format(factor);
        self.same_format(addend);
        let negative = self.is_negative() ^ factor.is_negative() ^ subtract;
        let (Some(a), Some(b)) = (self.unrounded(), factor.unrounded()) else {
            let cancels = addend.is_infinite() && addend.is_negative() != negative;
            if cancels || self.is_zero() || factor.is_zero() {
                return Self::not_a_number(operands);
            }
            return Self::infinite(negative, operands);
        };
        let Some(c) = addend.unrounded() else {
            return Self::infinite(addend.is_negative(), operands);
        };
        let unit = c.exponent.min(a.exponent + b.exponent);
        let scaled = Unrounded { negative, exponent: a.exponent + b.exponent, ..a };
        let sum = scaled.scaled_to(unit) * b.mantissa + c.scaled_to(unit);
        let zero_is_negative =
            if negative == c.negative { negative } else { mode == RoundingMode::Downward };
        signed_exactly(&sum, unit, zero_is_negative).round(self.format(), mode)
    }

    /// The square root, rounded by `mode`.
    pub fn sqrt(self, mode: RoundingMode) -> Rounded {
        match self.unrounded() {
            _ if self.is_zero() => Rounded { value: self, exact: true },
            _ if self.is_negative() => Self::not_a_number(&[self]),
            None => Self::infinite(false, &[self]),
            Some(Unrounded { mantissa, exponent, .. }) => {
                let shift = 2 * KEPT_BITS as i64 + exponent.rem_euclid(2);
                let square = BigUint::from(mantissa) << shift;
                let root = square.sqrt();
                Unrounded::from_big(false, &root, (exponent - shift) / 2, &root * &root != square)
                    .round(self.format(), mode)
            }
        }
    }

    fn not_a_number(operands: &[Float]) -> Rounded {
        let format = operands[0].format();
        let value = Self::first_nan(operands).unwrap_or(Self::nan(format));
        Rounded { value, exact: format.has_nan() }
    }

    /// An infinity, unless one of `operands` is a NaN.
    fn infinite(negative: bool, operands: &[Float]) -> Rounded {
        if operands.iter().any(|operand| operand.is_nan()) {
            return Self::not_a_number(operands);
        }
        let format = operands[0].format();
        Rounded { value: Self::infinity(format).with_sign(negative), exact: format.has_infinity() }
    }

    /// The host's result where that is certain to be ours: hosts differ only in their NaNs.
    fn natively(
        self,
        other: Float,
        single: fn(f32, f32) -> f32,
        double: fn(f64, f64) -> f64,
    ) -> Option<Float> {
        let (a, b) = (self.to_bits(), other.to_bits());
        let result: Float = match (self.format(), other.format()) {
            (FloatFormat::F32, FloatFormat::F32) => {
                single(f32::from_bits(a as u32), f32::from_bits(b as u32)).into()
            }
            (FloatFormat::F64, FloatFormat::F64) => {
                double(f64::from_bits(a as u64), f64::from_bits(b as u64)).into()
            }
            _ => return None,
        };
        (!result.is_nan()).then_some(result)
    }
}

fn signed_exactly(value: &BigInt, unit: i64, zero_is_negative: bool) -> Unrounded {
    let negative = match value.sign() {
        Sign::NoSign => zero_is_negative,
        sign => sign == Sign::Minus,
    };
    Unrounded::from_big(negative, value.magnitude(), unit, false)
}

macro_rules! operators {
    ($($Trait:ident $method:ident $rounded:ident),*) => {$(
        impl $Trait for Float {
            type Output = Float;

            fn $method(self, other: Float) -> Float {
                self.natively(other, f32::$method, f64::$method)
                    .unwrap_or_else(|| self.$rounded(other, RoundingMode::NearestEven).value)
            }
        }
    )*};
}

operators!(Add add add_rounded, Sub sub sub_rounded, Mul mul mul_rounded, Div div div_rounded);

/// The remainder with the sign of the dividend, like C's `fmod`. It is always exact.
impl Rem for Float {
    type Output = Float;

    fn rem(self, other: Float) -> Float {
        self.same_format(other);
        match (self.unrounded(), other.unrounded()) {
            (Some(a), Some(b)) if b.mantissa != 0 => {
                let unit = a.exponent.min(b.exponent);
                let remainder = a.scaled_to(unit) % b.scaled_to(unit);
                let exact = signed_exactly(&remainder, unit, a.negative);
                exact.round(self.format(), RoundingMode::NearestEven).value
            }
            (Some(_), None) if other.is_infinite() => self,
            _ => Self::not_a_number(&[self, other]).value,
        }
    }
}
