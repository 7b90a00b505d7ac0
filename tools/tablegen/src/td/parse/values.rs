//! Values.

use std::sync::Arc;

use super::{Binding, Parser};
use crate::error::Result;
use crate::td::Value;
use crate::td::ast::{Application, Expr, ExprKind, NAME, OPERATORS, Operator, Parameter, Type};
use crate::td::eval::inclusive;
use crate::td::lexer::Token;
use crate::td::sources::Pos;
use crate::td::symbols::Symbol;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mode {
    Value,
    /// In the name of a def and after `#`, an unknown identifier is text, and `{` starts a body.
    Name,
}

impl Parser<'_> {
    pub(super) fn value(&mut self) -> Result<Expr> {
        self.value_in(Mode::Value)
    }

    pub(super) fn value_in(&mut self, mode: Mode) -> Result<Expr> {
        self.nested(|parser| {
            let value = parser.simple_value(mode)?;
            parser.suffixes(value, mode)
        })
    }

    fn suffixes(&mut self, mut value: Expr, mode: Mode) -> Result<Expr> {
        loop {
            let (pos, Token::Punctuation(suffix @ ("." | "[" | "{" | "#"))) =
                (self.pos, &self.token)
            else {
                return Ok(value);
            };
            let suffix = *suffix;
            if suffix == "{" && mode == Mode::Name {
                return Ok(value);
            }
            self.advance()?;
            self.deepen()?;
            if let (ExprKind::Word(_, Some(global)), "." | "[") = (&value.kind, suffix) {
                value.kind = ExprKind::Constant(global.clone());
            }
            let base = Box::new(value);
            let kind = match suffix {
                "." => ExprKind::Access(base, self.name()?),
                "{" => ExprKind::BitSlice(base, self.bit_ranges("}")?),
                "[" => self.slice(base)?,
                _ if [":", ";", "{"].iter().any(|text| self.is_at(text)) => {
                    ExprKind::Paste(base, None)
                }
                _ => ExprKind::Paste(base, Some(Box::new(self.value_in(Mode::Name)?))),
            };
            value = Expr { pos, kind };
        }
    }

    fn slice(&mut self, list: Box<Expr>) -> Result<ExprKind> {
        let (first, last) = self.range()?;
        if last.is_none() && self.eat("]")? {
            return Ok(ExprKind::Element(list, Box::new(first)));
        }
        let mut ranges = vec![(first, last)];
        if !self.is_at("]") {
            self.expect(",")?;
        }
        ranges.extend(self.list("]", Self::range)?);
        Ok(ExprKind::Slice(list, ranges))
    }

    /// `a`, `a...b` or `a-b`.
    fn range(&mut self) -> Result<(Expr, Option<Expr>)> {
        let (first, pos) = (self.value()?, self.pos);
        // In `3-0`, the dash is read as the sign of the second number.
        if let Token::Int(negated @ ..=0) = self.token {
            self.advance()?;
            let kind = ExprKind::Constant(Value::Int(negated.saturating_neg()));
            return Ok((first, Some(Expr { pos, kind })));
        }
        Ok((first, if self.eat("...")? || self.eat("-")? { Some(self.value()?) } else { None }))
    }

    fn constant_range(&mut self, (first, last): (Expr, Option<Expr>)) -> Result<Vec<usize>> {
        let mut bounds = [0; 2];
        for (bound, expr) in bounds.iter_mut().zip([&first, last.as_ref().unwrap_or(&first)]) {
            let value = is_closed(expr).then(|| self.evaluator().constant(expr)).transpose()?;
            let number = value.and_then(|value| usize::try_from(value.as_int()?).ok());
            let message = "the bounds of this range are constants that are not negative";
            *bound = number.ok_or_else(|| self.error(expr.pos, message))?;
        }
        self.evaluator().charge(first.pos, bounds[0].abs_diff(bounds[1]) as u64)?;
        Ok(inclusive(bounds[0], bounds[1]).collect())
    }

    pub(super) fn bit_ranges(&mut self, close: &str) -> Result<Vec<usize>> {
        let ranges = self.list(close, |parser| {
            let range = parser.range()?;
            parser.constant_range(range)
        })?;
        Ok(ranges.concat())
    }

    /// What a `foreach` statement runs over.
    pub(super) fn loop_values(&mut self) -> Result<Expr> {
        let pos = self.pos;
        let numbers = match self.eat("{")? {
            true => self.bit_ranges("}")?,
            false => match self.range()? {
                (list, None) => return Ok(list),
                range => self.constant_range(range)?,
            },
        };
        let list = Value::list(numbers.into_iter().map(|n| Value::Int(n as i64)).collect());
        Ok(Expr { pos, kind: ExprKind::Constant(list) })
    }

    fn simple_value(&mut self, mode: Mode) -> Result<Expr> {
        let pos = self.pos;
        if matches!(self.token, Token::End | Token::Variable(_))
            || matches!(self.token, Token::Keyword(text) | Token::Punctuation(text)
                if !["true", "false", "?", "{", "[", "("].contains(&text))
        {
            return Err(self.expected("a value"));
        }
        let kind = match self.advance()? {
            Token::Int(number) => ExprKind::Constant(Value::Int(number)),
            Token::Keyword(word) => ExprKind::Constant(Value::Int((word == "true").into())),
            Token::Binary(bits) => ExprKind::Constant(Value::Bits(bits)),
            Token::Code(text) => ExprKind::Constant(Value::string(text)),
            Token::String(mut text) => {
                while let Token::String(more) = &self.token {
                    text += more;
                    self.advance()?;
                }
                ExprKind::Constant(Value::string(text))
            }
            Token::Punctuation("{") => ExprKind::Bits(self.list("}", Self::value)?),
            Token::Punctuation("[") => {
                let items = self.list("]", Self::value)?;
                ExprKind::List(items, self.type_argument()?)
            }
            Token::Punctuation("(") => {
                let mut parts = vec![self.dag_argument()?];
                parts.extend(self.list(")", Self::dag_argument)?);
                ExprKind::Dag(parts)
            }
            Token::Operator(name) => self.operation(pos, name)?,
            Token::Name(name) => self.named_value(pos, name, mode)?,
            _ => ExprKind::Constant(Value::Unset),
        };
        Ok(Expr { pos, kind })
    }

    fn type_argument(&mut self) -> Result<Option<Arc<Type>>> {
        if !self.eat("<")? {
            return Ok(None);
        }
        let ty = self.ty()?;
        self.expect(">").map(|()| Some(ty))
    }

    fn dag_argument(&mut self) -> Result<(Expr, Option<Arc<str>>)> {
        let value = match self.token {
            Token::Variable(_) => Expr { pos: self.pos, kind: ExprKind::Constant(Value::Unset) },
            _ => match (self.value()?, self.eat(":")?) {
                (value, false) => return Ok((value, None)),
                (value, true) => value,
            },
        };
        let Token::Variable(name) = self.token else { return Err(self.expected("a `$name`")) };
        self.advance().map(|_| (value, Some(self.text(name).clone())))
    }

    fn named_value(&mut self, pos: Pos, name: Symbol, mode: Mode) -> Result<ExprKind> {
        if self.is_at("<") {
            return Ok(ExprKind::Instance(Box::new(self.application(pos, name, false)?)));
        }
        for scope in self.scopes.iter().rev() {
            let (kind, mentions_name) = match scope.variables.get(&name) {
                Some(Binding::Constant(value)) => (ExprKind::Constant(value.clone()), false),
                Some(Binding::Bound(number)) => (ExprKind::Bound(*number), false),
                Some(&Binding::Local { slot, mentions_name }) => {
                    (ExprKind::Local(slot), mentions_name)
                }
                None if scope.fields.contains(&name) => (ExprKind::Field(name), false),
                None => match scope.parameters.get(&name) {
                    Some(&slot) => (ExprKind::Local(slot), slot == NAME),
                    None => continue,
                },
            };
            self.mentions_name |= mentions_name;
            return Ok(kind);
        }
        match (mode, self.global(name)) {
            (Mode::Name, global) => Ok(ExprKind::Word(name, global)),
            (Mode::Value, Some(global)) => Ok(ExprKind::Constant(global)),
            (Mode::Value, None) if self.pending_defs.contains(&name) => Ok(ExprKind::Def(name)),
            (Mode::Value, None) => {
                let hint = match self.templates.classes.contains_key(&name) {
                    true => "; it is a class, so add `<>`",
                    false => "",
                };
                Err(self.error(pos, format!("there is no value `{}`{hint}", self.text(name))))
            }
        }
    }

    fn parameters_of(&self, name: Symbol, is_multiclass: bool) -> Option<&[Parameter]> {
        match is_multiclass {
            true => self.templates.multiclasses.get(&name).map(|it| &*it.parameters),
            false => self.templates.classes.get(&name).map(|it| &*it.parameters),
        }
    }

    /// The arguments after the name of a class or multiclass.
    pub(super) fn application(
        &mut self,
        pos: Pos,
        name: Symbol,
        is_multiclass: bool,
    ) -> Result<Application> {
        let template = self.text(name).clone();
        if self.parameters_of(name, is_multiclass).is_none() {
            let noun = if is_multiclass { "multiclass" } else { "class" };
            return Err(self.error(pos, format!("there is no {noun} `{template}`")));
        }
        let given = if self.eat("<")? { self.list(">", Self::argument)? } else { Vec::new() };
        let parameters = self.parameters_of(name, is_multiclass).unwrap_or_default();
        let mut arguments: Vec<Option<Expr>> = parameters.iter().map(|_| None).collect();
        for (position, (key, value)) in given.into_iter().enumerate() {
            let index =
                key.map_or(Some(position), |key| parameters.iter().position(|p| p.name == key));
            let problem = match (index.and_then(|index| arguments.get_mut(index)), key) {
                (Some(argument @ None), _) => {
                    *argument = Some(value);
                    continue;
                }
                (Some(_), _) => "this argument is given twice".to_owned(),
                (None, Some(key)) => format!("`{template}` has no parameter `{}`", self.text(key)),
                (None, None) => format!("`{template}` has only {} parameters", parameters.len()),
            };
            return Err(self.error(value.pos, problem));
        }
        let mut pairs = parameters.iter().zip(&arguments);
        if let Some((missing, _)) = pairs.find(|(p, given)| p.default.is_none() && given.is_none())
        {
            let message = format!("`{template}` needs a value for `{}`", self.text(missing.name));
            return Err(self.error(pos, message));
        }
        self.evaluator().charge(pos, arguments.len() as u64 * 2)?;
        Ok(Application { pos, name, arguments })
    }

    /// `value` or `name = value`.
    fn argument(&mut self) -> Result<(Option<Symbol>, Expr)> {
        let (pos, Token::Name(name)) = (self.pos, self.token.clone()) else {
            return Ok((None, self.value()?));
        };
        self.advance()?;
        if self.eat("=")? {
            return Ok((Some(name), self.value()?));
        }
        self.nested(|parser| {
            let kind = parser.named_value(pos, name, Mode::Value)?;
            Ok((None, parser.suffixes(Expr { pos, kind }, Mode::Value)?))
        })
    }

    fn operation(&mut self, pos: Pos, name: Symbol) -> Result<ExprKind> {
        use Operator::{
            Cast, Cond, Exists, Filter, Foldl, Foreach, GetDagArg, GetDagOp, Instances, Isa,
        };
        let name = self.text(name).clone();
        let spelling = match &*name {
            "getop" => "getdagop",
            "setop" => "setdagop",
            name => name,
        };
        let Some(&(operator, _, least, most)) = OPERATORS.iter().find(|it| it.1 == spelling) else {
            return Err(self.error(pos, format!("there is no operator `!{name}`")));
        };
        let needs_type = matches!(operator, Cast | Exists | GetDagArg | Instances | Isa);
        let ty = if needs_type || operator == GetDagOp { self.type_argument()? } else { None };
        if needs_type && ty.is_none() {
            return Err(self.expected("a type in angle brackets"));
        }
        self.expect("(")?;
        let operands = match operator {
            Foreach | Filter => self.loop_operands([true, false])?,
            Foldl => self.loop_operands([false, false, true, true])?,
            Cond => {
                let case = |parser: &mut Self| {
                    let condition = parser.value()?;
                    parser.expect(":").and_then(|()| Ok([condition, parser.value()?]))
                };
                self.list(")", case)?.into_iter().flatten().collect()
            }
            _ => self.list(")", Self::value)?,
        };
        if !(least..=most).contains(&operands.len()) {
            let wanted = match most {
                usize::MAX => format!("at least {least}"),
                _ if least == most => least.to_string(),
                _ => format!("{least} to {most}"),
            };
            let message = format!("`!{name}` takes {wanted} operands, not {}", operands.len());
            return Err(self.error(pos, message));
        }
        Ok(ExprKind::Operation(operator, ty, operands))
    }

    /// Operands of which some are names of variables, then a body that uses those.
    fn loop_operands<const N: usize>(&mut self, are_names: [bool; N]) -> Result<Vec<Expr>> {
        let (mut operands, mut names) = (Vec::new(), Vec::new());
        for is_name in are_names {
            let pos = self.pos;
            operands.push(if is_name {
                self.bound_variables += 1;
                names.push((pos, self.name()?, self.bound_variables));
                Expr { pos, kind: ExprKind::Bound(self.bound_variables) }
            } else {
                self.value()?
            });
            self.expect(",")?;
        }
        operands.push(self.scoped(|parser| {
            for (pos, name, number) in names {
                parser.bind(pos, name, Binding::Bound(number))?;
            }
            parser.value()
        })?);
        self.expect(")").map(|()| operands)
    }
}

/// Whether an expression is arithmetic on constants.
fn is_closed(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Constant(_) => true,
        ExprKind::Access(base, _) => is_closed(base),
        ExprKind::Element(list, index) => is_closed(list) && is_closed(index),
        ExprKind::Operation(_, _, operands) => operands.iter().all(is_closed),
        _ => false,
    }
}
