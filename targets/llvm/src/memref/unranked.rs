//! A memref without a rank: its rank, and a pointer to the descriptor of that rank.

use xrcf_core::prelude::*;
use xrcf_core::shapes::Mixed;
use xrcf_llvm::{self as llvm, StructType};
use xrcf_memref::IndexArithmetic;

use super::descriptor::{Descriptor, descriptor_type, field, pack, pointer_type};
use crate::build::{load, on_stack, store};

/// The descriptor that an unranked memref points to.
pub(super) struct InMemory {
    pub(super) address: Value,
    /// The two pointers and the offset. The sizes and the strides follow the offset.
    header: Type,
}

impl InMemory {
    pub(super) fn of(builder: &mut Builder<'_>, memref: &Descriptor) -> Self {
        let address = field(builder, memref.value, &[1]);
        Self::at(builder, memref, address)
    }

    pub(super) fn at(cx: &Context, memref: &Descriptor, address: Value) -> Self {
        let pointer =
            pointer_type(cx, &memref.ty).expect("xrcf bug: a converted memref has no pointer type");
        InMemory {
            address,
            header: StructType::literal([pointer, pointer, memref.index]).intern(cx),
        }
    }

    /// A stack slot for the descriptor of `memref`, if that has `rank`.
    pub(super) fn on_stack(builder: &mut Builder<'_>, memref: &Descriptor, rank: Mixed) -> Self {
        let bytes = size_in_bytes(builder, memref, rank);
        let slot = on_stack(builder, Type::I8, bytes);
        slot.set_alignment(builder, 16);
        Self::at(builder, memref, slot.res(builder))
    }

    /// The address of a pointer, for 0 and 1, or of the offset, for 2.
    fn member(&self, builder: &mut Builder<'_>, at: i32) -> Value {
        llvm::GEPOp::create(builder, self.address, self.header, [0, at]).res(builder)
    }

    pub(super) fn pointers(&self, builder: &mut Builder<'_>) -> [Value; 2] {
        let ty =
            self.header.get::<StructType>(builder).map_or(Type::NONE, |header| header.fields()[0]);
        [0, 1].map(|at| {
            let address = self.member(builder, at);
            load(builder, address, ty)
        })
    }

    pub(super) fn set_pointers(&self, builder: &mut Builder<'_>, pointers: [Value; 2]) {
        for (pointer, at) in pointers.into_iter().zip(0..) {
            let address = self.member(builder, at);
            store(builder, pointer, address);
        }
    }

    /// The address of the offset, the sizes and the strides, which are one array.
    pub(super) fn numbers(&self, builder: &mut Builder<'_>) -> Value {
        self.member(builder, 2)
    }

    /// The unranked memref of type `ty` that points here.
    pub(super) fn to_value(&self, builder: &mut Builder<'_>, ty: Type, rank: Value) -> Value {
        pack(builder, ty, &[rank, self.address])
    }
}

/// How many numbers a descriptor of `rank` has.
pub(super) fn number_count(builder: &mut Builder<'_>, memref: &Descriptor, rank: Mixed) -> Mixed {
    memref.indices(builder).position(Mixed::Static(1), &[rank], &[Mixed::Static(2)])
}

/// The size of the descriptor of `memref`, if that has `rank`.
pub(super) fn size_in_bytes(builder: &mut Builder<'_>, memref: &Descriptor, rank: Mixed) -> Value {
    let header = InMemory::at(builder, memref, memref.value).header;
    let mut indices = memref.indices(builder);
    let count = indices.mul(rank, Mixed::Static(2));
    let parts = [indices.bytes(header, 1), indices.bytes(memref.index, count)];
    let sum = indices.add(parts[0].into(), parts[1].into());
    indices.value(sum)
}

impl Descriptor {
    /// The two pointers, also of a memref without a rank.
    pub(super) fn any_pointers(&self, builder: &mut Builder<'_>) -> [Value; 2] {
        match self.ty.shape {
            Some(_) => self.pointers(builder),
            None => InMemory::of(builder, self).pointers(builder),
        }
    }

    /// The same memref with a type of that rank that says nothing more, unless it has a rank already.
    pub(super) fn with_rank(self, rewriter: &mut Rewriter<'_>, rank: usize) -> Self {
        if self.ty.shape.is_some() {
            return self;
        }
        let unknown = vec![xrcf_core::types::DYNAMIC; rank];
        let layout = xrcf_core::attrs::StridedLayoutAttr {
            offset: xrcf_core::types::DYNAMIC,
            strides: unknown.clone(),
        };
        let ty = xrcf_core::types::MemRefType { shape: Some(unknown), ..self.ty }
            .with_strided_layout(rewriter, layout);
        let converted = descriptor_type(rewriter.type_converter(), rewriter, &ty);
        let address = field(rewriter, self.value, &[1]);
        let value = load(
            rewriter,
            address,
            converted.expect("xrcf bug: a rank made a memref unconvertible"),
        );
        Descriptor { value, ty, ..self }
    }
}
