//! Export and the command line.

use std::fs;
use std::process::ExitCode;

use xrcf_llvm::{ExportOptions, export};

use super::*;

const PROGRAM: &str = "func.func @f() -> i32 {
  %one = kit.const 1 : i32
  %answer = kit.answer
  %sum = kit.add %answer, %one : i32
  return %sum : i32
}";

#[test]
fn a_dialect_reaches_llvm_ir() -> Result<(), Diagnostics> {
    let Parsed { mut ir, root, .. } = parse(PROGRAM);
    xrcf_to_llvm::pipeline().run(&mut ir, root)?;
    assert!(root.walk(&ir).any(|op| op.is::<xrcf_llvm::AddOp>(&ir)));
    let text = export(&ir, root, &ExportOptions::default())?;
    assert!(text.contains("define i32 @f()") && text.contains("= add i32 40, 2"), "{text}");
    Ok(())
}

/// What the tool writes for a file of this name and text, or its exit status.
fn run(words: &str, name: &str, text: &str) -> Result<String, ExitCode> {
    let directory = tempfile::tempdir().unwrap();
    let [input, output] = [name, "out"].map(|name| directory.path().join(name));
    fs::write(&input, text).unwrap();
    let files = [input.to_str().unwrap(), "-o", output.to_str().unwrap()];
    let status = xrcf_compat::lowering::driver().run(words.split(' ').chain(files));
    (status == ExitCode::SUCCESS).then(|| fs::read_to_string(output).unwrap()).ok_or(status)
}

#[test]
fn a_driver_has_the_commands() {
    let empty = &in_function("i32", "");
    for (words, name, text, wanted) in [
        ("opt", "a.word", "hello", "module @hello"),
        ("opt --kit-tag=unit=x2 --canonicalize", "a.mlir", PROGRAM, "kit.size = 8"),
        ("opt --mlir-print-op-generic", "a.mlir", PROGRAM, "\"kit.answer\"()"),
        ("translate --to-wat", "a.mlir", empty, "(export \"f\")"),
        ("opt --convert-to-wat", "a.mlir", empty, "(export \"f\")"),
        ("compile", "a.mlir", PROGRAM, "add i32 40, 2"),
        ("compile -O1 -g", "a.mlir", PROGRAM, "!DILocation(line: 3"),
    ] {
        let output = run(words, name, text).expect(words);
        assert!(output.contains(wanted), "{words}: {output}");
    }
    assert_eq!(run("opt", "a.word", ""), Err(ExitCode::from(1)));
    assert_eq!(run("opt --no-such-flag", "a.mlir", ""), Err(ExitCode::from(2)));
}
