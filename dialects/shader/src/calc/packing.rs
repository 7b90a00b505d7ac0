//! Two floats in the halves of one `uint`. The first takes the low half.

use super::{Inputs, Math, Num};
use crate::types::Element::{Float, Int, Uint};

/// Packs the `vec2` operand; `encode` gives a `uint` whose low 16 bits count.
pub fn pack<'c>(inputs: &Inputs<'c>, encode: fn(Num<'c>) -> Num<'c>) -> Vec<Num<'c>> {
    let pair = inputs.nums(0);
    vec![(encode(pair[0]) & 0xFFFF) | (encode(pair[1]) << 16)]
}

/// Unpacks the `uint` operand; `decode` takes a `uint` below 2^16.
pub fn unpack<'c>(inputs: &Inputs<'c>, decode: fn(Num<'c>) -> Num<'c>) -> Vec<Num<'c>> {
    let word = inputs.nums(0)[0];
    vec![decode(word & 0xFFFF), decode(word >> 16)]
}

pub fn encode_snorm(x: Num<'_>) -> Num<'_> {
    (x.clamp(-1, 1) * 32767).math(Math::RoundEven).convert(Int).bitcast(Uint)
}

pub fn decode_snorm(half: Num<'_>) -> Num<'_> {
    ((half.bitcast(Int) << 16 >> 16).convert(Float) / 32767).max(-1)
}

pub fn encode_unorm(x: Num<'_>) -> Num<'_> {
    (x.clamp(0, 1) * 65535).math(Math::RoundEven).convert(Int).bitcast(Uint)
}

pub fn decode_unorm(half: Num<'_>) -> Num<'_> {
    half.convert(Float) / 65535
}

/// The encoding of the float 2^`exponent`.
const fn power_of_two(exponent: i64) -> i64 {
    (127 + exponent) << 23
}

/// A float has this many more bits of fraction than a half, and this much more bias.
const EXTRA_FRACTION: i64 = 13;
const EXTRA_BIAS: i64 = 112;
const HALF_INFINITY: i64 = 0x7C00;
const FLOAT_INFINITY: i64 = power_of_two(128);

/// Rounds to the nearest half in integer arithmetic, so that no run-time library is needed.
pub fn encode_half(x: Num<'_>) -> Num<'_> {
    let (bits, magnitude) = (x.bitcast(Uint), x.abs());
    let unsigned = magnitude.bitcast(Uint);
    // Adding just under a half, and one more if the kept part is odd, rounds ties to even.
    let rounding = ((unsigned >> EXTRA_FRACTION) & 1) + ((1 << (EXTRA_FRACTION - 1)) - 1);
    let normal = (unsigned - (EXTRA_BIAS << 23) + rounding) >> EXTRA_FRACTION;
    // A subnormal half counts in units of 2^-24.
    let subnormal = (magnitude * (1 << 24)).math(Math::RoundEven).convert(Int).bitcast(Uint);
    let finite = unsigned.less(power_of_two(-14)).select(subnormal, normal.min(HALF_INFINITY));
    let encoded = x.differs(x).select(bits.like(HALF_INFINITY | 0x200), finite);
    encoded | ((bits >> 16) & 0x8000)
}

pub fn decode_half(half: Num<'_>) -> Num<'_> {
    let shifted = (half & 0x7FFF) << EXTRA_FRACTION;
    // Scaling mends the bias, and normalises subnormal numbers too.
    let scale = half.like(power_of_two(EXTRA_BIAS)).bitcast(Float);
    let finite = (shifted.bitcast(Float) * scale).bitcast(Uint);
    let is_special = (half & HALF_INFINITY).equals(HALF_INFINITY);
    (is_special.select(shifted | FLOAT_INFINITY, finite) | ((half & 0x8000) << 16)).bitcast(Float)
}
