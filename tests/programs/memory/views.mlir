// Each kind of view of the numbers 0 to 23, and copies between layouts.
// Prints: 9 11 17 19  1 5 9  3 2 1 0  6 10 14  2 6 10  13 17 21  4 8 12  1 2 3 5 6 7  513 1027  4 6
func.func private @log(i64)

func.func @show(%list: memref<?xi16, strided<[?], offset: ?>>) {
  %c0 = arith.constant 0 : index
  %length = memref.dim %list, %c0 : memref<?xi16, strided<[?], offset: ?>>
  affine.for %i = 0 to %length {
    %item = affine.load %list[%i] : memref<?xi16, strided<[?], offset: ?>>
    %wide = arith.extsi %item : i16 to i64
    func.call @log(%wide) : (i64) -> ()
  }
  return
}

// Whichever size is 1 at run time, the stride of the other counts.
func.func @joined(%grid: memref<6x4xi16>, %column: index, %rows: index, %columns: index) {
  %part = memref.subview %grid[0, %column] [%rows, %columns] [1, 1]
      : memref<6x4xi16> to memref<?x?xi16, strided<[4, 1], offset: ?>>
  %flat = memref.collapse_shape %part [[0, 1]]
      : memref<?x?xi16, strided<[4, 1], offset: ?>> into memref<?xi16, strided<[?], offset: ?>>
  func.call @show(%flat) : (memref<?xi16, strided<[?], offset: ?>>) -> ()
  return
}

memref.global "private" constant @bytes : memref<6xi8> = dense<[9, 9, 1, 2, 3, 4]> {alignment = 2}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %all = memref.alloc() {alignment = 64} : memref<24xi16>
  scf.forall (%i) in (24) {
    %number = index.casts %i : index to i16
    memref.store %number, %all[%i] : memref<24xi16>
  }
  %grid = memref.expand_shape %all [[0, 1]] output_shape [6, 4] : memref<24xi16> into memref<6x4xi16>

  %sparse = memref.subview %grid[2, 1] [2, 2] [2, 2] : memref<6x4xi16> to memref<2x2xi16, strided<[8, 2], offset: 9>>
  %dense = memref.alloca() : memref<2x2xi16>
  memref.copy %sparse, %dense : memref<2x2xi16, strided<[8, 2], offset: 9>> to memref<2x2xi16>
  %four = memref.collapse_shape %dense [[0, 1]] : memref<2x2xi16> into memref<4xi16>
  %a = memref.cast %four : memref<4xi16> to memref<?xi16, strided<[?], offset: ?>>
  func.call @show(%a) : (memref<?xi16, strided<[?], offset: ?>>) -> ()

  %turned = memref.transpose %grid (i, j) -> (j, i) : memref<6x4xi16> to memref<4x6xi16, strided<[1, 4]>>
  %row = memref.subview %turned[1, 0] [1, 3] [1, 1]
      : memref<4x6xi16, strided<[1, 4]>> to memref<3xi16, strided<[4], offset: 1>>
  %b = memref.cast %row : memref<3xi16, strided<[4], offset: 1>> to memref<?xi16, strided<[?], offset: ?>>
  func.call @show(%b) : (memref<?xi16, strided<[?], offset: ?>>) -> ()

  %backwards = memref.subview %all[3] [4] [-1] : memref<24xi16> to memref<4xi16, strided<[-1], offset: 3>>
  %c = memref.cast %backwards : memref<4xi16, strided<[-1], offset: 3>> to memref<?xi16, strided<[?], offset: ?>>
  func.call @show(%c) : (memref<?xi16, strided<[?], offset: ?>>) -> ()

  %even = memref.subview %all[2] [10] [2] : memref<24xi16> to memref<10xi16, strided<[2], offset: 2>>
  %nested = memref.subview %even[%c2] [%c3] [%c2]
      : memref<10xi16, strided<[2], offset: 2>> to memref<?xi16, strided<[?], offset: ?>>
  func.call @show(%nested) : (memref<?xi16, strided<[?], offset: ?>>) -> ()
  func.call @joined(%grid, %c2, %c3, %c1) : (memref<6x4xi16>, index, index, index) -> ()

  %lower = memref.subview %grid[3, 1] [3, 1] [1, 1] : memref<6x4xi16> to memref<3x1xi16, strided<[4, 1], offset: 13>>
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %lower
      : memref<3x1xi16, strided<[4, 1], offset: 13>> -> memref<i16>, index, index, index, index, index
  %rebuilt = memref.reinterpret_cast %base to offset: [%offset], sizes: [%sizes#0], strides: [%strides#0]
      : memref<i16> to memref<?xi16, strided<[?], offset: ?>>
  func.call @show(%rebuilt) : (memref<?xi16, strided<[?], offset: ?>>) -> ()

  %shape = memref.alloca() : memref<2xindex>
  %c4 = arith.constant 4 : index
  %c6 = arith.constant 6 : index
  memref.store %c6, %shape[%c0] : memref<2xindex>
  memref.store %c4, %shape[%c1] : memref<2xindex>
  %reshaped = memref.reshape %all(%shape) : (memref<24xi16>, memref<2xindex>) -> memref<?x?xi16>
  %first = memref.subview %reshaped[%c1, 0] [%c3, 1] [1, 1] : memref<?x?xi16> to memref<?xi16, strided<[?], offset: ?>>
  func.call @show(%first) : (memref<?xi16, strided<[?], offset: ?>>) -> ()

  %rows = memref.subview %grid[0, 1] [2, %c3] [1, 1] : memref<6x4xi16> to memref<2x?xi16, strided<[4, 1], offset: 1>>
  %packed = memref.alloc(%c3) : memref<2x?xi16>
  memref.copy %rows, %packed : memref<2x?xi16, strided<[4, 1], offset: 1>> to memref<2x?xi16>
  %six = memref.collapse_shape %packed [[0, 1]] : memref<2x?xi16> into memref<?xi16>
  %d = memref.cast %six : memref<?xi16> to memref<?xi16, strided<[?], offset: ?>>
  func.call @show(%d) : (memref<?xi16, strided<[?], offset: ?>>) -> ()

  %bytes = memref.get_global @bytes : memref<6xi8>
  %pairs = memref.view %bytes[%c2][%c2] : memref<6xi8> to memref<?xi16>
  %e = memref.cast %pairs : memref<?xi16> to memref<?xi16, strided<[?], offset: ?>>
  func.call @show(%e) : (memref<?xi16, strided<[?], offset: ?>>) -> ()

  affine.for %axis = 0 to 2 {
    %size = memref.dim %turned, %axis : memref<4x6xi16, strided<[1, 4]>>
    %wide = index.casts %size : index to i64
    func.call @log(%wide) : (i64) -> ()
  }
  memref.dealloc %packed : memref<2x?xi16>
  memref.dealloc %all : memref<24xi16>
  return
}
