//! What `canonicalize` does to the dialect.

use xrcf_arith::Arith;
use xrcf_core::prelude::*;

use crate::dialect::*;

rewrites! {
    fn add_patterns;

    fold constant: ConstantOp { value } => const Attribute::float(ir, Type::F64, value);
    fold known_float: FloatOp { input: const n: i64 }
        => const Attribute::float(ir, Type::F64, n as f64);
    fold evaluate: op @ AddOp | SubOp | MulOp | DivOp { lhs: const a, rhs: const b }
        => const compute(ir, op, a, b)?;

    fold add_zero: AddOp | SubOp { lhs: x, rhs: const 0 } => x;
    fold times_one: MulOp | DivOp { lhs: x, rhs: const 1.0 } => x;

    /// Only for integers, since floats round after each step.
    merge_constants: op @ AddOp | MulOp { lhs: Self { lhs: x, rhs: const a: i64 }, rhs: const b: i64 }
        => Self { lhs: x, rhs: const op.on_ints(a, b)? };
    double: MulOp { lhs: x @ type t, rhs: const 2.0, result: type t } => AddOp { lhs: x, rhs: x };
}

fn compute(cx: &Ir, op: impl Arithmetic + Copy, a: Attribute, b: Attribute) -> Option<Attribute> {
    Some(match a.as_float(cx).zip(b.as_float(cx)) {
        Some((a, b)) => Attribute::float(cx, Type::F64, op.on_floats(a.to_f64(), b.to_f64())),
        None => Attribute::int(cx, Type::I64, op.on_ints(a.as_i64(cx)?, b.as_i64(cx)?)?),
    })
}

impl Canonicalize for Gauge {
    fn patterns(patterns: &mut PatternSet) {
        add_patterns(patterns);
    }
}

impl MaterializeConstant for Gauge {
    fn materialize(builder: &mut Builder<'_>, value: Attribute, ty: Type) -> Option<Value> {
        if !ty.is::<Quantity>(builder) {
            return Arith::materialize(builder, value, ty);
        }
        let value = value.as_float(builder)?.to_f64();
        Some(ConstantOp::create(builder, (value, ty)))
    }
}
