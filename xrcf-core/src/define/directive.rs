//! Custom directives: pieces of syntax that are written once in Rust and used in any format.

use super::access::{fill_slot, unless_default};
use super::format::format_of;
use crate::attrs::DictionaryAttr;
use crate::context::{Attribute, TokenKind, Tokens};
use crate::diagnostic::Result;
use crate::ir::{Ir, Op, OpState, OpView};
use crate::parse::OpParser;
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
/// | `attr-dict`, `ref(attr-dict)` | (it takes `&mut OpState`, once for all of these) | [`AttrDict`] |
/// | `prop-dict`, `ref(prop-dict)` | (the same) | [`PropDict`] |
///
/// An optional field wraps these in `Option`. A list is a `Vec` when returned, and a slice when
/// taken. For `ref(..)`, `parse` takes what it would return, but an attribute as `print` does. A
/// region that the text has left out is empty.
///
/// ```
/// use xrcf_core::prelude::*;
///
/// /// `on` or `off`.
/// struct Switch;
///
/// impl Directive for Switch {
///     const FIRST: Tokens = Tokens::words(&["off", "on"]);
/// }
///
/// impl Switch {
///     fn parse(parser: &mut OpParser<'_>) -> Result<bool> {
///         Ok(parser.one_of(["off", "on"])? == 1)
///     }
///
///     fn print(printer: &mut OpPrinter<'_>, is_on: bool) {
///         printer.text(if is_on { "on" } else { "off" });
///     }
/// }
///
/// # #[dialect(name = "toy", ops(LampOp))]
/// # struct Toy;
/// #[op(dialect(Toy), name = "lamp", format = "custom<Switch>($lit) attr-dict")]
/// struct LampOp {
///     lit: Flag,
/// }
///
/// let module = xrcf_core::parse_source("toy.lamp on", &Context::new(Registry::new().with::<Toy>()))?;
/// assert!(module.root.display(&module.ir).to_string().contains("toy.lamp on"));
/// # Ok::<(), Diagnostics>(())
/// ```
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
    /// In rising order.
    slots: &'static [usize],
}

impl AttrDict {
    #[doc(hidden)]
    pub fn of(ir: &Ir, op: Op) -> Self {
        Self::new(op, format_of(op.info(ir)).attr_dict_slots())
    }

    #[inline]
    pub(super) fn new(op: Op, slots: &'static [usize]) -> Self {
        Self { op, slots }
    }

    /// The op that is being printed.
    pub fn op(self) -> Op {
        self.op
    }

    /// Writes ` {name = value}`, unless there is nothing to write.
    pub fn print(self, printer: &mut OpPrinter<'_>) {
        let view = self.op.view(printer.ir());
        self.print_entries(printer, &view, view.attributes().0, false);
    }

    /// Like [`print`](Self::print), but writes the attribute `name` even if it has its default.
    pub fn print_with_default(self, printer: &mut OpPrinter<'_>, name: &str) {
        let ir = printer.ir();
        let (slots, shown) = (self.op.info(ir).attrs(), self.shown(ir));
        printer.attr_dict_of_slots(self.op, false, |slot| match slots[slot].name() == name {
            true => slots[slot].attr_for(ir, self.op.slot(ir, slot)),
            false => shown(slot),
        });
    }

    #[inline(never)]
    pub(super) fn print_entries(
        self,
        printer: &mut OpPrinter<'_>,
        op: &OpView<'_>,
        slots: &[Option<Attribute>],
        keyword: bool,
    ) {
        let (ir, kinds) = (printer.ir(), op.info().attrs());
        let inherent = self.slots.iter().filter_map(|&slot| {
            let (attr, kind) = (slots[slot]?, &kinds[slot]);
            Some((kind.name(), unless_default(ir, kind, Some(attr))?))
        });
        printer.merged_attr_dict(inherent, op.discardable(), keyword);
    }

    fn is_elided(self, slot: usize) -> bool {
        self.slots.binary_search(&slot).is_err()
    }

    /// What to write for each slot.
    #[inline]
    fn shown(self, ir: &Ir) -> impl Fn(usize) -> Option<Attribute> {
        let (slots, stored) = (self.op.info(ir).attrs(), self.op.slots(ir));
        move |slot| unless_default(ir, &slots[slot], stored[slot].filter(|_| !self.is_elided(slot)))
    }
}

/// The inherent attributes of an op that its format does not name.
#[derive(Clone, Copy, Debug)]
pub struct PropDict(AttrDict);

impl PropDict {
    #[doc(hidden)]
    pub fn of(ir: &Ir, op: Op) -> Self {
        Self(AttrDict::new(op, &format_of(op.info(ir)).other_slots))
    }

    /// The op that is being printed.
    pub fn op(self) -> Op {
        self.0.op
    }

    /// Writes ` <{name = value}>`, unless there is nothing to write.
    pub fn print(self, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        printer.properties(self.0.op, self.0.shown(ir));
    }
}

impl OpParser<'_> {
    /// Reads `<{name = value}>` into the slots of `state`, if it comes next.
    pub fn prop_dict(&mut self, state: &mut OpState) -> Result {
        if !self.eat(TokenKind::Less) {
            return Ok(());
        }
        let (cx, start, info) = (self.cx(), self.span(), state.info);
        let dictionary = self.dictionary()?.get::<DictionaryAttr>(cx);
        for &(name, attr) in dictionary.map_or(&[][..], DictionaryAttr::entries) {
            let slot = info.attr_slot(name.as_bytes(cx));
            let Some(slot) = slot.filter(|slot| info.attrs()[*slot].accepts(cx, attr)) else {
                let message = format!("has no property `{}` of this kind", name.as_str(cx));
                return Err(self.op_error(start, message));
            };
            fill_slot(cx, state, slot, Some(attr));
        }
        self.expect(TokenKind::Greater)
    }
}
