//! Makes words into the tokens of `glsl-lang`, which reads desktop GLSL.

use std::collections::HashMap;

use glsl_lang::ast::{FileId, NodeSpan, TextRange};
use glsl_lang::lexer::min::LexicalError;
use glsl_lang::lexer::min::str::{Lexer, LexerIterator};
use glsl_lang::lexer::{HasLexerError, LangLexer, Token};
use glsl_lang::parse::{ParseContext, ParseOptions};

use super::words::Word;
use super::{Result, SyntaxError};

/// The lexer of `glsl-lang`, which knows the keywords and operators.
pub(super) fn lexer(text: &str) -> LexerIterator<'_> {
    let options = ParseOptions { default_version: 300, ..ParseOptions::default() };
    <Lexer<'_> as LangLexer<'_>>::new(text, &options).run(ParseContext::default())
}

pub(super) struct Tokens<'a> {
    words: std::vec::IntoIter<Word<'a>>,
    /// The structs that the parser has seen so far.
    names: ParseContext,
    known: HashMap<String, Option<Token>>,
    previous: Token,
    /// Why the tokens ended early.
    error: Option<SyntaxError>,
}

impl HasLexerError for Tokens<'_> {
    type Error = LexicalError;
}

impl<'a> Tokens<'a> {
    pub fn new(words: Vec<Word<'a>>, names: ParseContext) -> Self {
        let (words, known) = (words.into_iter(), HashMap::new());
        Self { words, names, known, previous: Token::Semicolon, error: None }
    }

    pub fn finish(self) -> Result {
        self.error.map_or(Ok(()), Err)
    }

    fn token(&mut self, word: &Word<'_>) -> Result<Token> {
        if word.is_number() {
            return number(word);
        }
        let token =
            self.known.entry(word.text.to_string()).or_insert_with_key(|text| match &**text {
                "buffer" | "shared" | "precise" | "defined" => Some(Token::Identifier(text.into())),
                _ => lexer(text).next()?.ok().map(|(_, token, _)| token),
            });
        let expects_name = matches!(self.previous, Token::Dot | Token::Struct | Token::TypeName(_));
        match token.clone() {
            Some(Token::Identifier(name)) if !expects_name && self.names.is_type_name(&name) => {
                return Ok(Token::TypeName(name));
            }
            Some(Token::Comma) if self.previous == Token::LeftParen => {
                return word.fail("a list cannot start with `,`");
            }
            Some(Token::LeftBrace) => self.names.push_scope(),
            Some(Token::RightBrace) => self.names.pop_scope(),
            _ => {}
        }
        let unknown = || format!("`{}` is reserved, or has no meaning in GLSL ES", word.text);
        token.clone().map_or_else(|| word.fail(unknown()), Ok)
    }
}

impl Iterator for Tokens<'_> {
    type Item = <LexerIterator<'static> as Iterator>::Item;

    fn next(&mut self) -> Option<Self::Item> {
        let word = self.words.next().filter(|_| self.error.is_none())?;
        self.previous = self.token(&word).map_err(|error| self.error = Some(error)).ok()?;
        let [start, end] = [word.range.start, word.range.end].map(|it| (it as u32).into());
        let span = NodeSpan::new(FileId::default(), TextRange::new(start, end));
        Some(Ok((span.start(), self.previous.clone(), span.end())))
    }
}

fn number(word: &Word<'_>) -> Result<Token> {
    let digits = word.text.strip_suffix(['f', 'F']).unwrap_or(&word.text);
    match (word.integer(), digits.parse()) {
        (Some((bits, true)), _) => Ok(Token::UIntConstant(bits)),
        (Some((bits, false)), _) => Ok(Token::IntConstant(bits.cast_signed())),
        (None, Ok(value)) if digits.contains(['.', 'e', 'E']) => Ok(Token::FloatConstant(value)),
        (None, Ok(_)) if digits != word.text => {
            word.fail("a `float` literal needs a point or an exponent")
        }
        _ if let Some(Ok(value)) = word.text.to_lowercase().strip_suffix("lf").map(str::parse) => {
            Ok(Token::DoubleConstant(value))
        }
        _ => word.fail("this is no number of 32 bits"),
    }
}
