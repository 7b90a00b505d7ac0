//! Runs pipelines.

use std::fmt;
use std::sync::Arc;

use super::pipeline::Step;
use super::{Instrumentation, Pass, PassResult, PassRun, PassState, Pipeline};
use crate::context::OpInfo;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::ir::{Ir, Op};

/// Runs a [`Pipeline`], verifying what each pass changed.
pub struct PassManager<'a> {
    pipeline: &'a Pipeline,
    verify_each: bool,
    instruments: Vec<&'a mut dyn Instrumentation>,
}

impl<'a> PassManager<'a> {
    /// A manager for `pipeline`.
    pub fn new(pipeline: &'a Pipeline) -> Self {
        PassManager { pipeline, verify_each: true, instruments: Vec::new() }
    }

    /// Whether the IR is verified after each pass that changed it, as is the default, or never.
    #[must_use]
    pub fn verify_each(self, verify_each: bool) -> Self {
        PassManager { verify_each, ..self }
    }

    /// Has `instrument` watch each pass. Nested pipelines then take their ops one after another,
    /// so that it sees them in a fixed order.
    #[must_use]
    pub fn instrument(mut self, instrument: &'a mut dyn Instrumentation) -> Self {
        self.instruments.push(instrument);
        self
    }

    /// Runs the pipeline on `op`, which must be valid, until a pass fails.
    ///
    /// Returns the warnings and remarks. An error holds those too.
    pub fn run(&mut self, ir: &mut Ir, op: Op) -> Result<Diagnostics, Diagnostics> {
        if let Some(anchor) = self.pipeline.anchor.filter(|&anchor| anchor != op.info(ir)) {
            let message = format!("cannot be given to a pass pipeline for '{}'", anchor.name());
            return Err(op.error(ir, message).into());
        }
        let mut runner =
            Runner { verify_each: self.verify_each, instruments: &mut self.instruments };
        let mut state = PassState::default();
        let outcome = runner.steps(&self.pipeline.steps, ir, op, &mut state, true);
        let mut diagnostics = Diagnostics::from(state.warnings);
        match outcome {
            Ok(()) => Ok(diagnostics),
            Err(errors) => {
                diagnostics.extend(errors);
                Err(diagnostics)
            }
        }
    }
}

impl fmt::Debug for PassManager<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PassManager").field("pipeline", self.pipeline).finish_non_exhaustive()
    }
}

impl Pipeline {
    /// Runs it on `op` with the defaults of a [`PassManager`].
    pub fn run(&self, ir: &mut Ir, op: Op) -> Result<Diagnostics, Diagnostics> {
        PassManager::new(self).run(ir, op)
    }

    /// Runs it as part of a pass, whose own manager verifies the result.
    pub fn run_within(&self, ir: &mut Ir, op: Op, state: &mut PassState) -> PassResult {
        Runner { verify_each: false, instruments: &mut Vec::new() }.steps(
            &self.steps,
            ir,
            op,
            state,
            false,
        )
    }
}

struct Runner<'r, 'a> {
    verify_each: bool,
    instruments: &'r mut Vec<&'a mut dyn Instrumentation>,
}

impl Runner<'_, '_> {
    /// Runs `steps` on `op`. Unless `verify_last`, the caller verifies what the last one leaves.
    fn steps(
        &mut self,
        mut steps: &[Step],
        ir: &mut Ir,
        op: Op,
        state: &mut PassState,
        verify_last: bool,
    ) -> PassResult {
        while let Some(first) = steps.first() {
            let revision = ir.revision();
            let mut count = 1;
            match first {
                Step::Nested(nested) => self.nested(nested.anchor, &nested.steps, ir, op, state)?,
                Step::Pass(pass)
                    if pass.own_info().anchor().is_some_and(|anchor| anchor != op.info(ir)) =>
                {
                    self.wherever_anchored(&steps[..1], pass.own_info().anchor(), ir, op, state)?;
                }
                Step::Pass(pass) if self.verify_each || !self.instruments.is_empty() => {
                    self.watched(pass, ir, op, state)?
                }
                Step::Pass(pass) if !pass.own_info().is_per_function() => {
                    invoke(pass, ir, op, state)?
                }
                Step::Pass(_) => {
                    // Taking one function through several passes finds it in the cache.
                    let fused: Vec<_> = steps.iter().map_while(as_per_function).collect();
                    count = fused.len().max(1);
                    per_function(&fused, ir, op, state)?;
                }
            }
            steps = &steps[count..];
            if self.verify_each && ir.revision() != revision && (verify_last || !steps.is_empty()) {
                state.verified.verify(ir, op).map_err(|error| blame(ir, error, first))?;
            }
        }
        Ok(())
    }

    fn watched(
        &mut self,
        pass: &Arc<dyn Pass>,
        ir: &mut Ir,
        op: Op,
        state: &mut PassState,
    ) -> PassResult {
        let mut run = PassRun { pass: pass.own_info(), op, changed: false, failed: false };
        self.instruments.iter_mut().for_each(|instrument| instrument.before_pass(ir, &run));
        let revision = ir.revision();
        let outcome = match run.pass.is_per_function() {
            true => per_function(&[pass], ir, op, state),
            false => invoke(pass, ir, op, state),
        };
        (run.changed, run.failed) = (ir.revision() != revision, outcome.is_err());
        self.instruments.iter_mut().rev().for_each(|instrument| instrument.after_pass(ir, &run));
        outcome
    }

    /// Runs `steps` on the isolated ops directly inside `op` that are of the kind `anchor`.
    fn nested(
        &mut self,
        anchor: Option<&'static OpInfo>,
        steps: &[Step],
        ir: &mut Ir,
        op: Op,
        state: &mut PassState,
    ) -> PassResult {
        let suits = |child: &Op| {
            let info = child.info(ir);
            info.flags().is_isolated_from_above() && anchor.is_none_or(|anchor| anchor == info)
        };
        let children: Vec<Op> =
            op.regions(ir).iter().flat_map(|region| region.ops(ir)).filter(suits).collect();
        self.on_each(steps, &children, ir, state)
    }

    /// Runs `steps` on the outermost ops of the kind `anchor` inside `op`, however deep.
    fn wherever_anchored(
        &mut self,
        steps: &[Step],
        anchor: Option<&'static OpInfo>,
        ir: &mut Ir,
        op: Op,
        state: &mut PassState,
    ) -> PassResult {
        let (mut found, mut walk) = (Vec::new(), crate::ir::Walk::new(op));
        while let Some(inner) = walk.next_pre_order(ir) {
            if Some(inner.info(ir)) == anchor {
                found.push(inner);
                walk.skip();
            }
        }
        self.on_each(steps, &found, ir, state)
    }

    fn on_each(
        &mut self,
        steps: &[Step],
        ops: &[Op],
        ir: &mut Ir,
        state: &mut PassState,
    ) -> PassResult {
        let are_isolated = ops.iter().all(|op| op.info(ir).flags().is_isolated_from_above());
        if !self.instruments.is_empty() || !are_isolated {
            return gather(ops.iter().map(|&op| self.steps(steps, ir, op, state, false)));
        }
        let verify_each = self.verify_each;
        in_parallel(ops, ir, state, |ir, op, state| {
            Runner { verify_each, instruments: &mut Vec::new() }.steps(steps, ir, op, state, false)
        })
    }
}

fn as_per_function(step: &Step) -> Option<&Arc<dyn Pass>> {
    match step {
        Step::Pass(pass) if pass.own_info().is_per_function() => Some(pass),
        _ => None,
    }
}

fn invoke(pass: &Arc<dyn Pass>, ir: &mut Ir, op: Op, state: &mut PassState) -> PassResult {
    let outer = state.running.replace(Arc::clone(pass));
    let outcome = pass.run(ir, op, state);
    state.running = outer;
    state.forget_stale(ir);
    outcome
}

/// Runs `passes` on each isolated op inside `op`, innermost first, and then on `op`.
fn per_function(
    passes: &[&Arc<dyn Pass>],
    ir: &mut Ir,
    op: Op,
    state: &mut PassState,
) -> PassResult {
    let children = op.isolated_children(ir);
    if !children.is_empty() {
        in_parallel(&children, ir, state, |ir, child, state| {
            per_function(passes, ir, child, state)
        })?;
    }
    passes.iter().try_for_each(|pass| invoke(pass, ir, op, state))
}

fn in_parallel(
    ops: &[Op],
    ir: &mut Ir,
    state: &mut PassState,
    job: impl Fn(&mut Ir, Op, &mut PassState) -> PassResult + Sync,
) -> PassResult {
    if let &[only] = ops {
        return job(ir, only, state);
    }
    let outcomes = ir.for_each_isolated(ops, PassState::default, |state, ir, op| {
        (job(ir, op, state), std::mem::take(&mut state.warnings))
    });
    gather(outcomes.into_iter().map(|(outcome, warnings)| {
        state.warnings.extend(warnings);
        outcome
    }))
}

fn gather(outcomes: impl Iterator<Item = PassResult>) -> PassResult {
    let failures: Vec<Diagnostics> = outcomes.filter_map(Result::err).collect();
    if failures.is_empty() { Ok(()) } else { Err(failures.into_iter().flatten().collect()) }
}

fn blame(ir: &Ir, error: Diagnostic, mut step: &Step) -> Diagnostic {
    while let Step::Nested(nested) = step
        && let Some(last) = nested.steps.last()
    {
        step = last;
    }
    let Step::Pass(pass) = step else { return error };
    let note = format!("the IR was valid before the pass `{}`", pass.own_info().name());
    error.with_note(ir, crate::Location::UNKNOWN, note)
}
