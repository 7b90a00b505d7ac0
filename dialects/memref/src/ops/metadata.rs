//! Asking a memref for its parts.

use xrcf_core::constraints::{MinRank, Unranked};
use xrcf_core::define::InferResults;
use xrcf_core::interfaces::{InferRange, ViewLike};
use xrcf_core::num::IntRange;
use xrcf_core::prelude::*;
use xrcf_core::shapes::DimLike;
use xrcf_core::types::MemRefType;

use super::{AssumeAlignmentOp, DistinctObjectsOp, StridedMemRef, shape_of, type_of};
use crate::MemRef;

/// The ops that tell, or promise, something about a memref.
#[op_group(
    dialect(MemRef),
    ops(
        DimOp,
        RankOp,
        ExtractStridedMetadataOp,
        ExtractAlignedPointerAsIndexOp,
        AssumeAlignmentOp,
        DistinctObjectsOp
    )
)]
pub(crate) struct MetadataOps;

/// The size of one dimension. It is undefined if the memref has no such dimension.
///
/// ```mlir
/// %length = memref.dim %grid, %axis : memref<8x?xf32>
/// ```
#[op(
    dialect(MemRef),
    name = "dim",
    format = "attr-dict $source `,` $index `:` type($source)",
    impls(NoEffects, ConditionallySpeculatable, DimLike, InferRange)
)]
pub struct DimOp {
    source: Operand<AllOf<(MemRefType, AnyOf<(MinRank<1>, Unranked)>)>>,
    index: Operand<Index>,
    #[result(name = "dim")]
    result: OpResult<Index>,
}

impl DimOp {
    /// The dimension, if it is a constant and the source is known to have it.
    pub fn position(self, ir: &Ir) -> Option<usize> {
        let position = usize::try_from(self.index(ir).constant_i64(ir)?).ok()?;
        (position < self.source(ir).ty(ir).shape(ir)?.len()).then_some(position)
    }
}

impl DimLike for DimOp {}

impl InferRange for DimOp {
    fn infer_range(
        self,
        ir: &Ir,
        _: Value,
        range_of: &dyn Fn(Value) -> IntRange,
    ) -> Option<IntRange> {
        let any = IntRange::signed(Int::zero(64), Int::signed_max(64));
        let (positions, sizes) =
            (range_of(self.index(ir)), self.source(ir).ty(ir).shape(ir).unwrap_or_default());
        let possible =
            sizes.iter().zip(0..).filter(|(_, at)| positions.contains(&Int::new(64, *at)));
        let range = |(size, _): (&i64, i64)| {
            if *size < 0 { any.clone() } else { IntRange::constant(Int::new(64, *size)) }
        };
        Some(possible.map(range).reduce(|a, b| a.union(&b)).unwrap_or(any))
    }
}

impl ConditionallySpeculatable for DimOp {
    fn can_speculate(self, ir: &Ir) -> bool {
        self.position(ir).is_some()
    }
}

/// The number of dimensions.
///
/// ```mlir
/// %rank = memref.rank %array : memref<*xf32>
/// ```
#[op(dialect(MemRef), name = "rank", format = "$memref attr-dict `:` type($memref)", impls(Pure))]
pub struct RankOp {
    memref: Operand<MemRefType>,
    result: OpResult<Index>,
}

/// Takes a memref apart. `memref.reinterpret_cast` puts the parts together again.
///
/// ```mlir
/// %base, %offset, %size, %stride = memref.extract_strided_metadata %column
///     : memref<?xf32, strided<[?], offset: ?>> -> memref<f32>, index, index, index
/// ```
#[op(
    dialect(MemRef),
    name = "extract_strided_metadata",
    format = "$source `:` type($source) `->` type(results) attr-dict",
    impls(Pure, ViewLike),
    equal_variadics,
    infer_results
)]
pub struct ExtractStridedMetadataOp {
    source: Operand<StridedMemRef>,
    /// The memory, without the offset.
    base_buffer: OpResult<StridedMemRef>,
    offset: OpResult<Index>,
    sizes: Vec<OpResult<Index>>,
    strides: Vec<OpResult<Index>>,
}

impl InferResults for ExtractStridedMetadataOp {
    fn infer_results(self, ir: &Ir) -> Result<Vec<Type>> {
        let source = self.source(ir);
        let base = MemRefType { shape: Some(Vec::new()), layout: None, ..*type_of(ir, source) };
        let mut types = vec![Type::INDEX; 2 + 2 * shape_of(ir, source).len()];
        types[0] = base.intern(ir);
        Ok(types)
    }
}

impl NameResults for ExtractStridedMetadataOp {
    fn name_results(self, ir: &Ir, hints: &mut NameHints<'_>) {
        hints.set(self.base_buffer(ir), "base_buffer");
        hints.set(self.offset(ir), "offset");
        if let ([size, ..], [stride, ..]) = (self.sizes(ir), self.strides(ir)) {
            hints.set(*size, "sizes");
            hints.set(*stride, "strides");
        }
    }
}

/// The address of a memref's memory, without its offset.
///
/// ```mlir
/// %address = memref.extract_aligned_pointer_as_index %bytes : memref<?xi8> -> index
/// ```
#[op(
    dialect(MemRef),
    name = "extract_aligned_pointer_as_index",
    format = "$source `:` type($source) `->` type($result) attr-dict",
    impls(Pure)
)]
pub struct ExtractAlignedPointerAsIndexOp {
    source: Operand<MemRefType>,
    #[result(name = "intptr")]
    result: OpResult<Index>,
}
