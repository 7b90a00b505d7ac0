//! Toy's ops. Until shapes are inferred, their results have no rank.

use xrcf_core::prelude::*;
use xrcf_core::{for_ops, op_class};

/// The operations of the Toy language.
#[dialect(
    name = "toy",
    ops(AddOp, SubOp, MulOp, TransposeOp, ReshapeOp, CallOp, PrintOp),
    depends(xrcf_linalg::Linalg),
    passes(crate::InferShapes, crate::LowerToy)
)]
pub struct Toy;

type Array = TensorOf<F64>;

/// An op whose result has a shape that follows from those of its operands.
#[interface]
pub trait InferShape {
    /// That shape. All operands have theirs.
    fn infer_shape(self, ir: &Ir) -> Result<Vec<i64>>;
}

pub(crate) fn shape(ir: &Ir, value: Value) -> Vec<i64> {
    value.ty(ir).shape(ir).unwrap_or_default().to_vec()
}

#[op_class(
    dialect(Toy),
    format = "operands attr-dict `:` functional-type(operands, results)",
    impls(Pure, InferShape),
    example = "%y = toy.{name} %x : (tensor<2x3xf64>) -> tensor<3x2xf64>"
)]
struct Unary {
    input: Operand<Array>,
    result: OpResult<Array>,
}

#[op_class(
    class(Unary),
    example = "%z = toy.{name} %x, %x : (tensor<2xf64>, tensor<2xf64>) -> tensor<*xf64>"
)]
struct Binary {
    other: Operand<Array>,
}

/// Adds element by element.
#[op(class(Binary), name = "add")]
pub struct AddOp;

/// Subtracts element by element.
#[op(class(Binary), name = "sub")]
pub struct SubOp;

/// Multiplies element by element.
#[op(class(Binary), name = "mul")]
pub struct MulOp;

#[for_ops(AddOp, SubOp, MulOp)]
impl InferShape for _ {
    fn infer_shape(self, ir: &Ir) -> Result<Vec<i64>> {
        let (left, right) = (shape(ir, self.input(ir)), shape(ir, self.other(ir)));
        ensure!(left == right, self, ir, "needs one shape, but has {left:?} and {right:?}");
        Ok(left)
    }
}

/// Reverses the order of the dimensions.
#[op(class(Unary), name = "transpose")]
pub struct TransposeOp;

impl InferShape for TransposeOp {
    fn infer_shape(self, ir: &Ir) -> Result<Vec<i64>> {
        Ok(shape(ir, self.input(ir)).into_iter().rev().collect())
    }
}

/// The same elements, in the shape of its result.
#[op(class(Unary), name = "reshape")]
pub struct ReshapeOp {
    result: OpResult<AllOf<(Array, StaticShape)>>,
}

impl InferShape for ReshapeOp {
    fn infer_shape(self, ir: &Ir) -> Result<Vec<i64>> {
        let values = [self.input(ir), self.result(ir)];
        let ([from, to], counts) =
            (values.map(|it| shape(ir, it)), values.map(|it| it.ty(ir).element_count(ir)));
        ensure!(
            counts[0] == counts[1],
            self,
            ir,
            "cannot give an array of {from:?} the shape {to:?}"
        );
        Ok(to)
    }
}

/// Calls a function on arrays of any shapes.
///
/// ```mlir
/// %y = toy.call @twice(%x) : (tensor<2xf64>) -> tensor<*xf64>
/// ```
#[op(
    dialect(Toy),
    name = "call",
    format = "$callee `(` $arguments `)` attr-dict `:` functional-type(operands, results)"
)]
pub struct CallOp {
    callee: Attr<FlatSymbol>,
    arguments: Vec<Operand<Array>>,
    results: Vec<OpResult<Array>>,
}

/// Prints an array, a row to a line.
///
/// ```mlir
/// toy.print %x : tensor<2x3xf64>
/// ```
#[op(dialect(Toy), name = "print", format = "$input attr-dict `:` type($input)", effects(Write))]
pub struct PrintOp {
    input: Operand<Array>,
}

rewrites! {
    fn add_rules;

    transpose_twice: TransposeOp { input: TransposeOp { input: x } } => x;
    reshape_twice: ReshapeOp { input: ReshapeOp { input }, result: type ty } => ReshapeOp { input, result: ty };
    same_shape: ReshapeOp { input } => input;
}

impl Canonicalize for Toy {
    fn patterns(patterns: &mut PatternSet) {
        add_rules(patterns);
    }
}
