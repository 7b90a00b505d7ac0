//! Additions and subtractions of integers.

use xrcf_core::prelude::*;

use crate::{AddIOp, AddUIExtendedOp, MulIOp, OverflowFlags, SubIOp};

rewrites! {
    pub(super) fn add_patterns;

    fold add_zero: AddIOp | SubIOp { lhs: x, rhs: const 0 } => x;
    fold add_back: AddIOp { lhs: SubIOp { lhs: x, rhs: y }, rhs: y } => x;

    fold subtract_self: SubIOp { lhs: x, rhs: x } => const 0;
    fold subtract_again: SubIOp { lhs: AddIOp { lhs: x, rhs: y }, rhs: y } => x;

    fold carry_of_zero: AddUIExtendedOp { lhs: x, rhs: const 0 } => (x, const false);

    unused_carry: AddUIExtendedOp { lhs, rhs } => (AddIOp { lhs, rhs }, _);

    /// (x + a) + b is x + (a + b).
    add_to_sum: AddIOp {
        lhs: AddIOp { lhs: x, rhs: const a: Int, overflow_flags: inner },
        rhs: const b: Int,
        overflow_flags: outer,
    } => AddIOp { lhs: x, rhs: const a.wrapping_add(&b), overflow_flags: of_sum(&a, &b, inner & outer) };

    /// (x - a) + b is x + (b - a).
    add_to_difference: AddIOp {
        lhs: SubIOp { lhs: x, rhs: const a: Int, overflow_flags: inner },
        rhs: const b: Int,
        overflow_flags: outer,
    } => AddIOp {
        lhs: x,
        rhs: const b.wrapping_sub(&a),
        overflow_flags: of_difference(&b, &a, inner & outer),
    };

    /// (a - x) + b is (a + b) - x.
    add_to_remainder: AddIOp {
        lhs: SubIOp { lhs: const a: Int, rhs: x, overflow_flags: inner },
        rhs: const b: Int,
        overflow_flags: outer,
    } => SubIOp { lhs: const a.wrapping_add(&b), rhs: x, overflow_flags: of_sum(&a, &b, inner & outer) };

    /// x + y * -1 is x - y.
    add_negated: AddIOp { lhs: x, rhs: MulIOp { lhs: y, rhs: const -1 } } => SubIOp { lhs: x, rhs: y };

    /// (x + a) - b is x + (a - b).
    subtract_from_sum: SubIOp {
        rhs: const b: Int,
        lhs: AddIOp { lhs: x, rhs: const a: Int, overflow_flags: inner },
        overflow_flags: outer,
    } => AddIOp {
        lhs: x,
        rhs: const a.wrapping_sub(&b),
        overflow_flags: of_difference(&a, &b, inner & outer),
    };

    /// (x - a) - b is x - (a + b).
    subtract_from_difference: SubIOp {
        rhs: const b: Int,
        lhs: SubIOp { lhs: x, rhs: const a: Int, overflow_flags: inner },
        overflow_flags: outer,
    } => SubIOp { lhs: x, rhs: const a.wrapping_add(&b), overflow_flags: of_sum(&a, &b, inner & outer) };

    /// (a - x) - b is (a - b) - x.
    subtract_from_remainder: SubIOp {
        rhs: const b: Int,
        lhs: SubIOp { lhs: const a: Int, rhs: x, overflow_flags: inner },
        overflow_flags: outer,
    } => SubIOp {
        lhs: const a.wrapping_sub(&b),
        rhs: x,
        overflow_flags: of_minuend(&a, &b, inner & outer),
    };

    /// b - (x + a) is (b - a) - x.
    subtract_sum: SubIOp {
        lhs: const b: Int,
        rhs: AddIOp { lhs: x, rhs: const a: Int, overflow_flags: inner },
        overflow_flags: outer,
    } => SubIOp {
        lhs: const b.wrapping_sub(&a),
        rhs: x,
        overflow_flags: of_minuend(&b, &a, inner & outer),
    };

    /// b - (x - a) is (a + b) - x.
    subtract_difference: SubIOp {
        lhs: const b: Int,
        rhs: SubIOp { lhs: x, rhs: const a: Int, overflow_flags: inner },
        overflow_flags: outer,
    } => SubIOp { lhs: const a.wrapping_add(&b), rhs: x, overflow_flags: of_sum(&a, &b, inner & outer) };

    /// b - (a - x) is x + (b - a).
    subtract_remainder: SubIOp {
        lhs: const b: Int,
        rhs: SubIOp { lhs: const a: Int, rhs: x, overflow_flags: inner },
        overflow_flags: outer,
    } => AddIOp {
        lhs: x,
        rhs: const b.wrapping_sub(&a),
        overflow_flags: of_difference(&b, &a, inner & outer),
    };

    /// (x - y) - x is 0 - y.
    subtract_minuend: SubIOp {
        lhs: SubIOp { lhs: x, rhs: y, overflow_flags: inner },
        rhs: x,
        overflow_flags: outer,
    } => SubIOp { lhs: const 0, rhs: y, overflow_flags: inner & outer };
}

/// Those of `flags` that still hold once `a` and `b` are merged into their sum.
fn of_sum(a: &Int, b: &Int, flags: OverflowFlags) -> OverflowFlags {
    flags.kept_if(a.checked_sadd(b).is_some(), a.checked_uadd(b).is_some())
}

fn of_difference(a: &Int, b: &Int, flags: OverflowFlags) -> OverflowFlags {
    flags.kept_if(a.checked_ssub(b).is_some(), a.checked_usub(b).is_some())
}

/// If `a - b` is below zero and more is taken from it, `nuw` gave poison before the merge too.
fn of_minuend(a: &Int, b: &Int, flags: OverflowFlags) -> OverflowFlags {
    flags.kept_if(a.checked_ssub(b).is_some(), true)
}
