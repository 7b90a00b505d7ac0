//! The records of one isolated region, and the upkeep of their use lists.

use std::num::NonZeroU32;
use std::sync::OnceLock;

use smallvec::SmallVec;

use super::buffers::with_spare;
use super::location::ShortLocation;
use super::uses::UseLists;
use super::{
    GENERATION_BITS, LAST_GENERATION, Link, ListRef, MOST_VALUES, Pool, Record, Slab,
    TOO_MANY_VALUES,
};
use crate::context::{Attribute, Context, FileId, Location, OpInfo, Type};
use crate::ir::owner::Journal;
use crate::ir::{Block, Change, Op, Region, Value};

/// The neighbours of an op in its block, or of a block in its region.
#[derive(Clone, Copy, Default)]
pub(in crate::ir) struct Siblings {
    pub parent: Option<Link>,
    pub prev: Option<Link>,
    pub next: Option<Link>,
}

/// The ends of a list of ops or of blocks.
#[derive(Clone, Copy, Default)]
pub(in crate::ir) struct Ends {
    pub first: Option<Link>,
    pub last: Option<Link>,
}

pub(in crate::ir) struct OpData {
    pub info: &'static OpInfo,
    pub location: ShortLocation,
    pub siblings: Siblings,
    /// Rises along the block, with gaps.
    pub order: u32,
    /// Its result, if it has exactly one. Several are among its extras.
    pub result: Option<Value>,
    first_operand: u32,
    /// From the top: the number of its operands, [`HAS_EXTRAS`], and its generation.
    bits: u32,
    /// The link of its extras, if it has any. If not, its [`Extras::slots`].
    rest: u32,
}

const HAS_EXTRAS: u32 = 1 << GENERATION_BITS;
const OPERAND_SHIFT: u32 = GENERATION_BITS + 1;

impl OpData {
    /// A detached op without operands or results.
    #[inline]
    pub fn new(link: Link, info: &'static OpInfo, location: ShortLocation, slots: u32) -> Self {
        OpData {
            info,
            location,
            siblings: Siblings::default(),
            order: 0,
            result: None,
            first_operand: 0,
            bits: link.generation(),
            rest: slots,
        }
    }

    #[inline]
    pub fn operands(&self) -> ListRef {
        ListRef { start: self.first_operand, len: self.bits >> OPERAND_SHIFT }
    }

    #[inline]
    pub fn set_operands(&mut self, ListRef { start, len }: ListRef) {
        assert!(len as usize <= MOST_VALUES, "misused API: {TOO_MANY_VALUES}");
        self.first_operand = start;
        self.bits = self.bits & (HAS_EXTRAS | LAST_GENERATION) | len << OPERAND_SHIFT;
    }

    #[inline]
    pub fn extras(&self) -> Option<Link> {
        if self.bits & HAS_EXTRAS == 0 { None } else { NonZeroU32::new(self.rest).map(Link) }
    }
}

/// Marks a list of slots that is interned in the context. Most ops of a kind that has many attributes
/// agree with others in all of them.
const SHARED: u32 = 1 << 31;
/// Shorter lists are not worth sharing.
const SHORTEST_SHARED: usize = 4;

#[inline]
fn own_slots(op: &OpData, start: u32) -> ListRef {
    ListRef { start, len: op.info.attrs().len() as u32 }
}

/// What few ops have, kept apart so that the rest stay small.
pub(in crate::ir) struct Extras {
    pub link: Option<Link>,
    /// Where its slots start, of which its kind has the number; or [`SHARED`] and their list's number.
    slots: u32,
    pub results: ListRef,
    pub regions: ListRef,
    pub successors: ListRef,
}

/// What ops name as their parent. Since it can pass from one block to another, splitting a block
/// has to touch only the shorter part.
pub(in crate::ir) struct OpList {
    pub link: Option<Link>,
    pub block: Link,
}

pub(in crate::ir) struct BlockData {
    pub link: Option<Link>,
    pub list: Link,
    pub siblings: Siblings,
    pub ops: Ends,
    pub arguments: ListRef,
    pub argument_locations: ListRef,
}

pub(in crate::ir) struct RegionData {
    pub link: Option<Link>,
    pub parent: Option<Op>,
    pub blocks: Ends,
}

#[derive(Clone, Copy)]
pub(in crate::ir) enum Owner {
    Op(Link),
    Block(Link),
    Placeholder,
}

pub(in crate::ir) struct ValueData {
    pub ty: Type,
    owner: Option<Link>,
    /// From the top: [`ARGUMENT`], its position among the results or arguments, and its generation.
    bits: u32,
}

const ARGUMENT: u32 = 1 << 31;

impl ValueData {
    #[inline]
    pub fn owner(&self) -> Owner {
        match self.owner {
            Some(op) if self.bits & ARGUMENT == 0 => Owner::Op(op),
            Some(block) => Owner::Block(block),
            None => Owner::Placeholder,
        }
    }

    #[inline]
    pub fn index(&self) -> usize {
        ((self.bits & !ARGUMENT) >> GENERATION_BITS) as usize
    }

    #[inline]
    pub fn set_index(&mut self, index: usize) {
        assert!(index < MOST_VALUES, "misused API: {TOO_MANY_VALUES}");
        self.bits = self.bits & (ARGUMENT | LAST_GENERATION) | (index as u32) << GENERATION_BITS;
    }

    #[inline]
    pub fn new(link: Link, ty: Type, owner: Owner, index: usize) -> Self {
        let (owner, kind) = match owner {
            Owner::Op(op) => (Some(op), 0),
            Owner::Block(block) => (Some(block), ARGUMENT),
            Owner::Placeholder => (None, 0),
        };
        let mut data = ValueData { ty, owner, bits: kind | link.generation() };
        data.set_index(index);
        data
    }
}

/// These keep only their generation, in the low end of their `bits`.
macro_rules! packed_records {
    ($($record:ty),*) => {$(
        impl Record for $record {
            #[inline]
            fn lives_at(&self, link: Link) -> bool {
                self.bits & LAST_GENERATION == link.generation()
            }
            #[inline]
            fn is_alive(&self) -> bool {
                self.bits & LAST_GENERATION != 0
            }
            #[inline]
            fn kill(&mut self) {
                self.bits &= !LAST_GENERATION;
            }
        }
    )*};
}
packed_records!(OpData, ValueData);

macro_rules! records {
    ($($record:ty),*) => {$(
        impl Record for $record {
            #[inline]
            fn lives_at(&self, link: Link) -> bool {
                self.link == Some(link)
            }
            #[inline]
            fn is_alive(&self) -> bool {
                self.link.is_some()
            }
            #[inline]
            fn kill(&mut self) {
                self.link = None;
            }
        }
    )*};
}
records!(Extras, OpList, BlockData, RegionData);

const _: () = assert!(size_of::<OpData>() <= 48 && size_of::<ValueData>() <= 12);

#[derive(Default)]
pub(in crate::ir) struct Arena {
    pub id: u32,
    /// The isolated region that this arena is for; the arena of top-level ops has none.
    pub root: Option<Link>,
    /// How many isolated regions its ops hold, which spares most arenas a search for them.
    pub nested: u32,
    /// Counts the changes to anything in it.
    pub revision: u64,
    /// Counts the changes to its blocks and branches.
    pub control_flow_revision: u64,
    pub ops: Slab<OpData>,
    pub extras: Slab<Extras>,
    pub lists: Slab<OpList>,
    pub blocks: Slab<BlockData>,
    pub regions: Slab<RegionData>,
    pub values: Slab<ValueData>,
    pub operands: Pool<Value>,
    pub successors: Pool<Block>,
    /// Made when they are first needed, which they never are to read, verify and write most IR.
    pub value_uses: OnceLock<UseLists>,
    pub block_uses: UseLists,
    pub value_lists: Pool<Value>,
    pub region_lists: Pool<Region>,
    pub slots: Pool<Option<Attribute>>,
    pub locations: Pool<Location>,
    /// The file that the short locations of its ops are in.
    pub file: Option<FileId>,
    /// By the slot of an op, its discardable attributes. Most arenas have none, and so pay nothing.
    pub discardable: Vec<Option<Attribute>>,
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
        op.extras().map_or(&[], |extras| &self.region_lists[self.extras[extras].regions])
    }

    #[inline]
    pub fn successors_of(&self, op: &OpData) -> ListRef {
        op.extras().map_or(ListRef::default(), |extras| self.extras[extras].successors)
    }

    #[inline]
    pub fn results_of<'a>(&'a self, op: &'a OpData) -> &'a [Value] {
        match (&op.result, op.extras()) {
            (None, Some(extras)) => &self.value_lists[self.extras[extras].results],
            (result, _) => result.as_slice(),
        }
    }

    pub fn set_results(&mut self, op: Link, results: &[Value]) {
        let (only, listed) = match results {
            &[only] => (Some(only), &[][..]),
            _ => (None, results),
        };
        self.ops[op].result = only;
        if self.ops[op].extras().is_some() || !listed.is_empty() {
            let old = self.extras_mut(op).results;
            self.extras_mut(op).results = self.value_lists.replace(old, listed);
        }
    }

    #[inline(always)]
    pub fn discardable_of(&self, op: Link) -> Option<Attribute> {
        self.discardable.get(op.slot()).copied().flatten()
    }

    #[inline(always)]
    pub fn set_discardable(&mut self, op: Link, dictionary: Option<Attribute>) {
        if let Some(place) = self.discardable.get_mut(op.slot()) {
            *place = dictionary;
        } else if dictionary.is_some() {
            self.discardable.resize(op.slot(), None);
            self.discardable.push(dictionary);
        }
    }

    /// The [`Extras::slots`] of `op`.
    #[inline(always)]
    fn slots_word(&self, op: &OpData) -> u32 {
        op.extras().map_or(op.rest, |extras| self.extras[extras].slots)
    }

    /// The number of the list of slots that `op` shares with others, if it does.
    #[inline(always)]
    pub fn shared_slots(&self, op: &OpData) -> Option<u32> {
        self.slots_word(op).checked_sub(SHARED)
    }

    /// Makes `op` keep what [`new_slots`](Self::new_slots) has returned.
    #[inline]
    pub fn set_slots_word(&mut self, op: Link, slots: u32) {
        match self.ops[op].extras() {
            Some(extras) => self.extras[extras].slots = slots,
            None => self.ops[op].rest = slots,
        }
    }

    #[inline(always)]
    pub fn slots_of<'a>(&'a self, cx: &'a Context, op: &OpData) -> &'a [Option<Attribute>] {
        match self.slots_word(op) {
            start @ ..SHARED => &self.slots[own_slots(op, start)],
            shared => cx.slot_list(shared - SHARED),
        }
    }

    /// Stores the slots of an op of kind `info`, and returns what its record keeps of them. Those
    /// that `slots` lacks stay empty.
    #[inline(always)]
    pub fn new_slots(&mut self, cx: &Context, info: &OpInfo, slots: &[Option<Attribute>]) -> u32 {
        match info.attrs().len() {
            count if count != slots.len() => self.padded_slots(count, slots),
            SHORTEST_SHARED.. => cx.intern_slots(slots) | SHARED,
            _ => self.slots.alloc(slots).start,
        }
    }

    #[inline(never)]
    fn padded_slots(&mut self, count: usize, slots: &[Option<Attribute>]) -> u32 {
        self.slots.alloc_with(count, |at| slots.get(at).copied().flatten()).start
    }

    /// The slots of `op`, which gets a list of its own if it shared one.
    pub fn slots_mut(&mut self, cx: &Context, op: Link) -> &mut [Option<Attribute>] {
        let mut start = self.slots_word(&self.ops[op]);
        if start >= SHARED {
            start = self.slots.alloc(cx.slot_list(start - SHARED)).start;
            self.set_slots_word(op, start);
        }
        &mut self.slots[own_slots(&self.ops[op], start)]
    }

    #[inline]
    pub fn release_slots(&mut self, op: Link) {
        if let start @ ..SHARED = self.slots_word(&self.ops[op]) {
            self.slots.release(own_slots(&self.ops[op], start));
        }
    }

    pub fn extras_mut(&mut self, op: Link) -> &mut Extras {
        let (data, none) = (&mut self.ops[op], ListRef::default());
        let extras = data.extras().unwrap_or_else(|| {
            self.extras.insert(|link| {
                data.bits |= HAS_EXTRAS;
                let slots = std::mem::replace(&mut data.rest, link.bits());
                Extras { link: Some(link), slots, results: none, regions: none, successors: none }
            })
        });
        &mut self.extras[extras]
    }

    /// The arenas of the isolated regions that its ops hold.
    pub fn nested_arenas(&self) -> impl Iterator<Item = u32> {
        let regions = self.extras.iter().flat_map(|extras| &self.region_lists[extras.regions]);
        regions.map(|region| region.arena).filter(|&id| id != self.id).take(self.nested as usize)
    }

    #[inline(always)]
    pub fn new_result(&mut self, op: Link, index: usize, ty: Type) -> Value {
        let link = self.values.insert(|link| ValueData::new(link, ty, Owner::Op(op), index));
        Value { arena: self.id, link }
    }

    #[inline(never)]
    pub fn new_results(&mut self, op: Link, types: &[Type]) {
        let results: SmallVec<[Value; 8]> =
            types.iter().enumerate().map(|(index, &ty)| self.new_result(op, index, ty)).collect();
        self.set_results(op, &results);
    }

    #[inline]
    pub fn value_uses(&self) -> &UseLists {
        self.value_uses.get_or_init(|| self.gather_uses())
    }

    #[inline]
    pub fn is_unused(&self, value: Link) -> bool {
        self.value_uses().first(value).is_none()
    }

    #[inline]
    pub fn live_ops(&self) -> impl Iterator<Item = (Link, &OpData)> {
        let live = self.ops.records.iter().enumerate().filter(|(_, op)| op.is_alive());
        live.map(|(slot, op)| (Link::at(slot, op.bits & LAST_GENERATION), op))
    }

    /// While a pool only grows, it has the uses in the order of their age.
    #[cold]
    fn gather_uses(&self) -> UseLists {
        let (values, places) = (self.values.slots(), self.operands.items.len());
        let mut uses = UseLists::with_capacity(with_spare(values), with_spare(places));
        for (link, op) in self.live_ops() {
            uses.claim(op.operands(), link);
        }
        for (at, value) in self.operands.items.iter().enumerate() {
            if value.arena == self.id && uses.is_claimed(at) {
                uses.link(at, value.link);
            }
        }
        uses
    }

    /// Stores the operands of `op`; also says whether all their values are in this arena.
    #[inline(always)]
    #[track_caller]
    pub fn new_operands(&mut self, op: Link, values: &[Value]) -> (ListRef, bool) {
        let list = self.operands.alloc(values);
        if let Some(uses) = self.value_uses.get_mut() {
            uses.claim(list, op);
        }
        let mut are_native = true;
        for (at, &value) in list.range().zip(values) {
            are_native &= self.link_operand(at, value);
        }
        (list, are_native)
    }

    /// Puts the operand at `at` on the use list of its `value`; false if that is in another arena.
    #[inline(always)]
    #[track_caller]
    pub fn link_operand(&mut self, at: usize, value: Value) -> bool {
        if value.arena != self.id {
            return false;
        }
        if self.values.get(value.link).is_none() {
            crate::ir::handle::erased(value);
        }
        if let Some(uses) = self.value_uses.get_mut() {
            uses.link(at, value.link);
        }
        true
    }

    #[inline]
    pub fn unlink_operand(&mut self, at: usize) -> Value {
        self.value_uses();
        let value = self.operands.items[at];
        if let Some(uses) = self.value_uses.get_mut().filter(|_| value.arena == self.id) {
            uses.unlink(at, value.link);
        }
        value
    }

    #[track_caller]
    pub fn link_successor(&mut self, at: usize) {
        self.control_flow_revision += 1;
        let block = self.successors.items[at];
        if block.arena == self.id {
            if self.blocks.get(block.link).is_none() {
                crate::ir::handle::erased(block);
            }
            self.block_uses.link(at, block.link);
        }
    }

    pub fn unlink_successor(&mut self, at: usize) -> Block {
        self.control_flow_revision += 1;
        let block = self.successors.items[at];
        if block.arena == self.id {
            self.block_uses.unlink(at, block.link);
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
        let new = self.successors.replace(old, successors);
        self.block_uses.claim(new, op);
        new.range().for_each(|at| self.link_successor(at));
        self.extras_mut(op).successors = new;
    }
}
