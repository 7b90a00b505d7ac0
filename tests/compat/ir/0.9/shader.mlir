!float = !shader.scalar<float>
!uvec2 = !shader.vector<2 x uint>
module {
  shader.func @example() {
    %cst = shader.constant <0.5> : !float
    %cst_0 = shader.constant <255u, 65280u> : !uvec2
  }
}

// -----
!int = !shader.scalar<int>
module {
  shader.func @example() {
    %0 = shader.undefined : !int
  }
}

// -----
!int = !shader.scalar<int>
!vec2 = !shader.vector<2 x float>
!vec3 = !shader.vector<3 x float>
module {
  shader.func @example(%arg0: !vec2, %arg1: !int) {
    %0 = shader.construct(%arg0, %arg1) : (!vec2, !int) -> !vec3
  }
}

// -----
!float = !shader.scalar<float>
!highp_float = !shader.scalar<float, highp>
module {
  shader.func @example(%arg0: !float) {
    %0 = shader.precision %arg0 : !float to !highp_float
  }
}

// -----
!int = !shader.scalar<int>
module {
  shader.func @example(%arg0: !int) {
    %0 = shader.comma %arg0 : !int
  }
}

// -----
!vec2 = !shader.vector<2 x float>
module {
  shader.func @example(%arg0: !vec2) {
    %0 = shader.dfdx %arg0 : !vec2
  }
}

// -----
!vec2 = !shader.vector<2 x float>
module {
  shader.func @example(%arg0: !vec2) {
    %0 = shader.dfdy %arg0 : !vec2
  }
}

// -----
!vec2 = !shader.vector<2 x float>
module {
  shader.func @example(%arg0: !vec2) {
    %0 = shader.fwidth %arg0 : !vec2
  }
}

// -----
!float = !shader.scalar<float>
module {
  shader.func @example() {
    %sum = shader.variable "sum" : !shader.ref<!float>
  }
}

// -----
!float = !shader.scalar<float>
!highp_vec4 = !shader.vector<4 x float, highp>
module {
  shader.global @color : !shader.ref<!highp_vec4, output>
  shader.global @level : !shader.ref<!float> = <15.0>
}

// -----
!vec4 = !shader.vector<4 x float>
module {
  shader.global @color : !shader.ref<!vec4, output>
  shader.invariant @color
  shader.func @main() {
  }
}

// -----
!uint = !shader.scalar<uint>
module {
  shader.global @frame : !shader.ref<!uint, uniform>
  shader.func @main() {
    %frame = shader.address_of @frame : !shader.ref<!uint, uniform>
  }
}

// -----
!float = !shader.scalar<float>
module {
  shader.func @example(%arg0: !shader.ref<!float, inout>) {
    %0 = shader.load %arg0 : !shader.ref<!float, inout>
  }
}

// -----
!mat2x3 = !shader.matrix<2 x 3>
module {
  shader.func @example(%arg0: !mat2x3) {
    %0 = shader.element %arg0[1] : !mat2x3
  }
}

// -----
!float = !shader.scalar<float>
!int = !shader.scalar<int>
module {
  shader.func @example(%arg0: !shader.array<4 x !float>, %arg1: !int) {
    %0 = shader.index %arg0[%arg1] : !shader.array<4 x !float>, !int
  }
}

// -----
!float = !shader.scalar<float>
!Range = !shader.struct<"Range" {"low": !float}>
module {
  shader.func @example(%arg0: !Range) {
    %0 = shader.field %arg0["low"] : !Range
  }
}

// -----
!vec3 = !shader.vector<3 x float>
module {
  shader.func @example(%arg0: !vec3) {
    %0 = shader.swizzle %arg0["zyx"] : !vec3
  }
}

// -----
!float = !shader.scalar<float>
module {
  shader.func @example(%arg0: !shader.array<4 x !float>) {
    %0 = shader.array_length %arg0 : !shader.array<4 x !float>
  }
}

// -----
!highp_int = !shader.scalar<int, highp>
!int = !shader.scalar<int>
module {
  shader.func @example(%arg0: !int) {
    %limit = shader.variable "limit" : !shader.ref<!highp_int, constant>
    shader.initialize %limit, %arg0 : !shader.ref<!highp_int, constant>, !int
  }
}

// -----
!float = !shader.scalar<float>
!highp_float = !shader.scalar<float, highp>
module {
  shader.func @example(%arg0: !shader.ref<!highp_float, inout>, %arg1: !float) {
    %0 = shader.assign %arg0, %arg1 : !shader.ref<!highp_float, inout>, !float
  }
}

// -----
!mat2 = !shader.matrix<2 x 2>
!vec2 = !shader.vector<2 x float>
module {
  shader.func @example(%arg0: !shader.ref<!vec2, inout>, %arg1: !mat2) {
    %0 = shader.compound_assign vector_times_matrix %arg0, %arg1 : !shader.ref<!vec2, inout>, !mat2
  }
}

// -----
!int = !shader.scalar<int>
module {
  shader.func @example(%arg0: !shader.ref<!int, inout>) {
    %0 = shader.increment post %arg0 : !shader.ref<!int, inout>
  }
}

// -----
!int = !shader.scalar<int>
module {
  shader.func @example(%arg0: !shader.ref<!int, inout>) {
    %0 = shader.decrement post %arg0 : !shader.ref<!int, inout>
  }
}

// -----
!float = !shader.scalar<float>
module {
  shader.func @example(%arg0: !float, %arg1: !shader.ref<!float, inout>) {
    %0 = shader.modf %arg0, %arg1 : !float, !shader.ref<!float, inout>
  }
}

// -----
!highp_vec3 = !shader.vector<3 x float, highp>
module {
  shader.func @example(%arg0: !highp_vec3) {
    %0 = shader.negate %arg0 : !highp_vec3
  }
}

// -----
!ivec2 = !shader.vector<2 x int>
module {
  shader.func @example(%arg0: !ivec2) {
    %0 = shader.bit_not %arg0 : !ivec2
  }
}

// -----
!float = !shader.scalar<float>
!highp_vec3 = !shader.vector<3 x float, highp>
module {
  shader.func @example(%arg0: !highp_vec3, %arg1: !float) {
    %0 = shader.add %arg0, %arg1 : !highp_vec3, !float
  }
}

// -----
!float = !shader.scalar<float>
!mat2 = !shader.matrix<2 x 2>
module {
  shader.func @example(%arg0: !float, %arg1: !mat2) {
    %0 = shader.sub %arg0, %arg1 : !float, !mat2
  }
}

// -----
!highp_vec3 = !shader.vector<3 x float, highp>
module {
  shader.func @example(%arg0: !highp_vec3, %arg1: !highp_vec3) {
    %0 = shader.mul %arg0, %arg1 : !highp_vec3, !highp_vec3
  }
}

// -----
!int = !shader.scalar<int>
!ivec2 = !shader.vector<2 x int>
module {
  shader.func @example(%arg0: !ivec2, %arg1: !int) {
    %0 = shader.div %arg0, %arg1 : !ivec2, !int
  }
}

// -----
!uint = !shader.scalar<uint>
module {
  shader.func @example(%arg0: !uint, %arg1: !uint) {
    %0 = shader.rem %arg0, %arg1 : !uint, !uint
  }
}

// -----
!ivec2 = !shader.vector<2 x int>
!uint = !shader.scalar<uint>
module {
  shader.func @example(%arg0: !ivec2, %arg1: !uint) {
    %0 = shader.shift_left %arg0, %arg1 : !ivec2, !uint
  }
}

// -----
!int = !shader.scalar<int>
!uint = !shader.scalar<uint>
module {
  shader.func @example(%arg0: !uint, %arg1: !int) {
    %0 = shader.shift_right %arg0, %arg1 : !uint, !int
  }
}

// -----
!int = !shader.scalar<int>
!ivec2 = !shader.vector<2 x int>
module {
  shader.func @example(%arg0: !ivec2, %arg1: !int) {
    %0 = shader.bit_and %arg0, %arg1 : !ivec2, !int
  }
}

// -----
!uint = !shader.scalar<uint>
module {
  shader.func @example(%arg0: !uint, %arg1: !uint) {
    %0 = shader.bit_xor %arg0, %arg1 : !uint, !uint
  }
}

// -----
!int = !shader.scalar<int>
!ivec2 = !shader.vector<2 x int>
module {
  shader.func @example(%arg0: !int, %arg1: !ivec2) {
    %0 = shader.bit_or %arg0, %arg1 : !int, !ivec2
  }
}

// -----
!mat2 = !shader.matrix<2 x 2>
module {
  shader.func @example(%arg0: !mat2, %arg1: !mat2) {
    %0 = shader.equal %arg0, %arg1 : !mat2, !mat2
  }
}

// -----
!vec2 = !shader.vector<2 x float>
module {
  shader.func @example(%arg0: !vec2, %arg1: !vec2) {
    %0 = shader.not_equal %arg0, %arg1 : !vec2, !vec2
  }
}

// -----
!bvec2 = !shader.vector<2 x bool>
module {
  shader.func @example(%arg0: !bvec2, %arg1: !bvec2) {
    %0 = shader.vector_equal %arg0, %arg1 : !bvec2, !bvec2
  }
}

// -----
!highp_vec3 = !shader.vector<3 x float, highp>
module {
  shader.func @example(%arg0: !highp_vec3, %arg1: !highp_vec3) {
    %0 = shader.vector_not_equal %arg0, %arg1 : !highp_vec3, !highp_vec3
  }
}

// -----
!float = !shader.scalar<float>
module {
  shader.func @example(%arg0: !float, %arg1: !float) {
    %0 = shader.less %arg0, %arg1 : !float, !float
  }
}

// -----
!ivec2 = !shader.vector<2 x int>
module {
  shader.func @example(%arg0: !ivec2, %arg1: !ivec2) {
    %0 = shader.greater %arg0, %arg1 : !ivec2, !ivec2
  }
}

// -----
!uint = !shader.scalar<uint>
module {
  shader.func @example(%arg0: !uint, %arg1: !uint) {
    %0 = shader.less_equal %arg0, %arg1 : !uint, !uint
  }
}

// -----
!vec2 = !shader.vector<2 x float>
module {
  shader.func @example(%arg0: !vec2, %arg1: !vec2) {
    %0 = shader.greater_equal %arg0, %arg1 : !vec2, !vec2
  }
}

// -----
!bool = !shader.scalar<bool>
module {
  shader.func @example(%arg0: !bool) {
    %0 = shader.logical_not %arg0 : !bool
  }
}

// -----
!bvec2 = !shader.vector<2 x bool>
module {
  shader.func @example(%arg0: !bvec2) {
    %0 = shader.vector_not %arg0 : !bvec2
  }
}

// -----
!bool = !shader.scalar<bool>
module {
  shader.func @example(%arg0: !bool, %arg1: !bool) {
    %0 = shader.logical_xor %arg0, %arg1 : !bool, !bool
  }
}

// -----
!bvec2 = !shader.vector<2 x bool>
module {
  shader.func @example(%arg0: !bvec2) {
    %0 = shader.any %arg0 : !bvec2
  }
}

// -----
!bvec2 = !shader.vector<2 x bool>
module {
  shader.func @example(%arg0: !bvec2) {
    %0 = shader.all %arg0 : !bvec2
  }
}

// -----
!float = !shader.scalar<float>
!highp_vec3 = !shader.vector<3 x float, highp>
module {
  shader.func @example(%arg0: !highp_vec3, %arg1: !float) {
    %0 = shader.vector_times_scalar %arg0, %arg1 : !highp_vec3, !float
  }
}

// -----
!float = !shader.scalar<float>
!mat2 = !shader.matrix<2 x 2>
module {
  shader.func @example(%arg0: !mat2, %arg1: !float) {
    %0 = shader.matrix_times_scalar %arg0, %arg1 : !mat2, !float
  }
}

// -----
!highp_vec3 = !shader.vector<3 x float, highp>
!mat2x3 = !shader.matrix<2 x 3>
module {
  shader.func @example(%arg0: !highp_vec3, %arg1: !mat2x3) {
    %0 = shader.vector_times_matrix %arg0, %arg1 : !highp_vec3, !mat2x3
  }
}

// -----
!mat2x3 = !shader.matrix<2 x 3>
!vec2 = !shader.vector<2 x float>
module {
  shader.func @example(%arg0: !mat2x3, %arg1: !vec2) {
    %0 = shader.matrix_times_vector %arg0, %arg1 : !mat2x3, !vec2
  }
}

// -----
!mat2 = !shader.matrix<2 x 2>
!mat2x3 = !shader.matrix<2 x 3>
module {
  shader.func @example(%arg0: !mat2x3, %arg1: !mat2) {
    %0 = shader.matrix_times_matrix %arg0, %arg1 : !mat2x3, !mat2
  }
}

// -----
!highp_vec3 = !shader.vector<3 x float, highp>
!vec2 = !shader.vector<2 x float>
module {
  shader.func @example(%arg0: !highp_vec3, %arg1: !vec2) {
    %0 = shader.outer_product %arg0, %arg1 : !highp_vec3, !vec2
  }
}

// -----
!mat2x3 = !shader.matrix<2 x 3>
module {
  shader.func @example(%arg0: !mat2x3) {
    %0 = shader.transpose %arg0 : !mat2x3
  }
}

// -----
!mat2 = !shader.matrix<2 x 2>
module {
  shader.func @example(%arg0: !mat2) {
    %0 = shader.determinant %arg0 : !mat2
  }
}

// -----
!mat2 = !shader.matrix<2 x 2>
module {
  shader.func @example(%arg0: !mat2) {
    %0 = shader.inverse %arg0 : !mat2
  }
}

// -----
!highp_vec3 = !shader.vector<3 x float, highp>
module {
  shader.func @example(%arg0: !highp_vec3) {
    %0 = shader.radians %arg0 : !highp_vec3
  }
}

// -----
!highp_vec3 = !shader.vector<3 x float, highp>
module {
  shader.func @example(%arg0: !highp_vec3) {
    %0 = shader.degrees %arg0 : !highp_vec3
  }
}

// -----
!highp_vec3 = !shader.vector<3 x float, highp>
module {
  shader.func @example(%arg0: !highp_vec3) {
    %0 = shader.sin %arg0 : !highp_vec3
  }
}

// -----
!highp_vec3 = !shader.vector<3 x float, highp>
module {
  shader.func @example(%arg0: !highp_vec3) {
    %0 = shader.cos %arg0 : !highp_vec3
  }
}

// -----
!highp_vec3 = !shader.vector<3 x float, highp>
module {
  shader.func @example(%arg0: !highp_vec3) {
    %0 = shader.tan %arg0 : !highp_vec3
  }
}

// -----
!highp_vec3 = !shader.vector<3 x float, highp>
module {
  shader.func @example(%arg0: !highp_vec3) {
    %0 = shader.asin %arg0 : !highp_vec3
  }
}

// -----
!highp_vec3 = !shader.vector<3 x float, highp>
module {
  shader.func @example(%arg0: !highp_vec3) {
    %0 = shader.acos %arg0 : !highp_vec3
  }
}

// -----
!highp_vec3 = !shader.vector<3 x float, highp>
module {
  shader.func @example(%arg0: !highp_vec3) {
    %0 = shader.atan %arg0 : !highp_vec3
  }
}

// -----
!vec2 = !shader.vector<2 x float>
module {
  shader.func @example(%arg0: !vec2, %arg1: !vec2) {
    %0 = shader.atan2 %arg0, %arg1 : !vec2, !vec2
  }
}

// -----
!highp_vec3 = !shader.vector<3 x float, highp>
module {
  shader.func @example(%arg0: !highp_vec3) {
    %0 = shader.sinh %arg0 : !highp_vec3
  }
}

// -----
!highp_vec3 = !shader.vector<3 x float, highp>
module {
  shader.func @example(%arg0: !highp_vec3) {
    %0 = shader.cosh %arg0 : !highp_vec3
  }
}

// -----
!highp_vec3 = !shader.vector<3 x float, highp>
module {
  shader.func @example(%arg0: !highp_vec3) {
    %0 = shader.tanh %arg0 : !highp_vec3
  }
}

// -----
!highp_vec3 = !shader.vector<3 x float, highp>
module {
  shader.func @example(%arg0: !highp_vec3) {
    %0 = shader.asinh %arg0 : !highp_vec3
  }
}

// -----
!highp_vec3 = !shader.vector<3 x float, highp>
module {
  shader.func @example(%arg0: !highp_vec3) {
    %0 = shader.acosh %arg0 : !highp_vec3
  }
}

// -----
!highp_vec3 = !shader.vector<3 x float, highp>
module {
  shader.func @example(%arg0: !highp_vec3) {
    %0 = shader.atanh %arg0 : !highp_vec3
  }
}

// -----
!vec2 = !shader.vector<2 x float>
module {
  shader.func @example(%arg0: !vec2, %arg1: !vec2) {
    %0 = shader.pow %arg0, %arg1 : !vec2, !vec2
  }
}

// -----
!highp_vec3 = !shader.vector<3 x float, highp>
module {
  shader.func @example(%arg0: !highp_vec3) {
    %0 = shader.exp %arg0 : !highp_vec3
  }
}

// -----
!highp_vec3 = !shader.vector<3 x float, highp>
module {
  shader.func @example(%arg0: !highp_vec3) {
    %0 = shader.log %arg0 : !highp_vec3
  }
}

// -----
!highp_vec3 = !shader.vector<3 x float, highp>
module {
  shader.func @example(%arg0: !highp_vec3) {
    %0 = shader.exp2 %arg0 : !highp_vec3
  }
}

// -----
!highp_vec3 = !shader.vector<3 x float, highp>
module {
  shader.func @example(%arg0: !highp_vec3) {
    %0 = shader.log2 %arg0 : !highp_vec3
  }
}

// -----
!highp_vec3 = !shader.vector<3 x float, highp>
module {
  shader.func @example(%arg0: !highp_vec3) {
    %0 = shader.sqrt %arg0 : !highp_vec3
  }
}

// -----
!highp_vec3 = !shader.vector<3 x float, highp>
module {
  shader.func @example(%arg0: !highp_vec3) {
    %0 = shader.inverse_sqrt %arg0 : !highp_vec3
  }
}

// -----
!ivec2 = !shader.vector<2 x int>
module {
  shader.func @example(%arg0: !ivec2) {
    %0 = shader.abs %arg0 : !ivec2
  }
}

// -----
!highp_vec3 = !shader.vector<3 x float, highp>
module {
  shader.func @example(%arg0: !highp_vec3) {
    %0 = shader.sign %arg0 : !highp_vec3
  }
}

// -----
!highp_vec3 = !shader.vector<3 x float, highp>
module {
  shader.func @example(%arg0: !highp_vec3) {
    %0 = shader.floor %arg0 : !highp_vec3
  }
}

// -----
!highp_vec3 = !shader.vector<3 x float, highp>
module {
  shader.func @example(%arg0: !highp_vec3) {
    %0 = shader.trunc %arg0 : !highp_vec3
  }
}

// -----
!highp_vec3 = !shader.vector<3 x float, highp>
module {
  shader.func @example(%arg0: !highp_vec3) {
    %0 = shader.round %arg0 : !highp_vec3
  }
}

// -----
!highp_vec3 = !shader.vector<3 x float, highp>
module {
  shader.func @example(%arg0: !highp_vec3) {
    %0 = shader.round_even %arg0 : !highp_vec3
  }
}

// -----
!highp_vec3 = !shader.vector<3 x float, highp>
module {
  shader.func @example(%arg0: !highp_vec3) {
    %0 = shader.ceil %arg0 : !highp_vec3
  }
}

// -----
!highp_vec3 = !shader.vector<3 x float, highp>
module {
  shader.func @example(%arg0: !highp_vec3) {
    %0 = shader.fract %arg0 : !highp_vec3
  }
}

// -----
!float = !shader.scalar<float>
!highp_vec3 = !shader.vector<3 x float, highp>
module {
  shader.func @example(%arg0: !highp_vec3, %arg1: !float) {
    %0 = shader.mod %arg0, %arg1 : !highp_vec3, !float
  }
}

// -----
!int = !shader.scalar<int>
!ivec2 = !shader.vector<2 x int>
module {
  shader.func @example(%arg0: !ivec2, %arg1: !int) {
    %0 = shader.min %arg0, %arg1 : !ivec2, !int
  }
}

// -----
!vec2 = !shader.vector<2 x float>
module {
  shader.func @example(%arg0: !vec2, %arg1: !vec2) {
    %0 = shader.max %arg0, %arg1 : !vec2, !vec2
  }
}

// -----
!float = !shader.scalar<float>
!highp_vec3 = !shader.vector<3 x float, highp>
module {
  shader.func @example(%arg0: !highp_vec3, %arg1: !float, %arg2: !float) {
    %0 = shader.clamp %arg0, %arg1, %arg2 : !highp_vec3, !float, !float
  }
}

// -----
!float = !shader.scalar<float>
!vec2 = !shader.vector<2 x float>
module {
  shader.func @example(%arg0: !vec2, %arg1: !vec2, %arg2: !float) {
    %0 = shader.mix %arg0, %arg1, %arg2 : !vec2, !vec2, !float
  }
}

// -----
!float = !shader.scalar<float>
!highp_vec3 = !shader.vector<3 x float, highp>
module {
  shader.func @example(%arg0: !float, %arg1: !highp_vec3) {
    %0 = shader.step %arg0, %arg1 : !float, !highp_vec3
  }
}

// -----
!float = !shader.scalar<float>
!highp_vec3 = !shader.vector<3 x float, highp>
module {
  shader.func @example(%arg0: !float, %arg1: !float, %arg2: !highp_vec3) {
    %0 = shader.smoothstep %arg0, %arg1, %arg2 : !float, !float, !highp_vec3
  }
}

// -----
!highp_vec3 = !shader.vector<3 x float, highp>
module {
  shader.func @example(%arg0: !highp_vec3) {
    %0 = shader.is_nan %arg0 : !highp_vec3
  }
}

// -----
!highp_vec3 = !shader.vector<3 x float, highp>
module {
  shader.func @example(%arg0: !highp_vec3) {
    %0 = shader.is_inf %arg0 : !highp_vec3
  }
}

// -----
!vec2 = !shader.vector<2 x float>
module {
  shader.func @example(%arg0: !vec2) {
    %0 = shader.float_bits_to_int %arg0 : !vec2
  }
}

// -----
!float = !shader.scalar<float>
module {
  shader.func @example(%arg0: !float) {
    %0 = shader.float_bits_to_uint %arg0 : !float
  }
}

// -----
!ivec2 = !shader.vector<2 x int>
module {
  shader.func @example(%arg0: !ivec2) {
    %0 = shader.int_bits_to_float %arg0 : !ivec2
  }
}

// -----
!uint = !shader.scalar<uint>
module {
  shader.func @example(%arg0: !uint) {
    %0 = shader.uint_bits_to_float %arg0 : !uint
  }
}

// -----
!vec2 = !shader.vector<2 x float>
module {
  shader.func @example(%arg0: !vec2) {
    %0 = shader.pack_snorm %arg0 : !vec2
  }
}

// -----
!uint = !shader.scalar<uint>
module {
  shader.func @example(%arg0: !uint) {
    %0 = shader.unpack_snorm %arg0 : !uint
  }
}

// -----
!vec2 = !shader.vector<2 x float>
module {
  shader.func @example(%arg0: !vec2) {
    %0 = shader.pack_unorm %arg0 : !vec2
  }
}

// -----
!uint = !shader.scalar<uint>
module {
  shader.func @example(%arg0: !uint) {
    %0 = shader.unpack_unorm %arg0 : !uint
  }
}

// -----
!vec2 = !shader.vector<2 x float>
module {
  shader.func @example(%arg0: !vec2) {
    %0 = shader.pack_half %arg0 : !vec2
  }
}

// -----
!uint = !shader.scalar<uint>
module {
  shader.func @example(%arg0: !uint) {
    %0 = shader.unpack_half %arg0 : !uint
  }
}

// -----
!highp_vec3 = !shader.vector<3 x float, highp>
module {
  shader.func @example(%arg0: !highp_vec3) {
    %0 = shader.length %arg0 : !highp_vec3
  }
}

// -----
!vec2 = !shader.vector<2 x float>
module {
  shader.func @example(%arg0: !vec2, %arg1: !vec2) {
    %0 = shader.distance %arg0, %arg1 : !vec2, !vec2
  }
}

// -----
!highp_vec3 = !shader.vector<3 x float, highp>
module {
  shader.func @example(%arg0: !highp_vec3, %arg1: !highp_vec3) {
    %0 = shader.dot %arg0, %arg1 : !highp_vec3, !highp_vec3
  }
}

// -----
!highp_vec3 = !shader.vector<3 x float, highp>
module {
  shader.func @example(%arg0: !highp_vec3, %arg1: !highp_vec3) {
    %0 = shader.cross %arg0, %arg1 : !highp_vec3, !highp_vec3
  }
}

// -----
!highp_vec3 = !shader.vector<3 x float, highp>
module {
  shader.func @example(%arg0: !highp_vec3) {
    %0 = shader.normalize %arg0 : !highp_vec3
  }
}

// -----
!vec2 = !shader.vector<2 x float>
module {
  shader.func @example(%arg0: !vec2, %arg1: !vec2, %arg2: !vec2) {
    %0 = shader.face_forward %arg0, %arg1, %arg2 : !vec2, !vec2, !vec2
  }
}

// -----
!highp_vec3 = !shader.vector<3 x float, highp>
module {
  shader.func @example(%arg0: !highp_vec3, %arg1: !highp_vec3) {
    %0 = shader.reflect %arg0, %arg1 : !highp_vec3, !highp_vec3
  }
}

// -----
!float = !shader.scalar<float>
!highp_vec3 = !shader.vector<3 x float, highp>
module {
  shader.func @example(%arg0: !highp_vec3, %arg1: !highp_vec3, %arg2: !float) {
    %0 = shader.refract %arg0, %arg1, %arg2 : !highp_vec3, !highp_vec3, !float
  }
}

// -----
!int = !shader.scalar<int>
module {
  shader.func @same(%arg0: !int) -> !int {
    shader.yield %arg0 : !int
  }
}

// -----
!int = !shader.scalar<int>
module {
  shader.func @example() {
    shader.sequence {
      %inner = shader.variable "inner" : !shader.ref<!int>
    }
  }
}

// -----
!bool = !shader.scalar<bool>
!int = !shader.scalar<int>
module {
  shader.func @example(%arg0: !bool) {
    %0 = shader.if %arg0 -> !int {
      %cst = shader.constant <-1> : !int
      shader.yield %cst : !int
    } else {
      %cst = shader.constant <1> : !int
      shader.yield %cst : !int
    }
  }
}

// -----
!bool = !shader.scalar<bool>
module {
  shader.func @example(%arg0: !bool) {
    %0 = shader.logical_and %arg0 {
      %cst = shader.constant <true> : !bool
      shader.yield %cst : !bool
    }
  }
}

// -----
!bool = !shader.scalar<bool>
module {
  shader.func @example(%arg0: !bool) {
    %0 = shader.logical_or %arg0 {
      %cst = shader.constant <true> : !bool
      shader.yield %cst : !bool
    }
  }
}

// -----
!bool = !shader.scalar<bool>
!int = !shader.scalar<int>
module {
  shader.func @example() {
    %i = shader.variable "i" : !shader.ref<!int>
    %cst = shader.constant <0> : !int
    %cst_0 = shader.constant <4> : !int
    shader.loop for unroll init {
      shader.initialize %i, %cst : !shader.ref<!int>, !int
    } condition {
      %0 = shader.load %i : !shader.ref<!int>
      %1 = shader.less %0, %cst_0 : !int, !int
      shader.yield %1 : !bool
    } step {
      %0 = shader.increment pre %i : !shader.ref<!int>
    } body {
    }
  }
}

// -----
!int = !shader.scalar<int>
module {
  shader.func @example(%arg0: !int) {
    shader.switch %arg0 : !int {
      shader.case <1> {
        shader.break
      }
      shader.case default {
        shader.discard
      }
    }
  }
}

// -----
!uint = !shader.scalar<uint>
module {
  shader.func @example(%arg0: !uint) {
    shader.switch %arg0 : !uint {
      shader.case <2u> {
      }
      shader.case <3u> {
        shader.discard
      }
    }
  }
}

// -----
module {
  shader.func @example() {
    shader.loop while body {
      shader.break
    }
  }
}

// -----
!bool = !shader.scalar<bool>
module {
  shader.func @example() {
    shader.loop do_while condition {
      %cst = shader.constant <false> : !bool
      shader.yield %cst : !bool
    } body {
      shader.continue
    }
  }
}

// -----
!bool = !shader.scalar<bool>
!int = !shader.scalar<int>
module {
  shader.func @first(%arg0: !bool, %arg1: !int, %arg2: !int) -> !int {
    shader.if %arg0 {
      shader.return(%arg1 : !int)
    }
    shader.yield %arg2 : !int
  }
}

// -----
!bool = !shader.scalar<bool>
module {
  shader.func @example(%arg0: !bool) {
    shader.if %arg0 {
      shader.discard
    }
  }
}

// -----
!float = !shader.scalar<float>
!int = !shader.scalar<int>
!vec2 = !shader.vector<2 x float>
module {
  shader.func private @noise(!vec2) -> !float
  shader.func @bump(%arg0: !shader.ref<!int, inout>) {
    %0 = shader.increment pre %arg0 : !shader.ref<!int, inout>
  }
}

// -----
!float = !shader.scalar<float>
module {
  shader.func private @noise(!float) -> !float
  shader.func @main(%arg0: !float) {
    %0 = shader.call @noise(%arg0) : (!float) -> !float
  }
}

// -----
!int = !shader.scalar<int>
!Scene = !shader.block<"Scene" {"count": !int}>
module {
  shader.global @scene : !shader.ref<!Scene, uniform>
}
