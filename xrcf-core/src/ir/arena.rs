//! The records of one isolated region, and the upkeep of their use lists.

use super::owner::Journal;
use super::storage::{Link, NO_USE, Pool, Record, Run, Slab, UseTable};
use super::{Block, Change, Op, Region, Value};
use crate::context::{Attribute, Location, OpInfo, Type};

/// The neighbours of an op in its block, or of a block in its region.
#[derive(Clone, Copy, Default)]
pub(super) struct Siblings {
    pub parent: Option<Link>,
    pub prev: Option<Link>,
    pub next: Option<Link>,
}

/// The ends of a list of ops or of blocks.
#[derive(Clone, Copy, Default)]
pub(super) struct Ends {
    pub first: Option<Link>,
    pub last: Option<Link>,
}

pub(super) struct OpData {
    pub link: Option<Link>,
    pub info: &'static OpInfo,
    pub location: Location,
    pub siblings: Siblings,
    /// Rises along the block, with gaps.
    pub order: u32,
    pub operands: Run,
    pub results: Run,
    /// Where its slots start; `info` says how many there are.
    pub slots: u32,
    pub discardable: Option<Attribute>,
    pub edges: Option<Link>,
}

impl OpData {
    #[inline]
    pub fn slot_run(&self) -> Run {
        Run { start: self.slots, len: self.info.attrs().len() as u32 }
    }
}

/// What few ops have, kept apart so that the rest stay small.
pub(super) struct Edges {
    pub link: Option<Link>,
    pub regions: Run,
    pub successors: Run,
}

/// What ops name as their parent. Since it can pass from one block to another, splitting a block
/// has to touch only the shorter part.
pub(super) struct OpList {
    pub link: Option<Link>,
    pub block: Link,
}

pub(super) struct BlockData {
    pub link: Option<Link>,
    pub list: Link,
    pub siblings: Siblings,
    pub ops: Ends,
    pub arguments: Run,
    pub argument_locations: Run,
    pub first_use: u32,
}

pub(super) struct RegionData {
    pub link: Option<Link>,
    pub parent: Option<Op>,
    pub blocks: Ends,
}

#[derive(Clone, Copy)]
pub(super) enum Owner {
    Op(Link),
    Block(Link),
    Placeholder,
}

pub(super) struct ValueData {
    pub link: Option<Link>,
    pub ty: Type,
    pub first_use: u32,
    owner: Option<Link>,
    /// Its position among the results or arguments; [`ARGUMENT`] is set for the latter.
    index: u32,
}

const ARGUMENT: u32 = 1 << 31;

impl ValueData {
    #[inline]
    pub fn owner(&self) -> Owner {
        match self.owner {
            Some(op) if self.index & ARGUMENT == 0 => Owner::Op(op),
            Some(block) => Owner::Block(block),
            None => Owner::Placeholder,
        }
    }

    #[inline]
    pub fn index(&self) -> usize {
        (self.index & !ARGUMENT) as usize
    }

    #[inline]
    pub fn set_index(&mut self, index: usize) {
        self.index = self.index & ARGUMENT | index as u32;
    }

    #[inline]
    pub fn new(link: Link, ty: Type, owner: Owner, index: usize) -> Self {
        let (owner, index) = match owner {
            Owner::Op(op) => (Some(op), index as u32),
            Owner::Block(block) => (Some(block), index as u32 | ARGUMENT),
            Owner::Placeholder => (None, 0),
        };
        ValueData { link: Some(link), ty, first_use: NO_USE, owner, index }
    }
}

macro_rules! records {
    ($($record:ty),*) => {$(
        impl Record for $record {
            #[inline]
            fn link(&self) -> Option<Link> {
                self.link
            }
            #[inline]
            fn kill(&mut self) {
                self.link = None;
            }
        }
    )*};
}
records!(OpData, Edges, OpList, BlockData, RegionData, ValueData);

const _: () = assert!(size_of::<OpData>() <= 64 && size_of::<ValueData>() <= 20);

#[derive(Default)]
pub(super) struct Arena {
    pub id: u32,
    /// The isolated region that this arena is for; the arena of top-level ops has none.
    pub root: Option<Link>,
    /// How many isolated regions its ops hold, which spares most arenas a search for them.
    pub nested: u32,
    pub ops: Slab<OpData>,
    pub edges: Slab<Edges>,
    pub lists: Slab<OpList>,
    pub blocks: Slab<BlockData>,
    pub regions: Slab<RegionData>,
    pub values: Slab<ValueData>,
    pub operands: UseTable<Value>,
    pub successors: UseTable<Block>,
    pub value_lists: Pool<Value>,
    pub region_lists: Pool<Region>,
    pub slots: Pool<Option<Attribute>>,
    pub locations: Pool<Location>,
}

impl Arena {
    #[inline]
    pub fn op(&self, link: Link) -> Op {
        Op { arena: self.id, link }
    }

    #[inline]
    pub fn block(&self, link: Link) -> Block {
        Block { arena: self.id, link }
    }

    #[inline]
    pub fn block_of(&self, op: &OpData) -> Option<Block> {
        op.siblings.parent.map(|list| self.block(self.lists[list].block))
    }

    #[inline]
    pub fn regions_of(&self, op: &OpData) -> &[Region] {
        op.edges.map_or(&[], |edges| &self.region_lists[self.edges[edges].regions])
    }

    #[inline]
    pub fn successors_of(&self, op: &OpData) -> Run {
        op.edges.map_or(Run::default(), |edges| self.edges[edges].successors)
    }

    pub fn edges_mut(&mut self, op: Link) -> &mut Edges {
        let empty =
            |link| Edges { link: Some(link), regions: Run::default(), successors: Run::default() };
        let edges = *self.ops[op].edges.get_or_insert_with(|| self.edges.insert(empty));
        &mut self.edges[edges]
    }

    /// The arenas of the isolated regions that its ops hold.
    pub fn nested_arenas(&self) -> impl Iterator<Item = u32> {
        let regions = self.edges.iter().flat_map(|edges| &self.region_lists[edges.regions]);
        regions.map(|region| region.arena).filter(|&id| id != self.id).take(self.nested as usize)
    }

    #[inline]
    pub fn new_results(&mut self, op: Link, types: &[Type]) -> Run {
        self.value_lists.alloc_with(types.len(), |index| {
            let link =
                self.values.insert(|link| ValueData::new(link, types[index], Owner::Op(op), index));
            Value { arena: self.id, link }
        })
    }

    /// Puts the operand at `at` on its use list; false if its value is in another arena.
    #[inline]
    #[track_caller]
    pub fn link_operand(&mut self, at: usize) -> bool {
        let value = self.operands.targets.items[at];
        if value.arena != self.id {
            return false;
        }
        if self.values.get(value.link).is_none() {
            super::handle::erased(value);
        }
        self.operands.link(at, &mut self.values[value.link].first_use);
        true
    }

    #[inline]
    pub fn unlink_operand(&mut self, at: usize) -> Value {
        let value = self.operands.targets.items[at];
        if value.arena == self.id {
            self.operands.unlink(at, &mut self.values[value.link].first_use);
        }
        value
    }

    #[track_caller]
    pub fn link_successor(&mut self, at: usize) {
        let block = self.successors.targets.items[at];
        if block.arena == self.id {
            if self.blocks.get(block.link).is_none() {
                super::handle::erased(block);
            }
            self.successors.link(at, &mut self.blocks[block.link].first_use);
        }
    }

    pub fn unlink_successor(&mut self, at: usize) -> Block {
        let block = self.successors.targets.items[at];
        if block.arena == self.id {
            self.successors.unlink(at, &mut self.blocks[block.link].first_use);
        }
        block
    }

    #[track_caller]
    pub fn set_successors(&mut self, op: Link, successors: &[Block], journal: &mut Journal) {
        let old = self.successors_of(&self.ops[op]);
        if old.len == 0 && successors.is_empty() {
            return;
        }
        old.range().for_each(|at| journal.note(Change::EdgeRemoved(self.unlink_successor(at))));
        self.successors.targets.release(old);
        let new = self.successors.alloc(successors, op);
        new.range().for_each(|at| self.link_successor(at));
        self.edges_mut(op).successors = new;
    }
}
