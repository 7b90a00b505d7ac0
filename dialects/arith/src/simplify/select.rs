//! `arith.select`.

use xrcf_core::prelude::*;
use xrcf_ub::PoisonAttr;

use crate::CmpIPredicate::{Eq, Ne};
use crate::{CmpIOp, ExtUIOp, SelectOp, XOrIOp};

rewrites! {
    pub(super) fn add_patterns;

    fold same_choices: SelectOp { true_value: x, false_value: x } => x;
    fold always: SelectOp { condition: const true, true_value: x } => x;
    fold never: SelectOp { condition: const false, false_value: x } => x;
    fold poison_if_true: SelectOp { true_value: const _: PoisonAttr, false_value: x } => x;
    fold poison_if_false: SelectOp { true_value: x, false_value: const _: PoisonAttr } => x;
    fold condition_itself: SelectOp { condition, true_value: const true, false_value: const false }
        => condition;

    /// Where the two are equal, either will do.
    fold either_if_equal: SelectOp {
        condition: CmpIOp { lhs: x, rhs: y, predicate: predicate @ Eq | Ne },
        true_value: x,
        false_value: y,
    } => if predicate == Eq { y } else { x };
    fold either_if_equal_swapped: SelectOp {
        condition: CmpIOp { lhs: y, rhs: x, predicate: predicate @ Eq | Ne },
        true_value: x,
        false_value: y,
    } => if predicate == Eq { y } else { x };

    known_to_be_true: SelectOp {
        condition,
        true_value: SelectOp { condition, true_value },
        false_value,
    } => SelectOp { condition, true_value, false_value };

    known_to_be_false: SelectOp {
        condition,
        true_value,
        false_value: SelectOp { condition, false_value },
    } => SelectOp { condition, true_value, false_value };

    negated_condition: SelectOp { condition: XOrIOp { lhs, rhs: const true }, true_value, false_value }
        => SelectOp { condition: lhs, true_value: false_value, false_value: true_value };

    opposite_of_condition: SelectOp {
        condition: c @ type ty,
        true_value: const false,
        false_value: yes @ const true,
        result: type ty,
    } => XOrIOp { lhs: c, rhs: yes };

    one_if_true: SelectOp { condition, true_value: const 1, false_value: const 0, result: type ty }
        if extends_to(ir, condition, ty) => ExtUIOp { input: condition, result: ty };

    one_if_false: SelectOp { condition, true_value: const 0, false_value: const 1, result: type ty }
        if extends_to(ir, condition, ty)
        => ExtUIOp { input: XOrIOp { lhs: condition, rhs: const true: condition.ty(ir) }, result: ty };
}

/// Whether `arith.extui` can make a `ty` of `condition`.
fn extends_to(ir: &Ir, condition: Value, ty: Type) -> bool {
    let element = ty.element_or_self(ir);
    element.is_signless_integer()
        && element.int_width() > Some(1)
        && ty.with_element(ir, Type::I1) == condition.ty(ir)
}
