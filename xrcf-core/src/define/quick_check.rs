//! What the fields of a kind of op ask for, as a flat list of tests. It only ever accepts;
//! [`fields`](super::fields) judges what it does not, and has the messages.

use std::mem::ManuallyDrop;

use super::schema::{Arity, OpSchema, Side, Size, TypeCheck, TypeRule, ValueFields, sizes_in};
use crate::constraints::{Constraint, Variables};
use crate::context::{Attribute, OpInfo, Type};
use crate::ir::{Ir, OpView, Value};
use crate::verify::hook::QuickCheck;

struct Tests {
    schema: &'static OpSchema,
    /// The least and the most operands, results and successors.
    counts: [(usize, usize); 3],
    /// For the operands and for the results, those of the fields before the first that varies.
    values: [Vec<Test>; 2],
    /// What each value of a field has to be, where that has no fixed position.
    lists: Vec<(Side, usize, Test)>,
    /// Whether there are such tests, or sizes to check.
    has_lists: bool,
    slots: Vec<SlotTest>,
    required_slots: usize,
}

/// What the type of a value has to be.
#[derive(Clone, Copy)]
struct Test {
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
    schema.regions.is_empty().then_some(())?;
    let (mut values, mut lists) = ([Vec::new(), Vec::new()], Vec::new());
    let mut is_bound = vec![false; schema.variables.len()];
    for side in [Side::Operands, Side::Results] {
        let mut is_fixed = true;
        for (index, field) in schema.values(side).fields.iter().enumerate() {
            is_fixed &= field.arity == Arity::One;
            let (variable, checks) = match &field.rule {
                &TypeRule::Variable(number) => {
                    let at = usize::from(number);
                    let binds = is_fixed && !std::mem::replace(&mut is_bound[at], true);
                    (Some(number), if binds { schema.variables[at].bounds } else { &[] })
                }
                TypeRule::Each(check, _) => (None, std::slice::from_ref(check)),
                TypeRule::ListVariable(_) | TypeRule::List(_) => return None,
            };
            let classes = checks.iter().fold(u8::MAX, |all, it| all & it.constraint.classes());
            let test = Test { variable, checks, classes };
            if is_fixed {
                values[side as usize].push(test);
            } else if variable.is_some() || classes != u8::MAX {
                lists.push((side, index, test));
            }
        }
    }
    is_bound.iter().all(|&is_bound| is_bound).then_some(())?;
    let slots = schema.attrs.iter().zip(info.attrs()).map(|(field, slot)| SlotTest {
        kind: &field.kind.constraint,
        others: field.constraints,
        is_required: slot.is_required(),
    });
    Some(Box::new(Tests {
        schema,
        counts: [schema.operands.count(), schema.results.count(), schema.successor_count()],
        has_lists: !lists.is_empty() || has_sizes(&schema.operands) || has_sizes(&schema.results),
        values,
        lists,
        slots: slots.collect(),
        required_slots: info.attrs().iter().filter(|slot| slot.is_required()).count(),
    }))
}

// The loops are written out, since the compiler does not inline nested `all`s.
impl QuickCheck for Tests {
    fn accepts(&self, ir: &Ir, op: &OpView<'_>) -> bool {
        let (operands, results) = (op.operands(), op.results());
        let fits = |at: usize, count| (self.counts[at].0..=self.counts[at].1).contains(&count);
        if !(fits(0, operands.len())
            && fits(1, results.len())
            && op.regions().is_empty()
            && fits(2, op.successor_count()))
        {
            return false;
        }
        let slots = if self.slots.is_empty() { &[] } else { op.attributes().0 };
        // No list is bound here, so there is nothing to free.
        let mut variables = ManuallyDrop::new(Variables::new(slots));
        let mut needs_checks = false;
        bind(op, operands, &self.values[0], &mut variables, &mut needs_checks)
            && bind(op, results, &self.values[1], &mut variables, &mut needs_checks)
            && (!needs_checks || self.has_values(ir, op, [operands, results], &variables))
            && (slots.is_empty() || self.has_attrs(ir, &variables))
            && (!self.has_lists || self.has_lists(ir, op, [operands, results], &variables))
    }
}

/// Binds the variables of `values`, and says whether those that share one agree.
#[inline(always)]
fn bind(
    op: &OpView<'_>,
    values: &[Value],
    tests: &[Test],
    variables: &mut Variables<'_>,
    needs_checks: &mut bool,
) -> bool {
    for (&value, test) in values.iter().zip(tests) {
        let ty = op.type_of(value);
        if test.variable.is_some_and(|number| variables.bind(number, ty) != ty) {
            return false;
        }
        *needs_checks |= test.classes & ty.class() == 0;
    }
    true
}

impl Tests {
    #[inline(always)]
    fn has_values(
        &self,
        ir: &Ir,
        op: &OpView<'_>,
        all: [&[Value]; 2],
        variables: &Variables<'_>,
    ) -> bool {
        for (values, tests) in all.into_iter().zip(&self.values) {
            for (&value, test) in values.iter().zip(tests) {
                if test.classes != u8::MAX && !test.is_met(ir, op.type_of(value), variables) {
                    return false;
                }
            }
        }
        true
    }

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
    fn has_lists(
        &self,
        ir: &Ir,
        op: &OpView<'_>,
        all: [&[Value]; 2],
        variables: &Variables<'_>,
    ) -> bool {
        let schema = self.schema;
        let sizes = |fields, values: &[Value]| match has_sizes(fields) {
            true => fitting_lists(ir, fields, variables.slots(), values.len()),
            false => Some(&[][..]),
        };
        let sizes = [sizes(&schema.operands, all[0]), sizes(&schema.results, all[1])];
        let [Some(operand_sizes), Some(result_sizes)] = sizes else { return false };
        for &(side, field, test) in &self.lists {
            let (all, sizes) = (all[side as usize], [operand_sizes, result_sizes][side as usize]);
            for &value in &all[schema.values(side).range(sizes, all.len(), field)] {
                let ty = op.type_of(value);
                if test.variable.is_some_and(|number| variables.ty(number) != Some(ty))
                    || !test.is_met(ir, ty, variables)
                {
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
        for check in self.checks {
            if !check.constraint.accepts_type(ir, ty, variables) {
                return false;
            }
        }
        true
    }
}

impl SlotTest {
    #[inline(always)]
    fn holds(&self, ir: &Ir, attr: Attribute, variables: &Variables<'_>) -> bool {
        self.kind.accepts_attr(ir, attr, variables)
            && self.others.iter().all(|other| other.accepts_attr(ir, attr, variables))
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
