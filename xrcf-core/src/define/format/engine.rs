//! Runs the program of a format, for ops, types and attributes alike. It sees to literals, spaces
//! and optional groups, and hands each step that holds a field to a [`Reader`] or a [`Writer`].

use xrcf_format::program::{Branch, Group, Part, Program, Step, StepKind, Token};

use super::literal_token;
use crate::context::{TokenKind, Tokens};
use crate::diagnostic::Result;
use crate::parse::Parser;
use crate::parse::editor::record::at_offering;
use crate::print::Printer;

/// A program that is ready to run.
#[derive(Debug)]
pub struct Compiled {
    pub(crate) program: &'static Program,
    /// For each group, the tokens at which the parser takes its first branch.
    first_sets: Vec<Tokens>,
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
        Self { program, first_sets: program.first_sets.iter().map(union).collect() }
    }

    #[inline]
    pub(crate) fn steps(&self) -> &'static [Step] {
        &self.program.steps
    }

    #[inline]
    pub(super) fn first_of(&self, group: &Group) -> &Tokens {
        &self.first_sets[group.number]
    }
}

/// Something that is being parsed by its format.
pub(crate) trait Reader<'a> {
    /// Whether the literal `x` may be just the start of a token, as in `4xf32`.
    const SPLITS_AT_X: bool;

    fn parser(&mut self) -> &mut Parser<'a>;

    /// Reads a step that holds fields.
    fn field(&mut self, step: &'static StepKind) -> Result;

    fn read(&mut self, format: &Compiled, steps: &'static [Step]) -> Result {
        for step in steps {
            match &step.kind {
                StepKind::Space | StepKind::Gap | StepKind::Newline => {}
                StepKind::BeforeSize => self.parser().split_zero_from_x(),
                StepKind::Literal(literal) => {
                    let parser = self.parser();
                    if parser.is_spelt(literal.text.as_bytes()) {
                        parser.bump();
                    } else if !(Self::SPLITS_AT_X && literal.text == "x" && parser.eat_x()) {
                        expect(parser, &literal.text)?;
                    }
                }
                StepKind::Group(group) => {
                    let is_first = at_offering(self.parser(), format.first_of(group));
                    let branch = if is_first { &group.then } else { &group.otherwise };
                    if !branch.steps.is_empty() {
                        self.read(format, &branch.steps)?;
                    }
                }
                other => self.field(other)?,
            }
        }
        Ok(())
    }
}

#[cold]
fn expect(parser: &mut Parser<'_>, literal: &str) -> Result {
    match TokenKind::of_punctuation(literal) {
        Some(kind) => parser.expect(kind),
        None => parser.expect_keyword(literal),
    }
}

/// Something that is being printed by its format.
pub(crate) trait Writer<'a> {
    /// What it is printed with.
    type Printer;

    fn tokens<'p>(printer: &'p mut Self::Printer) -> &'p mut Printer<'a>;

    /// Whether it has the part, other than by default.
    fn has(&self, part: Part) -> bool;

    /// Writes a line break, or a step that holds fields.
    fn field(&mut self, printer: &mut Self::Printer, step: &'static StepKind);

    #[inline]
    fn has_any(&self, parts: &[Part]) -> bool {
        parts.iter().any(|part| self.has(*part))
    }

    /// The branch of a group that is printed, and the one that is not.
    #[inline]
    fn choose(&self, group: &'static Group) -> (&'static Branch, &'static Branch) {
        match self.has_any(&group.anchor) == group.inverted {
            true => (&group.otherwise, &group.then),
            false => (&group.then, &group.otherwise),
        }
    }

    fn write(&mut self, printer: &mut Self::Printer, steps: &'static [Step]) {
        let mut steps = steps.iter();
        while let Some(step) = steps.next() {
            match &step.kind {
                StepKind::Space => Self::tokens(printer).text(" "),
                StepKind::Literal(literal) => Self::tokens(printer).short_text(&literal.printed),
                StepKind::BeforeSize => {}
                StepKind::Gap => {
                    let mark = Self::tokens(printer).mark();
                    self.write(printer, steps.next().map_or(&[], std::slice::from_ref));
                    Self::tokens(printer).keep_apart_since(mark);
                }
                StepKind::Group(group) => {
                    let steps = &self.choose(group).0.steps;
                    if !steps.is_empty() {
                        self.write(printer, steps);
                    }
                }
                other => self.field(printer, other),
            }
        }
    }
}
