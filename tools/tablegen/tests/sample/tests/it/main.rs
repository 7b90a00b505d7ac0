//! The imported dialect behaves as its `.td` file says, and the dialect of a new crate works.

mod starter;

use xrcf_core::prelude::*;
use xrcf_core::print::PrinterConfig;
use xrcf_imported_sample::Sample;

const INPUTS: &str = "%arg0: i32, %arg1: i32, %arg2: !sample.cell<i32>, %arg3: !sample.token, %arg4: tensor<2x2xf32>";

/// The ops as they are printed after `passes`, or the first error.
fn run(ops: &str, passes: &str, config: PrinterConfig) -> String {
    let mut registry = Registry::new().with::<Sample>().with::<xrcf_func::Func>();
    xrcf_core::transforms::register(&mut registry);
    let cx = Context::new(registry);
    let text = format!("func.func @f({INPUTS}) {{\n{ops}\nreturn\n}}");
    let mut module = match xrcf_core::parse_source(text.as_str(), &cx) {
        Ok(module) => module,
        Err(errors) => return errors.to_string(),
    };
    let pipeline = Pipeline::parse(cx.registry(), &format!("builtin.module({passes})")).unwrap();
    pipeline.run(&mut module.ir, module.root).unwrap();
    let printed = module.root.to_text(&module.ir, config);
    let lines = printed.lines().filter_map(|line| line.strip_prefix("    "));
    lines.filter(|line| *line != "return").collect::<Vec<_>>().join("\n")
}

fn reprint(ops: &str) -> String {
    run(ops, "", PrinterConfig::new())
}

#[test]
fn ops_types_and_attributes_keep_their_syntax() {
    for ops in [
        "%0 = sample.add %arg0, %arg1 : i32",
        "%0 = sample.constant 1.500000e+00 : f32",
        "%0 = sample.compare self %arg0, %arg1 : i32",
        "sample.store %arg0, %arg2 : <i32>",
        "sample.store volatile %arg0, %arg2 after %arg3 access <read|write> {alignment = 4 : i64} : <i32>",
        "%0 = sample.shift %arg4 by -1 {type = #sample.tile<tileSize = 4, label = \"a\">} : (tensor<2x2xf32>) -> tensor<4x1xf32>",
        "sample.keep %arg0, %arg1 : i32, i32\nsample.keep",
        "builtin.module {\n  sample.task @t {\n  }\n}",
        "%0 = \"sample.probe\"() : () -> !sample.mesh<2 by [4]>",
        "%0 = \"sample.probe\"() {other = !sample.of_cpp<1>} : () -> !sample<mesh of 4>",
    ] {
        assert_eq!(reprint(ops), ops);
    }
}

#[test]
fn a_body_that_is_kept_does_not_depend_on_aliases() {
    let text = r##"!n = i8
        #m = [1, !n]
        "sample.probe"() {a = !sample.of_cpp<!n>} : () -> !sample.mesh<#m by !n, "\"#m", #m.x>"##;
    let module =
        xrcf_core::parse_source(text, &Context::new(Registry::new().with::<Sample>())).unwrap();
    let printed = module.root.display(&module.ir).to_string();
    let expected =
        r##"{a = !sample.of_cpp<i8>} : () -> !sample.mesh<[1, i8] by i8, "\"#m", #m.x>"##;
    assert!(printed.contains(expected), "{printed}");
}

#[test]
fn the_generic_form_has_the_names_defaults_and_sizes_of_mlir() {
    let generic = run("sample.store %arg0, %arg2 : <i32>", "", PrinterConfig::new().generic(true));
    let stored =
        "<{accessKind = #sample.access<write>, operandSegmentSizes = array<i32: 1, 1, 0>}>";
    assert!(generic.contains(stored), "{generic}");
}

#[test]
fn what_the_td_file_forbids_is_refused() {
    for (ops, error) in [
        ("sample.add %arg3, %arg3 : !sample.token", "must be a signless integer"),
        (
            "\"sample.store\"(%arg3, %arg2) <{operandSegmentSizes = array<i32: 1, 1, 0>}> : (!sample.token, !sample.cell<i32>) -> ()",
            "the content type of",
        ),
        ("sample.store %arg0, %arg2 {alignment = 0} : <i32>", "positive"),
        ("sample.shift %arg4 by 1 : (tensor<2x2xf32>) -> tensor<4xf32>", "of rank 2"),
        ("sample.shift %arg4 by 1 : (tensor<2x2xf32>) -> tensor<5x5xf32>", "at most 16"),
        ("sample.shift %arg4 by 1 : (tensor<2x2xf32>) -> tensor<2x2xf16>", "the same element type"),
        ("%0 = sample.constant 1 : i8\nsample.keep %arg0, %0 : i32, i8", "must match"),
        ("sample.done\n^next:", "directly inside 'sample.task'"),
    ] {
        assert!(reprint(ops).contains(error), "{}", reprint(ops));
    }
}

#[test]
fn a_negated_predicate_of_cpp_refuses_nothing() {
    let task = "builtin.module {\n  sample.task @t {\n    %0 = sample.constant 1 : i32\n    sample.done %0 : i32\n  }\n}";
    assert_eq!(reprint(task), task);
}

#[test]
fn patterns_without_cpp_are_applied() {
    let apply = |ops: &str, pass| {
        run(&format!("{ops}\nsample.store %1, %arg2 : <i32>"), pass, PrinterConfig::new())
    };
    assert_eq!(
        apply(
            "%0 = sample.add %arg0, %arg1 : i32\n%1 = sample.sub %0, %arg1 : i32",
            "canonicalize"
        ),
        "sample.store %arg0, %arg2 : <i32>"
    );
    assert_eq!(
        apply(
            "%0 = sample.max %arg0, %arg1 : i32\n%1 = sample.max %0, %arg1 : i32",
            "apply-sample-patterns"
        ),
        "%0 = sample.max %arg1, %arg1 : i32\n%1 = sample.max %arg0, %0 : i32\nsample.store %1, %arg2 : <i32>"
    );
}
