//! From source text to a syntax tree. `glsl-lang` reads desktop GLSL, so it needs some help.

mod directives;
mod tokens;

use std::borrow::Cow;
use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};

use glsl_lang::ast::TranslationUnit;
use glsl_lang::lexer::full::fs::{FileSystem, Lexer, PreprocessorExt};
use glsl_lang::lexer::{LangLexer, LangLexerIterator};
use glsl_lang::parse::{HasParser, LangParser, ParseContext, ParseOptions};
use glsl_lang_pp::exts::EMPTY_REGISTRY;
use glsl_lang_pp::processor::ProcessorState;
use glsl_lang_pp::processor::fs::Processor;
use glsl_lang_pp::processor::nodes::Define;

use self::tokens::Tokens;

/// Stands in for `__LINE__`, which `glsl-lang` counts from 0. It is as long, so no offset moves.
const LINE: &str = "__Line__";
const MACROS: [(&str, &str); 3] =
    [("GL_ES", "1"), ("GL_FRAGMENT_PRECISION_HIGH", "1"), (LINE, "(__LINE__ + 1)")];

/// A longer list of what the parser expected is of no help.
const LONGEST_MESSAGE: usize = 120;

/// What is wrong with which bytes of the text.
pub struct SyntaxError {
    pub range: Range<usize>,
    pub message: String,
}

impl SyntaxError {
    fn new(range: impl Into<Range<usize>>, message: impl ToString) -> Self {
        Self { range: range.into(), message: message.to_string() }
    }
}

/// Preprocesses and parses a shader.
pub fn parse(text: &str) -> Result<TranslationUnit, SyntaxError> {
    directives::check_version(text)?;
    let mut state = ProcessorState::builder().registry(&EMPTY_REGISTRY).core_profile(false);
    for (name, body) in MACROS {
        let body = body.parse().expect("shade bug: a predefined macro is malformed");
        state = state.definition(Define::object(name.into(), body, true));
    }
    let mut processor = Processor::new_with_fs(NoFiles);
    let source = processor.open_source(&text.replace("__LINE__", LINE), "");
    let source = source.with_state(state).with_registry(&*EMPTY_REGISTRY);
    let names = ParseContext::default();
    let mut tokens =
        Tokens::new(Lexer::new(source, &ParseOptions::default()).run(names.clone()), text);
    let parser = <TranslationUnit as HasParser>::Parser::new();
    let parsed = LangParser::parse(&parser, names, &mut tokens);
    let lexer = tokens.finish()?;
    let unit = parsed.map_err(|error| {
        let error = lexer.resolve_err(error);
        let mut error = SyntaxError::new(error.pos(), error.inner());
        if error.message.len() > LONGEST_MESSAGE
            && let Some(list) = error.message.find(", expected")
        {
            error.message.truncate(list);
        }
        error
    })?;
    directives::check(lexer.into_directives().directives(), &unit, text)?;
    Ok(unit)
}

/// GLSL ES has no `#include`.
struct NoFiles;

impl FileSystem for NoFiles {
    type Error = io::Error;

    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf> {
        Ok(path.into())
    }

    fn exists(&self, _: &Path) -> bool {
        false
    }

    fn read(&self, _: &Path) -> io::Result<Cow<'_, str>> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
