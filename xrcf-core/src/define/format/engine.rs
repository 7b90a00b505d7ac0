//! Runs the [code](super::code) of a format, for ops, types and attributes alike. It sees to literals,
//! spaces and optional groups, and hands each field to a [`Reader`] or a [`Writer`].

use xrcf_format::program::{Group, Part, Program, Step, Token};

use super::code::{Action, Read, Write};
use super::literal_token;
use crate::context::Tokens;
use crate::diagnostic::Result;
use crate::parse::Parser;
use crate::parse::editor::record::at_offering;
use crate::print::Printer;

/// A program, with the sets of tokens that it names.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Compiled {
    pub(crate) program: &'static Program,
    /// For each group, the tokens at which the parser takes its first branch.
    pub(crate) first_sets: &'static [Tokens],
}

impl Compiled {
    /// `resolve` gives the set for each token that is no literal. A format is compiled once and then
    /// belongs to a static table, so its parts are never freed.
    pub(crate) fn new(program: Program, resolve: impl Fn(&Token) -> Tokens) -> Self {
        let program: &'static Program = Box::leak(Box::new(program));
        let set = |token: &'static Token| match token {
            Token::Literal(text) => literal_token(vec![text.as_str()].leak()),
            other => resolve(other),
        };
        let union = |tokens: &'static Vec<Token>| match &tokens[..] {
            [only] => set(only),
            all => Tokens::any_of(all.iter().map(set).collect::<Vec<_>>().leak()),
        };
        Self { program, first_sets: Vec::from_iter(program.first_sets.iter().map(union)).leak() }
    }

    pub(crate) fn steps(&self) -> &'static [Step] {
        &self.program.steps
    }

    pub(super) fn first_of(&self, group: &Group) -> &Tokens {
        &self.first_sets[group.number]
    }
}

/// Something that is being parsed by its format.
pub(crate) trait Reader<'a> {
    /// An instruction that holds fields.
    type Field: 'static;

    /// Whether the literal `x` may be just the start of a token, as in `4xf32`.
    const SPLITS_AT_X: bool;

    fn parser(&mut self) -> &mut Parser<'a>;

    fn field(&mut self, field: &'static Self::Field) -> Result;

    #[inline(always)]
    fn read(&mut self, code: &'static [Read<Self::Field>]) -> Result {
        let mut rest = code.iter();
        while let Some(instruction) = rest.next() {
            match *instruction {
                Read::Punctuation(kind) => self.parser().expect(kind)?,
                Read::Keyword(keyword) => {
                    let parser = self.parser();
                    let is_split_x = |it: &mut Parser<'_>| keyword == "x" && it.eat_x();
                    if !(parser.eat_keyword(keyword) || Self::SPLITS_AT_X && is_split_x(parser)) {
                        parser.expect_keyword(keyword)?;
                    }
                }
                Read::BeforeSize => self.parser().split_zero_from_x(),
                Read::Unless(tokens, _) if at_offering(self.parser(), tokens) => {}
                Read::Unless(_, target) | Read::Jump(target) => rest = code[target..].iter(),
                Read::Field(ref field) => self.field(field)?,
            }
        }
        Ok(())
    }
}

/// Something that is being printed by its format.
pub(crate) trait Writer<'a> {
    /// An instruction that holds fields, or breaks the line.
    type Field: 'static;

    /// What it is printed with.
    type Printer;

    fn tokens<'p>(printer: &'p mut Self::Printer) -> &'p mut Printer<'a>;

    /// Whether it has the part, other than by default.
    fn has(&self, part: &Part) -> bool;

    fn field(&mut self, printer: &mut Self::Printer, field: &'static Self::Field);

    #[inline(always)]
    fn has_any(&self, parts: &[Part]) -> bool {
        for part in parts {
            if self.has(part) {
                return true;
            }
        }
        false
    }

    fn write(&mut self, printer: &mut Self::Printer, code: &'static [Write<Self::Field>]) {
        let mut rest = code.iter();
        while let Some(Write { text, length, action }) = rest.next() {
            if *length > 0 {
                Self::tokens(printer).padded_text(text, *length);
            }
            match *action {
                Action::Nothing => {}
                Action::Branch { anchor, inverted, .. } if self.has_any(anchor) != inverted => {}
                Action::Branch { target, .. } | Action::Jump(target) => {
                    rest = code[target..].iter();
                }
                Action::Apart(ref code) => {
                    let mark = Self::tokens(printer).mark();
                    self.write(printer, code);
                    Self::tokens(printer).keep_apart_since(mark);
                }
                Action::Field(ref field) => self.field(printer, field),
            }
        }
    }
}
