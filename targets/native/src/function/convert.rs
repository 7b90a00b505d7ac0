//! Conversions to and from floats. Each rounds once.

use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::{self as clif, InstBuilder, Opcode, types};
use xrcf_core::num::FloatFormat::{BF16, F16, F32, F64};

use super::{Lane, Translator};
use crate::layout::Scalar;

const SINGLE_INFINITY: i64 = 0x7F80_0000;

impl Translator<'_> {
    /// `a` as an `f32`, or an `f64` if it is one.
    pub(super) fn widen(&mut self, a: &Lane) -> clif::Value {
        if !a.ty.is_half() {
            return a.low();
        }
        let bits = self.b.ins().uextend(types::I32, a.low());
        let raised = self.b.ins().ishl_imm_u(bits, 16);
        if a.ty == Scalar::Float(BF16) {
            return self.cast_part(types::F32, raised);
        }
        // In the place of an `f32`, the fields are a number 2^112 times too small, subnormal or not.
        let magnitude = self.b.ins().band_imm_u(bits, 0x7FFF);
        let fields = self.b.ins().ishl_imm_u(magnitude, 13);
        let (small, factor) =
            (self.cast_part(types::F32, fields), self.b.ins().f32const(112_f32.exp2()));
        let finite = self.b.ins().fmul(small, factor);
        let finite = self.cast_part(types::I32, finite);
        let special = self.b.ins().bor_imm_u(fields, SINGLE_INFINITY);
        let is_finite = self.b.ins().icmp_imm_u(IntCC::UnsignedLessThan, magnitude, 0x7C00);
        let unsigned = self.b.ins().select(is_finite, finite, special);
        let sign = self.b.ins().band_imm_u(raised, 1_i64 << 31);
        let signed = self.b.ins().bor(unsigned, sign);
        self.cast_part(types::F32, signed)
    }

    pub(super) fn double(&mut self, a: &Lane) -> clif::Value {
        let wide = self.widen(a);
        self.narrow(wide, Scalar::Float(F64)).low()
    }

    /// An `f32` or an `f64` as the nearest float of type `ty`.
    pub(super) fn narrow(&mut self, wide: clif::Value, ty: Scalar) -> Lane {
        let part = match (self.type_of(wide), ty) {
            (types::F32, Scalar::Float(F64)) => self.b.ins().fpromote(types::F64, wide),
            (types::F64, Scalar::Float(F32)) => self.b.ins().fdemote(types::F32, wide),
            (_, Scalar::Float(F32 | F64)) => wide,
            (types::F32, _) => {
                let bits = self.cast_part(types::I32, wide);
                self.round_to_half(bits, ty)
            }
            _ => {
                let bits = self.round_to_odd(wide);
                self.round_to_half(bits, ty)
            }
        };
        Lane::new(ty, part)
    }

    /// The bits of an `f32` that is cut toward zero, and odd if anything was lost. Rounding that again
    /// gives what rounding `double` once would.
    fn round_to_odd(&mut self, double: clif::Value) -> clif::Value {
        let nearest = self.b.ins().fdemote(types::F32, double);
        let back = self.b.ins().fpromote(types::F64, nearest);
        let [got, wanted] = [back, double].map(|it| self.b.ins().fabs(it));
        let [is_above, is_below] = [FloatCC::GreaterThan, FloatCC::LessThan].map(|test| {
            let flag = self.b.ins().fcmp(test, got, wanted);
            self.b.ins().uextend(types::I32, flag)
        });
        let bits = self.cast_part(types::I32, nearest);
        let (cut, is_inexact) =
            (self.b.ins().isub(bits, is_above), self.b.ins().bor(is_above, is_below));
        self.b.ins().bor(cut, is_inexact)
    }

    /// `bits` without its lowest `count`, rounded to nearest and to even.
    fn drop_bits(&mut self, bits: clif::Value, count: i64) -> clif::Value {
        let kept = self.b.ins().ushr_imm_u(bits, count);
        let is_odd = self.b.ins().band_imm_u(kept, 1);
        let bias = self.b.ins().iadd_imm_u(is_odd, (1_i64 << (count - 1)) - 1);
        let biased = self.b.ins().iadd(bits, bias);
        self.b.ins().ushr_imm_u(biased, count)
    }

    fn round_to_half(&mut self, bits: clif::Value, ty: Scalar) -> clif::Value {
        let magnitude = self.b.ins().band_imm_u(bits, 0x7FFF_FFFF);
        let (number, nan) = if ty == Scalar::Float(F16) {
            let rebiased = self.b.ins().iadd_imm_s(magnitude, -112_i64 << 23);
            let (normal, infinity) = (self.drop_bits(rebiased, 13), self.bits(types::I32, 0x7C00));
            let normal = self.b.ins().umin(normal, infinity);
            // Next to a half, the last bit of an `f32` weighs what that of a subnormal `f16` does.
            let (float, half) =
                (self.cast_part(types::F32, magnitude), self.b.ins().f32const(0.5_f32));
            let sum = self.b.ins().fadd(float, half);
            let sum = self.cast_part(types::I32, sum);
            let subnormal = self.b.ins().iadd_imm_s(sum, -i64::from(0.5_f32.to_bits()));
            let is_tiny =
                self.b.ins().icmp_imm_u(IntCC::UnsignedLessThan, magnitude, 113_i64 << 23);
            (self.b.ins().select(is_tiny, subnormal, normal), 0x7E00)
        } else {
            (self.drop_bits(magnitude, 16), 0x7FC0)
        };
        let is_nan =
            self.b.ins().icmp_imm_u(IntCC::UnsignedGreaterThan, magnitude, SINGLE_INFINITY);
        let nan = self.bits(types::I32, nan);
        let unsigned = self.b.ins().select(is_nan, nan, number);
        let upper = self.b.ins().ushr_imm_u(bits, 16);
        let sign = self.b.ins().band_imm_u(upper, 0x8000);
        let signed = self.b.ins().bor(unsigned, sign);
        self.b.ins().ireduce(types::I16, signed)
    }

    /// 2 to the power of a word, which is brought into the range of normal `f64`s.
    fn power_of_two(&mut self, exponent: clif::Value) -> clif::Value {
        let highest = self.bits(types::I64, 1023);
        let capped = self.b.ins().smin(exponent, highest);
        let biased = self.b.ins().iadd(capped, highest);
        let bits = self.b.ins().ishl_imm_u(biased, 52);
        self.cast_part(types::F64, bits)
    }

    pub(super) fn int_to_float(&mut self, a: &Lane, is_signed: bool, ty: Scalar) -> Lane {
        let wide = if ty.is_half() { types::F64 } else { ty.part() };
        if a.width() <= if ty.is_half() { 53 } else { 64 } {
            let word = self.resize(a, 64, is_signed).low();
            let float = match is_signed || a.width() < 64 {
                true => self.b.ins().fcvt_from_sint(wide, word),
                false => self.b.ins().fcvt_from_uint(wide, word),
            };
            return self.narrow(float, ty);
        }
        // Convert the highest word, with its last bit standing for all that follows, and scale that.
        let is_negative = if is_signed { self.is_negative(a) } else { self.bits(types::I8, 0) };
        let (magnitude, width) = (self.negate_if(is_negative, a), a.width().next_multiple_of(64));
        let magnitude = self.resize(&magnitude, width, false);
        let zeros = self.leading_zeros(&magnitude);
        let mut words = self.shift(Opcode::Ishl, &magnitude, zeros).parts;
        let top = words.pop().expect("xrcf bug: an integer has no parts");
        let cut: i64 = if ty.is_half() { 11 } else { 1 };
        let lost = self.b.ins().band_imm_u(top, (1_i64 << cut) - 1);
        let lost = words.iter().fold(lost, |lost, &word| self.b.ins().bor(lost, word));
        let is_inexact = self.b.ins().icmp_imm_u(IntCC::NotEqual, lost, 0);
        let (kept, sticky) =
            (self.b.ins().ushr_imm_u(top, cut), self.b.ins().uextend(types::I64, is_inexact));
        let kept = self.b.ins().bor(kept, sticky);
        let rounded = self.b.ins().fcvt_from_sint(wide, kept);
        let rounded = self.narrow(rounded, Scalar::Float(F64)).low();
        let exponent = self.b.ins().ineg(zeros);
        let exponent = self.offset(exponent, i64::from(width) - 64 + cut);
        let factor = self.power_of_two(exponent);
        let unsigned = self.b.ins().fmul(rounded, factor);
        let negated = self.b.ins().fneg(unsigned);
        let signed = self.b.ins().select(is_negative, negated, unsigned);
        self.narrow(signed, ty)
    }

    /// Rounds toward zero. What does not fit gives any number.
    pub(super) fn float_to_int(&mut self, a: &Lane, is_signed: bool, width: u32) -> Lane {
        if width <= 64 {
            let float = self.widen(a);
            let word = match is_signed || width < 64 {
                true => self.b.ins().fcvt_to_sint_sat(types::I64, float),
                false => self.b.ins().fcvt_to_uint_sat(types::I64, float),
            };
            return self.resize(&Lane::int(64, word), width, false);
        }
        let double = self.double(a);
        let bits = self.cast_part(types::I64, double);
        let fraction = self.b.ins().band_imm_u(bits, (1_i64 << 52) - 1);
        let mantissa = self.b.ins().bor_imm_u(fraction, 1_i64 << 52);
        let exponent = self.b.ins().ushr_imm_u(bits, 52);
        let exponent = self.b.ins().band_imm_u(exponent, 0x7FF);
        let exponent = self.offset(exponent, -1075);
        let mantissa = self.resize(&Lane::int(64, mantissa), width, false);
        let large = self.shift(Opcode::Ishl, &mantissa, exponent);
        let is_negative = self.is_negative(&Lane::int(64, bits));
        let large = self.negate_if(is_negative, &large);
        let small = self.b.ins().fcvt_to_sint_sat(types::I64, double);
        let small = self.resize(&Lane::int(64, small), width, true);
        let is_small = self.is_negative(&Lane::int(64, exponent));
        self.select(is_small, &small, &large)
    }
}
