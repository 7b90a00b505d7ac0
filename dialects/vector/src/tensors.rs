//! The ops that also work on tensors, as the bufferization sees them.

use xrcf_bufferization::{Access, Bufferizable, Bufferizer};
use xrcf_core::for_ops;
use xrcf_core::prelude::*;
use xrcf_tensor::DestinationStyle;

use crate::fold::is_whole;
use crate::shape::shape_of;
use crate::{GatherOp, ScatterOp, Transfer, TransferReadOp, TransferWriteOp};

impl Bufferizable for TransferReadOp {}

/// An index may run on into the next row, which has to be that of the tensor and not of what it is
/// a slice of.
#[for_ops(GatherOp, ScatterOp)]
impl Bufferizable for _ {
    fn bufferize(self, b: &mut Bufferizer<'_>) -> Result {
        let base = self.base(b);
        b.drop_results(*self)?;
        if base.ty(b).shape(b).is_some_and(|shape| shape.len() > 1) {
            let dense = b.contiguous(base);
            self.set_base(b, dense);
            if dense != base && self.is::<ScatterOp>(b) {
                b.set_point(InsertPoint::After(*self));
                xrcf_memref::CopyOp::create(b, (dense, base));
            }
        }
        Ok(())
    }
}

impl DestinationStyle for ScatterOp {
    fn init_range(self, _: &Ir) -> std::ops::Range<usize> {
        0..1
    }
}

impl DestinationStyle for TransferWriteOp {
    fn init_range(self, _: &Ir) -> std::ops::Range<usize> {
        1..2
    }
}

impl Bufferizable for TransferWriteOp {
    fn access(self, ir: &Ir, _: usize) -> Access {
        let transfer = Transfer::write(ir, self);
        let mut covered = vec![1; transfer.indices.len()];
        for (dim, size) in transfer.along.iter().flatten().zip(shape_of(ir, self.value(ir))) {
            covered[*dim] = size;
        }
        // A box as large as the tensor is in bounds only if it starts at the first element.
        match is_whole(ir, *self, &transfer) && covered == shape_of(ir, transfer.base) {
            true => Access::overwrite(0),
            false => Access::update(0),
        }
    }
}
