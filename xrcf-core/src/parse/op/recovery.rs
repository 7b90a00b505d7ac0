//! Going on after an error: where the next op starts.
//!
//! A broken op is left out of the IR, but its regions are still read for their errors and names.
//! The values that it names are defined with no type, so that their uses raise no further errors.

use super::OpParser;
use crate::context::TokenKind;
use crate::diagnostic::{Diagnostic, Result};
use crate::parse::lexer::{Lexer, Span, Token};
use crate::parse::parser::Checkpoint;

impl<'a> OpParser<'a> {
    /// Keeps `error` if the parser is to go on after it, and fails with it if not.
    pub(in crate::parse) fn report(&mut self, error: Diagnostic) -> Result {
        let is_last = self.errors.len() + 1 >= self.options.limits.errors;
        // An editor needs the names of the whole text, however many errors that has.
        if !self.options.recover || is_last && self.recorder.is_none() {
            return Err(error);
        }
        let is_noise = std::mem::take(&mut self.parser.error_is_noise);
        // One bad token, or the end of the text, can stop several levels of the parser.
        let same_place = self.errors.last().is_some_and(|last| last.location() == error.location());
        if !is_noise && !same_place && !self.drops_errors {
            self.errors.push(error);
            self.parser.drops_errors = is_last;
        }
        Ok(())
    }

    /// Runs `parse` on an op, an alias or the resource section, and skips that if it has an error.
    #[inline(never)]
    pub(in crate::parse) fn recovering(&mut self, parse: fn(&mut Self) -> Result) -> Result {
        let (start, first) = (self.checkpoint(), self.span());
        let around = (self.info, self.name, self.default_dialect);
        let outer_start = self.start;
        let parent = self.recorder.as_ref().map(|recorder| recorder.current_op());
        let Err(error) = parse(self) else { return Ok(()) };
        self.report(error)?;
        self.rewind(start);
        let results = self.skip_result_names();
        self.skip_statement(first, around.2)?;
        let span = self.span_from(first);
        self.record(|recorder| {
            if Some(recorder.current_op()) != parent {
                recorder.end_op(span, None);
            }
        });
        results.into_iter().for_each(|name| self.define_unknown(name));
        (self.info, self.name, self.default_dialect) = around;
        self.start = outer_start;
        Ok(())
    }

    fn skip_result_names(&mut self) -> Vec<Span> {
        let mut names = Vec::new();
        while self.peek() == TokenKind::Value && (names.is_empty() || !self.at_line_start()) {
            names.push(self.bump());
            while matches!(self.peek(), TokenKind::Comma | TokenKind::Colon | TokenKind::Integer) {
                self.bump();
            }
        }
        names
    }

    /// Skips to the end of the statement that starts at `first`, where ops may leave out the prefix
    /// `dialect`. Regions that the parser has not reached yet are parsed.
    fn skip_statement(&mut self, first: Span, dialect: &str) -> Result {
        let indent = first.start() - self.lexer.line_of(first.start()).1 as usize;
        let (mut names, mut region_depth, mut brace_depth) = (Vec::new(), 0, 0);
        // Any name in the header may be an argument of any region after it.
        let mut arguments = None;
        loop {
            let is_first = self.span() == first;
            match self.peek() {
                TokenKind::Eof => break,
                TokenKind::LBrace if self.span().start() < self.last_region_end => {
                    region_depth += 1
                }
                TokenKind::RBrace if region_depth > 0 => region_depth -= 1,
                _ if region_depth > 0 => {}
                _ if !is_first && self.at_statement(dialect) => break,
                TokenKind::LBrace if self.opens_region() => {
                    arguments.get_or_insert_with(|| (self.enter_value_scope(), self.span()));
                    names.drain(..).for_each(|name| self.define_unknown(name));
                    self.region(&[])?;
                    continue;
                }
                TokenKind::LBrace => brace_depth += 1,
                TokenKind::RBrace if brace_depth > 0 && !self.is_left_of(indent) => {
                    brace_depth -= 1
                }
                TokenKind::RBrace if !is_first => break,
                TokenKind::Value => {
                    names.push(self.span());
                    self.mention();
                }
                TokenKind::Block | TokenKind::Hash | TokenKind::Bang => self.mention(),
                _ => {}
            }
            self.bump();
        }
        if let Some((mark, start)) = arguments {
            self.leave_value_scope(mark, start);
        }
        Ok(())
    }

    /// Records a use in skipped text, so that renaming still finds it.
    fn mention(&mut self) {
        let span = self.span();
        self.record(|recorder| recorder.use_of(span));
    }

    /// Whether the next token starts a line, and is indented by less than `indent`.
    fn is_left_of(&self, indent: usize) -> bool {
        self.at_line_start() && self.span().start() - (self.lexer.line_start as usize) < indent
    }

    fn opens_region(&self) -> bool {
        let mut rest = self.lexer;
        let token = rest.next();
        let is_on_same_line = rest.line == self.lexer.line;
        match token.kind {
            TokenKind::Block => true,
            TokenKind::Value if !is_on_same_line => true,
            // That is the name of an attribute.
            TokenKind::Word if is_on_same_line => false,
            _ => self.starts_statement(token, rest, self.default_dialect),
        }
    }

    fn at_statement(&self, dialect: &str) -> bool {
        self.at_line_start() && self.starts_statement(self.token, self.lexer, dialect)
    }

    /// Whether `token` and those that `rest` yields look like the start of an op, a block or an
    /// alias, rather than like the second line of one.
    fn starts_statement(&self, token: Token, mut rest: Lexer<'_>, dialect: &str) -> bool {
        use TokenKind as K;
        let second = rest.next().kind;
        match token.kind {
            K::MetadataBegin => true,
            K::Hash | K::Bang => second == K::Equal,
            K::String => second == K::LParen,
            K::Block => match second {
                K::LParen => {
                    let line = rest.line;
                    let after = std::iter::from_fn(|| {
                        Some(rest.next().kind).filter(|&kind| kind != K::Eof && rest.line == line)
                    });
                    after.last() == Some(K::Colon)
                }
                _ => second == K::Colon,
            },
            K::Word => {
                let name = self.text(token.span);
                second != K::Equal
                    && (name.contains(&b'.') || self.find_op(name, dialect).is_some())
            }
            K::Value => {
                let mut kind = second;
                while matches!(kind, K::Comma | K::Colon | K::Integer | K::Value) {
                    let line = rest.line;
                    kind = rest.next().kind;
                    if rest.line > line {
                        return false;
                    }
                }
                kind == K::Equal && rest.next().kind != K::Value
            }
            _ => false,
        }
    }

    /// Defines the names in the header of a block that has an error, and skips it.
    pub(in crate::parse) fn skip_block_header(&mut self, start: Checkpoint<'a>) {
        self.rewind(start);
        self.bump();
        while !(matches!(self.peek(), TokenKind::Eof | TokenKind::RBrace)
            || self.at_statement(self.default_dialect))
        {
            if self.peek() == TokenKind::Value {
                self.define_unknown(self.span());
            }
            self.bump();
        }
    }
}
