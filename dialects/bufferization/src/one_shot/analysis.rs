//! Decides for each write whether it may go to the buffer of its operand.

use std::ops::Range;

use xrcf_core::ir::{BlockMap, BlockSet, OpMap, OpSet, ValueMap};
use xrcf_core::prelude::*;
use xrcf_core::types::MemRefType;

use super::buffers::{Buffers, Place, Time, View};
use super::functions::Functions;
use super::{BoundaryLayout, OneShotBufferize, Plan};
use crate::bufferizer::is_tensor;
use crate::flow::{Event, Operand, branching, has_branches, is_opaque_exit, mark_live};
use crate::interface::Relation;
use crate::{Access, Bufferizable, Contents, ToTensorOp};

pub(super) struct Analysis<'a> {
    pub ir: &'a Ir,
    pub unit: Op,
    pub functions: &'a Functions,
    options: &'a OneShotBufferize,
    pub now: Time,
    /// When each op is entered and left.
    pub times: OpMap<Range<Time>>,
    block_ends: BlockMap<Time>,
    /// The ops that run at most one of their regions, once.
    pub conditionals: OpSet,
    /// Whether a branch passes a tensor. A buffer that was handed to a block argument cannot be
    /// followed, so then every use counts as a read.
    passes_to_blocks: bool,
    /// For each open block, the time after it that does not follow from it.
    skipped: Vec<Range<Time>>,
    pub buffers: Buffers,
    places: ValueMap<Place>,
    /// The memref that each view is a part of.
    pub views: ValueMap<Value>,
    /// For each such memref, the tensors that lie in it and may still be read.
    pub borrowed: ValueMap<Vec<ToTensorOp>>,
    pub plan: Plan,
    /// For each return so far, the argument that each of its operands is, if any.
    pub returns: Vec<(Op, Vec<Option<usize>>)>,
    /// The position and the type of the argument that each view is.
    pub argument_views: std::collections::HashMap<View, (usize, Type)>,
}

pub(super) fn analyze(
    ir: &Ir,
    unit: Op,
    events: &[Event],
    functions: &mut Functions,
    options: &OneShotBufferize,
) -> Result<Plan> {
    let mut analysis = Analysis {
        ir,
        unit,
        functions,
        options,
        now: 0,
        times: OpMap::new(),
        block_ends: BlockMap::new(),
        conditionals: OpSet::new(),
        passes_to_blocks: false,
        skipped: Vec::new(),
        buffers: Buffers::default(),
        places: ValueMap::new(),
        views: ValueMap::new(),
        borrowed: ValueMap::new(),
        plan: Plan {
            unknown_is_dense: options.unknown_type_conversion == Some(BoundaryLayout::Identity),
            ..Plan::default()
        },
        returns: Vec::new(),
        argument_views: Default::default(),
    };
    analysis.number(events)?;
    for (now, &event) in (1..).zip(events) {
        analysis.now = now;
        match event {
            Event::Enter(op) => analysis.enter(op)?,
            Event::Exit(op) => analysis.leave_regions(op),
            Event::Start(block) => analysis.start(block),
            Event::End(_) => _ = analysis.skipped.pop(),
        }
    }
    let summary = analysis.summarize();
    let plan = analysis.plan;
    functions.finish(unit, summary);
    Ok(plan)
}

impl Analysis<'_> {
    /// Times start at 1, so that 0 is before everything.
    fn number(&mut self, events: &[Event]) -> Result {
        let ir = self.ir;
        for (now, &event) in (1..).zip(events) {
            match event {
                Event::Enter(op) => {
                    self.times.insert(op, now..now);
                    let stays_inside =
                        |(from, edge): &(Op, Edge<'_>)| *from != op && edge.target.is_some();
                    let runs_once = match branching(ir, op) {
                        Some(branching) => {
                            let blocks = op.regions(ir).iter().flat_map(|it| it.blocks(ir));
                            let mut ends = blocks.filter_map(|block| block.last_op(ir));
                            !branching.all_edges(ir).iter().any(stays_inside)
                                && !ends.any(|end| is_opaque_exit(ir, end))
                        }
                        None => op.is::<xrcf_scf::InParallelOp>(ir),
                    };
                    if runs_once && op.cast::<dyn LoopLike>(ir).is_none() {
                        self.conditionals.insert(op);
                    }
                    verify_elements(ir, op, op.results(ir))?;
                }
                Event::Exit(op) => self.times[op].end = now,
                Event::Start(block) => {
                    let has_tensors = block.arguments(ir).iter().any(|&it| is_tensor(ir, it));
                    self.passes_to_blocks |= has_tensors && !block.is_entry(ir);
                    verify_elements(
                        ir,
                        block.parent(ir).unwrap_or(self.unit),
                        block.arguments(ir),
                    )?;
                }
                Event::End(block) => _ = self.block_ends.insert(block, now),
            }
        }
        Ok(())
    }

    fn start(&mut self, block: Block) {
        let (ir, after) = (self.ir, self.block_ends[block] + 1);
        let parent = block.parent(ir).expect("xrcf bug: a block of a function has no op");
        let is_branching = block.region(ir).is_some_and(|region| has_branches(ir, region));
        // A tensor that other blocks need is read at the end of this one as well.
        let end = match self.times.get(parent) {
            None => Time::MAX,
            Some(times) if is_branching || self.conditionals.contains(parent) => times.end,
            Some(_) => after,
        };
        self.skipped.push(after..end);
        if parent == self.unit && block.is_entry(ir) {
            return self.define_arguments(block);
        }
        for &argument in block.arguments(ir) {
            if is_tensor(ir, argument) && !self.places.contains_key(argument) {
                let contents =
                    if block.is_entry(ir) { Contents::ReadOnly } else { Contents::Computed };
                let place = self.buffers.fresh(contents, self.now);
                // A branch may have passed any buffer, so it is not known to be new.
                self.buffers.class(place).since = 0;
                self.define(argument, place);
            }
        }
    }

    pub fn place(&mut self, value: Value) -> Place {
        let now = self.now;
        *self.places.get_or_insert_with(value, || self.buffers.fresh(Contents::ReadOnly, now))
    }

    /// Says where `value` lies, and adds its reads to that class.
    pub fn define(&mut self, value: Value, place: Place) {
        let ir = self.ir;
        self.places.insert(value, place);
        if place.is_undefined && !self.passes_to_blocks {
            return;
        }
        let (home, mut live_in) = (value.region(ir), BlockSet::new());
        for at in value.uses(ir) {
            let access = self.access(at.op, at.index);
            let Some(times) = self.times.get(at.op).cloned() else { continue };
            if !(access.reads || (access.writes && self.passes_to_blocks)) {
                continue;
            }
            let except = access.inserted.map(|(source, slice)| {
                self.buffers.slice(ir, place.view, &slice, at.op.operand(ir, source))
            });
            self.buffers.add_read(place, times.start, except);
            // The op may still be reading while the ops inside it write.
            if !at.op.regions(ir).is_empty()
                && !self.is_control_flow(at.op)
                && access.argument.is_none()
            {
                self.buffers.add_read(place, times.end, None);
            }
            let mut inner = at.op;
            while let Some(block) = inner.block(ir) {
                mark_live(ir, value, block, &mut live_in, |predecessor| {
                    self.buffers.add_read(place, self.block_ends[predecessor], None);
                });
                let Some(outer) = block.parent(ir).filter(|_| block.region(ir) != home) else {
                    break;
                };
                // The next round reads it again.
                if let Some(times) =
                    self.times.get(outer).filter(|_| !self.conditionals.contains(outer))
                {
                    self.buffers.add_read(place, times.end, None);
                }
                inner = outer;
            }
        }
    }

    fn is_control_flow(&self, op: Op) -> bool {
        branching(self.ir, op).is_some() && op.cast::<dyn Bufferizable>(self.ir).is_none()
    }

    fn access(&self, op: Op, operand: usize) -> Access {
        match op.cast::<dyn Bufferizable>(self.ir) {
            Some(op) => op.access(self.ir, operand),
            None => self.functions.access(self.ir, op, operand).unwrap_or(Access::READ),
        }
    }

    fn enter(&mut self, op: Op) -> Result {
        let ir = self.ir;
        if self.is_control_flow(op) {
            self.enter_regions(op);
            return Ok(());
        }
        self.protect_borrowed(op);
        if !op.operands(ir).iter().chain(op.results(ir)).any(|&value| is_tensor(ir, value)) {
            return Ok(());
        }
        let parent = op.parent(ir).filter(|_| op.info(ir).flags().is_return_like());
        if op.cast::<dyn Bufferizable>(ir).is_some() || self.functions.is_call(op) {
            self.apply_accesses(op);
        } else if let Some(branch) = op.cast::<dyn BranchOp>(ir) {
            self.branch(branch);
        } else if parent.is_some_and(|parent| self.plan.slots.contains_key(parent)) {
            // The op around it sees to its operands, once it knows them all.
        } else if parent == Some(self.unit) && self.functions.converts(self.unit) {
            self.return_from_function(op);
        } else {
            self.keep_on_tensors(op, parent == Some(self.unit))?;
        }
        Ok(())
    }

    fn keep_on_tensors(&mut self, op: Op, is_return: bool) -> Result {
        let ir = self.ir;
        if !(self.options.allow_unknown_ops || is_return || op.cast::<dyn CallLike>(ir).is_some()) {
            return Err(op.error(
                ir,
                match op.cast::<dyn Elementwise>(ir) {
                    Some(_) => "works on tensors; run `convert-elementwise-to-linalg` first",
                    None => "works on tensors, but does not implement `Bufferizable`",
                },
            ));
        }
        self.plan.unknown.insert(op);
        for &operand in op.operands(ir).iter().filter(|&&operand| is_tensor(ir, operand)) {
            let place = self.place(operand);
            self.buffers.class(place).is_writable = false;
        }
        Ok(())
    }

    /// Whether `op` may write to `place` now, as far as other ops are concerned.
    pub fn may_write(&mut self, op: Op, place: Place, is_precise: bool) -> bool {
        !self.is_read_after(op, place, is_precise.then_some(place.view))
            && self.buffers.class(place).is_writable
            && !self.options.copy_before_write
    }

    /// Whether an op that can follow `op` reads the `written` part of the class of `place`.
    pub fn is_read_after(&mut self, op: Op, place: Place, written: Option<View>) -> bool {
        // What is read when the op ends is read by itself, or by ops inside it that count already.
        let end = self.times[op].end;
        self.skipped.push(end..end + 1);
        let is_read = self.buffers.is_read_later(place, written, self.now, &self.skipped);
        self.skipped.pop();
        is_read
    }

    /// Gives an operand a buffer of its own.
    pub fn copy(&mut self, (op, index): Operand, needs_elements: bool) -> Place {
        let is_undefined = self.place(op.operand(self.ir, index)).is_undefined;
        self.plan.copies.insert((op, index), needs_elements && !is_undefined);
        self.buffers.fresh(Contents::Computed, self.now)
    }

    fn apply_accesses(&mut self, op: Op) {
        let ir = self.ir;
        let mut operands: Vec<Option<(Place, Access)>> = Vec::new();
        for (index, &value) in op.operands(ir).iter().enumerate() {
            operands
                .push(is_tensor(ir, value).then(|| (self.place(value), self.access(op, index))));
        }
        // Only operands in one buffer can clash, and an op may have thousands.
        let mut by_buffer = Vec::new();
        for (index, operand) in operands.iter().enumerate() {
            by_buffer.extend(operand.as_ref().map(|it| (self.buffers.id(it.0), index)));
        }
        by_buffer.sort_unstable();
        for index in 0..operands.len() {
            if let Some(&(place, _)) = operands[index].as_ref().filter(|it| it.1.writes) {
                let id = self.buffers.id(place);
                let from = by_buffer.partition_point(|it| it.0 < id);
                let rivals = by_buffer[from..].iter().take_while(|it| it.0 == id).map(|it| it.1);
                self.decide_write(op, index, rivals, &mut operands);
            }
        }
        let mut results: Vec<Option<Place>> = vec![None; op.results(ir).len()];
        for (mut place, access) in operands.iter().flatten().cloned() {
            place.is_undefined &= !access.writes;
            if access.escapes {
                let class = self.buffers.class(place);
                (class.is_writable, class.escapes) = (false, true);
                if !access.writes {
                    self.buffers.add_read(place, Time::MAX, None);
                }
            }
            if let Some(argument) = access.argument {
                self.share(op, place, argument);
            }
            let Some((result, relation)) = access.result else { continue };
            place.view = match relation {
                Relation::Same => place.view,
                Relation::Part(slice) => {
                    self.buffers.slice(ir, place.view, &slice, op.result(ir, result))
                }
                Relation::Within => self.buffers.new_view(Some(place.view)),
            };
            results[result] =
                Some(results[result].map_or(place, |it| self.buffers.either(it, place)));
        }
        let bufferizable = op.cast::<dyn Bufferizable>(ir);
        for (index, &result) in op.results(ir).iter().enumerate().filter(|it| is_tensor(ir, *it.1))
        {
            let contents = bufferizable.map_or(Contents::Computed, |op| op.contents(ir, index));
            let mut place =
                results[index].unwrap_or_else(|| self.buffers.fresh(contents, self.now));
            if self.functions.may_return_any_argument(op) {
                place = operands
                    .iter()
                    .flatten()
                    .fold(place, |it, other| self.buffers.either(it, other.0));
            }
            self.buffers.class(place).is_lent |=
                op.get::<ToTensorOp>(ir).is_some_and(|op| op.restrict(ir));
            self.define(result, place);
        }
    }

    fn decide_write(
        &mut self,
        op: Op,
        index: usize,
        rivals: impl Iterator<Item = usize>,
        operands: &mut [Option<(Place, Access)>],
    ) {
        let ir = self.ir;
        let Some((place, access)) = operands[index].clone() else { return };
        let source = access.inserted.as_ref().and_then(|(source, slice)| {
            let target = self.buffers.slice(ir, place.view, slice, op.operand(ir, *source));
            Some((*source, operands[*source].as_ref()?.0, target))
        });
        if source.is_some_and(|(_, source, target)| source.view == target) {
            self.plan.in_place.insert(op);
            return;
        }
        let bufferizable = op.cast::<dyn Bufferizable>(ir);
        let mut is_safe = access.is_forced() || self.may_write(op, place, true);
        for at in rivals.filter(|&at| at != index && source.is_none_or(|source| source.0 != at)) {
            let Some((other, how)) = operands[at].as_ref().filter(|_| is_safe) else { break };
            let is_in_step = || {
                other.view == place.view
                    && bufferizable.is_some_and(|it| it.is_in_step(ir, at, index))
            };
            // A later write has yet to be decided, and will give way to this one.
            let clashes = if how.writes { at < index } else { how.reads && !is_in_step() };
            is_safe = !clashes || self.buffers.id(*other) != self.buffers.id(place);
        }
        let mut move_to_copy = |analysis: &mut Self, at: usize, needs_elements: bool| {
            let copy = analysis.copy((op, at), needs_elements);
            operands[at].iter_mut().for_each(|operand| operand.0 = copy);
        };
        if !is_safe {
            return move_to_copy(self, index, access.reads);
        }
        self.buffers.class(place).is_written = true;
        // The source is the smaller of the two, so it is the one to move out of the way.
        if let Some((at, source, _)) = source
            && (self.buffers.id(source) == self.buffers.id(place)
                || (access.is_forced() && self.buffers.class(source).is_shared))
        {
            move_to_copy(self, at, true);
        }
    }

    /// Lends the buffer at `place` to the body of a parallel loop, as `argument`.
    fn share(&mut self, op: Op, place: Place, argument: Value) {
        let end = self.times[op].end;
        self.buffers.add_read(place, end, None);
        let shared = self.buffers.fresh(Contents::Borrowed, self.now);
        self.buffers.class(shared).is_shared = true;
        // Only insertions may change the result.
        if !argument.uses(self.ir).any(|at| self.access(at.op, at.index).is_forced()) {
            self.buffers.add_read(shared, end, None);
        }
        self.define(argument, shared);
    }
}

fn verify_elements(ir: &Ir, op: Op, values: &[Value]) -> Result {
    for ty in values.iter().filter(|&&value| is_tensor(ir, value)).map(|value| value.ty(ir)) {
        let fits = MemRefType::can_hold(ir, ty.element_or_self(ir));
        ensure!(fits, op, ir, "has a '{}', whose elements no memref can hold", ty.display(ir));
    }
    Ok(())
}
