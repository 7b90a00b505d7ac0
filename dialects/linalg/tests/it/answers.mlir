// Each function returns a tensor whose elements, row by row, stand in the comment before it.

// 1 2 5 6 3 0 7 0
func.func @pack() -> tensor<2x2x2xi64> {
  %t = arith.constant dense<[[1, 2, 3], [5, 6, 7]]> : tensor<2x3xi64>
  %zero = arith.constant 0 : i64
  %space = tensor.empty() : tensor<2x2x2xi64>
  %r = linalg.pack %t padding_value(%zero : i64) outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2]
      into %space : tensor<2x3xi64> -> tensor<2x2x2xi64>
  return %r : tensor<2x2x2xi64>
}

// 1 3 5 2 4 6
func.func @unpack() -> tensor<2x3xi64> {
  %t = arith.constant dense<[[[[1, 2], [3, 4]], [[5, 6], [7, 8]]]]> : tensor<1x2x2x2xi64>
  %space = tensor.empty() : tensor<2x3xi64>
  %r = linalg.unpack %t inner_dims_pos = [1, 0] inner_tiles = [2, 2] into %space : tensor<1x2x2x2xi64> -> tensor<2x3xi64>
  return %r : tensor<2x3xi64>
}

// 1 2 3 4 5
func.func @tiles_of_unknown_size() -> tensor<5xi64> {
  %t = arith.constant dense<[1, 2, 3, 4, 5]> : tensor<5xi64>
  %zero = arith.constant 0 : i64
  %two = arith.constant 2 : index
  %three = arith.constant 3 : index
  %space = tensor.empty(%three, %two) : tensor<?x?xi64>
  %p = linalg.pack %t padding_value(%zero : i64) inner_dims_pos = [0] inner_tiles = [%two]
      into %space : tensor<5xi64> -> tensor<?x?xi64>
  %r = linalg.unpack %p inner_dims_pos = [0] inner_tiles = [%two] into %t : tensor<?x?xi64> -> tensor<5xi64>
  return %r : tensor<5xi64>
}

// 50 27 50 73
func.func @softmax() -> tensor<2x2xi64> {
  %t = arith.constant dense<[[1000.0, 0.0], [1000.0, 1.0]]> : tensor<2x2xf32>
  %s = linalg.softmax dimension(0) ins(%t : tensor<2x2xf32>) outs(%t : tensor<2x2xf32>) -> tensor<2x2xf32>
  %hundred = arith.constant dense<100.0> : tensor<2x2xf32>
  %percent = arith.mulf %s, %hundred : tensor<2x2xf32>
  %rounded = math.round %percent : tensor<2x2xf32>
  %r = arith.fptosi %rounded : tensor<2x2xf32> to tensor<2x2xi64>
  return %r : tensor<2x2xi64>
}

// 5 6 3 4 1 2
func.func @gather_and_scatter() -> tensor<3x2xi64> {
  %t = arith.constant dense<[[1, 2], [3, 4], [5, 6]]> : tensor<3x2xi64>
  %from = arith.constant dense<[[2], [0]]> : tensor<2x1xi32>
  %to = arith.constant dense<[[0], [2]]> : tensor<2x1xindex>
  %rows = tensor.gather %t[%from] gather_dims([0]) : (tensor<3x2xi64>, tensor<2x1xi32>) -> tensor<2x2xi64>
  %r = tensor.scatter %rows into %t[%to] scatter_dims([0]) unique
      : (tensor<2x2xi64>, tensor<3x2xi64>, tensor<2x1xindex>) -> tensor<3x2xi64>
  return %r : tensor<3x2xi64>
}

// 0 2 3 5 6 5
func.func @pad_a_collapsed_corner() -> tensor<6xi64> {
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi64>
  %corner = tensor.extract_slice %t[0, 1] [2, 2] [1, 1] : tensor<2x3xi64> to tensor<2x2xi64>
  %flat = tensor.collapse_shape %corner [[0, 1]] : tensor<2x2xi64> into tensor<4xi64>
  %r = tensor.pad %flat low[1] high[1] {
  ^bb0(%i: index):
    %n = arith.index_cast %i : index to i64
    tensor.yield %n : i64
  } : tensor<4xi64> to tensor<6xi64>
  return %r : tensor<6xi64>
}

func.func private @same(%t: tensor<*xi64>) -> tensor<*xi64> {
  %k = arith.constant dense<[[7, 8, 9]]> : tensor<1x3xi64>
  %any = tensor.cast %k : tensor<1x3xi64> to tensor<*xi64>
  %rank = tensor.rank %t : tensor<*xi64>
  %one = arith.constant 1 : index
  %is_flat = arith.cmpi eq, %rank, %one : index
  %r = arith.select %is_flat, %t, %any : tensor<*xi64>
  return %r : tensor<*xi64>
}

// 1 3 5
func.func @unknown_rank() -> tensor<3xi64> {
  %t = arith.constant dense<[1, 2, 3, 4, 5]> : tensor<5xi64>
  %odd = tensor.extract_slice %t[0] [3] [2] : tensor<5xi64> to tensor<3xi64>
  %any = tensor.cast %odd : tensor<3xi64> to tensor<*xi64>
  %back = call @same(%any) : (tensor<*xi64>) -> tensor<*xi64>
  %r = tensor.cast %back : tensor<*xi64> to tensor<3xi64>
  return %r : tensor<3xi64>
}

// 1065353216 -1073741824
func.func @bits() -> tensor<2xi64> {
  %t = arith.constant dense<[1.0, -2.0]> : tensor<2xf32>
  %bits = tensor.bitcast %t : tensor<2xf32> to tensor<2xi32>
  %r = arith.extsi %bits : tensor<2xi32> to tensor<2xi64>
  return %r : tensor<2xi64>
}

// 13 23
func.func @dilated_convolution() -> tensor<1x2x1xi64> {
  %x = arith.constant dense<[[[1], [2], [3], [4], [5], [6]]]> : tensor<1x6x1xi8>
  %w = arith.constant dense<[[[1]], [[3]]]> : tensor<2x1x1xi8>
  %y = arith.constant dense<[[[0], [2]]]> : tensor<1x2x1xi64>
  %r = linalg.conv_1d_nwc_wcf {strides = dense<2> : tensor<1xi64>, dilations = dense<3> : tensor<1xi64>}
      ins(%x, %w : tensor<1x6x1xi8>, tensor<2x1x1xi8>) outs(%y : tensor<1x2x1xi64>) -> tensor<1x2x1xi64>
  return %r : tensor<1x2x1xi64>
}

// 14 20 26 32
func.func @winograd() -> tensor<1x4x1x1xi64> {
  %x = arith.constant dense<[[[[1.0]], [[2.0]], [[3.0]], [[4.0]], [[5.0]], [[6.0]]]]> : tensor<1x6x1x1xf64>
  %w = arith.constant dense<[[[[1.0]], [[2.0]], [[3.0]]]]> : tensor<1x3x1x1xf64>
  %u0 = tensor.empty() : tensor<6x1x1x1xf64>
  %u = linalg.winograd_filter_transform fmr(F_4_3) ins(%w : tensor<1x3x1x1xf64>)
      outs(%u0 : tensor<6x1x1x1xf64>) -> tensor<6x1x1x1xf64>
  %v0 = tensor.empty() : tensor<6x1x1x1x1x1xf64>
  %v = linalg.winograd_input_transform fmr(F_4_3) ins(%x : tensor<1x6x1x1xf64>)
      outs(%v0 : tensor<6x1x1x1x1x1xf64>) -> tensor<6x1x1x1x1x1xf64>
  %wide = linalg.broadcast ins(%u : tensor<6x1x1x1xf64>) outs(%v0 : tensor<6x1x1x1x1x1xf64>) dimensions = [2, 3]
  %m = arith.mulf %wide, %v : tensor<6x1x1x1x1x1xf64>
  %zeros = arith.constant dense<0.0> : tensor<1x4x1x1xf64>
  %y = linalg.winograd_output_transform fmr(F_4_3) ins(%m : tensor<6x1x1x1x1x1xf64>)
      outs(%zeros : tensor<1x4x1x1xf64>) -> tensor<1x4x1x1xf64>
  %rounded = math.round %y : tensor<1x4x1x1xf64>
  %r = arith.fptosi %rounded : tensor<1x4x1x1xf64> to tensor<1x4x1x1xi64>
  return %r : tensor<1x4x1x1xi64>
}

// 1 13 25 3 15 27
func.func @indices_under_a_transposition() -> tensor<2x3xi64> {
  %t = arith.constant dense<[[1, 2], [3, 4], [5, 6]]> : tensor<3x2xi64>
  %marked = linalg.map ins(%t : tensor<3x2xi64>) outs(%t : tensor<3x2xi64>) (%x: i64, %old: i64) {
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %ten = arith.constant 10 : index
    %tens = arith.muli %i, %ten : index
    %both = arith.addi %tens, %j : index
    %n = arith.index_cast %both : index to i64
    %sum = arith.addi %x, %n : i64
    linalg.yield %sum : i64
  }
  %space = tensor.empty() : tensor<2x3xi64>
  %r = linalg.transpose ins(%marked : tensor<3x2xi64>) outs(%space : tensor<2x3xi64>) permutation = [1, 0]
  return %r : tensor<2x3xi64>
}

func.func private @total(%t: tensor<2xi64>, %n: index) -> tensor<2xi64> {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %is_done = arith.cmpi eq, %n, %zero : index
  %r = scf.if %is_done -> tensor<2xi64> {
    scf.yield %t : tensor<2xi64>
  } else {
    %fewer = arith.subi %n, %one : index
    %twice = arith.addi %t, %t : tensor<2xi64>
    %rest = func.call @total(%twice, %fewer) : (tensor<2xi64>, index) -> tensor<2xi64>
    %sum = arith.addi %rest, %t : tensor<2xi64>
    scf.yield %sum : tensor<2xi64>
  }
  return %r : tensor<2xi64>
}

// 7 21
func.func @recursion_through_a_function_value() -> tensor<2xi64> {
  %t = arith.constant dense<[1, 3]> : tensor<2xi64>
  %two = arith.constant 2 : index
  %f = constant @total : (tensor<2xi64>, index) -> tensor<2xi64>
  %r = call_indirect %f(%t, %two) : (tensor<2xi64>, index) -> tensor<2xi64>
  return %r : tensor<2xi64>
}

// 3 4
func.func @resource() -> tensor<2xi64> {
  %t = arith.constant dense_resource<weights> : tensor<2xi8>
  %r = arith.extsi %t : tensor<2xi8> to tensor<2xi64>
  return %r : tensor<2xi64>
}

{-# dialect_resources: { builtin: { weights: "0x010000000304" } } #-}
