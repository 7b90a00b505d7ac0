//! Bytecode keeps a module whole, on its own and to and from MLIR.

mod damage;
mod dialects;

use std::io::Write;
use std::process::{Command, Stdio};

use xrcf_core::parse::SPLIT_MARKER;
use xrcf_core::print::PrinterConfig;
use xrcf_core::reference::examples;
use xrcf_core::{Context, Parsed, ParserConfig, Source, parse_source};
use xrcf_tests::to_bytecode;

/// Every encoding of the builtin dialect, unknown dialects, resources, and uses before definitions.
const SAMPLE: &str = r#"
module attributes {
  x.numbers = [true, -1 : i7, 300 : ui16, -5 : index, 0 : i0, -2 : i200, 1.5 : bf16, 0.25 : f80, 2.0 : f8E5M2],
  x.strings = ["a\00b", "typed" : i32, @a::@b, @c, unit, {k = (i1) -> (none, tuple<complex<f16>>)}],
  x.dense = [dense<true> : vector<9xi1>, dense<[true, false, true]> : tensor<3xi1>, dense<[1.0, 2.0]> : tensor<2xf64>,
             dense<["p", "q"]> : tensor<2x!x.s>, dense<"p"> : tensor<2x!x.s>, dense<> : tensor<0xi8>,
             sparse<[[1]], [7]> : tensor<4xi16>, array<i1: true, false>, array<f32>,
             dense_resource<blob> : tensor<2xi16>, dense_resource<absent> : tensor<2xi16>],
  x.types = [memref<?x2xf32>, memref<2xf32, strided<[3]>, 1>, memref<*xi8, "s">, memref<*xi8>, tensor<*xsi4>,
             tensor<1xf128, "e">, vector<2x[4]xindex>, affine_set<(d0) : (d0 >= 0)>, #x<"opaque"> : i8],
  x.distinct = [distinct[0]<>, distinct[1]<>, distinct[0]<>, distinct[2]<4>]
} {
  %early = "x.graph"(%late) <{p = 1}> : (i8) -> i1 loc(fused<"why">["a":1:2 to 3:4, callsite("n"("b":5:6) at unknown)])
  %late = "x.graph"(%early) <7> ({
    "x.inner"(%late)[^next] : (i8) -> ()
  ^next(%argument: f32 loc("c":7:8 to :9)):
    "nameless"() : () -> ()
  }, {}) : (i1) -> i8
  func.func @f(%c: i1, %a: i32) -> i32 {
    %b = llvm.add %a, %a overflow<nsw> : i32
    cf.cond_br %c, ^end(%a : i32), ^end(%b : i32)
  ^end(%r: i32):
    return %r : i32
  }
}
{-# dialect_resources: { builtin: { blob: "0x1000000001000200" } },
    external_resources: { tool: { flag: true, text: "words", bytes: "0x08000000AB" } } #-}
"#;

fn read(cx: &Context, input: &[u8]) -> Result<Parsed, String> {
    let config = ParserConfig::new(cx).allow_unregistered(true);
    parse_source(Source::new("<stdin>", input), config).map_err(|errors| errors.to_string())
}

fn text_of(input: &[u8]) -> Result<String, String> {
    let Parsed { ir, root, .. } = read(&Context::new(crate::registry()), input)?;
    Ok(root.to_text(&ir, PrinterConfig::new().debug_info(true)))
}

/// The example of everything in the built-in dialects.
fn modules() -> Vec<String> {
    let cx = Context::new(crate::registry());
    let all = cx.registry().dialects().flat_map(|dialect| examples(&cx, dialect));
    all.map(|example| example.module).collect()
}

fn written(text: &str) -> Vec<u8> {
    let Parsed { ir, root, .. } = read(&Context::new(crate::registry()), text.as_bytes()).unwrap();
    let mut bytes = Vec::new();
    root.write_bytecode(&ir, &mut bytes).unwrap();
    bytes
}

#[test]
fn every_builtin_encoding_and_every_example_reads_back() {
    for text in modules().iter().map(String::as_str).chain([SAMPLE]) {
        assert_eq!(text_of(&written(text)), text_of(text.as_bytes()));
    }
}

#[test]
fn attributes_that_go_as_text_keep_sharing_an_identity() {
    let scope =
        |id| format!("#llvm.alias_scope<id = distinct[{id}]<>, domain = <id = distinct[0]<>>>");
    let text = format!(
        "module attributes {{x.a = {}, x.b = {}, x.c = distinct[0]<>}} {{}}",
        scope(1),
        scope(2)
    );
    assert_eq!(text_of(&written(&text)), text_of(text.as_bytes()));
}

#[test]
fn threads_change_neither_the_module_nor_the_bytes() {
    let function = |index| {
        format!(
            "func.func @f{index}(%a: i32) -> i32 {{\n%b = arith.constant {index} : i32\nreturn %b : i32\n}}\n"
        )
    };
    let bytes = written(&(0..4000).map(function).collect::<String>());
    for threads in [1, 4] {
        let (cx, mut again) = (Context::new(crate::registry()), Vec::new());
        cx.set_threads(threads);
        let Parsed { ir, root, .. } = read(&cx, &bytes).unwrap();
        root.write_bytecode(&ir, &mut again).unwrap();
        assert!(again == bytes, "{threads} threads");
    }
}

#[test]
fn many_attributes_that_go_as_text_read_back_on_any_threads() {
    let root = "#llvm.tbaa_type_desc<id = \"char\", members = {<#llvm.tbaa_root<id = \"C\">, 0>}>";
    let function = |index| {
        format!(
            "func.func private @f{index}() attributes {{
               x.a = #llvm.tbaa_type_desc<id = \"s{index}\", members = {{<{root}, 0>, <{root}, 1>}}>,
               x.b = #llvm.alias_scope<id = \"a{index}\", domain = <id = distinct[0]<>>>}}\n"
        )
    };
    let text: String = (0..1000).map(function).collect();
    let (bytes, expected) = (written(&text), text_of(text.as_bytes()).unwrap());
    for threads in [1, 4] {
        let cx = Context::new(crate::registry());
        cx.set_threads(threads);
        let Parsed { ir, root, .. } = read(&cx, &bytes).unwrap();
        let found = root.to_text(&ir, PrinterConfig::new().debug_info(true));
        assert!(found == expected, "{threads} threads");
    }
}

#[test]
fn an_op_that_does_not_stand_alone_is_not_written() {
    let text = "func.func @f(%a: i1) {\n  cf.assert %a, \"\"\n  return\n}";
    let Parsed { ir, root, .. } = read(&Context::new(crate::registry()), text.as_bytes()).unwrap();
    let (assertion, mut bytes) = (root.walk(&ir).nth(2).unwrap(), Vec::new());
    let error = assertion.write_bytecode(&ir, &mut bytes).unwrap_err().to_string();
    assert_eq!(
        error,
        "bytecode cannot hold this: a 'cf.assert' op uses a value or a block from outside"
    );
    assert!(bytes.is_empty());
}

fn mlir_opt(flag: &[&str], input: &[u8]) -> Option<Vec<u8>> {
    let mut command = Command::new("mlir-opt-22");
    command.arg("--allow-unregistered-dialect").args(flag);
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    let output = child.wait_with_output().unwrap();
    output.status.success().then_some(output.stdout)
}

#[test]
#[ignore = "needs LLVM"]
fn every_version_of_mlir_is_read_as_mlir_reads_it() {
    for version in 0..=6 {
        let flag = format!("--emit-bytecode-version={version}");
        // Before version 5 MLIR refuses to write the properties of unknown ops.
        let text = if version < 5 {
            SAMPLE.replace("<{p = 1}>", "").replace("<7>", "")
        } else {
            SAMPLE.into()
        };
        let bytes = mlir_opt(&["--emit-bytecode", &flag], text.as_bytes()).unwrap();
        let theirs =
            String::from_utf8(mlir_opt(&["--mlir-print-debuginfo"], &bytes).unwrap()).unwrap();
        assert_eq!(text_of(&bytes).unwrap().trim_end(), theirs.trim_end(), "version {version}");
    }
}

#[test]
#[ignore = "needs LLVM"]
fn debug_information_is_encoded_as_mlir_encodes_it() {
    let stored = include_str!("../../compat/ir/0.9/llvm-metadata.mlir");
    let shown = |bytes: &[u8]| {
        String::from_utf8(mlir_opt(&["--mlir-print-debuginfo"], bytes).unwrap()).unwrap()
    };
    for text in stored.split(SPLIT_MARKER).map(|text| text_of(text.as_bytes()).unwrap()) {
        let theirs = mlir_opt(&["--emit-bytecode"], text.as_bytes()).unwrap();
        assert_eq!(text_of(&theirs).unwrap().trim_end(), shown(&theirs).trim_end());
        assert_eq!(shown(&to_bytecode(&theirs).unwrap()), shown(&theirs));
        assert_eq!(text_of(&to_bytecode(text.as_bytes()).unwrap()), text_of(text.as_bytes()));
    }
}

#[test]
#[ignore = "needs LLVM"]
fn every_op_is_encoded_as_mlir_encodes_it() {
    let is_ours = |text: &String| text.contains("shader.") || text.contains("experimental.");
    let nested = |text: &String| {
        let Parsed { ir, root, .. } =
            read(&Context::new(crate::registry()), text.as_bytes()).unwrap();
        root.to_text(&ir, PrinterConfig::new().generic(true).local_scope(true)) + "\n"
    };
    // MLIR loses what such attributes share, and gives a named type one body in all modules.
    let is_plain = |text: &String| {
        !["distinct[", "struct<\"", "dense_resource"].iter().any(|it| text.contains(it))
    };
    let all: String =
        modules().iter().filter(|text| !is_ours(text)).map(nested).filter(is_plain).collect();
    let theirs = mlir_opt(&["--emit-bytecode"], all.as_bytes()).unwrap();
    let generic = ["--mlir-print-op-generic"];
    let expected = String::from_utf8(mlir_opt(&generic, &theirs).unwrap()).unwrap();
    for ours in [to_bytecode(all.as_bytes()).unwrap(), to_bytecode(&theirs).unwrap()] {
        assert!(String::from_utf8(mlir_opt(&generic, &ours).unwrap()).unwrap() == expected);
    }
}

#[test]
fn many_ops_may_share_a_large_constant() {
    let numbers: Vec<String> = (0..8192).map(|it| it.to_string()).collect();
    let op = format!("arith.constant dense<[{}]> : tensor<8192xi64>", numbers.join(","));
    let mut module = read(&Context::new(crate::registry()), op.as_bytes()).unwrap();
    let constant = module.root.walk(&module.ir).last().unwrap();
    let mut builder = xrcf_core::ir::Builder::before(&mut module.ir, constant);
    (0..1000).for_each(|_| _ = builder.clone_op(constant, &mut xrcf_core::ir::Mapping::new()));
    let mut bytes = Vec::new();
    module.root.write_bytecode(&module.ir, &mut bytes).unwrap();
    let again = read(&Context::new(crate::registry()), &bytes).unwrap();
    assert_eq!(again.root.walk(&again.ir).count(), 1002);
}
