//! Rounded divisions, minima and maxima, and scaling casts.

use xrcf_core::prelude::*;

use crate::CmpFPredicate::{Oeq, Ogt, Olt, Uno};
use crate::CmpIPredicate::{Ne, Sge, Sgt, Slt, Ugt, Ult};
use crate::*;

// Each corrects the truncated quotient by one. Nothing is added to an operand, which might wrap.
rewrites! {
    /// Adds the expansions of `ceildivui`, `ceildivsi` and `floordivsi`, for which LLVM has no
    /// instructions.
    pub fn add_rounded_divisions;

    expand_ceildivui: CeilDivUIOp { lhs, rhs } => {
        let quotient = DivUIOp { lhs, rhs };
        SelectOp {
            condition: CmpIOp { predicate: Ne, lhs: MulIOp { lhs: quotient, rhs }, rhs: lhs },
            true_value: AddIOp { lhs: quotient, rhs: const 1 },
            false_value: quotient,
        }
    };

    expand_signed_division: op @ CeilDivSIOp | FloorDivSIOp { lhs, rhs } => {
        let rounds_up = op.is::<CeilDivSIOp>(ir);
        let quotient = DivSIOp { lhs, rhs };
        let is_inexact = CmpIOp { predicate: Ne, lhs: MulIOp { lhs: quotient, rhs }, rhs: lhs };
        let went_the_other_way = CmpIOp {
            predicate: if rounds_up { Sge } else { Slt },
            lhs: XOrIOp { lhs, rhs },
            rhs: const 0,
        };
        SelectOp {
            condition: AndIOp { lhs: is_inexact, rhs: went_the_other_way },
            true_value: AddIOp { lhs: quotient, rhs: const if rounds_up { 1 } else { -1 } },
            false_value: quotient,
        }
    };
}

macro_rules! min_max {
    (
        integers: $($int_rule:ident $int_op:ident $int_wins:ident),*;
        numbers: $($num_rule:ident $num_op:ident $num_wins:ident),*;
        floats: $($rule:ident $op:ident $wins:ident $merge:ident),*;
    ) => {
        rewrites! {
            /// Adds the expansions of the eight ops that give the greater or lesser of two numbers.
            pub fn add_min_max;

            $($int_rule: $int_op { lhs, rhs } => SelectOp {
                condition: CmpIOp { predicate: $int_wins, lhs, rhs },
                true_value: lhs,
                false_value: rhs,
            };)*

            $($num_rule: $num_op { lhs, rhs } => SelectOp {
                condition: OrIOp {
                    lhs: CmpFOp { predicate: $num_wins, lhs, rhs },
                    rhs: CmpFOp { predicate: Uno, lhs: rhs, rhs },
                },
                true_value: lhs,
                false_value: rhs,
            };)*

            // Equal floats differ at most in the sign of a zero, which merging their bits settles.
            $($rule: $op { lhs, rhs, result: type ty } => {
                let bits = ty.with_element(ir, Type::int(ty.element_width(ir)?));
                let unless_equal = SelectOp {
                    condition: OrIOp {
                        lhs: CmpFOp { predicate: $wins, lhs, rhs },
                        rhs: CmpFOp { predicate: Uno, lhs, rhs: lhs },
                    },
                    true_value: lhs,
                    false_value: rhs,
                };
                let merged = $merge {
                    lhs: BitcastOp { input: lhs, result: bits },
                    rhs: BitcastOp { input: rhs, result: bits },
                };
                SelectOp {
                    condition: CmpFOp { predicate: Oeq, lhs, rhs },
                    true_value: BitcastOp { input: merged, result: ty },
                    false_value: unless_equal,
                }
            };)*
        }
    };
}

min_max! {
    integers: expand_maxsi MaxSIOp Sgt, expand_maxui MaxUIOp Ugt,
        expand_minsi MinSIOp Slt, expand_minui MinUIOp Ult;
    numbers: expand_maxnumf MaxNumFOp Ogt, expand_minnumf MinNumFOp Olt;
    floats: expand_maximumf MaximumFOp Ogt AndIOp, expand_minimumf MinimumFOp Olt OrIOp;
}

const POWER_OF_TWO: Type = Type::float(FloatFormat::F8E8M0FNU);

rewrites! {
    /// Adds the expansions of `scaling_extf` and `scaling_truncf` into plain casts. Their scale has
    /// to be an `f8E8M0FNU` or wider, and so has their wider type.
    pub fn add_scaling;

    exponent_of_extf_scale: ScalingExtFOp { input, scale, result: type ty, fastmath } => Self {
        input,
        scale: TruncFOp {
            input: scale,
            result: exponent_type(ir, scale)?,
            rounding_mode: RoundingMode::TowardZero,
        },
        result: ty,
        fastmath,
    };

    exponent_of_truncf_scale: ScalingTruncFOp { input, scale, result: type ty, rounding_mode, fastmath }
        => Self {
            input,
            scale: TruncFOp {
                input: scale,
                result: exponent_type(ir, scale)?,
                rounding_mode: RoundingMode::TowardZero,
            },
            result: ty,
            rounding_mode,
            fastmath,
        };

    widen_scaling_extf: ScalingExtFOp { input, scale, result: type wide, fastmath }
        if can_scale(ir, scale, wide) => TruncFOp {
            input: Self { input, scale, result: wider_for_scale(ir, wide)?, fastmath },
            result: wide,
            fastmath,
        };

    widen_scaling_truncf: ScalingTruncFOp { input: x @ type wide, scale, result: type ty, rounding_mode, fastmath }
        if can_scale(ir, scale, wide) => Self {
            input: ExtFOp { input: x, result: wider_for_scale(ir, wide)?, fastmath },
            scale,
            result: ty,
            rounding_mode,
            fastmath,
        };

    expand_scaling_extf: ScalingExtFOp { input, scale, result: type wide, fastmath }
        if can_scale(ir, scale, wide) && wider_for_scale(ir, wide).is_none() => MulFOp {
            lhs: ExtFOp { input, result: wide, fastmath },
            rhs: ExtFOp { input: scale, result: wide, fastmath },
            fastmath: fastmath.unwrap_or_default(),
        };

    expand_scaling_truncf: ScalingTruncFOp { input: x @ type wide, scale, result, rounding_mode, fastmath }
        if can_scale(ir, scale, wide) && wider_for_scale(ir, wide).is_none() => TruncFOp {
            input: DivFOp {
                lhs: x,
                rhs: ExtFOp { input: scale, result: wide, fastmath },
                fastmath: fastmath.unwrap_or_default(),
            },
            result: result.ty(ir),
            rounding_mode,
            fastmath,
        };
}

/// The type to which `scale` is to be narrowed, if it is wider than that.
fn exponent_type(ir: &Ir, scale: Value) -> Option<Type> {
    let ty = scale.ty(ir);
    (ty.element_width(ir)? > 8).then(|| ty.with_element(ir, POWER_OF_TWO))
}

/// The type to compute in, if `wide` cannot hold every scale.
fn wider_for_scale(ir: &Ir, wide: Type) -> Option<Type> {
    let format = wide.element_or_self(ir).as_float()?;
    let wider = crate::ops::scaling_format(format);
    (wider != format).then(|| wide.with_element(ir, Type::float(wider)))
}

fn can_scale(ir: &Ir, scale: Value, wide: Type) -> bool {
    scale.ty(ir) == wide.with_element(ir, POWER_OF_TWO) && wide.element_width(ir) > Some(8)
}
