//! What the parser reads, and how.

use std::ops::Range;

use super::editor::AsmParserState;
use crate::context::{Context, OpInfo};

/// What separates the independent parts of a test file.
pub const SPLIT_MARKER: &str = "// -----";

/// Text or bytecode to parse, and the name that locations give it.
#[derive(Clone, Copy, Debug)]
pub struct Source<'a> {
    pub(super) name: &'a str,
    pub(super) text: &'a [u8],
    pub(super) start: usize,
    pub(super) first_line: u32,
}

impl<'a> Source<'a> {
    /// The text of the file `name`.
    pub fn new(name: &'a str, text: &'a (impl AsRef<[u8]> + ?Sized)) -> Self {
        Self { name, text: text.as_ref(), start: 0, first_line: 1 }
    }

    /// Skips the text before `offset`, which lies on `line`, counted from 1. Spans and columns
    /// still count what is skipped, so this parses one part of a file in place.
    ///
    /// # Panics
    /// If `offset` is beyond the text.
    #[must_use]
    pub fn starting_at(self, offset: usize, line: u32) -> Self {
        assert!(offset <= self.text.len(), "misused API: the offset is beyond the text");
        Self { start: offset, first_line: line, ..self }
    }

    /// The bytes of the text that are parsed.
    pub fn range(&self) -> Range<usize> {
        self.start..self.text.len()
    }

    pub(super) fn is_bytecode(&self) -> bool {
        crate::bytecode::is_bytecode(&self.text[self.start..])
    }

    /// The parts between occurrences of `marker`, usually [`SPLIT_MARKER`]. There is at least one;
    /// an empty marker gives the whole, and bytecode is never split.
    pub fn split(self, marker: &str) -> impl Iterator<Item = Source<'a>> {
        let mut rest = Some(self);
        std::iter::from_fn(move || {
            let source = rest.take()?;
            let (marker, text) = (marker.as_bytes(), &source.text[source.start..]);
            let found = (!marker.is_empty() && !source.is_bytecode())
                .then(|| memchr::memmem::find(text, marker));
            let Some(length) = found.flatten() else { return Some(source) };
            let lines = text[..length + marker.len()].iter().filter(|&&byte| byte == b'\n').count();
            let end = source.start + length;
            rest = Some(source.starting_at(end + marker.len(), source.first_line + lines as u32));
            Some(Self { text: &source.text[..end], ..source })
        })
    }
}

/// A text without a file. Locations call it `<string>`.
impl<'a> From<&'a str> for Source<'a> {
    fn from(text: &'a str) -> Self {
        Self::new("<string>", text)
    }
}

/// A text without a file. Locations call it `<string>`.
impl<'a> From<&'a String> for Source<'a> {
    fn from(text: &'a String) -> Self {
        text.as_str().into()
    }
}

/// Bounds that keep a small input from costing much time, memory or stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// How deeply regions, types, attributes, locations and affine expressions may nest, counting
    /// what aliases stand for. The default is 1,000.
    pub nesting: usize,
    /// How many characters a number may have. The default is 20,000.
    pub literal_length: usize,
    /// How much all uses of aliases and all elements of very wide types may add to the input, in
    /// types, attributes and bytes of data. The default is 2^24; a text may always add 16 for each
    /// of its own bytes on top of that.
    pub expansion: u64,
    /// After how many errors recovery gives up or, if it [records](ParserConfig::record), keeps no
    /// more of them. The default is 200.
    pub errors: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { nesting: 1000, literal_length: 20_000, expansion: 1 << 24, errors: 200 }
    }
}

impl Limits {
    /// How far an input of `length` bytes may expand.
    pub(crate) fn expansion_for(&self, length: usize) -> u64 {
        const PER_BYTE: u64 = 16;
        self.expansion.saturating_add(length as u64 * PER_BYTE)
    }
}

/// The settings that every parser of one text shares.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Options {
    pub verify: bool,
    pub allow_unregistered: bool,
    pub recover: bool,
    pub top_level: Option<&'static OpInfo>,
    pub implicit_module: bool,
    pub limits: Limits,
}

/// How to parse. Every entry point takes one; a plain `&Context` stands for the defaults.
#[derive(Debug)]
#[must_use]
pub struct ParserConfig<'a> {
    pub(super) cx: &'a Context,
    pub(super) options: Options,
    pub(super) state: Option<&'a mut AsmParserState>,
}

impl<'a> ParserConfig<'a> {
    /// The defaults: verify, refuse unknown dialects, stop at the first error, and
    /// wrap the ops in a module unless they are one.
    pub fn new(cx: &'a Context) -> Self {
        let options = Options {
            verify: true,
            allow_unregistered: false,
            recover: false,
            top_level: None,
            implicit_module: true,
            limits: Limits::default(),
        };
        Self { cx, options, state: None }
    }

    /// Whether to run the verifier on ops that parsed without an error.
    pub fn verify(mut self, verify: bool) -> Self {
        self.options.verify = verify;
        self
    }

    /// Whether ops, types and attributes of unknown dialects pass through.
    pub fn allow_unregistered(mut self, allow: bool) -> Self {
        self.options.allow_unregistered = allow;
        self
    }

    /// Whether to go on at the next op or block after an error, and so report all of them.
    pub fn recover(mut self, recover: bool) -> Self {
        self.options.recover = recover;
        self
    }

    /// The kind of the top-level op, in place of `builtin.module`. Unless the text is one such op,
    /// one is built around its ops, with a single region and nothing else.
    pub fn top_level(mut self, kind: &'static OpInfo) -> Self {
        self.options.top_level = Some(kind);
        self
    }

    /// Whether ops other than a single module are wrapped in one. If not, the text has to hold
    /// exactly one top-level op.
    pub fn implicit_module(mut self, implicit: bool) -> Self {
        self.options.implicit_module = implicit;
        self
    }

    /// Sets the limits.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.options.limits = limits;
        self
    }

    /// Has the parser replace `state` with where everything is defined and used.
    pub fn record(mut self, state: &'a mut AsmParserState) -> Self {
        self.state = Some(state);
        self
    }
}

impl<'a> From<&'a Context> for ParserConfig<'a> {
    fn from(cx: &'a Context) -> Self {
        Self::new(cx)
    }
}
