use xrcf_core::prelude::*;
use xrcf_core::{for_ops, op_class};

#[dialect(name = "toy", ops(NegOp, SplitOp, SizeOp, DropOp))]
struct Toy;

#[op_class(dialect(Toy), name = "named")]
struct Named;

#[op_class(dialect(Toy), fromat = "attr-dict")]
struct Misspelt;

#[op_class(dialect(Toy), format = "$input attr-dict `:` type($input)")]
struct Unary<T> {
    input: Operand<T>,
    result: OpResult<T>,
}

#[op(class(Unary), name = "neg")]
struct NegOp {
    forgotten: Operand<I1>,
}

#[for_ops(NegOp)]
impl Verify for NegOp {}

#[op(dialect(Toy), name = "split", infer_results)]
struct SplitOp {
    heads: Vec<OpResult>,
    tails: Vec<OpResult>,
}

#[op(dialect(Toy), name = "size", infer_results)]
struct SizeOp {
    size: OpResult,
}

#[op_class(dialect(Toy))]
struct Bounded<T> where T: SignlessInteger {
    input: Operand<T>,
}

#[op(class(Bounded), name = "drop")]
struct DropOp;

fn main() {}
