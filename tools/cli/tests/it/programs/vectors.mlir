// The vector dialect.
memref.global "private" @grid : memref<3x4xf32> = dense<[[0., 1., 2., 3.], [4., 5., 6., 7.], [8., 9., 10., 11.]]>

func.func @memory(%one: index, %two: index) {
  %grid = memref.get_global @grid : memref<3x4xf32>
  %pad = arith.constant -1.5 : f32
  %box = vector.transfer_read %grid[%one, %two], %pad {permutation_map = affine_map<(i, j) -> (j, i)>} : memref<3x4xf32>, vector<3x2xf32>
  vector.print %box : vector<3x2xf32>
  %mask = arith.constant dense<[true, false, true, true]> : vector<4xi1>
  %others = vector.broadcast %pad : f32 to vector<4xf32>
  %spread = vector.expandload %grid[%one, %one], %mask, %others : memref<3x4xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.print %spread : vector<4xf32>
  %offsets = arith.constant dense<[1, 99, -1, 0]> : vector<4xi32>
  %picked = vector.gather %grid[%two, %one] [%offsets], %mask, %others : memref<3x4xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.print %picked : vector<4xf32>
  %zero = arith.constant 0 : index
  vector.compressstore %grid[%zero, %zero], %mask, %picked : memref<3x4xf32>, vector<4xi1>, vector<4xf32>
  %first = vector.create_mask %one : vector<4xi1>
  vector.mask %first { vector.transfer_write %spread, %grid[%zero, %one] : vector<4xf32>, memref<3x4xf32> } : vector<4xi1>
  %row = vector.load %grid[%zero, %zero] : memref<3x4xf32>, vector<4xf32>
  vector.print %row : vector<4xf32>
  return
}

func.func @arithmetic(%a: vector<2x3xi8>, %two: index) {
  %b = vector.transpose %a, [1, 0] : vector<2x3xi8> to vector<3x2xi8>
  %ones = arith.constant dense<1> : vector<2x2xi32>
  %product = vector.contract {
      indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>],
      iterator_types = ["parallel", "parallel", "reduction"]} %a, %b, %ones : vector<2x3xi8>, vector<3x2xi8> into vector<2x2xi32>
  vector.print %product : vector<2x2xi32>
  %start = arith.constant dense<[0, 10]> : vector<2xi8>
  %least = vector.multi_reduction <minsi>, %a, %start [1] : vector<2x3xi8> to vector<2xi8>
  vector.print %least : vector<2xi8>
  %running, %last = vector.scan <add>, %a, %start {inclusive = false, reduction_dim = 1 : i64} : vector<2x3xi8>, vector<2xi8>
  vector.print %running : vector<2x3xi8>
  %row = vector.extract %a[1] : vector<3xi8> from vector<2x3xi8>
  %mask = vector.create_mask %two : vector<3xi1>
  %sum = vector.mask %mask { vector.reduction <add>, %row : vector<3xi8> into i8 } : vector<3xi1> -> i8
  %changed = vector.insert %sum, %row[%two] : i8 into vector<3xi8>
  %outer = vector.outerproduct %start, %changed : vector<2xi8>, vector<3xi8>
  vector.print %outer : vector<2x3xi8>
  %nibbles = vector.bitcast %row : vector<3xi8> to vector<6xi4>
  %mixed = vector.shuffle %nibbles, %nibbles [5, 0, 7, 2] : vector<6xi4>, vector<6xi4>
  %word = vector.bitcast %mixed : vector<4xi4> to vector<1xi16>
  vector.print %word : vector<1xi16> punctuation <comma>
  vector.print str "done\n"
  return
}

func.func @main() {
  %one = arith.constant 1 : index
  %two = arith.constant 2 : index
  call @memory(%one, %two) : (index, index) -> ()
  %a = arith.constant dense<[[1, -2, 3], [40, 50, -60]]> : vector<2x3xi8>
  call @arithmetic(%a, %two) : (vector<2x3xi8>, index) -> ()
  return
}
