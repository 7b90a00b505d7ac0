//! What the fields of a kind of op ask for, as a flat list of tests. It only ever accepts;
//! [`fields`](super::fields) judges what it does not, and has the messages.

use super::schema::{Arity, OpSchema, Side, Size, TypeCheck, TypeRule, ValueFields, sizes_in};
use crate::constraints::{Constraint, Variables};
use crate::context::{Attribute, OpInfo, Type};
use crate::ir::{Ir, OpView, Value};
use crate::verify::hook::QuickCheck;

struct Tests {
    schema: &'static OpSchema,
    /// The least and the most operands, results and successors.
    counts: [(usize, usize); 3],
    /// Whether a slot has the sizes of some lists, or several have to be equally long.
    has_sizes: bool,
    /// For each variable, a value that has its type. Fields before it hold one value each.
    binders: Vec<(Side, usize)>,
    /// What the value at a position has to be.
    values: Vec<(Side, usize, Test)>,
    /// What each value of a field has to be, where that has no fixed position.
    lists: Vec<(Side, usize, Test)>,
    slots: Vec<SlotTest>,
    required_slots: usize,
}

#[derive(Clone, Copy)]
enum Test {
    Variable(u8),
    /// A constraint, and its [`scalar_kinds`](Constraint::scalar_kinds).
    Meets(&'static Constraint, u8),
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
    let meets =
        |check: &'static TypeCheck| Test::Meets(&check.constraint, check.constraint.scalar_kinds());
    let (mut binders, mut values, mut lists) = (vec![None; schema.variables.len()], vec![], vec![]);
    for side in [Side::Operands, Side::Results] {
        let mut is_fixed = true;
        for (index, field) in schema.values(side).fields.iter().enumerate() {
            is_fixed &= field.arity == Arity::One;
            let test = match &field.rule {
                &TypeRule::Variable(number) => match &mut binders[usize::from(number)] {
                    binder @ None if is_fixed => {
                        *binder = Some((side, index));
                        let bounds = schema.variables[usize::from(number)].bounds.iter();
                        values.extend(bounds.map(|bound| (side, index, meets(bound))));
                        continue;
                    }
                    _ => Test::Variable(number),
                },
                TypeRule::Each(check, _) if matches!(check.constraint, Constraint::Any) => continue,
                TypeRule::Each(check, _) => meets(check),
                TypeRule::ListVariable(_) | TypeRule::List(_) => return None,
            };
            if is_fixed { &mut values } else { &mut lists }.push((side, index, test));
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
        has_sizes: has_sizes(&schema.operands) || has_sizes(&schema.results),
        binders: binders.into_iter().collect::<Option<_>>()?,
        values,
        lists,
        slots: slots.collect(),
        required_slots: info.attrs().iter().filter(|slot| slot.is_required()).count(),
    }))
}

// The loops are written out, since the compiler does not inline nested `all`s.
impl QuickCheck for Tests {
    fn accepts(&self, ir: &Ir, op: &OpView<'_>) -> bool {
        let all = [op.operands(), op.results()];
        let fits = |at: usize, count| (self.counts[at].0..=self.counts[at].1).contains(&count);
        if !(op.regions().is_empty()
            && fits(0, all[0].len())
            && fits(1, all[1].len())
            && fits(2, op.successor_count()))
        {
            return false;
        }
        let mut variables =
            Variables::new(if self.slots.is_empty() { &[] } else { op.attributes().0 });
        for (&(side, index), number) in self.binders.iter().zip(0..) {
            variables.bind(number, op.type_of(all[side as usize][index]));
        }
        if !self.has_attrs(ir, &variables) {
            return false;
        }
        for &(side, index, test) in &self.values {
            if !test.holds(ir, op.type_of(all[side as usize][index]), &variables) {
                return false;
            }
        }
        !self.has_sizes && self.lists.is_empty() || self.has_lists(ir, op, &variables)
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
    fn has_lists(&self, ir: &Ir, op: &OpView<'_>, variables: &Variables<'_>) -> bool {
        let (schema, all) = (self.schema, [op.operands(), op.results()]);
        let sizes = |fields, values: &[Value]| match has_sizes(fields) {
            true => fitting_lists(ir, fields, variables.slots(), values.len()),
            false => Some(&[][..]),
        };
        let sizes = [sizes(&schema.operands, all[0]), sizes(&schema.results, all[1])];
        let [Some(operand_sizes), Some(result_sizes)] = sizes else { return false };
        for &(side, field, test) in &self.lists {
            let (all, sizes) = (all[side as usize], [operand_sizes, result_sizes][side as usize]);
            for &value in &all[schema.values(side).range(sizes, all.len(), field)] {
                if !test.holds(ir, op.type_of(value), variables) {
                    return false;
                }
            }
        }
        true
    }
}

impl Test {
    #[inline(always)]
    fn holds(self, ir: &Ir, ty: Type, variables: &Variables<'_>) -> bool {
        match self {
            Test::Variable(number) => variables.ty(number) == Some(ty),
            Test::Meets(constraint, scalars) => {
                scalars & ty.scalar_kind() != 0 || constraint.accepts_type(ir, ty, variables)
            }
        }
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
    fields.varying > 1 || fields.sizes.is_some() || fields.has_nested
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
