"builtin.module"() ({
  "func.func"() <{function_type = (vector<4x8xf32>, index) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: vector<4x8xf32>, %arg1: index):
    %0 = "vector.extract"(%arg0) <{static_position = array<i64: 2>}> : (vector<4x8xf32>) -> vector<8xf32>
    %1 = "vector.extract"(%arg0, %arg1) <{static_position = array<i64: 2, -9223372036854775808>}> : (vector<4x8xf32>, index) -> f32
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (f32, vector<4x8xf32>, index) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: f32, %arg1: vector<4x8xf32>, %arg2: index):
    %0 = "vector.insert"(%arg0, %arg1, %arg2) <{static_position = array<i64: 2, -9223372036854775808>}> : (f32, vector<4x8xf32>, index) -> vector<4x8xf32>
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (f32, f32, f32, f32) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: f32, %arg1: f32, %arg2: f32, %arg3: f32):
    %0 = "vector.from_elements"(%arg0, %arg1, %arg2, %arg3) : (f32, f32, f32, f32) -> vector<2x2xf32>
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (vector<2xf32>) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: vector<2xf32>):
    %0:2 = "vector.to_elements"(%arg0) : (vector<2xf32>) -> (f32, f32)
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (vector<[8]xf32>) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: vector<[8]xf32>):
    %0 = "vector.scalable.extract"(%arg0) <{pos = 4 : i64}> : (vector<[8]xf32>) -> vector<4xf32>
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (vector<4xf32>, vector<[8]xf32>) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: vector<4xf32>, %arg1: vector<[8]xf32>):
    %0 = "vector.scalable.insert"(%arg0, %arg1) <{pos = 4 : i64}> : (vector<4xf32>, vector<[8]xf32>) -> vector<[8]xf32>
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = () -> (), sym_name = "example"}> ({
    %0 = "vector.step"() : () -> vector<4xindex>
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = () -> (), sym_name = "example"}> ({
    %0 = "vector.vscale"() : () -> index
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (vector<2x4xi32>) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: vector<2x4xi32>):
    %0 = "vector.bitcast"(%arg0) : (vector<2x4xi32>) -> vector<2x16xi8>
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (f32, vector<4x1xf32>) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: f32, %arg1: vector<4x1xf32>):
    %0 = "vector.broadcast"(%arg0) : (f32) -> vector<8xf32>
    %1 = "vector.broadcast"(%arg1) : (vector<4x1xf32>) -> vector<2x4x8xf32>
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (vector<2x3xf32>) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: vector<2x3xf32>):
    %0 = "vector.transpose"(%arg0) <{permutation = array<i64: 1, 0>}> : (vector<2x3xf32>) -> vector<3x2xf32>
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (vector<2x3xf32>) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: vector<2x3xf32>):
    %0 = "vector.shape_cast"(%arg0) : (vector<2x3xf32>) -> vector<6xf32>
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (vector<4xf32>, vector<2xf32>) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: vector<4xf32>, %arg1: vector<2xf32>):
    %0 = "vector.shuffle"(%arg0, %arg1) <{mask = array<i64: 0, 5, -1>}> : (vector<4xf32>, vector<2xf32>) -> vector<3xf32>
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (vector<4xf32>, vector<4xf32>) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: vector<4xf32>, %arg1: vector<4xf32>):
    %0 = "vector.interleave"(%arg0, %arg1) : (vector<4xf32>, vector<4xf32>) -> vector<8xf32>
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (vector<8xf32>) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: vector<8xf32>):
    %0:2 = "vector.deinterleave"(%arg0) : (vector<8xf32>) -> (vector<4xf32>, vector<4xf32>)
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (vector<4x8xf32>) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: vector<4x8xf32>):
    %0 = "vector.extract_strided_slice"(%arg0) <{offsets = [2, 0], sizes = [2, 3], strides = [1, 1]}> : (vector<4x8xf32>) -> vector<2x3xf32>
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (vector<3xf32>, vector<4x8xf32>) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: vector<3xf32>, %arg1: vector<4x8xf32>):
    %0 = "vector.insert_strided_slice"(%arg0, %arg1) <{offsets = [2, 4], strides = [1]}> : (vector<3xf32>, vector<4x8xf32>) -> vector<4x8xf32>
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (vector<8xf32>, vector<8xf32>, vector<8xf32>) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: vector<8xf32>, %arg1: vector<8xf32>, %arg2: vector<8xf32>):
    %0 = "vector.fma"(%arg0, %arg1, %arg2) : (vector<8xf32>, vector<8xf32>, vector<8xf32>) -> vector<8xf32>
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (vector<8xf32>, f32) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: vector<8xf32>, %arg1: f32):
    %0 = "vector.reduction"(%arg0, %arg1) <{fastmath = #arith.fastmath<none>, kind = #vector.kind<add>}> : (vector<8xf32>, f32) -> f32
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (vector<4x8xf32>, vector<4xf32>) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: vector<4x8xf32>, %arg1: vector<4xf32>):
    %0 = "vector.multi_reduction"(%arg0, %arg1) <{kind = #vector.kind<add>, reduction_dims = array<i64: 1>}> : (vector<4x8xf32>, vector<4xf32>) -> vector<4xf32>
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (vector<4xf32>, vector<8xf32>) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: vector<4xf32>, %arg1: vector<8xf32>):
    %0 = "vector.outerproduct"(%arg0, %arg1) <{kind = #vector.kind<add>}> : (vector<4xf32>, vector<8xf32>) -> vector<4x8xf32>
    %1 = "vector.outerproduct"(%arg0, %arg1, %0) <{kind = #vector.kind<add>}> : (vector<4xf32>, vector<8xf32>, vector<4x8xf32>) -> vector<4x8xf32>
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (vector<4x8xi32>, vector<4xi32>) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: vector<4x8xi32>, %arg1: vector<4xi32>):
    %0:2 = "vector.scan"(%arg0, %arg1) <{inclusive = false, kind = #vector.kind<add>, reduction_dim = 1 : i64}> : (vector<4x8xi32>, vector<4xi32>) -> (vector<4x8xi32>, vector<4xi32>)
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
#map = affine_map<(d0, d1, d2) -> (d0, d2)>
#map1 = affine_map<(d0, d1, d2) -> (d2, d1)>
#map2 = affine_map<(d0, d1, d2) -> (d0, d1)>
"builtin.module"() ({
  "func.func"() <{function_type = (vector<2x3xf32>, vector<3x4xf32>, vector<2x4xf32>) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: vector<2x3xf32>, %arg1: vector<3x4xf32>, %arg2: vector<2x4xf32>):
    %0 = "vector.contract"(%arg0, %arg1, %arg2) <{indexing_maps = [#map, #map1, #map2], iterator_types = [#vector.iterator_type<parallel>, #vector.iterator_type<parallel>, #vector.iterator_type<reduction>], kind = #vector.kind<add>}> : (vector<2x3xf32>, vector<3x4xf32>, vector<2x4xf32>) -> vector<2x4xf32>
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = () -> (), sym_name = "example"}> ({
    %0 = "vector.constant_mask"() <{mask_dim_sizes = array<i64: 2, 3>}> : () -> vector<4x8xi1>
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (index, index) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: index, %arg1: index):
    %0 = "vector.create_mask"(%arg0, %arg1) : (index, index) -> vector<4x8xi1>
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (vector<8xi1>, vector<8xf32>) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: vector<8xi1>, %arg1: vector<8xf32>):
    %0 = "vector.mask"(%arg0) ({
      %1 = "vector.reduction"(%arg1) <{fastmath = #arith.fastmath<none>, kind = #vector.kind<add>}> : (vector<8xf32>) -> f32
      "vector.yield"(%1) : (f32) -> ()
    }) : (vector<8xi1>) -> f32
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (vector<8xi1>, vector<8xf32>) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: vector<8xi1>, %arg1: vector<8xf32>):
    %0 = "vector.mask"(%arg0) ({
      "vector.yield"(%arg1) : (vector<8xf32>) -> ()
    }) : (vector<8xi1>) -> vector<8xf32>
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (memref<?x?xf32>, index, index) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: memref<?x?xf32>, %arg1: index, %arg2: index):
    %0 = "vector.load"(%arg0, %arg1, %arg2) : (memref<?x?xf32>, index, index) -> vector<8xf32>
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (vector<8xf32>, memref<?x?xf32>, index, index) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: vector<8xf32>, %arg1: memref<?x?xf32>, %arg2: index, %arg3: index):
    "vector.store"(%arg0, %arg1, %arg2, %arg3) : (vector<8xf32>, memref<?x?xf32>, index, index) -> ()
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (memref<?xf32>, index, vector<8xi1>, vector<8xf32>) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: memref<?xf32>, %arg1: index, %arg2: vector<8xi1>, %arg3: vector<8xf32>):
    %0 = "vector.maskedload"(%arg0, %arg1, %arg2, %arg3) : (memref<?xf32>, index, vector<8xi1>, vector<8xf32>) -> vector<8xf32>
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (memref<?xf32>, index, vector<8xi1>, vector<8xf32>) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: memref<?xf32>, %arg1: index, %arg2: vector<8xi1>, %arg3: vector<8xf32>):
    "vector.maskedstore"(%arg0, %arg1, %arg2, %arg3) : (memref<?xf32>, index, vector<8xi1>, vector<8xf32>) -> ()
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (memref<?xf32>, index, vector<8xi32>, vector<8xi1>, vector<8xf32>) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: memref<?xf32>, %arg1: index, %arg2: vector<8xi32>, %arg3: vector<8xi1>, %arg4: vector<8xf32>):
    %0 = "vector.gather"(%arg0, %arg1, %arg2, %arg3, %arg4) : (memref<?xf32>, index, vector<8xi32>, vector<8xi1>, vector<8xf32>) -> vector<8xf32>
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (memref<?xf32>, index, vector<8xi32>, vector<8xi1>, vector<8xf32>) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: memref<?xf32>, %arg1: index, %arg2: vector<8xi32>, %arg3: vector<8xi1>, %arg4: vector<8xf32>):
    "vector.scatter"(%arg0, %arg1, %arg2, %arg3, %arg4) : (memref<?xf32>, index, vector<8xi32>, vector<8xi1>, vector<8xf32>) -> ()
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (memref<?xf32>, index, vector<8xi1>, vector<8xf32>) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: memref<?xf32>, %arg1: index, %arg2: vector<8xi1>, %arg3: vector<8xf32>):
    %0 = "vector.expandload"(%arg0, %arg1, %arg2, %arg3) : (memref<?xf32>, index, vector<8xi1>, vector<8xf32>) -> vector<8xf32>
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (memref<?xf32>, index, vector<8xi1>, vector<8xf32>) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: memref<?xf32>, %arg1: index, %arg2: vector<8xi1>, %arg3: vector<8xf32>):
    "vector.compressstore"(%arg0, %arg1, %arg2, %arg3) : (memref<?xf32>, index, vector<8xi1>, vector<8xf32>) -> ()
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (memref<4x8xf32>) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: memref<4x8xf32>):
    %0 = "vector.type_cast"(%arg0) : (memref<4x8xf32>) -> memref<vector<4x8xf32>>
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> (d0)>
"builtin.module"() ({
  "func.func"() <{function_type = (memref<?x?xf32>, index, index, f32) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: memref<?x?xf32>, %arg1: index, %arg2: index, %arg3: f32):
    %0 = "vector.transfer_read"(%arg0, %arg1, %arg2, %arg3) <{in_bounds = [false, false], operandSegmentSizes = array<i32: 1, 2, 1, 0>, permutation_map = #map}> : (memref<?x?xf32>, index, index, f32) -> vector<4x8xf32>
    %1 = "vector.transfer_read"(%arg0, %arg1, %arg2, %arg3) <{in_bounds = [true], operandSegmentSizes = array<i32: 1, 2, 1, 0>, permutation_map = #map1}> : (memref<?x?xf32>, index, index, f32) -> vector<4xf32>
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0) -> (d0)>
"builtin.module"() ({
  "func.func"() <{function_type = (vector<4x8xf32>, memref<?x?xf32>, index, index, vector<8xf32>, tensor<?xf32>, vector<8xi1>) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: vector<4x8xf32>, %arg1: memref<?x?xf32>, %arg2: index, %arg3: index, %arg4: vector<8xf32>, %arg5: tensor<?xf32>, %arg6: vector<8xi1>):
    "vector.transfer_write"(%arg0, %arg1, %arg2, %arg3) <{in_bounds = [false, false], operandSegmentSizes = array<i32: 1, 1, 2, 0>, permutation_map = #map}> : (vector<4x8xf32>, memref<?x?xf32>, index, index) -> ()
    %0 = "vector.transfer_write"(%arg4, %arg5, %arg2, %arg6) <{in_bounds = [false], operandSegmentSizes = array<i32: 1, 1, 1, 1>, permutation_map = #map1}> : (vector<8xf32>, tensor<?xf32>, index, vector<8xi1>) -> tensor<?xf32>
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (vector<4xf32>, index) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: vector<4xf32>, %arg1: index):
    "vector.print"() <{punctuation = #vector.punctuation<newline>, stringLiteral = "sums: "}> : () -> ()
    "vector.print"(%arg0) <{punctuation = #vector.punctuation<newline>}> : (vector<4xf32>) -> ()
    "vector.print"(%arg1) <{punctuation = #vector.punctuation<comma>}> : (index) -> ()
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

