//! How ops suggest names for their values.

use std::ops::Range;

use crate::ir::{Ir, Op, Region, Value};
use crate::print::Printer;

/// Suggests names for the results of an op.
#[derive(Clone, Copy, Debug)]
pub struct ResultNamesHook(pub fn(&Ir, Op, &mut NameHints<'_>));

/// Suggests names for the block arguments in one of an op's regions.
#[derive(Clone, Copy, Debug)]
pub struct ArgumentNamesHook(pub fn(&Ir, Op, Region, &mut NameHints<'_>));

/// Takes an op's suggestions. The printer makes each a valid name, and adds a suffix if it is
/// taken. A result without a name of its own joins the group of the one before it: `%a#1`.
#[derive(Debug)]
pub struct NameHints<'a> {
    pub(super) text: Printer<'a>,
    pub(super) list: Vec<(Value, Range<usize>)>,
}

impl NameHints<'_> {
    /// Suggests `name`, without the `%`. An empty name asks for a number.
    pub fn set(&mut self, value: Value, name: &str) {
        self.set_with(value, |printer| printer.text(name));
    }

    /// Suggests the name that `print` writes.
    #[inline]
    pub fn set_with(&mut self, value: Value, print: impl FnOnce(&mut Printer<'_>)) {
        let start = self.text.out.len();
        print(&mut self.text);
        self.list.push((value, start..self.text.out.len()));
    }
}
