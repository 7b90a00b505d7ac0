//! Reading and writing [`Int`]s as text.

use std::fmt;

use num_bigint::{BigInt, BigUint};

use super::int::{Int, Reading};

/// The value of up to 18 decimal digits, which always fit.
#[inline]
pub(crate) fn short_decimal(digits: &[u8]) -> Option<i64> {
    let push =
        |sum: i64, byte: &u8| byte.is_ascii_digit().then(|| sum * 10 + i64::from(byte - b'0'));
    (1..=18).contains(&digits.len()).then(|| digits.iter().try_fold(0, push))?
}

/// Appends `number` in decimal.
#[inline(always)]
pub(crate) fn write_decimal(number: u64, out: &mut Vec<u8>) {
    if number >= 100_000_000 {
        return write_long_decimal(number, out);
    }
    let (digits, count) = decimal_digits(number);
    write_padded(&digits.to_le_bytes(), count, out);
}

/// The digits of a `number` below 10^8, with the first in the lowest byte, and how many they are.
#[inline(always)]
pub(crate) fn decimal_digits(number: u64) -> (u64, usize) {
    // Each step halves the digits in every lane of one register, so that nothing branches on their
    // count. Dividing a lane by 100 or 10 is a multiplication and a shift.
    let fours = (number / 10_000) | ((number % 10_000) << 32);
    let hundreds = ((fours * 10_486) >> 20) & 0x7F_0000_007F;
    let twos = hundreds | ((fours - 100 * hundreds) << 16);
    let tens = ((twos * 103) >> 10) & 0x000F_000F_000F_000F;
    let digits = tens | ((twos - 10 * tens) << 8);
    let zeros = (digits | (1 << 56)).trailing_zeros() as usize / 8;
    ((digits | 0x3030_3030_3030_3030) >> (8 * zeros), 8 - zeros)
}

/// Appends `prefix`, and `number` in decimal.
#[inline(always)]
pub(crate) fn write_numbered(prefix: &[u8], number: u32, out: &mut Vec<u8>) {
    out.extend_from_slice(prefix);
    write_decimal(number.into(), out);
}

#[inline(never)]
fn write_signed_decimal(number: i64, out: &mut Vec<u8>) {
    if number < 0 {
        out.push(b'-');
    }
    write_decimal(number.unsigned_abs(), out);
}

/// Appends the first `length` bytes of `text`. A copy of constant length needs no call.
#[inline(always)]
pub(crate) fn write_padded<const N: usize>(text: &[u8; N], length: usize, out: &mut Vec<u8>) {
    let end = out.len() + length;
    out.extend_from_slice(text);
    out.truncate(end);
}

#[inline(never)]
fn write_long_decimal(number: u64, out: &mut Vec<u8>) {
    out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
}

impl Int {
    /// Reads decimal digits, or hexadecimal ones after `0x`, into an integer that is just wide
    /// enough for its signed reading to be that number. `None` if `literal` holds anything else.
    pub fn parse(literal: impl AsRef<[u8]>) -> Option<Int> {
        let (digits, radix) = match literal.as_ref() {
            [b'0', b'x', digits @ ..] => (digits, 16),
            digits => (digits, 10),
        };
        let digit = |byte: &u8| char::from(*byte).to_digit(radix);
        match digits.len() {
            0 => None,
            // Even 31 hexadecimal digits leave the sign of an `i128` clear.
            1..32 => {
                let push =
                    |sum: i128, byte| Some(sum * i128::from(radix) + i128::from(digit(byte)?));
                let value = digits.iter().try_fold(0, push)?;
                Some(Int::from_i128(129 - value.leading_zeros(), value))
            }
            _ => {
                let digits: Option<Vec<u8>> =
                    digits.iter().map(|d| Some(digit(d)? as u8)).collect();
                let value = BigInt::from(BigUint::from_radix_be(&digits?, radix)?);
                Some(Int::from_big(u32::try_from(value.bits() + 1).ok()?, value))
            }
        }
    }

    /// Reads a literal as [`parse`](Self::parse) does, negated if `negative`, for a type of `width`
    /// bits. `None` if it is malformed or out of range.
    ///
    /// A negative number must fit the signed range. So must a positive one if `signed`; otherwise it
    /// may use every bit, as `255 : i8` does.
    pub fn from_literal(
        literal: impl AsRef<[u8]>,
        negative: bool,
        width: u32,
        signed: bool,
    ) -> Option<Int> {
        if let Some(value) = short_decimal(literal.as_ref()).filter(|&it| !negative && it > 0) {
            return (value.ilog2() + 1 + u32::from(signed) <= width)
                .then(|| Int::new(width, value));
        }
        let magnitude = Int::parse(literal)?;
        let value = if negative { magnitude.wrapping_neg() } else { magnitude };
        let bits = if negative || signed { value.signed_bits() } else { value.unsigned_bits() };
        (bits <= width).then(|| value.sext(width))
    }

    /// Appends the signed reading in decimal.
    #[inline]
    pub fn write_signed(&self, out: &mut Vec<u8>) {
        match self.to_i64() {
            Some(value) => write_signed_decimal(value, out),
            None => self.write_wide(out),
        }
    }

    #[cold]
    fn write_wide(&self, out: &mut Vec<u8>) {
        out.extend_from_slice(self.to_string().as_bytes());
    }

    /// Appends the unsigned reading in decimal.
    pub fn write_unsigned(&self, out: &mut Vec<u8>) {
        match self.to_u64() {
            Some(value) => write_decimal(value, out),
            None => out.extend_from_slice(self.big(Reading::Unsigned).to_string().as_bytes()),
        }
    }
}

/// Shows the signed reading.
impl fmt::Display for Int {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.to_i64() {
            Some(value) => value.fmt(f),
            None => self.big(Reading::Signed).fmt(f),
        }
    }
}

impl fmt::Debug for Int {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self} : i{}", self.width())
    }
}

/// Shows the bits.
impl fmt::UpperHex for Int {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::UpperHex::fmt(&self.big(Reading::Unsigned), f)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn decimals_are_those_of_the_standard_library() {
        let near_powers = (0..20).flat_map(|power| [10_u64.pow(power) - 1, 10_u64.pow(power)]);
        for number in (0..20_000).chain((0..10_000).map(|n| n * 10_001)).chain(near_powers) {
            let mut text = b"%".to_vec();
            super::write_decimal(number, &mut text);
            assert_eq!(text, format!("%{number}").as_bytes());
        }
    }
}
