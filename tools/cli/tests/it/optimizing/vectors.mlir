// The ops of the dialect on small numbers. vectors.txt has the output.

#times_transpose = {
  indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (j, k)>,
                   affine_map<(i, j, k) -> (i, j)>],
  iterator_types = ["parallel", "parallel", "reduction"]
}

func.func @rearrange(%m: vector<2x3xi32>, %v: vector<4xi32>, %one: index) {
  %t = vector.transpose %m, [1, 0] : vector<2x3xi32> to vector<3x2xi32>
  vector.print %t : vector<3x2xi32>
  %s = vector.shape_cast %m : vector<2x3xi32> to vector<3x1x2xi32>
  vector.print %s : vector<3x1x2xi32>
  %b = vector.broadcast %s : vector<3x1x2xi32> to vector<1x3x2x2xi32>
  vector.print %b : vector<1x3x2x2xi32>
  %row = vector.extract %m[%one] : vector<3xi32> from vector<2x3xi32>
  %mixed = vector.shuffle %v, %row [6, 0, 4, 3, 3] : vector<4xi32>, vector<3xi32>
  vector.print %mixed : vector<5xi32>
  %rows = vector.shuffle %m, %m [1, 2, 1] : vector<2x3xi32>, vector<2x3xi32>
  vector.print %rows : vector<3x3xi32>
  %twice = arith.muli %m, %m : vector<2x3xi32>
  %pairs = vector.interleave %m, %twice : vector<2x3xi32> -> vector<2x6xi32>
  vector.print %pairs : vector<2x6xi32>
  %even, %odd = vector.deinterleave %pairs : vector<2x6xi32> -> vector<2x3xi32>
  vector.print %odd : vector<2x3xi32>
  %box = vector.extract_strided_slice %pairs {offsets = [1, 2], sizes = [1, 3], strides = [1, 1]}
    : vector<2x6xi32> to vector<1x3xi32>
  vector.print %box : vector<1x3xi32>
  %put = vector.insert_strided_slice %v, %pairs {offsets = [1, 1], strides = [1]}
    : vector<4xi32> into vector<2x6xi32>
  vector.print %put : vector<2x6xi32>
  %e:4 = vector.to_elements %v : vector<4xi32>
  %square = vector.from_elements %e#3, %e#1, %e#2, %e#0 : vector<2x2xi32>
  %changed = vector.insert %e#0, %square [%one, 0] : i32 into vector<2x2xi32>
  vector.print %changed : vector<2x2xi32>
  %halves = vector.bitcast %square : vector<2x2xi32> to vector<2x4xi16>
  vector.print %halves : vector<2x4xi16>
  %point = vector.broadcast %e#1 : i32 to vector<i32>
  vector.print %point : vector<i32>
  %steps = vector.step : vector<3xindex>
  vector.print %steps : vector<3xindex>
  return
}

func.func @reduce(%m: vector<2x3xf32>, %n: vector<2x3xi32>, %two: index) {
  %one = arith.constant 1 : index
  %half = arith.constant 0.5 : f32
  %row = vector.extract %m[1] : vector<3xf32> from vector<2x3xf32>
  %sum = vector.reduction <add>, %row, %half : vector<3xf32> into f32
  vector.print %sum : f32
  %front = vector.create_mask %two : vector<3xi1>
  %most = vector.mask %front { vector.reduction <maximumf>, %row : vector<3xf32> into f32 }
    : vector<3xi1> -> f32
  vector.print %most : f32
  %starts = arith.constant dense<[10, 20]> : vector<2xi32>
  %across = vector.multi_reduction <mul>, %n, %starts [1] : vector<2x3xi32> to vector<2xi32>
  vector.print %across : vector<2xi32>
  %down = vector.multi_reduction <add>, %m, %row [0] : vector<2x3xf32> to vector<3xf32>
  vector.print %down : vector<3xf32>
  %fused = vector.fma %m, %m, %m : vector<2x3xf32>
  %roots = math.sqrt %fused : vector<2x3xf32>
  vector.print %roots : vector<2x3xf32>
  %column = arith.constant dense<[2.0, -1.0]> : vector<2xf32>
  %table = vector.outerproduct %column, %row, %m : vector<2xf32>, vector<3xf32>
  vector.print %table : vector<2x3xf32>
  %zeros = arith.constant dense<0.0> : vector<2x2xf32>
  %product = vector.contract #times_transpose %m, %table, %zeros
    : vector<2x3xf32>, vector<2x3xf32> into vector<2x2xf32>
  vector.print %product : vector<2x2xf32>
  %inside = vector.create_mask %two, %one, %two : vector<2x2x3xi1>
  %part = vector.mask %inside {
    vector.contract #times_transpose %m, %table, %zeros
      : vector<2x3xf32>, vector<2x3xf32> into vector<2x2xf32>
  } : vector<2x2x3xi1> -> vector<2x2xf32>
  vector.print %part : vector<2x2xf32>
  %before, %last = vector.scan <add>, %n, %starts {inclusive = false, reduction_dim = 1}
    : vector<2x3xi32>, vector<2xi32>
  vector.print %before : vector<2x3xi32>
  vector.print %last : vector<2xi32>
  %running, %all = vector.scan <mul>, %m, %row {inclusive = true, reduction_dim = 0}
    : vector<2x3xf32>, vector<3xf32>
  vector.print %running : vector<2x3xf32>
  %corner = vector.constant_mask [1, 2] : vector<2x3xi1>
  vector.print %corner : vector<2x3xi1>
  return
}

func.func @access(%buffer: memref<?x?xi32>, %one: index, %two: index) {
  %zero = arith.constant 0 : index
  %pad = arith.constant -1 : i32
  %others = arith.constant dense<-2> : vector<4xi32>
  %some = arith.constant dense<[true, false, true, true]> : vector<4xi1>
  %keys = arith.constant dense<[2, 9, -1, 0]> : vector<4xi8>
  %box = vector.load %buffer[%one, %one] : memref<?x?xi32>, vector<2x3xi32>
  vector.print %box : vector<2x3xi32>
  %edge = vector.transfer_read %buffer[%two, %two], %pad : memref<?x?xi32>, vector<2x3xi32>
  vector.print %edge : vector<2x3xi32>
  %mask = vector.create_mask %two, %one : vector<3x2xi1>
  %turned = vector.transfer_read %buffer[%zero, %one], %pad, %mask
    {permutation_map = affine_map<(i, j) -> (j, i)>} : memref<?x?xi32>, vector<2x3xi32>
  vector.print %turned : vector<2x3xi32>
  %repeated = vector.transfer_read %buffer[%two, %one], %pad
    {in_bounds = [false, true], permutation_map = affine_map<(i, j) -> (i, 0)>}
    : memref<?x?xi32>, vector<2x3xi32>
  vector.print %repeated : vector<2x3xi32>
  %masked = vector.maskedload %buffer[%one, %zero], %some, %others
    : memref<?x?xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  vector.print %masked : vector<4xi32>
  %spread = vector.expandload %buffer[%one, %zero], %some, %others
    : memref<?x?xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  vector.print %spread : vector<4xi32>
  %found = vector.gather %buffer[%one, %one] [%keys], %some, %others
    : memref<?x?xi32>, vector<4xi8>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  vector.print %found : vector<4xi32>

  vector.compressstore %buffer[%zero, %one], %some, %found : memref<?x?xi32>, vector<4xi1>, vector<4xi32>
  vector.maskedstore %buffer[%two, %zero], %some, %spread : memref<?x?xi32>, vector<4xi1>, vector<4xi32>
  vector.scatter %buffer[%one, %one] [%keys], %some, %masked
    : memref<?x?xi32>, vector<4xi8>, vector<4xi1>, vector<4xi32>
  %whole = vector.load %buffer[%zero, %zero] : memref<?x?xi32>, vector<3x4xi32>
  vector.print %whole : vector<3x4xi32>
  vector.transfer_write %box, %buffer[%one, %two] {permutation_map = affine_map<(i, j) -> (j, i)>}
    : vector<2x3xi32>, memref<?x?xi32>
  %after = vector.load %buffer[%zero, %zero] : memref<?x?xi32>, vector<3x4xi32>
  vector.print %after : vector<3x4xi32>
  return
}

func.func @main() -> i32 {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %two = arith.constant 2 : index
  %n = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>
  %v = arith.constant dense<[7, 8, 9, -10]> : vector<4xi32>
  func.call @rearrange(%n, %v, %one) : (vector<2x3xi32>, vector<4xi32>, index) -> ()
  %m = arith.sitofp %n : vector<2x3xi32> to vector<2x3xf32>
  func.call @reduce(%m, %n, %two) : (vector<2x3xf32>, vector<2x3xi32>, index) -> ()
  %all = arith.constant dense<[[0, 1, 2, 3], [10, 11, 12, 13], [20, 21, 22, 23]]> : vector<3x4xi32>
  %fixed = memref.alloca() : memref<3x4xi32>
  vector.store %all, %fixed[%zero, %zero] : memref<3x4xi32>, vector<3x4xi32>
  %buffer = memref.cast %fixed : memref<3x4xi32> to memref<?x?xi32>
  func.call @access(%buffer, %one, %two) : (memref<?x?xi32>, index, index) -> ()
  %status = arith.constant 0 : i32
  return %status : i32
}
