//! Loads, stores, atomics and addresses.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{self as clif, InstBuilder, MemFlagsData, Opcode};
use xrcf_core::prelude::*;
use xrcf_llvm::{self as llvm, AtomicBinOp, AtomicOrdering};

use super::control::arguments;
use super::ops::UNKNOWN;
use super::{Lane, Outcome, Parts, Translator};
use crate::image::{Image, Patch};
use crate::layout::{Layout, Scalar};
use crate::symbols::{Target, gep_terms};

pub(super) const PLAIN: MemFlagsData = MemFlagsData::new().with_notrap();
/// Cranelift keeps a load that may trap.
const VOLATILE: MemFlagsData = MemFlagsData::new();

/// Where a value is read from.
#[derive(Clone, Copy)]
pub(super) enum Source<'a> {
    Memory(clif::Value, MemFlagsData),
    Image(&'a Image),
}

/// The offsets and the types of the accesses that make up `bytes` bytes.
fn pieces(bytes: u32) -> impl Iterator<Item = (u32, clif::Type)> {
    let mut next = 0;
    std::iter::from_fn(move || {
        let size = 1 << (bytes - next).min(8).checked_ilog2()?;
        next += size;
        Some((next - size, Scalar::Int(8 * size).part()))
    })
}

impl Translator<'_> {
    fn read(&mut self, source: Source<'_>, offset: u64, ty: clif::Type) -> clif::Value {
        match source {
            Source::Memory(address, flags) => self.b.ins().load(ty, flags, address, offset as i32),
            Source::Image(image) => match image.patches.get(&offset) {
                Some(&Patch::Address(symbol, offset)) => {
                    self.address(Target::Symbol(symbol), offset)
                }
                _ => self.bits(ty, image.read(offset, ty.bytes())),
            },
        }
    }

    pub(super) fn load_lane(&mut self, source: Source<'_>, offset: u64, ty: Scalar) -> Lane {
        if ty.width() == ty.part().bits() {
            return Lane::new(ty, self.read(source, offset, ty.part()));
        }
        let mut parts = Parts::new();
        for (start, piece) in pieces(ty.width().div_ceil(8)) {
            let piece = self.read(source, offset + u64::from(start), piece);
            let mut word = self.resize_part(piece, ty.part(), false);
            if let Some(lower) = (start % 8 > 0).then(|| parts.pop()).flatten() {
                let raised = self.b.ins().ishl_imm_u(word, i64::from(start % 8 * 8));
                word = self.b.ins().bor(lower, raised);
            }
            parts.push(word);
        }
        self.wrap(ty.width(), parts)
    }

    pub(super) fn store_lane(
        &mut self,
        lane: &Lane,
        address: clif::Value,
        offset: u64,
        flags: MemFlagsData,
    ) {
        for (start, ty) in pieces(lane.width().div_ceil(8)) {
            let mut piece = lane.parts[start as usize / 8];
            if start % 8 > 0 {
                piece = self.b.ins().ushr_imm_u(piece, i64::from(start % 8 * 8));
            }
            let piece = self.resize_part(piece, ty, false);
            self.b.ins().store(flags, piece, address, (offset + u64::from(start)) as i32);
        }
    }

    pub(super) fn load(&mut self, source: Source<'_>, offset: u64, layout: &Layout) -> Parts {
        let mut parts = Parts::new();
        match (layout.lanes(), layout.packed()) {
            (_, Some(packed)) => {
                parts.extend(
                    (0..layout.parts().len() as u64)
                        .map(|at| self.read(source, offset + 16 * at, packed)),
                );
            }
            (Some((count, ty)), _) if count == 1 || ty.width().is_multiple_of(8) => {
                for at in (0..count as u64).map(|index| index * u64::from(ty.width() / 8)) {
                    parts.extend_from_slice(&self.load_lane(source, offset + at, ty).parts);
                }
            }
            // The lanes of such a vector lie bit to bit.
            (Some((count, ty)), _) => {
                let whole = self.load_lane(source, offset, Scalar::Int(count as u32 * ty.width()));
                let lanes = self.repack(&[whole], count, ty);
                parts = self.pack(layout, &lanes);
            }
            (None, _) => {
                for member in layout.members().filter(|member| member.layout.size > 0) {
                    parts.extend_from_slice(&self.load(
                        source,
                        offset + member.offset,
                        &member.layout,
                    ));
                }
            }
        }
        parts
    }

    fn store(
        &mut self,
        parts: &[clif::Value],
        layout: &Layout,
        to: (clif::Value, MemFlagsData),
        offset: u64,
    ) {
        let (address, flags) = to;
        match (layout.lanes(), layout.packed()) {
            (_, Some(_)) => {
                for (&part, at) in parts.iter().zip((offset as i32..).step_by(16)) {
                    self.b.ins().store(flags, part, address, at);
                }
            }
            (Some((count, ty)), _) => {
                let mut lanes = self.unpack(layout, parts);
                if !ty.width().is_multiple_of(8) {
                    lanes = self.repack(&lanes, 1, Scalar::Int(count as u32 * ty.width()));
                }
                for (lane, index) in lanes.iter().zip(0..) {
                    self.store_lane(
                        lane,
                        address,
                        offset + index * u64::from(ty.width() / 8),
                        flags,
                    );
                }
            }
            (None, _) => {
                for member in layout.members().filter(|member| member.layout.size > 0) {
                    self.store(&parts[member.parts()], &member.layout, to, offset + member.offset);
                }
            }
        }
    }

    pub(super) fn store_value(
        &mut self,
        value: Value,
        address: clif::Value,
        flags: MemFlagsData,
    ) -> Outcome {
        let (parts, layout) = (self.get(value)?, self.layout(value));
        self.store(&parts, &layout, (address, flags), 0);
        Ok(())
    }

    /// Copies a few bytes. The two places may overlap.
    pub(super) fn copy(&mut self, target: clif::Value, source: clif::Value, bytes: u32) {
        let load = |(at, ty)| (at, self.b.ins().load(ty, PLAIN, source, at as i32));
        for (at, piece) in pieces(bytes).map(load).collect::<Vec<_>>() {
            self.b.ins().store(PLAIN, piece, target, at as i32);
        }
    }

    pub(super) fn access(&mut self, op: Op, name: &str) -> Outcome {
        let ir = self.ir;
        let flags = |is_volatile| if is_volatile { VOLATILE } else { PLAIN };
        match name {
            "load" => {
                let load = llvm::LoadOp::from_op_unchecked(op);
                let (address, result) = (self.word(load.addr(ir))?, load.res(ir));
                if load.ordering(ir) != AtomicOrdering::NotAtomic {
                    let ty = self.atomic_type(result)?;
                    let bits =
                        self.b.ins().atomic_load(Scalar::Int(ty.width()).part(), PLAIN, address);
                    let part = self.cast_part(ty.part(), bits);
                    return self.set_lanes(result, &[Lane::new(ty, part)]);
                }
                let layout = self.layout(result);
                let parts =
                    self.load(Source::Memory(address, flags(load.volatile(ir))), 0, &layout);
                self.set(result, parts);
            }
            "store" => {
                let store = llvm::StoreOp::from_op_unchecked(op);
                let address = self.word(store.addr(ir))?;
                if store.ordering(ir) == AtomicOrdering::NotAtomic {
                    return self.store_value(store.value(ir), address, flags(store.volatile(ir)));
                }
                let bits = self.atomic_operand(store.value(ir))?;
                self.b.ins().atomic_store(PLAIN, bits, address);
            }
            "cmpxchg" => {
                let swap = llvm::AtomicCmpXchgOp::from_op_unchecked(op);
                let (expected, new) =
                    (self.atomic_operand(swap.cmp(ir))?, self.atomic_operand(swap.val(ir))?);
                let address = self.word(swap.ptr(ir))?;
                let old = self.b.ins().atomic_cas(PLAIN, address, expected, new);
                let has_swapped = self.b.ins().icmp(IntCC::Equal, old, expected);
                self.set(swap.res(ir), [old, has_swapped][..].into());
            }
            "atomicrmw" => return self.update(llvm::AtomicRMWOp::from_op_unchecked(op)),
            _ => _ = self.b.ins().fence(),
        }
        Ok(())
    }

    fn atomic_type(&mut self, value: Value) -> Outcome<Scalar> {
        let ty = Scalar::of(self.ir, value.ty(self.ir)).filter(|ty| ty.width() == ty.part().bits());
        ty.ok_or_else(|| "atomic access to more than a word".to_owned())
    }

    fn atomic_operand(&mut self, value: Value) -> Outcome<clif::Value> {
        let (ty, part) = (self.atomic_type(value)?, self.word(value)?);
        Ok(self.cast_part(Scalar::Int(ty.width()).part(), part))
    }

    /// Tries to swap in the new value until no other thread has come between.
    fn update(&mut self, op: llvm::AtomicRMWOp) -> Outcome {
        let ir = self.ir;
        let (ty, address) = (self.atomic_type(op.val(ir))?, self.word(op.ptr(ir))?);
        let (word, operand) = (Scalar::Int(ty.width()).part(), self.scalar(op.val(ir))?);
        let [retry, done] = [(); 2].map(|()| self.b.create_block());
        let (first, bits) = (
            self.b.ins().atomic_load(word, PLAIN, address),
            self.b.append_block_param(retry, word),
        );
        self.b.ins().jump(retry, &arguments(&[first]));
        self.b.switch_to_block(retry);
        let old = Lane::new(ty, self.cast_part(ty.part(), bits));
        let new = self.updated(op, &old, &operand)?;
        let new = self.cast_part(word, new.low());
        let found = self.b.ins().atomic_cas(PLAIN, address, bits, new);
        let has_swapped = self.b.ins().icmp(IntCC::Equal, found, bits);
        self.b.ins().brif(has_swapped, done, &[], retry, &arguments(&[found]));
        self.b.switch_to_block(done);
        self.set(op.res(ir), old.parts);
        Ok(())
    }

    fn updated(&mut self, op: llvm::AtomicRMWOp, old: &Lane, operand: &Lane) -> Outcome<Lane> {
        use AtomicBinOp::*;
        let kind = op.bin_op(self.ir);
        let name = match kind {
            Xchg => return Ok(operand.clone()),
            Nand => {
                let both = self.bitwise(Opcode::Band, old, operand);
                return Ok(self.not(&both));
            }
            UIncWrap | UDecWrap | USubCond => {
                let [zero, unit] = [0, 1].map(|number| self.int(old.width(), number));
                let less = self.subtract(old, if kind == USubCond { operand } else { &unit });
                let is_below = self.compare(
                    IntCC::UnsignedLessThan,
                    if kind == UDecWrap { &less } else { old },
                    operand,
                );
                let more = self.add(old, &unit);
                return Ok(match kind {
                    UIncWrap => self.select(is_below, &more, &zero),
                    UDecWrap => self.select(is_below, &less, operand),
                    _ => self.select(is_below, old, &less),
                });
            }
            Max => "smax",
            Min => "smin",
            FMax => "maxnum",
            FMin => "minnum",
            FMaximum => "maximum",
            FMinimum => "minimum",
            USubSat => "usub.sat",
            _ => &kind.to_string().replace('_', "").to_lowercase(),
        };
        self.lane_op(*op, name, &[old.clone(), operand.clone()], old.ty)
    }

    pub(super) fn element_address(&mut self, gep: llvm::GEPOp) -> Outcome {
        let (ir, result) = (self.ir, gep.res(self.ir));
        let (constant, terms) = gep_terms(ir, self.layouts, gep)?;
        let operands: Vec<_> =
            [gep.base(ir)].into_iter().chain(terms.iter().map(|term| term.0)).collect();
        let lanes = self.zip(&operands, |this, lanes| {
            let mut address = lanes[0].low();
            for (index, &(_, stride)) in lanes[1..].iter().zip(&terms) {
                let index = this.resize(index, 64, true).low();
                let distance = this.times(index, stride.cast_unsigned());
                address = this.b.ins().iadd(address, distance);
            }
            Ok(Lane::int(64, this.offset(address, constant)))
        })?;
        let (count, _) = self.layout(result).lanes().ok_or(UNKNOWN)?;
        self.set_lanes(result, &lanes.iter().cycle().take(count).cloned().collect::<Vec<_>>())
    }
}
