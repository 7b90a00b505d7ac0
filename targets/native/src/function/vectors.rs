//! Ops that move lanes, combine them, or access memory with some.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{InstBuilder, types};
use xrcf_core::prelude::*;
use xrcf_llvm as llvm;

use super::memory::{PLAIN, Source};
use super::ops::UNKNOWN;
use super::{Lane, Outcome, Parts, Translator};

impl Translator<'_> {
    pub(super) fn rearrange(&mut self, op: Op, name: &str) -> Outcome {
        let ir = self.ir;
        let (operands, result) = (op.operands(ir), op.result(ir, 0));
        let (layout, mut parts) = (self.layout(operands[0]), self.get(operands[0])?);
        let (count, ty) = layout.lanes().ok_or(UNKNOWN)?;
        if let Some(shuffle) = op.get::<llvm::ShuffleVectorOp>(ir) {
            let (second, mut found) = (self.get(operands[1])?, vec![None; 2 * count]);
            let lane = |index: i32| {
                // Any lane will do for poison.
                let index = usize::try_from(index).ok().filter(|it| *it < 2 * count).unwrap_or(0);
                let source = if index < count { &parts } else { &second };
                found[index]
                    .get_or_insert_with(|| self.lane(&layout, source, index % count))
                    .clone()
            };
            let lanes: Vec<_> = shuffle.mask(ir).into_iter().map(lane).collect();
            return self.set_lanes(result, &lanes);
        }
        let position = operands[operands.len() - 1];
        let known = position.constant(ir).and_then(|it| it.as_int(ir)?.to_u64());
        let inserted = if name == "insertelement" { Some(self.scalar(operands[1])?) } else { None };
        let Some(index) = known.map(|index| index as usize % count) else {
            let (position, mut lanes) = (self.scalar(position)?, self.unpack(&layout, &parts));
            let (position, mut found) = (self.resize(&position, 64, false), lanes[0].clone());
            for (index, lane) in lanes.iter_mut().enumerate() {
                let is_here = self.compare_to(IntCC::Equal, &position, index as i64);
                match &inserted {
                    Some(inserted) => *lane = self.select(is_here, inserted, lane),
                    None => found = self.select(is_here, lane, &found),
                }
            }
            return self.set_lanes(
                result,
                if inserted.is_some() { &lanes } else { std::slice::from_ref(&found) },
            );
        };
        match (inserted, layout.packed().map(|packed| packed.lane_count() as usize)) {
            (None, _) => parts = self.lane(&layout, &parts, index).parts,
            (Some(lane), Some(each)) => {
                parts[index / each] =
                    self.b.ins().insertlane(parts[index / each], lane.low(), (index % each) as u8);
            }
            (Some(lane), None) => {
                parts[index * ty.part_count()..][..ty.part_count()].copy_from_slice(&lane.parts)
            }
        }
        self.set(result, parts);
        Ok(())
    }

    pub(super) fn vector_intrinsic(&mut self, op: Op, name: &str, operands: &[Value]) -> Outcome {
        let (ir, result) = (self.ir, op.result(self.ir, 0));
        let inputs: Vec<_> = operands.iter().map(|&it| self.lanes(it)).collect::<Outcome<_>>()?;
        let layout = self.layout(result);
        if name == "vector.deinterleave2" {
            let mut parts = Parts::new();
            for (start, member) in layout.members().take(2).enumerate() {
                let lanes: Vec<_> = inputs[0].iter().skip(start).step_by(2).cloned().collect();
                parts.extend_from_slice(&self.checked_pack(&member.layout, &lanes)?);
            }
            self.set(result, parts);
            return Ok(());
        }
        let (count, ty) = layout.lanes().ok_or(UNKNOWN)?;
        let position = op.attr(ir, "pos").and_then(|it| it.as_i64(ir)).unwrap_or(0) as usize;
        let lanes = match (name, &inputs[..]) {
            ("stepvector", _) => {
                (0..count).map(|index| self.int(ty.width(), index as i64)).collect()
            }
            ("get.active.lane.mask", [base, end]) => {
                let [base, end] =
                    [base, end].map(|it| self.resize(&it[0], it[0].width() + 32, false));
                let is_active = |index| {
                    let index = self.int(base.width(), index as i64);
                    let place = self.add(&base, &index);
                    Lane::int(1, self.compare(IntCC::UnsignedLessThan, &place, &end))
                };
                (0..count).map(is_active).collect()
            }
            ("vector.extract", [whole]) => {
                whole.iter().skip(position).take(count).cloned().collect()
            }
            ("vector.insert", [whole, part]) => {
                let lane =
                    |at: usize| part.get(at.wrapping_sub(position)).unwrap_or(&whole[at]).clone();
                (0..count).map(lane).collect()
            }
            ("vector.interleave2", [even, odd]) => {
                even.iter().zip(odd).flat_map(|(even, odd)| [even.clone(), odd.clone()]).collect()
            }
            _ => {
                let name = match name.strip_prefix("vector.reduce.").ok_or(UNKNOWN)? {
                    "fmax" => "maxnum",
                    "fmin" => "minnum",
                    "fmaximum" => "maximum",
                    "fminimum" => "minimum",
                    same => same,
                };
                let mut lanes = inputs.into_iter().flatten();
                let first = lanes.next().ok_or(UNKNOWN)?;
                vec![
                    lanes.try_fold(first, |total, lane| {
                        self.lane_op(op, name, &[total, lane], ty)
                    })?,
                ]
            }
        };
        self.set_lanes(result, &lanes)
    }

    /// A lane that is off goes to a scratch slot, so that no branch is needed.
    pub(super) fn masked_access(&mut self, op: Op, name: &str, operands: &[Value]) -> Outcome {
        let result = op.results(self.ir).first().copied();
        // A store has its value first, and a load may have what it gives for the other lanes last.
        let (data, pointer, mask) = match result {
            Some(_) => (operands.get(2).copied(), operands[0], operands[1]),
            None => (Some(operands[0]), operands[1], operands[2]),
        };
        let layout = self.layout(result.unwrap_or(operands[0]));
        let (count, ty) = layout.lanes().ok_or(UNKNOWN)?;
        let (pointers, mask) = (self.lanes(pointer)?, self.lanes(mask)?);
        let data = data.map(|data| self.lanes(data)).transpose()?;
        let is_whole = ty.width().is_multiple_of(8) || pointer.ty(self.ir).is_shaped(self.ir);
        let fits = |lanes: &Vec<Lane>| lanes.len() == count && lanes[0].ty == ty;
        if !is_whole || mask.len() != count || !data.iter().all(fits) {
            return Err("masked access to such a vector".to_owned());
        }
        let (size, scratch) = (i64::from(ty.width() / 8), self.scratch());
        let (mut next, mut loaded) = (pointers[0].low(), Vec::new());
        for (index, is_on) in mask.iter().map(Lane::low).enumerate() {
            let own = if pointers.len() > 1 { pointers[index].low() } else { next };
            let address = self.b.ins().select(is_on, own, scratch);
            let other = data.as_ref().map(|lanes| &lanes[index]);
            match other {
                Some(lane) if result.is_none() => self.store_lane(lane, address, 0, PLAIN),
                _ => {
                    let lane = self.load_lane(Source::Memory(address, PLAIN), 0, ty);
                    loaded
                        .push(other.map_or(lane.clone(), |other| self.select(is_on, &lane, other)));
                }
            }
            next = if matches!(name, "masked.expandload" | "masked.compressstore") {
                let count = self.b.ins().uextend(types::I64, is_on);
                let step = self.b.ins().imul_imm_s(count, size);
                self.b.ins().iadd(next, step)
            } else {
                self.offset(next, size)
            };
        }
        result.map_or(Ok(()), |result| self.set_lanes(result, &loaded))
    }
}
