//! The ops.

mod contractions;
mod convolutions;
mod depthwise;
mod elementwise;
mod examples;
mod generic;
mod packing;
mod pooling;
mod shaping;
mod shaping_syntax;
mod softmax;
mod winograd;

pub use contractions::*;
pub use convolutions::*;
pub use depthwise::*;
pub use elementwise::*;
pub use generic::*;
pub use packing::*;
pub use pooling::*;
pub use shaping::*;
pub use softmax::*;
pub use winograd::*;

/// What the files of structured ops share.
mod family {
    pub(super) use xrcf_bufferization::Bufferizable;
    pub(super) use xrcf_core::affine::AffineMap;
    pub(super) use xrcf_core::attrs::DenseElementsAttr;
    pub(super) use xrcf_core::constraints::RankedTensor;
    pub(super) use xrcf_core::op_class;
    pub(super) use xrcf_core::prelude::*;
    pub(super) use xrcf_tensor::{DestinationStyle, ResultShapes};

    pub(super) use crate::named::Payload;
    pub(super) use crate::{ElementwiseKind as Kind, Linalg, Structured, TypeFn, named_op};

    pub(super) type Built = Result<Value, String>;

    #[op_class(
        dialect(Linalg),
        impls(Structured, DestinationStyle, ResultShapes, Bufferizable),
        impls(MemoryEffects, RecursiveEffects, ConditionallySpeculatable)
    )]
    pub(super) struct Nest {}

    #[op_class(class(Nest))]
    pub(super) struct Named {
        inputs: Vec<Operand>,
        outputs: Vec<Operand<ShapedOf<AnyType>>>,
        result_tensors: Vec<OpResult<RankedTensor>>,
        body: Region,
    }

    #[op_class(class(Named))]
    pub(super) struct Windowed {
        strides: Option<Attr<DenseElementsAttr>>,
        dilations: Option<Attr<DenseElementsAttr>>,
    }

    /// Adds the product of the inputs to the output, in the output's type.
    pub(super) fn multiply_add(payload: &mut Payload<'_, '_>) -> Built {
        let [lhs, rhs, sum] = payload.elements()?;
        let factors = [payload.cast(lhs, sum)?, payload.cast(rhs, sum)?];
        let product = payload.apply(Kind::Mul, &factors)?;
        payload.apply(Kind::Add, &[sum, product])
    }

    /// The same, after taking its zero point from each input.
    pub(super) fn quantized(payload: &mut Payload<'_, '_>) -> Built {
        let [lhs, rhs, lhs_zero, rhs_zero, sum] = payload.elements()?;
        let mut factors = Vec::new();
        for (value, zero) in [(lhs, lhs_zero), (rhs, rhs_zero)] {
            let terms = [payload.cast(value, sum)?, payload.cast(zero, sum)?];
            factors.push(payload.apply(Kind::Sub, &terms)?);
        }
        let product = payload.apply(Kind::Mul, &factors)?;
        payload.apply(Kind::Add, &[sum, product])
    }
}
