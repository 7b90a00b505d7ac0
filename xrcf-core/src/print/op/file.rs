//! The entry points, and what surrounds the op of a whole file.

use std::fmt::{self, Display};
use std::io::{self, Write};
use std::sync::Arc;

use super::OpPrinter;
use super::names::Names;
use crate::attrs::{DenseResourceAttr, DistinctAttr};
use crate::ir::{Ir, Op};
use crate::print::PrinterConfig;
use crate::print::aliases::{AliasFinder, Aliases, Need, alias_stem};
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

    fn drain(&mut self, buffer: &mut Vec<u8>) {
        let Some(writer) = &mut self.writer else { return };
        if self.error.is_none() {
            self.error = writer.write_all(buffer).err();
        }
        self.written += buffer.len();
        buffer.clear();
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
        let mut printer = OpPrinter::new(ir, config);
        printer.sink.writer = Some(&mut writer);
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
    pub fn display(self, ir: &Ir) -> impl Display {
        fmt::from_fn(move |f| f.pad(&self.to_text(ir, PrinterConfig::new().local_scope(true))))
    }
}

impl OpPrinter<'_> {
    fn whole(&mut self, op: Op) {
        let ir = self.ir;
        let is_root =
            |op: &Op| op.info(ir).flags().is_isolated_from_above() || op.parent(ir).is_none();
        let root = std::iter::successors(Some(op), |op| op.parent(ir)).find(is_root).unwrap_or(op);
        self.names = Names::new(ir, root, op, self.config.generic);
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
        let mut entities =
            ir.types().map(Entity::Type).chain(ir.attributes().map(Entity::Attribute));
        if !self.config.debug_info && entities.all(|entity| alias_stem(ir, entity).is_none()) {
            return Aliases::default();
        }
        let mut dry_run = OpPrinter::new(ir, self.config);
        dry_run.finder = Some(Box::new(AliasFinder::new(ir, self.config)));
        dry_run.mentions = Some(Vec::new());
        dry_run.find_aliases(op);
        dry_run.finder.map(|finder| finder.finish()).unwrap_or_default()
    }

    fn define_aliases(&mut self, aliases: &Aliases, here: Need) {
        for index in 0..aliases.len() {
            self.define_alias(aliases, index, here);
            self.sink.drain_if_full(&mut self.printer.out);
        }
    }

    /// `distinct` attributes are numbered, and resources listed, in the order of the text.
    fn forgo_threads_if_order_matters(&mut self) {
        let ir = self.ir;
        self.config.threads = self.config.threads
            && !ir.attributes().any(|attr| {
                attr.is::<DenseResourceAttr>(ir)
                    || (attr.is::<DistinctAttr>(ir) && !self.distinct.contains_key(&attr))
            });
    }
}
