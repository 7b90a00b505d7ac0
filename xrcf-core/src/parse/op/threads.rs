//! Parsing the functions of a large module on several threads.
//!
//! Once the parser has read one function it guesses where later ones start, from lines that are
//! indented alike, and parses the pieces between the guesses at the same time. A piece counts only
//! if the one before it ended exactly at its start and it owes nothing to the ops around it.
//! Whatever is left, errors included, is parsed on one thread as if nothing had been tried.

use std::cmp::Reverse;

use super::{Located, OpParser};
use crate::context::TokenKind;
use crate::diagnostic::Result;
use crate::ir::{InsertPoint, Mapping, Region, parallel};
use crate::parse::lexer::{Span, tokenize};
use crate::parse::parser::{Checkpoint, Parser};
use crate::sort::sort_by_key;

/// Less text than this is not worth a thread.
pub(in crate::parse) const SMALLEST_PIECE: usize = 32 << 10;

/// A piece takes this small a part of a thread's share of the text that is left. So the last pieces
/// are short, and the threads finish together.
const PARTS_PER_SHARE: usize = 6;

/// The ops of one piece of the text.
struct Piece<'a> {
    region: Region,
    deferred: Vec<(Located, Span)>,
    expanded: u64,
    end: Checkpoint<'a>,
}

impl<'a> OpParser<'a> {
    /// Reads an op, and if that is a function, as much as it can of the ops after it.
    #[inline(never)]
    pub(in crate::parse) fn statement_or_split(&mut self) -> Result {
        let (line_start, name) = (self.lexer.line_start as usize, self.span());
        let starts_line = self.at_line_start() && self.peek() != TokenKind::Value;
        let is_outermost = self.depth == 0;
        self.statement()?;
        // What was split inside a first module may have left many more modules.
        let is_due = self.may_split || is_outermost;
        let op = self.block.last_op(&self.ir).filter(|_| starts_line && is_due);
        if op.is_some_and(|op| op.info(&self.ir).flags().is_isolated_from_above())
            && self.errors.is_empty()
            && self.values.visible().next().is_none()
            && !self.values.has_pending()
        {
            self.may_split = false;
            self.split(self.text(Span::new(line_start, name.start())));
        }
        Ok(())
    }

    /// The pieces of the rest of the text, in which functions are indented by `indent`.
    fn guess_pieces(&self, indent: &[u8]) -> Vec<Span> {
        let (text, mut start) = (self.lexer.text, self.span().start());
        let parts = self.cx.threads().saturating_mul(PARTS_PER_SHARE);
        let mut pieces = Vec::new();
        while start < text.len() {
            let least = SMALLEST_PIECE.max((text.len() - start) / parts);
            let rest = text.get(start + least..).unwrap_or_default();
            let next_function = memchr::memchr_iter(b'\n', rest)
                .filter_map(|at| rest[at + 1..].strip_prefix(indent))
                .find(|line| self.is_function(line));
            let end = text.len() - next_function.map_or(0, <[u8]>::len);
            pieces.push(Span::new(start, end));
            start = end;
        }
        pieces
    }

    fn is_function(&self, line: &[u8]) -> bool {
        let name = line.strip_prefix(b"\"").unwrap_or(line);
        let token = name
            .first()
            .filter(|first| first.is_ascii_alphabetic())
            .and_then(|_| tokenize(name).next());
        let info =
            token.and_then(|token| self.find_op(&name[token.span.range()], self.default_dialect));
        info.is_some_and(|info| info.flags().is_isolated_from_above())
    }

    fn split(&mut self, indent: &[u8]) {
        let pieces = self.guess_pieces(indent);
        if pieces.len() < 2 {
            return;
        }
        self.has_split = true;
        let worker = |_| OpParser {
            default_dialect: self.default_dialect,
            ..OpParser::new(self.parser.helper(), self.ir.fork())
        };
        let mut workers: Vec<_> = (0..self.cx.threads().min(pieces.len())).map(worker).collect();
        // A huge function that came last would leave the other threads idle.
        let mut order = pieces;
        sort_by_key(&mut order, |span| Reverse(span.range().len()));
        let mut parsed =
            parallel::map(&mut workers, order, |worker, span| (span, worker.piece(span)));
        sort_by_key(&mut parsed, |&(span, _)| span);
        workers.into_iter().for_each(|worker| self.ir.absorb(worker.ir));
        for (span, (piece, region)) in parsed {
            let fits = |piece: &Piece<'_>| {
                span.start() == self.span().start()
                    && self.ir.has_room(self.region, self.ir.fill(piece.region) + 1)
                    && self.expanded.saturating_add(piece.expanded) <= self.expansion_limit()
            };
            match piece.filter(fits) {
                Some(piece) => self.append(piece),
                None => region.erase(&mut self.ir),
            }
        }
    }

    /// Parses ops from the start of `span` to its end, or to whatever is no op. Also returns the
    /// region that holds them, for the caller to erase if it has no use for them.
    fn piece(&mut self, span: Span) -> (Option<Piece<'a>>, Region) {
        let region = Region::new_isolated(&mut self.ir);
        (self.region, self.block) = (region, region.append_block(&mut self.ir));
        (self.parser.expanded, self.deferred) = (0, Vec::new());
        // An error leaves the parser in the middle of an op.
        if !self.errors.is_empty() {
            return (None, region);
        }
        self.depth_limit = self.depth_limit.min(self.depth + parallel::stack::levels_left());
        self.bump_to(span.start());
        while self.span().start() < span.end()
            && matches!(self.peek(), TokenKind::Word | TokenKind::String)
        {
            if let Err(error) = self.statement() {
                self.errors.push(error);
                return (None, region);
            }
        }
        let stands_alone = !self.values.has_pending() && self.undefined_blocks().next().is_none();
        let (deferred, expanded) = (std::mem::take(&mut self.deferred), self.expanded);
        (stands_alone.then(|| Piece { region, deferred, expanded, end: self.checkpoint() }), region)
    }

    fn append(&mut self, piece: Piece<'a>) {
        let mut mapping = Mapping::new();
        piece.region.transfer_ops(&mut self.ir, InsertPoint::End(self.block), &mut mapping);
        let moved = |(target, alias)| match target {
            Located::Op(op) => (Located::Op(mapping.ops.get(op).copied().unwrap_or(op)), alias),
            Located::Argument(value) => (Located::Argument(mapping.value(value)), alias),
        };
        self.deferred.extend(piece.deferred.into_iter().map(moved));
        self.expanded += piece.expanded;
        self.rewind(piece.end);
    }
}

impl<'a> Parser<'a> {
    /// A parser for another thread, which stops at its first error.
    fn helper(&self) -> Parser<'a> {
        let mut options = self.options;
        options.recover = false;
        Parser {
            options,
            aliases: self.aliases.clone(),
            identities: self.identities.clone(),
            external_resources: Vec::new(),
            open_types: Vec::new(),
            recorder: None,
            spare_array: Default::default(),
            spare_shape: Default::default(),
            ..*self
        }
    }
}
