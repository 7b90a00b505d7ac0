//! Cuts the text into the tokens that the preprocessor works on.

use std::borrow::Cow;
use std::ops::Range;

use super::{Result, SyntaxError};

/// Each comes before those that it starts with.
const OPERATORS: [&str; 22] = [
    "<<=", ">>=", "<<", ">>", "++", "--", "<=", ">=", "==", "!=", "&&", "||", "^^", "+=", "-=",
    "*=", "/=", "%=", "&=", "|=", "^=", "##",
];

/// A name, a number, an operator or a stray character.
#[derive(Clone)]
pub struct Word<'a> {
    pub text: Cow<'a, str>,
    /// Its bytes in the shader; for one that comes of a macro, those of the macro's name.
    pub range: Range<usize>,
    pub line: i64,
    pub starts_line: bool,
    pub follows_space: bool,
    /// It names a macro, but was met inside that very macro, so it is never expanded.
    pub is_final: bool,
}

impl Word<'_> {
    pub fn is(&self, text: &str) -> bool {
        self.text == text
    }

    pub fn is_name(&self) -> bool {
        self.text.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
    }

    pub fn is_number(&self) -> bool {
        starts_number(self.text.as_bytes())
    }

    /// The bits of an integer literal, which may use all 32, and whether it is unsigned.
    pub fn integer(&self) -> Option<(u32, bool)> {
        let digits = self.text.strip_suffix(['u', 'U']).unwrap_or(&self.text);
        let bits = match digits.strip_prefix("0x").or_else(|| digits.strip_prefix("0X")) {
            Some(digits) => u32::from_str_radix(digits, 16),
            None => u32::from_str_radix(digits, if digits.starts_with('0') { 8 } else { 10 }),
        };
        Some((bits.ok()?, digits.len() < self.text.len()))
    }

    pub fn fail<T>(&self, message: impl ToString) -> Result<T> {
        Err(SyntaxError::new(self.range.clone(), message))
    }
}

/// The text with each line that ends in `\` joined to the next, and with `\n` for every line end.
pub struct Spliced {
    text: String,
    /// From these offsets on, the original is ahead by so many bytes and joined lines.
    shifts: Vec<(usize, usize, i64)>,
}

impl Spliced {
    pub fn new(original: &str) -> Self {
        let mut rest = original.strip_prefix('\u{FEFF}').unwrap_or(original);
        let (mut text, mut shifts, mut joined) = (String::new(), Vec::new(), 0);
        loop {
            shifts.push((text.len(), original.len() - rest.len() - text.len(), joined));
            let Some(end) = rest.find(['\r', '\n']) else { break };
            match rest[..end].strip_suffix('\\') {
                Some(start) => {
                    text.push_str(start);
                    joined += 1;
                }
                None => text.extend([&rest[..end], "\n"]),
            }
            rest = &rest[end + if rest[end..].starts_with("\r\n") { 2 } else { 1 }..];
        }
        Self { text: text + rest, shifts }
    }

    fn shift_at(&self, offset: usize) -> (usize, i64) {
        let (_, bytes, lines) = self.shifts[self.shifts.partition_point(|it| it.0 <= offset) - 1];
        (bytes, lines)
    }

    fn original(&self, range: Range<usize>) -> Range<usize> {
        range.start + self.shift_at(range.start).0..range.end + self.shift_at(range.end - 1).0
    }

    pub fn words(&self) -> Result<Vec<Word<'_>>> {
        let (mut words, mut start, mut line) = (Vec::new(), 0, 1);
        let (mut starts_line, mut follows_space) = (true, false);
        while let Some(first) = self.text[start..].chars().next() {
            let rest = &self.text[start..];
            let blank = if let Some(comment) = rest.strip_prefix("/*") {
                let open = self.original(start..start + 2);
                let unclosed = || SyntaxError::new(open, "this comment has no end");
                comment.find("*/").ok_or_else(unclosed)? + 4
            } else if rest.starts_with("//") {
                rest.find('\n').unwrap_or(rest.len())
            } else {
                usize::from(first.is_ascii_whitespace() || first == '\x0B')
            };
            if blank > 0 {
                line += rest[..blank].matches('\n').count() as i64;
                (starts_line, follows_space) = (starts_line || first == '\n', true);
                start += blank;
                continue;
            }
            let length = word_length(rest).unwrap_or(first.len_utf8());
            words.push(Word {
                text: rest[..length].into(),
                range: self.original(start..start + length),
                line: line + self.shift_at(start).1,
                starts_line: std::mem::take(&mut starts_line),
                follows_space: std::mem::take(&mut follows_space),
                is_final: false,
            });
            start += length;
        }
        Ok(words)
    }
}

fn starts_number(text: &[u8]) -> bool {
    matches!(text, [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..])
}

/// The length of the word that `text` starts with, unless that is a lone character.
fn word_length(text: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    let is_decimal = starts_number(bytes) && !matches!(bytes, [b'0', b'x' | b'X', ..]);
    let goes_on = |&(at, &byte): &(usize, &u8)| match byte {
        b'.' => is_decimal,
        b'+' | b'-' => is_decimal && matches!(bytes[at - 1], b'e' | b'E'),
        _ => byte.is_ascii_alphanumeric() || byte == b'_',
    };
    match bytes.iter().enumerate().take_while(goes_on).count() {
        0 => OPERATORS.iter().find(|&operator| text.starts_with(operator)).map(|it| it.len()),
        length => Some(length),
    }
}
