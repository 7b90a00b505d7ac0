//! The ops that keep the elements of a tensor, in their order, and change its type.

use xrcf_core::affine::AffineExpr;
use xrcf_core::constraints::RankedTensor;
use xrcf_core::op_class;
use xrcf_core::prelude::*;
use xrcf_core::shapes::{
    DynamicIndexList, Mixed, check_reassociation, collapsed_shape, shapes_agree, sizes_agree,
};
use xrcf_core::types::{DYNAMIC, TensorType};

use crate::shapes::{element_of, shape_of, verify_same_element};
use crate::{ResultShapes, Tensor, with_shape};

#[op_group(dialect(Tensor), ops(CastOp, BitcastOp, CollapseShapeOp, ExpandShapeOp, ReshapeOp))]
pub(crate) struct ReshapeOps;

#[op_class(
    dialect(Tensor),
    format = "$source attr-dict `:` type($source) `to` type($result)",
    impls(NoEffects, ConditionallySpeculatable)
)]
struct Cast<T: TensorOf<AnyType>, U: TensorOf<AnyType>> {
    source: Operand<T>,
    result: OpResult<U>,
}

fn could_be_one_shape(cx: &Context, left: Type, right: Type) -> bool {
    left.shape(cx).zip(right.shape(cx)).is_none_or(|(left, right)| shapes_agree(left, right))
}

/// The same tensor, with a type that knows more or less of its shape. The shape has to fit.
///
/// ```mlir
/// %known = tensor.cast %matrix : tensor<?x4xf32> to tensor<2x4xf32>
/// ```
#[op(class(Cast), name = "cast")]
pub struct CastOp<U> {
    #[result(name = "cast")]
    result: OpResult<U>,
}

impl CastOp {
    /// Whether a tensor of type `from` can be cast to `to`.
    pub fn is_compatible(cx: &Context, from: Type, to: Type) -> bool {
        from.is::<TensorType>(cx)
            && to.is::<TensorType>(cx)
            && from.element_or_self(cx) == to.element_or_self(cx)
            && could_be_one_shape(cx, from, to)
    }

    /// `value` as a `ty`. It inserts a cast unless that is its type already.
    pub fn to(builder: &mut Builder<'_>, value: Value, ty: Type) -> Value {
        if value.ty(builder) == ty { value } else { Self::create(builder, (value, ty)) }
    }
}

impl Verify for CastOp {
    fn verify(self, ir: &Ir) -> Result {
        let (from, to) = (self.source(ir).ty(ir), self.result(ir).ty(ir));
        let is_valid = Self::is_compatible(ir, from, to);
        ensure!(is_valid, self, ir, "cannot make a '{}' a '{}'", from.display(ir), to.display(ir));
        Ok(())
    }
}

type Bits = TensorOf<AnyOf<(AnyInteger, AnyFloat)>>;

/// Reads the bits of each element as another type of the same width.
///
/// ```mlir
/// %bits = tensor.bitcast %numbers : tensor<4xf32> to tensor<4xui32>
/// ```
#[op(class(Cast), name = "bitcast")]
pub struct BitcastOp<T: Bits, U: Bits + SameWidth<T>>;

impl Verify for BitcastOp {
    fn verify(self, ir: &Ir) -> Result {
        let is_valid = could_be_one_shape(ir, self.source(ir).ty(ir), self.result(ir).ty(ir));
        ensure!(is_valid, self, ir, "cannot change the shape");
        Ok(())
    }
}

/// Joins groups of neighbouring dimensions into one each.
///
/// ```mlir
/// %rows = tensor.collapse_shape %cube [[0, 1], [2]] : tensor<?x3x4xf32> into tensor<?x4xf32>
/// ```
#[op(
    dialect(Tensor),
    name = "collapse_shape",
    format = "$src $reassociation attr-dict `:` type($src) `into` type($result)",
    impls(Pure, ResultShapes)
)]
pub struct CollapseShapeOp {
    src: Operand<RankedTensor>,
    reassociation: Attr<Vec<Vec<i64>>>,
    #[result(name = "collapsed")]
    result: OpResult<RankedTensor>,
}

impl CollapseShapeOp {
    /// Inserts the op. It panics if the size of a group overflows.
    pub fn of(builder: &mut Builder<'_>, src: Value, groups: &[Vec<i64>]) -> Value {
        let shape = collapsed_shape(shape_of(builder, src), groups);
        let shape = shape.expect("misused API: the size of a group of dimensions overflows");
        let ty = with_shape(builder, src.ty(builder), shape);
        Self::create(builder, (src, groups.to_vec(), ty))
    }
}

fn verify_groups(
    ir: &Ir,
    op: Op,
    collapsed: Value,
    expanded: Value,
    groups: &[Vec<i64>],
) -> Result {
    verify_same_element(ir, op, collapsed, expanded)?;
    let (given, expanded) = (shape_of(ir, collapsed), shape_of(ir, expanded));
    // Next to rank 0, an unknown size can only be 1.
    let ones = expanded.iter().map(|&size| if size == DYNAMIC { 1 } else { size });
    let expanded = &if given.is_empty() { ones.collect() } else { expanded.to_vec() };
    check_reassociation(given, expanded, groups).map_err(|problem| op.error(ir, problem))?;
    let is_valid = collapsed_shape(expanded, groups).is_some_and(|wanted| wanted == given);
    ensure!(is_valid, op, ir, "needs each joined size to be the product of its group");
    Ok(())
}

impl Verify for CollapseShapeOp {
    fn verify(self, ir: &Ir) -> Result {
        verify_groups(ir, *self, self.result(ir), self.src(ir), &self.reassociation(ir))
    }
}

impl ResultShapes for CollapseShapeOp {
    fn result_size(self, builder: &mut Builder<'_>, _: usize, dim: usize) -> Option<Mixed> {
        let (src, group) = (self.src(builder), self.reassociation(builder).into_iter().nth(dim)?);
        let sizes: Vec<Mixed> =
            group.iter().map(|&it| crate::dim(builder, src, it as usize)).collect();
        let product = (0..sizes.len() as u32).map(AffineExpr::symbol).reduce(|a, b| a * b)?;
        Some(xrcf_affine::apply(builder, &product, &sizes))
    }
}

/// Splits each dimension into a group of dimensions, whose sizes `output_shape` gives.
///
/// ```mlir
/// %cube = tensor.expand_shape %rows [[0, 1], [2]] output_shape [%n, 3, 4]
///     : tensor<?x4xf32> into tensor<?x3x4xf32>
/// ```
#[op(
    dialect(Tensor),
    name = "expand_shape",
    format = "$src $reassociation `output_shape`
              custom<DynamicIndexList>($output_shape, $static_output_shape)
              attr-dict `:` type($src) `into` type($result)",
    impls(NoEffects, ConditionallySpeculatable, ResultShapes)
)]
pub struct ExpandShapeOp {
    src: Operand<RankedTensor>,
    reassociation: Attr<Vec<Vec<i64>>>,
    output_shape: Vec<Operand<Index>>,
    static_output_shape: Attr<DenseArray<i64>>,
    #[result(name = "expanded")]
    result: OpResult<RankedTensor>,
}

impl ExpandShapeOp {
    /// Inserts the op, and first a cast if `sizes` know more or less than the type of `src`.
    pub fn of(
        builder: &mut Builder<'_>,
        src: Value,
        groups: &[Vec<i64>],
        sizes: &[Mixed],
    ) -> Value {
        let ((dynamic, shape), ty) = (Mixed::split(sizes), src.ty(builder));
        let joined = collapsed_shape(&shape, groups);
        let joined = joined.expect("misused API: the size of a group of dimensions overflows");
        let (joined, expanded) =
            (with_shape(builder, ty, joined), with_shape(builder, ty, &*shape));
        let src = CastOp::to(builder, src, joined);
        Self::create(builder, (src, groups.to_vec(), dynamic, shape, expanded))
    }

    /// The size of each dimension of the result.
    pub fn sizes(self, ir: &Ir) -> Vec<Mixed> {
        Mixed::join(self.output_shape(ir), &self.static_output_shape(ir))
    }
}

impl Verify for ExpandShapeOp {
    fn verify(self, ir: &Ir) -> Result {
        let (sizes, shape) = (self.static_output_shape(ir), shape_of(ir, self.result(ir)));
        Mixed::verify(ir, *self, "output_shape", self.output_shape(ir), &sizes)?;
        let agrees = sizes.len() == shape.len()
            && sizes
                .iter()
                .zip(shape)
                .all(|(&a, &b)| (a >= 0 || a == DYNAMIC) && sizes_agree(a, b));
        ensure!(agrees, self, ir, "has an `output_shape` that is not the shape of its result");
        verify_groups(ir, *self, self.src(ir), self.result(ir), &self.reassociation(ir))
    }
}

impl ResultShapes for ExpandShapeOp {
    fn result_size(self, builder: &mut Builder<'_>, _: usize, dim: usize) -> Option<Mixed> {
        self.sizes(builder).get(dim).copied()
    }
}

/// The elements of `source`, row by row, in the shape that a tensor of sizes gives.
///
/// ```mlir
/// %matrix = tensor.reshape %flat(%sizes) : (tensor<12xf32>, tensor<2xindex>) -> tensor<?x?xf32>
/// ```
#[op(
    dialect(Tensor),
    name = "reshape",
    format = "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)",
    impls(NoEffects)
)]
pub struct ReshapeOp {
    source: Operand<TensorOf<AnyType>>,
    shape: Operand<AllOf<(TensorOf<SignlessIntegerOrIndex>, OfRank<1>)>>,
    #[result(name = "reshape")]
    result: OpResult<TensorOf<AnyType>>,
}

impl Verify for ReshapeOp {
    fn verify(self, ir: &Ir) -> Result {
        let (source, result) = (self.source(ir), self.result(ir));
        let keeps_elements = element_of(ir, source) == element_of(ir, result);
        ensure!(keeps_elements, self, ir, "cannot change the type of the elements");
        if let [Some(from), Some(to)] = [source, result].map(|it| it.ty(ir).element_count(ir)) {
            ensure!(from == to, self, ir, "cannot make {to} elements of {from}");
        }
        if let Some(rank) = result.ty(ir).shape(ir).map(<[_]>::len) {
            let fits = shape_of(ir, self.shape(ir)) == [rank as i64];
            ensure!(fits, self, ir, "has a result of rank {rank}, so `shape` needs that length");
        }
        Ok(())
    }
}
