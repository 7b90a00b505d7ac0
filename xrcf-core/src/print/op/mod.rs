//! Printing ops.

mod attr_dict;
mod directives;
mod file;
mod hints;
mod names;
mod regions;
mod threads;

use std::fmt;
use std::ops::{Deref, DerefMut};

pub use hints::{ArgumentNamesHook, NameHints, ResultNamesHook};
pub use regions::RegionStyle;

use super::aliases::{AliasFinder, Need};
use super::entity::Entity;
use super::printer::separate;
use super::{Printer, PrinterConfig};
use crate::context::{Location, OpInfo};
use crate::ir::{Block, InfoMap, Ir, Op, OpView, Value};
use crate::num::write_padded;
use file::Sink;
use names::Names;

/// The printer of the custom form of one kind of op.
pub trait PrintOp: Sync {
    /// Prints what follows the op's name, starting with a space.
    ///
    /// It also runs when the printer looks for aliases, and on any thread.
    fn print<'a>(&'static self, printer: &mut OpPrinter<'a>, op: &OpView<'a>);
}

/// The extension of an op that has a custom form. A printer calls it once for each kind.
#[derive(Clone, Copy, Debug)]
pub struct PrintOpHook(pub fn(&'static OpInfo) -> &'static dyn PrintOp);

/// Says whether the custom form can show this op. If not, the generic form is printed.
#[derive(Clone, Copy, Debug)]
pub struct CanPrintOpHook(pub fn(&Ir, Op) -> bool);

/// Says whether the parser would misread the custom form of this op, in its place. If so, the generic
/// form is printed.
#[derive(Clone, Copy, Debug)]
pub struct MisreadHook(pub fn(&mut OpPrinter<'_>, Op) -> bool);

/// What is looked up once for each kind of op that has a custom form.
#[derive(Clone, Copy)]
struct CustomForm {
    printer: &'static dyn PrintOp,
    can_print: Option<CanPrintOpHook>,
    is_misread: Option<MisreadHook>,
    /// Not if its name without the dialect would read as a full name.
    has_short_name: bool,
}

impl CustomForm {
    fn of(ir: &Ir, info: &'static OpInfo) -> Option<Self> {
        Some(Self {
            printer: ir.extension::<PrintOpHook>(info)?.0(info),
            can_print: ir.extension(info).copied(),
            is_misread: ir.extension(info).copied(),
            has_short_name: info.name().matches('.').count() == 1,
        })
    }
}

/// A [`Printer`] that also knows values, blocks and regions.
pub struct OpPrinter<'a> {
    printer: Printer<'a>,
    ir: &'a Ir,
    names: Names<'a>,
    forms: InfoMap<Option<CustomForm>>,
    indent: usize,
    default_dialect: Option<&'static str>,
    /// Present during the dry run that looks for aliases.
    finder: Option<Box<AliasFinder<'a>>>,
    sink: Sink<'a>,
    /// The op for which a custom directive is running.
    current_op: Option<Op>,
}

impl<'a> OpPrinter<'a> {
    fn new(ir: &'a Ir, config: PrinterConfig) -> Self {
        Self {
            printer: Printer::new(ir, config),
            ir,
            names: Names::default(),
            forms: InfoMap::new(),
            indent: 0,
            default_dialect: Some("builtin"),
            finder: None,
            sink: Sink::default(),
            current_op: None,
        }
    }

    /// A printer that only tells `finder` what it would print.
    fn dry_run(ir: &'a Ir, config: PrinterConfig, finder: AliasFinder<'a>) -> Self {
        let mut printer = Self { finder: Some(Box::new(finder)), ..Self::new(ir, config) };
        printer.mentions = Some(Vec::new());
        printer
    }

    /// The IR that is being printed.
    #[inline]
    pub fn ir(&self) -> &'a Ir {
        self.ir
    }

    /// Writes the name of a value: an operand, a result or a block argument.
    pub fn value(&mut self, value: Value) {
        self.names.write_use(value, &mut self.printer.out);
    }

    /// The name that [`value`](Self::value) writes, without its `%`.
    pub fn value_name(&self, value: Value) -> String {
        let mut name = Vec::new();
        self.names.write_use(value, &mut name);
        String::from_utf8_lossy(name.strip_prefix(b"%").unwrap_or(&name)).into_owned()
    }

    /// Writes `%a, %b`.
    #[inline]
    pub fn values(&mut self, values: &[Value]) {
        self.comma_separated(values.iter().copied(), Self::value);
    }

    /// Writes the types of values: `i32, f32`.
    pub fn value_types(&mut self, values: &[Value]) {
        let ir = self.ir;
        self.types(values.iter().map(|value| value.ty(ir)));
    }

    /// Whether the text defines `value` before `user`, so that a parser knows its type there.
    pub fn is_defined_before(&self, value: Value, user: Op) -> bool {
        let (ir, region) = (self.ir(), value.region(self.ir));
        let mut around = std::iter::successors(Some(user), |op| op.parent(ir));
        let Some(user) = around.find(|op| op.parent_region(ir) == region) else { return false };
        let blocks = [value.block(ir), user.block(ir)];
        if blocks[0] == blocks[1] {
            return value.defining_op(ir).is_none_or(|op| op != user && op.is_before(ir, user));
        }
        let [defined, used] = blocks.map(|block| self.names.block_number(block?));
        defined.zip(used).is_some_and(|(defined, used)| defined < used)
    }

    /// Writes `^bb1`.
    pub fn successor(&mut self, block: Block) {
        self.names.write_block(block, &mut self.printer.out);
    }

    /// Writes `^bb1(%a, %b : i32, f32)`, or just the block if there are no operands.
    pub fn successor_with_operands(&mut self, block: Block, operands: &[Value]) {
        self.successor(block);
        if !operands.is_empty() {
            self.byte(b'(');
            self.values(operands);
            self.text(" : ");
            self.value_types(operands);
            self.byte(b')');
        }
    }

    /// Calls `print` on each item, with `, ` between them.
    #[inline]
    pub fn comma_separated<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        print: impl FnMut(&mut Self, T),
    ) {
        separate(self, items, print, |printer| printer.text(", "));
    }

    /// Starts a new line, indented as far as the op.
    pub fn newline(&mut self) {
        self.byte(b'\n');
        self.write_indent();
    }

    /// Runs `print` with new lines indented one step further.
    #[inline]
    pub fn indented(&mut self, print: impl FnOnce(&mut Self)) {
        self.indent += 2;
        print(self);
        self.indent -= 2;
    }

    #[inline]
    fn write_indent(&mut self) {
        let out = &mut self.printer.out;
        match self.indent {
            ..=16 => write_padded(&[b' '; 16], self.indent, out),
            _ => out.resize(out.len() + self.indent, b' '),
        }
    }

    /// Prints an op from its indentation to its location.
    fn op(&mut self, op: Op) {
        let (ir, view) = (self.ir, op.view(self.ir));
        self.write_indent();
        self.names.write_definitions(view.results(), &mut self.printer.out);
        if view.regions().is_empty() {
            self.name_and_body(&view);
        } else {
            self.with_regions(&view);
        }
        if self.config.debug_info {
            self.byte(b' ');
            self.location(op.location(ir));
        }
    }

    #[inline(always)]
    fn custom_form(&mut self, op: Op, info: &'static OpInfo) -> Option<CustomForm> {
        let ir = self.ir;
        if self.config.generic {
            return None;
        }
        let form = *self.forms.get_or_insert_with(info, || CustomForm::of(ir, info));
        form.filter(|form| form.can_print.is_none_or(|hook| hook.0(ir, op)))
    }

    /// As [`name_and_body`](Self::name_and_body), with names for what its regions define.
    #[inline(never)]
    fn with_regions(&mut self, view: &OpView<'a>) {
        let mark = self.names.enter_op(self.ir, view.op);
        self.name_and_body(view);
        self.names.leave_op(mark);
    }

    #[inline(always)]
    fn name_and_body(&mut self, view: &OpView<'a>) {
        let (op, info) = (view.op, view.info());
        let Some(form) = self.custom_form(op, info) else { return self.generic_form(op) };
        if form.is_misread.is_some_and(|hook| hook.0(self, op)) {
            return self.generic_form(op);
        }
        let implied = self.default_dialect.filter(|_| form.has_short_name);
        let short = implied.and_then(|it| info.name().strip_prefix(it)?.strip_prefix('.'));
        self.text(short.unwrap_or(info.name()));
        form.printer.print(self, view);
    }

    #[inline(never)]
    fn generic_form(&mut self, op: Op) {
        let (ir, info) = (self.ir, op.info(self.ir));
        let unregistered = |slot| if info.is_registered() { None } else { op.slot(ir, slot) };
        match unregistered(0) {
            Some(name) => self.attribute_without_type(name),
            None => self.string(info.name()),
        }
        self.byte(b'(');
        self.values(op.operands(ir));
        self.byte(b')');
        if !op.successors(ir).is_empty() {
            self.byte(b'[');
            self.comma_separated(op.successors(ir).iter().copied(), Self::successor);
            self.byte(b']');
        }
        if let Some(properties) = unregistered(1) {
            self.text(" <");
            self.attribute(properties);
            self.byte(b'>');
        }
        let slots = op.slots(ir);
        self.properties(op, |slot| info.attrs()[slot].attr_for(ir, slots[slot]));
        if !op.regions(ir).is_empty() {
            self.text(" (");
            self.comma_separated(op.regions(ir), |p, &region| {
                // The parser knows no default dialect in the generic form.
                p.region_in_dialect(region, RegionStyle::ALL, None)
            });
            self.byte(b')');
        }
        if let Some(dictionary) = op.discardable(ir) {
            self.byte(b' ');
            self.attribute(dictionary);
        }
        self.text(" : ");
        self.function_type(op.operand_types(ir), op.result_types(ir));
    }

    /// The dry run's counterpart of `op`. It runs the custom form only if that can matter.
    #[inline]
    fn find_aliases(&mut self, op: Op) {
        let view = op.view(self.ir);
        let matters = |finder: &mut AliasFinder| finder.cares_about(&view);
        let matters = match view.regions() {
            [] => self.finder.as_deref_mut().is_some_and(matters),
            _ => !self.is_settled_function(op),
        };
        if matters || self.config.debug_info {
            self.record_aliases(op, matters);
        }
    }

    /// Whether `op` is an isolated op in which nothing can give rise to a new alias.
    fn is_settled_function(&mut self, op: Op) -> bool {
        /// A larger module is left to threads.
        const SMALL_MODULE: usize = 512;
        let (ir, has_locations) = (self.ir, self.config.debug_info);
        let Some(finder) = self.finder.as_deref_mut().filter(|_| !has_locations) else {
            return false;
        };
        let is_innermost = !op.holds_isolated(ir);
        if !op.info(ir).flags().is_isolated_from_above()
            || !is_innermost && ir.size_of_regions(op) > SMALL_MODULE
        {
            return false;
        }
        if finder.depends_on_order() {
            return is_innermost
                && !op.walk(ir).any(|inner| {
                    finder.cares_about(&inner.view(ir)) || finder.cares_about_arguments(ir, inner)
                });
        }
        !finder.cares_about(&op.view(ir))
            && !op.regions(ir).iter().any(|&region| finder.may_care_about_region(ir, region, 1))
    }

    #[inline(never)]
    fn record_aliases(&mut self, op: Op, has_more_than_location: bool) {
        let ir = self.ir;
        self.record_mentions();
        if self.config.debug_info {
            self.record_location(op.location(ir), Need::AtEnd);
        }
        if !has_more_than_location {
            return;
        }
        if let Some(form) = self.custom_form(op, op.info(ir)) {
            form.printer.print(self, &op.view(ir));
        } else {
            // MLIR numbers aliases in this order, although it is not that of the text.
            op.regions(ir).iter().for_each(|&region| self.region(region, RegionStyle::ALL));
            self.types(op.operand_types(ir).chain(op.result_types(ir)));
            self.attr_dict_of_slots(op, false, |slot| op.slot(ir, slot));
        }
        self.record_mentions();
    }

    #[inline]
    fn record_mentions(&mut self) {
        if let (Some(finder), Some(mentions)) = (&mut self.finder, &mut self.printer.mentions) {
            mentions.iter().for_each(|&entity| finder.record(entity, Need::AtStart));
            mentions.clear();
            self.printer.out.clear();
        }
    }

    fn record_location(&mut self, location: Location, need: Need) {
        if let Some(finder) = &mut self.finder {
            finder.record(Entity::Location(location), need);
        }
    }
}

impl<'a> Deref for OpPrinter<'a> {
    type Target = Printer<'a>;

    #[inline]
    fn deref(&self) -> &Printer<'a> {
        &self.printer
    }
}

impl<'a> DerefMut for OpPrinter<'a> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Printer<'a> {
        &mut self.printer
    }
}

impl fmt::Debug for OpPrinter<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OpPrinter").field("config", &self.config).finish_non_exhaustive()
    }
}
