//! The `linalg` dialect: loop nests that are described, not spelt out.
//!
//! - A [`Structured`] op has an indexing map for each operand, and a payload that computes one
//!   element. Its loops follow from the sizes of its operands, which have to agree.
//! - It works on tensors, and returns the changed inits, or on memrefs, and changes them in place.
//! - A named op is a structured op whose maps and payload follow from its name: see [`named_op!`].
//! - The passes know ops only through that interface. [`LowerTensors`] runs all that are needed to get
//!   to loops over buffers.
//!
//! ```
//! use xrcf_core::prelude::*;
//! use xrcf_linalg::{Linalg, LowerTensors};
//!
//! let text = "func.func @square(%a: tensor<4x4xf32>, %c: tensor<4x4xf32>) -> tensor<4x4xf32> {
//!               %r = linalg.matmul ins(%a, %a : tensor<4x4xf32>, tensor<4x4xf32>)
//!                   outs(%c : tensor<4x4xf32>) -> tensor<4x4xf32>
//!               return %r : tensor<4x4xf32>
//!             }";
//! let mut module = xrcf_core::parse_source(text, &Context::new(Registry::new().with::<Linalg>()))?;
//! Pipeline::new().with(LowerTensors::default()).run(&mut module.ir, module.root)?;
//! assert_eq!(module.root.display(&module.ir).to_string().matches("scf.for").count(), 3);
//! # Ok::<(), Diagnostics>(())
//! ```

mod attrs;
mod canonical;
mod evaluate;
pub mod named;
mod ops;
mod passes;
mod structured;
mod syntax;

pub use attrs::*;
pub use named::NamedOp;
pub use ops::*;
pub use passes::*;
pub use structured::{Structured, StructuredOp};
use xrcf_core::prelude::*;

/// Structured operations on tensors and buffers.
#[dialect(
    name = "linalg",
    ops(
        GenericOps,
        ShapingOps,
        ElementwiseOps,
        ContractionOps,
        ConvolutionOps,
        DepthwiseOps,
        PoolingOps,
        SoftmaxOp,
        PackOp,
        UnPackOp,
        WinogradOps
    ),
    attrs(IteratorType, TypeFn, UnaryFn, BinaryFn, TernaryFn, ElementwiseKind),
    depends(xrcf_bufferization::Bufferization, xrcf_math::Math),
    passes(
        ConvertElementwiseToLinalg,
        GeneralizeNamedOps,
        FuseElementwiseOps,
        ConvertLinalgToLoops,
        ConvertLinalgToAffineLoops,
        ConvertLinalgToParallelLoops,
        LowerTensors
    )
)]
pub struct Linalg;

impl MaterializeConstant for Linalg {
    fn materialize(builder: &mut Builder<'_>, value: Attribute, ty: Type) -> Option<Value> {
        xrcf_arith::Arith::materialize(builder, value, ty)
    }
}

/// What [`structured_op!`] and [`named_op!`] expand to. It is no part of the API.
#[doc(hidden)]
pub mod __private {
    pub use xrcf_bufferization::{Access, Bufferizable};
    pub use xrcf_core::affine::AffineMap;
    pub use xrcf_core::evaluate::{Evaluate, Evaluator};
    pub use xrcf_core::prelude::*;
    pub use xrcf_tensor::{DestinationStyle, ResultShapes};

    pub use crate::named::{has_own_payload, indexing_maps, parse, print, verify};
    pub use crate::structured::{access, can_speculate, effects, is_in_step};
}
