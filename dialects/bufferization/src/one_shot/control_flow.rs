//! The analysis of conditionals, loops and branches.
//!
//! A loop or a block gets each tensor in a buffer that nothing else uses, so its body can be
//! analysed once, before it is known what the next round brings.

use std::collections::{HashMap, HashSet};

use xrcf_core::prelude::*;

use super::Passing;
use super::analysis::Analysis;
use super::buffers::{Place, View};
use crate::Contents;
use crate::bufferizer::is_tensor;
use crate::flow::{Operand, Slot, branching, slots};

impl Analysis<'_> {
    fn operand_place(&mut self, (op, index): Operand) -> Place {
        self.place(op.operand(self.ir, index))
    }

    /// Lets the receivers of these operands of one op write to them, and copies those that they
    /// must not write to. A buffer can be followed through a loop, but not into a block.
    fn hand_over(&mut self, operands: impl Iterator<Item = Operand>, is_to_loop: bool) {
        let mut taken = HashSet::new();
        for operand in operands {
            let place = self.operand_place(operand);
            let may_go = is_to_loop || !self.buffers.class(place).must_be_followed();
            if may_go
                && self.may_write(operand.0, place, is_to_loop)
                && taken.insert(self.buffers.id(place))
            {
                self.buffers.class(place).is_written = true;
            } else {
                self.copy(operand, true);
            }
        }
    }

    pub fn branch(&mut self, op: Dyn<dyn BranchOp>) {
        let ir = self.ir;
        for successor in 0..op.successors(ir).len() {
            let passed = op.successor_operand_range(ir, successor);
            let tensors = passed.filter(|&index| is_tensor(ir, op.operand(ir, index)));
            self.hand_over(tensors.map(|index| (*op, index)), false);
        }
    }

    pub fn enter_regions(&mut self, op: Op) {
        let ir = self.ir;
        let Some(branching) = branching(ir, op) else { return };
        let slots = slots(ir, branching, |input| is_tensor(ir, input));
        if slots.is_empty() {
            return;
        }
        let sources = slots.iter().flat_map(|slot| &slot.sources).copied();
        let inits: Vec<Operand> = sources.filter(|source| source.0 == op).collect();
        let is_merge = inits.is_empty() && self.conditionals.contains(op);
        self.hand_over(inits.iter().copied(), true);
        for init in inits {
            // Nothing else may write to it while the loop runs.
            if !self.plan.copies.contains_key(&init) {
                let place = self.operand_place(init);
                self.buffers.add_read(place, self.times[op].end, None);
            }
        }
        for &input in slots.iter().flat_map(|slot| &slot.inputs) {
            if input.defining_op(ir).is_none() {
                let place = self.buffers.fresh(Contents::Computed, self.now);
                self.define(input, place);
            }
        }
        let passing = if is_merge { Passing::Merged } else { Passing::Exclusive };
        self.plan.slots.insert(op, slots.into_iter().map(|slot| (slot, passing)).collect());
    }

    pub fn leave_regions(&mut self, op: Op) {
        let Some(mut slots) = self.plan.slots.get(op).cloned() else { return };
        if slots[0].1 == Passing::Merged {
            for (slot, _) in &slots {
                let places: Vec<Place> =
                    slot.sources.iter().map(|&it| self.operand_place(it)).collect();
                let place =
                    places.into_iter().reduce(|left, right| self.buffers.either(left, right));
                self.define_results(slot, place.expect("xrcf bug: a slot has no source"));
            }
            return;
        }
        let holders = self.holders(&slots);
        self.keep_yields_apart(op, &slots, &holders);
        self.find_unchanged_buffers(op, &mut slots, &holders);

        // A changing slot may end up with the buffer of any init that started in one.
        let mut since = self.now;
        for (slot, _) in slots.iter().filter(|it| it.1 == Passing::Exclusive) {
            for &init in slot.sources.iter().filter(|source| source.0 == op) {
                if !self.plan.copies.contains_key(&init) {
                    let place = self.operand_place(init);
                    let class = self.buffers.class(place);
                    if class.must_be_followed() {
                        self.copy(init, true);
                    } else {
                        (class.is_writable, since) = (false, since.min(class.since));
                    }
                }
            }
        }
        let mut copies = HashMap::new();
        for (slot, passing) in &slots {
            let place = match *passing {
                Passing::Init(index) if !self.plan.copies.contains_key(&(op, index)) => {
                    Place { is_undefined: false, ..self.operand_place((op, index)) }
                }
                Passing::Init(index) => *copies
                    .entry(index)
                    .or_insert_with(|| self.buffers.fresh(Contents::Computed, self.now)),
                _ => self.buffers.fresh(Contents::Computed, since),
            };
            self.define_results(slot, place);
        }
        self.plan.slots.insert(op, slots);
    }

    fn define_results(&mut self, slot: &Slot, place: Place) {
        let ir = self.ir;
        for &result in slot.inputs.iter().filter(|input| input.defining_op(ir).is_some()) {
            self.define(result, place);
        }
    }

    /// The slot of each block argument, by its view.
    fn holders(&mut self, slots: &[(Slot, Passing)]) -> HashMap<View, usize> {
        let (ir, mut holders) = (self.ir, HashMap::new());
        for (index, (slot, _)) in slots.iter().enumerate() {
            for &argument in slot.inputs.iter().filter(|input| input.defining_op(ir).is_none()) {
                holders.insert(self.place(argument).view, index);
            }
        }
        holders
    }

    /// Copies each yielded tensor whose buffer is from outside the loop, or is yielded twice.
    fn keep_yields_apart(
        &mut self,
        op: Op,
        slots: &[(Slot, Passing)],
        holders: &HashMap<View, usize>,
    ) {
        let mut yields = Vec::new();
        for (index, (slot, _)) in slots.iter().enumerate() {
            for &source in slot.sources.iter().filter(|source| source.0 != op) {
                // A buffer that stays in its slot has the first claim.
                let holder = holders.get(&self.operand_place(source).view);
                yields.push((holder.map_or(2, |&holder| u8::from(holder != index)), source));
            }
        }
        yields.sort_by_key(|it| it.0);
        let (start, mut taken) = (self.times[op].start, HashSet::new());
        for (_, source) in yields {
            let place = self.operand_place(source);
            let class = self.buffers.class(place);
            let is_own = class.is_writable && class.since >= start;
            if !(is_own && taken.insert((source.0, self.buffers.id(place)))) {
                self.copy(source, true);
            }
        }
    }

    /// Finds the slots that hold the buffer of one init in every round.
    fn find_unchanged_buffers(
        &mut self,
        op: Op,
        slots: &mut [(Slot, Passing)],
        holders: &HashMap<View, usize>,
    ) {
        let (mut followers, mut pending) = (vec![Vec::new(); slots.len()], Vec::new());
        for (index, (slot, _)) in slots.iter().enumerate() {
            for &source in &slot.sources {
                let holder = holders.get(&self.operand_place(source).view);
                match holder.filter(|_| !self.plan.copies.contains_key(&source)) {
                    _ if source.0 == op => pending.push((index, Passing::Init(source.1))),
                    Some(&holder) => followers[holder].push(index),
                    None => pending.push((index, Passing::Exclusive)),
                }
            }
        }
        let mut known = vec![None; slots.len()];
        while let Some((index, passing)) = pending.pop() {
            let joined = if known[index].is_none_or(|it| it == passing) {
                passing
            } else {
                Passing::Exclusive
            };
            if known[index].replace(joined) != Some(joined) {
                pending.extend(followers[index].iter().map(|&follower| (follower, joined)));
            }
        }
        for (slot, known) in slots.iter_mut().zip(known) {
            slot.1 = known.unwrap_or(Passing::Exclusive);
        }
    }
}
