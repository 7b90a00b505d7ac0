//! Text that MLIR reads, although it never prints it.

use crate::xrcf;

#[test]
fn a_list_in_brackets_may_be_empty() {
    let text = "func.func @f(%c: i1, %n: index, %x: f32) {
      scf.while () : () -> () { scf.condition(%c) } do { scf.yield }
      scf.for %i = %n to %n step %n iter_args() -> () {}
      %t = tensor.splat %x[] : tensor<2xf32>
      return
    }";
    let printed = xrcf("opt", text).succeeds();
    assert!(printed.contains("scf.while : () -> ()") && printed.contains("splat %arg2 :"));
    assert!(!printed.contains("iter_args"));
}

#[test]
fn a_value_may_be_a_dimension_in_one_bound_and_a_symbol_in_another() {
    let bounds = "(0, 0, 0) to (%arg0, symbol(%arg0), %arg0 + 1)";
    let text = format!(
        "func.func @f(%arg0: index) {{ affine.parallel (%i, %j, %k) = {bounds} {{}} return }}"
    );
    assert!(xrcf("opt", &text).succeeds().contains(bounds));
    let generic = xrcf("opt --mlir-print-op-generic", &text).succeeds();
    assert!(generic.contains("(d0)[s0] -> (d0, s0, d0 + 1)"), "{generic}");
}

#[test]
fn a_counter_or_a_carried_value_may_have_a_location() {
    let text = r#"func.func @f(%n: index) {
      %r = scf.for %i = %n to %n step %n iter_args(%a loc("carried") = %n) -> index {
        scf.parallel (%j loc("counter")) = (%n) to (%n) step (%n) {}
        scf.yield %a : index
      }
      return
    }"#;
    let printed = xrcf("opt --mlir-print-op-generic --mlir-print-debuginfo", text).succeeds();
    assert!(
        printed.contains(r#"index loc("carried")"#) && printed.contains(r#"index loc("counter")"#)
    );
}

#[test]
fn a_generic_op_without_operands_needs_no_sizes_for_them() {
    let printed =
        xrcf("opt --mlir-print-op-generic", r#"%0 = "memref.alloc"() : () -> memref<f32>"#);
    assert!(printed.succeeds().contains("operandSegmentSizes = array<i32: 0, 0>"));
}
