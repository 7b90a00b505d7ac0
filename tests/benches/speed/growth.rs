//! Times the passes of the middle end, and `compile -O1`, on an input and on one ten times as large.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

pub const TITLE: &str = "Growth";
const STEPS: usize = 1000;
const PASSES: [&str; 7] = [
    "sroa",
    "mem2reg",
    "int-range-optimizations",
    "remove-dead-values",
    "control-flow-sink",
    "math-expand-ops",
    "print-op-stats",
];

/// Has work for each of the passes. `%x` is the value so far, `%y#` the next, and `#` the number of the step.
const STEP: &str = "
  %pair# = llvm.alloca %one x !llvm.struct<(i64, i64)> : (i64) -> !llvm.ptr
  %field# = llvm.getelementptr %pair#[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i64, i64)>
  llvm.store %x, %pair# : i64, !llvm.ptr
  llvm.store %x, %field# : i64, !llvm.ptr
  %square# = arith.muli %x, %x : i64
  scf.for %i = %one to %ten step %one : i64 {
    %old = llvm.load %pair# : !llvm.ptr -> i64
    %sum = arith.addi %old, %i : i64
    llvm.store %sum, %pair# : i64, !llvm.ptr
    %small = arith.cmpi slt, %i, %ten : i64
    func.call @test(%small) : (i1) -> ()
  }
  scf.if %c {
    llvm.store %square#, %field# : i64, !llvm.ptr
  }
  cf.cond_br %c, ^change#, ^join#
^change#:
  %real# = arith.sitofp %x : i64 to f64
  %root# = math.rsqrt %real# : f64
  %whole# = arith.fptosi %root# : f64 to i64
  llvm.store %whole#, %field# : i64, !llvm.ptr
  cf.br ^join#
^join#:
  %y# = llvm.load %field# : !llvm.ptr -> i64";

fn generate(steps: usize) -> String {
    let step = |n: usize| STEP.replace("%x", &format!("%y{}", n - 1)).replace('#', &n.to_string());
    format!(
        "func.func private @test(i1)\nfunc.func @f(%y0: i64, %c: i1) -> i64 {{
  %one = arith.constant 1 : i64\n  %ten = arith.constant 10 : i64{}\n  return %y{steps} : i64\n}}\n",
        (1..=steps).map(step).collect::<String>()
    )
}

/// The least seconds that each of `stages` takes in three runs of `xrcf` on `text`.
fn time(
    xrcf: &Path,
    scratch: &Path,
    words: &[String],
    text: &str,
    stages: &[&str],
) -> Result<Vec<f64>> {
    let (file, mut least) = (scratch.join("growth.mlir"), vec![f64::INFINITY; stages.len()]);
    fs::write(&file, text)?;
    for _ in 0..3 {
        let mut command = Command::new(xrcf);
        let output =
            command.args(words).arg(&file).arg("--mlir-timing").stdout(Stdio::null()).output()?;
        let report = String::from_utf8(output.stderr)?;
        ensure!(output.status.success(), "{report}");
        for (stage, least) in stages.iter().zip(&mut least) {
            let line = report.lines().find(|line| line.ends_with(stage));
            let seconds = line.and_then(|line| line.split_whitespace().next());
            *least = least.min(seconds.context("the report lacks a stage")?.parse()?);
        }
    }
    Ok(least)
}

pub fn print_table(xrcf: &Path, scratch: &Path) -> Result<()> {
    let rows = |words: &[String], input: String, texts: [String; 2], stages: &[&str]| {
        let [small, large] = texts.map(|text| time(xrcf, scratch, words, &text, stages));
        for (&stage, (small, large)) in stages.iter().zip(small?.into_iter().zip(large?)) {
            let job = if stage == "Total" { words.join(" ") } else { stage.to_owned() };
            let (ratio, [small, large]) = (large / small, [small, large].map(|it| it * 1000.0));
            println!("| `{job}` | {input} | {small:.1} ms | {large:.1} ms | {ratio:.1} |");
        }
        anyhow::Ok(())
    };
    println!("\n| Job | Input | Time | At ten times the size | Ratio |\n|---|---|--:|--:|--:|");
    let words: Vec<String> =
        ["opt".into()].into_iter().chain(PASSES.map(|it| format!("--{it}"))).collect();
    let texts = [STEPS, 10 * STEPS].map(generate);
    rows(&words, format!("one function of {} ops", crate::count_ops(&texts[0])), texts, &PASSES)?;
    crate::shapes::SHAPES.into_iter().try_for_each(|(title, size, make)| {
        let words = ["compile", "-O1"].map(String::from);
        rows(&words, format!("{size} {title}"), [size, 10 * size].map(make), &["Total"])
    })
}
