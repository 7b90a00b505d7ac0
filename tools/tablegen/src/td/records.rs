//! What evaluation leaves: records, and the means to read them.

use std::fmt::{self, Write};
use std::path::Path;
use std::sync::Arc;

use foldhash::HashMap;

use super::ast::Type;
use super::sources::{Pos, Sources};
use super::symbols::{Symbol, Symbols};
use super::{Argument, RecordId, Value};
use crate::error::Error;

/// The records that some `.td` files define.
#[derive(Debug, Default)]
pub struct Records {
    pub(super) symbols: Symbols,
    pub(super) sources: Sources,
    pub(super) data: Vec<RecordData>,
    pub(super) by_name: HashMap<Symbol, RecordId>,
    pub(super) dumps: Vec<String>,
}

#[derive(Debug)]
pub(super) struct RecordData {
    pub name: Symbol,
    pub pos: Pos,
    pub origin: Origin,
    /// Each comes after those that it derives from.
    pub classes: Vec<Symbol>,
    /// Sorted by name, and `None` until all are evaluated.
    pub fields: Option<Vec<(Symbol, Arc<Type>, Value)>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    Def,
    AnonymousDef,
    /// `Class<..>` as a value.
    Instance,
}

/// A record, with the set that it belongs to.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    records: &'a Records,
    id: RecordId,
}

impl Records {
    /// The record of this name.
    pub fn get(&self, name: &str) -> Option<Record<'_>> {
        self.by_name.get(&self.symbols.find(name)?).map(|id| self.record(*id))
    }

    /// The record that a value stands for.
    pub fn record(&self, id: RecordId) -> Record<'_> {
        Record { records: self, id }
    }

    /// All records, in the order of their definitions.
    pub fn iter(&self) -> impl Iterator<Item = Record<'_>> {
        (0..self.data.len() as u32).map(|index| self.record(RecordId(index)))
    }

    /// The records that derive from a class.
    pub fn of_class(&self, class: &str) -> impl Iterator<Item = Record<'_>> {
        let class = self.symbols.find(class);
        self.iter().filter(move |each| class.is_some_and(|class| each.derives_from(class)))
    }

    /// What the `dump` statements have said.
    pub fn dumps(&self) -> &[String] {
        &self.dumps
    }

    /// The record, if `value` is one.
    pub fn resolve(&self, value: &Value) -> Option<Record<'_>> {
        if let Value::Record(id) = value { Some(self.record(*id)) } else { None }
    }

    /// A value as TableGen writes it.
    pub fn show(&self, value: &Value) -> String {
        let join = |parts: Vec<String>| parts.join(", ");
        let named = |argument: &Argument| match &argument.name {
            Some(name) => format!("{}:${name}", self.show(&argument.value)),
            None => self.show(&argument.value),
        };
        match value {
            Value::Unset | Value::Unresolved => "?".to_owned(),
            Value::Int(number) => number.to_string(),
            Value::Bits(bits) => {
                let digit = |bit: &Option<bool>| bit.map_or("?", |on| ["0", "1"][usize::from(on)]);
                format!("{{ {} }}", bits.iter().rev().map(digit).collect::<Vec<_>>().join(", "))
            }
            Value::String(text) => format!("\"{text}\""),
            Value::List(list) => format!("[{}]", join(list.iter().map(|v| self.show(v)).collect())),
            Value::Dag(dag) if dag.arguments.is_empty() => format!("({})", named(&dag.operator)),
            Value::Dag(dag) => {
                let arguments = join(dag.arguments.iter().map(named).collect());
                format!("({} {arguments})", named(&dag.operator))
            }
            Value::Record(id) => self.record(*id).name().to_owned(),
        }
    }

    pub(super) fn show_type(&self, ty: &Type) -> String {
        match ty {
            Type::Bit => "bit".to_owned(),
            Type::Int => "int".to_owned(),
            Type::String => "string".to_owned(),
            Type::Dag => "dag".to_owned(),
            Type::Bits(width) => format!("bits<{width}>"),
            Type::List(element) => format!("list<{}>", self.show_type(element)),
            Type::Class(class) => self.symbols.text(*class).to_string(),
        }
    }

    /// A record with its fields, as `!repr` writes it.
    pub(super) fn show_record(&self, record: Record<'_>) -> String {
        let classes: Vec<&str> = record.classes().collect();
        let comment = if classes.is_empty() { "" } else { "\t// " };
        let mut text = format!("{} {{{comment}{}\n", record.name(), classes.join(" "));
        for (name, ty, value) in record.data().fields.iter().flatten() {
            let (ty, name) = (self.show_type(ty), self.symbols.text(*name));
            let _ = writeln!(text, "  {ty} {name} = {};", self.show(value));
        }
        text + "}\n"
    }
}

impl<'a> Record<'a> {
    pub(super) fn data(self) -> &'a RecordData {
        &self.records.data[self.id.0 as usize]
    }

    pub(super) fn derives_from(self, class: Symbol) -> bool {
        self.data().classes.contains(&class)
    }

    pub(super) fn field(self, name: Symbol) -> Option<&'a Value> {
        let fields = self.data().fields.as_ref()?;
        fields.binary_search_by_key(&name, |field| field.0).ok().map(|index| &fields[index].2)
    }

    pub(crate) fn error(self, message: impl Into<String>) -> Error {
        self.records.sources.error(self.data().pos, message)
    }

    /// What stands for the record in a [`Value`].
    pub fn id(self) -> RecordId {
        self.id
    }

    /// The set that it belongs to.
    pub fn records(self) -> &'a Records {
        self.records
    }

    /// Its name, which is `anonymous_N` if it was given none.
    pub fn name(self) -> &'a str {
        self.records.symbols.text(self.data().name)
    }

    /// Whether it was given no name.
    pub fn is_anonymous(self) -> bool {
        self.data().origin != Origin::Def
    }

    /// Whether it comes from `Class<..>` in a value, rather than from a `def`.
    pub fn is_instance(self) -> bool {
        self.data().origin == Origin::Instance
    }

    /// The file that defines it.
    pub fn file(self) -> &'a Path {
        self.records.sources.path(self.data().pos.file)
    }

    /// The classes that it derives from, each after its own.
    pub fn classes(self) -> impl DoubleEndedIterator<Item = &'a str> {
        self.data().classes.iter().map(|class| &**self.records.symbols.text(*class))
    }

    /// Whether it derives from this class.
    pub fn is_a(self, class: &str) -> bool {
        self.records.symbols.find(class).is_some_and(|class| self.derives_from(class))
    }

    /// Its fields.
    pub fn fields(self) -> impl Iterator<Item = (&'a str, &'a Value)> {
        let fields = self.data().fields.iter().flatten();
        fields.map(|(name, _, value)| (&**self.records.symbols.text(*name), value))
    }

    /// The value of a field, if it has that field.
    pub fn get(self, field: &str) -> Option<&'a Value> {
        self.field(self.records.symbols.find(field)?)
    }

    /// The text in a field; empty unless it holds a string.
    pub fn text(self, field: &str) -> &'a str {
        self.get(field).and_then(Value::as_str).unwrap_or_default()
    }

    /// The number in a field, if it holds one.
    pub fn int(self, field: &str) -> Option<i64> {
        self.get(field)?.as_int()
    }

    /// Whether a field holds a number other than zero.
    pub fn flag(self, field: &str) -> bool {
        self.int(field).is_some_and(|number| number != 0)
    }

    /// The record in a field, if it holds one.
    pub fn record(self, field: &str) -> Option<Record<'a>> {
        self.records.resolve(self.get(field)?)
    }

    /// The elements of the list in a field; none unless it holds a list.
    pub fn list(self, field: &str) -> &'a [Value] {
        self.get(field).and_then(Value::as_list).unwrap_or_default()
    }

    /// The records among the elements of the list in a field.
    pub fn records_in(self, field: &str) -> impl DoubleEndedIterator<Item = Record<'a>> + use<'a> {
        self.list(field).iter().filter_map(move |value| self.records.resolve(value))
    }

    /// The arguments of the dag in a field; none unless it holds a dag.
    pub fn arguments(self, field: &str) -> &'a [Argument] {
        self.get(field).and_then(Value::as_dag).map_or(&[], |dag| &dag.arguments)
    }
}

impl PartialEq for Record<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl fmt::Debug for Record<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
