//! Exported programs, as LLVM's tools and a debugger meet them.

use std::path::Path;
use std::process::Command;

use crate::{feed, xrcf};

const C_PROGRAM: &str = include_str!("program.c");
const C_OUTPUT: &str = "square \"\\ 4 9.00 3\ntriangle 3 3.90 3\n321 10 8\n";

fn tool(program: impl AsRef<std::ffi::OsStr>, arguments: &[&str], input: &str) -> String {
    let pipe = std::process::Stdio::piped;
    feed(Command::new(program).args(arguments).stdin(pipe()).stdout(pipe()).stderr(pipe()), input)
        .succeeds()
}

fn link(llvm_ir: &str, program: &Path) {
    tool("clang-22", &["-w", "-x", "ir", "-", "-o", program.to_str().unwrap()], llvm_ir);
}

#[test]
#[ignore = "needs clang-22 and mlir-translate-22"]
fn a_c_program_still_runs_after_export() {
    let directory = tempfile::tempdir().unwrap();
    let program = directory.path().join("program.exe");
    for level in ["-O0", "-O2"] {
        let flags = [level, "-g", "-S", "-emit-llvm", "-x", "c", "-", "-o", "-"];
        let from_clang = tool("clang-22", &flags, C_PROGRAM);
        let module =
            tool("mlir-translate-22", &["--import-llvm", "--mlir-print-debuginfo"], &from_clang);
        link(&xrcf("translate --mlir-to-llvmir", module).succeeds(), &program);
        assert_eq!(tool(&program, &[], "").replace('\r', ""), C_OUTPUT, "at {level}");
    }
}

#[test]
#[ignore = "needs clang-22 and gdb"]
fn gdb_stops_at_a_line_of_the_source() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let source = std::fs::read_to_string(root.join("examples/fib.mlir")).unwrap();
    let (index, line) = source.lines().enumerate().find(|it| it.1.contains("arith.addi")).unwrap();
    let directory = tempfile::tempdir().unwrap();
    let program = directory.path().join("fib.exe");
    let compiled = feed(crate::command("compile -g examples/fib.mlir").current_dir(root), "");
    link(&compiled.succeeds(), &program);

    let stop = format!("break fib.mlir:{}", index + 1);
    let steps = ["-nx", "-batch", "-ex", &stop, "-ex", "run", "-ex", "backtrace"];
    let session = tool("gdb", &[&steps[..], &[program.to_str().unwrap()]].concat(), "");
    assert!(session.contains(&format!("{}\t{line}", index + 1)), "{session}");
    assert!(session.contains("in main () at examples/fib.mlir:"), "{session}");
}
