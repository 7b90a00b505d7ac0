//! Takes an op through the steps of a pipeline.
//!
//! Isolated ops are always lent out, also when there is one, or one thread, or an instrument. So a
//! pass sees the same, and may do the same, however it is run.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;

use super::pipeline::Step;
use super::repair::{repair_all, repair_local};
use super::{Instrumentation, Pass, PassResult, PassRun, PassState};
use crate::analysis::CallGraph;
use crate::context::{Location, Name, OpInfo};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::ir::{Ir, Op, OpMap, Walk};
use crate::print::PrinterConfig;
use crate::verify::{self, verify_changed};

pub(super) struct Runner<'r, 'a> {
    pub verify_each: bool,
    pub instruments: &'r mut Vec<&'a mut dyn Instrumentation>,
}

impl Runner<'_, '_> {
    pub fn steps(
        &mut self,
        mut steps: &[Step],
        ir: &mut Ir,
        op: Op,
        state: &mut PassState,
    ) -> PassResult {
        while let Some(first) = steps.first() {
            let mut count = 1;
            match first {
                Step::Nested(nested) => {
                    let children = children_of_kind(ir, op, nested.anchor);
                    self.on_each(&nested.steps, &children, ir, op, state)?;
                }
                Step::Pass(pass)
                    if let Some(anchor) = pass.own_info().anchor()
                        && anchor != op.info(ir) =>
                {
                    self.on_each(&steps[..1], &outermost_of_kind(ir, op, anchor), ir, op, state)?;
                }
                Step::Pass(pass) => {
                    // Taking one function through several passes finds it in the cache.
                    let fused: Vec<_> = match self.instruments.is_empty() {
                        true => steps.iter().map_while(as_local_per_function).collect(),
                        false => Vec::new(),
                    };
                    count = fused.len().max(1);
                    let is_last = count == steps.len();
                    match count {
                        1 => self.watched(pass, is_last, ir, op, state)?,
                        _ => per_function(&fused, self.verify_each, is_last, ir, op, state)?,
                    }
                }
            }
            steps = &steps[count..];
        }
        // The next function can have their memory.
        if ir.is_job() {
            op.free_spare_memory(ir);
        }
        Ok(())
    }

    fn watched(
        &mut self,
        pass: &Arc<dyn Pass>,
        is_last: bool,
        ir: &mut Ir,
        op: Op,
        state: &mut PassState,
    ) -> PassResult {
        let mut run = PassRun { pass: pass.own_info(), op, changed: false, failed: false };
        ir.with_siblings(|ir| self.instruments.iter_mut().for_each(|it| it.before_pass(ir, &run)));
        let revision = ir.revision();
        let valid =
            if self.verify_each { revisions(ir, op.isolated_children(ir)) } else { OpMap::new() };
        let mut outcome = match pass.own_info().is_per_function() {
            true => per_function(&[pass], false, is_last, ir, op, state),
            false => invoke(pass, ir, op, state),
        };
        run.changed = ir.revision() != revision;
        self.instruments.iter_mut().for_each(|it| it.before_verifier(&run));
        if self.verify_each && run.changed && outcome.is_ok() {
            outcome = verify_after(&[pass], &valid, ir, op, state);
        }
        run.failed = outcome.is_err();
        ir.with_siblings(|ir| {
            self.instruments.iter_mut().rev().for_each(|it| it.after_pass(ir, &run))
        });
        outcome
    }

    /// Runs `steps` on each of `ops`, which are inside `outer`.
    fn on_each(
        &mut self,
        steps: &[Step],
        ops: &[Op],
        ir: &mut Ir,
        outer: Op,
        state: &mut PassState,
    ) -> PassResult {
        let (revision, mut passes) = (ir.revision(), Vec::new());
        collect_passes(steps, &mut passes);
        let are_isolated = ops.iter().all(|op| op.info(ir).flags().is_isolated_from_above());
        if !are_isolated {
            // Such an op may change what is around it, so only the whole can be verified.
            let mut runner = Runner { verify_each: false, instruments: self.instruments };
            gather(ops.iter().map(|&op| runner.steps(steps, ir, op, state)))?;
        } else if self.instruments.is_empty() {
            let verify_each = self.verify_each;
            in_parallel(&passes, ops, ir, outer, state, |ir, op, state| {
                Runner { verify_each, instruments: &mut Vec::new() }.steps(steps, ir, op, state)
            })?;
        } else {
            prepare(&passes, ir, outer, state);
            let mut own = state.for_jobs();
            let outcomes =
                ir.for_each_isolated_in_turn(ops, |ir, op| self.steps(steps, ir, op, &mut own));
            state.warnings.append(&mut own.warnings);
            gather(outcomes.into_iter())?;
        }
        match passes.last() {
            Some(last) if self.verify_each && ir.revision() != revision => {
                // Each has been verified by itself, but not against the others.
                let valid = revisions(ir, ops.iter().copied().filter(|_| are_isolated));
                let Err(error) = verify_after(&[last], &valid, ir, outer, state) else {
                    return Ok(());
                };
                let run = PassRun { pass: last.own_info(), op: outer, changed: true, failed: true };
                self.instruments.iter_mut().for_each(|it| it.after_mismatch(ir, &run));
                Err(error)
            }
            _ => Ok(()),
        }
    }
}

fn revisions(ir: &Ir, ops: impl IntoIterator<Item = Op>) -> OpMap<u64> {
    ops.into_iter().filter_map(|op| Some((op, op.revision(ir)?))).collect()
}

fn collect_passes<'s>(steps: &'s [Step], passes: &mut Vec<&'s Arc<dyn Pass>>) {
    for step in steps {
        match step {
            Step::Pass(pass) => passes.push(pass),
            Step::Nested(nested) => collect_passes(&nested.steps, passes),
        }
    }
}

/// The isolated ops directly inside `op` that are of the kind `anchor`.
fn children_of_kind(ir: &Ir, op: Op, anchor: Option<&'static OpInfo>) -> Vec<Op> {
    let suits = |child: &Op| {
        let info = child.info(ir);
        info.flags().is_isolated_from_above() && anchor.is_none_or(|anchor| anchor == info)
    };
    op.regions(ir).iter().flat_map(|region| region.ops(ir)).filter(suits).collect()
}

fn outermost_of_kind(ir: &Ir, op: Op, anchor: &'static OpInfo) -> Vec<Op> {
    let (mut found, mut walk) = (Vec::new(), Walk::new(op));
    while let Some(inner) = walk.next_pre_order(ir) {
        if inner.info(ir) == anchor {
            found.push(inner);
            walk.skip();
        }
    }
    found
}

fn as_local_per_function(step: &Step) -> Option<&Arc<dyn Pass>> {
    let Step::Pass(pass) = step else { return None };
    (pass.own_info().is_per_function() && pass.own_info().is_local).then_some(pass)
}

/// What a panic's message gains, once.
const IN: &str = "\nwhile running ";

fn invoke(pass: &Arc<dyn Pass>, ir: &mut Ir, op: Op, state: &mut PassState) -> PassResult {
    let (kind, symbol) = (op.info(ir), op.symbol_name(ir));
    ir.trace(op.location(ir), |ir| format!("running {}", describe(ir, &**pass, kind, symbol)));
    let outer = state.running.replace(Arc::clone(pass));
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| run_and_repair(&**pass, ir, op, state)));
    state.running = outer;
    outcome.unwrap_or_else(|payload| {
        let message = payload.downcast_ref::<String>().map(String::as_str);
        let message = message.or(payload.downcast_ref::<&str>().copied());
        let Some(message) = message.filter(|message| !message.contains(IN)) else {
            panic::resume_unwind(payload)
        };
        panic!("{message}{IN}{}", describe(ir, &**pass, kind, symbol))
    })
}

fn run_and_repair(pass: &dyn Pass, ir: &mut Ir, op: Op, state: &mut PassState) -> PassResult {
    let revision = ir.revision();
    pass.run(ir, op, state)?;
    if ir.revision() != revision {
        // A pass for each function has been through the inner ones already.
        if pass.own_info().is_per_function() { repair_local(ir, op) } else { repair_all(ir, op) }
    }
    Ok(())
}

fn describe(ir: &Ir, pass: &dyn Pass, kind: &OpInfo, symbol: Option<Name>) -> String {
    let symbol = symbol.map(|name| format!(" @{}", name.as_str(ir))).unwrap_or_default();
    format!("the pass `{}` on '{}'{symbol}", pass.own_info().name(), kind.name())
}

/// Runs `passes` on each isolated op inside `op`, innermost first, and then on `op`.
///
/// If they `are_last` in their pipeline, they leave no use lists behind. Between passes that would
/// change the order of uses, and so make the result depend on which passes run together.
fn per_function(
    passes: &[&Arc<dyn Pass>],
    verify_each: bool,
    are_last: bool,
    ir: &mut Ir,
    op: Op,
    state: &mut PassState,
) -> PassResult {
    let (children, revision) = (op.isolated_children(ir), ir.revision());
    if !children.is_empty() {
        in_parallel(passes, &children, ir, op, state, |ir, child, state| {
            let outcome = per_function(passes, verify_each, are_last, ir, child, state);
            if are_last {
                child.free_spare_memory(ir);
            }
            outcome
        })?;
    }
    if !verify_each {
        return passes.iter().try_for_each(|pass| invoke(pass, ir, op, state));
    }
    // Each has been verified by itself, but not against the others.
    let valid = revisions(ir, children);
    if ir.revision() != revision {
        verify_after(passes, &valid, ir, op, state)?;
    }
    for pass in passes {
        let revision = ir.revision();
        invoke(pass, ir, op, state)?;
        if ir.revision() != revision {
            verify_after(&[pass], &valid, ir, op, state)?;
        }
    }
    Ok(())
}

/// Verifies `op`, which `passes` have changed, trusting what still has its revision in `valid`.
fn verify_after(
    passes: &[&Arc<dyn Pass>],
    valid: &OpMap<u64>,
    ir: &Ir,
    op: Op,
    state: &mut PassState,
) -> PassResult {
    verify_changed(ir, op, valid, state.scratch(verify::Scratch::default))
        .map_err(|error| blame(ir, op, error, passes))
}

/// Works out what `passes` may ask about `outer` while its functions are lent out.
fn prepare(passes: &[&Arc<dyn Pass>], ir: &Ir, outer: Op, state: &mut PassState) {
    state.forget_stale(ir, outer);
    if passes.iter().any(|pass| !pass.own_info().is_local) {
        state.analysis::<CallGraph>(ir, outer);
    }
    passes.iter().for_each(|pass| pass.prepare(ir, outer, state));
}

fn in_parallel(
    passes: &[&Arc<dyn Pass>],
    ops: &[Op],
    ir: &mut Ir,
    outer: Op,
    state: &mut PassState,
    job: impl Fn(&mut Ir, Op, &mut PassState) -> PassResult + Sync,
) -> PassResult {
    prepare(passes, ir, outer, state);
    let outcomes = ir.for_each_isolated(
        ops,
        || state.for_jobs(),
        |state, ir, op| (job(ir, op, state), std::mem::take(&mut state.warnings)),
    );
    gather(outcomes.into_iter().map(|(outcome, warnings)| {
        state.warnings.extend(warnings);
        outcome
    }))
}

fn gather(outcomes: impl Iterator<Item = PassResult>) -> PassResult {
    let mut errors: Vec<Diagnostic> = outcomes.filter_map(Result::err).flatten().collect();
    // A mistake in a pass's options is found on every function.
    errors.dedup_by(|a, b| a.location().is_unknown() && a.to_string() == b.to_string());
    if errors.is_empty() { Ok(()) } else { Err(errors.into()) }
}

/// Adds the passes to what the verifier found, and the op as it is now: the source no longer shows it.
fn blame(ir: &Ir, root: Op, mut error: Diagnostic, passes: &[&Arc<dyn Pass>]) -> Diagnostics {
    let mut here = root.walk(ir).filter(|op| op.location(ir) == error.location());
    let is_named = |op: &Op| error.message().starts_with(&format!("'{}' op", op.name(ir)));
    let first = here.next();
    if let Some(op) = first.into_iter().chain(here).find(is_named).or(first) {
        let config = PrinterConfig::new().generic(true).local_scope(true).skip_regions(true);
        let text = op.to_text(ir, config.elide_elements_above(Some(16)));
        error = error.with_note(ir, Location::UNKNOWN, format_args!("the op is now: {text}"));
    }
    let names: Vec<&str> = passes.iter().map(|pass| pass.own_info().name()).collect();
    let noun = if names.len() == 1 { "pass" } else { "passes" };
    let note = format!("the IR was valid before the {noun} `{}`", names.join("`, `"));
    error.with_note(ir, Location::UNKNOWN, note).into()
}
