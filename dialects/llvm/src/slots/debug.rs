//! Keeps the variables of the source visible when their slots are split or promoted.

use xrcf_core::interfaces::{Extent, Part, SlotUse, SlotUser};
use xrcf_core::prelude::*;

use crate::metadata::{
    DiExpressionAttr, DiLocalVariableAttr, DiOperation, DwarfOperation, size_in_bits,
};
use crate::{DbgDeclareOp, DbgValueOp, LandingpadOp, PoisonOp};

const FRAGMENT: &str = "DW_OP_LLVM_fragment";
const DEREF: &str = "DW_OP_deref";

/// What a debug record says.
struct Record {
    variable: Attribute,
    /// The steps of its expression, before the fragment.
    steps: Vec<DiOperation>,
    /// The first bit of the variable that it is about, and how many.
    fragment: Option<[u64; 2]>,
}

impl Record {
    fn of(ir: &Ir, op: Op) -> Option<Self> {
        let expression = op.attr(ir, "locationExpr").and_then(|it| it.get::<DiExpressionAttr>(ir));
        let mut steps = expression.map(|it| it.operations.clone()).unwrap_or_default();
        let fragment = match steps.pop_if(|step| step.opcode.name() == FRAGMENT) {
            Some(step) => Some(step.arguments.try_into().ok()?),
            None => None,
        };
        Some(Record { variable: op.attr(ir, "varInfo")?, steps, fragment })
    }

    fn has_steps(&self, names: &[&str]) -> bool {
        self.steps.iter().map(|step| step.opcode.name()).eq(names.iter().copied())
    }

    fn variable_bits(&self, cx: &Context) -> Option<u64> {
        size_in_bits(cx, self.variable.get::<DiLocalVariableAttr>(cx)?.ty?)
    }

    /// The record about `part`, unless that lies past the end of the variable.
    fn for_part(&self, cx: &Context, part: &Part, is_whole: bool) -> Option<Self> {
        let whole = self.variable_bits(cx);
        let [start, length] = self.fragment.unwrap_or([0, whole.unwrap_or(u64::MAX)]);
        let offset = part.offset.checked_mul(8).filter(|&offset| offset < length)?;
        let size = part.size.saturating_mul(8).min(length - offset);
        // LLVM refuses a fragment that is all of its variable.
        let fragment = match is_whole || Some(size) == whole {
            true => self.fragment,
            false => Some([start.checked_add(offset)?, size]),
        };
        Some(Record { variable: self.variable, steps: self.steps.clone(), fragment })
    }

    fn insert<Kind: OpDef>(&self, builder: &mut Builder<'_>, operand: Value) {
        let fragment = self.fragment.zip(DwarfOperation::from_name(FRAGMENT));
        let fragment =
            fragment.map(|(bits, opcode)| DiOperation { opcode, arguments: bits.into() });
        let operations: Vec<_> = self.steps.iter().cloned().chain(fragment).collect();
        let mut state = builder.state(Kind::info());
        state.operands.push(operand);
        state.set_attr(builder, "varInfo", self.variable);
        state.set_attr(builder, "locationExpr", DiExpressionAttr { operations }.intern(builder));
        builder.create(&state);
    }

    /// Says that the variable's value is no longer known, so that no older one is shown.
    fn give_up(self, builder: &mut Builder<'_>, ty: Type) {
        let poison = PoisonOp::create(builder, ty);
        Record { steps: Vec::new(), ..self }.insert::<DbgValueOp>(builder, poison);
    }
}

#[attach]
impl SlotUser for DbgDeclareOp {
    fn slot_use(self, _: &Ir, _: Value, _: Type) -> Option<SlotUse> {
        Some(SlotUse::Observe)
    }

    fn observe(self, builder: &mut Builder<'_>, value: Value) {
        // Other steps compute with the slot's address, which there no longer is.
        let record =
            Record::of(builder, *self).filter(|it| it.has_steps(&[]) || it.has_steps(&[DEREF]));
        if let InsertPoint::Start(block) = builder.point()
            && let Some(first) = block.first_op(builder).filter(|op| op.is::<LandingpadOp>(builder))
        {
            builder.set_point(InsertPoint::After(first));
        }
        record.inspect(|record| record.insert::<DbgValueOp>(builder, value));
    }

    fn extent(self, _: &Ir, _: Value) -> Option<Extent> {
        Some(Extent::Whole)
    }

    fn split(self, builder: &mut Builder<'_>, _: Value, parts: &[Part], is_whole: bool) {
        let Some(record) = Record::of(builder, *self).filter(|it| is_whole || it.has_steps(&[]))
        else {
            return;
        };
        for part in parts {
            if let Some(record) = record.for_part(builder, part, is_whole) {
                record.insert::<DbgDeclareOp>(builder, part.slot);
            }
        }
    }
}

/// The variable is the slot's address, or after a `DW_OP_deref` what the slot holds.
#[attach]
impl SlotUser for DbgValueOp {
    fn slot_use(self, _: &Ir, _: Value, _: Type) -> Option<SlotUse> {
        Some(SlotUse::Read)
    }

    fn promote(
        self,
        builder: &mut Builder<'_>,
        reference: Value,
        _: Type,
        current: Option<Value>,
    ) -> Option<Value> {
        let (record, ty) = (Record::of(builder, *self)?, reference.ty(builder));
        match record.has_steps(&[DEREF]) {
            true => Record { steps: Vec::new(), ..record }.insert::<DbgValueOp>(builder, current?),
            false => record.give_up(builder, ty),
        }
        None
    }

    fn extent(self, _: &Ir, _: Value) -> Option<Extent> {
        Some(Extent::Whole)
    }

    fn split(self, builder: &mut Builder<'_>, reference: Value, parts: &[Part], is_whole: bool) {
        let (Some(record), ty) = (Record::of(builder, *self), reference.ty(builder)) else {
            return;
        };
        if !record.has_steps(&[DEREF]) {
            return record.give_up(builder, ty);
        }
        for part in parts {
            if let Some(record) = record.for_part(builder, part, is_whole) {
                record.insert::<DbgValueOp>(builder, part.slot);
            }
        }
    }
}
