//! Reading and writing memory at affine indices.

use xrcf_core::affine::AffineMap;
use xrcf_core::constraints::{MinRank, RankedMemRef};
use xrcf_core::for_ops;
use xrcf_core::interfaces::{DirectOperands, Repair};
use xrcf_core::prelude::*;
use xrcf_core::shapes::AffineIndices;
use xrcf_core::types::VectorType;
use xrcf_memref::PrefetchHints;

use super::expect_operands;
use crate::Affine;
use crate::validity::Scope;

/// The loads and the stores.
#[op_group(dialect(Affine), ops(LoadOp, StoreOp, VectorLoadOp, VectorStoreOp))]
pub(crate) struct AccessOps;

/// Reads one element.
///
/// ```mlir
/// %left = affine.load %grid[%row, %column - 1] : memref<8x8xf32>
/// ```
#[op(
    dialect(Affine),
    name = "load",
    format = "$memref `` custom<AffineIndices>($map, $map_operands) attr-dict `:` type($memref)",
    impls(FunctionBound, DirectOperands, Repair)
)]
pub struct LoadOp<M: RankedMemRef> {
    #[operand(effects(Read))]
    memref: Operand<M>,
    map_operands: Vec<Operand<Index>>,
    map: Attr<AffineMap>,
    result: OpResult<ElementOf<M>>,
}

/// Writes one element.
///
/// ```mlir
/// affine.store %sample, %ring[(%i + symbol(%start)) mod 64] : memref<64xf32>
/// ```
#[op(
    dialect(Affine),
    name = "store",
    format = "$value `,` $memref `` custom<AffineIndices>($map, $map_operands) attr-dict `:` type($memref)",
    impls(FunctionBound, DirectOperands, Repair)
)]
pub struct StoreOp<M: RankedMemRef> {
    value: Operand<ElementOf<M>>,
    #[operand(effects(Write))]
    memref: Operand<M>,
    map_operands: Vec<Operand<Index>>,
    map: Attr<AffineMap>,
}

/// Reads the elements from an index on, as a vector.
///
/// ```mlir
/// %four = affine.vector_load %samples[%i * 4] : memref<64xf32>, vector<4xf32>
/// ```
#[op(
    dialect(Affine),
    name = "vector_load",
    format = "$memref `` custom<AffineIndices>($map, $map_operands) attr-dict `:` type($memref) `,` type($result)",
    impls(FunctionBound, DirectOperands, Repair)
)]
pub struct VectorLoadOp<M: RankedMemRef> {
    #[operand(effects(Read))]
    memref: Operand<M>,
    map_operands: Vec<Operand<Index>>,
    map: Attr<AffineMap>,
    result: OpResult<AllOf<(VectorType, MinRank<1>, SameElement<M>)>>,
}

/// Writes a vector to the elements from an index on.
///
/// ```mlir
/// affine.vector_store %four, %samples[%i * 4] : memref<64xf32>, vector<4xf32>
/// ```
#[op(
    dialect(Affine),
    name = "vector_store",
    format = "$value `,` $memref `` custom<AffineIndices>($map, $map_operands) attr-dict
              `:` type($memref) `,` type($value)",
    impls(FunctionBound, DirectOperands, Repair)
)]
pub struct VectorStoreOp<M: RankedMemRef> {
    value: Operand<AllOf<(VectorType, MinRank<1>, SameElement<M>)>>,
    #[operand(effects(Write))]
    memref: Operand<M>,
    map_operands: Vec<Operand<Index>>,
    map: Attr<AffineMap>,
}

/// As `memref.prefetch`, at an affine index.
///
/// ```mlir
/// affine.prefetch %samples[%i + 16], read, locality<3>, data : memref<?xf32>
/// ```
#[op(
    dialect(Affine),
    name = "prefetch",
    format = "$memref `` custom<AffineIndices>($map, $map_operands)
              `,` custom<PrefetchHints>($is_write, $locality_hint, $is_data_cache) attr-dict `:` type($memref)",
    impls(FunctionBound, DirectOperands, Repair),
    camel_case
)]
pub struct PrefetchOp {
    #[operand(effects(Write))]
    memref: Operand<RankedMemRef>,
    map_operands: Vec<Operand<Index>>,
    is_write: Attr<bool>,
    locality_hint: Attr<i32, InRange<0, 3>>,
    is_data_cache: Attr<bool>,
    map: Attr<AffineMap>,
}

#[for_ops(PrefetchOp, ..AccessOps)]
impl Verify for _ {
    fn verify(self, ir: &Ir) -> Result {
        verify_access(ir, *self, self.memref(ir), self.map(ir), self.map_operands(ir))
    }
}

pub(super) fn verify_access(
    ir: &Ir,
    op: Op,
    memref: Value,
    map: &AffineMap,
    operands: &[Value],
) -> Result {
    let (given, rank) = (map.results().len(), memref.ty(ir).shape(ir).map_or(0, <[i64]>::len));
    ensure!(given == rank, op, ir, "has {given} indices for a memref of rank {rank}");
    expect_operands(ir, op, map, operands)?;
    // As in MLIR, a dimension may stand for one of an access's symbols.
    Scope::verify(ir, op, operands.len(), operands)
}
