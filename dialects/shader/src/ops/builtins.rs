//! The built-in functions that compute a value.

use std::f32::consts::PI;

use xrcf_core::constraints::AnyOf;
use xrcf_core::prelude::*;

use super::family::{Computation, computations, example_type, formula};
use crate::Shader;
use crate::calc::Math::*;
use crate::calc::{Primitive, functions, packing};
use crate::constraints::{Like, *};
use crate::types::Element::{Float, Int, Uint};

computations! {
    /// Angles and exponentials, for each component.
    group TranscendentalOps;

    /// Converts degrees to radians.
    RadiansOp "radians" (x: X in Floats = vec3) -> X => |i| i.each(|[x]| x * (PI / 180.0));
    /// Converts radians to degrees.
    DegreesOp "degrees" (x: X in Floats = vec3) -> X => |i| i.each(|[x]| x * (180.0 / PI));
    /// The sine.
    SinOp "sin" (x: X in Floats = vec3) -> X => |i| i.each(|[x]| x.math(Sin));
    /// The cosine.
    CosOp "cos" (x: X in Floats = vec3) -> X => |i| i.each(|[x]| x.math(Cos));
    /// The tangent.
    TanOp "tan" (x: X in Floats = vec3) -> X => |i| i.each(|[x]| x.math(Tan));
    /// The angle whose sine is `x`.
    AsinOp "asin" (x: X in Floats = vec3) -> X => |i| i.each(|[x]| x.math(Asin));
    /// The angle whose cosine is `x`.
    AcosOp "acos" (x: X in Floats = vec3) -> X => |i| i.each(|[x]| x.math(Acos));
    /// The angle whose tangent is `x`.
    AtanOp "atan" (x: X in Floats = vec3) -> X => |i| i.each(|[x]| x.math(Atan));
    /// `atan(y, x)`: the angle of the point (`x`, `y`).
    Atan2Op "atan2" (y: Y in Floats = vec2, x: X in Like<Y> = vec2) -> Highest<Y, X>
        => |i| i.each(|[y, x]| y.binary(Primitive::Atan2, x));
    /// The hyperbolic sine.
    SinhOp "sinh" (x: X in Floats = vec3) -> X => |i| i.each(|[x]| x.math(Sinh));
    /// The hyperbolic cosine.
    CoshOp "cosh" (x: X in Floats = vec3) -> X => |i| i.each(|[x]| x.math(Cosh));
    /// The hyperbolic tangent.
    TanhOp "tanh" (x: X in Floats = vec3) -> X => |i| i.each(|[x]| x.math(Tanh));
    /// The inverse of `sinh`.
    AsinhOp "asinh" (x: X in Floats = vec3) -> X => |i| i.each(functions::asinh);
    /// The inverse of `cosh` that is not negative.
    AcoshOp "acosh" (x: X in Floats = vec3) -> X
        => |i| i.each(|[x]| functions::log_of_sum_with_root(x, -1));
    /// The inverse of `tanh`.
    AtanhOp "atanh" (x: X in Floats = vec3) -> X
        => |i| i.each(|[x]| ((x + 1) / (x.like(1) - x)).math(Log) / 2);
    /// `x` to the power of `y`.
    PowOp "pow" (x: X in Floats = vec2, y: Y in Like<X> = vec2) -> Highest<X, Y>
        => |i| i.each(|[x, y]| x.binary(Primitive::Pow, y));
    /// e to the power of `x`.
    ExpOp "exp" (x: X in Floats = vec3) -> X => |i| i.each(|[x]| x.math(Exp));
    /// The natural logarithm.
    LogOp "log" (x: X in Floats = vec3) -> X => |i| i.each(|[x]| x.math(Log));
    /// 2 to the power of `x`.
    Exp2Op "exp2" (x: X in Floats = vec3) -> X => |i| i.each(|[x]| x.math(Exp2));
    /// The logarithm to base 2.
    Log2Op "log2" (x: X in Floats = vec3) -> X => |i| i.each(|[x]| x.math(Log2));
    /// The square root.
    SqrtOp "sqrt" (x: X in Floats = vec3) -> X => |i| i.each(|[x]| x.math(Sqrt));
    /// `1 / sqrt(x)`.
    InverseSqrtOp "inverse_sqrt" (x: X in Floats = vec3) -> X
        => |i| i.each(|[x]| x.like(1) / x.math(Sqrt));
}

computations! {
    /// Rounding, limiting and blending, for each component.
    group CommonOps;

    /// The magnitude. That of the smallest `int` wraps to itself.
    AbsOp "abs" (x: X in Signed = ivec2) -> X => |i| i.each(|[x]| x.abs());
    /// -1, 0 or 1, as `x` is negative, zero or positive.
    SignOp "sign" (x: X in Signed = vec3) -> X => |i| i.each(functions::sign);
    /// Rounds down.
    FloorOp "floor" (x: X in Floats = vec3) -> X => |i| i.each(|[x]| x.math(Floor));
    /// Rounds towards zero.
    TruncOp "trunc" (x: X in Floats = vec3) -> X => |i| i.each(|[x]| x.math(Trunc));
    /// Rounds to the nearest whole number. GLSL leaves ties open; here they go to the even one.
    RoundOp "round" (x: X in Floats = vec3) -> X => |i| i.each(|[x]| x.math(RoundEven));
    /// Rounds to the nearest whole number, and a tie to the even one.
    RoundEvenOp "round_even" (x: X in Floats = vec3) -> X => |i| i.each(|[x]| x.math(RoundEven));
    /// Rounds up.
    CeilOp "ceil" (x: X in Floats = vec3) -> X => |i| i.each(|[x]| x.math(Ceil));
    /// `x - floor(x)`.
    FractOp "fract" (x: X in Floats = vec3) -> X => |i| i.each(|[x]| x - x.math(Floor));
    /// `x - y * floor(x / y)`.
    ModOp "mod" (x: X in Floats = vec3, y: Y in LikeOrScalar<X> = float) -> Highest<X, Y>
        => |i| i.each(|[x, y]| x - y * (x / y).math(Floor));
    /// `y` if it is less than `x` or if `x` is a NaN, and otherwise `x`.
    MinOp "min" (x: X in Numbers = ivec2, y: Y in LikeOrScalar<X> = int) -> Highest<X, Y>
        => |i| i.each(|[x, y]| x.min(y));
    /// `y` if it is greater than `x` or if `x` is a NaN, and otherwise `x`.
    MaxOp "max" (x: X in Numbers = vec2, y: Y in LikeOrScalar<X> = vec2) -> Highest<X, Y>
        => |i| i.each(|[x, y]| x.max(y));
    /// `min(max(x, low), high)`.
    ClampOp "clamp"
        (x: X in Numbers = vec3, low: L in LikeOrScalar<X> = float, high: H in Like<L> = float)
        -> Highest<Highest<X, L>, H> => |i| i.each(|[x, low, high]| x.clamp(low, high));
    /// `x * (1 - weight) + y * weight`. A `bool` for a weight selects `y` if it is true.
    MixOp "mix" (
        x: X in Floats = vec2,
        y: Y in Like<X> = vec2,
        weight: W in AnyOf<(LikeOrScalar<X>, BoolsLike<X>)> = float
    ) -> Highest<Highest<X, Y>, W> => |i| i.each(functions::mix);
    /// 0 if `x` is below `edge`, and otherwise 1.
    StepOp "step" (edge: E in LikeOrScalar<X> = float, x: X in Floats = vec3) -> Highest<X, E>
        => |i| i.each(|[edge, x]| x.less(edge).select(x.like(0), x.like(1)));
    /// Rises smoothly from 0 at `low` to 1 at `high`.
    SmoothstepOp "smoothstep"
        (low: L in LikeOrScalar<X> = float, high: H in Like<L> = float, x: X in Floats = vec3)
        -> Highest<Highest<X, L>, H> => |i| i.each(functions::smoothstep);
    /// Whether `x` is a NaN.
    IsNanOp "is_nan" (x: X in Floats = vec3) -> BoolsLike<X> => |i| i.each(|[x]| x.differs(x));
    /// Whether `x` is infinite.
    IsInfOp "is_inf" (x: X in Floats = vec3) -> BoolsLike<X>
        => |i| i.each(|[x]| x.abs().equals(f32::INFINITY));
}

computations! {
    /// Reading bits as another type, and two floats in one `uint`.
    group PackingOps;

    /// The encoding of each float, as an `int`.
    FloatBitsToIntOp "float_bits_to_int" (x: X in Floats = vec2) -> IntsLike<X>
        => |i| i.each(|[x]| x.bitcast(Int));
    /// The encoding of each float, as a `uint`.
    FloatBitsToUintOp "float_bits_to_uint" (x: X in Floats = float) -> UintsLike<X>
        => |i| i.each(|[x]| x.bitcast(Uint));
    /// The float that each `int` encodes.
    IntBitsToFloatOp "int_bits_to_float" (x: X in Ints = ivec2) -> FloatsLike<X>
        => |i| i.each(|[x]| x.bitcast(Float));
    /// The float that each `uint` encodes.
    UintBitsToFloatOp "uint_bits_to_float" (x: X in Uints = uint) -> FloatsLike<X>
        => |i| i.each(|[x]| x.bitcast(Float));
    /// Packs two floats as signed 16-bit fractions from -1 to 1; the first in the low half.
    PackSnormOp "pack_snorm" (x: X in Vec2 = vec2) -> Packed<X>
        => |i| packing::pack(i, packing::encode_snorm);
    /// Unpacks two signed 16-bit fractions from -1 to 1; the first from the low half.
    UnpackSnormOp "unpack_snorm" (x: X in UintScalar = uint) -> Unpacked<X>
        => |i| packing::unpack(i, packing::decode_snorm);
    /// Packs two floats as unsigned 16-bit fractions from 0 to 1; the first in the low half.
    PackUnormOp "pack_unorm" (x: X in Vec2 = vec2) -> Packed<X>
        => |i| packing::pack(i, packing::encode_unorm);
    /// Unpacks two unsigned 16-bit fractions from 0 to 1; the first from the low half.
    UnpackUnormOp "unpack_unorm" (x: X in UintScalar = uint) -> Unpacked<X>
        => |i| packing::unpack(i, packing::decode_unorm);
    /// Packs two floats as 16-bit floats; the first in the low half.
    PackHalfOp "pack_half" (x: X in Vec2 = vec2) -> Packed<X>
        => |i| packing::pack(i, packing::encode_half);
    /// Unpacks two 16-bit floats; the first from the low half.
    UnpackHalfOp "unpack_half" (x: X in UintScalar = uint) -> Unpacked<X>
        => |i| packing::unpack(i, packing::decode_half);
}

computations! {
    /// Functions of whole vectors.
    group GeometryOps;

    /// The Euclidean length.
    LengthOp "length" (x: X in Floats = vec3) -> ScalarOf<X>
        => |i| vec![functions::length(i.nums(0))];
    /// `length(x - y)`.
    DistanceOp "distance" (x: X in Floats = vec2, y: Y in Like<X> = vec2) -> ScalarOf<Highest<X, Y>>
        => |i| vec![functions::length(&i.each(|[x, y]| x - y))];
    /// The sum of the products of the components.
    DotOp "dot" (x: X in Floats = vec3, y: Y in Like<X> = vec3) -> ScalarOf<Highest<X, Y>>
        => |i| vec![functions::dot(i.nums(0), i.nums(1))];
    /// The cross product.
    CrossOp "cross" (x: X in Vec3 = vec3, y: Y in Vec3 = vec3) -> Highest<X, Y> => functions::cross;
    /// `x / length(x)`.
    NormalizeOp "normalize" (x: X in Floats = vec3) -> X => functions::normalize;
    /// `normal` if `dot(reference, incident)` is negative, and otherwise `-normal`.
    FaceForwardOp "face_forward"
        (normal: N in Floats = vec2, incident: I in Like<N> = vec2, reference: R in Like<N> = vec2)
        -> Highest<Highest<N, I>, R> => functions::face_forward;
    /// The direction of a ray after a surface with this unit normal reflects it.
    ReflectOp "reflect" (incident: I in Floats = vec3, normal: N in Like<I> = vec3) -> Highest<I, N>
        => functions::reflect;
    /// The direction of a ray after it crosses a surface at which the ratio of the refractive
    /// indices is `eta`; zero if it cannot cross.
    RefractOp "refract"
        (incident: I in Floats = vec3, normal: N in Like<I> = vec3, eta: E in FloatScalar = float)
        -> Highest<Highest<I, N>, E> => functions::refract;
}
