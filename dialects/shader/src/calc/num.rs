//! Scalars that formulas compute on with Rust's operators.
//!
//! Where GLSL leaves a result undefined, these give some value, and never trap or make poison.

use std::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Neg, Not, Rem, Shl, Shr, Sub};

use super::{Calculator, Comparison, Lane, Math, Primitive};
use crate::Scalar;
use crate::types::Element;

/// A `bool`, `int`, `uint` or `float`, which may be known only at run time.
#[derive(Clone, Copy, Debug)]
pub struct Num<'c> {
    pub(super) calculator: &'c Calculator,
    pub lane: Lane,
}

/// What can stand beside a [`Num`]: another, or a literal that takes on its kind.
pub trait Operand<'c>: Copy {
    fn beside(self, other: Num<'c>) -> Num<'c>;
}

impl<'c> Operand<'c> for Num<'c> {
    fn beside(self, _: Num<'c>) -> Num<'c> {
        self
    }
}

impl<'c> Operand<'c> for f32 {
    fn beside(self, other: Num<'c>) -> Num<'c> {
        other.constant(Scalar::Float(self))
    }
}

impl<'c> Operand<'c> for i64 {
    fn beside(self, other: Num<'c>) -> Num<'c> {
        other.constant(match other.element() {
            Element::Float => Scalar::Float(self as f32),
            element => Scalar::from_bits(element, self as u32),
        })
    }
}

impl<'c> Num<'c> {
    pub fn element(self) -> Element {
        self.lane.element()
    }

    pub fn constant(self, scalar: Scalar) -> Self {
        self.calculator.num(Lane::Constant(scalar))
    }

    /// The whole number `value`, of this number's kind.
    pub fn like(self, value: i64) -> Self {
        value.beside(self)
    }

    fn unary(self, primitive: Primitive) -> Self {
        self.calculator.num(self.calculator.apply(primitive, &[self.lane]))
    }

    pub fn binary(self, primitive: Primitive, other: impl Operand<'c>) -> Self {
        self.calculator.num(self.calculator.apply(primitive, &[self.lane, other.beside(self).lane]))
    }

    pub fn math(self, function: Math) -> Self {
        self.unary(Primitive::Math(function))
    }

    /// `yes` if this is true, and otherwise `no`.
    pub fn select(self, yes: Self, no: Self) -> Self {
        let lanes = [self.lane, yes.lane, no.lane];
        self.calculator.num(self.calculator.apply(Primitive::Select, &lanes))
    }

    pub fn equals(self, other: impl Operand<'c>) -> Self {
        self.binary(Primitive::Compare(Comparison::Equal), other)
    }

    pub fn differs(self, other: impl Operand<'c>) -> Self {
        self.binary(Primitive::Compare(Comparison::NotEqual), other)
    }

    pub fn less(self, other: impl Operand<'c>) -> Self {
        self.binary(Primitive::Compare(Comparison::Less), other)
    }

    pub fn less_equal(self, other: impl Operand<'c>) -> Self {
        self.binary(Primitive::Compare(Comparison::LessEqual), other)
    }

    pub fn greater(self, other: impl Operand<'c>) -> Self {
        other.beside(self).less(self)
    }

    pub fn greater_equal(self, other: impl Operand<'c>) -> Self {
        other.beside(self).less_equal(self)
    }

    /// Whether `condition` holds or this is a NaN, which `min` and `max` drop as GPUs do.
    fn or_nan(self, condition: Self) -> Self {
        if self.element() == Element::Float { condition | self.differs(self) } else { condition }
    }

    pub fn min(self, other: impl Operand<'c>) -> Self {
        self.or_nan(self.greater(other)).select(other.beside(self), self)
    }

    pub fn max(self, other: impl Operand<'c>) -> Self {
        self.or_nan(self.less(other)).select(other.beside(self), self)
    }

    pub fn clamp(self, low: impl Operand<'c>, high: impl Operand<'c>) -> Self {
        self.max(low).min(high)
    }

    pub fn abs(self) -> Self {
        match self.element() {
            Element::Float => self.math(Math::Abs),
            _ => self.less(0).select(-self, self),
        }
    }

    /// The same bits, read as another kind of number.
    pub fn bitcast(self, to: Element) -> Self {
        if to == self.element() { self } else { self.unary(Primitive::Bitcast(to)) }
    }

    /// The conversion that constructors make. A float out of range saturates, a NaN gives zero,
    /// and a negative float goes to `uint` by way of `int`.
    pub fn convert(self, to: Element) -> Self {
        /// The largest floats below 2^31 and 2^32.
        const INT_LIMIT: f32 = 2_147_483_520.0;
        const UINT_LIMIT: f32 = 4_294_967_040.0;
        let zero = self.constant(Scalar::from_bits(to, 0));
        let truncate = |low: f32, high: f32| {
            let number = self.differs(self).select(self.like(0), self);
            number.clamp(low, high).unary(Primitive::Convert(to))
        };
        match (self.element(), to) {
            (from, _) if from == to => self,
            (Element::Bool, _) => self.select(zero.like(1), zero),
            (_, Element::Bool) => self.differs(0),
            (Element::Float, Element::Int) => truncate(i32::MIN as f32, INT_LIMIT),
            (Element::Float, _) => {
                let wrapped = self.convert(Element::Int).bitcast(to);
                self.less(0).select(wrapped, truncate(0.0, UINT_LIMIT))
            }
            (_, Element::Float) => self.unary(Primitive::Convert(to)),
            _ => self.bitcast(to),
        }
    }

    /// Integers divide by 1 in place of a divisor that would trap.
    fn divide(self, primitive: Primitive, divisor: Self) -> Self {
        let known = divisor.lane.as_constant().and_then(Scalar::as_integer);
        let traps = match self.element() {
            _ if known.is_some_and(|divisor| divisor > 0) => {
                return self.binary(primitive, divisor);
            }
            Element::Int => divisor.equals(0) | (divisor.equals(-1) & self.equals(-1 << 31)),
            Element::Uint => divisor.equals(0),
            _ => return self.binary(primitive, divisor),
        };
        self.binary(primitive, traps.select(self.like(1), divisor))
    }

    fn shift(self, primitive: Primitive, amount: Self) -> Self {
        self.binary(primitive, amount.bitcast(self.element()) & 31)
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident: $how:ident($primitive:ident),)*) => {$(
        impl<'c, R: Operand<'c>> $operator<R> for Num<'c> {
            type Output = Self;

            fn $method(self, other: R) -> Self {
                self.$how(Primitive::$primitive, other.beside(self))
            }
        }
    )*};
}
operators! {
    Add add: binary(Add),
    Sub sub: binary(Sub),
    Mul mul: binary(Mul),
    Div div: divide(Div),
    Rem rem: divide(Rem),
    BitAnd bitand: binary(And),
    BitOr bitor: binary(Or),
    BitXor bitxor: binary(Xor),
    Shl shl: shift(ShiftLeft),
    Shr shr: shift(ShiftRight),
}

impl Neg for Num<'_> {
    type Output = Self;

    fn neg(self) -> Self {
        match self.element() {
            Element::Float => self.unary(Primitive::Negate),
            _ => self.like(0) - self,
        }
    }
}

impl Not for Num<'_> {
    type Output = Self;

    fn not(self) -> Self {
        self ^ -1
    }
}
