//! Ops, types, attributes, enums, constraints and rules as Rust.

use super::source::Source;
use super::text::{comment, doc_comment, format_literal};
use crate::model::{Case, Constraint, ConstraintBody, Def, Enum, Field, Gap, Op, Rule, Structure};

const DERIVES: &str = "PartialEq, Eq, Hash, Debug";

impl Source {
    /// The doc comment of an item, and a mark for each kind of C++ that it lacks.
    pub fn preamble(&mut self, doc: &str, gaps: &[Gap]) {
        self.text(&doc_comment(doc));
        for of_kind in gaps.chunk_by(|left, right| left.kind == right.kind) {
            let mut parts: Vec<&str> = of_kind
                .iter()
                .map(|gap| if gap.cpp.is_empty() { &*gap.subject } else { &gap.cpp })
                .collect();
            parts.dedup();
            self.text(&comment(&format!(
                "TODO(port): {}: {}",
                of_kind[0].kind.label(),
                parts.join("; ")
            )));
        }
    }

    /// `#[name(options)]`, on several lines if it is long. rustfmt does that only for some.
    pub fn attribute(&mut self, name: &str, options: &[String]) {
        let line = options.join(", ");
        if name.len() + line.len() < 94 && !line.contains('\n') {
            self.code(&format!("#[{name}({line})]\n"));
        } else {
            self.code(&format!("#[{name}(\n    {}\n)]\n", options.join(",\n    ")));
        }
    }

    fn fields(&mut self, fields: &[Field], visibility: &str) {
        self.text(if fields.is_empty() { ";\n" } else { " {\n" });
        for Field { name, ty, doc, role, options } in fields {
            self.text(&doc_comment(doc));
            if !options.is_empty() {
                self.mention(&options.join(", "));
                self.text(&format!("#[{role}({})]\n", options.join(", ")));
            }
            self.text(&format!("{visibility}{name}: "));
            self.code(&format!("{ty},\n"));
        }
        self.text(if fields.is_empty() { "\n" } else { "}\n\n" });
    }

    fn options(&mut self, first: &[String], structure: &Structure) -> Vec<String> {
        structure.directives.iter().for_each(|directive| self.mention(directive));
        let format =
            structure.format.iter().map(|format| format!("format = {}", format_literal(format)));
        first.iter().cloned().chain(format).chain(structure.options.iter().cloned()).collect()
    }

    fn body(&mut self, head: &str, ident: &str, structure: &Structure) {
        self.define(ident);
        self.text(&format!("{head} {ident}"));
        if !structure.variables.is_empty() {
            self.code(&format!("<{}>", structure.variables.join(", ")));
        }
        self.fields(&structure.fields, "");
    }

    pub fn class(&mut self, dialect: &str, ident: &str, structure: &Structure) {
        let options = self.options(&[format!("dialect({dialect})")], structure);
        self.attribute("op_class", &options);
        self.body("struct", ident, structure);
    }

    pub fn op(&mut self, dialect: &str, op: &Op) {
        self.preamble(&op.doc, &op.gaps);
        let (owner, structure) = match &op.class {
            Some(class) => (format!("class({class})"), &Structure::default()),
            None => (format!("dialect({dialect})"), &op.structure),
        };
        let mut options = self.options(&[owner, format!("name = {:?}", op.name)], structure);
        options.extend((!op.impls.is_empty()).then(|| format!("impls({})", op.impls.join(", "))));
        self.attribute("op", &options);
        self.body("pub struct", &op.ident, structure);
        if op.has_unknown_branches {
            self.code(&format!("impl BranchOp for {} {{\nfn verify_successors(self, _: &Ir) -> Result {{\nOk(())\n}}\n}}\n\n", op.ident));
        }
    }

    pub fn def(&mut self, dialect: &str, derive: &str, def: &Def) {
        self.preamble(&def.doc, &def.gaps);
        self.code(&format!("#[derive(Clone, {DERIVES}, {derive})]\n"));
        let options = self.options(
            &[format!("dialect({dialect})"), format!("name = {:?}", def.name)],
            &def.structure,
        );
        self.attribute("def", &options);
        self.define(&def.ident);
        self.text(&format!("pub struct {}", def.ident));
        self.fields(&def.structure.fields, "pub ");
    }

    pub fn enumeration(&mut self, dialect: &str, item: &Enum) {
        self.preamble(&item.doc, &item.gaps);
        self.code(&format!(
            "#[derive(Clone, Copy, {DERIVES}, {}EnumAttr)]\n",
            if item.flags.is_some() { "Default, " } else { "" }
        ));
        let mut options = Vec::new();
        if let Some((name, format)) = &item.attr {
            options.extend([format!("dialect({dialect})"), format!("name = {name:?}")]);
            options
                .extend(format.iter().map(|format| format!("format = {}", format_literal(format))));
        }
        options.extend(item.options.iter().cloned());
        if !options.is_empty() {
            self.attribute("def", &options);
        }
        self.define(&item.ident);
        let keyword = |case: &Case| {
            case.keyword
                .as_ref()
                .map(|keyword| format!("#[keyword({keyword:?})] "))
                .unwrap_or_default()
        };
        if let Some(bits) = item.flags {
            let flag = |case: &Case| match case.value {
                ..0 | 256.. => format!("{}{} = {:#x}", keyword(case), case.ident, case.value),
                value => format!("{}{} = {value}", keyword(case), case.ident),
            };
            let flags: Vec<String> = item.cases.iter().map(flag).collect();
            let line = Some(flags.join(", ")).filter(|line| line.len() < 84);
            let flags = line.unwrap_or_else(|| format!("\n    {}\n", flags.join(",\n    ")));
            return self
                .text(&format!("#[def(flags({flags}))]\npub struct {}({bits});\n\n", item.ident));
        }
        if item.cases.iter().any(|case| i32::try_from(case.value).is_err()) {
            self.text("#[repr(i64)]\n");
        }
        let is_counted = item.cases.iter().zip(0..).all(|(case, index)| case.value == index);
        let case = |case: &Case| {
            format!(
                "{}{}{},\n",
                keyword(case),
                case.ident,
                if is_counted { String::new() } else { format!(" = {}", case.value) }
            )
        };
        self.text(&format!(
            "pub enum {} {{\n{}}}\n\n",
            item.ident,
            item.cases.iter().map(case).collect::<String>()
        ));
    }

    pub fn constraint(&mut self, Constraint { ident, words, body, gap }: &Constraint) {
        self.define(ident);
        match body {
            ConstraintBody::Alias(ty) => {
                let mut letters = words.trim().chars();
                let sentence = letters.next().map(|first| {
                    format!("{}{}.", first.to_uppercase(), letters.as_str().trim_end_matches('.'))
                });
                self.preamble(&sentence.unwrap_or_default(), &[]);
                self.code(&format!("pub type {ident} = {ty};\n\n"));
            }
            ConstraintBody::Function { within, signature, code } => {
                self.preamble("", gap.as_slice());
                let options = [format!("{words:?}")]
                    .into_iter()
                    .chain(within.iter().map(|within| format!("within({within})")));
                self.attribute("constraint", &options.collect::<Vec<_>>());
                self.code(&format!("pub fn {ident}{signature} {{\n{code}\n}}\n\n"));
            }
        }
    }

    /// The rules that could be translated, which `function` adds to a set.
    pub fn rules(&mut self, function: &str, doc: &str, rules: &[&Rule]) {
        self.code("rewrites! {\n");
        self.text(&format!("    /// {doc}\n    pub fn {function};\n"));
        for rule in rules {
            self.code(&format!(
                "\n    {}: {};\n",
                rule.name,
                rule.code.as_deref().unwrap_or_default().replace('\n', "\n    ")
            ));
        }
        self.text("}\n\n");
    }
}
