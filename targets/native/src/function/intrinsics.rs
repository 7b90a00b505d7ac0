//! LLVM's intrinsics.

use cranelift_codegen::ir::{InstBuilder, types};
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
                // A constrained op only states the rounding mode that the processor already has.
                let name = name.trim_start_matches("experimental.constrained.");
                return self.elementwise(op, name, operands);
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
}
