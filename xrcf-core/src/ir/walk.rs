//! Walks over nested ops, without recursion.

use smallvec::SmallVec;

use super::storage::Link;
use super::storage::arena::Arena;
use super::{Block, Ir, Op, Region, RegionMap};

/// One step of a [`Walk`].
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum Visit {
    /// An op, before its regions.
    Enter(Op),
    /// A region, before its blocks: the place before or between the regions of an op.
    Region(Region),
    /// A block, before its ops.
    Block(Block),
    /// An op, after its regions.
    Exit(Op),
}

/// An op that the walk is inside of.
#[derive(Clone, Debug)]
struct Frame {
    op: Op,
    regions_done: usize,
    next_block: Option<Block>,
    next_op: Option<Op>,
}

/// A cursor over an op and all that it holds. It does not borrow the IR between steps.
///
/// The op just visited may be changed or erased. Ops that are inserted right beside it are not
/// visited, and the op that follows it must not be erased. To stop, just drop the walk.
#[derive(Clone, Debug)]
pub struct Walk {
    root: Option<Op>,
    frames: SmallVec<[Frame; 4]>,
    last: Option<Visit>,
    backwards: bool,
}

impl Walk {
    /// A walk that starts by entering `root`.
    pub fn new(root: Op) -> Self {
        Walk { root: Some(root), frames: SmallVec::new(), last: None, backwards: false }
    }

    /// A walk that takes regions, blocks and ops from last to first.
    pub fn backwards(root: Op) -> Self {
        Walk { backwards: true, ..Walk::new(root) }
    }

    /// Takes the next step.
    #[inline]
    pub fn next(&mut self, ir: &Ir) -> Option<Visit> {
        self.last = self.step(ir);
        self.last
    }

    /// Goes on to the next op that is entered: parents come before what they hold.
    #[inline]
    pub fn next_pre_order(&mut self, ir: &Ir) -> Option<Op> {
        loop {
            if let Visit::Enter(op) = self.next(ir)? {
                return Some(op);
            }
        }
    }

    /// Goes on to the next op that is left: parents come after what they hold.
    #[inline]
    pub fn next_post_order(&mut self, ir: &Ir) -> Option<Op> {
        loop {
            if let Visit::Exit(op) = self.next(ir)? {
                return Some(op);
            }
        }
    }

    /// Leaves out what the op, region or block just visited holds. An op is then not exited either.
    pub fn skip(&mut self) {
        self.last = None;
    }

    /// How many ops of the walk hold what was just visited.
    pub fn depth(&self) -> usize {
        self.frames.len()
    }

    /// The ops of the walk that hold what was just visited, innermost first.
    pub fn ancestors(&self) -> impl ExactSizeIterator<Item = Op> {
        self.frames.iter().rev().map(|frame| frame.op)
    }

    #[inline]
    fn step(&mut self, ir: &Ir) -> Option<Visit> {
        let backwards = self.backwards;
        match (self.last, self.frames.last_mut()) {
            (Some(Visit::Enter(op)), _) if op.is_alive(ir) => {
                if op.regions(ir).is_empty() {
                    return Some(Visit::Exit(op));
                }
                self.frames.push(Frame { op, regions_done: 0, next_block: None, next_op: None });
            }
            (Some(Visit::Region(region)), Some(frame)) => {
                frame.next_block = from_end(region.blocks(ir), backwards);
            }
            (Some(Visit::Block(block)), Some(frame)) if block.is_alive(ir) => {
                frame.next_op = from_end(block.ops(ir), backwards);
            }
            _ => {}
        }
        let Some(frame) = self.frames.last_mut() else { return self.root.take().map(Visit::Enter) };
        if let Some(op) = frame.next_op {
            frame.next_op = if backwards { op.prev(ir) } else { op.next(ir) };
            return Some(Visit::Enter(op));
        }
        if let Some(block) = frame.next_block {
            frame.next_block = if backwards { block.prev(ir) } else { block.next(ir) };
            return Some(Visit::Block(block));
        }
        let regions = frame.op.regions(ir);
        if frame.regions_done < regions.len() {
            frame.regions_done += 1;
            let index =
                if backwards { regions.len() - frame.regions_done } else { frame.regions_done - 1 };
            return Some(Visit::Region(regions[index]));
        }
        self.frames.pop().map(|frame| Visit::Exit(frame.op))
    }
}

fn from_end<I: DoubleEndedIterator>(mut items: I, backwards: bool) -> Option<I::Item> {
    if backwards { items.next_back() } else { items.next() }
}

/// Ops in the order of the text. Quicker than a [`Walk`], since the IR cannot change meanwhile.
struct PreOrder<'ir> {
    ir: &'ir Ir,
    next: Option<(&'ir Arena, Link)>,
    /// Where to go on once `next` runs off the end of its block, innermost last.
    later: SmallVec<[(&'ir Arena, Place); 8]>,
    enters_isolated: bool,
}

#[derive(Clone, Copy)]
enum Place {
    /// This op, and those after it.
    Op(Link),
    /// This block, and those after it.
    Block(Link),
}

impl<'ir> PreOrder<'ir> {
    fn inside(ir: &'ir Ir, regions: &[Region]) -> Self {
        let mut walk = PreOrder { ir, next: None, later: SmallVec::new(), enters_isolated: true };
        walk.descend(regions);
        walk
    }

    #[inline(never)]
    fn descend(&mut self, regions: &[Region]) {
        if let Some((arena, next)) = self.next.take() {
            self.later.push((arena, Place::Op(next)));
        }
        for &region in regions.iter().rev() {
            let (arena, data) = self.ir.region(region);
            if let Some(entry) = data.blocks.first {
                self.later.push((arena, Place::Block(entry)));
            }
        }
    }

    /// The op that comes after the end of a block.
    #[inline(never)]
    fn resume(&mut self) -> Option<(&'ir Arena, Link)> {
        loop {
            let (arena, block) = match self.later.pop()? {
                (arena, Place::Op(op)) => return Some((arena, op)),
                (arena, Place::Block(block)) => (arena, &arena.blocks[block]),
            };
            if let Some(next) = block.siblings.next {
                self.later.push((arena, Place::Block(next)));
            }
            if let Some(first) = block.ops.first {
                return Some((arena, first));
            }
        }
    }
}

impl Iterator for PreOrder<'_> {
    type Item = Op;
    #[inline(always)]
    fn next(&mut self) -> Option<Op> {
        let (arena, link) = match self.next {
            Some(next) => next,
            None => self.resume()?,
        };
        let data = &arena.ops[link];
        self.next = data.siblings.next.map(|next| (arena, next));
        let regions = arena.regions_of(data);
        if regions.first().is_some_and(|region| self.enters_isolated || region.arena == arena.id) {
            self.descend(regions);
        }
        Some(arena.op(link))
    }
}

impl Op {
    /// This op and all that it holds, in the order of the text. Use a [`Walk`] to change the IR
    /// on the way, or for another order.
    pub fn walk(self, ir: &Ir) -> impl Iterator<Item = Op> {
        std::iter::once(self).chain(PreOrder::inside(ir, self.regions(ir)))
    }

    /// The ops that it holds, in the order of the text, without the inside of those that are
    /// isolated from above. This is what a pass that runs function by function works on.
    pub fn walk_local(self, ir: &Ir) -> impl Iterator<Item = Op> {
        PreOrder { enters_isolated: false, ..PreOrder::inside(ir, self.regions(ir)) }
    }

    /// Those of its regions, and of its [local](Op::walk_local) ops, that have more than one block.
    pub(crate) fn branching_regions(self, ir: &Ir) -> Vec<Region> {
        if !self.info(ir).flags().is_isolated_from_above() {
            let inner = self.walk_local(ir).flat_map(|op| op.regions(ir));
            let local = self.regions(ir).iter().chain(inner).filter(|it| it.arena == self.arena);
            return local.copied().filter(|region| region.blocks(ir).nth(1).is_some()).collect();
        }
        // The few regions of a function are quicker to look at than its ops.
        let (mut found, mut attached) = (Vec::new(), RegionMap::new());
        for &body in self.regions(ir) {
            let regions = ir.arena_of(body).regions.iter();
            for data in regions.filter(|data| data.blocks.first != data.blocks.last) {
                let region = data.link.map(|link| Region { link, ..body });
                found.extend(region.filter(|it| it.is_inside(ir, body, &mut attached)));
            }
        }
        found
    }

    /// Whether an op inside it may be isolated from above. For one that is itself, this is exact.
    pub(crate) fn holds_isolated(self, ir: &Ir) -> bool {
        self.regions(ir).iter().any(|&region| ir.arena_of(region).nested != 0)
    }

    /// The outermost ops inside it that are isolated from above and have regions.
    pub fn isolated_children(self, ir: &Ir) -> Vec<Op> {
        if !self.holds_isolated(ir) {
            return Vec::new();
        }
        let is_isolated =
            |op: &Op| op.regions(ir).first().is_some_and(|region| region.arena != op.arena);
        self.walk_local(ir).filter(is_isolated).collect()
    }
}

impl Region {
    /// Whether it is `outer`, or is inside it. `known` keeps the answers for the regions on the way.
    fn is_inside(self, ir: &Ir, outer: Region, known: &mut RegionMap<bool>) -> bool {
        let (mut next, mut passed) = (Some(self), SmallVec::<[Region; 8]>::new());
        while let Some(region) = next.filter(|&it| it != outer && !known.contains_key(it)) {
            passed.push(region);
            next = region.parent_region(ir);
        }
        let answer = next.is_some_and(|region| region == outer || known[region]);
        known.extend(passed.into_iter().map(|region| (region, answer)));
        answer
    }

    /// All ops that it holds, nested ones too, in the order of the text.
    pub fn walk(self, ir: &Ir) -> impl Iterator<Item = Op> {
        PreOrder::inside(ir, &[self])
    }
}
