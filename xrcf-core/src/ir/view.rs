//! An op with its handle checked once, for the loops that visit every op.

use super::storage::arena::{Arena, OpData, Owner};
use super::{Block, Dominance, Ir, Op, Region, Value};
use crate::context::{Attribute, OpInfo, Type};

#[derive(Clone, Copy)]
pub struct OpView<'ir> {
    pub op: Op,
    ir: &'ir Ir,
    arena: &'ir Arena,
    data: &'ir OpData,
}

impl Op {
    #[inline(always)]
    #[track_caller]
    pub(crate) fn view(self, ir: &Ir) -> OpView<'_> {
        let (arena, data) = ir.op(self);
        OpView { op: self, ir, arena, data }
    }
}

impl Value {
    /// Its [defining op](Self::defining_op).
    #[inline(always)]
    pub(crate) fn defining_view(self, ir: &Ir) -> Option<OpView<'_>> {
        let (arena, data) = ir.value(self);
        let Owner::Op(link) = data.owner() else { return None };
        Some(OpView { op: Op { arena: self.arena, link }, ir, arena, data: &arena.ops[link] })
    }
}

impl Region {
    /// The ops in this isolated region, in no useful order, and perhaps some that are detached.
    #[inline]
    pub(crate) fn stored_ops(self, ir: &Ir) -> impl Iterator<Item = OpView<'_>> {
        let arena = ir.arena_of(self);
        arena.live_ops().map(move |(link, data)| OpView { op: arena.op(link), ir, arena, data })
    }

    /// The types of the values that this isolated region defines, in no useful order.
    #[inline]
    pub(crate) fn stored_types(self, ir: &Ir) -> impl Iterator<Item = Type> {
        ir.arena_of(self).values.iter().map(|value| value.ty)
    }
}

#[cold]
fn foreign_type(ir: &Ir, value: Value) -> Type {
    value.ty(ir)
}

impl<'ir> OpView<'ir> {
    #[inline(always)]
    pub fn info(&self) -> &'static OpInfo {
        self.data.info
    }

    #[inline(always)]
    pub fn next(&self) -> Option<Self> {
        let link = self.data.siblings.next?;
        Some(Self { op: Op { link, ..self.op }, data: &self.arena.ops[link], ..*self })
    }

    #[inline(always)]
    pub fn parent_region(&self) -> Option<Region> {
        let block = self.arena.lists[self.data.siblings.parent?].block;
        self.arena.blocks[block].siblings.parent.map(|link| Region { arena: self.op.arena, link })
    }

    #[inline(always)]
    pub fn parent(&self) -> Option<Op> {
        self.arena.regions[self.parent_region()?.link].parent
    }

    #[inline(always)]
    pub fn operands(&self) -> &'ir [Value] {
        &self.arena.operands[self.data.operands()]
    }

    #[inline(always)]
    pub fn operand_count(&self) -> usize {
        self.data.operands().len as usize
    }

    #[inline(always)]
    pub fn results(&self) -> &'ir [Value] {
        self.arena.results_of(self.data)
    }

    #[inline(always)]
    pub fn regions(&self) -> &'ir [Region] {
        self.arena.regions_of(self.data)
    }

    /// Whether none of its results is used.
    #[inline(always)]
    pub fn is_unused(&self) -> bool {
        self.results().iter().all(|value| self.arena.is_unused(value.link))
    }

    #[inline(always)]
    pub fn successor_count(&self) -> usize {
        self.arena.successors_of(self.data).len as usize
    }

    #[inline(always)]
    pub fn successors(&self) -> &'ir [Block] {
        &self.arena.successors[self.arena.successors_of(self.data)]
    }

    /// The position of the first successor that is not a live block of its own region.
    #[inline]
    pub fn stray_successor(&self) -> Option<usize> {
        let (arena, region) = (self.arena, self.parent_region().map(|region| region.link));
        self.successors().iter().position(|block| {
            let data = arena.blocks.get(block.link).filter(|_| block.arena == arena.id);
            data.is_none_or(|data| data.siblings.parent != region)
        })
    }

    /// The dictionary of the attributes that are not inherent.
    #[inline(always)]
    pub fn discardable(&self) -> Option<Attribute> {
        self.ir
            .header_overlay(self.op)
            .map_or_else(|| self.arena.discardable_of(self.op.link), |header| header.discardable)
    }

    /// Its slots, and the dictionary of its other attributes.
    #[inline(always)]
    pub fn attributes(&self) -> (&'ir [Option<Attribute>], Option<Attribute>) {
        match self.ir.header_overlay(self.op) {
            Some(header) => (&header.slots, header.discardable),
            None => {
                (self.arena.slots_of(self.ir, self.data), self.arena.discardable_of(self.op.link))
            }
        }
    }

    /// The number that the context has given its slots, if they are interned.
    #[inline(always)]
    pub fn shared_slots(&self) -> Option<u32> {
        self.arena.shared_slots(self.data).filter(|_| self.ir.header_overlay(self.op).is_none())
    }

    /// The type of one of its operands or results.
    #[inline(always)]
    pub fn type_of(&self, value: Value) -> Type {
        // A value cannot be erased while an op uses it.
        if value.arena == self.op.arena {
            self.arena.values[value.link].ty
        } else {
            foreign_type(self.ir, value)
        }
    }

    /// The types of its operands and results.
    #[inline(always)]
    pub fn types(self) -> impl Iterator<Item = Type> + 'ir {
        self.operands().iter().chain(self.results()).map(move |&value| self.type_of(value))
    }

    /// The op that defines one of its operands.
    #[inline(always)]
    pub fn definer_of(&self, value: Value) -> Option<Self> {
        if value.arena != self.op.arena {
            return value.defining_view(self.ir);
        }
        let Owner::Op(link) = self.arena.values[value.link].owner() else { return None };
        Some(Self { op: Op { link, ..self.op }, data: &self.arena.ops[link], ..*self })
    }

    /// Whether all its operands are defined in its own isolated region, and dominate it, provided that
    /// the first block of each pair that this adds to `assumed` dominates the second. If so, `types`
    /// now holds their types.
    #[inline(always)]
    pub fn operands_dominate(
        &self,
        dominance: &mut Dominance,
        assumed: &mut Vec<(Block, Block)>,
        types: &mut Vec<Type>,
    ) -> bool {
        types.clear();
        for &value in self.operands() {
            let data = self.arena.values.get(value.link).filter(|_| value.arena == self.op.arena);
            let Some(data) = data else { return false };
            types.push(data.ty);
            if self.comes_after(data.owner(), assumed) != Some(true)
                && !self.is_dominated_by(value, dominance)
            {
                return false;
            }
        }
        true
    }

    #[cold]
    fn is_dominated_by(&self, value: Value, dominance: &mut Dominance) -> bool {
        dominance.value_dominates(self.ir, value, self.op)
    }

    /// Dominance by the links inside the arena. It knows nothing of graph regions.
    #[inline(always)]
    fn comes_after(&self, owner: Owner, assumed: &mut Vec<(Block, Block)>) -> Option<bool> {
        let (arena, mut user) = (self.arena, self.data);
        let (list, order) = match owner {
            Owner::Op(op) => (arena.ops[op].siblings.parent?, i64::from(arena.ops[op].order)),
            Owner::Block(block) => (arena.blocks[block].list, -1),
            Owner::Placeholder => return None,
        };
        while user.siblings.parent != Some(list) {
            let (above, below) =
                (arena.lists[list].block, arena.lists[user.siblings.parent?].block);
            let (place, region) =
                (arena.blocks[above].siblings, arena.blocks[below].siblings.parent?);
            if place.parent == Some(region) {
                let pair = (arena.block(above), arena.block(below));
                if place.prev.is_some() && assumed.last() != Some(&pair) {
                    assumed.push(pair);
                }
                return Some(true);
            }
            let parent = arena.regions[region].parent.filter(|parent| parent.arena == arena.id)?;
            user = &arena.ops[parent.link];
        }
        Some(order < i64::from(user.order))
    }
}
