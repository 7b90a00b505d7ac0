//! `loc(...)`.

use crate::attrs::LocationAttr;
use crate::context::{Attribute, FilePosition, Location, Spelling, TokenKind, same_bytes};
use crate::diagnostic::Result;
use crate::parse::lexer::Span;
use crate::parse::parser::Parser;

/// The location after an op or a block argument.
#[derive(Clone, Copy, Debug)]
pub(in crate::parse) enum Trailing {
    Known(Location),
    /// An alias, which unlike others may be defined further down.
    Deferred(Span),
}

impl Parser<'_> {
    /// Reads `loc(...)`.
    pub fn location(&mut self) -> Result<Location> {
        self.expect_keyword("loc")?;
        self.parenthesized(Self::bare_location)
    }

    fn parenthesized<T>(&mut self, inside: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.expect(TokenKind::LParen)?;
        let value = inside(self)?;
        self.expect(TokenKind::RParen)?;
        Ok(value)
    }

    /// Reads a `loc(...)` if one comes next.
    #[inline]
    pub(in crate::parse) fn trailing(&mut self) -> Result<Option<Trailing>> {
        if self.eat_keyword("loc") { self.trailing_after_keyword().map(Some) } else { Ok(None) }
    }

    fn trailing_after_keyword(&mut self) -> Result<Trailing> {
        self.parenthesized(|parser| {
            let name = parser.spelling();
            let is_alias = parser.peek() == TokenKind::Hash && !name.contains(&b'.');
            if is_alias && !parser.aliases.contains_key(&Spelling(name)) {
                return Ok(Trailing::Deferred(parser.bump()));
            }
            parser.bare_location().map(Trailing::Known)
        })
    }

    pub(in crate::parse) fn as_location(
        &self,
        span: Span,
        attribute: Attribute,
    ) -> Result<Location> {
        let problem = || self.error(span, format_args!("`{}` is not a location", self.shown(span)));
        attribute.as_location(self.cx).ok_or_else(problem)
    }

    fn bare_location(&mut self) -> Result<Location> {
        self.nested(|parser| match (parser.peek(), parser.spelling()) {
            (TokenKind::Hash, _) => {
                let (span, attribute) = (parser.span(), parser.attribute()?);
                parser.as_location(span, attribute)
            }
            (TokenKind::String, _) => parser.named_or_file_location(),
            (_, b"unknown") => parser.keyword().map(|_| Location::UNKNOWN),
            (_, b"callsite") => parser.call_site(),
            (_, b"fused") => parser.fused(),
            _ => Err(parser.expected("a location")),
        })
    }

    fn call_site(&mut self) -> Result<Location> {
        self.bump();
        self.parenthesized(|parser| {
            let callee = parser.bare_location()?;
            if !parser.eat_keyword("at") {
                return Err(parser.expected("`at` and the caller's location"));
            }
            Ok(Location::call_site(parser.cx, callee, parser.bare_location()?))
        })
    }

    fn fused(&mut self) -> Result<Location> {
        let metadata = if self.peek_second().kind == TokenKind::Less {
            Some(self.bracketed(Self::attribute)?)
        } else {
            self.bump();
            None
        };
        let mut parts = Vec::new();
        self.list(TokenKind::LSquare, TokenKind::RSquare, |parser| {
            let (start, part) = (parser.span(), parser.bare_location()?);
            parts.push(part);
            // The parts of a fused location are copied into the one around it.
            match &*part.kind(parser.cx) {
                LocationAttr::Fused { metadata: inner, locations } if *inner == metadata => {
                    parser.charge_memory(start, size_of_val(&locations[..]) as u64)
                }
                _ => Ok(()),
            }
        })?;
        Ok(Location::fused(self.cx, parts, metadata))
    }

    fn named_or_file_location(&mut self) -> Result<Location> {
        let (cx, quoted, name) = (self.cx, self.spelling(), self.string()?);
        if !self.eat(TokenKind::Colon) {
            let has_child = self.peek() == TokenKind::LParen;
            let child = has_child.then(|| self.parenthesized(Self::bare_location)).transpose()?;
            return Ok(Location::named(cx, cx.name(name), child.unwrap_or(Location::UNKNOWN)));
        }
        let last = self.last_file.filter(|last| same_bytes(last.0, quoted));
        let file = last.map_or_else(|| cx.file(&name), |last| last.1);
        self.last_file = Some((quoted, file));
        let line = self.coordinate("a line number")?;
        if !self.eat(TokenKind::Colon) {
            return Ok(Location::at(cx, file, line, 0));
        }
        let column = self.coordinate("a column number")?;
        if !self.eat_keyword("to") {
            // MLIR names a file without a name after standard input, in this form only.
            let file = if name.is_empty() { cx.file("-") } else { file };
            return Ok(Location::at(cx, file, line, column));
        }
        let has_line = self.peek() == TokenKind::Integer;
        let end_line = if has_line { self.coordinate("a line number")? } else { line };
        self.expect(TokenKind::Colon)?;
        let end_column = self.coordinate("a column number")?;
        Ok(Location::range(cx, FilePosition { file, line, column }, end_line, end_column))
    }

    fn coordinate(&mut self, what: &str) -> Result<u32> {
        if self.peek() == TokenKind::Integer { self.integer() } else { Err(self.expected(what)) }
    }
}
