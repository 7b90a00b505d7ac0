//! Cheaper instructions for products and quotients with a constant. Cranelift finds those for a
//! power of two only when it optimises, and the others not at all.

use cranelift_codegen::ir::{self as clif, InstBuilder, InstructionData, Opcode};

use super::Translator;

/// The largest shift that an x86 address can hold, so that it and a sum are one instruction.
const LARGEST_SCALE: u32 = 3;

impl Translator<'_> {
    /// The bits of `part`, zero-extended, if it is a constant.
    fn known(&self, part: clif::Value) -> Option<u64> {
        let graph = &self.b.func.dfg;
        match graph.insts[graph.value_def(part).inst()?] {
            InstructionData::UnaryImm { opcode: Opcode::Iconst, imm } => {
                Some(imm.bits().cast_unsigned())
            }
            _ => None,
        }
    }

    pub(super) fn product(&mut self, a: clif::Value, b: clif::Value) -> clif::Value {
        match (self.known(a), self.known(b)) {
            (_, Some(factor)) => self.times(a, factor),
            (Some(factor), _) => self.times(b, factor),
            _ => self.b.ins().imul(a, b),
        }
    }

    /// `factor` has to fit the type of `part`.
    pub(super) fn times(&mut self, part: clif::Value, factor: u64) -> clif::Value {
        let shift = factor.trailing_zeros();
        let odd = match factor.checked_shr(shift) {
            Some(1) => part,
            Some(odd) if (odd - 1).is_power_of_two() && odd.ilog2() <= LARGEST_SCALE => {
                let scaled = self.b.ins().ishl_imm_u(part, i64::from(odd.ilog2()));
                self.b.ins().iadd(part, scaled)
            }
            _ => return self.b.ins().imul_imm_u(part, factor.cast_signed()),
        };
        if shift == 0 { odd } else { self.b.ins().ishl_imm_u(odd, i64::from(shift)) }
    }

    /// `Udiv`, `Sdiv`, `Urem` or `Srem`.
    pub(super) fn quotient(
        &mut self,
        opcode: Opcode,
        a: clif::Value,
        b: clif::Value,
    ) -> clif::Value {
        match (opcode, self.known(b).filter(|divisor| divisor.is_power_of_two())) {
            (Opcode::Udiv, Some(power)) => self.b.ins().ushr_imm_u(a, i64::from(power.ilog2())),
            (Opcode::Urem, Some(power)) => self.b.ins().band_imm_u(a, (power - 1).cast_signed()),
            _ => self.binary(opcode, a, b),
        }
    }
}
