//! Checks that one token is always enough to decide what comes next.
//!
//! The parser takes an optional element if the next token can start it, and goes on with a list
//! if the next token is a comma. Neither token may also start what follows the element.

use super::{
    Arity, AttrKind, CustomUse, Group, Obligation, Part, Program, Shape, Step, StepKind, Token,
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

pub(super) fn check(
    program: &mut Program,
    shape: &Shape,
    format: &str,
) -> Result<(), Vec<FormatError>> {
    // A dotted word stands for the name of any op, and clashes only with "any word".
    let mut after = ["loc", "}", "module", "return", "call", "call_indirect", "dialect.op"]
        .map(literal)
        .to_vec();
    after.push(Token::Block);
    if !shape.is_terminator {
        after.extend([Token::Value, Token::String]);
    }
    let mut checker = Checker {
        shape,
        format,
        customs: &program.customs,
        obligations: Vec::new(),
        errors: Vec::new(),
    };
    checker.sequence(&mut program.steps, &Start::of(after, None, false));
    program.obligations = checker.obligations;
    checker.errors.reverse();
    if checker.errors.is_empty() { Ok(()) } else { Err(checker.errors) }
}

struct Checker<'a> {
    shape: &'a Shape,
    format: &'a str,
    customs: &'a [CustomUse],
    obligations: Vec<Obligation>,
    errors: Vec<FormatError>,
}

impl Checker<'_> {
    fn sequence(&mut self, steps: &mut [Step], follow: &Start) -> Start {
        steps.iter_mut().rev().fold(Start::EMPTY, |rest, step| {
            self.step(step, &rest.clone().followed_by(follow)).followed_by(&rest)
        })
    }

    fn step(&mut self, step: &mut Step, follow: &Start) -> Start {
        let span = step.span;
        let (first, can_be_empty, continues) = match &mut step.kind {
            StepKind::Space | StepKind::Gap | StepKind::Newline | StepKind::Flag(_) => {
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
                if !self.customs[index].is_anchor {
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
            StepKind::Argument(_) => (vec![Token::Value], false, vec![]),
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
        if let Some(if_optional) = then.empty.take() {
            let error =
                FormatError::new(span, "this group can print nothing, so it cannot be read back")
                    .with_help("start it with a keyword or punctuation");
            self.oblige(&Token::Any, &Token::Any, if_optional, error);
        }
        group.first = then.tokens.iter().map(|next| next.token.clone()).collect();
        group.first.retain(|token| *token != literal(TWO_COLONS));
        let skipped = otherwise.clone().followed_by(follow);
        self.separate(&group.first, span, &[], &skipped, MAY_BE_ABSENT);
        then.tokens.extend(otherwise.tokens);
        Start { empty: otherwise.empty, ..then }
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
        for (token, next) in tokens.iter().flat_map(|t| follow.tokens.iter().map(move |n| (t, n))) {
            if overlaps(token, &next.token) != Some(false) {
                let if_optional = [if_optional, &next.if_optional].concat();
                let error = self.error(span, next.span, why);
                self.oblige(token, &next.token, if_optional, error);
            }
        }
    }

    fn error(&self, span: Span, other: Option<Span>, why: &str) -> FormatError {
        let quote = |span: Span| match span.text(self.format).trim_matches('`') {
            text if text.contains(['`', '\n']) || text.len() > 30 => None,
            text => Some(format!("`{text}`")),
        };
        let this = quote(span).unwrap_or("the first marked element".to_owned());
        let ambiguous = |that: &str| {
            FormatError::new(span, format!("the format is ambiguous: {this} {why} {that}"))
        };
        let help = match span.text(self.format) {
            "attr-dict" => "write `attr-dict-with-keyword`, or change their order",
            text if text.starts_with('(') => "start them with different literals",
            _ => "put a keyword or a bracket between them, or change their order",
        };
        match other {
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
        if overlaps(token, other) == Some(true) && if_optional.is_empty() {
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
