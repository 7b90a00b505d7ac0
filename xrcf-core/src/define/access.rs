//! What the getters and setters of fields call.
#![allow(missing_docs)]

use std::ops::Range;

use super::AttrKind;
use super::schema::{Arity, OpSchema, Side, sizes_attr, sizes_in};
use crate::attrs::DictionaryAttr;
use crate::constraints::Variables;
use crate::context::{AttrDef, Attribute, Context, Presence, Type};
use crate::ir::{Block, Ir, Op, OpState, Region, Value};

const UNVERIFIED: &str = "misused API: a getter was called on an op that does not verify";

impl Side {
    #[inline]
    pub(crate) fn of(self, ir: &Ir, op: Op) -> &[Value] {
        match self {
            Side::Operands => op.operands(ir),
            Side::Results => op.results(ir),
        }
    }
}

#[inline]
pub(crate) fn field_range(ir: &Ir, op: Op, side: Side, field: usize) -> Range<usize> {
    let fields = OpSchema::of(op.info(ir)).values(side);
    fields.range(ir, op.slots(ir), side.of(ir, op).len(), field)
}

pub fn field_values(ir: &Ir, op: Op, side: Side, field: usize) -> &[Value] {
    side.of(ir, op).get(field_range(ir, op, side, field)).expect(UNVERIFIED)
}

/// The slot with the sizes of the lists in a list of lists.
pub(crate) fn sizes_slot(schema: &OpSchema, field: usize) -> usize {
    match schema.operands.fields[field].arity {
        Arity::Nested(slot) => slot.into(),
        _ => unreachable!("xrcf bug: the field is not a list of lists"),
    }
}

pub fn nested_operands(ir: &Ir, op: Op, field: usize) -> Vec<&[Value]> {
    let mut rest = field_values(ir, op, Side::Operands, field);
    let sizes = sizes_in(ir, op.slot(ir, sizes_slot(OpSchema::of(op.info(ir)), field)));
    sizes.map(|size| rest.split_off(..size as usize).expect(UNVERIFIED)).collect()
}

/// Replaces one size in a slot of sizes.
pub(crate) fn resize(
    ir: &mut Ir,
    op: Op,
    slot: usize,
    index: usize,
    resized: impl Fn(usize) -> usize,
) {
    let sizes = sizes_in(ir, op.slot(ir, slot)).map(|size| size as usize).enumerate();
    let sizes =
        sizes_attr(ir, sizes.map(|(at, size)| if at == index { resized(size) } else { size }));
    op.set_slot(ir, slot, sizes);
}

/// Replaces some of the operands of a field, and keeps the field's size up to date.
pub(crate) fn splice_field(
    ir: &mut Ir,
    op: Op,
    field: usize,
    range: Range<usize>,
    values: &[Value],
) {
    let removed = range.len();
    op.splice_operands(ir, range, values);
    if let Some(slot) = OpSchema::of(op.info(ir)).operands.sizes.filter(|_| removed != values.len())
    {
        resize(ir, op, slot.into(), field, |size| size + values.len() - removed);
    }
}

pub fn set_field_operands(ir: &mut Ir, op: Op, field: usize, values: &[Value]) {
    splice_field(ir, op, field, field_range(ir, op, Side::Operands, field), values);
}

pub fn set_nested_operands(ir: &mut Ir, op: Op, field: usize, lists: &[Vec<Value>]) {
    set_field_operands(ir, op, field, &lists.concat());
    let sizes = sizes_attr(ir, lists.iter().map(Vec::len));
    op.set_slot(ir, sizes_slot(OpSchema::of(op.info(ir)), field), sizes);
}

pub fn types_of(ir: &Ir, values: &[Value]) -> Vec<Type> {
    values.iter().map(|value| value.ty(ir)).collect()
}

pub fn nested_types_of(ir: &Ir, lists: &[&[Value]]) -> Vec<Vec<Type>> {
    lists.iter().map(|values| types_of(ir, values)).collect()
}

#[inline]
pub fn decode<X: AttrKind>(cx: &Context, stored: Option<Attribute>) -> Option<X::Value<'_>> {
    stored.map(|attr| X::decode(cx, attr).expect(UNVERIFIED))
}

#[inline]
pub fn decode_required<X: AttrKind>(cx: &Context, stored: Option<Attribute>) -> X::Value<'_> {
    decode::<X>(cx, stored).expect(UNVERIFIED)
}

#[inline]
pub fn decode_or<'a, X: AttrKind>(
    cx: &'a Context,
    stored: Option<Attribute>,
    default: impl FnOnce(&'a Context) -> X::Value<'a>,
) -> X::Value<'a> {
    decode::<X>(cx, stored).unwrap_or_else(|| default(cx))
}

#[inline]
pub fn fill_slot(cx: &Context, state: &mut OpState, slot: usize, attr: Option<Attribute>) {
    if attr.is_some() {
        state.slots[slot] = state.info.attrs()[slot].to_stored(cx, attr);
    }
}

/// The attribute in a slot, unless that is its default.
#[inline]
pub(crate) fn unless_default(ir: &Ir, op: Op, slot: usize) -> Option<Attribute> {
    let attr = op.slot(ir, slot)?;
    match op.info(ir).attrs()[slot].presence() {
        Presence::OptionalDefault(default) if attr == default(ir) => None,
        _ => Some(attr),
    }
}

/// What the type variables of an op stand for, once its numbers of values have been verified.
#[inline]
pub(crate) fn variables_of<'a>(ir: &'a Ir, op: Op, schema: &OpSchema) -> Variables<'a> {
    let slots = op.slots(ir);
    let mut variables = Variables::new(slots);
    if schema.variables.is_empty() {
        return variables;
    }
    for side in [Side::Operands, Side::Results] {
        let (fields, values) = (schema.values(side), side.of(ir, op));
        for (index, field) in fields.fields.iter().enumerate() {
            let values = &values[fields.range(ir, slots, values.len(), index)];
            field.bind(values.iter().map(|value| value.ty(ir)), &mut variables);
        }
    }
    schema.bind_rest(ir, slots, &mut variables);
    variables
}

impl Region {
    /// Gives an empty region its first block, with the arguments that its op declares for it.
    ///
    /// # Panics
    /// If the region has no op, or has a block already.
    pub fn add_entry_block(self, ir: &mut Ir) -> Block {
        assert!(self.is_empty(ir), "misused API: the region has an entry block already");
        let op = self.parent(ir).expect("misused API: the region is detached");
        let index = op.regions(ir).iter().position(|region| *region == self).unwrap_or_default();
        let declared = op.info(ir).facet::<OpSchema>().and_then(|schema| {
            (schema.region_at(index)?.arguments.as_ref()?.infer)(ir, &variables_of(ir, op, schema))
        });
        let (block, location) = (self.append_block(ir), op.location(ir));
        for ty in declared.unwrap_or_default() {
            block.add_argument(ir, ty, location);
        }
        block
    }
}

impl OpState {
    /// Sets or clears the attribute of this name: in its slot if it is inherent, else in the
    /// dictionary.
    pub fn set_attr(
        &mut self,
        cx: &Context,
        name: impl AsRef<[u8]>,
        attr: impl Into<Option<Attribute>>,
    ) {
        if let Some(slot) = self.info.attr_slot(&name) {
            self.slots[slot] = self.info.attrs()[slot].to_stored(cx, attr.into());
            return;
        }
        let earlier = self.discardable.and_then(|attr| attr.get::<DictionaryAttr>(cx));
        let mut dictionary = earlier.cloned().unwrap_or_default();
        match attr.into() {
            Some(attr) => dictionary.insert(cx, cx.name(name), attr),
            None => dictionary.remove(cx, name),
        };
        self.discardable = (!dictionary.entries().is_empty()).then(|| dictionary.intern(cx));
    }
}
