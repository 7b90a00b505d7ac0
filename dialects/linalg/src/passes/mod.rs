//! The passes.

mod elementwise;
mod fusion;
mod loops;

pub use elementwise::ConvertElementwiseToLinalg;
pub use fusion::FuseElementwiseOps;
pub use loops::{ConvertLinalgToAffineLoops, ConvertLinalgToLoops, ConvertLinalgToParallelLoops};
use xrcf_bufferization::{Bufferization, ConvertBufferizationToMemRef, OneShotBufferize};
use xrcf_core::context::OpInfo;
use xrcf_core::prelude::*;
use xrcf_core::types::TensorType;

use crate::{GenericOp, Linalg, Structured, StructuredOp};

/// Replaces each structured op by the `linalg.generic` that it stands for.
#[pass(name = "linalg-generalize-named-ops", per_function, dialects(Linalg))]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GeneralizeNamedOps {}

impl Pass for GeneralizeNamedOps {
    fn run(&self, ir: &mut Ir, root: Op, _: &mut PassState) -> PassResult {
        for op in root.walk_local(ir).filter(|op| !op.regions(ir).is_empty()).collect::<Vec<_>>() {
            if let Some(structured) = StructuredOp::of(ir, op) {
                generalize(ir, &structured);
            }
        }
        Ok(())
    }
}

/// Replaces a structured op by a `linalg.generic`, unless it is one. The payload keeps its ops.
pub fn generalize(ir: &mut Ir, structured: &StructuredOp) -> GenericOp {
    let StructuredOp { op, inputs, inits, maps, iterators, payload } = structured;
    op.get(ir).unwrap_or_else(|| {
        let builder = &mut Builder::before(ir, *op);
        let generic =
            GenericOp::with_body(builder, inputs, inits, maps, iterators, |builder, elements| {
                let (end, point) =
                    (payload.last_op(builder).expect("misused API: no payload"), builder.point());
                payload.inline_at(builder, point, elements);
                let yielded = end.operands(builder).to_vec();
                builder.erase_op(end);
                yielded
            });
        builder.replace_op_with(*op, *generic);
        generic
    })
}

/// Takes tensors and structured ops to loops over buffers, and frees the buffers of tensors. No
/// function that can be called from elsewhere writes to its arguments, unless they say so.
#[pass(name = "lower-tensors", dialects(Linalg))]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LowerTensors {}

impl LowerTensors {
    /// Its first half, which leaves structured ops on buffers.
    pub fn bufferization() -> Pipeline {
        let one_shot = OneShotBufferize::default().with_bufferize_function_boundaries(true);
        Pipeline::new()
            .with(ConvertElementwiseToLinalg::default())
            .with(one_shot.with_read_only_arguments(true).with_deallocate(true))
            .with(ConvertBufferizationToMemRef::default())
    }
}

impl Pass for LowerTensors {
    fn run(&self, ir: &mut Ir, root: Op, state: &mut PassState) -> PassResult {
        // Most modules have nothing of the kind, and should not pay for five walks.
        let is_tensor = |ty: &Type| ty.is::<TensorType>(ir);
        let is_ours = |kind: &OpInfo| {
            [Linalg::info(), Bufferization::info()].map(Some).contains(&kind.dialect())
        };
        let needs_lowering = |op: Op| {
            let has_regions = !op.regions(ir).is_empty();
            let signature = has_regions
                .then(|| op.cast::<dyn CallableOp>(ir))
                .flatten()
                .map(|it| it.signature(ir));
            op.result_types(ir).any(|ty| is_tensor(&ty))
                || signature
                    .is_some_and(|(inputs, results)| inputs.iter().chain(results).any(is_tensor))
                || (has_regions && op.cast::<dyn Structured>(ir).is_some())
                || is_ours(op.info(ir))
        };
        let may_matter = |kind: &'static OpInfo| {
            is_ours(kind)
                || kind.flags().is_isolated_from_above()
                || kind.implements::<dyn CallableOp>(ir)
                || kind.implements::<dyn Structured>(ir)
        };
        let (mut is_needed, mut pending) = (needs_lowering(root), vec![root]);
        while !is_needed && let Some(op) = pending.pop() {
            if op.may_hold(ir, may_matter) || op.may_define(ir, |ty| is_tensor(&ty)) {
                is_needed = op.walk_local(ir).any(needs_lowering);
                pending.extend(op.isolated_children(ir));
            }
        }
        if !is_needed {
            return Ok(());
        }
        Self::bufferization().with(ConvertLinalgToLoops::default()).run_within(ir, root, state)
    }
}
