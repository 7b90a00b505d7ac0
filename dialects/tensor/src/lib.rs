//! The `tensor` dialect: arrays as values.
//!
//! - A tensor never changes. An op that "writes" to one gives a new tensor, and bufferization later
//!   decides whether the two can share memory.
//! - An index or a slice that is out of bounds is undefined behaviour.
//! - [`DestinationStyle`] and [`ResultShapes`] let passes treat any dialect's ops on tensors.
//!
//! ```
//! use xrcf_core::{prelude::*, shapes::Slice};
//! use xrcf_tensor::{EmptyOp, ExtractSliceOp, Tensor};
//!
//! let ir = &mut Ir::new(&Context::new(Registry::new().with::<Tensor>()));
//! let block = ModuleOp::new(ir).body_block(ir);
//! let builder = &mut Builder::at_end(ir, block);
//! let whole = EmptyOp::of(builder, &[8.into(), 8.into()], Type::F32);
//! let corner = Slice::unit_strides(vec![0.into(); 2], vec![2.into(), 3.into()]);
//! let part = ExtractSliceOp::of(builder, whole, &corner);
//! assert_eq!(part.ty(builder).display(builder).to_string(), "tensor<2x3xf32>");
//! ```

mod canonical;
mod evaluate;
mod interfaces;
mod ops;
mod shapes;

pub use canonical::resized_splat;
pub use interfaces::{DestinationStyle, ResolveResultDims, ResultShapes};
pub use ops::*;
pub use shapes::{
    dim, fits_in_memory, is_at_least_as_static, rank_of, retype, sizes, uncast, with_shape,
};
use xrcf_core::prelude::*;

/// Makes, reads, slices and reshapes tensors.
#[dialect(
    name = "tensor",
    ops(CreationOps, ElementOps, SliceOps, ReshapeOps, PadOp, ConcatOp, GatherOp, ScatterOp),
    depends(xrcf_affine::Affine, xrcf_arith::Arith, xrcf_scf::Scf),
    passes(ResolveResultDims),
    register(interfaces::attach)
)]
pub struct Tensor;

impl MaterializeConstant for Tensor {
    fn materialize(builder: &mut Builder<'_>, value: Attribute, ty: Type) -> Option<Value> {
        xrcf_arith::Arith::materialize(builder, value, ty)
    }
}
