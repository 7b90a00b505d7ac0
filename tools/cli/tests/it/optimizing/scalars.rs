//! Programs on which a pass for loops, branches, indices or memrefs could change the result.

use super::corners::prints_at_each_level;
use super::output;
use crate::xrcf;

/// A call of a function with this body. Each parameter has a name, a type and the number that it gets.
pub(super) fn program(parameters: &[(&str, &str, &str)], body: &str) -> String {
    let list = |each: fn(&(&str, &str, &str)) -> String| {
        parameters.iter().map(each).collect::<Vec<_>>().join(", ")
    };
    let (header, names) = (list(|it| format!("{}: {}", it.0, it.1)), list(|it| it.0.into()));
    let types = list(|it| it.1.into());
    let constants: String = parameters
        .iter()
        .map(|(name, ty, number)| format!("{name} = arith.constant {number} : {ty}\n"))
        .collect();
    format!(
        "func.func @f({header}) attributes {{no_inline}} {{
           %c0 = arith.constant 0 : index
           %c1 = arith.constant 1 : index
           {body}
           return }}
         func.func @main() {{ {constants} call @f({names}) : ({types}) -> ()  return }}"
    )
}

pub(super) fn prints_after(pass: &str, program: &str, expected: &str) {
    prints_at_each_level(program, expected);
    let changed = xrcf(&format!("opt --{pass}"), program).succeeds();
    assert_eq!(output("--engine=interpreter", &changed), expected, "{changed}");
}

#[test]
fn a_counter_steps_from_a_start_that_only_one_order_knows() {
    let numbers =
        [-3, 3, 5, 15, 20].map(|it| format!("%k{it} = arith.constant {it} : i32")).join("\n");
    let body = format!(
        "{numbers}
         %a = arith.maxsi %x, %k-3 : i32
         %b = arith.minsi %a, %k5 : i32
         %c = arith.maxui %b, %k5 : i32
         %start = arith.addi %c, %k3 overflow<nuw> : i32
         scf.for %i = %start to %k20 step %k5 : i32 {{
           %is_low = arith.cmpi sle, %i, %k15 : i32
           vector.print %is_low : i1 }}"
    );
    prints_after("int-range-optimizations", &program(&[("%x", "i32", "2")], &body), "1\n1\n0\n");
}

#[test]
fn a_remainder_of_a_large_number_stays_small() {
    let body =
        "%r = affine.apply affine_map<(d0, d1) -> (((d0 mod 5) * 6 + d1) floordiv 10)>(%x, %y)
                vector.print %r : index";
    let parameters = [("%x", "index", "4611686018427387904"), ("%y", "index", "9")];
    prints_after("canonicalize", &program(&parameters, body), "3\n");
    let in_two = "%s = affine.apply affine_map<(d0, d1) -> ((d0 mod 5) * 6 + d1)>(%x, %y)
                  %r = affine.apply affine_map<(d0) -> (d0 floordiv 10)>(%s)
                  vector.print %r : index";
    prints_after("canonicalize", &program(&parameters, in_two), "3\n");
}

#[test]
fn digits_whose_product_overflows_are_not_joined() {
    let body =
        "%r:3 = affine.delinearize_index %x into (4294967296, 4294967296) : index, index, index
                %j = affine.linearize_index [%r#1, %r#2] by (4294967296, 4294967296) : index
                vector.print %j : index";
    prints_after("canonicalize", &program(&[("%x", "index", "77")], body), "77\n");
}

#[test]
fn an_empty_buffer_grows() {
    let body = "%a = memref.alloc() : memref<0xf32>
                %b = memref.realloc %a(%n) : memref<0xf32> to memref<?xf32>
                %size = memref.dim %b, %c0 : memref<?xf32>
                vector.print %size : index
                memref.dealloc %b : memref<?xf32>";
    prints_at_each_level(&program(&[("%n", "index", "4")], body), "4\n");
}

#[test]
fn an_integer_reaches_a_tiny_float_in_two_steps() {
    let body = "%a = arith.sitofp %x : i8 to f32
                %b = arith.truncf %a : f32 to f4E2M1FN
                %c = arith.extf %b : f4E2M1FN to f32
                vector.print %c : f32";
    prints_at_each_level(&program(&[("%x", "i8", "3")], body), "3\n");
}

#[test]
fn what_may_be_undefined_stays_in_a_loop_that_may_not_run() {
    for promise in [
        "memref.cast %m : memref<?xf32> to memref<4xf32>",
        "memref.assume_alignment %m, 64 : memref<?xf32>",
        "memref.distinct_objects %m : memref<?xf32>",
        "arith.addi %t, %u : tensor<?xi32>",
        "math.ipowi %n, %n : i32",
        "scf.if %test -> i32 { scf.yield %n : i32 } else { scf.yield %n : i32 }",
        "scf.for %j = %c0 to %size step %c1 iter_args(%k = %n) -> i32 { scf.yield %k : i32 }",
    ] {
        let body = format!(
            "%m = memref.alloca(%size) : memref<?xf32>
             %t = tensor.empty(%size) : tensor<?xi32>
             %u = tensor.empty(%c1) : tensor<?xi32>
             %test = ub.poison : i1
             scf.for %i = %c0 to %size step %c1 {{ %promised = {promise} }}"
        );
        let before = program(&[("%size", "index", "0"), ("%n", "i32", "0")], &body);
        assert_eq!(
            xrcf("opt --loop-invariant-code-motion", &before).succeeds(),
            xrcf("opt", &before).succeeds()
        );
    }
}

#[test]
fn the_step_inside_an_empty_parallel_loop_does_not_matter() {
    let body = "scf.parallel (%i) = (%c0) to (%n) step (%c1) {
                  scf.parallel (%j) = (%c0) to (%end) step (%n) { vector.print %j : index } }
                vector.print %n : index";
    let parameters = [("%n", "index", "0"), ("%end", "index", "8")];
    prints_after("canonicalize", &program(&parameters, body), "0\n");
}

#[test]
fn an_inner_test_that_is_not_reached_may_be_poison() {
    let program = "func.func @f(%outer: i1, %inner: i1) {
                     scf.if %outer { scf.if %inner { vector.print %inner : i1 } }
                     vector.print %outer : i1
                     return }
                   func.func @main() {
                     %no = arith.constant false
                     %poison = ub.poison : i1
                     call @f(%no, %poison) : (i1, i1) -> ()
                     return }";
    prints_after("canonicalize", program, "0\n");
}

#[test]
fn a_scope_keeps_the_descriptor_of_an_unranked_memref() {
    let text = "func.func private @use(memref<*xf32>)
                func.func @f(%m: memref<4xf32>) {
                  memref.alloca_scope {
                    %any = memref.cast %m : memref<4xf32> to memref<*xf32>
                    func.call @use(%any) : (memref<*xf32>) -> () }
                  return }";
    assert!(xrcf("opt --canonicalize", text).succeeds().contains("alloca_scope"));
}

#[test]
fn only_the_first_of_two_equal_cases_is_compiled() {
    let text = "func.func @f(%x: i32, %a: i32, %b: i32) -> i32 {
                  cf.switch %x : i32, [default: ^end(%x : i32), 7: ^first, 7: ^end(%b : i32)]
                ^first:
                  return %a : i32
                ^end(%r: i32):
                  return %r : i32 }";
    let compiled = xrcf("compile", text).succeeds();
    assert!(compiled.contains("i32 7, label %bb1") && compiled.matches("i32 7").count() == 1);
}

#[test]
fn a_strided_copy_counts_on_no_alignment_of_vectors() {
    let text = "!all = memref<2xvector<4xf32>>  !some = memref<2xvector<4xf32>, strided<[2]>>
                func.func @f(%from: !some, %to: !all) { memref.copy %from, %to : !some to !all  return }";
    let compiled = xrcf("compile", text).succeeds();
    let accesses = compiled.lines().filter(|it| it.contains("load <4") || it.contains("store <4"));
    assert_eq!(accesses.map(|line| line.ends_with("align 1")).collect::<Vec<_>>(), [true; 2]);
}

#[test]
fn the_interpreter_stops_at_a_view_whose_type_hides_its_gaps() {
    let body = "%m = memref.alloca(%four, %four) : memref<?x?xi32>
                %s = memref.subview %m[0, 0] [%n, %n] [1, 1] : memref<?x?xi32> to memref<?x?xi32>";
    let text = program(&[("%n", "index", "2"), ("%four", "index", "4")], body);
    xrcf("run --engine=interpreter -", text).fails(1, "a view with gaps");
}

#[test]
fn a_symbol_in_an_unknown_op_is_kept_as_it_is() {
    let text = r#""x.module"() ({
                    func.func private @g(%x: i32) -> i32 { return %x : i32 }
                    "x.use"() {callee = @g} : () -> ()
                  }) : () -> ()"#;
    let after =
        |pass: &str| xrcf(&format!("opt --allow-unregistered-dialect {pass}"), text).succeeds();
    for pass in ["--symbol-dce", "--inline", "--remove-dead-values"] {
        assert_eq!(after(pass), after(""), "{pass}");
    }
}

#[test]
fn a_return_of_another_dialect_may_not_fit_its_function() {
    let text = "func.func private @f(%x: i32) { llvm.return %x : i32 }";
    assert!(xrcf("opt --remove-dead-values", text).succeeds().contains("llvm.return %arg0"));
}

#[test]
fn a_function_that_makes_an_unranked_memref_keeps_its_frame() {
    let text = "func.func private @make() -> memref<*xf32>
                func.func private @g() { %m = call @make() : () -> memref<*xf32>  return }
                func.func @f() { call @g() : () -> ()  return }";
    assert!(xrcf("opt --inline", text).succeeds().contains("call @g"));
}

#[test]
fn a_chain_that_hands_one_result_up_is_inlined_whole() {
    let link = |n: usize| {
        format!(
            "func.func private @f{n}(%x: i32) -> i32 {{
               %r = call @f{}(%x) : (i32) -> i32  vector.print %r : i32  return %r : i32 }}",
            n + 1
        )
    };
    let text = format!(
        "{} func.func private @f100(%x: i32) -> i32 {{ return %x : i32 }}
         func.func @top(%x: i32) -> i32 {{ %r = call @f0(%x) : (i32) -> i32  return %r : i32 }}",
        (0..100).map(link).collect::<String>()
    );
    let inlined = xrcf("opt --inline=default-pipeline=cse", &text).succeeds();
    assert_eq!(
        (inlined.matches("vector.print %arg0").count(), inlined.lines().count()),
        (100, 106)
    );
}

#[test]
fn a_variable_of_one_branch_is_not_passed_through_the_other() {
    let body = "%slot = memref.alloca() : memref<i1>
                scf.if %c {
                  memref.store %c, %slot[] : memref<i1>
                  %v = memref.load %slot[] : memref<i1>
                  vector.print %v : i1 }";
    let text = program(&[("%c", "i1", "1")], body);
    let promoted = xrcf("opt --mem2reg", &text).succeeds();
    assert!(promoted.contains("scf.if %arg0 {") && !promoted.contains("memref"), "{promoted}");
    prints_after("mem2reg", &text, "1\n");
}

#[test]
fn a_branch_gets_no_argument_of_a_type_that_it_refuses() {
    let text = "func.func private @pick(%c: i1, %a: index, %b: index) -> index {
                  cf.cond_br %c, ^a, ^b
                ^a: vector.print %a : index  return %a : index
                ^b: return %b : index }
                func.func @f(%c: i1, %a: index, %b: index) -> index {
                  %slot = memref.alloca() : memref<index>
                  memref.store %a, %slot[] : memref<index>
                  llvm.cond_br %c, ^store, ^load
                ^store: memref.store %b, %slot[] : memref<index>  llvm.br ^load
                ^load: %r = memref.load %slot[] : memref<index>  return %r : index }
                llvm.func @g(%c: i1) {
                  %a = arith.constant 1 : index
                  %r = func.call @pick(%c, %a, %a) : (i1, index, index) -> index
                  vector.print %r : index
                  llvm.return }";
    let changed = xrcf("opt --mem2reg --inline", text).succeeds();
    assert!(changed.contains("memref.load") && changed.contains("call @pick"), "{changed}");
}

#[test]
fn a_promise_about_a_pointer_stays_in_its_loop() {
    let text = "func.func @f(%n: index, %a: i64) { scf.for %i = %n to %n step %n {
        %p = llvm.inttoptr %a dereferenceable<bytes = 4> : i64 to !llvm.ptr } return }";
    assert_eq!(
        xrcf("opt --loop-invariant-code-motion", text).succeeds(),
        xrcf("opt", text).succeeds()
    );
}

#[test]
fn a_constant_that_no_map_can_hold_stays_one_operand() {
    let text = "func.func @f(%a: index, %b: index) -> index {
        %least = arith.constant -9223372036854775808 : index
        %0 = affine.apply affine_map<(d0)[s0] -> ((d0 - s0) floordiv 8)>(%a)[%least]
        %1 = affine.min affine_map<(d0)[s0] -> (8, s0 - d0)>(%0)[%b]
        return %1 : index }";
    let simplified = xrcf("opt --canonicalize=test-convergence", text).succeeds();
    assert!(simplified.len() < 500, "{simplified}");
}
