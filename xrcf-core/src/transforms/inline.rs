//! The `inline` pass.

use smallvec::SmallVec;

use super::call_graph::{callee_symbol, is_self_contained};
use super::symbol_dce::dead_symbols;
use super::{Call, CallGraph, Canonicalizer};
use crate::context::{Location, OpInfo, Registry};
use crate::interfaces::{CallLike, CallableOp};
use crate::ir::{
    BlockPoint, Builder, InsertPoint, Ir, Mapping, Op, OpMap, OpSet, Region, SymbolTables, Value,
};
use crate::pass;
use crate::pass::{Pass, PassResult, PassState, Pipeline};

/// Call sites nest no deeper in a location, however long a chain of calls is inlined.
const DEEPEST_LOCATION: u32 = 64;

/// Replaces calls by the bodies of their callees, and erases private functions that are left unused.
///
/// It leaves alone recursive functions, those marked `no_inline`, and large ones that have several
/// callers, so the IR grows by at most a constant factor.
#[pass(name = "inline", register(add_canonicalizer))]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Inliner {
    /// The passes that simplify each function, before inlining and after.
    #[option(default = "canonicalize".into())]
    pub default_pipeline: String,
    /// How often to look again for calls whose callee has become known.
    #[option(default = 4)]
    pub max_iterations: usize,
    /// The most ops that a callee may have, unless it is private and has only one caller.
    #[option(default = 250)]
    pub max_callee_size: usize,
}

fn add_canonicalizer(registry: &mut Registry) {
    registry.add_pass::<Canonicalizer>();
}

impl Pass for Inliner {
    fn run(&self, ir: &mut Ir, op: Op, state: &mut PassState) -> PassResult {
        if !op.info(ir).flags().is_symbol_table() {
            return Err(op.error(ir, "is not a symbol table, so `inline` cannot run on it").into());
        }
        let mut simplify = Pipeline::new();
        match self.default_pipeline.as_str() {
            "canonicalize" => simplify.add(Canonicalizer::default()),
            other => simplify.add_text(ir.registry(), other)?,
        };
        Pipeline::new().nest(simplify.clone()).run_within(ir, op, state)?;
        for _ in 0..self.max_iterations {
            let revision = ir.revision();
            inline_single_calls(ir, op, &simplify, state)?;
            self.inline_small(ir, op, &simplify, state)?;
            erase_dead_callables(ir, op);
            if ir.revision() == revision {
                break;
            }
        }
        Ok(())
    }
}

impl Inliner {
    /// Works from the callees up, so that each is judged by its size after inlining into it.
    fn inline_small(
        &self,
        ir: &mut Ir,
        root: Op,
        simplify: &Pipeline,
        state: &mut PassState,
    ) -> PassResult {
        let graph = state.analysis::<CallGraph>(ir, root);
        let mut bodies = OpMap::<Region>::new();
        for component in graph.components() {
            for (caller, node) in component.iter().filter_map(|&op| Some((op, graph.node(op)?))) {
                let mut changed = false;
                for &Call { op, callee } in
                    node.calls.iter().filter(|call| call.op.is_alive(ir)).collect::<Vec<_>>()
                {
                    changed |=
                        bodies.get(callee).is_some_and(|&body| splice(ir, op, body).is_some());
                }
                if changed && caller.info(ir).flags().is_isolated_from_above() {
                    simplify.run_within(ir, caller, state)?;
                }
            }
            if let ([callee], false) = (&component[..], graph.is_recursive(&component))
                && graph.node(*callee).is_some_and(|node| !node.callers.is_empty())
                && let Some(body) = inlinable_body(ir, *callee)
                && body.walk(ir).nth(self.max_callee_size).is_none()
            {
                bodies.insert(*callee, body);
            }
        }
        Ok(())
    }
}

fn erase_dead_callables(ir: &mut Ir, root: Op) {
    let dead = dead_symbols(ir, root);
    // A dead symbol of another kind stays, and may refer to dead callables.
    let (callables, others): (Vec<Op>, Vec<Op>) = dead.iter().partition(|&&op| {
        op.cast::<dyn CallableOp>(ir).is_some_and(|op| op.callable_body(ir).is_some())
    });
    let mut refers = false;
    others
        .iter()
        .flat_map(|op| op.walk(ir))
        .for_each(|op| op.visit_symbol_refs(ir, |_| refers = true));
    if !refers {
        callables.into_iter().for_each(|op| op.erase(ir));
    }
}

/// Inlines each private function that has one call. Working from the callers down copies each body
/// once, where the other way would copy a chain of them again and again.
fn inline_single_calls(
    ir: &mut Ir,
    root: Op,
    simplify: &Pipeline,
    state: &mut PassState,
) -> PassResult {
    let graph = state.analysis::<CallGraph>(ir, root);
    let (mut moved_calls, mut changed) = (OpMap::<Op>::new(), OpSet::new());
    for component in
        graph.components().iter().rev().filter(|component| !graph.is_recursive(component))
    {
        let callee = component[0];
        let Some(node) = graph.node(callee).filter(|node| !node.escapes) else { continue };
        let &[call] = &node.callers[..] else { continue };
        let call = moved_calls.get(call).copied().unwrap_or(call);
        let Some(body) = call
            .try_alive(ir)
            .and(callee.try_alive(ir))
            .and_then(|callee| inlinable_body(ir, callee))
        else {
            continue;
        };
        let caller = call.ancestors(ir).find(|op| op.info(ir).flags().is_isolated_from_above());
        if let Some(mapping) = splice(ir, call, body) {
            moved_calls.extend(node.calls.iter().map(|call| (call.op, mapping.ops[call.op])));
            changed.extend(caller.filter(|&caller| caller != root));
            callee.erase(ir);
        }
    }
    changed.iter().try_for_each(|caller| simplify.run_within(ir, caller, state))
}

fn inlinable_body(ir: &Ir, callee: Op) -> Option<Region> {
    let callable = callee.cast::<dyn CallableOp>(ir).filter(|callable| callable.may_inline(ir))?;
    let is_isolated = callee.info(ir).flags().is_isolated_from_above();
    callable.callable_body(ir).filter(|&body| is_isolated && is_self_contained(ir, body))
}

/// Replaces `call` by a copy of the body of its callee, if that is allowed, and says whether it was.
pub fn inline_call(ir: &mut Ir, call: Op, symbols: &mut SymbolTables) -> bool {
    let reference = callee_symbol(ir, call);
    let callee = reference.and_then(|reference| symbols.lookup(ir, call, reference));
    let body = callee
        .filter(|callee| !callee.contains(ir, call))
        .and_then(|callee| inlinable_body(ir, callee));
    body.is_some_and(|body| splice(ir, call, body).is_some())
}

/// The ops that leave `body`.
fn returns(ir: &Ir, body: Region) -> impl Iterator<Item = Op> {
    body.blocks(ir)
        .filter_map(|block| block.last_op(ir))
        .filter(|last| last.successors(ir).is_empty())
}

/// The kind of jump that joins blocks around `call`, if its region may have several.
fn jump_around(ir: &Ir, call: Op) -> Option<&'static OpInfo> {
    let function = call.ancestors(ir).find_map(|op| op.cast::<dyn CallableOp>(ir))?;
    let may_branch =
        call.parent(ir) == Some(*function) || call.parent_region(ir)?.single_block(ir).is_none();
    function.jump_kind().filter(|_| may_branch)
}

/// Replaces `call` by a copy of `body`, unless the two do not fit.
fn splice(ir: &mut Ir, call: Op, body: Region) -> Option<Mapping> {
    let site = call.cast::<dyn CallLike>(ir).filter(|site| site.may_inline_call(ir))?;
    let (entry, block) = (body.entry(ir)?, call.block(ir)?);
    let arguments = site.call_arguments(ir);
    // In another table, the symbols in the body would mean something else.
    let fits = call.nearest_symbol_table(ir) == body.parent(ir)?.nearest_symbol_table(ir)
        && !call.info(ir).flags().is_terminator()
        && arguments.iter().map(|value| value.ty(ir)).eq(entry.argument_types(ir))
        && returns(ir, body).all(|exit| exit.operand_types(ir).eq(call.result_types(ir)));
    if !fits {
        return None;
    }
    let jump = if entry.next(ir).is_some() { Some(jump_around(ir, call)?) } else { None };

    let mut mapping = Mapping::new();
    mapping.values.extend(entry.arguments(ir).iter().copied().zip(arguments.iter().copied()));
    let exits: SmallVec<[Op; 2]> = returns(ir, body).collect();
    let copy = body.clone_blocks(ir, BlockPoint::After(block), &mut mapping)?;
    let caller = call.location(ir);
    for &op in mapping.ops.values() {
        op.set_location(ir, inlined_location(ir, op.location(ir), caller));
    }

    let Some(jump) = jump else {
        let exit = mapping.ops[*exits.first()?];
        let results = SmallVec::<[Value; 4]>::from_slice(exit.operands(ir));
        exit.erase(ir);
        copy.inline_at(ir, InsertPoint::Before(call), &[]);
        call.replace(ir, &results);
        return Some(mapping);
    };
    let rest = block.split_before(ir, call);
    let last = body.blocks(ir).next_back()?;
    rest.move_to(ir, BlockPoint::After(mapping.block(last)));
    for index in 0..call.results(ir).len() {
        let result = call.result(ir, index);
        let argument = rest.add_argument(ir, result.ty(ir), caller);
        result.replace_all_uses(ir, argument);
    }
    call.erase(ir);
    for exit in exits.iter().map(|&exit| mapping.ops[exit]) {
        let mut builder = Builder::before(ir, exit);
        let mut state = builder.state(jump);
        state.operands.extend_from_slice(exit.operands(&builder));
        state.successors.push(rest);
        builder.create(&state);
        exit.erase(ir);
    }
    copy.inline_at(ir, InsertPoint::End(block), &[]);
    Some(mapping)
}

fn inlined_location(ir: &Ir, callee: Location, caller: Location) -> Location {
    let depth = |location: Location| location.attribute(ir).map_or(0, |attr| attr.depth(ir));
    if depth(callee).max(depth(caller)) >= DEEPEST_LOCATION {
        callee
    } else {
        Location::call_site(ir, callee, caller)
    }
}
