//! Checks the types of values, and converts between them.

use std::sync::Arc;

use super::Evaluator;
use crate::error::Result;
use crate::td::ast::Type;
use crate::td::sources::Pos;
use crate::td::{Dag, Value};

impl Evaluator<'_> {
    /// `value` as a field or parameter of type `ty` holds it.
    pub fn convert(&mut self, pos: Pos, value: Value, ty: &Type) -> Result<Value> {
        if let Value::List(_) = value {
            self.charge(pos, value.size().elements / 8)?;
        }
        if self.is_exactly(&value, ty) {
            return Ok(value);
        }
        if let (Value::List(items), Type::List(element)) = (&value, ty) {
            let items = items.iter().map(|item| self.convert(pos, item.clone(), element));
            return items.collect::<Result<_>>().map(Value::list);
        }
        let converted = match (ty, &value) {
            (Type::Bits(width), _) => {
                self.charge(pos, *width as u64 / 16)?;
                Some(Value::Bits(self.bits(pos, &value, *width)?))
            }
            (Type::Bit, Value::Bits(bits)) if bits.len() == 1 => {
                Some(bits[0].map_or(Value::Unset, |bit| Value::Int(bit.into())))
            }
            (Type::Int, Value::Bits(_)) => {
                Some(value.as_int().map_or(Value::Unresolved, Value::Int))
            }
            _ => None,
        };
        converted.ok_or_else(|| {
            let wanted = format!("a value of type `{}`", self.state.records.show_type(ty));
            self.mismatch(pos, &wanted, &value)
        })
    }

    fn is_exactly(&self, value: &Value, ty: &Type) -> bool {
        match (value, ty) {
            (Value::Bits(bits), Type::Bits(width)) => bits.len() == *width,
            (_, Type::Bits(_)) => false,
            (Value::Unset | Value::Unresolved, _)
            | (Value::Int(_), Type::Int)
            | (Value::Int(0 | 1), Type::Bit)
            | (Value::String(_), Type::String)
            | (Value::Dag(_), Type::Dag) => true,
            (Value::List(items), Type::List(element)) => {
                items.iter().all(|item| self.is_exactly(item, element))
            }
            (Value::Record(id), Type::Class(class)) => {
                self.state.records.record(*id).derives_from(*class)
            }
            _ => false,
        }
    }

    /// Whether `value` can be converted to `ty`.
    pub(super) fn is_a(&self, value: &Value, ty: &Type) -> bool {
        match (value, ty) {
            (Value::Int(_), Type::Bits(_)) | (Value::Bits(_), Type::Int) => true,
            (Value::Bits(bits), Type::Bit) => bits.len() == 1,
            _ => self.is_exactly(value, ty),
        }
    }

    pub(super) fn bits(
        &self,
        pos: Pos,
        value: &Value,
        width: usize,
    ) -> Result<Arc<[Option<bool>]>> {
        let fits =
            |number: i64| width >= 64 || number >> width == 0 || number >> (width.max(1) - 1) == -1;
        match value {
            Value::Bits(bits) if bits.len() == width => Ok(bits.clone()),
            Value::Unset | Value::Unresolved => Ok(vec![None; width].into()),
            Value::Int(number) if fits(*number) => {
                Ok((0..width).map(|bit| Some(bit < 64 && number >> bit & 1 == 1)).collect())
            }
            _ => Err(self.mismatch(pos, &format!("a value of type `bits<{width}>`"), value)),
        }
    }

    /// What `#` and `!cast<string>` make of a value.
    pub(super) fn spelling(&self, pos: Pos, value: &Value) -> Result<String> {
        match (value, value.as_int()) {
            (Value::String(text), _) => Ok(text.to_string()),
            (Value::Record(id), _) => Ok(self.state.records.record(*id).name().to_owned()),
            (_, Some(number)) => Ok(number.to_string()),
            _ => Err(self.mismatch(pos, "a string, a number or a record", value)),
        }
    }

    pub(super) fn number(&self, pos: Pos, value: &Value) -> Result<i64> {
        value.as_int().ok_or_else(|| self.mismatch(pos, "a number", value))
    }

    pub(super) fn string<'v>(&self, pos: Pos, value: &'v Value) -> Result<&'v str> {
        value.as_str().ok_or_else(|| self.mismatch(pos, "a string", value))
    }

    pub(super) fn items<'v>(&self, pos: Pos, value: &'v Value) -> Result<&'v [Value]> {
        value.as_list().ok_or_else(|| self.mismatch(pos, "a list", value))
    }

    pub(super) fn dag<'v>(&self, pos: Pos, value: &'v Value) -> Result<&'v Dag> {
        value.as_dag().ok_or_else(|| self.mismatch(pos, "a dag", value))
    }
}
