//! Arithmetic on integers and floats, comparisons and choices.

use xrcf_core::prelude::*;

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

/// Ops of two operands that share a format, an example and some fields.
macro_rules! binary {
    ($bound:ident, $format:literal, $example:literal, $fields:tt
     $($(#[$doc:meta])* $op:ident = $name:literal, $impls:tt;)*) => {
        $(binary!(@op $bound, $format, $example, $fields $(#[$doc])* $op, $name, $impls);)*
    };
    (@op $bound:ident, $format:literal, $example:literal, { $($fields:tt)* }
     $(#[$doc:meta])* $op:ident, $name:literal, $impls:tt) => {
        $(#[$doc])*
        ///
        /// ```mlir
        #[doc = concat!(" %r = llvm.", $name, $example)]
        /// ```
        #[op(dialect(Llvm), name = $name, format = $format, impls $impls)]
        pub struct $op<T: $bound> {
            lhs: Operand<T>,
            rhs: Operand<T>,
            res: OpResult<T>,
            $($fields)*
        }
    };
}

binary! {
    IntOrVector,
    "$lhs `,` $rhs (`overflow` `<` custom<Flags<OverflowFlags>>($overflow_flags)^ `>`)? attr-dict `:` type($res)",
    " %a, %b overflow<nsw> : i32",
    { #[attr(name = "overflowFlags", default)] overflow_flags: Attr<OverflowFlags> }
    /// Adds two integers, wrapping on overflow.
    AddOp = "add", (Pure, Commutative);
    /// Subtracts `rhs` from `lhs`, wrapping on overflow.
    SubOp = "sub", (Pure);
    /// Multiplies two integers, wrapping on overflow.
    MulOp = "mul", (Pure, Commutative);
    /// Shifts `lhs` left. Shifting by the width or more gives poison.
    ShlOp = "shl", (Pure);
}

binary! {
    IntOrVector,
    "(`exact` $is_exact^)? $lhs `,` $rhs attr-dict `:` type($res)",
    " exact %a, %b : i32",
    {
        /// Whether the result is poison if anything is rounded away.
        #[attr(name = "isExact")]
        is_exact: Flag
    }
    /// Divides unsigned integers, rounding down. Dividing by zero is undefined.
    UDivOp = "udiv", (NoEffects, ConditionallySpeculatable);
    /// Divides signed integers, rounding toward zero. Dividing by zero is undefined, and so is
    /// dividing the least number by -1.
    SDivOp = "sdiv", (NoEffects, ConditionallySpeculatable);
    /// Shifts `lhs` right and fills with zeros. Shifting by the width or more gives poison.
    LShrOp = "lshr", (Pure);
    /// Shifts `lhs` right and fills with its sign. Shifting by the width or more gives poison.
    AShrOp = "ashr", (Pure);
}

binary! {
    IntOrVector, "$lhs `,` $rhs attr-dict `:` type($res)", " %a, %b : i32", {}
    /// The remainder of `udiv`, and undefined where that is.
    URemOp = "urem", (NoEffects, ConditionallySpeculatable);
    /// The remainder of `sdiv`, with the sign of `lhs`, and undefined where that is.
    SRemOp = "srem", (NoEffects, ConditionallySpeculatable);
    /// The bits that are set in both operands.
    AndOp = "and", (Pure);
    /// The bits that are set in just one operand.
    XOrOp = "xor", (Pure);
}

binary! {
    IntOrVector,
    "(`disjoint` $is_disjoint^)? $lhs `,` $rhs attr-dict `:` type($res)",
    " disjoint %a, %b : i32",
    {
        /// Whether the result is poison if the operands share a bit.
        #[attr(name = "isDisjoint")]
        is_disjoint: Flag
    }
    /// The bits that are set in either operand.
    OrOp = "or", (Pure);
}

binary! {
    FloatOrVector,
    "$lhs `,` $rhs attr-dict `:` type($res)",
    " %a, %b {fastmathFlags = #llvm.fastmath<nnan>} : f32",
    { #[attr(name = "fastmathFlags", default)] fastmath_flags: Attr<FastMathFlags> }
    /// Adds two floats.
    FAddOp = "fadd", (Pure);
    /// Subtracts the float `rhs` from `lhs`.
    FSubOp = "fsub", (Pure);
    /// Multiplies two floats.
    FMulOp = "fmul", (Pure);
    /// Divides the float `lhs` by `rhs`.
    FDivOp = "fdiv", (Pure);
    /// The remainder of a division of floats, with the sign of `lhs`, as C's `fmod` gives it.
    FRemOp = "frem", (Pure);
}

macro_rules! divisions {
    ($($op:ident, signed: $is_signed:literal;)*) => {$(
        impl ConditionallySpeculatable for $op {
            fn can_speculate(self, ir: &Ir) -> bool {
                let is_safe = |by: &Int| !(by.is_zero() || $is_signed && by.is_all_ones());
                self.rhs(ir).constant(ir).is_some_and(|by| by.all_ints(ir, is_safe))
            }
        }
    )*};
}
divisions! {
    UDivOp, signed: false;
    URemOp, signed: false;
    SDivOp, signed: true;
    SRemOp, signed: true;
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
