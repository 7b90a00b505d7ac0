//! Runs statements, and evaluates expressions.

mod convert;
mod defs;
mod operators;

use std::sync::Arc;

use foldhash::HashMap;

use self::defs::OpenRecord;
use super::ast::{Expr, ExprKind, Templates, Type};
use super::sources::Pos;
use super::symbols::Symbol;
use super::{Argument, MAX_DEPTH, MAX_NESTING, MAX_STEPS, RecordId, Records, Value};
use crate::error::{Error, Result};

/// What lasts from one statement to the next.
#[derive(Default)]
pub(super) struct State {
    pub records: Records,
    /// A class with the same arguments is the same record.
    instances: HashMap<(Symbol, Vec<Option<Value>>), RecordId>,
    anonymous: usize,
    steps: u64,
}

/// Where the slots of a class, a multiclass or a top-level statement start.
type Frame = usize;

#[derive(Clone)]
enum Variable<'a> {
    Known(Value),
    Lazy(&'a Expr, Frame, Option<&'a Type>),
}

pub(super) struct Evaluator<'a> {
    templates: &'a Templates,
    state: &'a mut State,
    slots: Vec<Variable<'a>>,
    /// The variables of the enclosing `!foreach`, `!filter` and `!foldl`.
    bound: Vec<(usize, Value)>,
    /// The records that are being defined, the innermost last.
    open_records: Vec<OpenRecord<'a>>,
    depth: usize,
}

/// The numbers from `first` to `last`, upwards or downwards.
pub(super) fn inclusive(first: usize, last: usize) -> impl Iterator<Item = usize> {
    (0..=first.abs_diff(last)).map(move |n| if first <= last { first + n } else { first - n })
}

impl<'a> Evaluator<'a> {
    pub fn new(templates: &'a Templates, state: &'a mut State, slots: usize) -> Self {
        let slots = vec![Variable::Known(Value::Unset); slots];
        Self { templates, state, slots, bound: Vec::new(), open_records: Vec::new(), depth: 0 }
    }

    pub fn constant(&mut self, expr: &'a Expr) -> Result<Value> {
        self.eval(expr, 0)
    }

    fn error(&self, pos: Pos, message: impl Into<String>) -> Error {
        self.state.records.sources.error(pos, message)
    }

    fn text(&self, symbol: Symbol) -> &Arc<str> {
        self.state.records.symbols.text(symbol)
    }

    fn mismatch(&self, pos: Pos, wanted: &str, found: &Value) -> Error {
        let found = self.state.records.show(found);
        let cut = found.floor_char_boundary(60);
        let more = if cut < found.len() { "..." } else { "" };
        self.error(pos, format!("expected {wanted}, found `{}{more}`", &found[..cut]))
    }

    pub fn charge(&mut self, pos: Pos, steps: u64) -> Result {
        self.state.steps = self.state.steps.saturating_add(steps);
        match self.state.steps > MAX_STEPS {
            true => Err(self.error(pos, format!("evaluation takes more than {MAX_STEPS} steps"))),
            false => Ok(()),
        }
    }

    /// Counts a new value against the limits.
    fn admit(&mut self, pos: Pos, value: Value) -> Result<Value> {
        if value.size().depth > MAX_NESTING {
            return Err(
                self.error(pos, format!("this value is nested more than {MAX_NESTING} deep"))
            );
        }
        self.charge(pos, value.size().elements).map(|()| value)
    }

    fn deeper<T>(&mut self, pos: Pos, step: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth == MAX_DEPTH {
            return Err(self.error(pos, format!("evaluation recurses more than {MAX_DEPTH} deep")));
        }
        self.charge(pos, 1)?;
        self.depth += 1;
        let result = step(self);
        self.depth -= 1;
        result
    }

    fn eval(&mut self, expr: &'a Expr, frame: Frame) -> Result<Value> {
        self.deeper(expr.pos, |this| this.eval_kind(expr, frame))
    }

    fn eval_all(&mut self, exprs: &'a [Expr], frame: Frame) -> Result<Vec<Value>> {
        exprs.iter().map(|expr| self.eval(expr, frame)).collect()
    }

    fn eval_kind(&mut self, expr: &'a Expr, frame: Frame) -> Result<Value> {
        let pos = expr.pos;
        let made = match &expr.kind {
            ExprKind::Constant(value) => return Ok(value.clone()),
            ExprKind::Word(word, _) => return Ok(Value::String(self.text(*word).clone())),
            ExprKind::Local(slot) => return self.local(frame + slot),
            ExprKind::Bound(number) => {
                let found = self.bound.iter().rev().find(|(bound, _)| bound == number);
                return Ok(found.expect("xrcf bug: a loop's variable is unbound").1.clone());
            }
            ExprKind::Field(name) => return self.own_field(pos, *name),
            ExprKind::Def(name) => return self.record_named(pos, &self.text(*name).clone()),
            ExprKind::Instance(application) => return self.instance(application, frame),
            ExprKind::Access(base, name) => {
                let base = self.eval(base, frame)?;
                return self.access(pos, &base, *name);
            }
            ExprKind::Operation(operator, ty, operands) => {
                return self.operation(pos, *operator, ty.as_deref(), operands, frame);
            }
            ExprKind::Element(list, index) => {
                let (list, index) = (self.eval(list, frame)?, self.eval(index, frame)?);
                return self.element(pos, &list, &index);
            }
            ExprKind::Paste(left, right) => {
                return self.paste(pos, left, right.as_deref(), frame, false);
            }
            ExprKind::Slice(list, ranges) => self.slice(pos, list, ranges, frame)?,
            ExprKind::BitSlice(base, positions) => self.bit_slice(pos, base, positions, frame)?,
            ExprKind::Bits(parts) => {
                let mut bits = Vec::new();
                for part in parts.iter().rev() {
                    let value = self.eval(part, frame)?;
                    let width = if let Value::Bits(bits) = &value { bits.len() } else { 1 };
                    bits.extend(self.bits(part.pos, &value, width)?.iter());
                    self.charge(pos, width as u64)?;
                }
                Value::Bits(bits.into())
            }
            ExprKind::List(items, ty) => {
                let mut values = self.eval_all(items, frame)?;
                for (value, ty) in values.iter_mut().zip(ty.iter().cycle()) {
                    *value = self.convert(pos, value.clone(), ty)?;
                }
                Value::list(values)
            }
            ExprKind::Dag(parts) => {
                let mut arguments = Vec::with_capacity(parts.len());
                for (value, name) in parts {
                    arguments
                        .push(Argument { value: self.eval(value, frame)?, name: name.clone() });
                }
                Value::dag(arguments.remove(0), arguments)
            }
        };
        self.admit(pos, made)
    }

    fn local(&mut self, slot: usize) -> Result<Value> {
        let (expr, frame, ty) = match &self.slots[slot] {
            Variable::Known(value) => return Ok(value.clone()),
            Variable::Lazy(expr, frame, ty) => (*expr, *frame, *ty),
        };
        let value = self.eval(expr, frame)?;
        let value = if let Some(ty) = ty { self.convert(expr.pos, value, ty)? } else { value };
        self.slots[slot] = Variable::Known(value.clone());
        Ok(value)
    }

    fn record_named(&self, pos: Pos, name: &str) -> Result<Value> {
        match self.state.records.get(name) {
            Some(record) => Ok(Value::Record(record.id())),
            None => Err(self.error(pos, format!("there is no record `{name}`"))),
        }
    }

    fn access(&self, pos: Pos, base: &Value, name: Symbol) -> Result<Value> {
        if base.is_unknown() {
            return Ok(Value::Unresolved);
        }
        let record = self.state.records.resolve(base);
        let record = record.ok_or_else(|| self.mismatch(pos, "a record before the dot", base))?;
        record.field(name).cloned().ok_or_else(|| {
            let (owner, field) = (record.name(), self.text(name));
            match record.data().fields {
                Some(_) => self.error(pos, format!("`{owner}` has no field `{field}`")),
                None => {
                    self.error(pos, format!("`{owner}.{field}` is read while `{owner}` is defined"))
                }
            }
        })
    }

    fn index(&self, pos: Pos, index: &Value, length: usize) -> Result<usize> {
        let number = index.as_int().and_then(|number| usize::try_from(number).ok());
        let wanted = || self.mismatch(pos, &format!("an index below {length}"), index);
        number.filter(|number| *number < length).ok_or_else(wanted)
    }

    fn element(&self, pos: Pos, list: &Value, index: &Value) -> Result<Value> {
        if list.is_unknown() || index.is_unknown() {
            return Ok(Value::Unresolved);
        }
        let items = self.items(pos, list)?;
        Ok(items[self.index(pos, index, items.len())?].clone())
    }

    fn slice(
        &mut self,
        pos: Pos,
        list: &'a Expr,
        ranges: &'a [(Expr, Option<Expr>)],
        frame: Frame,
    ) -> Result<Value> {
        let (list, mut picked) = (self.eval(list, frame)?, Vec::new());
        if list.is_unknown() {
            return Ok(Value::Unresolved);
        }
        let items = self.items(pos, &list)?;
        for (first, last) in ranges {
            let (before, first) = (picked.len(), self.eval(first, frame)?);
            let last = last.as_ref().map(|last| self.eval(last, frame)).transpose()?;
            if let (Value::List(indices), None) = (&first, &last) {
                for index in indices.iter() {
                    picked.push(self.element(pos, &list, index)?);
                }
            } else {
                let last = self.index(pos, last.as_ref().unwrap_or(&first), items.len())?;
                let first = self.index(pos, &first, items.len())?;
                picked.extend(inclusive(first, last).map(|index| items[index].clone()));
            }
            self.charge(pos, (picked.len() - before) as u64)?;
        }
        Ok(Value::list(picked))
    }

    fn bit_slice(
        &mut self,
        pos: Pos,
        base: &'a Expr,
        positions: &[usize],
        frame: Frame,
    ) -> Result<Value> {
        let mut picked = Vec::new();
        if let ExprKind::Field(name) = base.kind {
            // Some bits of a field may be set from others of it.
            for position in positions.iter().rev() {
                picked.push(self.own_bit(pos, name, *position)?);
            }
        } else {
            let value = self.eval(base, frame)?;
            for position in positions.iter().rev() {
                picked.push(self.bit(pos, &value, *position)?);
            }
        }
        Ok(Value::Bits(picked.into()))
    }

    fn bit(&self, pos: Pos, value: &Value, position: usize) -> Result<Option<bool>> {
        match value {
            Value::Unset | Value::Unresolved => Ok(None),
            Value::Int(number) if position < 64 => Ok(Some(number >> position & 1 == 1)),
            Value::Bits(bits) if position < bits.len() => Ok(bits[position]),
            _ => Err(self.mismatch(pos, &format!("a value with a bit {position}"), value)),
        }
    }

    /// `left # right`. After a list, an identifier is a value; after anything else it is text.
    fn paste(
        &mut self,
        pos: Pos,
        left: &'a Expr,
        right: Option<&'a Expr>,
        frame: Frame,
        follows_list: bool,
    ) -> Result<Value> {
        let left =
            if follows_list { self.pasted_list(left, frame)? } else { self.eval(left, frame)? };
        let right = match (right, &left) {
            (Some(right), Value::List(_)) => self.pasted_list(right, frame)?,
            (Some(right), _) => self.eval(right, frame)?,
            (None, Value::List(_)) => return Ok(left),
            (None, _) => Value::string(""),
        };
        let joined = match &left {
            _ if left.is_unknown() || right.is_unknown() => Value::Unresolved,
            Value::List(items) => Value::list([items, self.items(pos, &right)?].concat()),
            _ => Value::string(self.spelling(pos, &left)? + &self.spelling(pos, &right)?),
        };
        self.admit(pos, joined)
    }

    fn pasted_list(&mut self, expr: &'a Expr, frame: Frame) -> Result<Value> {
        match &expr.kind {
            ExprKind::Word(_, Some(global)) => Ok(global.clone()),
            ExprKind::Paste(left, right) => self
                .deeper(expr.pos, |this| this.paste(expr.pos, left, right.as_deref(), frame, true)),
            _ => self.eval(expr, frame),
        }
    }
}
