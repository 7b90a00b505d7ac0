//! Creating ops.

use std::ops::{Deref, DerefMut};

use smallvec::SmallVec;

use crate::context::{Attribute, Location, OpInfo, Type};
use crate::ir::storage::arena::OpData;
use crate::ir::{Block, BlockPoint, Change, InsertPoint, Ir, List, Op, Region, Value};

/// All that an op is made from. Small ops need no allocation, and a state can be reused.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OpState {
    /// Its kind.
    pub info: &'static OpInfo,
    /// Where it comes from.
    pub location: Location,
    /// Its operands.
    pub operands: List<Value>,
    /// The types of its results.
    pub result_types: List<Type>,
    /// Its inherent attributes, in the order of [`OpInfo::attrs`]. Prefer
    /// [`set_attr`](Self::set_attr): the index of a slot changes when its op gains an attribute.
    pub slots: List<Option<Attribute>>,
    /// Its other attributes, as a dictionary that is not empty.
    pub discardable: Option<Attribute>,
    /// The blocks that it may branch to.
    pub successors: List<Block>,
    /// Detached regions, which the op takes over.
    pub regions: List<Region>,
}

impl OpState {
    /// The state of an op of kind `info` that has nothing yet, and whose slots are all empty.
    #[inline]
    pub fn new(info: &'static OpInfo, location: Location) -> Self {
        OpState {
            info,
            location,
            operands: List::new(),
            result_types: List::new(),
            slots: List(SmallVec::from_elem(None, info.attrs().len())),
            discardable: None,
            successors: List::new(),
            regions: List::new(),
        }
    }

    /// The state of `op`, without its regions.
    pub fn of(ir: &Ir, op: Op) -> Self {
        OpState {
            info: op.info(ir),
            location: op.location(ir),
            operands: List::from(op.operands(ir)),
            result_types: op.result_types(ir).collect(),
            slots: List::from(op.slots(ir)),
            discardable: op.discardable(ir),
            successors: List::from(op.successors(ir)),
            regions: List::new(),
        }
    }

    /// Whether it has more operands or results than an op can have.
    #[inline]
    pub(crate) fn is_too_large(&self) -> bool {
        self.operands.len().max(self.result_types.len()) > crate::ir::MOST_VALUES
    }

    /// Starts again as [`OpState::new`] does, keeping the memory.
    #[inline]
    pub fn reset(&mut self, info: &'static OpInfo, location: Location) {
        (self.info, self.location, self.discardable) = (info, location, None);
        self.operands.clear();
        self.result_types.clear();
        self.slots.clear();
        // Most have too few for a copy to pay.
        match info.attrs().len() {
            count @ ..=4 => (0..count).for_each(|_| self.slots.push(None)),
            count @ ..=64 => self.slots.extend_from_slice(&[None; 64][..count]),
            count => self.slots.0.resize(count, None),
        }
        self.successors.clear();
        self.regions.clear();
    }
}

impl Op {
    /// Creates the op that `state` describes at `point`.
    #[track_caller]
    pub fn create(ir: &mut Ir, point: InsertPoint, state: &OpState) -> Op {
        let (id, at) = point.resolve(ir);
        let (arena, journal, cx) = ir.edit_in_context(id);
        let link = arena.ops.next_link();
        let (operands, all_native) = arena.new_operands(link, &state.operands);
        let result = match state.result_types[..] {
            [ty] => Some(arena.new_result(link, 0, ty)),
            _ => None,
        };
        let slots = arena.new_slots(cx, state.info, &state.slots);
        let mut data = OpData::new(link, state.info, arena.new_location(state.location), slots);
        data.set_operands(operands);
        (data.result, data.siblings) = (result, at);
        arena.set_discardable(link, state.discardable);
        arena.ops.insert(|_| data);
        arena.link_op(link, at);
        if result.is_none() && !state.result_types.is_empty() {
            arena.new_results(link, &state.result_types);
        }
        let op = arena.op(link);
        journal.note(Change::Created(op));
        if !state.successors.is_empty() {
            arena.set_successors(link, &state.successors, journal);
        }
        if !state.regions.is_empty() {
            op.give_regions(ir, &state.regions);
        }
        if !all_native {
            ir.note_foreign_uses(op);
        }
        op
    }
}

/// Creates ops one after another at an insertion point, with a current location.
///
/// It derefs to the [`Ir`], so it can be passed wherever that is asked for.
///
/// ```
/// use xrcf_core::{builtin::UnrealizedConversionCastOp as CastOp, prelude::*};
///
/// let mut ir = Ir::new(&Context::new(Registry::new()));
/// let block = ModuleOp::new(&mut ir).body_block(&ir);
///
/// let builder = &mut Builder::at_end(&mut ir, block);
/// let size = CastOp::build().outputs([Type::INDEX]).insert(builder).outputs(builder)[0];
/// let cast = CastOp::build().inputs([size]).outputs([Type::I64]).insert(builder);
/// assert_eq!(block.last_op(&ir), Some(*cast));
/// assert!(size.has_one_use(&ir));
/// ```
#[derive(Debug)]
pub struct Builder<'ir> {
    ir: &'ir mut Ir,
    point: InsertPoint,
    location: Location,
}

impl<'ir> Builder<'ir> {
    /// A builder at `point`, whose location is unknown.
    #[inline]
    pub fn new(ir: &'ir mut Ir, point: InsertPoint) -> Self {
        Builder { ir, point, location: Location::UNKNOWN }
    }

    /// A builder just before `op`, with its location.
    #[inline]
    pub fn before(ir: &'ir mut Ir, op: Op) -> Self {
        Builder { location: op.location(ir), ir, point: InsertPoint::Before(op) }
    }

    /// A builder just after `op`, with its location.
    #[inline]
    pub fn after(ir: &'ir mut Ir, op: Op) -> Self {
        Builder { location: op.location(ir), ir, point: InsertPoint::After(op) }
    }

    /// A builder at the end of `block`, whose location is unknown.
    #[inline]
    pub fn at_end(ir: &'ir mut Ir, block: Block) -> Self {
        Builder::new(ir, InsertPoint::End(block))
    }

    /// A builder at `point` with the same location, for a detour; this one stays where it is.
    #[inline]
    pub fn at(&mut self, point: InsertPoint) -> Builder<'_> {
        Builder { ir: self.ir, point, location: self.location }
    }

    /// Calls `fill` with a builder at the end of `block`, and with the block's arguments. This one
    /// stays where it is.
    pub fn fill_block<R>(
        &mut self,
        block: Block,
        fill: impl FnOnce(&mut Builder<'_>, &[Value]) -> R,
    ) -> R {
        let arguments = SmallVec::<[Value; 8]>::from_slice(block.arguments(self));
        fill(&mut self.at(InsertPoint::End(block)), &arguments)
    }

    /// Where the next op goes.
    #[inline]
    pub fn point(&self) -> InsertPoint {
        self.point
    }

    /// Changes where the next op goes.
    #[inline]
    pub fn set_point(&mut self, point: InsertPoint) {
        self.point = point;
    }

    /// The block that the next op goes into.
    pub fn block(&self) -> Option<Block> {
        self.point.block(self.ir)
    }

    /// The location that new ops and block arguments get.
    #[inline]
    pub fn location(&self) -> Location {
        self.location
    }

    /// Changes the location that new ops and block arguments get.
    #[inline]
    pub fn set_location(&mut self, location: Location) {
        self.location = location;
    }

    /// An empty state for an op of kind `info` at the current location.
    #[inline]
    pub fn state(&self, info: &'static OpInfo) -> OpState {
        OpState::new(info, self.location)
    }

    /// Creates the op that `state` describes. The next one will follow it.
    #[inline]
    #[track_caller]
    pub fn create(&mut self, state: &OpState) -> Op {
        let op = Op::create(self.ir, self.point, state);
        self.step_over(op);
        op
    }

    #[inline]
    pub(in crate::ir) fn step_over(&mut self, op: Op) {
        if matches!(self.point, InsertPoint::After(_) | InsertPoint::Start(_)) {
            self.point = InsertPoint::After(op);
        }
    }

    /// An empty, detached region for an op of kind `info` that this builder will create.
    pub fn new_region(&mut self, info: &OpInfo) -> Region {
        Region::new(self.ir, info, self.point)
    }

    /// Creates a block at `point` with arguments of these types. The builder stays where it is.
    pub fn create_block(&mut self, point: BlockPoint, arguments: &[Type]) -> Block {
        let block = Block::create(self.ir, point);
        for &ty in arguments {
            block.add_argument(self.ir, ty, self.location);
        }
        block
    }

    /// Erases `op` as [`Op::erase`] does, but keeps the insertion point valid if it names `op`.
    #[track_caller]
    pub fn erase_op(&mut self, op: Op) {
        if let InsertPoint::Before(anchor) | InsertPoint::After(anchor) = self.point
            && anchor == op
        {
            self.point = match (op.next(self), op.block(self)) {
                (Some(next), _) => InsertPoint::Before(next),
                (None, Some(block)) => InsertPoint::End(block),
                (None, None) => InsertPoint::Detached,
            };
        }
        op.erase(self);
    }

    /// Replaces `op` as [`Op::replace`] does, but keeps the insertion point valid if it names `op`.
    #[track_caller]
    pub fn replace_op(&mut self, op: Op, values: &[Value]) {
        op.replace_all_uses(self, values);
        self.erase_op(op);
    }

    /// Replaces `op` by the results of `new`, as [`Builder::replace_op`] does.
    #[track_caller]
    pub fn replace_op_with(&mut self, op: Op, new: Op) {
        let values = SmallVec::<[Value; 4]>::from_slice(new.results(self));
        self.replace_op(op, &values);
    }
}

/// A [`Builder`], or what derefs to one, such as a `Rewriter`.
///
/// A function that takes `&mut impl AsBuilder` lets its other arguments read the IR through the same
/// variable, which the coercion to `&mut Builder` would forbid.
pub trait AsBuilder<'ir> {
    /// The builder.
    fn as_builder(&mut self) -> &mut Builder<'ir>;
}

impl<'ir> AsBuilder<'ir> for Builder<'ir> {
    #[inline]
    fn as_builder(&mut self) -> &mut Builder<'ir> {
        self
    }
}

impl<'ir, T: DerefMut<Target: AsBuilder<'ir>>> AsBuilder<'ir> for T {
    #[inline]
    fn as_builder(&mut self) -> &mut Builder<'ir> {
        (**self).as_builder()
    }
}

impl Deref for Builder<'_> {
    type Target = Ir;
    #[inline]
    fn deref(&self) -> &Ir {
        self.ir
    }
}

impl DerefMut for Builder<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Ir {
        self.ir
    }
}
