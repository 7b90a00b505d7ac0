"builtin.module"() ({
  "func.func"() <{function_type = (index) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: index):
    %0 = "tensor.empty"(%arg0) : (index) -> tensor<?x8xf32>
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (i32, i32, i32, i32) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: i32, %arg1: i32, %arg2: i32, %arg3: i32):
    %0 = "tensor.from_elements"(%arg0, %arg1, %arg2, %arg3) : (i32, i32, i32, i32) -> tensor<2x2xi32>
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (f32, index) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: f32, %arg1: index):
    %0 = "tensor.splat"(%arg0, %arg1) : (f32, index) -> tensor<?x4xf32>
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (index) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: index):
    %0 = "tensor.generate"(%arg0) ({
    ^bb0(%arg1: index, %arg2: index):
      %1 = "arith.addi"(%arg1, %arg2) <{overflowFlags = #arith.overflow<none>}> : (index, index) -> index
      "tensor.yield"(%1) : (index) -> ()
    }) : (index) -> tensor<?x3xindex>
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = () -> (), sym_name = "example"}> ({
    %0 = "tensor.generate"() ({
    ^bb0(%arg0: index):
      "tensor.yield"(%arg0) : (index) -> ()
    }) : () -> tensor<4xindex>
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (tensor<?x4xf32>, index, index) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: tensor<?x4xf32>, %arg1: index, %arg2: index):
    %0 = "tensor.extract"(%arg0, %arg1, %arg2) : (tensor<?x4xf32>, index, index) -> f32
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (f32, tensor<?x4xf32>, index, index) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: f32, %arg1: tensor<?x4xf32>, %arg2: index, %arg3: index):
    %0 = "tensor.insert"(%arg0, %arg1, %arg2, %arg3) : (f32, tensor<?x4xf32>, index, index) -> tensor<?x4xf32>
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (tensor<?x4xf32>, index) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: tensor<?x4xf32>, %arg1: index):
    %0 = "tensor.dim"(%arg0, %arg1) : (tensor<?x4xf32>, index) -> index
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (tensor<*xf32>) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: tensor<*xf32>):
    %0 = "tensor.rank"(%arg0) : (tensor<*xf32>) -> index
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (tensor<?x8xf32>, index) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: tensor<?x8xf32>, %arg1: index):
    %0 = "tensor.extract_slice"(%arg0, %arg1) <{operandSegmentSizes = array<i32: 1, 1, 0, 0>, static_offsets = array<i64: -9223372036854775808, 0>, static_sizes = array<i64: 1, 4>, static_strides = array<i64: 1, 2>}> : (tensor<?x8xf32>, index) -> tensor<4xf32>
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (tensor<4xf32>, tensor<?x8xf32>, index) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: tensor<4xf32>, %arg1: tensor<?x8xf32>, %arg2: index):
    %0 = "tensor.insert_slice"(%arg0, %arg1, %arg2) <{operandSegmentSizes = array<i32: 1, 1, 1, 0, 0>, static_offsets = array<i64: -9223372036854775808, 0>, static_sizes = array<i64: 1, 4>, static_strides = array<i64: 1, 2>}> : (tensor<4xf32>, tensor<?x8xf32>, index) -> tensor<?x8xf32>
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (tensor<4x8xf32>, tensor<8xf32>) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: tensor<4x8xf32>, %arg1: tensor<8xf32>):
    %0 = "scf.forall"(%arg0) <{operandSegmentSizes = array<i32: 0, 0, 0, 1>, staticLowerBound = array<i64: 0>, staticStep = array<i64: 1>, staticUpperBound = array<i64: 4>}> ({
    ^bb0(%arg2: index, %arg3: tensor<4x8xf32>):
      "scf.forall.in_parallel"() ({
        "tensor.parallel_insert_slice"(%arg1, %arg3, %arg2) <{operandSegmentSizes = array<i32: 1, 1, 1, 0, 0>, static_offsets = array<i64: -9223372036854775808, 0>, static_sizes = array<i64: 1, 8>, static_strides = array<i64: 1, 1>}> : (tensor<8xf32>, tensor<4x8xf32>, index) -> ()
      }) : () -> ()
    }) : (tensor<4x8xf32>) -> tensor<4x8xf32>
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (tensor<?x4xf32>) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: tensor<?x4xf32>):
    %0 = "tensor.cast"(%arg0) : (tensor<?x4xf32>) -> tensor<2x4xf32>
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (tensor<4xf32>) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: tensor<4xf32>):
    %0 = "tensor.bitcast"(%arg0) : (tensor<4xf32>) -> tensor<4xui32>
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (tensor<?x3x4xf32>) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: tensor<?x3x4xf32>):
    %0 = "tensor.collapse_shape"(%arg0) <{reassociation = [[0, 1], [2]]}> : (tensor<?x3x4xf32>) -> tensor<?x4xf32>
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (tensor<?x4xf32>, index) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: tensor<?x4xf32>, %arg1: index):
    %0 = "tensor.expand_shape"(%arg0, %arg1) <{reassociation = [[0, 1], [2]], static_output_shape = array<i64: -9223372036854775808, 3, 4>}> : (tensor<?x4xf32>, index) -> tensor<?x3x4xf32>
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (tensor<12xf32>, tensor<2xindex>) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: tensor<12xf32>, %arg1: tensor<2xindex>):
    %0 = "tensor.reshape"(%arg0, %arg1) : (tensor<12xf32>, tensor<2xindex>) -> tensor<?x?xf32>
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (tensor<4x4xf32>, index, f32) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: tensor<4x4xf32>, %arg1: index, %arg2: f32):
    %0 = "tensor.pad"(%arg0, %arg1) <{operandSegmentSizes = array<i32: 1, 0, 1>, static_high = array<i64: 1, -9223372036854775808>, static_low = array<i64: 1, 1>}> ({
    ^bb0(%arg3: index, %arg4: index):
      "tensor.yield"(%arg2) : (f32) -> ()
    }) : (tensor<4x4xf32>, index) -> tensor<6x?xf32>
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (tensor<2x4xf32>, tensor<?x4xf32>) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: tensor<2x4xf32>, %arg1: tensor<?x4xf32>):
    %0 = "tensor.concat"(%arg0, %arg1) <{dim = 0 : i64}> : (tensor<2x4xf32>, tensor<?x4xf32>) -> tensor<?x4xf32>
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (tensor<100x8xf32>, tensor<5x1xindex>) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: tensor<100x8xf32>, %arg1: tensor<5x1xindex>):
    %0 = "tensor.gather"(%arg0, %arg1) <{gather_dims = array<i64: 0>}> : (tensor<100x8xf32>, tensor<5x1xindex>) -> tensor<5x8xf32>
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (tensor<5x8xf32>, tensor<100x8xf32>, tensor<5x1xindex>) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: tensor<5x8xf32>, %arg1: tensor<100x8xf32>, %arg2: tensor<5x1xindex>):
    %0 = "tensor.scatter"(%arg0, %arg1, %arg2) <{scatter_dims = array<i64: 0>, unique}> : (tensor<5x8xf32>, tensor<100x8xf32>, tensor<5x1xindex>) -> tensor<100x8xf32>
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

