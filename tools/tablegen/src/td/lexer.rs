//! Cuts one file into tokens.

use std::sync::Arc;

use super::symbols::{Symbol, Symbols};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token {
    End,
    Name(Symbol),
    Keyword(&'static str),
    Punctuation(&'static str),
    /// `$name`.
    Variable(Symbol),
    /// `!name`.
    Operator(Symbol),
    /// `#ifdef` and the like, at the start of a line.
    Directive(&'static str),
    Int(i64),
    /// `0b101`, the lowest bit first.
    Binary(Arc<[Option<bool>]>),
    String(String),
    Code(String),
}

const KEYWORDS: &[&str] = &[
    "assert",
    "bit",
    "bits",
    "class",
    "code",
    "dag",
    "def",
    "defm",
    "defset",
    "deftype",
    "defvar",
    "dump",
    "else",
    "false",
    "field",
    "foreach",
    "if",
    "in",
    "include",
    "int",
    "let",
    "list",
    "multiclass",
    "string",
    "then",
    "true",
];
const PUNCTUATION: &[&str] =
    &[",", ";", "<", ">", "(", ")", "=", ":", "[", "]", "{", "}", "#", "?", "-", "+", "...", "."];
const DIRECTIVES: &[&str] = &["ifdef", "ifndef", "else", "endif", "define"];

pub(super) struct Lexer {
    text: Arc<str>,
    offset: usize,
    /// Where the last token, or the last error, starts.
    pub start: usize,
    /// Whether the line has had only blanks and comments so far.
    is_at_line_start: bool,
}

fn is_in_name(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

impl Lexer {
    pub fn new(text: Arc<str>) -> Self {
        Self { text, offset: 0, start: 0, is_at_line_start: true }
    }

    fn rest(&self) -> &[u8] {
        &self.text.as_bytes()[self.offset..]
    }

    fn skip_while(&mut self, test: impl Fn(u8) -> bool) -> &str {
        let start = self.offset;
        self.offset += self.rest().iter().take_while(|byte| test(**byte)).count();
        &self.text[start..self.offset]
    }

    fn skip_line(&mut self) {
        let rest = &self.text[self.offset..];
        self.offset += rest.find('\n').unwrap_or(rest.len());
    }

    fn skip_blanks(&mut self) -> Result<(), String> {
        loop {
            self.start = self.offset;
            match self.rest() {
                [b'\n', ..] => (self.offset, self.is_at_line_start) = (self.offset + 1, true),
                [b' ' | b'\t' | 0 | 0xc, ..] => self.offset += 1,
                [b'/', b'/', ..] => self.skip_line(),
                [b'/', b'*', ..] => self.skip_comment()?,
                _ => return Ok(()),
            }
        }
    }

    fn skip_comment(&mut self) -> Result<(), String> {
        let mut depth = 0_usize;
        loop {
            (depth, self.offset) = match self.rest() {
                [] => return Err("this comment has no `*/`".into()),
                [b'/', b'*', ..] => (depth + 1, self.offset + 2),
                [b'*', b'/', ..] => (depth - 1, self.offset + 2),
                _ => (depth, self.offset + 1),
            };
            if depth == 0 {
                return Ok(());
            }
        }
    }

    fn directive(&mut self) -> Option<&'static str> {
        let rest = self.rest().strip_prefix(b"#")?;
        let found = DIRECTIVES.iter().find(|name| {
            let after = rest.strip_prefix(name.as_bytes());
            matches!(after, Some([] | [b' ' | b'\t' | b'\n' | b'/', ..]))
        })?;
        self.offset += 1 + found.len();
        Some(found)
    }

    /// Skips lines up to the next directive, which it gives.
    pub fn next_directive(&mut self) -> Result<Option<&'static str>, String> {
        while !self.rest().is_empty() {
            self.skip_line();
            self.skip_blanks()?;
            if let Some(directive) = self.directive() {
                return Ok(Some(directive));
            }
        }
        Ok(None)
    }

    /// The name after `#define`, `#ifdef` or `#ifndef`.
    pub fn macro_name(&mut self) -> Result<String, String> {
        self.skip_while(|byte| byte == b' ' || byte == b'\t');
        let name = self.skip_while(is_in_name).to_owned();
        if name.is_empty() { Err("expected the name of a macro".into()) } else { Ok(name) }
    }

    pub fn next(&mut self, symbols: &mut Symbols) -> Result<Token, String> {
        self.skip_blanks()?;
        if std::mem::take(&mut self.is_at_line_start)
            && let Some(directive) = self.directive()
        {
            return Ok(Token::Directive(directive));
        }
        match *self.rest() {
            [] => Ok(Token::End),
            [b'"', ..] => self.string(),
            [b'[', b'{', ..] => {
                let rest = &self.text[self.offset + 2..];
                let length = rest.find("}]").ok_or("this block of code has no `}]`")?;
                self.offset += length + 4;
                Ok(Token::Code(rest[..length].to_owned()))
            }
            [sigil @ (b'$' | b'!'), next, ..] if next.is_ascii_alphabetic() || next == b'_' => {
                self.offset += 1;
                let name = symbols.intern(self.skip_while(is_in_name));
                Ok(if sigil == b'$' { Token::Variable(name) } else { Token::Operator(name) })
            }
            [b'0', b'x', digit, ..] if digit.is_ascii_hexdigit() => {
                self.offset += 2;
                let number = u64::from_str_radix(self.skip_while(|b| b.is_ascii_hexdigit()), 16);
                number.map(|number| Token::Int(number.cast_signed())).map_err(|_| too_large())
            }
            [b'0', b'b', b'0' | b'1', ..] => {
                self.offset += 2;
                let digits = self.skip_while(|byte| byte == b'0' || byte == b'1');
                Ok(Token::Binary(digits.bytes().rev().map(|digit| Some(digit == b'1')).collect()))
            }
            [b'-' | b'+', b'0'..=b'9', ..] => {
                self.offset += 1;
                self.skip_while(|byte| byte.is_ascii_digit());
                self.text[self.start..self.offset].parse().map(Token::Int).map_err(|_| too_large())
            }
            // A name may start with digits, as `2DTensorOf` does.
            [first, ..] if is_in_name(first) => match self.skip_while(is_in_name) {
                word if word.bytes().all(|byte| byte.is_ascii_digit()) => {
                    word.parse().map(|n: u64| Token::Int(n.cast_signed())).map_err(|_| too_large())
                }
                word => Ok(match KEYWORDS.binary_search(&word) {
                    Ok(index) => Token::Keyword(KEYWORDS[index]),
                    Err(_) => Token::Name(symbols.intern(word)),
                }),
            },
            _ => {
                let rest = &self.text[self.offset..];
                let Some(found) = PUNCTUATION.iter().find(|text| rest.starts_with(**text)) else {
                    let character = rest.chars().next().unwrap_or_default();
                    return Err(format!("unexpected character {character:?}"));
                };
                self.offset += found.len();
                Ok(Token::Punctuation(found))
            }
        }
    }

    fn string(&mut self) -> Result<Token, String> {
        let mut text = String::new();
        self.offset += 1;
        loop {
            text += self.skip_while(|byte| !matches!(byte, b'"' | b'\\' | b'\n'));
            match *self.rest() {
                [b'"', ..] => break,
                [b'\\', b'n', ..] => text.push('\n'),
                [b'\\', b't', ..] => text.push('\t'),
                [b'\\', same @ (b'\\' | b'"' | b'\''), ..] => text.push(same.into()),
                [b'\\', ..] => {
                    self.start = self.offset;
                    return Err(r#"the only escapes are \n, \t, \\, \" and \'"#.into());
                }
                _ => return Err("this string does not end on its line".into()),
            }
            self.offset += 2;
        }
        self.offset += 1;
        Ok(Token::String(text))
    }
}

fn too_large() -> String {
    "this number does not fit in 64 bits".into()
}
