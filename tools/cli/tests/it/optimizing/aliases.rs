//! Buffers that are reached by more than their tensors: through views, memrefs and calls.

use super::corners::prints_at_each_level;
use super::output;
use crate::xrcf;

#[test]
fn a_shifted_view_keeps_its_buffer_in_another_block() {
    let program = "func.func @f(%c: i1, %k: i8) {
      %c8 = arith.constant 8 : index
      %c0 = arith.constant 0 : index
      %a = tensor.splat %k : tensor<16xi8>
      %b = tensor.splat %k : tensor<16xi8>
      %t = arith.select %c, %a, %b : tensor<16xi8>
      %m = bufferization.to_buffer %t read_only : tensor<16xi8> to memref<16xi8>
      %v = memref.view %m[%c8][] : memref<16xi8> to memref<8xi8>
      cf.br ^next
    ^next:
      %x = memref.load %v[%c0] : memref<8xi8>
      vector.print %x : i8
      return
    }
    func.func @main() {
      %c = arith.constant true
      %k = arith.constant 7 : i8
      call @f(%c, %k) : (i1, i8) -> ()
      return
    }";
    prints_at_each_level(program, "7\n");
}

#[test]
fn a_shifted_view_that_is_returned_keeps_its_buffer() {
    let program = "func.func private @f(%c: i1) -> (memref<2xi32>, memref<16xi8>) {
      %c8 = arith.constant 8 : index
      %c0 = arith.constant 0 : index
      %k = arith.constant 7 : i32
      %a = memref.alloc() : memref<16xi8>
      %b = memref.alloc() : memref<16xi8>
      %s = arith.select %c, %a, %b : memref<16xi8>
      %v = memref.view %s[%c8][] : memref<16xi8> to memref<2xi32>
      memref.store %k, %v[%c0] : memref<2xi32>
      %o = memref.alloc() : memref<16xi8>
      return %v, %o : memref<2xi32>, memref<16xi8>
    }
    func.func @main() {
      %t = arith.constant true
      %c0 = arith.constant 0 : index
      %r:2 = call @f(%t) : (i1) -> (memref<2xi32>, memref<16xi8>)
      %x = memref.load %r#0[%c0] : memref<2xi32>
      vector.print %x : i32
      return
    }";
    let freed =
        xrcf("opt --buffer-deallocation-pipeline --convert-bufferization-to-memref", program)
            .succeeds();
    assert_eq!(output("--engine=interpreter", &freed), "7\n");
}

#[test]
fn a_tensor_outlasts_the_stack_of_its_scope() {
    let program = "func.func @f(%n: index, %v: i32) -> i32 attributes {no_inline} {
      %c0 = arith.constant 0 : index
      %t = memref.alloca_scope -> tensor<?xi32> {
        %m = memref.alloca(%n) : memref<?xi32>
        memref.store %v, %m[%c0] : memref<?xi32>
        %t = bufferization.to_tensor %m restrict : memref<?xi32> to tensor<?xi32>
        memref.alloca_scope.return %t : tensor<?xi32>
      }
      %k = memref.alloca(%n) : memref<?xi32>
      %z = arith.constant 5 : i32
      memref.store %z, %k[%c0] : memref<?xi32>
      %x = tensor.extract %t[%c0] : tensor<?xi32>
      return %x : i32
    }
    func.func @main() {
      %n = arith.constant 4 : index
      %v = arith.constant 1 : i32
      %x = call @f(%n, %v) : (index, i32) -> i32
      vector.print %x : i32
      return
    }";
    prints_at_each_level(program, "1\n");
}

#[test]
fn a_buffer_that_a_callee_of_a_callee_stores_is_not_overwritten() {
    let program = "func.func private @keep(%t: tensor<2xi32>, %box: memref<memref<2xi32>>) {
      %b = bufferization.to_buffer %t read_only : tensor<2xi32> to memref<2xi32>
      memref.store %b, %box[] : memref<memref<2xi32>>
      return
    }
    func.func private @via(%t: tensor<2xi32>, %box: memref<memref<2xi32>>) {
      call @keep(%t, %box) : (tensor<2xi32>, memref<memref<2xi32>>) -> ()
      return
    }
    func.func @main() {
      %c0 = arith.constant 0 : index
      %one = arith.constant 1 : i32
      %five = arith.constant 5 : i32
      %box = memref.alloca() : memref<memref<2xi32>>
      %t = tensor.from_elements %one, %one : tensor<2xi32>
      call @via(%t, %box) : (tensor<2xi32>, memref<memref<2xi32>>) -> ()
      %u = tensor.insert %five into %t[%c0] : tensor<2xi32>
      %b = memref.load %box[] : memref<memref<2xi32>>
      %x = memref.load %b[%c0] : memref<2xi32>
      %y = tensor.extract %u[%c0] : tensor<2xi32>
      vector.print %x : i32
      vector.print %y : i32
      return
    }";
    prints_at_each_level(program, "1\n5\n");
}

#[test]
fn a_buffer_that_an_indirect_call_returns_is_not_overwritten() {
    let program = "func.func private @view(%t: tensor<2xi32>) -> memref<2xi32> {
      %b = bufferization.to_buffer %t read_only : tensor<2xi32> to memref<2xi32>
      return %b : memref<2xi32>
    }
    func.func @main() {
      %c0 = arith.constant 0 : index
      %one = arith.constant 1 : i32
      %five = arith.constant 5 : i32
      %t = tensor.from_elements %one, %one : tensor<2xi32>
      %f = func.constant @view : (tensor<2xi32>) -> memref<2xi32>
      %b = func.call_indirect %f(%t) : (tensor<2xi32>) -> memref<2xi32>
      %u = linalg.fill ins(%five : i32) outs(%t : tensor<2xi32>) -> tensor<2xi32>
      %x = memref.load %b[%c0] : memref<2xi32>
      vector.print %x : i32
      return
    }";
    prints_at_each_level(program, "1\n");
}

#[test]
fn an_empty_tensor_keeps_a_size_that_only_a_guarded_cast_denies() {
    let program = "func.func @f(%n: index, %d: tensor<8xi32>) -> (index, tensor<8xi32>) {
      %c0 = arith.constant 0 : index
      %c4 = arith.constant 4 : index
      %one = arith.constant 1 : i32
      %e = tensor.empty(%n) : tensor<?xi32>
      %f = linalg.fill ins(%one : i32) outs(%e : tensor<?xi32>) -> tensor<?xi32>
      %is4 = arith.cmpi eq, %n, %c4 : index
      %r = scf.if %is4 -> tensor<8xi32> {
        %s = tensor.cast %f : tensor<?xi32> to tensor<4xi32>
        %i = tensor.insert_slice %s into %d[0][4][1] : tensor<4xi32> into tensor<8xi32>
        scf.yield %i : tensor<8xi32>
      } else {
        scf.yield %d : tensor<8xi32>
      }
      %size = tensor.dim %f, %c0 : tensor<?xi32>
      return %size, %r : index, tensor<8xi32>
    }
    func.func @main() {
      %n = arith.constant 100 : index
      %d = arith.constant dense<0> : tensor<8xi32>
      %r:2 = call @f(%n, %d) : (index, tensor<8xi32>) -> (index, tensor<8xi32>)
      vector.print %r#0 : index
      return
    }";
    assert_eq!(output("", &xrcf("opt --eliminate-empty-tensors", program).succeeds()), "100\n");
}

#[test]
fn a_tensor_that_is_updated_later_is_not_computed_in_a_memref() {
    let program = "func.func @main() {
      %c0 = arith.constant 0 : index
      %one = arith.constant 1 : i32
      %five = arith.constant 5 : i32
      %m = memref.alloc() : memref<4xi32>
      %e = tensor.empty() : tensor<4xi32>
      %f = linalg.fill ins(%one : i32) outs(%e : tensor<4xi32>) -> tensor<4xi32>
      bufferization.materialize_in_destination %f in restrict writable %m : (tensor<4xi32>, memref<4xi32>) -> ()
      %g = linalg.add ins(%f, %f : tensor<4xi32>, tensor<4xi32>) outs(%f : tensor<4xi32>) -> tensor<4xi32>
      %x = tensor.extract %g[%c0] : tensor<4xi32>
      %y = memref.load %m[%c0] : memref<4xi32>
      vector.print %x : i32
      vector.print %y : i32
      memref.dealloc %m : memref<4xi32>
      return
    }";
    assert_eq!(output("", &xrcf("opt --eliminate-empty-tensors", program).succeeds()), "2\n1\n");
}

#[test]
fn an_unused_copy_to_the_tensor_of_a_memref_still_writes_to_that() {
    let program = "func.func @main() {
      %one = arith.constant 1 : i32
      %m = memref.alloca() : memref<i32>
      memref.store %one, %m[] : memref<i32>
      %t = bufferization.to_tensor %m restrict writable : memref<i32> to tensor<i32>
      %s = arith.constant dense<5> : tensor<i32>
      %r = bufferization.materialize_in_destination %s in %t : (tensor<i32>, tensor<i32>) -> tensor<i32>
      %y = memref.load %m[] : memref<i32>
      vector.print %y : i32
      return
    }";
    prints_at_each_level(program, "5\n");
}

#[test]
fn the_buffer_of_a_copied_tensor_does_not_see_later_stores() {
    let program = "func.func @main() {
      %one = arith.constant 1 : i32
      %five = arith.constant 5 : i32
      %m = memref.alloca() : memref<i32>
      memref.store %one, %m[] : memref<i32>
      %t = bufferization.to_tensor %m : memref<i32> to tensor<i32>
      memref.store %five, %m[] : memref<i32>
      %b = bufferization.to_buffer %t : tensor<i32> to memref<i32>
      %y = memref.load %b[] : memref<i32>
      vector.print %y : i32
      return
    }";
    prints_at_each_level(program, "1\n");
}
