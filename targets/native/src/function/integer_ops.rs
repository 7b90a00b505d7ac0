//! The ops and intrinsics on one integer at a time, by their names.

use cranelift_codegen::ir::condcodes::IntCC::{self, *};
use cranelift_codegen::ir::{self as clif, InstBuilder, Opcode};
use xrcf_core::prelude::*;

use super::{Lane, Translator};

impl Translator<'_> {
    /// `name` is `s` or `u`, and `add`, `sub`, `mul` or `shl`. Returns the wrapped result, and whether
    /// that is not the true one.
    pub(super) fn overflowing(&mut self, name: &str, a: &Lane, b: &Lane) -> (Lane, clif::Value) {
        let (is_signed, width) = (name.starts_with('s'), a.width());
        if &name[1..] == "shl" {
            let shifted = self.shift(Opcode::Ishl, a, b.low());
            let back =
                self.shift(if is_signed { Opcode::Sshr } else { Opcode::Ushr }, &shifted, b.low());
            return (shifted, self.compare(NotEqual, &back, a));
        }
        let wide = if &name[1..] == "mul" { 2 * width } else { width + 1 };
        let wide = if wide <= 64 { wide.next_power_of_two() } else { wide.next_multiple_of(64) };
        let operands = [a, b].map(|it| self.resize(it, wide, is_signed));
        let exact = self
            .integer_op(&name[1..], &operands, wide)
            .expect("xrcf bug: an unknown op overflows");
        let wrapped = self.resize(&exact, width, false);
        let back = self.resize(&wrapped, wide, is_signed);
        (wrapped, self.compare(NotEqual, &back, &exact))
    }

    fn saturating(&mut self, name: &str, a: &Lane, b: &Lane) -> Lane {
        let (result, wraps) = self.overflowing(name, a, b);
        let limit = if name.starts_with('s') {
            // A signed result overflows on the side of its first operand.
            let limits =
                [Int::signed_min, Int::signed_max].map(|it| self.number(a.ty, &it(a.width())));
            let is_negative = self.is_negative(a);
            self.select(is_negative, &limits[0], &limits[1])
        } else {
            self.int(a.width(), if name == "usub" { 0 } else { -1 })
        };
        self.select(wraps, &limit, &result)
    }

    fn funnel_shift(&mut self, is_left: bool, high: &Lane, low: &Lane, amount: &Lane) -> Lane {
        let width = high.width();
        let last = self.int(width, i64::from(width) - 1);
        let amount = if width.is_power_of_two() {
            self.bitwise(Opcode::Band, amount, &last)
        } else {
            let modulus = self.int(width, width.into());
            self.divide(Opcode::Urem, amount, &modulus)
        };
        let (kept, other, along, against) = match is_left {
            true => (high, low, Opcode::Ishl, Opcode::Ushr),
            false => (low, high, Opcode::Ushr, Opcode::Ishl),
        };
        // In two steps, since the whole may be the width.
        let (rest, other) = (self.subtract(&last, &amount), self.shift_by(against, other, 1));
        let (kept, other) =
            (self.shift(along, kept, amount.low()), self.shift(against, &other, rest.low()));
        self.bitwise(Opcode::Bor, &kept, &other)
    }

    fn choose(&mut self, test: IntCC, a: &Lane, b: &Lane) -> Lane {
        let holds = self.compare(test, a, b);
        self.select(holds, a, b)
    }

    /// The op `name` on integers of one width, if it is known. Its result has `width` bits.
    pub(super) fn integer_op(&mut self, name: &str, lanes: &[Lane], width: u32) -> Option<Lane> {
        if lanes.iter().any(|lane| lane.ty != lanes[0].ty) {
            return None;
        }
        Some(match (name, lanes) {
            ("add", [a, b]) => self.add(a, b),
            ("sub", [a, b]) => self.subtract(a, b),
            ("mul", [a, b]) => self.multiply(a, b),
            ("and" | "ptrmask", [a, b]) => self.bitwise(Opcode::Band, a, b),
            ("or", [a, b]) => self.bitwise(Opcode::Bor, a, b),
            ("xor", [a, b]) => self.bitwise(Opcode::Bxor, a, b),
            ("shl", [a, b]) => self.shift(Opcode::Ishl, a, b.low()),
            ("lshr", [a, b]) => self.shift(Opcode::Ushr, a, b.low()),
            ("ashr", [a, b]) => self.shift(Opcode::Sshr, a, b.low()),
            ("udiv", [a, b]) => self.divide(Opcode::Udiv, a, b),
            ("sdiv", [a, b]) => self.divide(Opcode::Sdiv, a, b),
            ("urem", [a, b]) => self.divide(Opcode::Urem, a, b),
            ("srem", [a, b]) => self.divide(Opcode::Srem, a, b),
            ("smax", [a, b]) => self.choose(SignedGreaterThan, a, b),
            ("smin", [a, b]) => self.choose(SignedLessThan, a, b),
            ("umax", [a, b]) => self.choose(UnsignedGreaterThan, a, b),
            ("umin", [a, b]) => self.choose(UnsignedLessThan, a, b),
            (
                "sadd.sat" | "uadd.sat" | "ssub.sat" | "usub.sat" | "sshl.sat" | "ushl.sat",
                [a, b],
            ) => self.saturating(&name[..4], a, b),
            ("scmp" | "ucmp", [a, b]) => {
                let [above, below] = [SignedGreaterThan, SignedLessThan].map(|test| {
                    let holds =
                        self.compare(if name == "scmp" { test } else { test.unsigned() }, a, b);
                    self.resize(&Lane::int(1, holds), width, false)
                });
                self.subtract(&above, &below)
            }
            ("fshl" | "fshr", [high, low, amount]) => {
                self.funnel_shift(name == "fshl", high, low, amount)
            }
            ("abs", [a]) => {
                let is_negative = self.is_negative(a);
                self.negate_if(is_negative, a)
            }
            ("bswap", [a]) if a.width().is_multiple_of(8) => self.reverse(Opcode::Bswap, a),
            ("bitreverse", [a]) => self.reverse(Opcode::Bitrev, a),
            ("ctpop" | "ctlz" | "cttz", [a]) => {
                let count = match name {
                    "ctpop" => self.count_bits(Opcode::Popcnt, &a.parts),
                    "ctlz" => self.leading_zeros(a),
                    _ => {
                        let (count, most) = (
                            self.count_bits(Opcode::Ctz, &a.parts),
                            self.int(64, a.width().into()),
                        );
                        self.b.ins().umin(count, most.low())
                    }
                };
                self.resize(&Lane::int(64, count), width, false)
            }
            _ => return None,
        })
    }
}
