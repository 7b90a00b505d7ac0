//! Chains of casts.

use xrcf_core::num::RoundingMode::NearestEven;
use xrcf_core::prelude::*;

use crate::*;

rewrites! {
    pub(super) fn add_patterns;

    fold bitcast_to_same_type: BitcastOp { input } => input;

    // These apply only where the types at both ends are the same.
    fold bitcast_back: BitcastOp { input: BitcastOp { input } } => input;
    fold truncate_back: TruncIOp { input: ExtUIOp | ExtSIOp { input } } => input;
    fold index_cast_back: IndexCastOp | IndexCastUIOp { input: middle @ Self { input } }
        if width(ir, middle)? >= width(ir, input)? => input;
    fold round_back: TruncFOp { input: wide @ ExtFOp { input } } if is_exact(ir, input, wide) => input;

    /// `contract` allows keeping more precision than the type has.
    fold widen_back: ExtFOp { input: TruncFOp { input, fastmath: Some(inner) }, fastmath: Some(outer) }
        if (inner & outer).contains(FastMathFlags::CONTRACT) => input;

    /// After `extui` the sign is clear, so it does not matter how the rest is filled.
    extend_extui: ExtUIOp | ExtSIOp { input: ExtUIOp { input }, result: type ty }
        => ExtUIOp { input, result: ty };
    extend_extsi: ExtSIOp { input: ExtSIOp { input }, result: type ty }
        => ExtSIOp { input, result: ty };
    index_of_extui: IndexCastUIOp { input: ExtUIOp { input }, result: type ty }
        => Self { input, result: ty };
    index_of_extsi: IndexCastOp { input: ExtSIOp { input }, result: type ty }
        => Self { input, result: ty };
    bitcast_twice: BitcastOp { input: BitcastOp { input }, result: type ty }
        => BitcastOp { input, result: ty };

    truncate_twice: TruncIOp {
        input: TruncIOp { input, overflow_flags: inner },
        overflow_flags: outer,
        result: type ty,
    } => TruncIOp { input, result: ty, overflow_flags: inner & outer };

    truncate_extension: TruncIOp { input: ExtUIOp | ExtSIOp { input }, result, overflow_flags }
        if width(ir, input)? > width(ir, result)?
        => TruncIOp { input, result: result.ty(ir), overflow_flags };
    shorter_extui: TruncIOp { input: ExtUIOp { input }, result }
        if width(ir, input)? < width(ir, result)? => ExtUIOp { input, result: result.ty(ir) };
    shorter_extsi: TruncIOp { input: ExtSIOp { input }, result }
        if width(ir, input)? < width(ir, result)? => ExtSIOp { input, result: result.ty(ir) };

    /// The bits that a shift fills in do not matter if just those are cut off.
    high_bits: TruncIOp {
        input: ShRSIOp { lhs: x, rhs: amount @ const bits: u32, exact },
        result,
        overflow_flags,
    } if bits == width(ir, x)? - width(ir, result)? => TruncIOp {
        input: ShRUIOp { lhs: x, rhs: amount, exact },
        result: result.ty(ir),
        overflow_flags: overflow_flags.without(OverflowFlags::NSW),
    };

    round_extension: TruncFOp { input: wide @ ExtFOp { input }, result, rounding_mode, fastmath }
        if is_exact(ir, input, wide) && width(ir, input)? > width(ir, result)?
        => TruncFOp { input, result: result.ty(ir), rounding_mode, fastmath };

    /// Rounding twice can differ from rounding once, so the first step has to be exact. No target
    /// converts an integer straight to a narrower float than `f16`.
    round_signed: TruncFOp { input: wide @ SIToFPOp { input }, result: type ty, rounding_mode: None }
        if holds_integers(format(ir, wide)?, width(ir, input)?.checked_sub(1)?) && ty.element_width(ir)? >= 16
        => SIToFPOp { input, result: ty };
    round_unsigned: TruncFOp { input: wide @ UIToFPOp { input }, result: type ty, rounding_mode: None }
        if holds_integers(format(ir, wide)?, width(ir, input)?) && ty.element_width(ir)? >= 16
        => UIToFPOp { input, result: ty };
}

/// The bits in an element of `value`, with 64 for `index`.
pub(super) fn width(ir: &Ir, value: Value) -> Option<u32> {
    value.ty(ir).element_width(ir)
}

fn format(ir: &Ir, value: Value) -> Option<FloatFormat> {
    value.ty(ir).element_or_self(ir).as_float()
}

/// Whether `format` has every integer from -2^`bits` to 2^`bits`.
fn holds_integers(format: FloatFormat, bits: u32) -> bool {
    format.is_signed()
        && bits <= format.precision()
        && Float::largest(format).to_f64() >= f64::from(bits).exp2()
}

/// Whether the type of `wide` has every value of the type of `narrow`. More bits do not ensure it.
fn is_exact(ir: &Ir, narrow: Value, wide: Value) -> bool {
    let (Some(narrow), Some(wide)) = (format(ir, narrow), format(ir, wide)) else { return false };
    let (zero, largest) = (Float::zero(narrow), Float::largest(narrow));
    let extremes = [zero, Float::from_bits(narrow, 1), largest, Float::infinity(narrow)];
    let survives = |value: Float| value.convert(wide, NearestEven).exact;
    wide.precision() >= narrow.precision()
        && (wide.has_nan() || !narrow.has_nan())
        && extremes.into_iter().all(|value| survives(value) && survives(-value))
}
