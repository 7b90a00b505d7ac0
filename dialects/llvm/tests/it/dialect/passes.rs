use xrcf_core::prelude::*;

use super::{parse, print};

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
