//! What the fields of a kind of op ask for, as a flat list of tests. It only ever accepts;
//! [`fields`](super::fields) judges what it does not, and has the messages.

use std::mem::ManuallyDrop;

use super::schema::{
    Arity, AttrField, OpSchema, Side, Size, TypeCheck, TypeRule, ValueFields, sizes_in,
};
use crate::constraints::{Constraint, Variables};
use crate::context::{AttrSlot, Attribute, OpInfo, Presence, Type};
use crate::ir::{Ir, OpView};
use crate::verify::hook::QuickCheck;

struct Tests {
    schema: &'static OpSchema,
    /// The least and the most operands, results and successors.
    counts: [(usize, usize); 3],
    /// For each variable, the value that gives its type.
    bindings: Vec<Position>,
    /// What the values of the fields before the first that varies have to be.
    values: Vec<(Position, Test)>,
    /// What each value of a field has to be, where that has no fixed position.
    lists: Vec<(Side, usize, Test)>,
    has_sizes: bool,
    slots: Vec<SlotTest>,
    required_slots: usize,
}

/// An operand or a result.
type Position = (Side, usize);

/// What the type of a value has to be.
#[derive(Clone, Copy)]
struct Test {
    /// If it is that of a variable, there are no checks.
    variable: Option<u8>,
    checks: &'static [TypeCheck],
    /// The [classes](Type::class) of type that need none of the checks.
    classes: u8,
}

struct SlotTest {
    kind: &'static Constraint,
    others: &'static [Constraint],
    is_required: bool,
}

/// The check of an op without regions, whose variables each stand for the type of a single value.
pub(super) fn compile(info: &'static OpInfo) -> Option<Box<dyn QuickCheck>> {
    let schema = OpSchema::of(info);
    let binds_by_default = |(field, slot): (&AttrField, &AttrSlot)| {
        field.binds.is_some() && !matches!(slot.presence(), Presence::Required | Presence::Optional)
    };
    (schema.regions.is_empty() && !schema.attrs.iter().zip(info.attrs()).any(binds_by_default))
        .then_some(())?;
    let (mut values, mut lists) = (Vec::new(), Vec::new());
    let mut bindings = vec![None; schema.variables.len()];
    for side in [Side::Operands, Side::Results] {
        let mut is_fixed = true;
        for (index, field) in schema.values(side).fields.iter().enumerate() {
            is_fixed &= field.arity == Arity::One;
            let (variable, checks) = match field.rule {
                TypeRule::Variable(number)
                    if is_fixed && bindings[usize::from(number)].is_none() =>
                {
                    bindings[usize::from(number)] = Some((side, index));
                    (None, schema.variables[usize::from(number)].bounds)
                }
                TypeRule::Variable(number) => (Some(number), &[][..]),
                TypeRule::Each(ref check, _) => (None, std::slice::from_ref(check)),
                TypeRule::ListVariable(_) | TypeRule::List(_) => return None,
            };
            let classes = checks.iter().fold(u8::MAX, |all, it| all & it.constraint.classes());
            match (Test { variable, checks, classes }) {
                Test { variable: None, classes: u8::MAX, .. } => {}
                test if is_fixed => values.push(((side, index), test)),
                test => lists.push((side, index, test)),
            }
        }
    }
    let slots = schema.attrs.iter().zip(info.attrs()).map(|(field, slot)| SlotTest {
        kind: &field.kind.constraint,
        others: field.constraints,
        is_required: slot.is_required(),
    });
    Some(Box::new(Tests {
        schema,
        counts: [schema.operands.count(), schema.results.count(), schema.successor_count()],
        bindings: bindings.into_iter().collect::<Option<_>>()?,
        has_sizes: has_sizes(&schema.operands) || has_sizes(&schema.results),
        values,
        lists,
        slots: slots.collect(),
        required_slots: info.attrs().iter().filter(|slot| slot.is_required()).count(),
    }))
}

// The loops are written out, since the compiler does not inline nested `all`s.
impl QuickCheck for Tests {
    fn accepts(&self, ir: &Ir, op: &OpView<'_>, types: &[Type]) -> bool {
        let operands = op.operand_count();
        let fits = |at: usize, count| (self.counts[at].0..=self.counts[at].1).contains(&count);
        if !(fits(0, operands)
            && fits(1, types.len() - operands)
            && op.regions().is_empty()
            && fits(2, op.successor_count()))
        {
            return false;
        }
        let slots = if self.slots.is_empty() { &[] } else { op.attributes().0 };
        // No list is bound here, so there is nothing to free.
        let mut variables = ManuallyDrop::new(Variables::of(ir, op.info(), slots));
        let type_at = |(side, index): Position| types[side as usize * operands + index];
        for (number, &position) in (0..).zip(&self.bindings) {
            variables.bind(number, type_at(position));
        }
        for (position, test) in &self.values {
            if !test.is_met(ir, type_at(*position), &variables) {
                return false;
            }
        }
        let is_plain = self.lists.is_empty() && !self.has_sizes;
        self.has_attrs(ir, &variables)
            && (is_plain || self.has_lists(ir, types.split_at(operands).into(), &variables))
    }
}

impl Tests {
    #[inline(always)]
    fn has_attrs(&self, ir: &Ir, variables: &Variables<'_>) -> bool {
        let mut required = 0;
        for (&stored, test) in variables.slots().iter().zip(&self.slots) {
            if let Some(attr) = stored {
                if !test.holds(ir, attr, variables) {
                    return false;
                }
                required += usize::from(test.is_required);
            }
        }
        required == self.required_slots
    }

    #[inline(never)]
    fn has_lists(&self, ir: &Ir, all: [&[Type]; 2], variables: &Variables<'_>) -> bool {
        let (schema, mut sizes) = (self.schema, [&[][..]; 2]);
        if self.has_sizes {
            for side in [Side::Operands, Side::Results] {
                let (fields, total) = (schema.values(side), all[side as usize].len());
                if has_sizes(fields) {
                    let found = fitting_lists(ir, fields, variables.slots(), total);
                    let Some(found) = found else { return false };
                    sizes[side as usize] = found;
                }
            }
        }
        for (side, field, test) in &self.lists {
            let (all, sizes) = (all[*side as usize], sizes[*side as usize]);
            for &ty in &all[schema.values(*side).range(sizes, all.len(), *field)] {
                if !test.is_met(ir, ty, variables) {
                    return false;
                }
            }
        }
        true
    }
}

impl Test {
    #[inline(always)]
    fn is_met(&self, ir: &Ir, ty: Type, variables: &Variables<'_>) -> bool {
        if let Some(number) = self.variable {
            return variables.ty(number) == Some(ty);
        }
        if self.classes & ty.class() == 0 {
            for check in self.checks {
                if !check.constraint.accepts_type(ir, ty, variables) {
                    return false;
                }
            }
        }
        true
    }
}

impl SlotTest {
    #[inline(always)]
    fn holds(&self, ir: &Ir, attr: Attribute, variables: &Variables<'_>) -> bool {
        let others_hold = || self.others.iter().all(|it| it.accepts_attr(ir, attr, variables));
        self.kind.accepts_attr(ir, attr, variables) && (self.others.is_empty() || others_hold())
    }
}

/// Whether the number of values alone does not tell that they can be cut into `fields`.
#[inline]
fn has_sizes(fields: &ValueFields) -> bool {
    fields.varying > 1 || fields.has_sizes()
}

/// The sizes that `slots` store for `fields`, if those can hold `total` values.
#[inline(never)]
fn fitting_lists<'a>(
    ir: &'a Ir,
    fields: &ValueFields,
    slots: &[Option<Attribute>],
    total: usize,
) -> Option<&'a [Size]> {
    let (sizes, mut sum) = (fields.stored_sizes(ir, slots), 0);
    for (field, &size) in fields.fields.iter().zip(sizes) {
        let size = usize::try_from(i32::from_le_bytes(size)).ok()?;
        let fits = match field.arity {
            Arity::One => size == 1,
            Arity::Optional => size <= 1,
            Arity::Variadic => true,
            Arity::Nested(slot) => {
                let add = |sum: usize, part| sum.checked_add(usize::try_from(part).ok()?);
                sizes_in(ir, Some(slots[usize::from(slot)]?)).try_fold(0, add) == Some(size)
            }
        };
        sum += fits.then_some(size)?;
    }
    (sum == total && sizes.len() == fields.fields.len() && !sizes.is_empty()).then_some(sizes)
}
