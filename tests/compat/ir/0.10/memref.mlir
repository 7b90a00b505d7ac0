module {
  func.func @example(%arg0: index) {
    %alloc = memref.alloc(%arg0) {alignment = 64 : i64} : memref<?x16xf32>
    return
  }
}

// -----
module {
  func.func @example() {
    %alloca = memref.alloca() : memref<4xi32>
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<?xi64>, %arg1: index) {
    %0 = memref.realloc %arg0(%arg1) : memref<?xi64> to memref<?xi64>
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<?x16xf32>) {
    memref.dealloc %arg0 : memref<?x16xf32>
    return
  }
}

// -----
module {
  func.func @example(%arg0: index) {
    memref.alloca_scope  {
      %alloca = memref.alloca(%arg0) : memref<?xi8>
    }
    return
  }
}

// -----
module {
  func.func @example(%arg0: i32) {
    %0 = memref.alloca_scope  -> (i32) {
      memref.alloca_scope.return %arg0 : i32
    }
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<8x?xf32>, %arg1: index, %arg2: index) {
    %0 = memref.load %arg0[%arg1, %arg2] : memref<8x?xf32>
    return
  }
}

// -----
module {
  func.func @example(%arg0: f32, %arg1: memref<8x?xf32>, %arg2: index, %arg3: index) {
    memref.store %arg0, %arg1[%arg2, %arg3] : memref<8x?xf32>
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<4xf32, strided<[8]>>, %arg1: memref<4xf32>) {
    memref.copy %arg0, %arg1 : memref<4xf32, strided<[8]>> to memref<4xf32>
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<?xf32>, %arg1: index) {
    memref.prefetch %arg0[%arg1], read, locality<3>, data : memref<?xf32>
    return
  }
}

// -----
module {
  func.func @example(%arg0: i32, %arg1: memref<16xi32>, %arg2: index) {
    %0 = memref.atomic_rmw addi %arg0, %arg1[%arg2] : (i32, memref<16xi32>) -> i32
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<?xf32>, %arg1: index) {
    %0 = memref.generic_atomic_rmw %arg0[%arg1] : memref<?xf32> {
    ^bb0(%arg2: f32):
      %1 = arith.mulf %arg2, %arg2 : f32
      memref.atomic_yield %1 : f32
    }
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<i32>, %arg1: i32) {
    %0 = memref.generic_atomic_rmw %arg0[] : memref<i32> {
    ^bb0(%arg2: i32):
      memref.atomic_yield %arg1 : i32
    }
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<4xf32>) {
    %cast = memref.cast %arg0 : memref<4xf32> to memref<?xf32>
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<?xf32, 3>) {
    %memspacecast = memref.memory_space_cast %arg0 : memref<?xf32, 3> to memref<?xf32>
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<8x8xf32>, %arg1: index) {
    %subview = memref.subview %arg0[0, %arg1] [8, 1] [1, 1] : memref<8x8xf32> to memref<8xf32, strided<[8], offset: ?>>
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<?xf32>, %arg1: index) {
    %reinterpret_cast = memref.reinterpret_cast %arg0 to offset: [0], sizes: [%arg1, 4], strides: [4, 1] : memref<?xf32> to memref<?x4xf32>
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<2x3xf32>) {
    %transpose = memref.transpose %arg0 (d0, d1) -> (d1, d0) : memref<2x3xf32> to memref<3x2xf32, strided<[1, 3]>>
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<4096xi8>, %arg1: index, %arg2: index) {
    %view = memref.view %arg0[%arg1][%arg2] : memref<4096xi8> to memref<?x8xf32>
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<?xf32>, %arg1: index) {
    %expand_shape = memref.expand_shape %arg0 [[0, 1]] output_shape [%arg1, 2] : memref<?xf32> into memref<?x2xf32>
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<?x2xf32>) {
    %collapse_shape = memref.collapse_shape %arg0 [[0, 1]] : memref<?x2xf32> into memref<?xf32>
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<?xf32>, %arg1: memref<2xindex>) {
    %reshape = memref.reshape %arg0(%arg1) : (memref<?xf32>, memref<2xindex>) -> memref<?x?xf32>
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<8x?xf32>, %arg1: index) {
    %dim = memref.dim %arg0, %arg1 : memref<8x?xf32>
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<*xf32>) {
    %0 = memref.rank %arg0 : memref<*xf32>
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<?xf32, strided<[?], offset: ?>>) {
    %base_buffer, %offset, %sizes, %strides = memref.extract_strided_metadata %arg0 : memref<?xf32, strided<[?], offset: ?>> -> memref<f32>, index, index, index
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<?xi8>) {
    %intptr = memref.extract_aligned_pointer_as_index %arg0 : memref<?xi8> -> index
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<?xf32>) {
    %assume_align = memref.assume_alignment %arg0, 32 : memref<?xf32>
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<?xf32>, %arg1: memref<?xf32>) {
    %0:2 = memref.distinct_objects %arg0, %arg1 : memref<?xf32>, memref<?xf32>
    return
  }
}

// -----
module {
  memref.global "private" constant @primes : memref<4xi32> = dense<[2, 3, 5, 7]>
  memref.global @scratch : memref<256xi8> = uninitialized {alignment = 16 : i64}
}

// -----
module {
  memref.global "private" @counter : memref<i64> = dense<0>
  func.func @count() -> i64 {
    %0 = memref.get_global @counter : memref<i64>
    %1 = memref.load %0[] : memref<i64>
    return %1 : i64
  }
}

// -----
module {
  func.func @example(%arg0: memref<?xf32>, %arg1: index, %arg2: memref<64xf32, 1>, %arg3: index, %arg4: index, %arg5: memref<2xi32>, %arg6: index) {
    memref.dma_start %arg0[%arg1], %arg2[%arg3], %arg4, %arg5[%arg6] : memref<?xf32>, memref<64xf32, 1>, memref<2xi32>
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<2xi32>, %arg1: index, %arg2: index) {
    memref.dma_wait %arg0[%arg1], %arg2 : memref<2xi32>
    return
  }
}

