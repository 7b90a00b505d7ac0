//! Writes an op by its format.

use smallvec::SmallVec;

use super::{Branch, Format, Group, Part, Step, Values, format_of};
use crate::constraints::Variables;
use crate::context::{Presence, Type};
use crate::define::AttrDict;
use crate::define::access::{nested_operands, unless_default};
use crate::define::schema::{Arity, OpSchema, Side, TypeRule, ValueField};
use crate::ir::{Block, Ir, Op, Region, Value};
use crate::print::{OpPrinter, RegionStyle};

pub(super) fn print(printer: &mut OpPrinter<'_>, op: Op) {
    let mut view = View::new(printer.ir_for_fields(), op);
    view.print(printer, view.format.steps);
}

/// Whether the format shows all of `op`.
pub(super) fn can_print(ir: &Ir, op: Op) -> bool {
    let mut view = View::new(ir, op);
    let (format, regions) = (view.format, 0..view.schema.regions.len());
    let mut named = regions.filter(|region| format.names_arguments(*region));
    view.fits(format.steps) && named.all(|region| !view.has(Part::Arguments(region as u8)))
}

/// An op, seen through its fields.
struct View<'a> {
    ir: &'a Ir,
    op: Op,
    schema: &'static OpSchema,
    format: &'static Format,
    /// How many arguments of a region have been named so far.
    named: SmallVec<[(u8, usize); 2]>,
}

/// The items of a region or successor field, of which only the last can be a list.
fn trailing<T>(all: &[T], field: Option<u8>, is_variadic: impl Fn(usize) -> bool) -> &[T] {
    match field.map(usize::from) {
        Some(field) if is_variadic(field) => &all[field..],
        Some(field) => &all[field..=field],
        None => all,
    }
}

impl<'a> View<'a> {
    #[inline]
    fn new(ir: &'a Ir, op: Op) -> Self {
        let (schema, format) = format_of(op.info(ir));
        Self { ir, op, schema, format, named: SmallVec::new() }
    }

    #[inline]
    fn field(&self, values: Values) -> Option<&'static ValueField> {
        Some(&self.schema.values(values.side).fields[usize::from(values.field?)])
    }

    #[inline]
    fn values(&self, Values { side, field }: Values) -> &'a [Value] {
        let (all, fields) = (side.of(self.ir, self.op), self.schema.values(side));
        match field.map(usize::from) {
            Some(field) if fields.varying == 0 => &all[field..=field],
            Some(field) => &all[fields.range(self.ir, self.op.slots(self.ir), all.len(), field)],
            None => all,
        }
    }

    fn types(&self, values: Values) -> impl Iterator<Item = Type> + use<'a> {
        let ir = self.ir;
        self.values(values).iter().map(move |value| value.ty(ir))
    }

    /// The lists of a field that is a list of lists.
    #[inline]
    fn lists(&self, values: Values) -> Option<Vec<&'a [Value]>> {
        let is_nested = matches!(self.field(values)?.arity, Arity::Nested(_));
        values
            .field
            .filter(|_| is_nested)
            .map(|field| nested_operands(self.ir, self.op, field.into()))
    }

    fn regions(&self, field: Option<u8>) -> &'a [Region] {
        trailing(self.op.regions(self.ir), field, |field| self.schema.regions[field].is_variadic)
    }

    fn successors(&self, field: Option<u8>) -> &'a [Block] {
        trailing(self.op.successors(self.ir), field, |field| {
            self.schema.successors[field].is_variadic
        })
    }

    fn arguments(&self, region: u8) -> &'a [Value] {
        let entry = self.op.region(self.ir, region.into()).entry(self.ir);
        entry.map_or(&[], |entry| entry.arguments(self.ir))
    }

    /// The next `count` arguments of a region, or all that are left.
    fn take_arguments(&mut self, region: u8, count: Option<usize>) -> &'a [Value] {
        let position = self.named.iter().position(|named| named.0 == region).unwrap_or_else(|| {
            self.named.push((region, 0));
            self.named.len() - 1
        });
        let rest = self.arguments(region).get(self.named[position].1..).unwrap_or_default();
        let count = count.unwrap_or(rest.len());
        self.named[position].1 += count;
        &rest[..count.min(rest.len())]
    }

    #[inline]
    fn has(&self, part: Part) -> bool {
        let has_values = |values| match self.lists(values) {
            Some(lists) => !lists.is_empty(),
            None => !self.values(values).is_empty(),
        };
        match part {
            Part::Attr(slot) => unless_default(self.ir, self.op, slot.into()).is_some(),
            Part::Operands(field) => has_values(Values { side: Side::Operands, field }),
            Part::Types(values) => match self.default_type(values) {
                Some(default) => self.types(values).ne([default]),
                None => has_values(values),
            },
            Part::Regions(Some(field)) if !self.schema.regions[usize::from(field)].is_variadic => {
                !self.op.region(self.ir, field.into()).is_empty(self.ir)
            }
            Part::Regions(field) => {
                let is_listed =
                    field.is_some() || self.regions(None).len() > self.schema.region_count().0;
                self.regions(field).iter().any(|region| is_listed || !region.is_empty(self.ir))
            }
            Part::Successors(field) => !self.successors(field).is_empty(),
            Part::Arguments(region) => {
                let named = self.named.iter().find(|named| named.0 == region);
                self.arguments(region).len() > named.map_or(0, |named| named.1)
            }
        }
    }

    fn default_type(&self, values: Values) -> Option<Type> {
        match self.field(values)? {
            ValueField { arity: Arity::One, rule: TypeRule::Variable(variable), .. } => {
                self.schema.variables[usize::from(*variable)].default?(
                    self.ir,
                    &Variables::default(),
                )
            }
            _ => None,
        }
    }

    #[inline]
    fn has_any(&self, parts: &[Part]) -> bool {
        parts.iter().any(|part| self.has(*part))
    }

    /// The branch of a group that is printed, and the one that is not.
    #[inline]
    fn choose(&self, group: &'static Group) -> (&'static Branch, &'static Branch) {
        match self.has_any(group.anchor) == group.inverted {
            true => (&group.otherwise, &group.then),
            false => (&group.then, &group.otherwise),
        }
    }

    fn fits(&mut self, steps: &'static [Step]) -> bool {
        steps.iter().all(|step| match *step {
            Step::Group(group) => {
                let (taken, skipped) = self.choose(group);
                !self.has_any(skipped.parts) && self.fits(taken.steps)
            }
            Step::OiList(clauses) => clauses
                .iter()
                .all(|(_, clause)| !self.has_any(clause.parts) || self.fits(clause.steps)),
            Step::Argument(region) => !self.take_arguments(region, Some(1)).is_empty(),
            Step::Bind { region, operands, .. } => {
                let operands = self.values(Values { side: Side::Operands, field: Some(operands) });
                let arguments = self.take_arguments(region, Some(operands.len()));
                let is_declared = self.schema.regions[usize::from(region)].arguments.is_some();
                let ty = |value: &Value| value.ty(self.ir);
                arguments.len() == operands.len() && is_declared
                    || arguments.iter().map(ty).eq(operands.iter().map(ty))
            }
            Step::Part { part: Part::Arguments(region), required, .. } => {
                !self.take_arguments(region, None).is_empty() || !required
            }
            Step::Part { part: Part::Regions(field), .. } => {
                let mut regions = self.regions(field).iter().zip(usize::from(field.unwrap_or(0))..);
                regions
                    .all(|(region, index)| !region.is_empty(self.ir) || !self.implies_block(index))
            }
            _ => true,
        })
    }

    fn print(&mut self, printer: &mut OpPrinter<'a>, steps: &'static [Step]) {
        let mut steps = steps.iter();
        while let Some(step) = steps.next() {
            match *step {
                Step::Space => printer.text(" "),
                Step::Gap => {
                    let mark = printer.mark();
                    self.print(printer, steps.next().map_or(&[], std::slice::from_ref));
                    printer.keep_apart_since(mark);
                }
                Step::Newline => printer.newline(),
                Step::Literal { spaced, .. } => printer.text(spaced),
                Step::Part { part, qualified, .. } => self.part(printer, part, qualified),
                Step::Flag(_) => {}
                Step::FunctionalType(inputs, results) => {
                    printer.function_type(self.types(inputs), self.types(results))
                }
                Step::AttrDict { keyword } => {
                    AttrDict::new(self.op, self.format.not_in_attr_dict())
                        .print_after(printer, keyword);
                }
                Step::PropDict => {
                    let rest = AttrDict::new(self.op, self.format.written_attrs);
                    printer.properties(self.op, |slot| rest.shown(self.ir, slot));
                }
                Step::Argument(region) => printer.values(self.take_arguments(region, Some(1))),
                Step::Bind { region, operands, .. } => {
                    let operands =
                        self.values(Values { side: Side::Operands, field: Some(operands) });
                    let arguments = self.take_arguments(region, Some(operands.len()));
                    printer.comma_separated(
                        arguments.iter().zip(operands),
                        |printer, (argument, operand)| {
                            printer.value(*argument);
                            printer.text(" = ");
                            printer.value(*operand);
                        },
                    );
                }
                Step::Custom { print, .. } => print(printer, self.op),
                Step::Group(group) => {
                    let steps = self.choose(group).0.steps;
                    if !steps.is_empty() {
                        self.print(printer, steps);
                    }
                }
                Step::OiList(clauses) => {
                    for (_, clause) in clauses {
                        if self.has_any(clause.parts) {
                            self.print(printer, clause.steps);
                        }
                    }
                }
            }
        }
    }

    /// Writes something of each value, with each list of a list of lists in parentheses.
    #[inline]
    fn each(
        &self,
        printer: &mut OpPrinter<'a>,
        values: Values,
        print: impl Fn(&mut OpPrinter<'a>, &Value),
    ) {
        let Some(lists) = self.lists(values) else {
            return printer.comma_separated(self.values(values), print);
        };
        printer.comma_separated(lists, |printer, list| {
            printer.text("(");
            printer.comma_separated(list, &print);
            printer.text(")");
        });
    }

    #[inline]
    fn part(&mut self, printer: &mut OpPrinter<'a>, part: Part, qualified: bool) {
        let ir = self.ir;
        match part {
            Part::Operands(field) => {
                self.each(printer, Values { side: Side::Operands, field }, |printer, value| {
                    printer.value(*value)
                });
            }
            Part::Types(values) => {
                let is_of_one_kind = |field| self.schema.kind_of(field).is_some();
                let is_stripped = !qualified && self.field(values).is_some_and(is_of_one_kind);
                self.each(printer, values, |printer, value| match is_stripped {
                    true => printer.stripped_type(value.ty(ir)),
                    false => printer.ty(value.ty(ir)),
                });
            }
            Part::Attr(slot) => self.attr(printer, slot.into(), qualified),
            Part::Regions(field) => {
                let regions = self.regions(field).iter().zip(usize::from(field.unwrap_or(0))..);
                printer.comma_separated(regions, |printer, (region, index)| {
                    printer.region(*region, self.style(*region, index))
                });
            }
            Part::Successors(field) => {
                printer.comma_separated(self.successors(field), |printer, block| {
                    printer.successor(*block)
                });
            }
            Part::Arguments(region) => {
                printer.comma_separated(self.take_arguments(region, None), |printer, argument| {
                    printer.argument(*argument, None)
                });
            }
        }
    }

    fn attr(&self, printer: &mut OpPrinter<'a>, slot: usize, qualified: bool) {
        let ir = self.ir;
        let attr = match (self.op.slot(ir, slot), self.op.info(ir).attrs()[slot].presence()) {
            (Some(attr), _) => attr,
            (None, Presence::Default(default) | Presence::OptionalDefault(default)) => default(ir),
            (None, _) => return,
        };
        // Only a dialect's attribute has a prefix to keep.
        match qualified && attr.info(ir).dialect_name() != "builtin" {
            true => printer.attribute(attr),
            false => (self.schema.attrs[slot].print)(printer, attr),
        }
    }

    fn style(&self, region: Region, index: usize) -> RegionStyle {
        let ir = self.ir;
        let is_named = self.format.names_arguments(index);
        let implied = self.schema.region_at(index).and_then(|field| field.terminator);
        let is_bare = |last: Op| {
            last.operands(ir).is_empty()
                && last.results(ir).is_empty()
                && last.discardable(ir).is_none()
                && last.slots(ir).iter().all(Option::is_none)
        };
        let last = region.single_block(ir).and_then(|block| block.last_op(ir));
        let is_implied =
            implied.zip(last).is_some_and(|(kind, last)| last.info(ir) == kind() && is_bare(last));
        // Without a label, a block that has nothing in it would be read as no block.
        let needs_label = region
            .entry(ir)
            .is_some_and(|entry| entry.is_empty(ir) && entry.arguments(ir).is_empty())
            && !self.implies_block(index);
        RegionStyle::new()
            .entry_arguments(!is_named)
            .terminator(!is_implied)
            .empty_block(needs_label)
    }

    fn implies_block(&self, region: usize) -> bool {
        self.schema
            .region_at(region)
            .is_some_and(|field| field.implies_block(self.op.info(self.ir)))
    }
}
