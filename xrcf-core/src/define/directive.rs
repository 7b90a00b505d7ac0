//! Custom directives: pieces of syntax that are written once in Rust and used in any format.

use super::schema::OpSchema;
use crate::context::{Attribute, Tokens};
use crate::ir::{Ir, Op};
use crate::print::OpPrinter;

/// What the checker of formats has to know of a `custom<Name>(..)` directive.
///
/// The type also has two functions, whose signatures follow from the arguments in the format:
///
/// - `fn parse(parser: &mut OpParser, ..) -> Result<..>` takes the `ref(..)`, `attr-dict` and string
///   arguments, and returns the others: one by itself, several as a tuple.
/// - `fn print(printer: &mut OpPrinter, ..)` takes all of them.
///
/// | Argument | `parse` returns | `print` takes |
/// |---|---|---|
/// | `$operand` | `ValueUse` | `Value` |
/// | `type($value)` | `Type` | `Type` |
/// | `$attribute` | what its setter takes | what its getter returns |
/// | `$region`, `$successor` | `Region`, `Block` | `Region`, `Block` |
/// | `args($region)` | `Vec<Argument>` | `Region` |
/// | `attr-dict` | (it takes `&mut OpState`) | [`AttrDict`] |
///
/// An optional field wraps these in `Option`. A list is a `Vec` when returned, and a slice when
/// taken. For `ref(..)`, `parse` takes what it would return, but an attribute as `print` does.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a custom directive",
    note = "implement `Directive` for it, and give it the functions `parse` and `print`"
)]
pub trait Directive {
    /// The tokens that its text can start with.
    const FIRST: Tokens;

    /// Whether its text can be empty.
    const OPTIONAL: bool = false;

    /// The tokens that `parse` would take as more of its text if they came after it.
    const CONTINUES: Tokens = Tokens::NONE;
}

/// The attributes of an op that its format does not name.
#[derive(Clone, Copy, Debug)]
pub struct AttrDict {
    op: Op,
    elided: u128,
}

impl AttrDict {
    #[doc(hidden)]
    pub fn of(ir: &Ir, op: Op) -> Self {
        let format = OpSchema::of(op.info(ir)).format.as_ref();
        Self::new(op, format.map_or(0, |format| format.not_in_attr_dict()))
    }

    #[inline]
    pub(super) fn new(op: Op, elided: u128) -> Self {
        Self { op, elided }
    }

    /// The op that is being printed.
    pub fn op(self) -> Op {
        self.op
    }

    /// Writes ` {name = value}`, unless there is nothing to write.
    pub fn print(self, printer: &mut OpPrinter<'_>) {
        self.print_after(printer, false);
    }

    /// Like [`print`](Self::print), but writes the attribute `name` even if it has its default.
    pub fn print_with_default(self, printer: &mut OpPrinter<'_>, name: &str) {
        let ir = printer.ir();
        let slots = self.op.info(ir).attrs();
        printer.attr_dict_of_slots(self.op, false, |slot| match slots[slot].name() == name {
            true => slots[slot].attr_for(ir, self.op.slot(ir, slot)),
            false => self.shown(ir, slot),
        });
    }

    #[inline]
    pub(super) fn print_after(self, printer: &mut OpPrinter<'_>, keyword: bool) {
        let ir = printer.ir_for_fields();
        let slots = self.op.slots(ir).iter().enumerate();
        let is_shown = |(slot, attr): (usize, &Option<_>)| attr.is_some() && !self.is_elided(slot);
        if self.op.discardable(ir).is_some() || slots.into_iter().any(is_shown) {
            printer.attr_dict_of_slots(self.op, keyword, |slot| self.shown(ir, slot));
        }
    }

    fn is_elided(self, slot: usize) -> bool {
        self.elided >> slot & 1 != 0
    }

    pub(super) fn shown(self, ir: &Ir, slot: usize) -> Option<Attribute> {
        if self.is_elided(slot) { None } else { super::access::unless_default(ir, self.op, slot) }
    }
}
