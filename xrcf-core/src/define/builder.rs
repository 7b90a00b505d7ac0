//! The untyped half of every builder: it gathers fields, infers result types and creates the op.
#![allow(missing_docs)]

use std::borrow::Borrow;
use std::marker::PhantomData;

use smallvec::SmallVec;

use super::OpDef;
use super::access::{fill_slot, sizes_slot};
use super::fields::{unequal_lists, verify_fields};
use super::messages::quoted;
use super::schema::{Arity, OpSchema, Side, sizes_attr};
use crate::constraints::Variables;
use crate::context::{Attribute, Context, Location, OpInfo, Type};
use crate::diagnostic::{Diagnostic, Result};
use crate::ir::Segments;
use crate::ir::{Block, Builder, Op, OpState, Value};

/// The state of a field that the builder has been given.
pub enum Given {}

/// The state of a required field that it has not been given yet.
pub enum Missing {}

/// Chooses the state that a result starts in: as good as given if its type can be inferred.
pub struct Inferred<const IS_INFERRED: bool>(PhantomData<()>);

pub trait Start {
    type State;
}

impl Start for Inferred<true> {
    type State = Given;
}

impl Start for Inferred<false> {
    type State = Missing;
}

/// The form of `OpDef::create` that takes every result type that may be needed.
pub enum WithTypes {}

/// The form that leaves them to be inferred.
pub enum WithoutTypes {}

/// An attribute cannot be interned until `insert` brings the context.
type Deferred<'a> = Box<dyn FnOnce(&Context, &mut OpState) + 'a>;

pub struct PendingOp<'a> {
    info: &'static OpInfo,
    location: Option<Location>,
    operands: Segments<Value>,
    result_types: Segments<Type>,
    successors: Segments<Block>,
    attrs: SmallVec<[Deferred<'a>; 2]>,
    listed_regions: usize,
}

fn copies<T: Copy>(items: impl IntoIterator<Item: Borrow<T>>) -> impl Iterator<Item = T> {
    items.into_iter().map(|item| *item.borrow())
}

impl<'a> PendingOp<'a> {
    #[inline]
    pub fn new(info: &'static OpInfo) -> Self {
        Self {
            info,
            location: None,
            operands: Segments::default(),
            result_types: Segments::default(),
            successors: Segments::default(),
            attrs: SmallVec::new(),
            listed_regions: 0,
        }
    }

    #[inline]
    pub fn at(&mut self, location: Location) {
        self.location = Some(location);
    }

    #[inline]
    pub fn operands(&mut self, field: usize, values: impl IntoIterator<Item: Borrow<Value>>) {
        self.operands.set(Some(field), copies(values));
    }

    #[inline]
    pub fn operand(&mut self, field: usize, value: Value) {
        self.operands.set(Some(field), [value]);
    }

    #[inline]
    pub fn result_type(&mut self, field: usize, ty: Type) {
        self.result_types.set(Some(field), [ty]);
    }

    pub fn successor(&mut self, field: usize, block: Block) {
        self.successors.set(Some(field), [block]);
    }

    pub fn nested_operands(
        &mut self,
        field: usize,
        lists: impl IntoIterator<Item: AsRef<[Value]>>,
    ) {
        let mut sizes = Vec::new();
        for list in lists {
            sizes.push(list.as_ref().len());
            self.operands.items.extend_from_slice(list.as_ref());
        }
        self.operands.close(Some(field));
        self.attr(sizes_slot(OpSchema::of(self.info), field), |cx| sizes_attr(cx, sizes));
    }

    #[inline]
    pub fn result_types(&mut self, field: usize, types: impl IntoIterator<Item: Borrow<Type>>) {
        self.result_types.set(Some(field), copies(types));
    }

    pub fn successors(&mut self, field: usize, blocks: impl IntoIterator<Item: Borrow<Block>>) {
        self.successors.set(Some(field), copies(blocks));
    }

    pub fn region_count(&mut self, count: usize) {
        self.listed_regions = count;
    }

    pub fn attr(&mut self, slot: usize, make: impl FnOnce(&Context) -> Option<Attribute> + 'a) {
        self.attrs.push(Box::new(move |cx, state| {
            state.slots[slot] = None;
            fill_slot(cx, state, slot, make(cx));
        }));
    }

    pub fn named_attr(&mut self, name: &'a str, value: Attribute) {
        if let Some(slot) = self.info.attr_slot(name) {
            return self.attr(slot, move |_| Some(value));
        }
        self.attrs.push(Box::new(move |cx, state| state.set_attr(cx, name, value)));
    }

    #[track_caller]
    pub fn insert(self, builder: &mut Builder<'_>) -> Op {
        match self.create(builder) {
            Ok(op) => op,
            Err(error) => panic!("misused API: {error}; `try_insert` reports this as an error"),
        }
    }

    #[track_caller]
    pub fn insert_for_value(self, builder: &mut Builder<'_>) -> Value {
        self.insert(builder).result(builder, 0)
    }

    #[inline]
    #[track_caller]
    pub fn insert_for_op<O: OpDef>(self, builder: &mut Builder<'_>) -> O {
        O::from_op_unchecked(self.insert(builder))
    }

    #[inline]
    pub fn try_insert_as<O: OpDef>(self, builder: &mut Builder<'_>) -> Result<O> {
        self.try_insert(builder).map(O::from_op_unchecked)
    }

    #[inline]
    pub fn create_as<O: OpDef>(self, builder: &mut Builder<'_>) -> Result<O> {
        self.create(builder).map(O::from_op_unchecked)
    }

    pub fn try_insert(self, builder: &mut Builder<'_>) -> Result<Op> {
        let op = self.create(builder)?;
        verify_fields(builder, op).map(|()| op).inspect_err(|_| builder.erase_op(op))
    }

    pub fn create(mut self, builder: &mut Builder<'_>) -> Result<Op> {
        let schema = OpSchema::of(self.info);
        let mut state = OpState::new(self.info, self.location.unwrap_or(builder.location()));
        for set in self.attrs.drain(..) {
            set(builder, &mut state);
        }
        for field in 0..schema.operands.fields.len() {
            state.operands.extend_from_slice(self.operands.of(field));
        }
        if !schema.operands.can_hold(|field| self.operands.of(field).len()) {
            return Err(self.unequal(builder, &state, Side::Operands));
        }
        schema
            .operands
            .store_sizes(builder, &mut state.slots, |field| self.operands.of(field).len());
        let is_given = |field: usize| self.result_types.get(Some(field)).is_some();
        let asks_op = schema.inference.is_some() && !(0..schema.results.fields.len()).all(is_given);
        if !asks_op {
            self.infer_results(builder, schema, &mut state)?;
        }
        for field in 0..schema.successors.len() {
            state.successors.extend_from_slice(self.successors.of(field));
        }
        for _ in 0..schema.region_count().0 + self.listed_regions {
            state.regions.push(builder.new_region(self.info));
        }
        let op = builder.create(&state);
        for (index, region) in state.regions.iter().enumerate() {
            if schema.region_at(index).is_some_and(|field| field.blocks.0 > 0) {
                region.add_entry_block(builder);
            }
        }
        // The types may follow from regions that are still empty; `update_results` adds them later.
        if asks_op
            && let Err(error) = super::inference::add_results(builder, op, &self.result_types)
            && state.regions.is_empty()
        {
            builder.erase_op(op);
            return Err(error);
        }
        Ok(op)
    }

    #[cold]
    fn unequal(&self, cx: &Context, state: &OpState, side: Side) -> Diagnostic {
        let message = format!("'{}' op {}", self.info.name(), unequal_lists(side));
        Diagnostic::error(cx, state.location, message)
    }

    fn infer_results(
        &self,
        builder: &Builder<'_>,
        schema: &OpSchema,
        state: &mut OpState,
    ) -> Result {
        let mut variables = Variables::of(builder, self.info, &state.slots);
        for (index, field) in schema.operands.fields.iter().enumerate() {
            field.bind(
                self.operands.of(index).iter().map(|value| value.ty(builder)),
                &mut variables,
            );
        }
        let given = |index: usize| self.result_types.get(Some(index));
        for (index, field) in schema.results.fields.iter().enumerate() {
            if let Some(types) = given(index) {
                field.bind(types.iter().copied(), &mut variables);
            }
        }
        schema.bind_rest(builder, &mut variables);
        let mut sizes = SmallVec::<[usize; 4]>::new();
        for (index, field) in schema.results.fields.iter().enumerate() {
            let (types, count) = (&mut state.result_types, usize::from(field.arity == Arity::One));
            let start = types.len();
            match given(index) {
                Some(given) => types.extend_from_slice(given),
                None => field.infer(builder, &variables, count, types).ok_or_else(|| {
                    let given = state.operands.iter().map(|value| value.ty(builder));
                    let (name, given) = (self.info.name(), quoted(builder, given));
                    let wanted = field.describe().render(&|_| "its input".to_owned());
                    let message = format!(
                        "'{name}' op has no type for `{}`, which is {wanted}, given {given}",
                        field.name
                    );
                    Diagnostic::error(builder, state.location, message)
                })?,
            }
            sizes.push(types.len() - start);
        }
        drop(variables);
        if !schema.results.can_hold(|field| sizes[field]) {
            return Err(self.unequal(builder, state, Side::Results));
        }
        schema.results.store_sizes(builder, &mut state.slots, |field| sizes[field]);
        Ok(())
    }
}
