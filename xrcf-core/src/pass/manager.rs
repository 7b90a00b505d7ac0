//! Runs pipelines.

use super::runner::Runner;
use super::{Instrumentation, PassResult, PassState, Pipeline, Statistics};
use crate::diagnostic::Diagnostics;
use crate::ir::{Ir, Op};
use std::fmt;

/// Runs a [`Pipeline`], verifying what each pass changed.
pub struct PassManager<'a> {
    pipeline: &'a Pipeline,
    verify_each: bool,
    instruments: Vec<&'a mut dyn Instrumentation>,
    statistics: Statistics,
}

impl<'a> PassManager<'a> {
    /// A manager for `pipeline`.
    pub fn new(pipeline: &'a Pipeline) -> Self {
        let statistics = Statistics::new();
        PassManager { pipeline, verify_each: true, instruments: Vec::new(), statistics }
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

    /// What the passes have [counted](PassState::count) in the last run.
    pub fn statistics(&self) -> &Statistics {
        &self.statistics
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
        let outcome = runner.steps(&self.pipeline.steps, ir, op, &mut state);
        self.statistics = state.take_statistics();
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
        )
    }
}
