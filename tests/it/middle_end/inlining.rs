//! Which calls `inline`, `sccp` and `remove-dead-values` may look through.

use xrcf_core::interfaces::CallRules;
use xrcf_core::prelude::*;

use super::{check, ops, parse, print, stays, transformed};

/// A private function with a constant result and an unused argument, and a call of it.
fn module(dialect: &str, argument: &str, attributes: &str, at_call: &str) -> String {
    let (header, call) = match dialect {
        "func" => (
            format!(
                "func.func private @g(%p: !llvm.ptr {argument}) -> i32 attributes {{{attributes}}}"
            ),
            format!(
                "\"func.call\"(%p) <{{callee = @g, arg_attrs = [{{{at_call}}}]}}> : (!llvm.ptr) -> i32"
            ),
        ),
        _ => (
            format!(
                "llvm.func @g(%p: !llvm.ptr {argument}) -> i32 attributes {{sym_visibility = \"private\"{}{attributes}}}",
                if attributes.is_empty() { "" } else { ", " }
            ),
            format!("llvm.call @g(%p) : (!llvm.ptr {{{at_call}}}) -> i32"),
        ),
    };
    format!(
        "{header} {{ %k = llvm.mlir.constant(4 : i32) : i32  {dialect}.return %k : i32 }}
         {dialect}.func @f(%p: !llvm.ptr) -> i32 {{ %r = {call}  {dialect}.return %r : i32 }}"
    )
}

fn is_changed_by(pass: &str, text: &str) -> bool {
    print(&transformed(pass, text)) != print(&parse(text))
}

#[test]
fn both_kinds_of_function_have_the_same_guards() {
    for dialect in ["func", "llvm"] {
        let plain = module(dialect, "", "", "");
        assert!(is_changed_by("inline", &plain) && is_changed_by("sccp", &plain), "{plain}");
        let [weak, variadic] = match dialect {
            "func" => ["llvm.linkage = #llvm.linkage<weak>", "func.varargs = true"]
                .map(|it| module(dialect, "", it, "")),
            _ => [
                plain.replace("llvm.func @g", "llvm.func weak @g"),
                plain
                    .replace("ptr ) -> i32 attr", "ptr, ...) -> i32 attr")
                    .replace("@g(%p) :", "@g(%p) vararg(!llvm.func<i32 (ptr, ...)>) :"),
            ],
        };
        let copies = [
            module(dialect, "{llvm.byval = i64}", "", ""),
            module(dialect, "", "", "llvm.byval = i64"),
        ];
        let naked = module(dialect, "", "passthrough = [\"naked\"]", "");
        for text in [weak, variadic, naked].iter().chain(&copies) {
            for pass in ["inline", "sccp", "int-range-optimizations", "remove-dead-values"] {
                assert!(!is_changed_by(pass, text), "{pass}\n{text}");
            }
        }
        let marked = module(dialect, "", "passthrough = [\"noinline\"]", "");
        assert!(!is_changed_by("inline", &marked) && is_changed_by("sccp", &marked));
    }
}

#[test]
fn a_twin_for_c_counts_as_a_caller() {
    assert!(!is_changed_by("remove-dead-values", &module("func", "", "llvm.emit_c_interface", "")));
}

#[test]
fn the_result_of_a_forced_tail_call_is_returned_as_it_is() {
    assert!(!is_changed_by(
        "sccp",
        &module("llvm", "", "", "").replace("llvm.call", "llvm.call musttail")
    ));
}

const SQUARE_TWICE: &str =
    "func.func @g(%x: i32) -> i32 { %y = arith.muli %x, %x : i32  return %y : i32 }
    func.func @f(%x: i32) -> (i32, i32) {
      %a = call @g(%x) : (i32) -> i32  %b = call @g(%x) : (i32) -> i32
      return %a, %b : i32, i32 }";

#[test]
fn the_threshold_compares_the_callee_with_its_caller() {
    let calls = |most: i32| {
        ops(
            &transformed(&format!("inline{{inlining-threshold={most}}}"), SQUARE_TWICE),
            "func.call",
        )
        .len()
    };
    assert_eq!([0, 50, 100, -1].map(calls), [2, 2, 0, 0]);
}

#[test]
fn a_kind_of_op_can_have_a_pipeline_of_its_own() {
    let products = |options: &str| {
        ops(&transformed(&format!("inline{options}"), SQUARE_TWICE), "arith.muli").len()
    };
    assert_eq!(
        ["", "{op-pipelines=llvm.func(cse)}", "{op-pipelines=func.func(cse)}"].map(products),
        [3, 3, 2]
    );
}

#[test]
fn a_symbol_that_only_a_type_names_is_alive() {
    let user = "func.func @user(%x: tensor<4xf32, @layout>) { call @put2() : () -> ()  return }";
    let module = transformed(
        "inline,symbol-dce",
        &format!("func.func private @layout() {{ return }} func.func private @put2() {user}"),
    );
    assert_eq!(ops(&module, "func.func").len(), 3);
}

#[dialect(name = "loose", ops(LooseCallOp), impls(CallRules))]
struct Loose;

impl CallRules for Loose {
    fn may_inline(&self, ir: &Ir, function: Op) -> bool {
        function.attr(ir, "loose.cold").is_none()
    }
}

/// A call whose integers are as wide as the callee wants them.
#[op(
    dialect(Loose),
    name = "call",
    format = "$callee $input attr-dict `:` type($input) `->` type($output)",
    impls(CallLike)
)]
struct LooseCallOp {
    callee: Attr<Symbol>,
    input: Operand,
    output: OpResult,
}

impl CallLike for LooseCallOp {
    fn cast_at_call(self, builder: &mut Builder<'_>, value: Value, ty: Type) -> Option<Value> {
        Some(match value.ty(builder).as_integer()?.width < ty.as_integer()?.width {
            true => xrcf_arith::ExtSIOp::create(builder, (value, ty)),
            false => xrcf_arith::TruncIOp::create(builder, (value, ty)),
        })
    }
}

#[test]
fn a_call_casts_where_its_types_differ() {
    let inlined = |ty: &str, attributes: &str| {
        let cx = Context::new(crate::registry().with::<Loose>());
        let text = format!(
            "func.func private @g(%x: i32) -> i32 attributes {{{attributes}}} {{ %y = arith.muli %x, %x : i32  return %y : i32 }}
             func.func @f(%x: {ty}) -> i64 {{ %y = loose.call @g %x : {ty} -> i64  return %y : i64 }}"
        );
        let mut module = xrcf_core::parse_source(text.as_str(), &cx).unwrap();
        let inliner = xrcf_core::transforms::Inliner::default();
        Pipeline::new().with(inliner).run(&mut module.ir, module.root).unwrap();
        let function = module.root.isolated_children(&module.ir).pop().unwrap();
        function
            .walk(&module.ir)
            .skip(1)
            .map(|op| op.name(&module.ir))
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(inlined("i8", ""), "arith.extsi arith.muli arith.extsi func.return");
    assert_eq!(inlined("f32", ""), "loose.call func.return");
    assert_eq!(inlined("i8", "loose.cold"), "loose.call func.return");
}

#[test]
fn a_callee_in_another_symbol_table_is_not_inlined() {
    let call = "%y = loose.call @inner::@g %x : i32 -> i32";
    for calls in [call.to_owned(), format!("{} {call}", call.replace("%y", "%z"))] {
        let text = format!(
            "module @inner {{ func.func nested @g(%x: i32) -> i32 {{ return %x : i32 }} }}
             func.func @f(%x: i32) -> i32 {{ {calls}  return %y : i32 }}"
        );
        let cx = Context::new(crate::registry().with::<Loose>());
        let mut module = xrcf_core::parse_source(text.as_str(), &cx).unwrap();
        let (before, inliner) = (print(&module), xrcf_core::transforms::Inliner::default());
        Pipeline::new().with(inliner).run(&mut module.ir, module.root).unwrap();
        assert_eq!(print(&module), before);
    }
}

#[test]
fn a_chain_of_calls_inside_regions_ends_up_simplified_in_its_first_function() {
    let link = |name: &str, body: &str| {
        format!(
            "func.func {name}(%c: i1, %m: memref<i32>, %v: i32) {{ scf.if %c {{ {body} }} return }}"
        )
    };
    let call = |name: &str| format!("func.call @{name}(%c, %m, %v) : (i1, memref<i32>, i32) -> ()");
    let last = "%w = arith.ori %v, %v : i32  memref.store %w, %m[] : memref<i32>";
    let links = [link("@f", &call("g")), link("private @g", &call("h")), link("private @h", last)];
    let module = transformed("inline", &links.concat());
    let counts = ["func.func", "func.call", "arith.ori", "memref.store"];
    assert_eq!(counts.map(|name| ops(&module, name).len()), [1, 0, 0, 1]);
}

#[test]
fn a_long_chain_of_nested_calls_reads_back_after_inlining() {
    let link = |index: usize| {
        let (next, visibility) = (index + 1, if index == 0 { "" } else { "private" });
        format!(
            "func.func {visibility} @f{index}(%c: memref<i1>) {{
               %go = memref.load %c[] : memref<i1>
               scf.if %go {{ func.call @f{next}(%c) : (memref<i1>) -> () }}
               return }}"
        )
    };
    let text = (0..1200).map(link).collect::<String>() + "func.func private @f1200(memref<i1>)";
    let module = parse(&print(&transformed("inline", &text)));
    assert_eq!(["scf.if", "func.call"].map(|name| ops(&module, name).len()), [1200, 3]);
}

#[test]
fn dead_arguments_and_results_of_private_functions_go() {
    check(
        "remove-dead-values",
        "func.func private @g(%a: i32 {x.a}, %b: i32 {x.b}) -> (i32, i32) {
           %square = arith.muli %a, %a : i32
           call @put(%b) : (i32) -> ()
           %again:2 = call @g(%square, %b) : (i32, i32) -> (i32, i32)
           return %again#0, %b : i32, i32 }
         func.func @f(%x: i32, %unused: i32) -> i32 {
           %r:2 = call @g(%unused, %x) : (i32, i32) -> (i32, i32)
           return %r#1 : i32 }",
        "func.func private @g(%b: i32 {x.b}) -> i32 {
           call @put(%b) : (i32) -> ()
           %again = call @g(%b) : (i32) -> i32
           return %b : i32 }
         func.func @f(%x: i32, %unused: i32) -> i32 {
           %r = call @g(%x) : (i32) -> i32
           return %r : i32 }",
    );
    stays(
        "remove-dead-values",
        "func.func private @g(%unused: i32) { return }
         func.func @f() -> ((i32) -> ()) { %g = constant @g : (i32) -> ()  return %g : (i32) -> () }",
    );
}

#[test]
fn a_call_stays_if_its_argument_is_not_defined_before_it() {
    stays(
        "inline",
        "func.func private @same(%x: i32) -> i32 { return %x : i32 }
         %x = func.call @same(%x) : (i32) -> i32",
    );
    stays(
        "inline{default-pipeline=cse}",
        "func.func private @g(%x: i32, %c: i1) {
           scf.if %c { func.call @put(%x) : (i32) -> () }
           return }
         func.func @f(%c: i1) {
           return
         ^never:
           call @g(%late, %c) : (i32, i1) -> ()
           %late = call @get() : () -> i32
           return }",
    );
}
