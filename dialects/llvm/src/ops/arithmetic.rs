//! Arithmetic on integers and floats, comparisons and choices.

use xrcf_core::prelude::*;
use xrcf_core::{for_ops, op_class};

use crate::syntax::{Flags, Quoted};
use crate::{
    AnyPointer, FCmpPredicate, FastMathFlags, FloatOrVector, ICmpPredicate, IntOrVector, Llvm,
    LlvmType, OrVector, OverflowFlags,
};

#[op_group(dialect(Llvm), ops(AddOp, SubOp, MulOp, ShlOp, UDivOp, SDivOp, URemOp, SRemOp))]
pub(crate) struct IntegerOps;

#[op_group(dialect(Llvm), ops(LShrOp, AShrOp, AndOp, OrOp, XOrOp))]
pub(crate) struct BitOps;

#[op_group(dialect(Llvm), ops(FAddOp, FSubOp, FMulOp, FDivOp, FRemOp, FNegOp))]
pub(crate) struct FloatOps;

#[op_group(dialect(Llvm), ops(ICmpOp, FCmpOp, SelectOp, FreezeOp))]
pub(crate) struct ChoiceOps;

/// Ops on two values of one type, which each op or class bounds.
#[op_class(dialect(Llvm), format = "$lhs `,` $rhs attr-dict `:` type($res)", camel_case)]
struct Binary<T> {
    lhs: Operand<T>,
    rhs: Operand<T>,
    res: OpResult<T>,
}

/// Ops that can promise not to overflow.
#[op_class(
    class(Binary),
    format = "$lhs `,` $rhs (`overflow` `<` custom<Flags<OverflowFlags>>($overflow_flags)^ `>`)? attr-dict `:` type($res)",
    example = "%r = llvm.{name} %a, %b overflow<nsw> : i32"
)]
struct Wrapping<T: IntOrVector> {
    #[attr(default)]
    overflow_flags: Attr<OverflowFlags>,
}

/// Adds two integers, wrapping on overflow.
#[op(class(Wrapping), name = "add", impls(Pure, Commutative))]
pub struct AddOp;

/// Subtracts `rhs` from `lhs`, wrapping on overflow.
#[op(class(Wrapping), name = "sub", impls(Pure))]
pub struct SubOp;

/// Multiplies two integers, wrapping on overflow.
#[op(class(Wrapping), name = "mul", impls(Pure, Commutative))]
pub struct MulOp;

/// Shifts `lhs` left. Shifting by the width or more gives poison.
#[op(class(Wrapping), name = "shl", impls(Pure))]
pub struct ShlOp;

/// Ops that can promise to discard only zeros.
#[op_class(
    class(Binary),
    format = "(`exact` $is_exact^)? $lhs `,` $rhs attr-dict `:` type($res)",
    example = "%r = llvm.{name} exact %a, %b : i32"
)]
struct Exact<T: IntOrVector> {
    /// Whether the result is poison if anything is rounded away.
    is_exact: Flag,
}

/// Divides unsigned integers, rounding down. Dividing by zero is undefined.
#[op(class(Exact), name = "udiv", impls(NoEffects, ConditionallySpeculatable))]
pub struct UDivOp;

/// Divides signed integers, rounding toward zero. Dividing by zero is undefined, and so is
/// dividing the least number by -1.
#[op(class(Exact), name = "sdiv", impls(NoEffects, ConditionallySpeculatable))]
pub struct SDivOp;

/// Shifts `lhs` right and fills with zeros. Shifting by the width or more gives poison.
#[op(class(Exact), name = "lshr", impls(Pure))]
pub struct LShrOp;

/// Shifts `lhs` right and fills with its sign. Shifting by the width or more gives poison.
#[op(class(Exact), name = "ashr", impls(Pure))]
pub struct AShrOp;

/// Ops on integers without flags.
#[op_class(class(Binary), example = "%r = llvm.{name} %a, %b : i32")]
struct Plain<T: IntOrVector>;

/// The remainder of `udiv`, and undefined where that is.
#[op(class(Plain), name = "urem", impls(NoEffects, ConditionallySpeculatable))]
pub struct URemOp;

/// The remainder of `sdiv`, with the sign of `lhs`, and undefined where that is.
#[op(class(Plain), name = "srem", impls(NoEffects, ConditionallySpeculatable))]
pub struct SRemOp;

/// The bits that are set in both operands.
#[op(class(Plain), name = "and", impls(Pure))]
pub struct AndOp;

/// The bits that are set in just one operand.
#[op(class(Plain), name = "xor", impls(Pure))]
pub struct XOrOp;

/// The bits that are set in either operand.
#[op(
    class(Binary),
    name = "or",
    format = "(`disjoint` $is_disjoint^)? $lhs `,` $rhs attr-dict `:` type($res)",
    example = "%r = llvm.or disjoint %a, %b : i32",
    impls(Pure)
)]
pub struct OrOp<T: IntOrVector> {
    /// Whether the result is poison if the operands share a bit.
    is_disjoint: Flag,
}

/// Ops on floats.
#[op_class(
    class(Binary),
    example = "%r = llvm.{name} %a, %b {fastmathFlags = #llvm.fastmath<nnan>} : f32"
)]
struct OnFloats<T: FloatOrVector> {
    #[attr(default)]
    fastmath_flags: Attr<FastMathFlags>,
}

/// Adds two floats.
#[op(class(OnFloats), name = "fadd", impls(Pure))]
pub struct FAddOp;

/// Subtracts the float `rhs` from `lhs`.
#[op(class(OnFloats), name = "fsub", impls(Pure))]
pub struct FSubOp;

/// Multiplies two floats.
#[op(class(OnFloats), name = "fmul", impls(Pure))]
pub struct FMulOp;

/// Divides the float `lhs` by `rhs`.
#[op(class(OnFloats), name = "fdiv", impls(Pure))]
pub struct FDivOp;

/// The remainder of a division of floats, with the sign of `lhs`, as C's `fmod` gives it.
#[op(class(OnFloats), name = "frem", impls(Pure))]
pub struct FRemOp;

#[for_ops(UDivOp, URemOp)]
impl ConditionallySpeculatable for _ {
    fn can_speculate(self, ir: &Ir) -> bool {
        self.rhs(ir).constant(ir).is_some_and(|by| by.all_ints(ir, |by| !by.is_zero()))
    }
}

#[for_ops(SDivOp, SRemOp)]
impl ConditionallySpeculatable for _ {
    fn can_speculate(self, ir: &Ir) -> bool {
        self.rhs(ir)
            .constant(ir)
            .is_some_and(|by| by.all_ints(ir, |by| !by.is_zero() && !by.is_all_ones()))
    }
}

/// Flips the sign of a float, even of a zero or a NaN.
///
/// ```mlir
/// %r = llvm.fneg %a : f32
/// ```
#[op(dialect(Llvm), name = "fneg", format = "$arg attr-dict `:` type($res)", impls(Pure))]
pub struct FNegOp<T: FloatOrVector> {
    arg: Operand<T>,
    res: OpResult<T>,
    #[attr(name = "fastmathFlags", default)]
    fastmath_flags: Attr<FastMathFlags>,
}

/// Compares two integers or two pointers.
///
/// ```mlir
/// %is_inside = llvm.icmp "ult" %position, %length : i64
/// ```
#[op(
    dialect(Llvm),
    name = "icmp",
    format = "custom<Quoted<ICmpPredicate>>($predicate) $lhs `,` $rhs attr-dict `:` type($lhs)",
    impls(Pure)
)]
pub struct ICmpOp<T: OrVector<AnyOf<(SignlessInteger, AnyPointer)>>> {
    predicate: Attr<ICmpPredicate>,
    lhs: Operand<T>,
    rhs: Operand<T>,
    res: OpResult<BoolLike<T>>,
}

/// Compares two floats.
///
/// ```mlir
/// %is_small = llvm.fcmp "olt" %error, %tolerance : f64
/// ```
#[op(
    dialect(Llvm),
    name = "fcmp",
    format = "custom<Quoted<FCmpPredicate>>($predicate) $lhs `,` $rhs attr-dict `:` type($lhs)",
    impls(Pure)
)]
pub struct FCmpOp<T: FloatOrVector> {
    predicate: Attr<FCmpPredicate>,
    lhs: Operand<T>,
    rhs: Operand<T>,
    res: OpResult<BoolLike<T>>,
    #[attr(name = "fastmathFlags", default)]
    fastmath_flags: Attr<FastMathFlags>,
}

/// Chooses one of two values without branching. A vector of conditions chooses each element.
///
/// ```mlir
/// %chosen = llvm.select %is_first, %first, %second : i1, i32
/// ```
#[op(
    dialect(Llvm),
    name = "select",
    format = "operands attr-dict `:` type($condition) `,` type($res)",
    impls(Pure)
)]
pub struct SelectOp<T: LlvmType> {
    condition: Operand<OrVector<I1>>,
    true_value: Operand<T>,
    false_value: Operand<T>,
    res: OpResult<T>,
    #[attr(name = "fastmathFlags", default)]
    fastmath_flags: Attr<FastMathFlags>,
}

/// Turns poison or undef into some fixed value, and leaves any other value as it is.
///
/// ```mlir
/// %fixed = llvm.freeze %value : i32
/// ```
#[op(dialect(Llvm), name = "freeze", format = "$arg attr-dict `:` type($arg)", impls(Pure))]
pub struct FreezeOp<T: LlvmType> {
    arg: Operand<T>,
    res: OpResult<T>,
}
