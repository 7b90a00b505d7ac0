//! The commands `test`, `filecheck`, `generate`, `fuzz` and `reduce`.

use std::fs;

use tempfile::TempDir;

use crate::{GOOD, Ran, command, feed, xrcf};

const FOLDS: &str = "func.func @f(%a: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %b = arith.addi %a, %zero : i32
  %c = arith.muli %b, %b : i32
  return %c : i32
}
";

/// A folder whose name a shell would take apart.
fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::Builder::new().prefix("it's $a folder ").tempdir().unwrap();
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

fn inside(folder: &TempDir, words: &str) -> Ran {
    feed(command(words).current_dir(folder).env("TMPDIR", folder.path()), "")
}

#[test]
fn filecheck_has_the_exit_statuses_of_llvm() {
    let folder = folder_with(&[("checks", "A: [[X]]\nB-NEXT: two")]);
    let status = |words: &str, input: &str| feed(command(words).current_dir(&folder), input).status;
    let words = "filecheck checks -check-prefixes=A,B -DX=one --dump-input-context 9";
    assert_eq!(["one\ntwo", "one two", ""].map(|input| status(words, input)), [0, 1, 2]);
    assert_eq!(status("filecheck missing", "one"), 2);
}

#[test]
fn lit_files_run_as_they_are() {
    let passing = format!(
        "// DEFINE: %{{passes}} = --cse
// DEFINE: %{{opt}} = my-opt %{{passes}}
// REDEFINE: %{{passes}} = --canonicalize
// RUN: %{{opt}} %s \\
// RUN:   -o %t && FileCheck \"%s\" < %t
// RUN: not mlir-opt %S/missing 2>&1 | FileCheck %s --check-prefix=GONE
// RUN: xrcf opt %s | count 9 || xrcf --version
// RUN: %if mine %{{ %if other %{{ absent %}} %else %{{ xrcf -V %}} %}} %else %{{ absent %}}
// GONE: cannot read
// CHECK-NOT: addi
{FOLDS}"
    );
    let folder = folder_with(&[
        ("passes.mlir", &passing),
        ("expected.mlir", "// XFAIL: mine && !(other || more)\n// RUN: mlir-opt %s\n?"),
        ("elsewhere.mlir", "// REQUIRES: mine, other\n// RUN: nothing"),
        ("matched.mlir", "// REQUIRES: m{{i|x}}ne\t&& !{{in}}\n// RUN: cd nowhere || mlir-opt %s"),
        ("notes.txt", "RUN: nothing"),
    ]);
    let report = inside(&folder, "test . -j2 --alias my-opt --feature mine").succeeds();
    assert!(report.contains("elsewhere.mlir (REQUIRES: other)"), "{report}");
    assert!(
        report.ends_with("2 passed, 0 failed, 1 failed as expected, 1 unsupported\n"),
        "{report}"
    );
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 5);
}

#[test]
fn a_failing_file_says_why() {
    for (text, reason) in [
        (
            "// RUN: mlir-opt %s | FileCheck %s\n// CHECK: absent",
            "t.mlir:2:1: error: CHECK: there is no match",
        ),
        (
            "// RUN: mlir-opt %s | FileCheck %s --allow-empty\n// CHECK-NOT: x\n?",
            "`mlir-opt` has ended with",
        ),
        ("// XFAIL: *\n// RUN: mlir-opt %s", "it passes, though `XFAIL:`"),
        ("// XFAIL: *\n// RUN: unknown-opt %s", "add `--alias unknown-opt`"),
        ("// RUN: mlir-opt '%s", "a ' is not closed"),
        ("// RUN: %if true %{ xrcf", "an `%if` has no `%}`"),
        ("/\0/\0 \0R\0U\0N\0:\0", "save it as UTF-8"),
        (GOOD, "it has no `RUN:` line"),
    ] {
        let ran = inside(&folder_with(&[("t.mlir", text)]), "test t.mlir");
        assert!(ran.status == 1 && ran.stdout.contains(reason), "{ran:#?}");
    }
}

#[test]
fn update_rewrites_only_what_it_can_mend() {
    let runs = "// RUN: mlir-opt %s --split-input-file --canonicalize | FileCheck %s
// RUN: mlir-opt %s --split-input-file | FileCheck %s --check-prefix KEPT\n";
    let stale = format!("{runs}// CHECK: stale\n{FOLDS}// -----\n{GOOD}");
    let broken =
        "// RUN: mlir-opt %s | FileCheck %s\n// CHECK: mine\n// RUN: not mlir-opt %s\nmodule @m {}";
    let folder = folder_with(&[("stale.mlir", &stale), ("broken.mlir", broken)]);
    assert!(inside(&folder, "test . --update").stdout.contains("1 passed, 1 failed"));
    let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    let updated = read("stale.mlir");
    assert!(
        updated.contains("arith.muli %[[arg0]], %[[arg0]]") && !updated.contains("stale"),
        "{updated}"
    );
    assert_eq!((updated.matches("KEPT-LABEL").count(), read("broken.mlir").as_str()), (2, broken));
    inside(&folder, "test stale.mlir").succeeds();
}

#[test]
fn a_generated_module_is_printed_as_opt_prints_it() {
    let module = xrcf("generate --dialects=arith,scf,cf --seed=3 --ops=80", "").succeeds();
    assert_eq!(xrcf("opt --verify-roundtrip", &module).succeeds(), module);
    xrcf("generate --dialects=arit", "").fails(2, "arith");
}

#[test]
fn fuzz_checks_rules_modules_or_a_file() {
    let folder = folder_with(&[("f.mlir", FOLDS)]);
    inside(&folder, "fuzz --dialects=cf --modules=5").fails(0, "checked 5 modules; 0 findings");
    inside(&folder, "fuzz f.mlir --canonicalize").succeeds();
    inside(&folder, "fuzz --dialects=cf --rule=none").fails(2, "no rule `none`");
}

#[test]
fn fuzz_lets_a_pass_write_to_a_writable_tensor() {
    let text = "func.func @f(%m: memref<2xi32>, %x: i32, %i: index) -> i32 {
      %zero = arith.constant 0 : index
      %t = bufferization.to_tensor %m restrict writable : memref<2xi32> to tensor<2xi32>
      %u = tensor.insert %x into %t[%zero] : tensor<2xi32>
      %r = tensor.extract %u[%i] : tensor<2xi32>
      return %r : i32
    }";
    inside(&folder_with(&[("f.mlir", text)]), "fuzz f.mlir --one-shot-bufferize").succeeds();
}

#[cfg(unix)]
#[test]
fn reduce_shrinks_the_module_and_the_pipeline() {
    let folder = folder_with(&[("f.mlir", FOLDS)]);
    let mut reduce = command("reduce f.mlir -p builtin.module(cse,canonicalize,sccp) --test");
    reduce.arg("grep -q addi {} && ! \"$TOOL\" opt {} -p {pipeline} | grep -q addi");
    reduce.env("TOOL", env!("CARGO_BIN_EXE_xrcf")).env("TMPDIR", folder.path());
    let small = feed(reduce.current_dir(&folder), "").succeeds();
    let (pipeline, module) = small.split_once('\n').unwrap();
    assert!(!pipeline.contains(',') && module.matches("arith.").count() == 1, "{small}");
    assert_eq!(fs::read_to_string(folder.path().join("f.mlir")).unwrap(), FOLDS);
    inside(&folder, "reduce f.mlir -o ./f.mlir --test {}").fails(2, "`-o` needs another file");
    inside(&folder, "reduce f.mlir --test false;:>{};false")
        .fails(1, "does not succeed on the input");
}

#[cfg(unix)]
#[test]
fn an_interrupted_reduce_leaves_the_best_so_far() {
    // The test accepts the input, and then interrupts its parent at the first candidate.
    let test = "grep -q addi {} && grep -q muli {} || { kill $PPID; while kill -0 $PPID; do sleep 1; done; false; }";
    for output in ["-", "best.mlir"] {
        let folder = folder_with(&[("f.mlir", FOLDS)]);
        let mut reduce = command(&format!("reduce f.mlir -o {output} --test"));
        let ended = reduce.arg(test).current_dir(&folder).output().unwrap();
        let best = fs::read(folder.path().join(output)).unwrap_or(ended.stdout);
        assert!(
            ended.status.code().is_none()
                && String::from_utf8(best).unwrap().contains("arith.muli")
        );
    }
}

#[test]
fn the_file_in_the_manual_passes() {
    let example = crate::first_example(include_str!("../linked/testing.md"));
    inside(&folder_with(&[("t.mlir", example)]), "test .").succeeds();
}

const WITH_RESOURCES: &str = r#"func.func @f(%x: i8) -> (tensor<1xi8>, i8) {
      %0 = arith.constant dense_resource<weights> : tensor<1xi8>
      %1 = arith.muli %x, %x : i8
      return %0, %1 : tensor<1xi8>, i8 }
    {-# dialect_resources: { builtin: { weights: "0x0100000007" } },
        external_resources: { tool: { key: "value" } } #-}"#;

#[cfg(unix)]
#[test]
fn resources_keep_their_names_and_their_number() {
    let folder = folder_with(&[("f.mlir", WITH_RESOURCES)]);
    inside(&folder, "fuzz f.mlir").succeeds();
    let mut reduce = command("reduce f.mlir --test");
    let small = feed(reduce.arg("grep -q '<weights>' {}").current_dir(&folder), "").succeeds();
    assert!(!small.contains("muli") && small.matches("key:").count() == 1, "{small}");
}

#[test]
fn passes_that_refuse_every_module_fail_the_fuzzer() {
    xrcf("fuzz --dialects=cf --modules=3 --pass-pipeline=func.func(cse)", "")
        .fails(1, "they refuse every module");
}
