//! The `gauge` command on its samples, on mistakes, and as the tutorial shows it.

mod errors;
mod samples;
mod tutorial;

use std::io::Write;
use std::process::{Command, Stdio};

/// Runs `gauge` in the crate's folder. Gives its output, or its messages if it fails.
fn gauge(words: &str, input: &str) -> Result<String, String> {
    let mut child = Command::new(env!("CARGO_BIN_EXE_gauge"))
        .args(words.split_whitespace())
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(unix_lines);
    match output.status.code() {
        Some(0) => Ok(stdout),
        Some(1) => Err(stderr),
        _ => panic!("`gauge {words}` ended with {}\n{stderr}", output.status),
    }
}

fn unix_lines(text: Vec<u8>) -> String {
    String::from_utf8(text).unwrap().replace('\r', "")
}

/// A file, by its path from the crate's folder.
fn read(path: &str) -> String {
    unix_lines(std::fs::read(std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap())
}

#[test]
fn fuzz_names_the_op_of_a_rule_that_never_applied() {
    let words = ["fuzz", "--dialects=gauge", "--rule=times_one"];
    let output = Command::new(env!("CARGO_BIN_EXE_gauge")).args(words).output().unwrap();
    let said = unix_lines(output.stderr);
    assert!(said.contains("times_one on 'gauge.mul', times_one on 'gauge.div'"), "{said}");
}

#[test]
fn the_examples_of_the_ops_hold() {
    xrcf_core::reference::assert_examples::<gauge::Gauge>(xrcf_core::Registry::new());
}
