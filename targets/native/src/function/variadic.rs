//! Variadic functions, which Cranelift does not know.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{
    self as clif, AbiParam, ArgumentPurpose, InstBuilder, Signature, types,
};
use cranelift_codegen::isa::CallConv;
use xrcf_core::prelude::*;

use super::memory::{PLAIN, Source};
use super::{Outcome, Parts, Translator};
use crate::layout::Scalar;
use crate::symbols::Target;

// The System V ABI for x86-64: its registers for arguments, and the fields of a `va_list`.
pub(super) const INTEGER_REGISTERS: u32 = 6;
const FLOAT_REGISTERS: u32 = 8;
const FLOATS_START: u32 = 8 * INTEGER_REGISTERS;
const FLOATS_END: u32 = FLOATS_START + 16 * FLOAT_REGISTERS;
const NEXT_INTEGER: i32 = 0;
const NEXT_FLOAT: i32 = 4;
const NEXT_ON_STACK: i32 = 8;
const SAVED_REGISTERS: i32 = 16;
const LIST_SIZE: u32 = 24;

/// What some parameters take up on x86-64.
#[derive(Clone, Copy, Default)]
pub(super) struct Used {
    integers: u32,
    floats: u32,
    stack: u32,
}

impl Used {
    fn by(parameters: &[AbiParam]) -> Self {
        let mut used = Used::default();
        for &AbiParam { value_type: ty, purpose, .. } in parameters {
            let size = ty.bytes().max(8);
            let (taken, most, count) = match ty.is_int() {
                true => (&mut used.integers, INTEGER_REGISTERS, size / 8),
                false => (&mut used.floats, FLOAT_REGISTERS, 1),
            };
            if let ArgumentPurpose::StructArgument(size) = purpose {
                used.stack += size;
                continue;
            }
            if *taken + count > most {
                used.stack = used.stack.next_multiple_of(size) + size;
            }
            *taken = most.min(*taken + count);
        }
        used
    }
}

/// The registers in which a variadic function may have been given arguments.
#[derive(Clone, Copy)]
pub(super) struct Saved {
    named: Used,
    slot: clif::StackSlot,
}

/// Adds a parameter for each register that the named ones leave, and returns what those use.
pub(super) fn take_all_registers(signature: &mut Signature) -> Used {
    let named = Used::by(&signature.params);
    signature.params.extend((named.integers..INTEGER_REGISTERS).map(|_| AbiParam::new(types::I64)));
    signature.params.extend((named.floats..FLOAT_REGISTERS).map(|_| AbiParam::new(types::F64X2)));
    named
}

impl Translator<'_> {
    pub(super) fn is_x86_unix(&self) -> bool {
        cfg!(target_arch = "x86_64") && self.isa.default_call_conv() == CallConv::SystemV
    }

    /// Passes the arguments after the first `named` as a variadic function wants them. If the call has
    /// to go through a thunk, returns that; it takes the function as one more argument.
    pub(super) fn pass_unnamed(
        &mut self,
        named: usize,
        signature: &mut Signature,
        registers: &mut Vec<clif::Value>,
    ) -> Outcome<Option<Target>> {
        let mut pad = |this: &mut Self, at: usize, count: usize, signature: &mut Signature| {
            let zero = this.bits(types::I64, 0);
            registers.splice(at..at, vec![zero; count]);
            signature.params.splice(at..at, vec![AbiParam::new(types::I64); count]);
        };
        if self.is_x86_unix() {
            let used = Used::by(&signature.params);
            if used.floats == 0 {
                return Ok(None);
            } else if signature.returns.len() > 2 {
                return Err("a variadic call with a large result".to_owned());
            }
            pad(
                self,
                signature.params.len(),
                (INTEGER_REGISTERS - used.integers) as usize,
                signature,
            );
            return Ok(Some(Target::VariadicThunk(used.stack)));
        }
        let mut first = named;
        if signature.call_conv == CallConv::AppleAarch64 {
            // Unnamed arguments go on the stack there, so use up the eight registers.
            let is_plain =
                |it: &&AbiParam| it.value_type.is_int() && it.purpose == ArgumentPurpose::Normal;
            let spare =
                8_usize.saturating_sub(signature.params[..named].iter().filter(is_plain).count());
            pad(self, named, spare, signature);
            first += spare;
        } else if cfg!(all(target_arch = "aarch64", unix)) {
            return Ok(None);
        }
        // Other targets pass each as an integer of a word.
        for (register, parameter) in
            registers[first..].iter_mut().zip(&mut signature.params[first..])
        {
            if parameter.value_type.bits() > 64 {
                return Err("an unnamed argument of more than a word".to_owned());
            }
            let bits = self.cast_part(parameter.value_type.as_int(), *register);
            (*register, *parameter) =
                (self.resize_part(bits, types::I64, true), AbiParam::new(types::I64));
        }
        Ok(None)
    }

    pub(super) fn save_registers(&mut self, named: Used, registers: &[clif::Value]) -> Saved {
        let slot = self.slot(FLOATS_END.into());
        let integers = (named.integers..INTEGER_REGISTERS).map(|index| 8 * index);
        let floats = (named.floats..FLOAT_REGISTERS).map(|index| FLOATS_START + 16 * index);
        for (&register, offset) in registers.iter().zip(integers.chain(floats)) {
            self.b.ins().stack_store(types::I64, register, slot, offset as i32);
        }
        Saved { named, slot }
    }

    fn expect_lists(&self) -> Outcome {
        self.is_x86_unix().then_some(()).ok_or_else(|| "`va_list` on this machine".to_owned())
    }

    /// `vastart` or `vacopy`.
    pub(super) fn argument_list(&mut self, name: &str, operands: &[Value]) -> Outcome {
        self.expect_lists()?;
        let list = self.word(operands[0])?;
        if name == "vacopy" {
            return self.word(operands[1]).map(|source| self.copy(list, source, LIST_SIZE));
        }
        let Saved { named, slot } = self.variadic.ok_or("a function that is variadic")?;
        if self.b.func.signature.returns.len() > 2 {
            return Err("a variadic function with a large result".to_owned());
        }
        // Above the frame pointer are that of the caller, the return address, and the arguments.
        let frame = self.b.ins().get_frame_pointer(types::I64);
        let fields = [
            (NEXT_INTEGER, self.bits(types::I32, (8 * named.integers).into())),
            (NEXT_FLOAT, self.bits(types::I32, (FLOATS_START + 16 * named.floats).into())),
            (NEXT_ON_STACK, self.offset(frame, 16 + i64::from(named.stack))),
            (SAVED_REGISTERS, self.b.ins().stack_addr(types::I64, slot, 0)),
        ];
        for (offset, field) in fields {
            self.b.ins().store(PLAIN, field, list, offset);
        }
        Ok(())
    }

    pub(super) fn next_argument(&mut self, list: Value, result: Value) -> Outcome<Parts> {
        self.expect_lists()?;
        let ty = Scalar::of(self.ir, result.ty(self.ir)).filter(|ty| ty.width() <= 64);
        let (ty, list) = (ty.ok_or("an unnamed argument of more than a word")?, self.word(list)?);
        let (field, end, step) = match ty {
            Scalar::Int(_) => (NEXT_INTEGER, FLOATS_START, 8),
            Scalar::Float(_) => (NEXT_FLOAT, FLOATS_END, 16),
        };
        let offset = self.b.ins().uload32(PLAIN, list, field);
        let [on_stack, saved] = [NEXT_ON_STACK, SAVED_REGISTERS]
            .map(|at| self.b.ins().load(types::I64, PLAIN, list, at));
        let is_saved = self.b.ins().icmp_imm_u(IntCC::UnsignedLessThan, offset, i64::from(end));
        let if_saved = [self.b.ins().iadd(saved, offset), self.offset(offset, step), on_stack];
        let if_not = [on_stack, offset, self.offset(on_stack, 8)];
        let chosen = self.select_parts(is_saved, &if_saved, &if_not);
        self.b.ins().istore32(PLAIN, chosen[1], list, field);
        self.b.ins().store(PLAIN, chosen[2], list, NEXT_ON_STACK);
        Ok(self.load_lane(Source::Memory(chosen[0], PLAIN), 0, ty).parts)
    }
}
