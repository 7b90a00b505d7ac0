//! Printing an op by copying the text of an earlier one that is [alike](AlikeMap).
//!
//! A hook can learn more about an op than its types and attributes only through
//! [`OpPrinter::ir`]. The text of one that asks for that is not reused.

use std::cell::Cell;
use std::ops::Range;

use smallvec::SmallVec;

use super::OpPrinter;
use crate::ir::{AlikeMap, Block, OpView, Value};

/// Ops with more operands or successors, or a longer text, are printed afresh each time.
const MAX_HOLES: usize = 16;
const MAX_TEXT: usize = 2048;

#[derive(Default)]
pub(super) struct Repeats {
    /// Out of its place while it is in use.
    templates: Option<Box<AlikeMap<Option<Template>>>>,
    /// Where the names of values and blocks stand in the text of the op that is being learned.
    names: Vec<(Range<usize>, Named)>,
    /// Cleared when the text turns out to depend on more than what makes ops alike.
    is_learning: Cell<bool>,
}

#[derive(Clone, Copy)]
pub(super) enum Named {
    Value(Value),
    Block(Block),
}

/// The text of an op without the names of its operands and successors.
struct Template {
    text: Box<[u8]>,
    holes: SmallVec<[(u16, Hole); 4]>,
}

#[derive(Clone, Copy)]
enum Hole {
    Operand(u8),
    Successor(u8),
}

impl Repeats {
    #[inline]
    pub fn note(&mut self, place: Range<usize>, named: Named) {
        if self.is_learning.get() {
            self.names.push((place, named));
        }
    }

    #[inline]
    pub fn stop_learning(&self) {
        self.is_learning.set(false);
    }

    /// The template of `op`, whose text runs from `start` to the end of `out`.
    fn template(&self, op: &OpView<'_>, out: &[u8], mut start: usize) -> Option<Template> {
        if !self.is_learning.replace(false) || out.len() - start > MAX_TEXT {
            return None;
        }
        let (mut text, mut holes) = (Vec::with_capacity(out.len() - start), SmallVec::new());
        for (place, named) in &self.names {
            let hole = match named {
                Named::Value(value) => Hole::Operand(position(op.operands(), value)?),
                Named::Block(block) => Hole::Successor(position(op.successors(), block)?),
            };
            text.extend_from_slice(&out[start..place.start]);
            holes.push((text.len() as u16, hole));
            start = place.end;
        }
        text.extend_from_slice(&out[start..]);
        Some(Template { text: text.into(), holes })
    }
}

fn position<T: PartialEq>(items: &[T], item: &T) -> Option<u8> {
    items.iter().position(|other| other == item).map(|index| index as u8)
}

/// A name tells which operand or successor it stands for only if they all differ.
#[inline]
fn are_few_and_distinct<T: PartialEq>(items: &[T]) -> bool {
    match items {
        [] | [_] => true,
        [first, second] => first != second,
        _ => {
            items.len() <= MAX_HOLES
                && (1..items.len()).all(|index| !items[..index].contains(&items[index]))
        }
    }
}

impl OpPrinter<'_> {
    /// Prints the name and the body of an op that has no regions.
    #[inline]
    pub(super) fn repeat_or_print(&mut self, op: &OpView<'_>) {
        let (operands, successors) = (op.operands(), op.successors());
        if !(are_few_and_distinct(operands) && are_few_and_distinct(successors)) {
            return self.name_and_body(op.op);
        }
        let mut templates = self.repeats.templates.take().unwrap_or_default();
        let dialect = self.default_dialect.map_or(0, |dialect| dialect.as_ptr().addr());
        match templates.entry(op, dialect) {
            Some(Some(template)) => {
                let (out, mut start) = (&mut self.printer.out, 0);
                for &(end, hole) in &template.holes {
                    out.extend_from_slice(&template.text[start..end.into()]);
                    match hole {
                        Hole::Operand(at) => self.names.write_use(operands[usize::from(at)], out),
                        Hole::Successor(at) => {
                            self.names.write_block(successors[usize::from(at)], out);
                        }
                    }
                    start = end.into();
                }
                out.extend_from_slice(&template.text[start..]);
            }
            Some(unknown) => *unknown = self.print_and_learn(op),
            None => self.name_and_body(op.op),
        }
        self.repeats.templates = Some(templates);
    }

    #[inline(never)]
    fn print_and_learn(&mut self, op: &OpView<'_>) -> Option<Template> {
        let start = self.out.len();
        self.repeats.names.clear();
        self.repeats.is_learning.set(true);
        self.name_and_body(op.op);
        self.repeats.template(op, &self.out, start)
    }
}
