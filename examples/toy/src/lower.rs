//! Lowers Toy to the dialects on tensors. The built-in passes do the rest.

use xrcf_arith::{AddFOp, ConstantOp, MulFOp, SubFOp};
use xrcf_core::prelude::*;
use xrcf_experimental::{Experimental, PrintfOp};
use xrcf_scf::ForOp;
use xrcf_tensor::{EmptyOp, ExtractOp, FromElementsOp};

use crate::dialect::*;

/// Lowers the `toy` dialect, whose shapes have been inferred.
#[pass(name = "lower-toy", dialects(Experimental))]
pub struct LowerToy;

impl Pass for LowerToy {
    fn run(&self, ir: &mut Ir, module: Op, _: &mut PassState) -> PassResult {
        let is_unknown = |op: &Op| {
            op.result_types(ir).any(|ty| ty.is_shaped(ir) && ty.element_count(ir).is_none())
        };
        if let Some(op) = module.walk(ir).find(is_unknown) {
            return Err(op.error(ir, "has no shape yet; run `infer-shapes` first").into());
        }
        let mut conversion = Conversion::new();
        conversion
            .illegal_dialect::<Toy>()
            .add(add)
            .add(sub)
            .add(mul)
            .add(transpose)
            .add(reshape)
            .add(print);
        conversion.apply(ir, module)
    }
}

rewrites! {
    add: AddOp { input, other } => AddFOp { lhs: input, rhs: other };
    sub: SubOp { input, other } => SubFOp { lhs: input, rhs: other };
    mul: MulOp { input, other } => MulFOp { lhs: input, rhs: other };
}

fn index(b: &mut Builder<'_>, number: i64) -> Value {
    ConstantOp::int(b, Type::INDEX, number)
}

fn transpose(op: TransposeOp, b: &mut Rewriter<'_>) {
    let (input, ty) = (op.input(b), op.result(b).ty(b));
    let order: Vec<i64> = (0..shape(b, input).len() as i64).rev().collect();
    let space = EmptyOp::create(b, ([], ty));
    let new = xrcf_linalg::TransposeOp::of(b, input, space, &order);
    b.replace_op_with(*op, *new);
}

fn reshape(op: ReshapeOp, b: &mut Rewriter<'_>) {
    let sizes: Vec<Value> = shape(b, op.result(b)).into_iter().map(|size| index(b, size)).collect();
    let list = xrcf_core::types::TensorType::new([sizes.len() as i64], Type::INDEX).intern(b);
    let sizes = FromElementsOp::create(b, (sizes, list));
    let new = xrcf_tensor::ReshapeOp::create(b, (op.input(b), sizes, op.result(b).ty(b)));
    b.replace_op(*op, &[new]);
}

fn print(op: PrintOp, b: &mut Rewriter<'_>) {
    let input = op.input(b);
    let ranges: Vec<[Value; 3]> =
        shape(b, input).into_iter().map(|size| [0, size, 1].map(|it| index(b, it))).collect();
    let (rows, columns) = ranges.split_at(ranges.len().saturating_sub(1));
    ForOp::nest(b, rows, (), |b, row, ()| {
        ForOp::nest(b, columns, (), |b, column, ()| {
            let element = ExtractOp::create(b, (input, [row, column].concat()));
            PrintfOp::create(b, ("%f ", [element]));
        });
        PrintfOp::create(b, ("\n", []));
    });
    b.erase_op(*op);
}
