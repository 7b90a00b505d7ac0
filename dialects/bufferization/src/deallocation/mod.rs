//! Frees each buffer once, by following who owns it.
//!
//! A block owns what is allocated in it. When it ends, it frees that, or hands it on with the values
//! that it passes; an `i1` beside such a value says whether it came with ownership. An op never hands
//! a buffer into its own regions: it is freed after the op.
//!
//! An allocation that is the only buffer of its family to reach other blocks needs no `i1`. It is
//! owned wherever it is live, and freed where that ends.

mod families;
mod release;

use std::collections::{HashMap, HashSet};

use families::{Families, is_buffer};
use release::{Owner, Ownership, release};
use xrcf_arith::{AndIOp, CmpIPredicate, ConstantOp};
use xrcf_core::ir::{BlockMap, BlockSet, ValueSet};
use xrcf_core::prelude::*;
use xrcf_scf::IfOp;

use crate::Bufferization;
use crate::bufferizer::Made;
use crate::flow::{has_branches, is_isolated, mark_live};
use crate::freeing::{compare_allocations, free};
use crate::to_memref::clone_before;

/// Marks an allocation that the program frees by itself.
pub(crate) const MANUAL: &str = "bufferization.manual_deallocation";

/// Frees every buffer that a function allocates or gets from a call, unless it returns it. A function
/// that would return a buffer which it does not own returns a copy.
#[pass(name = "buffer-deallocation-pipeline", per_function, dialects(Bufferization))]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BufferDeallocationPipeline {}

impl Pass for BufferDeallocationPipeline {
    fn run(&self, ir: &mut Ir, function: Op, _: &mut PassState) -> PassResult {
        let Some(callable) = function.cast::<dyn CallableOp>(ir) else { return Ok(()) };
        xrcf_core::rewrite::erase_unreachable(ir, function);
        let results = function.walk_local(ir).flat_map(|op| op.results(ir)).copied();
        let owners = results.filter(|&result| is_allocation(ir, result)).collect();
        let returned: Vec<bool> =
            callable.signature(ir).1.iter().map(|&ty| is_buffer(ir, ty)).collect();
        Ok(free_buffers(ir, function, Families::new(ir, function, &owners, None)?, &returned)?)
    }
}

fn is_allocation(ir: &Ir, result: Value) -> bool {
    let Some(op) = result.defining_op(ir).filter(|_| is_buffer(ir, result.ty(ir))) else {
        return false;
    };
    let effects = op.cast::<dyn MemoryEffects>(ir).map_or(Vec::new(), |op| op.effects(ir));
    let is_on_heap = effects.contains(&Effect::new(EffectKind::Allocate, result))
        && !op.is::<xrcf_memref::AllocaOp>(ir)
        && op.cast::<dyn FunctionBound>(ir).is_none();
    (is_on_heap || op.cast::<dyn CallLike>(ir).is_some()) && op.attr(ir, MANUAL).is_none()
}

/// Frees what the bufferization of `unit` has allocated, as early as it can. `returned` says which
/// of its results the caller frees.
pub(crate) fn free_buffers_of_tensors(
    ir: &mut Ir,
    unit: Op,
    made: &Made,
    returned: &[bool],
) -> Result {
    free_buffers(ir, unit, Families::new(ir, unit, &made.owners, Some(&made.escaped))?, returned)
}

/// What has to be known of all blocks before any is changed.
struct Deallocator<'a> {
    unit: Op,
    families: Families,
    returned: &'a [bool],
    /// What each block may own.
    owners: BlockMap<Vec<Owner>>,
    /// The buffers from other blocks of its region that each block needs.
    live_in: BlockMap<Vec<Value>>,
    /// The allocations that go on to other blocks without a flag.
    unflagged: ValueSet,
    /// Those that end on the edge from a block to one of its successors.
    ends_on_edge: HashMap<(Block, usize), Vec<Value>>,
}

fn free_buffers(ir: &mut Ir, unit: Op, families: Families, returned: &[bool]) -> Result {
    let inner =
        unit.walk_local(ir).filter(|&op| !op.regions(ir).is_empty() && !is_isolated(ir, op));
    let ops: Vec<Op> = std::iter::once(unit).chain(inner).collect();
    let regions: Vec<Region> = ops.iter().flat_map(|op| op.regions(ir)).copied().collect();
    let blocks: Vec<Block> = regions.iter().flat_map(|region| region.blocks(ir)).collect();
    let mut this = Deallocator {
        unit,
        families,
        returned,
        owners: BlockMap::new(),
        live_in: BlockMap::new(),
        unflagged: ValueSet::new(),
        ends_on_edge: HashMap::new(),
    };
    for owner in this.families.allocations.clone() {
        this.add_owner(owner.block(ir), owner, Ownership::Always, owner.defining_op(ir));
    }
    for (op, slots) in this.families.slots.clone() {
        this.add_flags_to_slots(ir, op, &slots);
    }
    for region in regions {
        if has_branches(ir, region) {
            this.add_flags_to_blocks(ir, region)?;
        }
    }
    blocks.into_iter().try_for_each(|block| this.end_block(ir, block))
}

impl Deallocator<'_> {
    fn add_owner(
        &mut self,
        block: Option<Block>,
        buffer: Value,
        ownership: Ownership,
        origin: Option<Op>,
    ) {
        if let (Some(block), Some(family)) = (block, self.families.of(buffer)) {
            self.owners.get_or_insert_with(block, Vec::new).push(Owner {
                buffer,
                ownership,
                family,
                origin,
            });
        }
    }

    /// Gives each input of `slots` a flag, and `op` the flags for its own operands.
    fn add_flags_to_slots(&mut self, ir: &mut Ir, op: Op, slots: &[crate::flow::Slot]) {
        let mut inputs: Vec<Value> = slots.iter().flat_map(|slot| &slot.inputs).copied().collect();
        inputs.sort_by_key(|input| input.index(ir));
        for input in inputs {
            let (block, origin) = (input.block(ir), input.defining_op(ir));
            let flag = match (origin, block) {
                (None, Some(block)) => block.add_argument(ir, Type::I1, op.location(ir)),
                _ => op.add_result(ir, Type::I1),
            };
            self.add_owner(block, input, Ownership::If(flag), origin);
        }
        for _ in slots.iter().flat_map(|slot| &slot.sources).filter(|source| source.0 == op) {
            let no = ConstantOp::int(&mut Builder::before(ir, op), Type::I1, 0);
            op.push_operand(ir, no);
        }
    }

    /// Gives each later block a flag for each buffer among its arguments and those that it needs.
    fn add_flags_to_blocks(&mut self, ir: &mut Ir, region: Region) -> Result {
        let blocks: Vec<Block> = region.blocks(ir).collect();
        // Each buffer that comes from or goes to another block, with the blocks that use it.
        let (mut crossing, mut per_family) = (Vec::new(), HashMap::<usize, usize>::new());
        for &block in &blocks {
            let results = block.ops(ir).flat_map(|op| op.results(ir));
            for &value in block.arguments(ir).iter().chain(results) {
                let Some(family) = self.families.of(value) else { continue };
                let block_of = |user: Op| {
                    let around = std::iter::once(user).chain(user.ancestors(ir));
                    around.filter_map(|op| op.block(ir)).find(|it| it.region(ir) == Some(region))
                };
                let users: Vec<Block> =
                    value.users(ir).filter_map(block_of).filter(|&it| it != block).collect();
                if !users.is_empty() || value.defining_op(ir).is_none() && !block.is_entry(ir) {
                    *per_family.entry(family).or_default() += 1;
                    crossing.push((value, block, family, users));
                }
            }
        }
        for (value, home, family, users) in crossing {
            let mut live = BlockSet::new();
            users.into_iter().for_each(|user| mark_live(ir, value, user, &mut live, |_| ()));
            if per_family[&family] == 1 && self.families.is_allocation(value) {
                self.own_without_flag(ir, value, home, &live);
                continue;
            }
            live.iter()
                .for_each(|block| self.live_in.get_or_insert_with(block, Vec::new).push(value));
        }
        for &block in &blocks[1..] {
            let arguments =
                block.arguments(ir).iter().filter(|it| self.families.of(**it).is_some());
            let buffers: Vec<Value> =
                arguments.chain(self.live_in.get(block).into_iter().flatten()).copied().collect();
            for buffer in buffers {
                if !is_buffer(ir, buffer.ty(ir)) {
                    let message =
                        "this tensor takes a new buffer into another block; bufferize it first";
                    return Err(Diagnostic::error(ir, buffer.location(ir), message));
                }
                let flag = block.add_argument(ir, Type::I1, buffer.location(ir));
                self.add_owner(Some(block), buffer, Ownership::If(flag), None);
            }
        }
        Ok(())
    }

    /// Finds where `buffer` ends, which is allocated in `home` and `live` at the start of other blocks.
    fn own_without_flag(&mut self, ir: &Ir, buffer: Value, home: Block, live: &BlockSet) {
        self.unflagged.insert(buffer);
        for block in std::iter::once(home).chain(live.iter()) {
            let successors = block.successors(ir);
            if !successors.iter().any(|&it| live.contains(it)) {
                self.add_owner(Some(block), buffer, Ownership::Always, None);
                continue;
            }
            for index in (0..successors.len()).filter(|&at| !live.contains(successors[at])) {
                self.ends_on_edge.entry((block, index)).or_default().push(buffer);
            }
        }
    }

    fn end_block(&mut self, ir: &mut Ir, block: Block) -> Result {
        let mut owners = self.owners.remove(block).unwrap_or_default();
        // The block that allocates such a buffer is not where it ends.
        owners.retain(|it| it.origin.is_none() || !self.unflagged.contains(it.buffer));
        let end = block.terminator(ir);
        let is_return = block.parent(ir) == Some(self.unit)
            && end.is_some_and(|it| it.info(ir).flags().is_return_like());
        // For each way out, the buffers that it takes along.
        let exits: Vec<Vec<Value>> = match end {
            None => Vec::new(),
            Some(end) if is_return => vec![
                end.operands(ir).iter().copied().filter(|it| is_buffer(ir, it.ty(ir))).collect(),
            ],
            Some(end) => match end.cast::<dyn BranchOp>(ir) {
                Some(branch) => (0..end.successors(ir).len())
                    .map(|index| self.taken_to(ir, branch, index))
                    .collect(),
                None => {
                    let ends_buffer = |index| self.ends_on_edge.contains_key(&(block, index));
                    let passes_flag = |&it: &Block| self.live_in.get(it).is_some();
                    let successors = end.successors(ir);
                    ensure!(
                        !(0..successors.len()).any(ends_buffer)
                            && !successors.iter().any(passes_flag),
                        end,
                        ir,
                        "takes a buffer into another block, but does not implement `BranchOp`"
                    );
                    vec![self.families.passed_by(ir, end)]
                }
            },
        };
        let leaving: HashSet<usize> =
            exits.iter().flatten().filter_map(|&it| self.families.of(it)).collect();
        let (leaving, staying): (Vec<Owner>, Vec<Owner>) =
            owners.into_iter().partition(|it| leaving.contains(&it.family));
        for family in release::by_family(&staying) {
            let point = match (self.families.last_use(block, family[0].family), end) {
                (Some(last), _) if Some(last) != end => InsertPoint::After(last),
                (_, Some(end)) => InsertPoint::Before(end),
                (_, None) => InsertPoint::End(block),
            };
            let location = family[0].buffer.location(ir);
            let builder = &mut Builder::new(ir, point);
            builder.set_location(location);
            release(builder, &self.families, block, &family, &[]);
        }
        let Some(end) = end else { return Ok(()) };
        if let Some(branch) = end.cast::<dyn BranchOp>(ir) {
            self.end_with_branch(ir, block, branch, &leaving, &exits);
            return Ok(());
        }
        let builder = &mut Builder::before(ir, end);
        let ownerships = release(builder, &self.families, block, &leaving, &exits[0]);
        if is_return {
            return self.end_with_return(ir, end, &ownerships);
        }
        for ownership in ownerships {
            let flag = ownership.flag(builder);
            end.push_operand(builder, flag);
        }
        Ok(())
    }

    /// The buffers that have a flag in a successor, in the order of those.
    fn taken_to(&self, ir: &Ir, branch: Dyn<dyn BranchOp>, index: usize) -> Vec<Value> {
        let successor = branch.successors(ir)[index];
        let passed = branch
            .successor_operands(ir, index)
            .iter()
            .filter(|it| self.families.of(**it).is_some());
        passed.chain(self.live_in.get(successor).into_iter().flatten()).copied().collect()
    }

    fn end_with_branch(
        &self,
        ir: &mut Ir,
        block: Block,
        end: Dyn<dyn BranchOp>,
        owners: &[Owner],
        exits: &[Vec<Value>],
    ) {
        let mut lists = Vec::new();
        for (index, taken) in exits.iter().enumerate() {
            lists.push(end.successor_operands(ir, index).to_vec());
            let ending = self.ends_on_edge.get(&(block, index)).map_or(&[][..], Vec::as_slice);
            if owners.is_empty() && taken.is_empty() && ending.is_empty() {
                continue;
            }
            let builder = &mut Builder::before(ir, *end);
            // What one way frees, another may need.
            let detour =
                (exits.len() > 1).then(|| Block::create(builder, BlockPoint::After(block)));
            if let Some(detour) = detour {
                builder.set_point(InsertPoint::End(detour));
            }
            ending.iter().for_each(|&buffer| free(builder, buffer));
            for ownership in release(builder, &self.families, block, owners, taken) {
                lists[index].push(ownership.flag(builder));
            }
            if let Some(detour) = detour {
                let successor = end.successors(builder)[index];
                let operands = std::mem::take(&mut lists[index]);
                xrcf_cf::BrOp::create(builder, (operands, successor));
                end.set_successor(ir, index, detour);
            }
        }
        end.set_all_successor_operands(ir, &lists);
    }

    /// Makes each buffer that the caller will free an allocation of its own.
    fn end_with_return(&self, ir: &mut Ir, end: Op, ownerships: &[Ownership]) -> Result {
        let buffers: Vec<(usize, Value)> = end
            .operands(ir)
            .iter()
            .copied()
            .enumerate()
            .filter(|it| is_buffer(ir, it.1.ty(ir)))
            .collect();
        let mut given_away: Vec<(Option<usize>, Value)> = Vec::new();
        for (&(index, buffer), &ownership) in buffers.iter().zip(ownerships) {
            if self.returned.get(index) != Some(&true) || self.families.is_manual_and_own(buffer) {
                continue;
            }
            let (ty, b) = (buffer.ty(ir), &mut Builder::before(ir, end));
            let own = match ownership {
                Ownership::Always => buffer,
                Ownership::Never => clone_before(b, end, buffer, ty)?,
                Ownership::If(mut flag) => {
                    let family = self.families.of(buffer);
                    for &(_, earlier) in given_away.iter().filter(|it| it.0 == family) {
                        let pair = [buffer, earlier].map(|it| self.families.comparable(it));
                        let differs = compare_allocations(b, CmpIPredicate::Ne, pair);
                        flag = AndIOp::create(b, (flag, differs));
                    }
                    let own = IfOp::with_branches(b, flag, |_| buffer, |_| buffer);
                    let choice: IfOp = own.defined_by(b).expect("xrcf bug: a result has no op");
                    let otherwise =
                        choice.else_region(b).ops(b).next_back().expect("xrcf bug: no yield");
                    let copy = clone_before(b, otherwise, buffer, ty)?;
                    otherwise.set_operand(b, 0, copy);
                    own
                }
            };
            given_away.push((self.families.of(buffer), own));
            end.set_operand(ir, index, own);
        }
        Ok(())
    }
}
