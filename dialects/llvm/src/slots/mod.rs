//! What `sroa` and `mem2reg` need to know of the ops that touch an `llvm.alloca`. Sizes are bytes.

mod access;
mod bits;
mod blocks;
mod debug;

use xrcf_core::for_ops;
use xrcf_core::interfaces::{Extent, Part, SlotAllocation, SlotUse, SlotUser, ViewLike};
use xrcf_core::prelude::*;
use xrcf_core::types::VectorType;

use crate::{
    AddrSpaceCastOp, AllocaOp, ArrayType, BitcastOp, ConstantOp, DataLayout, DbgDeclareOp,
    DbgValueOp, GEPOp, GepIndex, LaunderInvariantGroupOp, LifetimeEndOp, LifetimeStartOp, LoadOp,
    MemcpyInlineOp, MemcpyOp, MemmoveOp, MemsetInlineOp, MemsetOp, PointerType, StoreOp,
    StripInvariantGroupOp, StructType, UndefOp, element_of, is_outwardly_compatible,
};

/// A part that is only copied is a vector of bytes up to this size, so that it can become a value.
const MOST_BYTES_IN_A_VALUE: u64 = 32;

pub(crate) fn register(registry: &mut Registry) {
    macro_rules! attach {
        ($interface:ident: $($op:ident),*) => { $(registry.attach::<dyn $interface, $op>();)* };
    }
    attach!(SlotAllocation: AllocaOp);
    attach!(SlotUser: LoadOp, StoreOp, GEPOp, LifetimeStartOp, LifetimeEndOp);
    attach!(SlotUser: MemcpyOp, MemmoveOp, MemcpyInlineOp, MemsetOp, MemsetInlineOp);
    attach!(SlotUser: DbgDeclareOp, DbgValueOp);
    attach!(SlotUser: BitcastOp, AddrSpaceCastOp, LaunderInvariantGroupOp, StripInvariantGroupOp);
    attach!(ViewLike: GEPOp, AddrSpaceCastOp, LaunderInvariantGroupOp, StripInvariantGroupOp);
}

/// What is sure of an address that is `offset` bytes past one with this `alignment`.
fn alignment_at(alignment: u64, offset: u64) -> u64 {
    1 << (alignment | offset).trailing_zeros().min(32)
}

#[attach]
impl SlotAllocation for AllocaOp {
    fn slot_type(self, ir: &Ir) -> Option<Type> {
        let is_single = self.array_size(ir).constant_int(ir)?.is_one() && !self.inalloca(ir);
        // An `alloca` takes any type, even one that no value of this dialect can have.
        Some(self.elem_type(ir)).filter(|&ty| is_single && is_outwardly_compatible(ir, ty))
    }

    fn initial_value(self, builder: &mut Builder<'_>) -> Value {
        UndefOp::create(builder, self.elem_type(builder))
    }

    fn splittable_size(self, ir: &Ir) -> Option<u64> {
        let (ty, count) = (self.elem_type(ir), self.array_size(ir).constant_int(ir)?.to_u64()?);
        let has_members = count > 1 || ty.is::<StructType>(ir) || element_of(ir, ty).is_some();
        let layout = (has_members && !self.inalloca(ir)).then(|| DataLayout::around(ir, *self))?;
        if count == 1 { layout.store_size(ty) } else { layout.size(ty)?.checked_mul(count) }
    }

    fn allocate_part(self, builder: &mut Builder<'_>, part: &Part, ty: Option<Type>) -> Value {
        let ty = ty.unwrap_or_else(|| match part.size {
            ..=MOST_BYTES_IN_A_VALUE => {
                VectorType::new([part.size as i64], Type::I8).intern(builder)
            }
            len => ArrayType { len, element: Type::I8 }.intern(builder),
        });
        // The accesses keep what they claim about their alignment.
        let layout = DataLayout::around(builder, *self);
        let whole = Some(self.alignment(builder).cast_unsigned());
        let whole = whole.max(layout.alignment(self.elem_type(builder))).unwrap_or(0).max(1);
        let alignment = Some(alignment_at(whole, part.offset)).max(layout.alignment(ty));
        let mut count = self.array_size(builder);
        if self.slot_type(builder).is_none() {
            let ty = count.ty(builder);
            count = ConstantOp::int(builder, ty, 1);
        }
        let op =
            AllocaOp::build().array_size(count).elem_type(ty).res(self.res(builder).ty(builder));
        op.alignment(alignment.map(u64::cast_signed)).create(builder)
    }
}

fn constant_indices(ir: &Ir, op: GEPOp) -> impl Iterator<Item = Option<i64>> {
    op.indices(ir).into_iter().map(move |index| match index {
        GepIndex::Constant(index) => Some(index.into()),
        GepIndex::Dynamic(value) => value.constant_int(ir)?.to_i64(),
    })
}

#[attach]
impl SlotUser for GEPOp {
    fn slot_use(self, ir: &Ir, _: Value, _: Type) -> Option<SlotUse> {
        let stays = constant_indices(ir, self).all(|index| index == Some(0));
        (stays && self.res(ir).ty(ir).is::<PointerType>(ir)).then_some(SlotUse::Alias)
    }

    fn extent(self, ir: &Ir, _: Value) -> Option<Extent> {
        self.res(ir).ty(ir).get::<PointerType>(ir)?;
        let (layout, mut indices) = (DataLayout::around(ir, *self), constant_indices(ir, self));
        let mut ty = self.elem_type(ir);
        let mut offset = match indices.next().unwrap_or(Some(0))? {
            0 => 0,
            index => index.checked_mul(layout.size(ty)?.try_into().ok()?)?,
        };
        for index in indices {
            let (start, member) = layout.member(ty, index?)?;
            (offset, ty) = (offset.checked_add(start)?, member);
        }
        Some(Extent::Offset(offset))
    }
}

#[attach]
impl ViewLike for GEPOp {}

#[for_ops(BitcastOp, AddrSpaceCastOp, LaunderInvariantGroupOp, StripInvariantGroupOp)]
#[attach]
impl SlotUser for _ {
    fn slot_use(self, _: &Ir, _: Value, _: Type) -> Option<SlotUse> {
        Some(SlotUse::Alias)
    }

    /// A part has the address space of the whole.
    fn extent(self, ir: &Ir, reference: Value) -> Option<Extent> {
        (self.res(ir).ty(ir) == reference.ty(ir)).then_some(Extent::Offset(0))
    }
}

#[for_ops(AddrSpaceCastOp, LaunderInvariantGroupOp, StripInvariantGroupOp)]
#[attach]
impl ViewLike for _ {}

#[for_ops(LifetimeStartOp, LifetimeEndOp)]
#[attach]
impl SlotUser for _ {
    fn slot_use(self, _: &Ir, _: Value, _: Type) -> Option<SlotUse> {
        Some(SlotUse::Mark)
    }

    fn extent(self, _: &Ir, _: Value) -> Option<Extent> {
        Some(Extent::Whole)
    }

    fn split(self, builder: &mut Builder<'_>, _: Value, parts: &[Part], _: bool) {
        parts.iter().for_each(|part| _ = Self::create(builder, part.slot));
    }
}
