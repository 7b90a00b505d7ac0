//! Which buffers may be parts of one allocation. Those form a *family*.

use std::collections::{HashMap, HashSet};

use xrcf_core::interfaces::ViewLike;
use xrcf_core::ir::{OpMap, ValueMap, ValueSet};
use xrcf_core::prelude::*;
use xrcf_core::shapes::Mixed;
use xrcf_core::types::{MemRefType, TensorType};
use xrcf_memref::ViewOp;

use crate::disjoint_sets::DisjointSets;
use crate::flow::{Event, Slot, branching, events, is_opaque_exit, slots};

pub(super) fn is_buffer(cx: &Context, ty: Type) -> bool {
    ty.is::<MemRefType>(cx)
}

/// A tensor may lie in a buffer, too.
fn refers_to_memory(ir: &Ir, value: Value) -> bool {
    is_buffer(ir, value.ty(ir)) || value.ty(ir).is::<TensorType>(ir)
}

/// Whether the result of `op` has another aligned pointer than its source.
fn moves_pointer(ir: &Ir, op: Op) -> bool {
    op.get::<ViewOp>(ir).is_some_and(|view| !Mixed::from(view.byte_shift(ir)).equals(ir, 0))
}

pub(super) struct Families {
    /// The family of each buffer, if that has an allocation to be freed.
    families: ValueMap<usize>,
    /// The buffers whose family the program frees, and that are sure to be the function's own.
    manual_and_own: ValueSet,
    pub allocations: Vec<Value>,
    is_allocation: ValueSet,
    /// What each view is a view of, through all other views.
    bases: ValueMap<Value>,
    /// For each view whose aligned pointer has moved, the buffer in which it last had not.
    unshifted: ValueMap<Value>,
    /// For each conditional or loop, the slots through which an allocation may leave its regions.
    pub slots: OpMap<Vec<Slot>>,
    /// The operands of each terminator that go into those.
    passed: OpMap<Vec<usize>>,
    last_uses: HashMap<(Block, usize), Op>,
}

#[derive(Default)]
struct Joiner {
    sets: DisjointSets,
    numbers: ValueMap<usize>,
}

impl Joiner {
    fn set(&mut self, value: Value) -> usize {
        let number = *self.numbers.get_or_insert_with(value, || self.sets.add());
        self.sets.find(number)
    }

    fn join(&mut self, values: impl IntoIterator<Item = Value>) {
        let sets: Vec<usize> = values.into_iter().map(|value| self.set(value)).collect();
        sets.windows(2).for_each(|pair| self.sets.join(pair[0], pair[1]));
    }
}

impl Families {
    /// Unless `escaped` lists the buffers that may be used in ways that cannot be seen, all may, and
    /// live until their block ends.
    pub fn new(ir: &Ir, unit: Op, owners: &ValueSet, escaped: Option<&ValueSet>) -> Result<Self> {
        let ops = events(ir, unit)
            .into_iter()
            .filter_map(|it| if let Event::Enter(op) = it { Some(op) } else { None });
        let ops: Vec<Op> = ops.collect();
        let (mut joiner, mut bases) = (Joiner::default(), ValueMap::<Value>::new());
        let (mut manual, mut all_slots) = (Vec::new(), OpMap::new());
        // Buffers that others may have too: arguments, globals, and those that are kept in memory.
        let mut shared = Vec::new();
        let mut unshifted = ValueMap::<Value>::new();
        let buffers = |values: &[Value]| {
            Vec::from_iter(values.iter().copied().filter(|&it| refers_to_memory(ir, it)))
        };
        for entry in unit.regions(ir).iter().filter_map(|region| region.entry(ir)) {
            shared.extend(buffers(entry.arguments(ir)));
        }
        for &op in &ops {
            let (operands, mut results) = (buffers(op.operands(ir)), buffers(op.results(ir)));
            results.retain(|&result| !owners.contains(result));
            if let Some(branching) = branching(ir, op) {
                let slots = slots(ir, branching, |input| refers_to_memory(ir, input));
                for slot in &slots {
                    let sources = slot.sources.iter().map(|&(from, index)| from.operand(ir, index));
                    joiner.join(sources.chain(slot.inputs.iter().copied()));
                }
                // A buffer that no edge gives may be a view of any operand.
                let given: ValueSet = slots.iter().flat_map(|slot| &slot.inputs).copied().collect();
                let entries = op.regions(ir).iter().filter_map(|region| region.entry(ir));
                let mut computed: Vec<Value> =
                    entries.flat_map(|entry| buffers(entry.arguments(ir))).collect();
                computed.retain(|&argument| !given.contains(argument));
                if !computed.is_empty() {
                    joiner.join(computed.into_iter().chain(operands.iter().copied()));
                }
                all_slots.insert(op, slots);
            } else if let Some(branch) = op.cast::<dyn BranchOp>(ir) {
                branch.visit_successor_operands(ir, &mut |index, passed| {
                    let pairs = passed.iter().zip(op.successors(ir)[index].arguments(ir));
                    pairs
                        .filter(|it| refers_to_memory(ir, *it.0))
                        .for_each(|it| joiner.join([*it.0, *it.1]));
                });
            } else if !results.is_empty() {
                joiner.join(operands.iter().chain(&results).copied());
                if let Some(source) = op.cast::<dyn ViewLike>(ir).map(|view| view.view_source(ir)) {
                    let base = bases.get(source).copied().unwrap_or(source);
                    bases.extend(results.iter().map(|&view| (view, base)));
                    let start = unshifted.get(source).copied();
                    if let Some(start) = start.or(moves_pointer(ir, op).then_some(source)) {
                        unshifted.extend(results.iter().map(|&view| (view, start)));
                    }
                }
            }
            if operands.is_empty() {
                shared.extend(results);
                continue;
            }
            // At run time, nothing would show which allocation such a view is a part of.
            let is_return = op.parent(ir) == Some(unit) && op.successors(ir).is_empty();
            let passes_on = op.info(ir).flags().is_terminator() && !is_return
                || !results.is_empty() && op.cast::<dyn ViewLike>(ir).is_none();
            manual.extend(operands.iter().filter(|&&it| passes_on && unshifted.contains_key(it)));
            let effects = op.cast::<dyn MemoryEffects>(ir).map_or(Vec::new(), |op| op.effects(ir));
            manual.extend(
                effects.iter().filter(|it| it.kind == EffectKind::Free).filter_map(|it| it.on),
            );
            manual.extend(op.get::<crate::DeallocOp>(ir).map_or(&[][..], |op| op.memrefs(ir)));
            // A buffer that may be stored in another can no longer be followed.
            let elements = operands.iter().map(|it| it.ty(ir).element_or_self(ir));
            let stored: HashSet<Type> = elements.filter(|ty| ty.is_shaped(ir)).collect();
            manual.extend(operands.iter().filter(|it| stored.contains(&it.ty(ir))));
            shared.extend(operands.iter().chain(&results).filter(|it| stored.contains(&it.ty(ir))));
            // Nothing says where the operands of such a terminator go.
            let parent = op
                .parent(ir)
                .filter(|&parent| parent != unit && op.info(ir).flags().is_terminator());
            if is_opaque_exit(ir, op)
                || op.successors(ir).is_empty()
                    && parent.is_some_and(|parent| !all_slots.contains_key(parent))
            {
                manual.extend(&operands);
            }
        }

        let manual: HashSet<usize> = manual.into_iter().map(|value| joiner.set(value)).collect();
        let shared: HashSet<usize> = shared.into_iter().map(|value| joiner.set(value)).collect();
        let is_own = |set: &usize| manual.contains(set) && !shared.contains(set);
        let allocations: Vec<Value> =
            owners.iter().filter(|&owner| !manual.contains(&joiner.set(owner))).collect();
        let owning: HashSet<usize> = allocations.iter().map(|&owner| joiner.set(owner)).collect();
        let late = escaped.into_iter().flat_map(ValueSet::iter).filter(|it| it.is_alive(ir));
        let late: HashSet<usize> = late.map(|value| joiner.set(value)).collect();
        let values: Vec<Value> = joiner.numbers.keys().collect();
        let sets: Vec<(Value, usize)> =
            values.into_iter().map(|value| (value, joiner.set(value))).collect();
        let families: ValueMap<usize> =
            sets.iter().copied().filter(|it| owning.contains(&it.1)).collect();

        let (mut last_uses, mut allocates_inside) = (HashMap::new(), HashSet::new());
        for &op in &ops {
            let values = op.operands(ir).iter().chain(op.results(ir));
            for (&value, &family) in values.filter_map(|value| Some((value, families.get(*value)?)))
            {
                let around = std::iter::successors(Some(op), |op| op.parent(ir))
                    .take_while(|&op| op != unit);
                for (user, block) in around.filter_map(|op| Some((op, op.block(ir)?))) {
                    if escaped.is_some() && !late.contains(&family) {
                        last_uses.insert((block, family), user);
                    }
                    if user != op && owners.contains(value) && value.defining_op(ir) == Some(op) {
                        allocates_inside.insert((user, family));
                    }
                }
            }
        }
        let mut this = Self {
            manual_and_own: sets.iter().filter(|it| is_own(&it.1)).map(|it| it.0).collect(),
            is_allocation: allocations.iter().copied().collect(),
            families,
            allocations,
            bases,
            unshifted,
            slots: OpMap::new(),
            passed: OpMap::new(),
            last_uses,
        };
        for (op, mut slots) in all_slots {
            slots.retain(|slot| {
                this.of(slot.inputs[0])
                    .is_some_and(|family| allocates_inside.contains(&(op, family)))
            });
            if slots.is_empty() {
                continue;
            }
            let can_pass =
                op.cast::<dyn RegionBranchOp>(ir).is_some_and(|op| op.passes_any_values(ir));
            if !can_pass || slots.iter().any(|slot| !is_buffer(ir, slot.inputs[0].ty(ir))) {
                return Err(op.error(
                    ir,
                    "lets a new buffer leave its region, but cannot pass on who frees it",
                ));
            }
            for &(from, index) in slots.iter().flat_map(|slot| &slot.sources) {
                this.passed.get_or_insert_with(from, Vec::new).push(index);
            }
            this.slots.insert(op, slots);
        }
        this.passed.iter_mut().for_each(|(_, indices)| indices.sort_unstable());
        Ok(this)
    }

    pub fn of(&self, buffer: Value) -> Option<usize> {
        self.families.get(buffer).copied()
    }

    pub fn is_manual_and_own(&self, buffer: Value) -> bool {
        self.manual_and_own.contains(buffer)
    }

    pub fn is_allocation(&self, buffer: Value) -> bool {
        self.is_allocation.contains(buffer)
    }

    pub fn base(&self, buffer: Value) -> Value {
        self.bases.get(buffer).copied().unwrap_or(buffer)
    }

    /// A buffer in the same allocation, whose aligned pointer shows which that is.
    pub fn comparable(&self, buffer: Value) -> Value {
        self.unshifted.get(buffer).copied().unwrap_or(buffer)
    }

    /// Whether `buffer` is sure to lie in an allocation that `block` has made.
    pub fn is_new_in(&self, ir: &Ir, buffer: Value, block: Block) -> bool {
        let base = self.base(buffer);
        self.is_allocation.contains(base) && base.block(ir) == Some(block)
    }

    /// The operands of `terminator` that go on with a flag.
    pub fn passed_by(&self, ir: &Ir, terminator: Op) -> Vec<Value> {
        self.passed
            .get(terminator)
            .into_iter()
            .flatten()
            .map(|&index| terminator.operand(ir, index))
            .collect()
    }

    /// The op of `block` after which the family is not used there, unless it has to live on.
    pub fn last_use(&self, block: Block, family: usize) -> Option<Op> {
        self.last_uses.get(&(block, family)).copied()
    }
}
