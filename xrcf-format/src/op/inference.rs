//! Which types a parser knows, given the parts that it has read.

use super::{Arity, AttrKind, Part, Rule, Shape, Side, Values};

/// The parts that a format has written so far.
#[derive(Default)]
pub(super) struct Written {
    pub(super) parts: Vec<Part>,
    /// The slots that only a dictionary can set, once that has been written.
    pub(super) dictionary: Vec<usize>,
}

impl Written {
    /// Whether `part` has been written, alone or among all the parts of its kind.
    pub(super) fn has(&self, part: Part) -> bool {
        self.parts.iter().any(|written| overlap(*written, part))
    }

    pub(super) fn has_types(&self, side: Side, field: usize) -> bool {
        self.has(Part::Types(Values { side, field: Some(field) }))
    }

    pub(super) fn has_attr(&self, slot: usize) -> bool {
        self.has(Part::Attr(slot)) || self.dictionary.contains(&slot)
    }

    /// Whether the variable is bound in every op that these parts come from.
    fn binds(&self, shape: &Shape, variable: usize) -> bool {
        let by_value = [Side::Operands, Side::Results].into_iter().any(|side| {
            shape.values(side).iter().enumerate().any(|(field, value)| {
                matches!(value.rule, Rule::Variable(bound) if bound == variable)
                    && (value.is_list || value.field.arity == Arity::One)
                    && self.has_types(side, field)
            })
        });
        let by_attr = shape.attrs.iter().enumerate().any(|(slot, attr)| {
            attr.binds == Some(variable) && attr.kind == AttrKind::Required && self.has_attr(slot)
        });
        // A default does not count: an op with another type has to show it somewhere.
        by_value || by_attr
    }

    /// The name of the first of `variables` that may be unbound.
    pub(super) fn unbound<'s>(&self, shape: &'s Shape, variables: &[usize]) -> Option<&'s str> {
        let unbound = variables.iter().find(|variable| !self.binds(shape, **variable))?;
        Some(&shape.variables[*unbound].name)
    }
}

/// Whether two parts have a field in common.
pub(super) fn overlap(left: Part, right: Part) -> bool {
    let meet =
        |left: Option<usize>, right: Option<usize>| left.zip(right).is_none_or(|(l, r)| l == r);
    match (left, right) {
        (Part::Operands(left), Part::Operands(right))
        | (Part::Regions(left), Part::Regions(right))
        | (Part::Successors(left), Part::Successors(right)) => meet(left, right),
        (Part::Types(left), Part::Types(right)) => {
            left.side == right.side && meet(left.field, right.field)
        }
        _ => left == right,
    }
}

impl Shape {
    /// The arities of the fields that `part` covers.
    pub(crate) fn arities(&self, part: Part) -> Vec<Arity> {
        let of_values = |side| self.values(side).iter().map(|value| value.field.arity).collect();
        let (all, field): (Vec<Arity>, _) = match part {
            Part::Operands(field) => (of_values(Side::Operands), field),
            Part::Types(values) => (of_values(values.side), values.field),
            Part::Regions(field) => (self.regions.iter().map(|r| r.field.arity).collect(), field),
            Part::Successors(field) => (self.successors.iter().map(|s| s.arity).collect(), field),
            Part::Attr(slot) if self.attrs[slot].kind == AttrKind::Required => {
                (vec![Arity::One], None)
            }
            Part::Attr(_) => (vec![Arity::Optional], None),
            Part::Arguments(_) => (vec![Arity::Variadic], None),
        };
        field.map_or(all.clone(), |field| vec![all[field]])
    }

    /// The name of the first of these attributes that an op may lack.
    pub(super) fn optional_attr(&self, slots: &[usize]) -> Option<&str> {
        let mut attrs = slots.iter().map(|slot| &self.attrs[*slot]);
        Some(&attrs.find(|attr| matches!(attr.kind, AttrKind::Optional | AttrKind::Flag))?.name)
    }

    /// Whether an op can lack `part`, so that a group may leave it out.
    pub(super) fn can_lack(&self, part: Part) -> bool {
        matches!(part, Part::Regions(_))
            || self.has_default_type(part)
            || !self.arities(part).contains(&Arity::One)
    }

    /// Whether `part` is the type of one value, and that is a variable with a default.
    pub(super) fn has_default_type(&self, part: Part) -> bool {
        let Part::Types(Values { side, field: Some(field) }) = part else { return false };
        let value = &self.values(side)[field];
        value.field.arity == Arity::One
            && matches!(value.rule, Rule::Variable(bound) if self.variables[bound].has_default)
    }
}
