//! The ranges of the ops' results, given those of their operands.

use xrcf_core::interfaces::InferRange;
use xrcf_core::num::IntRange;
use xrcf_core::prelude::*;

use crate::*;

macro_rules! ranges {
    ($($($op:ident)|+ => $infer:expr;)*) => {
        $($(
            #[attach]
            impl InferRange for $op {
                fn infer_range(
                    self,
                    ir: &Ir,
                    result: Value,
                    range_of: &dyn Fn(Value) -> IntRange,
                ) -> Option<IntRange> {
                    let infer: fn(Query<'_, Self>) -> Option<IntRange> = $infer;
                    infer(Query { op: self, ir, result, range_of })
                }
            }
        )+)*

        pub(crate) fn register(registry: &mut Registry) {
            $($(registry.attach::<dyn InferRange, $op>();)+)*
        }
    };
}

struct Query<'a, O> {
    op: O,
    ir: &'a Ir,
    result: Value,
    range_of: &'a dyn Fn(Value) -> IntRange,
}

impl<O: OpDef> Query<'_, O> {
    fn operand(&self, index: usize) -> IntRange {
        (self.range_of)(self.op.operand(self.ir, index))
    }

    fn binary(&self, infer: impl Fn(&IntRange, &IntRange) -> IntRange) -> Option<IntRange> {
        Some(infer(&self.operand(0), &self.operand(1)))
    }

    fn resized(&self, is_signed: bool) -> Option<IntRange> {
        let width = self.result.ty(self.ir).element_or_self(self.ir).int_width()?;
        Some(self.operand(0).resize(width, is_signed))
    }

    /// What `infer` gives at twice the width and one bit more, where nothing wraps.
    fn exact(
        &self,
        is_signed: bool,
        infer: fn(&IntRange, &IntRange) -> IntRange,
    ) -> Option<IntRange> {
        let width = self.operand(0).width().checked_mul(2).filter(|&it| it <= MOST_BITS)? + 1;
        self.binary(|a, b| infer(&a.resize(width, is_signed), &b.resize(width, is_signed)))
    }

    /// An op that may promise not to wrap has none of the results that would.
    fn wrapping(
        &self,
        flags: OverflowFlags,
        infer: fn(&IntRange, &IntRange) -> IntRange,
    ) -> Option<IntRange> {
        let mut range = self.binary(infer)?;
        for (flag, is_signed) in [(OverflowFlags::NSW, true), (OverflowFlags::NUW, false)] {
            if let Some(exact) =
                flags.contains(flag).then(|| self.exact(is_signed, infer)).flatten()
            {
                let possible = IntRange::full(range.width()).resize(exact.width(), is_signed);
                let kept = IntRange::signed(exact.smin().clone(), exact.smax().clone())
                    .intersection(&possible);
                range = range.intersection(&kept.resize(range.width(), is_signed));
            }
        }
        Some(range)
    }

    /// The low half is the first result, and the high one or the carry the second.
    fn halves(
        &self,
        is_signed: bool,
        infer: fn(&IntRange, &IntRange) -> IntRange,
    ) -> Option<IntRange> {
        if self.result.index(self.ir) == 0 {
            return self.binary(infer);
        }
        let exact = self.exact(is_signed, infer)?;
        let half = IntRange::constant(Int::new(exact.width(), self.operand(0).width().into()));
        let width = self.result.ty(self.ir).element_or_self(self.ir).int_width()?;
        Some(exact.shr(&half, is_signed).resize(width, is_signed))
    }
}

/// Nothing is worked out at a greater width.
const MOST_BITS: u32 = 1024;

ranges! {
    AddIOp => |it| it.wrapping(it.op.overflow_flags(it.ir), IntRange::add);
    SubIOp => |it| it.wrapping(it.op.overflow_flags(it.ir), IntRange::sub);
    MulIOp => |it| it.wrapping(it.op.overflow_flags(it.ir), IntRange::mul);
    ShLIOp => |it| it.binary(IntRange::shl);
    ShRUIOp => |it| it.binary(|a, b| a.shr(b, false));
    ShRSIOp => |it| it.binary(|a, b| a.shr(b, true));
    DivUIOp => |it| it.binary(|a, b| a.div(b, false, |a, b| a.udiv(b)));
    DivSIOp => |it| it.binary(|a, b| a.div(b, true, |a, b| a.sdiv(b)));
    CeilDivUIOp => |it| it.binary(|a, b| a.div(b, false, |a, b| a.ceil_udiv(b)));
    CeilDivSIOp => |it| it.binary(|a, b| a.div(b, true, |a, b| a.ceil_sdiv(b)));
    FloorDivSIOp => |it| it.binary(|a, b| a.div(b, true, |a, b| a.floor_sdiv(b)));
    RemUIOp => |it| it.binary(IntRange::urem);
    RemSIOp => |it| it.binary(IntRange::srem);
    AndIOp => |it| it.binary(IntRange::and);
    OrIOp => |it| it.binary(IntRange::or);
    XOrIOp => |it| it.binary(IntRange::xor);
    MaxSIOp => |it| it.binary(|a, b| a.max(b, true));
    MaxUIOp => |it| it.binary(|a, b| a.max(b, false));
    MinSIOp => |it| it.binary(|a, b| a.min(b, true));
    MinUIOp => |it| it.binary(|a, b| a.min(b, false));
    MulSIExtendedOp => |it| it.halves(true, IntRange::mul);
    MulUIExtendedOp => |it| it.halves(false, IntRange::mul);
    AddUIExtendedOp => |it| it.halves(false, IntRange::add);
    ExtUIOp | IndexCastUIOp | TruncIOp => |it| it.resized(false);
    ExtSIOp | IndexCastOp => |it| it.resized(true);
    CmpIOp => |it| {
        let answer = it.op.predicate(it.ir).decide(&it.operand(0), &it.operand(1))?;
        Some(IntRange::constant(answer.into()))
    };
    SelectOp => |it| Some(match it.operand(0).as_constant() {
        Some(condition) => it.operand(if condition.is_zero() { 2 } else { 1 }),
        None => it.operand(1).union(&it.operand(2)),
    });
}

impl CmpIPredicate {
    /// Whether it holds, if that is the same for all numbers in the two ranges.
    pub fn decide(self, lhs: &IntRange, rhs: &IntRange) -> Option<bool> {
        use CmpIPredicate::*;
        match self {
            Eq => lhs.is_equal(rhs),
            Slt | Ult => lhs.is_below(rhs, self == Slt),
            Sgt | Ugt => self.swapped().decide(rhs, lhs),
            Ne | Sle | Ule | Sge | Uge => self.inverted().decide(lhs, rhs).map(|it| !it),
        }
    }
}
