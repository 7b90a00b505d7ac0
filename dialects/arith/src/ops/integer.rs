//! Arithmetic and logic on integers.

use xrcf_core::prelude::*;

use crate::{Arith, OverflowFlags};

/// The ops on integers.
#[op_group(
    dialect(Arith),
    ops(
        AddIOp,
        SubIOp,
        MulIOp,
        ShLIOp,
        DivUIOp,
        DivSIOp,
        ShRUIOp,
        ShRSIOp,
        CeilDivUIOp,
        CeilDivSIOp,
        FloorDivSIOp,
        RemUIOp,
        RemSIOp,
        AndIOp,
        OrIOp,
        XOrIOp,
        MaxSIOp,
        MaxUIOp,
        MinSIOp,
        MinUIOp,
        MulSIExtendedOp,
        MulUIExtendedOp,
        AddUIExtendedOp
    )
)]
pub(crate) struct IntegerOps;

/// Ops that can promise not to overflow.
macro_rules! wrapping_ops {
    ($($(#[$doc:meta])* $op:ident = $name:literal $(: $($traits:ident),+)?;)*) => {$(
        $(#[$doc])*
        #[op(
            dialect(Arith),
            name = $name,
            format = "$lhs `,` $rhs (`overflow` `` $overflow_flags^)? attr-dict `:` type($result)",
            impls(Elementwise $($(, $traits)+)?)
        )]
        pub struct $op<T: SignlessIntegerLike> {
            lhs: Operand<T>,
            rhs: Operand<T>,
            result: OpResult<T>,
            #[attr(name = "overflowFlags", default)]
            overflow_flags: Attr<OverflowFlags>,
        }
    )*};
}

wrapping_ops! {
    /// Adds two integers, wrapping on overflow.
    ///
    /// ```mlir
    /// %sum = arith.addi %a, %b overflow<nsw> : i32
    /// ```
    AddIOp = "addi": Pure, Commutative;

    /// Subtracts `rhs` from `lhs`, wrapping on overflow.
    ///
    /// ```mlir
    /// %difference = arith.subi %a, %b : i64
    /// ```
    SubIOp = "subi": Pure;

    /// Multiplies two integers, wrapping on overflow.
    ///
    /// ```mlir
    /// %areas = arith.muli %widths, %heights overflow<nuw> : vector<4xi32>
    /// ```
    MulIOp = "muli": Pure, Commutative;

    /// Shifts `lhs` left by `rhs` bits. A shift by the width or more gives poison.
    ///
    /// ```mlir
    /// %scaled = arith.shli %x, %bits : i32
    /// ```
    ShLIOp = "shli": Pure;
}

/// Ops that can promise to discard only zeros.
macro_rules! exact_ops {
    ($($(#[$doc:meta])* $op:ident = $name:literal $(: $($traits:ident),+)?;)*) => {$(
        $(#[$doc])*
        #[op(
            dialect(Arith),
            name = $name,
            format = "$lhs `,` $rhs (`exact` $exact^)? attr-dict `:` type($result)",
            impls(Elementwise $($(, $traits)+)?)
        )]
        pub struct $op<T: SignlessIntegerLike> {
            lhs: Operand<T>,
            rhs: Operand<T>,
            result: OpResult<T>,
            /// Whether the result is poison unless it needs no rounding.
            #[attr(name = "isExact")]
            exact: Flag,
        }
    )*};
}

exact_ops! {
    /// Divides unsigned integers, rounding down. Dividing by zero is undefined.
    ///
    /// ```mlir
    /// %each = arith.divui %total, %count : i32
    /// ```
    DivUIOp = "divui": NoEffects, ConditionallySpeculatable;

    /// Divides signed integers, rounding toward zero. Dividing by zero is undefined, and so is
    /// dividing the lowest value by -1.
    ///
    /// ```mlir
    /// %elements = arith.divsi %bytes, %size exact : i64
    /// ```
    DivSIOp = "divsi": NoEffects, ConditionallySpeculatable;

    /// Shifts `lhs` right by `rhs` bits, filling with zeros. A shift by the width or more gives
    /// poison.
    ///
    /// ```mlir
    /// %upper = arith.shrui %x, %bits : i32
    /// ```
    ShRUIOp = "shrui": Pure;

    /// Shifts `lhs` right by `rhs` bits, filling with its sign. A shift by the width or more gives
    /// poison.
    ///
    /// ```mlir
    /// %upper = arith.shrsi %x, %bits exact : i32
    /// ```
    ShRSIOp = "shrsi": Pure;
}

/// Ops without flags.
macro_rules! plain_ops {
    ($($(#[$doc:meta])* $op:ident = $name:literal $(: $($traits:ident),+)?;)*) => {$(
        $(#[$doc])*
        #[op(
            dialect(Arith),
            name = $name,
            format = "$lhs `,` $rhs attr-dict `:` type($result)",
            impls(Elementwise $($(, $traits)+)?)
        )]
        pub struct $op<T: SignlessIntegerLike> {
            lhs: Operand<T>,
            rhs: Operand<T>,
            result: OpResult<T>,
        }
    )*};
}

plain_ops! {
    /// Divides unsigned integers, rounding up. Dividing by zero is undefined.
    ///
    /// ```mlir
    /// %pages = arith.ceildivui %bytes, %page_size : index
    /// ```
    CeilDivUIOp = "ceildivui": NoEffects, ConditionallySpeculatable;

    /// Divides signed integers, rounding up: -7 by 2 is -3. It is undefined where `divsi` is.
    ///
    /// ```mlir
    /// %trips = arith.ceildivsi %distance, %step : i32
    /// ```
    CeilDivSIOp = "ceildivsi": NoEffects, ConditionallySpeculatable;

    /// Divides signed integers, rounding down: -7 by 2 is -4. It is undefined where `divsi` is.
    ///
    /// ```mlir
    /// %tile = arith.floordivsi %offset, %tile_size : i32
    /// ```
    FloorDivSIOp = "floordivsi": NoEffects, ConditionallySpeculatable;

    /// The remainder of `divui`. Dividing by zero is undefined.
    ///
    /// ```mlir
    /// %bucket = arith.remui %hash, %buckets : i64
    /// ```
    RemUIOp = "remui": NoEffects, ConditionallySpeculatable;

    /// The remainder of `divsi`, which has the sign of `lhs`. Dividing by zero is undefined.
    ///
    /// ```mlir
    /// %rest = arith.remsi %a, %b : i32
    /// ```
    RemSIOp = "remsi": NoEffects, ConditionallySpeculatable;

    /// The bits that are set in both operands.
    ///
    /// ```mlir
    /// %masked = arith.andi %x, %mask : i32
    /// ```
    AndIOp = "andi": Pure, Commutative;

    /// The bits that are set in either operand.
    ///
    /// ```mlir
    /// %either = arith.ori %p, %q : i1
    /// ```
    OrIOp = "ori": Pure, Commutative;

    /// The bits in which the operands differ.
    ///
    /// ```mlir
    /// %changed = arith.xori %old, %new : i8
    /// ```
    XOrIOp = "xori": Pure, Commutative;

    /// The greater of two signed integers.
    ///
    /// ```mlir
    /// %end = arith.maxsi %a, %b : i32
    /// ```
    MaxSIOp = "maxsi": Pure, Commutative;

    /// The greater of two unsigned integers.
    ///
    /// ```mlir
    /// %size = arith.maxui %a, %b : i32
    /// ```
    MaxUIOp = "maxui": Pure, Commutative;

    /// The lesser of two signed integers.
    ///
    /// ```mlir
    /// %start = arith.minsi %a, %b : i32
    /// ```
    MinSIOp = "minsi": Pure, Commutative;

    /// The lesser of two unsigned integers.
    ///
    /// ```mlir
    /// %size = arith.minui %a, %b : i32
    /// ```
    MinUIOp = "minui": Pure, Commutative;
}

/// Multiplications that cannot overflow.
macro_rules! extended_products {
    ($($(#[$doc:meta])* $op:ident = $name:literal;)*) => {$(
        $(#[$doc])*
        #[op(
            dialect(Arith),
            name = $name,
            format = "$lhs `,` $rhs attr-dict `:` type($lhs)",
            impls(Elementwise, Pure, Commutative)
        )]
        pub struct $op<T: SignlessIntegerLike> {
            lhs: Operand<T>,
            rhs: Operand<T>,
            low: OpResult<T>,
            high: OpResult<T>,
        }
    )*};
}

extended_products! {
    /// Multiplies signed integers at twice their width, and gives both halves of the product.
    ///
    /// ```mlir
    /// %low, %high = arith.mulsi_extended %a, %b : i64
    /// ```
    MulSIExtendedOp = "mulsi_extended";

    /// Multiplies unsigned integers at twice their width, and gives both halves of the product.
    ///
    /// ```mlir
    /// %low, %high = arith.mului_extended %a, %b : i64
    /// ```
    MulUIExtendedOp = "mului_extended";
}

/// Adds unsigned integers, and tells whether the sum wrapped.
///
/// ```mlir
/// %sum, %carry = arith.addui_extended %a, %b : i64, i1
/// ```
#[op(
    dialect(Arith),
    name = "addui_extended",
    format = "$lhs `,` $rhs attr-dict `:` type($sum) `,` type($overflow)",
    impls(Elementwise, Pure, Commutative)
)]
pub struct AddUIExtendedOp<T: SignlessIntegerLike> {
    lhs: Operand<T>,
    rhs: Operand<T>,
    sum: OpResult<T>,
    overflow: OpResult<BoolLike<T>>,
}

/// A division can run early only if no element of its divisor can make it undefined.
macro_rules! speculatable_unless {
    ($($($op:ident),+: $is_unsafe:expr;)*) => {$($(
        impl ConditionallySpeculatable for $op {
            fn can_speculate(self, ir: &Ir) -> bool {
                let is_unsafe: fn(&Int) -> bool = $is_unsafe;
                self.rhs(ir).constant(ir).is_some_and(|by| by.all_ints(ir, |by| !is_unsafe(by)))
            }
        }
    )+)*};
}

speculatable_unless! {
    DivUIOp, CeilDivUIOp, RemUIOp: Int::is_zero;
    DivSIOp, CeilDivSIOp, FloorDivSIOp, RemSIOp: |divisor| divisor.is_zero() || divisor.is_all_ones();
}

impl NameResults for MulIOp {
    /// As in MLIR, 4 times `vector.vscale` is `%c4_vscale`.
    fn name_results(self, ir: &Ir, hints: &mut NameHints<'_>) {
        if !self.result(ir).ty(ir).is_index() {
            return;
        }
        let factor = |constant: Value, scale: Value| {
            scale.defining_op(ir).filter(|op| op.name(ir) == "vector.vscale")?;
            constant.constant(ir)?.as_int(ir)
        };
        let (lhs, rhs) = (self.lhs(ir), self.rhs(ir));
        if let Some(factor) = factor(lhs, rhs).or_else(|| factor(rhs, lhs)) {
            hints.set_with(self.result(ir), |name| {
                name.text("c");
                name.int(factor);
                name.text("_vscale");
            });
        }
    }
}
