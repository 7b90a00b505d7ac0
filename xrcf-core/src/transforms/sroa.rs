//! The `sroa` pass.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::mem2reg::{Allocation, allocations};
use crate::context::Type;
use crate::define::Dyn;
use crate::interfaces::{Extent, Part, SlotAllocation, SlotUser};
use crate::ir::{Builder, Ir, Op, OpSet, Value};
use crate::pass;
use crate::pass::{Pass, PassResult, PassState};
use crate::sort::sort_by_key;

/// A copy of a slot with more parts would become more ops than it saves.
const MOST_COPIED_PARTS: usize = 64;
/// A larger slot that is only ever copied whole would be no use as a value, so it keeps its type.
const MOST_RETYPED: u64 = 256;
/// Splitting one side of a copy can divide the parts of the other again.
const ROUNDS: usize = 4;

/// Splits a local struct or array into a slot for each part that is used, for `mem2reg` to promote.
///
/// The parts follow from the accesses, which must all be at constant offsets.
#[pass(name = "sroa", per_function, local)]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sroa;

impl Pass for Sroa {
    fn run(&self, ir: &mut Ir, root: Op, state: &mut PassState) -> PassResult {
        let (mut pending, mut count) = (allocations(ir, root, state), 0);
        for _ in 0..ROUNDS {
            let before = count;
            for slot in std::mem::take(&mut pending) {
                let Some(size) = slot.splittable_size(ir) else { continue };
                let Some(mut plan) = Plan::finest(ir, slot, size) else { continue };
                if plan.divide().is_none() || plan.changes_nothing(ir, slot, size) {
                    pending.push(slot);
                    continue;
                }
                let parts = plan.apply(ir, slot, size);
                pending.extend(parts.iter().filter_map(|it| it.slot.defining_op(ir)?.cast(ir)));
                count += 1;
            }
            if count == before {
                break;
            }
        }
        state.count("slots split", count);
        Ok(())
    }
}

struct Access {
    user: Dyn<dyn SlotUser>,
    reference: Value,
    /// Where the reference points.
    base: u64,
    start: u64,
    end: u64,
    extent: Extent,
}

#[derive(Default)]
struct Plan {
    accesses: Vec<Access>,
    /// The ops that only compute references, each after the one that it starts from.
    offsets: Vec<Op>,
    /// The start, the end and the type of each part, in order.
    parts: Vec<(u64, u64, Option<Type>)>,
}

impl Plan {
    /// Finds the accesses, if all are known.
    fn new(ir: &Ir, slot: Allocation, size: u64) -> Option<Plan> {
        let mut plan = Plan::default();
        let (mut references, mut seen) = (vec![(slot.result(ir, 0), 0_u64)], OpSet::new());
        while let Some((reference, base)) = references.pop() {
            for user in reference.users(ir) {
                // An op that refers to the slot twice could not be redirected one side at a time.
                seen.insert(user).then_some(())?;
                let user = user.cast::<dyn SlotUser>(ir)?;
                let extent = user.extent(ir, reference)?;
                let (start, length) = match extent {
                    Extent::Offset(offset) => {
                        references.push((user.result(ir, 0), base.checked_add_signed(offset)?));
                        plan.offsets.push(*user);
                        continue;
                    }
                    Extent::Value { offset, size, .. } => (base.checked_add_signed(offset)?, size),
                    Extent::Range(size) => (base, size),
                    Extent::Whole => (base, size.checked_sub(base)?),
                };
                let end = start.checked_add(length).filter(|&end| start < end && end <= size)?;
                plan.accesses.push(Access { user, reference, base, start, end, extent });
            }
        }
        Some(plan)
    }

    /// As [`new`](Self::new), once no aggregate stands in the way of another access.
    fn finest(ir: &mut Ir, slot: Allocation, size: u64) -> Option<Plan> {
        loop {
            let mut plan = Plan::new(ir, slot, size)?;
            if !plan.take_aggregates_apart(ir) {
                return Some(plan);
            }
        }
    }

    /// Has each value that is also accessed in another way go member by member, if it has members.
    fn take_aggregates_apart(&mut self, ir: &mut Ir) -> bool {
        let type_of = |access: &Access| match access.extent {
            Extent::Value { ty, .. } => Some(ty),
            _ => None,
        };
        sort_by_key(&mut self.accesses, |it| {
            (it.extent == Extent::Whole, it.start, Reverse(it.end))
        });
        let count = self.accesses.partition_point(|access| access.extent != Extent::Whole);
        let (mut rest, mut changed) = (&self.accesses[..count], false);
        while let Some(first) = rest.first() {
            let mut end = first.end;
            let overlaps = |it: &&Access| (it.start < end).then(|| end = end.max(it.end)).is_some();
            let group =
                rest.split_off(..rest.iter().take_while(overlaps).count()).unwrap_or_default();
            let outline = |it: &Access| (it.start, it.end, type_of(it));
            if group.iter().all(|access| outline(access) == outline(first)) {
                continue;
            }
            let ends = group.iter().filter(|it| type_of(it).is_none()).map(|range| range.end);
            let cuts: BTreeSet<u64> = group.iter().map(|access| access.start).chain(ends).collect();
            for &Access { user, start, end, .. } in group.iter().filter(|it| type_of(it).is_some())
            {
                let is_cut = cuts.range(start + 1..end).next().is_some();
                if user.access_members(&mut Builder::before(ir, *user), is_cut) {
                    user.erase(ir);
                    changed = true;
                }
            }
        }
        changed
    }

    /// Finds the parts. Values that overlap have to start together, and no range may cut one.
    fn divide(&mut self) -> Option<()> {
        let (mut values, mut cuts) = (Vec::new(), Vec::new());
        for &Access { start, end, extent, .. } in &self.accesses {
            match extent {
                Extent::Value { ty, .. } => values.push((start, end, Some(ty))),
                Extent::Range(_) => cuts.extend([(start, 1_isize), (end, -1)]),
                _ => {}
            }
        }
        sort_by_key(&mut values, |&(start, end, _)| (start, Reverse(end)));
        values.dedup_by_key(|value| value.0);
        values.windows(2).all(|pair| pair[0].1 <= pair[1].0).then_some(())?;
        let has_ranges = !cuts.is_empty();
        cuts.extend(values.iter().flat_map(|&(start, end, _)| [(start, 0), (end, 0)]));
        cuts.sort_unstable();
        let (mut values, mut ranges) = (values.into_iter().peekable(), 0);
        for pair in cuts.windows(2) {
            let (start, end) = (pair[0].0, pair[1].0);
            ranges += pair[0].1;
            match values.next_if(|value| value.0 == start && start < end) {
                Some(value) => self.parts.push((value.1 == end).then_some(value)?),
                None if ranges > 0 && start < end => self.parts.push((start, end, None)),
                None => {}
            }
        }
        (!has_ranges || self.parts.len() <= MOST_COPIED_PARTS).then_some(())
    }

    /// Whether the only part would be as good as the slot that there is already.
    fn changes_nothing(&self, ir: &Ir, slot: Allocation, size: u64) -> bool {
        let (&[(0, end, ty)], Some(own)) = (&self.parts[..], slot.slot_type(ir)) else {
            return false;
        };
        let suits = |access: &Access| access.user.slot_use(ir, access.reference, own).is_some();
        end == size
            && ty.map_or(size > MOST_RETYPED || self.accesses.iter().all(suits), |ty| ty == own)
    }

    fn apply(self, ir: &mut Ir, slot: Allocation, size: u64) -> Vec<Part> {
        let (old, builder) = (slot.result(ir, 0), &mut Builder::before(ir, *slot));
        let allocate = |&(start, end, ty): &(u64, u64, Option<Type>)| {
            let part = Part::new(start, end - start, old);
            Part::new(start, end - start, slot.allocate_part(builder, &part, ty))
        };
        let parts: Vec<Part> = self.parts.iter().map(allocate).collect();
        let is_whole = matches!(parts[..], [only] if only.size == size);
        for Access { user, reference, base, start, end, .. } in self.accesses {
            let first = parts.partition_point(|part| part.offset < start);
            let touched = parts[first..].iter().take_while(|part| part.offset < end);
            let touched: Vec<Part> = touched
                .map(|it| Part::new(it.offset.saturating_sub(base), it.size, it.slot))
                .collect();
            user.split(&mut Builder::before(ir, *user), reference, &touched, is_whole && base == 0);
            user.erase(ir);
        }
        self.offsets.into_iter().rev().for_each(|op| op.erase(ir));
        slot.erase(ir);
        parts
    }
}
