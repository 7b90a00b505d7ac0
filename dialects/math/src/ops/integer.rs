//! Ops on integers.

use xrcf_core::prelude::*;

use crate::Math;

/// The ops on integers.
#[op_group(dialect(Math), ops(AbsIOp, CountLeadingZerosOp, CountTrailingZerosOp, CtPopOp, IPowIOp))]
pub(crate) struct IntegerOps;

/// Functions of one integer.
macro_rules! unary_ops {
    ($($(#[$doc:meta])* $op:ident = $name:literal;)*) => {$(
        $(#[$doc])*
        ///
        /// ```mlir
        #[doc = concat!(" %y = math.", $name, " %x : i32")]
        /// ```
        #[op(
            dialect(Math),
            name = $name,
            format = "$operand attr-dict `:` type($result)",
            impls(Elementwise, Pure)
        )]
        pub struct $op<T: SignlessIntegerLike> {
            operand: Operand<T>,
            result: OpResult<T>,
        }
    )*};
}

unary_ops! {
    /// The magnitude of a signed integer. That of the lowest value wraps to itself.
    AbsIOp = "absi";
    /// Counts the zeros above the highest set bit. For zero, that is the width.
    CountLeadingZerosOp = "ctlz";
    /// Counts the zeros below the lowest set bit. For zero, that is the width.
    CountTrailingZerosOp = "cttz";
    /// Counts the bits that are set.
    CtPopOp = "ctpop";
}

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
    impls(Elementwise, Pure)
)]
pub struct IPowIOp<T: SignlessIntegerLike> {
    lhs: Operand<T>,
    rhs: Operand<T>,
    result: OpResult<T>,
}
