// Memrefs without a rank are passed, returned, reshaped and copied. WebAssembly has none.
// Prints: 2 3  3 2  1 4 2 5 3 6
func.func private @log(i64)

memref.global "private" constant @numbers : memref<6xi64> = dense<[1, 2, 3, 4, 5, 6]>

func.func @in_shape(%shape: memref<?xi32>) -> memref<*xi64> {
  %numbers = memref.get_global @numbers : memref<6xi64>
  %array = memref.reshape %numbers(%shape) : (memref<6xi64>, memref<?xi32>) -> memref<*xi64>
  return %array : memref<*xi64>
}

func.func @show_shape(%array: memref<*xi64>) {
  %rank = memref.rank %array : memref<*xi64>
  affine.for %axis = 0 to %rank {
    %size = memref.dim %array, %axis : memref<*xi64>
    %number = index.casts %size : index to i64
    func.call @log(%number) : (i64) -> ()
  }
  return
}

func.func @copy(%from: memref<*xi64>, %to: memref<*xi64>) {
  memref.copy %from, %to : memref<*xi64> to memref<*xi64>
  return
}

memref.global "private" constant @two_by_three : memref<2xi32> = dense<[2, 3]>

func.func @main() {
  %sizes = memref.get_global @two_by_three : memref<2xi32>
  %shape = memref.cast %sizes : memref<2xi32> to memref<?xi32>
  %array = func.call @in_shape(%shape) : (memref<?xi32>) -> memref<*xi64>
  func.call @show_shape(%array) : (memref<*xi64>) -> ()

  %room = memref.alloc() : memref<3x2xi64>
  %any_room = memref.cast %room : memref<3x2xi64> to memref<*xi64>
  func.call @show_shape(%any_room) : (memref<*xi64>) -> ()
  %turned = memref.transpose %room (i, j) -> (j, i) : memref<3x2xi64> to memref<2x3xi64, strided<[1, 2]>>
  %target = memref.cast %turned : memref<2x3xi64, strided<[1, 2]>> to memref<*xi64>
  func.call @copy(%array, %target) : (memref<*xi64>, memref<*xi64>) -> ()
  affine.for %i = 0 to 6 {
    %item = affine.load %room[%i floordiv 2, %i mod 2] : memref<3x2xi64>
    func.call @log(%item) : (i64) -> ()
  }
  memref.dealloc %any_room : memref<*xi64>
  return
}
