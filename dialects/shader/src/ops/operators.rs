//! The operators that compute a value, and linear algebra.

use std::ops::{BitAnd, BitOr};

use xrcf_core::prelude::*;

use super::family::{Computation, computations, example_type, formula};
use crate::Shader;
use crate::calc::{Num, functions, matrix, reduce};
use crate::constraints::{AnyVector, Like, *};

computations! {
    /// Arithmetic and bit operators.
    group ArithmeticOps;

    /// `-x`, for each component.
    NegateOp "negate" (x: X in Numeric = vec3) -> X => |i| i.each(|[x]| -x);
    /// `~x`, for each component.
    BitNotOp "bit_not" (x: X in Integers = ivec2) -> X => |i| i.each(|[x]| !x);
    /// `x + y`, for each component.
    AddOp "add" (x: X in Numeric = vec3, y: Y in Numeric = float) -> Broadcast<X, Y>
        => |i| i.each(|[x, y]| x + y);
    /// `x - y`, for each component.
    SubOp "sub" (x: X in Numeric = float, y: Y in Numeric = mat2) -> Broadcast<X, Y>
        => |i| i.each(|[x, y]| x - y);
    /// `x * y` for each component of two values of one shape. On matrices, `matrixCompMult`.
    MulOp "mul" (x: X in Numeric = vec3, y: Y in Like<X> = vec3) -> Highest<X, Y>
        => |i| i.each(|[x, y]| x * y);
    /// `x / y`, for each component. Dividing an integer by zero gives some value.
    DivOp "div" (x: X in Numeric = ivec2, y: Y in Numeric = int) -> Broadcast<X, Y>
        => |i| i.each(|[x, y]| x / y);
    /// `x % y`, for each component. The result has the sign of `x`.
    RemOp "rem" (x: X in Integers = uint, y: Y in Integers = uint) -> Broadcast<X, Y>
        => |i| i.each(|[x, y]| x % y);
    /// `x << y`, for each component. Only the lowest five bits of `y` count.
    ShiftLeftOp "shift_left" (x: X in Integers = ivec2, y: Y in ShiftOf<X> = uint) -> X
        => |i| i.each(|[x, y]| x << y);
    /// `x >> y`, for each component; an `int` keeps its sign. Only the lowest five bits of `y` count.
    ShiftRightOp "shift_right" (x: X in Integers = uint, y: Y in ShiftOf<X> = int) -> X
        => |i| i.each(|[x, y]| x >> y);
    /// `x & y`, for each component.
    BitAndOp "bit_and" (x: X in Integers = ivec2, y: Y in Integers = int) -> Broadcast<X, Y>
        => |i| i.each(|[x, y]| x & y);
    /// `x ^ y`, for each component.
    BitXorOp "bit_xor" (x: X in Integers = uint, y: Y in Integers = uint) -> Broadcast<X, Y>
        => |i| i.each(|[x, y]| x ^ y);
    /// `x | y`, for each component.
    BitOrOp "bit_or" (x: X in Integers = int, y: Y in Integers = ivec2) -> Broadcast<X, Y>
        => |i| i.each(|[x, y]| x | y);
}

computations! {
    /// Comparisons, and the logic that evaluates all its operands.
    group ComparisonOps;

    /// `x == y`: whether two values of any one type agree in every component.
    EqualOp "equal" (x: X in AnyValue = mat2, y: Y in Like<X> = mat2) -> Boolean
        => |i| vec![functions::all_equal(i)];
    /// `x != y`: whether two values of any one type differ in some component.
    NotEqualOp "not_equal" (x: X in AnyValue = vec2, y: Y in Like<X> = vec2) -> Boolean
        => |i| vec![!functions::all_equal(i)];
    /// `equal(x, y)`, for each component.
    VectorEqualOp "vector_equal" (x: X in AnyVector = bvec2, y: Y in Like<X> = bvec2) -> BoolsLike<X>
        => |i| i.each(|[x, y]| x.equals(y));
    /// `notEqual(x, y)`, for each component.
    VectorNotEqualOp "vector_not_equal" (x: X in AnyVector = vec3, y: Y in Like<X> = vec3) -> BoolsLike<X>
        => |i| i.each(|[x, y]| x.differs(y));
    /// `x < y`, and on vectors `lessThan`.
    LessOp "less" (x: X in Numbers = float, y: Y in Like<X> = float) -> BoolsLike<X>
        => |i| i.each(|[x, y]| x.less(y));
    /// `x > y`, and on vectors `greaterThan`.
    GreaterOp "greater" (x: X in Numbers = ivec2, y: Y in Like<X> = ivec2) -> BoolsLike<X>
        => |i| i.each(|[x, y]| x.greater(y));
    /// `x <= y`, and on vectors `lessThanEqual`.
    LessEqualOp "less_equal" (x: X in Numbers = uint, y: Y in Like<X> = uint) -> BoolsLike<X>
        => |i| i.each(|[x, y]| x.less_equal(y));
    /// `x >= y`, and on vectors `greaterThanEqual`.
    GreaterEqualOp "greater_equal" (x: X in Numbers = vec2, y: Y in Like<X> = vec2) -> BoolsLike<X>
        => |i| i.each(|[x, y]| x.greater_equal(y));
    /// `!x`.
    LogicalNotOp "logical_not" (x: X in Boolean = bool) -> X => |i| i.each(|[x]| !x);
    /// `not(x)`, for each component.
    VectorNotOp "vector_not" (x: X in BoolVector = bvec2) -> X => |i| i.each(|[x]| !x);
    /// `x ^^ y`.
    LogicalXorOp "logical_xor" (x: X in Boolean = bool, y: Y in Boolean = bool) -> X
        => |i| i.each(|[x, y]| x ^ y);
    /// `any(x)`: whether some component is true.
    AnyOp "any" (x: X in BoolVector = bvec2) -> Boolean
        => |i| vec![reduce(i.each(|[x]| x), Num::bitor)];
    /// `all(x)`: whether every component is true.
    AllOp "all" (x: X in BoolVector = bvec2) -> Boolean
        => |i| vec![reduce(i.each(|[x]| x), Num::bitand)];
}

computations! {
    /// Products and matrix functions.
    group LinearAlgebraOps;

    /// Scales a vector.
    VectorTimesScalarOp "vector_times_scalar"
        (vector: V in NumberVector = vec3, scalar: S in Like<ScalarOf<V>> = float) -> Highest<V, S>
        => |i| i.each(|[x, y]| x * y);
    /// Scales a matrix.
    MatrixTimesScalarOp "matrix_times_scalar"
        (matrix: M in AnyMatrix = mat2, scalar: S in FloatScalar = float) -> Highest<M, S>
        => |i| i.each(|[x, y]| x * y);
    /// Multiplies a row by a matrix.
    VectorTimesMatrixOp "vector_times_matrix"
        (vector: V in FloatVector = vec3, matrix: M in AnyMatrix = mat2x3) -> Product<V, M>
        => matrix::product;
    /// Multiplies a matrix by a column.
    MatrixTimesVectorOp "matrix_times_vector"
        (matrix: M in AnyMatrix = mat2x3, vector: V in FloatVector = vec2) -> Product<M, V>
        => matrix::product;
    /// Multiplies two matrices.
    MatrixTimesMatrixOp "matrix_times_matrix"
        (x: X in AnyMatrix = mat2x3, y: Y in AnyMatrix = mat2) -> Product<X, Y>
        => matrix::product;
    /// `outerProduct(column, row)`.
    OuterProductOp "outer_product"
        (column: C in FloatVector = vec3, row: R in FloatVector = vec2) -> OuterProduct<C, R>
        => matrix::outer_product;
    /// `transpose(matrix)`.
    TransposeOp "transpose" (matrix: M in AnyMatrix = mat2x3) -> Transposed<M> => matrix::transpose;
    /// `determinant(matrix)`.
    DeterminantOp "determinant" (matrix: M in SquareMatrix = mat2) -> ScalarOf<M>
        => matrix::determinant;
    /// `inverse(matrix)`. That of a singular matrix holds infinities or NaNs.
    InverseOp "inverse" (matrix: M in SquareMatrix = mat2) -> M => matrix::inverse;
}
