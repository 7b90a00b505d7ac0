//! Verifies an op against the fields of its definition.

use super::access::{field_values, variables_of};
use super::schema::{Arity, ListRule, OpSchema, RegionField, Side, TypeRule, ValueField, sizes_in};
use super::wording::{counted, quoted};
use crate::constraints::{Description, Variables};
use crate::context::{Attribute, Facet, Type};
use crate::diagnostic::{Diagnostic, Result};
use crate::ir::{Ir, Op, Region, Value};
use crate::verify::VerifyHook;

/// The checks of an op without regions.
pub const VERIFY_FIELDS: Facet = Facet::new(&VerifyHook {
    types: Some(verify_fields),
    before_regions: Some(verify_parent),
    ..VerifyHook::NONE
});

/// The checks of an op with regions.
pub const VERIFY_FIELDS_AND_REGIONS: Facet = Facet::new(&VerifyHook {
    types: Some(verify_fields),
    before_regions: Some(verify_parent),
    after_regions: Some(verify_terminators),
    symbol_uses: None,
});

fn verify_parent(ir: &Ir, op: Op) -> Result {
    let parents = OpSchema::of(op.info(ir)).parents;
    let is_in = |kind: &fn() -> _| op.parent(ir).is_some_and(|parent| parent.info(ir) == kind());
    if parents.is_empty() || parents.iter().any(is_in) {
        return Ok(());
    }
    let names: Vec<&str> = parents.iter().map(|kind| kind().name()).collect();
    Err(op.error(ir, format_args!("has to be directly inside '{}'", names.join("' or '"))))
}

/// Checks all that the getters rely on.
pub(crate) fn verify_fields(ir: &Ir, op: Op) -> Result {
    let schema = OpSchema::of(op.info(ir));
    check_count(ir, op, "region", op.regions(ir).len(), schema.region_count())?;
    check_count(ir, op, "successor", op.successors(ir).len(), schema.successor_count())?;
    check_sizes(ir, op, schema, Side::Operands)?;
    check_sizes(ir, op, schema, Side::Results)?;
    let checker = Checker { ir, op, schema, variables: variables_of(ir, op, schema) };
    checker.attrs()?;
    checker.bounds()?;
    checker.values(Side::Operands)?;
    checker.values(Side::Results)?;
    checker.regions().try_for_each(|(field, region)| checker.region(field, region))
}

fn verify_terminators(ir: &Ir, op: Op) -> Result {
    let schema = OpSchema::of(op.info(ir));
    if schema.regions.iter().all(|field| field.terminator.is_none() && field.yields.is_none()) {
        return Ok(());
    }
    let checker = Checker { ir, op, schema, variables: variables_of(ir, op, schema) };
    checker.regions().try_for_each(|(field, region)| checker.terminators(field, region))
}

/// A range of numbers and their noun, such as `at least 2 operands`.
pub(crate) fn wanted((least, most): (usize, usize), noun: &str) -> String {
    match most {
        usize::MAX => format!("at least {}", counted(least, noun)),
        _ if least == most => counted(least, noun),
        _ if least == 0 => format!("at most {}", counted(most, noun)),
        _ => format!("{least} to {most} {noun}s"),
    }
}

#[inline]
fn check_count(ir: &Ir, op: Op, noun: &str, count: usize, range: (usize, usize)) -> Result {
    if (range.0..=range.1).contains(&count) {
        return Ok(());
    }
    Err(op.error(ir, format_args!("needs {}, but has {count}", wanted(range, noun))))
}

impl Side {
    fn noun(self) -> &'static str {
        match self {
            Side::Operands => "operand",
            Side::Results => "result",
        }
    }
}

#[inline]
fn check_sizes(ir: &Ir, op: Op, schema: &OpSchema, side: Side) -> Result {
    let (fields, total) = (schema.values(side), side.of(ir, op).len());
    if fields.varying == 0 {
        let count = fields.fields.len();
        return check_count(ir, op, side.noun(), total, (count, count));
    }
    check_varying_sizes(ir, op, schema, side)
}

fn check_varying_sizes(ir: &Ir, op: Op, schema: &OpSchema, side: Side) -> Result {
    let (fields, total, noun) = (schema.values(side), side.of(ir, op).len(), side.noun());
    check_count(ir, op, noun, total, fields.count())?;
    let add_up = |slot: u8, lists: Option<usize>, total: usize| {
        let (attr, name) =
            (op.slot(ir, slot.into()), op.info(ir).attrs()[usize::from(slot)].name());
        let sizes = sizes_in(ir, attr);
        let problem = match lists {
            _ if attr.is_none() => "is missing".to_owned(),
            Some(lists) if sizes.clone().count() != lists => {
                format!("needs {}", counted(lists, "size"))
            }
            _ if sizes.clone().any(|size| size < 0) => "has a negative size".to_owned(),
            _ if sizes.fold(0, i64::saturating_add) != total as i64 => {
                format!("does not add up to {}", counted(total, noun))
            }
            _ => return Ok(()),
        };
        Err(op.error(ir, format_args!("attribute `{name}` {problem}")))
    };
    match fields.sizes {
        Some(slot) => add_up(slot, Some(fields.fields.len()), total)?,
        None if !(total - fields.count().0).is_multiple_of(fields.varying) => {
            return Err(op.error(ir, format_args!("needs its lists of {noun}s to be equally long")));
        }
        None => {}
    }
    for (index, field) in fields.fields.iter().enumerate() {
        let size = fields.range(ir, op.slots(ir), total, index).len();
        match (field.arity, size) {
            (Arity::Nested(slot), _) => add_up(slot, None, size)?,
            (Arity::One, 1) | (Arity::Optional, 0 | 1) | (Arity::Variadic, _) => {}
            _ => {
                return Err(
                    op.error(ir, format_args!("{noun} `{}` cannot be {size} values", field.name))
                );
            }
        }
    }
    Ok(())
}

struct Checker<'a> {
    ir: &'a Ir,
    op: Op,
    schema: &'static OpSchema,
    variables: Variables<'a>,
}

impl Checker<'_> {
    #[inline]
    fn attrs(&self) -> Result {
        let (ir, slots) = (self.ir, self.op.info(self.ir).attrs());
        for ((field, slot), stored) in self.schema.attrs.iter().zip(slots).zip(self.op.slots(ir)) {
            let Some(attr) = *stored else {
                if slot.is_required() {
                    return Err(self
                        .op
                        .error(ir, format_args!("needs the attribute `{}`", slot.name())));
                }
                continue;
            };
            for check in std::iter::once(&field.kind).chain(field.constraints) {
                if !(check.accepts)(ir, attr, &self.variables) {
                    return Err(self.wrong_attr(slot.name(), attr, (check.describe)()));
                }
            }
        }
        Ok(())
    }

    #[cold]
    fn wrong_attr(&self, name: &str, attr: Attribute, wanted: Description) -> Diagnostic {
        let mut shown = attr.display(self.ir).to_string();
        if let Some((cut, _)) = shown.char_indices().nth(200) {
            shown.replace_range(cut.., "...");
        }
        self.unmet(format!("attribute `{name}` is {shown}"), wanted)
    }

    #[inline]
    fn bounds(&self) -> Result {
        for (variable, number) in self.schema.variables.iter().zip(0..) {
            let single = self.variables.ty(number);
            let types = if single.is_some() {
                single.as_slice()
            } else {
                self.variables.list(number).unwrap_or_default()
            };
            for bound in variable.bounds {
                if let Some(ty) =
                    types.iter().find(|ty| !(bound.accepts)(self.ir, **ty, &self.variables))
                {
                    let (noun, name) = self.binder(number);
                    let found = format!("{noun} `{name}` is '{}'", ty.display(self.ir));
                    return Err(self.unmet(found, (bound.describe)()));
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn values(&self, side: Side) -> Result {
        let (ir, fields) = (self.ir, self.schema.values(side));
        let (all, slots) = (side.of(ir, self.op), self.op.slots(ir));
        for (index, field) in fields.fields.iter().enumerate() {
            let values = &all[fields.range(ir, slots, all.len(), index)];
            let mut types = values.iter().map(|value| value.ty(ir));
            let holds = match &field.rule {
                TypeRule::Variable(variable) => {
                    types.all(|ty| self.variables.ty(*variable) == Some(ty))
                }
                TypeRule::Each(check, _) => {
                    types.all(|ty| (check.accepts)(ir, ty, &self.variables))
                }
                TypeRule::ListVariable(variable) => {
                    types.eq(self.variables.list(*variable).unwrap_or_default().iter().copied())
                }
                TypeRule::List(list) => {
                    (list.infer)(ir, &self.variables).is_some_and(|list| types.eq(list))
                }
            };
            if !holds {
                return Err(self.wrong_types(side, field, values));
            }
        }
        Ok(())
    }

    #[cold]
    fn wrong_types(&self, side: Side, field: &ValueField, values: &[Value]) -> Diagnostic {
        let (ir, variables) = (self.ir, &self.variables);
        let types = || values.iter().map(|value| value.ty(ir));
        let subject = format!("{} `{}`", side.noun(), field.name);
        let first_wrong = |accepts: &dyn Fn(Type) -> bool| {
            let (index, ty) =
                types().enumerate().find(|(_, ty)| !accepts(*ty)).unwrap_or((0, Type::NONE));
            let position =
                if field.arity == Arity::One { String::new() } else { format!(" #{index}") };
            format!("{subject}{position} is '{}'", ty.display(ir))
        };
        let (found, variable) = match &field.rule {
            TypeRule::Each(check, _) => {
                return self.unmet(
                    first_wrong(&|ty| (check.accepts)(ir, ty, variables)),
                    (check.describe)(),
                );
            }
            TypeRule::List(list) => return self.wrong_list(subject, types(), list),
            TypeRule::Variable(variable) => {
                (first_wrong(&|ty| variables.ty(*variable) == Some(ty)), variable)
            }
            TypeRule::ListVariable(variable) => {
                (format!("{subject} is {}", quoted(ir, types())), variable)
            }
        };
        let (other, bound) = (self.binder(*variable).1, self.bound(*variable));
        self.op.error(ir, format_args!("{found}, but `{other}` is {bound}; they must match"))
    }

    #[cold]
    fn wrong_list(
        &self,
        subject: String,
        types: impl Iterator<Item = Type>,
        list: &ListRule,
    ) -> Diagnostic {
        let found = format!("{subject} is {}", quoted(self.ir, types));
        let wanted = self.render(&(list.describe)());
        let message = match (list.infer)(self.ir, &self.variables) {
            Some(types) => format!("{found}, but must be {}: {wanted}", quoted(self.ir, types)),
            None => format!("{found}, but must be {wanted}"),
        };
        self.op.error(self.ir, message)
    }

    #[cold]
    fn unmet(&self, found: String, wanted: Description) -> Diagnostic {
        self.op.error(self.ir, format_args!("{found}, but must be {}", self.render(&wanted)))
    }

    fn render(&self, description: &Description) -> String {
        description.render(&|reference| match *reference {
            Description::Variable(variable) => {
                format!("`{}` ({})", self.binder(variable as u8).1, self.bound(variable as u8))
            }
            Description::Slot(slot) => format!("`{}`", self.op.info(self.ir).attrs()[slot].name()),
            _ => String::new(),
        })
    }

    /// What a variable stands for, as a message shows it.
    fn bound(&self, variable: u8) -> String {
        match (self.variables.ty(variable), self.variables.list(variable)) {
            (Some(ty), _) => format!("'{}'", ty.display(self.ir)),
            (_, Some(list)) => quoted(self.ir, list.iter().copied()),
            _ => "absent".to_owned(),
        }
    }

    /// The kind and the name of the field that bound a variable.
    #[cold]
    fn binder(&self, variable: u8) -> (&'static str, &'static str) {
        for side in [Side::Operands, Side::Results] {
            for (index, field) in self.schema.values(side).fields.iter().enumerate() {
                let is_empty = || field_values(self.ir, self.op, side, index).is_empty();
                match field.rule {
                    TypeRule::Variable(bound) if bound == variable && !is_empty() => {}
                    TypeRule::ListVariable(bound) if bound == variable => {}
                    _ => continue,
                }
                return (side.noun(), field.name);
            }
        }
        let mut attrs = self.schema.attrs.iter();
        match attrs.find(|field| field.binds.is_some_and(|binds| binds.0 == variable)) {
            Some(field) => ("the type in attribute", field.name),
            None => ("type", self.schema.variables[usize::from(variable)].name),
        }
    }

    #[inline]
    fn regions(&self) -> impl Iterator<Item = (&'static RegionField, Region)> {
        let regions = self.op.regions(self.ir).iter().enumerate();
        regions.filter_map(|(index, region)| Some((self.schema.region_at(index)?, *region)))
    }

    /// Checks `types` against a list that the definition declares.
    fn list(
        &self,
        list: &ListRule,
        types: impl Iterator<Item = Type> + Clone,
        subject: impl Fn() -> String,
    ) -> Result {
        match (list.infer)(self.ir, &self.variables) {
            Some(wanted) if types.clone().eq(wanted.iter().copied()) => Ok(()),
            _ => Err(self.wrong_list(subject(), types, list)),
        }
    }

    fn region(&self, field: &RegionField, region: Region) -> Result {
        let (ir, name, (least, most)) = (self.ir, field.name, field.blocks);
        let enough = if most == usize::MAX { least } else { most + 1 };
        if !(least..=most).contains(&region.blocks(ir).take(enough).count()) {
            let (wanted, count) = (wanted(field.blocks, "block"), region.blocks(ir).count());
            return Err(self
                .op
                .error(ir, format_args!("region `{name}` needs {wanted}, but has {count}")));
        }
        match (&field.arguments, region.entry(ir)) {
            (Some(list), Some(entry)) => self.list(list, entry.argument_types(ir), || {
                format!("the argument list of region `{name}`")
            }),
            _ => Ok(()),
        }
    }

    fn terminators(&self, field: &RegionField, region: Region) -> Result {
        let (ir, name) = (self.ir, field.name);
        let blocks = region.blocks(ir).filter_map(|block| block.last_op(ir));
        for last in blocks.filter(|last| last.successors(ir).is_empty()) {
            let noted =
                |error: Diagnostic| error.with_note(ir, last.location(ir), "the region ends here");
            if let Some(wanted) =
                field.terminator.map(|kind| kind()).filter(|kind| last.info(ir) != *kind)
            {
                let (wanted, found) = (wanted.name(), last.name(ir));
                return Err(noted(self.op.error(
                    ir,
                    format_args!("region `{name}` must end in '{wanted}', not '{found}'"),
                )));
            }
            let leaves = field.terminator.is_some() || last.info(ir).flags().is_return_like();
            if let Some(list) = field.yields.as_ref().filter(|_| leaves) {
                self.list(list, last.operand_types(ir), || format!("what region `{name}` yields"))
                    .map_err(noted)?;
            }
        }
        Ok(())
    }
}
