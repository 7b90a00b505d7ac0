//! The ops that move elements about without changing them.

use xrcf_core::interfaces::InferRange;
use xrcf_core::prelude::*;

use crate::shape::{AnyVector, Fixed, Rows, dims, expect_type, vector_of};
use crate::{POISON_INDEX, Rearrangement, Vector};

#[op_group(
    dialect(Vector),
    ops(
        BroadcastOp,
        TransposeOp,
        ShapeCastOp,
        ShuffleOp,
        InterleaveOp,
        DeinterleaveOp,
        ExtractStridedSliceOp,
        InsertStridedSliceOp
    )
)]
pub(crate) struct RearrangingOps;

/// Repeats a scalar or a vector along new first dimensions, and along its dimensions of size 1.
///
/// ```mlir
/// %all = vector.broadcast %x : f32 to vector<8xf32>
/// %rows = vector.broadcast %column : vector<4x1xf32> to vector<2x4x8xf32>
/// ```
#[op(
    dialect(Vector),
    name = "broadcast",
    format = "$source attr-dict `:` type($source) `to` type($result)",
    impls(Pure, Rearrangement, InferRange)
)]
pub struct BroadcastOp<T: AnyVector> {
    source: Operand<AnyOf<(ElementOf<T>, AllOf<(AnyVector, SameElement<T>)>)>>,
    result: OpResult<T>,
}

impl BroadcastOp {
    /// Broadcasts `source` to `ty`, unless it has that type.
    pub fn to(b: &mut Builder<'_>, source: Value, ty: Type) -> Value {
        if source.ty(b) == ty { source } else { Self::build().source(source).result(ty).create(b) }
    }
}

impl Verify for BroadcastOp {
    fn verify(self, ir: &Ir) -> Result {
        let [from, to] = [self.source(ir), self.result(ir)].map(|value| dims(ir, value.ty(ir)));
        ensure!(from.len() <= to.len(), self, ir, "cannot drop dimensions");
        let mut pairs = from.iter().rev().zip(to.iter().rev());
        let fits = pairs.all(|(from, to)| from == to || *from == (1, false));
        ensure!(fits, self, ir, "can stretch only a dimension of the fixed size 1");
        Ok(())
    }
}

/// Reorders dimensions: dimension `i` of the result is dimension `permutation[i]` of the source.
///
/// ```mlir
/// %columns = vector.transpose %rows, [1, 0] : vector<2x3xf32> to vector<3x2xf32>
/// ```
#[op(
    dialect(Vector),
    name = "transpose",
    format = "$source `,` $permutation attr-dict `:` type($source) `to` type($result)",
    impls(Pure, Rearrangement, InferRange)
)]
pub struct TransposeOp<T: AnyVector> {
    source: Operand<T>,
    permutation: Attr<DenseArray<i64>>,
    result: OpResult<Transposed<T, permutation>>,
}

fn integers(cx: &Context, array: Attribute) -> Option<Vec<i64>> {
    Some(array.get::<xrcf_core::attrs::DenseArrayAttr>(cx)?.i64s().collect())
}

#[constraint("{source} with each of its dimensions once, in the order of {permutation}")]
fn Transposed(cx: &Context, source: Type, permutation: Attribute) -> Option<Type> {
    let mut unused: Vec<_> = dims(cx, source).into_iter().map(Some).collect();
    let take = |dim: i64| unused.get_mut(usize::try_from(dim).ok()?)?.take();
    let taken = integers(cx, permutation)?.into_iter().map(take).collect::<Option<Vec<_>>>()?;
    (taken.len() == unused.len()).then(|| vector_of(cx, &taken, source))
}

impl TransposeOp {
    /// Transposes `source`, unless `permutation` is the identity.
    pub fn by(b: &mut Builder<'_>, source: Value, permutation: &[usize]) -> Value {
        if permutation.is_sorted() {
            return source;
        }
        let permutation: Vec<i64> = permutation.iter().map(|&dim| dim as i64).collect();
        Self::build().source(source).permutation(permutation).create(b)
    }
}

/// Gives the same elements, in the same row-major order, another shape.
///
/// ```mlir
/// %flat = vector.shape_cast %matrix : vector<2x3xf32> to vector<6xf32>
/// ```
#[op(
    dialect(Vector),
    name = "shape_cast",
    format = "$source attr-dict `:` type($source) `to` type($result)",
    impls(Pure, Rearrangement, InferRange)
)]
pub struct ShapeCastOp<T: AnyVector> {
    source: Operand<T>,
    result: OpResult<AllOf<(AnyVector, SameElement<T>)>>,
}

impl Verify for ShapeCastOp {
    fn verify(self, ir: &Ir) -> Result {
        let types = [self.source(ir), self.result(ir)].map(|value| value.ty(ir));
        let [from, to] = types.map(|ty| ty.element_count(ir).filter(|n| *n <= i64::MAX as u64));
        ensure!(from.is_some() && from == to, self, ir, "must keep the number of elements");
        let [from, to] = types.map(|ty| dims(ir, ty).iter().filter(|dim| dim.1).count());
        ensure!(from == to, self, ir, "must keep the number of scalable dimensions");
        Ok(())
    }
}

/// Picks from two vectors along their first dimension. The mask counts through the first and then
/// the second; -1 gives poison.
///
/// ```mlir
/// %mixed = vector.shuffle %a, %b [0, 5, -1] : vector<4xf32>, vector<2xf32>
/// ```
#[op(
    dialect(Vector),
    name = "shuffle",
    format = "$v1 `,` $v2 $mask attr-dict `:` type($v1) `,` type($v2)",
    impls(Pure, Rearrangement)
)]
pub struct ShuffleOp<T: Fixed> {
    v1: Operand<T>,
    v2: Operand<AllOf<(Fixed, SameElement<T>)>>,
    mask: Attr<DenseArray<i64>>,
    result: OpResult<Shuffled<T, mask>>,
}

#[constraint("{source} with a first dimension as long as {mask}, which is not empty")]
fn Shuffled(cx: &Context, source: Type, mask: Attribute) -> Option<Type> {
    let count = integers(cx, mask).filter(|mask| !mask.is_empty())?.len() as i64;
    let inner = dims(cx, source).into_iter().skip(1);
    Some(vector_of(cx, &[(count, false)].into_iter().chain(inner).collect::<Vec<_>>(), source))
}

impl Verify for ShuffleOp {
    fn verify(self, ir: &Ir) -> Result {
        let [a, b] = [self.v1(ir), self.v2(ir)].map(|value| dims(ir, value.ty(ir)));
        ensure!(a.get(1..) == b.get(1..), self, ir, "operands may differ only in their first size");
        let [a, b] = [a, b].map(|dims| dims.first().map_or(1, |dim| dim.0));
        let count = a.saturating_add(b);
        for pick in self.mask(ir) {
            ensure!((POISON_INDEX..count).contains(&pick), self, ir, "picks {pick} among {count}");
        }
        Ok(())
    }
}

#[constraint("{source} with its last dimension doubled")]
fn Doubled(cx: &Context, source: Type) -> Option<Type> {
    let mut dims = dims(cx, source);
    let (size, is_scalable) = dims.pop().unwrap_or((1, false));
    dims.push((size.checked_mul(2)?, is_scalable));
    Some(vector_of(cx, &dims, source))
}

#[constraint("{source} with its last dimension, which is even, halved")]
fn Halved(cx: &Context, source: Type) -> Option<Type> {
    let mut dims = dims(cx, source);
    dims.last_mut().filter(|last| last.0 % 2 == 0)?.0 /= 2;
    Some(vector_of(cx, &dims, source))
}

/// Takes elements from two vectors in turn, along their last dimension.
///
/// ```mlir
/// %pairs = vector.interleave %even, %odd : vector<4xf32> -> vector<8xf32>
/// ```
#[op(
    dialect(Vector),
    name = "interleave",
    format = "$lhs `,` $rhs attr-dict `:` type($lhs) `->` type($result)",
    impls(Pure, Rearrangement)
)]
pub struct InterleaveOp<T: AnyVector> {
    lhs: Operand<T>,
    rhs: Operand<T>,
    result: OpResult<Doubled<T>>,
}

/// Gives the elements at the even places of the last dimension, and those at the odd ones.
///
/// ```mlir
/// %even, %odd = vector.deinterleave %pairs : vector<8xf32> -> vector<4xf32>
/// ```
#[op(
    dialect(Vector),
    name = "deinterleave",
    format = "$source attr-dict `:` type($source) `->` type($res1)",
    impls(Pure, Rearrangement)
)]
pub struct DeinterleaveOp<T: Rows> {
    source: Operand<T>,
    res1: OpResult<Halved<T>>,
    res2: OpResult<Halved<T>>,
}

/// Takes out a box. The lists describe its first dimensions, and it has all of the others. Every
/// stride is 1.
///
/// ```mlir
/// %corner = vector.extract_strided_slice %matrix {offsets = [2, 0], sizes = [2, 3], strides = [1, 1]}
///   : vector<4x8xf32> to vector<2x3xf32>
/// ```
#[op(
    dialect(Vector),
    name = "extract_strided_slice",
    format = "$source attr-dict `:` type($source) `to` type($result)",
    impls(Pure, Rearrangement)
)]
pub struct ExtractStridedSliceOp {
    source: Operand<Rows>,
    offsets: Attr<Vec<i64>>,
    sizes: Attr<Vec<i64>>,
    strides: Attr<Vec<i64>>,
    result: OpResult<Rows>,
}

/// Checks that a box fits in `whole`. It cannot cut a scalable dimension.
fn verify_box(ir: &Ir, op: Op, whole: Type, offsets: &[i64], sizes: &[i64]) -> Result {
    for ((&offset, &size), (limit, is_scalable)) in offsets.iter().zip(sizes).zip(dims(ir, whole)) {
        let fits = offset >= 0 && size > 0 && size <= limit - offset;
        ensure!(fits, op, ir, "has {size} elements from {offset} in a dimension of size {limit}");
        ensure!(!is_scalable || size == limit, op, ir, "cannot cut a scalable dimension");
    }
    Ok(())
}

fn verify_strides(ir: &Ir, op: Op, strides: &[i64], count: usize) -> Result {
    ensure!(strides == vec![1; count], op, ir, "needs {count} strides, each of them 1");
    Ok(())
}

impl Verify for ExtractStridedSliceOp {
    fn verify(self, ir: &Ir) -> Result {
        let (source, offsets, sizes) = (self.source(ir).ty(ir), self.offsets(ir), self.sizes(ir));
        let mut dims = dims(ir, source);
        ensure!(offsets.len() == sizes.len(), self, ir, "needs as many offsets as sizes");
        ensure!(sizes.len() <= dims.len(), self, ir, "has more sizes than dimensions");
        verify_strides(ir, *self, &self.strides(ir), sizes.len())?;
        verify_box(ir, *self, source, &offsets, &sizes)?;
        dims.iter_mut().zip(sizes).for_each(|(dim, size)| dim.0 = size);
        expect_type(ir, *self, "result", self.result(ir).ty(ir), vector_of(ir, &dims, source))
    }
}

/// Gives a vector with a box replaced. There is an offset for each dimension, and the box lies
/// along the last ones. Every stride is 1.
///
/// ```mlir
/// %changed = vector.insert_strided_slice %part, %matrix {offsets = [2, 4], strides = [1]}
///   : vector<3xf32> into vector<4x8xf32>
/// ```
#[op(
    dialect(Vector),
    name = "insert_strided_slice",
    format = "$value `,` $dest attr-dict `:` type($value) `into` type($dest)",
    impls(Pure, Rearrangement)
)]
pub struct InsertStridedSliceOp<T: Rows> {
    value: Operand<AllOf<(Rows, SameElement<T>)>>,
    dest: Operand<T>,
    offsets: Attr<Vec<i64>>,
    strides: Attr<Vec<i64>>,
    result: OpResult<T>,
}

impl Verify for InsertStridedSliceOp {
    fn verify(self, ir: &Ir) -> Result {
        let [part, whole] = [self.value(ir), self.dest(ir)].map(|value| dims(ir, value.ty(ir)));
        let offsets = self.offsets(ir);
        ensure!(offsets.len() == whole.len(), self, ir, "needs {} offsets", whole.len());
        ensure!(part.len() <= whole.len(), self, ir, "`value` has more dimensions than `dest`");
        verify_strides(ir, *self, &self.strides(ir), part.len())?;
        let agree = part.iter().rev().zip(whole.iter().rev()).all(|(a, b)| a.1 == b.1);
        ensure!(agree, self, ir, "`value` and `dest` must be scalable in the same dimensions");
        let mut sizes = vec![1; whole.len() - part.len()];
        sizes.extend(part.iter().map(|dim| dim.0));
        verify_box(ir, *self, self.dest(ir).ty(ir), &offsets, &sizes)
    }
}
