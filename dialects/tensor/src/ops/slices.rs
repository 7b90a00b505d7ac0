//! The ops that read or replace a strided part of a tensor.

use std::ops::Range;

use xrcf_core::constraints::RankedTensor;
use xrcf_core::prelude::*;
use xrcf_core::shapes::{DynamicIndexList, Mixed, Slice, dropped_dims};
use xrcf_core::{for_ops, op_class};
use xrcf_scf::{InParallelOp, ParallelUpdate};

use crate::shapes::{shape_of, verify_same_element};
use crate::{DestinationStyle, ResultShapes, Tensor, with_shape};

#[op_group(dialect(Tensor), ops(ExtractSliceOp, InsertSliceOp, ParallelInsertSliceOp))]
pub(crate) struct SliceOps;

#[op_class(dialect(Tensor))]
struct Sliced {
    offsets: Vec<Operand<Index>>,
    sizes: Vec<Operand<Index>>,
    strides: Vec<Operand<Index>>,
    static_offsets: Attr<DenseArray<i64>>,
    static_sizes: Attr<DenseArray<i64>>,
    static_strides: Attr<DenseArray<i64>>,
}

#[op_class]
struct FromSource {
    source: Operand<RankedTensor>,
}

#[op_class(format = "$source `into` $dest `` custom<DynamicIndexList>($offsets, $static_offsets)
                     custom<DynamicIndexList>($sizes, $static_sizes)
                     custom<DynamicIndexList>($strides, $static_strides)
                     attr-dict `:` type($source) `into` type($dest)")]
struct IntoDest<T: RankedTensor> {
    source: Operand<RankedTensor>,
    dest: Operand<T>,
}

/// A part of `source`: in each dimension, `size` elements from `offset` on, `stride` apart. The
/// result may leave out dimensions of size 1.
///
/// ```mlir
/// %row = tensor.extract_slice %matrix[%i, 0] [1, 4] [1, 2] : tensor<?x8xf32> to tensor<4xf32>
/// ```
#[op(
    class(FromSource, Sliced),
    name = "extract_slice",
    format = "$source `` custom<DynamicIndexList>($offsets, $static_offsets)
              custom<DynamicIndexList>($sizes, $static_sizes)
              custom<DynamicIndexList>($strides, $static_strides)
              attr-dict `:` type($source) `to` type($result)",
    impls(NoEffects, ConditionallySpeculatable, ResultShapes)
)]
pub struct ExtractSliceOp {
    #[result(name = "extracted_slice")]
    result: OpResult<RankedTensor>,
}

/// `dest` with a part replaced by `source`, which may lack dimensions of size 1.
///
/// ```mlir
/// %changed = tensor.insert_slice %row into %matrix[%i, 0] [1, 4] [1, 2]
///     : tensor<4xf32> into tensor<?x8xf32>
/// ```
#[op(
    class(IntoDest, Sliced),
    name = "insert_slice",
    impls(NoEffects, DestinationStyle, ResultShapes)
)]
pub struct InsertSliceOp<T> {
    #[result(name = "inserted_slice")]
    result: OpResult<T>,
}

/// Replaces a part of a shared output of an `scf.forall`. The parts of different rounds must not
/// overlap.
///
/// ```mlir
/// %all = scf.forall (%i) in (4) shared_outs(%shared = %matrix) -> (tensor<4x8xf32>) {
///   scf.forall.in_parallel {
///     tensor.parallel_insert_slice %row into %shared[%i, 0] [1, 8] [1, 1]
///         : tensor<8xf32> into tensor<4x8xf32>
///   }
/// }
/// ```
#[op(
    class(IntoDest, Sliced),
    name = "parallel_insert_slice",
    parent(InParallelOp),
    impls(ParallelUpdate, MemoryEffects)
)]
pub struct ParallelInsertSliceOp;

#[for_ops(ExtractSliceOp, InsertSliceOp, ParallelInsertSliceOp)]
impl _ {
    /// The offsets, sizes and strides.
    pub fn slice(self, ir: &Ir) -> Slice {
        let [offsets, sizes, strides] = self.static_lists(ir);
        Slice::join(self.value_lists(ir), [&offsets, &sizes, &strides])
    }

    /// Changes the offsets, sizes and strides, but no type.
    pub fn set_slice(self, ir: &mut Ir, slice: &Slice) {
        let [offsets, sizes, strides] = slice.split();
        self.set_offsets(ir, &offsets.0);
        self.set_sizes(ir, &sizes.0);
        self.set_strides(ir, &strides.0);
        self.set_static_offsets(ir, offsets.1);
        self.set_static_sizes(ir, sizes.1);
        self.set_static_strides(ir, strides.1);
    }

    /// For each dimension of the whole tensor, whether the part lacks it.
    pub fn dropped_dims(self, ir: &Ir) -> Vec<bool> {
        let sizes = self.static_sizes(ir);
        let dropped = dropped_dims(&sizes, shape_of(ir, self.whole_and_part(ir).1));
        dropped.unwrap_or_else(|| vec![false; sizes.len()])
    }

    fn value_lists(self, ir: &Ir) -> [&[Value]; 3] {
        [self.offsets(ir), self.sizes(ir), self.strides(ir)]
    }

    fn static_lists(self, ir: &Ir) -> [Vec<i64>; 3] {
        [self.static_offsets(ir), self.static_sizes(ir), self.static_strides(ir)]
    }
}

#[for_ops(ExtractSliceOp, InsertSliceOp, ParallelInsertSliceOp)]
impl Verify for _ {
    fn verify(self, ir: &Ir) -> Result {
        let (whole, part) = self.whole_and_part(ir);
        let [offsets, sizes, strides] = self.static_lists(ir);
        let ranks = [shape_of(ir, whole).len(); 3];
        Slice::verify_lists(ir, *self, self.value_lists(ir), [&offsets, &sizes, &strides], ranks)?;
        verify_slice(ir, *self, &self.slice(ir), whole, part)
    }
}

fn verify_slice(ir: &Ir, op: Op, slice: &Slice, whole: Value, part: Value) -> Result {
    verify_same_element(ir, op, whole, part)?;
    if dropped_dims(&slice.shape(), shape_of(ir, part)).is_none() {
        let wanted = with_shape(ir, whole.ty(ir), slice.shape());
        let (wanted, given) = (wanted.display(ir), part.ty(ir).display(ir));
        let message = format!("has the sizes of '{wanted}'; '{given}' is not that without some 1s");
        return Err(op.error(ir, message));
    }
    slice.check_bounds(shape_of(ir, whole)).map_err(|problem| op.error(ir, problem))
}

impl ExtractSliceOp {
    /// Inserts a slice that keeps all dimensions.
    pub fn of(builder: &mut Builder<'_>, source: Value, slice: &Slice) -> Value {
        let ty = with_shape(builder, source.ty(builder), slice.shape());
        Self::with_type(builder, source, slice, ty)
    }

    /// Inserts a slice of type `ty`, which may leave out dimensions of size 1.
    pub fn with_type(builder: &mut Builder<'_>, source: Value, slice: &Slice, ty: Type) -> Value {
        let [offsets, sizes, strides] = slice.split();
        let fields = (source, offsets.0, sizes.0, strides.0, offsets.1, sizes.1, strides.1, ty);
        Self::create(builder, fields)
    }

    fn whole_and_part(self, ir: &Ir) -> (Value, Value) {
        (self.source(ir), self.result(ir))
    }
}

impl ResultShapes for ExtractSliceOp {
    fn result_size(self, builder: &mut Builder<'_>, _: usize, dim: usize) -> Option<Mixed> {
        let sizes = self.slice(builder).sizes.into_iter().zip(self.dropped_dims(builder));
        sizes.filter(|(_, is_dropped)| !is_dropped).map(|(size, _)| size).nth(dim)
    }
}

impl InsertSliceOp {
    /// Inserts the op, and returns the changed tensor.
    pub fn of(builder: &mut Builder<'_>, source: Value, dest: Value, slice: &Slice) -> Value {
        let [offsets, sizes, strides] = slice.split();
        let fields = (source, dest, offsets.0, sizes.0, strides.0, offsets.1, sizes.1, strides.1);
        Self::create(builder, fields)
    }
}

impl ParallelInsertSliceOp {
    /// Inserts the op.
    pub fn of(builder: &mut Builder<'_>, source: Value, dest: Value, slice: &Slice) -> Self {
        let [offsets, sizes, strides] = slice.split();
        let fields = (source, dest, offsets.0, sizes.0, strides.0, offsets.1, sizes.1, strides.1);
        Self::create(builder, fields)
    }
}

#[for_ops(InsertSliceOp, ParallelInsertSliceOp)]
impl _ {
    fn whole_and_part(self, ir: &Ir) -> (Value, Value) {
        (self.dest(ir), self.source(ir))
    }
}

impl DestinationStyle for InsertSliceOp {
    fn init_range(self, _: &Ir) -> Range<usize> {
        1..2
    }
}

impl ResultShapes for InsertSliceOp {}

impl ParallelUpdate for ParallelInsertSliceOp {
    fn updated(self, ir: &Ir) -> Value {
        self.dest(ir)
    }
}

impl MemoryEffects for ParallelInsertSliceOp {
    /// It has no result, so without an effect it would count as dead.
    fn effects(self, ir: &Ir) -> Vec<Effect> {
        vec![Effect::new(EffectKind::Write, self.dest(ir))]
    }
}
