use xrcf_core::prelude::*;

#[dialect(name = "toy", ops(ShiftOp, ZeroOp))]
struct Toy;

#[op(dialect(Toy), name = "shift")]
struct ShiftOp<T> {
    value: Operand<T>,
    amount: Operand<T>,
    bias: Attr<i64>,
    result: OpResult<T>,
}

#[op(dialect(Toy), name = "zero")]
struct ZeroOp {
    result: OpResult<AnyFloat>,
}

fn wrong_attribute(builder: &mut Builder<'_>, a: Value, b: Value) {
    ShiftOp::build().value(a).amount(b).bias("one").insert(builder);
}

/// Operands go by name, so there is no order to get wrong.
fn by_position(a: Value, b: Value) {
    let _ = ShiftOp::build(b, a);
}

fn operand_left_out(builder: &mut Builder<'_>, a: Value) {
    ShiftOp::build().value(a).bias(1).insert(builder);
}

fn result_type_left_out(builder: &mut Builder<'_>) {
    ZeroOp::build().insert(builder);
}

fn main() {}
