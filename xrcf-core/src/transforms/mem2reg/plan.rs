//! Finds the slots that can be promoted, and the places where their values merge.

use smallvec::SmallVec;

use super::Allocation;
use super::frontiers::Frontiers;
use crate::analysis::DominatorTree;
use crate::context::Type;
use crate::define::Dyn;
use crate::interfaces::{RegionBranchOp, SlotAllocation, SlotUse, SlotUser};
use crate::ir::{Block, BlockMap, BlockSet, Ir, Op, OpMap, OpSet, Region, RegionMap, Value};

/// For each access, how many edges are followed to learn where a slot is live. That is enough for a
/// temporary, and keeps the search linear where many slots live long.
const EDGES_PER_ACCESS: usize = 16;

pub(super) struct Slot {
    pub allocation: Allocation,
    pub ty: Type,
    pub observers: Vec<Dyn<dyn SlotUser>>,
    /// The users that need no value, each after the one whose result it takes.
    pub idle: Vec<Op>,
}

#[derive(Clone, Copy)]
pub(super) struct Access {
    pub slot: usize,
    pub user: Dyn<dyn SlotUser>,
    pub reference: Value,
    pub kind: SlotUse,
}

/// The control flow of a region of several blocks.
struct Graph {
    tree: DominatorTree,
    frontiers: Frontiers,
    takes_arguments: BlockMap<bool>,
}

#[derive(Default)]
pub(super) struct Plan {
    pub slots: Vec<Slot>,
    /// The slot of each allocation.
    pub allocations: OpMap<usize>,
    pub accesses: OpMap<Access>,
    /// For each block, the slots that need an argument there.
    pub merges: BlockMap<SmallVec<[usize; 4]>>,
    /// For each op with regions, the slots from outside that change inside.
    pub threaded: OpMap<Vec<usize>>,
    graphs: RegionMap<Graph>,
    findings: Findings,
}

/// What is found out about one slot, before it is known to be promotable.
#[derive(Default)]
struct Findings {
    accesses: Vec<Access>,
    /// The ops that write it, and those that hold one, with the allocation.
    writers: OpSet,
    checked: OpSet,
    merges: BlockSet,
    /// The regions whose frontiers have been searched.
    searched: Vec<Region>,
    first_accesses: BlockMap<Access>,
    live: BlockSet,
}

impl Plan {
    /// Replaces the last plan, whose memory it keeps.
    pub fn make(&mut self, ir: &Ir, candidates: &[Allocation]) {
        self.slots.clear();
        self.allocations.clear();
        self.accesses.clear();
        self.merges.clear();
        self.threaded.clear();
        self.graphs.clear();
        let mut findings = std::mem::take(&mut self.findings);
        for &allocation in candidates {
            findings.accesses.clear();
            findings.writers.clear();
            findings.checked.clear();
            findings.merges.clear();
            let slot = self.examine(ir, allocation, &mut findings);
            findings.searched.drain(..).for_each(|region| self.graphs[region].frontiers.reset());
            let Some(slot) = slot else { continue };
            let number = self.slots.len();
            self.accesses.extend(findings.accesses.iter().map(|access| (*access.user, *access)));
            for block in findings.merges.iter() {
                self.merges.get_or_insert_with(block, SmallVec::new).push(number);
            }
            for holder in findings.writers.iter().filter(|op| !op.regions(ir).is_empty()) {
                self.threaded.get_or_insert_with(holder, Vec::new).push(number);
            }
            self.allocations.insert(*allocation, number);
            self.slots.push(slot);
        }
        self.findings = findings;
    }

    fn examine(
        &mut self,
        ir: &Ir,
        allocation: Allocation,
        findings: &mut Findings,
    ) -> Option<Slot> {
        let (ty, home) = (allocation.slot_type(ir)?, allocation.parent_region(ir)?);
        let mut slot = Slot { allocation, ty, observers: Vec::new(), idle: Vec::new() };
        let mut references = SmallVec::<[Value; 4]>::from_slice(&[allocation.result(ir, 0)]);
        findings.writers.insert(*allocation);
        while let Some(reference) = references.pop() {
            for op in reference.users(ir) {
                // A copy between two slots is replaced for one of them; the other waits a round.
                (findings.checked.insert(op) && !self.accesses.contains_key(op)).then_some(())?;
                let user = op.cast::<dyn SlotUser>(ir)?;
                let kind = user.slot_use(ir, reference, ty)?;
                match kind {
                    SlotUse::Read | SlotUse::Write | SlotUse::Update => {
                        findings.enclose(ir, op, home, kind != SlotUse::Read)?;
                        findings.accesses.push(Access {
                            slot: self.slots.len(),
                            user,
                            reference,
                            kind,
                        });
                        continue;
                    }
                    SlotUse::Alias => references.push(op.result(ir, 0)),
                    SlotUse::Observe => slot.observers.push(user),
                    SlotUse::Mark => {}
                }
                slot.idle.push(op);
            }
        }
        (!home.is_graph(ir)).then_some(())?;
        // Its value need not pass through all the regions of the ops around that block.
        if findings.starts_afresh_in_nested_block(ir, home) {
            findings.writers.clear();
            return Some(slot);
        }
        self.place_merges(ir, allocation.block(ir)?, findings)?;
        findings.merges.iter().all(|block| block.can_take(ir, ty)).then_some(slot)
    }

    /// Finds the iterated dominance frontier of the writers.
    fn place_merges(&mut self, ir: &Ir, home: Block, findings: &mut Findings) -> Option<()> {
        let blocks = findings.writers.iter().skip(1).filter_map(|op| op.block(ir));
        let mut pending: SmallVec<[Block; 8]> =
            blocks.filter(|&it| it != home && !it.is_entry(ir)).collect();
        if pending.is_empty() {
            return Some(());
        }
        let knows_live = findings.find_live_blocks(ir, home).is_some();
        if knows_live && findings.live.is_empty() {
            return Some(());
        }
        let mut joins = Vec::new();
        while let Some(block) = pending.pop() {
            let region = block.region(ir);
            let graph = self.graph(ir, region?);
            findings.searched.extend(region);
            graph.frontiers.take(block, &mut joins);
            for join in joins.drain(..) {
                // Where the allocation has not run, there is nothing to merge.
                let is_in_scope =
                    home.region(ir) != region || join != home && graph.tree.dominates(home, join);
                let is_live = !knows_live || findings.live.contains(join);
                if is_in_scope && is_live && findings.merges.insert(join) {
                    graph
                        .takes_arguments
                        .get_or_insert_with(join, || join.can_change_arguments(ir))
                        .then_some(())?;
                    pending.push(join);
                }
            }
        }
        Some(())
    }

    /// The dominator tree of `region`, which the plan then no longer has.
    pub fn take_tree(&mut self, ir: &Ir, region: Region) -> DominatorTree {
        self.graphs.remove(region).map_or_else(|| DominatorTree::new(ir, region), |it| it.tree)
    }

    fn graph(&mut self, ir: &Ir, region: Region) -> &mut Graph {
        self.graphs.get_or_insert_with(region, || {
            let tree = DominatorTree::new(ir, region);
            Graph { frontiers: Frontiers::new(ir, &tree), tree, takes_arguments: BlockMap::new() }
        })
    }
}

impl Findings {
    /// Checks that the value can get from `home` to `user`, and back out if that `writes`.
    fn enclose(&mut self, ir: &Ir, user: Op, home: Region, writes: bool) -> Option<()> {
        let mut op = user;
        while !writes || self.writers.insert(op) {
            let region = op.parent_region(ir)?;
            if region == home {
                break;
            }
            op = region.parent(ir).filter(|_| !region.is_graph(ir))?;
            if writes {
                op.region_flow(ir)?.passes_any_values(ir).then_some(())?;
            } else if self.checked.insert(op) {
                // Otherwise the region may run later, when the slot holds something else.
                op.info(ir).flags().has_recursive_effects().then_some(())?;
            } else {
                break;
            }
        }
        Some(())
    }

    /// Whether all accesses are in one block of a region inside `home`, and the first is a write.
    fn starts_afresh_in_nested_block(&self, ir: &Ir, home: Region) -> bool {
        let [first, rest @ ..] = &self.accesses[..] else { return false };
        let block = first.user.block(ir);
        let earlier = |a: &Access, b: &Access| if b.user.is_before(ir, *a.user) { *b } else { *a };
        first.user.parent_region(ir) != Some(home)
            && rest.iter().all(|access| access.user.block(ir) == block)
            && rest.iter().fold(*first, |a, b| earlier(&a, b)).kind == SlotUse::Write
    }

    /// Finds the blocks at whose start the slot's value may still be read, if that is quick.
    fn find_live_blocks(&mut self, ir: &Ir, home: Block) -> Option<()> {
        let (first, live) = (&mut self.first_accesses, &mut self.live);
        first.clear();
        live.clear();
        for &access in &self.accesses {
            let block = access.user.block(ir).filter(|it| it.region(ir) == home.region(ir))?;
            let known = first.get_or_insert_with(block, || access);
            if known.user != access.user && access.user.is_before(ir, *known.user) {
                *known = access;
            }
        }
        let reads = first.iter().filter(|&(block, it)| block != home && it.kind != SlotUse::Write);
        live.extend(reads.map(|(block, _)| block));
        let (mut budget, mut done) = (EDGES_PER_ACCESS * self.accesses.len(), 0);
        while let Some(block) = live.get_at(done) {
            for from in block.predecessors(ir) {
                budget = budget.checked_sub(1)?;
                live.extend((from != home && !first.contains_key(from)).then_some(from));
            }
            done += 1;
        }
        Some(())
    }
}
