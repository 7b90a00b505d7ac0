//! Writes an op by its format.

use smallvec::SmallVec;

use xrcf_format::program::{Argument, Branch, Clause, Group, Part, Program, Step, StepKind};

use super::engine::Writer;
use super::{OpField, OpFormat, Values, format_of};
use crate::context::{Attribute, Presence, Type};
use crate::define::access::{nested_operands, unless_default};
use crate::define::inference::inferred_types;
use crate::define::schema::{Arity, OpSchema, Side, Size, TypeRule, ValueField};
use crate::define::{AttrDict, PropDict};
use crate::ir::{Block, Ir, Op, OpView, Region, Value};
use crate::print::{OpPrinter, PrintOp, Printer, RegionStyle};

impl PrintOp for OpFormat {
    fn print<'a>(&'static self, printer: &mut OpPrinter<'a>, op: &OpView<'a>) {
        View::of(printer.ir(), op, self).write(printer, &self.code.write);
    }
}

/// Whether the format shows all of `op`.
pub(super) fn can_print(ir: &Ir, op: Op) -> bool {
    let view = op.view(ir);
    let (format, slots) = (format_of(view.info()), view.attributes().0);
    let program = format.compiled.program;
    let is_unset = |part: &Part| matches!(*part, Part::Attr(slot) if slots[slot].is_none());
    let is_unused = |step: &&Step| match &step.kind {
        StepKind::Group(group) => {
            group.then.parts.iter().chain(&group.otherwise.parts).all(is_unset)
        }
        _ => false,
    };
    if format.may_misfit.iter().all(is_unused)
        && program.named_regions.is_empty()
        && !program.infers_results
    {
        return true;
    }
    let mut view = View::new(ir, op);
    let is_inferred = || inferred_types(ir, op).is_ok_and(|types| op.result_types(ir).eq(types));
    format.may_misfit.iter().all(|step| view.fits(std::slice::from_ref(step)))
        && program.named_regions.iter().all(|region| !view.has(&Part::Arguments(*region)))
        && (!program.infers_results || is_inferred())
}

/// Whether some valid op may fail [`View::fits`] at this step.
pub(super) fn may_misfit(program: &Program, step: &Step) -> bool {
    let inner = |step| may_misfit(program, step);
    match &step.kind {
        StepKind::Group(group) => {
            // The anchor being absent is what skips a branch, so it cannot be left out by mistake.
            let (anchored, other) = match group.inverted {
                true => (&group.otherwise, &group.then),
                false => (&group.then, &group.otherwise),
            };
            // An empty list has no types either.
            let is_anchor = |part: &Part| match *part {
                Part::Types(Values { side: Side::Operands, field })
                    if group.anchor.contains(&Part::Operands(field)) =>
                {
                    true
                }
                _ => group.anchor.contains(part),
            };
            !other.parts.is_empty()
                || !anchored.parts.iter().all(is_anchor)
                || anchored.steps.iter().chain(&other.steps).any(inner)
        }
        StepKind::OiList(clauses) => {
            clauses.iter().any(|clause| clause.branch.steps.iter().any(inner))
        }
        StepKind::Part { part, .. } => matches!(part, Part::Arguments(_) | Part::Regions(_)),
        StepKind::Custom(index) => {
            let mut arguments = program.customs[*index].arguments.iter();
            arguments.any(|argument| matches!(argument, Argument::Part(Part::Arguments(_))))
        }
        StepKind::Argument { .. } | StepKind::Bind { .. } => true,
        _ => false,
    }
}

/// An op, seen through its fields.
pub(super) struct View<'a> {
    ir: &'a Ir,
    op: Op,
    view: OpView<'a>,
    slots: &'a [Option<Attribute>],
    /// The stored size of each field of operands, if they are stored.
    sizes: &'a [Size],
    pub(super) schema: &'static OpSchema,
    pub(super) format: &'static OpFormat,
    /// How many arguments of a region have been named so far.
    named: SmallVec<[(usize, usize); 2]>,
}

/// The items of a region or successor field, of which only the last can be a list.
fn trailing<T>(all: &[T], field: Option<usize>, is_variadic: impl Fn(usize) -> bool) -> &[T] {
    match field {
        Some(field) if is_variadic(field) => &all[field..],
        Some(field) => &all[field..=field],
        None => all,
    }
}

impl<'a> View<'a> {
    pub(super) fn new(ir: &'a Ir, op: Op) -> Self {
        Self::of(ir, &op.view(ir), format_of(op.info(ir)))
    }

    #[inline(always)]
    fn of(ir: &'a Ir, &view: &OpView<'a>, format: &'static OpFormat) -> Self {
        let (op, schema, slots) = (view.op, format.schema, view.attributes().0);
        let sizes = schema.operands.stored_sizes(ir, slots);
        Self { ir, op, view, slots, sizes, schema, format, named: SmallVec::new() }
    }

    #[inline]
    pub(super) fn value_field(&self, values: Values) -> Option<&'static ValueField> {
        Some(&self.schema.values(values.side).fields[values.field?])
    }

    #[inline(always)]
    pub(super) fn values(&self, Values { side, field }: Values) -> &'a [Value] {
        let (all, fields) = match side {
            Side::Operands => (self.view.operands(), &self.schema.operands),
            Side::Results => (self.view.results(), &self.schema.results),
        };
        let Some(field) = field else { return all };
        let sizes = match side {
            Side::Operands => self.sizes,
            Side::Results => fields.stored_sizes(self.ir, self.slots),
        };
        &all[fields.range(sizes, all.len(), field)]
    }

    fn types(&self, values: Values) -> impl Iterator<Item = Type> + use<'a> {
        let view = self.view;
        self.values(values).iter().map(move |&value| view.type_of(value))
    }

    /// The lists of a field that is a list of lists.
    #[inline]
    fn lists(&self, values: Values) -> Option<Vec<&'a [Value]>> {
        let is_nested = matches!(self.value_field(values)?.arity, Arity::Nested(_));
        values.field.filter(|_| is_nested).map(|field| nested_operands(self.ir, self.op, field))
    }

    fn regions(&self, field: Option<usize>) -> &'a [Region] {
        trailing(self.op.regions(self.ir), field, |field| self.schema.regions[field].is_variadic)
    }

    fn successors(&self, field: Option<usize>) -> &'a [Block] {
        trailing(self.view.successors(), field, |field| self.schema.successors[field].is_variadic)
    }

    fn arguments(&self, region: usize) -> &'a [Value] {
        let entry = self.op.region(self.ir, region).entry(self.ir);
        entry.map_or(&[], |entry| entry.arguments(self.ir))
    }

    /// The next `count` arguments of a region, or all that are left.
    fn take_arguments(&mut self, region: usize, count: Option<usize>) -> &'a [Value] {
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
    fn has_attr(&self, slot: usize) -> bool {
        unless_default(self.ir, &self.view.info().attrs()[slot], self.slots[slot]).is_some()
    }

    #[inline(never)]
    fn has_part(&self, part: Part) -> bool {
        let has_values = |values| match self.lists(values) {
            Some(lists) => !lists.is_empty(),
            None => !self.values(values).is_empty(),
        };
        match part {
            Part::Attr(slot) => self.has_attr(slot),
            Part::Operands(field) => has_values(Values { side: Side::Operands, field }),
            Part::Types(values) => match self.default_type(values) {
                Some(default) => self.types(values).ne([default]),
                None => has_values(values),
            },
            Part::Regions(Some(field)) if !self.schema.regions[field].is_variadic => {
                !self.op.region(self.ir, field).is_empty(self.ir)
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
        match self.value_field(values)? {
            ValueField { arity: Arity::One, rule: TypeRule::Variable(variable), .. } => {
                self.schema.variables[usize::from(*variable)].default_type(self.ir)
            }
            _ => None,
        }
    }

    /// The branch of a group that is printed, and the one that is not.
    pub(super) fn choose(&self, group: &'static Group) -> (&'static Branch, &'static Branch) {
        match self.has_any(&group.anchor) == group.inverted {
            true => (&group.otherwise, &group.then),
            false => (&group.then, &group.otherwise),
        }
    }

    fn fits(&mut self, steps: &'static [Step]) -> bool {
        steps.iter().all(|step| match step.kind {
            StepKind::Group(ref group) => {
                let (taken, skipped) = self.choose(group);
                !self.has_any(&skipped.parts) && self.fits(&taken.steps)
            }
            StepKind::OiList(ref clauses) => clauses.iter().all(|Clause { branch, .. }| {
                !self.has_any(&branch.parts) || self.fits(&branch.steps)
            }),
            StepKind::Custom(index) => {
                for argument in &self.format.compiled.program.customs[index].arguments {
                    if let Argument::Part(Part::Arguments(region)) = *argument {
                        self.take_arguments(region, None);
                    }
                }
                true
            }
            StepKind::Argument { region, .. } => !self.take_arguments(region, Some(1)).is_empty(),
            StepKind::Bind { region, operands, .. } => {
                let operands = self.values(Values { side: Side::Operands, field: Some(operands) });
                let arguments = self.take_arguments(region, Some(operands.len()));
                let is_declared = self.schema.regions[region].arguments.is_some();
                let ty = |value: &Value| value.ty(self.ir);
                arguments.len() == operands.len() && is_declared
                    || arguments.iter().map(ty).eq(operands.iter().map(ty))
            }
            StepKind::Part { part: Part::Arguments(region), required, .. } => {
                !self.take_arguments(region, None).is_empty() || !required
            }
            StepKind::Part { part: Part::Regions(field), .. } => {
                let mut regions = self.regions(field).iter().zip(field.unwrap_or(0)..);
                regions
                    .all(|(region, index)| !region.is_empty(self.ir) || !self.implies_block(index))
            }
            _ => true,
        })
    }

    /// Writes something of each value, with each list of a list of lists in parentheses.
    #[inline(always)]
    fn each(
        &self,
        printer: &mut OpPrinter<'a>,
        values: Values,
        print: impl Fn(&mut OpPrinter<'a>, &Value),
    ) {
        let has_nested = values.side == Side::Operands && self.schema.operands.has_nested;
        let Some(lists) = has_nested.then(|| self.lists(values)).flatten() else {
            return match self.values(values) {
                [only] => print(printer, only),
                all => printer.comma_separated(all, print),
            };
        };
        printer.comma_separated(lists, |printer, list| {
            printer.text("(");
            printer.comma_separated(list, &print);
            printer.text(")");
        });
    }

    #[inline]
    fn part(&mut self, printer: &mut OpPrinter<'a>, part: Part, qualified: bool) {
        match part {
            Part::Operands(field) => {
                self.each(printer, Values { side: Side::Operands, field }, |printer, value| {
                    printer.value(*value)
                });
            }
            Part::Types(values) => {
                let is_of_one_kind = |field| self.schema.kind_of(field).is_some();
                let is_stripped =
                    !qualified && self.value_field(values).is_some_and(is_of_one_kind);
                self.each(printer, values, |printer, value| match is_stripped {
                    true => printer.stripped_type(self.view.type_of(*value)),
                    false => printer.ty(self.view.type_of(*value)),
                });
            }
            Part::Attr(slot) => self.attr(printer, slot, qualified),
            Part::Regions(field) => {
                let regions = self.regions(field).iter().zip(field.unwrap_or(0)..);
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
        let attr = match (self.slots[slot], self.view.info().attrs()[slot].presence()) {
            (Some(attr), _) => attr,
            (None, Presence::Default(default) | Presence::OptionalDefault(default)) => default(ir),
            (None, _) => return,
        };
        // Only a dialect's attribute has a prefix to keep.
        match qualified && attr.info(ir).dialect_name() != "builtin" {
            true => printer.attribute(attr),
            false => (self.schema.attrs[slot].kind.print)(printer, attr),
        }
    }

    fn style(&self, region: Region, index: usize) -> RegionStyle {
        let ir = self.ir;
        let is_named = self.format.names_arguments(index);
        let implied = self.schema.region_at(index).and_then(|field| field.terminator);
        let is_bare = |last: Op| {
            last.operands(ir).is_empty()
                && last.results(ir).is_empty()
                && last.regions(ir).is_empty()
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

impl<'a> Writer<'a> for View<'a> {
    type Field = OpField;
    type Printer = OpPrinter<'a>;

    #[inline]
    fn tokens<'p>(printer: &'p mut OpPrinter<'a>) -> &'p mut Printer<'a> {
        printer
    }

    #[inline(always)]
    fn has(&self, part: &Part) -> bool {
        match *part {
            Part::Attr(slot) => self.slots[slot].is_some() && self.has_attr(slot),
            Part::Operands(field) if !self.schema.operands.has_nested => self.has_operands(field),
            _ => self.has_part(*part),
        }
    }

    #[inline(always)]
    fn field(&mut self, printer: &mut OpPrinter<'a>, field: &'static OpField) {
        match *field {
            OpField::Operand(index) => printer.value(self.view.operands()[index]),
            OpField::Type(side, index) => {
                let value = self.values(Values { side, field: None })[index];
                printer.ty(self.view.type_of(value));
            }
            OpField::Successor(index) => printer.successor(self.view.successors()[index]),
            OpField::Attr(slot) => self.attr(printer, slot, false),
            OpField::AttrDict => self.attr_dict(printer, false),
            OpField::Custom(custom) => printer.run_directive(self.op, custom.print),
            OpField::Clauses(ref clauses) => {
                for (Clause { branch, .. }, code) in clauses {
                    if self.has_any(&branch.parts) {
                        self.write(printer, &code.write);
                    }
                }
            }
            OpField::Other(step) => self.step(printer, step),
        }
    }
}

impl<'a> View<'a> {
    #[inline(never)]
    fn has_operands(&self, field: Option<usize>) -> bool {
        !self.values(Values { side: Side::Operands, field }).is_empty()
    }

    #[inline(always)]
    fn attr_dict(&self, printer: &mut OpPrinter<'a>, keyword: bool) {
        let mut shown = self.format.attr_dict_slots();
        while let [first, rest @ ..] = shown
            && self.slots[*first].is_none()
        {
            shown = rest;
        }
        if !shown.is_empty() || self.view.discardable().is_some() {
            AttrDict::new(self.op, shown).print_entries(printer, &self.view, self.slots, keyword);
        }
    }

    /// Writes a step that holds no others.
    #[inline(never)]
    pub(super) fn step(&mut self, printer: &mut OpPrinter<'a>, step: &'static StepKind) {
        match *step {
            StepKind::Space => printer.text(" "),
            StepKind::Literal(ref text) => printer.text(text),
            StepKind::Newline => printer.newline(),
            StepKind::Part { part, qualified, .. } => self.part(printer, part, qualified),
            StepKind::Flag(_) | StepKind::BeforeSize => {}
            StepKind::FunctionalType(inputs, results) => {
                printer.function_type(self.types(inputs), self.types(results))
            }
            StepKind::AttrDict { keyword } => self.attr_dict(printer, keyword),
            StepKind::PropDict => PropDict::of(self.ir, self.op).print(printer),
            StepKind::Argument { region, has_location } => {
                let write = if has_location { OpPrinter::argument_name } else { OpPrinter::value };
                self.take_arguments(region, Some(1)).iter().for_each(|&it| write(printer, it));
            }
            StepKind::Bind { region, operands, .. } => {
                let operands = self.values(Values { side: Side::Operands, field: Some(operands) });
                let pairs = self.take_arguments(region, Some(operands.len())).iter().zip(operands);
                printer.comma_separated(pairs, |printer, (argument, operand)| {
                    printer.value(*argument);
                    printer.text(" = ");
                    printer.value(*operand);
                });
            }
            StepKind::Custom(index) => {
                printer.run_directive(self.op, self.format.customs[index].print)
            }
            _ => unreachable!("xrcf bug: the step is not one of an op"),
        }
    }
}
