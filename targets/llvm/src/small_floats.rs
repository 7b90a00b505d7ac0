//! Casts of the small floats that LLVM has no type for.

use xrcf_arith::{Arith, ExtFOp, ScalingExtFOp, ScalingTruncFOp, TruncFOp, expand};
use xrcf_core::prelude::*;

use crate::bfloat;

/// Expands the scaling casts and the casts of `f4E2M1FN` and `f8E8M0FNU`, and widens `bf16` math.
///
/// It has to come before the conversion to the `llvm` dialect, which keeps only the bits of those.
#[pass(name = "expand-small-floats", per_function, local, dialects(Arith))]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ExpandSmallFloats;

impl Pass for ExpandSmallFloats {
    fn run(&self, ir: &mut Ir, root: Op, state: &mut PassState) -> PassResult {
        let casts =
            [ExtFOp::info(), TruncFOp::info(), ScalingExtFOp::info(), ScalingTruncFOp::info()];
        let may_be_due = root.may_hold(ir, |kind| casts.contains(&kind))
            || root.may_define(ir, |ty| bfloat::is_bf16(ir, ty));
        let is_due = |op: Op| casts.contains(&op.info(ir)) || bfloat::computes(ir, op);
        if !(may_be_due && root.walk_local(ir).any(is_due)) {
            return Ok(());
        }
        state.scratch(expansion).apply(ir, root)?;
        let narrow: Vec<Op> = root.walk_local(ir).filter(|&op| bfloat::computes(ir, op)).collect();
        narrow.into_iter().for_each(|op| bfloat::widen(ir, op));
        Ok(())
    }
}

fn expansion() -> Conversion {
    let (mut patterns, mut conversion) = (PatternSet::new(), Conversion::new());
    expand::add_scaling(&mut patterns);
    expand::add_f4e2m1_casts(&mut patterns);
    expand::add_f8e8m0_casts(&mut patterns);
    conversion.patterns(patterns);
    conversion
}
