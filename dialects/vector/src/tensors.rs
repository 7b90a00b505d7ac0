//! The ops that also work on tensors, as the bufferization sees them.

use xrcf_bufferization::{Access, Bufferizable};
use xrcf_core::prelude::*;
use xrcf_tensor::DestinationStyle;

use crate::fold::is_whole;
use crate::shape::shape_of;
use crate::{GatherOp, ScatterOp, Transfer, TransferReadOp, TransferWriteOp};

impl Bufferizable for TransferReadOp {}

impl Bufferizable for GatherOp {}

impl Bufferizable for ScatterOp {}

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
