//! Which functions call which.

use crate::context::Attribute;
use crate::interfaces::{CallLike, CallableOp, Callee, FunctionBound};
use crate::ir::{Ir, Op, OpMap, Region, SymbolRefFinder, SymbolTables, Visibility, Walk};

/// A call whose callee is known.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct Call {
    /// The op that calls.
    pub op: Op,
    /// The callable that it calls.
    pub callee: Op,
}

/// What a [`CallGraph`] knows of one callable.
#[derive(Clone, Default, Debug)]
#[non_exhaustive]
pub struct CallNode {
    /// The calls in its body, in the order of the text.
    pub calls: Vec<Call>,
    /// The ops that call it.
    pub callers: Vec<Op>,
    /// Whether there may be other calls: it is not private, or is referred to in some other way.
    pub escapes: bool,
}

/// The callables inside an op, with the calls between them.
#[derive(Clone, Debug)]
pub struct CallGraph {
    nodes: OpMap<CallNode>,
}

impl CallGraph {
    /// The graph of all that `root` holds.
    pub fn new(ir: &Ir, root: Op) -> Self {
        let is_callable =
            |&op: &Op| !op.regions(ir).is_empty() && op.cast::<dyn CallableOp>(ir).is_some();
        // Where the table is outside `root`, so may the references be.
        let node = |op: Op| {
            let escapes = op.visibility(ir) != Visibility::Private
                || op.parent(ir).is_some_and(|parent| !parent.info(ir).is_registered())
                || !op.nearest_symbol_table(ir).is_some_and(|table| root.contains(ir, table));
            (op, CallNode { escapes, ..CallNode::default() })
        };
        let mut nodes: OpMap<CallNode> = root.walk(ir).filter(is_callable).map(node).collect();

        let (mut symbols, mut walk) = (SymbolTables::new(), Walk::new(root));
        let mut finder = SymbolRefFinder::default();
        // Reading the table around `root` for each of its functions would take quadratic time.
        if !root.walk(ir).any(|op| op.info(ir).flags().is_symbol_table()) {
            return CallGraph { nodes };
        }
        while let Some(op) = walk.next_pre_order(ir) {
            let mut called = callee_symbol(ir, op);
            // The attributes of a symbol table may be meant for the inside or for the outside.
            let scopes =
                [Some(op), op.parent(ir).filter(|_| op.info(ir).flags().is_symbol_table())];
            finder.visit(ir, op, |reference| {
                let is_call = called.take_if(|called| *called == reference).is_some();
                for from in scopes.into_iter().flatten() {
                    let Some(callee) = symbols.lookup(ir, from, reference) else { continue };
                    let Some(node) = nodes.get_mut(callee) else { continue };
                    if !is_call {
                        node.escapes = true;
                        continue;
                    }
                    node.callers.push(op);
                    if let Some(caller) = walk.ancestors().find(|&outer| nodes.contains_key(outer))
                    {
                        nodes[caller].calls.push(Call { op, callee });
                    }
                }
            });
        }
        CallGraph { nodes }
    }

    /// Each callable with what is known of it, in the order of the text.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = (Op, &CallNode)> {
        self.nodes.iter()
    }

    /// What is known of `callable`.
    pub fn node(&self, callable: Op) -> Option<&CallNode> {
        self.nodes.get(callable)
    }

    /// The functions all of whose calls are known, and which mean just what their bodies say: facts
    /// can flow into and out of those.
    pub(crate) fn closed_functions<'a>(&'a self, ir: &Ir) -> ClosedFunctions<'a> {
        let mut closed = ClosedFunctions { functions: OpMap::new(), callees: OpMap::new() };
        for (op, node) in self.nodes().filter(|(_, node)| !node.escapes) {
            let function = op.cast::<dyn CallableOp>(ir).filter(|it| it.is_transparent(ir));
            let body = function.and_then(|function| function.callable_body(ir));
            let Some(body) = body.filter(|&body| is_self_contained(ir, body)) else { continue };
            let fits = |&call: &Op| {
                let only_calls = call.successors(ir).is_empty() && call.regions(ir).is_empty();
                let site = call.cast::<dyn CallLike>(ir).filter(|_| only_calls);
                site.zip(body.entry(ir)).is_some_and(|(site, entry)| {
                    let arguments = site.call_arguments(ir).iter().map(|value| value.ty(ir));
                    arguments.eq(entry.argument_types(ir)) && site.is_transparent_call(ir)
                })
            };
            // A return of another dialect has not been checked against the function.
            let results = function.map_or(&[][..], |function| function.signature(ir).1);
            let gets_results = |call: &Op| call.result_types(ir).eq(results.iter().copied());
            if returns(ir, body).all(|exit| exit.operand_types(ir).eq(results.iter().copied()))
                && node.callers.iter().all(|call| fits(call) && gets_results(call))
            {
                closed.functions.insert(op, (body, &node.callers));
                closed.callees.extend(node.callers.iter().map(|&call| (call, op)));
            }
        }
        closed
    }

    /// The callables in groups whose members all reach each other, callees before their callers.
    pub fn components(&self) -> Vec<Vec<Op>> {
        const UNSEEN: usize = usize::MAX;
        const DONE: usize = usize::MAX - 1;
        // Tarjan's algorithm. `low` is the least position on `open` that a node is known to reach.
        let (mut low, mut open, mut components) =
            (vec![UNSEEN; self.nodes.len()], Vec::new(), Vec::new());
        let index = |op: Op| self.nodes.position(op).expect("every callee has a node");
        for start in self.nodes.keys() {
            let mut path = Vec::new();
            let mut next = Some(start).filter(|&start| low[index(start)] == UNSEEN);
            loop {
                if let Some(op) = next.take() {
                    low[index(op)] = open.len();
                    path.push((op, open.len(), 0));
                    open.push(op);
                }
                let Some((op, position, calls_done)) = path.last_mut() else { break };
                let own = index(*op);
                match self.nodes[*op].calls.get(*calls_done) {
                    Some(call) if low[index(call.callee)] == UNSEEN => next = Some(call.callee),
                    Some(call) => {
                        low[own] = low[own].min(low[index(call.callee)]);
                        *calls_done += 1;
                    }
                    None => {
                        if low[own] == *position {
                            let component = open.split_off(*position);
                            component.iter().for_each(|&member| low[index(member)] = DONE);
                            components.push(component);
                        }
                        path.pop();
                    }
                }
            }
        }
        components
    }

    /// Whether the members of one of the [`components`](Self::components) can call themselves.
    pub fn is_recursive(&self, component: &[Op]) -> bool {
        match *component {
            [only] => self.nodes[only].calls.iter().any(|call| call.callee == only),
            _ => true,
        }
    }
}

pub(crate) struct ClosedFunctions<'a> {
    /// Each with its body and its calls.
    pub functions: OpMap<(Region, &'a [Op])>,
    /// The function of each of those calls.
    pub callees: OpMap<Op>,
}

/// The ops that leave `body`.
pub(crate) fn returns(ir: &Ir, body: Region) -> impl Iterator<Item = Op> {
    let ends = body.blocks(ir).filter_map(|block| block.last_op(ir));
    ends.filter(|last| last.successors(ir).is_empty())
}

/// The reference to the symbol that `op` calls, if it calls one.
pub(crate) fn callee_symbol(ir: &Ir, op: Op) -> Option<Attribute> {
    match op.cast::<dyn CallLike>(ir)?.call_target(ir) {
        Callee::Symbol(reference) => Some(reference),
        Callee::Value(_) => None,
    }
}

/// Whether `body` returns only by `ReturnLike` ops at the ends of its own blocks, and holds nothing
/// that is [bound to its function](FunctionBound).
pub(crate) fn is_self_contained(ir: &Ir, body: Region) -> bool {
    let is_free = |op: Op| {
        let is_bound =
            op.cast::<dyn FunctionBound>(ir).is_some_and(|op| op.is_bound_to_function(ir));
        op.info(ir).is_registered() && !is_bound
    };
    body.ends_plainly(ir) && body.walk(ir).all(is_free)
}
