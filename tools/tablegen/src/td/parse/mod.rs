//! Parses TableGen, resolves its names, and hands each top-level statement to the evaluator.

mod statements;
mod values;

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::ast::{Let, Slot, Templates, Type};
use super::eval::{Evaluator, State};
use super::lexer::Token;
use super::preprocess::Tokens;
use super::sources::Pos;
use super::symbols::Symbol;
use super::{MAX_NESTING, Records, Value};
use crate::error::{Error, Result};

/// What a variable stands for.
#[derive(Clone)]
enum Binding {
    Constant(Value),
    Local { slot: Slot, mentions_name: bool },
    Bound(usize),
}

#[derive(Default)]
struct Scope {
    variables: HashMap<Symbol, Binding>,
    /// In a class or a def, its fields so far.
    fields: HashSet<Symbol>,
    /// In a class or a multiclass, its parameters, which fields hide.
    parameters: HashMap<Symbol, Slot>,
}

struct Parser<'a> {
    tokens: Tokens<'a>,
    token: Token,
    pos: Pos,
    state: State,
    templates: Templates,
    /// What top-level `defvar`s and `defset`s have defined.
    globals: HashMap<Symbol, Value>,
    type_aliases: HashMap<Symbol, Arc<Type>>,
    scopes: Vec<Scope>,
    /// Those of the enclosing `let .. in`.
    lets: Vec<Rc<Let>>,
    /// How many slots the current frame has.
    slots: usize,
    bound_variables: usize,
    nesting: usize,
    /// Whether statements are kept to be run later, as those of a loop are.
    is_deferred: bool,
    is_in_multiclass: bool,
    /// Whether `NAME` has been read since this was last cleared.
    mentions_name: bool,
    /// The defs that can be named before they have been run.
    pending_defs: HashSet<Symbol>,
}

pub(super) fn run(files: &[&Path], include_dirs: &[PathBuf]) -> Result<Records> {
    let mut parser = Parser {
        tokens: Tokens::new(files, include_dirs),
        token: Token::End,
        pos: Pos::default(),
        state: State::default(),
        templates: Templates::default(),
        globals: HashMap::default(),
        type_aliases: HashMap::default(),
        scopes: Vec::new(),
        lets: Vec::new(),
        slots: 0,
        bound_variables: 0,
        nesting: 0,
        is_deferred: false,
        is_in_multiclass: false,
        mentions_name: false,
        pending_defs: HashSet::default(),
    };
    parser.advance()?;
    while parser.token != Token::End {
        parser.statement(&mut Vec::new())?;
    }
    Ok(parser.state.records)
}

impl Parser<'_> {
    /// Takes the current token.
    fn advance(&mut self) -> Result<Token> {
        let (token, pos) = self.tokens.next(&mut self.state.records)?;
        self.pos = pos;
        Ok(std::mem::replace(&mut self.token, token))
    }

    fn is_at(&self, text: &str) -> bool {
        matches!(self.token, Token::Keyword(here) | Token::Punctuation(here) if here == text)
    }

    fn eat(&mut self, text: &str) -> Result<bool> {
        if self.is_at(text) { self.advance().map(|_| true) } else { Ok(false) }
    }

    fn expect(&mut self, text: &str) -> Result {
        if self.eat(text)? { Ok(()) } else { Err(self.expected(&format!("`{text}`"))) }
    }

    fn expected(&self, what: &str) -> Error {
        let found = match &self.token {
            Token::End => "the end of the file".to_owned(),
            Token::Name(name) => format!("`{}`", self.text(*name)),
            Token::Variable(name) => format!("`${}`", self.text(*name)),
            Token::Operator(name) => format!("`!{}`", self.text(*name)),
            Token::Keyword(text) | Token::Punctuation(text) | Token::Directive(text) => {
                format!("`{text}`")
            }
            Token::Int(_) | Token::Binary(_) => "a number".to_owned(),
            Token::String(_) | Token::Code(_) => "a string".to_owned(),
        };
        self.error(self.pos, format!("expected {what}, found {found}"))
    }

    fn error(&self, pos: Pos, message: impl Into<String>) -> Error {
        self.state.records.sources.error(pos, message)
    }

    fn text(&self, symbol: Symbol) -> &Arc<str> {
        self.state.records.symbols.text(symbol)
    }

    fn name(&mut self) -> Result<Symbol> {
        let Token::Name(name) = self.token else { return Err(self.expected("a name")) };
        self.advance().map(|_| name)
    }

    /// Reads items with commas between them, and perhaps after them, up to `close`.
    fn list<T>(
        &mut self,
        close: &str,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while !self.is_at(close) {
            items.push(item(self)?);
            if !self.eat(",")? {
                break;
            }
        }
        self.expect(close).map(|()| items)
    }

    fn deepen(&mut self) -> Result {
        self.nesting += 1;
        match self.nesting > MAX_NESTING {
            true => {
                Err(self.error(self.pos, format!("this is nested more than {MAX_NESTING} deep")))
            }
            false => Ok(()),
        }
    }

    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outer = self.nesting;
        self.deepen()?;
        let result = read(self);
        self.nesting = outer;
        result
    }

    fn scoped<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.scopes.push(Scope::default());
        let result = read(self);
        self.scopes.pop();
        result
    }

    fn scope(&mut self) -> &mut Scope {
        self.scopes.last_mut().expect("xrcf bug: a local name is declared outside any scope")
    }

    fn bind(&mut self, pos: Pos, name: Symbol, binding: Binding) -> Result {
        let scope = self.scope();
        match scope.fields.contains(&name) || scope.variables.insert(name, binding).is_some() {
            true => Err(self.defined_twice(pos, name)),
            false => Ok(()),
        }
    }

    fn new_slot(&mut self) -> Slot {
        self.slots += 1;
        self.slots - 1
    }

    fn defined_twice(&self, pos: Pos, name: Symbol) -> Error {
        self.error(pos, format!("`{}` is already defined", self.text(name)))
    }

    fn global(&self, name: Symbol) -> Option<Value> {
        let record = self.state.records.by_name.get(&name).copied().map(Value::Record);
        record.or_else(|| self.globals.get(&name).cloned())
    }

    fn evaluator(&mut self) -> Evaluator<'_> {
        Evaluator::new(&self.templates, &mut self.state, self.slots)
    }

    fn ty(&mut self) -> Result<Arc<Type>> {
        let pos = self.pos;
        if !matches!(self.token, Token::Keyword(_) | Token::Name(_)) {
            return Err(self.expected("a type"));
        }
        Ok(Arc::new(match self.advance()? {
            Token::Keyword("bit") => Type::Bit,
            Token::Keyword("int") => Type::Int,
            Token::Keyword("string" | "code") => Type::String,
            Token::Keyword("dag") => Type::Dag,
            Token::Keyword("bits") => {
                self.expect("<")?;
                let Token::Int(width @ 0..=0xffff) = self.token else {
                    return Err(self.expected("a width from 0 to 65535"));
                };
                self.advance()?;
                self.expect(">").map(|()| Type::Bits(width as usize))?
            }
            Token::Keyword("list") => {
                self.expect("<")?;
                let element = self.nested(Self::ty)?;
                self.expect(">").map(|()| Type::List(element))?
            }
            Token::Name(name) if self.templates.classes.contains_key(&name) => Type::Class(name),
            Token::Name(name) => {
                let unknown =
                    || self.error(pos, format!("there is no class `{}`", self.text(name)));
                return self.type_aliases.get(&name).cloned().ok_or_else(unknown);
            }
            _ => return Err(self.error(pos, "expected a type")),
        }))
    }
}
