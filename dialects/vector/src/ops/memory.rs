//! Loads and stores that check no bounds.

use xrcf_bufferization::Bufferizable;
use xrcf_core::interfaces::ViewLike;
use xrcf_core::prelude::*;
use xrcf_core::types::{MemRefType, TensorType, VectorType};
use xrcf_core::{for_ops, op_class};
use xrcf_tensor::DestinationStyle;

use crate::shape::{AnyVector, Fixed, Rows, dims, expect_type, is_scalable};
use crate::{Maskable, Vector};

#[op_group(
    dialect(Vector),
    ops(
        LoadOp,
        StoreOp,
        MaskedLoadOp,
        MaskedStoreOp,
        GatherOp,
        ScatterOp,
        ExpandLoadOp,
        CompressStoreOp,
        TypeCastOp
    )
)]
pub(crate) struct MemoryOps;

#[constraint("a memref of known rank", within(MemRefType))]
fn Buffer(cx: &Context, ty: Type) -> bool {
    ty.is::<MemRefType>(cx) && ty.shape(cx).is_some()
}

#[constraint("a memref or tensor of known rank", within(AnyOf<(MemRefType, TensorType)>))]
pub(crate) fn BufferOrTensor(cx: &Context, ty: Type) -> bool {
    !ty.is::<VectorType>(cx) && ty.shape(cx).is_some()
}

type Offsets<T> = AllOf<(VectorOf<AnyOf<(AnyInteger, Index)>>, SameShape<T>)>;

pub(crate) fn verify_index_count(ir: &Ir, op: Op, base: Value, indices: &[Value]) -> Result {
    let (rank, count) = (base.ty(ir).shape(ir).map_or(0, <[i64]>::len), indices.len());
    ensure!(rank == count, op, ir, "needs {rank} indices, but has {count}");
    Ok(())
}

/// A tensor is not changed, so an op that writes to one has the new tensor as its result.
pub(crate) fn verify_written(ir: &Ir, op: Op, base: Value) -> Result {
    let (ty, results) = (base.ty(ir), op.results(ir));
    let fits = ty.is::<TensorType>(ir) != results.is_empty();
    ensure!(fits, op, ir, "has a result if, and only if, it writes to a tensor");
    results.iter().try_for_each(|result| expect_type(ir, op, "result", result.ty(ir), ty))
}

/// Whether neighbours along `dim` of a memref are known to be neighbours in memory.
pub(crate) fn has_unit_stride(cx: &Context, memref: Type, dim: usize) -> bool {
    let layout = memref.get::<MemRefType>(cx).and_then(|memref| memref.strided_layout(cx));
    layout.is_some_and(|layout| layout.strides.get(dim) == Some(&1))
}

fn verify_rows(ir: &Ir, op: Op, base: Value, indices: &[Value], vector: Type) -> Result {
    verify_index_count(ir, op, base, indices)?;
    let (base, rank) = (base.ty(ir), indices.len());
    let element = base.element_or_self(ir);
    let is_single = vector.element_count(ir) == Some(1) && !is_scalable(ir, vector);
    let fits = is_single || rank == 0 || has_unit_stride(ir, base, rank - 1);
    ensure!(fits, op, ir, "needs a memref whose last dimension has the stride 1");
    if element.is::<VectorType>(ir) {
        return expect_type(ir, op, "vector", vector, element);
    }
    ensure!(dims(ir, vector).len() <= rank, op, ir, "has more dimensions than its memref");
    expect_type(ir, op, "vector", vector, vector.with_element(ir, element))
}

/// Reads the box that starts at `indices` and lies along the last dimensions of a memref. From a
/// memref of vectors it reads one element.
///
/// ```mlir
/// %row = vector.load %buffer[%i, %j] : memref<?x?xf32>, vector<8xf32>
/// ```
#[op(
    dialect(Vector),
    name = "load",
    format = "$base `[` $indices `]` attr-dict `:` type($base) `,` type($result)"
)]
pub struct LoadOp {
    #[operand(effects(Read))]
    base: Operand<Buffer>,
    indices: Vec<Operand<Index>>,
    #[attr(default)]
    nontemporal: Option<Attr<bool>>,
    alignment: Option<Attr<i64, PowerOfTwo>>,
    result: OpResult<AnyVector>,
}

impl Verify for LoadOp {
    fn verify(self, ir: &Ir) -> Result {
        verify_rows(ir, *self, self.base(ir), self.indices(ir), self.result(ir).ty(ir))
    }
}

/// Writes the box that starts at `indices` and lies along the last dimensions of a memref. To a
/// memref of vectors it writes one element.
///
/// ```mlir
/// vector.store %row, %buffer[%i, %j] : memref<?x?xf32>, vector<8xf32>
/// ```
#[op(
    dialect(Vector),
    name = "store",
    format = "$value `,` $base `[` $indices `]` attr-dict `:` type($base) `,` type($value)"
)]
pub struct StoreOp {
    value: Operand<AnyVector>,
    #[operand(effects(Write))]
    base: Operand<Buffer>,
    indices: Vec<Operand<Index>>,
    #[attr(default)]
    nontemporal: Option<Attr<bool>>,
    alignment: Option<Attr<i64, PowerOfTwo>>,
}

impl Verify for StoreOp {
    fn verify(self, ir: &Ir) -> Result {
        verify_rows(ir, *self, self.base(ir), self.indices(ir), self.value(ir).ty(ir))
    }
}

#[op_class(
    dialect(Vector),
    format = "$base `[` $indices `]` `,` $mask `,` $pass_thru attr-dict
              `:` type($base) `,` type($mask) `,` type($pass_thru) `into` type($result)"
)]
struct MaskedRead<T: Rows> {
    #[operand(effects(Read))]
    base: Operand<AllOf<(Buffer, SameElement<T>)>>,
    indices: Vec<Operand<Index>>,
    mask: Operand<BoolLike<T>>,
    pass_thru: Operand<T>,
    alignment: Option<Attr<i64, PowerOfTwo>>,
    result: OpResult<T>,
}

#[op_class(
    dialect(Vector),
    format = "$base `[` $indices `]` `,` $mask `,` $value attr-dict
              `:` type($base) `,` type($mask) `,` type($value)"
)]
struct MaskedWrite<T: Rows> {
    #[operand(effects(Write))]
    base: Operand<AllOf<(Buffer, SameElement<T>)>>,
    indices: Vec<Operand<Index>>,
    mask: Operand<BoolLike<T>>,
    value: Operand<T>,
    alignment: Option<Attr<i64, PowerOfTwo>>,
}

/// As `vector.load`, but reads only where the mask is set. The rest comes from `pass_thru`.
///
/// ```mlir
/// %row = vector.maskedload %buffer[%i], %inside, %zeros
///   : memref<?xf32>, vector<8xi1>, vector<8xf32> into vector<8xf32>
/// ```
#[op(class(MaskedRead), name = "maskedload")]
pub struct MaskedLoadOp;

/// As `vector.store`, but writes only where the mask is set.
///
/// ```mlir
/// vector.maskedstore %buffer[%i], %inside, %row : memref<?xf32>, vector<8xi1>, vector<8xf32>
/// ```
#[op(class(MaskedWrite), name = "maskedstore")]
pub struct MaskedStoreOp;

/// Reads as many consecutive elements as the mask has bits set, and puts them in those places. The
/// rest comes from `pass_thru`.
///
/// ```mlir
/// %spread = vector.expandload %buffer[%i], %wanted, %zeros
///   : memref<?xf32>, vector<8xi1>, vector<8xf32> into vector<8xf32>
/// ```
#[op(class(MaskedRead), name = "expandload")]
pub struct ExpandLoadOp<T: Fixed>;

/// Writes the elements where the mask is set, one after the other.
///
/// ```mlir
/// vector.compressstore %buffer[%i], %wanted, %row : memref<?xf32>, vector<8xi1>, vector<8xf32>
/// ```
#[op(class(MaskedWrite), name = "compressstore")]
pub struct CompressStoreOp<T: Fixed>;

#[for_ops(MaskedLoadOp, MaskedStoreOp, ExpandLoadOp, CompressStoreOp)]
impl Verify for _ {
    fn verify(self, ir: &Ir) -> Result {
        verify_index_count(ir, *self, self.base(ir), self.indices(ir))
    }
}

/// Where the mask is set, reads the element at `offsets` with the signed number from `indices`
/// added to the last of them. The rest comes from `pass_thru`. An index may run on into another row,
/// unless the layout of a memref puts that elsewhere.
///
/// ```mlir
/// %found = vector.gather %table[%start] [%keys], %wanted, %zeros
///   : memref<?xf32>, vector<8xi32>, vector<8xi1>, vector<8xf32> into vector<8xf32>
/// ```
#[op(
    dialect(Vector),
    name = "gather",
    format = "$base `[` $offsets `]` `[` $indices `]` `,` $mask `,` $pass_thru attr-dict
              `:` type($base) `,` type($indices) `,` type($mask) `,` type($pass_thru)
              `into` type($result)",
    impls(Maskable, Bufferizable)
)]
pub struct GatherOp<T: Rows> {
    #[operand(effects(Read))]
    base: Operand<AllOf<(BufferOrTensor, SameElement<T>)>>,
    offsets: Vec<Operand<Index>>,
    indices: Operand<Offsets<T>>,
    mask: Operand<BoolLike<T>>,
    pass_thru: Operand<T>,
    alignment: Option<Attr<i64, PowerOfTwo>>,
    result: OpResult<T>,
}

impl Verify for GatherOp {
    fn verify(self, ir: &Ir) -> Result {
        verify_index_count(ir, *self, self.base(ir), self.offsets(ir))
    }
}

/// Where the mask is set, writes to the element at `offsets` with the signed number from `indices`
/// added to the last of them. For a tensor it gives the new one.
///
/// ```mlir
/// vector.scatter %table[%start] [%keys], %wanted, %values
///   : memref<?xf32>, vector<8xi32>, vector<8xi1>, vector<8xf32>
/// ```
#[op(
    dialect(Vector),
    name = "scatter",
    format = "$base `[` $offsets `]` `[` $indices `]` `,` $mask `,` $value attr-dict
              `:` type($base) `,` type($indices) `,` type($mask) `,` type($value)
              (`->` type($result)^)?",
    impls(MemoryEffects, DestinationStyle, Bufferizable)
)]
pub struct ScatterOp<T: Rows> {
    base: Operand<AllOf<(BufferOrTensor, SameElement<T>)>>,
    offsets: Vec<Operand<Index>>,
    indices: Operand<Offsets<T>>,
    mask: Operand<BoolLike<T>>,
    value: Operand<T>,
    alignment: Option<Attr<i64, PowerOfTwo>>,
    result: Option<OpResult>,
}

impl Verify for ScatterOp {
    fn verify(self, ir: &Ir) -> Result {
        verify_index_count(ir, *self, self.base(ir), self.offsets(ir))?;
        verify_written(ir, *self, self.base(ir))
    }
}

/// An access has an effect only if it is to a memref.
pub(crate) fn effects_on(ir: &Ir, kind: EffectKind, base: Value) -> Vec<Effect> {
    base.ty(ir).is::<MemRefType>(ir).then(|| Effect::new(kind, base)).into_iter().collect()
}

impl MemoryEffects for ScatterOp {
    fn effects(self, ir: &Ir) -> Vec<Effect> {
        effects_on(ir, EffectKind::Write, self.base(ir))
    }
}

/// Views the last dimensions of a contiguous memref as those of its vector elements.
///
/// ```mlir
/// %whole = vector.type_cast %buffer : memref<4x8xf32> to memref<vector<4x8xf32>>
/// ```
#[op(
    dialect(Vector),
    name = "type_cast",
    format = "$source attr-dict `:` type($source) `to` type($result)",
    impls(Pure, ViewLike)
)]
pub struct TypeCastOp {
    source: Operand<AllOf<(Buffer, StaticShape)>>,
    result: OpResult<Buffer>,
}

impl ViewLike for TypeCastOp {}

impl Verify for TypeCastOp {
    fn verify(self, ir: &Ir) -> Result {
        let [from, to] = [self.source(ir), self.result(ir)].map(|value| {
            let memref = value.ty(ir).get::<MemRefType>(ir).filter(|it| it.is_contiguous(ir))?;
            memref.strided_layout(ir).filter(|layout| layout.offset == 0)?;
            let inner = memref.element.shape(ir).unwrap_or_default();
            let shape = [memref.shape.as_deref()?, inner].concat();
            Some((shape, memref.element.element_or_self(ir), memref.memory_space))
        });
        ensure!(from.is_some() && to.is_some(), self, ir, "needs memrefs of the plain layout");
        let message = "must keep the dimensions, the type of the scalars and the memory space";
        ensure!(from == to, self, ir, "{message}");
        Ok(())
    }
}
