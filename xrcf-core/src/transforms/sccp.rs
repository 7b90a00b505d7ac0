//! The `sccp` pass.

use smallvec::SmallVec;

use super::CallGraph;
use super::call_graph::is_self_contained;
use crate::context::{Attribute, DialectInfo};
use crate::interfaces::{BranchOp, CallLike, CallableOp, Edge, RegionBranchOp};
use crate::ir::{
    Block, BlockSet, Builder, Definition, InsertPoint, Ir, Op, OpMap, OpSet, Region, Value,
    ValueMap,
};
use crate::pass;
use crate::pass::{Pass, PassResult, PassState};
use crate::rewrite::{ConstantPool, FoldResult, Folder, visit_edges};

/// Replaces values by constants, following only the branches that can be taken.
///
/// This is sparse conditional constant propagation. It sees through block arguments, structured
/// control flow, and the arguments and results of private functions.
#[pass(name = "sccp")]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sccp;

impl Pass for Sccp {
    fn run(&self, ir: &mut Ir, root: Op, state: &mut PassState) -> PassResult {
        let graph = state.analysis::<CallGraph>(ir, root);
        let facts = Solver::new(ir, &graph).solve(root);
        replace_constants(ir, root, &facts);
        Ok(())
    }
}

/// What is known of a value. One that no live op has defined yet has no fact.
#[derive(Clone, Copy, Debug)]
enum Fact {
    /// It is always this, which that dialect can materialize.
    Constant(Attribute, Option<&'static DialectInfo>),
    Varies,
}

impl Fact {
    fn constant(self) -> Option<Attribute> {
        match self {
            Fact::Constant(constant, _) => Some(constant),
            Fact::Varies => None,
        }
    }

    /// Takes `other` in as one more possibility, and says whether that changed anything.
    fn join(&mut self, other: Fact) -> bool {
        let changes = self.constant().is_some() && self.constant() != other.constant();
        if changes {
            *self = Fact::Varies;
        }
        changes
    }
}

/// A function all of whose calls are known.
struct Closed<'a> {
    body: Region,
    callers: &'a [Op],
    /// What it returns; nothing until a return has been reached.
    results: Option<Vec<Fact>>,
}

struct Solver<'a> {
    ir: &'a Ir,
    facts: ValueMap<Fact>,
    live: BlockSet,
    pending: OpSet,
    closed: OpMap<Closed<'a>>,
    callees: OpMap<Op>,
}

impl<'a> Solver<'a> {
    fn new(ir: &'a Ir, graph: &'a CallGraph) -> Self {
        let (mut closed, mut callees) = (OpMap::new(), OpMap::new());
        for (function, node) in graph.nodes().filter(|(_, node)| !node.escapes) {
            let body =
                function.cast::<dyn CallableOp>(ir).and_then(|function| function.callable_body(ir));
            let Some(body) = body.filter(|&body| is_self_contained(ir, body)) else { continue };
            let fits = |&call: &Op| {
                let site = call.cast::<dyn CallLike>(ir).filter(|_| call.successors(ir).is_empty());
                site.zip(body.entry(ir)).is_some_and(|(site, entry)| {
                    site.call_arguments(ir)
                        .iter()
                        .map(|value| value.ty(ir))
                        .eq(entry.argument_types(ir))
                })
            };
            if node.callers.iter().all(fits) {
                closed.insert(function, Closed { body, callers: &node.callers, results: None });
                callees.extend(node.callers.iter().map(|&call| (call, function)));
            }
        }
        Solver {
            ir,
            facts: ValueMap::new(),
            live: BlockSet::new(),
            pending: OpSet::new(),
            closed,
            callees,
        }
    }

    fn solve(mut self, root: Op) -> ValueMap<Fact> {
        self.enter_blindly(root);
        while let Some(op) = self.pending.pop() {
            self.visit(op);
        }
        self.facts
    }

    fn learn(&mut self, value: Value, fact: Fact) {
        let changed = match self.facts.get_mut(value) {
            Some(known) => known.join(fact),
            None => self.facts.insert(value, fact).is_none(),
        };
        if changed {
            let is_live =
                |user: &Op| user.block(self.ir).is_some_and(|block| self.live.contains(block));
            self.pending.extend(value.users(self.ir).filter(is_live));
        }
    }

    /// Each of `targets` gets the fact of its source; one that has none may be anything.
    fn pass_on(&mut self, sources: &[Value], targets: &[Value]) {
        for (index, &target) in targets.iter().enumerate() {
            let source =
                sources.get(index).filter(|source| source.ty(self.ir) == target.ty(self.ir));
            let fact = source.and_then(|&source| self.facts.get(source));
            self.learn(target, fact.copied().unwrap_or(Fact::Varies));
        }
    }

    fn enter(&mut self, block: Block, arguments: &[Value]) {
        self.pass_on(arguments, block.arguments(self.ir));
        self.reach(block);
    }

    fn reach(&mut self, block: Block) {
        if self.live.insert(block) {
            self.pending.extend(block.ops(self.ir).rev());
            // In a graph region, ops may wait for each other in a cycle.
            if block.region(self.ir).is_some_and(|region| region.is_graph(self.ir)) {
                let computed = block.ops(self.ir).filter(|op| !op.operands(self.ir).is_empty());
                let ir = self.ir;
                let late = |op: &Op| {
                    op.results(ir)
                        .iter()
                        .flat_map(|value| value.users(ir))
                        .any(|user| user.block(ir) != Some(block) || !op.is_before(ir, user))
                };
                for op in computed.filter(late).collect::<Vec<_>>() {
                    self.pass_on(&[], op.results(ir));
                }
            }
        }
    }

    /// Takes it that any region of `op` may run, with any arguments.
    fn enter_blindly(&mut self, op: Op) {
        let ir = self.ir;
        op.regions(ir)
            .iter()
            .filter_map(|region| region.entry(ir))
            .for_each(|entry| self.enter(entry, &[]));
    }

    fn visit(&mut self, op: Op) {
        let ir = self.ir;
        let known = |&value: &Value| Some((value, self.facts.get(value)?.constant()));
        let Some(known) = op.operands(ir).iter().map(known).collect::<Option<SmallVec<[_; 4]>>>()
        else {
            return;
        };
        let constants =
            || known.iter().map(|&(_, constant)| constant).collect::<SmallVec<[_; 4]>>();

        if let Some(&callee) = self.callees.get(op) {
            return self.call(op, callee);
        }
        if !op.successors(ir).is_empty() {
            self.branch(op, &constants());
        } else if op.next(ir).is_none()
            && let Some(parent) = op.parent(ir)
        {
            if self.closed.contains_key(parent) {
                self.leave_function(parent, op);
            } else if parent.cast::<dyn RegionBranchOp>(ir).is_some() {
                self.follow_edges(parent, op, &constants());
            }
        }
        if op.regions(ir).is_empty() {
            self.fold(op, &known);
        } else if !self.closed.contains_key(op) {
            self.follow_edges(op, op, &constants());
        }
    }

    fn fold(&mut self, op: Op, known: &[(Value, Option<Attribute>)]) {
        let ir = self.ir;
        if op.results(ir).iter().all(|&result| matches!(self.facts.get(result), Some(Fact::Varies)))
        {
            return;
        }
        let Some(folded) = Folder::assuming(ir, known).fold(op) else {
            return self.pass_on(&[], op.results(ir));
        };
        for (&result, folded) in op.results(ir).iter().zip(folded.iter()) {
            let fact = match *folded {
                FoldResult::Constant(constant) => Fact::Constant(constant, op.info(ir).dialect()),
                // The op is looked at again only when one of its own operands changes.
                FoldResult::Value(value) if op.operands(ir).contains(&value) => self.facts[value],
                FoldResult::Value(_) => Fact::Varies,
            };
            self.learn(result, fact);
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
        for Edge { target, operands, inputs } in edges {
            let entry = target.and_then(|region| region.entry(ir));
            let receivers = entry.map_or(holder.results(ir), |entry| entry.arguments(ir));
            // The inputs are a run of the receivers; the op itself computes the others.
            let start = inputs.first().map_or(0, |first| first.index(ir));
            self.pass_on(&[], &receivers[..start]);
            self.pass_on(&[], &receivers[start + inputs.len()..]);
            self.pass_on(operands, inputs);
            entry.into_iter().for_each(|entry| self.reach(entry));
        }
    }

    fn call(&mut self, call: Op, callee: Op) {
        let ir = self.ir;
        if let Some((site, entry)) =
            call.cast::<dyn CallLike>(ir).zip(self.closed[callee].body.entry(ir))
        {
            self.enter(entry, site.call_arguments(ir));
        }
        if let Some(facts) = self.closed[callee].results.clone() {
            for (index, &result) in call.results(ir).iter().enumerate() {
                self.learn(result, facts.get(index).copied().unwrap_or(Fact::Varies));
            }
        }
    }

    fn leave_function(&mut self, function: Op, exit: Op) {
        let ir = self.ir;
        let returned = exit.operands(ir).iter().map(|&value| self.facts[value]);
        let closed = &mut self.closed[function];
        let changed = match &mut closed.results {
            Some(results) => results
                .iter_mut()
                .zip(returned)
                .fold(false, |any, (known, fact)| known.join(fact) | any),
            empty => empty.replace(returned.collect()).is_none(),
        };
        if changed {
            let is_live = |call: &Op| call.block(ir).is_some_and(|block| self.live.contains(block));
            self.pending.extend(closed.callers.iter().copied().filter(is_live));
        }
    }
}

fn replace_constants(ir: &mut Ir, root: Op, facts: &ValueMap<Fact>) {
    let mut pool = ConstantPool::default();
    // An op is erased only at the end, since values inside it may be still to come.
    let mut replaced = Vec::new();
    for (value, &fact) in facts.iter() {
        let Fact::Constant(constant, dialect) = fact else { continue };
        let point = match value.definition(ir) {
            Definition::Result(op, _) if op.info(ir).flags().is_constant() => {
                pool.add(ir, root, op);
                continue;
            }
            Definition::Result(op, _) => {
                replaced.push(op);
                InsertPoint::Before(op)
            }
            Definition::Argument(block, _) => InsertPoint::Start(block),
            Definition::Placeholder => continue,
        };
        if value.is_unused(ir) {
            continue;
        }
        let (ty, location) = (value.ty(ir), value.location(ir));
        let mut builder = Builder::new(ir, point);
        builder.set_location(location);
        if let Some(new) = builder.materialize(dialect, constant, ty) {
            value.replace_all_uses(ir, new);
            new.defining_op(ir).into_iter().for_each(|op| pool.add(ir, root, op));
        }
    }
    for op in replaced.into_iter().rev() {
        if op.is_alive(ir) && op.is_unused(ir) && op.is_removable(ir) {
            op.erase(ir);
        }
    }
}
