#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> (d0)>
module {
  func.func @example(%arg0: tensor<?x?xf32>, %arg1: tensor<?xf32>) {
    %0 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "reduction"]} ins(%arg0 : tensor<?x?xf32>) outs(%arg1 : tensor<?xf32>) {
    ^bb0(%in: f32, %out: f32):
      %1 = arith.addf %out, %in : f32
      linalg.yield %1 : f32
    } -> tensor<?xf32>
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<8xf32>, %arg1: f32) {
    linalg.map outs(%arg0 : memref<8xf32>)
      (%init: f32) {
        linalg.yield %arg1 : f32
      }
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<8xindex>) {
    linalg.map outs(%arg0 : memref<8xindex>)
      (%init: index) {
        %0 = linalg.index 0 : index
        linalg.yield %0 : index
      }
    return
  }
}

// -----
module {
  func.func @example(%arg0: tensor<8xf32>, %arg1: tensor<8xf32>, %arg2: tensor<8xf32>) {
    %mapped = linalg.map { arith.addf } ins(%arg0, %arg1 : tensor<8xf32>, tensor<8xf32>) outs(%arg2 : tensor<8xf32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: tensor<4x8xf32>, %arg1: tensor<4xf32>) {
    %reduced = linalg.reduce { arith.addf } ins(%arg0 : tensor<4x8xf32>) outs(%arg1 : tensor<4xf32>) dimensions = [1] 
    return
  }
}

// -----
module {
  func.func @example(%arg0: tensor<4x8xf32>, %arg1: tensor<8x4xf32>) {
    %transposed = linalg.transpose ins(%arg0 : tensor<4x8xf32>) outs(%arg1 : tensor<8x4xf32>) permutation = [1, 0] 
    return
  }
}

// -----
module {
  func.func @example(%arg0: tensor<8xf32>, %arg1: tensor<4x8xf32>) {
    %broadcasted = linalg.broadcast ins(%arg0 : tensor<8xf32>) outs(%arg1 : tensor<4x8xf32>) dimensions = [0] 
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<8xf32>, %arg1: memref<8xf32>) {
    linalg.exp ins(%arg0 : memref<8xf32>) outs(%arg1 : memref<8xf32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<8xf32>, %arg1: memref<8xf32>) {
    linalg.log ins(%arg0 : memref<8xf32>) outs(%arg1 : memref<8xf32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<8xf32>, %arg1: memref<8xf32>) {
    linalg.abs ins(%arg0 : memref<8xf32>) outs(%arg1 : memref<8xf32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<8xf32>, %arg1: memref<8xf32>) {
    linalg.ceil ins(%arg0 : memref<8xf32>) outs(%arg1 : memref<8xf32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<8xf32>, %arg1: memref<8xf32>) {
    linalg.floor ins(%arg0 : memref<8xf32>) outs(%arg1 : memref<8xf32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<8xf32>, %arg1: memref<8xf32>) {
    linalg.negf ins(%arg0 : memref<8xf32>) outs(%arg1 : memref<8xf32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<8xf32>, %arg1: memref<8xf32>) {
    linalg.reciprocal ins(%arg0 : memref<8xf32>) outs(%arg1 : memref<8xf32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<8xf32>, %arg1: memref<8xf32>) {
    linalg.round ins(%arg0 : memref<8xf32>) outs(%arg1 : memref<8xf32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<8xf32>, %arg1: memref<8xf32>) {
    linalg.sqrt ins(%arg0 : memref<8xf32>) outs(%arg1 : memref<8xf32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<8xf32>, %arg1: memref<8xf32>) {
    linalg.rsqrt ins(%arg0 : memref<8xf32>) outs(%arg1 : memref<8xf32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<8xf32>, %arg1: memref<8xf32>) {
    linalg.square ins(%arg0 : memref<8xf32>) outs(%arg1 : memref<8xf32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<8xf32>, %arg1: memref<8xf32>) {
    linalg.tanh ins(%arg0 : memref<8xf32>) outs(%arg1 : memref<8xf32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<8xf32>, %arg1: memref<8xf32>) {
    linalg.erf ins(%arg0 : memref<8xf32>) outs(%arg1 : memref<8xf32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<8xf32>, %arg1: memref<8xf32>, %arg2: memref<8xf32>) {
    linalg.add ins(%arg0, %arg1 : memref<8xf32>, memref<8xf32>) outs(%arg2 : memref<8xf32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<8xf32>, %arg1: memref<8xf32>, %arg2: memref<8xf32>) {
    linalg.sub ins(%arg0, %arg1 : memref<8xf32>, memref<8xf32>) outs(%arg2 : memref<8xf32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<8xf32>, %arg1: memref<8xf32>, %arg2: memref<8xf32>) {
    linalg.mul ins(%arg0, %arg1 : memref<8xf32>, memref<8xf32>) outs(%arg2 : memref<8xf32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<8xf32>, %arg1: memref<8xf32>, %arg2: memref<8xf32>) {
    linalg.div ins(%arg0, %arg1 : memref<8xf32>, memref<8xf32>) outs(%arg2 : memref<8xf32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<8xi8>, %arg1: memref<8xi8>, %arg2: memref<8xi8>) {
    linalg.div_unsigned ins(%arg0, %arg1 : memref<8xi8>, memref<8xi8>) outs(%arg2 : memref<8xi8>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<8xf32>, %arg1: memref<8xf32>, %arg2: memref<8xf32>) {
    linalg.max ins(%arg0, %arg1 : memref<8xf32>, memref<8xf32>) outs(%arg2 : memref<8xf32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<8xf32>, %arg1: memref<8xf32>, %arg2: memref<8xf32>) {
    linalg.min ins(%arg0, %arg1 : memref<8xf32>, memref<8xf32>) outs(%arg2 : memref<8xf32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<8xf32>, %arg1: memref<8xf32>, %arg2: memref<8xf32>) {
    linalg.powf ins(%arg0, %arg1 : memref<8xf32>, memref<8xf32>) outs(%arg2 : memref<8xf32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<8xi1>, %arg1: memref<8xf32>, %arg2: memref<8xf32>, %arg3: memref<8xf32>) {
    linalg.select ins(%arg0, %arg1, %arg2 : memref<8xi1>, memref<8xf32>, memref<8xf32>) outs(%arg3 : memref<8xf32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<8xf32>, %arg1: memref<8xf32>, %arg2: memref<8xf32>) {
    linalg.elementwise kind=#linalg.elementwise_kind<sub> ins(%arg0, %arg1 : memref<8xf32>, memref<8xf32>) outs(%arg2 : memref<8xf32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<8xf32>, %arg1: memref<8xf32>) {
    linalg.copy ins(%arg0 : memref<8xf32>) outs(%arg1 : memref<8xf32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: f32, %arg1: tensor<4x8xf32>) {
    %0 = linalg.fill ins(%arg0 : f32) outs(%arg1 : tensor<4x8xf32>) -> tensor<4x8xf32>
    return
  }
}

// -----
module {
  func.func @example(%arg0: f64, %arg1: f64, %arg2: i32, %arg3: memref<4x8xf32>) {
    linalg.fill_rng_2d ins(%arg0, %arg1, %arg2 : f64, f64, i32) outs(%arg3 : memref<4x8xf32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<?xf32>, %arg1: memref<?xf32>, %arg2: memref<f32>) {
    linalg.dot ins(%arg0, %arg1 : memref<?xf32>, memref<?xf32>) outs(%arg2 : memref<f32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<?x?xf32>, %arg1: memref<?xf32>, %arg2: memref<?xf32>) {
    linalg.matvec ins(%arg0, %arg1 : memref<?x?xf32>, memref<?xf32>) outs(%arg2 : memref<?xf32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<?xf32>, %arg1: memref<?x?xf32>, %arg2: memref<?xf32>) {
    linalg.vecmat ins(%arg0, %arg1 : memref<?xf32>, memref<?x?xf32>) outs(%arg2 : memref<?xf32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<?x?xf32>, %arg1: memref<?x?xf32>, %arg2: memref<?x?xf32>) {
    linalg.matmul ins(%arg0, %arg1 : memref<?x?xf32>, memref<?x?xf32>) outs(%arg2 : memref<?x?xf32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<?x?x?x?xf32>, %arg1: memref<?x?x?x?xf32>, %arg2: memref<?x?x?x?xf32>) {
    linalg.mmt4d ins(%arg0, %arg1 : memref<?x?x?x?xf32>, memref<?x?x?x?xf32>) outs(%arg2 : memref<?x?x?x?xf32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<?x?xi8>, %arg1: memref<?x?xi8>, %arg2: i32, %arg3: i32, %arg4: memref<?x?xi32>) {
    linalg.quantized_matmul ins(%arg0, %arg1, %arg2, %arg3 : memref<?x?xi8>, memref<?x?xi8>, i32, i32) outs(%arg4 : memref<?x?xi32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<?x?x?xf32>, %arg1: memref<?x?xf32>, %arg2: memref<?x?xf32>) {
    linalg.batch_matvec ins(%arg0, %arg1 : memref<?x?x?xf32>, memref<?x?xf32>) outs(%arg2 : memref<?x?xf32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<?x?xf32>, %arg1: memref<?x?x?xf32>, %arg2: memref<?x?xf32>) {
    linalg.batch_vecmat ins(%arg0, %arg1 : memref<?x?xf32>, memref<?x?x?xf32>) outs(%arg2 : memref<?x?xf32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<?x?x?xf32>, %arg1: memref<?x?x?xf32>, %arg2: memref<?x?x?xf32>) {
    linalg.batch_matmul ins(%arg0, %arg1 : memref<?x?x?xf32>, memref<?x?x?xf32>) outs(%arg2 : memref<?x?x?xf32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<?x?x?x?x?xf32>, %arg1: memref<?x?x?x?x?xf32>, %arg2: memref<?x?x?x?x?xf32>) {
    linalg.batch_mmt4d ins(%arg0, %arg1 : memref<?x?x?x?x?xf32>, memref<?x?x?x?x?xf32>) outs(%arg2 : memref<?x?x?x?x?xf32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<?x?x?xi8>, %arg1: memref<?x?x?xi8>, %arg2: i32, %arg3: i32, %arg4: memref<?x?x?xi32>) {
    linalg.quantized_batch_matmul ins(%arg0, %arg1, %arg2, %arg3 : memref<?x?x?xi8>, memref<?x?x?xi8>, i32, i32) outs(%arg4 : memref<?x?x?xi32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<?x?x?xf32>, %arg1: memref<?x?x?xf32>, %arg2: memref<?x?xf32>) {
    linalg.batch_reduce_matmul ins(%arg0, %arg1 : memref<?x?x?xf32>, memref<?x?x?xf32>) outs(%arg2 : memref<?x?xf32>)
    return
  }
}

// -----
#map = affine_map<(d0, d1, d2) -> (d2, d0)>
#map1 = affine_map<(d0, d1, d2) -> (d2, d1)>
#map2 = affine_map<(d0, d1, d2) -> (d0, d1)>
module {
  func.func @example(%arg0: memref<8x2xf32>, %arg1: memref<8x4xf32>, %arg2: memref<2x4xf32>) {
    linalg.contract indexing_maps = [#map, #map1, #map2] ins(%arg0, %arg1 : memref<8x2xf32>, memref<8x4xf32>) outs(%arg2 : memref<2x4xf32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<?xf32>, %arg1: memref<?xf32>, %arg2: memref<?xf32>) {
    linalg.conv_1d ins(%arg0, %arg1 : memref<?xf32>, memref<?xf32>) outs(%arg2 : memref<?xf32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<?x?xf32>, %arg1: memref<?x?xf32>, %arg2: memref<?x?xf32>) {
    linalg.conv_2d ins(%arg0, %arg1 : memref<?x?xf32>, memref<?x?xf32>) outs(%arg2 : memref<?x?xf32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<?x?x?xf32>, %arg1: memref<?x?x?xf32>, %arg2: memref<?x?x?xf32>) {
    linalg.conv_3d ins(%arg0, %arg1 : memref<?x?x?xf32>, memref<?x?x?xf32>) outs(%arg2 : memref<?x?x?xf32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<?x?x?xf32>, %arg1: memref<?x?x?xf32>, %arg2: memref<?x?x?xf32>) {
    linalg.conv_1d_ncw_fcw ins(%arg0, %arg1 : memref<?x?x?xf32>, memref<?x?x?xf32>) outs(%arg2 : memref<?x?x?xf32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<?x?x?xf32>, %arg1: memref<?x?x?xf32>, %arg2: memref<?x?x?xf32>) {
    linalg.conv_1d_nwc_wcf ins(%arg0, %arg1 : memref<?x?x?xf32>, memref<?x?x?xf32>) outs(%arg2 : memref<?x?x?xf32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<?x?x?x?xf32>, %arg1: memref<?x?x?x?xf32>, %arg2: memref<?x?x?x?xf32>) {
    linalg.conv_2d_nchw_fchw ins(%arg0, %arg1 : memref<?x?x?x?xf32>, memref<?x?x?x?xf32>) outs(%arg2 : memref<?x?x?x?xf32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<?x?x?x?xi8>, %arg1: memref<?x?x?x?xi8>, %arg2: i32, %arg3: i32, %arg4: memref<?x?x?x?xi32>) {
    linalg.conv_2d_nchw_fchw_q ins(%arg0, %arg1, %arg2, %arg3 : memref<?x?x?x?xi8>, memref<?x?x?x?xi8>, i32, i32) outs(%arg4 : memref<?x?x?x?xi32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<?x?x?x?xf32>, %arg1: memref<?x?x?x?xf32>, %arg2: memref<?x?x?x?xf32>) {
    linalg.conv_2d_nhwc_fhwc ins(%arg0, %arg1 : memref<?x?x?x?xf32>, memref<?x?x?x?xf32>) outs(%arg2 : memref<?x?x?x?xf32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<?x?x?x?xi8>, %arg1: memref<?x?x?x?xi8>, %arg2: i32, %arg3: i32, %arg4: memref<?x?x?x?xi32>) {
    linalg.conv_2d_nhwc_fhwc_q ins(%arg0, %arg1, %arg2, %arg3 : memref<?x?x?x?xi8>, memref<?x?x?x?xi8>, i32, i32) outs(%arg4 : memref<?x?x?x?xi32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<?x?x?x?xf32>, %arg1: memref<?x?x?x?xf32>, %arg2: memref<?x?x?x?xf32>) {
    linalg.conv_2d_nhwc_hwcf ins(%arg0, %arg1 : memref<?x?x?x?xf32>, memref<?x?x?x?xf32>) outs(%arg2 : memref<?x?x?x?xf32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<?x?x?x?xi8>, %arg1: memref<?x?x?x?xi8>, %arg2: i32, %arg3: i32, %arg4: memref<?x?x?x?xi32>) {
    linalg.conv_2d_nhwc_hwcf_q ins(%arg0, %arg1, %arg2, %arg3 : memref<?x?x?x?xi8>, memref<?x?x?x?xi8>, i32, i32) outs(%arg4 : memref<?x?x?x?xi32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<?x?x?x?x?xf32>, %arg1: memref<?x?x?x?x?xf32>, %arg2: memref<?x?x?x?x?xf32>) {
    linalg.conv_2d_ngchw_fgchw ins(%arg0, %arg1 : memref<?x?x?x?x?xf32>, memref<?x?x?x?x?xf32>) outs(%arg2 : memref<?x?x?x?x?xf32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<?x?x?x?x?xf32>, %arg1: memref<?x?x?x?x?xf32>, %arg2: memref<?x?x?x?x?xf32>) {
    linalg.conv_2d_ngchw_gfchw ins(%arg0, %arg1 : memref<?x?x?x?x?xf32>, memref<?x?x?x?x?xf32>) outs(%arg2 : memref<?x?x?x?x?xf32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<?x?x?x?x?xi8>, %arg1: memref<?x?x?x?x?xi8>, %arg2: i32, %arg3: i32, %arg4: memref<?x?x?x?x?xi32>) {
    linalg.conv_2d_ngchw_gfchw_q ins(%arg0, %arg1, %arg2, %arg3 : memref<?x?x?x?x?xi8>, memref<?x?x?x?x?xi8>, i32, i32) outs(%arg4 : memref<?x?x?x?x?xi32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<?x?x?x?x?xf32>, %arg1: memref<?x?x?x?x?xf32>, %arg2: memref<?x?x?x?x?xf32>) {
    linalg.conv_2d_nhwgc_gfhwc ins(%arg0, %arg1 : memref<?x?x?x?x?xf32>, memref<?x?x?x?x?xf32>) outs(%arg2 : memref<?x?x?x?x?xf32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<?x?x?x?x?xi8>, %arg1: memref<?x?x?x?x?xi8>, %arg2: i32, %arg3: i32, %arg4: memref<?x?x?x?x?xi32>) {
    linalg.conv_2d_nhwgc_gfhwc_q ins(%arg0, %arg1, %arg2, %arg3 : memref<?x?x?x?x?xi8>, memref<?x?x?x?x?xi8>, i32, i32) outs(%arg4 : memref<?x?x?x?x?xi32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<?x?x?x?x?xf32>, %arg1: memref<?x?x?x?x?xf32>, %arg2: memref<?x?x?x?x?xf32>) {
    linalg.conv_3d_ncdhw_fcdhw ins(%arg0, %arg1 : memref<?x?x?x?x?xf32>, memref<?x?x?x?x?xf32>) outs(%arg2 : memref<?x?x?x?x?xf32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<?x?x?x?x?xf32>, %arg1: memref<?x?x?x?x?xf32>, %arg2: memref<?x?x?x?x?xf32>) {
    linalg.conv_3d_ndhwc_dhwcf ins(%arg0, %arg1 : memref<?x?x?x?x?xf32>, memref<?x?x?x?x?xf32>) outs(%arg2 : memref<?x?x?x?x?xf32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<?x?x?x?x?xi8>, %arg1: memref<?x?x?x?x?xi8>, %arg2: i32, %arg3: i32, %arg4: memref<?x?x?x?x?xi32>) {
    linalg.conv_3d_ndhwc_dhwcf_q ins(%arg0, %arg1, %arg2, %arg3 : memref<?x?x?x?x?xi8>, memref<?x?x?x?x?xi8>, i32, i32) outs(%arg4 : memref<?x?x?x?x?xi32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<?x?x?xf32>, %arg1: memref<?x?xf32>, %arg2: memref<?x?x?xf32>) {
    linalg.depthwise_conv_1d_ncw_cw ins(%arg0, %arg1 : memref<?x?x?xf32>, memref<?x?xf32>) outs(%arg2 : memref<?x?x?xf32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<?x?x?xf32>, %arg1: memref<?x?xf32>, %arg2: memref<?x?x?xf32>) {
    linalg.depthwise_conv_1d_nwc_wc ins(%arg0, %arg1 : memref<?x?x?xf32>, memref<?x?xf32>) outs(%arg2 : memref<?x?x?xf32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<?x?x?xf32>, %arg1: memref<?x?x?xf32>, %arg2: memref<?x?x?x?xf32>) {
    linalg.depthwise_conv_1d_nwc_wcm ins(%arg0, %arg1 : memref<?x?x?xf32>, memref<?x?x?xf32>) outs(%arg2 : memref<?x?x?x?xf32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<?x?x?x?xf32>, %arg1: memref<?x?x?xf32>, %arg2: memref<?x?x?x?xf32>) {
    linalg.depthwise_conv_2d_nchw_chw ins(%arg0, %arg1 : memref<?x?x?x?xf32>, memref<?x?x?xf32>) outs(%arg2 : memref<?x?x?x?xf32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<?x?x?x?xf32>, %arg1: memref<?x?x?xf32>, %arg2: memref<?x?x?x?xf32>) {
    linalg.depthwise_conv_2d_nhwc_hwc ins(%arg0, %arg1 : memref<?x?x?x?xf32>, memref<?x?x?xf32>) outs(%arg2 : memref<?x?x?x?xf32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<?x?x?x?xi8>, %arg1: memref<?x?x?xi8>, %arg2: i32, %arg3: i32, %arg4: memref<?x?x?x?xi32>) {
    linalg.depthwise_conv_2d_nhwc_hwc_q ins(%arg0, %arg1, %arg2, %arg3 : memref<?x?x?x?xi8>, memref<?x?x?xi8>, i32, i32) outs(%arg4 : memref<?x?x?x?xi32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<?x?x?x?xf32>, %arg1: memref<?x?x?x?xf32>, %arg2: memref<?x?x?x?x?xf32>) {
    linalg.depthwise_conv_2d_nhwc_hwcm ins(%arg0, %arg1 : memref<?x?x?x?xf32>, memref<?x?x?x?xf32>) outs(%arg2 : memref<?x?x?x?x?xf32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<?x?x?x?xi8>, %arg1: memref<?x?x?x?xi8>, %arg2: i32, %arg3: i32, %arg4: memref<?x?x?x?x?xi32>) {
    linalg.depthwise_conv_2d_nhwc_hwcm_q ins(%arg0, %arg1, %arg2, %arg3 : memref<?x?x?x?xi8>, memref<?x?x?x?xi8>, i32, i32) outs(%arg4 : memref<?x?x?x?x?xi32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<?x?x?x?x?xf32>, %arg1: memref<?x?x?x?xf32>, %arg2: memref<?x?x?x?x?xf32>) {
    linalg.depthwise_conv_3d_ncdhw_cdhw ins(%arg0, %arg1 : memref<?x?x?x?x?xf32>, memref<?x?x?x?xf32>) outs(%arg2 : memref<?x?x?x?x?xf32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<?x?x?x?x?xf32>, %arg1: memref<?x?x?x?xf32>, %arg2: memref<?x?x?x?x?xf32>) {
    linalg.depthwise_conv_3d_ndhwc_dhwc ins(%arg0, %arg1 : memref<?x?x?x?x?xf32>, memref<?x?x?x?xf32>) outs(%arg2 : memref<?x?x?x?x?xf32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<?x?x?x?x?xf32>, %arg1: memref<?x?x?x?x?xf32>, %arg2: memref<?x?x?x?x?x?xf32>) {
    linalg.depthwise_conv_3d_ndhwc_dhwcm ins(%arg0, %arg1 : memref<?x?x?x?x?xf32>, memref<?x?x?x?x?xf32>) outs(%arg2 : memref<?x?x?x?x?x?xf32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<?x?x?x?xf32>, %arg1: memref<?x?xf32>, %arg2: memref<?x?x?x?xf32>) {
    linalg.pooling_nchw_max ins(%arg0, %arg1 : memref<?x?x?x?xf32>, memref<?x?xf32>) outs(%arg2 : memref<?x?x?x?xf32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<?x?x?x?xf32>, %arg1: memref<?x?xf32>, %arg2: memref<?x?x?x?xf32>) {
    linalg.pooling_nchw_sum ins(%arg0, %arg1 : memref<?x?x?x?xf32>, memref<?x?xf32>) outs(%arg2 : memref<?x?x?x?xf32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<?x?x?xf32>, %arg1: memref<?xf32>, %arg2: memref<?x?x?xf32>) {
    linalg.pooling_ncw_max ins(%arg0, %arg1 : memref<?x?x?xf32>, memref<?xf32>) outs(%arg2 : memref<?x?x?xf32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<?x?x?xf32>, %arg1: memref<?xf32>, %arg2: memref<?x?x?xf32>) {
    linalg.pooling_ncw_sum ins(%arg0, %arg1 : memref<?x?x?xf32>, memref<?xf32>) outs(%arg2 : memref<?x?x?xf32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<?x?x?x?x?xf32>, %arg1: memref<?x?x?xf32>, %arg2: memref<?x?x?x?x?xf32>) {
    linalg.pooling_ndhwc_max ins(%arg0, %arg1 : memref<?x?x?x?x?xf32>, memref<?x?x?xf32>) outs(%arg2 : memref<?x?x?x?x?xf32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<?x?x?x?x?xf32>, %arg1: memref<?x?x?xf32>, %arg2: memref<?x?x?x?x?xf32>) {
    linalg.pooling_ndhwc_min ins(%arg0, %arg1 : memref<?x?x?x?x?xf32>, memref<?x?x?xf32>) outs(%arg2 : memref<?x?x?x?x?xf32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<?x?x?x?x?xf32>, %arg1: memref<?x?x?xf32>, %arg2: memref<?x?x?x?x?xf32>) {
    linalg.pooling_ndhwc_sum ins(%arg0, %arg1 : memref<?x?x?x?x?xf32>, memref<?x?x?xf32>) outs(%arg2 : memref<?x?x?x?x?xf32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<?x?x?x?xf32>, %arg1: memref<?x?xf32>, %arg2: memref<?x?x?x?xf32>) {
    linalg.pooling_nhwc_max ins(%arg0, %arg1 : memref<?x?x?x?xf32>, memref<?x?xf32>) outs(%arg2 : memref<?x?x?x?xf32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<?x?x?x?xi32>, %arg1: memref<?x?xi32>, %arg2: memref<?x?x?x?xi32>) {
    linalg.pooling_nhwc_max_unsigned ins(%arg0, %arg1 : memref<?x?x?x?xi32>, memref<?x?xi32>) outs(%arg2 : memref<?x?x?x?xi32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<?x?x?x?xf32>, %arg1: memref<?x?xf32>, %arg2: memref<?x?x?x?xf32>) {
    linalg.pooling_nhwc_min ins(%arg0, %arg1 : memref<?x?x?x?xf32>, memref<?x?xf32>) outs(%arg2 : memref<?x?x?x?xf32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<?x?x?x?xi32>, %arg1: memref<?x?xi32>, %arg2: memref<?x?x?x?xi32>) {
    linalg.pooling_nhwc_min_unsigned ins(%arg0, %arg1 : memref<?x?x?x?xi32>, memref<?x?xi32>) outs(%arg2 : memref<?x?x?x?xi32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<?x?x?x?xf32>, %arg1: memref<?x?xf32>, %arg2: memref<?x?x?x?xf32>) {
    linalg.pooling_nhwc_sum ins(%arg0, %arg1 : memref<?x?x?x?xf32>, memref<?x?xf32>) outs(%arg2 : memref<?x?x?x?xf32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<?x?x?xf32>, %arg1: memref<?xf32>, %arg2: memref<?x?x?xf32>) {
    linalg.pooling_nwc_max ins(%arg0, %arg1 : memref<?x?x?xf32>, memref<?xf32>) outs(%arg2 : memref<?x?x?xf32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<?x?x?xi32>, %arg1: memref<?xi32>, %arg2: memref<?x?x?xi32>) {
    linalg.pooling_nwc_max_unsigned ins(%arg0, %arg1 : memref<?x?x?xi32>, memref<?xi32>) outs(%arg2 : memref<?x?x?xi32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<?x?x?xf32>, %arg1: memref<?xf32>, %arg2: memref<?x?x?xf32>) {
    linalg.pooling_nwc_min ins(%arg0, %arg1 : memref<?x?x?xf32>, memref<?xf32>) outs(%arg2 : memref<?x?x?xf32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<?x?x?xi32>, %arg1: memref<?xi32>, %arg2: memref<?x?x?xi32>) {
    linalg.pooling_nwc_min_unsigned ins(%arg0, %arg1 : memref<?x?x?xi32>, memref<?xi32>) outs(%arg2 : memref<?x?x?xi32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<?x?x?xf32>, %arg1: memref<?xf32>, %arg2: memref<?x?x?xf32>) {
    linalg.pooling_nwc_sum ins(%arg0, %arg1 : memref<?x?x?xf32>, memref<?xf32>) outs(%arg2 : memref<?x?x?xf32>)
    return
  }
}

// -----
module {
  func.func @example(%arg0: tensor<2x8xf32>, %arg1: tensor<2x8xf32>) {
    %0 = linalg.softmax dimension(1) ins(%arg0 : tensor<2x8xf32>) outs(%arg1 : tensor<2x8xf32>) -> tensor<2x8xf32>
    return
  }
}

// -----
module {
  func.func @example(%arg0: tensor<20x12xf32>, %arg1: f32, %arg2: tensor<3x3x8x4xf32>) {
    %pack = linalg.pack %arg0 padding_value(%arg1 : f32) inner_dims_pos = [0, 1] inner_tiles = [8, 4] into %arg2 : tensor<20x12xf32> -> tensor<3x3x8x4xf32>
    return
  }
}

// -----
module {
  func.func @example(%arg0: tensor<3x3x8x4xf32>, %arg1: tensor<20x12xf32>) {
    %unpack = linalg.unpack %arg0 inner_dims_pos = [0, 1] inner_tiles = [8, 4] into %arg1 : tensor<3x3x8x4xf32> -> tensor<20x12xf32>
    return
  }
}

// -----
module {
  func.func @example(%arg0: tensor<2x3x3x5xf32>, %arg1: tensor<4x4x5x2xf32>) {
    %0 = linalg.winograd_filter_transform fmr(F_2_3) ins(%arg0 : tensor<2x3x3x5xf32>) outs(%arg1 : tensor<4x4x5x2xf32>) -> tensor<4x4x5x2xf32>
    return
  }
}

// -----
module {
  func.func @example(%arg0: tensor<1x6x6x5xf32>, %arg1: tensor<4x4x2x2x1x5xf32>) {
    %0 = linalg.winograd_input_transform fmr(F_2_3) ins(%arg0 : tensor<1x6x6x5xf32>) outs(%arg1 : tensor<4x4x2x2x1x5xf32>) -> tensor<4x4x2x2x1x5xf32>
    return
  }
}

// -----
module {
  func.func @example(%arg0: tensor<4x4x2x2x1x2xf32>, %arg1: tensor<1x4x4x2xf32>) {
    %0 = linalg.winograd_output_transform fmr(F_2_3) ins(%arg0 : tensor<4x4x2x2x1x2xf32>) outs(%arg1 : tensor<1x4x4x2xf32>) -> tensor<1x4x4x2xf32>
    return
  }
}

