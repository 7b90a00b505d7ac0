//! Makes the tokens of desktop GLSL into those of GLSL ES.

use std::io;
use std::ops::Range;

use glsl_lang::ast::TextRange;
use glsl_lang::lexer::full::LexicalError;
use glsl_lang::lexer::full::fs::LexerIterator;
use glsl_lang::lexer::{HasLexerError, Token};
use glsl_lang_pp::processor::event::ErrorKind;

use super::{NoFiles, SyntaxError};

/// The tree is dropped by recursion, so this bounds the stack that it needs.
const MAX_TOKENS: usize = 1_000_000;

type Lexer<'a> = LexerIterator<'a, 'a, NoFiles>;

pub(super) struct Tokens<'a> {
    lexer: Lexer<'a>,
    text: &'a str,
    previous: Token,
    count: usize,
    /// Why the tokens ended early.
    error: Option<SyntaxError>,
}

impl HasLexerError for Tokens<'_> {
    type Error = LexicalError<io::Error>;
}

impl<'a> Tokens<'a> {
    pub fn new(lexer: Lexer<'a>, text: &'a str) -> Self {
        Self { lexer, text, previous: Token::Semicolon, count: 0, error: None }
    }

    pub fn finish(self) -> Result<Lexer<'a>, SyntaxError> {
        self.error.map_or(Ok(self.lexer), Err)
    }

    fn text_of(&self, range: TextRange) -> &'a str {
        self.text.get(Range::from(range)).unwrap_or_default()
    }

    /// An unknown extension is an error only if it is required.
    fn is_warning(&self, error: &LexicalError<io::Error>) -> bool {
        let LexicalError::Processor(error) = error else { return false };
        matches!(error.inner(), ErrorKind::UnsupportedExt { .. })
            && !self.text_of(error.pos()).contains("require")
    }

    /// What GLSL ES makes of `token`, which is `None` if the lexer refused `text`.
    fn adjust(&self, token: Option<Token>, text: &str) -> Result<Token, String> {
        let expects_name = matches!(self.previous, Token::Dot | Token::Struct | Token::TypeName(_));
        let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
        Ok(match token {
            _ if self.count > MAX_TOKENS => {
                return Err(format!("a shader can have at most {MAX_TOKENS} tokens"));
            }
            Some(Token::Buffer) => Token::Identifier("buffer".into()),
            Some(Token::Shared) => Token::Identifier("shared".into()),
            Some(Token::Precise) => Token::Identifier("precise".into()),
            Some(Token::TypeName(name)) if expects_name => Token::Identifier(name),
            Some(Token::Comma) if self.previous == Token::LeftParen => {
                return Err("a list cannot start with `,`".to_owned());
            }
            Some(Token::FloatConstant(_))
                if text.len() > 1 && text.strip_suffix(['f', 'F']).is_some_and(is_digits) =>
            {
                return Err("a `float` literal needs a point or an exponent".to_owned());
            }
            Some(token) => token,
            None if let Some(bits) = wide_integer(text) => Token::IntConstant(bits.cast_signed()),
            None if text.starts_with("/*") => return Err("this comment has no end".to_owned()),
            None if text.starts_with(|first: char| first.is_ascii_digit()) => {
                return Err("this is no number of 32 bits".to_owned());
            }
            None => return Err(format!("`{text}` is reserved, or has no meaning in GLSL ES")),
        })
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = <Lexer<'a> as Iterator>::Item;

    fn next(&mut self) -> Option<Self::Item> {
        let (start, token, end) = loop {
            match self.lexer.next()? {
                Ok((start, token, end)) => break (start, Some(token), end),
                Err(LexicalError::Token { pos, .. }) => break (pos.start(), None, pos.end()),
                Err(error) if self.is_warning(&error) => {}
                Err(error) => return Some(Err(error)),
            }
        };
        self.count += 1;
        let range = TextRange::new(start.offset, end.offset);
        match self.adjust(token, self.text_of(range)) {
            Ok(token) => {
                self.previous = token.clone();
                Some(Ok((start, token, end)))
            }
            Err(message) => {
                self.error.get_or_insert(SyntaxError::new(range, message));
                None
            }
        }
    }
}

/// An `int` literal may use all 32 bits, as in `0xFFFFFFFF`.
fn wide_integer(text: &str) -> Option<u32> {
    match text.strip_prefix("0x").or_else(|| text.strip_prefix("0X")) {
        Some(digits) => u32::from_str_radix(digits, 16).ok(),
        None => u32::from_str_radix(text, if text.starts_with('0') { 8 } else { 10 }).ok(),
    }
}
