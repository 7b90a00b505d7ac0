//! Programs on which a rule for paddings, slices or tiles could change the result.

use super::corners::prints_at_each_level;
use super::scalars::{prints_after, program};
use crate::xrcf;

const NUMBERS: &str = "%t = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
                       %seven = arith.constant 7 : i32";
const SEVENS: &str = "{ ^b(%i: index): tensor.yield %seven : i32 }";

/// The program that runs `body` with `%n` as `number`, and prints the first element of `%r`.
fn first_of(ty: &str, number: &str, body: &str) -> String {
    let show =
        format!("%first = tensor.extract %r[%c0] : tensor<{ty}xi32>  vector.print %first : i32");
    program(&[("%n", "index", number)], &format!("{NUMBERS}\n{body}\n{show}"))
}

#[test]
fn a_pad_may_cut_off_more_than_another_has_added() {
    let body = format!(
        "%p = tensor.pad %t low[%n] high[2] {SEVENS} : tensor<4xi32> to tensor<?xi32>
         %r = tensor.pad %p low[-2] high[0] {SEVENS} : tensor<?xi32> to tensor<?xi32>"
    );
    prints_after("canonicalize", &first_of("?", "0", &body), "3\n");
}

#[test]
fn the_effects_of_a_padding_are_kept() {
    let body = "%e = tensor.empty() : tensor<2xi32>
                %f = linalg.fill ins(%seven : i32) outs(%e : tensor<2xi32>) -> tensor<2xi32>
                %r = tensor.pad %f low[1] high[1] {
                  ^b(%i: index): vector.print %i : index  tensor.yield %seven : i32
                } : tensor<2xi32> to tensor<4xi32>";
    prints_after("canonicalize", &first_of("4", "0", body), "0\n3\n7\n");
}

#[test]
fn a_cast_after_an_assertion_says_nothing_of_a_pad_before_it() {
    let body = format!(
        "%p = tensor.pad %t low[%n] high[0] {SEVENS} : tensor<4xi32> to tensor<?xi32>
         %fits = arith.cmpi eq, %n, %c1 : index
         cf.assert %fits, \"wrong size\"
         %r = tensor.cast %p : tensor<?xi32> to tensor<5xi32>"
    );
    let simplified = xrcf("opt --canonicalize", first_of("5", "1", &body)).succeeds();
    assert!(simplified.contains("tensor<4xi32> to tensor<?xi32>"), "{simplified}");
}

#[test]
fn an_empty_part_may_start_at_the_end() {
    let body = "%none = tensor.empty(%n) : tensor<?xi32>
                %r = tensor.concat dim(0) %t, %none : (tensor<4xi32>, tensor<?xi32>) -> tensor<4xi32>";
    prints_at_each_level(&first_of("4", "0", body), "1\n");
    let body = format!(
        "%none = tensor.empty(%n) : tensor<?xi32>
         %p = tensor.pad %none low[2] high[0] {SEVENS} : tensor<?xi32> to tensor<2xi32>
         %f = linalg.fill ins(%seven : i32) outs(%t : tensor<4xi32>) -> tensor<4xi32>
         %r = tensor.insert_slice %p into %f[2] [2] [1] : tensor<2xi32> into tensor<4xi32>"
    );
    prints_after("canonicalize", &first_of("4", "0", &body), "7\n");
}

#[test]
fn a_tensor_that_grows_in_a_loop_does_not_start_as_its_final_place() {
    let body = "%e = tensor.empty(%c0) : tensor<?xi32>
                %one = tensor.from_elements %seven : tensor<1xi32>
                %grown = scf.for %i = %c0 to %n step %c1 iter_args(%part = %e) -> tensor<?xi32> {
                  %more = tensor.concat dim(0) %part, %one : (tensor<?xi32>, tensor<1xi32>) -> tensor<?xi32>
                  scf.yield %more : tensor<?xi32> }
                %r = tensor.insert_slice %grown into %t[0] [%n] [1] : tensor<?xi32> into tensor<4xi32>";
    prints_after("eliminate-empty-tensors", &first_of("4", "3", body), "7\n");
}

#[test]
fn a_slice_is_not_taken_before_the_test_that_guards_it() {
    let body = "%e = tensor.empty() : tensor<2xi32>
                %f = linalg.fill ins(%seven : i32) outs(%e : tensor<2xi32>) -> tensor<2xi32>
                %fits = arith.cmpi ule, %n, %c1 : index
                %r = scf.if %fits -> tensor<4xi32> {
                  %s = tensor.insert_slice %f into %t[%n] [2] [1] : tensor<2xi32> into tensor<4xi32>
                  scf.yield %s : tensor<4xi32>
                } else { scf.yield %t : tensor<4xi32> }";
    prints_after("eliminate-empty-tensors", &first_of("4", "100000000000", body), "1\n");
}

#[test]
fn the_interpreter_stops_at_a_spare_tile() {
    let body = "%e = tensor.empty(%n) : tensor<?x2xi32>
                %r = linalg.pack %t padding_value(%seven : i32) inner_dims_pos = [0] inner_tiles = [2]
                  into %e : tensor<4xi32> -> tensor<?x2xi32>";
    let text = program(&[("%n", "index", "3")], &format!("{NUMBERS}\n{body}"));
    xrcf("run --engine=interpreter -", text).fails(1, "has the tiles [3, 2] for the sizes [4]");
}

#[test]
fn a_counter_that_replaces_a_symbol_becomes_a_dimension() {
    let text = "func.func @f(%m: memref<4xindex>) {
                  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = [\"parallel\"]}
                      outs(%m : memref<4xindex>) {
                    ^b(%old: index):
                      %i = linalg.index 0 : index
                      %next = affine.apply affine_map<()[s] -> (s + 1)>()[%i]
                      linalg.yield %next : index }
                  return }";
    let lowered = xrcf("opt --convert-linalg-to-affine-loops", text).succeeds();
    assert!(lowered.contains("(d0) -> (d0 + 1)"), "{lowered}");
}

#[test]
fn a_tile_of_a_parallel_loop_is_computed_in_place() {
    let body = "%r = scf.forall (%i) in (2) shared_outs(%out = %t) -> tensor<4xi32> {
                  %at = arith.addi %i, %i : index
                  %e = tensor.empty() : tensor<2xi32>
                  %f = linalg.fill ins(%seven : i32) outs(%e : tensor<2xi32>) -> tensor<2xi32>
                  scf.forall.in_parallel {
                    tensor.parallel_insert_slice %f into %out[%at] [2] [1] : tensor<2xi32> into tensor<4xi32> } }";
    let text = first_of("4", "0", body);
    assert!(!xrcf("opt --eliminate-empty-tensors", &text).succeeds().contains("tensor.empty"));
    prints_after("eliminate-empty-tensors", &text, "7\n");
}

#[test]
fn views_that_no_strides_describe_cause_no_panic() {
    let fill = "!m = memref<4x4xf32, affine_map<(i, j) -> (i floordiv 2, j, i mod 2)>>
                func.func @f(%m: !m, %x: f32) { linalg.fill ins(%x : f32) outs(%m : !m)  return }";
    assert!(!xrcf("opt --linalg-tile=tile-sizes=2,2", fill).succeeds().contains("scf.for"));
    let pad = "func.func @f(%t: tensor<?x4xf32>, %x: f32) -> tensor<?x4xf32> {
                 %p = tensor.pad %t low[4611686018427387904, 0] high[0, 0] {
                   ^b(%i: index, %j: index): tensor.yield %x : f32 } : tensor<?x4xf32> to tensor<?x4xf32>
                 return %p : tensor<?x4xf32> }";
    assert!(xrcf("compile", pad).succeeds().contains("define"));
}

#[test]
fn a_size_that_is_asked_for_twice_is_resolved_once() {
    let double =
        |n: usize| format!("%t{} = tensor.concat dim(0) %t{n}, %t{n} : (!t, !t) -> !t\n", n + 1);
    let text = format!(
        "!t = tensor<?xf32>
         func.func @f(%t0: !t) -> index {{
           %c0 = arith.constant 0 : index
           {}
           %size = tensor.dim %t20, %c0 : !t
           return %size : index }}",
        (0..20).map(double).collect::<String>()
    );
    let resolved = xrcf("opt --resolve-ranked-shaped-type-result-dims", text).succeeds();
    assert_eq!((resolved.matches("tensor.dim").count(), resolved.contains("concat")), (2, false));
}
