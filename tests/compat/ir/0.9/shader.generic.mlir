!float = !shader.scalar<float>
!uvec2 = !shader.vector<2 x uint>
"builtin.module"() ({
  "shader.func"() <{function_type = () -> (), sym_name = "example"}> ({
    %0 = "shader.constant"() <{value = #shader.components<0.5>}> : () -> !float
    %1 = "shader.constant"() <{value = #shader.components<255u, 65280u>}> : () -> !uvec2
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!int = !shader.scalar<int>
"builtin.module"() ({
  "shader.func"() <{function_type = () -> (), sym_name = "example"}> ({
    %0 = "shader.undefined"() : () -> !int
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!int = !shader.scalar<int>
!vec2 = !shader.vector<2 x float>
!vec3 = !shader.vector<3 x float>
"builtin.module"() ({
  "shader.func"() <{function_type = (!vec2, !int) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !vec2, %arg1: !int):
    %0 = "shader.construct"(%arg0, %arg1) : (!vec2, !int) -> !vec3
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!float = !shader.scalar<float>
!highp_float = !shader.scalar<float, highp>
"builtin.module"() ({
  "shader.func"() <{function_type = (!float) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !float):
    %0 = "shader.precision"(%arg0) : (!float) -> !highp_float
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!int = !shader.scalar<int>
"builtin.module"() ({
  "shader.func"() <{function_type = (!int) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !int):
    %0 = "shader.comma"(%arg0) : (!int) -> !int
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!vec2 = !shader.vector<2 x float>
"builtin.module"() ({
  "shader.func"() <{function_type = (!vec2) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !vec2):
    %0 = "shader.dfdx"(%arg0) : (!vec2) -> !vec2
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!vec2 = !shader.vector<2 x float>
"builtin.module"() ({
  "shader.func"() <{function_type = (!vec2) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !vec2):
    %0 = "shader.dfdy"(%arg0) : (!vec2) -> !vec2
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!vec2 = !shader.vector<2 x float>
"builtin.module"() ({
  "shader.func"() <{function_type = (!vec2) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !vec2):
    %0 = "shader.fwidth"(%arg0) : (!vec2) -> !vec2
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!float = !shader.scalar<float>
"builtin.module"() ({
  "shader.func"() <{function_type = () -> (), sym_name = "example"}> ({
    %0 = "shader.variable"() <{label = "sum"}> : () -> !shader.ref<!float>
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!float = !shader.scalar<float>
!highp_vec4 = !shader.vector<4 x float, highp>
"builtin.module"() ({
  "shader.global"() <{sym_name = "color", type = !shader.ref<!highp_vec4, output>}> : () -> ()
  "shader.global"() <{sym_name = "level", type = !shader.ref<!float>, value = #shader.components<15.0>}> : () -> ()
}) : () -> ()

// -----
!vec4 = !shader.vector<4 x float>
"builtin.module"() ({
  "shader.global"() <{sym_name = "color", type = !shader.ref<!vec4, output>}> : () -> ()
  "shader.invariant"() <{global = @color}> : () -> ()
  "shader.func"() <{function_type = () -> (), sym_name = "main"}> ({
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!uint = !shader.scalar<uint>
"builtin.module"() ({
  "shader.global"() <{sym_name = "frame", type = !shader.ref<!uint, uniform>}> : () -> ()
  "shader.func"() <{function_type = () -> (), sym_name = "main"}> ({
    %0 = "shader.address_of"() <{global = @frame}> : () -> !shader.ref<!uint, uniform>
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!float = !shader.scalar<float>
"builtin.module"() ({
  "shader.func"() <{function_type = (!shader.ref<!float, inout>) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !shader.ref<!float, inout>):
    %0 = "shader.load"(%arg0) : (!shader.ref<!float, inout>) -> !float
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!mat2x3 = !shader.matrix<2 x 3>
!vec3 = !shader.vector<3 x float>
"builtin.module"() ({
  "shader.func"() <{function_type = (!mat2x3) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !mat2x3):
    %0 = "shader.element"(%arg0) <{index = 1 : i64}> : (!mat2x3) -> !vec3
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!float = !shader.scalar<float>
!int = !shader.scalar<int>
"builtin.module"() ({
  "shader.func"() <{function_type = (!shader.array<4 x !float>, !int) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !shader.array<4 x !float>, %arg1: !int):
    %0 = "shader.index"(%arg0, %arg1) : (!shader.array<4 x !float>, !int) -> !float
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!float = !shader.scalar<float>
!Range = !shader.struct<"Range" {"low": !float}>
"builtin.module"() ({
  "shader.func"() <{function_type = (!Range) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !Range):
    %0 = "shader.field"(%arg0) <{member = "low"}> : (!Range) -> !float
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!vec3 = !shader.vector<3 x float>
"builtin.module"() ({
  "shader.func"() <{function_type = (!vec3) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !vec3):
    %0 = "shader.swizzle"(%arg0) <{letters = "zyx"}> : (!vec3) -> !vec3
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!float = !shader.scalar<float>
!int = !shader.scalar<int>
"builtin.module"() ({
  "shader.func"() <{function_type = (!shader.array<4 x !float>) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !shader.array<4 x !float>):
    %0 = "shader.array_length"(%arg0) : (!shader.array<4 x !float>) -> !int
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!highp_int = !shader.scalar<int, highp>
!int = !shader.scalar<int>
"builtin.module"() ({
  "shader.func"() <{function_type = (!int) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !int):
    %0 = "shader.variable"() <{label = "limit"}> : () -> !shader.ref<!highp_int, constant>
    "shader.initialize"(%0, %arg0) : (!shader.ref<!highp_int, constant>, !int) -> ()
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!float = !shader.scalar<float>
!highp_float = !shader.scalar<float, highp>
"builtin.module"() ({
  "shader.func"() <{function_type = (!shader.ref<!highp_float, inout>, !float) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !shader.ref<!highp_float, inout>, %arg1: !float):
    %0 = "shader.assign"(%arg0, %arg1) : (!shader.ref<!highp_float, inout>, !float) -> !highp_float
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!mat2 = !shader.matrix<2 x 2>
!vec2 = !shader.vector<2 x float>
"builtin.module"() ({
  "shader.func"() <{function_type = (!shader.ref<!vec2, inout>, !mat2) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !shader.ref<!vec2, inout>, %arg1: !mat2):
    %0 = "shader.compound_assign"(%arg0, %arg1) <{operation = 4 : i64}> : (!shader.ref<!vec2, inout>, !mat2) -> !vec2
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!int = !shader.scalar<int>
"builtin.module"() ({
  "shader.func"() <{function_type = (!shader.ref<!int, inout>) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !shader.ref<!int, inout>):
    %0 = "shader.increment"(%arg0) <{fixity = 1 : i64}> : (!shader.ref<!int, inout>) -> !int
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!int = !shader.scalar<int>
"builtin.module"() ({
  "shader.func"() <{function_type = (!shader.ref<!int, inout>) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !shader.ref<!int, inout>):
    %0 = "shader.decrement"(%arg0) <{fixity = 1 : i64}> : (!shader.ref<!int, inout>) -> !int
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!float = !shader.scalar<float>
"builtin.module"() ({
  "shader.func"() <{function_type = (!float, !shader.ref<!float, inout>) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !float, %arg1: !shader.ref<!float, inout>):
    %0 = "shader.modf"(%arg0, %arg1) : (!float, !shader.ref<!float, inout>) -> !float
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!highp_vec3 = !shader.vector<3 x float, highp>
"builtin.module"() ({
  "shader.func"() <{function_type = (!highp_vec3) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !highp_vec3):
    %0 = "shader.negate"(%arg0) : (!highp_vec3) -> !highp_vec3
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!ivec2 = !shader.vector<2 x int>
"builtin.module"() ({
  "shader.func"() <{function_type = (!ivec2) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !ivec2):
    %0 = "shader.bit_not"(%arg0) : (!ivec2) -> !ivec2
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!float = !shader.scalar<float>
!highp_vec3 = !shader.vector<3 x float, highp>
"builtin.module"() ({
  "shader.func"() <{function_type = (!highp_vec3, !float) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !highp_vec3, %arg1: !float):
    %0 = "shader.add"(%arg0, %arg1) : (!highp_vec3, !float) -> !highp_vec3
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!float = !shader.scalar<float>
!mat2 = !shader.matrix<2 x 2>
"builtin.module"() ({
  "shader.func"() <{function_type = (!float, !mat2) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !float, %arg1: !mat2):
    %0 = "shader.sub"(%arg0, %arg1) : (!float, !mat2) -> !mat2
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!highp_vec3 = !shader.vector<3 x float, highp>
"builtin.module"() ({
  "shader.func"() <{function_type = (!highp_vec3, !highp_vec3) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !highp_vec3, %arg1: !highp_vec3):
    %0 = "shader.mul"(%arg0, %arg1) : (!highp_vec3, !highp_vec3) -> !highp_vec3
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!int = !shader.scalar<int>
!ivec2 = !shader.vector<2 x int>
"builtin.module"() ({
  "shader.func"() <{function_type = (!ivec2, !int) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !ivec2, %arg1: !int):
    %0 = "shader.div"(%arg0, %arg1) : (!ivec2, !int) -> !ivec2
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!uint = !shader.scalar<uint>
"builtin.module"() ({
  "shader.func"() <{function_type = (!uint, !uint) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !uint, %arg1: !uint):
    %0 = "shader.rem"(%arg0, %arg1) : (!uint, !uint) -> !uint
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!ivec2 = !shader.vector<2 x int>
!uint = !shader.scalar<uint>
"builtin.module"() ({
  "shader.func"() <{function_type = (!ivec2, !uint) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !ivec2, %arg1: !uint):
    %0 = "shader.shift_left"(%arg0, %arg1) : (!ivec2, !uint) -> !ivec2
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!int = !shader.scalar<int>
!uint = !shader.scalar<uint>
"builtin.module"() ({
  "shader.func"() <{function_type = (!uint, !int) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !uint, %arg1: !int):
    %0 = "shader.shift_right"(%arg0, %arg1) : (!uint, !int) -> !uint
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!int = !shader.scalar<int>
!ivec2 = !shader.vector<2 x int>
"builtin.module"() ({
  "shader.func"() <{function_type = (!ivec2, !int) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !ivec2, %arg1: !int):
    %0 = "shader.bit_and"(%arg0, %arg1) : (!ivec2, !int) -> !ivec2
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!uint = !shader.scalar<uint>
"builtin.module"() ({
  "shader.func"() <{function_type = (!uint, !uint) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !uint, %arg1: !uint):
    %0 = "shader.bit_xor"(%arg0, %arg1) : (!uint, !uint) -> !uint
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!int = !shader.scalar<int>
!ivec2 = !shader.vector<2 x int>
"builtin.module"() ({
  "shader.func"() <{function_type = (!int, !ivec2) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !int, %arg1: !ivec2):
    %0 = "shader.bit_or"(%arg0, %arg1) : (!int, !ivec2) -> !ivec2
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!bool = !shader.scalar<bool>
!mat2 = !shader.matrix<2 x 2>
"builtin.module"() ({
  "shader.func"() <{function_type = (!mat2, !mat2) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !mat2, %arg1: !mat2):
    %0 = "shader.equal"(%arg0, %arg1) : (!mat2, !mat2) -> !bool
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!bool = !shader.scalar<bool>
!vec2 = !shader.vector<2 x float>
"builtin.module"() ({
  "shader.func"() <{function_type = (!vec2, !vec2) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !vec2, %arg1: !vec2):
    %0 = "shader.not_equal"(%arg0, %arg1) : (!vec2, !vec2) -> !bool
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!bvec2 = !shader.vector<2 x bool>
"builtin.module"() ({
  "shader.func"() <{function_type = (!bvec2, !bvec2) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !bvec2, %arg1: !bvec2):
    %0 = "shader.vector_equal"(%arg0, %arg1) : (!bvec2, !bvec2) -> !bvec2
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!bvec3 = !shader.vector<3 x bool>
!highp_vec3 = !shader.vector<3 x float, highp>
"builtin.module"() ({
  "shader.func"() <{function_type = (!highp_vec3, !highp_vec3) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !highp_vec3, %arg1: !highp_vec3):
    %0 = "shader.vector_not_equal"(%arg0, %arg1) : (!highp_vec3, !highp_vec3) -> !bvec3
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!bool = !shader.scalar<bool>
!float = !shader.scalar<float>
"builtin.module"() ({
  "shader.func"() <{function_type = (!float, !float) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !float, %arg1: !float):
    %0 = "shader.less"(%arg0, %arg1) : (!float, !float) -> !bool
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!bvec2 = !shader.vector<2 x bool>
!ivec2 = !shader.vector<2 x int>
"builtin.module"() ({
  "shader.func"() <{function_type = (!ivec2, !ivec2) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !ivec2, %arg1: !ivec2):
    %0 = "shader.greater"(%arg0, %arg1) : (!ivec2, !ivec2) -> !bvec2
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!bool = !shader.scalar<bool>
!uint = !shader.scalar<uint>
"builtin.module"() ({
  "shader.func"() <{function_type = (!uint, !uint) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !uint, %arg1: !uint):
    %0 = "shader.less_equal"(%arg0, %arg1) : (!uint, !uint) -> !bool
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!bvec2 = !shader.vector<2 x bool>
!vec2 = !shader.vector<2 x float>
"builtin.module"() ({
  "shader.func"() <{function_type = (!vec2, !vec2) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !vec2, %arg1: !vec2):
    %0 = "shader.greater_equal"(%arg0, %arg1) : (!vec2, !vec2) -> !bvec2
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!bool = !shader.scalar<bool>
"builtin.module"() ({
  "shader.func"() <{function_type = (!bool) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !bool):
    %0 = "shader.logical_not"(%arg0) : (!bool) -> !bool
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!bvec2 = !shader.vector<2 x bool>
"builtin.module"() ({
  "shader.func"() <{function_type = (!bvec2) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !bvec2):
    %0 = "shader.vector_not"(%arg0) : (!bvec2) -> !bvec2
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!bool = !shader.scalar<bool>
"builtin.module"() ({
  "shader.func"() <{function_type = (!bool, !bool) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !bool, %arg1: !bool):
    %0 = "shader.logical_xor"(%arg0, %arg1) : (!bool, !bool) -> !bool
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!bool = !shader.scalar<bool>
!bvec2 = !shader.vector<2 x bool>
"builtin.module"() ({
  "shader.func"() <{function_type = (!bvec2) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !bvec2):
    %0 = "shader.any"(%arg0) : (!bvec2) -> !bool
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!bool = !shader.scalar<bool>
!bvec2 = !shader.vector<2 x bool>
"builtin.module"() ({
  "shader.func"() <{function_type = (!bvec2) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !bvec2):
    %0 = "shader.all"(%arg0) : (!bvec2) -> !bool
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!float = !shader.scalar<float>
!highp_vec3 = !shader.vector<3 x float, highp>
"builtin.module"() ({
  "shader.func"() <{function_type = (!highp_vec3, !float) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !highp_vec3, %arg1: !float):
    %0 = "shader.vector_times_scalar"(%arg0, %arg1) : (!highp_vec3, !float) -> !highp_vec3
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!float = !shader.scalar<float>
!mat2 = !shader.matrix<2 x 2>
"builtin.module"() ({
  "shader.func"() <{function_type = (!mat2, !float) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !mat2, %arg1: !float):
    %0 = "shader.matrix_times_scalar"(%arg0, %arg1) : (!mat2, !float) -> !mat2
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!highp_vec2 = !shader.vector<2 x float, highp>
!highp_vec3 = !shader.vector<3 x float, highp>
!mat2x3 = !shader.matrix<2 x 3>
"builtin.module"() ({
  "shader.func"() <{function_type = (!highp_vec3, !mat2x3) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !highp_vec3, %arg1: !mat2x3):
    %0 = "shader.vector_times_matrix"(%arg0, %arg1) : (!highp_vec3, !mat2x3) -> !highp_vec2
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!mat2x3 = !shader.matrix<2 x 3>
!vec2 = !shader.vector<2 x float>
!vec3 = !shader.vector<3 x float>
"builtin.module"() ({
  "shader.func"() <{function_type = (!mat2x3, !vec2) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !mat2x3, %arg1: !vec2):
    %0 = "shader.matrix_times_vector"(%arg0, %arg1) : (!mat2x3, !vec2) -> !vec3
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!mat2 = !shader.matrix<2 x 2>
!mat2x3 = !shader.matrix<2 x 3>
"builtin.module"() ({
  "shader.func"() <{function_type = (!mat2x3, !mat2) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !mat2x3, %arg1: !mat2):
    %0 = "shader.matrix_times_matrix"(%arg0, %arg1) : (!mat2x3, !mat2) -> !mat2x3
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!highp_mat2x3 = !shader.matrix<2 x 3, highp>
!highp_vec3 = !shader.vector<3 x float, highp>
!vec2 = !shader.vector<2 x float>
"builtin.module"() ({
  "shader.func"() <{function_type = (!highp_vec3, !vec2) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !highp_vec3, %arg1: !vec2):
    %0 = "shader.outer_product"(%arg0, %arg1) : (!highp_vec3, !vec2) -> !highp_mat2x3
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!mat2x3 = !shader.matrix<2 x 3>
!mat3x2 = !shader.matrix<3 x 2>
"builtin.module"() ({
  "shader.func"() <{function_type = (!mat2x3) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !mat2x3):
    %0 = "shader.transpose"(%arg0) : (!mat2x3) -> !mat3x2
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!float = !shader.scalar<float>
!mat2 = !shader.matrix<2 x 2>
"builtin.module"() ({
  "shader.func"() <{function_type = (!mat2) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !mat2):
    %0 = "shader.determinant"(%arg0) : (!mat2) -> !float
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!mat2 = !shader.matrix<2 x 2>
"builtin.module"() ({
  "shader.func"() <{function_type = (!mat2) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !mat2):
    %0 = "shader.inverse"(%arg0) : (!mat2) -> !mat2
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!highp_vec3 = !shader.vector<3 x float, highp>
"builtin.module"() ({
  "shader.func"() <{function_type = (!highp_vec3) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !highp_vec3):
    %0 = "shader.radians"(%arg0) : (!highp_vec3) -> !highp_vec3
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!highp_vec3 = !shader.vector<3 x float, highp>
"builtin.module"() ({
  "shader.func"() <{function_type = (!highp_vec3) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !highp_vec3):
    %0 = "shader.degrees"(%arg0) : (!highp_vec3) -> !highp_vec3
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!highp_vec3 = !shader.vector<3 x float, highp>
"builtin.module"() ({
  "shader.func"() <{function_type = (!highp_vec3) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !highp_vec3):
    %0 = "shader.sin"(%arg0) : (!highp_vec3) -> !highp_vec3
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!highp_vec3 = !shader.vector<3 x float, highp>
"builtin.module"() ({
  "shader.func"() <{function_type = (!highp_vec3) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !highp_vec3):
    %0 = "shader.cos"(%arg0) : (!highp_vec3) -> !highp_vec3
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!highp_vec3 = !shader.vector<3 x float, highp>
"builtin.module"() ({
  "shader.func"() <{function_type = (!highp_vec3) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !highp_vec3):
    %0 = "shader.tan"(%arg0) : (!highp_vec3) -> !highp_vec3
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!highp_vec3 = !shader.vector<3 x float, highp>
"builtin.module"() ({
  "shader.func"() <{function_type = (!highp_vec3) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !highp_vec3):
    %0 = "shader.asin"(%arg0) : (!highp_vec3) -> !highp_vec3
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!highp_vec3 = !shader.vector<3 x float, highp>
"builtin.module"() ({
  "shader.func"() <{function_type = (!highp_vec3) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !highp_vec3):
    %0 = "shader.acos"(%arg0) : (!highp_vec3) -> !highp_vec3
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!highp_vec3 = !shader.vector<3 x float, highp>
"builtin.module"() ({
  "shader.func"() <{function_type = (!highp_vec3) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !highp_vec3):
    %0 = "shader.atan"(%arg0) : (!highp_vec3) -> !highp_vec3
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!vec2 = !shader.vector<2 x float>
"builtin.module"() ({
  "shader.func"() <{function_type = (!vec2, !vec2) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !vec2, %arg1: !vec2):
    %0 = "shader.atan2"(%arg0, %arg1) : (!vec2, !vec2) -> !vec2
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!highp_vec3 = !shader.vector<3 x float, highp>
"builtin.module"() ({
  "shader.func"() <{function_type = (!highp_vec3) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !highp_vec3):
    %0 = "shader.sinh"(%arg0) : (!highp_vec3) -> !highp_vec3
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!highp_vec3 = !shader.vector<3 x float, highp>
"builtin.module"() ({
  "shader.func"() <{function_type = (!highp_vec3) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !highp_vec3):
    %0 = "shader.cosh"(%arg0) : (!highp_vec3) -> !highp_vec3
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!highp_vec3 = !shader.vector<3 x float, highp>
"builtin.module"() ({
  "shader.func"() <{function_type = (!highp_vec3) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !highp_vec3):
    %0 = "shader.tanh"(%arg0) : (!highp_vec3) -> !highp_vec3
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!highp_vec3 = !shader.vector<3 x float, highp>
"builtin.module"() ({
  "shader.func"() <{function_type = (!highp_vec3) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !highp_vec3):
    %0 = "shader.asinh"(%arg0) : (!highp_vec3) -> !highp_vec3
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!highp_vec3 = !shader.vector<3 x float, highp>
"builtin.module"() ({
  "shader.func"() <{function_type = (!highp_vec3) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !highp_vec3):
    %0 = "shader.acosh"(%arg0) : (!highp_vec3) -> !highp_vec3
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!highp_vec3 = !shader.vector<3 x float, highp>
"builtin.module"() ({
  "shader.func"() <{function_type = (!highp_vec3) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !highp_vec3):
    %0 = "shader.atanh"(%arg0) : (!highp_vec3) -> !highp_vec3
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!vec2 = !shader.vector<2 x float>
"builtin.module"() ({
  "shader.func"() <{function_type = (!vec2, !vec2) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !vec2, %arg1: !vec2):
    %0 = "shader.pow"(%arg0, %arg1) : (!vec2, !vec2) -> !vec2
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!highp_vec3 = !shader.vector<3 x float, highp>
"builtin.module"() ({
  "shader.func"() <{function_type = (!highp_vec3) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !highp_vec3):
    %0 = "shader.exp"(%arg0) : (!highp_vec3) -> !highp_vec3
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!highp_vec3 = !shader.vector<3 x float, highp>
"builtin.module"() ({
  "shader.func"() <{function_type = (!highp_vec3) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !highp_vec3):
    %0 = "shader.log"(%arg0) : (!highp_vec3) -> !highp_vec3
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!highp_vec3 = !shader.vector<3 x float, highp>
"builtin.module"() ({
  "shader.func"() <{function_type = (!highp_vec3) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !highp_vec3):
    %0 = "shader.exp2"(%arg0) : (!highp_vec3) -> !highp_vec3
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!highp_vec3 = !shader.vector<3 x float, highp>
"builtin.module"() ({
  "shader.func"() <{function_type = (!highp_vec3) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !highp_vec3):
    %0 = "shader.log2"(%arg0) : (!highp_vec3) -> !highp_vec3
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!highp_vec3 = !shader.vector<3 x float, highp>
"builtin.module"() ({
  "shader.func"() <{function_type = (!highp_vec3) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !highp_vec3):
    %0 = "shader.sqrt"(%arg0) : (!highp_vec3) -> !highp_vec3
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!highp_vec3 = !shader.vector<3 x float, highp>
"builtin.module"() ({
  "shader.func"() <{function_type = (!highp_vec3) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !highp_vec3):
    %0 = "shader.inverse_sqrt"(%arg0) : (!highp_vec3) -> !highp_vec3
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!ivec2 = !shader.vector<2 x int>
"builtin.module"() ({
  "shader.func"() <{function_type = (!ivec2) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !ivec2):
    %0 = "shader.abs"(%arg0) : (!ivec2) -> !ivec2
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!highp_vec3 = !shader.vector<3 x float, highp>
"builtin.module"() ({
  "shader.func"() <{function_type = (!highp_vec3) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !highp_vec3):
    %0 = "shader.sign"(%arg0) : (!highp_vec3) -> !highp_vec3
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!highp_vec3 = !shader.vector<3 x float, highp>
"builtin.module"() ({
  "shader.func"() <{function_type = (!highp_vec3) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !highp_vec3):
    %0 = "shader.floor"(%arg0) : (!highp_vec3) -> !highp_vec3
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!highp_vec3 = !shader.vector<3 x float, highp>
"builtin.module"() ({
  "shader.func"() <{function_type = (!highp_vec3) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !highp_vec3):
    %0 = "shader.trunc"(%arg0) : (!highp_vec3) -> !highp_vec3
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!highp_vec3 = !shader.vector<3 x float, highp>
"builtin.module"() ({
  "shader.func"() <{function_type = (!highp_vec3) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !highp_vec3):
    %0 = "shader.round"(%arg0) : (!highp_vec3) -> !highp_vec3
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!highp_vec3 = !shader.vector<3 x float, highp>
"builtin.module"() ({
  "shader.func"() <{function_type = (!highp_vec3) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !highp_vec3):
    %0 = "shader.round_even"(%arg0) : (!highp_vec3) -> !highp_vec3
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!highp_vec3 = !shader.vector<3 x float, highp>
"builtin.module"() ({
  "shader.func"() <{function_type = (!highp_vec3) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !highp_vec3):
    %0 = "shader.ceil"(%arg0) : (!highp_vec3) -> !highp_vec3
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!highp_vec3 = !shader.vector<3 x float, highp>
"builtin.module"() ({
  "shader.func"() <{function_type = (!highp_vec3) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !highp_vec3):
    %0 = "shader.fract"(%arg0) : (!highp_vec3) -> !highp_vec3
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!float = !shader.scalar<float>
!highp_vec3 = !shader.vector<3 x float, highp>
"builtin.module"() ({
  "shader.func"() <{function_type = (!highp_vec3, !float) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !highp_vec3, %arg1: !float):
    %0 = "shader.mod"(%arg0, %arg1) : (!highp_vec3, !float) -> !highp_vec3
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!int = !shader.scalar<int>
!ivec2 = !shader.vector<2 x int>
"builtin.module"() ({
  "shader.func"() <{function_type = (!ivec2, !int) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !ivec2, %arg1: !int):
    %0 = "shader.min"(%arg0, %arg1) : (!ivec2, !int) -> !ivec2
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!vec2 = !shader.vector<2 x float>
"builtin.module"() ({
  "shader.func"() <{function_type = (!vec2, !vec2) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !vec2, %arg1: !vec2):
    %0 = "shader.max"(%arg0, %arg1) : (!vec2, !vec2) -> !vec2
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!float = !shader.scalar<float>
!highp_vec3 = !shader.vector<3 x float, highp>
"builtin.module"() ({
  "shader.func"() <{function_type = (!highp_vec3, !float, !float) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !highp_vec3, %arg1: !float, %arg2: !float):
    %0 = "shader.clamp"(%arg0, %arg1, %arg2) : (!highp_vec3, !float, !float) -> !highp_vec3
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!float = !shader.scalar<float>
!vec2 = !shader.vector<2 x float>
"builtin.module"() ({
  "shader.func"() <{function_type = (!vec2, !vec2, !float) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !vec2, %arg1: !vec2, %arg2: !float):
    %0 = "shader.mix"(%arg0, %arg1, %arg2) : (!vec2, !vec2, !float) -> !vec2
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!float = !shader.scalar<float>
!highp_vec3 = !shader.vector<3 x float, highp>
"builtin.module"() ({
  "shader.func"() <{function_type = (!float, !highp_vec3) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !float, %arg1: !highp_vec3):
    %0 = "shader.step"(%arg0, %arg1) : (!float, !highp_vec3) -> !highp_vec3
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!float = !shader.scalar<float>
!highp_vec3 = !shader.vector<3 x float, highp>
"builtin.module"() ({
  "shader.func"() <{function_type = (!float, !float, !highp_vec3) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !float, %arg1: !float, %arg2: !highp_vec3):
    %0 = "shader.smoothstep"(%arg0, %arg1, %arg2) : (!float, !float, !highp_vec3) -> !highp_vec3
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!bvec3 = !shader.vector<3 x bool>
!highp_vec3 = !shader.vector<3 x float, highp>
"builtin.module"() ({
  "shader.func"() <{function_type = (!highp_vec3) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !highp_vec3):
    %0 = "shader.is_nan"(%arg0) : (!highp_vec3) -> !bvec3
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!bvec3 = !shader.vector<3 x bool>
!highp_vec3 = !shader.vector<3 x float, highp>
"builtin.module"() ({
  "shader.func"() <{function_type = (!highp_vec3) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !highp_vec3):
    %0 = "shader.is_inf"(%arg0) : (!highp_vec3) -> !bvec3
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!ivec2 = !shader.vector<2 x int>
!vec2 = !shader.vector<2 x float>
"builtin.module"() ({
  "shader.func"() <{function_type = (!vec2) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !vec2):
    %0 = "shader.float_bits_to_int"(%arg0) : (!vec2) -> !ivec2
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!float = !shader.scalar<float>
!uint = !shader.scalar<uint>
"builtin.module"() ({
  "shader.func"() <{function_type = (!float) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !float):
    %0 = "shader.float_bits_to_uint"(%arg0) : (!float) -> !uint
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!ivec2 = !shader.vector<2 x int>
!vec2 = !shader.vector<2 x float>
"builtin.module"() ({
  "shader.func"() <{function_type = (!ivec2) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !ivec2):
    %0 = "shader.int_bits_to_float"(%arg0) : (!ivec2) -> !vec2
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!float = !shader.scalar<float>
!uint = !shader.scalar<uint>
"builtin.module"() ({
  "shader.func"() <{function_type = (!uint) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !uint):
    %0 = "shader.uint_bits_to_float"(%arg0) : (!uint) -> !float
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!uint = !shader.scalar<uint>
!vec2 = !shader.vector<2 x float>
"builtin.module"() ({
  "shader.func"() <{function_type = (!vec2) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !vec2):
    %0 = "shader.pack_snorm"(%arg0) : (!vec2) -> !uint
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!uint = !shader.scalar<uint>
!vec2 = !shader.vector<2 x float>
"builtin.module"() ({
  "shader.func"() <{function_type = (!uint) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !uint):
    %0 = "shader.unpack_snorm"(%arg0) : (!uint) -> !vec2
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!uint = !shader.scalar<uint>
!vec2 = !shader.vector<2 x float>
"builtin.module"() ({
  "shader.func"() <{function_type = (!vec2) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !vec2):
    %0 = "shader.pack_unorm"(%arg0) : (!vec2) -> !uint
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!uint = !shader.scalar<uint>
!vec2 = !shader.vector<2 x float>
"builtin.module"() ({
  "shader.func"() <{function_type = (!uint) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !uint):
    %0 = "shader.unpack_unorm"(%arg0) : (!uint) -> !vec2
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!uint = !shader.scalar<uint>
!vec2 = !shader.vector<2 x float>
"builtin.module"() ({
  "shader.func"() <{function_type = (!vec2) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !vec2):
    %0 = "shader.pack_half"(%arg0) : (!vec2) -> !uint
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!uint = !shader.scalar<uint>
!vec2 = !shader.vector<2 x float>
"builtin.module"() ({
  "shader.func"() <{function_type = (!uint) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !uint):
    %0 = "shader.unpack_half"(%arg0) : (!uint) -> !vec2
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!highp_float = !shader.scalar<float, highp>
!highp_vec3 = !shader.vector<3 x float, highp>
"builtin.module"() ({
  "shader.func"() <{function_type = (!highp_vec3) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !highp_vec3):
    %0 = "shader.length"(%arg0) : (!highp_vec3) -> !highp_float
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!float = !shader.scalar<float>
!vec2 = !shader.vector<2 x float>
"builtin.module"() ({
  "shader.func"() <{function_type = (!vec2, !vec2) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !vec2, %arg1: !vec2):
    %0 = "shader.distance"(%arg0, %arg1) : (!vec2, !vec2) -> !float
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!highp_float = !shader.scalar<float, highp>
!highp_vec3 = !shader.vector<3 x float, highp>
"builtin.module"() ({
  "shader.func"() <{function_type = (!highp_vec3, !highp_vec3) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !highp_vec3, %arg1: !highp_vec3):
    %0 = "shader.dot"(%arg0, %arg1) : (!highp_vec3, !highp_vec3) -> !highp_float
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!highp_vec3 = !shader.vector<3 x float, highp>
"builtin.module"() ({
  "shader.func"() <{function_type = (!highp_vec3, !highp_vec3) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !highp_vec3, %arg1: !highp_vec3):
    %0 = "shader.cross"(%arg0, %arg1) : (!highp_vec3, !highp_vec3) -> !highp_vec3
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!highp_vec3 = !shader.vector<3 x float, highp>
"builtin.module"() ({
  "shader.func"() <{function_type = (!highp_vec3) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !highp_vec3):
    %0 = "shader.normalize"(%arg0) : (!highp_vec3) -> !highp_vec3
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!vec2 = !shader.vector<2 x float>
"builtin.module"() ({
  "shader.func"() <{function_type = (!vec2, !vec2, !vec2) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !vec2, %arg1: !vec2, %arg2: !vec2):
    %0 = "shader.face_forward"(%arg0, %arg1, %arg2) : (!vec2, !vec2, !vec2) -> !vec2
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!highp_vec3 = !shader.vector<3 x float, highp>
"builtin.module"() ({
  "shader.func"() <{function_type = (!highp_vec3, !highp_vec3) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !highp_vec3, %arg1: !highp_vec3):
    %0 = "shader.reflect"(%arg0, %arg1) : (!highp_vec3, !highp_vec3) -> !highp_vec3
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!float = !shader.scalar<float>
!highp_vec3 = !shader.vector<3 x float, highp>
"builtin.module"() ({
  "shader.func"() <{function_type = (!highp_vec3, !highp_vec3, !float) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !highp_vec3, %arg1: !highp_vec3, %arg2: !float):
    %0 = "shader.refract"(%arg0, %arg1, %arg2) : (!highp_vec3, !highp_vec3, !float) -> !highp_vec3
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!int = !shader.scalar<int>
"builtin.module"() ({
  "shader.func"() <{function_type = (!int) -> !int, sym_name = "same"}> ({
  ^bb0(%arg0: !int):
    "shader.yield"(%arg0) : (!int) -> ()
  }) : () -> ()
}) : () -> ()

// -----
!int = !shader.scalar<int>
"builtin.module"() ({
  "shader.func"() <{function_type = () -> (), sym_name = "example"}> ({
    "shader.sequence"() ({
      %0 = "shader.variable"() <{label = "inner"}> : () -> !shader.ref<!int>
      "shader.yield"() : () -> ()
    }) : () -> ()
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!bool = !shader.scalar<bool>
!int = !shader.scalar<int>
"builtin.module"() ({
  "shader.func"() <{function_type = (!bool) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !bool):
    %0 = "shader.if"(%arg0) ({
      %2 = "shader.constant"() <{value = #shader.components<-1>}> : () -> !int
      "shader.yield"(%2) : (!int) -> ()
    }, {
      %1 = "shader.constant"() <{value = #shader.components<1>}> : () -> !int
      "shader.yield"(%1) : (!int) -> ()
    }) : (!bool) -> !int
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!bool = !shader.scalar<bool>
"builtin.module"() ({
  "shader.func"() <{function_type = (!bool) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !bool):
    %0 = "shader.logical_and"(%arg0) ({
      %1 = "shader.constant"() <{value = #shader.components<true>}> : () -> !bool
      "shader.yield"(%1) : (!bool) -> ()
    }) : (!bool) -> !bool
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!bool = !shader.scalar<bool>
"builtin.module"() ({
  "shader.func"() <{function_type = (!bool) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !bool):
    %0 = "shader.logical_or"(%arg0) ({
      %1 = "shader.constant"() <{value = #shader.components<true>}> : () -> !bool
      "shader.yield"(%1) : (!bool) -> ()
    }) : (!bool) -> !bool
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!bool = !shader.scalar<bool>
!int = !shader.scalar<int>
"builtin.module"() ({
  "shader.func"() <{function_type = () -> (), sym_name = "example"}> ({
    %0 = "shader.variable"() <{label = "i"}> : () -> !shader.ref<!int>
    %1 = "shader.constant"() <{value = #shader.components<0>}> : () -> !int
    %2 = "shader.constant"() <{value = #shader.components<4>}> : () -> !int
    "shader.loop"() <{kind = 0 : i64, unroll}> ({
      "shader.initialize"(%0, %1) : (!shader.ref<!int>, !int) -> ()
      "shader.yield"() : () -> ()
    }, {
      %4 = "shader.load"(%0) : (!shader.ref<!int>) -> !int
      %5 = "shader.less"(%4, %2) : (!int, !int) -> !bool
      "shader.yield"(%5) : (!bool) -> ()
    }, {
      %3 = "shader.increment"(%0) <{fixity = 0 : i64}> : (!shader.ref<!int>) -> !int
      "shader.yield"() : () -> ()
    }, {
      "shader.yield"() : () -> ()
    }) : () -> ()
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!int = !shader.scalar<int>
"builtin.module"() ({
  "shader.func"() <{function_type = (!int) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !int):
    "shader.switch"(%arg0) ({
      "shader.case"() <{label = #shader.components<1>}> ({
        "shader.break"() : () -> ()
        "shader.yield"() : () -> ()
      }) : () -> ()
      "shader.case"() ({
        "shader.discard"() : () -> ()
        "shader.yield"() : () -> ()
      }) : () -> ()
      "shader.yield"() : () -> ()
    }) : (!int) -> ()
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!uint = !shader.scalar<uint>
"builtin.module"() ({
  "shader.func"() <{function_type = (!uint) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !uint):
    "shader.switch"(%arg0) ({
      "shader.case"() <{label = #shader.components<2u>}> ({
        "shader.yield"() : () -> ()
      }) : () -> ()
      "shader.case"() <{label = #shader.components<3u>}> ({
        "shader.discard"() : () -> ()
        "shader.yield"() : () -> ()
      }) : () -> ()
      "shader.yield"() : () -> ()
    }) : (!uint) -> ()
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
"builtin.module"() ({
  "shader.func"() <{function_type = () -> (), sym_name = "example"}> ({
    "shader.loop"() <{kind = 1 : i64}> ({
    }, {
    }, {
    }, {
      "shader.break"() : () -> ()
      "shader.yield"() : () -> ()
    }) : () -> ()
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!bool = !shader.scalar<bool>
"builtin.module"() ({
  "shader.func"() <{function_type = () -> (), sym_name = "example"}> ({
    "shader.loop"() <{kind = 2 : i64}> ({
    }, {
      %0 = "shader.constant"() <{value = #shader.components<false>}> : () -> !bool
      "shader.yield"(%0) : (!bool) -> ()
    }, {
    }, {
      "shader.continue"() : () -> ()
      "shader.yield"() : () -> ()
    }) : () -> ()
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!bool = !shader.scalar<bool>
!int = !shader.scalar<int>
"builtin.module"() ({
  "shader.func"() <{function_type = (!bool, !int, !int) -> !int, sym_name = "first"}> ({
  ^bb0(%arg0: !bool, %arg1: !int, %arg2: !int):
    "shader.if"(%arg0) ({
      "shader.return"(%arg1) : (!int) -> ()
      "shader.yield"() : () -> ()
    }, {
    }) : (!bool) -> ()
    "shader.yield"(%arg2) : (!int) -> ()
  }) : () -> ()
}) : () -> ()

// -----
!bool = !shader.scalar<bool>
"builtin.module"() ({
  "shader.func"() <{function_type = (!bool) -> (), sym_name = "example"}> ({
  ^bb0(%arg0: !bool):
    "shader.if"(%arg0) ({
      "shader.discard"() : () -> ()
      "shader.yield"() : () -> ()
    }, {
    }) : (!bool) -> ()
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!float = !shader.scalar<float>
!int = !shader.scalar<int>
!vec2 = !shader.vector<2 x float>
"builtin.module"() ({
  "shader.func"() <{function_type = (!vec2) -> !float, sym_name = "noise", sym_visibility = "private"}> ({
  }) : () -> ()
  "shader.func"() <{function_type = (!shader.ref<!int, inout>) -> (), sym_name = "bump"}> ({
  ^bb0(%arg0: !shader.ref<!int, inout>):
    %0 = "shader.increment"(%arg0) <{fixity = 0 : i64}> : (!shader.ref<!int, inout>) -> !int
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!float = !shader.scalar<float>
"builtin.module"() ({
  "shader.func"() <{function_type = (!float) -> !float, sym_name = "noise", sym_visibility = "private"}> ({
  }) : () -> ()
  "shader.func"() <{function_type = (!float) -> (), sym_name = "main"}> ({
  ^bb0(%arg0: !float):
    %0 = "shader.call"(%arg0) <{callee = @noise}> : (!float) -> !float
    "shader.yield"() : () -> ()
  }) : () -> ()
}) : () -> ()

// -----
!int = !shader.scalar<int>
!Scene = !shader.block<"Scene" {"count": !int}>
"builtin.module"() ({
  "shader.global"() <{sym_name = "scene", type = !shader.ref<!Scene, uniform>}> : () -> ()
}) : () -> ()
