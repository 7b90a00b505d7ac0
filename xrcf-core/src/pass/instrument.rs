//! Watching passes run: printing the IR around them, and timing them.

use std::fmt;
use std::io::Write;
use std::time::{Duration, Instant};

use super::PassInfo;
use crate::ir::{Ir, Op};
use crate::print::PrinterConfig;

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
    /// Whether it failed. Known only afterwards.
    pub failed: bool,
}

/// Watches the passes that a [`PassManager`](super::PassManager) runs.
pub trait Instrumentation {
    /// Called before each pass.
    fn before_pass(&mut self, _ir: &Ir, _run: &PassRun) {}

    /// Called after each pass, before its result is verified.
    fn after_pass(&mut self, _ir: &Ir, _run: &PassRun) {}
}

/// The passes around which an [`IrPrinter`] prints.
#[derive(Clone, Default, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum When {
    /// None.
    #[default]
    Never,
    /// All.
    Always,
    /// Those of these names.
    Passes(Vec<String>),
    /// Those that changed the IR, which is known only afterwards.
    Changed,
    /// Those that failed, which is known only afterwards.
    Failed,
}

impl When {
    fn holds(&self, run: &PassRun) -> bool {
        match self {
            When::Never => false,
            When::Always => true,
            When::Passes(names) => names.iter().any(|name| name == run.pass.name()),
            When::Changed => run.changed,
            When::Failed => run.failed,
        }
    }
}

/// Prints the op that a pass runs on, before or after the pass, under MLIR's heading.
#[derive(Debug)]
pub struct IrPrinter<W> {
    out: W,
    config: PrinterConfig,
    before: When,
    after: When,
}

impl<W: Write> IrPrinter<W> {
    /// One that writes to `out`, ignoring its errors.
    pub fn new(out: W, config: PrinterConfig, before: When, after: When) -> Self {
        IrPrinter { out, config, before, after }
    }

    fn dump(&mut self, ir: &Ir, run: &PassRun, moment: &str) {
        let name = run.pass.name();
        let failed = if run.failed { " Failed" } else { "" };
        // The custom forms of ops rely on their being valid.
        let is_valid = !run.failed && crate::verify::verify(ir, run.op).is_ok();
        let config = if is_valid { self.config } else { self.config.generic(true) };
        let text = run.op.to_text(ir, config);
        let title = run.pass.title();
        _ = writeln!(
            self.out,
            "// -----// IR Dump {moment} {title}{failed} ({name}) //----- //\n{}\n",
            text.trim_end()
        );
    }
}

impl<W: Write> Instrumentation for IrPrinter<W> {
    fn before_pass(&mut self, ir: &Ir, run: &PassRun) {
        if self.before.holds(run) {
            self.dump(ir, run, "Before");
        }
    }

    fn after_pass(&mut self, ir: &Ir, run: &PassRun) {
        if self.after.holds(run) {
            self.dump(ir, run, "After");
        }
    }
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

    fn after_pass(&mut self, _: &Ir, run: &PassRun) {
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
