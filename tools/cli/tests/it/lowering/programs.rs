use crate::xrcf;

const FIB: &str = include_str!("../../linked/examples/fib.mlir");

/// The exit status of a program whose `@main` has this body, which must be the same when optimised.
fn status(others: &str, body: &str) -> i32 {
    let text = format!("{others}\nfunc.func @main() -> i32 {{ {body} }}");
    let [plain, optimised] = ["-O0", "-O1"].map(|level| {
        let ran = xrcf(&format!("run --engine=llvm {level} --verify-each"), &text);
        assert_eq!(ran.stderr, "");
        ran.status
    });
    assert_eq!(plain, optimised);
    plain
}

#[test]
#[ignore = "needs LLVM"]
fn the_example_prints_fibonacci_numbers() {
    let pairs = std::iter::successors(Some((0, 1)), |(a, b)| Some((*b, a + b)));
    let lines: String = pairs.take(20).map(|(number, _)| format!("{number}\n")).collect();
    assert_eq!(xrcf("run --engine=llvm", FIB).succeeds(), lines);
    assert_eq!(xrcf("run --engine=llvm -O1", FIB).succeeds(), lines);
}

#[test]
fn the_single_passes_give_what_the_one_sweep_does() {
    let single = "opt --convert-scf-to-cf --convert-vector-to-llvm --convert-func-to-llvm \
                  --convert-arith-to-llvm --convert-cf-to-llvm --reconcile-unrealized-casts";
    let text = FIB.replace("%one = ", "%wide = arith.index_cast %zero : i64 to index\n%one = ");
    assert_eq!(
        xrcf(single, &text).succeeds(),
        xrcf("opt --convert-scf-to-cf --convert-to-llvm", &text).succeeds()
    );
}

#[test]
#[ignore = "needs LLVM"]
fn several_results_come_back_through_a_function_value() {
    let swap = "func.func @swap(%a: i32, %b: index) -> (index, i32) { return %b, %a : index, i32 }";
    let body = "%f = constant @swap : (i32, index) -> (index, i32)
        %a = arith.constant 3 : i32  %b = arith.constant 40 : index
        %r:2 = call_indirect %f(%a, %b) : (i32, index) -> (index, i32)
        %first = arith.index_cast %r#0 : index to i32
        %gap = arith.subi %first, %r#1 : i32
        return %gap : i32";
    assert_eq!(status(swap, body), 37);
}

#[test]
#[ignore = "needs LLVM"]
fn a_loop_ends_although_its_last_step_would_wrap() {
    let body = "%from = arith.constant 0 : i8  %to = arith.constant 127 : i8
        %step = arith.constant 50 : i8  %zero = arith.constant 0 : i32  %one = arith.constant 1 : i32
        %rounds = scf.for %i = %from to %to step %step iter_args(%n = %zero) -> (i32) : i8 {
          %more = arith.addi %n, %one : i32
          scf.yield %more : i32
        }
        return %rounds : i32";
    assert_eq!(status("", body), 3);
}

#[test]
#[ignore = "needs LLVM"]
fn a_failed_assertion_says_why_even_if_the_program_declares_puts() {
    let text = r#"func.func private @puts(!llvm.ptr)
        func.func @main() {
          %yes = arith.constant true  %no = arith.constant false
          cf.assert %yes, "fine"  cf.assert %no, "100%s broken"
          return
        }"#;
    let ran = xrcf("run --engine=llvm", text);
    assert_eq!((ran.status == 0, ran.stdout.trim_end()), (false, "100%s broken"));
}

#[test]
fn the_c_interface_passes_several_results_through_a_pointer() {
    let pair = "func.func @pair(%a: i32) -> (i32, i32) attributes {llvm.emit_c_interface} {
          %b = arith.muli %a, %a : i32
          return %a, %b : i32, i32
        }";
    let text = xrcf("compile", pair).succeeds();
    assert!(text.contains("define void @_mlir_ciface_pair(ptr "), "{text}");

    let declared = "func.func private @div(i32) -> (i32, i32) attributes {llvm.emit_c_interface}";
    let text = xrcf("compile --verify-each", declared).succeeds();
    assert!(text.contains("declare void @_mlir_ciface_div(ptr, i32)"), "{text}");
}

#[test]
fn a_narrow_index_cuts_its_constants() {
    let text =
        "func.func @f() -> index { %c = arith.constant 4294967297 : index  return %c : index }";
    let lowered = xrcf("opt --convert-to-llvm=index-bitwidth=32", text).succeeds();
    assert!(lowered.contains("llvm.mlir.constant(1 : i32) : i32"), "{lowered}");
}

#[test]
fn what_cannot_be_lowered_is_a_located_error() {
    for (body, reason) in [
        (
            "%a = arith.constant dense<1> : vector<[2]x2xi8>",
            "'vector<[2]x2xi8>' cannot be converted",
        ),
        ("%a = arith.addf %tiny, %tiny : f8E5M2", "LLVM cannot compute with 'f8E5M2'"),
        ("%a = arith.truncf %wide upward : f128 to f80", "only be rounded `to_nearest_even`"),
    ] {
        let text = format!("func.func @f(%tiny: f8E5M2, %wide: f128) {{\n{body}\nreturn }}");
        let ran = xrcf("compile", text);
        ran.fails(1, ":2:6: error: failed to legalize operation");
        ran.fails(1, reason);
    }
}

#[test]
fn a_function_attribute_that_llvm_cannot_take_is_an_error() {
    let text = "func.func private @f() attributes {alignment = \"wide\"}";
    xrcf("compile", text).fails(1, "`alignment`");
}

#[test]
#[ignore = "needs LLVM"]
fn bf16_crosses_calls_and_blocks_with_only_the_c_library() {
    let pick = "func.func @pick(%c: i1, %a: bf16, %b: bf16) -> bf16 attributes {no_inline} {
          %r = scf.if %c -> bf16 { scf.yield %a : bf16 } else { scf.yield %b : bf16 }
          return %r : bf16
        }";
    // A signalling NaN would show any rounding on the way.
    let body = "%true = arith.constant true
        %nan = arith.constant 0x7F81 : bf16
        %one = arith.constant 1.0 : bf16
        %picked = call @pick(%true, %nan, %one) : (i1, bf16, bf16) -> bf16
        %bits = arith.bitcast %picked : bf16 to i16
        %low = arith.trunci %bits : i16 to i8
        %status = arith.extui %low : i8 to i32
        return %status : i32";
    assert_eq!(status(pick, body), 0x81);
}
