//! Export to LLVM IR text.

mod downstream;
mod refusals;

use std::io::Write;
use std::process::{Command, Stdio};

use insta::assert_snapshot;
use xrcf_core::prelude::*;
use xrcf_core::{ParserConfig, Source, parse_source};
use xrcf_llvm::{ExportOptions, Llvm, export};

const INPUTS: [(&str, &str); 5] = [
    ("calls", include_str!("inputs/calls.mlir")),
    ("control", include_str!("inputs/control.mlir")),
    ("debug", include_str!("inputs/debug.mlir")),
    ("globals", include_str!("inputs/globals.mlir")),
    ("metadata", include_str!("inputs/metadata.mlir")),
];

const WITH_LINES: &str = r#"llvm.func @twice(%a: i32) -> i32 {
  %b = llvm.add %a, %a : i32 loc("other.toy":4:2)
  %c = llvm.call @twice(%b) : (i32) -> i32 loc(unknown)
  llvm.return %c : i32
}"#;

const PROGRAM_SPACE: &str = r#"module attributes {llvm.data_layout = "e-P1"} {
  llvm.mlir.global @key(0 : i8) {addr_space = 2 : i32} : i8
  llvm.mlir.global_ctors ctors = [@f], priorities = [0 : i32], data = [@key]
  llvm.func @f() attributes {personality = @f} {
    %f = llvm.mlir.addressof @f : !llvm.ptr
    llvm.call %f() : !llvm.ptr, () -> ()
    llvm.return
  }
}"#;

#[test]
fn functions_are_in_the_address_space_of_programs() {
    let text = exported(PROGRAM_SPACE);
    let entry = "ptr addrspace(1) @f, ptr addrspacecast (ptr addrspace(2) @key to ptr) }";
    assert!(text.contains(entry), "{text}");
    assert_eq!(text.matches("addrspacecast (ptr addrspace(1) @f to ptr)").count(), 2, "{text}");
}

fn context() -> Context {
    Context::new(Registry::new().with::<Llvm>())
}

fn export_in(cx: &Context, text: &str, options: &ExportOptions) -> Result<String, Diagnostics> {
    let parsed = parse_source(Source::new("in.mlir", text), ParserConfig::new(cx));
    let parsed = parsed.unwrap_or_else(|errors| panic!("{errors}"));
    export(&parsed.ir, parsed.root, options)
}

fn exported(text: &str) -> String {
    export_in(&context(), text, &ExportOptions::default()).unwrap()
}

fn with_line_tables(text: &str) -> String {
    export_in(&context(), text, &ExportOptions::default().line_tables(true)).unwrap()
}

#[test]
fn modules_become_llvm_ir() {
    for (name, text) in INPUTS {
        assert_snapshot!(name, exported(text));
    }
}

#[test]
fn line_tables_follow_the_locations_of_ops() {
    let text = with_line_tables(WITH_LINES);
    // The directory is that of the test.
    let lines = text.lines().map(|line| line.split(", directory:").next().unwrap());
    assert_snapshot!(lines.collect::<Vec<_>>().join("\n"));
}

#[test]
fn line_tables_leave_debug_information_alone() {
    let (_, text) = INPUTS[2];
    assert_eq!(with_line_tables(text), exported(text));
}

#[test]
fn any_number_of_threads_gives_the_same_text() {
    let function = |n: usize| {
        format!(
            "#t{n} = #llvm.tbaa_type_desc<id = \"t{n}\", members = {{<#llvm.tbaa_root<id = \"r\">, 0>}}>
            llvm.func @f{n}(%p: !llvm.ptr, %x: i{width}) attributes {{passthrough = [\"k{group}\"]}} {{
              %s = llvm.load %p {{tbaa = [#llvm.tbaa_tag<base_type = #t{n}, access_type = #t{n}, offset = 0>]}}
                : !llvm.ptr -> !llvm.struct<\"s{group}\", (i8)>
              %c = llvm.intr.ctpop(%x) : (i{width}) -> i{width}
              llvm.return
            }}\n",
            width = 1 + n % 40,
            group = n % 7
        )
    };
    let module: String = (0..300).map(function).collect();
    let [one, several] = [1, 4].map(|threads| {
        let cx = context();
        cx.set_threads(threads);
        export_in(&cx, &module, &ExportOptions::default().line_tables(true)).unwrap()
    });
    assert_eq!(one.matches("\ndefine ").count(), 300);
    assert_eq!(one, several);
}

#[test]
fn an_intrinsic_has_one_type_on_any_number_of_threads() {
    let function = |n: usize| {
        let ty = if n == 99 { "i8" } else { "i1" };
        format!(
            "llvm.func @f{n}(%p: !llvm.ptr, %b: i1) {{
              %t = llvm.mlir.none : !llvm.token
              %r = llvm.intr.coro.end %p, %b, %t : (!llvm.ptr, i1, !llvm.token) -> {ty}
              llvm.return
            }}\n"
        )
    };
    let declared = "llvm.func @llvm.coro.end(!llvm.ptr, i1, !llvm.token) -> i1";
    for (last, wanted) in [("", "an earlier op calls"), (declared, "the module declares")] {
        let module = (0..100).map(function).collect::<String>() + last;
        for threads in [1, 4] {
            let cx = context();
            cx.set_threads(threads);
            let error = export_in(&cx, &module, &ExportOptions::default()).unwrap_err().to_string();
            assert!(error.starts_with("in.mlir:498:") && error.contains(wanted), "{error}");
        }
    }
}

#[test]
fn a_long_literal_struct_is_spelt_out_once() {
    let ty = format!("!llvm.struct<({})>", ["i16"; 257].join(", "));
    let text = exported(&format!(
        "llvm.func @f(%all: {ty}, %x: i16) -> {ty} {{
           %new = llvm.insertvalue %x, %all[256] : {ty}
           llvm.return %new : {ty}
         }}"
    ));
    let (name, _) = text.split_once(" = type { i16, ").unwrap();
    assert_eq!(text.matches("{ i16, ").count(), 1, "{text}");
    assert!(text.contains(&format!("insertvalue {} %v0, i16 %v1, 256", name.trim())), "{text}");
}

#[test]
fn a_long_chain_of_insertions_is_one_constant() {
    let ty = "!llvm.array<5000 x i32>";
    let step = |n: usize| format!("%{} = llvm.insertvalue %c, %{n}[{n}] : {ty}\n", n + 1);
    let steps: String = (0..5000).map(step).collect();
    let text = exported(&format!(
        "llvm.mlir.global @g() : {ty} {{
          %c = llvm.mlir.constant(7 : i32) : i32
          %0 = llvm.mlir.undef : {ty}
          {steps} llvm.return %5000 : {ty}
        }}"
    ));
    assert_eq!(text.matches("i32 7").count(), 5000);
}

#[test]
fn metadata_nests_as_deeply_as_the_parser_allows() {
    let link = |n: usize| {
        format!("#t{} = #llvm.di_derived_type<tag = DW_TAG_const_type, baseType = #t{n}>\n", n + 1)
    };
    let links: String = (0..980).map(link).collect();
    let text = exported(&format!(
        "#t0 = #llvm.di_basic_type<name = \"int\">
        {links}
        #v = #llvm.di_global_variable<file = <\"a\" in \"b\">, line = 1, type = #t980>
        llvm.mlir.global @g() {{dbg_exprs = [#llvm.di_global_variable_expression<var = #v>]}} : i32"
    ));
    assert_eq!(text.matches("DW_TAG_const_type").count(), 980);
}

#[test]
#[ignore = "needs opt-22"]
fn llvm_accepts_the_text() {
    let texts = INPUTS.iter().map(|input| input.1).chain([WITH_LINES, PROGRAM_SPACE]);
    for text in texts.flat_map(|text| [exported(text), with_line_tables(text)]) {
        let mut opt = Command::new("opt-22");
        opt.args(["-passes=verify", "-disable-output"])
            .stdin(Stdio::piped())
            .stderr(Stdio::piped());
        let mut opt = opt.spawn().unwrap();
        opt.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
        let output = opt.wait_with_output().unwrap();
        // Broken debug information is only a warning.
        assert_eq!(String::from_utf8_lossy(&output.stderr), "", "{text}");
        assert!(output.status.success());
    }
}

#[test]
fn a_large_array_is_written_as_its_bytes() {
    let exported = |module_attributes: &str, is_wanted| {
        let text = format!(
            "module {module_attributes} {{
               llvm.mlir.global constant @w(dense<\"0x{}\"> : tensor<2x1024xi16>) {{alignment = 64 : i64}}
                 : !llvm.array<2 x array<1024 x i16>>
             }}",
            "41002200".repeat(1024)
        );
        let cx = xrcf_core::Context::new(xrcf_core::Registry::new().with::<xrcf_llvm::Llvm>());
        let module = xrcf_core::parse_source(text.as_str(), &cx).unwrap();
        let (options, mut streamed) =
            (ExportOptions::default().arrays_as_bytes(is_wanted), Vec::new());
        xrcf_llvm::export_to(&module.ir, module.root, &options, &mut streamed).unwrap().unwrap();
        assert_eq!(
            streamed,
            xrcf_llvm::export(&module.ir, module.root, &options).unwrap().as_bytes()
        );
        String::from_utf8(streamed).unwrap()
    };
    let bytes = format!("[4096 x i8] c\"{}\", align 64", r"A\00\22\00".repeat(1024));
    assert!(exported("", true).contains(&bytes));
    assert!(exported("", false).contains("[i16 65, i16 34, "));
    assert!(exported("attributes {llvm.data_layout = \"E\"}", true).contains("[i16 65, i16 34, "));
}

#[test]
fn a_constraint_that_starts_with_a_plus_is_an_input() {
    let text = r#"llvm.func @f(%x: i32) {
      llvm.inline_asm has_side_effects "", "+r" %x : (i32) -> ()
      llvm.return
    }"#;
    assert!(exported(text).contains(r#""+r"(i32 %v0)"#));
}

#[test]
fn an_invoke_takes_its_type_from_a_variadic_callee() {
    let module = |callee: &str| {
        format!(
            "llvm.func @show(i8, ...)
             llvm.func @f(%a: i8, %b: f64) attributes {{personality = @show}} {{
               llvm.invoke @{callee}(%a, %b) to ^done unwind ^thrown : (i8, f64) -> ()
             ^done:
               llvm.return
             ^thrown:
               %e = llvm.landingpad cleanup : !llvm.struct<(ptr, i32)>
               llvm.return }}"
        )
    };
    assert!(exported(&module("show")).contains("invoke void (i8, ...) @show("));
    let missing = export_in(&context(), &module("other"), &ExportOptions::default());
    assert!(missing.unwrap_err().to_string().contains("calls @other, which is not defined"));
}

#[test]
fn a_shuffle_takes_only_elements_that_are_there() {
    let text = "llvm.func @f(%v: vector<4xi32>) {
                  %w = llvm.shufflevector %v, %v [7, 8] : vector<4xi32>
                  llvm.return }";
    let errors = export_in(&context(), text, &ExportOptions::default()).unwrap_err();
    assert!(errors.to_string().contains("takes element 8, but there are 8"));
}

#[test]
fn a_static_member_has_the_flag_that_llvm_asks_for() {
    let text = r#"#int = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int">
        #member = #llvm.di_derived_type<tag = DW_TAG_variable, name = "npos", baseType = #int>
        #f = #llvm.di_subprogram<name = "f", type = #llvm.di_subroutine_type<types = #member>>
        llvm.func @f() { llvm.return } loc(fused<#f>["a":1:1])"#;
    assert!(exported(text).contains("flags: DIFlagStaticMember"));
}
