//! Where ops and blocks sit: insertion points, the linked lists, and the order of ops in a block.

use super::owner::Journal;
use super::storage::arena::{Arena, BlockData, Ends, OpData, Siblings};
use super::storage::{Link, Slab};
use super::{Block, Change, Ir, Op, Region};

/// A place for an op.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum InsertPoint {
    /// Just before an op.
    Before(Op),
    /// Just after an op.
    After(Op),
    /// Before all ops of a block.
    Start(Block),
    /// After all ops of a block.
    End(Block),
    /// Outside any block, as a top-level module is.
    Detached,
}

/// A place for a block.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum BlockPoint {
    /// Just before a block.
    Before(Block),
    /// Just after a block.
    After(Block),
    /// As the entry block of a region.
    Start(Region),
    /// After all blocks of a region.
    End(Region),
}

impl InsertPoint {
    /// The block that this place is in.
    pub fn block(self, ir: &Ir) -> Option<Block> {
        match self {
            InsertPoint::Before(op) | InsertPoint::After(op) => op.block(ir),
            InsertPoint::Start(block) | InsertPoint::End(block) => Some(block),
            InsertPoint::Detached => None,
        }
    }

    /// The arena, and the neighbours that an op gets here.
    #[inline(always)]
    #[track_caller]
    pub(super) fn resolve(self, ir: &mut Ir) -> (u32, Siblings) {
        match self {
            InsertPoint::Before(op) => (op.arena, ir.op(op).1.siblings.before(op.link)),
            InsertPoint::After(op) => (op.arena, ir.op(op).1.siblings.after(op.link)),
            InsertPoint::Start(block) => {
                let data = ir.block(block).1;
                (block.arena, data.ops.start(data.list))
            }
            InsertPoint::End(block) => {
                let data = ir.block(block).1;
                (block.arena, data.ops.end(data.list))
            }
            InsertPoint::Detached => (ir.top_level_arena(), Siblings::default()),
        }
    }
}

impl BlockPoint {
    #[track_caller]
    pub(super) fn resolve(self, ir: &Ir) -> (u32, Siblings) {
        match self {
            BlockPoint::Before(at) => (at.arena, ir.block(at).1.siblings.before(at.link)),
            BlockPoint::After(at) => (at.arena, ir.block(at).1.siblings.after(at.link)),
            BlockPoint::Start(at) => (at.arena, ir.region(at).1.blocks.start(at.link)),
            BlockPoint::End(at) => (at.arena, ir.region(at).1.blocks.end(at.link)),
        }
    }
}

impl Siblings {
    #[inline]
    #[track_caller]
    fn before(self, anchor: Link) -> Siblings {
        assert!(self.parent.is_some(), "nothing can be placed before a detached op or block");
        Siblings { next: Some(anchor), ..self }
    }

    #[inline]
    #[track_caller]
    fn after(self, anchor: Link) -> Siblings {
        assert!(self.parent.is_some(), "nothing can be placed after a detached op or block");
        Siblings { prev: Some(anchor), ..self }
    }

    /// Whether these are the neighbours of a place right beside `link`.
    pub(super) fn touches(self, link: Link) -> bool {
        self.prev == Some(link) || self.next == Some(link)
    }
}

impl Ends {
    #[inline]
    fn start(self, parent: Link) -> Siblings {
        Siblings { parent: Some(parent), prev: None, next: self.first }
    }

    #[inline]
    fn end(self, parent: Link) -> Siblings {
        Siblings { parent: Some(parent), prev: self.last, next: None }
    }
}

/// A record that sits in a doubly linked list.
pub(super) trait Node {
    fn siblings(&self) -> Siblings;
    fn siblings_mut(&mut self) -> &mut Siblings;
}

macro_rules! nodes {
    ($($record:ty),*) => {$(
        impl Node for $record {
            #[inline]
            fn siblings(&self) -> Siblings {
                self.siblings
            }
            #[inline]
            fn siblings_mut(&mut self) -> &mut Siblings {
                &mut self.siblings
            }
        }
    )*};
}
nodes!(OpData, BlockData);

/// Makes the neighbours in `at` point forwards to `next` and backwards to `prev`.
#[inline]
fn splice<T: Node>(
    nodes: &mut Slab<T>,
    ends: &mut Ends,
    at: Siblings,
    next: Option<Link>,
    prev: Option<Link>,
) {
    match at.prev {
        Some(before) => nodes[before].siblings_mut().next = next,
        None => ends.first = next,
    }
    match at.next {
        Some(after) => nodes[after].siblings_mut().prev = prev,
        None => ends.last = prev,
    }
}

/// The links of a list, from either end.
pub(super) struct List<'a, T> {
    pub nodes: &'a Slab<T>,
    pub rest: Ends,
}

impl<T> Clone for List<'_, T> {
    fn clone(&self) -> Self {
        List { nodes: self.nodes, rest: self.rest }
    }
}

impl<T: Node> Iterator for List<'_, T> {
    type Item = Link;
    #[inline]
    fn next(&mut self) -> Option<Link> {
        let link = self.rest.first?;
        match self.rest.last == Some(link) {
            true => self.rest = Ends::default(),
            false => self.rest.first = self.nodes[link].siblings().next,
        }
        Some(link)
    }
}

impl<T: Node> DoubleEndedIterator for List<'_, T> {
    #[inline]
    fn next_back(&mut self) -> Option<Link> {
        let link = self.rest.last?;
        match self.rest.first == Some(link) {
            true => self.rest = Ends::default(),
            false => self.rest.last = self.nodes[link].siblings().prev,
        }
        Some(link)
    }
}

/// Leaves room before the first op of a block, where constants are hoisted to.
const FIRST_ORDER: i64 = 1 << 28;
const APPEND_GAP: i64 = 256;
/// Small, so that a row of ops built at one place fits between two old ones.
const INSERT_GAP: i64 = 16;

impl Arena {
    #[inline(always)]
    pub(super) fn attach_op(&mut self, op: Link, at: Siblings) {
        self.ops[op].siblings = at;
        if at.parent.is_some() {
            self.note_if_branch(op);
        }
        self.link_op(op, at);
    }

    /// Links in `op`, whose record has the neighbours `at` already.
    #[inline(always)]
    pub(super) fn link_op(&mut self, op: Link, at: Siblings) {
        let Some(list) = at.parent else { return };
        let block = self.lists[list].block;
        // It takes a number between those of its neighbours; where none is left, they make way.
        let order_of = |link: Option<Link>| link.map(|link| i64::from(self.ops[link].order));
        let (order, anchor) = match (order_of(at.prev), order_of(at.next)) {
            (None, None) => (FIRST_ORDER, -1),
            (Some(prev), None) => (prev + APPEND_GAP.min((i64::from(u32::MAX) - prev) / 2), prev),
            (None, Some(next)) => (next - INSERT_GAP.min(next / 2), next),
            (Some(prev), Some(next)) => (prev + INSERT_GAP.min((next - prev) / 2), prev),
        };
        self.ops[op].order = order as u32;
        splice(&mut self.ops, &mut self.blocks[block].ops, at, Some(op), Some(op));
        if order == anchor {
            self.spread_orders(op);
        }
        debug_assert!(
            at.prev.is_none_or(|prev| self.ops[prev].order < self.ops[op].order)
                && at.next.is_none_or(|next| self.ops[op].order < self.ops[next].order),
            "xrcf bug: the numbers of a block's ops do not rise"
        );
    }

    #[inline]
    fn note_if_branch(&mut self, op: Link) {
        self.control_flow_revision += u64::from(self.ops[op].extras().is_some());
    }

    /// Renumbers the smallest aligned range around `op` that is sparse enough. Allowing larger
    /// ranges less density keeps insertion logarithmic, amortised, whatever the pattern.
    #[cold]
    fn spread_orders(&mut self, op: Link) {
        let (mut first, mut last, mut count) = (op, op, 1_u64);
        let mut allowed = 1.0;
        for bits in 1..=u32::BITS {
            let size = 1_u64 << bits;
            let low = u64::from(self.ops[op].order) & !(size - 1);
            let inside =
                |link: &Link| (low..low + size).contains(&u64::from(self.ops[*link].order));
            while let Some(prev) = self.ops[first].siblings.prev.filter(inside) {
                (first, count) = (prev, count + 1);
            }
            while let Some(next) = self.ops[last].siblings.next.filter(inside) {
                (last, count) = (next, count + 1);
            }
            allowed *= 1.7;
            let step = size / (count + 1);
            if bits == u32::BITS || (step >= 4 && count as f64 <= allowed) {
                let mut at = first;
                for position in 1..=count {
                    self.ops[at].order = (low + position * step) as u32;
                    at = self.ops[at].siblings.next.unwrap_or(at);
                }
                return;
            }
        }
    }

    #[inline]
    pub(super) fn detach_op(&mut self, op: Link, journal: &mut Journal) {
        let at = std::mem::take(&mut self.ops[op].siblings);
        if let Some(list) = at.parent {
            let block = self.lists[list].block;
            self.note_if_branch(op);
            splice(&mut self.ops, &mut self.blocks[block].ops, at, at.next, at.prev);
            journal.note(Change::OpRemoved(self.block(block)));
        }
    }

    /// Moves `op` and all after it from the block `head` to the empty block `tail`.
    pub(super) fn split_ops(&mut self, head: Link, op: Link, tail: Link) {
        let Ends { first, last } = self.blocks[head].ops;
        let prev = self.ops[op].siblings.prev.take();
        if let Some(prev) = prev {
            self.ops[prev].siblings.next = None;
        }
        self.blocks[head].ops = Ends { first: prev.and(first), last: prev };
        self.blocks[tail].ops = Ends { first: Some(op), last };

        // Ops name their list and not their block, so the longer part can keep its list.
        let ops_of = |block: Link| List { nodes: &self.ops, rest: self.blocks[block].ops };
        let shorter_len = ops_of(head).zip(ops_of(tail)).count();
        let shorter = if ops_of(tail).nth(shorter_len).is_none() { tail } else { head };
        if shorter == head {
            let (full, fresh) = (self.blocks[head].list, self.blocks[tail].list);
            (self.blocks[head].list, self.lists[fresh].block) = (fresh, head);
            (self.blocks[tail].list, self.lists[full].block) = (full, tail);
        }
        let mut next = self.blocks[shorter].ops.first;
        while let Some(op) = next {
            self.ops[op].siblings.parent = Some(self.blocks[shorter].list);
            next = self.ops[op].siblings.next;
        }
    }

    /// Gives each of two blocks the ops of the other.
    pub(super) fn swap_ops(&mut self, a: Link, b: Link) {
        let contents = [a, b].map(|block| (self.blocks[block].list, self.blocks[block].ops));
        for (block, (list, ops)) in [b, a].into_iter().zip(contents) {
            (self.blocks[block].list, self.blocks[block].ops) = (list, ops);
            self.lists[list].block = block;
        }
        self.control_flow_revision += 1;
    }

    pub(super) fn attach_block(&mut self, block: Link, at: Siblings) {
        self.control_flow_revision += 1;
        self.blocks[block].siblings = at;
        if let Some(region) = at.parent {
            splice(
                &mut self.blocks,
                &mut self.regions[region].blocks,
                at,
                Some(block),
                Some(block),
            );
        }
    }

    pub(super) fn detach_block(&mut self, block: Link) {
        self.control_flow_revision += 1;
        let at = std::mem::take(&mut self.blocks[block].siblings);
        if let Some(region) = at.parent {
            splice(&mut self.blocks, &mut self.regions[region].blocks, at, at.next, at.prev);
        }
    }
}
