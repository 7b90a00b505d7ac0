//! A dialect's reference, as Markdown.

use super::markdown::{cell, prose, table};
use crate::constraints::Description;
use crate::context::{Context, DefInfo, DialectInfo, OpInfo, Presence};
use crate::define::fields::wanted;
use crate::define::schema::{Arity, ListRule, OpSchema, RegionField, ValueField};
use crate::params::DefSchema;
use crate::sort::sort_by_key;

/// The reference of `dialect`: each op, type and attribute with its documentation, syntax and
/// constraints.
pub fn manual(cx: &Context, dialect: &'static DialectInfo) -> String {
    let mut parts = vec![format!("# The `{}` dialect", dialect.name()), prose(dialect.doc())];
    let mut ops: Vec<_> = dialect.ops().collect();
    sort_by_key(&mut ops, |op| op.name());
    if !ops.is_empty() {
        let link = |op: &&OpInfo| format!("[`{}`](#{})", op.name(), op.name().replace('.', ""));
        parts.push("## Ops".to_owned());
        parts.push(ops.iter().map(link).collect::<Vec<_>>().join(",\n"));
    }
    for op in ops {
        parts.extend([format!("### `{}`", op.name()), prose(op.doc())]);
        if let Some(schema) = op.extension::<OpSchema>() {
            parts.extend(OpPage { cx, op, schema }.parts());
        }
    }
    let types: Vec<_> = dialect.types().collect();
    for (title, sigil, mut defs) in
        [("Types", '!', types), ("Attributes", '#', dialect.attrs().collect())]
    {
        sort_by_key(&mut defs, |def| def.mnemonic());
        parts.extend((!defs.is_empty()).then(|| format!("## {title}")));
        parts.extend(defs.into_iter().flat_map(|def| def_parts(sigil, def)));
    }
    parts.retain(|part| !part.is_empty());
    parts.join("\n\n") + "\n"
}

fn syntax(name: &str, format: Option<&str>) -> String {
    let Some(format) = format else { return String::new() };
    let lines: Vec<&str> = format.lines().map(str::trim).collect();
    format!("Syntax:\n\n```text\n{}\n```", format!("{name} {}", lines.join("\n    ")).trim_end())
}

fn sentence(label: &str, names: impl IntoIterator<Item: AsRef<str>>) -> String {
    let names: Vec<String> = names.into_iter().map(|name| format!("`{}`", name.as_ref())).collect();
    if names.is_empty() { String::new() } else { format!("{label}: {}.", names.join(", ")) }
}

fn def_parts(sigil: char, def: &'static DefInfo) -> Vec<String> {
    let name = format!("{sigil}{def:?}");
    let mut parts = vec![format!("### `{name}`"), prose(def.doc())];
    if let Some(schema) = def.extension::<DefSchema>() {
        let rows = schema.params().iter().map(|param| {
            let optional = if param.is_optional() { ", optional" } else { "" };
            let ty = format!("`{}`{optional}", param.rust_type());
            [format!("`{}`", param.name()), ty, cell(param.doc())]
        });
        parts.push(syntax(&name, schema.format()));
        parts.push(table(["Parameter", "Rust type", "Meaning"], rows.collect()));
        parts.push(sentence("Cases", schema.cases()));
    }
    parts
}

struct OpPage<'a> {
    cx: &'a Context,
    op: &'static OpInfo,
    schema: &'static OpSchema,
}

impl OpPage<'_> {
    fn parts(&self) -> Vec<String> {
        let parents = self.schema.parents.iter().map(|parent| parent.name());
        vec![
            syntax(self.op.name(), self.op.format()),
            table(["Field", "Kind", "Constraint", "Meaning"], self.rows()),
            self.variables(),
            sentence("Directly inside", parents),
            sentence("Traits", self.schema.traits),
        ]
    }

    fn rows(&self) -> Vec<[String; 4]> {
        let schema = self.schema;
        let values = [("operand", &schema.operands), ("result", &schema.results)]
            .into_iter()
            .flat_map(|(noun, side)| side.fields.iter().map(move |field| self.value(noun, field)));
        let attrs = (0..schema.attrs.len()).filter_map(|slot| self.attr(slot));
        let regions = schema.regions.iter().map(|field| self.region(field));
        let successors = schema.successors.iter().map(|field| {
            let args = field.args.map(|args| schema.operands.fields[usize::from(args)].name);
            let rule = args.map(|args| format!("takes `{args}`")).unwrap_or_default();
            (field.name, plural("successor", field.is_variadic), rule)
        });
        let row = |(name, kind, rule): Row| {
            [format!("`{name}`"), kind, rule, schema.field_doc(name).map(cell).unwrap_or_default()]
        };
        values.chain(attrs).chain(regions).chain(successors).map(row).collect()
    }

    fn value(&self, noun: &str, field: &ValueField) -> Row {
        let kind = match field.arity {
            Arity::One => noun.to_owned(),
            Arity::Optional => format!("optional {noun}"),
            Arity::Variadic => format!("{noun}s"),
            Arity::Nested(_) => format!("lists of {noun}s"),
        };
        (field.name, kind, self.words(&field.describe()))
    }

    fn attr(&self, slot: usize) -> Option<Row> {
        let (field, slot) = (&self.schema.attrs[slot], &self.op.attrs()[slot]);
        if field.name.is_empty() {
            return None;
        }
        let renamed =
            if slot.name() == field.name { String::new() } else { format!(" `{}`", slot.name()) };
        let kind = match slot.presence() {
            Presence::Required => format!("attribute{renamed}"),
            Presence::Optional => format!("optional attribute{renamed}"),
            Presence::Default(default) | Presence::OptionalDefault(default) => {
                format!("attribute{renamed}, by default `{}`", default(self.cx).display(self.cx))
            }
        };
        Some((field.name, kind, self.words(&field.describe())))
    }

    fn region(&self, field: &RegionField) -> Row {
        let list = |verb, list: &Option<ListRule>| {
            list.as_ref().map(|list| format!("{verb} {}", self.words(&(list.describe)())))
        };
        let rules = [
            (field.blocks != (0, usize::MAX)).then(|| wanted(field.blocks, "block")),
            list("takes", &field.arguments),
            field.terminator.map(|kind| format!("ends in `{}`", kind().name())),
            list("yields", &field.yields),
        ];
        let rules: Vec<String> = rules.into_iter().flatten().collect();
        (field.name, plural("region", field.is_variadic), rules.join("; "))
    }

    fn variables(&self) -> String {
        let lines = self.schema.variables.iter().filter_map(|variable| {
            let bounds: Vec<String> =
                variable.constraints().map(|bound| self.words(&bound.describe())).collect();
            let default = variable.default_type(self.cx);
            let default = default.map(|ty| format!("`{}` by default", ty.display(self.cx)));
            let facts: Vec<String> = bounds.into_iter().chain(default).collect();
            (!facts.is_empty()).then(|| format!("- `{}` is {}.", variable.name, facts.join("; ")))
        });
        lines.collect::<Vec<_>>().join("\n")
    }

    fn words(&self, description: &Description) -> String {
        code_for_quotes(&self.schema.in_words(description))
    }
}

/// A field's name, its kind and its constraint.
type Row = (&'static str, String, String);

fn plural(noun: &str, is_list: bool) -> String {
    format!("{noun}{}", if is_list { "s" } else { "" })
}

/// Messages put types in single quotes, where Markdown would take `<..>` for a tag.
fn code_for_quotes(words: &str) -> String {
    let chars: Vec<char> = words.chars().collect();
    let is_letter = |index: usize| chars.get(index).is_some_and(|c| c.is_alphabetic());
    let is_quote = |index: usize| index == 0 || !(is_letter(index - 1) && is_letter(index + 1));
    chars
        .iter()
        .enumerate()
        .map(|(index, &c)| if c == '\'' && is_quote(index) { '`' } else { c })
        .collect()
}
