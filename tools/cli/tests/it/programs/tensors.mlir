// tensor, linalg and bufferization.
func.func @show(%t: tensor<?x?xf32>) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %rows = tensor.dim %t, %zero : tensor<?x?xf32>
  %columns = tensor.dim %t, %one : tensor<?x?xf32>
  scf.for %i = %zero to %rows step %one {
    scf.for %j = %zero to %columns step %one {
      %x = tensor.extract %t[%i, %j] : tensor<?x?xf32>
      vector.print %x : f32 punctuation <comma>
    }
    vector.print
  }
  return
}

func.func @main() {
  %zero = arith.constant 0 : index
  %nine = arith.constant 9.0 : f32
  %a = arith.constant dense<[[1., 2., 3.], [4., 5., 6.]]> : tensor<2x3xf32>
  %space = tensor.empty() : tensor<3x2xf32>
  %b = linalg.transpose ins(%a : tensor<2x3xf32>) outs(%space : tensor<3x2xf32>) permutation = [1, 0]
  %start = tensor.splat %nine : tensor<2x2xf32>
  %product = linalg.matmul ins(%a, %b : tensor<2x3xf32>, tensor<3x2xf32>) outs(%start : tensor<2x2xf32>) -> tensor<2x2xf32>
  // `%start` is as it was.
  %joined = tensor.concat dim(1) %product, %start, %a : (tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x3xf32>) -> tensor<2x7xf32>
  %0 = tensor.cast %joined : tensor<2x7xf32> to tensor<?x?xf32>
  call @show(%0) : (tensor<?x?xf32>) -> ()

  %padded = tensor.pad %a low[1, 0] high[0, 1] {
  ^bb0(%i: index, %j: index):
    %n = arith.index_cast %j : index to i32
    %x = arith.sitofp %n : i32 to f32
    tensor.yield %x : f32
  } : tensor<2x3xf32> to tensor<3x4xf32>
  %scaled = scf.forall (%i) in (2) shared_outs(%out = %padded) -> tensor<3x4xf32> {
    %column = tensor.extract_slice %out[0, %i] [2, 1] [2, 1] : tensor<3x4xf32> to tensor<2xf32>
    %new = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%column : tensor<2xf32>) {
    ^bb0(%old: f32):
      %at = linalg.index 0 : index
      %first = arith.cmpi eq, %at, %zero : index
      %product_of = arith.mulf %old, %nine : f32
      %x = arith.select %first, %nine, %product_of : f32
      linalg.yield %x : f32
    } -> tensor<2xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %new into %out[0, %i] [2, 1] [2, 1] : tensor<2xf32> into tensor<3x4xf32>
    }
  }
  %1 = tensor.cast %scaled : tensor<3x4xf32> to tensor<?x?xf32>
  call @show(%1) : (tensor<?x?xf32>) -> ()

  %tiles = tensor.empty() : tensor<2x2x2xf32>
  %packed = linalg.pack %a padding_value(%nine : f32) outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2] into %tiles : tensor<2x3xf32> -> tensor<2x2x2xf32>
  %flat = tensor.collapse_shape %packed [[0], [1, 2]] : tensor<2x2x2xf32> into tensor<2x4xf32>
  %2 = tensor.cast %flat : tensor<2x4xf32> to tensor<?x?xf32>
  call @show(%2) : (tensor<?x?xf32>) -> ()
  %room = bufferization.alloc_tensor() : tensor<2x3xf32>
  %unpacked = linalg.unpack %packed outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2] into %room : tensor<2x2x2xf32> -> tensor<2x3xf32>
  %shares = linalg.softmax dimension(0) ins(%unpacked : tensor<2x3xf32>) outs(%room : tensor<2x3xf32>) -> tensor<2x3xf32>
  %which = arith.constant dense<[[2], [0]]> : tensor<2x1xindex>
  %columns = tensor.gather %shares[%which] gather_dims([1]) : (tensor<2x3xf32>, tensor<2x1xindex>) -> tensor<2x2xf32>
  %back = tensor.scatter %columns into %a[%which] scatter_dims([1]) unique : (tensor<2x2xf32>, tensor<2x3xf32>, tensor<2x1xindex>) -> tensor<2x3xf32>
  %buffer = memref.alloca() : memref<2x3xf32>
  bufferization.materialize_in_destination %back in writable %buffer : (tensor<2x3xf32>, memref<2x3xf32>) -> ()
  %read = bufferization.to_tensor %buffer restrict : memref<2x3xf32> to tensor<2x3xf32>
  %3 = tensor.cast %read : tensor<2x3xf32> to tensor<?x?xf32>
  call @show(%3) : (tensor<?x?xf32>) -> ()
  return
}
