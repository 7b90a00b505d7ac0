//! Ops on one float at a time. Those of 16 bits are worked out in a wider format.

use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::{self as clif, InstBuilder, Opcode, types};
use xrcf_core::prelude::*;
use xrcf_llvm::FCmpPredicate;

use super::{Lane, Outcome, Translator};
use crate::layout::Scalar;

/// The instruction for an op, where there is just one.
pub(super) fn instruction(name: &str) -> Option<Opcode> {
    Some(match name {
        "fadd" => Opcode::Fadd,
        "fsub" => Opcode::Fsub,
        "fmul" => Opcode::Fmul,
        "fdiv" => Opcode::Fdiv,
        "fneg" => Opcode::Fneg,
        "fabs" => Opcode::Fabs,
        "sqrt" => Opcode::Sqrt,
        "maximum" => Opcode::Fmax,
        "minimum" => Opcode::Fmin,
        "ceil" => Opcode::Ceil,
        "floor" => Opcode::Floor,
        "ftrunc" => Opcode::Trunc,
        "roundeven" | "rint" | "nearbyint" => Opcode::Nearest,
        "copysign" => Opcode::Fcopysign,
        _ => return None,
    })
}

impl Translator<'_> {
    /// The op `name` on floats of one type, if it is known.
    pub(super) fn float_op(&mut self, name: &str, lanes: &[Lane]) -> Option<Lane> {
        let ty = lanes[0].ty;
        if ty.is_half() && matches!(name, "fneg" | "fabs" | "copysign") {
            // These leave the other bits of a NaN alone.
            let sign = match name {
                "fneg" => self.b.ins().bnot(lanes[0].low()),
                "fabs" => self.bits(types::I16, 0),
                _ => lanes[1].low(),
            };
            let mask = self.bits(types::I16, 0x8000);
            return Some(Lane::new(ty, self.b.ins().bitselect(mask, sign, lanes[0].low())));
        }
        if lanes.iter().any(|lane| lane.ty != ty) {
            return None;
        }
        if let (true, "fma" | "fmuladd", [a, b, c]) = (ty.is_half(), name, lanes) {
            let [a, b, c] = [a, b, c].map(|lane| self.double(lane));
            // An `f64` holds the product exactly.
            let product = self.b.ins().fmul(a, b);
            let sum = self.add_to_odd(product, c);
            return Some(self.narrow(sum, ty));
        }
        let operands: super::Parts = lanes.iter().map(|lane| self.widen(lane)).collect();
        let result = match (name, instruction(name), &operands[..]) {
            (_, Some(opcode), &[a]) => self.unary(opcode, a),
            (_, Some(opcode), &[a, b]) => self.binary(opcode, a, b),
            ("fma", _, &[a, b, c]) => self.b.ins().fma(a, b, c),
            ("fmuladd", _, &[a, b, c]) => {
                let product = self.b.ins().fmul(a, b);
                self.b.ins().fadd(product, c)
            }
            ("maxnum" | "minnum", _, &[a, b]) => {
                let test = if name == "maxnum" { FloatCC::LessThan } else { FloatCC::GreaterThan };
                let (loses, is_nan) =
                    (self.b.ins().fcmp(test, a, b), self.b.ins().fcmp(FloatCC::Unordered, a, a));
                let takes_second = self.b.ins().bor(loses, is_nan);
                self.b.ins().select(takes_second, b, a)
            }
            ("frem", ..) => self.call_math("fmod", &operands),
            (
                "round" | "exp" | "exp2" | "exp10" | "log" | "log2" | "log10" | "sin" | "cos"
                | "tan" | "asin" | "acos" | "atan" | "atan2" | "sinh" | "cosh" | "tanh" | "pow",
                ..,
            ) => self.call_math(name, &operands),
            _ => return None,
        };
        Some(self.narrow(result, ty))
    }

    /// The sum of two `f64`s, cut toward zero and odd if anything was lost. So however small one of
    /// them is, it decides a tie when the sum is narrowed.
    fn add_to_odd(&mut self, a: clif::Value, b: clif::Value) -> clif::Value {
        // Knuth's two-sum: `error` is exactly what `sum` lacks, or NaN if that is not finite.
        let sum = self.b.ins().fadd(a, b);
        let from_b = self.b.ins().fsub(sum, a);
        let from_a = self.b.ins().fsub(sum, from_b);
        let (lost_a, lost_b) = (self.b.ins().fsub(a, from_a), self.b.ins().fsub(b, from_b));
        let error = self.b.ins().fadd(lost_a, lost_b);
        let (magnitude, zero) = (self.b.ins().fabs(error), self.b.ins().f64const(0.0));
        let is_inexact = self.b.ins().fcmp(FloatCC::GreaterThan, magnitude, zero);
        let [bits, error] = [sum, error].map(|it| self.cast_part(types::I64, it));
        let signs = self.b.ins().bxor(bits, error);
        let is_too_large = self.b.ins().ushr_imm_u(signs, 63);
        let cut = self.b.ins().isub(bits, is_too_large);
        let odd = self.b.ins().bor_imm_u(cut, 1);
        let chosen = self.b.ins().select(is_inexact, odd, bits);
        self.cast_part(types::F64, chosen)
    }

    /// Calls the C library's function for the type of the first argument, which it also returns.
    pub(super) fn call_math(&mut self, name: &str, arguments: &[clif::Value]) -> clif::Value {
        let ty = self.type_of(arguments[0]);
        let suffix = if ty == types::F32 { "f" } else { "" };
        self.call_library(&format!("{name}{suffix}"), arguments, &[ty])[0]
    }

    /// `powi` or `ldexp`.
    pub(super) fn float_and_int(&mut self, name: &str, a: &Lane, b: &Lane) -> Outcome<Lane> {
        if b.width() > 32 {
            return Err("an exponent of more than 32 bits".to_owned());
        }
        let (double, int) = (self.double(a), self.resize(b, 32, true).low());
        let result = if name == "ldexp" {
            self.call_math(name, &[double, int])
        } else {
            let exponent = self.b.ins().fcvt_from_sint(types::F64, int);
            self.call_math("pow", &[double, exponent])
        };
        Ok(self.narrow(result, a.ty))
    }

    pub(super) fn compare_floats(
        &mut self,
        predicate: FCmpPredicate,
        a: &Lane,
        b: &Lane,
    ) -> clif::Value {
        use FCmpPredicate::*;
        let (a, b) = (self.widen(a), self.widen(b));
        // Not every target has the other conditions.
        let (test, is_negated) = match predicate {
            Oeq | Une => (FloatCC::Equal, predicate == Une),
            Ogt | Ule => (FloatCC::GreaterThan, predicate == Ule),
            Oge | Ult => (FloatCC::GreaterThanOrEqual, predicate == Ult),
            Olt | Uge => (FloatCC::LessThan, predicate == Uge),
            Ole | Ugt => (FloatCC::LessThanOrEqual, predicate == Ugt),
            Ord | Uno => (FloatCC::Ordered, predicate == Uno),
            One | Ueq => {
                let [below, above] =
                    [FloatCC::LessThan, FloatCC::GreaterThan].map(|it| self.b.ins().fcmp(it, a, b));
                let differ = self.b.ins().bor(below, above);
                return self.b.ins().bxor_imm_u(differ, i64::from(predicate == Ueq));
            }
            _ => return self.bits(types::I8, (predicate == True).into()),
        };
        let answer = self.b.ins().fcmp(test, a, b);
        if is_negated { self.b.ins().bxor_imm_u(answer, 1) } else { answer }
    }

    /// Whether `a` is of one of `classes`, which go from signalling NaN in bit 0 through the negative
    /// numbers up to positive infinity in bit 9.
    pub(super) fn is_of_class(
        &mut self,
        a: &Lane,
        format: FloatFormat,
        classes: i32,
    ) -> clif::Value {
        let bits = self.cast_lane(a, Scalar::Int(a.width()));
        let (infinity, normal) = (Float::infinity(format).to_bits(), 1 << (format.precision() - 1));
        let magnitude = self.b.ins().band_imm_u(bits.low(), (u64::MAX >> (65 - a.width())) as i64);
        let is_negative = self.is_negative(&bits);
        let mut answer = self.bits(types::I8, 0);
        // The least magnitude of each class, and its bits for positive and negative numbers.
        let ranges = [
            (0, 6, 5),
            (1, 7, 4),
            (normal, 8, 3),
            (infinity, 9, 2),
            (infinity + 1, 0, 0),
            (infinity + normal / 2, 1, 1),
        ];
        for (least, positive, negative) in ranges {
            let [if_positive, if_negative] =
                [positive, negative].map(|bit| self.bits(types::I8, (classes >> bit & 1) as u128));
            let own = self.b.ins().select(is_negative, if_negative, if_positive);
            let reaches =
                self.b.ins().icmp_imm_u(IntCC::UnsignedGreaterThanOrEqual, magnitude, least as i64);
            answer = self.b.ins().select(reaches, own, answer);
        }
        answer
    }
}
