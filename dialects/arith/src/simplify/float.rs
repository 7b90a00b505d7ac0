//! Arithmetic on floats. As in LLVM, a rule need not make a signalling NaN quiet.

use xrcf_core::prelude::*;

use crate::*;

rewrites! {
    pub(super) fn add_patterns;

    fold negate_twice: NegFOp { operand: NegFOp { operand: x } } => x;
    fold plus_negative_zero: AddFOp { lhs: x, rhs: const -0.0 } => x;
    fold minus_zero: SubFOp { lhs: x, rhs: const 0.0 } => x;
    fold by_one: MulFOp | DivFOp { lhs: x, rhs: const 1.0 } => x;
    fold times_zero: MulFOp { rhs: zero @ const c: Float, fastmath }
        if c.is_zero() && fastmath.contains(FastMathFlags::NNAN | FastMathFlags::NSZ) => zero;

    fold same_operands: MaximumFOp | MinimumFOp | MaxNumFOp | MinNumFOp { lhs: x, rhs: x } => x;
    fold above_lowest: MaximumFOp { lhs: x, rhs: const c: f64 } if c == f64::NEG_INFINITY => x;
    fold below_highest: MinimumFOp { lhs: x, rhs: const c: f64 } if c == f64::INFINITY => x;
    fold number_over_nan: MaxNumFOp | MinNumFOp { lhs: x, rhs: const c: Float } if c.is_nan() => x;

    both_negated: MulFOp | DivFOp { lhs: NegFOp { operand: x }, rhs: NegFOp { operand: y }, fastmath }
        => Self { lhs: x, rhs: y, fastmath };
}
