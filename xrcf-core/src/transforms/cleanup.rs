//! Two small passes that tidy up: casts, and locations.

use crate::builtin::UnrealizedConversionCastOp;
use crate::context::Location;
use crate::define::OpDef;
use crate::ir::{Ir, Op, Value};
use crate::pass;
use crate::pass::{Pass, PassResult, PassState};
use crate::rewrite::reconcile_casts;

/// Removes the casts between conversions that are unused or cancel out.
#[pass(name = "reconcile-unrealized-casts", per_function, local)]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ReconcileUnrealizedCasts;

impl Pass for ReconcileUnrealizedCasts {
    fn run(&self, ir: &mut Ir, op: Op, _: &mut PassState) -> PassResult {
        let casts = op
            .walk_local(ir)
            .filter(|op| op.info(ir) == UnrealizedConversionCastOp::info())
            .collect();
        reconcile_casts(ir, casts);
        Ok(())
    }
}

/// Makes the location of every op and block argument unknown.
#[pass(name = "strip-debuginfo", per_function, local)]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StripDebugInfo;

impl Pass for StripDebugInfo {
    fn run(&self, ir: &mut Ir, root: Op, _: &mut PassState) -> PassResult {
        let ops: Vec<Op> = root.walk_local(ir).chain([root]).collect();
        let is_own = |op: &&Op| **op == root || !op.info(ir).flags().is_isolated_from_above();
        let blocks = ops
            .iter()
            .filter(is_own)
            .flat_map(|op| op.regions(ir))
            .flat_map(|region| region.blocks(ir));
        let arguments: Vec<Value> = blocks.flat_map(|block| block.arguments(ir)).copied().collect();
        ops.into_iter().for_each(|op| op.set_location(ir, Location::UNKNOWN));
        arguments.into_iter().for_each(|argument| argument.set_location(ir, Location::UNKNOWN));
        Ok(())
    }
}
