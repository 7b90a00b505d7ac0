#distinct = distinct[0]<1 : i8>
#distinct1 = distinct[1]<1 : i8>
#loc4 = loc("a.c":3:4 to 5:6)
#map = affine_map<(d0, d1)[s0] -> (d0 floordiv 2 + s0, d1 mod 3, d0 ceildiv 4 - d1 * 5)>
#map1 = affine_map<(d0, d1) -> (d1, d0)>
#set = affine_set<(d0)[s0] : (d0 - s0 >= 0, d0 == 0)>
"builtin.module"() <{sym_name = "outer"}> ({
  %0:3 = "x.source"() <{inherent = 1 : i64}> : () -> (i1, i8, f32) loc(#loc1)
  "x.regions"(%0#1, %0#2) ({
  ^bb0(%arg0: i32 loc("a.c":3:4 to 5:6)):
    "x.branch"(%arg0)[^bb1, ^bb1] : (i32) -> () loc(#loc9)
  ^bb1:  // 2 preds: ^bb0, ^bb0
    "x.end"() : () -> () loc(#loc10)
  }, {
  }) : (i8, f32) -> () loc(#loc8)
}) {x.affine = [#map, #set], x.elements = [dense<1> : tensor<2x2xi8>, dense<[[1.500000e+00], [2.500000e+00]]> : tensor<2x1xf16>, dense<[true, false]> : vector<2xi1>, dense<[(1,2), (3,4)]> : tensor<2xcomplex<i8>>, dense<["a", "b"]> : tensor<2x!x.text>, dense<[1, 2]> : tensor<2xi8>, sparse<[[0, 1]], 5> : tensor<2x2xi32>, dense_resource<blob> : tensor<2xi32>, array<i1: true>, array<i64>, array<f32: 1.500000e+00, 2.000000e+00>], x.floats = [bf16, f16, tf32, f32, f64, f80, f128, f4E2M1FN, f6E2M3FN, f6E3M2FN, f8E3M4, f8E4M3, f8E4M3FN, f8E4M3FNUZ, f8E4M3B11FNUZ, f8E5M2, f8E5M2FNUZ, f8E8M0FNU], x.integers = [i0, si7, ui128, index], x.numbers = [true, -3 : i8, 255 : ui8, 7 : index, 170141183460469231731687303715884105727 : i128, 1.000000e-01 : f32, -0.000000e+00, 0x7FC00001 : f32, 1.000000e+300], x.others = [unit, "a\0A\22\FF", "typed" : i8, @f, @"two words"::@g, {flag, "odd key" = 1 : i64}, #x.opaque<1> : i32, #distinct, #distinct1], x.shaped = [vector<2x[4]xi1>, tensor<*xi8>, tensor<?x2xf32, "rows">, memref<*xf32, 3>, memref<2x3xf32, strided<[?, 1], offset: 4>>, memref<2x3xi8, #map1, 1>], x.types = [complex<f32>, tuple<i1, none>, (i1, () -> ()) -> (i8, i8), !x.opaque<a -> "b">]} : () -> () loc(#loc)
#loc = loc(unknown)
#loc1 = loc("a.c":1:2)
#loc2 = loc("a.c":1:1)
#loc3 = loc("b.c":2:2)
#loc5 = loc("a.c":7:8)
#loc6 = loc("a.c":9:1)
#loc7 = loc("b.c":2:3)
#loc8 = loc(fused<"why">[#loc2, #loc3])
#loc9 = loc("name"(#loc5))
#loc10 = loc(callsite(#loc6 at #loc7))

{-#
  dialect_resources: {
    builtin: {
      blob: "0x040000000100000002000000"
    }
  }
#-}
