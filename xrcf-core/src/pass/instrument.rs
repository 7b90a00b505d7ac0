//! Watching passes run: what an instrument is told, and timing.

use std::fmt;
use std::time::{Duration, Instant};

use super::PassInfo;
use crate::ir::{Ir, Op};

/// One pass on one op.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct PassRun {
    /// The pass.
    pub pass: &'static PassInfo,
    /// The op that it runs on.
    pub op: Op,
    /// Whether it changed the IR. Known only afterwards.
    pub changed: bool,
    /// Whether it failed, or left invalid IR. Known only afterwards.
    pub failed: bool,
}

/// Watches the passes that a [`PassManager`](super::PassManager) runs.
pub trait Instrumentation {
    /// Called before each pass.
    fn before_pass(&mut self, _ir: &Ir, _run: &PassRun) {}

    /// Called when a pass has returned.
    fn before_verifier(&mut self, _run: &PassRun) {}

    /// Called after each pass, once its result has been verified.
    fn after_pass(&mut self, _ir: &Ir, _run: &PassRun) {}

    /// Called if passes have left several ops valid, but not the op around them: a function no
    /// longer suits its calls, say. `run` has that outer op and the last of the passes.
    fn after_mismatch(&mut self, _ir: &Ir, _run: &PassRun) {}
}

/// Adds up the wall time of each pass, and of other stages. It displays as a report.
#[derive(Clone, Debug)]
pub struct Timing {
    began: Instant,
    pass_began: Instant,
    stages: Vec<(&'static str, Duration)>,
}

impl Timing {
    /// Starts the clock.
    pub fn start() -> Self {
        Timing { began: Instant::now(), pass_began: Instant::now(), stages: Vec::new() }
    }

    /// Runs `stage`, such as parsing, and counts its time under `name`.
    pub fn measure<T>(&mut self, name: &'static str, stage: impl FnOnce() -> T) -> T {
        let began = Instant::now();
        let result = stage();
        self.add(name, began.elapsed());
        result
    }

    /// The time under each name so far, in the order of their first use.
    pub fn stages(&self) -> &[(&'static str, Duration)] {
        &self.stages
    }

    fn add(&mut self, name: &'static str, time: Duration) {
        match self.stages.iter_mut().find(|(known, _)| *known == name) {
            Some((_, total)) => *total += time,
            None => self.stages.push((name, time)),
        }
    }
}

impl Instrumentation for Timing {
    fn before_pass(&mut self, _: &Ir, _: &PassRun) {
        self.pass_began = Instant::now();
    }

    fn before_verifier(&mut self, run: &PassRun) {
        self.add(run.pass.name(), self.pass_began.elapsed());
    }
}

impl fmt::Display for Timing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let total = self.began.elapsed();
        let rest = total.saturating_sub(self.stages.iter().map(|(_, time)| *time).sum());
        let rule = format!("==={}===", "-".repeat(73));
        writeln!(f, "{rule}\n{:25}... Execution time report ...\n{rule}", "")?;
        writeln!(f, "  Total Execution Time: {:.4} seconds\n", total.as_secs_f64())?;
        writeln!(f, "  ----Wall Time----  ----Name----")?;
        for (name, time) in self.stages.iter().chain(&[("Rest", rest), ("Total", total)]) {
            let share = 100.0 * time.as_secs_f64() / total.as_secs_f64().max(f64::MIN_POSITIVE);
            writeln!(f, "  {:8.4} ({share:5.1}%)  {name}", time.as_secs_f64())?;
        }
        Ok(())
    }
}
