//! Unary and binary operators.

use xrcf_core::params::EnumAttr;
use xrcf_core::prelude::*;

use super::{error, listed, read};
use crate::ops::*;
use crate::types::{Basic, Element, Shape};

/// A prefix operator that changes no variable.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, EnumAttr)]
#[non_exhaustive]
pub enum UnaryOperator {
    /// `+`, which needs no op.
    #[keyword("+")]
    Plus,
    /// `-`.
    #[keyword("-")]
    Minus,
    /// `!`.
    #[keyword("!")]
    Not,
    /// `~`.
    #[keyword("~")]
    BitNot,
}

/// An operator that evaluates both of its operands and changes no variable.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, EnumAttr)]
#[non_exhaustive]
pub enum BinaryOperator {
    /// `+`.
    #[keyword("+")]
    Add,
    /// `-`.
    #[keyword("-")]
    Sub,
    /// `*`.
    #[keyword("*")]
    Mul,
    /// `/`.
    #[keyword("/")]
    Div,
    /// `%`.
    #[keyword("%")]
    Rem,
    /// `<<`.
    #[keyword("<<")]
    ShiftLeft,
    /// `>>`.
    #[keyword(">>")]
    ShiftRight,
    /// `&`.
    #[keyword("&")]
    BitAnd,
    /// `^`.
    #[keyword("^")]
    BitXor,
    /// `|`.
    #[keyword("|")]
    BitOr,
    /// `==`.
    #[keyword("==")]
    Equal,
    /// `!=`.
    #[keyword("!=")]
    NotEqual,
    /// `<`.
    #[keyword("<")]
    Less,
    /// `>`.
    #[keyword(">")]
    Greater,
    /// `<=`.
    #[keyword("<=")]
    LessEqual,
    /// `>=`.
    #[keyword(">=")]
    GreaterEqual,
    /// `^^`.
    #[keyword("^^")]
    LogicalXor,
}

pub(super) fn mismatch(builder: &Builder<'_>, operator: &str, operands: &[Value]) -> Diagnostic {
    error(builder, format_args!("`{operator}` cannot take {}", listed(builder, operands)))
}

/// The shape of a scalar, a vector or a matrix, or of what a reference to one holds.
pub(super) fn shape_of(ir: &Ir, value: Value) -> Option<Shape> {
    Some(Basic::of(ir, crate::types::value_type(ir, value.ty(ir)))?.shape)
}

/// Applies a prefix operator.
pub fn unary(builder: &mut Builder<'_>, operator: UnaryOperator, operand: Value) -> Result<Value> {
    let operands = [read(builder, operand)];
    let result = match operator {
        UnaryOperator::Plus => Basic::of(builder, operands[0].ty(builder))
            .filter(|basic| basic.element != Element::Bool)
            .map(|_| operands[0]),
        UnaryOperator::Minus => NegateOp::from_operands(builder, &operands),
        UnaryOperator::Not => LogicalNotOp::from_operands(builder, &operands),
        UnaryOperator::BitNot => BitNotOp::from_operands(builder, &operands),
    };
    result.ok_or_else(|| mismatch(builder, &operator.keyword(), &operands))
}

/// Applies an infix operator. `*` becomes the product that the shapes call for.
pub fn binary(
    builder: &mut Builder<'_>,
    operator: BinaryOperator,
    lhs: Value,
    rhs: Value,
) -> Result<Value> {
    use BinaryOperator::*;
    let operands = [read(builder, lhs), read(builder, rhs)];
    let build = match operator {
        Add => AddOp::from_operands,
        Sub => SubOp::from_operands,
        Mul => multiply,
        Div => DivOp::from_operands,
        Rem => RemOp::from_operands,
        ShiftLeft => ShiftLeftOp::from_operands,
        ShiftRight => ShiftRightOp::from_operands,
        BitAnd => BitAndOp::from_operands,
        BitXor => BitXorOp::from_operands,
        BitOr => BitOrOp::from_operands,
        Equal => EqualOp::from_operands,
        NotEqual => NotEqualOp::from_operands,
        LogicalXor => LogicalXorOp::from_operands,
        _ if shape_of(builder, lhs) != Some(Shape::Scalar) => {
            |_: &mut Builder<'_>, _: &[Value]| None
        }
        Less => LessOp::from_operands,
        Greater => GreaterOp::from_operands,
        LessEqual => LessEqualOp::from_operands,
        GreaterEqual => GreaterEqualOp::from_operands,
    };
    build(builder, &operands).ok_or_else(|| mismatch(builder, &operator.keyword(), &operands))
}

fn multiply(builder: &mut Builder<'_>, operands: &[Value]) -> Option<Value> {
    use Shape::{Matrix, Scalar, Vector};
    let &[lhs, rhs] = operands else { return None };
    let build = match (shape_of(builder, lhs)?, shape_of(builder, rhs)?) {
        (Scalar, Scalar) | (Vector(_), Vector(_)) => MulOp::from_operands,
        (Scalar, _) => return multiply(builder, &[rhs, lhs]),
        (Vector(_), Scalar) => VectorTimesScalarOp::from_operands,
        (Vector(_), Matrix { .. }) => VectorTimesMatrixOp::from_operands,
        (Matrix { .. }, Scalar) => MatrixTimesScalarOp::from_operands,
        (Matrix { .. }, Vector(_)) => MatrixTimesVectorOp::from_operands,
        (Matrix { .. }, Matrix { .. }) => MatrixTimesMatrixOp::from_operands,
    };
    build(builder, operands)
}

/// The value of a comma expression whose right operand is `rhs`.
pub fn comma(builder: &mut Builder<'_>, rhs: Value) -> Value {
    let value = read(builder, rhs);
    CommaOp::build().value(value).insert(builder).result(builder)
}
