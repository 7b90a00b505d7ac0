//! The representation of [`Int`], its constructors and its conversions.

use std::borrow::Borrow;
use std::cmp::Ordering;
use std::sync::Arc;

use num_bigint::{BigInt, BigUint, Sign};

/// A two's complement integer of any width, from 0 bits upwards.
///
/// Like MLIR's integers it has no signedness; an operation that needs one says so in its name:
/// [`sdiv`](Self::sdiv) and [`udiv`](Self::udiv). A value whose signed reading fits 64 bits is
/// stored inline, whatever its width. Methods take their second operand by value or by reference.
///
/// # Panics
///
/// Operations on two integers panic if the widths differ.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Int(Repr);

/// Holds the signed reading. `Big` is used only if that does not fit `Small`, so that equal
/// integers have equal representations.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Repr {
    Small { width: u32, value: i64 },
    Big { width: u32, value: Arc<BigInt> },
}

/// How the bits of an integer are read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reading {
    Signed,
    Unsigned,
}

impl Int {
    /// `value`, truncated or sign-extended to `width` bits.
    #[inline]
    pub const fn new(width: u32, value: i64) -> Self {
        let value = match width {
            0 => 0,
            1..64 => (value << (64 - width)) >> (64 - width),
            _ => value,
        };
        Self(Repr::Small { width, value })
    }

    /// `value`, truncated or zero-extended to `width` bits.
    #[inline]
    pub fn from_u64(width: u32, value: u64) -> Self {
        Self::from_i128(width, value.into())
    }

    /// `value`, truncated or sign-extended to `width` bits.
    #[inline]
    pub fn from_i128(width: u32, value: i128) -> Self {
        if width <= 64 || i64::try_from(value).is_ok() {
            Self::new(width, value as i64)
        } else {
            Self::from_big(width, value.into())
        }
    }

    /// `value`, truncated or zero-extended to `width` bits.
    pub fn from_u128(width: u32, value: u128) -> Self {
        match i128::try_from(value) {
            Ok(value) => Self::from_i128(width, value),
            Err(_) => Self::from_big(width, value.into()),
        }
    }

    /// The little-endian `bytes`, truncated or zero-extended to `width` bits.
    pub fn from_le_bytes(width: u32, bytes: &[u8]) -> Self {
        if bytes.len() > 8 {
            return Self::from_big(width, BigInt::from_bytes_le(Sign::Plus, bytes));
        }
        let mut word = [0; 8];
        word[..bytes.len()].copy_from_slice(bytes);
        Self::from_u64(width, u64::from_le_bytes(word))
    }

    pub(super) fn from_big(width: u32, mut value: BigInt) -> Self {
        if value.bits() >= u64::from(width) {
            let modulus = BigInt::from(1) << width;
            value &= &modulus - 1;
            if width > 0 && value.bit(u64::from(width) - 1) {
                value -= modulus;
            }
        }
        match i64::try_from(&value) {
            Ok(value) => Self(Repr::Small { width, value }),
            Err(_) => Self(Repr::Big { width, value: Arc::new(value) }),
        }
    }

    /// Zero.
    pub const fn zero(width: u32) -> Self {
        Self::new(width, 0)
    }

    /// One; zero if `width` is 0.
    pub const fn one(width: u32) -> Self {
        Self::new(width, 1)
    }

    /// Every bit set: -1, and the largest unsigned value.
    pub const fn all_ones(width: u32) -> Self {
        Self::new(width, -1)
    }

    /// The smallest signed value.
    pub fn signed_min(width: u32) -> Self {
        Self::all_ones(width).shl(width.saturating_sub(1))
    }

    /// The largest signed value.
    pub fn signed_max(width: u32) -> Self {
        !Self::signed_min(width)
    }

    /// The number of bits.
    #[inline]
    pub const fn width(&self) -> u32 {
        match self.0 {
            Repr::Small { width, .. } | Repr::Big { width, .. } => width,
        }
    }

    /// The signed reading, if it fits.
    #[inline]
    pub const fn to_i64(&self) -> Option<i64> {
        match self.0 {
            Repr::Small { value, .. } => Some(value),
            Repr::Big { .. } => None,
        }
    }

    /// The unsigned reading, if it fits.
    #[inline]
    pub fn to_u64(&self) -> Option<u64> {
        match self.0 {
            Repr::Small { value: value @ 0.., .. } => Some(value.cast_unsigned()),
            _ => self.to_u128()?.try_into().ok(),
        }
    }

    /// The signed reading, if it fits.
    pub fn to_i128(&self) -> Option<i128> {
        match &self.0 {
            Repr::Small { value, .. } => Some((*value).into()),
            Repr::Big { value, .. } => i128::try_from(&**value).ok(),
        }
    }

    /// The unsigned reading, if it fits.
    #[inline]
    pub fn to_u128(&self) -> Option<u128> {
        match self.small(Reading::Unsigned) {
            Some(value) => Some(value as u128),
            None if self.unsigned_bits() > 128 => None,
            None => self.big(Reading::Unsigned).try_into().ok(),
        }
    }

    /// Appends the `width.div_ceil(8)` little-endian bytes; bits past the width are zero.
    pub fn write_le_bytes(&self, out: &mut Vec<u8>) {
        let end = out.len() + self.width().div_ceil(8) as usize;
        match self.to_u64() {
            Some(value) => out.extend_from_slice(&value.to_le_bytes()),
            None => out.extend_from_slice(&self.magnitude().to_bytes_le()),
        }
        out.resize(end, 0);
    }

    /// The value if reading it takes no allocation. Its magnitude is then below 2^64.
    #[inline]
    pub(super) fn small(&self, reading: Reading) -> Option<i128> {
        let value = i128::from(self.to_i64()?);
        if value >= 0 || reading == Reading::Signed {
            return Some(value);
        }
        (self.width() <= 64).then(|| value + (1 << self.width()))
    }

    pub(super) fn big(&self, reading: Reading) -> BigInt {
        let value = match &self.0 {
            Repr::Small { value, .. } => BigInt::from(*value),
            Repr::Big { value, .. } => BigInt::clone(value),
        };
        if reading == Reading::Unsigned && self.is_negative() {
            return value + (BigInt::from(1) << self.width());
        }
        value
    }

    fn magnitude(&self) -> BigUint {
        self.big(Reading::Unsigned).into_parts().1
    }

    /// Whether no bit is set.
    #[inline]
    pub fn is_zero(&self) -> bool {
        self.to_i64() == Some(0)
    }

    /// Whether the unsigned reading is 1. In `i1` the signed reading of that is -1.
    pub fn is_one(&self) -> bool {
        self.small(Reading::Unsigned) == Some(1)
    }

    /// Whether no bit is clear.
    pub fn is_all_ones(&self) -> bool {
        *self == Self::all_ones(self.width())
    }

    /// Whether the highest bit is set.
    #[inline]
    pub fn is_negative(&self) -> bool {
        match &self.0 {
            Repr::Small { value, .. } => *value < 0,
            Repr::Big { value, .. } => value.sign() == Sign::Minus,
        }
    }

    /// Whether this is the smallest signed value.
    pub fn is_signed_min(&self) -> bool {
        self.trailing_zeros() == self.width().saturating_sub(1)
    }

    /// Whether this is the largest signed value.
    pub fn is_signed_max(&self) -> bool {
        (!self).is_signed_min()
    }

    /// Whether exactly one bit is set.
    pub fn is_power_of_two(&self) -> bool {
        self.count_ones() == 1
    }

    /// Whether the bit of weight 2^`index` is set; bits past the width are not.
    pub fn bit(&self, index: u32) -> bool {
        index < self.width()
            && match &self.0 {
                Repr::Small { value, .. } => (value >> index.min(63)) & 1 == 1,
                Repr::Big { value, .. } => value.bit(index.into()),
            }
    }

    /// The fewest bits that hold the unsigned reading; 0 for zero.
    pub fn unsigned_bits(&self) -> u32 {
        match &self.0 {
            _ if self.is_negative() => self.width(),
            Repr::Small { value, .. } => 64 - value.leading_zeros(),
            Repr::Big { value, .. } => value.bits() as u32,
        }
    }

    /// The fewest bits that hold the signed reading; 0 for zero.
    pub fn signed_bits(&self) -> u32 {
        match self.is_negative() {
            true => (!self).unsigned_bits() + 1,
            false if self.is_zero() => 0,
            false => self.unsigned_bits() + 1,
        }
    }

    /// The number of clear bits above the highest set one.
    pub fn leading_zeros(&self) -> u32 {
        self.width() - self.unsigned_bits()
    }

    /// The number of clear bits below the lowest set one; the width for zero.
    pub fn trailing_zeros(&self) -> u32 {
        match &self.0 {
            Repr::Small { value: 0, width } => *width,
            Repr::Small { value, .. } => value.trailing_zeros(),
            Repr::Big { value, width } => value.trailing_zeros().map_or(*width, |n| n as u32),
        }
    }

    /// The number of set bits.
    pub fn count_ones(&self) -> u32 {
        match &self.0 {
            _ if self.is_negative() => self.width() - (!self).count_ones(),
            Repr::Small { value, .. } => value.count_ones(),
            Repr::Big { value, .. } => value.magnitude().count_ones() as u32,
        }
    }

    /// Sign-extends or truncates to `width` bits.
    pub fn sext(&self, width: u32) -> Self {
        self.resize(width, Reading::Signed)
    }

    /// Zero-extends or truncates to `width` bits.
    pub fn zext(&self, width: u32) -> Self {
        self.resize(width, if width > self.width() { Reading::Unsigned } else { Reading::Signed })
    }

    /// Keeps the lowest `width` bits.
    pub fn trunc(&self, width: u32) -> Self {
        self.sext(width)
    }

    fn resize(&self, width: u32, reading: Reading) -> Self {
        match self.small(reading) {
            Some(value) => Self::from_i128(width, value),
            None => Self::from_big(width, self.big(reading)),
        }
    }

    /// Compares the signed readings.
    pub fn scmp(&self, other: impl Borrow<Int>) -> Ordering {
        let other = self.same_width(other.borrow());
        match (self.to_i64(), other.to_i64()) {
            (Some(a), Some(b)) => a.cmp(&b),
            _ => self.big(Reading::Signed).cmp(&other.big(Reading::Signed)),
        }
    }

    /// Compares the unsigned readings.
    pub fn ucmp(&self, other: impl Borrow<Int>) -> Ordering {
        let other = other.borrow();
        self.is_negative().cmp(&other.is_negative()).then(self.scmp(other))
    }

    /// The smaller of the signed readings.
    pub fn smin(&self, other: impl Borrow<Int>) -> Self {
        std::cmp::min_by(self, other.borrow(), |a, b| a.scmp(*b)).clone()
    }

    /// The larger of the signed readings.
    pub fn smax(&self, other: impl Borrow<Int>) -> Self {
        std::cmp::max_by(self, other.borrow(), |a, b| a.scmp(*b)).clone()
    }

    /// The smaller of the unsigned readings.
    pub fn umin(&self, other: impl Borrow<Int>) -> Self {
        std::cmp::min_by(self, other.borrow(), |a, b| a.ucmp(*b)).clone()
    }

    /// The larger of the unsigned readings.
    pub fn umax(&self, other: impl Borrow<Int>) -> Self {
        std::cmp::max_by(self, other.borrow(), |a, b| a.ucmp(*b)).clone()
    }

    #[track_caller]
    pub(super) fn same_width<'a>(&self, other: &'a Int) -> &'a Int {
        assert_eq!(self.width(), other.width(), "misused API: the `Int`s differ in width");
        other
    }
}

impl From<bool> for Int {
    /// An `i1`.
    fn from(value: bool) -> Self {
        Self::new(1, value.into())
    }
}

macro_rules! from_primitive {
    ($($primitive:ty)*) => {$(
        impl From<$primitive> for Int {
            /// An integer of the primitive's width.
            fn from(value: $primitive) -> Self {
                Self::from_i128(<$primitive>::BITS, value as i128)
            }
        }
    )*};
}

from_primitive!(i8 i16 i32 i64 i128 u8 u16 u32 u64 u128);
