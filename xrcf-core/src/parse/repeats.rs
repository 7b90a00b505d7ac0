//! Reading an op whose text repeats an earlier one's, but for the names of values and blocks.
//!
//! Most lines of a large file do. The first of a kind is parsed, and what came of it is kept under
//! its line without those names, plus the token that follows. For the others, only the names are
//! looked up. Nothing is kept of an op whose hook looks at more than that key holds: at the IR,
//! a location, how a name is spelled, or tokens further on.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;
use memchr::{memchr_iter, memchr3};
use smallvec::SmallVec;

use super::lexer::{Lexer, Span, Token};
use super::op_parser::OpParser;
use super::values::ValueUse;
use crate::context::{TokenKind, Type};
use crate::diagnostic::Result;
use crate::ir::{Admission, Block, InsertPoint, Op, OpState, Value};

/// Lines that are longer, or have more names, are parsed each time.
const MAX_LINE: usize = 2048;
const MAX_HOLES: usize = 16;

/// The table starts afresh at this size, so that lines which occur once take little memory.
const MAX_ENTRIES: usize = 7 << 10;

#[derive(Default)]
pub(super) struct Repeats {
    known: HashTable<Box<Repeat>>,
    hasher: RandomState,
    admission: Admission,
    line: Line,
}

/// The latest line that was scanned.
#[derive(Default)]
struct Line {
    /// From the name of the op to the end of the line, or to a trailing location.
    span: Span,
    key: Vec<u8>,
    hash: u64,
    /// The names that the key leaves out.
    holes: Vec<Span>,
    default_dialect: &'static str,
    expanded_before: u64,
}

/// The operands and successors that the hook of the latest op has asked for.
#[derive(Default)]
pub(super) struct Trace {
    pub operands: Vec<(ValueUse, Type, Value)>,
    pub successors: Vec<(Span, Block)>,
}

struct Repeat {
    key: Box<[u8]>,
    hash: u64,
    state: OpState,
    /// For each operand, its hole, its result number and its type.
    operands: SmallVec<[(u8, u32, Type); 2]>,
    successors: SmallVec<[u8; 8]>,
    /// The default dialect that supplied the prefix, if the name has none.
    prefix: Option<&'static str>,
    /// What it counts for against the limits: it is known to fit at this depth.
    depth: usize,
    expansion: u64,
}

impl Line {
    /// Scans the line from `start`, and takes `lexer` past the token that follows.
    #[inline]
    fn scan(&mut self, lexer: &mut Lexer<'_>, start: usize) -> Option<Token> {
        let window = &lexer.text[..lexer.text.len().min(start + MAX_LINE)];
        self.key.clear();
        self.holes.clear();
        self.span = Span::default();
        let mut from = start;
        let tail = loop {
            let at = from + memchr3(b'%', b'^', b'\n', window.get(from..)?)?;
            if window[at] == b'\n' {
                break without_location(window[from..at].trim_ascii_end());
            }
            self.key.extend_from_slice(&window[from..=at]);
            from = lexer.name_end(at + 1);
            if from == at + 1 || self.holes.len() == MAX_HOLES {
                return None;
            }
            self.holes.push(Span::new(at, from));
        };
        self.key.extend_from_slice(tail);
        let next = lexer.next_from(from + tail.len());
        match next.kind {
            TokenKind::Value => self.key.extend_from_slice(b"\n%"),
            TokenKind::Block => self.key.extend_from_slice(b"\n^"),
            TokenKind::Error => return None,
            _ => {
                self.key.push(b'\n');
                self.key.extend_from_slice(window.get(next.span.range())?);
            }
        }
        self.span = Span::new(start, from + tail.len());
        Some(next)
    }
}

#[inline]
fn without_location(tail: &[u8]) -> &[u8] {
    if tail.last() != Some(&b')') {
        return tail;
    }
    memchr_iter(b'(', tail).find_map(|at| tail[..at].strip_suffix(b" loc")).unwrap_or(tail)
}

impl OpParser<'_> {
    /// Reads the op whose name comes next, if its text is known.
    #[inline]
    pub(super) fn repeated_op(&mut self) -> Result<Option<Op>> {
        let Some(mut repeats) = self.repeats.take() else { return Ok(None) };
        let op = self.repeat_from(&mut repeats);
        self.repeats = Some(repeats);
        op
    }

    #[inline]
    fn repeat_from(
        &mut self,
        Repeats { known, hasher, line, .. }: &mut Repeats,
    ) -> Result<Option<Op>> {
        let (name, mut lexer) = (self.span(), self.lexer);
        let Some(next) = line.scan(&mut lexer, name.start()) else { return Ok(None) };
        (line.hash, line.expanded_before) = (hasher.hash_one(&line.key), self.expanded);
        line.default_dialect = self.default_dialect;
        let applies = |repeat: &&mut Box<Repeat>| {
            repeat.prefix.is_none_or(|prefix| prefix == self.default_dialect)
                && self.depth <= repeat.depth
                && self.expanded + repeat.expansion <= self.expansion_limit()
        };
        let found = known.find_mut(line.hash, |repeat| *repeat.key == *line.key);
        let Some(repeat) = found.filter(applies) else { return Ok(None) };

        let state = &mut repeat.state;
        (self.info, state.location) = (state.info, self.position_of(name));
        self.parser.expanded += repeat.expansion;
        (self.parser.lexer, self.parser.token, self.parser.previous) = (lexer, next, line.span);
        for (successor, &hole) in state.successors.iter_mut().zip(&repeat.successors) {
            *successor = self.block_named(line.holes[usize::from(hole)]);
        }
        for (operand, &(hole, number, ty)) in state.operands.iter_mut().zip(&repeat.operands) {
            *operand =
                self.value_of(ValueUse { name: line.holes[usize::from(hole)], number }, ty)?;
        }
        Ok(Some(Op::create(&mut self.ir, InsertPoint::End(self.block), state)))
    }

    /// Keeps `state`, which has just been parsed, if the key of its line is all that it came from.
    #[inline(never)]
    pub(super) fn learn(&mut self, state: OpState) {
        let Some(Repeats { admission, line, .. }) = self.repeats.as_deref_mut() else { return };
        if !admission.admits(line.hash) {
            return;
        }
        let Some(repeat) = self.as_repeat(state) else { return };
        let Some(Repeats { known, admission, .. }) = self.repeats.as_deref_mut() else { return };
        if known.len() >= MAX_ENTRIES {
            known.clear();
            admission.note_overflow();
        }
        known
            .entry(repeat.hash, |other| other.key == repeat.key, |other| other.hash)
            .insert(repeat);
    }

    fn as_repeat(&self, state: OpState) -> Option<Box<Repeat>> {
        let (line, Trace { operands, successors }) = (&self.repeats.as_ref()?.line, &self.trace);
        if line.span != self.span_from(self.name)
            || self.seen_up_to.get() > self.span().start()
            || !state.regions.is_empty()
            || state.location != self.position_of(self.name)
            || operands.len() + successors.len() != line.holes.len()
            || !operands.iter().map(|operand| &operand.2).eq(&state.operands)
            || !successors.iter().map(|successor| &successor.1).eq(&state.successors)
        {
            return None;
        }
        // What looks like a name may be part of a string, so each has to be used, once.
        let mut used = [false; MAX_HOLES];
        let mut hole = |name: Span| {
            let index = line.holes.iter().position(|&hole| hole == name)?;
            (!std::mem::replace(&mut used[index], true)).then_some(index as u8)
        };
        let operand = |&(ValueUse { name, number }, ty, _): &_| Some((hole(name)?, number, ty));
        Some(Box::new(Repeat {
            operands: operands.iter().map(operand).collect::<Option<_>>()?,
            successors: successors.iter().map(|&(name, _)| hole(name)).collect::<Option<_>>()?,
            key: line.key.as_slice().into(),
            hash: line.hash,
            state,
            prefix: (!self.text(self.name).contains(&b'.')).then_some(line.default_dialect),
            depth: self.depth,
            expansion: self.expanded - line.expanded_before,
        }))
    }
}
