//! The operations on scalars that every formula comes down to.

use std::cmp::Ordering;

use super::Lane;
use crate::Scalar;
use crate::types::Element;

/// An operation that `arith` or `math` has. Operands are of one kind unless stated, and [`Num`]
/// keeps them out of the cases that those dialects leave undefined.
///
/// [`Num`]: super::Num
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Primitive {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    Negate,
    Math(Math),
    Pow,
    Atan2,
    Compare(Comparison),
    /// A `bool`, the result if it is true, and the result if it is false.
    Select,
    /// From an integer to a float or back, rounding towards zero.
    Convert(Element),
    /// Keeps the bits of a number.
    Bitcast(Element),
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Comparison {
    Equal,
    /// The only one that holds for a NaN.
    NotEqual,
    Less,
    LessEqual,
}

/// A function of one float.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Math {
    Abs,
    Floor,
    Ceil,
    Trunc,
    RoundEven,
    Sqrt,
    Exp,
    Exp2,
    Log,
    Log2,
    Sin,
    Cos,
    Tan,
    Asin,
    Acos,
    Atan,
    Sinh,
    Cosh,
    Tanh,
}

impl Math {
    /// Rounding from double precision hides the differences between hosts' libraries.
    fn evaluate(self, x: f64) -> f64 {
        match self {
            Self::Abs => x.abs(),
            Self::Floor => x.floor(),
            Self::Ceil => x.ceil(),
            Self::Trunc => x.trunc(),
            Self::RoundEven => x.round_ties_even(),
            Self::Sqrt => x.sqrt(),
            Self::Exp => x.exp(),
            Self::Exp2 => x.exp2(),
            Self::Log => x.ln(),
            Self::Log2 => x.log2(),
            Self::Sin => x.sin(),
            Self::Cos => x.cos(),
            Self::Tan => x.tan(),
            Self::Asin => x.asin(),
            Self::Acos => x.acos(),
            Self::Atan => x.atan(),
            Self::Sinh => x.sinh(),
            Self::Cosh => x.cosh(),
            Self::Tanh => x.tanh(),
        }
    }
}

impl Primitive {
    pub fn result(self, operands: &[Lane]) -> Element {
        match self {
            Self::Compare(_) => Element::Bool,
            Self::Select => operands[1].element(),
            Self::Convert(element) | Self::Bitcast(element) => element,
            _ => operands[0].element(),
        }
    }

    pub(super) fn evaluate(self, operands: &[Scalar]) -> Scalar {
        use Scalar::{Bool, Float, Int, Uint};
        let (first, last) = (operands[0], operands[operands.len() - 1]);
        match (self, first, last) {
            (Self::Select, Bool(choice), _) => operands[if choice { 1 } else { 2 }],
            (Self::Bitcast(element), ..) => Scalar::from_bits(element, first.to_bits()),
            (Self::Convert(Element::Int), Float(x), _) => Int(x as i32),
            (Self::Convert(Element::Uint), Float(x), _) => Uint(x as u32),
            (_, Float(x), Float(y)) => self.on_floats(x, y),
            _ => {
                let value = |it: Scalar| it.as_integer().unwrap_or_else(|| it.to_bits().into());
                self.on_integers(first.element(), value(first), value(last))
            }
        }
    }

    fn on_floats(self, x: f32, y: f32) -> Scalar {
        let result = match self {
            Self::Compare(comparison) => return comparison.evaluate(x.partial_cmp(&y)),
            Self::Add => x + y,
            Self::Sub => x - y,
            Self::Mul => x * y,
            Self::Div => x / y,
            Self::Negate => return Scalar::Float(-x),
            Self::Math(function) => function.evaluate(x.into()) as f32,
            Self::Pow => f64::from(x).powf(y.into()) as f32,
            Self::Atan2 => f64::from(x).atan2(y.into()) as f32,
            _ => unreachable!("xrcf bug: {self:?} was applied to floats"),
        };
        // Hosts differ in the sign and the payload of the NaNs that they make.
        Scalar::Float(if result.is_nan() { f32::from_bits(0x7FC0_0000) } else { result })
    }

    fn on_integers(self, element: Element, x: i64, y: i64) -> Scalar {
        let result = match self {
            Self::Compare(comparison) => return comparison.evaluate(Some(x.cmp(&y))),
            Self::Convert(_) => return Scalar::Float(x as f32),
            Self::Add => x + y,
            Self::Sub => x - y,
            Self::Mul => x.wrapping_mul(y),
            Self::Div => x / y,
            Self::Rem => x % y,
            Self::And => x & y,
            Self::Or => x | y,
            Self::Xor => x ^ y,
            Self::ShiftLeft => x << y,
            Self::ShiftRight => x >> y,
            _ => unreachable!("xrcf bug: {self:?} was applied to integers"),
        };
        Scalar::from_bits(element, result as u32)
    }
}

impl Comparison {
    fn evaluate(self, order: Option<Ordering>) -> Scalar {
        Scalar::Bool(match self {
            Self::Equal => order.is_some_and(Ordering::is_eq),
            Self::NotEqual => order.is_none_or(Ordering::is_ne),
            Self::Less => order.is_some_and(Ordering::is_lt),
            Self::LessEqual => order.is_some_and(Ordering::is_le),
        })
    }
}
