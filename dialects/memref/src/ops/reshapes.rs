//! Views that have the same elements, in the same order, in another shape.

use xrcf_core::attrs::StridedLayoutAttr;
use xrcf_core::interfaces::ViewLike;
use xrcf_core::ir::AsBuilder;
use xrcf_core::prelude::*;
use xrcf_core::shapes::{
    DynamicIndexList, Mixed, check_reassociation, collapsed_shape, sizes_agree, static_mul,
};
use xrcf_core::types::{DYNAMIC, MemRefType};

use super::{StridedMemRef, expect_identity_layouts, expect_result, shape_of};
use crate::MemRef;

/// The reshapes.
#[op_group(dialect(MemRef), ops(ExpandShapeOp, CollapseShapeOp, ReshapeOp))]
pub(crate) struct ReshapeOps;

/// `source` with another shape, and with `strides` of its old ones unless it has the identity layout.
fn reshaped(
    cx: &Context,
    source: Type,
    shape: Vec<i64>,
    strides: impl FnOnce(&[i64]) -> Option<Vec<i64>>,
) -> Option<Type> {
    let source = source.get::<MemRefType>(cx)?;
    let result = MemRefType { shape: Some(shape), ..source.clone() };
    if super::has_identity_layout(cx, source) {
        return Some(MemRefType { layout: None, ..result }.intern(cx));
    }
    let old = source.strided_layout(cx)?;
    let layout = StridedLayoutAttr { offset: old.offset, strides: strides(&old.strides)? };
    Some(result.with_strided_layout(cx, layout).intern(cx))
}

/// Splits each dimension into a group of dimensions, whose sizes multiply to its own.
///
/// ```mlir
/// %pairs = memref.expand_shape %flat [[0, 1]] output_shape [%count, 2] : memref<?xf32> into memref<?x2xf32>
/// ```
#[op(
    dialect(MemRef),
    name = "expand_shape",
    format = "$src $reassociation `output_shape` custom<DynamicIndexList>($output_shape, $static_output_shape)
              attr-dict `:` type($src) `into` type($result)",
    impls(NoEffects, ConditionallySpeculatable, ViewLike)
)]
pub struct ExpandShapeOp {
    src: Operand<StridedMemRef>,
    /// For each dimension of the source, those of the result that it becomes.
    reassociation: Attr<Vec<Vec<i64>>>,
    output_shape: Vec<Operand<Index>>,
    static_output_shape: Attr<DenseArray<i64>>,
    #[result(name = "expand_shape")]
    result: OpResult<StridedMemRef>,
}

impl ExpandShapeOp {
    /// Inserts the op and returns its result, if [`infer_type`](Self::infer_type) has an answer.
    pub fn of<'ir>(
        builder: &mut impl AsBuilder<'ir>,
        src: Value,
        groups: &[Vec<i64>],
        sizes: &[Mixed],
    ) -> Option<Value> {
        let (builder, (values, shape)) = (builder.as_builder(), Mixed::split(sizes));
        let ty = Self::infer_type(builder, src.ty(builder), groups, &shape)?;
        Some(Self::create(builder, (src, groups.to_vec(), values, shape, ty)))
    }

    /// The type of a `source` that `groups` expand to `shape`, if they do and no stride overflows.
    pub fn infer_type(
        cx: &Context,
        source: Type,
        groups: &[Vec<i64>],
        shape: &[i64],
    ) -> Option<Type> {
        check_reassociation(source.shape(cx)?, shape, groups).ok()?;
        reshaped(cx, source, shape.to_vec(), |old| {
            let mut strides = vec![1; shape.len()];
            for (group, stride) in groups.iter().zip(old) {
                let mut next = Some(*stride);
                for dim in group.iter().rev().map(|dim| *dim as usize) {
                    strides[dim] = next?;
                    next = static_mul(strides[dim], shape[dim]);
                }
            }
            Some(strides)
        })
    }

    /// The size of each dimension of the result.
    pub fn output_sizes(self, ir: &Ir) -> Vec<Mixed> {
        Mixed::join(self.output_shape(ir), &self.static_output_shape(ir))
    }
}

impl Verify for ExpandShapeOp {
    fn verify(self, ir: &Ir) -> Result {
        let (src, groups, sizes) =
            (self.src(ir), self.reassociation(ir), self.static_output_shape(ir));
        let shape = shape_of(ir, self.result(ir));
        check_reassociation(shape_of(ir, src), shape, &groups).map_err(|it| self.error(ir, it))?;
        let wanted = Self::infer_type(ir, src.ty(ir), &groups, shape);
        expect_result(
            ir,
            *self,
            wanted.ok_or_else(|| self.error(ir, "has a stride that overflows 64 bits"))?,
        )?;
        let agrees = sizes.len() == shape.len()
            && shape.iter().zip(&sizes).all(|(known, size)| [DYNAMIC, *size].contains(known));
        ensure!(agrees, self, ir, "has an `output_shape` that is not the shape of its result");
        Mixed::verify(ir, *self, "`output_shape`", self.output_shape(ir), &sizes)
    }
}

/// Joins each group of dimensions into one. Within a group the elements have to be evenly spaced;
/// where the type cannot show that they are not, that is undefined.
///
/// ```mlir
/// %flat = memref.collapse_shape %pairs [[0, 1]] : memref<?x2xf32> into memref<?xf32>
/// ```
#[op(
    dialect(MemRef),
    name = "collapse_shape",
    format = "$src $reassociation attr-dict `:` type($src) `into` type($result)",
    impls(NoEffects, ConditionallySpeculatable, ViewLike)
)]
pub struct CollapseShapeOp {
    src: Operand<StridedMemRef>,
    /// For each dimension of the result, those of the source that it joins.
    reassociation: Attr<Vec<Vec<i64>>>,
    #[result(name = "collapse_shape")]
    result: OpResult<StridedMemRef>,
}

/// The stride of `group` as one dimension, unless its elements are sure not to be evenly spaced.
fn joined_stride(shape: &[i64], strides: &[i64], group: &[i64]) -> Option<i64> {
    let (first, last) = (*group.first()? as usize, *group.last()? as usize);
    let inner = (first..=last).rfind(|dim| shape[*dim] != 1).unwrap_or(first);
    // A dynamic size may be 1, and then a stride further out counts.
    let stride = if shape[inner] == DYNAMIC && inner > first { DYNAMIC } else { strides[inner] };
    let mut next = stride;
    for dim in (first..inner).rev() {
        next = static_mul(next, shape[dim + 1])?;
        (shape[dim] == 1 || sizes_agree(next, strides[dim])).then_some(())?;
    }
    Some(stride)
}

impl CollapseShapeOp {
    /// Inserts the op and returns its result, if [`infer_type`](Self::infer_type) has an answer.
    pub fn of<'ir>(
        builder: &mut impl AsBuilder<'ir>,
        src: Value,
        groups: &[Vec<i64>],
    ) -> Option<Value> {
        let builder = builder.as_builder();
        let ty = Self::infer_type(builder, src.ty(builder), groups)?;
        Some(Self::create(builder, (src, groups.to_vec(), ty)))
    }

    /// The type that `groups` make of a `source`, unless its layout rules that out.
    pub fn infer_type(cx: &Context, source: Type, groups: &[Vec<i64>]) -> Option<Type> {
        let expanded = source.shape(cx)?;
        let shape = collapsed_shape(expanded, groups)?;
        check_reassociation(&shape, expanded, groups).ok()?;
        reshaped(cx, source, shape, |old| {
            groups.iter().map(|it| joined_stride(expanded, old, it)).collect()
        })
    }
}

impl Verify for CollapseShapeOp {
    fn verify(self, ir: &Ir) -> Result {
        let (src, groups) = (self.src(ir), self.reassociation(ir));
        check_reassociation(shape_of(ir, self.result(ir)), shape_of(ir, src), &groups)
            .map_err(|it| self.error(ir, it))?;
        let wanted = Self::infer_type(ir, src.ty(ir), &groups);
        let refusal = || self.error(ir, "joins dimensions whose elements are not evenly spaced");
        expect_result(ir, *self, wanted.ok_or_else(refusal)?)
    }
}

/// The elements of a memref with the identity layout, in the shape that another memref holds. If the
/// length of that is dynamic, the result has no rank.
///
/// ```mlir
/// %matrix = memref.reshape %flat(%shape) : (memref<?xf32>, memref<2xindex>) -> memref<?x?xf32>
/// ```
#[op(
    dialect(MemRef),
    name = "reshape",
    format = "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)",
    impls(Speculatable, ViewLike)
)]
pub struct ReshapeOp<T: MemRefType> {
    source: Operand<T>,
    #[operand(effects(Read))]
    shape: Operand<AllOf<(MemRefOf<SignlessIntegerOrIndex>, OfRank<1>)>>,
    #[result(name = "reshape")]
    result: OpResult<AllOf<(MemRefType, SameElement<T>)>>,
}

impl Verify for ReshapeOp {
    fn verify(self, ir: &Ir) -> Result {
        expect_identity_layouts(ir, *self)?;
        if let Some(rank) = self.result(ir).ty(ir).shape(ir).map(<[i64]>::len) {
            let fits = shape_of(ir, self.shape(ir)) == [rank as i64];
            ensure!(
                fits,
                self,
                ir,
                "has a result of rank {rank}, so its shape needs that static length"
            );
        }
        Ok(())
    }
}

#[xrcf_core::for_ops(ExpandShapeOp, CollapseShapeOp)]
impl ConditionallySpeculatable for _ {
    /// Otherwise the sizes may not fit, or the strides leave gaps.
    fn can_speculate(self, ir: &Ir) -> bool {
        let source = super::type_of(ir, self.src(ir));
        let is_counted = self.result(ir).ty(ir).element_count(ir).is_some();
        source.layout.is_none()
            && (self.is::<CollapseShapeOp>(ir)
                || is_counted && self.src(ir).ty(ir).element_count(ir).is_some())
    }
}
