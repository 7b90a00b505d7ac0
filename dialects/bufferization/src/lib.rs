//! The `bufferization` dialect, and the passes that turn tensors into buffers and free those.
//!
//! - [`OneShotBufferize`] lets an op write to the buffer of its operand unless something could tell.
//!   It never writes to a constant.
//! - It knows ops through [`Bufferizable`], and control flow through the core's interfaces.
//! - The caller of a function frees the buffers that it returns, and the function frees none of
//!   its arguments.
//!
//! ```
//! use xrcf_bufferization::{Bufferization, OneShotBufferize};
//! use xrcf_core::prelude::*;
//!
//! let text = "func.func @set(%t: tensor<4xf32>, %x: f32, %i: index) -> tensor<4xf32> {
//!               %changed = tensor.insert %x into %t[%i] : tensor<4xf32>
//!               return %changed : tensor<4xf32>
//!             }";
//! let cx = Context::new(Registry::new().with::<Bufferization>());
//! let mut module = xrcf_core::parse_source(text, &cx)?;
//! let pass = OneShotBufferize::default().with_bufferize_function_boundaries(true);
//! Pipeline::new().with(pass).run(&mut module.ir, module.root)?;
//! let text = module.root.display(&module.ir).to_string();
//! assert!(text.contains("memref.store %arg1, %arg0[%arg2]") && !text.contains("alloc"));
//! # Ok::<(), Diagnostics>(())
//! ```

mod bufferizer;
mod canonical;
mod deallocation;
mod disjoint_sets;
mod empty_tensors;
mod evaluate;
mod flow;
mod freeing;
mod interface;
mod models;
mod one_shot;
mod ops;
mod to_memref;

pub use bufferizer::Bufferizer;
pub use deallocation::BufferDeallocationPipeline;
pub use empty_tensors::EliminateEmptyTensors;
pub use interface::{Access, Bufferizable, Contents};
pub use one_shot::{BoundaryLayout, OneShotBufferize};
pub use ops::*;
pub use to_memref::ConvertBufferizationToMemRef;
use xrcf_core::prelude::*;

/// Ops between tensors and buffers.
#[dialect(
    name = "bufferization",
    ops(
        AllocTensorOp,
        DeallocTensorOp,
        MaterializeInDestinationOp,
        ToBufferOp,
        ToTensorOp,
        CloneOp,
        DeallocOp
    ),
    depends(xrcf_cf::Cf, xrcf_func::Func, xrcf_memref::MemRef, xrcf_tensor::Tensor),
    passes(
        OneShotBufferize,
        EliminateEmptyTensors,
        BufferDeallocationPipeline,
        ConvertBufferizationToMemRef
    ),
    register(models::attach)
)]
pub struct Bufferization;

impl MaterializeConstant for Bufferization {
    fn materialize(builder: &mut Builder<'_>, value: Attribute, ty: Type) -> Option<Value> {
        xrcf_arith::Arith::materialize(builder, value, ty)
    }
}
