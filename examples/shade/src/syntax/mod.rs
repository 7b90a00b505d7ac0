//! From source text to a syntax tree: our own preprocessor, and then the parser of `glsl-lang`.

mod condition;
mod directives;
mod macros;
mod tokens;
mod words;

use std::ops::Range;

use glsl_lang::ast::TranslationUnit;
use glsl_lang::lexer::LangLexerIterator;
use glsl_lang::parse::{HasParser, LangParser, ParseContext};

use self::tokens::Tokens;
use self::words::Spliced;

/// A longer list of what the parser expected is of no help.
const LONGEST_MESSAGE: usize = 120;

/// What is wrong with which bytes of the text.
pub struct SyntaxError {
    pub range: Range<usize>,
    pub message: String,
}

type Result<T = ()> = std::result::Result<T, SyntaxError>;

impl SyntaxError {
    fn new(range: impl Into<Range<usize>>, message: impl ToString) -> Self {
        Self { range: range.into(), message: message.to_string() }
    }
}

/// Preprocesses and parses a shader.
pub fn parse(text: &str) -> Result<TranslationUnit> {
    if u32::try_from(text.len()).is_err() {
        return Err(SyntaxError::new(0..0, "a shader must be smaller than 4 GiB"));
    }
    let spliced = Spliced::new(text);
    let words = directives::preprocess(&spliced.words()?)?;
    let names = ParseContext::default();
    let mut tokens = Tokens::new(words, names.clone());
    let parser = <TranslationUnit as HasParser>::Parser::new();
    let parsed = LangParser::parse(&parser, names, &mut tokens);
    tokens.finish()?;
    parsed.map_err(|error| {
        let error = tokens::lexer(text).resolve_err(error);
        let mut error = SyntaxError::new(error.pos(), error.inner());
        if error.message.len() > LONGEST_MESSAGE
            && let Some(list) = error.message.find(", expected")
        {
            error.message.truncate(list);
        }
        error
    })
}
