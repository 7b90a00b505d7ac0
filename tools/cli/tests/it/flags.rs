use crate::{BAD, GOOD, PRINTED, xrcf};

#[test]
fn flags_take_one_dash_or_two_and_a_value() {
    let generic = xrcf("opt --mlir-print-op-generic", GOOD).succeeds();
    assert!(generic.starts_with("\"builtin.module\"()"));
    assert_eq!(
        xrcf("opt -mlir-print-op-generic - -mlir-print-op-generic=1 -o -", GOOD).succeeds(),
        generic
    );
    assert_eq!(xrcf("opt --mlir-print-op-generic=false", GOOD).succeeds(), PRINTED);
}

#[test]
fn bad_input_gets_status_1_and_its_line_without_colour() {
    let ran = xrcf("opt", BAD);
    ran.fails(1, "<stdin>:2:8: error: 'arith.addi' op ");
    ran.fails(1, "\n  %b = arith.addi %a, %a : f32\n       ^");
    assert!(ran.stdout.is_empty() && !ran.stderr.contains('\x1b'));
    xrcf("opt --color", BAD).fails(1, "\x1b[1;31merror");
}

#[test]
fn splitting_goes_on_after_an_error_and_keeps_line_numbers() {
    let ran = xrcf("opt --split-input-file", [GOOD, BAD, GOOD].join("// -----\n"));
    ran.fails(1, "<stdin>:6:8: error");
    assert_eq!(ran.stdout, [PRINTED, "", PRINTED].join("// -----\n"));
    let marked = xrcf(
        "opt --split-input-file=//cut --output-split-marker=//next",
        [GOOD, GOOD].join("//cut\n"),
    );
    assert_eq!(marked.succeeds(), [PRINTED, PRINTED].join("//next\n"));
}

#[test]
fn limits_can_be_set() {
    xrcf("opt --max-nesting=3", "module attributes {a.b = [[[[1]]]]} {}").fails(1, "3");
}

#[test]
fn the_tool_describes_itself() {
    assert_eq!(xrcf("--version", "").succeeds(), concat!("xrcf ", env!("CARGO_PKG_VERSION"), "\n"));
    assert!(
        xrcf("opt --show-dialects", "")
            .succeeds()
            .starts_with("Available Dialects: affine,arith,bufferization,builtin,")
    );
    assert!(xrcf("completions bash", "").succeeds().contains("--canonicalize"));
    assert!(xrcf("help opt", "").succeeds().contains("--split-input-file"));
}

#[test]
fn the_test_file_in_the_manual_passes() {
    let example = crate::first_example(include_str!("../linked/command-line.md"));
    xrcf("opt --split-input-file --verify-diagnostics --verify-roundtrip", example).succeeds();
}

#[test]
fn a_round_trip_may_lose_the_locations_of_arguments_in_a_header() {
    let text = "func.func @f(%n: index) {\n  scf.for %i = %n to %n step %n {}\n  return\n}";
    xrcf("opt --verify-roundtrip", text).succeeds();
}

#[test]
fn a_bad_command_line_gets_status_2_and_a_suggestion() {
    xrcf("opt -split-input-fil", "").fails(2, "--split-input-file");
    xrcf("compil", "").fails(2, "compile");
    xrcf("compile -O7", "").fails(2, "possible values: 0, 1");
    xrcf("translate", "").fails(2, "--mlir-to-llvmir");
    xrcf("", "").fails(2, "Usage: xrcf");
}

#[test]
fn opt_reports_one_error_and_compile_all() {
    let text = "func.func @f() {\n  arith.oops\n  arith.again\n  return\n}";
    assert_eq!(
        ["opt", "compile"].map(|command| xrcf(command, text).stderr.matches("error:").count()),
        [1, 2]
    );
}

#[test]
fn the_manual_lists_every_flag_that_is_not_a_pass() {
    let manual = include_str!("../linked/command-line.md");
    let passes = xrcf("opt --list-passes", "").succeeds();
    for command in ["opt", "translate", "compile", "run"] {
        let help = xrcf(&format!("{command} --help"), "").succeeds();
        let words = help.split(|c: char| !c.is_ascii_alphanumeric() && c != '-');
        for flag in words.filter(|word| word.starts_with("--") && !word.ends_with('-')) {
            assert!(manual.contains(flag) || passes.contains(flag), "{command} {flag}");
        }
    }
}

#[test]
fn color_is_also_a_switch_as_in_llvm() {
    for (value, is_colored) in [("false", false), ("0", false), ("true", true), ("always", true)] {
        let ran = xrcf(&format!("opt --color={value}"), BAD);
        assert_eq!((ran.status, ran.stderr.contains('\x1b')), (1, is_colored), "{value}");
    }
}
