//! What the fields of a kind of op ask for, as a flat list of tests. It only ever accepts;
//! [`fields`](super::fields) judges what it does not, and has the messages.

use super::schema::{Arity, OpSchema, Side, Size, TypeRule, ValueFields, sizes_in};
use crate::constraints::{Constraint, Variables};
use crate::context::{Attribute, OpInfo, Type};
use crate::ir::{Ir, OpView};
use crate::verify::hook::QuickCheck;

struct Tests {
    schema: &'static OpSchema,
    /// For each variable, a value that has its type. Fields before it hold one value each.
    binders: Vec<(Side, usize)>,
    /// What the value at a position has to be.
    values: Vec<(Side, usize, Test)>,
    /// What each value of a field has to be, where that has no fixed position.
    lists: Vec<(Side, usize, Test)>,
    required_slots: usize,
}

#[derive(Clone, Copy)]
enum Test {
    Variable(u8),
    Meets(&'static Constraint),
}

/// The check of an op without regions, whose variables each stand for the type of a single value.
pub(super) fn compile(info: &'static OpInfo) -> Option<Box<dyn QuickCheck>> {
    let schema = OpSchema::of(info);
    schema.regions.is_empty().then_some(())?;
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
                        values.extend(bounds.map(|it| (side, index, Test::Meets(&it.constraint))));
                        continue;
                    }
                    _ => Test::Variable(number),
                },
                TypeRule::Each(check, _) if matches!(check.constraint, Constraint::Any) => continue,
                TypeRule::Each(check, _) => Test::Meets(&check.constraint),
                TypeRule::ListVariable(_) | TypeRule::List(_) => return None,
            };
            if is_fixed { &mut values } else { &mut lists }.push((side, index, test));
        }
    }
    let binders = binders.into_iter().collect::<Option<_>>()?;
    let required_slots = info.attrs().iter().filter(|slot| slot.is_required()).count();
    Some(Box::new(Tests { schema, binders, values, lists, required_slots }))
}

// The loops are written out, since the compiler does not inline nested `all`s.
impl QuickCheck for Tests {
    fn accepts(&self, ir: &Ir, op: &OpView<'_>) -> bool {
        let (schema, slots, all) = (self.schema, op.attributes().0, [op.operands(), op.results()]);
        let (least, most) = schema.successor_count();
        if !op.regions().is_empty() || !(least..=most).contains(&op.successor_count()) {
            return false;
        }
        let sizes = [
            fitting_sizes(ir, &schema.operands, slots, all[0].len()),
            fitting_sizes(ir, &schema.results, slots, all[1].len()),
        ];
        let [Some(operand_sizes), Some(result_sizes)] = sizes else { return false };
        let mut variables = Variables::new(slots);
        for (&(side, index), number) in self.binders.iter().zip(0..) {
            variables.bind(number, op.type_of(all[side as usize][index]));
        }
        if !self.has_attrs(ir, op, &variables) {
            return false;
        }
        for &(side, index, test) in &self.values {
            if !test.holds(ir, op.type_of(all[side as usize][index]), &variables) {
                return false;
            }
        }
        for &(side, field, test) in &self.lists {
            let (all, sizes) = (all[side as usize], [operand_sizes, result_sizes][side as usize]);
            for &value in &all[schema.values(side).range(sizes, all.len(), field)] {
                if !test.holds(ir, op.type_of(value), &variables) {
                    return false;
                }
            }
        }
        true
    }
}

impl Tests {
    #[inline(always)]
    fn has_attrs(&self, ir: &Ir, op: &OpView<'_>, variables: &Variables<'_>) -> bool {
        let mut required = 0;
        for (index, &stored) in variables.slots().iter().enumerate() {
            let Some(attr) = stored else { continue };
            let field = &self.schema.attrs[index];
            required += usize::from(op.info().attrs()[index].is_required());
            if !(field.kind.constraint.accepts_attr(ir, attr, variables)
                && field.constraints.iter().all(|it| it.accepts_attr(ir, attr, variables)))
            {
                return false;
            }
        }
        required == self.required_slots
    }
}

impl Test {
    #[inline(always)]
    fn holds(self, ir: &Ir, ty: Type, variables: &Variables<'_>) -> bool {
        match self {
            Test::Variable(number) => variables.ty(number) == Some(ty),
            Test::Meets(constraint) => constraint.accepts_type(ir, ty, variables),
        }
    }
}

/// The sizes that `slots` store for `fields`, if those can hold `total` values.
#[inline(always)]
fn fitting_sizes<'a>(
    ir: &'a Ir,
    fields: &ValueFields,
    slots: &[Option<Attribute>],
    total: usize,
) -> Option<&'a [Size]> {
    let (least, most) = fields.count();
    match (fields.varying, fields.sizes) {
        (0 | 1, None) if !fields.has_nested => (least..=most).contains(&total).then_some(&[]),
        _ => fitting_lists(ir, fields, slots, total),
    }
}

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
