// Globals, growing lists, the stack in a loop, and atomic updates.
// Prints: 7 21 5 0  4950 0  30000  1 10 -1
func.func private @log(i64)

memref.global "private" @counter : memref<i64> = dense<7>
memref.global "private" @weights : memref<2xf32> = dense<[2.0, -1.0]>
memref.global "private" @scratch : memref<3xi64> = uninitialized
memref.global "private" @nothing : memref<0x2xi64> = dense<>

func.func @grown(%length: index) -> memref<?xi64> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %empty = memref.alloc(%c0) : memref<?xi64>
  %list = scf.for %i = %c0 to %length step %c1 iter_args(%old = %empty) -> (memref<?xi64>) {
    %longer = index.add %i, %c1
    %new = memref.realloc %old(%longer) {alignment = 32} : memref<?xi64> to memref<?xi64>
    %number = index.castu %i : index to i64
    memref.store %number, %new[%i] : memref<?xi64>
    scf.yield %new : memref<?xi64>
  }
  return %list : memref<?xi64>
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c100 = arith.constant 100 : index
  %zero = arith.constant 0 : i64
  %three = arith.constant 3 : i64
  %five = arith.constant 5 : i64
  %counter = memref.get_global @counter : memref<i64>
  %was = memref.atomic_rmw muli %three, %counter[] : (i64, memref<i64>) -> i64
  func.call @log(%was) : (i64) -> ()
  %tripled = memref.atomic_rmw mins %five, %counter[] : (i64, memref<i64>) -> i64
  func.call @log(%tripled) : (i64) -> ()
  %least = memref.load %counter[] : memref<i64>
  func.call @log(%least) : (i64) -> ()
  %scratch = memref.get_global @scratch : memref<3xi64>
  %is_small = arith.cmpi slt, %least, %was : i64
  %other = memref.alloca() : memref<3xi64>
  %chosen = arith.select %is_small, %scratch, %other : memref<3xi64>
  memref.store %zero, %chosen[%c1] : memref<3xi64>
  %stored = memref.load %scratch[%c1] : memref<3xi64>
  func.call @log(%stored) : (i64) -> ()

  %list = func.call @grown(%c100) : (index) -> memref<?xi64>
  %sum = affine.parallel (%i) = (0) to (100) reduce ("addi") -> (i64) {
    %item = affine.load %list[%i] : memref<?xi64>
    affine.yield %item : i64
  }
  func.call @log(%sum) : (i64) -> ()
  %address = memref.extract_aligned_pointer_as_index %list : memref<?xi64> -> index
  %rest = affine.apply affine_map<(address) -> (address mod 32)>(%address)
  %misaligned = index.castu %rest : index to i64
  func.call @log(%misaligned) : (i64) -> ()
  memref.dealloc %list : memref<?xi64>

  // Without the scope this would need 80 MB of stack.
  %total = affine.for %round = 0 to 10000 iter_args(%so_far = %zero) -> (i64) {
    %next = memref.alloca_scope -> (i64) {
      %large = memref.alloca(%c100) : memref<?x10xi64>
      scf.if %is_small {
        memref.store %three, %large[%c1, %c0] : memref<?x10xi64>
      }
      %item = memref.load %large[%c1, %c0] : memref<?x10xi64>
      %more = arith.addi %so_far, %item : i64
      memref.alloca_scope.return %more : i64
    }
    affine.yield %next : i64
  }
  func.call @log(%total) : (i64) -> ()

  %weights = memref.get_global @weights : memref<2xf32>
  %before = memref.generic_atomic_rmw %weights[%c0] : memref<2xf32> {
  ^update(%old: f32):
    %new = scf.if %is_small -> (f32) {
      %factor = arith.constant 5.0 : f32
      %product = arith.mulf %old, %factor : f32
      scf.yield %product : f32
    } else {
      scf.yield %old : f32
    }
    memref.atomic_yield %new : f32
  }
  %less = memref.atomic_rmw addf %before, %weights[%c1] : (f32, memref<2xf32>) -> f32
  %more = memref.atomic_rmw minimumf %less, %weights[%c1] : (f32, memref<2xf32>) -> f32
  %whole = arith.fptosi %more : f32 to i64
  func.call @log(%whole) : (i64) -> ()
  affine.for %i = 0 to 2 {
    %weight = affine.load %weights[%i] : memref<2xf32>
    %rounded = arith.fptosi %weight : f32 to i64
    func.call @log(%rounded) : (i64) -> ()
  }
  return
}
