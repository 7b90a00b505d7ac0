//! The parameters that need no definition.

use super::Param;
use crate::affine::{AffineMap, IntegerSet};
use crate::attrs::{AffineMapAttr, IntegerAttr, IntegerSetAttr, StringAttr};
use crate::constraints::{Constraint, Kind};
use crate::context::{AttrDef, Attribute, Location, Name, TokenKind, Tokens, Type};
use crate::diagnostic::Result;
use crate::num::{Float, FloatFormat, Int};
use crate::parse::Parser;
use crate::print::Printer;

macro_rules! params {
    ($($($ty:ty),+: $constraint:expr, $first:expr, $continues:expr, $parse:expr, $print:expr;)*) => {$($(
        impl Param for $ty {
            const FIRST: Tokens = $first;
            const CONTINUES: Tokens = $continues;
            const CONSTRAINT: Constraint = $constraint;

            fn parse(parser: &mut Parser<'_>) -> Result<Self> {
                $parse(parser)
            }


            fn print(&self, printer: &mut Printer<'_>) {
                $print(printer, Clone::clone(self));
            }
        }
    )+)*};
}

const fn of_kind<A: AttrDef>() -> Constraint {
    Constraint::AttrKind(Kind::of_attr::<A>())
}

fn display(printer: &mut Printer<'_>, value: impl ToString) {
    printer.text(&value.to_string());
}

const PAREN: Tokens = Tokens::kind(TokenKind::LParen);

params! {
    i8, i16, i32, i64, i128, u8, u16, u32, u64:
        of_kind::<IntegerAttr>(), Tokens::INTEGER, Tokens::NONE, Parser::integer, Printer::integer;
    usize: of_kind::<IntegerAttr>(), Tokens::INTEGER, Tokens::NONE, Parser::integer, Printer::count;
    AffineMap: of_kind::<AffineMapAttr>(), PAREN, Tokens::NONE, Parser::affine_map, display;
    IntegerSet: of_kind::<IntegerSetAttr>(), PAREN, Tokens::NONE, Parser::integer_set, display;
    Type: Constraint::TypeValue(&Constraint::Any), Tokens::TYPE, Tokens::NONE, Parser::ty, Printer::ty;
    Attribute: Constraint::Any, Tokens::ATTRIBUTE, Tokens::kind(TokenKind::Colon),
        Parser::attribute, Printer::attribute;
    Location: Constraint::Any, Tokens::words(&["loc"]), Tokens::NONE, Parser::location, Printer::location;
}

impl Param for Int {
    const FIRST: Tokens = Tokens::INTEGER;
    const CONSTRAINT: Constraint = of_kind::<IntegerAttr>();

    fn parse(parser: &mut Parser<'_>) -> Result<Self> {
        parser.int()
    }

    fn print(&self, printer: &mut Printer<'_>) {
        printer.int(self);
    }

    fn normalize(&mut self) {
        *self = self.sext(self.signed_bits().max(1));
    }
}

impl Param for Float {
    const FIRST: Tokens = Tokens::NUMBER;
    const CONSTRAINT: Constraint = Constraint::Number(Type::F64);

    fn parse(parser: &mut Parser<'_>) -> Result<Self> {
        parser.float(FloatFormat::F64)
    }

    fn print(&self, printer: &mut Printer<'_>) {
        printer.float(self.to_f64().into());
    }

    fn normalize(&mut self) {
        *self = self.to_f64().into();
    }
}

impl Param for bool {
    const CONSTRAINT: Constraint = Constraint::Number(Type::I1);
    const FIRST: Tokens = Tokens::words(&["true", "false"]);

    fn parse(parser: &mut Parser<'_>) -> Result<Self> {
        // MLIR reads a `bool` parameter as an integer, of which `true` and `false` are spellings.
        if let value @ (b"0" | b"1") = parser.spelling() {
            parser.bump();
            return Ok(value == b"1");
        }
        parser.boolean()
    }

    fn print(&self, printer: &mut Printer<'_>) {
        printer.boolean(*self);
    }
}

impl Param for Name {
    const FIRST: Tokens = Tokens::kind(TokenKind::String);

    const CONSTRAINT: Constraint = of_kind::<StringAttr>();

    fn parse(parser: &mut Parser<'_>) -> Result<Self> {
        Ok(parser.cx().name(parser.string()?))
    }

    fn print(&self, printer: &mut Printer<'_>) {
        printer.string(self.as_bytes(printer.cx()));
    }
}

impl Param for String {
    const FIRST: Tokens = Name::FIRST;

    const CONSTRAINT: Constraint = Constraint::String;

    fn parse(parser: &mut Parser<'_>) -> Result<Self> {
        let span = parser.span();
        String::from_utf8(parser.string()?.into_owned())
            .map_err(|_| parser.error(span, "this string is not valid UTF-8"))
    }

    fn print(&self, printer: &mut Printer<'_>) {
        printer.string(self);
    }
}

/// The format decides whether the value is there; this reads one that is.
impl<T: Param> Param for Option<T> {
    const FIRST: Tokens = T::FIRST;
    const CONTINUES: Tokens = T::CONTINUES;
    const CONSTRAINT: Constraint = T::CONSTRAINT;

    fn parse(parser: &mut Parser<'_>) -> Result<Self> {
        T::parse(parser).map(Some)
    }

    fn print(&self, printer: &mut Printer<'_>) {
        self.iter().for_each(|value| value.print(printer));
    }

    fn is_blank(&self) -> bool {
        self.as_ref().is_none_or(T::is_blank)
    }

    fn normalize(&mut self) {
        self.iter_mut().for_each(T::normalize);
    }

    fn print_qualified(&self, printer: &mut Printer<'_>) {
        self.iter().for_each(|value| value.print_qualified(printer));
    }
}

/// The format decides whether the list is empty; this reads one that is not.
impl<T: Param> Param for Vec<T> {
    const FIRST: Tokens = T::FIRST;
    const CONTINUES: Tokens = T::CONTINUES.with(TokenKind::Comma);
    const CONSTRAINT: Constraint = Constraint::ArrayOf(&T::CONSTRAINT);

    fn parse(parser: &mut Parser<'_>) -> Result<Self> {
        const {
            assert!(
                !T::CONTINUES.contains(TokenKind::Comma, b","),
                "the items of a list cannot be lists without brackets"
            )
        };
        let at_key = |parser: &mut Parser<'_>| {
            parser.peek() == TokenKind::Word && parser.peek_second().kind == TokenKind::Equal
        };
        let has_keyed_items = !parser.is_in_struct && at_key(parser);
        let mut items = Vec::new();
        loop {
            items.push(T::parse(parser)?);
            let end = parser.checkpoint();
            // `, key =` starts the next entry of a `struct`.
            if !parser.eat(TokenKind::Comma) || !has_keyed_items && at_key(parser) {
                parser.rewind(end);
                return Ok(items);
            }
        }
    }

    fn print(&self, printer: &mut Printer<'_>) {
        printer.comma_separated(self, |printer, item| item.print(printer));
    }

    fn is_blank(&self) -> bool {
        self.is_empty()
    }

    fn normalize(&mut self) {
        self.iter_mut().for_each(T::normalize);
    }

    fn print_qualified(&self, printer: &mut Printer<'_>) {
        printer.comma_separated(self, |printer, item| item.print_qualified(printer));
    }
}
