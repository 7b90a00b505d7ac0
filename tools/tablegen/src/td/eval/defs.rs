//! Statements, and the making of records.

use std::sync::Arc;

use foldhash::HashMap;

use super::{Evaluator, Frame, Variable};
use crate::error::{Error, Result};
use crate::td::ast::{Application, Check, Def, Expr, Item, Let, NAME, Statement, Template, Type};
use crate::td::records::{Origin, RecordData};
use crate::td::sources::Pos;
use crate::td::symbols::Symbol;
use crate::td::{RecordId, Value};

/// A record whose fields are not all known yet.
pub(super) struct OpenRecord<'a> {
    id: RecordId,
    /// What `NAME` is in its classes.
    name: Value,
    fields: Vec<Field<'a>>,
    positions: HashMap<Symbol, usize>,
    checks: Vec<(&'a Check, Frame)>,
}

struct Field<'a> {
    name: Symbol,
    ty: &'a Arc<Type>,
    is_loose: bool,
    definition: Option<(&'a Expr, Frame)>,
    /// The `let`s of some of its bits, in order.
    patches: Vec<(&'a [usize], &'a Expr, Frame)>,
    is_being_evaluated: bool,
    value: Option<Value>,
}

/// The enclosing `defm`s, the innermost last. Each adds its items to the records.
type Defms<'a> = Vec<(&'a Def, Frame)>;

impl<'a> Evaluator<'a> {
    pub fn run_top_level(&mut self, statement: &'a Statement) -> Result {
        self.run(std::slice::from_ref(statement), 0, &mut Vec::new())
    }

    fn run(&mut self, statements: &'a [Statement], frame: Frame, defms: &mut Defms<'a>) -> Result {
        for statement in statements {
            match statement {
                Statement::Def(def) => self.def(def, frame, defms)?,
                Statement::Defm(defm, multiclasses) => {
                    let name = Value::string(self.name_of(defm, frame)?);
                    defms.push((defm, frame));
                    for multiclass in multiclasses {
                        self.expand(multiclass, name.clone(), frame, defms)?;
                    }
                    defms.pop();
                }
                Statement::Inherit(parent) => {
                    let name = self.local(frame + NAME)?;
                    self.expand(parent, name, frame, defms)?;
                }
                Statement::Defvar(slot, value) => {
                    self.charge(value.pos, 1)?;
                    self.slots[frame + slot] = Variable::Lazy(value, frame, None);
                }
                Statement::Foreach(slot, list, body) => {
                    let values = self.eval(list, frame)?;
                    let values =
                        values.as_int().map_or(values, |n| Value::list(vec![Value::Int(n)]));
                    for value in self.items(list.pos, &values)? {
                        self.slots[frame + slot] = Variable::Known(value.clone());
                        self.deeper(list.pos, |this| this.run(body, frame, defms))?;
                    }
                }
                Statement::If(condition, then, otherwise) => {
                    let value = self.eval(condition, frame)?;
                    let body =
                        if self.number(condition.pos, &value)? != 0 { then } else { otherwise };
                    self.deeper(condition.pos, |this| this.run(body, frame, defms))?;
                }
                Statement::Check(check) => self.check(check, frame)?,
            }
        }
        Ok(())
    }

    fn expand(
        &mut self,
        call: &'a Application,
        name: Value,
        caller: Frame,
        defms: &mut Defms<'a>,
    ) -> Result {
        let multiclass = &self.templates.multiclasses[&call.name];
        let frame = self.enter(multiclass, name, call, caller)?;
        let done = self.deeper(call.pos, |this| this.run(&multiclass.body, frame, defms));
        self.slots.truncate(frame);
        done.map_err(|error| self.within(error, call.pos, "the multiclass", call.name))
    }

    fn within(&self, error: Error, pos: Pos, what: &str, name: Symbol) -> Error {
        error.with_note(
            self.state.records.sources.place(pos),
            format!("in {what} `{}`", self.text(name)),
        )
    }

    /// Makes a frame whose arguments are evaluated when they are needed.
    fn enter<T>(
        &mut self,
        template: &'a Template<T>,
        name: Value,
        call: &'a Application,
        caller: Frame,
    ) -> Result<Frame> {
        self.charge(call.pos, template.slots as u64)?;
        let frame = self.slots.len();
        self.slots.push(Variable::Known(name));
        for (index, parameter) in template.parameters.iter().enumerate() {
            // The class may have been only declared when the arguments were read.
            let given = call.arguments.get(index).and_then(Option::as_ref);
            self.slots.push(match (given, &parameter.default) {
                (Some(value), _) => Variable::Lazy(value, caller, Some(&parameter.ty)),
                (None, Some(value)) => Variable::Lazy(value, frame, Some(&parameter.ty)),
                (None, None) => Variable::Known(Value::Unset),
            });
        }
        self.slots
            .resize(self.slots.len().max(frame + template.slots), Variable::Known(Value::Unset));
        Ok(frame)
    }

    fn anonymous_name(&mut self) -> String {
        loop {
            let name = format!("anonymous_{}", self.state.anonymous);
            self.state.anonymous += 1;
            if self.state.records.get(&name).is_none() {
                return name;
            }
        }
    }

    fn name_of(&mut self, def: &'a Def, frame: Frame) -> Result<String> {
        let prefix = if def.is_prefixed { self.local(frame + NAME)? } else { Value::string("") };
        let name = match &def.name {
            Some(name) => self.eval(name, frame)?,
            None => Value::string(self.anonymous_name()),
        };
        let name = self.spelling(def.pos, &prefix)? + &self.spelling(def.pos, &name)?;
        self.charge(def.pos, name.len() as u64 / 16).map(|()| name)
    }

    fn def(&mut self, def: &'a Def, frame: Frame, defms: &Defms<'a>) -> Result {
        let (name, origin) = match def.name {
            Some(_) => (self.name_of(def, frame)?, Origin::Def),
            None => (self.anonymous_name(), Origin::AnonymousDef),
        };
        let id = self.define(def.pos, &name, origin, |this| {
            this.apply(&def.items, frame)?;
            defms.iter().rev().try_for_each(|(defm, frame)| this.apply(&defm.items, *frame))
        });
        let name = self.state.records.symbols.intern(&name);
        id.map(drop).map_err(|error| match error.place() {
            Some(place) if place.offset == def.pos.offset as usize => error,
            _ => self.within(error, def.pos, "the record", name),
        })
    }

    /// `Class<..>` as a value.
    pub(super) fn instance(&mut self, call: &'a Application, caller: Frame) -> Result<Value> {
        let class = &self.templates.classes[&call.name];
        let mut arguments = Vec::with_capacity(call.arguments.len());
        for (given, parameter) in call.arguments.iter().zip(&class.parameters) {
            let Some(given) = given else {
                arguments.push(None);
                continue;
            };
            let value = self.eval(given, caller)?;
            if value == Value::Unresolved {
                return Ok(value);
            }
            self.charge(given.pos, value.size().elements / 4)?;
            arguments.push(Some(self.convert(given.pos, value, &parameter.ty)?));
        }
        let key = (call.name, arguments);
        if let Some(id) = self.state.instances.get(&key) {
            return Ok(Value::Record(*id));
        }
        let name = self.anonymous_name();
        let id = self.define(call.pos, &name, Origin::Instance, |this| {
            let frame = this.enter(class, Value::Unresolved, call, caller)?;
            for (slot, value) in this.slots[frame + NAME + 1..].iter_mut().zip(&key.1) {
                value.iter().for_each(|value| *slot = Variable::Known(value.clone()));
            }
            this.derive(call, frame)
        });
        let id = id.map_err(|error| self.within(error, call.pos, "an instance of", call.name))?;
        self.state.instances.insert(key, id);
        Ok(Value::Record(id))
    }

    /// Makes a record of the fields that `fill` gives to it.
    fn define(
        &mut self,
        pos: Pos,
        name: &str,
        origin: Origin,
        fill: impl FnOnce(&mut Self) -> Result,
    ) -> Result<RecordId> {
        self.charge(pos, 16)?;
        let records = &mut self.state.records;
        let (symbol, id) = (records.symbols.intern(name), RecordId(records.data.len() as u32));
        if records.by_name.insert(symbol, id).is_some() {
            return Err(self.error(pos, format!("`{name}` is already defined")));
        }
        records.data.push(RecordData {
            name: symbol,
            pos,
            origin,
            classes: Vec::new(),
            fields: None,
        });
        let is_def = origin != Origin::Instance;
        let name = if is_def { Value::string(name) } else { Value::Unresolved };
        let (fields, positions, checks) = Default::default();
        self.open_records.push(OpenRecord { id, name, fields, positions, checks });
        let slots = self.slots.len();
        fill(self)?;

        let mut fields = Vec::with_capacity(self.open_record().fields.len());
        for index in 0..self.open_record().fields.len() {
            let value = self.force(pos, index)?;
            let Field { name, ty, is_loose, .. } = self.open_record().fields[index];
            if is_def && !is_loose && value == Value::Unresolved {
                let message =
                    format!("the field `{}` depends on a value that is unset", self.text(name));
                return Err(self.error(pos, message));
            }
            fields.push((name, ty.clone(), value));
        }
        fields.sort_unstable_by_key(|field| field.0);
        self.state.records.data[id.0 as usize].fields = Some(fields);
        for (check, frame) in std::mem::take(&mut self.open_record().checks) {
            self.check(check, frame)?;
        }
        self.open_records.pop();
        self.slots.truncate(slots);
        Ok(id)
    }

    fn open_record(&mut self) -> &mut OpenRecord<'a> {
        self.open_records.last_mut().expect("xrcf bug: a field is used outside a record")
    }

    fn derive(&mut self, call: &'a Application, frame: Frame) -> Result {
        let class = &self.templates.classes[&call.name];
        self.deeper(call.pos, |this| this.apply(&class.body, frame))?;
        let id = self.open_record().id;
        let classes = &mut self.state.records.data[id.0 as usize].classes;
        if !classes.contains(&call.name) {
            classes.push(call.name);
        }
        let steps = classes.len() as u64 / 16;
        self.charge(call.pos, steps)
    }

    fn apply(&mut self, items: &'a [Item], frame: Frame) -> Result {
        self.state.steps += 2 * items.len() as u64;
        for item in items {
            match item {
                Item::Inherit(call) => {
                    let (class, name) =
                        (&self.templates.classes[&call.name], self.open_record().name.clone());
                    let frame = self.enter(class, name, call, frame)?;
                    self.derive(call, frame)?;
                }
                Item::Declare { name, ty, value, is_loose } => {
                    let OpenRecord { fields, positions, .. } = self.open_record();
                    let index = *positions.entry(*name).or_insert(fields.len());
                    // A field that is declared again keeps its first type.
                    let field = Field {
                        name: *name,
                        ty: fields.get(index).map_or(ty, |first| first.ty),
                        is_loose: *is_loose,
                        definition: value.as_ref().map(|value| (value, frame)),
                        patches: Vec::new(),
                        is_being_evaluated: false,
                        value: None,
                    };
                    if index < fields.len() { fields[index] = field } else { fields.push(field) }
                }
                Item::Let(assignment) => {
                    let Let { pos, name, bits, value } = &**assignment;
                    let index = self.position(*pos, *name)?;
                    let field = &mut self.open_record().fields[index];
                    match (bits, &**field.ty) {
                        (None, _) => {
                            (field.definition, field.patches) = (Some((value, frame)), Vec::new())
                        }
                        (Some(bits), Type::Bits(width)) if bits.iter().all(|bit| bit < width) => {
                            field.patches.push((bits, value, frame));
                        }
                        _ => {
                            return Err(self
                                .error(*pos, format!("`{}` lacks these bits", self.text(*name))));
                        }
                    }
                }
                Item::Defvar(slot, value) => {
                    self.slots[frame + slot] = Variable::Lazy(value, frame, None)
                }
                Item::Check(check) => self.open_record().checks.push((check, frame)),
            }
        }
        Ok(())
    }

    fn position(&mut self, pos: Pos, name: Symbol) -> Result<usize> {
        let index = self.open_record().positions.get(&name).copied();
        index.ok_or_else(|| {
            self.error(pos, format!("there is no field `{}` to set", self.text(name)))
        })
    }

    pub(super) fn own_field(&mut self, pos: Pos, name: Symbol) -> Result<Value> {
        let index = self.position(pos, name)?;
        self.force(pos, index)
    }

    pub(super) fn own_bit(&mut self, pos: Pos, name: Symbol, bit: usize) -> Result<Option<bool>> {
        let index = self.position(pos, name)?;
        let field = &self.open_record().fields[index];
        let (true, &Type::Bits(width)) = (field.is_being_evaluated, &**field.ty) else {
            let value = self.force(pos, index)?;
            return self.bit(pos, &value, bit);
        };
        let patch = field.patches.iter().rev().find_map(|&(bits, value, frame)| {
            Some((value, frame, bits.len(), bits.iter().rev().position(|it| *it == bit)?))
        });
        let whole = field.definition.map(|(value, frame)| (value, frame, width, bit));
        let Some((expr, frame, width, bit)) = patch.or(whole) else { return Ok(None) };
        let value = self.eval(expr, frame)?;
        self.charge(pos, width as u64)?;
        self.bit(pos, &Value::Bits(self.bits(expr.pos, &value, width)?), bit)
    }

    fn force(&mut self, pos: Pos, index: usize) -> Result<Value> {
        let field = &mut self.open_record().fields[index];
        if let Some(value) = &field.value {
            return Ok(value.clone());
        }
        let (name, ty, definition, patches) =
            (field.name, field.ty, field.definition, field.patches.clone());
        if std::mem::replace(&mut field.is_being_evaluated, true) {
            return Err(
                self.error(pos, format!("the field `{}` depends on itself", self.text(name)))
            );
        }
        let mut value = match definition {
            Some((expr, frame)) => {
                self.eval(expr, frame).and_then(|it| self.convert(expr.pos, it, ty))?
            }
            None => self.convert(pos, Value::Unset, ty)?,
        };
        if let (Value::Bits(bits), false) = (&value, patches.is_empty()) {
            let mut bits = bits.to_vec();
            for (positions, expr, frame) in patches {
                let patch = self.eval(expr, frame)?;
                let patch = self.bits(expr.pos, &patch, positions.len())?;
                self.charge(expr.pos, positions.len() as u64)?;
                positions
                    .iter()
                    .rev()
                    .zip(&*patch)
                    .for_each(|(position, bit)| bits[*position] = *bit);
            }
            value = Value::Bits(bits.into());
        }
        self.open_record().fields[index].value = Some(value.clone());
        Ok(value)
    }

    fn check(&mut self, check: &'a Check, frame: Frame) -> Result {
        let message = |this: &mut Self, expr: &'a Expr| {
            let value = this.eval(expr, frame)?;
            this.charge(expr.pos, value.size().elements)?;
            Ok(value.as_str().map_or_else(|| this.repr(&value), str::to_owned))
        };
        match check {
            Check::Dump(value) => {
                message(self, value).map(|text| self.state.records.dumps.push(text))
            }
            Check::Assert(condition, explanation) => {
                let value = self.eval(condition, frame)?;
                if self.number(condition.pos, &value)? != 0 {
                    return Ok(());
                }
                let explanation = message(self, explanation)?;
                Err(self.error(condition.pos, format!("assertion failed: {explanation}")))
            }
        }
    }
}
