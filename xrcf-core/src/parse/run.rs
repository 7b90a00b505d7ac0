//! Running the parser over a text: with a stack that is large enough, and with the same errors on
//! any number of threads.

use super::attrs::resources::Identities;
use super::config::{Options, ParserConfig, Source};
use super::editor::record::Recorder;
use super::lexer::Span;
use super::op::OpParser;
use super::op::threads::SMALLEST_PIECE;
use super::parser::Parser;
use crate::context::{Context, Location, TokenKind};
use crate::diagnostic::{Diagnostic, Result};
use crate::ir::parallel::stack::{levels_left, with_levels};
use crate::ir::{Ir, Mapping, Region};
use crate::sort::sort_by_key;

/// What came of a text.
pub(super) struct Outcome<T> {
    /// `None` only if there are errors.
    pub value: Option<T>,
    pub errors: Vec<Diagnostic>,
    pub ir: Ir,
    /// The isolated region that holds the top-level ops.
    pub region: Region,
    recorder: Option<Box<Recorder>>,
}

impl<T> Outcome<T> {
    /// Gives the caller its `AsmParserState`, now that `mapping` has taken the ops to their place
    /// in `ir`, or else in the outcome's own.
    pub fn publish(
        &mut self,
        source: &Source<'_>,
        config: ParserConfig<'_>,
        mapping: &Mapping,
        ir: Option<&Ir>,
    ) {
        if let (Some(state), Some(mut recorder)) = (config.state, self.recorder.take()) {
            recorder.remap(mapping);
            *state = recorder.finish(source, ir.unwrap_or(&self.ir));
        }
    }
}

impl Outcome<()> {
    /// Reads the ops of `source`, which is bytecode, into a fork of `base`.
    pub fn of_bytecode(source: &Source<'_>, options: Options, base: &Ir) -> Self {
        let empty = || {
            let mut ir = base.fork();
            let region = Region::new_isolated(&mut ir);
            (region.append_block(&mut ir), region, ir)
        };
        let (block, mut region, mut ir) = empty();
        let bytes = &source.text[source.start..];
        let error = crate::bytecode::read(&mut ir, block, source.name, bytes, options).err();
        if error.is_some() {
            (_, region, ir) = empty();
        }
        let value = error.is_none().then_some(());
        Outcome { value, errors: error.into_iter().collect(), ir, region, recorder: None }
    }
}

/// Runs `parse` on all of a text inside bytecode. Also returns how many bytes that has made.
pub(crate) fn parse_entry<T>(
    cx: &Context,
    text: &[u8],
    options: Options,
    identities: Identities,
    parse: impl FnOnce(&mut Parser<'_>) -> Result<T>,
) -> Result<(T, u64)> {
    let mut parser = Parser::new(cx, &Source::new("<bytecode>", text), options, identities);
    let value = parse(&mut parser)?;
    parser.expect(TokenKind::Eof).map(|()| (value, parser.stored))
}

/// All that stays the same from one attempt to the next.
struct Job<'a, F> {
    source: &'a Source<'a>,
    options: Options,
    records: bool,
    may_split: bool,
    identities: Identities,
    /// The result is a fork of this.
    base: &'a Ir,
    parse: &'a F,
}

/// Runs `parse` on `source`, building in a fork of `base`.
pub(super) fn run<T: Send, F: Fn(&mut OpParser<'_>) -> Result<T> + Sync>(
    source: &Source<'_>,
    config: &ParserConfig<'_>,
    base: &Ir,
    parse: F,
) -> Outcome<T> {
    let (cx, options, records) = (config.cx, config.options, config.state.is_some());
    let is_large = source.text.len() - source.start > 2 * SMALLEST_PIECE;
    let may_split = is_large && !records && cfg!(feature = "threads") && cx.threads() > 1;
    let identities = Identities::default();
    let job = Job { source, options, records, may_split, identities, base, parse: &parse };
    let (mut parser, value) = job.with_enough_stack();
    if parser.has_split && !parser.errors.is_empty() {
        // Threads may have met two conflicting bodies of a named type in the other order.
        let base = &Ir::new(&cx.sibling());
        let alone = Job { may_split: false, identities: Identities::default(), base, ..job };
        let errors = alone.with_enough_stack().0.errors;
        if !errors.is_empty() {
            parser.errors = errors.iter().map(|error| adopt(cx, error)).collect();
        }
    }
    parser.external_resources.drain(..).for_each(|resource| cx.add_external_resource(resource));
    let OpParser { mut errors, ir, top_region: region, parser, .. } = parser;
    sort_by_key(&mut errors, |error| error.position().map(|at| (at.line, at.column)));
    Outcome { value, errors, ir, region, recorder: parser.recorder }
}

impl<'a, T: Send, F: Fn(&mut OpParser<'_>) -> Result<T> + Sync> Job<'a, F> {
    fn with_enough_stack(&self) -> (OpParser<'a>, Option<T>) {
        // Each level takes at least a byte.
        let levels = self.options.limits.nesting.min(self.source.range().len());
        with_levels(levels, || self.attempt())
    }

    fn attempt(&self) -> (OpParser<'a>, Option<T>) {
        let cx: &'a Context = self.base;
        let refusal = refusal(self.source);
        let text = if refusal.is_some() { &[] } else { self.source.text };
        let source = Source { text, start: self.source.start.min(text.len()), ..*self.source };
        let mut parser = Parser::new(cx, &source, self.options, self.identities.clone());
        parser.depth_limit = levels_left().min(self.options.limits.nesting);
        parser.recorder = self.records.then(Box::default);
        let mut parser = OpParser::new(parser, self.base.fork());
        parser.may_split = self.may_split;
        let result = match refusal {
            Some(message) => Err(parser.error(Span::default(), message)),
            None => (self.parse)(&mut parser),
        };
        if result.is_err() {
            let end = text.len();
            parser.record(|recorder| recorder.give_up(end));
        }
        let keep = |error| parser.errors.extend((!parser.parser.drops_errors).then_some(error));
        let value = result.map_err(keep).ok();
        (parser, value)
    }
}

/// `error`, which another context has made, with its locations in `cx`.
fn adopt(cx: &Context, error: &Diagnostic) -> Diagnostic {
    let locate = |diagnostic: &Diagnostic| {
        let at = diagnostic.position();
        at.map_or(Location::UNKNOWN, |at| Location::at(cx, cx.file(&at.file), at.line, at.column))
    };
    let mut adopted = Diagnostic::error(cx, locate(error), error.message());
    if let Some(length) = error.position().and_then(|at| at.length) {
        adopted = adopted.with_length(length);
    }
    let notes = error.notes().iter();
    notes.fold(adopted, |adopted, note| adopted.with_note(cx, locate(note), note.message()))
}

/// Why `source` is no MLIR text at all, if that is so.
fn refusal(source: &Source<'_>) -> Option<&'static str> {
    Some(match source.text[source.start..] {
        _ if source.text.len() >= u32::MAX as usize => {
            "the input is larger than the limit of 4 GiB"
        }
        _ if source.is_bytecode() => "the input is MLIR bytecode, which holds ops and nothing else",
        [b'B', b'C', 0xC0, 0xDE, ..] => {
            "the input is LLVM bitcode, but only MLIR can be read; \
             `mlir-translate --import-llvm` converts it"
        }
        _ => return None,
    })
}
