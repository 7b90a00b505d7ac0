use std::fs;
use std::path::Path;

use crate::{GOOD, command, feed, xrcf};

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
fn printing_after_a_change_keeps_to_the_list_of_passes() {
    let after =
        |list| headings(&format!("--cse --canonicalize --mlir-print-ir-after-change {list}"));
    assert_eq!(after(""), ["After canonicalize"]);
    assert_eq!(after("--mlir-print-ir-after=cse"), [""; 0]);
}

const NESTED: &str = "--pass-pipeline=builtin.module(cse,func.func(canonicalize))";

#[test]
fn a_function_pass_can_be_shown_with_its_module() {
    let flags = format!("opt {NESTED} --mlir-print-ir-after=canonicalize");
    assert!(!xrcf(&flags, FOLDABLE).stderr.contains("module"));
    let text = format!("{FOLDABLE}func.func @g() {{\n  return\n}}\n");
    let dumps = xrcf(&format!("{flags} --mlir-print-ir-module-scope"), text).stderr;
    assert!(dumps.contains("('func.func' operation: @g)"), "{dumps}");
    assert_eq!(dumps.matches("  func.func @g() {\n    return").count(), 2, "{dumps}");
}

#[test]
fn dumps_go_to_a_tree_of_files() {
    let folder = tempfile::tempdir().unwrap();
    let tree = folder.path().join("tree");
    let run = |tree: &Path| {
        let mut command = command(&format!("opt {NESTED} --mlir-print-ir-after-all"));
        feed(command.arg("--mlir-print-ir-tree-dir").arg(tree), FOLDABLE.replace("@f", "@\"../f\""))
    };
    assert_eq!(run(&tree).stderr, "");
    let module = tree.join("builtin_module_no-symbol-name");
    assert!(fs::read_to_string(module.join("0_cse.mlir")).unwrap().contains("cf.br"));
    let function = fs::read_to_string(module.join("func_func____f/1_0_canonicalize.mlir")).unwrap();
    assert!(function.contains("return") && !function.contains("cf.br"));
    run(&module.join("0_cse.mlir")).fails(1, "cannot write");
}

#[test]
fn statistics_add_up_over_the_functions() {
    let function = "func.func @f(%x: i8) { %y = arith.addi %x, %x : i8  return }";
    let text = format!("{function}\n{}", function.replace("@f", "@g"));
    let report = xrcf("opt --cse --mlir-pass-statistics", text).stderr;
    assert!(
        report.ends_with("cse\n  (S)       2 ops erased\n  (S)       0 ops merged\n"),
        "{report}"
    );
}

#[test]
fn a_trace_says_what_was_done_and_why_not() {
    let text = "func.func @f(%x: i8) -> i8 {
      %zero = arith.constant 0 : i8
      %y = arith.addi %x, %zero : i8
      %z = arith.subi %y, %x {x.kept} : i8
      %r = call @f(%z) : (i8) -> i8
      %s = arith.addi %r, %x : i8
      return %s : i8
    }";
    let ran = xrcf("opt --inline --trace", text);
    for remark in [
        "<stdin>:1:1: remark: running the pass `canonicalize` on 'func.func' @f",
        "<stdin>:3:12: remark: folded 'arith.addi'",
        "did not apply to 'arith.addi': `lhs` does not come from 'arith.",
        "<stdin>:5:12: remark: did not inline @f: the callee is recursive",
    ] {
        assert!(ran.stderr.contains(remark), "{remark}\n{}", ran.stderr);
    }
    assert_eq!(ran.succeeds(), xrcf("opt --inline", text).succeeds());
}

#[test]
fn a_reproducer_fails_as_the_run_did() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("crash.mlir");
    let mut compile = command("compile -O1 --mlir-pass-pipeline-crash-reproducer");
    let ran = feed(compile.arg(&file), "func.func @f(%x: tuple<>) {\n  return\n}\n");
    ran.fails(1, "which `opt --run-reproducer` replays");
    let reproducer = fs::read_to_string(file).unwrap();
    xrcf("opt --run-reproducer", &reproducer).fails(1, ran.stderr.lines().next().unwrap());
    let mended = xrcf("opt --run-reproducer", reproducer.replace("tuple<>", "i8")).succeeds();
    assert!(mended.contains("llvm.func") && !mended.contains("mlir_reproducer"), "{mended}");
    xrcf("opt --run-reproducer", GOOD).fails(1, "the input is no reproducer");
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

#[test]
fn a_parallel_loop_whose_step_folds_to_zero_leaves_valid_ir() {
    let text = "func.func @f(%n: index, %start: index) {
                  %step = arith.subi %n, %n : index
                  scf.parallel (%i) = (%start) to (%n) step (%step) { func.call @f(%i, %i) : (index, index) -> () }
                  return
                }";
    assert!(!xrcf("opt --canonicalize", text).succeeds().contains("scf.parallel"));
}

#[test]
fn the_least_number_in_an_affine_map_reads_back() {
    let least = "(-9223372036854775807 - 1)";
    let map = format!("affine_map<(d0)[s0] -> (d0 + {least}, d0 + s0 * {least})>");
    let text = format!("module attributes {{a.b = {map}}} {{}}");
    assert!(xrcf("opt --verify-roundtrip", text).succeeds().contains(&map));
}

#[test]
fn a_pass_that_finds_a_step_of_zero_leaves_valid_ir() {
    let product = "%step = arith.muli %n, %zero : index";
    let stored = "%slot = memref.alloca() : memref<index>
                  memref.store %zero, %slot[] : memref<index>
                  %step = memref.load %slot[] : memref<index>";
    let called = "%step = call @same(%zero) : (index) -> index";
    let applied = "%step = affine.apply affine_map<() -> (0)>()";
    let size = "%empty = tensor.empty(%zero) : tensor<?xf32>
                %step = tensor.dim %empty, %zero : tensor<?xf32>";
    for (pass, step) in [
        ("lower-affine", applied),
        ("fold-memref-alias-ops", applied),
        ("resolve-ranked-shaped-type-result-dims", size),
        ("sccp", product),
        ("int-range-optimizations", product),
        ("mem2reg", stored),
        ("inline=default-pipeline=cse", called),
    ] {
        let text = format!(
            "func.func private @same(%i: index) -> index {{ return %i : index }}
             func.func @f(%n: index) {{
               %zero = arith.constant 0 : index
               {step}
               scf.parallel (%i) = (%zero) to (%n) step (%step) {{ vector.print %i : index }}
               return
             }}"
        );
        assert!(!xrcf(&format!("opt --{pass}"), text).succeeds().contains("scf.parallel"));
    }
}

#[test]
fn a_counter_may_take_the_place_of_an_affine_symbol() {
    let text = "func.func private @same(%i: index) -> index { return %i : index }
    func.func @main() {
      %slot = memref.alloca() : memref<index>
      affine.for %i = 2 to 4 {
        memref.store %i, %slot[] : memref<index>
        %loaded = memref.load %slot[] : memref<index>
        %called = func.call @same(%i) : (index) -> index
        %r = affine.apply affine_map<(i)[a, b] -> (i * a + b)>(%i)[%loaded, %called]
        vector.print %r : index
      }
      return
    }";
    for pass in ["mem2reg", "inline=default-pipeline=cse"] {
        let after = xrcf(&format!("opt --{pass}"), text).succeeds();
        assert_eq!(xrcf("run --engine=interpreter", after).succeeds(), "6\n12\n");
    }
}

#[test]
fn a_loop_of_too_many_dimensions_is_not_nested() {
    let text = |count: usize| {
        let counters: Vec<String> = (0..count).map(|at| format!("%i{at}")).collect();
        let (counters, sizes) = (counters.join(", "), vec!["2"; count].join(", "));
        format!("func.func @f() {{ scf.forall ({counters}) in ({sizes}) {{}} return }}")
    };
    xrcf("opt", xrcf("opt --scf-forall-to-for", text(512)).succeeds()).succeeds();
    for passes in ["--scf-forall-to-for", "--scf-forall-to-parallel --convert-scf-to-cf"] {
        xrcf(&format!("opt {passes}"), text(513)).fails(1, "has 513 dimensions, but at most 512");
    }
}

#[test]
fn canonicalize_keeps_affine_symbols_valid() {
    let text = "func.func private @more() -> i1
    func.func @f(%t: tensor<?xf32>, %s: tensor<2xindex>, %m: memref<?xf32>, %n: index, %v: f32) {
      scf.while : () -> () {
        %twice = arith.addi %n, %n : index
        %c = func.call @more() : () -> i1
        scf.if %c { affine.store %v, %m[symbol(%twice)] : memref<?xf32> }
        scf.condition(%c)
      } do { scf.yield }
      %c0 = arith.constant 0 : index
      %r = tensor.reshape %t(%s) : (tensor<?xf32>, tensor<2xindex>) -> tensor<?x?xf32>
      affine.for %i = 0 to 4 {
        %size = tensor.dim %r, %c0 : tensor<?x?xf32>
        affine.for %j = 0 to %size { affine.store %v, %m[%j] : memref<?xf32> }
      }
      return
    }";
    assert_eq!(xrcf("opt --canonicalize", text).succeeds().matches("affine.store").count(), 2);
}

#[test]
fn a_size_is_not_loaded_before_the_check_of_its_index() {
    let text = |between: &str| {
        format!(
            "func.func @f(%m: memref<6xf32>, %s: memref<2xindex>, %i: index, %ok: i1) -> index {{
               %r = memref.reshape %m(%s) : (memref<6xf32>, memref<2xindex>) -> memref<?x?xf32>
               {between}
               %size = memref.dim %r, %i : memref<?x?xf32>
               return %size : index
             }}"
        )
    };
    let loads = |between| xrcf("opt --canonicalize", text(between)).succeeds().contains("load");
    assert!(loads("memref.store %i, %s[%i] : memref<2xindex>"));
    assert!(!loads(r#"cf.assert %ok, "in range""#));
}

#[test]
fn a_scope_with_an_unranked_result_frees_its_stack() {
    let text = "func.func @main() {
      affine.for %i = 0 to 2 {
        %m = memref.alloc() : memref<2x5xi32>
        %r = memref.alloca_scope -> memref<*xi32> {
          %unranked = memref.cast %m : memref<2x5xi32> to memref<*xi32>
          memref.alloca_scope.return %unranked : memref<*xi32>
        }
        %size = memref.dim %r, %i : memref<*xi32>
        vector.print %size : index
      }
      return
    }";
    assert!(xrcf("compile", text).succeeds().contains("call void @llvm.stackrestore"));
    assert_eq!(xrcf("run", text).succeeds(), "2\n5\n");
}

#[test]
fn a_tensor_that_was_given_its_own_size_is_left_alone() {
    let text = r#"%zero = arith.constant 0 : index
                  %empty = tensor.empty(%size) : tensor<?xf32>
                  %size = tensor.dim %empty, %zero : tensor<?xf32>
                  "other.use"(%size) : (index) -> ()"#;
    for pass in ["resolve-ranked-shaped-type-result-dims", "canonicalize"] {
        let command = format!("opt --allow-unregistered-dialect --{pass}");
        assert!(xrcf(&command, text).succeeds().contains("tensor.dim"));
    }
}

#[test]
fn a_wide_switch_skips_a_long_chain_of_jumps() {
    let cases: String = (0..100).map(|at| format!(", {at}: ^b{at}(%x : i32)")).collect();
    let chain: String = (0..100)
        .map(|at| format!("^b{at}(%v{at}: i32): cf.br ^b{}(%v{at} : i32)\n", at + 1))
        .collect();
    let text = format!(
        "func.func @f(%x: i32, %y: i32) -> i32 {{
           cf.switch %x : i32, [default: ^b0(%y : i32){cases}]
           {chain}
         ^b100(%last: i32): return %last : i32
         }}"
    );
    let printed = xrcf("opt --canonicalize", text).succeeds();
    assert_eq!(printed.matches("^bb1(%arg0 : i32)").count(), 100, "{printed}");
    assert!(printed.contains("default: ^bb1(%arg1 : i32)") && !printed.contains("^bb2"));
}

#[test]
fn a_pack_whose_tile_becomes_an_impossible_constant_leaves_valid_ir() {
    for (size, pass) in [(0, "mem2reg"), (3, "mem2reg"), (0, "mem2reg --canonicalize")] {
        let text = format!(
            "func.func @f(%flat: tensor<8xf32>, %space: tensor<?x?xf32>) -> tensor<?x?xf32> {{
               %slot = memref.alloca() : memref<index>
               %size = arith.constant {size} : index
               memref.store %size, %slot[] : memref<index>
               %tile = memref.load %slot[] : memref<index>
               %tiles = linalg.pack %flat inner_dims_pos = [0] inner_tiles = [%tile] into %space
                   : tensor<8xf32> -> tensor<?x?xf32>
               return %tiles : tensor<?x?xf32>
             }}"
        );
        assert!(xrcf(&format!("opt --{pass}"), text).succeeds().contains("return %arg1"));
    }
}

#[test]
fn copies_into_each_link_of_a_long_chain_of_fills_settle() {
    let link = |at: usize| {
        format!(
            "%t{} = linalg.fill ins(%x : f32) outs(%t{at} : !row) -> !row
             %copy{at} = linalg.copy ins(%t0 : !row) outs(%t{at} : !row) -> !row
             call @use(%copy{at}) : (!row) -> ()\n",
            at + 1
        )
    };
    let text = format!(
        "!row = tensor<4xf32>
         func.func private @use(!row)
         func.func @f(%t0: !row, %x: f32) {{ {} return }}",
        (0..1000).map(link).collect::<String>()
    );
    let outcome = xrcf("opt --canonicalize", text);
    assert_eq!(outcome.stderr, "");
    // Those within reach of the start become copies of a tensor to itself, and go.
    assert_eq!(outcome.succeeds().matches("linalg.copy").count(), 1000 - 65);
}
