//! Printing regions, blocks and their arguments.

use super::OpPrinter;
use crate::attrs::DictionaryAttr;
use crate::context::Attribute;
use crate::ir::parallel::stack::descend;
use crate::ir::{Block, Op, Region, Value};
use crate::num::write_numbered;
use crate::print::aliases::Need;
use crate::print::entity::{Entity, Style};

/// What a region shows of its entry block. The default is the arguments and the terminator.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct RegionStyle {
    entry_arguments: bool,
    terminator: bool,
    empty_block: bool,
}

impl Default for RegionStyle {
    fn default() -> Self {
        Self::new()
    }
}

impl RegionStyle {
    /// Everything, as in the generic form.
    pub const ALL: Self = Self::new().empty_block(true);

    /// The default.
    pub const fn new() -> Self {
        Self { entry_arguments: true, terminator: true, empty_block: false }
    }

    /// Whether the block lists its arguments. Not if the op's header has named them.
    pub const fn entry_arguments(self, entry_arguments: bool) -> Self {
        Self { entry_arguments, ..self }
    }

    /// Whether the terminator is written. Not if the parser adds it.
    pub const fn terminator(self, terminator: bool) -> Self {
        Self { terminator, ..self }
    }

    /// Whether a block without ops has a label, which tells it from no block at all.
    pub const fn empty_block(self, empty_block: bool) -> Self {
        Self { empty_block, ..self }
    }
}

impl OpPrinter<'_> {
    /// Writes a region of the op that is being printed, from `{` to `}`.
    pub fn region(&mut self, region: Region, style: RegionStyle) {
        let ir = self.ir();
        let inner = region.parent(ir).and_then(|op| op.info(ir).default_dialect());
        self.region_in_dialect(region, style, inner);
    }

    /// The ops of the dialect `inner` lose their prefix.
    pub(super) fn region_in_dialect(
        &mut self,
        region: Region,
        style: RegionStyle,
        inner: Option<&'static str>,
    ) {
        if self.config.skip_regions {
            return self.text("{...}");
        }
        let outer = std::mem::replace(&mut self.default_dialect, inner);
        self.text("{\n");
        self.names.open_region(region);
        self.depth += 1;
        descend(self.depth, || self.blocks(region, style));
        self.depth -= 1;
        self.names.close_region();
        self.write_indent();
        self.byte(b'}');
        self.default_dialect = outer;
    }

    /// Writes `{ name operands }` on the current line: the first op of a region, without its results.
    /// It suits a region whose other ops the parser can work out.
    pub fn first_op_inline(&mut self, region: Region) {
        let Some(op) = region.ops(self.ir).next() else { return self.text("{ }") };
        let outer = self.default_dialect.take();
        self.text("{ ");
        self.names.open_region(region);
        if self.finder.is_some() {
            self.find_aliases(op);
        } else {
            self.with_regions(&op.view(self.ir));
        }
        self.names.close_region();
        self.text(" }");
        self.default_dialect = outer;
    }

    fn blocks(&mut self, region: Region, style: RegionStyle) {
        let ir = self.ir;
        for (index, block) in region.blocks(ir).enumerate() {
            let is_entry = index == 0;
            if !is_entry
                || (style.empty_block && block.is_empty(ir))
                || (style.entry_arguments && !block.arguments(ir).is_empty())
            {
                self.block_header(block, is_entry);
            }
            let hides_terminator = is_entry && !style.terminator;
            let hidden = block
                .last_op(ir)
                .filter(|last| hides_terminator && last.info(ir).flags().is_terminator());
            let mut ops = block.ops(ir).take_while(move |&op| Some(op) != hidden);
            if self.finder.is_some() {
                match region.parent(ir).is_some_and(|op| op.info(ir).flags().is_symbol_table()) {
                    true => self.find_aliases_on_threads(&ops.collect::<Vec<_>>()),
                    false => ops.for_each(|op| self.find_aliases(op)),
                }
            } else if self.config.threads && is_entry && block.next(ir).is_none() {
                self.indented(|p| p.lines_on_threads(&mut ops));
            } else {
                self.indented(|p| p.lines(&mut ops));
            }
        }
    }

    /// Prints each op on a line of its own.
    pub(super) fn lines(&mut self, ops: &mut impl Iterator<Item = Op>) {
        for op in ops {
            self.op(op);
            self.byte(b'\n');
            if !self.sink.drain_if_full(&mut self.printer.out) {
                return;
            }
        }
    }

    pub(super) fn block_header(&mut self, block: Block, is_entry: bool) {
        let ir = self.ir;
        if self.finder.is_some() {
            return block.arguments(ir).iter().for_each(|&argument| self.argument(argument, None));
        }
        self.write_indent();
        self.successor(block);
        if !block.arguments(ir).is_empty() {
            self.byte(b'(');
            self.comma_separated(block.arguments(ir), |p, &argument| p.argument(argument, None));
            self.byte(b')');
        }
        self.byte(b':');
        let mut predecessors = smallvec::SmallVec::<[u32; 8]>::new();
        for number in block.predecessors(ir).filter_map(|it| self.names.block_number(it)) {
            predecessors.push(number);
        }
        predecessors.sort_unstable();
        match predecessors.len() {
            0 if is_entry => {}
            0 => self.text("  // no predecessors"),
            1 => self.text("  // pred: "),
            count => {
                self.text("  // ");
                self.count(count);
                self.text(" preds: ");
            }
        }
        self.comma_separated(predecessors, |p, number| {
            write_numbered(b"^bb", number, &mut p.out);
        });
        self.byte(b'\n');
    }

    /// Declares a block argument: `%arg0: i32 {attrs}`, and its location if those are shown.
    /// `attrs` is a dictionary.
    pub fn argument(&mut self, argument: Value, attrs: Option<Attribute>) {
        let ir = self.ir;
        self.value(argument);
        self.text(": ");
        self.ty(argument.ty(ir));
        // As in MLIR, these attributes use aliases but give rise to none.
        if let Some(attrs) = attrs.filter(|_| self.finder.is_none())
            && attrs.get::<DictionaryAttr>(ir).is_some_and(|attrs| !attrs.is_empty())
        {
            self.byte(b' ');
            self.attribute(attrs);
        }
        self.argument_location(argument);
    }

    /// Declares a block argument without its type: `%arg0`, and its location if those are shown.
    pub fn argument_name(&mut self, argument: Value) {
        self.value(argument);
        self.argument_location(argument);
    }

    fn argument_location(&mut self, argument: Value) {
        if !self.config.debug_info {
            return;
        }
        let location = argument.location(self.ir());
        if self.finder.is_some() {
            self.record_mentions();
            self.record_location(location, Need::AtStart);
        } else {
            self.byte(b' ');
            self.spell_out(Entity::Location(location), Style::Full);
        }
    }
}
