//! Arithmetic on [`Int`]. Each operation is worked out exactly and then cut to the width.

use std::borrow::Borrow;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use num_bigint::BigInt;

use super::int::Int;
use super::int::Reading::{self, Signed, Unsigned};

impl Int {
    /// The wrapped result, and whether wrapping changed it. `small` may give up by returning `None`.
    #[inline]
    fn exactly(
        &self,
        other: &Int,
        reading: Reading,
        small: impl FnOnce(i128, i128) -> Option<i128>,
        big: fn(BigInt, BigInt) -> BigInt,
    ) -> (Int, bool) {
        self.same_width(other);
        let operands = self.small(reading).zip(other.small(reading));
        let Some(exact) = operands.and_then(|(a, b)| small(a, b)) else {
            return self.wrap(big(self.big(reading), other.big(reading)), reading);
        };
        let wrapped = Int::from_i128(self.width(), exact);
        let kept = match reading {
            Signed => wrapped.to_i128() == Some(exact),
            Unsigned => exact >= 0 && wrapped.to_u128() == Some(exact as u128),
        };
        (wrapped, !kept)
    }

    fn wrap(&self, exact: BigInt, reading: Reading) -> (Int, bool) {
        let wrapped = Int::from_big(self.width(), exact.clone());
        let overflowed = wrapped.big(reading) != exact;
        (wrapped, overflowed)
    }

    fn sum(&self, other: &Int, reading: Reading) -> (Int, bool) {
        self.exactly(other, reading, i128::checked_add, |a, b| a + b)
    }

    fn difference(&self, other: &Int, reading: Reading) -> (Int, bool) {
        self.exactly(other, reading, i128::checked_sub, |a, b| a - b)
    }

    fn product(&self, other: &Int, reading: Reading) -> (Int, bool) {
        self.exactly(other, reading, i128::checked_mul, |a, b| a * b)
    }

    fn quotient(&self, other: &Int, reading: Reading) -> Option<Int> {
        if other.is_zero() {
            return None;
        }
        unless_overflowed(self.exactly(other, reading, i128::checked_div, |a, b| a / b))
    }

    fn remainder(&self, other: &Int, reading: Reading) -> Option<Int> {
        (!other.is_zero()).then(|| self.exactly(other, reading, i128::checked_rem, |a, b| a % b).0)
    }

    /// The sum, modulo 2^width.
    pub fn wrapping_add(&self, other: impl Borrow<Int>) -> Int {
        self.sum(other.borrow(), Signed).0
    }

    /// The difference, modulo 2^width.
    pub fn wrapping_sub(&self, other: impl Borrow<Int>) -> Int {
        self.difference(other.borrow(), Signed).0
    }

    /// The product, modulo 2^width.
    pub fn wrapping_mul(&self, other: impl Borrow<Int>) -> Int {
        self.product(other.borrow(), Signed).0
    }

    /// The negation, modulo 2^width.
    pub fn wrapping_neg(&self) -> Int {
        Int::zero(self.width()).wrapping_sub(self)
    }

    /// The magnitude of the signed reading; the smallest value stays as it is.
    pub fn wrapping_abs(&self) -> Int {
        if self.is_negative() { self.wrapping_neg() } else { self.clone() }
    }

    /// This to the power of the unsigned reading of `exponent`, which may have any width.
    pub fn wrapping_pow(&self, exponent: impl Borrow<Int>) -> Int {
        let exponent = exponent.borrow();
        (0..exponent.unsigned_bits()).rev().fold(Int::one(self.width()), |power, index| {
            let square = power.wrapping_mul(&power);
            if exponent.bit(index) { square.wrapping_mul(self) } else { square }
        })
    }

    /// The signed sum, unless it overflows.
    pub fn checked_sadd(&self, other: impl Borrow<Int>) -> Option<Int> {
        unless_overflowed(self.sum(other.borrow(), Signed))
    }

    /// The unsigned sum, unless it overflows.
    pub fn checked_uadd(&self, other: impl Borrow<Int>) -> Option<Int> {
        unless_overflowed(self.sum(other.borrow(), Unsigned))
    }

    /// The signed difference, unless it overflows.
    pub fn checked_ssub(&self, other: impl Borrow<Int>) -> Option<Int> {
        unless_overflowed(self.difference(other.borrow(), Signed))
    }

    /// The unsigned difference, unless it is negative.
    pub fn checked_usub(&self, other: impl Borrow<Int>) -> Option<Int> {
        unless_overflowed(self.difference(other.borrow(), Unsigned))
    }

    /// The signed product, unless it overflows.
    pub fn checked_smul(&self, other: impl Borrow<Int>) -> Option<Int> {
        unless_overflowed(self.product(other.borrow(), Signed))
    }

    /// The unsigned product, unless it overflows.
    pub fn checked_umul(&self, other: impl Borrow<Int>) -> Option<Int> {
        unless_overflowed(self.product(other.borrow(), Unsigned))
    }

    /// The upper half of the signed product of twice the width.
    pub fn smul_high(&self, other: impl Borrow<Int>) -> Int {
        self.high_product(other.borrow(), Int::sext)
    }

    /// The upper half of the unsigned product of twice the width.
    pub fn umul_high(&self, other: impl Borrow<Int>) -> Int {
        self.high_product(other.borrow(), Int::zext)
    }

    fn high_product(&self, other: &Int, extend: fn(&Int, u32) -> Int) -> Int {
        let width = self.same_width(other).width();
        extend(self, 2 * width).wrapping_mul(extend(other, 2 * width)).ashr(width).trunc(width)
    }

    /// The signed quotient, rounded towards zero; `None` for a zero divisor or on overflow.
    pub fn sdiv(&self, other: impl Borrow<Int>) -> Option<Int> {
        self.quotient(other.borrow(), Signed)
    }

    /// The unsigned quotient, rounded down; `None` for a zero divisor.
    pub fn udiv(&self, other: impl Borrow<Int>) -> Option<Int> {
        self.quotient(other.borrow(), Unsigned)
    }

    /// The signed remainder, with the sign of the dividend; `None` for a zero divisor.
    pub fn srem(&self, other: impl Borrow<Int>) -> Option<Int> {
        self.remainder(other.borrow(), Signed)
    }

    /// The unsigned remainder; `None` for a zero divisor.
    pub fn urem(&self, other: impl Borrow<Int>) -> Option<Int> {
        self.remainder(other.borrow(), Unsigned)
    }

    /// The signed quotient, rounded down; `None` for a zero divisor or on overflow.
    pub fn floor_sdiv(&self, other: impl Borrow<Int>) -> Option<Int> {
        let other = other.borrow();
        let rounded_up = !self.srem(other)?.is_zero() && self.is_negative() != other.is_negative();
        Some(self.sdiv(other)?.wrapping_sub(Int::new(self.width(), rounded_up.into())))
    }

    /// The signed quotient, rounded up; `None` for a zero divisor or on overflow.
    pub fn ceil_sdiv(&self, other: impl Borrow<Int>) -> Option<Int> {
        let other = other.borrow();
        let inexact = !self.srem(other)?.is_zero();
        Some(self.floor_sdiv(other)?.wrapping_add(Int::new(self.width(), inexact.into())))
    }

    /// The unsigned quotient, rounded up; `None` for a zero divisor.
    pub fn ceil_udiv(&self, other: impl Borrow<Int>) -> Option<Int> {
        let other = other.borrow();
        let inexact = !self.urem(other)?.is_zero();
        Some(self.udiv(other)?.wrapping_add(Int::new(self.width(), inexact.into())))
    }

    /// The unsigned reading if it is below the width, which makes it a valid amount to shift by.
    pub fn shift_amount(&self) -> Option<u32> {
        u32::try_from(self.to_u64()?).ok().filter(|&amount| amount < self.width())
    }

    /// Shifts left. Shifting by the width or more gives zero.
    pub fn shl(&self, amount: u32) -> Int {
        match self.small(Signed) {
            _ if amount >= self.width() => Int::zero(self.width()),
            Some(value) if amount < 64 => Int::from_i128(self.width(), value << amount),
            _ => Int::from_big(self.width(), self.big(Signed) << amount),
        }
    }

    /// Shifts right, filling with zeros.
    pub fn lshr(&self, amount: u32) -> Int {
        self.shift_right(amount, Unsigned)
    }

    /// Shifts right, filling with the sign bit.
    pub fn ashr(&self, amount: u32) -> Int {
        self.shift_right(amount, Signed)
    }

    fn shift_right(&self, amount: u32, reading: Reading) -> Int {
        match self.small(reading) {
            Some(value) => Int::from_i128(self.width(), value >> amount.min(127)),
            None => Int::from_big(self.width(), self.big(reading) >> amount),
        }
    }

    /// Shifts left, unless the signed reading overflows or `amount` is not below the width.
    pub fn checked_sshl(&self, amount: u32) -> Option<Int> {
        let room = self.width() - self.signed_bits();
        (amount < self.width() && amount <= room).then(|| self.shl(amount))
    }

    /// Shifts left, unless a set bit is lost or `amount` is not below the width.
    pub fn checked_ushl(&self, amount: u32) -> Option<Int> {
        (amount < self.width() && amount <= self.leading_zeros()).then(|| self.shl(amount))
    }
}

fn unless_overflowed((value, overflowed): (Int, bool)) -> Option<Int> {
    (!overflowed).then_some(value)
}

impl Not for &Int {
    type Output = Int;

    fn not(self) -> Int {
        self ^ Int::all_ones(self.width())
    }
}

impl Not for Int {
    type Output = Int;

    fn not(self) -> Int {
        !&self
    }
}

macro_rules! bitwise {
    ($($Trait:ident $method:ident),*) => {$(
        impl<Rhs: Borrow<Int>> $Trait<Rhs> for &Int {
            type Output = Int;

            fn $method(self, other: Rhs) -> Int {
                self.exactly(other.borrow(), Signed, |a, b| Some(a.$method(b)), $Trait::$method).0
            }
        }

        impl<Rhs: Borrow<Int>> $Trait<Rhs> for Int {
            type Output = Int;

            fn $method(self, other: Rhs) -> Int {
                (&self).$method(other)
            }
        }
    )*};
}

bitwise!(BitAnd bitand, BitOr bitor, BitXor bitxor);
