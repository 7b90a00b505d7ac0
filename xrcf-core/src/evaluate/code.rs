//! A function, made ready to run: a flat list of steps over numbered values.
//!
//! The regions of an op that says where control goes become jumps, so only calls and ops that run
//! their own regions take the stack of the host.

use super::evaluator::{Action, Kernel, Kind};
use super::last_uses::LastUses;
use super::{Evaluator, Val};
use crate::context::Attribute;
use crate::interfaces::{Bound, BranchOp, CallLike, Callee, Edge, LoopLike, RegionBranchOp};
use crate::ir::{BlockMap, Ir, List, Op, OpMap, Region, SymbolTables, Value, ValueSet};
use crate::num::Int;
use crate::types::FunctionType;

#[derive(Default)]
pub(super) struct Code<'a> {
    /// The position of a value here is its slot in a frame.
    pub slots: ValueSet,
    pub steps: Vec<Step<'a>>,
    /// The first step of each block.
    pub starts: BlockMap<usize>,
    /// The step after each op that has regions.
    ends: OpMap<usize>,
    pub last_uses: LastUses,
}

pub(super) struct Step<'a> {
    pub op: Op,
    /// The slot of the first result; the others follow it.
    pub result: usize,
    pub work: Work<'a>,
}

pub(super) enum Work<'a> {
    Constant(Val),
    Elementwise(Kernel<'a>, [u32; 3]),
    General(Action<'a>),
    /// A terminator that may choose one of its successors, and otherwise ends as the last field says.
    Ending(Action<'a>, Vec<Jump>, Box<Work<'a>>),
    Call(Target, List<Source>),
    Jump(Jump),
    /// By an `i1` in a slot: the jumps for false and for true.
    Either(usize, Box<[Jump; 2]>),
    /// A branch or an edge of a region that is asked for each time.
    Choose,
    Count(Box<Loop>),
    /// Returns these to whatever has started the region.
    Leave(List<Source>),
    Unsupported(&'static str),
}

pub(super) enum Target {
    Function(Op),
    Slot(usize),
}

/// A value that is passed on.
#[derive(Clone, Copy)]
pub(super) struct Source {
    pub slot: u32,
    /// Whether nothing reads it afterwards, so that it can be moved.
    pub is_last: bool,
}

pub(super) struct Jump {
    pub step: usize,
    pub copies: List<(Source, u32)>,
}

/// The test at the start or at the end of a counted loop.
pub(super) struct Loop {
    pub counter: usize,
    /// Where the counter starts, if this is the first test.
    pub lower: Option<Limit>,
    pub upper: Limit,
    pub step: Limit,
    pub is_unsigned: bool,
    pub body: Jump,
    pub exit: Jump,
}

pub(super) enum Limit {
    Constant(Val),
    Slot(usize),
}

impl<'a> Code<'a> {
    pub fn new(ir: &'a Ir, body: Region, symbols: &mut SymbolTables) -> Self {
        let (mut code, mut ops) = (Code::default(), Vec::new());
        let mut blocks: Vec<_> = body.blocks(ir).rev().collect();
        while let Some(block) = blocks.pop() {
            code.starts.insert(block, ops.len());
            code.slots.extend(block.arguments(ir).iter().copied());
            for op in block.ops(ir) {
                ops.push((op, false));
                code.slots.extend(op.results(ir).iter().copied());
                if !op.regions(ir).is_empty() {
                    code.ends.insert(op, ops.len());
                    blocks.extend(op.regions(ir).iter().flat_map(|region| region.blocks(ir)));
                }
            }
            if !block.last_op(ir).is_some_and(|last| last.info(ir).flags().is_terminator()) {
                ops.extend(block.parent(ir).map(|parent| (parent, true)));
            }
        }
        code.last_uses = LastUses::new(ir, body, &code.slots);
        let step = |(op, is_end): (Op, bool)| Step {
            op,
            result: op.results(ir).first().and_then(|&it| code.slots.position(it)).unwrap_or(0),
            work: if is_end { code.open_end(ir, op) } else { code.work(ir, op, symbols) },
        };
        code.steps = ops.into_iter().map(step).collect();
        code
    }

    #[inline]
    pub fn slot(&self, value: Value) -> usize {
        self.slots.position(value).expect("misused API: the value is not of the running function")
    }

    /// For an op with one to three operands. The first stands in for those that it lacks.
    pub fn operand_slots(&self, ir: &Ir, op: Op) -> [u32; 3] {
        let operands = op.operands(ir);
        [0, 1, 2].map(|at| self.slot(*operands.get(at).unwrap_or(&operands[0])) as u32)
    }

    fn source(&self, user: Op, value: Value) -> Source {
        Source { slot: self.slot(value) as u32, is_last: self.last_uses.contains(user, value) }
    }

    fn sources(&self, user: Op, values: &[Value]) -> List<Source> {
        values.iter().map(|&value| self.source(user, value)).collect()
    }

    fn work(&self, ir: &'a Ir, op: Op, symbols: &mut SymbolTables) -> Work<'a> {
        if !op.operands(ir).iter().all(|&operand| self.slots.contains(operand)) {
            return Work::Unsupported("uses a value from outside its function");
        }
        let is_terminator = op.info(ir).flags().is_terminator();
        match Evaluator::of(ir, op).map(|evaluator| evaluator.kind) {
            Some(Kind::Elementwise(kernel)) => {
                kernel.check_arity(ir, op);
                Work::Elementwise(kernel, self.operand_slots(ir, op))
            }
            Some(Kind::General(action)) if is_terminator => {
                let mut jumps = Vec::new();
                if let Some(branch) = op.cast::<dyn BranchOp>(ir) {
                    branch.visit_successor_operands(ir, &mut |index, values| {
                        jumps.push(self.branch(ir, op, index, values));
                    });
                }
                Work::Ending(action, jumps, Box::new(self.ending(ir, op)))
            }
            Some(Kind::General(action)) => Work::General(action),
            None if is_terminator && op.cast::<dyn CallLike>(ir).is_some() => {
                Work::Unsupported(NO_MEANING)
            }
            None if is_terminator => self.ending(ir, op),
            None => self
                .constant(ir, op, symbols)
                .or_else(|| self.call(ir, op, symbols))
                .or_else(|| op.cast::<dyn RegionBranchOp>(ir).map(|_| self.flow(ir, op)))
                .unwrap_or(Work::Unsupported(NO_MEANING)),
        }
    }

    fn constant(&self, ir: &'a Ir, op: Op, symbols: &mut SymbolTables) -> Option<Work<'a>> {
        let (attr, result) = (op.constant(ir)?, op.result(ir, 0));
        let ty = result.ty(ir);
        if ty.is::<FunctionType>(ir)
            && let Some(function) = symbols.lookup(ir, op, attr)
        {
            return Some(Work::Constant(Val::Function(function)));
        }
        if !attr.is_elements(ir) {
            return Val::from_attr(ir, attr, ty).map(Work::Constant);
        }
        // It may be huge, so it is written out only if the program gets here.
        Some(Work::General(Box::new(move |machine| {
            let value = machine.once(op, |machine| machine.constant(attr, ty))?;
            machine.set(result, value);
            Ok(())
        })))
    }

    fn call(&self, ir: &Ir, op: Op, symbols: &mut SymbolTables) -> Option<Work<'a>> {
        let call = op.cast::<dyn CallLike>(ir)?;
        let target = match call.call_target(ir) {
            Callee::Symbol(name) => Target::Function(symbols.lookup(ir, op, name)?),
            Callee::Value(value) => Target::Slot(self.slot(value)),
        };
        Some(Work::Call(target, self.sources(op, call.call_arguments(ir))))
    }

    /// The end of a block of `holder` that has no terminator.
    fn open_end(&self, ir: &Ir, holder: Op) -> Work<'a> {
        match self.ends.get(holder).filter(|_| !holder.info(ir).can_evaluate(ir)) {
            None => Work::Leave(List::new()),
            Some(_) if holder.cast::<dyn LoopLike>(ir).is_some() => Work::Unsupported(NO_MEANING),
            Some(&step) => Work::Jump(Jump { step, copies: List::new() }),
        }
    }

    fn ending(&self, ir: &Ir, op: Op) -> Work<'a> {
        let parent = op.parent(ir).filter(|&parent| self.ends.contains_key(parent));
        let runs_itself = parent.is_some_and(|parent| parent.info(ir).can_evaluate(ir));
        let returns = op.info(ir).flags().is_return_like();
        if !op.successors(ir).is_empty() || parent.is_some() && !runs_itself && returns {
            self.flow(ir, op)
        } else if runs_itself || returns {
            Work::Leave(self.sources(op, op.operands(ir)))
        } else {
            Work::Unsupported(NO_MEANING)
        }
    }

    /// Decides as much as can be known before the run about where control goes from `op`.
    fn flow(&self, ir: &Ir, op: Op) -> Work<'a> {
        if let Some(counted) = self.count(ir, op) {
            return Work::Count(Box::new(counted));
        }
        let mut constants = vec![None; op.operands(ir).len()];
        if let Some(jump) = self.choose(ir, op, &constants) {
            return Work::Jump(jump);
        }
        if let Some(&flag) = op.operands(ir).first().filter(|it| it.ty(ir).int_width() == Some(1)) {
            let jumps = [0, -1].map(|bit| {
                constants[0] = Some(Attribute::int(ir, flag.ty(ir), bit));
                self.choose(ir, op, &constants)
            });
            if let [Some(if_false), Some(if_true)] = jumps {
                return Work::Either(self.slot(flag), Box::new([if_false, if_true]));
            }
        }
        Work::Choose
    }

    /// Where control goes from `op`, if these constants decide it.
    pub fn choose(&self, ir: &Ir, op: Op, constants: &[Option<Attribute>]) -> Option<Jump> {
        if !op.successors(ir).is_empty() {
            let branch = op.cast::<dyn BranchOp>(ir)?;
            let index = branch.taken_successor(ir, constants)?;
            return Some(self.branch(ir, op, index, branch.successor_operands(ir, index)));
        }
        let (holder, edges) = edges(ir, op, constants)?;
        let [edge] = edges[..] else { return None };
        // Nothing says what the op computes for the other arguments.
        let entry = edge.target.and_then(|region| region.entry(ir));
        entry.is_none_or(|entry| entry.arguments(ir).len() == edge.inputs.len()).then_some(())?;
        self.follow(ir, op, holder, edge)
    }

    fn branch(&self, ir: &Ir, op: Op, index: usize, values: &[Value]) -> Jump {
        let block = op.successors(ir)[index];
        self.jump(op, self.starts[block], values, block.arguments(ir))
    }

    fn follow(&self, ir: &Ir, op: Op, holder: Op, edge: Edge<'_>) -> Option<Jump> {
        let step = match edge.target {
            Some(region) => self.starts[region.entry(ir)?],
            None => self.ends[holder],
        };
        Some(self.jump(op, step, edge.operands, edge.inputs))
    }

    fn jump(&self, op: Op, step: usize, from: &[Value], to: &[Value]) -> Jump {
        let copy = |(&from, &to)| (self.source(op, from), self.slot(to) as u32);
        Jump { step, copies: from.iter().zip(to).map(copy).collect() }
    }

    fn count(&self, ir: &Ir, op: Op) -> Option<Loop> {
        let (holder, edges) = edges(ir, op, &[]).filter(|_| op.successors(ir).is_empty())?;
        let [counter] = holder.cast::<dyn LoopLike>(ir)?.counters(ir)[..] else { return None };
        let width = counter.variable.ty(ir).int_width()?;
        let limit = |bound| match bound {
            Bound::Constant(number) => Some(Limit::Constant(Int::new(width, number).into())),
            Bound::Value(value) => self.slots.position(value).map(Limit::Slot),
            Bound::Other => None,
        };
        let jump = |leaves: bool| {
            // The op leaves out an edge that is never taken.
            let edge =
                edges.iter().find(|edge| edge.target.is_none() == leaves).or(edges.first())?;
            self.follow(ir, op, holder, *edge)
        };
        Some(Loop {
            counter: self.slot(counter.variable),
            lower: if op == holder { Some(limit(counter.lower)?) } else { None },
            upper: limit(counter.upper)?,
            step: limit(counter.step)?,
            is_unsigned: counter.is_unsigned,
            body: jump(false)?,
            exit: jump(true)?,
        })
    }
}

const NO_MEANING: &str = "cannot be interpreted, since it does not implement `Evaluate`";

/// The edges from `op`, which has regions or ends one, and the op that holds those regions.
fn edges<'a>(ir: &'a Ir, op: Op, constants: &[Option<Attribute>]) -> Option<(Op, Vec<Edge<'a>>)> {
    if !op.info(ir).flags().is_terminator() {
        return Some((op, op.cast::<dyn RegionBranchOp>(ir)?.entry_edges(ir, constants)));
    }
    let holder = op.parent(ir)?.cast::<dyn RegionBranchOp>(ir)?;
    Some((*holder, holder.exit_edges(ir, op, constants)))
}
