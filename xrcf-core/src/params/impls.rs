//! The parameters that need no definition.

use super::Param;
use crate::attrs::{IntegerAttr, StringAttr};
use crate::constraints::Description;
use crate::context::{AttrDef, Attribute, Location, Name, TokenKind, Tokens, Type};
use crate::diagnostic::Result;
use crate::parse::Parser;
use crate::print::Printer;

macro_rules! params {
    ($($($ty:ty),+: $description:expr, $first:expr, $continues:expr, $parse:expr, $print:expr;)*) => {$($(
        impl Param for $ty {
            const FIRST: Tokens = $first;
            const CONTINUES: Tokens = $continues;

            fn parse(parser: &mut Parser<'_>) -> Result<Self> {
                $parse(parser)
            }

            fn describe() -> Description {
                $description
            }

            fn print(&self, printer: &mut Printer<'_>) {
                $print(printer, *self);
            }
        }
    )+)*};
}

fn integer() -> Description {
    Description::AttrKind(IntegerAttr::info())
}

params! {
    i8, i16, i32, i64, i128, u8, u16, u32, u64: integer(), Tokens::INTEGER, Tokens::NONE, Parser::integer, Printer::integer;
    usize: integer(), Tokens::INTEGER, Tokens::NONE, Parser::integer, Printer::count;
    Type: Description::Any, Tokens::TYPE, Tokens::NONE, Parser::ty, Printer::ty;
    Attribute: Description::Any, Tokens::ATTRIBUTE, Tokens::kind(TokenKind::Colon), Parser::attribute, Printer::attribute;
    Location: Description::Any, Tokens::words(&["loc"]), Tokens::NONE, Parser::location, Printer::location;
}

impl Param for bool {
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

    fn describe() -> Description {
        Description::AttrKind(StringAttr::info())
    }

    fn parse(parser: &mut Parser<'_>) -> Result<Self> {
        Ok(parser.cx().name(parser.string()?))
    }

    fn print(&self, printer: &mut Printer<'_>) {
        printer.string(self.as_bytes(printer.cx()));
    }
}

impl Param for String {
    const FIRST: Tokens = Name::FIRST;

    fn describe() -> Description {
        Name::describe()
    }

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

    fn parse(parser: &mut Parser<'_>) -> Result<Self> {
        T::parse(parser).map(Some)
    }

    fn print(&self, printer: &mut Printer<'_>) {
        self.iter().for_each(|value| value.print(printer));
    }

    fn print_qualified(&self, printer: &mut Printer<'_>) {
        self.iter().for_each(|value| value.print_qualified(printer));
    }
}

/// The format decides whether the list is empty; this reads one that is not.
impl<T: Param> Param for Vec<T> {
    const FIRST: Tokens = T::FIRST;
    const CONTINUES: Tokens = T::CONTINUES.with(TokenKind::Comma);

    fn parse(parser: &mut Parser<'_>) -> Result<Self> {
        const {
            assert!(
                !T::CONTINUES.contains(TokenKind::Comma, b","),
                "the items of a list cannot be lists without brackets"
            )
        };
        let mut items = Vec::new();
        loop {
            items.push(T::parse(parser)?);
            let end = parser.checkpoint();
            // `, key =` starts the next entry of a `struct`.
            if !parser.eat(TokenKind::Comma)
                || parser.peek() == TokenKind::Word && parser.peek_second().kind == TokenKind::Equal
            {
                parser.rewind(end);
                return Ok(items);
            }
        }
    }

    fn print(&self, printer: &mut Printer<'_>) {
        printer.comma_separated(self, |printer, item| item.print(printer));
    }

    fn print_qualified(&self, printer: &mut Printer<'_>) {
        printer.comma_separated(self, |printer, item| item.print_qualified(printer));
    }
}
