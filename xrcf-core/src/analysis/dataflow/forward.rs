//! The sparse forward solver. It is conditional: it enters only the blocks that can be reached.

use hashbrown::HashSet;
use smallvec::SmallVec;

use super::{Lattice, Tracked, Worklist};
use crate::analysis::CallGraph;
use crate::analysis::call_graph::ClosedFunctions;
use crate::context::Attribute;
use crate::interfaces::{BranchOp, CallLike, Edge, RegionBranchOp, visit_edges};
use crate::ir::{Block, BlockSet, Ir, Op, OpMap, OpSet, Value, ValueMap, ValueSet};

/// An analysis that works out a fact for each value from the facts of the values that it comes from.
pub trait Forward {
    /// What is known of a value.
    type Fact: Lattice;

    /// The fact of a value that may be anything, such as an argument of a public function.
    fn unknown(&self, ir: &Ir, value: Value) -> Self::Fact;

    /// Sets the facts of the results of `op`, which start as [`unknown`](Self::unknown).
    fn transfer(&self, ir: &Ir, op: Op, operands: &[Self::Fact], results: &mut [Self::Fact]);

    /// The fact of a value that `op` computes for one of its regions, such as a loop's counter.
    /// `operands` are the facts of the op's operands.
    fn region_argument(
        &self,
        ir: &Ir,
        _op: Op,
        _operands: &[Self::Fact],
        argument: Value,
    ) -> Self::Fact {
        self.unknown(ir, argument)
    }

    /// The only value that `fact` allows, if there is one. That decides branches.
    fn constant(&self, _ir: &Ir, _value: Value, _fact: &Self::Fact) -> Option<Attribute> {
        None
    }
}

/// What [`solve_forward`] has found.
#[derive(Clone, Debug)]
pub struct Facts<F> {
    values: ValueMap<Tracked<F>>,
    reached: BlockSet,
}

impl<F> Facts<F> {
    /// The fact of `value`, unless it is never computed.
    pub fn get(&self, value: Value) -> Option<&F> {
        self.values.get(value).map(|tracked| &tracked.0)
    }

    /// Each value that may be computed, with its fact.
    pub fn iter(&self) -> impl Iterator<Item = (Value, &F)> {
        self.values.iter().map(|(value, tracked)| (value, &tracked.0))
    }

    /// Whether `block` may run.
    pub fn is_reached(&self, block: Block) -> bool {
        self.reached.contains(block)
    }
}

/// Solves `analysis` for all that `root` holds. `calls` is the call graph of `root`.
pub fn solve_forward<A: Forward>(
    ir: &Ir,
    root: Op,
    calls: &CallGraph,
    analysis: &A,
) -> Facts<A::Fact> {
    let mut solver = Solver {
        ir,
        analysis,
        facts: Facts { values: ValueMap::new(), reached: BlockSet::new() },
        pending: Worklist::default(),
        closed: calls.closed_functions(ir),
        returned: OpMap::new(),
        shortcuts: Shortcuts::default(),
    };
    // What comes from outside an op that is not isolated may be anything.
    if !root.info(ir).flags().is_isolated_from_above() {
        let inside: OpSet = root.walk(ir).collect();
        let is_outer = |value: &&Value| {
            !value
                .block(ir)
                .and_then(|block| block.parent(ir))
                .is_some_and(|op| inside.contains(op))
        };
        for value in inside.iter().flat_map(|op| op.operands(ir)).filter(is_outer) {
            solver.pass_on(&[], &[*value]);
        }
    }
    solver.enter_blindly(root);
    while let Some(op) = solver.pending.pop() {
        solver.visit(op);
        solver.take_shortcuts();
    }
    solver.facts
}

type List<T> = SmallVec<[T; 4]>;

/// The values that large ops pass on. A change follows these without a visit to the whole op, or a
/// loop that shifts its values along would be visited once for each.
#[derive(Default)]
struct Shortcuts {
    known: HashSet<(Value, Value)>,
    targets: ValueMap<SmallVec<[Value; 2]>>,
    /// The keys of `targets` whose facts have changed since they were passed on.
    changed: ValueSet,
}

impl Shortcuts {
    fn add(&mut self, source: Value, target: Value) {
        if self.known.insert((source, target)) {
            self.targets.get_or_insert_with(source, SmallVec::new).push(target);
        }
    }
}

struct Solver<'a, A: Forward> {
    ir: &'a Ir,
    analysis: &'a A,
    facts: Facts<A::Fact>,
    pending: Worklist,
    closed: ClosedFunctions<'a>,
    /// What each closed function returns; nothing until a return has been reached.
    returned: OpMap<Vec<Tracked<A::Fact>>>,
    shortcuts: Shortcuts,
}

impl<A: Forward> Solver<'_, A> {
    fn queue(&mut self, ops: impl Iterator<Item = Op>) {
        let is_reached = |op: &Op| op.block(self.ir).is_some_and(|it| self.facts.is_reached(it));
        self.pending.extend(self.ir, ops.filter(is_reached));
    }

    fn learn(&mut self, value: Value, fact: A::Fact) {
        let changed = match self.facts.values.get_mut(value) {
            Some(known) => known.take_in(&fact),
            None => self.facts.values.insert(value, Tracked(fact, 0)).is_none(),
        };
        if changed {
            self.queue(value.users(self.ir));
            if !self.shortcuts.known.is_empty() && self.shortcuts.targets.contains_key(value) {
                self.shortcuts.changed.insert(value);
            }
        }
    }

    fn take_shortcuts(&mut self) {
        while let Some(source) = self.shortcuts.changed.pop() {
            for target in self.shortcuts.targets[source].clone() {
                self.pass_on(&[source], &[target]);
            }
        }
    }

    /// Each of `targets` gets the fact of its source; one that has none may be anything.
    fn pass_on(&mut self, sources: &[Value], targets: &[Value]) {
        let ir = self.ir;
        for (index, &target) in targets.iter().enumerate() {
            let source = sources.get(index).filter(|source| source.ty(ir) == target.ty(ir));
            if let Some(&source) = source.filter(|_| sources.len() > Worklist::MOST_VALUES) {
                self.shortcuts.add(source, target);
            }
            let fact = source.and_then(|&source| self.facts.get(source)).cloned();
            self.learn(target, fact.unwrap_or_else(|| self.analysis.unknown(ir, target)));
        }
    }

    fn enter(&mut self, block: Block, arguments: &[Value]) {
        self.pass_on(arguments, block.arguments(self.ir));
        self.reach(block);
    }

    fn reach(&mut self, block: Block) {
        let ir = self.ir;
        if !self.facts.reached.insert(block) {
            return;
        }
        self.pending.extend(ir, block.ops(ir).rev());
        // In a graph region, ops may wait for each other in a cycle.
        if block.region(ir).is_some_and(|region| region.is_graph(ir)) {
            let is_late = |op: &Op| {
                let mut users = op.results(ir).iter().flat_map(|value| value.users(ir));
                users.any(|user| user.block(ir) != Some(block) || !op.is_before(ir, user))
            };
            for op in block.ops(ir).filter(|op| !op.operands(ir).is_empty()).filter(is_late) {
                self.pass_on(&[], op.results(ir));
            }
        }
    }

    /// Takes it that any region of `op` may run, with any arguments.
    fn enter_blindly(&mut self, op: Op) {
        let ir = self.ir;
        let operands = self.operand_facts(op);
        for entry in op.regions(ir).iter().filter_map(|region| region.entry(ir)) {
            self.compute_arguments(op, operands.as_deref(), entry.arguments(ir));
            self.reach(entry);
        }
    }

    fn compute_arguments(&mut self, op: Op, operands: Option<&[A::Fact]>, arguments: &[Value]) {
        for &argument in arguments {
            let fact = match operands {
                Some(operands) => self.analysis.region_argument(self.ir, op, operands, argument),
                None => self.analysis.unknown(self.ir, argument),
            };
            self.learn(argument, fact);
        }
    }

    fn operand_facts(&self, op: Op) -> Option<List<A::Fact>> {
        op.operands(self.ir).iter().map(|&value| self.facts.get(value).cloned()).collect()
    }

    fn visit(&mut self, op: Op) {
        let (ir, analysis) = (self.ir, self.analysis);
        let Some(operands) = self.operand_facts(op) else { return };
        let constants = || -> List<Option<Attribute>> {
            let pairs = op.operands(ir).iter().zip(&operands);
            pairs.map(|(&value, fact)| analysis.constant(ir, value, fact)).collect()
        };
        if let Some(&callee) = self.closed.callees.get(op) {
            return self.call(op, callee);
        }
        if !op.successors(ir).is_empty() {
            self.branch(op, &constants());
        } else if op.next(ir).is_none()
            && let Some(parent) = op.parent(ir)
        {
            if self.closed.functions.contains_key(parent) {
                self.leave_function(parent, &operands);
            } else if parent.cast::<dyn RegionBranchOp>(ir).is_some() {
                self.follow_edges(parent, op, &constants());
            }
        }
        if op.regions(ir).is_empty() {
            let mut results: List<_> =
                op.results(ir).iter().map(|&it| analysis.unknown(ir, it)).collect();
            if !results.is_empty() {
                analysis.transfer(ir, op, &operands, &mut results);
            }
            op.results(ir).iter().zip(results).for_each(|(&value, fact)| self.learn(value, fact));
        } else if !self.closed.functions.contains_key(op) {
            self.follow_edges(op, op, &constants());
        }
    }

    fn branch(&mut self, op: Op, constants: &[Option<Attribute>]) {
        let ir = self.ir;
        let taken =
            op.cast::<dyn BranchOp>(ir).and_then(|branch| branch.taken_successor(ir, constants));
        visit_edges(ir, op, |index, block, values| {
            if taken.is_none_or(|taken| taken == index) {
                self.enter(block, values.unwrap_or_default());
            }
        });
    }

    fn follow_edges(&mut self, holder: Op, from: Op, constants: &[Option<Attribute>]) {
        let ir = self.ir;
        let edges = match holder.cast::<dyn RegionBranchOp>(ir) {
            Some(holder) if *holder == from => holder.entry_edges(ir, constants),
            Some(holder) if from.info(ir).flags().is_return_like() => {
                holder.exit_edges(ir, from, constants)
            }
            _ => {
                self.pass_on(&[], holder.results(ir));
                return self.enter_blindly(holder);
            }
        };
        let facts = self.operand_facts(holder);
        for Edge { target, operands, inputs } in edges {
            let entry = target.and_then(|region| region.entry(ir));
            let receivers = entry.map_or(holder.results(ir), |entry| entry.arguments(ir));
            // The inputs are a part of the receivers; the op itself computes the others.
            let start = inputs.first().map_or(0, |first| first.index(ir));
            for computed in [&receivers[..start], &receivers[start + inputs.len()..]] {
                self.compute_arguments(holder, entry.and(facts.as_deref()), computed);
            }
            self.pass_on(operands, inputs);
            entry.into_iter().for_each(|entry| self.reach(entry));
        }
    }

    fn call(&mut self, call: Op, callee: Op) {
        let ir = self.ir;
        let entry = self.closed.functions[callee].0.entry(ir);
        if let Some((site, entry)) = call.cast::<dyn CallLike>(ir).zip(entry) {
            self.enter(entry, site.call_arguments(ir));
        }
        let returned = self.returned.get(callee).cloned().unwrap_or_default();
        call.results(ir).iter().zip(returned).for_each(|(&value, fact)| self.learn(value, fact.0));
    }

    fn leave_function(&mut self, function: Op, facts: &[A::Fact]) {
        let changed = match self.returned.get_mut(function) {
            Some(known) => known
                .iter_mut()
                .zip(facts)
                .fold(false, |any, (known, new)| known.take_in(new) | any),
            None => {
                let facts = facts.iter().map(|fact| Tracked(fact.clone(), 0)).collect();
                self.returned.insert(function, facts).is_none()
            }
        };
        if changed {
            self.queue(self.closed.functions[function].1.iter().copied());
        }
    }
}
