//! Control flow, as masks of pixels.

use xrcf_core::params::AttrRef;
use xrcf_core::prelude::*;
use xrcf_llvm::metadata::{LoopAnnotationAttr, LoopUnrollAttr};
use xrcf_scf as scf;

use super::function::Lowering;
use super::memory::Place;
use crate::calc::Lane;
use crate::ops::{
    BreakOp, CallOp, ContinueOp, DiscardOp, IfOp, LoopKind, LoopOp, ReturnOp, SequenceOp, SwitchOp,
    YieldOp, evaluates_rhs_if,
};
use crate::types::Element;
use crate::{Scalar, StateLayout};

const ALL: Lane = Lane::Constant(Scalar::Bool(true));
const NONE: Lane = Lane::Constant(Scalar::Bool(false));

/// The masks that collect the pixels which branch, for the nearest statements that they can leave.
#[derive(Clone, Default)]
pub struct Exits {
    broken: Option<Place>,
    continued: Option<Place>,
}

/// A block that is to be lowered.
pub struct Task {
    pub source: Block,
    /// The code goes before this op.
    pub end: Op,
    pub active: Lane,
    pub exits: Exits,
    /// Where the value that it yields goes.
    pub result: Option<Place>,
}

/// The block that a builder has given to a region of `op`.
fn entry(ir: &Ir, op: Op, region: usize) -> Block {
    op.region(ir, region).entry(ir).expect("xrcf bug: a region was built without its block")
}

impl Lowering<'_> {
    pub fn fill(&mut self, task: Task) -> Result {
        self.emit.builder.set_point(InsertPoint::Before(task.end));
        (self.active, self.exits) = (task.active, task.exits);
        for op in task.source.ops(self.ir()).collect::<Vec<_>>() {
            let location = op.location(self.ir());
            self.emit.builder.set_location(location);
            if let Some(end) = op.get::<YieldOp>(self.ir()) {
                self.hand_over(end.value(self.ir()), task.result.as_ref());
            } else {
                self.statement(op)?;
            }
        }
        self.store_mask(&self.survivors.clone(), self.active);
        Ok(())
    }

    fn statement(&mut self, op: Op) -> Result {
        let ir = self.ir();
        if let Some(sequence) = op.get::<SequenceOp>(ir) {
            self.active = self.run(sequence.body(ir), self.active, None);
        } else if let Some(selection) = op.get::<IfOp>(ir) {
            self.selection(selection);
        } else if let Some(needs_rhs) = evaluates_rhs_if(ir, op) {
            self.short_circuit(op, needs_rhs);
        } else if let Some(repeated) = op.get::<LoopOp>(ir) {
            self.repeat(repeated);
        } else if let Some(switch) = op.get::<SwitchOp>(ir) {
            self.switch(switch);
        } else if let Some(call) = op.get::<CallOp>(ir) {
            self.call(call);
        } else if let Some(exit) = op.get::<ReturnOp>(ir) {
            self.hand_over(exit.value(ir), self.result.clone().as_ref());
            self.branch(None);
        } else if op.is::<BreakOp>(ir) {
            self.branch(self.exits.broken.clone());
        } else if op.is::<ContinueOp>(ir) {
            self.branch(self.exits.continued.clone());
        } else if op.is::<DiscardOp>(ir) {
            // The pixels run on, as their neighbours may need them for derivatives.
            self.collect(&self.discarded(), self.active);
        } else {
            return self.expression(op);
        }
        Ok(())
    }

    fn discarded(&self) -> Place {
        Place::new(self.state, StateLayout::DISCARDED)
    }

    fn load_mask(&mut self, place: &Place) -> Lane {
        self.emit.load(place, &[Element::Bool])[0]
    }

    fn store_mask(&mut self, place: &Place, mask: Lane) {
        self.emit.store(place, &[mask], ALL);
    }

    /// A new mask in memory. It is set here, as this code may run many times.
    fn new_mask(&mut self, mask: Lane) -> Place {
        let place = self.emit.allocate(1);
        self.store_mask(&place, mask);
        place
    }

    fn both(&mut self, a: Lane, b: Lane) -> Lane {
        self.emit.apply([a, b], |[a, b]| a & b)
    }

    fn either(&mut self, a: Lane, b: Lane) -> Lane {
        self.emit.apply([a, b], |[a, b]| a | b)
    }

    fn without(&mut self, a: Lane, b: Lane) -> Lane {
        self.emit.apply([a, b], |[a, b]| a & !b)
    }

    /// The pixels of `mask`, and those that `place` has collected.
    fn joined(&mut self, mask: Lane, place: &Place) -> Lane {
        let collected = self.load_mask(place);
        self.either(mask, collected)
    }

    fn collect(&mut self, place: &Place, mask: Lane) {
        let all = self.joined(mask, place);
        self.store_mask(place, all);
    }

    /// The running pixels stop, and wait in `exit`.
    fn branch(&mut self, exit: Option<Place>) {
        if let Some(exit) = exit {
            self.collect(&exit, self.active);
        }
        self.active = NONE;
    }

    fn hand_over(&mut self, value: Option<Value>, place: Option<&Place>) {
        if let Some((value, place)) = value.zip(place) {
            self.emit.store(place, &self.values[value], self.active);
        }
    }

    /// Runs `region` for the pixels of `mask`, and returns those that reach its end.
    fn run(&mut self, region: Region, mask: Lane, result: Option<&Place>) -> Lane {
        let Some(source) = region.entry(self.ir()) else { return mask };
        let survivors = self.survivors.clone();
        self.store_mask(&survivors, NONE);
        let (is_wanted, builder) = (self.emit.any(mask), &mut self.emit.builder);
        let guard = scf::IfOp::build().condition(is_wanted).insert(builder);
        let block = entry(builder, *guard, 0);
        let end = *scf::YieldOp::build().insert(&mut builder.at(InsertPoint::End(block)));
        self.tasks.push(Task {
            source,
            end,
            active: mask,
            exits: self.exits.clone(),
            result: result.cloned(),
        });
        self.load_mask(&survivors)
    }

    fn selection(&mut self, op: IfOp) {
        let (condition, result) =
            (self.values[op.condition(self.ir())][0], self.allocate_result(*op));
        let (chosen, others) =
            (self.both(self.active, condition), self.without(self.active, condition));
        let chosen = self.run(op.then(self.ir()), chosen, result.as_ref());
        let others = self.run(op.otherwise(self.ir()), others, result.as_ref());
        self.active = self.either(chosen, others);
        self.load_result(*op, result);
    }

    fn short_circuit(&mut self, op: Op, needs_rhs: bool) {
        let lhs = self.values[op.operand(self.ir(), 0)][0];
        let result = self.new_mask(lhs);
        let (holds, fails) = (self.both(self.active, lhs), self.without(self.active, lhs));
        let (open, decided) = if needs_rhs { (holds, fails) } else { (fails, holds) };
        let open = self.run(op.region(self.ir(), 0), open, Some(&result));
        self.active = self.either(open, decided);
        self.load_result(op, Some(result));
    }

    /// Iterates while any pixel does that has not been discarded.
    fn repeat(&mut self, op: LoopOp) {
        let entering = self.run(op.init(self.ir()), self.active, None);
        let (looping, broken) = (self.new_mask(entering), self.new_mask(NONE));
        let builder = &mut self.emit.builder;
        let (after, lowered) = (builder.point(), scf::WhileOp::build().insert(builder));
        if op.unroll(builder) {
            let (mut unroll, mut hints) =
                (LoopUnrollAttr::default(), LoopAnnotationAttr::default());
            unroll.full = Some(true);
            hints.unroll = Some(AttrRef::new(builder, unroll));
            let hints = hints.intern(builder);
            lowered.set_attr(builder, "loop_annotation", hints);
        }
        let [iteration, back_edge] = [0, 1].map(|it| entry(builder, *lowered, it));
        scf::YieldOp::build().insert(&mut builder.at(InsertPoint::End(back_edge)));
        builder.set_point(InsertPoint::End(iteration));

        let tests_first = op.kind(self.ir()) != LoopKind::DoWhile;
        let (mut mask, continued) = (self.load_mask(&looping), self.new_mask(NONE));
        if tests_first {
            mask = self.test(op, mask, &broken);
        }
        let exits = Exits { broken: Some(broken.clone()), continued: Some(continued.clone()) };
        let outer = std::mem::replace(&mut self.exits, exits);
        mask = self.run(op.body(self.ir()), mask, None);
        self.exits = outer;
        mask = self.joined(mask, &continued);
        mask = self.run(op.step(self.ir()), mask, None);
        if !tests_first {
            mask = self.test(op, mask, &broken);
        }
        self.store_mask(&looping, mask);
        let discarded = self.load_mask(&self.discarded());
        let alive = self.without(mask, discarded);
        let again = self.emit.any(alive);
        scf::ConditionOp::build().condition(again).insert(&mut self.emit.builder);

        self.emit.builder.set_point(after);
        // Those still in the loop have been discarded, and run on for their neighbours.
        let left = self.load_mask(&broken);
        self.active = self.joined(left, &looping);
    }

    /// The pixels of `mask` for which the loop's condition holds. The others go to `broken`.
    fn test(&mut self, op: LoopOp, mask: Lane, broken: &Place) -> Lane {
        let answer = self.new_mask(ALL);
        let mask = self.run(op.condition(self.ir()), mask, Some(&answer));
        let holds = self.load_mask(&answer);
        let leaving = self.without(mask, holds);
        self.collect(broken, leaving);
        self.both(mask, holds)
    }

    fn switch(&mut self, op: SwitchOp) {
        let selector = self.values[op.selector(self.ir())][0];
        let (mut unmatched, mut cases) = (self.active, Vec::new());
        for case in op.cases(self.ir()).collect::<Vec<_>>() {
            let label = case.label(self.ir()).map(|label| Lane::Constant(label.scalars[0]));
            let matched = label.map(|label| {
                let matches = self.emit.apply([selector, label], |[a, b]| a.equals(b));
                unmatched = self.without(unmatched, matches);
                self.both(self.active, matches)
            });
            cases.push((case.body(self.ir()), matched));
        }
        let broken = self.new_mask(NONE);
        let outer = self.exits.broken.replace(broken.clone());
        let mut falling = NONE;
        for (body, matched) in cases {
            let entering = matched.unwrap_or_else(|| std::mem::replace(&mut unmatched, NONE));
            let mask = self.either(falling, entering);
            falling = self.run(body, mask, None);
        }
        self.exits.broken = outer;
        let unbroken = self.either(falling, unmatched);
        self.active = self.joined(unbroken, &broken);
    }
}
