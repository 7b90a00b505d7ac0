#map = affine_map<(d0)[s0] -> ((d0 - s0) floordiv 8)>
module {
  func.func @example(%arg0: index, %arg1: index) {
    %0 = affine.apply #map(%arg0)[%arg1]
    return
  }
}

// -----
#map = affine_map<(d0)[s0] -> (8, -d0 + s0)>
module {
  func.func @example(%arg0: index, %arg1: index) {
    %0 = affine.min #map(%arg0)[%arg1]
    return
  }
}

// -----
#map = affine_map<(d0) -> (0, d0 - 2)>
module {
  func.func @example(%arg0: index) {
    %0 = affine.max #map(%arg0)
    return
  }
}

// -----
module {
  func.func @example(%arg0: index, %arg1: index) {
    %0:3 = affine.delinearize_index %arg0 into (4, %arg1, 16) : index, index, index
    return
  }
}

// -----
module {
  func.func @example(%arg0: index, %arg1: index, %arg2: index, %arg3: index) {
    %0 = affine.linearize_index disjoint [%arg0, %arg1, %arg2] by (4, %arg3, 16) : index
    return
  }
}

// -----
#map = affine_map<()[s0] -> (s0, 64)>
module {
  func.func @example(%arg0: index) {
    affine.for %arg1 = 0 to min #map()[%arg0] step 4 {
    }
    return
  }
}

// -----
module {
  func.func @example(%arg0: index, %arg1: memref<8x64xf32>) {
    %0 = affine.parallel (%arg2, %arg3) = (0, 0) to (8, min(symbol(%arg0), 64)) reduce ("addf") -> (f32) {
      %1 = affine.load %arg1[%arg2, %arg3] : memref<8x64xf32>
      affine.yield %1 : f32
    }
    return
  }
}

// -----
#set = affine_set<(d0)[s0] : (d0 - 1 >= 0, -d0 + s0 - 2 >= 0)>
module {
  func.func @example(%arg0: index, %arg1: f32, %arg2: memref<?xf32>, %arg3: index) {
    affine.if #set(%arg3)[%arg0] {
      affine.store %arg1, %arg2[%arg3] : memref<?xf32>
    }
    return
  }
}

// -----
module {
  func.func @example(%arg0: index) {
    %0 = affine.for %arg1 = 0 to 8 iter_args(%arg2 = %arg0) -> (index) {
      affine.yield %arg1 : index
    }
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<8x8xf32>, %arg1: index, %arg2: index) {
    %0 = affine.load %arg0[%arg1, %arg2 - 1] : memref<8x8xf32>
    return
  }
}

// -----
module {
  func.func @example(%arg0: f32, %arg1: memref<64xf32>, %arg2: index, %arg3: index) {
    affine.store %arg0, %arg1[(%arg2 + symbol(%arg3)) mod 64] : memref<64xf32>
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<64xf32>, %arg1: index) {
    %0 = affine.vector_load %arg0[%arg1 * 4] : memref<64xf32>, vector<4xf32>
    return
  }
}

// -----
module {
  func.func @example(%arg0: vector<4xf32>, %arg1: memref<64xf32>, %arg2: index) {
    affine.vector_store %arg0, %arg1[%arg2 * 4] : memref<64xf32>, vector<4xf32>
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<?xf32>, %arg1: index) {
    affine.prefetch %arg0[%arg1 + 16], read, locality<3>, data : memref<?xf32>
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<?xf32>, %arg1: index, %arg2: memref<64xf32, 1>, %arg3: memref<2xi32>, %arg4: index, %arg5: index) {
    affine.dma_start %arg0[%arg1 * 64], %arg2[0], %arg3[%arg4], %arg5 : memref<?xf32>, memref<64xf32, 1>, memref<2xi32>
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<2xi32>, %arg1: index, %arg2: index) {
    affine.dma_wait %arg0[%arg1 mod 2], %arg2 : memref<2xi32>
    return
  }
}

