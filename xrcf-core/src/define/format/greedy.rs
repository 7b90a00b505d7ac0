//! Finds out whether the parser would misread an op whose format is ambiguous.
//!
//! The op is printed on the side, without its regions. Wherever the parser will make a choice, the
//! next token has to lead it the way that the printer went.

use xrcf_format::program::{Clause, Part, Step, StepKind};

use super::Values;
use super::engine::Writer;
use super::print::View;
use crate::context::{Context, DefInfo, TokenKind, Tokens};
use crate::define::schema::{Arity, KindTable, Side};
use crate::diagnostic::Result;
use crate::ir::{Ir, Op};
use crate::parse::{Parser, ParserConfig, Source, parse_with, tokenize};
use crate::print::{CanPrintOpHook, MisreadHook, OpPrinter, PrintOpHook};

/// What has to hold at some place in the text.
enum Condition {
    /// The next token is one of these.
    Is(Tokens),
    /// It is none of these.
    IsNot(Tokens),
    /// It does not start one of these clauses.
    IsNoClause(&'static [Clause]),
    /// What starts at this offset ends here, even if the next token is one of those that can continue it.
    Ends(usize, Item, Tokens),
}

/// Something whose end only its parser knows.
#[derive(Clone, Copy)]
enum Item {
    Attr(&'static KindTable),
    /// So many types, of this kind if they have no prefix.
    Types(usize, Option<&'static DefInfo>),
}

struct Rehearsal<'a> {
    view: View<'a>,
    conditions: Vec<(usize, Condition)>,
}

pub(super) fn is_misread(printer: &mut OpPrinter<'_>, op: Op) -> bool {
    let ir = printer.ir();
    let mut rehearsal = Rehearsal { view: View::new(ir, op), conditions: Vec::new() };
    let steps = rehearsal.view.format.compiled.steps();
    let text = printer.rehearse(|printer| rehearsal.steps(printer, steps));
    let after = tokens_after(ir, op, printer.shows_locations());
    !rehearsal.conditions.iter().all(|(offset, condition)| {
        let holds = |&(kind, spelling): &(TokenKind, &[u8])| match condition {
            Condition::Is(tokens) => tokens.contains(kind, spelling),
            Condition::IsNot(tokens) => !tokens.contains(kind, spelling),
            Condition::IsNoClause(clauses) => {
                clauses.iter().all(|it| it.keyword.as_bytes() != spelling)
            }
            // Two colons continue a symbol, but they are two tokens.
            Condition::Ends(start, item, more) => {
                let may_go_on = more.contains(kind, spelling)
                    || kind == TokenKind::Colon && more.contains(TokenKind::Word, b"::");
                let is_last = text[*offset..].trim_ascii().is_empty();
                !may_go_on || !is_last && item.ends_at(ir, &text[*start..], offset - start)
            }
        };
        let rest = &text[*offset..];
        match tokenize(rest).next() {
            Some(token) => holds(&(token.kind, &rest[token.span.range()])),
            None => after.iter().all(holds),
        }
    })
}

/// The tokens that may come after the op.
fn tokens_after(ir: &Ir, op: Op, has_location: bool) -> Vec<(TokenKind, &'static [u8])> {
    match op.next(ir) {
        _ if has_location => vec![(TokenKind::Word, b"loc")],
        Some(next) if !next.results(ir).is_empty() => vec![(TokenKind::Value, b"%")],
        Some(next) => {
            let (info, mut tokens) = (next.info(ir), Vec::<(_, &[u8])>::new());
            let fits = ir.extension::<PrintOpHook>(info).is_some()
                && ir.extension::<CanPrintOpHook>(info).is_none_or(|hook| hook.0(ir, next));
            // Whether it is misread depends on the op after it, and so on. Assume that it may be.
            if !fits || ir.extension::<MisreadHook>(info).is_some() {
                tokens.push((TokenKind::String, b"\""));
            }
            // A terminator may be left out.
            if info.flags().is_terminator() {
                tokens.push((TokenKind::RBrace, b"}"));
            }
            if fits {
                let short = info.name().split_once('.').map_or("", |(_, rest)| rest);
                tokens.extend([info.name(), short].map(|name| (TokenKind::Word, name.as_bytes())));
            }
            tokens
        }
        None if op.block(ir).and_then(|block| block.next(ir)).is_some() => {
            vec![(TokenKind::Block, b"^")]
        }
        None => vec![(TokenKind::RBrace, b"}")],
    }
}

impl Item {
    fn parse(self, parser: &mut Parser<'_>) -> Result {
        match self {
            Item::Attr(kind) => (kind.parse)(parser).map(drop),
            Item::Types(count, kind) => (0..count).try_for_each(|index| {
                if index > 0 {
                    parser.expect(TokenKind::Comma)?;
                }
                match kind {
                    Some(kind) => parser.type_of(kind).map(drop),
                    None => parser.ty().map(drop),
                }
            }),
        }
    }

    /// Whether reading it from the start of `text` takes just `length` bytes.
    fn ends_at(self, cx: &Context, text: &[u8], length: usize) -> bool {
        let config = ParserConfig::new(cx).allow_unregistered(true);
        let end = parse_with(Source::new("", text), config, |parser| {
            let start = parser.span();
            self.parse(parser)?;
            let end = parser.span_from(start).end();
            while parser.peek() != TokenKind::Eof {
                parser.bump();
            }
            Ok(end)
        });
        end.is_ok_and(|end| end == length)
    }
}

const fn one(kind: TokenKind) -> Tokens {
    Tokens::kind(kind)
}

impl<'a> Rehearsal<'a> {
    fn steps(&mut self, printer: &mut OpPrinter<'a>, steps: &'static [Step]) {
        for step in steps {
            let start = printer.mark();
            match &step.kind {
                StepKind::Gap => printer.text(" "),
                StepKind::Group(group) => {
                    let taken = self.view.choose(group).0;
                    let is_first = std::ptr::eq(taken, &group.then);
                    let condition = if is_first { Condition::Is } else { Condition::IsNot };
                    self.conditions
                        .push((start, condition(*self.view.format.compiled.first_of(group))));
                    self.steps(printer, &taken.steps);
                }
                StepKind::OiList(clauses) => {
                    for Clause { branch, .. } in clauses {
                        if self.view.has_any(&branch.parts) {
                            self.steps(printer, &branch.steps);
                        }
                    }
                    self.conditions.push((printer.mark(), Condition::IsNoClause(clauses)));
                }
                kind => {
                    self.view.step(printer, kind);
                    self.after(kind, start, printer.mark());
                }
            }
        }
    }

    fn forbid(&mut self, offset: usize, tokens: Tokens) {
        self.conditions.push((offset, Condition::IsNot(tokens)));
    }

    /// Notes what must not follow a step that has written the text from `start` to `end`.
    fn after(&mut self, step: &'static StepKind, start: usize, end: usize) {
        let (schema, is_empty) = (self.view.schema, start == end);
        let of_count = |(least, most)| if least == most { Arity::One } else { Arity::Variadic };
        let of_list = |is_variadic| if is_variadic { Arity::Variadic } else { Arity::One };
        let of_values = |Values { side, field }: Values| match (field, schema.values(side).count())
        {
            (Some(field), _) => schema.values(side).fields[field].arity,
            (None, (0, 1)) => Arity::Optional,
            (None, count) => of_count(count),
        };
        let operands =
            |field| (of_values(Values { side: Side::Operands, field }), one(TokenKind::Value));
        let (arity, first) = match *step {
            StepKind::AttrDict { keyword: true } => {
                (Arity::Optional, Tokens::words(&["attributes"]))
            }
            StepKind::AttrDict { keyword: false } => (Arity::Optional, one(TokenKind::LBrace)),
            StepKind::PropDict => (Arity::Optional, one(TokenKind::Less)),
            StepKind::Custom(index) => {
                let [first, continues] = self.view.format.customs[index].tokens;
                return self.forbid(end, if is_empty { first } else { continues });
            }
            StepKind::FunctionalType(..) => {
                let ends = Condition::Ends(start, Item::Types(1, None), one(TokenKind::Less));
                return self.conditions.push((end, ends));
            }
            StepKind::Bind { operands: field, .. } => operands(Some(field)),
            StepKind::Part { part, qualified, .. } => match part {
                Part::Operands(field) => operands(field),
                Part::Types(values) => {
                    self.after_types(values, qualified, start, end);
                    (of_values(values), Tokens::TYPE)
                }
                Part::Attr(slot) => {
                    let kind = schema.attrs[slot].kind;
                    let ends = Condition::Ends(start, Item::Attr(kind), kind.continues);
                    self.conditions.extend((!is_empty).then_some((end, ends)));
                    (Arity::Optional, kind.first)
                }
                Part::Regions(field) => {
                    let field = field.map(|field| schema.regions[field].is_variadic);
                    (field.map_or(of_count(schema.region_count()), of_list), one(TokenKind::LBrace))
                }
                Part::Successors(field) => {
                    let field = field.map(|field| schema.successors[field].is_variadic);
                    let all = of_count(schema.successor_count());
                    (field.map_or(all, of_list), one(TokenKind::Block))
                }
                Part::Arguments(_) => {
                    if !is_empty {
                        self.forbid(end, Tokens::words(&["loc"]).with(TokenKind::Less));
                    }
                    (Arity::Variadic, one(TokenKind::Value))
                }
            },
            _ => return,
        };
        match (arity, is_empty) {
            (Arity::One, _) | (Arity::Optional, false) => {}
            (Arity::Nested(_), true) => self.forbid(end, one(TokenKind::LParen)),
            (_, true) => self.forbid(end, first),
            (_, false) => self.forbid(end, one(TokenKind::Comma)),
        }
    }

    fn after_types(&mut self, values: Values, qualified: bool, start: usize, end: usize) {
        let field = self.view.value_field(values);
        if field.is_some_and(|field| matches!(field.arity, Arity::Nested(_))) {
            return;
        }
        let check = field.filter(|_| !qualified).and_then(|it| self.view.schema.kind_of(it));
        let [first, more] = check.map_or([Tokens::NONE; 2], |check| *check.stripped);
        if start == end {
            return self.forbid(end, first);
        }
        let kind = check.and_then(|check| check.kind).map(|info| info());
        let item = Item::Types(self.view.values(values).len(), kind);
        self.conditions.push((end, Condition::Ends(start, item, more.with(TokenKind::Less))));
    }
}
