//! Follows the value of each slot through a function, and replaces the accesses.

use smallvec::SmallVec;

use super::plan::{Access, Plan};
use crate::interfaces::{RegionBranchOp, SlotAllocation, SlotUse, SlotUser};
use crate::ir::parallel::stack::descend;
use crate::ir::{
    Block, BlockMap, Builder, InsertPoint, Ir, Op, OpSet, Region, Value, ValueMap, ValueSet,
};

/// What a slot holds; `None` until something is written.
type Content = Option<Value>;

struct Renamer<'a> {
    plan: &'a mut Plan,
    current: Vec<Content>,
    /// The slots that have changed on the way here, each with what it held before.
    history: Vec<(usize, Content)>,
    initial: Vec<Option<Value>>,
    /// For each block, what each new argument would get from each block that branches to it.
    incoming: BlockMap<BlockMap<SmallVec<[Content; 2]>>>,
    depth: u32,
}

/// Promotes the slots of `plan`, and returns how many block arguments that took.
pub(super) fn promote(ir: &mut Ir, root: Op, plan: &mut Plan) -> usize {
    for (block, slots) in plan.merges.iter() {
        for slot in slots.iter().map(|&slot| &plan.slots[slot]) {
            block.add_argument(ir, slot.ty, slot.allocation.location(ir));
        }
    }
    let none = vec![None; plan.slots.len()];
    let (history, incoming) = (Vec::with_capacity(plan.accesses.len()), BlockMap::new());
    let mut renamer =
        Renamer { plan, current: none.clone(), history, initial: none, incoming, depth: 0 };
    for region in SmallVec::<[Region; 2]>::from_slice(root.regions(ir)) {
        renamer.region(ir, region, &[]);
    }
    let added = renamer.connect(ir);
    for slot in plan.slots.drain(..) {
        slot.idle.into_iter().rev().chain([*slot.allocation]).for_each(|op| op.erase(ir));
    }
    added
}

impl Renamer<'_> {
    fn set(&mut self, slot: usize, content: Content) {
        self.history.push((slot, std::mem::replace(&mut self.current[slot], content)));
    }

    fn go_back(&mut self, length: usize) {
        self.history.drain(length..).rev().for_each(|(slot, old)| self.current[slot] = old);
    }

    fn value(&mut self, ir: &mut Ir, slot: usize, content: Content) -> Value {
        let allocation = self.plan.slots[slot].allocation;
        let initial = || allocation.initial_value(&mut Builder::before(ir, *allocation));
        content.unwrap_or_else(|| *self.initial[slot].get_or_insert_with(initial))
    }

    /// The terminators that leave `region` get what `threaded` hold as their last operands.
    fn region(&mut self, ir: &mut Ir, region: Region, threaded: &[usize]) {
        let start = self.history.len();
        match region.single_block(ir) {
            Some(block) => self.block(ir, block, threaded),
            None if region.is_empty(ir) => {}
            None => {
                let tree = self.plan.take_tree(ir, region);
                let mut path: Vec<(Block, usize)> = Vec::with_capacity(tree.pre_order().len());
                for &block in tree.pre_order() {
                    while let Some((_, length)) =
                        path.pop_if(|(above, _)| !tree.dominates(*above, block))
                    {
                        self.go_back(length);
                    }
                    path.push((block, self.history.len()));
                    self.block(ir, block, threaded);
                }
            }
        }
        self.go_back(start);
    }

    fn block(&mut self, ir: &mut Ir, block: Block, threaded: &[usize]) {
        for (slot, argument) in self.new_arguments(ir, block) {
            self.set(slot, Some(argument));
        }
        let mut next = block.first_op(ir);
        while let Some(op) = next {
            next = op.next(ir);
            if let Some(&access) = self.plan.accesses.get(op) {
                self.access(ir, access);
            } else if let Some(&slot) = self.plan.allocations.get(op) {
                self.set(slot, None);
            } else if !op.regions(ir).is_empty() && !op.info(ir).flags().is_isolated_from_above() {
                self.depth += 1;
                descend(self.depth, || self.holder(ir, op));
                self.depth -= 1;
            }
        }
        for &to in block.successors(ir) {
            if let Some(slots) = self.plan.merges.get(to) {
                let contents = || slots.iter().map(|&slot| self.current[slot]).collect();
                self.incoming
                    .get_or_insert_with(to, BlockMap::new)
                    .get_or_insert_with(block, contents);
            }
        }
        if let Some(end) = block.last_op(ir).filter(|end| end.info(ir).flags().is_return_like()) {
            for (&slot, index) in threaded.iter().rev().zip((0..end.operands(ir).len()).rev()) {
                let value = self.value(ir, slot, self.current[slot]);
                end.set_operand(ir, index, value);
            }
        }
    }

    fn new_arguments(&self, ir: &Ir, block: Block) -> SmallVec<[(usize, Value); 4]> {
        let slots = self.plan.merges.get(block).map_or(&[][..], |slots| slots);
        let arguments = &block.arguments(ir)[block.arguments(ir).len() - slots.len()..];
        slots.iter().copied().zip(arguments.iter().copied()).collect()
    }

    fn access(&mut self, ir: &mut Ir, Access { slot, user, reference, kind }: Access) {
        let current = (kind != SlotUse::Write).then(|| self.value(ir, slot, self.current[slot]));
        let builder = &mut Builder::before(ir, *user);
        let new = user.promote(builder, reference, self.plan.slots[slot].ty, current);
        if let Some(new) = new.filter(|_| kind != SlotUse::Read) {
            self.set(slot, Some(new));
            self.announce(builder, slot, new);
        }
        user.erase(ir);
    }

    fn announce(&self, builder: &mut Builder<'_>, slot: usize, value: Value) {
        for observer in &self.plan.slots[slot].observers {
            builder.set_location(observer.location(builder));
            observer.observe(builder, value);
        }
    }

    fn holder(&mut self, ir: &mut Ir, op: Op) {
        let threaded = self.plan.threaded.remove(op).unwrap_or_default();
        let mut starts = Vec::new();
        if !threaded.is_empty()
            && let Some(holder) = op.cast::<dyn RegionBranchOp>(ir)
        {
            let init = |&slot: &usize| self.value(ir, slot, self.current[slot]);
            let inits: Vec<Value> = threaded.iter().map(init).collect();
            starts = holder.thread_values(ir, &inits);
        }
        for (index, region) in op.regions(ir).to_vec().into_iter().enumerate() {
            for (&slot, &start) in threaded.iter().zip(starts.get(index).into_iter().flatten()) {
                self.set(slot, Some(start));
                if let Some(entry) = region.entry(ir).filter(|&it| start.block(ir) == Some(it)) {
                    self.announce(&mut Builder::new(ir, InsertPoint::Start(entry)), slot, start);
                }
            }
            self.region(ir, region, &threaded);
        }
        for (&slot, index) in threaded.iter().zip(op.results(ir).len() - threaded.len()..) {
            let result = op.result(ir, index);
            self.set(slot, Some(result));
            self.announce(&mut Builder::after(ir, op), slot, result);
        }
    }

    /// Passes values to the new arguments that are needed, and erases the others.
    fn connect(&mut self, ir: &mut Ir) -> usize {
        let blocks: Vec<Block> = self.plan.merges.keys().collect();
        let mut places = ValueMap::<(Block, usize)>::new();
        for &block in &blocks {
            let arguments = self.new_arguments(ir, block).into_iter().enumerate();
            places.extend(arguments.map(|(index, (_, argument))| (argument, (block, index))));
        }
        let (mut needed, mut done): (ValueSet, _) =
            (places.keys().filter(|it| !it.is_unused(ir)).collect(), 0);
        while let Some((block, index)) = needed.get_at(done).map(|argument| places[argument]) {
            let sources = self.incoming[block].values().filter_map(|contents| contents[index]);
            needed.extend(sources.filter(|&source| places.contains_key(source)));
            done += 1;
        }
        let (mut passed, mut branches) =
            (BlockMap::<BlockMap<SmallVec<[Value; 2]>>>::new(), OpSet::new());
        for block in blocks {
            let new = self.new_arguments(ir, block);
            let kept: SmallVec<[usize; 4]> =
                (0..new.len()).filter(|&at| needed.contains(new[at].1)).collect();
            for (from, contents) in
                self.incoming.remove(block).into_iter().flatten().filter(|_| !kept.is_empty())
            {
                let values =
                    kept.iter().map(|&at| self.value(ir, new[at].0, contents[at])).collect();
                passed.get_or_insert_with(block, BlockMap::new).insert(from, values);
                branches.extend(from.last_op(ir));
            }
            let first = block.arguments(ir).len() - new.len();
            block.erase_arguments(ir, |index| {
                index >= first && !needed.contains(new[index - first].1)
            });
            let builder = &mut Builder::new(ir, InsertPoint::Start(block));
            kept.into_iter().for_each(|at| self.announce(builder, new[at].0, new[at].1));
        }
        for branch in branches {
            let from = branch.block(ir);
            branch.edit_successor_operands(ir, |_, to, values| {
                values.extend(
                    passed.get(to).zip(from).into_iter().flat_map(|(all, from)| &all[from]),
                );
            });
        }
        needed.len()
    }
}
