use crate::{GOOD, xrcf};

const FOLDABLE: &str = "func.func @f() {\n  cf.br ^next\n^next:\n  return\n}\n";

fn headings(flags: &str) -> Vec<String> {
    let stderr = xrcf(&format!("opt {flags}"), FOLDABLE).stderr;
    let heading = |line: &str| {
        let (moment, rest) = line.strip_prefix("// -----// IR Dump ")?.split_once(' ')?;
        Some(format!("{moment} {}", rest.split(['(', ')']).nth(1)?))
    };
    stderr.lines().filter_map(heading).collect()
}

#[test]
fn passes_run_in_the_order_of_their_flags() {
    assert_eq!(
        headings("-cse --canonicalize=max-iterations=3 --cse --mlir-print-ir-before-all"),
        ["Before cse", "Before canonicalize", "Before cse"]
    );
}

#[test]
fn a_pipeline_does_what_the_flags_do() {
    let by_flag = xrcf("opt --canonicalize --verify-each=0", FOLDABLE).succeeds();
    assert!(!by_flag.contains("cf.br"));
    assert_eq!(
        xrcf("opt --pass-pipeline=builtin.module(func.func(canonicalize))", FOLDABLE).succeeds(),
        by_flag
    );
}

#[test]
fn the_ir_is_printed_around_the_passes_that_are_asked_for() {
    assert_eq!(headings("--cse --canonicalize --mlir-print-ir-after=cse"), ["After cse"]);
    assert_eq!(
        headings("--cse --canonicalize --mlir-print-ir-after-all --mlir-print-ir-after-change"),
        ["After canonicalize"]
    );
}

#[test]
fn mistakes_in_passes_are_mistakes_in_the_command_line() {
    xrcf("opt --canonicalise", GOOD).fails(2, "--canonicalize");
    xrcf("opt --canonicalize=max-iteration=1", GOOD).fails(2, "max-iterations");
    xrcf("opt --pass-pipeline=builtin.module(csee)", GOOD).fails(2, "did you mean `cse`?");
    xrcf("opt --cse --mlir-print-ir-after=ces", GOOD).fails(2, "did you mean `cse`?");
    xrcf("opt --cse --pass-pipeline=any()", GOOD).fails(2, "cannot be used with");
}

#[test]
fn timing_lists_each_stage() {
    let report = xrcf("opt --cse --mlir-timing", GOOD).stderr;
    let stages: Vec<_> =
        report.lines().filter_map(|line| Some(line.split_once("%)  ")?.1)).collect();
    assert_eq!(stages, ["Parser", "cse", "Output", "Rest", "Total"]);
}

#[test]
fn a_translation_can_follow_the_passes() {
    assert_eq!(
        xrcf("opt --convert-mlir-to-wat", GOOD).succeeds(),
        xrcf("translate --mlir-to-wat", GOOD).succeeds()
    );
    assert_eq!(
        headings("--cse --convert-mlir-to-wat --print-ir-before-all"),
        ["Before cse", "Before convert-mlir-to-wat"]
    );
}
