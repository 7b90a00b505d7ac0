//! Conversions between types of the same shape.

use xrcf_core::op_class;
use xrcf_core::prelude::*;

use crate::{Arith, FastMathFlags, OverflowFlags, RoundingMode};

/// The conversions.
#[op_group(
    dialect(Arith),
    ops(
        ExtUIOp,
        ExtSIOp,
        UIToFPOp,
        SIToFPOp,
        FPToUIOp,
        FPToSIOp,
        IndexCastOp,
        IndexCastUIOp,
        BitcastOp,
        TruncIOp,
        ExtFOp,
        TruncFOp,
        ScalingExtFOp,
        ScalingTruncFOp
    )
)]
pub(crate) struct CastOps;

type FixedWidthLike = Like<SignlessInteger>;
type ScalarOrShaped<C> = AnyOf<(C, ShapedOf<C>)>;
type Integers = ScalarOrShaped<SignlessIntegerOrIndex>;
type Bits = ScalarOrShaped<AnyOf<(SignlessInteger, AnyFloat)>>;

/// The other side of a cast to or from `index`.
#[constraint("of `index` exactly when {other} is not")]
fn IndexIfNot(cx: &Context, ty: Type, other: Type) -> bool {
    ty.element_or_self(cx).is_index() != other.element_or_self(cx).is_index()
}

/// Casts without flags. Each op says what its input `T` and its result `U` can be.
#[op_class(
    dialect(Arith),
    format = "$input attr-dict `:` type($input) `to` type($result)",
    impls(Elementwise, Pure)
)]
struct Cast<T, U> {
    input: Operand<T>,
    result: OpResult<U>,
}

/// Widens an integer, filling with zeros.
///
/// ```mlir
/// %word = arith.extui %byte : i8 to i32
/// ```
#[op(class(Cast), name = "extui")]
pub struct ExtUIOp<T: FixedWidthLike, U: FixedWidthLike + WiderThan<T> + SameShape<T>>;

/// Widens an integer, filling with its sign.
///
/// ```mlir
/// %word = arith.extsi %byte : i8 to i32
/// ```
#[op(class(Cast), name = "extsi")]
pub struct ExtSIOp<T: FixedWidthLike, U: FixedWidthLike + WiderThan<T> + SameShape<T>>;

/// The float nearest to an unsigned integer.
///
/// ```mlir
/// %real = arith.uitofp %count : i32 to f64
/// ```
#[op(class(Cast), name = "uitofp")]
pub struct UIToFPOp<T: FixedWidthLike, U: FloatLike + SameShape<T>>;

/// The float nearest to a signed integer.
///
/// ```mlir
/// %real = arith.sitofp %offset : i32 to f32
/// ```
#[op(class(Cast), name = "sitofp")]
pub struct SIToFPOp<T: FixedWidthLike, U: FloatLike + SameShape<T>>;

/// Rounds a float toward zero, to an unsigned integer. If that does not fit, it gives poison.
///
/// ```mlir
/// %level = arith.fptoui %x : f32 to i8
/// ```
#[op(class(Cast), name = "fptoui")]
pub struct FPToUIOp<T: FloatLike, U: FixedWidthLike + SameShape<T>>;

/// Rounds a float toward zero, to a signed integer. If that does not fit, it gives poison.
///
/// ```mlir
/// %whole = arith.fptosi %x : f64 to i32
/// ```
#[op(class(Cast), name = "fptosi")]
pub struct FPToSIOp<T: FloatLike, U: FixedWidthLike + SameShape<T>>;

/// Converts to or from `index`, by truncating or by filling with the sign.
///
/// ```mlir
/// %position = arith.index_cast %offset : i32 to index
/// ```
#[op(class(Cast), name = "index_cast")]
pub struct IndexCastOp<T: Integers, U: Integers + IndexIfNot<T> + SameShape<T>>;

/// Converts to or from `index`, by truncating or by filling with zeros.
///
/// ```mlir
/// %length = arith.index_castui %size : index to i64
/// ```
#[op(class(Cast), name = "index_castui")]
pub struct IndexCastUIOp<T: Integers, U: Integers + IndexIfNot<T> + SameShape<T>>;

/// Reads the bits of an integer or float as another type of the same width.
///
/// ```mlir
/// %bits = arith.bitcast %x : f32 to i32
/// ```
#[op(class(Cast), name = "bitcast")]
pub struct BitcastOp<T: Bits, U: Bits + SameWidth<T> + SameShape<T>>;

/// Keeps the low bits of an integer. With `nsw` or `nuw`, a number that does not fit gives poison.
///
/// ```mlir
/// %byte = arith.trunci %word overflow<nuw> : i32 to i8
/// ```
#[op(
    dialect(Arith),
    name = "trunci",
    format = "$input (`overflow` `` $overflow_flags^)? attr-dict `:` type($input) `to` type($result)",
    impls(Elementwise, Pure)
)]
pub struct TruncIOp<T: FixedWidthLike, U: FixedWidthLike + NarrowerThan<T> + SameShape<T>> {
    input: Operand<T>,
    result: OpResult<U>,
    #[attr(name = "overflowFlags", default)]
    overflow_flags: Attr<OverflowFlags>,
}

/// Converts a float to a wider format.
///
/// ```mlir
/// %double = arith.extf %single : f32 to f64
/// ```
#[op(
    dialect(Arith),
    name = "extf",
    format = "$input (`fastmath` `` $fastmath^)? attr-dict `:` type($input) `to` type($result)",
    impls(Elementwise, Pure)
)]
pub struct ExtFOp<T: FloatLike, U: FloatLike + WiderThan<T> + SameShape<T>> {
    input: Operand<T>,
    result: OpResult<U>,
    fastmath: Option<Attr<FastMathFlags>>,
}

/// Rounds a float to a narrower format: to the nearest value, unless it names another mode.
///
/// ```mlir
/// %half = arith.truncf %single toward_zero : f32 to f16
/// ```
#[op(
    dialect(Arith),
    name = "truncf",
    format = "$input ($rounding_mode^)? (`fastmath` `` $fastmath^)? attr-dict
              `:` type($input) `to` type($result)",
    impls(Elementwise, Pure)
)]
pub struct TruncFOp<T: FloatLike, U: FloatLike + NarrowerThan<T> + SameShape<T>> {
    input: Operand<T>,
    result: OpResult<U>,
    #[attr(name = "roundingmode")]
    rounding_mode: Option<Attr<RoundingMode>>,
    fastmath: Option<Attr<FastMathFlags>>,
}

/// Widens a float and multiplies it by a power of two, as the microscaling formats do. A `scale` of
/// another type than `f8E8M0FNU` is first rounded toward zero to that.
///
/// ```mlir
/// %weights = arith.scaling_extf %packed, %scale : vector<8xf4E2M1FN>, vector<8xf8E8M0FNU> to vector<8xf32>
/// ```
#[op(
    dialect(Arith),
    name = "scaling_extf",
    format = "$input `,` $scale (`fastmath` `` $fastmath^)? attr-dict
              `:` type($input) `,` type($scale) `to` type($result)",
    impls(Elementwise, Pure)
)]
pub struct ScalingExtFOp<T: FloatLike, U: FloatLike + WiderThan<T> + SameShape<T>> {
    input: Operand<T>,
    scale: Operand<FloatLike>,
    result: OpResult<U>,
    fastmath: Option<Attr<FastMathFlags>>,
}

/// Divides a float by a power of two and rounds it to a narrower format, as the microscaling
/// formats do. A `scale` of another type than `f8E8M0FNU` is first rounded toward zero to that.
///
/// ```mlir
/// %packed = arith.scaling_truncf %weight, %scale : f32, f8E8M0FNU to f4E2M1FN
/// ```
#[op(
    dialect(Arith),
    name = "scaling_truncf",
    format = "$input `,` $scale ($rounding_mode^)? (`fastmath` `` $fastmath^)? attr-dict
              `:` type($input) `,` type($scale) `to` type($result)",
    impls(Elementwise, Pure)
)]
pub struct ScalingTruncFOp<T: FloatLike, U: FloatLike + NarrowerThan<T> + SameShape<T>> {
    input: Operand<T>,
    scale: Operand<FloatLike>,
    result: OpResult<U>,
    #[attr(name = "roundingmode")]
    rounding_mode: Option<Attr<RoundingMode>>,
    fastmath: Option<Attr<FastMathFlags>>,
}

/// The format in which a scaling cast to or from `wide` computes: one that holds every scale.
pub(crate) fn scaling_format(wide: FloatFormat) -> FloatFormat {
    match wide {
        FloatFormat::F16 => FloatFormat::F32,
        _ if wide.bit_width() <= 8 => FloatFormat::F64,
        _ => wide,
    }
}
