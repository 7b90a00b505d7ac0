//! Loads and stores of slots.

use xrcf_core::interfaces::{Extent, Part, SlotUse, SlotUser};
use xrcf_core::ir::Mapping;
use xrcf_core::prelude::*;

use super::alignment_at;
use super::bits::Overlay;
use crate::{
    ArrayType, ConstantOp, DataLayout, ExtractElementOp, ExtractValueOp, GEPOp, InsertElementOp,
    InsertValueOp, LoadOp, PoisonOp, StoreOp, StructType, as_vector,
};

/// An aggregate with more is not taken apart.
const MOST_MEMBERS: usize = 64;

const CHECKED: &str = "xrcf bug: an access is promoted that `slot_use` has refused";

fn extent_of(ir: &Ir, op: Op, ty: Type) -> Option<Extent> {
    Some(Extent::Value { offset: 0, size: DataLayout::around(ir, op).store_size(ty)?, ty })
}

/// A copy of `op` that uses `new` for `reference`.
fn redirected(builder: &mut Builder<'_>, op: Op, reference: Value, new: Value) -> Op {
    let mut mapping = Mapping::new();
    mapping.values.insert(reference, new);
    let copy = builder.clone_op(op, &mut mapping);
    // The new pointer has not been through the `launder.invariant.group` that the old one may have.
    copy.remove_attr(builder, "invariantGroup");
    copy
}

/// An element of a vector, or what a struct or an array holds that is neither.
struct Member {
    path: Vec<i64>,
    ty: Type,
    alignment: i64,
}

impl Member {
    /// Those of `ty`, which `op` accesses with the alignment `stated`. A vector that is not cut stays
    /// whole, since a cast can read it as another type.
    fn all(ir: &Ir, op: Op, ty: Type, stated: Option<i64>, is_cut: bool) -> Option<Vec<Member>> {
        let lanes = as_vector(ir, ty).filter(|_| is_cut).map(|vector| (ty, vector.shape[0] as u64));
        let layout = DataLayout::around(ir, op);
        let whole = stated.map(i64::cast_unsigned).or_else(|| layout.alignment(ty))?;
        let count_of = |ty: Type| {
            let fields = ty.get::<StructType>(ir).map(|record| record.fields().len() as u64);
            let lanes = lanes.filter(|lanes| lanes.0 == ty).map(|lanes| lanes.1);
            fields.or(lanes).or_else(|| Some(ty.get::<ArrayType>(ir)?.len))
        };
        count_of(ty)?;
        let (mut pending, mut members, mut seen) = (vec![(Vec::new(), 0, ty)], Vec::new(), 0);
        while let Some((path, offset, ty)) = pending.pop() {
            let Some(count) = count_of(ty) else {
                members.push(Member { path, ty, alignment: alignment_at(whole, offset) as i64 });
                continue;
            };
            seen = usize::try_from(count).ok()?.saturating_add(seen);
            (seen <= MOST_MEMBERS).then_some(())?;
            for index in (0..count as i64).rev() {
                let (start, member) = layout.member(ty, index)?;
                pending.push(([&path[..], &[index]].concat(), offset + start as u64, member));
            }
        }
        Some(members)
    }

    fn address(&self, builder: &mut Builder<'_>, base: Value, whole: Type) -> Value {
        let indices = [0].into_iter().chain(self.path.iter().map(|&index| index as i32));
        GEPOp::create(builder, base, whole, indices).res(builder)
    }

    /// Its position, if `whole` is a vector.
    fn lane(&self, builder: &mut Builder<'_>, whole: Type) -> Option<Value> {
        whole.is_shaped(builder).then(|| ConstantOp::int(builder, Type::I64, self.path[0]))
    }
}

#[attach]
impl SlotUser for LoadOp {
    fn slot_use(self, ir: &Ir, _: Value, ty: Type) -> Option<SlotUse> {
        let own = self.res(ir).ty(ir);
        let fits = own == ty || Overlay::new(ir, *self, own, ty).is_some();
        (fits && !self.volatile(ir)).then_some(SlotUse::Read)
    }

    fn promote(
        self,
        builder: &mut Builder<'_>,
        _: Value,
        ty: Type,
        current: Option<Value>,
    ) -> Option<Value> {
        let (own, mut value) = (self.res(builder).ty(builder), current?);
        if own != ty {
            value = Overlay::new(builder, *self, own, ty).expect(CHECKED).read(builder, value);
        }
        self.replace_all_uses(builder, &[value]);
        None
    }

    fn extent(self, ir: &Ir, _: Value) -> Option<Extent> {
        extent_of(ir, *self, Some(self.res(ir).ty(ir)).filter(|_| !self.volatile(ir))?)
    }

    fn split(self, builder: &mut Builder<'_>, reference: Value, parts: &[Part], _: bool) {
        let value = redirected(builder, *self, reference, parts[0].slot).result(builder, 0);
        self.replace_all_uses(builder, &[value]);
    }

    fn access_members(self, builder: &mut Builder<'_>, is_cut: bool) -> bool {
        let (base, ty) = (self.addr(builder), self.res(builder).ty(builder));
        let Some(members) = Member::all(builder, *self, ty, self.alignment(builder), is_cut) else {
            return false;
        };
        let mut whole = PoisonOp::create(builder, ty);
        for member in members {
            let load = LoadOp::build().addr(member.address(builder, base, ty)).res(member.ty);
            let value = load.alignment(member.alignment).create(builder);
            whole = match member.lane(builder, ty) {
                Some(lane) => InsertElementOp::create(builder, (whole, value, lane)),
                None => InsertValueOp::create(builder, (whole, value, member.path)),
            };
        }
        self.replace_all_uses(builder, &[whole]);
        true
    }
}

#[attach]
impl SlotUser for StoreOp {
    fn slot_use(self, ir: &Ir, reference: Value, ty: Type) -> Option<SlotUse> {
        let value =
            Some(self.value(ir)).filter(|&value| value != reference && !self.volatile(ir))?;
        let is_partial =
            value.ty(ir) != ty && Overlay::new(ir, *self, value.ty(ir), ty)?.is_partial();
        Some(if is_partial { SlotUse::Update } else { SlotUse::Write })
    }

    fn promote(
        self,
        builder: &mut Builder<'_>,
        _: Value,
        ty: Type,
        current: Option<Value>,
    ) -> Option<Value> {
        let value = self.value(builder);
        Some(match value.ty(builder) {
            own if own == ty => value,
            own => {
                Overlay::new(builder, *self, own, ty).expect(CHECKED).write(builder, value, current)
            }
        })
    }

    fn extent(self, ir: &Ir, reference: Value) -> Option<Extent> {
        let value =
            Some(self.value(ir)).filter(|&value| value != reference && !self.volatile(ir))?;
        extent_of(ir, *self, value.ty(ir))
    }

    fn split(self, builder: &mut Builder<'_>, reference: Value, parts: &[Part], _: bool) {
        redirected(builder, *self, reference, parts[0].slot);
    }

    fn access_members(self, builder: &mut Builder<'_>, is_cut: bool) -> bool {
        let (base, whole) = (self.addr(builder), self.value(builder));
        let ty = whole.ty(builder);
        let Some(members) = Member::all(builder, *self, ty, self.alignment(builder), is_cut) else {
            return false;
        };
        for member in members {
            let address = member.address(builder, base, ty);
            let value = match member.lane(builder, ty) {
                Some(lane) => ExtractElementOp::create(builder, (whole, lane)),
                None => ExtractValueOp::create(builder, (whole, member.path)),
            };
            StoreOp::build().value(value).addr(address).alignment(member.alignment).insert(builder);
        }
        true
    }
}
