//! Logic, shifts, and the greater or lesser of two integers.

use xrcf_core::prelude::*;

use crate::*;

rewrites! {
    pub(super) fn add_patterns;

    fold same_operands: AndIOp | OrIOp | MaxSIOp | MaxUIOp | MinSIOp | MinUIOp { lhs: x, rhs: x } => x;
    fold neutral_zero: OrIOp | XOrIOp | MaxUIOp | ShLIOp | ShRUIOp | ShRSIOp { lhs: x, rhs: const 0 }
        => x;
    fold neutral_ones: AndIOp | MinUIOp { lhs: x, rhs: const -1 } => x;
    fold absorbing_zero: AndIOp | MinUIOp { rhs: zero @ const 0 } => zero;
    fold absorbing_ones: OrIOp | MaxUIOp { rhs: ones @ const -1 } => ones;
    fold max_of_lowest: MaxSIOp { lhs: x, rhs: const c: Int } if c.is_signed_min() => x;
    fold min_of_highest: MinSIOp { lhs: x, rhs: const c: Int } if c.is_signed_max() => x;
    fold max_of_highest: MaxSIOp { rhs: const c: Int } if c.is_signed_max() => const c;
    fold min_of_lowest: MinSIOp { rhs: const c: Int } if c.is_signed_min() => const c;

    fold and_complement: AndIOp { lhs: x, rhs: XOrIOp { lhs: x, rhs: const -1 } } => const 0;
    fold or_complement: OrIOp { lhs: x, rhs: XOrIOp { lhs: x, rhs: ones @ const -1 } } => ones;
    fold and_again: AndIOp { lhs: both @ AndIOp { lhs: x }, rhs: x } => both;
    fold xor_self: XOrIOp { lhs: x, rhs: x } => const 0;
    fold xor_again: XOrIOp { lhs: XOrIOp { lhs: x, rhs: y }, rhs: y } => x;

    negated_comparison: XOrIOp { lhs: CmpIOp { predicate, lhs, rhs }, rhs: const true }
        => CmpIOp { predicate: predicate.inverted(), lhs, rhs };

    logic_before_extui: AndIOp | OrIOp | XOrIOp {
        lhs: ExtUIOp { input: x @ type narrow },
        rhs: ExtUIOp { input: y @ type narrow },
        result: type wide,
    } => ExtUIOp { input: Self { lhs: x, rhs: y }, result: wide };

    logic_before_extsi: AndIOp | OrIOp | XOrIOp {
        lhs: ExtSIOp { input: x @ type narrow },
        rhs: ExtSIOp { input: y @ type narrow },
        result: type wide,
    } => ExtSIOp { input: Self { lhs: x, rhs: y }, result: wide };
}
