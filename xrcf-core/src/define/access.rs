//! What the getters and setters of fields call.
#![allow(missing_docs)]

use std::convert::Infallible;
use std::ops::Range;

use super::AttrKind;
use super::schema::{Arity, OpSchema, Side, ValueFields, sizes_attr, sizes_in};
use crate::attrs::DictionaryAttr;
use crate::constraints::Variables;
use crate::context::{AttrDef, AttrSlot, Attribute, Context, Presence, Type};
use crate::ir::{Block, Ir, Op, OpState, OpView, Region, Value};

const UNVERIFIED: &str = "misused API: a getter was called on an op that does not verify";

/// The operands or the results of `op`.
#[inline]
pub(crate) fn values_on(ir: &Ir, op: Op, side: Side) -> &[Value] {
    match side {
        Side::Operands => op.operands(ir),
        Side::Results => op.results(ir),
    }
}

#[inline]
pub(crate) fn field_range(ir: &Ir, op: Op, side: Side, field: usize) -> Range<usize> {
    locate(ir, op, side, field).1
}

/// All values on one side, and where a field is among them.
#[inline(always)]
fn locate(ir: &Ir, op: Op, side: Side, field: usize) -> (&[Value], Range<usize>) {
    let view = op.view(ir);
    locate_in(ir, &view, OpSchema::of(view.info()), side, field)
}

#[inline(always)]
pub(crate) fn locate_in<'a>(
    cx: &Context,
    view: &OpView<'a>,
    schema: &OpSchema,
    side: Side,
    field: usize,
) -> (&'a [Value], Range<usize>) {
    let fields = schema.values(side);
    let all = if side == Side::Operands { view.operands() } else { view.results() };
    // If all lists are empty, as those of most branches are, their sizes need not be read.
    if fields.sizes.is_none() || all.len() == fields.count().0 {
        return (all, fields.even_range(all.len(), field));
    }
    (all, fields.range(fields.stored_sizes(cx, view.attributes().0), all.len(), field))
}

pub fn field_values(ir: &Ir, op: Op, side: Side, field: usize) -> &[Value] {
    let (all, range) = locate(ir, op, side, field);
    all.get(range).expect(UNVERIFIED)
}

/// The values of the only field that varies, which has this many fields `before` and `after` it.
#[inline]
pub fn values_between(all: &[Value], before: usize, after: usize) -> &[Value] {
    all.get(before..all.len().wrapping_sub(after)).expect(UNVERIFIED)
}

/// The slot with the sizes of the lists in a list of lists.
pub(crate) fn sizes_slot(schema: &OpSchema, field: usize) -> usize {
    match schema.operands.fields[field].arity {
        Arity::Nested(slot) => slot.into(),
        _ => unreachable!("xrcf bug: the field is not a list of lists"),
    }
}

pub fn nested_operands(ir: &Ir, op: Op, field: usize) -> Vec<&[Value]> {
    let sizes = sizes_in(ir, op.slot(ir, sizes_slot(OpSchema::of(op.info(ir)), field)));
    if sizes.len() == 0 {
        return Vec::new();
    }
    let mut rest = field_values(ir, op, Side::Operands, field);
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
    let range = field_range(ir, op, Side::Operands, field);
    assert!(
        range.len() == values.len() || OpSchema::of(op.info(ir)).operands.has_free_sizes(),
        "misused API: the lists of an `equal_variadics` op change length together; use `set_operands`"
    );
    splice_field(ir, op, field, range, values);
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
pub(crate) fn unless_default(
    cx: &Context,
    slot: &AttrSlot,
    stored: Option<Attribute>,
) -> Option<Attribute> {
    let attr = stored?;
    match slot.presence() {
        Presence::OptionalDefault(default) if attr == default(cx) => None,
        _ => Some(attr),
    }
}

/// What the type variables of an op stand for, once its numbers of values have been verified.
#[inline]
pub(crate) fn variables_of<'a>(ir: &'a Ir, op: Op, schema: &OpSchema) -> Variables<'a> {
    // An op whose results are inferred has none at first.
    let view = op.view(ir);
    let is_pending = schema.inference.is_some() && view.results().is_empty();
    let mut variables = Variables::of(ir, view.info(), view.attributes().0);
    bind_variables(ir, &view, schema, !is_pending, &mut variables);
    variables
}

/// Binds them to the types of the operands, of the results if it says so, and in the attributes.
#[inline(always)]
pub(crate) fn bind_variables(
    cx: &Context,
    op: &OpView<'_>,
    schema: &OpSchema,
    with_results: bool,
    variables: &mut Variables,
) {
    if schema.variables.is_empty() {
        return;
    }
    bind_fields(cx, op, &schema.operands, op.operands(), variables);
    if with_results {
        bind_fields(cx, op, &schema.results, op.results(), variables);
    }
    schema.bind_rest(cx, variables);
}

#[inline(always)]
fn bind_fields(
    cx: &Context,
    op: &OpView<'_>,
    fields: &ValueFields,
    all: &[Value],
    variables: &mut Variables,
) {
    let Ok(()) = fields.try_for_each(
        cx,
        variables.slots(),
        all,
        #[inline(always)]
        |field, values| {
            field.bind(values.iter().map(|&value| op.type_of(value)), variables);
            Ok::<(), Infallible>(())
        },
    );
}

impl Op {
    /// Adds `value` to the last of its operand fields, which has to be a list.
    pub fn push_operand(self, ir: &mut Ir, value: Value) {
        self.extend_operands(ir, &[value]);
    }

    /// As [`push_operand`](Self::push_operand), for several values in one step.
    pub fn extend_operands(self, ir: &mut Ir, values: &[Value]) {
        let end = self.operands(ir).len();
        match self.info(ir).extension::<OpSchema>().map(|schema| schema.operands.fields.len()) {
            Some(fields @ 1..) => splice_field(ir, self, fields - 1, end..end, values),
            _ => self.splice_operands(ir, end..end, values),
        }
    }

    /// Puts what `replace` appends in the place of each operand, and keeps the sizes of its fields
    /// right. Only an operand in a list may become none or several.
    pub fn flat_map_operands(
        self,
        ir: &mut Ir,
        mut replace: impl FnMut(&mut Ir, usize, &mut Vec<Value>),
    ) {
        let (mut operands, mut ends) = (Vec::new(), vec![0]);
        for index in 0..self.operands(ir).len() {
            replace(ir, index, &mut operands);
            ends.push(operands.len());
        }
        if let Some(fields) = self.info(ir).extension::<OpSchema>().map(|schema| &schema.operands) {
            let nested = fields.fields.iter().enumerate().filter_map(|(index, field)| {
                let Arity::Nested(slot) = field.arity else { return None };
                Some((slot, field_range(ir, self, Side::Operands, index).start))
            });
            for (slot, mut start) in
                nested.chain(fields.sizes.map(|it| (it, 0))).collect::<Vec<_>>()
            {
                let sizes = sizes_in(ir, self.slot(ir, slot.into())).map(|size| {
                    start += size as usize;
                    ends[start] - ends[start - size as usize]
                });
                let sizes = sizes_attr(ir, sizes);
                self.set_slot(ir, slot.into(), sizes);
            }
        }
        self.set_operands(ir, &operands);
    }

    /// Erases each operand whose index `erase` accepts, and keeps the sizes of its fields right.
    pub fn erase_operands(self, ir: &mut Ir, mut erase: impl FnMut(usize) -> bool) {
        self.flat_map_operands(ir, |ir, index, kept| {
            kept.extend((!erase(index)).then(|| self.operand(ir, index)));
        });
    }

    /// Erases each result whose index `erase` accepts, and keeps the sizes of its fields right. They
    /// must be unused.
    #[track_caller]
    pub fn erase_results(self, ir: &mut Ir, mut erase: impl FnMut(usize) -> bool) {
        let Some(slot) = self.info(ir).extension::<OpSchema>().and_then(|it| it.results.sizes)
        else {
            return self.erase_result_values(ir, erase);
        };
        let erased: Vec<bool> = (0..self.results(ir).len()).map(&mut erase).collect();
        let mut rest = erased.iter();
        let kept = |size: i64| rest.by_ref().take(size as usize).filter(|&&it| !it).count();
        let sizes = sizes_attr(ir, sizes_in(ir, self.slot(ir, slot.into())).map(kept));
        self.set_slot(ir, slot.into(), sizes);
        self.erase_result_values(ir, |index| erased[index]);
    }

    /// Puts copies of each dictionary of the array `name`, such as `arg_attrs`, in its place: as many
    /// as `count` says for its index.
    pub(crate) fn repeat_dictionaries(
        self,
        ir: &mut Ir,
        name: &str,
        count: impl Fn(usize) -> usize,
    ) {
        let Some(all) = self.attr(ir, name).and_then(|attr| attr.as_array(ir)) else { return };
        let copies =
            all.iter().enumerate().flat_map(|(at, &it)| std::iter::repeat_n(it, count(at)));
        let copies: Vec<Attribute> = copies.collect();
        match copies.iter().all(|it| it.get(ir).is_some_and(DictionaryAttr::is_empty)) {
            true => _ = self.remove_attr(ir, name),
            false => self.set_attr(ir, name, Attribute::array(ir, copies)),
        }
    }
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
        let declared = op.info(ir).extension::<OpSchema>().and_then(|schema| {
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
