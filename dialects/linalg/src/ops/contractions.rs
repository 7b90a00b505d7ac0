//! Products of vectors and matrices. Each converts its inputs to the type of its output, and adds
//! to that.

use super::examples::*;
use super::family::*;

#[op_group(
    dialect(Linalg),
    ops(
        DotOp,
        MatvecOp,
        VecmatOp,
        MatmulOp,
        Mmt4dOp,
        QuantizedMatmulOp,
        BatchMatvecOp,
        BatchVecmatOp,
        BatchMatmulOp,
        BatchMmt4dOp,
        QuantizedBatchMatmulOp,
        BatchReduceMatmulOp,
        ContractOp,
    )
)]
pub(crate) struct ContractionOps;

#[op_class(class(Named))]
struct Remappable {
    indexing_maps: Option<Attr<Vec<AffineMap>>>,
    cast: Option<Attr<TypeFn>>,
}

/// Adds the dot product of two vectors to its output.
#[op(class(Named, Ranks110), name = "dot")]
pub struct DotOp;
named_op!(DotOp, "k: k, k ->", multiply_add);

/// Adds a matrix times a vector to its output.
#[op(class(Named, Ranks211), name = "matvec")]
pub struct MatvecOp;
named_op!(MatvecOp, "m k: m k, k -> m", multiply_add);

/// Adds a vector times a matrix to its output.
#[op(class(Named, Ranks121), name = "vecmat")]
pub struct VecmatOp;
named_op!(VecmatOp, "n k: k, k n -> n", multiply_add);

/// Adds the product of two matrices to its output. `indexing_maps` can transpose or repeat an input.
#[op(class(Remappable, Ranks222), name = "matmul")]
pub struct MatmulOp;
named_op!(MatmulOp, "m n k: m k, k n -> m n", multiply_add, verify_remapping::<MatmulOp>);

/// Adds the product of two tiled matrices, of which the second is transposed, to its output.
#[op(class(Named, Ranks444), name = "mmt4d")]
pub struct Mmt4dOp;
named_op!(Mmt4dOp, "m n k i j l: m k i l, n k j l -> m n i j", multiply_add);

/// As `linalg.matmul`, after taking a zero point from each input.
#[op(class(Named, Quantized222), name = "quantized_matmul")]
pub struct QuantizedMatmulOp;
named_op!(QuantizedMatmulOp, "m n k: m k, k n, , -> m n", quantized);

/// A `linalg.matvec` for each index of the first dimension.
#[op(class(Named, Ranks322), name = "batch_matvec")]
pub struct BatchMatvecOp;
named_op!(BatchMatvecOp, "b m k: b m k, b k -> b m", multiply_add);

/// A `linalg.vecmat` for each index of the first dimension.
#[op(class(Named, Ranks232), name = "batch_vecmat")]
pub struct BatchVecmatOp;
named_op!(BatchVecmatOp, "b n k: b k, b k n -> b n", multiply_add);

/// A `linalg.matmul` for each index of the first dimension.
#[op(class(Remappable, Ranks333), name = "batch_matmul")]
pub struct BatchMatmulOp;
named_op!(
    BatchMatmulOp,
    "b m n k: b m k, b k n -> b m n",
    multiply_add,
    verify_remapping::<BatchMatmulOp>
);

/// A `linalg.mmt4d` for each index of the first dimension.
#[op(class(Named, Ranks555), name = "batch_mmt4d")]
pub struct BatchMmt4dOp;
named_op!(BatchMmt4dOp, "b m n k i j l: b m k i l, b n k j l -> b m n i j", multiply_add);

/// A `linalg.quantized_matmul` for each index of the first dimension.
#[op(class(Named, Quantized333), name = "quantized_batch_matmul")]
pub struct QuantizedBatchMatmulOp;
named_op!(QuantizedBatchMatmulOp, "b m n k: b m k, b k n, , -> b m n", quantized);

/// Adds the products of all pairs of matrices to one output.
#[op(class(Remappable, Ranks332), name = "batch_reduce_matmul")]
pub struct BatchReduceMatmulOp;
named_op!(
    BatchReduceMatmulOp,
    "b m n k: b m k, b k n -> m n",
    multiply_add,
    verify_remapping::<BatchReduceMatmulOp>
);

/// Adds the products of two inputs to its output, in the way that `indexing_maps` say. The loops that
/// both inputs have and the output lacks are summed over.
///
/// ```mlir
/// linalg.contract indexing_maps = [affine_map<(i, j, k) -> (k, i)>, affine_map<(i, j, k) -> (k, j)>,
///                                  affine_map<(i, j, k) -> (i, j)>]
///     ins(%a, %b : memref<8x2xf32>, memref<8x4xf32>) outs(%c : memref<2x4xf32>)
/// ```
#[op(class(Remappable), name = "contract")]
pub struct ContractOp {
    indexing_maps: Attr<Vec<AffineMap>>,
}
named_op!(ContractOp, "", multiply_add, verify_contraction);

/// The loops that each of the three operands has.
fn loops_of(op: Op, ir: &Ir, maps: &[AffineMap]) -> Result<[Vec<usize>; 3]> {
    let plain =
        maps.iter().map(|map| map.dim_positions().filter(|_| map.is_projected_permutation()));
    let loops = plain.collect::<Option<Vec<_>>>().and_then(|loops| loops.try_into().ok());
    loops.ok_or_else(|| op.error(ir, "needs three indexing maps, each a list of different loops"))
}

fn verify_contraction(op: Op, ir: &Ir) -> Result {
    let maps = crate::named::indexing_maps(ir, op, "");
    let [lhs, rhs, out] = loops_of(op, ir, &maps)?;
    let mut sums = false;
    for dim in 0..maps[0].dim_count() as usize {
        let inputs = [&lhs, &rhs].iter().filter(|loops| loops.contains(&dim)).count();
        let is_valid = inputs == 2 || out.contains(&dim);
        ensure!(is_valid, op, ir, "needs loop d{dim} in both inputs or in the output");
        sums |= !out.contains(&dim);
    }
    ensure!(sums, op, ir, "has no loop to sum over");
    Ok(())
}

/// Checks that the maps only permute the usual indices, or leave out some that are not summed over.
fn verify_remapping<T: crate::NamedOp>(op: Op, ir: &Ir) -> Result {
    let usual = loops_of(op, ir, &crate::named::default_maps(ir, op, T::MAPS))?;
    let given = loops_of(op, ir, &crate::named::indexing_maps(ir, op, T::MAPS))?;
    let summed = usual[0][usual[0].len() - 1];
    for (index, (given, usual)) in given.iter().zip(&usual).enumerate() {
        let is_whole = if index < 2 { given.contains(&summed) } else { given.len() == usual.len() };
        let is_valid = is_whole && given.iter().all(|dim| usual.contains(dim));
        ensure!(
            is_valid,
            op,
            ir,
            "cannot index operand {index} in this way; use `linalg.contract`"
        );
    }
    Ok(())
}
