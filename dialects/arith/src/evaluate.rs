//! What each op computes. As in MLIR, a conversion of floats that would round is not folded.

use xrcf_core::evaluate::{Evaluate, Evaluator, Val};
use xrcf_core::num::RoundingMode::{NearestEven, TowardZero};
use xrcf_core::prelude::*;

use crate::*;

macro_rules! evaluate {
    (|$op:ident, $ir:ident| $($kind:ident => $evaluator:expr;)*) => {$(
        impl Evaluate for $kind {
            #[allow(unused_variables)]
            fn evaluate(self, $ir: &Ir) -> Evaluator<'_> {
                let $op = self;
                $evaluator
            }
        }
    )*};
}

evaluate! { |op, ir|
    AddIOp => ints(|a, b| a.wrapping_add(b))
        .wrapping(op.overflow_flags(ir), |a, b| a.checked_sadd(b), |a, b| a.checked_uadd(b));
    SubIOp => ints(|a, b| a.wrapping_sub(b))
        .wrapping(op.overflow_flags(ir), |a, b| a.checked_ssub(b), |a, b| a.checked_usub(b));
    MulIOp => ints(|a, b| a.wrapping_mul(b))
        .wrapping(op.overflow_flags(ir), |a, b| a.checked_smul(b), |a, b| a.checked_umul(b));
    ShLIOp => shift(Int::shl).wrapping(
        op.overflow_flags(ir),
        |a, b| a.checked_sshl(b.shift_amount()?),
        |a, b| a.checked_ushl(b.shift_amount()?),
    );
    ShRUIOp => shift(Int::lshr).exact(op.exact(ir), bits_shifted_out);
    ShRSIOp => shift(Int::ashr).exact(op.exact(ir), bits_shifted_out);

    DivUIOp => Evaluator::division(|a, b| a.udiv(b)).exact(op.exact(ir), |a, b| a.urem(b));
    DivSIOp => Evaluator::division(|a, b| a.sdiv(b)).exact(op.exact(ir), |a, b| a.srem(b));
    CeilDivUIOp => Evaluator::division(|a, b| a.ceil_udiv(b));
    CeilDivSIOp => Evaluator::division(|a, b| a.ceil_sdiv(b));
    FloorDivSIOp => Evaluator::division(|a, b| a.floor_sdiv(b));
    RemUIOp => Evaluator::division(|a, b| a.urem(b));
    RemSIOp => Evaluator::division(|a, b| a.srem(b));

    AndIOp => ints(|a, b| a & b);
    OrIOp => ints(|a, b| a | b);
    XOrIOp => ints(|a, b| a ^ b);
    MaxSIOp => ints(|a, b| a.smax(b));
    MaxUIOp => ints(|a, b| a.umax(b));
    MinSIOp => ints(|a, b| a.smin(b));
    MinUIOp => ints(|a, b| a.umin(b));
    MulSIExtendedOp => Evaluator::binary(|a: &Int, b: &Int| (a.wrapping_mul(b), a.smul_high(b)));
    MulUIExtendedOp => Evaluator::binary(|a: &Int, b: &Int| (a.wrapping_mul(b), a.umul_high(b)));
    AddUIExtendedOp
        => Evaluator::binary(|a: &Int, b: &Int| (a.wrapping_add(b), a.checked_uadd(b).is_none()));

    NegFOp => op.fastmath(ir).apply(Evaluator::unary(|a: &Float| a.format().is_signed().then(|| -*a)));
    AddFOp => floats(op.fastmath(ir), |a, b| a + b);
    SubFOp => floats(op.fastmath(ir), |a, b| a - b);
    MulFOp => floats(op.fastmath(ir), |a, b| a * b);
    DivFOp => floats(op.fastmath(ir), |a, b| a / b);
    RemFOp => floats(op.fastmath(ir), |a, b| a % b);
    MaximumFOp => floats(op.fastmath(ir), Float::maximum);
    MinimumFOp => floats(op.fastmath(ir), Float::minimum);
    MaxNumFOp => floats(op.fastmath(ir), Float::max_num);
    MinNumFOp => floats(op.fastmath(ir), Float::min_num);

    CmpIOp => {
        let predicate = op.predicate(ir);
        Evaluator::binary(move |a: &Int, b: &Int| predicate.holds(a, b))
    };
    CmpFOp => {
        let predicate = op.predicate(ir);
        let compare = move |a: &Float, b: &Float| predicate.accepts(a.compare(*b));
        op.fastmath(ir).apply(Evaluator::binary(compare))
    };
    SelectOp => select(op, ir);

    ExtUIOp => resize(ir, *op, Int::zext);
    IndexCastUIOp => resize(ir, *op, Int::zext);
    ExtSIOp => resize(ir, *op, Int::sext);
    IndexCastOp => resize(ir, *op, Int::sext);
    TruncIOp => truncate(op, ir);
    UIToFPOp => {
        let format = result_format(ir, *op);
        Evaluator::unary(move |a: &Int| Float::from_unsigned(format, a, NearestEven).value)
    };
    SIToFPOp => {
        let format = result_format(ir, *op);
        Evaluator::unary(move |a: &Int| Float::from_signed(format, a, NearestEven).value)
    };
    FPToUIOp => {
        let width = result_width(ir, *op);
        Evaluator::unary(move |a: &Float| Some(a.to_unsigned(width, TowardZero)?.value))
    };
    FPToSIOp => {
        let width = result_width(ir, *op);
        Evaluator::unary(move |a: &Float| Some(a.to_signed(width, TowardZero)?.value))
    };
    BitcastOp => reinterpret(op, ir);
    ExtFOp => convert(result_format(ir, *op), None, op.fastmath(ir));
    TruncFOp => convert(result_format(ir, *op), op.rounding_mode(ir), op.fastmath(ir));
    ScalingExtFOp => {
        let wide = result_format(ir, *op);
        let scale = move |a: &Float, b: &Float| {
            let (a, power) = with_power(*a, *b, wide);
            round(a * power, wide, NearestEven)
        };
        op.fastmath(ir).unwrap_or_default().apply(Evaluator::binary(scale)).without_folding()
    };
    ScalingTruncFOp => {
        let narrow = result_format(ir, *op);
        let mode = op.rounding_mode(ir).map_or(NearestEven, Into::into);
        let scale = move |a: &Float, b: &Float| {
            let (a, power) = with_power(*a, *b, a.format());
            round(a / power, narrow, mode)
        };
        op.fastmath(ir).unwrap_or_default().apply(Evaluator::binary(scale)).without_folding()
    };
}

impl FastMathFlags {
    /// Makes a function on floats give poison where an operand or the result breaks the promise of
    /// `nnan` or `ninf`.
    pub fn apply(self, evaluator: Evaluator<'_>) -> Evaluator<'_> {
        let (no_nan, no_infinity) = (self.contains(Self::NNAN), self.contains(Self::NINF));
        if !no_nan && !no_infinity {
            return evaluator;
        }
        evaluator.poison_if(move |operands, result| {
            let mut floats = operands.iter().copied().chain([result]).filter_map(Val::as_float);
            floats.any(|float| no_nan && float.is_nan() || no_infinity && float.is_infinite())
        })
    }
}

type Checked = fn(&Int, &Int) -> Option<Int>;

/// The promises of an op on two integers.
trait Promises {
    fn wrapping(self, flags: OverflowFlags, signed: Checked, unsigned: Checked) -> Self;
    fn exact(self, is_exact: bool, remainder: Checked) -> Self;
}

impl Promises for Evaluator<'_> {
    fn wrapping(self, flags: OverflowFlags, signed: Checked, unsigned: Checked) -> Self {
        if flags == OverflowFlags::NONE {
            return self;
        }
        self.poison_if(move |operands, _| {
            let wraps = |flag, check| flags.contains(flag) && on_ints(operands, check).is_none();
            wraps(OverflowFlags::NSW, signed) || wraps(OverflowFlags::NUW, unsigned)
        })
    }

    fn exact(self, is_exact: bool, remainder: Checked) -> Self {
        let rounds = move |operands: &[&Val], _: &Val| {
            on_ints(operands, remainder).is_none_or(|rest| !rest.is_zero())
        };
        if is_exact { self.poison_if(rounds) } else { self }
    }
}

fn on_ints(operands: &[&Val], compute: Checked) -> Option<Int> {
    compute(operands[0].as_int()?, operands[1].as_int()?)
}

fn bits_shifted_out(value: &Int, amount: &Int) -> Option<Int> {
    Some(value.shl(value.width() - amount.shift_amount()?))
}

fn ints(compute: fn(&Int, &Int) -> Int) -> Evaluator<'static> {
    Evaluator::binary(compute)
}

fn shift(shift: fn(&Int, u32) -> Int) -> Evaluator<'static> {
    Evaluator::binary(move |a: &Int, b: &Int| Some(shift(a, b.shift_amount()?)))
}

fn floats(flags: FastMathFlags, compute: fn(Float, Float) -> Float) -> Evaluator<'static> {
    flags.apply(Evaluator::binary(move |a: &Float, b: &Float| compute(*a, *b)))
}

fn select(op: SelectOp, ir: &Ir) -> Evaluator<'_> {
    let (condition, result) = (op.condition(ir), op.result(ir));
    if condition.ty(ir).is_shaped(ir) || result.ty(ir).is_number() {
        return Evaluator::ternary(|condition: &Val, if_true: &Val, if_false: &Val| {
            condition.as_int().map(|bit| if bit.is_zero() { if_false } else { if_true }.clone())
        });
    }
    // The two need not have one shape.
    let choose = Evaluator::new(move |machine| {
        let bit = machine.get(condition).as_int();
        let chosen =
            bit.map(|bit| if bit.is_zero() { op.false_value(ir) } else { op.true_value(ir) });
        let chosen = chosen.map(|chosen| machine.take(chosen));
        machine.set(result, chosen);
        Ok(())
    });
    choose.without_folding()
}

fn result_width(ir: &Ir, op: Op) -> u32 {
    op.result(ir, 0).ty(ir).element_width(ir).expect("misused API: the op does not verify")
}

fn result_format(ir: &Ir, op: Op) -> FloatFormat {
    let element = op.result(ir, 0).ty(ir).element_or_self(ir);
    element.as_float().expect("misused API: the op does not verify")
}

fn resize(ir: &Ir, op: Op, resize: fn(&Int, u32) -> Int) -> Evaluator<'static> {
    let width = result_width(ir, op);
    Evaluator::unary(move |a: &Int| resize(a, width))
}

fn truncate(op: TruncIOp, ir: &Ir) -> Evaluator<'_> {
    let (flags, width) = (op.overflow_flags(ir), result_width(ir, *op));
    resize(ir, *op, Int::trunc).poison_if(move |operands, _| {
        operands[0].as_int().is_some_and(|wide| {
            flags.contains(OverflowFlags::NSW) && wide.signed_bits() > width
                || flags.contains(OverflowFlags::NUW) && wide.unsigned_bits() > width
        })
    })
}

fn reinterpret(op: BitcastOp, ir: &Ir) -> Evaluator<'_> {
    let element = op.result(ir).ty(ir).element_or_self(ir);
    match op.input(ir).ty(ir).element_or_self(ir).as_float() {
        Some(_) => Evaluator::unary(move |a: &Float| Val::from_bits(element, a.to_int_bits())),
        None => Evaluator::unary(move |a: &Int| Val::from_bits(element, a.clone())),
    }
}

fn convert(
    format: FloatFormat,
    mode: Option<RoundingMode>,
    flags: Option<FastMathFlags>,
) -> Evaluator<'static> {
    let mode = mode.map_or(NearestEven, Into::into);
    let convert = Evaluator::unary(move |a: &Float| round(*a, format, mode));
    flags.unwrap_or_default().apply(convert).fold_if(move |operands, _| {
        operands[0].as_float().is_some_and(|a| a.convert(format, mode).exact)
    })
}

/// A NaN is poison in a format that has none.
fn round(a: Float, format: FloatFormat, mode: xrcf_core::num::RoundingMode) -> Option<Float> {
    (format.has_nan() || !a.is_nan()).then(|| a.convert(format, mode).value)
}

/// `a` and the power of two that `scale` stands for, in the format in which a scaling cast to or
/// from `wide` computes.
fn with_power(a: Float, scale: Float, wide: FloatFormat) -> (Float, Float) {
    let format = crate::ops::scaling_format(wide);
    let power = scale.convert(FloatFormat::F8E8M0FNU, TowardZero).value;
    (a.convert(format, NearestEven).value, power.convert(format, NearestEven).value)
}
