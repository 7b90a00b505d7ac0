//! Finds the places where the parser of a type or attribute could not tell what comes next.

use super::{Entry, Obligation, TokenSet, Value};
use crate::{FormatError, Span};

/// A step, reduced to the tokens that it reads.
pub(super) enum Shape {
    Nothing,
    Literal(String, Span),
    Value(Entry, Span),
    List { entries: Vec<(Entry, Span)>, keys: Option<Vec<String>> },
    Group { then: Vec<Shape>, otherwise: Vec<Shape> },
}

pub(super) struct Analysis {
    pub(super) first: Vec<TokenSet>,
    pub(super) continues: Vec<TokenSet>,
    pub(super) obligations: Vec<Obligation>,
}

/// Sets of tokens, each with the part of the format that it comes from.
type Sets = Vec<(TokenSet, Span)>;

/// What can come after a place in the format.
#[derive(Clone, Default)]
struct Follow {
    sets: Sets,
    /// Whether the text can end there.
    end: bool,
}

pub(super) fn analyse(format: &str, shapes: &[Shape]) -> Result<Analysis, Vec<FormatError>> {
    let analysis =
        Analysis { first: first(shapes), continues: Vec::new(), obligations: Vec::new() };
    let mut checker = Checker { format, analysis, errors: Vec::new() };
    checker.sequence(shapes, &Follow { sets: Vec::new(), end: true });
    if checker.errors.is_empty() { Ok(checker.analysis) } else { Err(checker.errors) }
}

pub(super) fn first(shapes: &[Shape]) -> Vec<TokenSet> {
    before(shapes, &Follow::default()).sets.into_iter().map(|(set, _)| set).collect()
}

pub(super) fn may_be_empty(shapes: &[Shape]) -> bool {
    before(shapes, &Follow { sets: Vec::new(), end: true }).end
}

/// What can come first, if `shapes` are followed by `follow`.
fn before(shapes: &[Shape], follow: &Follow) -> Follow {
    shapes.iter().rev().fold(follow.clone(), |follow, shape| match shape {
        Shape::Nothing => follow,
        Shape::Literal(text, span) => follow.after(vec![literal(text, *span)], false),
        Shape::Value(entry, span) => follow.after(vec![start(entry.value, *span)], entry.optional),
        Shape::List { entries, keys } => {
            let sets = match keys {
                Some(keys) => {
                    keys.iter().zip(entries).map(|(key, (_, span))| literal(key, *span)).collect()
                }
                None => leading(entries),
            };
            follow.after(sets, all_optional(entries))
        }
        Shape::Group { then, otherwise } => {
            before(otherwise, &follow).after(before(then, &Follow::default()).sets, true)
        }
    })
}

impl Follow {
    /// What comes first, if this comes after something that starts with `sets`.
    fn after(self, mut sets: Sets, may_be_empty: bool) -> Follow {
        if may_be_empty {
            sets.extend(self.sets);
        }
        Follow { sets, end: self.end && may_be_empty }
    }
}

fn literal(text: &str, span: Span) -> (TokenSet, Span) {
    (TokenSet::Literal(text.to_owned()), span)
}

fn start(value: Value, span: Span) -> (TokenSet, Span) {
    (TokenSet::First(value), span)
}

fn all_optional(entries: &[(Entry, Span)]) -> bool {
    entries.iter().all(|(entry, _)| entry.optional)
}

/// The starts of the entries up to the first that is required.
fn leading(entries: &[(Entry, Span)]) -> Sets {
    let count = entries
        .iter()
        .position(|(entry, _)| !entry.optional)
        .map_or(entries.len(), |index| index + 1);
    entries[..count].iter().map(|(entry, span)| start(entry.value, *span)).collect()
}

struct Checker<'a> {
    format: &'a str,
    analysis: Analysis,
    errors: Vec<FormatError>,
}

impl Checker<'_> {
    fn sequence(&mut self, shapes: &[Shape], follow: &Follow) {
        for (index, shape) in shapes.iter().enumerate() {
            let follow = before(&shapes[index + 1..], follow);
            match shape {
                Shape::Nothing | Shape::Literal(..) => {}
                Shape::Value(entry, span) => {
                    if entry.optional {
                        self.keep_apart(start(entry.value, *span), &follow);
                    }
                    self.keep_apart((TokenSet::Continues(entry.value), *span), &follow);
                }
                Shape::List { entries, keys: Some(keys) } => {
                    self.keyed_list(entries, keys, &follow)
                }
                Shape::List { entries, keys: None } => self.plain_list(entries, &follow),
                Shape::Group { then, otherwise } => {
                    let skipped = before(otherwise, &follow);
                    for set in before(then, &Follow::default()).sets {
                        self.keep_apart(set, &skipped);
                    }
                    self.sequence(then, &follow);
                    self.sequence(otherwise, &follow);
                }
            }
        }
    }

    /// A list inside an entry stops before `, key =`, so only the end of the entries is in doubt.
    fn keyed_list(&mut self, entries: &[(Entry, Span)], keys: &[String], follow: &Follow) {
        for ((entry, span), key) in entries.iter().zip(keys) {
            self.keep_apart((TokenSet::Continues(entry.value), *span), follow);
            if all_optional(entries) {
                self.keep_apart(literal(key, *span), follow);
            }
            if entry.optional && entries.len() > 1 {
                self.keep_apart(literal(",", *span), follow);
            }
        }
    }

    fn plain_list(&mut self, entries: &[(Entry, Span)], follow: &Follow) {
        for (index, (entry, span)) in entries.iter().enumerate() {
            let rest = &entries[index + 1..];
            let comma = rest.first().map(|(_, span)| literal(",", *span));
            let next = follow.clone().after(comma.into_iter().collect(), all_optional(rest));
            self.keep_apart((TokenSet::Continues(entry.value), *span), &next);
            if entry.optional {
                let instead = follow.clone().after(leading(rest), all_optional(entries));
                self.keep_apart(start(entry.value, *span), &instead);
                if index > 0 && all_optional(rest) {
                    self.keep_apart(literal(",", *span), follow);
                }
            }
        }
    }

    /// Requires that nothing in `follow` is taken for `set`, at which the parser reads on.
    fn keep_apart(&mut self, (set, span): (TokenSet, Span), follow: &Follow) {
        if follow.end && !self.analysis.continues.contains(&set) {
            self.analysis.continues.push(set.clone());
        }
        for (other, other_span) in &follow.sets {
            let error = self.error(&set, span, *other_span);
            let sets = [set.clone(), other.clone()];
            match &sets {
                [TokenSet::Literal(a), TokenSet::Literal(b)] if a != b => {}
                [TokenSet::Literal(_), TokenSet::Literal(_)] if self.errors.contains(&error) => {}
                [TokenSet::Literal(_), TokenSet::Literal(_)] => self.errors.push(error),
                _ if self.analysis.obligations.iter().any(|known| known.sets == sets) => {}
                _ => self.analysis.obligations.push(Obligation { sets, error }),
            }
        }
    }

    fn error(&self, set: &TokenSet, span: Span, other: Span) -> FormatError {
        let [this, that] = [span, other].map(|span| span.text(self.format).trim_matches('`'));
        let message = match set {
            _ if span == other => format!(
                "the format is ambiguous: the parser cannot tell the entries of `{this}` apart"
            ),
            TokenSet::Continues(_) => {
                format!("the format is ambiguous: `{that}` could be read as more of `{this}`")
            }
            _ => format!(
                "the format is ambiguous: when `{this}` is left out, `{that}` could be read in its place"
            ),
        };
        let help = match set {
            TokenSet::First(Value::Custom(_)) => {
                "start them with different literals, or narrow the directive's `FIRST`"
            }
            TokenSet::Continues(_) => "put brackets around the first, or another literal after it",
            _ => "start them with different literals",
        };
        FormatError::new(span, message).also_at(other).with_help(help)
    }
}
