//! The entry points, and what surrounds the op of a whole file.

use std::fmt::{self, Display};
use std::io::{self, Write};
use std::sync::Arc;

use super::names::Names;
use super::{OpPrinter, RegionStyle};
use crate::attrs::DistinctAttr;
use crate::context::AttrDef;
use crate::ir::{Block, Ir, Op, Region, Value};
use crate::print::PrinterConfig;
use crate::print::aliases::{AliasFinder, Aliases, Need, alias_stem, may_have_alias};
use crate::print::entity::Entity;

/// Where finished lines go. Without a writer, they stay in the printer's buffer.
#[derive(Default)]
pub(super) struct Sink<'a> {
    writer: Option<&'a mut (dyn Write + Send)>,
    written: usize,
    error: Option<io::Error>,
}

impl Sink<'_> {
    const CHUNK: usize = 64 << 10;

    pub(super) fn written(&self) -> usize {
        self.written
    }

    /// Returns whether it is worth going on.
    #[inline]
    pub(super) fn drain_if_full(&mut self, buffer: &mut Vec<u8>) -> bool {
        if buffer.len() >= Self::CHUNK {
            self.drain(buffer);
        }
        self.error.is_none()
    }

    /// Adds `text` to the end of `buffer`, or if it is long, gives it straight to the writer.
    pub(super) fn append(&mut self, buffer: &mut Vec<u8>, text: &[u8]) {
        if text.len() >= Self::CHUNK / 2 && self.writer.is_some() {
            self.drain(buffer);
            return self.write(text);
        }
        buffer.extend_from_slice(text);
        self.drain_if_full(buffer);
    }

    fn drain(&mut self, buffer: &mut Vec<u8>) {
        if self.writer.is_some() {
            self.write(buffer);
            buffer.clear();
        }
    }

    fn write(&mut self, text: &[u8]) {
        if let (Some(writer), None) = (&mut self.writer, &self.error) {
            self.error = writer.write_all(text).err();
        }
        self.written += text.len();
    }
}

impl<'a> OpPrinter<'a> {
    pub(super) fn writing_to<'w>(self, writer: &'w mut (dyn Write + Send)) -> OpPrinter<'w>
    where
        'a: 'w,
    {
        let Self { printer, ir, names, forms, indent, default_dialect, finder, current_op, .. } =
            self;
        let sink = Sink { writer: Some(writer), ..Sink::default() };
        OpPrinter { printer, ir, names, forms, indent, default_dialect, finder, current_op, sink }
    }
}

impl Op {
    /// Writes the op to `writer`, in large pieces, so that the text is never in memory whole.
    ///
    /// An op that is in no block is printed as a file: with aliases, resources and a last
    /// newline. Any other is printed as with [`PrinterConfig::local_scope`].
    pub fn write_to(
        self,
        ir: &Ir,
        config: PrinterConfig,
        mut writer: impl Write + Send,
    ) -> io::Result<()> {
        let mut printer = OpPrinter::new(ir, config).writing_to(&mut writer);
        printer.whole(self);
        printer.sink.drain(&mut printer.printer.out);
        printer.sink.error.map_or(Ok(()), Err)
    }

    /// The text that [`Op::write_to`] writes.
    pub fn to_text(self, ir: &Ir, config: PrinterConfig) -> String {
        let mut printer = OpPrinter::new(ir, config);
        printer.whole(self);
        printer.printer.into_string()
    }

    /// Shows the op with its regions, without aliases or a last newline.
    ///
    /// If it is not valid, as it may be in the middle of a pass, it is shown in the generic form.
    pub fn display(self, ir: &Ir) -> impl Display {
        fmt::from_fn(move |f| f.pad(&self.to_text(ir, safe_config(ir, self))))
    }
}

/// Custom forms rely on their ops being valid, and so do the names that ops suggest.
fn safe_config(ir: &Ir, op: Op) -> PrinterConfig {
    let config = PrinterConfig::new().local_scope(true);
    PrinterConfig { may_be_invalid: true, ..config.generic(crate::verify::verify(ir, op).is_err()) }
}

/// Shows what `print` writes inside `region`, with the names that its op's text has.
fn display_inside<'a>(
    ir: &'a Ir,
    region: Option<Region>,
    print: impl Fn(&mut OpPrinter<'a>, Region),
) -> impl Display {
    fmt::from_fn(move |f| {
        let Some((region, op)) = region.and_then(|it| Some((it, it.parent(ir)?))) else {
            return f.pad("<<DETACHED>>");
        };
        let mut printer = OpPrinter::new(ir, safe_config(ir, op).threads(false));
        printer.name_around(op);
        printer.names.enter_op(ir, op);
        print(&mut printer, region);
        f.pad(printer.printer.into_string().trim_end())
    })
}

impl Region {
    /// Shows the region from `{` to `}`, as [`Op::display`] would.
    pub fn display(self, ir: &Ir) -> impl Display {
        display_inside(ir, Some(self), |printer, region| printer.region(region, RegionStyle::ALL))
    }
}

impl Block {
    /// Shows the block's label and ops, as [`Op::display`] would.
    pub fn display(self, ir: &Ir) -> impl Display {
        display_inside(ir, self.region(ir), move |printer, region| {
            printer.names.open_region(region);
            printer.block_header(self, self.is_entry(ir));
            printer.indented(|printer| printer.lines(&mut self.ops(ir)));
        })
    }
}

impl Value {
    /// Shows the value's name and type, such as `%0 : i32`.
    pub fn display(self, ir: &Ir) -> impl Display {
        display_inside(ir, self.region(ir), move |printer, _| {
            printer.value(self);
            printer.text(" : ");
            printer.ty(self.ty(ir));
        })
    }
}

impl OpPrinter<'_> {
    /// Names the values that `op` can see.
    fn name_around(&mut self, op: Op) {
        let ir = self.ir;
        let is_root =
            |op: &Op| op.info(ir).flags().is_isolated_from_above() || op.parent(ir).is_none();
        let root = std::iter::successors(Some(op), |op| op.parent(ir)).find(is_root).unwrap_or(op);
        self.names = Names::new(ir, root, op, self.config);
    }

    fn whole(&mut self, op: Op) {
        let ir = self.ir;
        self.name_around(op);
        if self.config.local_scope || op.block(ir).is_some() {
            // A nested op is not worth a search of the whole context.
            self.config.threads &= op.block(ir).is_none();
            self.forgo_threads_if_order_matters();
            return self.op(op);
        }
        let aliases = Arc::new(self.gather_aliases(op));
        self.aliases = (aliases.len() > 0).then(|| Arc::clone(&aliases));
        self.define_aliases(&aliases, Need::AtStart);
        self.forgo_threads_if_order_matters();
        self.op(op);
        self.byte(b'\n');
        self.define_aliases(&aliases, Need::AtEnd);
        self.resource_section();
    }

    /// Most programs have nothing that could get an alias, and are spared the dry run.
    fn gather_aliases(&self, op: Op) -> Aliases {
        let ir = self.ir;
        let attributes = ir.attributes(|kind| may_have_alias(ir, kind)).map(Entity::Attribute);
        let mut entities = ir.types().map(Entity::Type).chain(attributes);
        if !self.config.debug_info && entities.all(|entity| alias_stem(ir, entity).is_none()) {
            return Aliases::default();
        }
        let mut dry_run = OpPrinter::dry_run(ir, self.config, AliasFinder::new(ir, self.config));
        dry_run.find_aliases(op);
        dry_run.finder.map(|finder| finder.finish()).unwrap_or_default()
    }

    fn define_aliases(&mut self, aliases: &Aliases, here: Need) {
        for index in 0..aliases.len() {
            self.define_alias(aliases, index, here);
            self.sink.drain_if_full(&mut self.printer.out);
        }
    }

    /// `distinct` attributes are numbered in the order of the text.
    fn forgo_threads_if_order_matters(&mut self) {
        let ir = self.ir;
        let is_ordered = |kind| kind == DistinctAttr::info();
        self.config.threads = self.config.threads
            && ir.attributes(is_ordered).all(|attr| self.distinct.contains_key(&attr));
    }
}
