//! What several test modules need.

use std::io::Write;
use std::process::{Command, Stdio};

/// The same numbers on every run.
pub struct Random(fastrand::Rng);

impl Random {
    pub fn new(seed: u64) -> Self {
        Random(fastrand::Rng::with_seed(seed))
    }

    pub fn word(&mut self) -> u64 {
        self.0.u64(..)
    }

    pub fn below(&mut self, limit: u64) -> u64 {
        self.0.u64(..limit)
    }

    /// Bits with long runs of zeros and ones, which reach the edge cases.
    pub fn bits(&mut self) -> u128 {
        let noise = u128::from(self.word()) << 64 | u128::from(self.word());
        let run = u128::MAX >> self.below(128) << self.below(128);
        [noise, noise & run, noise | run, run][self.below(4) as usize]
    }
}

/// Each of `attributes` as `mlir-opt-22` prints it after reading it.
pub fn reprinted_by_mlir(attributes: &[String]) -> Vec<String> {
    let input: String =
        attributes.iter().map(|a| format!("\"t.a\"() {{a = {a}}} : () -> ()\n")).collect();
    let mut mlir = Command::new("mlir-opt-22")
        .args(["--allow-unregistered-dialect", "--mlir-print-local-scope"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .expect("mlir-opt-22 is installed");
    mlir.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = String::from_utf8(mlir.wait_with_output().unwrap().stdout).unwrap();
    let attribute = |line: &str| Some(line.split_once("{a = ")?.1.rsplit_once('}')?.0.to_owned());
    let printed: Vec<_> = output.lines().filter_map(attribute).collect();
    assert_eq!(printed.len(), attributes.len());
    printed
}
