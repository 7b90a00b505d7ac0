//! The parser's state, and its operations on single tokens.

use std::fmt::Display;

use super::attrs::aliases::Aliases;
use super::attrs::resources::Identities;
use super::attrs::type_names::TypeName;
use super::config::{Options, Source};
use super::editor::record::Recorder;
use super::lexer::{self, Lexer, Span, Start, Token};
use crate::attrs::{ArrayAttr, ExternalResource};
use crate::context::{
    Attribute, Context, DefInfo, FileId, Location, TokenKind, Tokens, Type, same_bytes,
};
use crate::diagnostic::{Diagnostic, Result, did_you_mean};

/// Reads tokens, literals, types and attributes. Hand-written syntax and custom directives use it.
///
/// `peek`, `at` and their kin look at the next token; `eat` takes it if it is the one named;
/// `expect` and the methods named after what they read fail with a located message if it is not.
pub struct Parser<'a> {
    pub(super) cx: &'a Context,
    pub(super) options: Options,
    pub(super) lexer: Lexer<'a>,
    pub(super) token: Token,
    pub(super) previous: Span,
    pub(super) file: FileId,
    pub(super) depth: usize,
    /// How deep the stack of this thread lets the parser go; at most the configured limit.
    pub(super) depth_limit: usize,
    /// Set when the error on its way up only follows from one that recovery has reported.
    pub(super) error_is_noise: bool,
    /// Set once recovery has kept all the errors that it may. Later ones have to cost next to nothing.
    pub(super) drops_errors: bool,
    /// How far the search for the end of a dialect's body has gone in vain.
    pub(super) unclosed_until: usize,
    /// Set while the value of an entry of a `struct` directive is read.
    pub(crate) is_in_struct: bool,
    /// In the last `!dialect<mnemonic ..>`, the offsets of the `<` and of the mnemonic's end, and
    /// the depth.
    pub(super) bracketed: (usize, usize, usize),
    /// The bytes that aliases and wide elements have added to the text so far.
    pub(super) expanded: u64,
    /// The part of that which takes memory even if nothing uses it.
    pub(super) stored: u64,
    pub(super) aliases: Aliases<'a>,
    pub(super) identities: Identities,
    /// Given to the context once the whole text has been read.
    pub(super) external_resources: Vec<ExternalResource>,
    /// The named types whose bodies are being read.
    pub(super) open_types: Vec<Type>,
    pub(super) recorder: Option<Box<Recorder>>,
    /// The names of the kinds of type that were last looked up, each in a place that it chooses.
    pub(super) type_names: [TypeName<'a>; TypeName::PLACES],
    /// The last name of a file in a location, as it is written.
    pub(super) last_file: Option<(&'a [u8], FileId)>,
    /// What the last array was read into, for the next one.
    pub(super) spare_array: ArrayAttr,
    /// The same, for the sizes of a shaped type and which of them are scalable.
    pub(super) spare_shape: (Vec<i64>, Vec<bool>),
}

/// A place in the text to which [`Parser::rewind`] goes back.
#[derive(Clone, Copy, Debug)]
pub struct Checkpoint<'a> {
    lexer: Lexer<'a>,
    token: Token,
    previous: Span,
}

impl<'a> Parser<'a> {
    pub(super) fn new(
        cx: &'a Context,
        source: &Source<'a>,
        options: Options,
        identities: Identities,
    ) -> Self {
        let mut lexer = Lexer::new(source.text, source.start, source.first_line);
        let token = lexer.next();
        Self {
            cx,
            options,
            lexer,
            token,
            previous: Span::default(),
            file: cx.file(source.name),
            depth: 0,
            depth_limit: options.limits.nesting,
            error_is_noise: false,
            drops_errors: false,
            unclosed_until: 0,
            is_in_struct: false,
            bracketed: (0, 0, 0),
            expanded: 0,
            stored: 0,
            aliases: Aliases::default(),
            identities,
            external_resources: Vec::new(),
            open_types: Vec::new(),
            recorder: None,
            type_names: [TypeName::default(); TypeName::PLACES],
            last_file: None,
            spare_array: ArrayAttr::default(),
            spare_shape: Default::default(),
        }
    }

    /// The context in which types and attributes are interned.
    #[inline]
    pub fn cx(&self) -> &'a Context {
        self.cx
    }

    /// The kind of the next token.
    #[inline]
    pub fn peek(&self) -> TokenKind {
        self.token.kind
    }

    /// Where the next token stands.
    #[inline]
    pub fn span(&self) -> Span {
        self.token.span
    }

    /// From the start of `first` to the end of the last token taken.
    #[inline]
    pub fn span_from(&self, first: Span) -> Span {
        first.to(self.previous)
    }

    /// The text of `span`.
    #[inline]
    pub fn text(&self, span: Span) -> &'a [u8] {
        &self.lexer.text[span.range()]
    }

    /// The text of the next token.
    #[inline]
    pub fn spelling(&self) -> &'a [u8] {
        self.text(self.token.span)
    }

    /// Takes the next token, whatever it is.
    #[inline]
    pub fn bump(&mut self) -> Span {
        self.advance();
        self.previous
    }

    /// It is in four parts, so that the simplest tokens do not pay for saving registers.
    #[inline(never)]
    fn advance(&mut self) {
        self.previous = self.token.span;
        self.advance_short(Self::advance_other);
    }

    #[inline(always)]
    fn advance_short(&mut self, otherwise: impl FnOnce(&mut Self)) {
        match self.lexer.start() {
            Start::Whole(kind, start) => self.token = self.lexer.take(kind, start, 1),
            Start::Name(kind, start, rest) => self.advance_name(kind, start, rest),
            Start::Other => otherwise(self),
        }
    }

    #[inline(never)]
    fn advance_name(&mut self, kind: TokenKind, start: usize, rest: &[u8; lexer::LONGEST]) {
        match lexer::name_length(kind, rest) {
            Some(length) => self.token = self.lexer.take(kind, start, length),
            None => self.advance_far(),
        }
    }

    #[inline(never)]
    fn advance_other(&mut self) {
        match self.lexer.arrow_or_brace() {
            Some(token) => self.token = token,
            None if self.lexer.line_break() => self.advance_short(Self::advance_far),
            None => self.advance_far(),
        }
    }

    #[inline(never)]
    fn advance_far(&mut self) {
        self.token = self.lexer.next();
    }

    /// Takes the text up to `offset`, which may lie inside the next token or beyond it.
    pub(super) fn bump_to(&mut self, offset: usize) {
        self.lexer.seek(offset);
        self.bump_in_line(offset);
    }

    /// The same, for an `offset` on the lexer's present line.
    #[inline]
    pub(super) fn bump_in_line(&mut self, offset: usize) {
        self.lexer.seek_in_line(offset);
        self.token.span = Span::new(self.token.span.start().min(offset), offset);
        self.bump();
    }

    /// Takes the next token if it is of the given kind.
    #[inline]
    pub fn eat(&mut self, kind: TokenKind) -> bool {
        if self.token.kind != kind {
            return false;
        }
        self.bump();
        true
    }

    /// Takes the next token, which has to be of the given kind.
    #[inline]
    pub fn expect(&mut self, kind: TokenKind) -> Result {
        if self.eat(kind) { Ok(()) } else { Err(self.expected(describe(kind))) }
    }

    /// Whether the next token is one of `tokens`.
    #[inline]
    pub fn at(&self, tokens: &Tokens) -> bool {
        match self.token.kind {
            TokenKind::Word => tokens.contains(TokenKind::Word, self.spelling()),
            kind => tokens.contains(kind, b""),
        }
    }

    /// The next token, if it is a bare word.
    #[inline]
    pub fn peek_keyword(&self) -> Option<&'a str> {
        (self.token.kind == TokenKind::Word).then(|| self.word(self.token.span))
    }

    /// The text of a token that the lexer has found to be ASCII.
    #[inline]
    pub(super) fn word(&self, span: Span) -> &'a str {
        str::from_utf8(self.text(span)).unwrap_or_default()
    }

    /// Whether the next token is the bare word `keyword`.
    #[inline]
    pub fn at_keyword(&self, keyword: &str) -> bool {
        self.token.kind == TokenKind::Word && same_bytes(self.spelling(), keyword.as_bytes())
    }

    /// Takes the next token if it is the bare word `keyword`.
    #[inline]
    pub fn eat_keyword(&mut self, keyword: &str) -> bool {
        if !self.at_keyword(keyword) {
            return false;
        }
        self.bump();
        true
    }

    /// Takes the next token, which has to be the bare word `keyword`.
    pub fn expect_keyword(&mut self, keyword: &str) -> Result {
        if self.eat_keyword(keyword) {
            return Ok(());
        }
        self.offer([keyword]);
        Err(self.unexpected(format_args!("`{keyword}`")))
    }

    /// Reads any bare word.
    pub fn keyword(&mut self) -> Result<&'a str> {
        let keyword = self.peek_keyword().ok_or_else(|| self.unexpected("a keyword"))?;
        self.bump();
        Ok(keyword)
    }

    /// Takes the next token if it is one of `choices`, bare or in quotes, and says which.
    pub fn eat_one_of<'c>(
        &mut self,
        choices: impl IntoIterator<Item = &'c str, IntoIter: Clone>,
    ) -> Option<usize> {
        let mut choices = choices.into_iter();
        self.offer(choices.clone());
        let word = match self.token.kind {
            TokenKind::Word => self.spelling().into(),
            TokenKind::String => lexer::unquote(self.spelling()),
            _ => return None,
        };
        let index = choices.position(|choice| same_bytes(choice.as_bytes(), &word))?;
        self.bump();
        Some(index)
    }

    /// Reads one of `choices`, bare or in quotes, and says which. Editors complete them.
    pub fn one_of<'c>(
        &mut self,
        choices: impl IntoIterator<Item = &'c str, IntoIter: Clone>,
    ) -> Result<usize> {
        let choices = choices.into_iter();
        self.eat_one_of(choices.clone()).ok_or_else(|| self.none_of(&choices.collect::<Vec<_>>()))
    }

    #[cold]
    fn none_of(&self, choices: &[&str]) -> Diagnostic {
        const SHOWN: usize = 24;
        let listed: Vec<_> = choices.iter().take(SHOWN).map(|word| format!("`{word}`")).collect();
        let more = if choices.len() > SHOWN { ", ..." } else { "" };
        let hint =
            did_you_mean("", self.shown(self.span()).trim_matches('"'), choices.iter().copied());
        let (listed, found) = (listed.join(", "), self.found());
        self.error(self.span(), format_args!("expected one of {listed}{more}, found {found}{hint}"))
    }

    /// Reads one or more items with commas between them.
    #[inline]
    pub fn comma_separated(&mut self, item: impl FnMut(&mut Self) -> Result) -> Result {
        separated(self, item)
    }

    /// Reads `open`, any number of items with commas between them, and `close`.
    #[inline]
    pub fn list(
        &mut self,
        open: TokenKind,
        close: TokenKind,
        item: impl FnMut(&mut Self) -> Result,
    ) -> Result {
        delimited(self, open, close, item)
    }

    /// Remembers the present place.
    pub fn checkpoint(&self) -> Checkpoint<'a> {
        Checkpoint { lexer: self.lexer, token: self.token, previous: self.previous }
    }

    /// Goes back to `checkpoint`. Regions and resolved operands read since then are not undone.
    pub fn rewind(&mut self, checkpoint: Checkpoint<'a>) {
        Checkpoint { lexer: self.lexer, token: self.token, previous: self.previous } = checkpoint;
    }

    /// The token after the next one.
    pub fn peek_second(&self) -> Token {
        { self.lexer }.next()
    }

    /// Whether the next token is the first of its line.
    pub(super) fn at_line_start(&self) -> bool {
        self.previous.end() <= self.lexer.line_start as usize
    }

    /// The file, line and column at which `span` starts.
    #[inline]
    pub fn location_of(&self, span: Span) -> Location {
        let (line, line_start) = self.lexer.line_of(span.start());
        Location::at(self.cx, self.file, line, span.start() as u32 - line_start + 1)
    }

    /// An error at `span`.
    #[cold]
    pub fn error(&self, span: Span, message: impl Display) -> Diagnostic {
        // Text that is no token is the likeliest cause of whatever else went wrong.
        let (span, message) = match self.token.kind {
            TokenKind::Error => (self.span(), lexer::explain_error(self.spelling())),
            _ => (span, message.to_string()),
        };
        // The end of the text may be on a line that does not exist.
        let last = self.lexer.text.len().saturating_sub(1);
        let span = if span.start() > last { Span::new(last, last) } else { span };
        Diagnostic::error(self.cx, self.blamed(span), message).with_length(span.range().len())
    }

    /// Finding the line of a span takes time in proportion to its distance.
    fn blamed(&self, span: Span) -> Location {
        if self.drops_errors { Location::UNKNOWN } else { self.location_of(span) }
    }

    /// Adds a note at `span` to `error`.
    #[cold]
    pub fn note(&self, error: Diagnostic, span: Span, message: impl Display) -> Diagnostic {
        error.with_note(self.cx, self.blamed(span), message.to_string())
    }

    /// The error that `what` is missing. It points to the end of the last token taken, so that
    /// something left off a line is not blamed on the next one.
    #[cold]
    pub fn expected(&self, what: impl Display) -> Diagnostic {
        let end = self.previous.end();
        let span = if end == 0 { self.span() } else { Span::new(end, end) };
        self.error(span, format_args!("expected {what}, found {}", self.found()))
    }

    /// The error that the next token is not `what`. It points to that token.
    #[cold]
    pub fn unexpected(&self, what: impl Display) -> Diagnostic {
        self.error(self.span(), format_args!("expected {what}, found {}", self.found()))
    }

    pub(super) fn found(&self) -> String {
        match self.token.kind {
            TokenKind::Eof => "the end of the input".into(),
            _ => format!("`{}`", self.shown(self.span())),
        }
    }

    /// The text of `span`, cut short enough for a message.
    pub(super) fn shown(&self, span: Span) -> String {
        abridged(self.text(span))
    }

    pub(super) fn show_type(&self, ty: Type) -> String {
        show(ty.display(self.cx), ty.info(self.cx), ty.depth(self.cx), ty.size(self.cx))
    }

    pub(super) fn show_attribute(&self, attribute: Attribute) -> String {
        let cx = self.cx;
        show(attribute.display(cx), attribute.info(cx), attribute.depth(cx), attribute.size(cx))
    }

    /// Runs `parse` one level deeper. Syntax that calls itself other than through types,
    /// attributes or regions needs this to stay within the limit on nesting.
    #[inline]
    pub fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.descend()?;
        let result = parse(self);
        self.depth -= 1;
        result
    }

    #[inline]
    pub(super) fn descend(&mut self) -> Result {
        if self.depth >= self.depth_limit {
            return Err(self.too_deep(self.span(), self.depth_limit));
        }
        self.depth += 1;
        Ok(())
    }

    #[cold]
    pub(super) fn too_deep(&self, span: Span, limit: usize) -> Diagnostic {
        self.error(
            span,
            format_args!("the input is nested deeper than the limit of {limit} levels"),
        )
    }
}

impl<'a> AsMut<Parser<'a>> for Parser<'a> {
    #[inline]
    fn as_mut(&mut self) -> &mut Parser<'a> {
        self
    }
}

#[inline]
pub(super) fn separated<'a, P: AsMut<Parser<'a>>>(
    parser: &mut P,
    mut item: impl FnMut(&mut P) -> Result,
) -> Result {
    loop {
        item(parser)?;
        if !parser.as_mut().eat(TokenKind::Comma) {
            return Ok(());
        }
    }
}

#[inline]
pub(super) fn delimited<'a, P: AsMut<Parser<'a>>>(
    parser: &mut P,
    open: TokenKind,
    close: TokenKind,
    item: impl FnMut(&mut P) -> Result,
) -> Result {
    parser.as_mut().expect(open)?;
    if parser.as_mut().eat(close) {
        return Ok(());
    }
    separated(parser, item)?;
    let parser = parser.as_mut();
    if parser.eat(close) {
        return Ok(());
    }
    Err(parser.expected(format_args!("`,` or {}", describe(close))))
}

#[cold]
fn describe(kind: TokenKind) -> String {
    let description = match kind {
        TokenKind::Word => "a keyword",
        TokenKind::Symbol => "a symbol such as `@name`",
        TokenKind::Value => "a value such as `%name`",
        TokenKind::Block => "a block such as `^name`",
        TokenKind::Hash => "a name that starts with `#`",
        TokenKind::Bang => "a name that starts with `!`",
        TokenKind::Integer => "an integer",
        TokenKind::Float => "a floating-point number",
        TokenKind::String => "a string",
        _ => {
            return kind
                .spelling()
                .map_or("the end of the input".into(), |text| format!("`{text}`"));
        }
    };
    description.into()
}

/// `text`, cut short enough for a message.
pub(crate) fn abridged(text: &[u8]) -> String {
    const LONGEST: usize = 200;
    let shown = String::from_utf8_lossy(&text[..text.len().min(LONGEST)]);
    if text.len() > LONGEST { format!("{shown}...") } else { shown.into_owned() }
}

/// Written out in full, a graph such as debug info has no bound on its length.
fn show(full: impl Display, kind: &DefInfo, depth: u32, size: u64) -> String {
    if depth > 8 || size > 1000 {
        return format!("{}<...>", kind.mnemonic());
    }
    abridged(full.to_string().as_bytes())
}

impl std::fmt::Debug for Parser<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Parser").field("span", &self.span()).finish_non_exhaustive()
    }
}
