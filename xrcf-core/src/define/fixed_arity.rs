//! Verifies the commonest ops, which have one value in each field and no regions, without cutting
//! their values into lists. It only ever accepts; [`fields`](super::fields) has the messages.
//!
//! The loops are written out, since the compiler does not inline nested `all`s.

use super::schema::{OpSchema, TypeRule};
use crate::constraints::Variables;
use crate::ir::{Ir, OpView};

#[inline(always)]
pub(super) fn is_fixed_and_valid(ir: &Ir, view: &OpView<'_>, schema: &OpSchema) -> bool {
    let (inputs, outputs) = (&schema.operands, &schema.results);
    if inputs.varying + outputs.varying + schema.regions.len() + schema.successors.len() != 0
        || inputs.sizes.or(outputs.sizes).is_some()
    {
        return false;
    }
    let Some((operands, results)) = view.values_of_leaf() else { return false };
    if operands.len() != inputs.fields.len() || results.len() != outputs.fields.len() {
        return false;
    }
    let (mut variables, mut has_constraints) = (Variables::new(view.attributes().0), false);
    let sides = [(inputs.fields, operands), (outputs.fields, results)];
    for &(fields, values) in &sides {
        for (field, &value) in fields.iter().zip(values) {
            match field.rule {
                TypeRule::Variable(variable) => {
                    let ty = view.type_of(value);
                    if variables.bind(variable, ty) != ty {
                        return false;
                    }
                }
                TypeRule::Each(..) => has_constraints = true,
                TypeRule::ListVariable(_) | TypeRule::List(_) => return false,
            }
        }
    }
    if !(are_within_bounds(ir, schema, &variables) && has_attrs(ir, view, schema, &variables)) {
        return false;
    }
    for &(fields, values) in if has_constraints { &sides[..] } else { &[] } {
        for (field, &value) in fields.iter().zip(values) {
            if let TypeRule::Each(check, _) = &field.rule
                && !check.constraint.accepts_type(ir, view.type_of(value), &variables)
            {
                return false;
            }
        }
    }
    true
}

/// Also says no if a variable is left to an attribute or to its default.
#[inline(always)]
fn are_within_bounds(ir: &Ir, schema: &OpSchema, variables: &Variables<'_>) -> bool {
    for (number, variable) in schema.variables.iter().enumerate() {
        let Some(ty) = variables.ty(number as u8) else { return false };
        for bound in variable.bounds {
            if !bound.constraint.accepts_type(ir, ty, variables) {
                return false;
            }
        }
    }
    true
}

#[inline(always)]
fn has_attrs(ir: &Ir, view: &OpView<'_>, schema: &OpSchema, variables: &Variables<'_>) -> bool {
    let declared = schema.attrs.iter().zip(view.info().attrs());
    for ((field, slot), &stored) in declared.zip(variables.slots()) {
        let holds = match stored {
            None => !slot.is_required(),
            Some(attr) => {
                field.kind.constraint.accepts_attr(ir, attr, variables)
                    && field.constraints.iter().all(|it| it.accepts_attr(ir, attr, variables))
            }
        };
        if !holds {
            return false;
        }
    }
    true
}
