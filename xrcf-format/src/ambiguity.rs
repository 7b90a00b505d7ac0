//! Checks that one token is always enough to decide what comes next.
//!
//! The parser takes an optional element if the next token can start it, and goes on with a list
//! if the next token is a comma. Neither token may also start what follows the element.

use crate::op::{Arity, AttrKind, Shape};
use crate::program::{
    CustomUse, Entry, Group, List, Obligation, Part, Program, Step, StepKind, Token,
};
use crate::{FormatError, Span};

/// A token that may come next, and the element that it belongs to: `None` for the next op.
#[derive(Clone)]
struct Next {
    token: Token,
    span: Option<Span>,
    /// The custom directives before it that have to be empty.
    if_optional: Vec<usize>,
}

/// How some steps begin.
#[derive(Clone)]
struct Start {
    tokens: Vec<Next>,
    /// If the steps can be empty, the custom directives that have to be optional for that.
    empty: Option<Vec<usize>>,
}

impl Start {
    const EMPTY: Start = Start { tokens: Vec::new(), empty: Some(Vec::new()) };

    fn of(tokens: Vec<Token>, span: Option<Span>, can_be_empty: bool) -> Start {
        let tokens = tokens.into_iter().map(|token| Next { token, span, if_optional: Vec::new() });
        Start { tokens: tokens.collect(), empty: can_be_empty.then(Vec::new) }
    }

    fn followed_by(mut self, rest: &Start) -> Start {
        let Some(skipped) = self.empty.take() else { return self };
        let also = |others: &[usize]| [others, &skipped].concat();
        let reached = |next: &Next| Next { if_optional: also(&next.if_optional), ..next.clone() };
        self.tokens.extend(rest.tokens.iter().map(reached));
        Start { empty: rest.empty.as_deref().map(also), ..self }
    }
}

fn literal(text: &str) -> Token {
    Token::Literal(text.to_owned())
}

/// Finds what the groups of an op start with, and if the text of its `format` is given, where that
/// is ambiguous.
pub(crate) fn check_op(
    program: &mut Program,
    shape: &Shape,
    format: Option<&str>,
) -> Result<(), Vec<FormatError>> {
    // A dotted word stands for the name of any op, and clashes only with "any word".
    let words = ["loc", "}", "module", "return", "call", "call_indirect", "dialect.op"];
    let mut after = Vec::new();
    if format.is_some() {
        after.extend(words.map(literal).into_iter().chain([Token::Block]));
        after.extend([Token::Value, Token::String].into_iter().filter(|_| !shape.is_terminator));
    }
    check(program, shape, format, after).map(drop)
}

/// As [`check_op`], for a type or attribute. Gives what its text can start with, and what the parser
/// would take as more of it.
pub(crate) fn check_def(
    program: &mut Program,
    shape: &Shape,
    format: Option<&str>,
) -> Result<[Vec<Token>; 2], Vec<FormatError>> {
    check(program, shape, format, vec![Token::End])
}

fn check(
    program: &mut Program,
    shape: &Shape,
    format: Option<&str>,
    after: Vec<Token>,
) -> Result<[Vec<Token>; 2], Vec<FormatError>> {
    let mut checker = Checker {
        shape,
        format,
        is_def: after == [Token::End],
        customs: &program.customs,
        first_sets: Vec::new(),
        continues: Vec::new(),
        obligations: Vec::new(),
        errors: Vec::new(),
    };
    let start = checker.sequence(&mut program.steps, &Start::of(after, None, false));
    (program.first_sets, program.obligations) = (checker.first_sets, checker.obligations);
    checker.errors.reverse();
    let first = start.tokens.into_iter().map(|next| next.token).collect();
    if checker.errors.is_empty() { Ok([first, checker.continues]) } else { Err(checker.errors) }
}

struct Checker<'a> {
    shape: &'a Shape,
    /// The text for messages. Without it, no ambiguity is looked for.
    format: Option<&'a str>,
    is_def: bool,
    customs: &'a [CustomUse],
    first_sets: Vec<Vec<Token>>,
    /// What must not come after the end of a type or attribute.
    continues: Vec<Token>,
    obligations: Vec<Obligation>,
    errors: Vec<FormatError>,
}

/// What an entry's value starts with, and what would continue it.
fn tokens_of(entry: &Entry) -> [Token; 2] {
    match entry.step.kind {
        StepKind::Custom(index) => [Token::CustomFirst(index), Token::CustomContinues(index)],
        _ => [Token::AttrFirst(entry.slot), Token::AttrContinues(entry.slot)],
    }
}

fn all_optional(entries: &[Entry]) -> bool {
    entries.iter().all(|entry| entry.is_optional)
}

/// How entries without keys begin.
fn start_of(entries: &[Entry]) -> Start {
    entries.iter().rev().fold(Start::EMPTY, |rest, entry| {
        let [first, _] = tokens_of(entry);
        Start::of(vec![first], Some(entry.step.span), entry.is_optional).followed_by(&rest)
    })
}

impl Checker<'_> {
    fn sequence(&mut self, steps: &mut [Step], follow: &Start) -> Start {
        steps.iter_mut().rev().fold(Start::EMPTY, |rest, step| {
            // What follows a step of an op matters only to the search for ambiguities.
            let next = match self.format.is_some() || self.is_def {
                true => rest.clone().followed_by(follow),
                false => Start::EMPTY,
            };
            self.step(step, &next).followed_by(&rest)
        })
    }

    fn step(&mut self, step: &mut Step, follow: &Start) -> Start {
        let span = step.span;
        let (first, can_be_empty, continues) = match &mut step.kind {
            StepKind::List(list) if list.is_keyed => return self.keyed_list(list, follow),
            StepKind::List(list) => return self.plain_list(&list.entries, follow),
            StepKind::Space
            | StepKind::Gap
            | StepKind::Newline
            | StepKind::BeforeSize
            | StepKind::Flag(_) => {
                return Start::EMPTY;
            }
            StepKind::Group(group) => return self.group(group, span, follow),
            StepKind::OiList(clauses) => {
                let mut first: Vec<Token> = clauses.iter().map(|c| literal(&c.keyword)).collect();
                // Whether a colon follows a clause's own depends on which clauses are printed.
                first.extend(first.contains(&literal(":")).then(|| literal(TWO_COLONS)));
                let after = Start::of(first.clone(), Some(span), true).followed_by(follow);
                for clause in clauses {
                    self.sequence(&mut clause.branch.steps, &after);
                }
                (first, true, vec![])
            }
            StepKind::Custom(index) => {
                let index = *index;
                let mut start = Start::of(vec![Token::CustomFirst(index)], Some(span), false);
                self.separate(&[Token::CustomContinues(index)], span, &[], follow, SWALLOWS);
                if !self.customs[index].is_never_empty {
                    self.separate(
                        &[Token::CustomFirst(index)],
                        span,
                        &[index],
                        follow,
                        MAY_BE_ABSENT,
                    );
                    start.empty = Some(vec![index]);
                }
                return start;
            }
            StepKind::Literal(text)
                if text == ":" && follow.tokens.iter().any(|next| next.token == literal(":")) =>
            {
                (vec![literal(":"), literal(TWO_COLONS)], false, vec![])
            }
            StepKind::Literal(text) => (vec![literal(text)], false, vec![]),
            StepKind::FunctionalType(..) => (vec![literal("(")], false, vec![literal("<")]),
            StepKind::AttrDict { keyword: true } => (vec![literal("attributes")], true, vec![]),
            StepKind::AttrDict { keyword: false } => (vec![literal("{")], true, vec![]),
            StepKind::PropDict => (vec![literal("<")], true, vec![]),
            StepKind::Argument { has_location, .. } => {
                (vec![Token::Value], false, Vec::from_iter(has_location.then(|| literal("loc"))))
            }
            StepKind::Bind { operands, required, .. } => {
                self.part(Part::Operands(Some(*operands)), *required, false)
            }
            StepKind::Part { part, required, qualified } => self.part(*part, *required, *qualified),
        };
        self.separate(&continues, span, &[], follow, SWALLOWS);
        if can_be_empty {
            self.separate(&first, span, &[], follow, MAY_BE_ABSENT);
        }
        Start::of(first, Some(span), can_be_empty)
    }

    /// The first tokens of a part, whether it can be empty, and the tokens that it would swallow.
    fn part(&self, part: Part, required: bool, qualified: bool) -> (Vec<Token>, bool, Vec<Token>) {
        let arities = self.shape.arities(part);
        let is_one_field =
            !matches!(part, Part::Operands(None) | Part::Regions(None) | Part::Successors(None))
                && !matches!(part, Part::Types(values) if values.field.is_none());
        let (mut first, mut continues) = match part {
            Part::Attr(slot) => {
                let always =
                    matches!(self.shape.attrs[slot].kind, AttrKind::Required | AttrKind::Default);
                let continues = vec![Token::AttrContinues(slot)];
                return (vec![Token::AttrFirst(slot)], !always && !required, continues);
            }
            _ if arities.is_empty() => return (vec![], true, vec![]),
            _ if is_one_field && arities == [Arity::Nested] => (vec![literal("(")], vec![]),
            Part::Operands(_) => (vec![Token::Value], vec![]),
            Part::Arguments(_) => (vec![Token::Value], vec![literal("<"), literal("loc")]),
            Part::Types(_) => (vec![Token::Type], vec![literal("<")]),
            Part::Regions(_) => (vec![literal("{")], vec![]),
            Part::Successors(_) => (vec![Token::Block], vec![]),
        };
        if let Part::Types(values) = part
            && let Some(field) = values.field
            && let value = &self.shape.values(values.side)[field]
            && !value.is_list
            && !qualified
        {
            let (stripped, more) = (
                Token::StrippedFirst(values.side, field),
                Token::StrippedContinues(values.side, field),
            );
            first.extend((arities != [Arity::Nested]).then_some(stripped));
            continues.push(more);
        }
        let is_fixed = arities.iter().all(|arity| *arity == Arity::One);
        if !is_fixed && arities != [Arity::Optional] {
            continues.push(literal(","));
        }
        (first, !required && !arities.contains(&Arity::One), continues)
    }

    fn group(&mut self, group: &mut Group, span: Span, follow: &Start) -> Start {
        let otherwise = self.sequence(&mut group.otherwise.steps, follow);
        let mut then = self.sequence(&mut group.then.steps, follow);
        // A type prints a group only if it has one of the parameters in it.
        if let Some(if_optional) = then.empty.take().filter(|_| !self.is_def || group.inverted) {
            let error =
                FormatError::new(span, "this group can print nothing, so it cannot be read back")
                    .with_help("start it with a keyword or punctuation");
            self.oblige(&Token::Any, &Token::Any, if_optional, error);
        }
        let mut first: Vec<Token> = then.tokens.iter().map(|next| next.token.clone()).collect();
        first.retain(|token| *token != literal(TWO_COLONS));
        let skipped = otherwise.clone().followed_by(follow);
        self.separate(&first, span, &[], &skipped, MAY_BE_ABSENT);
        group.number = self.first_sets.len();
        self.first_sets.push(first);
        then.tokens.extend(otherwise.tokens);
        Start { empty: otherwise.empty, ..then }
    }

    /// A list inside an entry stops before `, key =`, so only the end of the entries is in doubt.
    fn keyed_list(&mut self, List { entries, .. }: &List, follow: &Start) -> Start {
        let mut start = Start::of(Vec::new(), None, all_optional(entries));
        for entry in entries {
            let (span, key, [_, continues]) =
                (entry.step.span, literal(&entry.key), tokens_of(entry));
            self.separate(&[continues], span, &[], follow, SWALLOWS);
            if all_optional(entries) {
                self.separate(std::slice::from_ref(&key), span, &[], follow, MAY_BE_ABSENT);
            }
            if entry.is_optional && entries.len() > 1 {
                self.separate(&[literal(",")], span, &[], follow, MAY_BE_ABSENT);
            }
            start.tokens.extend(Start::of(vec![key], Some(span), false).tokens);
        }
        start
    }

    fn plain_list(&mut self, entries: &[Entry], follow: &Start) -> Start {
        for (index, entry) in entries.iter().enumerate() {
            let (span, rest, [first, continues]) =
                (entry.step.span, &entries[index + 1..], tokens_of(entry));
            let comma = rest.first().map_or(Start::EMPTY, |next| {
                Start::of(vec![literal(",")], Some(next.step.span), all_optional(rest))
            });
            self.separate(&[continues], span, &[], &comma.followed_by(follow), SWALLOWS);
            if entry.is_optional {
                let instead =
                    Start { empty: all_optional(entries).then(Vec::new), ..start_of(rest) };
                self.separate(&[first], span, &[], &instead.followed_by(follow), MAY_BE_ABSENT);
                if index > 0 && all_optional(rest) {
                    self.separate(&[literal(",")], span, &[], follow, MAY_BE_ABSENT);
                }
            }
        }
        start_of(entries)
    }

    /// Makes sure that none of `tokens`, which belong to the element at `span`, can come next.
    fn separate(
        &mut self,
        tokens: &[Token],
        span: Span,
        if_optional: &[usize],
        follow: &Start,
        why: &str,
    ) {
        let Some(format) = self.format else { return };
        for (token, next) in tokens.iter().flat_map(|t| follow.tokens.iter().map(move |n| (t, n))) {
            if next.token == Token::End {
                self.continues.extend((!self.continues.contains(token)).then(|| token.clone()));
            } else if overlaps(token, &next.token) != Some(false) {
                let if_optional = [if_optional, &next.if_optional].concat();
                let error = Self::error(format, span, next.span, why);
                self.oblige(token, &next.token, if_optional, error);
            }
        }
    }

    fn error(format: &str, span: Span, other: Option<Span>, why: &str) -> FormatError {
        let quote = |span: Span| match span.text(format).trim_matches('`') {
            text if text.contains(['`', '\n']) || text.len() > 30 => None,
            text => Some(format!("`{text}`")),
        };
        let this = quote(span).unwrap_or("the first marked element".to_owned());
        let ambiguous = |that: &str| {
            FormatError::new(span, format!("the format is ambiguous: {this} {why} {that}"))
        };
        let help = match span.text(format) {
            "attr-dict" => "write `attr-dict-with-keyword`, or change their order",
            text if text.starts_with('(') => "start them with different literals",
            _ => "put a keyword or a bracket between them, or change their order",
        };
        match other {
            Some(other) if other == span && span.text(format) == "params" => {
                let message =
                    "the format is ambiguous: the parser cannot tell the entries of `params` apart";
                FormatError::new(span, message)
                    .with_help("write `struct(params)`, or name each with a literal")
            }
            Some(other) => {
                ambiguous(quote(other).as_deref().unwrap_or("the marked element after it"))
                    .also_at(other)
                    .with_help(help)
            }
            None => ambiguous("the next op")
                .with_help("put brackets around it, or end the format with something else"),
        }
    }

    fn oblige(
        &mut self,
        token: &Token,
        other: &Token,
        if_optional: Vec<usize>,
        error: FormatError,
    ) {
        if self.format.is_none() {
            return;
        }
        if overlaps(token, other) == Some(true) && if_optional.is_empty() && !self.shape.is_greedy {
            if !self.errors.iter().any(|known| known.spans[0] == error.spans[0]) {
                self.errors.push(error);
            }
            return;
        }
        let is_alike = |known: &&mut Obligation| {
            known.token == *token && known.if_optional == if_optional && known.error == error
        };
        match self.obligations.iter_mut().find(is_alike) {
            Some(known) => known.others.push(other.clone()),
            None => {
                let (token, others) = (token.clone(), vec![other.clone()]);
                self.obligations.push(Obligation { token, others, if_optional, error });
            }
        }
    }
}

/// A reference to a symbol goes on at two colons, but not at one.
const TWO_COLONS: &str = "::";
const MAY_BE_ABSENT: &str = "may be absent, and can start like";
const SWALLOWS: &str = "would swallow the start of";

/// Whether two sets share a token, if that can be told here.
fn overlaps(left: &Token, right: &Token) -> Option<bool> {
    use Token::{Any, Block, Literal, String, Type, Value};
    match (left, right) {
        // The core knows which words start a type.
        (Type, Literal(text)) | (Literal(text), Type) => {
            let may_be_a_type = crate::syntax::is_keyword(text) && !text.contains('.');
            (!may_be_a_type).then(|| text == "(")
        }
        (Any, Any) => Some(true),
        (
            Literal(_) | Value | Block | String | Type,
            Literal(_) | Value | Block | String | Type,
        ) => Some(left == right),
        _ => None,
    }
}
