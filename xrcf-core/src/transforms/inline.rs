//! The `inline` pass.

use super::splice::{Refusal, check_table, inlinable_body, splice};
use super::symbol_dce::dead_symbols;
use super::{Call, CallGraph, Canonicalizer};
use crate::builtin::UnrealizedConversionCastOp;
use crate::context::Registry;
use crate::interfaces::CallableOp;
use crate::ir::{Builder, Ir, Op, OpMap, OpSet, Region, SymbolRefFinder, Value};
use crate::pass;
use crate::pass::{Pass, PassResult, PassState, Pipeline};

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
    /// Pipelines such as `func.func(cse)`, which take the place of the default one on their ops.
    pub op_pipelines: Vec<String>,
    /// The most ops that a callee may have, as a percentage of its caller's; -1 for no limit.
    #[option(default = -1)]
    pub inlining_threshold: i64,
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
        let mut run = Run { options: self, simplifiers: self.simplifiers(ir)?, state, inlined: 0 };
        run.simplify_all(ir, op)?;
        for round in 0..self.max_iterations {
            let revision = ir.revision();
            run.inline_single_calls(ir, op)?;
            run.inline_small(ir, op, round == 0)?;
            erase_dead_callables(ir, op);
            if ir.revision() == revision {
                break;
            }
        }
        run.state.count("calls inlined", run.inlined);
        Ok(())
    }
}

impl Inliner {
    /// The pipelines for single kinds of op, and then the one for all others.
    fn simplifiers(&self, ir: &Ir) -> crate::Result<Vec<Pipeline>> {
        let own = self.op_pipelines.iter().map(|text| Pipeline::parse(ir.registry(), text));
        let mut all = own.collect::<crate::Result<Vec<_>>>()?;
        match self.default_pipeline.as_str() {
            "canonicalize" => all.push_mut(Pipeline::new()).add(Canonicalizer::default()),
            other => all.push_mut(Pipeline::new()).add_text(ir.registry(), other)?,
        };
        Ok(all)
    }
}

fn erase_dead_callables(ir: &mut Ir, root: Op) {
    let dead = dead_symbols(ir, root);
    // A dead symbol of another kind stays, and may refer to dead callables.
    let (callables, others): (Vec<Op>, Vec<Op>) = dead.iter().partition(|&&op| {
        op.cast::<dyn CallableOp>(ir).is_some_and(|op| op.callable_body(ir).is_some())
    });
    let (mut refers, mut finder) = (false, SymbolRefFinder::default());
    others.iter().flat_map(|op| op.walk(ir)).for_each(|op| finder.visit(ir, op, |_| refers = true));
    if !refers {
        callables.into_iter().for_each(|op| op.erase(ir));
    }
}

struct Run<'a> {
    options: &'a Inliner,
    simplifiers: Vec<Pipeline>,
    state: &'a mut PassState,
    inlined: usize,
}

impl Run<'_> {
    fn simplify_all(&mut self, ir: &mut Ir, root: Op) -> PassResult {
        if let [only] = &self.simplifiers[..] {
            return Pipeline::new().nest(only.clone()).run_within(ir, root, self.state);
        }
        root.isolated_children(ir).into_iter().try_for_each(|op| self.simplify(ir, op))
    }

    fn simplify(&mut self, ir: &mut Ir, op: Op) -> PassResult {
        let suitable =
            self.simplifiers.iter().find(|it| it.anchor().is_none_or(|it| it == op.info(ir)));
        suitable.map_or(Ok(()), |pipeline| pipeline.run_within(ir, op, self.state))
    }

    fn tidy_caller(&mut self, ir: &mut Ir, caller: Op) -> PassResult {
        crate::pass::repair::repair_all(ir, caller);
        self.simplify(ir, caller)
    }

    fn check_threshold(&self, callee_size: usize, caller_size: usize) -> Result<(), Refusal> {
        match usize::try_from(self.options.inlining_threshold) {
            Ok(most) if most == 0 || callee_size * 100 / caller_size.max(1) > most => {
                Err("the callee is too large beside its caller for `inlining-threshold`")
            }
            _ => Ok(()),
        }
    }

    /// Works from the callees up, so that each is judged by its size after inlining into it.
    fn inline_small(&mut self, ir: &mut Ir, root: Op, explains: bool) -> PassResult {
        let graph = self.state.analysis::<CallGraph>(ir, root);
        let mut bodies = OpMap::<Result<(Region, usize), Refusal>>::new();
        for component in graph.components() {
            let is_recursive = graph.is_recursive(&component);
            for (caller, node) in component.iter().filter_map(|&op| Some((op, graph.node(op)?))) {
                let before = self.inlined;
                let size =
                    if self.options.inlining_threshold < 0 { 0 } else { caller.walk(ir).count() };
                for &Call { op, callee } in
                    node.calls.iter().filter(|it| it.op.is_alive(ir)).collect::<Vec<_>>()
                {
                    let (location, name) = (op.location(ir), name_of(ir, callee));
                    let body =
                        bodies.get(callee).copied().unwrap_or(Err("the callee is recursive"));
                    let outcome = body.and_then(|(body, callee_size)| {
                        self.check_threshold(callee_size, size)?;
                        check_table(ir, op, callee)?;
                        splice(ir, op, body)
                    });
                    match outcome {
                        Ok(_) => self.note_inlined(ir, location, name),
                        Err(why) if explains => {
                            ir.trace(location, |ir| format!("did not inline {}: {why}", name(ir)))
                        }
                        Err(_) => {}
                    }
                }
                if self.inlined > before && caller.info(ir).flags().is_isolated_from_above() {
                    self.tidy_caller(ir, caller)?;
                }
            }
            if let ([callee], false) = (&component[..], is_recursive)
                && graph.node(*callee).is_some_and(|node| !node.callers.is_empty())
            {
                let most = self.options.max_callee_size;
                let sized = |body: Region| match body.walk(ir).take(most.saturating_add(1)).count()
                {
                    size if size > most => Err("the callee has more ops than `max-callee-size`"),
                    size => Ok((body, size + 1)),
                };
                bodies.insert(*callee, inlinable_body(ir, *callee).and_then(sized));
            }
        }
        Ok(())
    }

    fn note_inlined(&mut self, ir: &mut Ir, at: crate::Location, name: impl Fn(&Ir) -> String) {
        ir.trace(at, |ir| format!("inlined {}", name(ir)));
        self.inlined += 1;
    }

    /// Inlines each private function that has one call. Working from the callers down copies each body
    /// once, where the other way would copy a chain of them again and again.
    fn inline_single_calls(&mut self, ir: &mut Ir, root: Op) -> PassResult {
        // With a threshold, each call is judged by the sizes that its two sides end up with.
        if self.options.inlining_threshold >= 0 {
            return Ok(());
        }
        let graph = self.state.analysis::<CallGraph>(ir, root);
        // The tables are compared first, since moving calls can nest them ever deeper.
        let single_call = |callee: Op| {
            let node = graph.node(callee).filter(|node| !node.escapes)?;
            let &[call] = &node.callers[..] else { return None };
            check_table(ir, call, callee).ok()?;
            Some((callee, node, call))
        };
        let components = graph.components();
        let acyclic = components.iter().rev().filter(|it| !graph.is_recursive(it));
        let candidates: Vec<_> = acyclic.filter_map(|it| single_call(it[0])).collect();
        let (mut moved_calls, mut changed) = (OpMap::<Op>::new(), OpSet::new());
        let mut relays = Vec::new();
        for (callee, node, call) in candidates {
            let call = moved_calls.get(call).copied().unwrap_or(call);
            let alive = call.try_alive(ir).and(callee.try_alive(ir));
            let Some(body) = alive.and_then(|callee| inlinable_body(ir, callee).ok()) else {
                continue;
            };
            let caller = call.isolated_parent(ir);
            let location = call.location(ir);
            relays.extend(relay_results(ir, call));
            if let Ok(mapping) = splice(ir, call, body) {
                moved_calls.extend(node.calls.iter().map(|call| (call.op, mapping.ops[call.op])));
                changed.extend(caller.filter(|&caller| caller != root));
                self.note_inlined(ir, location, name_of(ir, callee));
                callee.erase(ir);
            }
        }
        for relay in relays.into_iter().rev() {
            let values = relay.operands(ir).to_vec();
            // Calls in unreachable blocks may have fed each other.
            if values.iter().all(|value| value.defining_op(ir) != Some(relay)) {
                relay.replace(ir, &values);
            }
        }
        // A function in a module inside another function has gone with that one.
        let changed: Vec<Op> = changed.iter().filter(|caller| caller.is_alive(ir)).collect();
        changed.into_iter().try_for_each(|caller| self.tidy_caller(ir, caller))
    }
}

/// Has a cast stand between `call` and the users of its results, if those are many. Where each function
/// of a chain returns the result of the next, the same uses would otherwise move once for each.
fn relay_results(ir: &mut Ir, call: Op) -> Option<Op> {
    const MOST_MOVED: usize = 32;
    let results = call.results(ir).to_vec();
    results.iter().flat_map(|result| result.users(ir)).nth(MOST_MOVED)?;
    // An outer function may be copied later, and the cast with it.
    let functions = call.ancestors(ir).filter(|op| op.cast::<dyn CallableOp>(ir).is_some());
    (functions.count() == 1).then_some(())?;
    // In a graph, and in unreachable code, a call can depend on its own result.
    let (region, next) = (call.parent_region(ir)?, call.next(ir)?);
    let is_late = |value: &Value| {
        value
            .defining_op(ir)
            .is_some_and(|op| op.block(ir) == call.block(ir) && !op.is_before(ir, call))
    };
    (!region.is_graph(ir) && !call.operands(ir).iter().any(is_late)).then_some(())?;
    let types: Vec<_> = call.result_types(ir).collect();
    let relay =
        *UnrealizedConversionCastOp::build().outputs(types).insert(&mut Builder::before(ir, next));
    for (index, result) in results.iter().enumerate() {
        result.replace_all_uses(ir, relay.result(ir, index));
    }
    relay.set_operands(ir, &results);
    Some(relay)
}

/// What shows the name of `callee` in a trace, even once that is erased.
fn name_of(ir: &Ir, callee: Op) -> impl Fn(&Ir) -> String + use<> {
    let name = ir.is_tracing().then(|| callee.symbol_name(ir)).flatten();
    move |ir| format!("@{}", name.map_or("", |name| name.as_str(ir)))
}
