//! The body of one definition: its constraints as IRDL's values, and notes on what they miss.
//!
//! MLIR binds each value to the first thing that it accepts, so only type variables share one.

use std::fmt::Write;

use crate::constraints::Description;
use crate::context::{Context, DefInfo, Type};
use crate::define::schema::{OpSchema, TypeRule};
use crate::num::FloatFormat;

pub(super) struct Body<'a> {
    cx: &'a Context,
    dialect: &'a str,
    /// The types and attributes that the export defines.
    known: &'a [&'static DefInfo],
    schema: Option<&'static OpSchema>,
    notes: Vec<String>,
    lines: Vec<String>,
    lists: Vec<String>,
    variables: Vec<(usize, String)>,
}

/// A constraint's value, or `None` for one that accepts everything; and whether it is exact.
type Translated = (Option<String>, bool);

impl<'a> Body<'a> {
    pub fn new(
        cx: &'a Context,
        dialect: &'a str,
        known: &'a [&'static DefInfo],
        schema: Option<&'static OpSchema>,
    ) -> Self {
        Self {
            cx,
            dialect,
            known,
            schema,
            notes: Vec::new(),
            lines: Vec::new(),
            lists: Vec::new(),
            variables: Vec::new(),
        }
    }

    pub fn note(&mut self, note: impl Into<String>) {
        self.notes.push(note.into());
    }

    /// Adds an op with a result, and returns the result's name.
    pub fn define(&mut self, op: String) -> String {
        let name = format!("%{}", self.lines.len());
        self.lines.push(format!("{name} = {op}"));
        name
    }

    pub fn list(&mut self, open: &str, entries: Vec<String>, close: &str) {
        self.lists
            .extend((!entries.is_empty()).then(|| format!("{open}{}{close}", entries.join(", "))));
    }

    pub fn finish(self, text: &mut String, noun: &str, name: &str) {
        let _ = writeln!(text, "  irdl.{noun} @{name} {{");
        for line in
            self.notes.iter().map(|note| format!("// {note}")).chain(self.lines).chain(self.lists)
        {
            let _ = writeln!(text, "    {line}");
        }
        *text += "  }\n";
    }

    /// A value that accepts at least what meets `description`, which is about the field `subject`.
    pub fn constraint(&mut self, subject: &str, description: &Description) -> String {
        let (value, is_exact) = self.translate(description);
        if !is_exact {
            let words = match self.schema {
                Some(schema) => schema.in_words(description),
                None => description.render(&|_| String::new()),
            };
            let checked = if value.is_some() { "Checked in part" } else { "Not checked" };
            self.note(format!("{checked}: `{subject}` is {words}."));
        }
        value.unwrap_or_else(|| self.define("irdl.any".to_owned()))
    }

    /// The members of a list of types, unless their number varies.
    pub fn single_types(&self, list: Description) -> Option<Vec<Description>> {
        match list {
            Description::List(parts) => {
                let parts = parts.into_iter().map(|part| self.single_types(part));
                Some(parts.collect::<Option<Vec<_>>>()?.concat())
            }
            Description::Variable(number) if self.is_list(number) => None,
            Description::Text(..) => None,
            single => Some(vec![single]),
        }
    }

    fn is_list(&self, variable: usize) -> bool {
        let sides = self.schema.into_iter().flat_map(|schema| [&schema.operands, &schema.results]);
        let mut rules = sides.flat_map(|side| side.fields).map(|field| &field.rule);
        rules.any(|rule| matches!(*rule, TypeRule::ListVariable(number) if usize::from(number) == variable))
    }

    fn translate(&mut self, description: &Description) -> Translated {
        let op = match description {
            Description::Any => return (None, true),
            Description::Exactly(ty) => format!("irdl.is {}", ty.display(self.cx)),
            Description::Constant(Type::I1, value) => format!("irdl.is {}", *value != 0),
            Description::Constant(ty, value) => {
                format!("irdl.is {value} : {}", ty.display(self.cx))
            }
            Description::TypeKind(kind) => return self.kind('!', kind),
            Description::AttrKind(kind) => return self.kind('#', kind),
            Description::Variable(number) if !self.is_list(*number) => {
                return (Some(self.variable(*number)), true);
            }
            Description::Worded { meaning, is_exact, .. } => {
                let (value, is_whole) = self.translate(meaning);
                return (value, is_whole && *is_exact);
            }
            Description::AnyOf(parts) | Description::AllOf(parts) => {
                let (values, exact): (Vec<_>, Vec<_>) =
                    parts.iter().map(|part| self.translate(part)).unzip();
                let is_union = matches!(description, Description::AnyOf(_));
                let value = match is_union && values.contains(&None) {
                    true => None,
                    false => self.join(
                        if is_union { "any_of" } else { "all_of" },
                        values.into_iter().flatten().collect(),
                    ),
                };
                return (value, !exact.contains(&false));
            }
            _ => return (None, false),
        };
        (Some(self.define(op)), true)
    }

    fn join(&mut self, how: &str, mut values: Vec<String>) -> Option<String> {
        if values.len() < 2 {
            values.pop()
        } else {
            Some(self.define(format!("irdl.{how}({})", values.join(", "))))
        }
    }

    fn variable(&mut self, number: usize) -> String {
        let Some(variable) = self.schema.map(|schema| &schema.variables[number]) else {
            return self.define("irdl.any".to_owned());
        };
        if let Some((_, value)) = self.variables.iter().find(|(known, _)| *known == number) {
            return if value.is_empty() {
                self.define("irdl.any".to_owned())
            } else {
                value.clone()
            };
        }
        // The empty name stands in while the bounds, which may mention the variable, are translated.
        let place = self.variables.len();
        self.variables.push((number, String::new()));
        self.variables[place].1 = self.constraint(variable.name, &variable.describe());
        self.variables[place].1.clone()
    }

    fn kind(&mut self, sigil: char, kind: &'static DefInfo) -> Translated {
        if self.known.contains(&kind) {
            return (
                Some(self.define(format!("irdl.base @{}::@{}", self.dialect, kind.mnemonic()))),
                true,
            );
        }
        let names: Vec<&str> = match (kind.dialect_name(), sigil, kind.mnemonic()) {
            ("builtin", '!', "float") => {
                FloatFormat::ALL.iter().map(|format| format.name()).collect()
            }
            ("builtin", '!', "tensor") => vec!["tensor", "unranked_tensor"],
            ("builtin", '!', "memref") => vec!["memref", "unranked_memref"],
            ("builtin", '#', "dense") => vec!["dense_int_or_fp_elements", "dense_string_elements"],
            ("builtin", '#', "affine_set") => vec!["integer_set"],
            ("builtin", '#', "strided") => vec!["strided_layout"],
            ("builtin", '#', "loc" | "sparse" | "dense_resource" | "distinct") => {
                return (None, false);
            }
            ("builtin", _, name) => vec![name],
            _ => return (None, false),
        };
        let values = names
            .iter()
            .map(|name| self.define(format!("irdl.base \"{sigil}builtin.{name}\"")))
            .collect();
        (self.join("any_of", values), true)
    }
}
