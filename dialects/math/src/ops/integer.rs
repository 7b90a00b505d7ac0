//! Ops on integers.

use xrcf_core::op_class;
use xrcf_core::prelude::*;

use crate::Math;

/// The ops on integers.
#[op_group(dialect(Math), ops(AbsIOp, CountLeadingZerosOp, CountTrailingZerosOp, CtPopOp, IPowIOp))]
pub(crate) struct IntegerOps;

/// Functions from one integer to another.
#[op_class(
    dialect(Math),
    format = "$operand attr-dict `:` type($result)",
    impls(Elementwise, Pure),
    example = "%y = math.{name} %x : i32"
)]
struct Unary<T: SignlessIntegerLike> {
    operand: Operand<T>,
    result: OpResult<T>,
}

/// The magnitude of a signed integer. That of the lowest value wraps to itself.
#[op(class(Unary), name = "absi")]
pub struct AbsIOp;

/// Counts the zeros above the highest set bit. For zero, that is the width.
#[op(class(Unary), name = "ctlz")]
pub struct CountLeadingZerosOp;

/// Counts the zeros below the lowest set bit. For zero, that is the width.
#[op(class(Unary), name = "cttz")]
pub struct CountTrailingZerosOp;

/// Counts the bits that are set.
#[op(class(Unary), name = "ctpop")]
pub struct CtPopOp;

/// A signed integer to the power of another, wrapping on overflow. A negative power is rounded
/// toward zero, and one of zero is undefined.
///
/// ```mlir
/// %power = math.ipowi %base, %exponent : i32
/// ```
#[op(
    dialect(Math),
    name = "ipowi",
    format = "$lhs `,` $rhs attr-dict `:` type($result)",
    impls(Elementwise, NoEffects)
)]
pub struct IPowIOp<T: SignlessIntegerLike> {
    lhs: Operand<T>,
    rhs: Operand<T>,
    result: OpResult<T>,
}
