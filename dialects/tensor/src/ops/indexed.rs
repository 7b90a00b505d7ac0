//! The ops that read or replace the parts that a tensor of coordinates names.

use std::ops::Range;

use xrcf_core::constraints::{RankedTensor, RankedTensorOf};
use xrcf_core::prelude::*;
use xrcf_core::shapes::Mixed;

use crate::shapes::{shape_of, verify_same_element};
use crate::{DestinationStyle, ResultShapes, Tensor, with_shape};

type Coordinates = AllOf<(RankedTensorOf<SignlessIntegerOrIndex>, Not<OfRank<0>>)>;

/// Checks that `parts` has one part of `whole` for each row of `indices`.
fn verify_parts(ir: &Ir, op: Op, [whole, indices, parts]: [Value; 3], dims: &[i64]) -> Result {
    verify_same_element(ir, op, whole, parts)?;
    let (shape, indices) = (shape_of(ir, whole), shape_of(ir, indices));
    let (batch, width) = indices.split_at(indices.len() - 1);
    let are_dims = dims.is_sorted_by(|a, b| a < b)
        && dims.iter().all(|dim| (0..shape.len() as i64).contains(dim));
    ensure!(are_dims && !dims.is_empty(), op, ir, "needs one or more dimensions, in rising order");
    let count = dims.len();
    ensure!(width == [count as i64], op, ir, "needs {count} as the last size of `indices`");
    let with = |unit: Option<i64>| -> Vec<i64> {
        let part = (0..).zip(shape).map(|(dim, &size)| (dims.contains(&dim), size));
        let part = part.filter_map(|(is_named, size)| if is_named { unit } else { Some(size) });
        batch.iter().copied().chain(part).collect()
    };
    let (given, kept, dropped) = (shape_of(ir, parts), with(Some(1)), with(None));
    let fits = given == kept || given == dropped;
    let [kept, dropped] = [kept, dropped].map(|it| with_shape(ir, whole.ty(ir), it).display(ir));
    let given = parts.ty(ir).display(ir);
    ensure!(fits, op, ir, "needs its parts to be a '{kept}' or a '{dropped}', not a '{given}'");
    Ok(())
}

/// For each row of `indices`, the part of `source` that has those coordinates in `gather_dims`.
/// The result may leave those dimensions out. `unique` promises that no two rows are equal.
///
/// ```mlir
/// %rows = tensor.gather %table[%which] gather_dims([0])
///     : (tensor<100x8xf32>, tensor<5x1xindex>) -> tensor<5x8xf32>
/// ```
#[op(
    dialect(Tensor),
    name = "gather",
    format = "$source `[` $indices `]` `gather_dims` `(` $gather_dims `)` (`unique` $unique^)?
              attr-dict `:` functional-type(operands, results)",
    impls(NoEffects, ResultShapes)
)]
pub struct GatherOp {
    source: Operand<RankedTensor>,
    indices: Operand<Coordinates>,
    gather_dims: Attr<DenseArray<i64>>,
    unique: Flag,
    #[result(name = "gather")]
    result: OpResult<RankedTensor>,
}

impl Verify for GatherOp {
    fn verify(self, ir: &Ir) -> Result {
        let values = [self.source(ir), self.indices(ir), self.result(ir)];
        verify_parts(ir, *self, values, &self.gather_dims(ir))
    }
}

impl ResultShapes for GatherOp {
    fn result_size(self, builder: &mut Builder<'_>, _: usize, dim: usize) -> Option<Mixed> {
        let (source, indices) = (self.source(builder), self.indices(builder));
        let (batch, rank) = (shape_of(builder, indices).len() - 1, shape_of(builder, source).len());
        if dim < batch {
            return Some(crate::dim(builder, indices, dim));
        }
        let named = self.gather_dims(builder);
        let keeps_all = shape_of(builder, self.result(builder)).len() == batch + rank;
        let dim =
            (0..rank as i64).filter(|it| keeps_all || !named.contains(it)).nth(dim - batch)?;
        Some(if named.contains(&dim) {
            1.into()
        } else {
            crate::dim(builder, source, dim as usize)
        })
    }
}

/// `dest` with the parts that `indices` name replaced by those of `source`: the opposite of
/// `tensor.gather`. No two rows of `indices` may be equal, which `unique` has to state.
///
/// ```mlir
/// %changed = tensor.scatter %rows into %table[%which] scatter_dims([0]) unique
///     : (tensor<5x8xf32>, tensor<100x8xf32>, tensor<5x1xindex>) -> tensor<100x8xf32>
/// ```
#[op(
    dialect(Tensor),
    name = "scatter",
    format = "$source `into` $dest `[` $indices `]` `scatter_dims` `(` $scatter_dims `)`
              (`unique` $unique^)? attr-dict `:` functional-type(operands, results)",
    impls(NoEffects, DestinationStyle, ResultShapes)
)]
pub struct ScatterOp<T: RankedTensor> {
    source: Operand<RankedTensor>,
    dest: Operand<T>,
    indices: Operand<Coordinates>,
    scatter_dims: Attr<DenseArray<i64>>,
    unique: Flag,
    #[result(name = "scatter")]
    result: OpResult<T>,
}

impl Verify for ScatterOp {
    fn verify(self, ir: &Ir) -> Result {
        ensure!(self.unique(ir), self, ir, "needs `unique`");
        let values = [self.dest(ir), self.indices(ir), self.source(ir)];
        verify_parts(ir, *self, values, &self.scatter_dims(ir))
    }
}

impl DestinationStyle for ScatterOp {
    fn init_range(self, _: &Ir) -> Range<usize> {
        1..2
    }
}

impl ResultShapes for ScatterOp {}
