#map = affine_map<(d0)[s0] -> ((d0 - s0) floordiv 8)>
"builtin.module"() ({
  "func.func"() <{function_type = (index, index) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: index, %arg1: index):
    %0 = "affine.apply"(%arg0, %arg1) <{map = #map}> : (index, index) -> index
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
#map = affine_map<(d0)[s0] -> (8, -d0 + s0)>
"builtin.module"() ({
  "func.func"() <{function_type = (index, index) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: index, %arg1: index):
    %0 = "affine.min"(%arg0, %arg1) <{map = #map}> : (index, index) -> index
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
#map = affine_map<(d0) -> (0, d0 - 2)>
"builtin.module"() ({
  "func.func"() <{function_type = (index) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: index):
    %0 = "affine.max"(%arg0) <{map = #map}> : (index) -> index
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (index, index) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: index, %arg1: index):
    %0:3 = "affine.delinearize_index"(%arg0, %arg1) <{static_basis = array<i64: 4, -9223372036854775808, 16>}> : (index, index) -> (index, index, index)
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "func.func"() <{function_type = (index, index, index, index) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: index, %arg1: index, %arg2: index, %arg3: index):
    %0 = "affine.linearize_index"(%arg0, %arg1, %arg2, %arg3) <{disjoint, operandSegmentSizes = array<i32: 3, 1>, static_basis = array<i64: 4, -9223372036854775808, 16>}> : (index, index, index, index) -> index
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
#map = affine_map<() -> (0)>
#map1 = affine_map<()[s0] -> (s0, 64)>
"builtin.module"() ({
  "func.func"() <{function_type = (index) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: index):
    "affine.for"(%arg0) <{lowerBoundMap = #map, operandSegmentSizes = array<i32: 0, 1, 0>, step = 4 : index, upperBoundMap = #map1}> ({
    ^bb0(%arg1: index):
      "affine.yield"() : () -> ()
    }) : (index) -> ()
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<() -> (0, 0)>
#map2 = affine_map<()[s0] -> (8, s0, 64)>
"builtin.module"() ({
  "func.func"() <{function_type = (index, memref<8x64xf32>) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: index, %arg1: memref<8x64xf32>):
    %0 = "affine.parallel"(%arg0) <{lowerBoundsGroups = dense<1> : tensor<2xi32>, lowerBoundsMap = #map1, reductions = [0], steps = [1, 1], upperBoundsGroups = dense<[1, 2]> : tensor<2xi32>, upperBoundsMap = #map2}> ({
    ^bb0(%arg2: index, %arg3: index):
      %1 = "affine.load"(%arg1, %arg2, %arg3) <{map = #map}> : (memref<8x64xf32>, index, index) -> f32
      "affine.yield"(%1) : (f32) -> ()
    }) : (index) -> f32
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
#map = affine_map<(d0) -> (d0)>
#set = affine_set<(d0)[s0] : (d0 - 1 >= 0, -d0 + s0 - 2 >= 0)>
"builtin.module"() ({
  "func.func"() <{function_type = (index, f32, memref<?xf32>, index) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: index, %arg1: f32, %arg2: memref<?xf32>, %arg3: index):
    "affine.if"(%arg3, %arg0) <{condition = #set}> ({
      "affine.store"(%arg1, %arg2, %arg3) <{map = #map}> : (f32, memref<?xf32>, index) -> ()
      "affine.yield"() : () -> ()
    }, {
    }) : (index, index) -> ()
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
#map = affine_map<() -> (0)>
#map1 = affine_map<() -> (8)>
"builtin.module"() ({
  "func.func"() <{function_type = (index) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: index):
    %0 = "affine.for"(%arg0) <{lowerBoundMap = #map, operandSegmentSizes = array<i32: 0, 0, 1>, step = 1 : index, upperBoundMap = #map1}> ({
    ^bb0(%arg1: index, %arg2: index):
      "affine.yield"(%arg1) : (index) -> ()
    }) : (index) -> index
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
#map = affine_map<(d0, d1) -> (d0, d1 - 1)>
"builtin.module"() ({
  "func.func"() <{function_type = (memref<8x8xf32>, index, index) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: memref<8x8xf32>, %arg1: index, %arg2: index):
    %0 = "affine.load"(%arg0, %arg1, %arg2) <{map = #map}> : (memref<8x8xf32>, index, index) -> f32
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
#map = affine_map<(d0)[s0] -> ((d0 + s0) mod 64)>
"builtin.module"() ({
  "func.func"() <{function_type = (f32, memref<64xf32>, index, index) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: f32, %arg1: memref<64xf32>, %arg2: index, %arg3: index):
    "affine.store"(%arg0, %arg1, %arg2, %arg3) <{map = #map}> : (f32, memref<64xf32>, index, index) -> ()
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
#map = affine_map<(d0) -> (d0 * 4)>
"builtin.module"() ({
  "func.func"() <{function_type = (memref<64xf32>, index) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: memref<64xf32>, %arg1: index):
    %0 = "affine.vector_load"(%arg0, %arg1) <{map = #map}> : (memref<64xf32>, index) -> vector<4xf32>
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
#map = affine_map<(d0) -> (d0 * 4)>
"builtin.module"() ({
  "func.func"() <{function_type = (vector<4xf32>, memref<64xf32>, index) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: vector<4xf32>, %arg1: memref<64xf32>, %arg2: index):
    "affine.vector_store"(%arg0, %arg1, %arg2) <{map = #map}> : (vector<4xf32>, memref<64xf32>, index) -> ()
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
#map = affine_map<(d0) -> (d0 + 16)>
"builtin.module"() ({
  "func.func"() <{function_type = (memref<?xf32>, index) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: memref<?xf32>, %arg1: index):
    "affine.prefetch"(%arg0, %arg1) <{isDataCache = true, isWrite = false, localityHint = 3 : i32, map = #map}> : (memref<?xf32>, index) -> ()
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
#map = affine_map<() -> (0)>
#map1 = affine_map<(d0) -> (d0 * 64)>
#map2 = affine_map<(d0) -> (d0)>
"builtin.module"() ({
  "func.func"() <{function_type = (memref<?xf32>, index, memref<64xf32, 1>, memref<2xi32>, index, index) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: memref<?xf32>, %arg1: index, %arg2: memref<64xf32, 1>, %arg3: memref<2xi32>, %arg4: index, %arg5: index):
    "affine.dma_start"(%arg0, %arg1, %arg2, %arg3, %arg4, %arg5) {dst_map = #map, src_map = #map1, tag_map = #map2} : (memref<?xf32>, index, memref<64xf32, 1>, memref<2xi32>, index, index) -> ()
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
#map = affine_map<(d0) -> (d0 mod 2)>
"builtin.module"() ({
  "func.func"() <{function_type = (memref<2xi32>, index, index) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: memref<2xi32>, %arg1: index, %arg2: index):
    "affine.dma_wait"(%arg0, %arg1, %arg2) {tag_map = #map} : (memref<2xi32>, index, index) -> ()
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

