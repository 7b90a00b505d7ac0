//! Times whole processes.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

/// A program and its arguments.
pub type Words = Vec<String>;

/// The best of several runs of a pipeline.
pub struct Measurement {
    pub seconds: f64,
    /// The peak of the largest process, if GNU `time` is there to report it.
    pub peak_mib: Option<f64>,
    pub output: PathBuf,
}

pub fn is_installed(program: &str) -> bool {
    Command::new(program).arg("--version").output().is_ok_and(|output| output.status.success())
}

/// Runs the pipelines in turn, `rounds` times, so that a change in load hits all alike.
pub fn race(pipelines: &[Vec<Words>], rounds: usize, scratch: &Path) -> Result<Vec<Measurement>> {
    let mut results = Vec::new();
    for (index, pipeline) in pipelines.iter().enumerate() {
        let output = scratch.join(format!("output-{index}"));
        let peak_mib = is_installed("time").then(|| peak_mib(pipeline, &output)).transpose()?;
        results.push(Measurement { seconds: f64::INFINITY, peak_mib, output });
    }
    for _ in 0..rounds {
        for (pipeline, result) in pipelines.iter().zip(&mut results) {
            result.seconds = result.seconds.min(run(pipeline, &result.output)?);
        }
    }
    Ok(results)
}

fn peak_mib(pipeline: &[Words], output: &Path) -> Result<f64> {
    let report = output.with_extension("memory");
    fs::write(&report, "")?;
    let time = ["time", "-f%M", "-a", "-o", &report.to_string_lossy()].map(String::from);
    let wrapped: Vec<Words> = pipeline.iter().map(|words| [&time[..], words].concat()).collect();
    run(&wrapped, output)?;
    let peak =
        fs::read_to_string(report)?.lines().filter_map(|line| line.parse::<u32>().ok()).max();
    Ok(f64::from(peak.context("`time` reported no memory")?) / 1024.0)
}

/// The seconds that the pipeline takes, with its output going to a file.
fn run(pipeline: &[Words], output: &Path) -> Result<f64> {
    let (file, start) = (File::create(output)?, Instant::now());
    let (mut children, mut input) = (Vec::new(), Stdio::null());
    for (index, words) in pipeline.iter().enumerate() {
        let stdout =
            if index + 1 == pipeline.len() { file.try_clone()?.into() } else { Stdio::piped() };
        let child = Command::new(&words[0]).args(&words[1..]).stdin(input).stdout(stdout).spawn();
        let mut child = child.with_context(|| format!("cannot start {}", words[0]))?;
        input = child.stdout.take().map_or_else(Stdio::null, Stdio::from);
        children.push(child);
    }
    for (child, words) in children.iter_mut().zip(pipeline) {
        ensure!(child.wait()?.success(), "`{}` failed", words.join(" "));
    }
    Ok(start.elapsed().as_secs_f64())
}
