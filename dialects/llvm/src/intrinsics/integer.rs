//! Functions of integers.

use xrcf_core::prelude::*;

use crate::{IntOrVector, LlvmType, PairOf};

intrinsics! { IntegerIntrinsics:
    (
        [T: IntOrVector] { arg: Operand<T>, res: OpResult<T> }
        call, impls(Pure), calls<arg>(arg), example("%y = ", "(%x) : (i32) -> i32")
    ) {
        /// The bits in the opposite order.
        BitReverseOp = "intr.bitreverse";
        /// The bytes in the opposite order.
        ByteSwapOp = "intr.bswap";
        /// How many bits are set.
        CtPopOp = "intr.ctpop";
    }
    (
        [T: IntOrVector] { arg: Operand<T>, is_zero_poison: Attr<bool>, res: OpResult<T> }
        generic, impls(Pure), calls<arg>(arg, is_zero_poison),
        example("%count = ", "(%x) <{is_zero_poison = false}> : (i32) -> i32")
    ) {
        /// How many zeros are above the highest bit that is set.
        CountLeadingZerosOp = "intr.ctlz";
        /// How many zeros are below the lowest bit that is set.
        CountTrailingZerosOp = "intr.cttz";
    }
    (
        [T: IntOrVector, R: LlvmType = T] { arg: Operand<T>, is_int_min_poison: Attr<bool>, res: OpResult<R> }
        generic, impls(Pure), calls<arg>(arg, is_int_min_poison),
        example("%y = ", "(%x) <{is_int_min_poison = false}> : (i32) -> i32")
    ) {
        /// The magnitude of a signed integer. The least one gives itself, or poison.
        AbsOp = "intr.abs";
    }
    (
        [T: IntOrVector] { lhs: Operand<T>, rhs: Operand<T>, res: OpResult<T> }
        call, impls(Pure), calls<lhs>(lhs, rhs), example("%r = ", "(%a, %b) : (i32, i32) -> i32")
    ) {
        /// The greater of two signed integers.
        SMaxOp = "intr.smax";
        /// The lesser of two signed integers.
        SMinOp = "intr.smin";
        /// The greater of two unsigned integers.
        UMaxOp = "intr.umax";
        /// The lesser of two unsigned integers.
        UMinOp = "intr.umin";
        /// Adds signed integers, and stops at the ends of their range.
        SAddSatOp = "intr.sadd.sat";
        /// Adds unsigned integers, and stops at the greatest.
        UAddSatOp = "intr.uadd.sat";
        /// Subtracts signed integers, and stops at the ends of their range.
        SSubSatOp = "intr.ssub.sat";
        /// Subtracts unsigned integers, and stops at zero.
        USubSatOp = "intr.usub.sat";
        /// Shifts a signed integer left, and stops at the ends of its range.
        SShlSatOp = "intr.sshl.sat";
        /// Shifts an unsigned integer left, and stops at the greatest.
        UShlSatOp = "intr.ushl.sat";
    }
    (
        [T: IntOrVector, R: LlvmType = PairOf<T, BoolLike<T>>]
        { lhs: Operand<T>, rhs: Operand<AllOf<(IntOrVector, SameElement<T>)>>, res: OpResult<R> }
        generic, impls(Pure), calls<lhs>(lhs, rhs),
        example("%checked = ", "(%a, %b) : (i32, i32) -> !llvm.struct<(i32, i1)>")
    ) {
        /// The wrapped sum of signed integers, and whether it overflowed.
        SAddWithOverflowOp = "intr.sadd.with.overflow";
        /// The wrapped sum of unsigned integers, and whether it carried.
        UAddWithOverflowOp = "intr.uadd.with.overflow";
        /// The wrapped difference of signed integers, and whether it overflowed.
        SSubWithOverflowOp = "intr.ssub.with.overflow";
        /// The wrapped difference of unsigned integers, and whether it borrowed.
        USubWithOverflowOp = "intr.usub.with.overflow";
        /// The wrapped product of signed integers, and whether it overflowed.
        SMulWithOverflowOp = "intr.smul.with.overflow";
        /// The wrapped product of unsigned integers, and whether it overflowed.
        UMulWithOverflowOp = "intr.umul.with.overflow";
    }
    (
        [T: IntOrVector] { lhs: Operand<T>, rhs: Operand<T>, res: OpResult<IntOrVector> }
        call, impls(Pure), calls<res, lhs>(lhs, rhs), example("%order = ", "(%a, %b) : (i32, i32) -> i8")
    ) {
        /// -1, 0 or 1, as the signed `lhs` is below, at or above `rhs`.
        SCmpOp = "intr.scmp";
        /// -1, 0 or 1, as the unsigned `lhs` is below, at or above `rhs`.
        UCmpOp = "intr.ucmp";
    }
    (
        [T: IntOrVector] { high: Operand<T>, low: Operand<T>, amount: Operand<T>, res: OpResult<T> }
        call, impls(Pure), calls<high>(high, low, amount),
        example("%rotated = ", "(%x, %x, %amount) : (i32, i32, i32) -> i32")
    ) {
        /// Joins two integers, shifts them left modulo their width, and keeps the high half.
        FshlOp = "intr.fshl";
        /// Joins two integers, shifts them right modulo their width, and keeps the low half.
        FshrOp = "intr.fshr";
    }
}
