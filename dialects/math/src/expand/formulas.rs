//! The formulas for floats. Each keeps signed zeros, infinities and NaNs, avoids cancellation near
//! zero, and overflows only where the function does.

use std::cell::RefCell;
use std::f64::consts::LN_2;

use xrcf_arith::CmpFPredicate::{self, Oeq, Ogt, Olt, One};
use xrcf_arith::{
    AddFOp, AndIOp, CmpFOp, ConstantOp, DivFOp, MulFOp, OrIOp, SIToFPOp, SelectOp, SubFOp, TruncIOp,
};
use xrcf_core::prelude::*;

use crate::{AbsFOp, CopySignOp, CosOp, ExpOp, LogOp, SinOp, SqrtOp};

/// Builds ops on floats of one type. It takes `&self`, so that calls can nest.
pub(super) struct Floats<'a, 'ir> {
    builder: RefCell<&'a mut Builder<'ir>>,
    ty: Type,
    precision: i32,
}

/// A value, or a number to make a constant of.
trait Number {
    fn value(self, floats: &Floats<'_, '_>) -> Value;
}

impl Number for Value {
    fn value(self, _: &Floats<'_, '_>) -> Value {
        self
    }
}

impl Number for f64 {
    fn value(self, floats: &Floats<'_, '_>) -> Value {
        ConstantOp::float(&mut floats.builder.borrow_mut(), floats.ty, self)
    }
}

macro_rules! ops {
    ($($method:ident = $op:ident($($operand:ident),*);)*) => {$(
        #[allow(unused_parens)]
        fn $method(&self, $($operand: impl Number),*) -> Value {
            let operands = ($($operand.value(self)),*);
            $op::create(&mut *self.builder.borrow_mut(), operands)
        }
    )*};
}

impl<'a, 'ir> Floats<'a, 'ir> {
    pub fn new(builder: &'a mut Builder<'ir>, ty: Type) -> Self {
        let precision =
            ty.element_or_self(builder).as_float().map_or(0, |it| it.precision() as i32);
        Floats { builder: RefCell::new(builder), ty, precision }
    }

    ops! {
        add = AddFOp(a, b);
        sub = SubFOp(a, b);
        mul = MulFOp(a, b);
        div = DivFOp(a, b);
        and = AndIOp(a, b);
        or = OrIOp(a, b);
        select = SelectOp(condition, yes, no);
        copysign = CopySignOp(magnitude, sign);
        abs = AbsFOp(x);
        exp = ExpOp(x);
        log = LogOp(x);
        sqrt = SqrtOp(x);
        sin = SinOp(x);
        cos = CosOp(x);
    }

    fn is(&self, a: Value, predicate: CmpFPredicate, b: impl Number) -> Value {
        let b = b.value(self);
        CmpFOp::create(&mut *self.builder.borrow_mut(), (predicate, a, b))
    }

    /// Kahan's way: the error of rounding `exp(x)` cancels out of the quotient. For small `|x|`.
    fn expm1(&self, x: Value) -> Value {
        let power = self.exp(x);
        let corrected = self.mul(self.sub(power, 1.0), self.div(x, self.log(power)));
        self.select(self.is(power, Oeq, 1.0), x, corrected)
    }

    /// The same for the error of rounding `1 + x`.
    fn log1p(&self, x: Value) -> Value {
        let sum = self.add(x, 1.0);
        let (log, rounded) = (self.log(sum), self.sub(sum, 1.0));
        let corrected = self.mul(log, self.div(x, rounded));
        self.select(
            self.is(sum, Oeq, 1.0),
            x,
            self.select(self.is(rounded, Oeq, x), log, corrected),
        )
    }

    /// Half of `exp(x)` and half of `exp(-x)`, also where `exp(x)` itself would overflow.
    fn halves_of_exp(&self, x: Value) -> (Value, Value) {
        let root = self.exp(self.mul(x, 0.5));
        let half = self.mul(self.mul(root, 0.5), root);
        (half, self.div(0.25, half))
    }

    /// `log(2x)` where `x` is so large that 1 is lost beside its square, and `otherwise` elsewhere.
    fn log_of_twice_if_large(&self, x: Value, otherwise: Value) -> Value {
        let is_large = self.is(x, Ogt, 2_f64.powi(self.precision / 2 + 1));
        self.select(is_large, self.add(self.log(x), LN_2), otherwise)
    }

    pub fn tan(&self, x: Value) -> Value {
        self.div(self.sin(x), self.cos(x))
    }

    pub fn sinh(&self, x: Value) -> Value {
        let size = self.abs(x);
        let (less_one, (up, down)) = (self.expm1(size), self.halves_of_exp(size));
        let small = self.mul(self.add(less_one, self.div(less_one, self.add(less_one, 1.0))), 0.5);
        self.copysign(self.select(self.is(size, Olt, 1.0), small, self.sub(up, down)), x)
    }

    pub fn cosh(&self, x: Value) -> Value {
        let (up, down) = self.halves_of_exp(self.abs(x));
        self.add(up, down)
    }

    pub fn tanh(&self, x: Value) -> Value {
        let size = self.abs(x);
        let twice = self.mul(size, -2.0);
        let less_one =
            self.select(self.is(size, Olt, 1.0), self.expm1(twice), self.sub(self.exp(twice), 1.0));
        self.copysign(self.div(less_one, self.add(less_one, 2.0)), x)
    }

    pub fn asinh(&self, x: Value) -> Value {
        let (size, square) = (self.abs(x), self.mul(x, x));
        let excess = self.div(square, self.add(self.sqrt(self.add(square, 1.0)), 1.0));
        self.copysign(self.log_of_twice_if_large(size, self.log1p(self.add(size, excess))), x)
    }

    pub fn acosh(&self, x: Value) -> Value {
        let excess = self.sub(x, 1.0);
        let root = self.mul(self.sqrt(excess), self.sqrt(self.add(x, 1.0)));
        self.log_of_twice_if_large(x, self.log1p(self.add(excess, root)))
    }

    pub fn atanh(&self, x: Value) -> Value {
        let size = self.abs(x);
        let excess = self.div(self.add(size, size), self.sub(1.0, size));
        self.copysign(self.mul(self.log1p(excess), 0.5), x)
    }

    pub fn exp2(&self, x: Value) -> Value {
        self.exp(self.mul(x, LN_2))
    }

    pub fn rsqrt(&self, x: Value) -> Value {
        self.div(1.0, self.sqrt(x))
    }

    /// From the power of two that is added here, a float has no bits left for a fraction.
    fn nearest_whole(&self, size: Value) -> Value {
        let limit = 2_f64.powi(self.precision - 1).value(self);
        self.select(self.is(size, Olt, limit), self.sub(self.add(size, limit), limit), size)
    }

    pub fn roundeven(&self, x: Value) -> Value {
        self.copysign(self.nearest_whole(self.abs(x)), x)
    }

    pub fn round(&self, x: Value) -> Value {
        let size = self.abs(x);
        let near = self.nearest_whole(size);
        let fell_from_a_tie = self.is(self.sub(size, near), Oeq, 0.5);
        self.copysign(self.select(fell_from_a_tie, self.add(near, 1.0), near), x)
    }

    pub fn ceil(&self, x: Value) -> Value {
        let near = self.roundeven(x);
        self.copysign(self.select(self.is(near, Olt, x), self.add(near, 1.0), near), x)
    }

    pub fn whole_power(&self, x: Value, exponent: i64) -> Value {
        // The power of the reciprocal is tiny where that of `x` would overflow.
        let base = if exponent < 0 { self.div(1.0, x) } else { x };
        let Some(top) = exponent.unsigned_abs().checked_ilog2() else { return 1_f64.value(self) };
        (0..top).rev().fold(base, |power, bit| {
            let square = self.mul(power, power);
            if exponent.unsigned_abs() >> bit & 1 == 1 { self.mul(square, base) } else { square }
        })
    }

    /// `|x|` to the power of `y`, with the sign of `x` if `is_odd`.
    fn signed_power(&self, x: Value, y: Value, is_odd: Value) -> Value {
        let size = self.abs(x);
        let is_one = self.or(self.is(size, Oeq, 1.0), self.is(y, Oeq, 0.0));
        let power = self.select(is_one, 1.0, self.exp(self.mul(y, self.log(size))));
        self.select(is_odd, self.copysign(power, x), power)
    }

    pub fn power(&self, x: Value, y: Value) -> Value {
        let (size, half) = (self.abs(y), self.abs(self.mul(y, 0.5)));
        let whole = self.nearest_whole(size);
        let is_odd =
            self.and(self.is(whole, Oeq, size), self.is(self.nearest_whole(half), One, half));
        let is_negative = self.and(self.is(x, Olt, 0.0), self.is(x, Ogt, f64::NEG_INFINITY));
        let has_none = self.and(is_negative, self.is(whole, CmpFPredicate::Une, size));
        self.select(has_none, f64::NAN, self.signed_power(x, y, is_odd))
    }

    pub fn integer_power(&self, x: Value, exponent: Value) -> Value {
        let (y, is_odd) = {
            let builder = &mut *self.builder.borrow_mut();
            let bit = self.ty.with_element(builder, Type::I1);
            let is_bit = exponent.ty(builder) == bit;
            let is_odd = if is_bit { exponent } else { TruncIOp::create(builder, (exponent, bit)) };
            (SIToFPOp::create(builder, (exponent, self.ty)), is_odd)
        };
        self.signed_power(x, y, is_odd)
    }
}
