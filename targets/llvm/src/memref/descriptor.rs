//! The structs that stand for memrefs, laid out as MLIR's.

use xrcf_core::prelude::*;
use xrcf_core::shapes::Mixed;
use xrcf_core::types::MemRefType;
use xrcf_llvm::{self as llvm, ArrayType, PointerType, StructType};
use xrcf_memref::{IndexArithmetic, Layout};

use crate::build::{icmp, select, typed};

/// `{allocated, aligned, offset, sizes, strides}`, or `{rank, pointer to that}` if there is no rank.
pub(crate) fn descriptor_type(
    types: &TypeConverter,
    cx: &Context,
    memref: &MemRefType,
) -> Option<Type> {
    let (index, pointer) = (types.convert(cx, Type::INDEX)?, pointer_type(cx, memref)?);
    types.convert(cx, memref.element)?;
    let fields = match &memref.shape {
        None => vec![index, PointerType::default_type(cx)],
        Some(shape) if shape.len() > crate::types::HIGHEST_RANK => return None,
        Some(shape) => {
            memref.strided_layout(cx)?;
            let list = ArrayType { len: shape.len() as u64, element: index }.intern(cx);
            [pointer, pointer, index, list, list][..if shape.is_empty() { 3 } else { 5 }].to_vec()
        }
    };
    Some(StructType::literal(fields).intern(cx))
}

/// A pointer into the memory space of `memref`, if that is a number.
pub(crate) fn pointer_type(cx: &Context, memref: &MemRefType) -> Option<Type> {
    let space = memref.memory_space.map_or(Some(0), |space| space.as_i64(cx))?;
    Some(
        PointerType { address_space: u32::try_from(space).ok().filter(|it| *it < 1 << 24)? }
            .intern(cx),
    )
}

/// The position and the type of each scalar in a descriptor of type `ty`.
pub(crate) fn scalars(cx: &Context, ty: Type) -> Vec<(Vec<i64>, Type)> {
    let fields = ty.get::<StructType>(cx).map_or(&[][..], StructType::fields).iter().zip(0..);
    let each = |(field, at): (&Type, i64)| match field.get::<ArrayType>(cx) {
        Some(list) => (0..list.len as i64).map(|item| (vec![at, item], list.element)).collect(),
        None => vec![(vec![at], *field)],
    };
    fields.flat_map(each).collect()
}

/// The descriptor of type `ty` that holds `values`.
pub(crate) fn pack(builder: &mut Builder<'_>, ty: Type, values: &[Value]) -> Value {
    let (positions, empty) = (scalars(builder, ty), typed::<llvm::PoisonOp>(builder, &[], ty));
    positions.into_iter().zip(values).fold(empty, |all, ((position, _), value)| {
        llvm::InsertValueOp::create(builder, (all, *value, position))
    })
}

/// Each scalar of `descriptor`.
pub(crate) fn unpack(builder: &mut Builder<'_>, descriptor: Value) -> Vec<Value> {
    let positions = scalars(builder, descriptor.ty(builder));
    positions.into_iter().map(|(position, _)| field(builder, descriptor, &position)).collect()
}

/// One scalar of `descriptor`: the value that was put there, if that is in sight.
pub(crate) fn field(builder: &mut Builder<'_>, descriptor: Value, position: &[i64]) -> Value {
    let inserted = |value: Value| value.defined_by::<llvm::InsertValueOp>(builder);
    let chain = std::iter::successors(inserted(descriptor), |op| inserted(op.container(builder)));
    let overlaps = |op: &llvm::InsertValueOp| position.starts_with(&op.position(builder));
    match chain.take(MOST_INSERTIONS).find(overlaps).filter(|op| op.position(builder) == position) {
        Some(insertion) => insertion.value(builder),
        None => llvm::ExtractValueOp::create(builder, (descriptor, position)),
    }
}

/// How far back [`field`] looks, which is enough for a memref of 14 dimensions.
const MOST_INSERTIONS: usize = 32;

/// Erases what built `descriptor` once all is converted, unless something needs it as a whole.
pub(crate) fn erase_if_unused(rewriter: &mut Rewriter<'_>, descriptor: Value) {
    let mut next = descriptor.defining_op(rewriter);
    rewriter.defer(move |ir, _| {
        while let Some(op) = next.filter(|op| op.is_alive(ir) && op.is_unused(ir)) {
            next = op.operands(ir).first().and_then(|container| container.defining_op(ir));
            op.erase(ir);
        }
        Ok(())
    });
}

/// Builds arithmetic on the integers that stand for `index`.
pub(crate) struct Indices<'a, 'ir> {
    pub(crate) builder: &'a mut Builder<'ir>,
    pub(crate) ty: Type,
}

impl Indices<'_, '_> {
    pub(crate) fn value(&mut self, index: impl Into<Mixed>) -> Value {
        match index.into() {
            Mixed::Static(number) => llvm::ConstantOp::int(self.builder, self.ty, number),
            Mixed::Dynamic(value) => value,
        }
    }

    /// `pointer`, moved on by `count` values of type `element`.
    pub(crate) fn advance(
        &mut self,
        pointer: Value,
        element: Type,
        count: impl Into<Mixed>,
    ) -> Value {
        match count.into() {
            Mixed::Static(0) => pointer,
            count => {
                let count = self.value(count);
                llvm::GEPOp::create(self.builder, pointer, element, [count]).res(self.builder)
            }
        }
    }

    /// How many bytes `count` values of type `element` take, on any target.
    pub(crate) fn bytes(&mut self, element: Type, count: impl Into<Mixed>) -> Value {
        let null =
            typed::<llvm::ZeroOp>(self.builder, &[], PointerType::default_type(self.builder));
        let end = self.advance(null, element, count);
        typed::<llvm::PtrToIntOp>(self.builder, &[end], self.ty)
    }
}

impl IndexArithmetic for Indices<'_, '_> {
    fn ir(&self) -> &Ir {
        self.builder
    }

    fn build_add(&mut self, a: Mixed, b: Mixed) -> Mixed {
        let sum = llvm::AddOp::build().lhs(self.value(a)).rhs(self.value(b));
        sum.overflow_flags(llvm::OverflowFlags::NSW).insert(self.builder).res(self.builder).into()
    }

    fn build_mul(&mut self, a: Mixed, b: Mixed) -> Mixed {
        let product = llvm::MulOp::build().lhs(self.value(a)).rhs(self.value(b));
        product
            .overflow_flags(llvm::OverflowFlags::NSW)
            .insert(self.builder)
            .res(self.builder)
            .into()
    }

    fn build_at_least_zero(&mut self, index: Value) -> Mixed {
        let zero = self.value(Mixed::Static(0));
        llvm::SMaxOp::create(self.builder, (index, zero)).into()
    }

    fn build_if_one(&mut self, size: Value, then: Mixed, otherwise: Mixed) -> Mixed {
        let [one, then, otherwise] =
            [Mixed::Static(1), then, otherwise].map(|index| self.value(index));
        let is_one = icmp(self.builder, llvm::ICmpPredicate::Eq, size, one);
        select(self.builder, is_one, then, otherwise).into()
    }
}

/// A memref while it is being lowered: the struct that stands for it, and what its type said.
///
/// In a pattern of [`LowerToLlvm`](crate::LowerToLlvm), this is how an op of your own finds an
/// element. All methods but [`rank`](Self::rank) need a memref that has a rank.
#[derive(Clone, Debug)]
pub struct Descriptor {
    /// The struct.
    pub value: Value,
    /// The type before the conversion.
    pub ty: MemRefType,
    /// What the type of the elements has become.
    pub element: Type,
    /// What `index` has become.
    pub index: Type,
}

impl Descriptor {
    /// Operand `position` of `op`, which is the op that the pattern was given.
    ///
    /// # Panics
    ///
    /// If that was not a memref.
    pub fn of_operand(rewriter: &mut Rewriter<'_>, op: Op, position: usize) -> Self {
        let (value, ty) =
            (op.operand(rewriter, position), rewriter.original_operand_type(position));
        Self::new(rewriter, value, ty)
    }

    /// `value`, which stands for a memref of type `ty`.
    ///
    /// # Panics
    ///
    /// If `ty` is not a memref that can be converted.
    pub fn new(rewriter: &mut Rewriter<'_>, value: Value, ty: Type) -> Self {
        let ty =
            ty.get::<MemRefType>(rewriter).expect("misused API: the type is not a memref").clone();
        let [element, index] = [ty.element, Type::INDEX].map(|ty| {
            rewriter.convert_type(ty).expect("misused API: the memref cannot be converted")
        });
        Descriptor { value, ty, element, index }
    }

    pub(crate) fn indices<'a, 'ir>(&self, builder: &'a mut Builder<'ir>) -> Indices<'a, 'ir> {
        Indices { builder, ty: self.index }
    }

    /// The number of dimensions.
    pub fn rank(&self, builder: &mut Builder<'_>) -> Mixed {
        match &self.ty.shape {
            Some(shape) => Mixed::Static(shape.len() as i64),
            None => field(builder, self.value, &[0]).into(),
        }
    }

    /// The pointer to free, and the one that positions count from.
    pub fn pointers(&self, builder: &mut Builder<'_>) -> [Value; 2] {
        [0, 1].map(|at| field(builder, self.value, &[at]))
    }

    /// The offset, the sizes and the strides; numbers where the type has them.
    pub fn layout(&self, builder: &mut Builder<'_>) -> Layout {
        self.partial_layout(builder, true)
    }

    /// Without `with_sizes`, the sizes are not read, and mean nothing.
    fn partial_layout(&self, builder: &mut Builder<'_>, with_sizes: bool) -> Layout {
        let (cx, rank) = (builder.cx().clone(), self.ty.shape.as_ref().map_or(0, Vec::len));
        let read = |at: usize| match at {
            0 => field(builder, self.value, &[2]).into(),
            _ if at > rank => field(builder, self.value, &[4, (at - 1 - rank) as i64]).into(),
            _ if with_sizes => self.size(builder, at - 1),
            _ => Mixed::Static(0),
        };
        Layout::of_type(&cx, &self.ty, read).expect("misused API: the memref has no rank")
    }

    /// The size of one dimension.
    pub fn size(&self, builder: &mut Builder<'_>, dim: usize) -> Mixed {
        match self.ty.shape.as_ref().expect("misused API: the memref has no rank")[dim] {
            xrcf_core::types::DYNAMIC => field(builder, self.value, &[3, dim as i64]).into(),
            size => size.into(),
        }
    }

    /// The address of the element at `indices`; missing ones are 0. It may be outside the memref.
    pub fn element_pointer(&self, builder: &mut Builder<'_>, indices: &[Value]) -> Value {
        let (layout, aligned) =
            (self.partial_layout(builder, false), field(builder, self.value, &[1]));
        let (indices, mut arithmetic): (Vec<_>, _) =
            (indices.iter().copied().map(Mixed::from).collect(), self.indices(builder));
        // The offset by itself is the same in every round of a loop.
        let first = arithmetic.advance(aligned, self.element, layout.offset);
        let position = arithmetic.position(Mixed::Static(0), &indices, &layout.strides);
        arithmetic.advance(first, self.element, position)
    }

    /// Builds the struct of type `ty` for a memref that has a rank.
    pub fn build(
        builder: &mut Builder<'_>,
        ty: Type,
        pointers: [Value; 2],
        layout: &Layout,
    ) -> Value {
        let index = ty
            .get::<StructType>(builder)
            .expect("misused API: the type is not a descriptor")
            .fields()[2];
        let mut indices = Indices { builder, ty: index };
        let values: Vec<Value> = pointers
            .into_iter()
            .chain(layout.to_list().into_iter().map(|it| indices.value(it)))
            .collect();
        pack(builder, ty, &values)
    }
}
