//! The ops that read or replace one element, or ask for a size.

use std::ops::Range;

use xrcf_core::constraints::RankedTensor;
use xrcf_core::prelude::*;
use xrcf_core::shapes::DimLike;

use crate::shapes::shape_of;
use crate::{DestinationStyle, ResultShapes, Tensor};

#[op_group(dialect(Tensor), ops(ExtractOp, InsertOp, DimOp, RankOp))]
pub(crate) struct ElementOps;

fn verify_indices(ir: &Ir, op: Op, tensor: Value, indices: &[Value]) -> Result {
    let (given, rank) = (indices.len(), shape_of(ir, tensor).len());
    ensure!(given == rank, op, ir, "needs an index for each of {rank} dimensions, but has {given}");
    Ok(())
}

/// One element of a tensor.
///
/// ```mlir
/// %element = tensor.extract %matrix[%i, %j] : tensor<?x4xf32>
/// ```
#[op(
    dialect(Tensor),
    name = "extract",
    format = "$tensor `[` $indices `]` attr-dict `:` type($tensor)",
    impls(NoEffects, ConditionallySpeculatable)
)]
pub struct ExtractOp<T: RankedTensor> {
    tensor: Operand<T>,
    indices: Vec<Operand<Index>>,
    #[result(name = "extracted")]
    result: OpResult<ElementOf<T>>,
}

impl Verify for ExtractOp {
    fn verify(self, ir: &Ir) -> Result {
        verify_indices(ir, *self, self.tensor(ir), self.indices(ir))
    }
}

/// `dest` with one element replaced.
///
/// ```mlir
/// %changed = tensor.insert %x into %matrix[%i, %j] : tensor<?x4xf32>
/// ```
#[op(
    dialect(Tensor),
    name = "insert",
    format = "$scalar `into` $dest `[` $indices `]` attr-dict `:` type($dest)",
    impls(NoEffects, ConditionallySpeculatable, DestinationStyle, ResultShapes)
)]
pub struct InsertOp<T: RankedTensor> {
    scalar: Operand<ElementOf<T>>,
    dest: Operand<T>,
    indices: Vec<Operand<Index>>,
    #[result(name = "inserted")]
    result: OpResult<T>,
}

impl Verify for InsertOp {
    fn verify(self, ir: &Ir) -> Result {
        verify_indices(ir, *self, self.dest(ir), self.indices(ir))
    }
}

impl DestinationStyle for InsertOp {
    fn init_range(self, _: &Ir) -> Range<usize> {
        1..2
    }
}

impl ResultShapes for InsertOp {}

/// The size of a tensor's dimension, which has to exist.
///
/// ```mlir
/// %size = tensor.dim %matrix, %which : tensor<?x4xf32>
/// ```
#[op(
    dialect(Tensor),
    name = "dim",
    format = "attr-dict $source `,` $index `:` type($source)",
    impls(NoEffects, ConditionallySpeculatable, DimLike)
)]
pub struct DimOp {
    source: Operand<AllOf<(TensorOf<AnyType>, Not<OfRank<0>>)>>,
    index: Operand<Index>,
    #[result(name = "dim")]
    result: OpResult<Index>,
}

impl DimOp {
    /// The dimension, if it is a constant and the source is known to have it.
    pub fn constant_dim(self, ir: &Ir) -> Option<usize> {
        let dim = usize::try_from(self.index(ir).constant_i64(ir)?).ok()?;
        (dim < shape_of(ir, self.source(ir)).len()).then_some(dim)
    }
}

impl DimLike for DimOp {}

/// The number of a tensor's dimensions.
///
/// ```mlir
/// %rank = tensor.rank %any : tensor<*xf32>
/// ```
#[op(dialect(Tensor), name = "rank", format = "$tensor attr-dict `:` type($tensor)", impls(Pure))]
pub struct RankOp {
    tensor: Operand<TensorOf<AnyType>>,
    #[result(name = "rank")]
    result: OpResult<Index>,
}
