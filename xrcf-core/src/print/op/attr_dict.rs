//! The attribute dictionaries of ops.

use super::OpPrinter;
use crate::attrs::DictionaryAttr;
use crate::context::Attribute;
use crate::ir::{Ir, Op};

/// The inherent attributes that `shown` gives for the slots of `op`, sorted by name.
#[inline]
fn inherent(
    ir: &Ir,
    op: Op,
    shown: impl Fn(usize) -> Option<Attribute>,
) -> impl Iterator<Item = (&'static str, Attribute)> {
    let info = op.info(ir);
    let slots = if info.is_registered() { info.attrs() } else { &[] };
    slots.iter().enumerate().filter_map(move |(index, slot)| Some((slot.name(), shown(index)?)))
}

fn opening(with_keyword: bool) -> &'static str {
    if with_keyword { " attributes {" } else { " {" }
}

impl OpPrinter<'_> {
    /// Writes ` {a = 1, b}`: the attributes of `op` other than those in `elided` and those that
    /// have their implicit default. Writes nothing if there are none.
    pub fn attr_dict(&mut self, op: Op, elided: &[&str]) {
        self.attr_dict_without(op, false, elided);
    }

    /// Like [`OpPrinter::attr_dict`], but writes ` attributes {a = 1, b}`.
    pub fn attr_dict_with_keyword(&mut self, op: Op, elided: &[&str]) {
        self.attr_dict_without(op, true, elided);
    }

    fn attr_dict_without(&mut self, op: Op, with_keyword: bool, elided: &[&str]) {
        let (ir, slots) = (self.ir, op.slots(self.ir));
        let own = inherent(ir, op, |slot| slots[slot]);
        self.entries(opening(with_keyword), own, op.discardable(ir), elided);
    }

    /// Like [`OpPrinter::attr_dict`], but asks `shown` what to write for each slot, if anything.
    pub(crate) fn attr_dict_of_slots(
        &mut self,
        op: Op,
        with_keyword: bool,
        shown: impl Fn(usize) -> Option<Attribute>,
    ) {
        self.merged_attr_dict(inherent(self.ir, op, shown), op.discardable(self.ir), with_keyword);
    }

    /// Like [`OpPrinter::attr_dict`], for these inherent attributes, which are sorted by name.
    #[inline]
    pub(crate) fn merged_attr_dict(
        &mut self,
        inherent: impl Iterator<Item = (&'static str, Attribute)>,
        discardable: Option<Attribute>,
        with_keyword: bool,
    ) {
        self.entries(opening(with_keyword), inherent, discardable, &[]);
    }

    /// Writes ` <{a = 1}>` with what `shown` gives for each slot of `op`, unless that is nothing.
    pub(crate) fn properties(&mut self, op: Op, shown: impl Fn(usize) -> Option<Attribute>) {
        if self.entries(" <{", inherent(self.ir, op, shown), None, &[]) {
            self.byte(b'>');
        }
    }

    /// Writes `opening`, both kinds of entry in the order of their names, and `}`; or nothing if all
    /// are `elided`. Says which.
    #[inline]
    fn entries(
        &mut self,
        opening: &str,
        inherent: impl Iterator<Item = (&'static str, Attribute)>,
        discardable: Option<Attribute>,
        elided: &[&str],
    ) -> bool {
        let (ir, mut is_open) = (self.ir, false);
        let mut write = |name: &[u8], attr: Attribute| {
            if !elided.iter().any(|other| other.as_bytes() == name) {
                self.entry((!std::mem::replace(&mut is_open, true)).then_some(opening), name, attr);
            }
        };
        let mut others =
            discardable.and_then(|it| it.get(ir)).map_or(&[][..], DictionaryAttr::entries);
        for (name, attr) in inherent {
            while let [(other, value), rest @ ..] = others
                && other.as_bytes(ir) < name.as_bytes()
            {
                write(other.as_bytes(ir), *value);
                others = rest;
            }
            write(name.as_bytes(), attr);
        }
        others.iter().for_each(|&(name, attr)| write(name.as_bytes(ir), attr));
        if is_open {
            self.byte(b'}');
        }
        is_open
    }

    /// Writes an entry after the `opening`, or else after a comma.
    #[inline(never)]
    fn entry(&mut self, opening: Option<&str>, name: &[u8], attr: Attribute) {
        match opening {
            // A copy of constant length needs no call.
            None => self.text(", "),
            Some(" {") => self.text(" {"),
            Some(opening) => self.text(opening),
        }
        self.named_attribute(name, attr);
    }
}
