//! MLIR's `memref` dialect: allocating memory, reading and writing it, and viewing it as arrays.
//!
//! - A memref is a pointer with an offset, sizes and strides. A view shares the memory of its source.
//! - An access outside a memref's sizes is undefined.
//! - A size, a stride or an offset that overflows 64 bits is refused by the verifier.
//!
//! ```
//! use xrcf_core::prelude::*;
//! use xrcf_core::shapes::{Mixed, Slice};
//! use xrcf_memref::{AllocOp, MemRef, SubViewOp};
//!
//! let ir = &mut Ir::new(&Context::new(Registry::new().with::<MemRef>()));
//! let block = ModuleOp::new(ir).body_block(ir);
//! let builder = &mut Builder::at_end(ir, block);
//! let grid = AllocOp::of_sizes(builder, &[8, 8].map(Mixed::Static), Type::F32);
//! let corner = Slice::unit_strides([4, 4].map(Mixed::Static), [2, 2].map(Mixed::Static));
//! let corner = SubViewOp::of(builder, grid, &corner).ty(builder);
//! assert_eq!(corner.display(builder).to_string(), "memref<2x2xf32, strided<[8, 1], offset: 36>>");
//! ```

mod canonical;
mod evaluate;
mod layout;
mod ops;
mod realloc;
mod sizes;
mod slots;

pub use canonical::skip_casts;
pub use evaluate::{allocate_at_run_time, copy_at_run_time, transfer_at_run_time};
pub use layout::{IndexArithmetic, Layout};
pub use ops::*;
pub use realloc::ExpandRealloc;
pub use sizes::{dim, index_value, known_size, sizes};
use xrcf_core::prelude::*;

/// Memory, and views of it as arrays.
#[dialect(
    name = "memref",
    ops(
        AllocationOps,
        AccessOps,
        CastOps,
        ViewOps,
        ReshapeOps,
        MetadataOps,
        GlobalOp,
        GetGlobalOp,
        DmaStartOp,
        DmaWaitOp
    ),
    depends(xrcf_arith::Arith),
    passes(ExpandRealloc)
)]
pub struct MemRef;

impl MaterializeConstant for MemRef {
    fn materialize(builder: &mut Builder<'_>, value: Attribute, ty: Type) -> Option<Value> {
        xrcf_arith::Arith::materialize(builder, value, ty)
    }
}
