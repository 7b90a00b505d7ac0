module {
  func.func @example(%arg0: index, %arg1: tensor<?x4xf32>) {
    %0 = bufferization.alloc_tensor(%arg0) : tensor<?x4xf32>
    %1 = bufferization.alloc_tensor() copy(%arg1) : tensor<?x4xf32>
    return
  }
}

// -----
module {
  func.func @example(%arg0: tensor<8xf32>) {
    bufferization.dealloc_tensor %arg0 : tensor<8xf32>
    return
  }
}

// -----
module {
  func.func @example(%arg0: tensor<8xf32>, %arg1: memref<8xf32>) {
    bufferization.materialize_in_destination %arg0 in writable %arg1 : (tensor<8xf32>, memref<8xf32>) -> ()
    return
  }
}

// -----
module {
  func.func @example(%arg0: tensor<8xf32>) {
    %0 = bufferization.to_buffer %arg0 read_only : tensor<8xf32> to memref<8xf32>
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<8xf32>) {
    %0 = bufferization.to_tensor %arg0 restrict writable : memref<8xf32> to tensor<8xf32>
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<?xf32>) {
    %0 = bufferization.clone %arg0 : memref<?xf32> to memref<?xf32>
    return
  }
}

// -----
module {
  func.func @example(%arg0: memref<2xf32>, %arg1: memref<4xi8>, %arg2: i1, %arg3: i1, %arg4: memref<?xf32>) {
    %0 = bufferization.dealloc (%arg0, %arg1 : memref<2xf32>, memref<4xi8>) if (%arg2, %arg3) retain (%arg4 : memref<?xf32>)
    return
  }
}

