// memref, affine, index and scf's parallel loops.
memref.global "private" constant @table : memref<2x3xi32> = dense<[[1, 2, 3], [4, 5, 6]]>
memref.global "private" @counter : memref<i32> = dense<40>
func.func private @printMemrefI32(memref<*xi32>)

func.func @show(%m: memref<?x?xi32, strided<[?, ?], offset: ?>>) {
  %any = memref.cast %m : memref<?x?xi32, strided<[?, ?], offset: ?>> to memref<*xi32>
  call @printMemrefI32(%any) : (memref<*xi32>) -> ()
  return
}

func.func @views() {
  %table = memref.get_global @table : memref<2x3xi32>
  %flipped = memref.transpose %table (i, j) -> (j, i) : memref<2x3xi32> to memref<3x2xi32, strided<[1, 3]>>
  %ends = memref.subview %flipped[0, 1] [2, 1] [2, 1] : memref<3x2xi32, strided<[1, 3]>> to memref<2x1xi32, strided<[2, 3], offset: 3>>
  %shown = memref.cast %ends : memref<2x1xi32, strided<[2, 3], offset: 3>> to memref<?x?xi32, strided<[?, ?], offset: ?>>
  call @show(%shown) : (memref<?x?xi32, strided<[?, ?], offset: ?>>) -> ()

  %copy = memref.alloc() : memref<3x2xi32>
  memref.copy %flipped, %copy : memref<3x2xi32, strided<[1, 3]>> to memref<3x2xi32>
  %flat = memref.collapse_shape %copy [[0, 1]] : memref<3x2xi32> into memref<6xi32>
  %cube = memref.expand_shape %flat [[0, 1, 2]] output_shape [2, 1, 3] : memref<6xi32> into memref<2x1x3xi32>
  %any = memref.cast %cube : memref<2x1x3xi32> to memref<*xi32>
  call @printMemrefI32(%any) : (memref<*xi32>) -> ()
  %grown = memref.realloc %flat : memref<6xi32> to memref<9xi32>
  %last = affine.load %grown[5] : memref<9xi32>
  vector.print %last : i32
  memref.dealloc %grown : memref<9xi32>

  %four = index.constant 4
  %bytes = memref.alloca() : memref<8xi8>
  %word = memref.view %bytes[%four][] : memref<8xi8> to memref<f32>
  %one = arith.constant 1.0 : f32
  memref.store %one, %word[] : memref<f32>
  %top = affine.load %bytes[7] : memref<8xi8>
  vector.print %top : i8
  return
}

func.func @bump() -> i32 {
  %counter = memref.get_global @counter : memref<i32>
  %one = arith.constant 1 : i32
  %old = memref.atomic_rmw addi %one, %counter[] : (i32, memref<i32>) -> i32
  return %old : i32
}

func.func @loops(%n: index) {
  %zero = index.constant 0
  %one = index.constant 1
  %three = index.constant 3
  %sum = affine.for %i = -7 to min affine_map<()[n] -> (n, 100)>()[%n] step 3 iter_args(%total = %zero) -> index {
    %digit = affine.apply affine_map<(i) -> (i mod 4 + (i floordiv 4) * 10 + (i ceildiv 4) * 100)>(%i)
    %kept = affine.if affine_set<(i) : (i + 5 >= 0)>(%i) -> index { affine.yield %digit : index } else { affine.yield %one : index }
    %next = index.add %total, %kept
    affine.yield %next : index
  }
  %signed = index.casts %sum : index to i32
  vector.print %signed : i32
  %product = scf.parallel (%i, %j) = (%one, %one) to (%n, %three) step (%three, %one) init (%one) -> index {
    %both = index.add %i, %j
    scf.reduce(%both : index) {
    ^bb0(%a: index, %b: index):
      %c = index.mul %a, %b
      scf.reduce.return %c : index
    }
  }
  vector.print %product : index
  %most = affine.parallel (%i, %j) = (0, 1) to (symbol(%n), 6) step (4, 2) reduce ("maxs") -> i32 {
    %place = affine.linearize_index [%i, %j] by (10) : index
    %number = index.castu %place : index to i32
    affine.yield %number : i32
  }
  vector.print %most : i32
  %digits:3 = affine.delinearize_index %product into (%n, 7) : index, index, index
  %all = vector.from_elements %digits#0, %digits#1, %digits#2 : vector<3xindex>
  vector.print %all : vector<3xindex>
  return
}

func.func @main() {
  call @views() : () -> ()
  %first = call @bump() : () -> i32
  %second = call @bump() : () -> i32
  vector.print %second : i32
  %six = index.constant 6
  call @loops(%six) : (index) -> ()
  return
}
