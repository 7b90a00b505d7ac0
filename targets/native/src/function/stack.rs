//! Stack slots, and `alloca`.
//!
//! Cranelift's frames have a fixed size. An `alloca` of another size, or in a loop, takes memory from
//! `malloc` instead. Those blocks form a list that is freed on return, or down to a mark by
//! `stackrestore`.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{self as clif, InstBuilder, StackSlotData, StackSlotKind, types};
use xrcf_llvm::AllocaOp;

use super::control::{TRAP, arguments};
use super::memory::PLAIN;
use super::{Held, Outcome, Parts, Translator, one};

/// That of the stack, and of `malloc`.
pub(super) const ALIGNMENT: u64 = 16;
const LARGEST_SLOT: u64 = 1 << 24;
/// Enough for the widest lane.
const SCRATCH_SIZE: u64 = 512;

impl Translator<'_> {
    pub(super) fn slot(&mut self, size: u64) -> clif::StackSlot {
        let alignment = size.next_power_of_two().min(ALIGNMENT).ilog2() as u8;
        self.b.create_sized_stack_slot(StackSlotData::new(
            StackSlotKind::ExplicitSlot,
            size as u32,
            alignment,
        ))
    }

    /// The address of memory that any op may use while it runs.
    pub(super) fn scratch(&mut self) -> clif::Value {
        let slot = self.scratch.unwrap_or_else(|| self.slot(SCRATCH_SIZE));
        self.scratch = Some(slot);
        self.b.ins().stack_addr(types::I64, slot, 0)
    }

    pub(super) fn save(&mut self, parts: &[clif::Value]) -> clif::StackSlot {
        let slot = self.slot(16 * parts.len() as u64);
        for (&part, offset) in parts.iter().zip((0..).step_by(16)) {
            self.b.ins().stack_store(types::I64, part, slot, offset);
        }
        slot
    }

    pub(super) fn restore(&mut self, slot: clif::StackSlot, parts: &[clif::Type]) -> Parts {
        let load = |(&ty, offset): (_, i32)| self.b.ins().stack_load(types::I64, ty, slot, offset);
        parts.iter().zip((0..).step_by(16)).map(load).collect()
    }

    pub(super) fn align(&mut self, address: clif::Value, alignment: u64) -> clif::Value {
        let raised = self.offset(address, alignment as i64 - 1);
        self.b.ins().band_imm_s(raised, -(alignment as i64))
    }

    fn alignment(&mut self, op: AllocaOp) -> Outcome<u64> {
        let natural = self.layouts.of(self.ir, op.elem_type(self.ir))?.alignment;
        Ok(natural.max(op.alignment(self.ir) as u64))
    }

    /// The size of the slot that can stand for `op`, if one can.
    pub(super) fn slot_size(&mut self, op: AllocaOp, repeats: bool) -> Option<u64> {
        let ir = self.ir;
        let count = op.array_size(ir).constant_int(ir)?.to_u64()?;
        let size = self.layouts.of(ir, op.elem_type(ir)).ok()?.size.checked_mul(count)?;
        let size = match self.alignment(op).ok()? {
            alignment @ ..=ALIGNMENT => size.max(alignment),
            alignment => size.checked_add(alignment)?,
        };
        (!repeats && size <= LARGEST_SLOT).then_some(size)
    }

    pub(super) fn alloca(&mut self, op: AllocaOp) -> Outcome {
        let (ir, alignment) = (self.ir, self.alignment(op)?);
        if let Some(size) = self.slot_size(op, self.is_in_loop) {
            let slot = self.slot(size);
            self.values.insert(op.res(ir), Held::Address(slot, alignment));
            return Ok(());
        }
        let latest = self.heap_frames.filter(|_| !self.saves_values);
        let latest = latest.ok_or("a frame of varying size that `longjmp` can return to")?;
        let (count, each) =
            (self.scalar(op.array_size(ir))?, self.layouts.of(ir, op.elem_type(ir))?.size);
        let count = self.resize(&count, 64, false).low();
        let size = self.b.ins().imul_imm_s(count, each as i64);
        let size = self.offset(size, 8 + alignment as i64);
        let block = self.call_library("malloc", &[size], &[types::I64])[0];
        self.b.ins().trapz(block, TRAP);
        let previous = self.b.use_var(latest);
        self.b.ins().store(PLAIN, previous, block, 0);
        self.b.def_var(latest, block);
        let contents = self.offset(block, 8);
        let contents = self.align(contents, alignment);
        self.set(op.res(ir), one(contents));
        Ok(())
    }

    pub(super) fn start_heap_frames(&mut self) {
        let (latest, none) = (self.b.declare_var(types::I64), self.bits(types::I64, 0));
        self.b.def_var(latest, none);
        self.heap_frames = Some(latest);
    }

    pub(super) fn stack_mark(&mut self) -> clif::Value {
        match self.heap_frames {
            Some(latest) => self.b.use_var(latest),
            None => self.bits(types::I64, 0),
        }
    }

    /// Frees what has been allocated since `mark`.
    pub(super) fn free_heap_frames(&mut self, mark: clif::Value) {
        let Some(latest) = self.heap_frames else { return };
        let [test, free, done] = [(); 3].map(|()| self.b.create_block());
        let (first, block) = (self.b.use_var(latest), self.b.append_block_param(test, types::I64));
        self.b.ins().jump(test, &arguments(&[first]));
        self.b.switch_to_block(test);
        let is_done = self.b.ins().icmp(IntCC::Equal, block, mark);
        self.b.ins().brif(is_done, done, &[], free, &[]);
        self.b.switch_to_block(free);
        let previous = self.b.ins().load(types::I64, PLAIN, block, 0);
        self.call_library("free", &[block], &[]);
        self.b.ins().jump(test, &arguments(&[previous]));
        self.b.switch_to_block(done);
        self.b.def_var(latest, mark);
    }
}
