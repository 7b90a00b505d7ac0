//! The `xrcf` binary as a shell meets it.

#[cfg(feature = "native")]
mod engines;
mod expectations;
mod files;
mod flags;
mod lowering;
mod memory;
mod native;
mod new;
mod optimizing;
mod passes;
mod reference;
mod run;
mod spellings;
mod testing;
mod version_0_8;

use std::io::Write;
use std::process::{Command, Stdio};

const GOOD: &str = "func.func @f(%a: i32) -> i32 {\n  return %a : i32\n}\n";
const PRINTED: &str =
    "module {\n  func.func @f(%arg0: i32) -> i32 {\n    return %arg0 : i32\n  }\n}\n\n";
/// Has an error on its second line.
const BAD: &str = "func.func @f(%a: f32) {\n  %b = arith.addi %a, %a : f32\n  return\n}\n";

#[derive(Debug)]
struct Ran {
    status: i32,
    stdout: String,
    stderr: String,
}

fn piped(program: &str) -> Command {
    let mut command = Command::new(program);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn command(words: &str) -> Command {
    let mut command = piped(env!("CARGO_BIN_EXE_xrcf"));
    command.args(words.split_whitespace());
    command
}

fn feed(command: &mut Command, input: impl AsRef<[u8]>) -> Ran {
    let mut child = command.spawn().unwrap();
    // A run that fails early does not read its input.
    let _ = child.stdin.take().unwrap().write_all(input.as_ref());
    let output = child.wait_with_output().unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    Ran { status: output.status.code().unwrap(), stdout, stderr }
}

fn xrcf(words: &str, input: impl AsRef<[u8]>) -> Ran {
    feed(&mut command(words), input)
}

impl Ran {
    #[track_caller]
    fn succeeds(self) -> String {
        assert_eq!(self.status, 0, "{self:#?}");
        self.stdout
    }

    #[track_caller]
    fn fails(&self, status: i32, message: &str) {
        assert!(self.status == status && self.stderr.contains(message), "{self:#?}");
    }
}

/// The first `mlir` block of a page of the manual.
fn first_example(page: &str) -> &str {
    page.split_once("```mlir").unwrap().1.split_once("```").unwrap().0.trim_start()
}
