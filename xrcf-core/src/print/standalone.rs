//! The text of one type or attribute, for where no aliases can be defined.

use hashbrown::HashMap;

use super::{Printer, PrinterConfig, TextCache};
use crate::attrs::Resource;
use crate::context::{Attribute, Context};
use crate::sort::sort_by_key;

/// Without aliases, a graph such as debug info can be exponentially longer than its file.
const LONGEST: usize = 1 << 28;

pub(crate) struct Standalone {
    pub text: Vec<u8>,
    /// The resources that the text refers to.
    pub resources: Vec<Resource>,
    numbers: HashMap<Attribute, usize>,
}

impl Standalone {
    /// What `print` writes, with these numbers for `distinct` attributes, unless it is too long.
    pub fn of(
        cx: &Context,
        cache: &mut TextCache,
        numbers: HashMap<Attribute, usize>,
        print: impl Fn(&mut Printer<'_>),
    ) -> Option<Self> {
        let mut printer = Printer::new(cx, PrinterConfig::new());
        (printer.distinct, printer.abridges_after) = (numbers, LONGEST);
        (printer.cache, printer.is_standalone) = (std::mem::take(cache), true);
        print(&mut printer);
        *cache = std::mem::take(&mut printer.cache);
        let Printer { out: text, resources, distinct: numbers, .. } = printer;
        (text.len() <= LONGEST).then_some(Standalone { text, resources, numbers })
    }

    /// The `distinct` attributes in the text, in the order of their numbers.
    pub fn distinct(&self) -> Vec<Attribute> {
        let mut all: Vec<_> = self.numbers.keys().copied().collect();
        sort_by_key(&mut all, |attr| self.numbers[attr]);
        all
    }
}
