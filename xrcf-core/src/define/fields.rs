//! Verifies an op against the fields of its definition.

use super::access::{bind_variables, field_range, values_on, variables_of};
use super::messages::{counted, quoted};
use super::schema::{
    Arity, ListRule, OpSchema, Parent, RegionField, Side, TypeRule, ValueField, sizes_in,
};
use crate::constraints::{Constraint, Description, Variables};
use crate::context::{Attribute, Extension, Type};
use crate::diagnostic::{Diagnostic, Result};
use crate::ir::{Ir, Op, OpView, Region, Value};
use crate::verify::VerifyHook;

const FIELDS: VerifyHook = VerifyHook {
    types: Some(verify_fields),
    quick: Some(super::quick_check::compile),
    ..VerifyHook::NONE
};

/// The checks of an op without regions, which may stand anywhere.
pub const VERIFY_FIELDS: Extension = Extension::new(&FIELDS);

/// The checks of an op without regions, which has to be inside certain others.
pub const VERIFY_FIELDS_AND_PARENT: Extension =
    Extension::new(&VerifyHook { before_regions: Some(verify_parent), ..FIELDS });

/// The checks of an op with regions.
pub const VERIFY_FIELDS_AND_REGIONS: Extension = Extension::new(&VerifyHook {
    before_regions: Some(verify_parent),
    after_regions: Some(verify_terminators),
    ..FIELDS
});

fn verify_parent(ir: &Ir, op: Op) -> Result {
    match OpSchema::of(op.info(ir)).parents {
        [] => Ok(()),
        parents => check_parent(ir, op, parents),
    }
}

#[inline(never)]
fn check_parent(ir: &Ir, op: Op, parents: &[Parent]) -> Result {
    let is_in = |kind: &Parent| op.parent(ir).is_some_and(|it| kind.accepts(ir, it.info(ir)));
    if parents.iter().any(is_in) {
        return Ok(());
    }
    let name = |kind: &Parent| match kind.op() {
        Some(_) => format!("'{}'", kind.name()),
        None => format!("an op that implements `{}`", kind.name()),
    };
    let names: Vec<String> = parents.iter().map(name).collect();
    Err(op.error(ir, format_args!("has to be directly inside {}", names.join(" or "))))
}

/// Checks all that the getters rely on.
pub(crate) fn verify_fields(ir: &Ir, op: Op) -> Result {
    let view = op.view(ir);
    let schema = OpSchema::of(view.info());
    let slots = view.attributes().0;
    check_count(ir, op, "region", view.regions().len(), schema.region_count())?;
    check_count(ir, op, "successor", view.successor_count(), schema.successor_count())?;
    check_sizes(ir, op, schema, Side::Operands, view.operands().len())?;
    check_sizes(ir, op, schema, Side::Results, view.results().len())?;
    let variables = Variables::of(ir, view.info(), slots);
    let mut checker = Checker { ir, op, view, slots, schema, variables };
    bind_variables(ir, &view, schema, true, &mut checker.variables);
    checker.attrs()?;
    checker.bounds()?;
    checker.values(Side::Operands, view.operands())?;
    checker.values(Side::Results, view.results())?;
    if view.regions().is_empty() {
        return Ok(());
    }
    checker.regions().try_for_each(|(field, region)| checker.region(field, region))
}

/// Checks all that the getters of operands and attributes rely on.
pub(super) fn verify_inputs(ir: &Ir, op: Op) -> Result {
    let schema = OpSchema::of(op.info(ir));
    check_count(ir, op, "region", op.regions(ir).len(), schema.region_count())?;
    let (view, slots) = (op.view(ir), op.slots(ir));
    check_sizes(ir, op, schema, Side::Operands, view.operands().len())?;
    let variables = Variables::of(ir, view.info(), slots);
    let mut checker = Checker { ir, op, view, slots, schema, variables };
    bind_variables(ir, &view, schema, false, &mut checker.variables);
    checker.attrs()?;
    checker.bounds()?;
    checker.values(Side::Operands, view.operands())
}

fn verify_terminators(ir: &Ir, op: Op) -> Result {
    let schema = OpSchema::of(op.info(ir));
    if schema.regions.iter().all(|field| field.terminator.is_none() && field.yields.is_none()) {
        return Ok(());
    }
    let (view, slots) = (op.view(ir), op.slots(ir));
    let checker = Checker { ir, op, view, slots, schema, variables: variables_of(ir, op, schema) };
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
    Err(wrong_count(ir, op, noun, count, range))
}

#[cold]
fn wrong_count(ir: &Ir, op: Op, noun: &str, count: usize, range: (usize, usize)) -> Diagnostic {
    op.error(ir, format_args!("needs {}, but has {count}", wanted(range, noun)))
}

fn noun_for(side: Side) -> &'static str {
    match side {
        Side::Operands => "operand",
        Side::Results => "result",
    }
}

pub(super) fn unequal_lists(side: Side) -> String {
    format!("needs its lists of {}s to be equally long", noun_for(side))
}

#[inline]
fn check_sizes(ir: &Ir, op: Op, schema: &OpSchema, side: Side, total: usize) -> Result {
    let fields = schema.values(side);
    check_count(ir, op, noun_for(side), total, fields.count())?;
    // One list among single values takes what they leave, which is always right.
    match (fields.varying, fields.sizes) {
        (0, None) => Ok(()),
        (1, None) if !fields.has_nested => Ok(()),
        _ => check_varying_sizes(ir, op, schema, side, total),
    }
}

#[inline(never)]
fn check_varying_sizes(ir: &Ir, op: Op, schema: &OpSchema, side: Side, total: usize) -> Result {
    let (fields, noun, slots) = (schema.values(side), noun_for(side), op.slots(ir));
    let add_up = |slot: u8, lists: Option<usize>, total: usize| {
        let attr = slots[usize::from(slot)];
        let sizes = sizes_in(ir, attr);
        let problem = match lists {
            _ if attr.is_none() => "is missing".to_owned(),
            Some(lists) if sizes.len() != lists => {
                format!("needs {}", counted(lists, "size"))
            }
            _ if sizes.clone().any(|size| size < 0) => "has a negative size".to_owned(),
            _ if sizes.fold(0, i64::saturating_add) != total as i64 => {
                format!("does not add up to {}", counted(total, noun))
            }
            _ => return Ok(()),
        };
        let name = op.info(ir).attrs()[usize::from(slot)].name();
        Err(op.error(ir, format_args!("attribute `{name}` {problem}")))
    };
    match fields.sizes {
        Some(slot) => add_up(slot, Some(fields.fields.len()), total)?,
        None if !(total - fields.count().0).is_multiple_of(fields.varying) => {
            return Err(op.error(ir, unequal_lists(side)));
        }
        None => {}
    }
    fields.try_for_each(ir, slots, values_on(ir, op, side), |field, values| {
        match (field.arity, values.len()) {
            (Arity::Nested(slot), size) => add_up(slot, None, size),
            (Arity::One, 1) | (Arity::Optional, 0 | 1) | (Arity::Variadic, _) => Ok(()),
            (_, size) => {
                Err(op.error(ir, format_args!("{noun} `{}` cannot be {size} values", field.name)))
            }
        }
    })
}

struct Checker<'a> {
    ir: &'a Ir,
    op: Op,
    view: OpView<'a>,
    slots: &'a [Option<Attribute>],
    schema: &'static OpSchema,
    variables: Variables<'a>,
}

impl Checker<'_> {
    #[inline(always)]
    fn attrs(&self) -> Result {
        let (ir, slots) = (self.ir, self.view.info().attrs());
        for ((field, slot), stored) in self.schema.attrs.iter().zip(slots).zip(self.slots) {
            // A default that gives a variable its type has to agree with the values of that type.
            let Some(attr) = stored.or_else(|| field.binds.and_then(|_| slot.default_value(ir)))
            else {
                if slot.is_required() {
                    return Err(self
                        .op
                        .error(ir, format_args!("needs the attribute `{}`", slot.name())));
                }
                continue;
            };
            let check = |it: &Constraint| match it.accepts_attr(ir, attr, &self.variables) {
                true => Ok(()),
                false => Err(self.wrong_attr(slot.name(), attr, it.describe())),
            };
            check(&field.kind.constraint)?;
            field.constraints.iter().try_for_each(check)?;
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

    #[inline(always)]
    fn bounds(&self) -> Result {
        for (variable, number) in self.schema.variables.iter().zip(0..) {
            let single = self.variables.ty(number);
            let types = if single.is_some() {
                single.as_slice()
            } else {
                self.variables.list(number).unwrap_or_default()
            };
            for bound in variable.bounds {
                for &ty in types {
                    if !bound.constraint.accepts_type(self.ir, ty, &self.variables) {
                        return Err(self.out_of_bounds(number, ty, bound.constraint.describe()));
                    }
                }
            }
        }
        Ok(())
    }

    #[cold]
    fn out_of_bounds(&self, variable: u8, ty: Type, wanted: Description) -> Diagnostic {
        let (noun, name) = self.binder(variable);
        self.unmet(format!("{noun} `{name}` is '{}'", ty.display(self.ir)), wanted)
    }

    #[inline(always)]
    fn values(&self, side: Side, all: &[Value]) -> Result {
        self.schema.values(side).try_for_each(
            self.ir,
            self.slots,
            all,
            #[inline(always)]
            |field, values| self.field(side, field, values),
        )
    }

    #[inline(always)]
    fn field(&self, side: Side, field: &ValueField, values: &[Value]) -> Result {
        let mut holds = true;
        match &field.rule {
            TypeRule::Variable(variable) => {
                for &value in values {
                    holds &= self.variables.ty(*variable) == Some(self.view.type_of(value));
                }
            }
            TypeRule::Each(check, _) => {
                for &value in values {
                    let ty = self.view.type_of(value);
                    holds &= check.constraint.accepts_type(self.ir, ty, &self.variables);
                }
            }
            rule => holds = self.is_list(rule, values),
        }
        if holds { Ok(()) } else { Err(self.wrong_types(side, field, values)) }
    }

    #[inline(never)]
    fn is_list(&self, rule: &TypeRule, values: &[Value]) -> bool {
        let types = values.iter().map(|&value| self.view.type_of(value));
        match rule {
            TypeRule::ListVariable(variable) => {
                types.eq(self.variables.list(*variable).unwrap_or_default().iter().copied())
            }
            TypeRule::List(list) => {
                (list.infer)(self.ir, &self.variables).is_some_and(|list| types.eq(list))
            }
            TypeRule::Variable(_) | TypeRule::Each(..) => false,
        }
    }

    #[cold]
    fn wrong_types(&self, side: Side, field: &ValueField, values: &[Value]) -> Diagnostic {
        let (ir, variables) = (self.ir, &self.variables);
        let types = || values.iter().map(|value| value.ty(ir));
        let subject = format!("{} `{}`", noun_for(side), field.name);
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
                    first_wrong(&|ty| check.constraint.accepts_type(ir, ty, variables)),
                    check.constraint.describe(),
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
                let (ir, op) = (self.ir, self.op);
                let values = values_on(ir, op, side).get(field_range(ir, op, side, index));
                let is_empty = || values.is_none_or(<[_]>::is_empty);
                match field.rule {
                    TypeRule::Variable(bound) if bound == variable && !is_empty() => {}
                    TypeRule::ListVariable(bound) if bound == variable => {}
                    _ => continue,
                }
                return (noun_for(side), field.name);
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
        // Where branches are allowed, one may lead to the end of the program.
        let is_dead_end = |last: &Op| {
            let flags = last.info(ir).flags();
            flags.is_terminator()
                && !flags.is_return_like()
                && last.operands(ir).is_empty()
                && field.blocks.1 > 1
        };
        for last in blocks.filter(|last| last.successors(ir).is_empty()) {
            let noted =
                |error: Diagnostic| error.with_note(ir, last.location(ir), "the region ends here");
            if let Some(wanted) =
                field.terminator.map(|kind| kind()).filter(|kind| last.info(ir) != *kind)
            {
                if is_dead_end(&last) {
                    continue;
                }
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
