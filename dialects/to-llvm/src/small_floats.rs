//! Casts of the small floats that LLVM has no type for.

use xrcf_arith::{Arith, ExtFOp, ScalingExtFOp, ScalingTruncFOp, TruncFOp, expand};
use xrcf_core::prelude::*;

/// Expands the scaling casts, and the casts of `f4E2M1FN` and `f8E8M0FNU`, and nothing else.
///
/// It has to come before the conversion to the `llvm` dialect, which keeps only the bits of those.
#[pass(name = "expand-small-floats", per_function, dialects(Arith))]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ExpandSmallFloats;

impl Pass for ExpandSmallFloats {
    fn run(&self, ir: &mut Ir, root: Op, state: &mut PassState) -> PassResult {
        let casts =
            [ExtFOp::info(), TruncFOp::info(), ScalingExtFOp::info(), ScalingTruncFOp::info()];
        if !root.walk_local(ir).any(|op| casts.contains(&op.info(ir))) {
            return Ok(());
        }
        state.scratch(expansion).apply(ir, root)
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
