//! Values and their uses.

use super::storage::arena::{Owner, ValueData};
use super::{Block, Change, Ir, Op, Region, Value};
use crate::context::{Location, Type};

/// What defines a value.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum Definition {
    /// It is the result of this op at this index.
    Result(Op, usize),
    /// It is the argument of this block at this index.
    Argument(Block, usize),
    /// It stands in for a value that is not defined yet.
    Placeholder,
}

/// One operand of an op.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct Use {
    /// The user.
    pub op: Op,
    /// The position among its operands.
    pub index: usize,
}

/// One successor of an op.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct BlockUse {
    /// The op that branches.
    pub op: Op,
    /// The position among its successors.
    pub index: usize,
}

impl Value {
    /// A stand-in for a value that ops in or near `block` use before it is defined.
    /// [`Value::resolve_placeholder`] replaces it.
    pub fn placeholder(ir: &mut Ir, block: Block, ty: Type) -> Value {
        let values = &mut ir.edit_block(block).0.values;
        let link = values.insert(|link| ValueData::new(link, ty, Owner::Placeholder, 0));
        Value { arena: block.arena, link }
    }

    /// Makes the users of this placeholder use `value`, and erases the placeholder.
    #[track_caller]
    pub fn resolve_placeholder(self, ir: &mut Ir, value: Value) {
        assert_eq!(self.definition(ir), Definition::Placeholder, "{self:?} is not a placeholder");
        self.replace_all_uses(ir, value);
        ir.arena_mut(self.arena).values.remove(self.link);
    }

    /// Its type.
    #[inline]
    pub fn ty(self, ir: &Ir) -> Type {
        ir.value(self).1.ty
    }

    /// Changes its type in place.
    #[inline]
    pub fn set_type(self, ir: &mut Ir, ty: Type) {
        if self.ty(ir) == ty {
            return;
        }
        let (arena, journal) = ir.edit(self.arena);
        arena.values[self.link].ty = ty;
        match arena.values[self.link].owner() {
            Owner::Op(op) => journal.note(Change::Modified(arena.op(op))),
            Owner::Block(block) => journal.note(Change::Block(arena.block(block))),
            Owner::Placeholder => {}
        }
    }

    /// What defines it.
    #[inline]
    pub fn definition(self, ir: &Ir) -> Definition {
        let (arena, data) = ir.value(self);
        match data.owner() {
            Owner::Op(op) => Definition::Result(arena.op(op), data.index()),
            Owner::Block(block) => Definition::Argument(arena.block(block), data.index()),
            Owner::Placeholder => Definition::Placeholder,
        }
    }

    /// The op that it is a result of.
    #[inline]
    pub fn defining_op(self, ir: &Ir) -> Option<Op> {
        match ir.value(self).1.owner() {
            Owner::Op(link) => Some(Op { arena: self.arena, link }),
            _ => None,
        }
    }

    /// Its position among the results of its op, or the arguments of its block.
    #[inline]
    pub fn index(self, ir: &Ir) -> usize {
        ir.value(self).1.index()
    }

    /// The block that it is an argument of, or that holds its op.
    #[inline]
    pub fn block(self, ir: &Ir) -> Option<Block> {
        let (arena, data) = ir.value(self);
        match data.owner() {
            Owner::Op(op) => arena.block_of(&arena.ops[op]),
            Owner::Block(block) => Some(arena.block(block)),
            Owner::Placeholder => None,
        }
    }

    /// The region that it is defined in.
    #[inline]
    pub fn region(self, ir: &Ir) -> Option<Region> {
        self.block(ir)?.region(ir)
    }

    /// The location of its op, or its own if it is a block argument.
    pub fn location(self, ir: &Ir) -> Location {
        match self.definition(ir) {
            Definition::Result(op, _) => op.location(ir),
            Definition::Argument(block, index) => {
                let (arena, data) = ir.block(block);
                arena.locations[data.argument_locations][index]
            }
            Definition::Placeholder => Location::UNKNOWN,
        }
    }

    /// Changes what [`Value::location`] gives.
    pub fn set_location(self, ir: &mut Ir, location: Location) {
        match self.definition(ir) {
            Definition::Result(op, _) => op.set_location(ir, location),
            Definition::Argument(block, index) => {
                let arena = ir.arena_mut(self.arena);
                arena.locations[arena.blocks[block.link].argument_locations][index] = location;
            }
            Definition::Placeholder => {}
        }
    }

    /// Its uses, newest first. A pipeline of passes leaves them in another order, the same on each run.
    #[inline]
    pub fn uses(self, ir: &Ir) -> impl Iterator<Item = Use> + Clone {
        let arena = ir.value(self).0;
        arena.value_uses().of(self.link).map(|(at, op)| Use {
            op: arena.op(op),
            index: at - arena.ops[op].operands().start as usize,
        })
    }

    /// The op of each of its uses; one that uses it twice comes twice.
    #[inline]
    pub fn users(self, ir: &Ir) -> impl Iterator<Item = Op> + Clone {
        let arena = ir.value(self).0;
        arena.value_uses().of(self.link).map(|(_, op)| arena.op(op))
    }

    /// Whether nothing uses it.
    #[inline]
    pub fn is_unused(self, ir: &Ir) -> bool {
        ir.value(self).0.is_unused(self.link)
    }

    /// Whether exactly one operand uses it.
    #[inline]
    pub fn has_one_use(self, ir: &Ir) -> bool {
        self.users(ir).take(2).count() == 1
    }

    /// Whether `op` is outside the region, isolated from above, that holds this value, or the reverse.
    #[inline]
    pub(crate) fn is_isolated_from(self, op: Op) -> bool {
        self.arena != op.arena
    }

    /// Makes all its users use `new` instead.
    #[inline]
    #[track_caller]
    pub fn replace_all_uses(self, ir: &mut Ir, new: Value) {
        self.replace_uses_if(ir, new, |_, _| true);
    }

    /// Its uses by a set of ops, which is given both as a test and as a list. Whichever is
    /// shorter is searched, the list or the value's uses, so that asking often stays linear.
    pub fn uses_among(
        self,
        ir: &Ir,
        is_among: impl Fn(Op) -> bool,
        ops: impl IntoIterator<Item = Op>,
    ) -> Vec<Use> {
        let (mut by_uses, mut by_ops, mut ops) = (Vec::new(), Vec::new(), ops.into_iter());
        for at in self.uses(ir) {
            let Some(op) = ops.next() else { return by_ops };
            let operands = op.operands(ir).iter().enumerate();
            by_ops.extend(
                operands.filter(|used| *used.1 == self).map(|(index, _)| Use { op, index }),
            );
            by_uses.extend(is_among(at.op).then_some(at));
        }
        by_uses
    }

    /// Makes each use that `filter` accepts use `new` instead.
    #[track_caller]
    pub fn replace_uses_if(
        self,
        ir: &mut Ir,
        new: Value,
        mut filter: impl FnMut(&Ir, Use) -> bool,
    ) {
        if self == new {
            return;
        }
        let mut next = ir.value(self).0.value_uses().first(self.link);
        while let Some(at) = next {
            let arena = ir.value(self).0;
            let (owner, after) = arena.value_uses().follow(at);
            let (op, index) = (arena.op(owner), at - arena.ops[owner].operands().start as usize);
            if filter(ir, Use { op, index }) {
                op.set_operand(ir, index, new);
            }
            next = after;
        }
        if !ir.foreign_users.is_empty() {
            self.replace_foreign_uses(ir, new, &mut filter);
        }
    }

    #[cold]
    fn replace_foreign_uses(
        self,
        ir: &mut Ir,
        new: Value,
        filter: &mut dyn FnMut(&Ir, Use) -> bool,
    ) {
        for op in ir.foreign_users.remove(self).unwrap_or_default() {
            if !op.is_alive(ir) {
                continue;
            }
            for index in 0..op.operands(ir).len() {
                if op.operand(ir, index) == self && filter(ir, Use { op, index }) {
                    op.set_operand(ir, index, new);
                }
            }
            ir.note_foreign_uses(op);
        }
    }
}
