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
#[ignore = "needs clang-22, opt-22 and mlir-translate-22"]
fn variables_of_c_are_promoted_and_its_debug_information_stays_valid() {
    let directory = tempfile::tempdir().unwrap();
    let program = directory.path().join("program.exe");
    for level in ["-O0", "-O1"] {
        // Without LLVM's own passes, and without the `noinline` of `-O0`, there is work left.
        let flags =
            [level, "-g", "-Xclang", "-disable-llvm-passes", "-S", "-emit-llvm", "-xc", "-", "-o-"];
        let from_clang = tool("clang-22", &flags, include_str!("variables.c"));
        link(&from_clang, &program);
        let wanted = tool(&program, &[], "");
        let module =
            tool("mlir-translate-22", &["--import-llvm", "--mlir-print-debuginfo"], &from_clang);
        let compiled = xrcf("compile -O1", module).succeeds();
        assert_eq!(compiled.matches(" alloca ").count(), 1, "{compiled}");
        assert!(compiled.contains("DW_OP_LLVM_fragment"));
        assert_eq!(compiled.contains("inlinedAt"), level == "-O1");
        let verified =
            feed(crate::piped("opt-22").args(["-passes=verify", "-disable-output"]), &compiled);
        assert_eq!(verified.stderr, "");
        link(&compiled, &program);
        assert_eq!(tool(&program, &[], ""), wanted, "at {level}");
    }
}

#[test]
#[ignore = "needs clang-22 and gdb"]
fn gdb_stops_at_a_line_of_the_source() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/linked");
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

#[test]
fn a_public_function_does_not_capture_a_call_of_the_c_library() {
    let program = "func.func @pow(%a: i32, %b: i32) -> i32 attributes {no_inline} {
      %r = arith.muli %a, %b : i32
      return %r : i32
    }
    func.func @q(%x: f64, %m: i32) attributes {no_inline} {
      %b = math.fpowi %x, %m : f64, i32
      vector.print %b : f64
      return
    }
    func.func @main() -> i32 {
      %y = arith.constant 2.0 : f64
      %k = arith.constant 3 : i32
      call @q(%y, %k) : (f64, i32) -> ()
      %z = arith.constant 0 : i32
      return %z : i32
    }";
    assert!(xrcf("run --engine=native -", program).stderr.contains("keep its name apart"));
}

#[test]
fn names_that_are_not_utf_8_stay_apart() {
    let program = r#"func.func @"\FE"() { vector.print str "a"  return }
                     func.func @"\FF"() { vector.print str "b"  return }
                     func.func @main() { call @"\FE"() : () -> ()  call @"\FF"() : () -> ()  return }"#;
    assert_eq!(xrcf("run --engine=native -", program).succeeds(), "ab");
}
