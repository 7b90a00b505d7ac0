//! The attribute dictionaries of ops.

use super::OpPrinter;
use crate::context::Attribute;
use crate::ir::{Ir, Op};

type Entry<'a> = (&'a [u8], Attribute);

/// The inherent attributes that `shown` gives for the slots of `op`, sorted by name.
#[inline]
fn inherent<'a>(
    ir: &Ir,
    op: Op,
    shown: impl Fn(usize) -> Option<Attribute>,
) -> impl Iterator<Item = Entry<'a>> {
    let info = op.info(ir);
    let slots = if info.is_registered() { info.attrs() } else { &[] };
    let entry = move |index: usize| shown(index).map(|attr| (slots[index].name().as_bytes(), attr));
    (0..slots.len()).filter_map(entry)
}

/// Merges the discardable attributes of `op` into `inherent`.
#[inline]
fn with_discardable<'a>(
    ir: &'a Ir,
    op: Op,
    inherent: impl Iterator<Item = Entry<'a>>,
) -> impl Iterator<Item = Entry<'a>> {
    let discardable = op.discardable_entries(ir).iter();
    let mut discardable = discardable.map(|&(name, attr)| (name.as_bytes(ir), attr)).peekable();
    let mut inherent = inherent.peekable();
    std::iter::from_fn(move || match (inherent.peek(), discardable.peek()) {
        (Some(own), Some(other)) if other.0 < own.0 => discardable.next(),
        (Some(_), _) => inherent.next(),
        (None, _) => discardable.next(),
    })
}

impl<'a> OpPrinter<'a> {
    /// Writes ` {a = 1, b}`: the attributes of `op` other than those in `elided` and those that
    /// have their implicit default. Writes nothing if there are none.
    pub fn attr_dict(&mut self, op: Op, elided: &[&str]) {
        self.attr_dict_without(op, " ", elided);
    }

    /// Like [`OpPrinter::attr_dict`], but writes ` attributes {a = 1, b}`.
    pub fn attr_dict_with_keyword(&mut self, op: Op, elided: &[&str]) {
        self.attr_dict_without(op, " attributes ", elided);
    }

    fn attr_dict_without(&mut self, op: Op, prefix: &str, elided: &[&str]) {
        let ir = self.ir;
        let entries = with_discardable(ir, op, inherent(ir, op, |slot| op.slot(ir, slot)));
        let is_shown = |(name, _): &Entry| !elided.iter().any(|other| other.as_bytes() == *name);
        self.dictionary_if_any(prefix, entries.filter(is_shown));
    }

    /// Like [`OpPrinter::attr_dict`], but asks `shown` what to write for each slot, if anything.
    #[inline]
    pub(crate) fn attr_dict_of_slots(
        &mut self,
        op: Op,
        with_keyword: bool,
        shown: impl Fn(usize) -> Option<Attribute>,
    ) {
        let ir = self.ir;
        let prefix = if with_keyword { " attributes " } else { " " };
        if op.discardable(ir).is_none() {
            self.dictionary_if_any(prefix, inherent(ir, op, shown));
        } else {
            self.dictionary_if_any(prefix, with_discardable(ir, op, inherent(ir, op, shown)));
        }
    }

    /// Writes ` <{a = 1}>` with what `shown` gives for each slot of `op`, unless that is nothing.
    pub(crate) fn properties(&mut self, op: Op, shown: impl Fn(usize) -> Option<Attribute>) {
        if self.dictionary_if_any(" <", inherent(self.ir, op, shown)) {
            self.byte(b'>');
        }
    }

    #[inline]
    fn dictionary_if_any(
        &mut self,
        prefix: &str,
        mut entries: impl Iterator<Item = Entry<'a>>,
    ) -> bool {
        let Some(first) = entries.next() else { return false };
        self.text(prefix);
        self.dictionary(std::iter::once(first).chain(entries));
        true
    }
}
