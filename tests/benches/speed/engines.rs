//! Times the engines of `run` beside `mlir-runner`, `clang -O0` and xDSL's interpreter.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::measure::{Words, is_installed, race};
use crate::modules::{self, Flavor};
use crate::pipeline;

pub const TITLE: &str = "Engines of run";

/// The steps of the Collatz sequences of the first million numbers, each also added to a table.
const COLLATZ: &str = "
func.func @main() -> i32 {
  %success = arith.constant 0 : i32
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %three = arith.constant 3 : i64
  %mask = arith.constant 1023 : i64
  %end = arith.constant 1000000 : i64
  %table = memref.get_global @table : memref<1024xi64>
  %total = scf.for %start = %one to %end step %one iter_args(%sum = %zero) -> i64 : i64 {
    %last:2 = scf.while (%n = %start, %steps = %sum) : (i64, i64) -> (i64, i64) {
      %more = arith.cmpi ne, %n, %one : i64
      scf.condition(%more) %n, %steps : i64, i64
    } do {
    ^body(%n: i64, %steps: i64):
      %next = func.call @next(%n) : (i64) -> i64
      %low = arith.andi %next, %mask : i64
      %place = arith.index_cast %low : i64 to index
      %old = memref.load %table[%place] : memref<1024xi64>
      %new = arith.addi %old, %three : i64
      memref.store %new, %table[%place] : memref<1024xi64>
      %counted = arith.addi %steps, %one : i64
      scf.yield %next, %counted : i64, i64
    }
    scf.yield %last#1 : i64
  }
  experimental.printf(\"%lld\\n\", %total)
  return %success : i32
}
func.func private @next(%n: i64) -> i64 {
  %one = arith.constant 1 : i64
  %three = arith.constant 3 : i64
  %is_odd = arith.trunci %n : i64 to i1
  %half = arith.shrui %n, %one : i64
  %triple = arith.muli %n, %three : i64
  %more = arith.addi %triple, %one : i64
  %next = arith.select %is_odd, %more, %half : i64
  return %next : i64
}
memref.global \"private\" @table : memref<1024xi64> = dense<0>
";

/// Five ops a round, which both interpreters know.
fn counting_loop(rounds: u32) -> String {
    format!(
        "func.func @main() -> index {{
           %zero = arith.constant 0 : index
           %one = arith.constant 1 : index
           %rounds = arith.constant {rounds} : index
           %total = scf.for %i = %zero to %rounds step %one iter_args(%sum = %zero) -> (index) {{
             %square = arith.muli %i, %i : index
             %less = arith.subi %square, %i : index
             %more = arith.addi %less, %one : index
             %next = arith.addi %sum, %more : index
             scf.yield %next : index
           }}
           func.return %total : index
         }}"
    )
}

fn print_row(job: &str, ours: f64, other: &str, theirs: Option<f64>) {
    let cells =
        theirs.map_or("- | -".into(), |it| format!("{:.1} ms | {:.1}x", it * 1e3, it / ours));
    println!("| {job} | {:.1} ms | {other} | {cells} |", ours * 1e3);
}

fn execute(command: &mut Command) -> Result<()> {
    ensure!(command.status()?.success(), "{command:?} failed");
    Ok(())
}

/// Builds `file` with `clang -O0`, as `FILE.out`.
fn build_with_clang(xrcf: &Path, file: &Path) -> Result<()> {
    let (text, program) = (file.with_extension("ll"), file.with_extension("mlir.out"));
    execute(Command::new(xrcf).arg("compile").arg(file).arg("-o").arg(&text))?;
    execute(Command::new("clang-22").args(["-w", "-O0", "-o"]).args([program, text]).arg("-lm"))
}

/// Each of `programs` is a file whose `@main` needs no arguments.
pub fn print_table(xrcf: &Path, scratch: &Path, programs: &[String]) -> Result<()> {
    let file = scratch.join("program.mlir");
    // The times, and what each has printed.
    let results_of = |pipelines: &[Vec<Words>]| -> Result<Vec<(f64, String)>> {
        let results = race(pipelines, 3, scratch)?.into_iter();
        results.map(|it| Ok((it.seconds, fs::read_to_string(it.output)?))).collect()
    };
    let time = |ours: &str, theirs: Option<&str>| {
        let mut pipelines = vec![pipeline(Some(xrcf), ours, &file)];
        pipelines.extend(theirs.map(|theirs| pipeline(None, theirs, &file)));
        results_of(&pipelines)
    };
    let compare = |job: &str, other: &str, results: Vec<(f64, String)>| {
        ensure!(results.iter().all(|it| it.1 == results[0].1), "{job}: the results differ");
        print_row(job, results[0].0, other, results.get(1).map(|it| it.0));
        Ok(())
    };
    println!("\n| {TITLE} | xrcf | Beside | Its time | Speed-up |\n|---|--:|---|--:|--:|");

    let main = "func.func @main() -> i64 {
        %a = arith.constant 3 : i64  %b = arith.constant 5 : i64
        %r = call @f999(%a, %b) : (i64, i64) -> i64  return %r : i64 }";
    fs::write(&file, modules::generate(Flavor::Arith, 1000, 100) + main)?;
    let mlir = "mlir-opt-22 {} --convert-scf-to-cf --convert-arith-to-llvm --convert-cf-to-llvm \
                --convert-func-to-llvm --reconcile-unrealized-casts --emit-bytecode \
                | mlir-runner-22 -O0 --entry-point-result=i64";
    let results =
        time("run {} --entry-point-result=i64", is_installed("mlir-runner-22").then_some(mlir))?;
    compare("From text to result, 100,000 ops", "`mlir-opt`, `mlir-runner -O0`", results)?;

    // xrcf's time includes compiling, and clang's does not.
    fs::write(&file, COLLATZ)?;
    let has_clang = is_installed("clang-22");
    if has_clang {
        build_with_clang(xrcf, &file)?;
    }
    compare(
        "Native code, a loop with calls",
        "`clang -O0`",
        time("run {}", has_clang.then_some("{}.out"))?,
    )?;

    for program in programs.iter().map(Path::new) {
        fs::copy(program, &file)?;
        let [object, linked] = ["o", "native"].map(|extension| file.with_extension(extension));
        execute(Command::new(xrcf).args(["compile", "--emit=obj", "-o"]).args([&object, &file]))?;
        execute(Command::new("cc").arg("-o").args([&linked, &object]).arg("-lm"))?;
        build_with_clang(xrcf, &file)?;
        let pipelines = [pipeline(Some(&linked), "", &file), pipeline(None, "{}.out", &file)];
        let name = program.file_name().unwrap_or_default().to_string_lossy();
        compare(&format!("An object file of {name}"), "`clang -O0`", results_of(&pipelines)?)?;
    }

    // A loop of no rounds takes out the time that each needs to start.
    let has_xdsl = Command::new("xdsl-run").arg("--help").output().is_ok();
    let mut loops = Vec::new();
    for rounds in [0, 40_000] {
        fs::write(&file, counting_loop(rounds))?;
        let ours = "run {} --engine=interpreter --entry-point-result=i64";
        let results = time(ours, has_xdsl.then_some("xdsl-run {} --verbose --index-bitwidth=64"))?;
        ensure!(
            results.iter().all(|it| it.1.contains(results[0].1.trim())),
            "the interpreters differ"
        );
        loops.push(results);
    }
    let net = |at: usize| Some(loops[1].get(at)?.0 - loops[0][at].0);
    print_row("Interpreter, 200,000 ops", net(0).unwrap_or(0.0), "`xdsl-run`", net(1));
    Ok(())
}
