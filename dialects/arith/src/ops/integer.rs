//! Arithmetic and logic on integers.

use xrcf_core::prelude::*;
use xrcf_core::{for_ops, op_class};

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

/// Ops on two integers of one type.
#[op_class(
    dialect(Arith),
    format = "$lhs `,` $rhs attr-dict `:` type($result)",
    impls(Elementwise)
)]
struct Binary<T: SignlessIntegerLike> {
    lhs: Operand<T>,
    rhs: Operand<T>,
    result: OpResult<T>,
}

/// Ops that can promise not to overflow.
#[op_class(
    class(Binary),
    format = "$lhs `,` $rhs (`overflow` `` $overflow_flags^)? attr-dict `:` type($result)",
    camel_case
)]
struct Wrapping {
    #[attr(default)]
    overflow_flags: Attr<OverflowFlags>,
}

/// Adds two integers, wrapping on overflow.
///
/// ```mlir
/// %sum = arith.addi %a, %b overflow<nsw> : i32
/// ```
#[op(class(Wrapping), name = "addi", impls(Pure, Commutative))]
pub struct AddIOp;

/// Subtracts `rhs` from `lhs`, wrapping on overflow.
///
/// ```mlir
/// %difference = arith.subi %a, %b : i64
/// ```
#[op(class(Wrapping), name = "subi", impls(Pure))]
pub struct SubIOp;

/// Multiplies two integers, wrapping on overflow.
///
/// ```mlir
/// %areas = arith.muli %widths, %heights overflow<nuw> : vector<4xi32>
/// ```
#[op(class(Wrapping), name = "muli", impls(Pure, Commutative))]
pub struct MulIOp;

/// Shifts `lhs` left by `rhs` bits. A shift by the width or more gives poison.
///
/// ```mlir
/// %scaled = arith.shli %x, %bits : i32
/// ```
#[op(class(Wrapping), name = "shli", impls(Pure))]
pub struct ShLIOp;

/// Ops that can promise to discard only zeros.
#[op_class(class(Binary), format = "$lhs `,` $rhs (`exact` $exact^)? attr-dict `:` type($result)")]
struct Exact {
    /// Whether the result is poison unless it needs no rounding.
    #[attr(name = "isExact")]
    exact: Flag,
}

/// Divides unsigned integers, rounding down. Dividing by zero is undefined.
///
/// ```mlir
/// %each = arith.divui %total, %count : i32
/// ```
#[op(class(Exact), name = "divui", impls(NoEffects, ConditionallySpeculatable))]
pub struct DivUIOp;

/// Divides signed integers, rounding toward zero. Dividing by zero is undefined, and so is
/// dividing the lowest value by -1.
///
/// ```mlir
/// %elements = arith.divsi %bytes, %size exact : i64
/// ```
#[op(class(Exact), name = "divsi", impls(NoEffects, ConditionallySpeculatable))]
pub struct DivSIOp;

/// Shifts `lhs` right by `rhs` bits, filling with zeros. A shift by the width or more gives
/// poison.
///
/// ```mlir
/// %upper = arith.shrui %x, %bits : i32
/// ```
#[op(class(Exact), name = "shrui", impls(Pure))]
pub struct ShRUIOp;

/// Shifts `lhs` right by `rhs` bits, filling with its sign. A shift by the width or more gives
/// poison.
///
/// ```mlir
/// %upper = arith.shrsi %x, %bits exact : i32
/// ```
#[op(class(Exact), name = "shrsi", impls(Pure))]
pub struct ShRSIOp;

/// Divides unsigned integers, rounding up. Dividing by zero is undefined.
///
/// ```mlir
/// %pages = arith.ceildivui %bytes, %page_size : index
/// ```
#[op(class(Binary), name = "ceildivui", impls(NoEffects, ConditionallySpeculatable))]
pub struct CeilDivUIOp;

/// Divides signed integers, rounding up: -7 by 2 is -3. It is undefined where `divsi` is.
///
/// ```mlir
/// %trips = arith.ceildivsi %distance, %step : i32
/// ```
#[op(class(Binary), name = "ceildivsi", impls(NoEffects, ConditionallySpeculatable))]
pub struct CeilDivSIOp;

/// Divides signed integers, rounding down: -7 by 2 is -4. It is undefined where `divsi` is.
///
/// ```mlir
/// %tile = arith.floordivsi %offset, %tile_size : i32
/// ```
#[op(class(Binary), name = "floordivsi", impls(NoEffects, ConditionallySpeculatable))]
pub struct FloorDivSIOp;

/// The remainder of `divui`. Dividing by zero is undefined.
///
/// ```mlir
/// %bucket = arith.remui %hash, %buckets : i64
/// ```
#[op(class(Binary), name = "remui", impls(NoEffects, ConditionallySpeculatable))]
pub struct RemUIOp;

/// The remainder of `divsi`, which has the sign of `lhs`. Dividing by zero is undefined.
///
/// ```mlir
/// %rest = arith.remsi %a, %b : i32
/// ```
#[op(class(Binary), name = "remsi", impls(NoEffects, ConditionallySpeculatable))]
pub struct RemSIOp;

/// The bits that are set in both operands.
///
/// ```mlir
/// %masked = arith.andi %x, %mask : i32
/// ```
#[op(class(Binary), name = "andi", impls(Pure, Commutative))]
pub struct AndIOp;

/// The bits that are set in either operand.
///
/// ```mlir
/// %either = arith.ori %p, %q : i1
/// ```
#[op(class(Binary), name = "ori", impls(Pure, Commutative))]
pub struct OrIOp;

/// The bits in which the operands differ.
///
/// ```mlir
/// %changed = arith.xori %old, %new : i8
/// ```
#[op(class(Binary), name = "xori", impls(Pure, Commutative))]
pub struct XOrIOp;

/// The greater of two signed integers.
///
/// ```mlir
/// %end = arith.maxsi %a, %b : i32
/// ```
#[op(class(Binary), name = "maxsi", impls(Pure, Commutative))]
pub struct MaxSIOp;

/// The greater of two unsigned integers.
///
/// ```mlir
/// %size = arith.maxui %a, %b : i32
/// ```
#[op(class(Binary), name = "maxui", impls(Pure, Commutative))]
pub struct MaxUIOp;

/// The lesser of two signed integers.
///
/// ```mlir
/// %start = arith.minsi %a, %b : i32
/// ```
#[op(class(Binary), name = "minsi", impls(Pure, Commutative))]
pub struct MinSIOp;

/// The lesser of two unsigned integers.
///
/// ```mlir
/// %size = arith.minui %a, %b : i32
/// ```
#[op(class(Binary), name = "minui", impls(Pure, Commutative))]
pub struct MinUIOp;

/// Products that give both of their halves.
#[op_class(
    dialect(Arith),
    format = "$lhs `,` $rhs attr-dict `:` type($lhs)",
    impls(Elementwise, Pure, Commutative)
)]
struct ExtendedProduct<T: SignlessIntegerLike> {
    lhs: Operand<T>,
    rhs: Operand<T>,
    low: OpResult<T>,
    high: OpResult<T>,
}

/// Multiplies signed integers at twice their width, and gives both halves of the product.
///
/// ```mlir
/// %low, %high = arith.mulsi_extended %a, %b : i64
/// ```
#[op(class(ExtendedProduct), name = "mulsi_extended")]
pub struct MulSIExtendedOp;

/// Multiplies unsigned integers at twice their width, and gives both halves of the product.
///
/// ```mlir
/// %low, %high = arith.mului_extended %a, %b : i64
/// ```
#[op(class(ExtendedProduct), name = "mului_extended")]
pub struct MulUIExtendedOp;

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
fn has_safe_divisor(ir: &Ir, divisor: Value, is_safe: impl Fn(&Int) -> bool) -> bool {
    divisor.constant(ir).is_some_and(|by| by.all_ints(ir, is_safe))
}

#[for_ops(DivUIOp, CeilDivUIOp, RemUIOp)]
impl ConditionallySpeculatable for _ {
    fn can_speculate(self, ir: &Ir) -> bool {
        has_safe_divisor(ir, self.rhs(ir), |by| !by.is_zero())
    }
}

#[for_ops(DivSIOp, CeilDivSIOp, FloorDivSIOp, RemSIOp)]
impl ConditionallySpeculatable for _ {
    fn can_speculate(self, ir: &Ir) -> bool {
        has_safe_divisor(ir, self.rhs(ir), |by| !by.is_zero() && !by.is_all_ones())
    }
}

impl NameResults for MulIOp {
    /// As in MLIR, 4 times `vector.vscale` is `%c4_vscale`.
    fn name_results(self, ir: &Ir, hints: &mut NameHints<'_>) {
        if !self.result(ir).ty(ir).is_index() {
            return;
        }
        let factor = |constant: Value, scale: Value| {
            scale.defining_op(ir).filter(|op| op.name(ir) == "vector.vscale")?;
            constant.constant_int(ir)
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
