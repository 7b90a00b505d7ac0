//! What the format engine and custom directives need of the printer.

use super::OpPrinter;
use crate::ir::Op;
use crate::print::Printer;

impl OpPrinter<'_> {
    /// The op that a custom directive is printing a part of.
    ///
    /// # Panics
    /// Outside a directive.
    pub fn current_op(&self) -> Op {
        self.current_op.expect("misused API: `current_op` is for custom directives")
    }

    #[inline]
    pub(crate) fn run_directive(&mut self, op: Op, print: fn(&mut OpPrinter<'_>, Op)) {
        let outer = self.current_op.replace(op);
        print(self, op);
        self.current_op = outer;
    }

    /// Whether `loc(..)` follows each op.
    pub(crate) fn shows_locations(&self) -> bool {
        self.config.debug_info
    }

    /// What `print` would write, with `{...}` for each region. The output is left as it is.
    pub(crate) fn rehearse(&mut self, print: impl FnOnce(&mut Self)) -> Vec<u8> {
        let mut scratch = Printer::new(self.cx, self.config);
        scratch.config.skip_regions = true;
        scratch.aliases.clone_from(&self.aliases);
        let real = std::mem::replace(&mut self.printer, scratch);
        print(self);
        std::mem::replace(&mut self.printer, real).out
    }
}
