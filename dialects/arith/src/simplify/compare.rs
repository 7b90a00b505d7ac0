//! Comparisons.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use xrcf_core::num::RoundingMode::{NearestEven, TowardZero};
use xrcf_core::prelude::*;

use super::casts::width;
use crate::CmpIPredicate::{Eq, Ne, Sge, Sgt, Sle, Slt, Uge, Ugt, Ule, Ult};
use crate::*;

rewrites! {
    pub(super) fn add_patterns;

    fold compare_self: CmpIOp { lhs: x, rhs: x, predicate } => const predicate.accepts(Equal);

    // These apply only where `x` is a boolean.
    fold extension_is_set: CmpIOp { lhs: ExtUIOp | ExtSIOp { input: x }, rhs: const 0, predicate: Ne }
        => x;
    fold is_not_false: CmpIOp { lhs: x, rhs: const false, predicate: Ne } => x;
    fold is_true: CmpIOp { lhs: x, rhs: const true, predicate: Eq } => x;

    fold nan_on_the_left: CmpFOp { lhs: const c: Float, predicate } if c.is_nan()
        => const predicate.accepts(None);
    fold nan_on_the_right: CmpFOp { rhs: const c: Float, predicate } if c.is_nan()
        => const predicate.accepts(None);

    constant_on_the_right: CmpIOp { lhs: c @ const _, rhs: x, predicate } if ir.constant(x).is_none()
        => CmpIOp { predicate: predicate.swapped(), lhs: x, rhs: c };

    equal_before_extui: CmpIOp {
        lhs: ExtUIOp { input: x @ type narrow },
        rhs: ExtUIOp { input: y @ type narrow },
        predicate: predicate @ Eq | Ne,
    } => CmpIOp { predicate, lhs: x, rhs: y };

    equal_before_extsi: CmpIOp {
        lhs: ExtSIOp { input: x @ type narrow },
        rhs: ExtSIOp { input: y @ type narrow },
        predicate: predicate @ Eq | Ne,
    } => CmpIOp { predicate, lhs: x, rhs: y };

    converted_integer_decides: CmpFOp {
        lhs: converted @ SIToFPOp | UIToFPOp {},
        rhs: const c: Float,
        predicate,
    } if let IntegerTest::Always(answer) = as_integer_test(ir, converted, predicate, c)?
        => const answer;

    compare_before_conversion: CmpFOp {
        lhs: converted @ SIToFPOp | UIToFPOp { input: x },
        rhs: const c: Float,
        predicate,
    } if let IntegerTest::Compare(predicate, bound) = as_integer_test(ir, converted, predicate, c)?
        => CmpIOp { predicate, lhs: x, rhs: const bound: x.ty(ir) };
}

enum IntegerTest {
    Always(bool),
    Compare(CmpIPredicate, Int),
}

/// What comparing `converted` with `bound` asks of the integer that it was converted from.
fn as_integer_test(
    ir: &Ir,
    converted: Value,
    predicate: CmpFPredicate,
    bound: Float,
) -> Option<IntegerTest> {
    let (conversion, format) = (converted.defining_op(ir)?, bound.format());
    let (is_signed, width) = (conversion.is::<SIToFPOp>(ir), width(ir, conversion.operand(ir, 0))?);
    let (lowest, highest) = match is_signed {
        true => (Int::signed_min(width), Int::signed_max(width)),
        false => (Int::zero(width), Int::all_ones(width)),
    };
    let convert = if is_signed { Float::from_signed } else { Float::from_unsigned };
    let convert = |integer: &Int| convert(format, integer, NearestEven);
    let accepts = |ordering: Ordering| predicate.accepts(Some(ordering));

    // Conversion keeps the order, unless it gives NaN, which these would show.
    let (first, last) = (convert(&lowest).value, convert(&highest).value);
    match (first.compare(bound)?, last.compare(bound)?) {
        (Greater, _) => return Some(IntegerTest::Always(accepts(Greater))),
        (_, Less) => return Some(IntegerTest::Always(accepts(Less))),
        _ => {}
    }

    // So it is enough that the integers around the bound are not rounded.
    let truncate = if is_signed { Float::to_signed } else { Float::to_unsigned };
    let whole = truncate(bound, width, TowardZero)?.value;
    let below = (whole != lowest).then(|| whole.wrapping_sub(Int::one(width)));
    let above = (whole != highest).then(|| whole.wrapping_add(Int::one(width)));
    if !below.iter().chain(&above).all(|neighbour| convert(neighbour).exact) {
        return None;
    }
    let at_whole = convert(&whole).if_exact()?.compare(bound)?;
    let (signed, unsigned) = match [Less, at_whole, Greater].map(accepts) {
        [true, true, true] => return Some(IntegerTest::Always(true)),
        [false, false, false] => return Some(IntegerTest::Always(false)),
        [false, true, false] => (Eq, Eq),
        [true, false, true] => (Ne, Ne),
        [true, false, false] => (Slt, Ult),
        [true, true, false] => (Sle, Ule),
        [false, false, true] => (Sgt, Ugt),
        [false, true, true] => (Sge, Uge),
    };
    Some(IntegerTest::Compare(if is_signed { signed } else { unsigned }, whole))
}
