//! Comparing values, and choosing between them.

use xrcf_core::prelude::*;

use crate::{Arith, CmpFPredicate, CmpIPredicate, FastMathFlags};

/// Compares two integers.
///
/// ```mlir
/// %in_bounds = arith.cmpi ult, %position, %length : index
/// ```
#[op(
    dialect(Arith),
    name = "cmpi",
    format = "$predicate `,` $lhs `,` $rhs attr-dict `:` type($lhs)",
    impls(Elementwise, Pure)
)]
pub struct CmpIOp<T: SignlessIntegerLike> {
    predicate: Attr<CmpIPredicate>,
    lhs: Operand<T>,
    rhs: Operand<T>,
    result: OpResult<BoolLike<T>>,
}

/// Compares two floats. If either is NaN, the predicates that start with `u` hold, and those that
/// start with `o` do not.
///
/// ```mlir
/// %converged = arith.cmpf olt, %error, %tolerance : f64
/// ```
#[op(
    dialect(Arith),
    name = "cmpf",
    format = "$predicate `,` $lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($lhs)",
    impls(Elementwise, Pure)
)]
pub struct CmpFOp<T: FloatLike> {
    predicate: Attr<CmpFPredicate>,
    lhs: Operand<T>,
    rhs: Operand<T>,
    result: OpResult<BoolLike<T>>,
    #[attr(default)]
    fastmath: Attr<FastMathFlags>,
}

/// Chooses one of two values of any type. A vector or tensor of conditions chooses element by
/// element. Poison in the value that is not chosen does no harm.
///
/// ```mlir
/// %chosen = arith.select %is_first, %first, %second : i32
/// %blended = arith.select %mask, %xs, %ys : vector<4xi1>, vector<4xf32>
/// ```
#[op(
    dialect(Arith),
    name = "select",
    format = "$condition `,` $true_value `,` $false_value attr-dict
              `:` custom<SelectTypes>(type($condition), type($result))",
    impls(Elementwise, Pure)
)]
pub struct SelectOp<T, C: Like<I1> + AnyOf<(I1, BoolLike<T>)>> {
    condition: Operand<C>,
    true_value: Operand<T>,
    false_value: Operand<T>,
    result: OpResult<T>,
}

/// The type of the result, after that of the condition unless that is `i1`.
struct SelectTypes;

impl Directive for SelectTypes {
    const FIRST: Tokens = Tokens::TYPE;
    const CONTINUES: Tokens = Tokens::kind(TokenKind::Comma);
}

impl SelectTypes {
    fn parse(parser: &mut OpParser<'_>) -> Result<(Type, Type)> {
        let first = parser.ty()?;
        Ok(if parser.eat(TokenKind::Comma) { (first, parser.ty()?) } else { (Type::I1, first) })
    }

    fn print(printer: &mut OpPrinter<'_>, condition: Type, result: Type) {
        if condition != Type::I1 {
            printer.ty(condition);
            printer.text(", ");
        }
        printer.ty(result);
    }
}
