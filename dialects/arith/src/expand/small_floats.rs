//! Casts to and from `bf16`, `f4E2M1FN` and `f8E8M0FNU`, as integer ops on their bits.

use xrcf_core::num::FloatFormat::{BF16, F4E2M1FN, F8E8M0FNU, F32, F64, F80, F128};
use xrcf_core::prelude::*;

use crate::CmpFPredicate::{Olt, Ueq, Uno};
use crate::CmpIPredicate::{Eq, Slt, Uge, Ult};
use crate::RoundingMode::{Downward, ToNearestAway, ToNearestEven, TowardZero, Upward};
use crate::*;

rewrites! {
    /// Adds the expansions of `extf` from `bf16` to `f32`, and of `truncf` back.
    pub fn add_bf16_casts;

    widen_bf16: ExtFOp { input, result } if is(ir, input, BF16) && is(ir, result, F32) => {
        let word = int_like(ir, input, 32);
        let bits = BitcastOp { input, result: int_like(ir, input, 16) };
        let high = ShLIOp { lhs: ExtUIOp { input: bits, result: word }, rhs: const 16: word };
        BitcastOp { input: high, result: result.ty(ir) }
    };

    /// Adding just under one unit, or half of one, carries into the upper half if it is to round up.
    narrow_to_bf16: TruncFOp { input, result, rounding_mode }
        if is(ir, input, F32) && is(ir, result, BF16) => {
        let word = int_like(ir, input, 32);
        let mode = rounding_mode.unwrap_or(ToNearestEven);
        let bits = BitcastOp { input, result: word };
        let sixteen = const 16: word;
        let bias = SelectOp {
            condition: CmpIOp { predicate: Slt, lhs: bits, rhs: const 0: word },
            true_value: const rounding_bias(mode, true, 16): word,
            false_value: const rounding_bias(mode, false, 16): word,
        };
        let odd_tie = AndIOp {
            lhs: ShRUIOp { lhs: bits, rhs: sixteen },
            rhs: const u32::from(mode == ToNearestEven): word,
        };
        let rounded = SelectOp {
            condition: CmpFOp { predicate: Uno, lhs: input, rhs: input },
            true_value: OrIOp { lhs: bits, rhs: const 0x0040_0000: word },
            false_value: AddIOp { lhs: bits, rhs: AddIOp { lhs: bias, rhs: odd_tie } },
        };
        let high = ShRUIOp { lhs: rounded, rhs: sixteen };
        BitcastOp { input: TruncIOp { input: high, result: int_like(ir, input, 16) }, result: result.ty(ir) }
    };
}

/// What to add to a magnitude before its lowest `bits` are dropped. A tie to even needs one more if
/// the rest is odd.
fn rounding_bias(mode: RoundingMode, is_negative: bool, bits: u32) -> Int {
    let unit = Int::one(32.max((bits + 1).next_power_of_two())).shl(bits);
    let just_under = |number: Int| number.wrapping_sub(Int::one(number.width()));
    match (mode, is_negative) {
        (ToNearestEven, _) => just_under(unit.lshr(1)),
        (ToNearestAway, _) => unit.lshr(1),
        (Upward, false) | (Downward, true) => just_under(unit),
        (TowardZero | Upward | Downward, _) => Int::zero(unit.width()),
    }
}

/// The rules that bring a cast of the format `$small` down to one that the others expand.
macro_rules! with_detours {
    ($small:ident, $widen:ident, $widen_less:ident, $narrow:ident; $($rules:tt)*) => {
        rewrites! {
            $($rules)*

            $widen: ExtFOp { input, result: type ty } if is(ir, input, $small) && ty.element_width(ir)? > 32
                => ExtFOp { input: ExtFOp { input, result: float_like(ir, input, F32) }, result: ty };

            $widen_less: ExtFOp { input, result: type ty }
                if is(ir, input, $small) && ty.element_width(ir)? < 32
                => TruncFOp { input: ExtFOp { input, result: float_like(ir, input, F32) }, result: ty };

            $narrow: TruncFOp { input, result, rounding_mode }
                if is(ir, result, $small) && let Some(wider) = plain_format_above(ir, input)
                => TruncFOp {
                    input: ExtFOp { input, result: float_like(ir, input, wider) },
                    result: result.ty(ir),
                    rounding_mode,
                };
        }
    };
}

with_detours! {
    F4E2M1FN, widen_f4_beyond_f32, widen_f4_below_f32, widen_before_f4;

    /// Adds the expansions of `extf` from `f4E2M1FN`, and of `truncf` to it. What is too large
    /// becomes 6 or -6, and so does NaN.
    pub fn add_f4e2m1_casts;

    /// From 1 on, the encodings go up in steps of half a binade, as `f32` does in steps of 2^22.
    widen_f4: ExtFOp { input, result } if is(ir, input, F4E2M1FN) && is(ir, result, F32) => {
        let word = int_like(ir, input, 32);
        let bits = ExtUIOp { input: BitcastOp { input, result: int_like(ir, input, 4) }, result: word };
        let magnitude = AndIOp { lhs: bits, rhs: const 7: word };
        let half = const 0.5_f32.to_bits(): word;
        let unsigned = SelectOp {
            condition: CmpIOp { predicate: Ult, lhs: magnitude, rhs: const 2: word },
            true_value: MulIOp { lhs: magnitude, rhs: half },
            false_value: AddIOp { lhs: ShLIOp { lhs: magnitude, rhs: const 22: word }, rhs: half },
        };
        let sign = ShLIOp { lhs: XOrIOp { lhs: bits, rhs: magnitude }, rhs: const 28: word };
        BitcastOp { input: OrIOp { lhs: sign, rhs: unsigned }, result: result.ty(ir) }
    };

    /// From 1 on, the dropped bits round as usual. Below it there are only 0, 0.5 and 1 to choose from.
    narrow_to_f4: TruncFOp { input, result, rounding_mode }
        if is(ir, result, F4E2M1FN)
            && rounding_mode.is_none_or(|mode| mode == ToNearestEven)
            && let Some(format) = plain_format(ir, input) => {
        let word = int_like(ir, input, format.bit_width());
        let nibble = int_like(ir, input, 4);
        let encode = |value| Float::from_f64(format, value).to_int_bits();
        let dropped = format.precision() - 2;
        let bits = BitcastOp { input, result: word };
        let magnitude = AndIOp { lhs: bits, rhs: const Int::signed_max(format.bit_width()): word };
        let shift = const dropped: word;
        let odd_tie = AndIOp { lhs: ShRUIOp { lhs: magnitude, rhs: shift }, rhs: const 1: word };
        let bias = const rounding_bias(ToNearestEven, false, dropped).wrapping_sub(encode(0.5)): word;
        let rounded = AddIOp { lhs: magnitude, rhs: AddIOp { lhs: bias, rhs: odd_tie } };
        let from_one = SelectOp {
            condition: CmpIOp { predicate: Uge, lhs: magnitude, rhs: const encode(6.0): word },
            true_value: const 7: nibble,
            false_value: TruncIOp { input: ShRUIOp { lhs: rounded, rhs: shift }, result: nibble },
        };
        let reaches_half = CmpIOp { predicate: Ult, lhs: const encode(0.25): word, rhs: magnitude };
        let below_one = SelectOp {
            condition: CmpIOp { predicate: Uge, lhs: magnitude, rhs: const encode(0.75): word },
            true_value: const 2: nibble,
            false_value: ExtUIOp { input: reaches_half, result: nibble },
        };
        let unsigned = SelectOp {
            condition: CmpIOp { predicate: Ult, lhs: magnitude, rhs: const encode(1.0): word },
            true_value: below_one,
            false_value: from_one,
        };
        let signed = SelectOp {
            condition: CmpIOp { predicate: Eq, lhs: bits, rhs: magnitude },
            true_value: unsigned,
            false_value: OrIOp { lhs: unsigned, rhs: const 8: nibble },
        };
        BitcastOp { input: signed, result: result.ty(ir) }
    };
}

with_detours! {
    F8E8M0FNU, widen_exponent_beyond_f32, widen_exponent_below_f32, widen_before_exponent;

    /// Adds the expansions of `extf` from `f8E8M0FNU`, and of `truncf` to it.
    pub fn add_f8e8m0_casts;

    /// The lowest power is subnormal in `f32`, and the highest encoding is NaN. Both set this bit.
    widen_exponent: ExtFOp { input, result } if is(ir, input, F8E8M0FNU) && is(ir, result, F32) => {
        let byte = int_like(ir, input, 8);
        let word = int_like(ir, input, 32);
        let bits = BitcastOp { input, result: byte };
        let power = ShLIOp { lhs: ExtUIOp { input: bits, result: word }, rhs: const 23: word };
        let next = AddIOp { lhs: bits, rhs: const 1: byte };
        let all = SelectOp {
            condition: CmpIOp { predicate: Ult, lhs: next, rhs: const 2: byte },
            true_value: OrIOp { lhs: power, rhs: const 0x0040_0000: word },
            false_value: power,
        };
        BitcastOp { input: all, result: result.ty(ir) }
    };

    /// A tie lies between one unit and two, so to the even one is always up.
    narrow_to_exponent: TruncFOp { input: x @ type ty, result, rounding_mode }
        if is(ir, result, F8E8M0FNU) && let Some(format) = plain_format(ir, x) => {
        let word = int_like(ir, x, format.bit_width());
        let byte = int_like(ir, x, 8);
        let mode = rounding_mode.filter(|mode| *mode != ToNearestEven).unwrap_or(ToNearestAway);
        let dropped = format.precision() - 1;
        let rounded = AddIOp {
            lhs: BitcastOp { input: x, result: word },
            rhs: const rounding_bias(mode, false, dropped): word,
        };
        let exponent = SubIOp {
            lhs: ShRUIOp { lhs: rounded, rhs: const dropped: word },
            rhs: const format.bias() - F8E8M0FNU.bias(): word,
        };
        let overflow = const if matches!(mode, TowardZero | Downward) { 254 } else { 255 }: word;
        let capped = SelectOp {
            condition: CmpIOp { predicate: Ult, lhs: exponent, rhs: overflow },
            true_value: exponent,
            false_value: overflow,
        };
        let number = SelectOp {
            condition: CmpFOp { predicate: Olt, lhs: x, rhs: const above_lowest(format, mode): ty },
            true_value: const 0: byte,
            false_value: TruncIOp { input: capped, result: byte },
        };
        let bits = SelectOp {
            condition: OrIOp {
                lhs: CmpFOp { predicate: Olt, lhs: x, rhs: const 0.0: ty },
                rhs: CmpFOp { predicate: Ueq, lhs: x, rhs: const f64::INFINITY: ty },
            },
            true_value: const 255: byte,
            false_value: number,
        };
        BitcastOp { input: bits, result: result.ty(ir) }
    };
}

/// The least float that `mode` does not round to the lowest `f8E8M0FNU`.
fn above_lowest(format: FloatFormat, mode: RoundingMode) -> Float {
    let times_lowest = |factor: f64| Float::from_f64(format, factor * (-127_f64).exp2());
    match mode {
        Upward => Float::from_bits(format, times_lowest(1.0).to_bits() + 1),
        ToNearestEven | ToNearestAway => times_lowest(1.5),
        TowardZero | Downward => times_lowest(2.0),
    }
}

fn is(ir: &Ir, value: Value, format: FloatFormat) -> bool {
    value.ty(ir).element_or_self(ir) == Type::float(format)
}

/// The format of `value`, if it is laid out as IEEE 754 does and has at least the range of `f32`.
fn plain_format(ir: &Ir, value: Value) -> Option<FloatFormat> {
    [F32, F64, F128].into_iter().find(|&format| is(ir, value, format))
}

/// A plain format that holds `value` exactly, unless it has one already.
fn plain_format_above(ir: &Ir, value: Value) -> Option<FloatFormat> {
    plain_format(ir, value).is_none().then(|| if is(ir, value, F80) { F128 } else { F32 })
}

fn int_like(ir: &Ir, value: Value, width: u32) -> Type {
    value.ty(ir).with_element(ir, Type::int(width))
}

fn float_like(ir: &Ir, value: Value, format: FloatFormat) -> Type {
    value.ty(ir).with_element(ir, Type::float(format))
}
