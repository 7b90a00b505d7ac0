use xrcf_core::interfaces::CallRules;
use xrcf_core::prelude::*;
use xrcf_core::{ParserConfig, parse_source};
use xrcf_llvm::Llvm;

use super::{context, parse, print};

#[track_caller]
fn check(passes: &str, before: &str, after: &str) {
    let (mut parsed, mut pipeline) = (parse(before), Pipeline::new());
    pipeline.add_text(parsed.ir.registry(), passes).unwrap();
    pipeline.run(&mut parsed.ir, parsed.root).unwrap();
    xrcf_core::verify::verify(&parsed.ir, parsed.root).unwrap();
    assert_eq!(print(&parsed), print(&parse(after)));
}

/// Checks what the body of a function that returns `%r` becomes.
#[track_caller]
fn simplifies(ty: &str, before: &str, after: &str) {
    let function = |body: &str| {
        format!(
            "!pair = !llvm.struct<(i8, array<2 x i8>)>
             llvm.func @f(%r0: i8, %pair: !pair, %p: !llvm.ptr) -> {ty} {{
               {body}
               llvm.return {} : {ty}
             }}",
            if body.is_empty() { "%r0" } else { "%r" }
        )
    };
    check("canonicalize", &function(before), &function(after));
}

#[test]
fn a_constant_folds_at_the_width_of_its_result() {
    simplifies(
        "i32",
        "%a = llvm.mlir.constant(511 : index) : i8
         %b = llvm.mlir.constant(2) : i8
         %product = llvm.mul %a, %b : i8
         %r = llvm.zext %product : i8 to i32",
        "%r = llvm.mlir.constant(254 : i32) : i32",
    );
}

#[test]
fn a_shift_by_the_width_is_left_alone() {
    let shift = "%a = llvm.mlir.constant(8 : i8) : i8\n%r = llvm.shl %a, %a : i8";
    simplifies("i8", shift, shift);
}

#[test]
fn comparisons_respect_the_sign() {
    for (predicate, answer) in [("slt", true), ("ult", false), ("uge", true), ("eq", false)] {
        let compare = format!(
            "%a = llvm.mlir.constant(-1 : i8) : i8
             %b = llvm.mlir.constant(1 : i8) : i8
             %r = llvm.icmp \"{predicate}\" %a, %b : i8"
        );
        simplifies("i1", &compare, &format!("%r = llvm.mlir.constant({answer}) : i1"));
    }
}

#[test]
fn an_extraction_sees_through_insertions_elsewhere() {
    let inserted = "%z = llvm.mlir.zero : i8
                    %a = llvm.insertvalue %r0, %pair[1, 0] : !pair
                    %b = llvm.insertvalue %z, %a[1, 1] : !pair\n";
    simplifies("i8", &format!("{inserted}%r = llvm.extractvalue %b[1, 0] : !pair"), "");
    let overwritten = format!("{inserted}%r = llvm.extractvalue %b[1] : !pair");
    simplifies("!llvm.array<2 x i8>", &overwritten, &overwritten);
    simplifies(
        "i8",
        "%all = llvm.mlir.poison : !pair\n%r = llvm.extractvalue %all[1, 1] : !pair",
        "%r = llvm.mlir.poison : i8",
    );
}

#[test]
fn constant_indices_move_into_the_address() {
    simplifies(
        "!llvm.ptr",
        "%n = llvm.mlir.constant(255 : i8) : i8
         %same = llvm.getelementptr %p[0] : (!llvm.ptr) -> !llvm.ptr, i64
         %r = llvm.getelementptr %same[%n] : (!llvm.ptr, i8) -> !llvm.ptr, i32",
        "%r = llvm.getelementptr %p[-1] : (!llvm.ptr) -> !llvm.ptr, i32",
    );
}

#[test]
fn only_a_plain_load_goes_when_it_is_unused() {
    let function = |body: &str| format!("llvm.func @f(%p: !llvm.ptr) {{\n{body}\nllvm.return }}");
    let kept = "%0 = llvm.load volatile %p : !llvm.ptr -> i8
                %1 = llvm.load %p atomic acquire {alignment = 1} : !llvm.ptr -> i8";
    check(
        "canonicalize",
        &function(&format!("{kept}\n%2 = llvm.load %p : !llvm.ptr -> i8")),
        &function(kept),
    );
}

#[test]
fn a_division_is_speculated_only_if_it_cannot_trap() {
    let parsed = parse(
        "llvm.func @f(%x: i8) {
           %minus_one = llvm.mlir.constant(-1 : i8) : i8
           %0 = llvm.urem %x, %x : i8
           %1 = llvm.srem %x, %minus_one : i8
           %2 = llvm.urem %x, %minus_one : i8
           llvm.return
         }",
    );
    let ir = &parsed.ir;
    let divisions = parsed.root.walk(ir).filter(|op| op.name(ir).ends_with("rem"));
    assert_eq!(
        divisions.map(|op| op.is_speculatable(ir)).collect::<Vec<_>>(),
        [false, false, true]
    );
}

#[test]
fn a_callee_is_inlined_only_if_that_keeps_its_meaning() {
    let module = |linkage: &str, attrs: &str, use_of_p: &str| {
        format!(
            "llvm.func {linkage} @clear(%p: !llvm.ptr {attrs}) {{
               llvm.store %p, %p : !llvm.ptr, !llvm.ptr
               llvm.return
             }}
             llvm.func @f(%p: !llvm.ptr) {{
               {use_of_p}
               llvm.return
             }}"
        )
    };
    let call = "llvm.call @clear(%p) : (!llvm.ptr) -> ()";
    check(
        "inline",
        &module("", "", call),
        &module("", "", "llvm.store %p, %p : !llvm.ptr, !llvm.ptr"),
    );
    for kept in [module("weak", "", call), module("", "{llvm.byval = i64}", call)] {
        check("inline", &kept, &kept);
    }
}

#[test]
fn a_function_that_calls_setjmp_keeps_its_frame() {
    let module = "llvm.func @_setjmp(!llvm.ptr) -> i32
                  llvm.func @guard(%p: !llvm.ptr) {
                    %0 = llvm.call @_setjmp(%p) : (!llvm.ptr) -> i32
                    llvm.return
                  }
                  llvm.func @f(%p: !llvm.ptr) {
                    llvm.call @guard(%p) : (!llvm.ptr) -> ()
                    llvm.return
                  }";
    check("inline", module, module);
}

#[test]
fn no_fold_makes_a_number_that_is_too_long_to_read() {
    let constants = "%a = llvm.mlir.constant(-1 : i100000) : i100000\n";
    let extension = format!("{constants}%r = llvm.zext %a : i100000 to i100001");
    simplifies("i100001", &extension, &extension);
    let shift = format!(
        "{constants}%b = llvm.mlir.constant(1 : i100000) : i100000
         %r = llvm.lshr %a, %b : i100000"
    );
    simplifies("i100000", &shift, &shift);
}

/// Checks what `mem2reg` makes of the `accesses` to a slot `%p` of type `ty`.
#[track_caller]
fn promotes(ty: &str, accesses: &str, after: &str) {
    let function = |body: &str| {
        format!(
            "llvm.func @f(%x: i32, %y: i64, %v: vector<2xi32>) -> i32 {{
               %one = llvm.mlir.constant(1) : i64
               {body}
               llvm.return %r : i32
             }}"
        )
    };
    let slot = format!("%p = llvm.alloca %one x {ty} : (i64) -> !llvm.ptr");
    let before = format!("{slot}\n{accesses}\n%r = llvm.load %p : !llvm.ptr -> i32");
    check("mem2reg", &function(&before), &function(after));
}

#[test]
fn poison_in_one_part_of_a_slot_does_not_reach_another() {
    promotes(
        "i64",
        "llvm.store %y, %p : i64, !llvm.ptr
         llvm.store %x, %p : i32, !llvm.ptr",
        "%part = llvm.freeze %x : i32
         %low = llvm.zext %part : i32 to i64
         %old = llvm.freeze %y : i64
         %down = llvm.mlir.constant(32) : i64
         %rest = llvm.lshr %old, %down : i64
         %up = llvm.mlir.constant(32) : i64
         %high = llvm.shl %rest, %up : i64
         %new = llvm.or %high, %low : i64
         %r = llvm.trunc %new : i64 to i32",
    );
    promotes(
        "vector<2xi32>",
        "llvm.store %v, %p : vector<2xi32>, !llvm.ptr",
        "%lanes = llvm.freeze %v : vector<2xi32>
         %bits = llvm.bitcast %lanes : vector<2xi32> to i64
         %r = llvm.trunc %bits : i64 to i32",
    );
}

#[test]
fn a_slot_of_a_type_that_llvm_lacks_stays() {
    let module = r#"#x = #llvm.di_local_variable<scope = #llvm.di_subprogram<name = "f">, name = "x">
                    llvm.func @f() {
                      %one = llvm.mlir.constant(1) : i64
                      %p = llvm.alloca %one x index : (i64) -> !llvm.ptr
                      llvm.intr.dbg.value #x #llvm.di_expression<[DW_OP_deref]> = %p : !llvm.ptr
                      llvm.return
                    }"#;
    check("mem2reg", module, module);
}

#[test]
fn a_function_of_another_dialect_keeps_the_result_that_an_argument_names() {
    let text = r#""other.func"() {function_type = (i8) -> i8, arg_attrs = [{llvm.returned}]} : () -> ()
                  llvm.func @f(i8 {llvm.returned}) -> i8"#;
    let parsed =
        parse_source(text, ParserConfig::new(&context()).allow_unregistered(true)).unwrap();
    let ir = &parsed.ir;
    let functions = parsed.root.walk(ir).filter(|op| op.name(ir).ends_with(".func"));
    let answers = functions.map(|op| CallRules::is_transparent(&Llvm, ir, op));
    assert_eq!(answers.collect::<Vec<_>>(), [false, true]);
}

#[test]
fn a_body_is_inlined_only_under_attributes_that_mean_the_same() {
    for attribute in [
        r#"target_features = #llvm.target_features<["+avx2"]>"#,
        r#"passthrough = ["null_pointer_is_valid"]"#,
        r#"passthrough = ["no-builtin-memset"]"#,
    ] {
        let module = |of_caller: &str, body: &str| {
            format!(
                "llvm.func @callee() attributes {{{attribute}}} {{ llvm.return }}
                 llvm.func @caller() attributes {{{of_caller}}} {{ {body} llvm.return }}"
            )
        };
        let call = "llvm.call @callee() : () -> ()";
        check("inline", &module("", call), &module("", call));
        check("inline", &module(attribute, call), &module(attribute, ""));
    }
}

#[test]
fn a_narrow_index_does_not_narrow_pointers() {
    let module = |body: &str| {
        format!(
            "module attributes {{dlti.dl_spec = #dlti.dl_spec<index = 32>}} {{
               llvm.func @f(%p: !llvm.ptr) -> i64 {{
                 %one = llvm.mlir.constant(1 : i32) : i32
                 {body}
                 llvm.return %r : i64 }} }}"
        )
    };
    let through_memory = "%slot = llvm.alloca %one x i64 : (i32) -> !llvm.ptr
                          llvm.store %p, %slot : !llvm.ptr, !llvm.ptr
                          %r = llvm.load %slot : !llvm.ptr -> i64";
    check("mem2reg", &module(through_memory), &module("%r = llvm.ptrtoint %p : !llvm.ptr to i64"));
}

#[test]
fn blocks_that_mark_different_slots_are_not_merged() {
    let text = "llvm.func @f(%c: i1, %n: i32) {
                  %a = llvm.alloca %n x i32 : (i32) -> !llvm.ptr
                  %b = llvm.alloca %n x i32 : (i32) -> !llvm.ptr
                  llvm.cond_br %c, ^a, ^b
                ^a:
                  llvm.intr.lifetime.start %a : !llvm.ptr
                  llvm.return
                ^b:
                  llvm.intr.lifetime.start %b : !llvm.ptr
                  llvm.return }";
    check("canonicalize{region-simplify=aggressive}", text, text);
}

#[test]
fn a_coroutine_asks_for_its_thread_anew_after_a_call() {
    let module = |passthrough: &str, second: &str| {
        format!(
            r#"llvm.func @use(!llvm.ptr)
               llvm.func @f(%g: !llvm.ptr) attributes {{passthrough = ["{passthrough}"]}} {{
                 %a = "llvm.intr.threadlocal.address"(%g) : (!llvm.ptr) -> !llvm.ptr
                 llvm.call @use(%a) : (!llvm.ptr) -> ()
                 {second} : (!llvm.ptr) -> ()
                 llvm.return }}"#
        )
    };
    let again = r#"%b = "llvm.intr.threadlocal.address"(%g) : (!llvm.ptr) -> !llvm.ptr
                   llvm.call @use(%b)"#;
    check("cse", &module("presplitcoroutine", again), &module("presplitcoroutine", again));
    check("cse", &module("cold", again), &module("cold", "llvm.call @use(%a)"));
}
