//! The passes that remove and move ops.

use xrcf_core::prelude::*;
use xrcf_core::transforms::PrintOpStats;

use super::{check, ops, parse, stays, transformed};

#[test]
fn a_value_that_a_loop_only_carries_goes() {
    check(
        "remove-dead-values",
        "func.func @f(%n: i32) -> i32 {
           %r:2 = scf.for %i = %n to %n step %n iter_args(%dead = %n, %sum = %n) -> (i32, i32) : i32 {
             %more = arith.addi %dead, %sum : i32  %next = arith.addi %sum, %i : i32
             scf.yield %more, %next : i32, i32 }
           return %r#1 : i32 }",
        "func.func @f(%n: i32) -> i32 {
           %r = scf.for %i = %n to %n step %n iter_args(%sum = %n) -> i32 : i32 {
             %next = arith.addi %sum, %i : i32
             scf.yield %next : i32 }
           return %r : i32 }",
    );
}

#[test]
fn a_chain_sinks_into_the_side_that_uses_it_but_not_into_a_loop() {
    let function = |before: &str, inside: &str| {
        format!(
            "func.func @f(%x: i32, %c: i1) {{
               %both = arith.addi %x, %x : i32  %effect = call @get() : () -> i32  {before}
               scf.if %c {{
                 {inside}
                 scf.for %i = %x to %both step %effect : i32 {{ func.call @put(%b) : (i32) -> () }}
               }} else {{ func.call @put(%both) : (i32) -> () }}
               return }}"
        )
    };
    let chain = "%a = arith.muli %x, %x : i32  %b = arith.divsi %a, %x : i32";
    check("control-flow-sink", &function(chain, ""), &function("", chain));
}

#[test]
fn aggressive_simplification_merges_blocks_that_do_the_same() {
    let twins = "func.func @f(%x: i32, %y: i32, %c: i1) {
          cf.cond_br %c, ^left, ^right
        ^left:
          call @put(%x) : (i32) -> ()  return
        ^right:
          call @put(%y) : (i32) -> ()  return }";
    stays("canonicalize", twins);
    let merged = transformed(
        "canonicalize{region-simplify=aggressive}",
        &format!("{}{twins}", super::EXTERNALS),
    );
    assert_eq!(ops(&merged, "func.call").len(), 1);
}

#[test]
fn a_loop_behind_a_false_condition_goes() {
    check(
        "canonicalize{test-convergence}",
        "func.func @f(%a: i32) {
           %never = arith.constant false  %one = arith.constant 1 : i32
           cf.cond_br %never, ^head(%a : i32), ^end
         ^head(%i: i32):
           %c = arith.cmpi slt, %i, %a : i32
           cf.cond_br %c, ^body, ^end
         ^body:
           call @put(%i) : (i32) -> ()
           %n = arith.addi %i, %one : i32
           cf.br ^head(%n : i32)
         ^end:
           return }",
        "func.func @f(%a: i32) { return }",
    );
}

#[test]
fn a_block_whose_address_is_taken_stays_and_is_not_the_entry() {
    let function = |body: &str| {
        format!(
            "llvm.func @f(%x: i32) -> !llvm.ptr {{
               %address = llvm.blockaddress <function = @f, tag = <id = 0>> : !llvm.ptr
               {body} }}"
        )
    };
    let (tag, end) = ("llvm.blocktag <id = 0>", "llvm.return %address : !llvm.ptr");
    stays("canonicalize", &function(&format!("llvm.br ^here ^here: {tag} {end}")));
    let dead = format!("{end} ^jump: llvm.br ^here(%x : i32) ^here(%y: i32): {tag} {end}");
    let left = function(&format!("{end} ^here: {tag} llvm.unreachable"));
    check("canonicalize,canonicalize", &function(&dead), &left);
}

#[test]
fn ops_that_only_use_each_other_go() {
    let source = "%a = \"other.source\"() : () -> i8";
    check(
        "canonicalize",
        &format!("{source}  %x = arith.muli %y, %a : i8  %y = arith.addi %x, %a : i8"),
        source,
    );
}

#[test]
fn an_unknown_pattern_is_an_error() {
    let mut module = parse("func.func @f() { return }  func.func @g() { return }");
    let pipeline =
        Pipeline::parse(module.ir.registry(), "any(canonicalize{disable-patterns=call_direct})");
    let errors = pipeline.unwrap().run(&mut module.ir, module.root).unwrap_err();
    assert_eq!(errors.len(), 1);
    assert!(errors[0].message().contains("did you mean `call_directly`?"), "{errors}");
}

#[test]
fn ops_are_counted_by_name() {
    let module = parse("func.func @f() { return }  func.func @g() { return }");
    let report = |json| PrintOpStats::default().with_json(json).report(&module.ir, module.root);
    let table = "  builtin.module , 1\n     func.func   , 2\n     func.return , 2\n";
    assert_eq!(report(false), format!("Operations encountered:\n-----------------------\n{table}"));
    assert_eq!(
        report(true),
        "{\n  \"builtin.module\" : 1,\n  \"func.func\" : 2,\n  \"func.return\" : 2\n}\n"
    );
}

#[test]
fn what_an_affine_symbol_comes_from_does_not_sink() {
    stays(
        "control-flow-sink",
        "func.func @f(%k: i32, %c: i1, %m: memref<?x?xf32>) {
           %n = arith.index_cast %k : i32 to index
           %view = memref.collapse_shape %m [[0, 1]] : memref<?x?xf32> into memref<?xf32>
           scf.if %c {
             %zero = arith.constant 0 : index
             %size = memref.dim %view, %zero : memref<?xf32>
             %end = arith.addi %n, %size : index
             affine.for %i = 0 to %end { func.call @put(%k) : (i32) -> () } }
           return }",
    );
}

#[test]
fn nothing_sinks_in_unreachable_code() {
    stays(
        "control-flow-sink",
        "func.func @f(%c: i1) {
           return
         ^never:
           %early = arith.muli %late, %late : i32
           scf.if %c { func.call @put(%early) : (i32) -> () }
           %late = call @get() : () -> i32
           return }",
    );
}

#[test]
fn sccp_folds_an_op_with_hundreds_of_constant_operands() {
    let operands = ["%one"; 300].join(", ");
    let text = format!(
        "func.func @f() -> tensor<300xi32> {{
           %one = arith.constant 1 : i32
           %all = tensor.from_elements {operands} : tensor<300xi32>
           return %all : tensor<300xi32> }}"
    );
    assert_eq!(ops(&transformed("sccp", &text), "tensor.from_elements"), []);
}
