//! The operators that start with `!`.

use std::cmp::Ordering;
use std::sync::Arc;

use foldhash::HashSet;
use regex_lite::Regex;

use super::{Evaluator, Frame};
use crate::error::Result;
use crate::td::ast::Operator::{self, *};
use crate::td::ast::{Expr, ExprKind, Type};
use crate::td::sources::Pos;
use crate::td::{Argument, Value};

fn truth(holds: bool) -> Value {
    Value::Int(holds.into())
}

impl<'a> Evaluator<'a> {
    pub(super) fn operation(
        &mut self,
        pos: Pos,
        operator: Operator,
        ty: Option<&Type>,
        operands: &'a [Expr],
        frame: Frame,
    ) -> Result<Value> {
        match operator {
            If | Cond => return self.choose(pos, operands, frame),
            Foreach | Filter | Foldl => return self.repeat(pos, operator, operands, frame),
            _ => {}
        }
        let values = self.eval_all(operands, frame)?;
        let takes_unset = |index: usize| match operator {
            Initialized | Repr | Cast | Subst => true,
            ListSplat => index == 0,
            Dag | SetDagOpName => index > 0,
            SetDagArg | SetDagName => index == 2,
            _ => false,
        };
        let is_unknown = |(index, value): (usize, &Value)| match value {
            Value::Unset => !takes_unset(index),
            value => *value == Value::Unresolved,
        };
        if values.iter().enumerate().any(is_unknown) {
            return Ok(Value::Unresolved);
        }
        // These only look at a part of an operand, and make nothing new.
        if !matches!(operator, Head | Size | Empty | GetDagOp | Initialized) {
            self.charge(pos, values.iter().map(|value| value.size().elements).sum::<u64>() / 4)?;
        }
        let value = match (operator, ty) {
            (Add | Sub | Mul | Div | And | Or | Xor | Shl | Sra | Srl | Not | LogTwo, _) => {
                Value::Int(self.arithmetic(pos, operator, &values)?)
            }
            (Eq | Ne | Lt | Le | Gt | Ge, _) => {
                truth(self.compare(pos, operator, &values[0], &values[1])?)
            }
            (Cast | Isa | Exists | Instances, Some(ty)) => {
                self.on_type(pos, operator, ty, &values)?
            }
            (
                StrConcat | Interleave | Substr | Find | ToLower | ToUpper | Match | Subst | Repr,
                _,
            ) => self.on_strings(pos, operator, &values)?,
            (
                Head | Tail | Size | Empty | ListConcat | ListFlatten | ListRemove | ListSplat
                | Range,
                _,
            ) => self.on_lists(pos, operator, &values)?,
            (Initialized, _) => truth(values[0] != Value::Unset),
            _ => self.on_dags(pos, operator, ty, &values)?,
        };
        self.admit(pos, value)
    }

    /// `!if` and `!cond`, which evaluate only the value that they choose.
    fn choose(&mut self, pos: Pos, operands: &'a [Expr], frame: Frame) -> Result<Value> {
        for case in operands.chunks(2) {
            let value = self.eval(&case[0], frame)?;
            match case {
                [_] => return Ok(value),
                _ if value.is_unknown() => return Ok(Value::Unresolved),
                _ if self.number(case[0].pos, &value)? != 0 => return self.eval(&case[1], frame),
                _ => {}
            }
        }
        Err(self.error(pos, "no condition of this `!cond` holds"))
    }

    fn eval_with(
        &mut self,
        variables: &[(&Expr, &Value)],
        body: &'a Expr,
        frame: Frame,
    ) -> Result<Value> {
        let outer = self.bound.len();
        for (variable, value) in variables {
            if let ExprKind::Bound(number) = variable.kind {
                self.bound.push((number, (*value).clone()));
            }
        }
        let result = self.eval(body, frame);
        self.bound.truncate(outer);
        result
    }

    fn repeat(
        &mut self,
        pos: Pos,
        operator: Operator,
        operands: &'a [Expr],
        frame: Frame,
    ) -> Result<Value> {
        let (sequence, body) = (self.eval(&operands[1], frame)?, &operands[operands.len() - 1]);
        if sequence.is_unknown() {
            return Ok(Value::Unresolved);
        }
        if let (Foreach, Value::Dag(_)) = (operator, &sequence) {
            return self.map_dag(&operands[0], &sequence, body, frame);
        }
        let items = self.items(operands[1].pos, &sequence)?;
        if let [start, _, total, variable, _] = operands {
            return items.iter().try_fold(self.eval(start, frame)?, |so_far, item| {
                self.eval_with(&[(total, &so_far), (variable, item)], body, frame)
            });
        }
        let mut results = Vec::new();
        for item in items {
            match self.eval_with(&[(&operands[0], item)], body, frame)? {
                result if operator == Foreach => results.push(result),
                result if result.is_unknown() => return Ok(Value::Unresolved),
                result if self.number(body.pos, &result)? != 0 => results.push(item.clone()),
                _ => {}
            }
        }
        self.admit(pos, Value::list(results))
    }

    fn map_dag(
        &mut self,
        variable: &Expr,
        value: &Value,
        body: &'a Expr,
        frame: Frame,
    ) -> Result<Value> {
        let Value::Dag(dag) = value else {
            return self.eval_with(&[(variable, value)], body, frame);
        };
        let mut parts = Vec::new();
        for part in [&dag.operator].into_iter().chain(&dag.arguments) {
            let value =
                self.deeper(body.pos, |this| this.map_dag(variable, &part.value, body, frame))?;
            parts.push(Argument { value, name: part.name.clone() });
        }
        self.admit(body.pos, Value::dag(parts.remove(0), parts))
    }

    fn arithmetic(&self, pos: Pos, operator: Operator, values: &[Value]) -> Result<i64> {
        let first = self.number(pos, &values[0])?;
        let undefined =
            || self.error(pos, format!("`!{}` is not defined for these numbers", operator.name()));
        match operator {
            Not => return Ok((first == 0).into()),
            LogTwo => return first.checked_ilog2().map(i64::from).ok_or_else(undefined),
            _ => {}
        }
        values[1..].iter().try_fold(first, |left, right| {
            let right = self.number(pos, right)?;
            let shift = u32::try_from(right).ok();
            let result = match operator {
                Add => Some(left.wrapping_add(right)),
                Sub => Some(left.wrapping_sub(right)),
                Mul => Some(left.wrapping_mul(right)),
                Div => left.checked_div(right),
                And => Some(left & right),
                Or => Some(left | right),
                Xor => Some(left ^ right),
                Shl => shift.and_then(|shift| left.checked_shl(shift)),
                Sra => shift.and_then(|shift| left.checked_shr(shift)),
                _ => shift
                    .and_then(|shift| left.cast_unsigned().checked_shr(shift))
                    .map(u64::cast_signed),
            };
            result.ok_or_else(undefined)
        })
    }

    fn compare(&self, pos: Pos, operator: Operator, left: &Value, right: &Value) -> Result<bool> {
        let order = match (left, right) {
            (Value::String(left), _) => (**left).cmp(self.string(pos, right)?),
            (Value::Record(left), Value::Record(right)) if matches!(operator, Eq | Ne) => {
                left.cmp(right)
            }
            _ => self.number(pos, left)?.cmp(&self.number(pos, right)?),
        };
        Ok(match order {
            Ordering::Less => matches!(operator, Ne | Lt | Le),
            Ordering::Equal => matches!(operator, Eq | Le | Ge),
            Ordering::Greater => matches!(operator, Ne | Gt | Ge),
        })
    }

    /// Compiles a pattern that is to search so many bytes.
    fn regex(&mut self, pos: Pos, pattern: &Value, bytes: usize) -> Result<Regex> {
        let pattern = self.string(pos, pattern)?;
        self.charge(pos, (pattern.len() as u64 + 1).saturating_mul(bytes as u64 / 16 + 8))?;
        let regex = regex_lite::RegexBuilder::new(pattern).size_limit(64 << 10).build();
        regex.map_err(|error| self.error(pos, format!("this is no regular expression: {error}")))
    }

    fn on_type(
        &mut self,
        pos: Pos,
        operator: Operator,
        ty: &Type,
        values: &[Value],
    ) -> Result<Value> {
        match (operator, values, ty) {
            (Instances, ..) => {
                let count = self.state.records.data.len();
                let regex =
                    self.regex(pos, values.first().unwrap_or(&Value::string("")), count * 16)?;
                let done =
                    self.state.records.iter().filter(|record| record.data().fields.is_some());
                let mut found: Vec<_> = done
                    .filter(|it| {
                        self.is_a(&Value::Record(it.id()), ty) && regex.is_match(it.name())
                    })
                    .collect();
                found.sort_by_key(|record| record.name());
                Ok(Value::list(found.iter().map(|record| Value::Record(record.id())).collect()))
            }
            (Exists, ..) => {
                let record = self.state.records.get(self.string(pos, &values[0])?);
                Ok(truth(record.is_some_and(|record| self.is_a(&Value::Record(record.id()), ty))))
            }
            (Isa, ..) => Ok(truth(self.is_a(&values[0], ty))),
            (_, [Value::Unset], _) => Ok(Value::Unset),
            (_, [value], Type::String) => self.spelling(pos, value).map(Value::string),
            (_, [Value::String(name)], Type::Class(_)) => {
                self.convert(pos, self.record_named(pos, name)?, ty)
            }
            // A cast that cannot be done is an error only where its result is used.
            (_, [record @ Value::Record(_)], _) if !self.is_a(record, ty) => Ok(Value::Unresolved),
            _ => self.convert(pos, values[0].clone(), ty),
        }
    }

    pub(super) fn repr(&self, value: &Value) -> String {
        let records = &self.state.records;
        records
            .resolve(value)
            .map_or_else(|| records.show(value), |record| records.show_record(record))
    }

    fn on_strings(&mut self, pos: Pos, operator: Operator, values: &[Value]) -> Result<Value> {
        match (operator, values) {
            (Repr, [value]) => {
                let fields =
                    self.state.records.resolve(value).into_iter().flat_map(|it| it.fields());
                self.charge(pos, fields.map(|(_, value)| value.size().elements).sum())?;
                return Ok(Value::string(self.repr(value)));
            }
            (Interleave, [list, separator]) => {
                let (items, separator) = (self.items(pos, list)?, self.string(pos, separator)?);
                if items.iter().any(Value::is_unknown) {
                    return Ok(Value::Unresolved);
                }
                self.charge(pos, (items.len() as u64).saturating_mul(separator.len() as u64) / 16)?;
                let texts: Result<Vec<_>> =
                    items.iter().map(|item| self.spelling(pos, item)).collect();
                return Ok(Value::string(texts?.join(separator)));
            }
            (Subst, [Value::String(from), Value::String(to), Value::String(text)]) => {
                if from.is_empty() {
                    return Err(self.error(pos, "`!subst` cannot replace the empty string"));
                }
                self.charge(
                    pos,
                    (text.matches(&**from).count() as u64).saturating_mul(to.len() as u64) / 16,
                )?;
                return Ok(Value::string(text.replace(&**from, to)));
            }
            (Subst, [Value::String(_), _, Value::Unset]) => return Ok(Value::Unresolved),
            (Subst, [from, to, value]) => return Ok(if value == from { to } else { value }.clone()),
            _ => {}
        }
        let text = self.string(pos, &values[0])?;
        Ok(match operator {
            ToLower => Value::string(text.to_ascii_lowercase()),
            ToUpper => Value::string(text.to_ascii_uppercase()),
            Match => truth(self.regex(pos, &values[1], text.len())?.is_match(text)),
            Substr => {
                let rest = &text.as_bytes()[self.index(pos, &values[1], text.len() + 1)?..];
                let length =
                    values.get(2).map_or(Ok(rest.len()), |it| self.index(pos, it, usize::MAX))?;
                Value::string(String::from_utf8_lossy(&rest[..length.min(rest.len())]))
            }
            Find => {
                let start =
                    values.get(2).map_or(Ok(0), |start| self.index(pos, start, text.len() + 1))?;
                let start = text.ceil_char_boundary(start);
                let found = text[start..].find(self.string(pos, &values[1])?);
                Value::Int(found.map_or(-1, |offset| (start + offset) as i64))
            }
            _ => Value::string(
                values.iter().map(|it| self.string(pos, it)).collect::<Result<String>>()?,
            ),
        })
    }

    fn on_lists(&mut self, pos: Pos, operator: Operator, values: &[Value]) -> Result<Value> {
        let items = match (operator, &values[0]) {
            (Size | Empty, value) => {
                let size = match value {
                    Value::String(text) => text.len(),
                    Value::Dag(dag) => dag.arguments.len(),
                    list => self.items(pos, list)?.len(),
                };
                return Ok(if operator == Size {
                    Value::Int(size as i64)
                } else {
                    truth(size == 0)
                });
            }
            (Range, _) => return self.range(pos, values),
            (ListSplat, value) => {
                let count = self.index(pos, &values[1], usize::MAX)?;
                self.charge(pos, count as u64)?;
                return Ok(Value::list(vec![value.clone(); count]));
            }
            (_, list) => self.items(pos, list)?,
        };
        Ok(Value::list(match (operator, items) {
            (Head | Tail, []) => {
                return Err(self.error(pos, format!("an empty list has no `!{}`", operator.name())));
            }
            (Head, [head, ..]) => return Ok(head.clone()),
            (Tail, [_, tail @ ..]) => tail.to_vec(),
            (ListFlatten, _) => {
                let lists =
                    items.iter().map(|item| item.as_list().unwrap_or(std::slice::from_ref(item)));
                lists.flatten().cloned().collect()
            }
            (ListRemove, _) => {
                // As for `!eq`, bits are equal to their number.
                let key = |item: &Value| item.as_int().map_or_else(|| item.clone(), Value::Int);
                let removed: HashSet<Value> =
                    self.items(pos, &values[1])?.iter().map(key).collect();
                items.iter().filter(|item| !removed.contains(&key(item))).cloned().collect()
            }
            _ => values
                .iter()
                .map(|list| self.items(pos, list))
                .collect::<Result<Vec<_>>>()?
                .concat(),
        }))
    }

    fn range(&mut self, pos: Pos, values: &[Value]) -> Result<Value> {
        let number =
            |index: usize| values.get(index).map_or(Ok(1), |value| self.number(pos, value));
        let (start, end, step) = match values {
            [Value::List(list)] => (0, list.len() as i64, 1),
            [_] => (0, number(0)?, 1),
            _ => (number(0)?, number(1)?, number(2)?),
        };
        if step == 0 {
            return Err(self.error(pos, "the step of `!range` cannot be zero"));
        }
        let is_forward = (start < end) == (step > 0);
        let count = if is_forward { start.abs_diff(end).div_ceil(step.unsigned_abs()) } else { 0 };
        self.charge(pos, count)?;
        let numbers = (0..count as i64).map(|index| start.wrapping_add(index.wrapping_mul(step)));
        Ok(Value::list(numbers.map(Value::Int).collect()))
    }

    fn dag_name(&self, pos: Pos, name: &Value) -> Result<Option<Arc<str>>> {
        if name.is_unknown() {
            Ok(None)
        } else {
            self.string(pos, name).map(|name| Some(name.into()))
        }
    }

    /// `!dag`, either of whose lists can be unset.
    fn new_dag(&self, pos: Pos, operator: &Value, values: &Value, names: &Value) -> Result<Value> {
        let list = |value| {
            if value == &Value::Unset { Ok(None) } else { self.items(pos, value).map(Some) }
        };
        let (values, names) = (list(values)?, list(names)?);
        let length = values.or(names).map_or(0, <[Value]>::len);
        if names.is_some_and(|names| names.len() != length) {
            return Err(self.error(pos, "`!dag` needs as many names as arguments"));
        }
        let arguments = (0..length).map(|index| {
            let value = values.map_or(Value::Unset, |values| values[index].clone());
            Ok(Argument {
                value,
                name: names.map_or(Ok(None), |names| self.dag_name(pos, &names[index]))?,
            })
        });
        Ok(Value::dag(
            Argument { value: operator.clone(), name: None },
            arguments.collect::<Result<_>>()?,
        ))
    }

    fn on_dags(
        &self,
        pos: Pos,
        operator: Operator,
        ty: Option<&Type>,
        values: &[Value],
    ) -> Result<Value> {
        if operator == Dag {
            return self.new_dag(pos, &values[0], &values[1], &values[2]);
        }
        let dag = self.dag(pos, &values[0])?;
        let index = || match &values[1] {
            Value::String(name) => {
                let found = dag.arguments.iter().position(|it| it.name.as_ref() == Some(name));
                found.ok_or_else(|| self.error(pos, format!("the dag has no argument `${name}`")))
            }
            index => self.index(pos, index, dag.arguments.len()),
        };
        let name_of =
            |argument: &Argument| argument.name.clone().map_or(Value::Unset, Value::String);
        let fits = |value: &Value| ty.is_none_or(|ty| self.is_a(value, ty));
        match operator {
            GetDagOp if fits(&dag.operator.value) => return Ok(dag.operator.value.clone()),
            GetDagOp => {
                return Err(self.mismatch(pos, "an operator of this type", &dag.operator.value));
            }
            GetDagOpName => return Ok(name_of(&dag.operator)),
            GetDagName => return Ok(name_of(&dag.arguments[index()?])),
            GetDagArg => {
                return Ok(Some(dag.arguments[index()?].value.clone())
                    .filter(fits)
                    .unwrap_or(Value::Unset));
            }
            _ => {}
        }
        let (mut head, mut arguments) = (dag.operator.clone(), dag.arguments.clone());
        match operator {
            SetDagOp => head = Argument { value: values[1].clone(), name: None },
            SetDagOpName => head.name = self.dag_name(pos, &values[1])?,
            SetDagArg => arguments[index()?].value = values[2].clone(),
            SetDagName => arguments[index()?].name = self.dag_name(pos, &values[2])?,
            _ => {
                for value in &values[1..] {
                    let next = self.dag(pos, value)?;
                    match (&head.value, &next.operator.value) {
                        (Value::Unset, value) => head.value = value.clone(),
                        (first, value) if first == value || *value == Value::Unset => {}
                        _ => {
                            return Err(
                                self.error(pos, "the dags of `!con` have different operators")
                            );
                        }
                    }
                    head.name = head.name.or_else(|| next.operator.name.clone());
                    arguments.extend_from_slice(&next.arguments);
                }
            }
        }
        Ok(Value::dag(head, arguments))
    }
}
