//! `Display` for handles, to put them in messages. After 64 KiB, what a file would give an alias
//! is shown as `...`.

use std::fmt::{self, Display};

use super::{Printer, PrinterConfig};
use crate::context::{Attribute, Context, Location, Type};

/// Without aliases, a graph such as debug info can be exponentially longer than its file.
const LONG_ENOUGH: usize = 1 << 16;

fn displayed<'a>(cx: &'a Context, print: impl Fn(&mut Printer<'a>)) -> impl Display {
    fmt::from_fn(move |f| {
        let mut printer = Printer::new(cx, PrinterConfig::new());
        printer.abridges_after = LONG_ENOUGH;
        print(&mut printer);
        f.pad(&printer.into_string())
    })
}

impl Type {
    /// Shows the type as it is written, without aliases.
    pub fn display(self, cx: &Context) -> impl Display {
        displayed(cx, move |printer| printer.ty(self))
    }
}

impl Attribute {
    /// Shows the attribute as it is written, without aliases.
    pub fn display(self, cx: &Context) -> impl Display {
        displayed(cx, move |printer| printer.attribute(self))
    }
}

impl Location {
    /// Shows the location as it is written: `loc(...)`.
    pub fn display(self, cx: &Context) -> impl Display {
        displayed(cx, move |printer| printer.location(self))
    }
}
