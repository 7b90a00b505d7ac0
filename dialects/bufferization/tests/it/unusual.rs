//! Control flow that no built-in dialect has.

use xrcf_core::for_ops;
use xrcf_core::prelude::*;

use crate::after;

#[dialect(name = "odd", ops(WithOp, AloneOp, YieldOp, EndOp))]
pub struct Odd;

/// Its body may have one argument, which it computes from its operands.
#[op(dialect(Odd), name = "with", impls(RecursiveEffects, RegionBranchOp))]
pub struct WithOp {
    sources: Vec<Operand>,
    results: Vec<OpResult>,
    body: Region,
}

#[op(dialect(Odd), name = "alone", impls(IsolatedFromAbove, RegionBranchOp))]
pub struct AloneOp {
    results: Vec<OpResult>,
    body: Region,
}

#[for_ops(WithOp, AloneOp)]
impl RegionBranchOp for _ {
    fn entry_edges<'a>(self, ir: &'a Ir, _: &[Option<Attribute>]) -> Vec<Edge<'a>> {
        vec![Edge::into_region(ir, self.body(ir), &[], 1)]
    }
}

#[op(dialect(Odd), name = "yield", impls(Pure, ReturnLike))]
pub struct YieldOp {
    values: Vec<Operand>,
}

/// Nothing says where it goes.
#[op(dialect(Odd), name = "end", impls(Terminator))]
pub struct EndOp {
    values: Vec<Operand>,
}

fn deallocated(body: &str) -> String {
    after("buffer-deallocation-pipeline", &format!("func.func @f() -> memref<i32> {{ {body} }}"))
        .unwrap()
}

#[test]
fn a_buffer_that_an_op_computes_for_its_region_may_be_its_operand() {
    let text = deallocated(
        r#"%new = memref.alloc() : memref<i32>
           %view = "odd.with"(%new) ({ ^body(%v: memref<i32>): "odd.yield"(%v) : (memref<i32>) -> () })
             : (memref<i32>) -> memref<i32>
           %x = memref.load %view[] : memref<i32>
           %other = memref.alloc() : memref<i32>
           return %other : memref<i32>"#,
    );
    assert!(text.find("memref.load") < text.find("dealloc"), "{text}");
    let returned = deallocated(
        r#"%new = memref.alloc() : memref<i32>
           %view = "odd.with"(%new) ({ ^body(%v: memref<i32>): "odd.yield"(%v) : (memref<i32>) -> () })
             : (memref<i32>) -> memref<i32>
           return %view : memref<i32>"#,
    );
    assert!(returned.contains("extract_aligned_pointer_as_index"), "{returned}");
}

#[test]
fn a_buffer_that_goes_to_an_unknown_place_is_not_freed() {
    let leaves = r#"%new = memref.alloc() : memref<i32>  "odd.end"(%new) : (memref<i32>) -> ()"#;
    let nested = format!(
        r#"%r = "odd.with"() ({{ {leaves} }}) : () -> memref<i32>  return %r : memref<i32>"#
    );
    assert!(!deallocated(leaves).contains("dealloc") && !deallocated(&nested).contains("dealloc"));
}

#[test]
fn a_region_with_an_unknown_end_may_run_again() {
    let text = r#"func.func @f(%x: i32, %i: index) {
      %t = tensor.splat %x : T
      "odd.with"() ({
        %old = tensor.extract %t[%i] : T
        %twice = arith.addi %old, %old : i32
        %new = tensor.insert %twice into %t[%i] : T
        %back = tensor.extract %new[%i] : T
        "odd.end"(%back) : (i32) -> ()
      }) : () -> ()
      return
    }"#;
    assert!(after("one-shot-bufferize", text).unwrap().contains("memref.copy"));
}

#[test]
fn an_isolated_op_that_gives_a_tensor_is_refused() {
    let text = r#"func.func @f() {
      %t = "odd.alone"() ({ %new = tensor.empty() : T  "odd.yield"(%new) : (T) -> () }) : () -> T
      return
    }"#;
    assert!(
        after("one-shot-bufferize", text)
            .unwrap_err()
            .contains("does not implement `Bufferizable`")
    );
}
