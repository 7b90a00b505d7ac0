//! Lets `sroa` split stack buffers into elements, and `mem2reg` turn those into values.

use xrcf_core::interfaces::{Extent, Part, SlotAllocation, SlotUse, SlotUser};
use xrcf_core::prelude::*;
use xrcf_core::types::MemRefType;

use crate::ops::*;

impl SlotAllocation for AllocaOp {
    fn slot_type(self, ir: &Ir) -> Option<Type> {
        let ty = self.memref(ir).ty(ir);
        (ty.element_count(ir) == Some(1)).then(|| ty.element_or_self(ir))
    }

    fn initial_value(self, builder: &mut Builder<'_>) -> Value {
        // Unlike poison, a zero is safe to branch on, as whatever the stack held would be.
        match type_of(builder, self.memref(builder)).element {
            ty if ty.is_index() || ty.is_signless_integer() => {
                xrcf_arith::ConstantOp::int(builder, ty, 0)
            }
            ty if ty.as_float().is_some() => xrcf_arith::ConstantOp::float(builder, ty, 0.0),
            ty => xrcf_ub::PoisonOp::build().result(ty).insert(builder).result(builder),
        }
    }

    fn splittable_size(self, ir: &Ir) -> Option<u64> {
        let memref = self.memref(ir);
        // In another layout, two indices may be one element.
        memref
            .ty(ir)
            .element_count(ir)
            .filter(|count| *count > 1 && type_of(ir, memref).layout.is_none())
    }

    fn allocate_part(self, builder: &mut Builder<'_>, _: &Part, _: Option<Type>) -> Value {
        let ty = MemRefType { shape: Some(Vec::new()), ..*type_of(builder, self.memref(builder)) };
        let ty = ty.intern(builder);
        AllocaOp::of(builder, ty, &[])
    }
}

/// The element at `indices`, if they are constants within the shape.
fn element_at(ir: &Ir, memref: Value, indices: &[Value]) -> Option<Extent> {
    let indices = indices.iter().map(|index| index.constant_i64(ir));
    let offset = xrcf_core::shapes::linear_index(shape_of(ir, memref), indices);
    Some(Extent::Value { offset: offset?, size: 1, ty: type_of(ir, memref).element })
}

impl SlotUser for LoadOp {
    fn slot_use(self, _: &Ir, _: Value, _: Type) -> Option<SlotUse> {
        Some(SlotUse::Read)
    }

    fn extent(self, ir: &Ir, memref: Value) -> Option<Extent> {
        element_at(ir, memref, self.indices(ir))
    }

    fn split(self, builder: &mut Builder<'_>, _: Value, parts: &[Part], _: bool) {
        let value = LoadOp::build().memref(parts[0].slot).insert(builder).result(builder);
        self.replace_all_uses(builder, &[value]);
    }
}

impl SlotUser for StoreOp {
    fn slot_use(self, ir: &Ir, memref: Value, _: Type) -> Option<SlotUse> {
        (self.value(ir) != memref).then_some(SlotUse::Write)
    }

    fn extent(self, ir: &Ir, memref: Value) -> Option<Extent> {
        element_at(ir, self.memref(ir), self.indices(ir)).filter(|_| self.value(ir) != memref)
    }

    fn split(self, builder: &mut Builder<'_>, _: Value, parts: &[Part], _: bool) {
        StoreOp::build().value(self.value(builder)).memref(parts[0].slot).insert(builder);
    }
}
