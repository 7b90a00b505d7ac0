//! Making vectors, and taking them apart.

use xrcf_core::interfaces::InferRange;
use xrcf_core::prelude::*;
use xrcf_core::shapes::{DynamicIndexList, Mixed};
use xrcf_core::types::{DYNAMIC, VectorType};

use crate::Vector;
use crate::shape::{AnyVector, Fixed, dims, expect_type, vector_or_scalar};

#[op_group(
    dialect(Vector),
    ops(
        ExtractOp,
        InsertOp,
        FromElementsOp,
        ToElementsOp,
        ScalableExtractOp,
        ScalableInsertOp,
        StepOp,
        VscaleOp,
        BitCastOp
    )
)]
pub(crate) struct ElementOps;

/// The position, in `extract`, `insert` and `shuffle`, that gives poison.
pub const POISON_INDEX: i64 = -1;

/// Takes out the element or the smaller vector at a position in the first dimensions. A position
/// that is -1, or not a constant and out of bounds, gives poison.
///
/// ```mlir
/// %row = vector.extract %matrix[2] : vector<8xf32> from vector<4x8xf32>
/// %element = vector.extract %matrix[2, %j] : f32 from vector<4x8xf32>
/// ```
#[op(
    dialect(Vector),
    name = "extract",
    format = "$source `` custom<DynamicIndexList>($dynamic_position, $static_position) attr-dict
              `:` type($result) `from` type($source)",
    impls(Pure, InferRange)
)]
pub struct ExtractOp<T: AnyVector> {
    source: Operand<T>,
    dynamic_position: Vec<Operand<Index>>,
    static_position: Attr<DenseArray<i64>>,
    result: OpResult<SameElement<T>>,
}

impl ExtractOp {
    /// Inserts the op that takes what is at `position` out of `source`.
    pub fn at<P: Copy + Into<Mixed>>(b: &mut Builder<'_>, source: Value, position: &[P]) -> Value {
        let ty = part_type(b, source.ty(b), position.len());
        let (values, statics) = split(position);
        let op = Self::build().source(source).dynamic_position(values).static_position(statics);
        op.result(ty).create(b)
    }

    /// The position.
    pub fn position(self, ir: &Ir) -> Vec<Mixed> {
        Mixed::join(self.dynamic_position(ir), &self.static_position(ir))
    }
}

fn split<P: Copy + Into<Mixed>>(position: &[P]) -> (Vec<Value>, Vec<i64>) {
    Mixed::split(&position.iter().map(|&place| place.into()).collect::<Vec<_>>())
}

fn part_type(cx: &Context, whole: Type, depth: usize) -> Type {
    vector_or_scalar(cx, &dims(cx, whole)[depth..], whole)
}

/// Checks a position in `whole`, and returns the type of what is there.
fn verify_position(ir: &Ir, op: Op, whole: Value, values: &[Value], at: &[i64]) -> Result<Type> {
    Mixed::verify(ir, op, "position", values, at)?;
    let sizes = dims(ir, whole.ty(ir));
    let (count, rank) = (at.len(), sizes.len());
    ensure!(count <= rank, op, ir, "has {count} indices, but the vector has {rank} dimensions");
    for (&place, (size, _)) in at.iter().zip(sizes) {
        let fits = place == DYNAMIC || (POISON_INDEX..size).contains(&place);
        ensure!(fits, op, ir, "has the index {place} in a dimension of size {size}");
    }
    Ok(part_type(ir, whole.ty(ir), count))
}

impl Verify for ExtractOp {
    fn verify(self, ir: &Ir) -> Result {
        let (values, statics) = (self.dynamic_position(ir), self.static_position(ir));
        let part = verify_position(ir, *self, self.source(ir), values, &statics)?;
        let ty = self.result(ir).ty(ir);
        // MLIR takes a vector of one element and a scalar for each other here.
        let wraps = |a: Type, b: Type| dims(ir, a) == [(1, false)] && a.element_or_self(ir) == b;
        if wraps(ty, part) || wraps(part, ty) {
            return Ok(());
        }
        expect_type(ir, *self, "result", ty, part)
    }
}

/// Gives a vector with the element or the smaller vector at a position replaced. A position that is
/// -1, or not a constant and out of bounds, gives poison.
///
/// ```mlir
/// %changed = vector.insert %x, %matrix [2, %j] : f32 into vector<4x8xf32>
/// ```
#[op(
    dialect(Vector),
    name = "insert",
    format = "$value `,` $dest custom<DynamicIndexList>($dynamic_position, $static_position)
              attr-dict `:` type($value) `into` type($dest)",
    impls(Pure, InferRange)
)]
pub struct InsertOp<T: AnyVector> {
    value: Operand<SameElement<T>>,
    dest: Operand<T>,
    dynamic_position: Vec<Operand<Index>>,
    static_position: Attr<DenseArray<i64>>,
    result: OpResult<T>,
}

impl InsertOp {
    /// Inserts the op that puts `value` at `position` of `dest`.
    pub fn at<P: Copy + Into<Mixed>>(
        b: &mut Builder<'_>,
        value: Value,
        dest: Value,
        position: &[P],
    ) -> Value {
        let (values, statics) = split(position);
        let op = Self::build().value(value).dest(dest).dynamic_position(values);
        op.static_position(statics).create(b)
    }

    /// The position.
    pub fn position(self, ir: &Ir) -> Vec<Mixed> {
        Mixed::join(self.dynamic_position(ir), &self.static_position(ir))
    }
}

impl Verify for InsertOp {
    fn verify(self, ir: &Ir) -> Result {
        let (values, statics) = (self.dynamic_position(ir), self.static_position(ir));
        let part = verify_position(ir, *self, self.dest(ir), values, &statics)?;
        expect_type(ir, *self, "value", self.value(ir).ty(ir), part)
    }
}

/// The most elements that an op can list one by one.
const MOST_LISTED: u64 = 1 << 20;

#[constraint("one for each element of {vector}, of which there are at most 1,048,576")]
fn EachElementOf(cx: &Context, vector: Type) -> Option<Vec<Type>> {
    let count = vector.element_count(cx).filter(|count| *count <= MOST_LISTED)?;
    Some(vec![vector.element_or_self(cx); count as usize])
}

/// Makes a vector of its elements, in row-major order.
///
/// ```mlir
/// %square = vector.from_elements %a, %b, %c, %d : vector<2x2xf32>
/// ```
#[op(
    dialect(Vector),
    name = "from_elements",
    format = "$elements attr-dict `:` type($dest)",
    impls(Pure)
)]
pub struct FromElementsOp<T: Fixed> {
    elements: Operands<EachElementOf<T>>,
    dest: OpResult<T>,
}

/// Gives all the elements of a vector, in row-major order.
///
/// ```mlir
/// %x, %y = vector.to_elements %point : vector<2xf32>
/// ```
#[op(
    dialect(Vector),
    name = "to_elements",
    format = "$source attr-dict `:` type($source)",
    impls(Pure)
)]
pub struct ToElementsOp<T: AnyVector> {
    source: Operand<T>,
    elements: OpResults<EachElementOf<T>>,
}

#[constraint("a scalable vector of one dimension", within(VectorType))]
fn ScalableRow(cx: &Context, ty: Type) -> bool {
    matches!(dims(cx, ty)[..], [(_, true)])
}

fn verify_multiple(ir: &Ir, op: Op, position: i64, part: Value) -> Result {
    let size = dims(ir, part.ty(ir))[0].0;
    ensure!(position % size == 0, op, ir, "position {position} is no multiple of {size}");
    Ok(())
}

/// Takes a shorter vector out of a scalable one. The position is a multiple of the result's size,
/// and is scaled if the result is.
///
/// ```mlir
/// %part = vector.scalable.extract %whole[4] : vector<4xf32> from vector<[8]xf32>
/// ```
#[op(
    dialect(Vector),
    name = "scalable.extract",
    format = "$source `[` $pos `]` attr-dict `:` type($result) `from` type($source)",
    impls(Pure)
)]
pub struct ScalableExtractOp<T: ScalableRow> {
    source: Operand<T>,
    pos: Attr<i64>,
    result: OpResult<AllOf<(AnyVector, OfRank<1>, SameElement<T>)>>,
}

impl Verify for ScalableExtractOp {
    fn verify(self, ir: &Ir) -> Result {
        verify_multiple(ir, *self, self.pos(ir), self.result(ir))
    }
}

/// Gives a scalable vector with a part replaced. The position is a multiple of the part's size, and
/// is scaled if the part is.
///
/// ```mlir
/// %changed = vector.scalable.insert %part, %whole[4] : vector<4xf32> into vector<[8]xf32>
/// ```
#[op(
    dialect(Vector),
    name = "scalable.insert",
    format = "$value `,` $dest `[` $pos `]` attr-dict `:` type($value) `into` type($dest)",
    impls(Pure)
)]
pub struct ScalableInsertOp<T: ScalableRow> {
    value: Operand<AllOf<(AnyVector, OfRank<1>, SameElement<T>)>>,
    dest: Operand<T>,
    pos: Attr<i64>,
    result: OpResult<T>,
}

impl Verify for ScalableInsertOp {
    fn verify(self, ir: &Ir) -> Result {
        verify_multiple(ir, *self, self.pos(ir), self.value(ir))
    }
}

/// The vector that counts up from 0.
///
/// ```mlir
/// %lanes = vector.step : vector<4xindex>
/// ```
#[op(
    dialect(Vector),
    name = "step",
    format = "attr-dict `:` type($result)",
    impls(Pure, InferRange)
)]
pub struct StepOp {
    result: OpResult<AllOf<(VectorOf<Index>, OfRank<1>)>>,
}

/// The factor by which this machine multiplies each scalable dimension.
///
/// ```mlir
/// %factor = vector.vscale
/// ```
#[op(dialect(Vector), name = "vscale", format = "attr-dict", impls(Pure))]
pub struct VscaleOp {
    #[result(name = "vscale")]
    result: OpResult<Index>,
}

/// Reads the bits of each row as elements of another type, the first in the lowest bits.
///
/// ```mlir
/// %bytes = vector.bitcast %words : vector<2x4xi32> to vector<2x16xi8>
/// ```
#[op(
    dialect(Vector),
    name = "bitcast",
    format = "$source attr-dict `:` type($source) `to` type($result)",
    impls(Pure)
)]
pub struct BitCastOp {
    source: Operand<AnyVector>,
    result: OpResult<AnyVector>,
}

impl Verify for BitCastOp {
    fn verify(self, ir: &Ir) -> Result {
        let [from, to] = [self.source(ir), self.result(ir)].map(|value| {
            let (mut outer, width) = (dims(ir, value.ty(ir)), value.ty(ir).element_width(ir));
            let (rank, (lanes, _)) = (outer.len(), outer.pop().unwrap_or((1, false)));
            (rank, outer, i128::from(lanes) * i128::from(width.unwrap_or(Type::INDEX_WIDTH)))
        });
        ensure!(from.0 == to.0 && from.1 == to.1, self, ir, "can change only the last dimension");
        ensure!(from.2 == to.2, self, ir, "reads rows of {} bits as rows of {}", from.2, to.2);
        Ok(())
    }
}
