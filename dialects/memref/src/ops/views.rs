//! Views that choose their own offset, sizes and strides.

use xrcf_core::affine::AffineMap;
use xrcf_core::attrs::StridedLayoutAttr;
use xrcf_core::constraints::RankedMemRef;
use xrcf_core::interfaces::ViewLike;
use xrcf_core::ir::AsBuilder;
use xrcf_core::prelude::*;
use xrcf_core::shapes::{DynamicIndexList, Mixed, Slice, static_add, static_mul};
use xrcf_core::types::{DYNAMIC, MemRefType};
use xrcf_core::{for_ops, op_class};

use super::{
    StridedMemRef, expect_identity_layouts, expect_same_space, expect_sizes, layout_of, shape_of,
    type_of,
};
use crate::MemRef;

/// The views that are not reshapes.
#[op_group(dialect(MemRef), ops(SubViewOp, ReinterpretCastOp, TransposeOp, ViewOp))]
pub(crate) struct ViewOps;

#[op_class(dialect(MemRef), impls(Pure, ViewLike))]
struct Sliced<T: MemRefType> {
    source: Operand<T>,
    offsets: Vec<Operand<Index>>,
    sizes: Vec<Operand<Index>>,
    strides: Vec<Operand<Index>>,
    static_offsets: Attr<DenseArray<i64>>,
    static_sizes: Attr<DenseArray<i64>>,
    static_strides: Attr<DenseArray<i64>>,
}

#[for_ops(SubViewOp, ReinterpretCastOp)]
impl _ {
    /// Inserts the op with a result of type `ty`, and returns that.
    pub fn with_type<'ir>(
        builder: &mut impl AsBuilder<'ir>,
        source: Value,
        slice: &Slice,
        ty: Type,
    ) -> Value {
        let [offsets, sizes, strides] = slice.split();
        let fields = (source, offsets.0, sizes.0, strides.0, offsets.1, sizes.1, strides.1, ty);
        Self::create(builder, fields)
    }

    /// Its offsets, sizes and strides.
    pub fn slice(self, ir: &Ir) -> Slice {
        Slice::join(self.dynamic_lists(ir), self.static_lists(ir))
    }

    fn dynamic_lists(self, ir: &Ir) -> [&[Value]; 3] {
        [self.offsets(ir), self.sizes(ir), self.strides(ir)]
    }

    fn static_lists(self, ir: &Ir) -> [Vec<i64>; 3] {
        [self.static_offsets(ir), self.static_sizes(ir), self.static_strides(ir)]
    }
}

/// A part of a memref, by an offset, a size and a stride in each dimension, all counted in the
/// source's indices. The result may leave out dimensions of size 1.
///
/// ```mlir
/// %column = memref.subview %grid[0, %j] [8, 1] [1, 1]
///     : memref<8x8xf32> to memref<8xf32, strided<[8], offset: ?>>
/// ```
#[op(
    class(Sliced),
    name = "subview",
    format = "$source `` custom<DynamicIndexList>($offsets, $static_offsets)
              custom<DynamicIndexList>($sizes, $static_sizes)
              custom<DynamicIndexList>($strides, $static_strides)
              attr-dict `:` type($source) `to` type($result)"
)]
pub struct SubViewOp<T: StridedMemRef> {
    #[result(name = "subview")]
    result: OpResult<AllOf<(StridedMemRef, SameElement<T>)>>,
}

fn sliced_layout(source: &StridedLayoutAttr, slice: &Slice) -> Option<StridedLayoutAttr> {
    let scaled = |list: &[Mixed]| -> Option<Vec<i64>> {
        list.iter()
            .zip(&source.strides)
            .map(|(item, stride)| static_mul(item.to_static(), *stride))
            .collect()
    };
    let offset = scaled(&slice.offsets)?.into_iter().try_fold(source.offset, static_add)?;
    Some(StridedLayoutAttr { offset, strides: scaled(&slice.strides)? })
}

/// The items of the dimensions that are not `dropped`.
pub(crate) fn kept<T: Copy>(items: &[T], dropped: &[bool]) -> Vec<T> {
    let is_kept = |at: &usize| dropped.get(*at) != Some(&true);
    (0..items.len()).filter(is_kept).map(|at| items[at]).collect()
}

/// `slice` of `whole`, with values for its offsets if a verifier would refuse the numbers. It does that
/// to a slice of unknown size at the very end, and to one that is out of bounds but never runs.
pub fn verifiable_slice(builder: &mut Builder<'_>, whole: Value, slice: &Slice) -> Slice {
    let mut slice = slice.clone();
    let shape = whole.ty(builder).shape(builder).unwrap_or_default();
    let layout =
        whole.ty(builder).get::<MemRefType>(builder).and_then(|it| it.strided_layout(builder));
    let overflows = layout.is_some_and(|layout| sliced_layout(&layout, &slice).is_none());
    if slice.check_bounds(shape).is_err()
        || slice.offsets.iter().any(|it| matches!(it, Mixed::Static(..0)))
        || overflows
    {
        for offset in &mut slice.offsets {
            *offset = crate::index_value(builder, *offset).into();
        }
    }
    slice
}

impl SubViewOp {
    /// Inserts a view that has the rank of `source`, and returns it.
    pub fn of<'ir>(builder: &mut impl AsBuilder<'ir>, source: Value, slice: &Slice) -> Value {
        Self::reduced(builder, source, slice, &[])
    }

    /// Inserts a view without the dimensions that are `dropped`, and returns it.
    ///
    /// # Panics
    ///
    /// If [`infer_type`](Self::infer_type) has no answer.
    pub fn reduced<'ir>(
        builder: &mut impl AsBuilder<'ir>,
        source: Value,
        slice: &Slice,
        dropped: &[bool],
    ) -> Value {
        let builder = builder.as_builder();
        let slice = &verifiable_slice(builder, source, slice);
        let ty = Self::infer_type(builder, source.ty(builder), slice, dropped);
        Self::with_type(
            builder,
            source,
            slice,
            ty.expect("misused API: the source is not strided, or a stride overflows"),
        )
    }

    /// The type of a view of a `source` without the dimensions that are `dropped`. There is none if
    /// `source` is not strided, or the offset or a stride overflows.
    pub fn infer_type(cx: &Context, source: Type, slice: &Slice, dropped: &[bool]) -> Option<Type> {
        let source = source.get::<MemRefType>(cx)?;
        let mut layout = sliced_layout(&source.strided_layout(cx)?, slice)?;
        layout.strides = kept(&layout.strides, dropped);
        let shape = Some(kept(&slice.shape(), dropped));
        Some(MemRefType { shape, ..source.clone() }.with_strided_layout(cx, layout).intern(cx))
    }

    /// For each dimension of the source, whether the result leaves it out.
    pub fn dropped_dims(self, ir: &Ir) -> Vec<bool> {
        let [source, result] = [self.source(ir), self.result(ir)].map(|value| type_of(ir, value));
        Self::match_dims(ir, source, &self.slice(ir), result)
            .expect("misused API: the view does not verify")
    }

    /// Finds the result's dimensions among those of the whole slice, by their sizes and strides.
    pub(crate) fn match_dims(
        cx: &Context,
        source: &MemRefType,
        slice: &Slice,
        result: &MemRefType,
    ) -> Option<Vec<bool>> {
        let (full, sizes) = (sliced_layout(&source.strided_layout(cx)?, slice)?, slice.shape());
        let layout = result.strided_layout(cx).filter(|layout| layout.offset == full.offset)?;
        let mut wanted = result.shape.as_ref()?.iter().zip(&layout.strides).rev().peekable();
        let mut dropped = vec![false; sizes.len()];
        for (at, dim) in sizes.iter().zip(&full.strides).enumerate().rev() {
            if wanted.next_if_eq(&dim).is_none() {
                dropped[at] = (*dim.0 == 1).then_some(true)?;
            }
        }
        wanted.next().is_none().then_some(dropped)
    }
}

impl Verify for SubViewOp {
    fn verify(self, ir: &Ir) -> Result {
        let (source, result) = (self.source(ir), self.result(ir));
        let shape = shape_of(ir, source);
        Slice::verify_lists(
            ir,
            *self,
            self.dynamic_lists(ir),
            self.static_lists(ir),
            [shape.len(); 3],
        )?;
        expect_same_space(ir, *self)?;
        let slice = self.slice(ir);
        if Self::match_dims(ir, type_of(ir, source), &slice, type_of(ir, result)).is_none() {
            let wanted = Self::infer_type(ir, source.ty(ir), &slice, &[]).ok_or_else(|| {
                self.error(ir, "has an offset or a stride that overflows 64 bits")
            })?;
            let [given, wanted] = [result.ty(ir), wanted].map(|ty| ty.display(ir));
            let message = format!(
                "has the result type '{given}', but it must be '{wanted}', or that without some dimensions of size 1"
            );
            return Err(self.error(ir, message));
        }
        slice.check_bounds(shape).map_err(|message| self.error(ir, message))
    }
}

/// A memref with the pointer of `source`, and a new offset, sizes and strides, which are counted in
/// elements from that pointer.
///
/// ```mlir
/// %rows = memref.reinterpret_cast %flat to offset: [0], sizes: [%count, 4], strides: [4, 1]
///     : memref<?xf32> to memref<?x4xf32>
/// ```
#[op(
    class(Sliced),
    name = "reinterpret_cast",
    format = "$source `to` `offset` `` `:` custom<DynamicIndexList>($offsets, $static_offsets) `` `,`
              `sizes` `` `:` custom<DynamicIndexList>($sizes, $static_sizes) `` `,`
              `strides` `` `:` custom<DynamicIndexList>($strides, $static_strides)
              attr-dict `:` type($source) `to` type($result)"
)]
pub struct ReinterpretCastOp<T> {
    #[result(name = "reinterpret_cast")]
    result: OpResult<AllOf<(StridedMemRef, SameElement<T>)>>,
}

impl ReinterpretCastOp {
    /// Inserts the cast with a type that has all its numbers, and returns its result.
    pub fn of<'ir>(
        builder: &mut impl AsBuilder<'ir>,
        source: Value,
        offset: impl Into<Mixed>,
        sizes: &[Mixed],
        strides: &[Mixed],
    ) -> Value {
        let (builder, slice) = (builder.as_builder(), Slice::new([offset.into()], sizes, strides));
        let layout = StridedLayoutAttr {
            offset: slice.offsets[0].to_static(),
            strides: Mixed::statics(strides),
        };
        let ty = MemRefType { shape: Some(slice.shape()), ..type_of(builder, source).clone() };
        let ty = ty.with_strided_layout(builder, layout).intern(builder);
        Self::with_type(builder, source, &slice, ty)
    }
}

impl Verify for ReinterpretCastOp {
    fn verify(self, ir: &Ir) -> Result {
        let (shape, layout) = (shape_of(ir, self.result(ir)), layout_of(ir, self.result(ir)));
        let given = self.static_lists(ir);
        Slice::verify_lists(
            ir,
            *self,
            self.dynamic_lists(ir),
            given.each_ref(),
            [1, shape.len(), shape.len()],
        )?;
        expect_same_space(ir, *self)?;
        let in_type =
            [("offset", &[layout.offset][..]), ("sizes", shape), ("strides", &layout.strides)];
        for ((name, in_type), given) in in_type.into_iter().zip(given) {
            let agrees =
                in_type.iter().zip(given).all(|(known, given)| [DYNAMIC, given].contains(known));
            ensure!(agrees, self, ir, "does not give the {name} that its result type has");
        }
        Ok(())
    }
}

/// The same elements with the dimensions in another order: dimension `i` of the result is the one
/// of the source that result `i` of the map names.
///
/// ```mlir
/// %columns = memref.transpose %rows (i, j) -> (j, i) : memref<2x3xf32> to memref<3x2xf32, strided<[1, 3]>>
/// ```
#[op(
    dialect(MemRef),
    name = "transpose",
    format = "$source custom<BareMap>($permutation) attr-dict `:` type($source) `to` type($result)",
    impls(Pure, ViewLike)
)]
pub struct TransposeOp<T: StridedMemRef> {
    source: Operand<T>,
    permutation: Attr<AffineMap>,
    #[result(name = "transpose")]
    result: OpResult<AllOf<(StridedMemRef, SameElement<T>)>>,
}

impl TransposeOp {
    /// The type that `permutation` makes of a `source`, if that is strided and has its rank.
    pub fn infer_type(cx: &Context, source: Type, permutation: &AffineMap) -> Option<Type> {
        let source = source.get::<MemRefType>(cx)?;
        let (shape, layout) = (source.shape.as_ref()?, source.strided_layout(cx)?);
        let order = permutation
            .dim_positions()
            .filter(|it| permutation.is_permutation() && it.len() == shape.len())?;
        let permuted = |items: &[i64]| order.iter().map(|at| items[*at]).collect();
        let layout =
            StridedLayoutAttr { offset: layout.offset, strides: permuted(&layout.strides) };
        Some(
            MemRefType { shape: Some(permuted(shape)), ..source.clone() }
                .with_strided_layout(cx, layout)
                .intern(cx),
        )
    }
}

impl Verify for TransposeOp {
    fn verify(self, ir: &Ir) -> Result {
        let wanted = Self::infer_type(ir, self.source(ir).ty(ir), self.permutation(ir))
            .ok_or_else(|| self.error(ir, "needs a permutation of the dimensions of its source"))?;
        let result = self.result(ir);
        let given = type_of(ir, result).clone().with_strided_layout(ir, layout_of(ir, result));
        if given.intern(ir) == wanted { Ok(()) } else { super::expect_result(ir, *self, wanted) }
    }
}

/// An affine map without `affine_map<>` around it.
struct BareMap;

impl Directive for BareMap {
    const FIRST: Tokens = Tokens::kind(TokenKind::LParen);
}

impl BareMap {
    fn parse(parser: &mut OpParser<'_>) -> Result<AffineMap> {
        parser.affine_map()
    }

    fn print(printer: &mut OpPrinter<'_>, map: &AffineMap) {
        printer.text(&map.to_string());
    }
}

/// Bytes, from `byte_shift` on, as an array of any element type.
///
/// ```mlir
/// %matrix = memref.view %pool[%start][%rows] : memref<4096xi8> to memref<?x8xf32>
/// ```
#[op(
    dialect(MemRef),
    name = "view",
    format = "$source `[` $byte_shift `]` `` `[` $sizes `]` attr-dict `:` type($source) `to` type($result)",
    impls(Pure, ViewLike)
)]
pub struct ViewOp {
    source: Operand<AllOf<(MemRefOf<I8>, OfRank<1>)>>,
    byte_shift: Operand<Index>,
    /// One for each `?` in the result's shape.
    sizes: Vec<Operand<Index>>,
    #[result(name = "view")]
    result: OpResult<RankedMemRef>,
}

impl Verify for ViewOp {
    fn verify(self, ir: &Ir) -> Result {
        expect_identity_layouts(ir, *self)?;
        expect_same_space(ir, *self)?;
        expect_sizes(ir, *self, self.sizes(ir))
    }
}
