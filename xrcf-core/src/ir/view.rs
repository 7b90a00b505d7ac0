//! An op with its handle checked once, for the loops that visit every op.

use super::storage::arena::{Arena, OpData, Owner};
use super::{Dominance, Ir, Op, Region, Value};
use crate::context::{Attribute, OpInfo, Type};

#[derive(Clone, Copy)]
pub(crate) struct OpView<'ir> {
    pub op: Op,
    ir: &'ir Ir,
    arena: &'ir Arena,
    data: &'ir OpData,
}

impl Op {
    #[inline]
    #[track_caller]
    pub(crate) fn view(self, ir: &Ir) -> OpView<'_> {
        let (arena, data) = ir.op(self);
        OpView { op: self, ir, arena, data }
    }
}

impl<'ir> OpView<'ir> {
    #[inline]
    pub fn info(&self) -> &'static OpInfo {
        self.data.info
    }

    #[inline]
    pub fn next(&self) -> Option<Op> {
        self.data.siblings.next.map(|link| self.arena.op(link))
    }

    #[inline]
    pub fn operands(&self) -> &'ir [Value] {
        &self.arena.operands[self.data.operands()]
    }

    #[inline]
    pub fn results(&self) -> &'ir [Value] {
        self.arena.results_of(self.data)
    }

    /// Its operands and its results, if it has neither regions nor successors.
    #[inline(always)]
    pub fn values_of_leaf(&self) -> Option<(&'ir [Value], &'ir [Value])> {
        let operands = &self.arena.operands[self.data.operands()];
        if self.data.extras().is_none() {
            return Some((operands, self.data.result.as_slice()));
        }
        (self.regions().is_empty() && self.successor_count() == 0)
            .then(|| (operands, self.results()))
    }

    #[inline]
    pub fn regions(&self) -> &'ir [Region] {
        self.arena.regions_of(self.data)
    }

    #[inline]
    pub fn successor_count(&self) -> usize {
        self.arena.successors_of(self.data).len as usize
    }

    /// The dictionary of the attributes that are not inherent.
    #[inline(always)]
    pub fn discardable(&self) -> Option<Attribute> {
        self.ir.header_overlay(self.op).map_or(self.data.discardable, |header| header.discardable)
    }

    /// Its slots, and the dictionary of its other attributes.
    #[inline(always)]
    pub fn attributes(&self) -> (&'ir [Option<Attribute>], Option<Attribute>) {
        match self.ir.header_overlay(self.op) {
            Some(header) => (&header.slots, header.discardable),
            None => (self.arena.slots_of(self.ir, self.data), self.data.discardable),
        }
    }

    /// The type of one of its operands or results.
    #[inline(always)]
    pub fn type_of(&self, value: Value) -> Type {
        match self.arena.values.get(value.link) {
            Some(data) if value.arena == self.op.arena => data.ty,
            _ => self.foreign_type(value),
        }
    }

    /// The types of its operands and results.
    #[inline(always)]
    pub fn types(self) -> impl Iterator<Item = Type> + 'ir {
        self.operands().iter().chain(self.results()).map(move |&value| self.type_of(value))
    }

    #[cold]
    fn foreign_type(&self, value: Value) -> Type {
        value.ty(self.ir)
    }

    /// Whether all its operands are defined in its own isolated region, and dominate it.
    #[inline(always)]
    pub fn operands_dominate(&self, dominance: &mut Dominance) -> bool {
        for &value in self.operands() {
            let data = self.arena.values.get(value.link).filter(|_| value.arena == self.op.arena);
            let Some(data) = data else { return false };
            if self.comes_after(data.owner(), dominance) != Some(true)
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
    #[inline]
    fn comes_after(&self, owner: Owner, dominance: &mut Dominance) -> Option<bool> {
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
                let region = Region { arena: arena.id, link: region };
                let (above, below) = (arena.block(above), arena.block(below));
                return Some(
                    place.prev.is_none() || dominance.tree(self.ir, region).dominates(above, below),
                );
            }
            let parent = arena.regions[region].parent.filter(|parent| parent.arena == arena.id)?;
            user = &arena.ops[parent.link];
        }
        Some(order < i64::from(user.order))
    }
}
