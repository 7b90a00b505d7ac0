//! LLVM's intrinsics, and the ops on integers by their names.

use cranelift_codegen::ir::condcodes::IntCC::{self, *};
use cranelift_codegen::ir::{self as clif, InstBuilder, Opcode, types};
use xrcf_core::prelude::*;
use xrcf_llvm as llvm;

use super::memory::PLAIN;
use super::ops::UNKNOWN;
use super::{Lane, Outcome, Parts, Translator, one};
use crate::layout::Scalar;

/// Copies up to this long are loads and stores, and not calls.
const LONGEST_INLINE_COPY: u64 = 64;

impl Translator<'_> {
    /// `name` is without `llvm.intr.`.
    pub(super) fn intrinsic(&mut self, op: Op, name: &str, operands: &[Value]) -> Outcome {
        let ir = self.ir;
        let parts = match name {
            "assume"
            | "lifetime.start"
            | "lifetime.end"
            | "invariant.end"
            | "prefetch"
            | "vaend"
            | "var.annotation"
            | "experimental.noalias.scope.decl"
            | "dbg.value"
            | "dbg.declare"
            | "dbg.label" => return Ok(()),
            "expect"
            | "expect.with.probability"
            | "ssa.copy"
            | "annotation"
            | "ptr.annotation"
            | "launder.invariant.group"
            | "strip.invariant.group"
            | "invariant.start" => self.get(operands[0])?,
            "is.constant" => self.int(1, 0).parts,
            "vscale" => {
                let width = op.result(ir, 0).ty(ir).int_width().ok_or(UNKNOWN)?;
                self.int(width, 1).parts
            }
            "trap" | "debugtrap" | "ubsantrap" => {
                let always = self.bits(types::I8, 1);
                self.b.ins().trapnz(always, super::control::TRAP);
                return Ok(());
            }
            "memcpy" | "memmove" | "memset" | "memcpy.inline" | "memset.inline" => {
                return self.fill_or_copy(op, name.trim_end_matches(".inline"), operands);
            }
            "stacksave" => one(self.stack_mark()),
            "stackrestore" => {
                return self.word(operands[0]).map(|mark| self.free_heap_frames(mark));
            }
            "vastart" | "vacopy" => return self.argument_list(name, operands),
            "sincos" => self.pair(op, operands, |this, lanes| {
                Some([this.float_op("sin", lanes)?, this.float_op("cos", lanes)?])
            })?,
            "frexp" => self.pair(op, operands, |this, lanes| {
                let (double, place) = (this.double(&lanes[0]), this.scratch());
                let fraction = this.call_math("frexp", &[double, place]);
                let exponent = this.b.ins().load(types::I32, PLAIN, place, 0);
                Some([this.narrow(fraction, lanes[0].ty), Lane::int(32, exponent)])
            })?,
            _ if name.ends_with(".with.overflow") => self.pair(op, operands, |this, lanes| {
                let (result, wraps) = this.overflowing(&name[..4], &lanes[0], &lanes[1]);
                Some([result, Lane::int(1, wraps)])
            })?,
            "stepvector" | "get.active.lane.mask" => {
                return self.vector_intrinsic(op, name, operands);
            }
            _ if name.starts_with("vector.") => return self.vector_intrinsic(op, name, operands),
            _ if name.starts_with("masked.") => return self.masked_access(op, name, operands),
            _ => {
                return self.elementwise(
                    op,
                    name.trim_start_matches("experimental.constrained."),
                    operands,
                );
            }
        };
        let result = op.result(ir, 0);
        let types = self.layout(result);
        if !parts.iter().map(|&part| self.type_of(part)).eq(types.parts().iter().copied()) {
            return Err("a result of another type".to_owned());
        }
        self.set(result, parts);
        Ok(())
    }

    /// An intrinsic that has no op, or is not written as that.
    pub(super) fn named_intrinsic(&mut self, op: llvm::CallIntrinsicOp) -> Outcome {
        let ir = self.ir;
        let (name, operands) = (op.intrin(ir).as_str(ir), op.args(ir));
        let stem = name.strip_prefix("llvm.").unwrap_or(name);
        if let (true, &[table, offset], Some(result)) =
            (stem.starts_with("load.relative"), operands, op.res(ir))
        {
            let (table, offset) = (self.word(table)?, self.scalar(offset)?);
            let offset = self.resize(&offset, 64, true).low();
            let entry = self.b.ins().iadd(table, offset);
            let distance = self.b.ins().sload32(PLAIN, entry, 0);
            let address = self.b.ins().iadd(table, distance);
            return self.set_lanes(result, &[Lane::int(64, address)]);
        }
        // What follows the name says which types it is for.
        let is_type =
            |word: &&str| word.get(1..2).is_some_and(|it| it.as_bytes()[0].is_ascii_digit());
        let stem = stem.split('.').take_while(|word| !is_type(word)).collect::<Vec<_>>().join(".");
        let count = match &*stem {
            "donothing" | "sideeffect" => return Ok(()),
            "sqrt" | "fabs" | "ceil" | "floor" | "round" | "roundeven" | "sin" | "cos" | "exp"
            | "log" | "ctpop" | "ctlz" | "cttz" | "abs" | "bswap" | "bitreverse" => 1,
            "pow" | "copysign" | "maxnum" | "minnum" | "smax" | "smin" | "umax" | "umin" => 2,
            "fma" | "fmuladd" | "fshl" | "fshr" => 3,
            _ => 0,
        };
        let ty = op.res(ir).map(|result| result.ty(ir));
        let operands = operands
            .get(..count)
            .filter(|all| count > 0 && all.iter().all(|it| Some(it.ty(ir)) == ty));
        let operands = operands.ok_or_else(|| format!("the intrinsic `{name}`"))?;
        let lane = ty.and_then(|ty| Scalar::of(ir, ty.element_or_self(ir))).ok_or(UNKNOWN)?;
        let lanes = self.zip(operands, |this, lanes| this.lane_op(*op, &stem, lanes, lane))?;
        self.set_lanes(op.result(ir, 0), &lanes)
    }

    /// The parts of a result that is a struct of two scalars, or of two vectors.
    fn pair(
        &mut self,
        op: Op,
        operands: &[Value],
        compute: impl Fn(&mut Self, &[Lane]) -> Option<[Lane; 2]>,
    ) -> Outcome<Parts> {
        let rows = self.zip(operands, |this, lanes| Ok(compute(this, lanes).ok_or(UNKNOWN)?))?;
        let (layout, mut parts) = (self.layout(op.result(self.ir, 0)), Parts::new());
        for (column, member) in layout.members().take(2).enumerate() {
            let lanes: Vec<_> = rows.iter().map(|row| row[column].clone()).collect();
            parts.extend_from_slice(&self.checked_pack(&member.layout, &lanes)?);
        }
        Ok(parts)
    }

    fn fill_or_copy(&mut self, op: Op, name: &str, operands: &[Value]) -> Outcome {
        let ir = self.ir;
        let (target, source) = (self.word(operands[0])?, self.word(operands[1])?);
        let known =
            operands.get(2).map_or_else(|| op.attr(ir, "len"), |length| length.constant(ir));
        let known = known.and_then(|length| length.as_int(ir)?.to_u64());
        let length = match (known, operands.get(2)) {
            (Some(length @ ..=LONGEST_INLINE_COPY), _) if name != "memset" => {
                self.copy(target, source, length as u32);
                return Ok(());
            }
            (_, Some(&length)) => {
                self.scalar(length).map(|it| self.resize(&it, 64, false).low())?
            }
            (length, None) => self.bits(types::I64, length.ok_or(UNKNOWN)?.into()),
        };
        let source =
            if name == "memset" { self.b.ins().uextend(types::I32, source) } else { source };
        self.call_library(name, &[target, source, length], &[]);
        Ok(())
    }

    /// `name` is `s` or `u`, and `add`, `sub`, `mul` or `shl`. Returns the wrapped result, and whether
    /// that is not the true one.
    fn overflowing(&mut self, name: &str, a: &Lane, b: &Lane) -> (Lane, clif::Value) {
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
            ("bswap", [a]) => self.reverse(Opcode::Bswap, a),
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
