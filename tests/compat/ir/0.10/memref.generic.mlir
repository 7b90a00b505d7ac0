"builtin.module"() ({
  "func.func"() <{function_type = (index) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: index):
    %0 = "memref.alloc"(%arg0) <{alignment = 64 : i64, operandSegmentSizes = array<i32: 1, 0>}> : (index) -> memref<?x16xf32>
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = () -> (), sym_name = "example"}> ({
    %0 = "memref.alloca"() <{operandSegmentSizes = array<i32: 0, 0>}> : () -> memref<4xi32>
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (memref<?xi64>, index) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: memref<?xi64>, %arg1: index):
    %0 = "memref.realloc"(%arg0, %arg1) : (memref<?xi64>, index) -> memref<?xi64>
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (memref<?x16xf32>) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: memref<?x16xf32>):
    "memref.dealloc"(%arg0) : (memref<?x16xf32>) -> ()
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (index) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: index):
    "memref.alloca_scope"() ({
      %0 = "memref.alloca"(%arg0) <{operandSegmentSizes = array<i32: 1, 0>}> : (index) -> memref<?xi8>
      "memref.alloca_scope.return"() : () -> ()
    }) : () -> ()
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (i32) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: i32):
    %0 = "memref.alloca_scope"() ({
      "memref.alloca_scope.return"(%arg0) : (i32) -> ()
    }) : () -> i32
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (memref<8x?xf32>, index, index) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: memref<8x?xf32>, %arg1: index, %arg2: index):
    %0 = "memref.load"(%arg0, %arg1, %arg2) : (memref<8x?xf32>, index, index) -> f32
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (f32, memref<8x?xf32>, index, index) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: f32, %arg1: memref<8x?xf32>, %arg2: index, %arg3: index):
    "memref.store"(%arg0, %arg1, %arg2, %arg3) : (f32, memref<8x?xf32>, index, index) -> ()
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (memref<4xf32, strided<[8]>>, memref<4xf32>) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: memref<4xf32, strided<[8]>>, %arg1: memref<4xf32>):
    "memref.copy"(%arg0, %arg1) : (memref<4xf32, strided<[8]>>, memref<4xf32>) -> ()
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (memref<?xf32>, index) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: memref<?xf32>, %arg1: index):
    "memref.prefetch"(%arg0, %arg1) <{isDataCache = true, isWrite = false, localityHint = 3 : i32}> : (memref<?xf32>, index) -> ()
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (i32, memref<16xi32>, index) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: i32, %arg1: memref<16xi32>, %arg2: index):
    %0 = "memref.atomic_rmw"(%arg0, %arg1, %arg2) <{kind = 1 : i64}> : (i32, memref<16xi32>, index) -> i32
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (memref<?xf32>, index) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: memref<?xf32>, %arg1: index):
    %0 = "memref.generic_atomic_rmw"(%arg0, %arg1) ({
    ^bb0(%arg2: f32):
      %1 = "arith.mulf"(%arg2, %arg2) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
      "memref.atomic_yield"(%1) : (f32) -> ()
    }) : (memref<?xf32>, index) -> f32
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (memref<i32>, i32) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: memref<i32>, %arg1: i32):
    %0 = "memref.generic_atomic_rmw"(%arg0) ({
    ^bb0(%arg2: i32):
      "memref.atomic_yield"(%arg1) : (i32) -> ()
    }) : (memref<i32>) -> i32
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (memref<4xf32>) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: memref<4xf32>):
    %0 = "memref.cast"(%arg0) : (memref<4xf32>) -> memref<?xf32>
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (memref<?xf32, 3>) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: memref<?xf32, 3>):
    %0 = "memref.memory_space_cast"(%arg0) : (memref<?xf32, 3>) -> memref<?xf32>
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (memref<8x8xf32>, index) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: memref<8x8xf32>, %arg1: index):
    %0 = "memref.subview"(%arg0, %arg1) <{operandSegmentSizes = array<i32: 1, 1, 0, 0>, static_offsets = array<i64: 0, -9223372036854775808>, static_sizes = array<i64: 8, 1>, static_strides = array<i64: 1, 1>}> : (memref<8x8xf32>, index) -> memref<8xf32, strided<[8], offset: ?>>
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (memref<?xf32>, index) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: memref<?xf32>, %arg1: index):
    %0 = "memref.reinterpret_cast"(%arg0, %arg1) <{operandSegmentSizes = array<i32: 1, 0, 1, 0>, static_offsets = array<i64: 0>, static_sizes = array<i64: -9223372036854775808, 4>, static_strides = array<i64: 4, 1>}> : (memref<?xf32>, index) -> memref<?x4xf32>
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
#map = affine_map<(d0, d1) -> (d1, d0)>
"builtin.module"() ({
  "func.func"() <{function_type = (memref<2x3xf32>) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: memref<2x3xf32>):
    %0 = "memref.transpose"(%arg0) <{permutation = #map}> : (memref<2x3xf32>) -> memref<3x2xf32, strided<[1, 3]>>
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (memref<4096xi8>, index, index) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: memref<4096xi8>, %arg1: index, %arg2: index):
    %0 = "memref.view"(%arg0, %arg1, %arg2) : (memref<4096xi8>, index, index) -> memref<?x8xf32>
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (memref<?xf32>, index) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: memref<?xf32>, %arg1: index):
    %0 = "memref.expand_shape"(%arg0, %arg1) <{reassociation = [[0, 1]], static_output_shape = array<i64: -9223372036854775808, 2>}> : (memref<?xf32>, index) -> memref<?x2xf32>
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (memref<?x2xf32>) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: memref<?x2xf32>):
    %0 = "memref.collapse_shape"(%arg0) <{reassociation = [[0, 1]]}> : (memref<?x2xf32>) -> memref<?xf32>
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (memref<?xf32>, memref<2xindex>) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: memref<?xf32>, %arg1: memref<2xindex>):
    %0 = "memref.reshape"(%arg0, %arg1) : (memref<?xf32>, memref<2xindex>) -> memref<?x?xf32>
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (memref<8x?xf32>, index) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: memref<8x?xf32>, %arg1: index):
    %0 = "memref.dim"(%arg0, %arg1) : (memref<8x?xf32>, index) -> index
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (memref<*xf32>) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: memref<*xf32>):
    %0 = "memref.rank"(%arg0) : (memref<*xf32>) -> index
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (memref<?xf32, strided<[?], offset: ?>>) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: memref<?xf32, strided<[?], offset: ?>>):
    %0:4 = "memref.extract_strided_metadata"(%arg0) : (memref<?xf32, strided<[?], offset: ?>>) -> (memref<f32>, index, index, index)
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (memref<?xi8>) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: memref<?xi8>):
    %0 = "memref.extract_aligned_pointer_as_index"(%arg0) : (memref<?xi8>) -> index
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (memref<?xf32>) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: memref<?xf32>):
    %0 = "memref.assume_alignment"(%arg0) <{alignment = 32 : i32}> : (memref<?xf32>) -> memref<?xf32>
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (memref<?xf32>, memref<?xf32>) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: memref<?xf32>, %arg1: memref<?xf32>):
    %0:2 = "memref.distinct_objects"(%arg0, %arg1) : (memref<?xf32>, memref<?xf32>) -> (memref<?xf32>, memref<?xf32>)
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "memref.global"() <{constant, initial_value = dense<[2, 3, 5, 7]> : tensor<4xi32>, sym_name = "primes", sym_visibility = "private", type = memref<4xi32>}> : () -> ()
  "memref.global"() <{alignment = 16 : i64, initial_value, sym_name = "scratch", type = memref<256xi8>}> : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "memref.global"() <{initial_value = dense<0> : tensor<i64>, sym_name = "counter", sym_visibility = "private", type = memref<i64>}> : () -> ()
  "func.func"() <{function_type = () -> i64, sym_name = "count"}> ({
    %0 = "memref.get_global"() <{name = @counter}> : () -> memref<i64>
    %1 = "memref.load"(%0) : (memref<i64>) -> i64
    "func.return"(%1) : (i64) -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (memref<?xf32>, index, memref<64xf32, 1>, index, index, memref<2xi32>, index) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: memref<?xf32>, %arg1: index, %arg2: memref<64xf32, 1>, %arg3: index, %arg4: index, %arg5: memref<2xi32>, %arg6: index):
    "memref.dma_start"(%arg0, %arg1, %arg2, %arg3, %arg4, %arg5, %arg6) : (memref<?xf32>, index, memref<64xf32, 1>, index, index, memref<2xi32>, index) -> ()
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (memref<2xi32>, index, index) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: memref<2xi32>, %arg1: index, %arg2: index):
    "memref.dma_wait"(%arg0, %arg1, %arg2) : (memref<2xi32>, index, index) -> ()
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

