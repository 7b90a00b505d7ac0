//! Splits bytes into tokens without copying them.

use std::borrow::Cow;
use std::ops::Range;

use crate::context::TokenKind;

/// A range of bytes in the text being parsed.
// One word, since the processor stalls when it copies a pair that it has just written in halves.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span(u64);

impl Span {
    /// The span of the bytes `start..end`. The parser refuses texts whose offsets exceed 32 bits.
    #[inline]
    pub fn new(start: usize, end: usize) -> Self {
        Self((start as u64) << 32 | u64::from(end as u32))
    }

    /// The offset of the first byte.
    #[inline]
    pub fn start(self) -> usize {
        (self.0 >> 32) as usize
    }

    /// The offset after the last byte.
    #[inline]
    pub fn end(self) -> usize {
        self.0 as u32 as usize
    }

    /// The span as a range for slicing.
    #[inline]
    pub fn range(self) -> Range<usize> {
        self.start()..self.end()
    }

    /// From the start of this span to the end of `last`.
    #[inline]
    pub fn to(self, last: Span) -> Span {
        Span::new(self.start(), last.end().max(self.start()))
    }

    /// Whether a cursor at `offset` is in the span or at either of its ends.
    pub fn touches(self, offset: usize) -> bool {
        self.start() <= offset && offset <= self.end()
    }
}

impl std::fmt::Debug for Span {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Span").field("start", &self.start()).field("end", &self.end()).finish()
    }
}

/// A token: its kind and where it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Token {
    /// What kind of token it is. Text that is no token has the kind [`TokenKind::Error`].
    pub kind: TokenKind,
    /// Its bytes, with any sigil or quotes.
    pub span: Span,
}

/// The tokens of `text`, without comments. Bad text gives tokens of the kind [`TokenKind::Error`].
pub fn tokenize(text: &[u8]) -> impl Iterator<Item = Token> {
    let mut lexer = Lexer::new(text, 0, 1);
    std::iter::from_fn(move || Some(lexer.next()).filter(|token| token.kind != TokenKind::Eof))
}

const BARE_START: u8 = 1;
const BARE: u8 = 2;
const SUFFIX: u8 = 4;
const DIGIT: u8 = 8;
const HEX: u8 = 16;
const PLAIN_IN_STRING: u8 = 32;

const CLASSES: [u8; 256] = {
    let mut classes = [0; 256];
    let mut index = 0;
    while index < 256 {
        let byte = index as u8;
        classes[index] = match byte {
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => BARE_START | BARE | SUFFIX,
            b'0'..=b'9' => BARE | SUFFIX | DIGIT,
            b'$' | b'.' => BARE | SUFFIX,
            b'-' => SUFFIX,
            _ => 0,
        };
        if byte.is_ascii_hexdigit() {
            classes[index] |= HEX;
        }
        if !matches!(byte, b'"' | b'\\' | b'\n' | 0x0b | 0x0c) {
            classes[index] |= PLAIN_IN_STRING;
        }
        index += 1;
    }
    classes
};

/// What [`Lexer::start`] sees.
pub(super) enum Start<'a> {
    /// A token of one byte, at this offset.
    Whole(TokenKind, usize),
    /// A word, a number or a name after a sigil, at this offset; and the bytes after its first.
    Name(TokenKind, usize, &'a [u8; LONGEST]),
    /// Anything else.
    Other,
}

/// The kind of token that each byte starts, if that byte tells, and whether more may follow.
const SHORT_TOKENS: [(TokenKind, bool); 256] = {
    use TokenKind as K;
    let mut starts = [(K::Error, false); 256];
    let mut index = 0;
    while index < 256 {
        starts[index] = match index as u8 {
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => (K::Word, true),
            b'0'..=b'9' => (K::Integer, true),
            b'%' => (K::Value, true),
            b'^' => (K::Block, true),
            b'!' => (K::Bang, true),
            b'#' => (K::Hash, true),
            // Each of these may also start a longer token, or a comment.
            b'-' | b'{' | b'/' => (K::Error, false),
            byte => (punctuation(byte), false),
        };
        index += 1;
    }
    starts
};

/// How many bytes of a short token can follow its first.
pub(super) const LONGEST: usize = 22;

/// The token that is just this byte, or [`TokenKind::Error`].
const fn punctuation(byte: u8) -> TokenKind {
    use TokenKind as K;
    match byte {
        b':' => K::Colon,
        b',' => K::Comma,
        b'=' => K::Equal,
        b'(' => K::LParen,
        b')' => K::RParen,
        b'{' => K::LBrace,
        b'}' => K::RBrace,
        b'[' => K::LSquare,
        b']' => K::RSquare,
        b'<' => K::Less,
        b'>' => K::Greater,
        b'-' => K::Minus,
        b'+' => K::Plus,
        b'*' => K::Star,
        b'/' => K::Slash,
        b'?' => K::Question,
        b'|' => K::Bar,
        _ => K::Error,
    }
}

const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";

/// A position in the text that knows its line, so that locations cost no search.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lexer<'a> {
    pub text: &'a [u8],
    position: usize,
    pub line: u32,
    pub line_start: u32,
}

impl<'a> Lexer<'a> {
    /// A lexer at `start`, which lies on `line`.
    pub fn new(text: &'a [u8], start: usize, line: u32) -> Self {
        let marked = text[start..].starts_with(BYTE_ORDER_MARK);
        let position = if marked { start + BYTE_ORDER_MARK.len() } else { start };
        Self { text, position, line, line_start: line_start(text, start) }
    }

    /// Goes on from `offset`, which may lie before or after the present position.
    pub fn seek(&mut self, offset: usize) {
        (self.line, self.line_start) = self.line_of(offset);
        self.position = offset;
    }

    /// Goes on from `offset`, which lies on the present line.
    #[inline]
    pub fn seek_in_line(&mut self, offset: usize) {
        self.position = offset;
    }

    /// The number and the start of the line that holds `offset`.
    #[inline]
    pub fn line_of(&self, offset: usize) -> (u32, u32) {
        if (self.line_start as usize..=self.position).contains(&offset) {
            return (self.line, self.line_start);
        }
        self.count_lines_to(offset)
    }

    fn count_lines_to(&self, offset: usize) -> (u32, u32) {
        let count =
            |range: Range<usize>| memchr::memchr_iter(b'\n', &self.text[range]).count() as u32;
        let line = if offset < self.position {
            self.line.wrapping_sub(count(offset..self.position))
        } else {
            self.line.wrapping_add(count(self.position..offset))
        };
        (line, if line == self.line { self.line_start } else { line_start(self.text, offset) })
    }

    #[inline(always)]
    fn is(&self, offset: usize, class: u8) -> bool {
        self.text.get(offset).is_some_and(|&byte| CLASSES[byte as usize] & class != 0)
    }

    #[inline(always)]
    fn skip(&self, mut offset: usize, class: u8) -> usize {
        while self.is(offset, class) {
            offset += 1;
        }
        offset
    }

    #[inline(always)]
    fn follows(&self, offset: usize, bytes: &[u8]) -> bool {
        self.text[offset..].starts_with(bytes)
    }

    /// The next bytes. A window of fixed size spares most tokens all checks against the end of the text.
    #[inline(always)]
    fn window(&self) -> Option<&'a [u8; LONGEST + 2]> {
        // Knowing that the sum cannot overflow, the compiler needs one comparison.
        let start = self.position as u32 as usize;
        self.text.get(start..start + LONGEST + 2)?.first_chunk()
    }

    /// What kind of token comes after at most one space, as far as its first byte tells.
    #[inline(always)]
    pub fn start(&self) -> Start<'a> {
        let Some(window) = self.window() else { return Start::Other };
        let space = usize::from(window[0] == b' ');
        let rest = window[space + 1..].first_chunk().expect("the window has room for a space");
        match SHORT_TOKENS[usize::from(window[space])] {
            (kind, true) => Start::Name(kind, self.position + space, rest),
            (TokenKind::Error, _) => Start::Other,
            (kind, _) => Start::Whole(kind, self.position + space),
        }
    }

    /// Takes the token of `length` bytes at `start`.
    #[inline(always)]
    pub fn take(&mut self, kind: TokenKind, start: usize, length: usize) -> Token {
        self.position = start + length;
        Token { kind, span: Span::new(start, self.position) }
    }

    /// Takes a `->` or a `{` that comes after a space.
    #[inline(always)]
    pub fn arrow_or_brace(&mut self) -> Option<Token> {
        let start = self.position + 1;
        match self.window()? {
            [b' ', b'-', b'>', ..] => Some(self.take(TokenKind::Arrow, start, 2)),
            [b' ', b'{', next, ..] if *next != b'-' => Some(self.take(TokenKind::LBrace, start, 1)),
            _ => None,
        }
    }

    /// Goes past a line break and the indent after it, if those come next.
    #[inline(always)]
    pub fn line_break(&mut self) -> bool {
        let is_next = self.text.get(self.position) == Some(&b'\n');
        if is_next {
            self.position = self.new_line(self.position + 1);
        }
        is_next
    }

    /// Counts the line that starts at `start`, and returns where its indent ends.
    #[inline(always)]
    fn new_line(&mut self, start: usize) -> usize {
        (self.line, self.line_start) = (self.line.wrapping_add(1), start as u32);
        self.indent_end(start)
    }

    #[inline(always)]
    pub fn next(&mut self) -> Token {
        use TokenKind as K;
        let mut start = self.position;
        let (kind, end) = loop {
            let Some(&byte) = self.text.get(start) else { break (K::Eof, start) };
            let after = start + 1;
            if byte == b' ' {
                start = after;
                continue;
            }
            break match byte {
                b'\n' => {
                    start = self.new_line(after);
                    continue;
                }
                b'\t' | b'\r' | 0 => {
                    start = after;
                    continue;
                }
                b'/' if self.follows(after, b"/") => {
                    start = self.comment_end(after);
                    continue;
                }
                b'a'..=b'z' | b'A'..=b'Z' | b'_' => (K::Word, self.skip(after, BARE)),
                b'%' => self.suffix(K::Value, after),
                b'^' => self.suffix(K::Block, after),
                b'!' => self.suffix(K::Bang, after),
                b'#' if self.follows(after, b"-}") => (K::MetadataEnd, after + 2),
                b'#' => self.suffix(K::Hash, after),
                b'@' if self.is(after, BARE_START) => (K::Symbol, self.skip(after, BARE)),
                b'@' if self.follows(after, b"\"") => self.string(K::Symbol, after + 1),
                b'"' => self.string(K::String, after),
                b'0'..=b'9' => self.number(start),
                b'-' if self.follows(after, b">") => (K::Arrow, after + 1),
                b'{' if self.follows(after, b"-#") => (K::MetadataBegin, after + 2),
                b'.' if self.follows(after, b"..") => (K::Ellipsis, after + 2),
                _ => match punctuation(byte) {
                    K::Error => (K::Error, self.character_end(after)),
                    kind => (kind, after),
                },
            };
        };
        self.position = end;
        Token { kind, span: Span::new(start, end) }
    }

    /// Skips spaces eight at a time.
    #[inline(always)]
    fn indent_end(&self, mut offset: usize) -> usize {
        while let Some(&bytes) = self.text[offset..].first_chunk() {
            let others = u64::from_le_bytes(bytes) ^ u64::from_le_bytes([b' '; 8]);
            offset += others.trailing_zeros() as usize / 8;
            if others != 0 {
                break;
            }
        }
        offset
    }

    fn comment_end(&self, from: usize) -> usize {
        let length = memchr::memchr2(b'\n', b'\r', &self.text[from..]);
        length.map_or(self.text.len(), |length| from + length)
    }

    #[cold]
    fn character_end(&self, from: usize) -> usize {
        from + self.text[from..].iter().take(3).take_while(|&&byte| byte & 0xC0 == 0x80).count()
    }

    /// The end of the name that starts at `from`, after a sigil.
    #[inline(always)]
    fn name_end(&self, from: usize) -> usize {
        self.skip(from, if self.is(from, DIGIT) { DIGIT } else { SUFFIX })
    }

    #[inline(always)]
    fn suffix(&self, kind: TokenKind, from: usize) -> (TokenKind, usize) {
        let end = self.name_end(from);
        (if end == from { TokenKind::Error } else { kind }, end)
    }

    #[inline]
    fn number(&self, start: usize) -> (TokenKind, usize) {
        if self.follows(start, b"0x") && self.is(start + 2, HEX) {
            return (TokenKind::Integer, self.skip(start + 2, HEX));
        }
        let mut end = self.skip(start, DIGIT);
        if !self.follows(end, b".") {
            return (TokenKind::Integer, end);
        }
        end = self.skip(end + 1, DIGIT);
        if matches!(self.text.get(end), Some(b'e' | b'E')) {
            let signed = matches!(self.text.get(end + 1), Some(b'+' | b'-'));
            let digits = if signed { end + 2 } else { end + 1 };
            if self.is(digits, DIGIT) {
                end = self.skip(digits, DIGIT);
            }
        }
        (TokenKind::Float, end)
    }

    /// The end of the bytes that stand for themselves in a string.
    #[inline(always)]
    fn plain_end(&self, mut offset: usize) -> usize {
        let is_special = |&byte: &u8| CLASSES[usize::from(byte)] & PLAIN_IN_STRING == 0;
        let start = self.text[offset..].first_chunk::<32>();
        if let Some(length) = start.and_then(|bytes| bytes.iter().position(is_special)) {
            return offset + length;
        }
        // Weights are strings of megabytes. A loop without an early exit is vectorized.
        let is_plain = |byte: &u8| *byte > b'"' && *byte != b'\\';
        while self.text[offset..]
            .first_chunk::<64>()
            .is_some_and(|chunk| chunk.iter().fold(true, |all, byte| all & is_plain(byte)))
        {
            offset += 64;
        }
        self.skip(offset, PLAIN_IN_STRING)
    }

    /// Lexes from after the opening quote. A bad string is one error token, as far as it reaches.
    fn string(&self, mut kind: TokenKind, mut offset: usize) -> (TokenKind, usize) {
        loop {
            offset = self.plain_end(offset);
            match self.text.get(offset) {
                Some(b'"') => return (kind, offset + 1),
                Some(b'\\') => match escape(&self.text[offset + 1..]) {
                    Some((_, length)) => offset += 1 + length,
                    None => (kind, offset) = (TokenKind::Error, offset + 1),
                },
                _ => return (TokenKind::Error, offset),
            }
        }
    }
}

/// The length of a [`Start::Name`], if it is short and simple.
#[inline(always)]
pub(super) fn name_length(kind: TokenKind, rest: &[u8; LONGEST]) -> Option<usize> {
    let class = match (kind, CLASSES[usize::from(rest[0])]) {
        (TokenKind::Word, _) => BARE,
        (TokenKind::Integer, _) => DIGIT,
        (_, first) if first & DIGIT != 0 => DIGIT,
        (_, first) if first & BARE_START != 0 => SUFFIX,
        _ => return None,
    };
    let length = rest.iter().position(|&byte| CLASSES[usize::from(byte)] & class == 0)?;
    (!(kind == TokenKind::Integer && matches!(rest[length], b'.' | b'x'))).then_some(length + 1)
}

fn line_start(text: &[u8], offset: usize) -> u32 {
    text[..offset].iter().rposition(|&byte| byte == b'\n').map_or(0, |newline| newline as u32 + 1)
}

/// The byte for which the text after a backslash stands, and how long that text is.
fn escape(text: &[u8]) -> Option<(u8, usize)> {
    match *text {
        [byte @ (b'"' | b'\\'), ..] => Some((byte, 1)),
        [b'n', ..] => Some((b'\n', 1)),
        [b't', ..] => Some((b'\t', 1)),
        [high, low, ..] => Some((hex_byte(high, low)?, 2)),
        _ => None,
    }
}

#[inline]
fn hex_byte(high: u8, low: u8) -> Option<u8> {
    Some(((high as char).to_digit(16)? << 4 | (low as char).to_digit(16)?) as u8)
}

/// The bytes that pairs of hexadecimal digits spell. Neither loop has a branch, so both are vectorized.
pub(super) fn hex_bytes(digits: &[u8]) -> Option<Vec<u8>> {
    let (pairs, rest) = digits.as_chunks();
    let are_digits = digits.iter().fold(true, |all, digit| all & digit.is_ascii_hexdigit());
    let value = |digit: u8| (digit & 15) + 9 * (digit >> 6);
    let bytes = || pairs.iter().map(|&[high, low]| value(high) << 4 | value(low)).collect();
    (are_digits && rest.is_empty()).then(bytes)
}

/// The bytes for which a string token stands.
pub(super) fn unquote(token: &[u8]) -> Cow<'_, [u8]> {
    let mut rest = &token[1..token.len() - 1];
    if !rest.contains(&b'\\') {
        return Cow::Borrowed(rest);
    }
    let mut bytes = Vec::with_capacity(rest.len());
    while let [first, tail @ ..] = rest {
        let escaped = if *first == b'\\' { escape(tail) } else { None };
        let (byte, length) = escaped.unwrap_or((*first, 0));
        bytes.push(byte);
        rest = &tail[length..];
    }
    Cow::Owned(bytes)
}

/// Says why `token`, of the kind `Error`, is no token.
pub(super) fn explain_error(token: &[u8]) -> String {
    match token {
        [b'"', rest @ ..] | [b'@', b'"', rest @ ..] => explain_string(rest),
        [b'@'] => "expected a letter, `_` or a quoted name after `@`".into(),
        [sigil @ (b'%' | b'^' | b'!' | b'#')] => {
            format!("expected a name after `{}`", *sigil as char)
        }
        [b'\''] => "unexpected character `'`; a string is written in double quotes".into(),
        _ => match str::from_utf8(token).ok().and_then(|text| text.chars().next()) {
            Some(character) => explain_character(character),
            None if token[0] >= 0xFE => {
                format!(
                    "unexpected byte 0x{:02X}, as starts UTF-16; save the text as UTF-8",
                    token[0]
                )
            }
            None => format!("unexpected byte 0x{:02X}; the text is not UTF-8", token[0]),
        },
    }
}

fn explain_string(mut rest: &[u8]) -> String {
    while let Some(backslash) = rest.iter().position(|&byte| byte == b'\\') {
        rest = &rest[backslash + 1..];
        let Some((_, length)) = escape(rest) else {
            return r#"unknown escape in a string; the escapes are \n, \t, \", \\ and two hex digits"#
                .into();
        };
        rest = &rest[length..];
    }
    "the string has no closing `\"` on its line".into()
}

fn explain_character(character: char) -> String {
    let code = format!("U+{:04X}", character as u32);
    match character {
        '!'..='~' => format!("unexpected character `{character}`"),
        '\u{1b}' => {
            format!("unexpected escape character ({code}); remove the terminal's colour codes")
        }
        '\u{a0}' => format!("unexpected no-break space ({code}); replace it with a plain space"),
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => {
            format!("unexpected invisible character {code}; remove it")
        }
        '\u{201c}' | '\u{201d}' => format!("unexpected curly quote ({code}); replace it with `\"`"),
        _ if character.is_whitespace() => {
            format!("unexpected space character {code}; replace it with a plain space")
        }
        _ if character.is_control() => format!("unexpected control character {code}"),
        _ => format!("unexpected character `{character}` ({code}) outside a string"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_token_is_the_one_that_the_whole_lexer_gives() {
        let bytes = b" \na_x07.e$-%^!#@\"{}>/:";
        let mut short_ones = 0;
        for number in 0..bytes.len().pow(4) {
            let start =
                [0, 1, 2, 3].map(|place| bytes[number / bytes.len().pow(place) % bytes.len()]);
            let text = [&start[..], &[b' '; 24]].concat();
            let (mut quick, mut whole) = (Lexer::new(&text, 0, 1), Lexer::new(&text, 0, 1));
            quick.line_break();
            let short = match quick.start() {
                Start::Whole(kind, at) => Some((kind, at, 1)),
                Start::Name(kind, at, rest) => name_length(kind, rest).map(|it| (kind, at, it)),
                Start::Other => None,
            };
            let token = short.map(|(kind, at, length)| quick.take(kind, at, length));
            if let Some(token) = token.or_else(|| quick.arrow_or_brace()) {
                assert_eq!((token, quick.position), (whole.next(), whole.position), "{start:?}");
                assert_eq!((quick.line, quick.line_start), (whole.line, whole.line_start));
                short_ones += 1;
            }
        }
        assert!(short_ones > 50_000);
    }
}
