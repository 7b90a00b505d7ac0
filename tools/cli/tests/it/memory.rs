//! Programs with memrefs, as LLVM and a C caller meet them.

use std::path::Path;

use crate::{feed, piped, xrcf};

const LOG: &str = "func.func private @printI64(i64)
    func.func private @printNewline()
    func.func private @log(%number: i64) {
      call @printI64(%number) : (i64) -> ()
      call @printNewline() : () -> ()
      return
    }";

/// Links `llvm_ir` with the C code `source`, runs that, and returns what it prints.
fn run_with(source: &str, llvm_ir: &str) -> String {
    let directory = tempfile::tempdir().unwrap();
    let (c_file, program) =
        (directory.path().join("caller.c"), directory.path().join("program.exe"));
    std::fs::write(&c_file, source).unwrap();
    let mut clang = piped("clang-22");
    clang.arg(&c_file).args(["-w", "-x", "ir", "-", "-o"]).arg(&program);
    feed(&mut clang, llvm_ir).succeeds();
    feed(&mut piped(program.to_str().unwrap()), "").succeeds()
}

fn run_programs(engine: &str) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/linked/memory");
    for file in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let text =
            std::fs::read_to_string(&file).unwrap().replace("func.func private @log(i64)", LOG);
        let wanted = text.lines().find_map(|line| line.strip_prefix("// Prints:")).unwrap();
        for (passes, level) in [
            ("", "-O0"),
            ("", "-O1"),
            ("--inline --canonicalize --cse", "-O0"),
            ("--expand-realloc --expand-strided-metadata --scf-forall-to-parallel", "-O0"),
            ("--fold-memref-alias-ops --scf-forall-to-for --sroa --mem2reg", "-O0"),
        ] {
            let changed = xrcf(&format!("opt {passes}"), &text).succeeds();
            let printed = xrcf(&format!("run --engine={engine} {level}"), changed).succeeds();
            assert!(
                printed.split_whitespace().eq(wanted.split_whitespace()),
                "{file:?} {passes} {level}: {printed}"
            );
        }
    }
}

#[test]
fn the_programs_print_the_same_after_any_pass() {
    run_programs("native");
}

#[test]
#[ignore = "needs LLVM"]
fn they_do_with_llvm_too() {
    run_programs("llvm");
}

#[test]
#[ignore = "needs clang-22"]
fn c_calls_a_function_on_a_strided_memref_and_is_called_back() {
    let module = "
        !grid = memref<?x?xf64, strided<[?, ?], offset: ?>>
        func.func private @inspect(memref<?xf64>) attributes {llvm.emit_c_interface}
        func.func @row_sums(%grid: !grid {llvm.noalias}) -> memref<?xf64> attributes {llvm.emit_c_interface} {
          %c0 = arith.constant 0 : index
          %c1 = arith.constant 1 : index
          %zero = arith.constant 0.0 : f64
          %rows = memref.dim %grid, %c0 : !grid
          %columns = memref.dim %grid, %c1 : !grid
          %sums = memref.alloc(%rows) : memref<?xf64>
          affine.for %i = 0 to %rows {
            %sum = affine.parallel (%j) = (0) to (symbol(%columns)) reduce (\"addf\") -> (f64) {
              %cell = affine.load %grid[%i, %j] : !grid
              affine.yield %cell : f64
            }
            affine.store %sum, %sums[%i] : memref<?xf64>
          }
          func.call @inspect(%sums) : (memref<?xf64>) -> ()
          return %sums : memref<?xf64>
        }";
    let caller = r#"
        #include <stdio.h>
        #include <stdlib.h>
        struct grid { double *allocated, *aligned; long long offset, sizes[2], strides[2]; };
        struct list { double *allocated, *aligned; long long offset, size, stride; };
        void _mlir_ciface_row_sums(struct list *result, struct grid *);
        void _mlir_ciface_inspect(struct list *list) { printf("%lld rows: ", list->size); }
        int main(void) {
          double numbers[24];
          for (int i = 0; i < 24; i++) numbers[i] = i;
          struct grid odd_columns = {numbers, numbers, 7, {2, 3}, {6, 2}};
          struct list sums;
          _mlir_ciface_row_sums(&sums, &odd_columns);
          printf("%g %g", sums.aligned[0], sums.aligned[1]);
          free(sums.allocated);
        }"#;
    assert_eq!(run_with(caller, &xrcf("compile", module).succeeds()), "2 rows: 27 45");
}

const PASSES_ON: &str = "func.func private @next(memref<4xf32>) -> memref<4xf32>
    func.func @f(%list: memref<4xf32>) -> memref<4xf32> {
      %result = call @next(%list) : (memref<4xf32>) -> memref<4xf32>
      return %result : memref<4xf32>
    }";

#[test]
fn a_memref_is_passed_as_its_fields_or_as_a_bare_pointer() {
    assert!(xrcf("compile", PASSES_ON).succeeds().contains("@next(ptr, ptr, i64, i64, i64)"));
    let bare = "opt --convert-func-to-llvm=use-bare-ptr-memref-call-conv";
    assert!(
        xrcf("compile", xrcf(bare, PASSES_ON).succeeds())
            .succeeds()
            .contains("declare ptr @next(ptr)")
    );
    xrcf(bare, PASSES_ON.replace("4x", "?x"))
        .fails(1, "cannot pass 'memref<?xf32>' as a bare pointer");
    let marked = format!("module attributes {{llvm.bareptr}} {{ {PASSES_ON} }}");
    assert!(xrcf("compile", marked).succeeds().contains("define ptr @f(ptr"));
    let marked =
        PASSES_ON.replacen("-> memref<4xf32>", "-> memref<4xf32> attributes {llvm.bareptr}", 1);
    let text = xrcf("compile", marked).succeeds();
    assert!(
        text.contains("declare ptr @next(ptr)") && text.contains("call ptr @next(ptr"),
        "{text}"
    );
}

#[test]
fn a_global_without_dimensions_can_be_a_resource() {
    let text = r#"memref.global @five : memref<i32> = dense_resource<five>
        {-# dialect_resources: { builtin: { five: "0x0400000005000000" } } #-}"#;
    assert!(xrcf("compile", text).succeeds().contains("@five = global i32 5"));
}

#[test]
fn what_cannot_be_lowered_is_an_error_at_its_line() {
    for (op, message) in [
        ("memref.dma_wait %tag[], %i : memref<i32>", "LLVM has no DMA"),
        (
            "%m = memref.alloc() : memref<4294967296x4294967296xi8>",
            "needs more bytes than an `index`",
        ),
        (
            "%m = memref.alloca() : memref<2305843009213693952xf64>",
            "needs more bytes than an `index`",
        ),
        (
            "%m = memref.alloc() : memref<8xf32, affine_map<(i) -> (i floordiv 2, i mod 2)>>",
            "cannot be converted",
        ),
        (
            "%r = affine.apply affine_map<(i) -> (i mod -2)>(%i)",
            "has a divisor that is not positive",
        ),
    ] {
        let ran = xrcf(
            "compile",
            format!("func.func @f(%tag: memref<i32>, %i: index) {{\n{op}\nreturn }}"),
        );
        ran.fails(1, "<stdin>:2:");
        ran.fails(1, message);
    }
}

#[test]
fn a_buffer_that_lives_on_as_a_tensor_in_another_block_is_not_freed() {
    let text = "func.func @f() -> f32 { %m = memref.alloc() : memref<f32>
        %t = bufferization.to_tensor %m : memref<f32> to tensor<f32>  cf.br ^next
      ^next: %x = tensor.extract %t[] : tensor<f32>  return %x : f32 }";
    xrcf("opt --buffer-deallocation-pipeline", text).fails(1, "bufferize it first");
}

#[test]
fn a_stored_unranked_memref_outlives_its_frame() {
    let text = "func.func @keep(%slot: memref<memref<*xi8>>, %n: index) {
          %m = memref.alloc(%n) : memref<?xi8>  %u = memref.cast %m : memref<?xi8> to memref<*xi8>
          memref.store %u, %slot[] : memref<memref<*xi8>>  return }
        func.func @main() {
          %0 = index.constant 0  %3 = index.constant 3
          %a = memref.alloc() : memref<memref<*xi8>>  %b = memref.alloc() : memref<memref<*xi8>>
          call @keep(%a, %3) : (memref<memref<*xi8>>, index) -> ()
          call @keep(%b, %0) : (memref<memref<*xi8>>, index) -> ()
          %u = memref.load %a[] : memref<memref<*xi8>>
          %size = memref.dim %u, %0 : memref<*xi8>  vector.print %size : index  return }";
    assert_eq!(xrcf("run", text).succeeds(), "3\n");
}

#[test]
fn a_copy_between_overlapping_views_is_undefined() {
    let text = "func.func @main() { %m = memref.alloc() : memref<4xi8>
        %a = memref.subview %m[0][3][1] : memref<4xi8> to memref<3xi8, strided<[1]>>
        %b = memref.subview %m[1][3][1] : memref<4xi8> to memref<3xi8, strided<[1], offset: 1>>
        memref.copy %a, %b : memref<3xi8, strided<[1]>> to memref<3xi8, strided<[1], offset: 1>>  return }";
    xrcf("run --engine=interpreter", text).fails(1, "overlap");
}

#[test]
fn corners_of_the_lowering_give_what_llvm_needs() {
    for (text, wanted) in [
        (
            "func.func @f(%s: index) { memref.alloc()[%s] : memref<4xi8, strided<[?], offset: 3>> return }",
            "@llvm.smax",
        ),
        ("func.func @f(%m: memref<*xi8> {llvm.writeonly}) { return }", "(i64 %v0, ptr %v1)"),
        ("func.func @f(%b: i1) -> i1 attributes {llvm.emit_c_interface} { return %b : i1 }", "zeroext i1 @_mlir"),
        ("memref.global \"private\" @memset : memref<i8> = dense<0>", "@memset.own"),
        ("func.func @f(%c: i1) { memref.alloca_scope { cf.assert %c, \"no\" } return }", "unreachable"),
        (
            "func.func @f(%m: memref<4xi8, 1>, %s: memref<1xindex>) {
               memref.reshape %m(%s) : (memref<4xi8, 1>, memref<1xindex>) -> memref<?xi8>  return }",
            "addrspacecast",
        ),
        (
            "func.func @f(%x: i8) { cf.switch %x : i8, [default: ^a, 1: ^a, 1: ^a]
               {branch_weights = array<i32: 7, 8, 9>}  ^a: return }",
            "i32 7, i32 8}",
        ),
        (
            "func.func @f() { %0 = arith.constant 0 : index  %n = arith.constant 2000000000 : index
               scf.for %i = %0 to %n step %n {}  return }",
            "select",
        ),
    ] {
        let compiled = xrcf("compile --verify-each", text).succeeds();
        assert!(compiled.contains(wanted), "{compiled}");
    }
}

#[test]
fn a_scope_may_end_the_program() {
    let text =
        "func.func @f() -> i8 { %r = memref.alloca_scope -> i8 { ub.unreachable }  return %r : i8 }
        func.func @main() { return }";
    for command in ["compile -O0", "compile -O2"] {
        assert!(xrcf(command, text).succeeds().contains("unreachable"));
    }
}

#[test]
fn a_buffer_that_ends_behind_an_unknown_branch_is_refused() {
    let text = r#"func.func @f() {
      %buffer = memref.alloc() : memref<2xf32>
      "other.branch"()[^used, ^unused] : () -> ()
    ^used:
      "other.use"(%buffer) : (memref<2xf32>) -> ()
      return
    ^unused:
      return
    }"#;
    xrcf("opt --allow-unregistered-dialect --buffer-deallocation-pipeline", text)
        .fails(1, "does not implement `BranchOp`");
}
