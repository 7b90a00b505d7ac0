//! `PORTING.md`, and the summary of what is left.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::text::clean;
use crate::model::{Dialect, Gap, GapKind};

impl GapKind {
    /// What a mark in the source calls it, its heading, and what to do about it.
    fn words(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Definition => (
                "not defined",
                "Definitions",
                "These pass through unchecked, or are left out. Define them, then take `allow_unknown_..` out of `register`.",
            ),
            Self::Directive => (
                "generic form only, for a directive in",
                "Custom directives",
                "Ops that use one have only the generic form. Write a `Directive` of that name, and give the op the format in its mark.",
            ),
            Self::Syntax => (
                "generic form only",
                "Syntax of ops",
                "These have only the generic form. Give each a `format` or an `impl Syntax`.",
            ),
            Self::Inference => (
                "generic form only, until this is inferred",
                "Inferred types",
                "The format leaves out a type that C++ works out, so the op has only the generic form. Use a type variable, a `#[constraint]` that infers, or `InferResults`; then add the format in its mark.",
            ),
            Self::Body => (
                "the body is kept as written",
                "Syntax of types and attributes",
                "Their bodies are kept as written, so two spellings of one value differ. Replace `body` by the parameters, with a `format` or a `DefSyntax`.",
            ),
            Self::Foreign => (
                "read only with its prefix",
                "Other dialects",
                "MLIR writes these without their prefix, and this crate reads them only with it. Depend on their dialect's crate, and name its struct.",
            ),
            Self::Default => (
                "no default",
                "Defaults",
                "The attribute is optional instead. Add `#[attr(default = ..)]`.",
            ),
            Self::Predicate => (
                "not checked",
                "Predicates",
                "Each is a `#[constraint]` in src/constraints.rs that accepts anything. Write its body.",
            ),
            Self::Verifier => (
                "not verified",
                "Verifiers",
                "Write an `impl Verify` for an op, or an `impl Validate` for a type or an attribute.",
            ),
            Self::Trait => (
                "not implemented",
                "Traits and interfaces",
                "List xrcf's counterpart in `impls(..)`, or define it with `#[interface]`. An op whose effects are not declared may do anything.",
            ),
            Self::Folder => {
                ("not simplified", "Folders and canonical forms", "Write them with `rewrites!`.")
            }
            Self::Pattern => (
                "a rule that needs C++",
                "Rewrite patterns",
                "Each stands as a comment in src/patterns.rs. Write it as a rule of `rewrites!`.",
            ),
            Self::Methods => {
                ("methods", "Methods", "Write those that you need in an ordinary `impl`.")
            }
        }
    }

    pub(super) fn label(self) -> &'static str {
        self.words().0
    }
}

/// The items that have each gap.
pub(super) struct Gaps<'a> {
    dialect: &'a Dialect,
    items: BTreeMap<GapKind, BTreeMap<&'a str, Vec<&'a str>>>,
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Text as a span of code in a table.
fn cell(text: &str) -> String {
    format!("`{}`", clean(&format!("{text:.120}")).replace('`', "'").replace('|', "\\|"))
}

impl<'a> Gaps<'a> {
    pub fn of(dialect: &'a Dialect) -> Self {
        let mut all: Vec<(&String, &[Gap])> = vec![(&dialect.ident, &dialect.gaps)];
        all.extend(dialect.ops().map(|op| (&op.ident, &*op.gaps)));
        all.extend(dialect.types.iter().chain(&dialect.attrs).map(|def| (&def.ident, &*def.gaps)));
        all.extend(dialect.enums.iter().map(|item| (&item.ident, &*item.gaps)));
        all.extend(dialect.rules.iter().filter_map(|rule| {
            Some((&rule.name, std::slice::from_ref(rule.code.as_ref().err()?)))
        }));
        let mut items: BTreeMap<_, BTreeMap<_, Vec<&str>>> = BTreeMap::new();
        for (item, gap) in
            all.into_iter().flat_map(|(item, gaps)| gaps.iter().map(move |gap| (item, gap)))
        {
            let users = items.entry(gap.kind).or_default().entry(gap.subject.as_str()).or_default();
            users.extend((users.last() != Some(&item.as_str())).then_some(item.as_str()));
        }
        for gap in dialect.constraints.iter().filter_map(|constraint| constraint.gap.as_ref()) {
            items.entry(gap.kind).or_default().entry(&gap.subject).or_default();
        }
        Self { dialect, items }
    }

    fn by_use(&self, kind: GapKind) -> Vec<(&'a str, &[&'a str])> {
        let mut subjects: Vec<_> =
            self.items[&kind].iter().map(|(subject, items)| (*subject, &items[..])).collect();
        subjects.sort_by_key(|(_, items)| std::cmp::Reverse(items.len()));
        subjects
    }

    pub fn document(&self) -> Option<String> {
        let mut text = format!(
            "# Porting `{}`\n\nThis is what the `.td` files leave to C++, the most used first. Each item has a `TODO(port)` in the \
             source, with the C++ that it stands for.\n",
            self.dialect.name
        );
        for kind in self.items.keys() {
            let (_, heading, advice) = kind.words();
            let _ =
                write!(text, "\n## {heading}\n\n{advice}\n\n| What | Uses | In |\n|---|---|---|\n");
            for (subject, items) in self.by_use(*kind) {
                let _ = writeln!(
                    text,
                    "| {} | {} | {} |",
                    cell(subject),
                    items.len(),
                    items.join(", ")
                );
            }
        }
        (!self.items.is_empty()).then_some(text)
    }

    pub fn summary(&self) -> String {
        let dialect = self.dialect;
        let with_syntax = dialect.ops().filter(|op| op.structure.format.is_some()).count();
        let attrs =
            dialect.attrs.len() + dialect.enums.iter().filter(|it| it.attr.is_some()).count();
        let rules = dialect.rules.iter().filter(|rule| rule.code.is_ok()).count();
        let mut text = format!(
            "The dialect `{}` has {} ({with_syntax} with a format), {}, {}, {} and {}.\n",
            dialect.name,
            counted(dialect.ops().count(), "op"),
            counted(dialect.types.len(), "type"),
            counted(attrs, "attribute"),
            counted(dialect.enums.len(), "enum"),
            counted(rules, "rewrite rule"),
        );
        text += if self.items.is_empty() {
            "Nothing is left to port.\n"
        } else {
            "Left to port, as PORTING.md lists:\n"
        };
        for (kind, subjects) in &self.items {
            let mut items: Vec<_> = subjects.values().flatten().collect();
            items.sort_unstable();
            items.dedup();
            let most = self
                .by_use(*kind)
                .first()
                .map(|(subject, _)| clean(&format!("{subject:.50}")))
                .unwrap_or_default();
            let _ = writeln!(
                text,
                "  {:<32}{:>9}, most often {most}",
                kind.words().1,
                counted(items.len(), "item")
            );
        }
        text
    }
}
