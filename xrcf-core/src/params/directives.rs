//! Directives that many formats need.

use super::{Param, ParamDirective};
use crate::context::{TokenKind, Tokens};
use crate::diagnostic::Result;
use crate::parse::Parser;
use crate::print::Printer;

macro_rules! delimited_list {
    ($(#[$doc:meta])* $name:ident, $open:ident $open_text:literal, $close:ident $close_text:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        pub struct $name;

        impl<T: Param> ParamDirective<Vec<T>> for $name {
            const FIRST: Tokens = Tokens::kind(TokenKind::$open);

            fn parse(&self, parser: &mut Parser<'_>) -> Result<Vec<T>> {
                let mut items = Vec::new();
                parser.list(TokenKind::$open, TokenKind::$close, |parser| {
                    T::parse(parser).map(|item| items.push(item))
                })?;
                Ok(items)
            }

            fn print(&self, printer: &mut Printer<'_>, items: &Vec<T>) {
                printer.text($open_text);
                items.print(printer);
                printer.text($close_text);
            }
        }
    };
}

delimited_list! {
    /// Writes a list as `[a, b]`.
    InBrackets, LSquare "[", RSquare "]"
}

delimited_list! {
    /// Writes a list as `{a, b}`.
    InBraces, LBrace "{", RBrace "}"
}
