//! Patterns that write ops in terms of simpler ones, and the pass that applies them.
//!
//! Each function here adds one group to a [`PatternSet`], for a [`Conversion`] that needs only some.
//! Those that build constants leave tensors of dynamic shape alone.

mod arithmetic;
mod small_floats;

pub use arithmetic::{add_min_max, add_rounded_divisions, add_scaling};
pub use small_floats::{add_bf16_casts, add_f4e2m1_casts, add_f8e8m0_casts};
use xrcf_core::prelude::*;

use crate::{Arith, ExtFOp, ScalingExtFOp, ScalingTruncFOp, TruncFOp};

/// Adds every group.
pub fn add_all(patterns: &mut PatternSet) {
    add_rounded_divisions(patterns);
    add_min_max(patterns);
    add_scaling(patterns);
    add_bf16_casts(patterns);
    add_f4e2m1_casts(patterns);
    add_f8e8m0_casts(patterns);
}

/// Writes rounded divisions, minima, maxima and scaling casts with simpler `arith` ops.
#[pass(name = "arith-expand", dialects(Arith))]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ArithExpand {
    /// Also writes casts between `bf16` and `f32` with integer ops.
    pub include_bf16: bool,
    /// Also writes casts to and from `f4E2M1FN` with integer ops.
    pub include_f4e2m1: bool,
    /// Also writes casts to and from `f8E8M0FNU` with integer ops.
    pub include_f8e8m0: bool,
}

impl ArithExpand {
    /// Whether a cast between `narrow` and `wide` has to go.
    fn expands_cast(&self, ir: &Ir, narrow: Value, wide: Value) -> bool {
        let format = |value: Value| value.ty(ir).element_or_self(ir).as_float();
        match (format(narrow), format(wide)) {
            (Some(FloatFormat::BF16), Some(FloatFormat::F32)) => self.include_bf16,
            (Some(FloatFormat::F4E2M1FN), _) => self.include_f4e2m1,
            (Some(FloatFormat::F8E8M0FNU), _) => self.include_f8e8m0,
            _ => false,
        }
    }
}

impl Pass for ArithExpand {
    fn run(&self, ir: &mut Ir, root: Op, _: &mut PassState) -> PassResult {
        let (mut patterns, mut conversion) = (PatternSet::new(), Conversion::new());
        add_all(&mut patterns);
        for kind in patterns.iter().filter_map(Pattern::root) {
            let last_resort = Pattern::new("explain", explain).only_for(kind).with_benefit(-1);
            conversion.illegal_kind(kind).patterns([last_resort]);
        }
        let (widening, narrowing) = (self.clone(), self.clone());
        conversion
            .legal_op_if(move |ir, op: ExtFOp| {
                !widening.expands_cast(ir, op.input(ir), op.result(ir))
            })
            .legal_op_if(move |ir, op: TruncFOp| {
                !narrowing.expands_cast(ir, op.result(ir), op.input(ir))
            });
        conversion.patterns(patterns).apply(ir, root)
    }
}

/// Why no expansion took `op`.
fn explain(op: Op, ir: &mut Rewriter<'_>) -> Result {
    let ty = op.result(ir, 0).ty(ir);
    let reason = if op.is::<ScalingExtFOp>(ir) || op.is::<ScalingTruncFOp>(ir) {
        "needs a scale of the same shape, either of `f8E8M0FNU` or of more than 8 bits, and a wider \
         type of more than 8 bits"
    } else if ty.is_shaped(ir) && ty.element_count(ir).is_none() {
        "needs constants, which cannot have a dynamic shape"
    } else if op.is::<TruncFOp>(ir) {
        "can round to this type only with `to_nearest_even`"
    } else {
        "has no expansion for this type"
    };
    Err(op.error(ir, reason))
}
