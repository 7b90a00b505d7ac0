//! Multiplications, divisions and remainders of integers.

use xrcf_core::prelude::*;

use crate::*;

rewrites! {
    pub(super) fn add_patterns;

    fold times_zero: MulIOp { rhs: zero @ const 0 } => zero;
    fold by_one: MulIOp | DivUIOp | DivSIOp | CeilDivUIOp | CeilDivSIOp | FloorDivSIOp {
        lhs: x,
        rhs: const 1,
    } => x;
    fold remainder_by_one: RemUIOp | RemSIOp { rhs: const 1 } => const 0;

    /// (x * y) / y is x, if the product does not wrap.
    fold unsigned_factor: DivUIOp { lhs: MulIOp { lhs: x, rhs: y, overflow_flags }, rhs: y }
        if overflow_flags.contains(OverflowFlags::NUW) => x;
    fold signed_factor: DivSIOp { lhs: MulIOp { lhs: x, rhs: y, overflow_flags }, rhs: y }
        if overflow_flags.contains(OverflowFlags::NSW) => x;

    fold wide_times_zero: MulSIExtendedOp | MulUIExtendedOp { rhs: zero @ const 0 } => (zero, zero);
    fold unsigned_times_one: MulUIExtendedOp { lhs: x, rhs: const 1 } => (x, const 0);

    /// (x * a) * b is x * (a * b).
    multiply_product: MulIOp {
        lhs: MulIOp { lhs: x, rhs: const a: Int, overflow_flags: inner },
        rhs: const b: Int,
        overflow_flags: outer,
    } => MulIOp {
        lhs: x,
        rhs: const a.wrapping_mul(&b),
        overflow_flags: (inner & outer).kept_if(a.checked_smul(&b).is_some(), true),
    };

    unused_high_half: MulSIExtendedOp | MulUIExtendedOp { lhs, rhs } => (MulIOp { lhs, rhs }, _);

    /// The high half of x * 1 is the sign of x. As a signed `i1`, the bit 1 is -1 and does not match.
    signed_times_one: MulSIExtendedOp { lhs: x @ type ty, rhs: const factor: i64 }
        if factor == 1 && !ty.element_or_self(ir).is_index()
        => (x, ExtSIOp {
            input: CmpIOp { predicate: CmpIPredicate::Slt, lhs: x, rhs: const 0 },
            result: ty,
        });
}
