"builtin.module"() ({
  "func.func"() <{function_type = (index, tensor<?x4xf32>) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: index, %arg1: tensor<?x4xf32>):
    %0 = "bufferization.alloc_tensor"(%arg0) <{operandSegmentSizes = array<i32: 1, 0, 0>}> : (index) -> tensor<?x4xf32>
    %1 = "bufferization.alloc_tensor"(%arg1) <{operandSegmentSizes = array<i32: 0, 1, 0>}> : (tensor<?x4xf32>) -> tensor<?x4xf32>
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (tensor<8xf32>) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: tensor<8xf32>):
    "bufferization.dealloc_tensor"(%arg0) : (tensor<8xf32>) -> ()
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (tensor<8xf32>, memref<8xf32>) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: tensor<8xf32>, %arg1: memref<8xf32>):
    "bufferization.materialize_in_destination"(%arg0, %arg1) <{writable}> : (tensor<8xf32>, memref<8xf32>) -> ()
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (tensor<8xf32>) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: tensor<8xf32>):
    %0 = "bufferization.to_buffer"(%arg0) <{read_only}> : (tensor<8xf32>) -> memref<8xf32>
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (memref<8xf32>) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: memref<8xf32>):
    %0 = "bufferization.to_tensor"(%arg0) <{restrict, writable}> : (memref<8xf32>) -> tensor<8xf32>
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (memref<?xf32>) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: memref<?xf32>):
    %0 = "bufferization.clone"(%arg0) : (memref<?xf32>) -> memref<?xf32>
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (memref<2xf32>, memref<4xi8>, i1, i1, memref<?xf32>) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: memref<2xf32>, %arg1: memref<4xi8>, %arg2: i1, %arg3: i1, %arg4: memref<?xf32>):
    %0 = "bufferization.dealloc"(%arg0, %arg1, %arg2, %arg3, %arg4) <{operandSegmentSizes = array<i32: 2, 2, 1>}> : (memref<2xf32>, memref<4xi8>, i1, i1, memref<?xf32>) -> i1
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

