//! Literals, `params` and `struct`: what derived parsers and printers call between parameters.

use smallvec::{SmallVec, smallvec};

use crate::context::{TokenKind, Tokens};
use crate::diagnostic::Result;
use crate::parse::{Parser, Span};
use crate::print::Printer;

/// The set of the one keyword or punctuation in `literal`.
pub const fn literal_token(literal: &'static [&'static str]) -> Tokens {
    match TokenKind::of_punctuation(literal[0]) {
        Some(kind) => Tokens::kind(kind),
        None => Tokens::words(literal),
    }
}

/// Takes the next token, which has to be this keyword or punctuation.
pub fn expect_literal(parser: &mut Parser<'_>, literal: &str) -> Result {
    match TokenKind::of_punctuation(literal) {
        Some(kind) => parser.expect(kind),
        // In `4xf32`, the `x` is only the start of a token.
        None if literal == "x" && parser.eat_x() => Ok(()),
        None => parser.expect_keyword(literal),
    }
}

/// The value of a required parameter, after the steps that read it.
pub fn parsed<T>(param: Option<T>) -> T {
    param.expect("xrcf bug: a checked format left a required parameter unread")
}

/// Reads the commas of `params`.
#[derive(Default)]
pub struct ListParser {
    started: bool,
}

impl ListParser {
    /// Goes to an entry that has to be there.
    pub fn required(&mut self, parser: &mut Parser<'_>) -> Result {
        if std::mem::replace(&mut self.started, true) {
            parser.expect(TokenKind::Comma)
        } else {
            Ok(())
        }
    }

    /// Goes to an entry that starts with one of `first`, if that is what comes next.
    pub fn optional(&mut self, parser: &mut Parser<'_>, first: &Tokens) -> bool {
        let start = parser.checkpoint();
        if (!self.started || parser.eat(TokenKind::Comma)) && parser.at(first) {
            self.started = true;
            return true;
        }
        parser.rewind(start);
        false
    }
}

/// Reads the keys and commas of `struct`.
pub struct KeyParser {
    /// Each key, and whether it is optional.
    keys: &'static [(&'static str, bool)],
    seen: SmallVec<[bool; 24]>,
    count: usize,
    start: Span,
}

impl KeyParser {
    /// Starts before the first key.
    pub fn new(parser: &Parser<'_>, keys: &'static [(&'static str, bool)]) -> Self {
        Self { keys, seen: smallvec![false; keys.len()], count: 0, start: parser.span() }
    }

    /// Reads up to the next value and gives the position of its key, or `None` at the end.
    pub fn next_key(&mut self, parser: &mut Parser<'_>) -> Result<Option<usize>> {
        let keys = self.keys.iter().map(|(key, _)| *key);
        let goes_on = match self.count {
            0 => {
                parser.offer(keys.clone());
                let starts_entry = |word| {
                    keys.clone().any(|key| key == word)
                        || parser.peek_second().kind == TokenKind::Equal
                };
                parser.peek_keyword().is_some_and(starts_entry)
            }
            count => count < self.keys.len() && parser.eat(TokenKind::Comma),
        };
        if !goes_on {
            let mut states = self.keys.iter().zip(&self.seen);
            return match states.find(|((_, optional), seen)| !optional && !**seen) {
                Some(((key, _), _)) => {
                    Err(parser.error(self.start, format_args!("the parameter `{key}` is missing")))
                }
                None => Ok(None),
            };
        }
        let span = parser.span();
        let index = parser.one_of(keys)?;
        if std::mem::replace(&mut self.seen[index], true) {
            return Err(parser.error(
                span,
                format_args!("the parameter `{}` is given twice", self.keys[index].0),
            ));
        }
        self.count += 1;
        parser.expect(TokenKind::Equal).map(|()| Some(index))
    }
}

/// Writes the keys and commas of `params` and `struct`.
pub struct ListPrinter {
    separator: &'static str,
}

impl ListPrinter {
    /// Starts a list whose first entry has a `space` before it, or none.
    pub fn new(space: bool) -> Self {
        Self { separator: if space { " " } else { "" } }
    }

    /// Writes what comes before the value of an entry.
    pub fn entry(&mut self, printer: &mut Printer<'_>, key: &str) {
        printer.text(std::mem::replace(&mut self.separator, ", "));
        printer.text(key);
    }
}
