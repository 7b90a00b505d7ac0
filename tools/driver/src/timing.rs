//! The report of `--mlir-timing`.

use std::time::{Duration, Instant};

/// Wall time by stage, summed over the chunks of the input.
pub(crate) struct Timing {
    start: Instant,
    stages: Vec<(String, Duration)>,
}

impl Timing {
    pub fn start() -> Self {
        Self { start: Instant::now(), stages: Vec::new() }
    }

    pub fn measure<T>(&mut self, stage: &str, work: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = work();
        self.add(stage, start.elapsed());
        result
    }

    /// A `stage` whose name starts with a space is part of the one before it.
    pub fn add(&mut self, stage: &str, time: Duration) {
        match self.stages.iter_mut().find(|(name, _)| name == stage) {
            Some((_, sum)) => *sum += time,
            None => self.stages.push((stage.to_owned(), time)),
        }
    }

    pub fn report(&self) -> String {
        let total = self.start.elapsed();
        let outer = self.stages.iter().filter(|(name, _)| !name.starts_with(' '));
        let rest = total.saturating_sub(outer.map(|(_, time)| *time).sum());
        let stages = self.stages.iter().map(|(name, time)| (name.as_str(), *time));
        let line = |(name, time): (&str, Duration)| {
            let share = 100.0 * time.div_duration_f64(total);
            format!("  {:8.4} ({share:5.1}%)  {name}\n", time.as_secs_f64())
        };
        let lines: String = stages.chain([("Rest", rest), ("Total", total)]).map(line).collect();
        let rule = format!("==={:-<73}===", "");
        format!(
            "{rule}\n{:25}... Execution time report ...\n{rule}\n  \
             Total Execution Time: {:.4} seconds\n\n  ----Wall Time----  ----Name----\n{lines}",
            "",
            total.as_secs_f64()
        )
    }
}
