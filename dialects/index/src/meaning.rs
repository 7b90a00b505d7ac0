//! What the ops compute at any width, and the folds and ranges that follow from that.

use xrcf_core::attrs::IntegerAttr;
use xrcf_core::for_ops;
use xrcf_core::interfaces::InferRange;
use xrcf_core::num::IntRange;
use xrcf_core::prelude::*;

use crate::ops::*;

/// The widths that an `index` may have. Constants are stored in the first.
const WIDE: u32 = 64;
const NARROW: u32 = 32;

/// An op on two indices.
pub(crate) trait Arithmetic: OpDef {
    /// The number on the right that leaves the left one as it is.
    const IDENTITY: Option<i64>;

    /// Its result, unless that is poison or undefined.
    fn compute(lhs: &Int, rhs: &Int) -> Option<Int>;

    fn range(lhs: &IntRange, rhs: &IntRange) -> IntRange;

    /// Its result, if one constant is right for both widths.
    fn compute_portably(lhs: &Int, rhs: &Int) -> Option<Int> {
        let narrow = Self::compute(&lhs.trunc(NARROW), &rhs.trunc(NARROW))?;
        Self::compute(lhs, rhs).filter(|wide| wide.trunc(NARROW) == narrow)
    }
}

macro_rules! arithmetic {
    ($(|$a:ident, $b:ident| $op:ident, $identity:expr, $compute:expr, $range:expr;)*) => {$(
        impl Arithmetic for $op {
            const IDENTITY: Option<i64> = $identity;

            fn compute($a: &Int, $b: &Int) -> Option<Int> {
                $compute.into()
            }

            fn range($a: &IntRange, $b: &IntRange) -> IntRange {
                $range
            }
        }
    )*};
}

arithmetic! {
    |a, b| AddOp, Some(0), a.wrapping_add(b), a.add(b);
    |a, b| SubOp, Some(0), a.wrapping_sub(b), a.sub(b);
    |a, b| MulOp, Some(1), a.wrapping_mul(b), a.mul(b);
    |a, b| DivSOp, None, a.sdiv(b), a.div(b, true, |a, b| a.sdiv(b));
    |a, b| DivUOp, None, a.udiv(b), a.div(b, false, |a, b| a.udiv(b));
    |a, b| CeilDivSOp, None, a.ceil_sdiv(b), a.div(b, true, |a, b| a.ceil_sdiv(b));
    |a, b| CeilDivUOp, None, a.ceil_udiv(b), a.div(b, false, |a, b| a.ceil_udiv(b));
    |a, b| FloorDivSOp, None, a.floor_sdiv(b), a.div(b, true, |a, b| a.floor_sdiv(b));
    |a, b| RemSOp, None, a.srem(b), a.srem(b);
    |a, b| RemUOp, None, a.urem(b), a.urem(b);
    |a, b| MaxSOp, None, a.smax(b), a.max(b, true);
    |a, b| MaxUOp, None, a.umax(b), a.max(b, false);
    |a, b| MinSOp, None, a.smin(b), a.min(b, true);
    |a, b| MinUOp, None, a.umin(b), a.min(b, false);
    |a, b| ShlOp, None, b.shift_amount().map(|by| a.shl(by)), a.shl(b);
    |a, b| ShrSOp, None, b.shift_amount().map(|by| a.ashr(by)), a.shr(b, true);
    |a, b| ShrUOp, None, b.shift_amount().map(|by| a.lshr(by)), a.shr(b, false);
    |a, b| AndOp, None, a & b, a.and(b);
    |a, b| OrOp, None, a | b, a.or(b);
    |a, b| XOrOp, None, a ^ b, a.xor(b);
}

fn number<'a>(folder: &Folder<'a>, value: Value) -> Option<&'a Int> {
    folder.constant(value)?.as_int(folder.ir())
}

fn fold_binary<O: Arithmetic>(op: O, folder: &Folder<'_>) -> Option<Folded> {
    let (lhs, rhs) = (op.operand(folder, 0), op.operand(folder, 1));
    match (number(folder, lhs), number(folder, rhs)?) {
        (Some(a), b) => Some(
            IntegerAttr { value: O::compute_portably(a, b)?, ty: Type::INDEX }
                .intern(folder)
                .into(),
        ),
        (_, b) if b.to_i64() == O::IDENTITY => Some(lhs.into()),
        (_, b) => (b.is_zero() && op.is::<MulOp>(folder)).then(|| rhs.into()),
    }
}

#[for_ops(..BinaryOps)]
impl Fold for _ {
    fn fold(self, folder: &Folder<'_>) -> Option<Folded> {
        fold_binary(self, folder)
    }
}

/// `wide`, if it also holds all that 32 bits can give.
fn portable(wide: IntRange, narrow: &IntRange) -> Option<IntRange> {
    let truncated = wide.resize(NARROW, true);
    (truncated.union(narrow) == truncated).then_some(wide)
}

#[for_ops(..BinaryOps)]
impl InferRange for _ {
    fn infer_range(
        self,
        ir: &Ir,
        _: Value,
        range_of: &dyn Fn(Value) -> IntRange,
    ) -> Option<IntRange> {
        let (lhs, rhs) = (range_of(self.lhs(ir)), range_of(self.rhs(ir)));
        portable(
            Self::range(&lhs, &rhs),
            &Self::range(&lhs.resize(NARROW, true), &rhs.resize(NARROW, true)),
        )
    }
}

impl InferRange for SizeOfOp {
    fn infer_range(self, _: &Ir, _: Value, _: &dyn Fn(Value) -> IntRange) -> Option<IntRange> {
        Some(IntRange::unsigned(Int::new(WIDE, NARROW.into()), Int::new(WIDE, WIDE.into())))
    }
}

impl CmpPredicate {
    /// Whether it holds, if that is the same for all numbers in the two ranges.
    pub(crate) fn decide(self, a: &IntRange, b: &IntRange) -> Option<bool> {
        xrcf_arith::CmpIPredicate::from(self).decide(a, b)
    }

    /// The same, if both widths agree. `ranges` gives the two at a width.
    fn decide_portably(self, ranges: impl Fn(u32) -> [IntRange; 2]) -> Option<bool> {
        let [wide, narrow] = [WIDE, NARROW].map(ranges).map(|[a, b]| self.decide(&a, &b));
        wide.filter(|_| wide == narrow)
    }
}

/// What a constant, or a minimum or maximum with one, shows about `value` at `width`.
fn evident_range(folder: &Folder<'_>, value: Value, width: u32) -> IntRange {
    let constant = |value| Some(IntRange::constant(number(folder, value)?.trunc(width)));
    let full = IntRange::full(width);
    let clamped = || {
        let op = value.defining_op(folder)?;
        type Combine = fn(&IntRange, &IntRange) -> IntRange;
        let ranges: [(_, Combine); 4] = [
            (MaxSOp::info(), MaxSOp::range),
            (MaxUOp::info(), MaxUOp::range),
            (MinSOp::info(), MinSOp::range),
            (MinUOp::info(), MinUOp::range),
        ];
        let range = ranges.into_iter().find(|entry| entry.0 == op.info(folder))?.1;
        Some(range(&full, &constant(op.operand(folder, 1))?))
    };
    constant(value).or_else(clamped).unwrap_or(full)
}

impl Fold for CmpOp {
    fn fold(self, folder: &Folder<'_>) -> Option<Folded> {
        let (lhs, rhs, pred) = (self.lhs(folder), self.rhs(folder), self.pred(folder));
        let holds = pred.decide_portably(|width| match lhs == rhs {
            true => [(); 2].map(|()| IntRange::constant(Int::zero(width))),
            false => [lhs, rhs].map(|value| evident_range(folder, value, width)),
        });
        Some(Attribute::bool(folder, holds?).into())
    }
}

impl InferRange for CmpOp {
    fn infer_range(
        self,
        ir: &Ir,
        _: Value,
        range_of: &dyn Fn(Value) -> IntRange,
    ) -> Option<IntRange> {
        let ranges =
            |width| [self.lhs(ir), self.rhs(ir)].map(|value| range_of(value).resize(width, true));
        Some(IntRange::constant(self.pred(ir).decide_portably(ranges)?.into()))
    }
}

/// The range of a cast's result, for both widths of `index`.
fn cast_range(ir: &Ir, cast: Op, input: &IntRange) -> Option<IntRange> {
    let is_signed = cast.is::<CastSOp>(ir);
    let narrow = input.resize(NARROW, is_signed);
    match cast.result(ir, 0).ty(ir) {
        Type::INDEX => Some(input.resize(WIDE, is_signed)),
        ty => {
            let width = ty.int_width().filter(|width| *width > 0)?;
            Some(input.resize(width, is_signed).union(&narrow.resize(width, is_signed)))
        }
    }
}

#[for_ops(CastSOp, CastUOp)]
impl Fold for _ {
    fn fold(self, folder: &Folder<'_>) -> Option<Folded> {
        let input = number(folder, self.input(folder)).filter(|number| number.width() > 0)?;
        let value =
            cast_range(folder, *self, &IntRange::constant(input.clone()))?.as_constant()?.clone();
        let ty = Some(self.output(folder).ty(folder))
            .filter(|ty| ty.is_index() || ty.is_signless_integer())?;
        Some(IntegerAttr { value, ty }.intern(folder).into())
    }
}

#[for_ops(CastSOp, CastUOp)]
impl InferRange for _ {
    fn infer_range(
        self,
        ir: &Ir,
        _: Value,
        range_of: &dyn Fn(Value) -> IntRange,
    ) -> Option<IntRange> {
        let input = Some(self.input(ir)).filter(|input| input.ty(ir).int_width() != Some(0))?;
        cast_range(ir, *self, &range_of(input))
    }
}
