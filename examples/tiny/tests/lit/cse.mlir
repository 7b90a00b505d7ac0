// RUN: tiny-opt %s --cse | FileCheck %s

// CHECK-LABEL: func.func @twice(
// CHECK-NEXT:  %[[SUM:.*]] = tiny.add
// CHECK-NEXT:  return %[[SUM]], %[[SUM]]
func.func @twice(%x: i32) -> (i32, i32) {
  %a = tiny.add %x, %x : i32
  %b = tiny.add %x, %x : i32
  return %a, %b : i32, i32
}
