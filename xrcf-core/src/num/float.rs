//! The encodings of [`Float`]: special values, classification and order.

use std::cmp::Ordering;
use std::ops::Neg;

use super::format::{FloatFormat, Specials};
use super::int::Int;

/// A floating-point number in one of MLIR's formats, held as its bits.
///
/// `==` compares those bits; [`compare`](Self::compare) compares as IEEE 754 does. The arithmetic
/// operators round to nearest, ties to even.
///
/// A result that the format cannot express becomes the nearest thing that it can: an infinity
/// becomes NaN or, failing that, the largest number, and a NaN becomes zero.
///
/// # Panics
///
/// Operations on several floats panic if the formats differ.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Float {
    format: FloatFormat,
    // Two words rather than a `u128`, whose alignment would make the struct a third larger.
    bits: [u64; 2],
}

/// What an encoding means, apart from its sign.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Magnitude {
    /// `mantissa * 2^exponent`.
    Finite {
        mantissa: u128,
        exponent: i32,
    },
    Infinite,
    /// The fraction field, moved to the top of the word so that it carries over between formats.
    Nan {
        payload: u128,
    },
}

const QUIET: u128 = 1 << 127;

pub(super) const fn low_bits(count: u32) -> u128 {
    if count >= 128 { u128::MAX } else { (1 << count) - 1 }
}

impl FloatFormat {
    /// The bits below the exponent field.
    const fn significand_field(self) -> u32 {
        if matches!(self, Self::F80) { self.precision() } else { self.precision() - 1 }
    }

    const fn sign_mask(self) -> u128 {
        if self.is_signed() { 1 << (self.bit_width() - 1) } else { 0 }
    }

    /// The weight of the lowest bit of the smallest number.
    pub(super) const fn min_exponent(self) -> i32 {
        if self.is_signed() { 2 - self.bias() - self.precision() as i32 } else { -self.bias() }
    }

    /// Exponent and fraction fields of the largest number, side by side. Read like this, the
    /// encodings of all formats count upwards without gaps.
    pub(super) const fn largest_ordinal(self) -> u128 {
        let all_ones = low_bits(self.exponent_bits() + self.precision() - 1);
        match self.layout().specials {
            Specials::Ieee => all_ones - (1 << (self.precision() - 1)),
            Specials::NanIsAllOnes => all_ones - 1,
            Specials::NanIsNegativeZero | Specials::None => all_ones,
        }
    }
}

impl Float {
    /// The float with this encoding. Bits past the format's width are dropped.
    #[inline]
    pub const fn from_bits(format: FloatFormat, bits: u128) -> Self {
        let bits = bits & low_bits(format.bit_width());
        Self { format, bits: [bits as u64, (bits >> 64) as u64] }
    }

    /// The encoding.
    #[inline]
    pub const fn to_bits(self) -> u128 {
        (self.bits[1] as u128) << 64 | self.bits[0] as u128
    }

    /// The float whose encoding is the unsigned reading of `bits`, if that fits the format.
    pub fn from_int_bits(format: FloatFormat, bits: &Int) -> Option<Self> {
        let fits = |bits: &u128| *bits <= low_bits(format.bit_width());
        Some(Self::from_bits(format, bits.to_u128().filter(fits)?))
    }

    /// The encoding, as an integer of the format's width.
    pub fn to_int_bits(self) -> Int {
        Int::from_u128(self.format.bit_width(), self.to_bits())
    }

    /// The format.
    #[inline]
    pub const fn format(self) -> FloatFormat {
        self.format
    }

    pub(super) fn from_ordinal(format: FloatFormat, negative: bool, ordinal: u128) -> Self {
        let bits = match format {
            FloatFormat::F80 if ordinal >> 63 != 0 => {
                ordinal >> 63 << 64 | 1 << 63 | ordinal & low_bits(63)
            }
            _ => ordinal,
        };
        Self::from_bits(format, bits).with_sign(negative)
    }

    /// Positive zero; the smallest number in `f8E8M0FNU`, which has no zero.
    pub const fn zero(format: FloatFormat) -> Self {
        Self::from_bits(format, 0)
    }

    /// One.
    pub fn one(format: FloatFormat) -> Self {
        Self::from_ordinal(format, false, (format.bias() as u128) << (format.precision() - 1))
    }

    /// The largest finite number.
    pub fn largest(format: FloatFormat) -> Self {
        Self::from_ordinal(format, false, format.largest_ordinal())
    }

    /// Positive infinity.
    pub fn infinity(format: FloatFormat) -> Self {
        match format.layout().specials {
            Specials::Ieee => Self::from_ordinal(format, false, format.largest_ordinal() + 1),
            Specials::None => Self::largest(format),
            _ => Self::nan(format),
        }
    }

    /// The positive quiet NaN without a payload.
    pub fn nan(format: FloatFormat) -> Self {
        Self::quiet_nan(format, false, 0)
    }

    pub(super) fn quiet_nan(format: FloatFormat, negative: bool, payload: u128) -> Self {
        let fraction = match format.layout().specials {
            Specials::Ieee => (payload | QUIET) >> (129 - format.precision()),
            Specials::NanIsAllOnes => 0,
            Specials::NanIsNegativeZero => return Self::from_bits(format, format.sign_mask()),
            Specials::None => return Self::zero(format),
        };
        Self::from_ordinal(format, negative, format.largest_ordinal() + 1 + fraction)
    }

    #[inline]
    pub(super) fn magnitude(self) -> Magnitude {
        let format = self.format;
        let bits = self.to_bits() & !format.sign_mask();
        let fraction_bits = format.precision() - 1;
        let field = bits >> format.significand_field();
        let fraction = bits & low_bits(fraction_bits);
        let leading = 1 << fraction_bits;
        let no_fraction_left = 128 - fraction_bits.max(1);
        let nan = Magnitude::Nan { payload: fraction << no_fraction_left };
        match format.layout().specials {
            // An x87 encoding whose stored leading bit contradicts its exponent is not a number.
            _ if format == FloatFormat::F80 && field != 0 && bits & leading == 0 => return nan,
            Specials::Ieee if field == low_bits(format.exponent_bits()) => {
                return if fraction == 0 { Magnitude::Infinite } else { nan };
            }
            Specials::NanIsAllOnes if bits > format.largest_ordinal() => {
                return Magnitude::Nan { payload: QUIET };
            }
            Specials::NanIsNegativeZero if self.to_bits() == format.sign_mask() => {
                return Magnitude::Nan { payload: QUIET };
            }
            _ => {}
        }
        if field == 0 && format.is_signed() {
            return Magnitude::Finite { mantissa: bits, exponent: format.min_exponent() };
        }
        let exponent = field as i32 - format.bias() - fraction_bits as i32;
        Magnitude::Finite { mantissa: leading | fraction, exponent }
    }

    /// Whether this is a NaN.
    pub fn is_nan(self) -> bool {
        matches!(self.magnitude(), Magnitude::Nan { .. })
    }

    /// Whether this is an infinity of either sign.
    pub fn is_infinite(self) -> bool {
        self.magnitude() == Magnitude::Infinite
    }

    /// Whether this is neither an infinity nor a NaN.
    pub fn is_finite(self) -> bool {
        matches!(self.magnitude(), Magnitude::Finite { .. })
    }

    /// Whether this is a zero of either sign.
    pub fn is_zero(self) -> bool {
        matches!(self.magnitude(), Magnitude::Finite { mantissa: 0, .. })
    }

    /// Whether this is finite and neither zero nor subnormal.
    pub fn is_normal(self) -> bool {
        let leading = 1 << (self.format.precision() - 1);
        matches!(self.magnitude(), Magnitude::Finite { mantissa, .. } if mantissa >= leading)
    }

    /// Whether this is exactly 1.
    pub fn is_one(self) -> bool {
        self == Self::one(self.format)
    }

    /// Whether the sign bit is set, as it is in `-0.0` and may be in a NaN.
    #[inline]
    pub const fn is_negative(self) -> bool {
        self.to_bits() & self.format.sign_mask() != 0
    }

    pub(super) fn with_sign(self, negative: bool) -> Self {
        let sign = self.format.sign_mask();
        let bits = self.to_bits() & !sign;
        if bits == 0 && !self.format.has_negative_zero() {
            return self;
        }
        Self::from_bits(self.format, if negative { bits | sign } else { bits })
    }

    /// This with the sign bit clear.
    pub fn abs(self) -> Self {
        self.with_sign(false)
    }

    /// This with the sign of `other`.
    pub fn copysign(self, other: Float) -> Self {
        self.with_sign(other.is_negative())
    }

    /// Compares the values: the zeros are equal, and a NaN is unordered.
    pub fn compare(self, other: Float) -> Option<Ordering> {
        self.same_format(other);
        Some(self.rank()?.cmp(&other.rank()?))
    }

    /// A number that grows with the value.
    fn rank(self) -> Option<i128> {
        let rank = match self.magnitude() {
            Magnitude::Nan { .. } => return None,
            Magnitude::Infinite => i128::MAX,
            Magnitude::Finite { mantissa, exponent } => {
                let binades = i128::from(exponent - self.format.min_exponent());
                (binades << (self.format.precision() - 1)) + mantissa as i128
            }
        };
        Some(if self.is_negative() { -rank } else { rank })
    }

    /// The smaller one, where `-0.0` is below `0.0`; a NaN if either is one.
    pub fn minimum(self, other: Float) -> Self {
        self.extreme(other, Ordering::Less)
    }

    /// The larger one, where `-0.0` is below `0.0`; a NaN if either is one.
    pub fn maximum(self, other: Float) -> Self {
        self.extreme(other, Ordering::Greater)
    }

    /// Like [`minimum`](Self::minimum), but a NaN gives way to the other operand.
    pub fn min_num(self, other: Float) -> Self {
        self.number_or(other).minimum(other.number_or(self))
    }

    /// Like [`maximum`](Self::maximum), but a NaN gives way to the other operand.
    pub fn max_num(self, other: Float) -> Self {
        self.number_or(other).maximum(other.number_or(self))
    }

    fn number_or(self, other: Float) -> Self {
        if self.is_nan() { other } else { self }
    }

    fn extreme(self, other: Float, wanted: Ordering) -> Self {
        let by_sign = other.is_negative().cmp(&self.is_negative());
        match self.compare(other) {
            Some(order) if order.then(by_sign) == wanted => self,
            Some(_) => other,
            None => Self::first_nan(&[self, other]).unwrap_or(self),
        }
    }

    /// The first NaN among `operands`, made quiet.
    pub(super) fn first_nan(operands: &[Float]) -> Option<Self> {
        operands.iter().find_map(|operand| match operand.magnitude() {
            Magnitude::Nan { payload } => {
                Some(Self::quiet_nan(operand.format, operand.is_negative(), payload))
            }
            _ => None,
        })
    }

    #[track_caller]
    pub(super) fn same_format(self, other: Float) {
        assert_eq!(self.format, other.format, "misused API: the `Float`s differ in format");
    }
}

impl Neg for Float {
    type Output = Float;

    fn neg(self) -> Float {
        self.with_sign(!self.is_negative())
    }
}

impl From<f32> for Float {
    fn from(value: f32) -> Self {
        Self::from_bits(FloatFormat::F32, value.to_bits().into())
    }
}

impl From<f64> for Float {
    fn from(value: f64) -> Self {
        Self::from_bits(FloatFormat::F64, value.to_bits().into())
    }
}
