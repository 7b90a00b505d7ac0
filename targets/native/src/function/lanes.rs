//! Taking values apart into scalars, and putting them together.

use cranelift_codegen::ir::immediates::{Ieee32, Ieee64};
use cranelift_codegen::ir::{self as clif, InstBuilder, MemFlagsData, types};
use xrcf_core::prelude::*;

use super::{Outcome, Parts, Translator, one};
use crate::layout::{Layout, Scalar};

/// A scalar, or one element of a vector. A wide integer has its lowest word first.
#[derive(Clone)]
pub(super) struct Lane {
    pub ty: Scalar,
    pub parts: Parts,
}

impl Lane {
    pub fn new(ty: Scalar, part: clif::Value) -> Self {
        Lane { ty, parts: one(part) }
    }

    pub fn int(width: u32, part: clif::Value) -> Self {
        Self::new(Scalar::Int(width), part)
    }

    pub fn width(&self) -> u32 {
        self.ty.width()
    }

    pub fn low(&self) -> clif::Value {
        self.parts[0]
    }
}

impl Translator<'_> {
    /// A constant of any of Cranelift's types.
    pub(super) fn bits(&mut self, ty: clif::Type, bits: u128) -> clif::Value {
        match ty {
            types::F32 => self.b.ins().f32const(Ieee32::with_bits(bits as u32)),
            types::F64 => self.b.ins().f64const(Ieee64::with_bits(bits as u64)),
            _ if ty.is_vector() => {
                let constant = self.b.func.dfg.constants.insert(bits.to_le_bytes()[..].into());
                self.b.ins().vconst(ty, constant)
            }
            _ => self.b.ins().iconst(ty, (bits as u64 & u64::MAX >> (64 - ty.bits())) as i64),
        }
    }

    pub(super) fn number(&mut self, ty: Scalar, bits: &Int) -> Lane {
        let word =
            |at: u32| if at == 0 { bits.clone() } else { bits.lshr(64 * at) }.zext(64).to_u64();
        let part = |at| self.bits(ty.part(), word(at).unwrap_or(0).into());
        Lane { ty, parts: (0..ty.part_count() as u32).map(part).collect() }
    }

    /// `number`, cut or extended to `width` bits.
    pub(super) fn int(&mut self, width: u32, number: i64) -> Lane {
        self.number(Scalar::Int(width), &Int::new(width, number))
    }

    /// The same bits as another type.
    pub(super) fn cast_part(&mut self, ty: clif::Type, part: clif::Value) -> clif::Value {
        let flags = MemFlagsData::new().with_endianness(clif::Endianness::Little);
        if self.type_of(part) == ty { part } else { self.b.ins().bitcast(ty, flags, part) }
    }

    pub(super) fn cast_lane(&mut self, lane: &Lane, ty: Scalar) -> Lane {
        Lane { ty, parts: lane.parts.iter().map(|&part| self.cast_part(ty.part(), part)).collect() }
    }

    pub(super) fn lane(&mut self, layout: &Layout, parts: &[clif::Value], index: usize) -> Lane {
        let (_, ty) = layout.lanes().expect("xrcf bug: an aggregate has no lanes");
        match layout.packed().map(|packed| packed.lane_count() as usize) {
            Some(each) => {
                Lane::new(ty, self.b.ins().extractlane(parts[index / each], (index % each) as u8))
            }
            None => Lane { ty, parts: parts[index * ty.part_count()..][..ty.part_count()].into() },
        }
    }

    pub(super) fn unpack(&mut self, layout: &Layout, parts: &[clif::Value]) -> Vec<Lane> {
        let count = layout.lanes().map_or(0, |lanes| lanes.0);
        (0..count).map(|index| self.lane(layout, parts, index)).collect()
    }

    pub(super) fn pack(&mut self, layout: &Layout, lanes: &[Lane]) -> Parts {
        let Some(packed) = layout.packed() else {
            return lanes.iter().flat_map(|lane| lane.parts.iter().copied()).collect();
        };
        let register = |lanes: &[Lane]| {
            let mut register = self.b.ins().splat(packed, lanes[0].low());
            for (index, lane) in lanes.iter().enumerate().filter(|it| it.1.low() != lanes[0].low())
            {
                register = self.b.ins().insertlane(register, lane.low(), index as u8);
            }
            register
        };
        lanes.chunks(packed.lane_count() as usize).map(register).collect()
    }

    /// The elements of a vector, or a scalar by itself.
    pub(super) fn lanes(&mut self, value: Value) -> Outcome<Vec<Lane>> {
        let (layout, parts) = (self.layout(value), self.get(value)?);
        layout.lanes().ok_or("an operand that is not an aggregate")?;
        Ok(self.unpack(&layout, &parts))
    }

    pub(super) fn scalar(&mut self, value: Value) -> Outcome<Lane> {
        let ty = Scalar::of(self.ir, value.ty(self.ir)).ok_or("an operand that is a scalar")?;
        Ok(Lane { ty, parts: self.get(value)? })
    }

    /// The parts of a value of this layout, if `lanes` are just what it holds.
    pub(super) fn checked_pack(&mut self, layout: &Layout, lanes: &[Lane]) -> Outcome<Parts> {
        let fits = |(count, ty)| count == lanes.len() && lanes.iter().all(|lane| lane.ty == ty);
        layout
            .lanes()
            .is_some_and(fits)
            .then(|| self.pack(layout, lanes))
            .ok_or_else(|| "a result of another type".into())
    }

    pub(super) fn set_lanes(&mut self, value: Value, lanes: &[Lane]) -> Outcome {
        let layout = self.layout(value);
        let parts = self.checked_pack(&layout, lanes)?;
        self.set(value, parts);
        Ok(())
    }

    /// The bits of `lanes`, in order, cut into `count` lanes of type `ty`. Zeros fill the rest.
    pub(super) fn repack(&mut self, lanes: &[Lane], count: usize, ty: Scalar) -> Vec<Lane> {
        if lanes.len() == count && lanes[0].width() == ty.width() {
            return lanes.iter().map(|lane| self.cast_lane(lane, ty)).collect();
        }
        // Each piece is a word, with the number of its bits that count.
        let mut pieces = Vec::new();
        for lane in lanes {
            let bits = self.cast_lane(lane, Scalar::Int(lane.width()));
            for (&part, start) in bits.parts.iter().zip((0..).step_by(64)) {
                pieces.push((
                    self.resize_part(part, types::I64, false),
                    (lane.width() - start).min(64),
                ));
            }
        }
        let (mut next, mut used) = (0, 0);
        let mut take = |this: &mut Self, wanted: u32| {
            let (mut word, mut filled) = (this.bits(types::I64, 0), 0);
            while let Some(&(piece, length)) = pieces.get(next).filter(|_| filled < wanted) {
                let rest = this.b.ins().ushr_imm_u(piece, i64::from(used));
                let placed = this.b.ins().ishl_imm_u(rest, i64::from(filled));
                word = this.b.ins().bor(word, placed);
                let taken = (length - used).min(wanted - filled);
                (filled, used) = (filled + taken, used + taken);
                if used == length {
                    (next, used) = (next + 1, 0);
                }
            }
            word
        };
        let (width, mut result) = (ty.width(), Vec::new());
        for _ in 0..count {
            let part = |start: u32| {
                let word = take(self, (width - start).min(64));
                self.resize_part(word, Scalar::Int(width).part(), false)
            };
            let parts = (0..width).step_by(64).map(part).collect();
            let bits = self.wrap(width, parts);
            result.push(self.cast_lane(&bits, ty));
        }
        result
    }

    pub(super) fn select(
        &mut self,
        condition: clif::Value,
        if_true: &Lane,
        if_false: &Lane,
    ) -> Lane {
        Lane {
            ty: if_true.ty,
            parts: self.select_parts(condition, &if_true.parts, &if_false.parts),
        }
    }

    pub(super) fn select_parts(
        &mut self,
        condition: clif::Value,
        if_true: &[clif::Value],
        if_false: &[clif::Value],
    ) -> Parts {
        if_true.iter().zip(if_false).map(|(&a, &b)| self.b.ins().select(condition, a, b)).collect()
    }
}
