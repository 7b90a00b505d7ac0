//! From `Pred` records to C++ expressions, and from constraints to checks.

use std::rc::Rc;

use super::{Check, Named};
use crate::cpp::{self, Cpp};
use crate::ods::{Importer, Sort};
use crate::td::{Record, RecordId};

const MAX_DEPTH: usize = 200;
/// Stands for the child of a `Concat` while the text around it is parsed.
const CHILD: &str = "$_child";

impl<'a> Importer<'a> {
    /// What the predicate of a constraint asks of `$_self`.
    pub(in crate::ods) fn check_of(&mut self, constraint: Record<'a>, sort: Sort) -> Check {
        let Some(predicate) = constraint.record("predicate") else { return Check::Any };
        if let Some(known) = self.checks.translated.get(&(predicate.id(), sort)) {
            return known.clone();
        }
        // A predicate can be made to hold itself.
        self.checks
            .translated
            .insert((predicate.id(), sort), Check::Cpp(constraint.name().to_owned()));
        let condition = self.expand(predicate, &mut Vec::new());
        let mut check = self
            .nested(|this| this.condition(&condition, sort))
            .unwrap_or(Check::Cpp(String::new()));
        if let Some(&record) = self.checks.owners.get(&predicate.id()) {
            // MLIR's own constraints have their counterparts in xrcf, and the kind of an attribute has to show.
            let is_stock = self
                .records
                .record(record)
                .file()
                .parent()
                .is_some_and(|dir| dir.ends_with("mlir/IR"));
            let is_inlined = match &check {
                Check::Cpp(_) | Check::Measure(..) | Check::Param(..) if sort == Sort::Type => {
                    false
                }
                _ if is_stock || sort == Sort::Attr => check.size() <= 24,
                _ => check.size() == 1,
            };
            if !is_inlined {
                check =
                    Check::Named(Named { record, has_cpp: check.has_cpp(), check: Rc::new(check) });
            }
        }
        self.checks.translated.insert((predicate.id(), sort), check.clone());
        check
    }

    fn nested<T>(&mut self, step: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.checks.depth += 1;
        let result = (self.checks.depth < MAX_DEPTH && self.checks.spend(16)).then(|| step(self));
        self.checks.depth -= 1;
        result
    }

    /// The C++ that a predicate stands for.
    pub(in crate::ods) fn cpp_of(&mut self, predicate: Record<'a>) -> Cpp {
        self.expand(predicate, &mut Vec::new())
    }

    pub(in crate::ods) fn show(&self, cpp: &Cpp) -> String {
        cpp.show(&|id: RecordId| self.records.record(id).name().to_owned())
    }

    /// `text` after the substitutions of the enclosing `SubstLeaves`.
    fn substituted(&mut self, text: &str, substitutions: &[(&str, &str)]) -> String {
        let mut text = text.to_owned();
        for (from, to) in substitutions.iter().rev().filter(|(from, _)| !from.is_empty()) {
            if !self.checks.spend(text.len() + text.matches(from).count().saturating_mul(to.len()))
            {
                return String::new();
            }
            text = text.replace(from, to);
        }
        if self.checks.spend(text.len()) { text } else { String::new() }
    }

    fn child(&mut self, predicate: Record<'a>, substitutions: &mut Vec<(&'a str, &'a str)>) -> Cpp {
        let owner = self.checks.owners.get(&predicate.id()).copied();
        // Only a constraint on `$_self` alone means the same wherever it is used.
        let is_closed = |owner: &RecordId| {
            self.records.record(*owner).is_a("AttrTypeConstraint")
                || ["TypeConstraint", "AttrConstraint"]
                    .iter()
                    .any(|class| self.records.record(*owner).is_a(class))
        };
        match owner
            .filter(is_closed)
            .filter(|_| substitutions.last().is_none_or(|(from, _)| *from == "$_self"))
        {
            Some(owner) => Cpp::Constraint(
                owner,
                cpp::parse(&self.substituted("$_self", substitutions)).into(),
            ),
            None => self.expand(predicate, substitutions),
        }
    }

    fn expand(
        &mut self,
        predicate: Record<'a>,
        substitutions: &mut Vec<(&'a str, &'a str)>,
    ) -> Cpp {
        let expanded = self.nested(|this| {
            let Some(kind) = predicate.record("kind") else {
                let text = predicate.text("predExpr");
                let bare = text.strip_prefix('(').and_then(|text| text.strip_suffix(')'));
                return match cpp::parse(&this.substituted(bare.unwrap_or(text), substitutions)) {
                    Cpp::Unread(text) if text.is_empty() => Cpp::name("true"),
                    cpp => cpp,
                };
            };
            let depth = substitutions.len();
            substitutions.extend(
                (kind.name() == "PredCombinerSubstLeaves")
                    .then(|| (predicate.text("pattern"), predicate.text("replacement"))),
            );
            let mut children: Vec<Cpp> =
                predicate.records_in("children").map(|it| this.child(it, substitutions)).collect();
            substitutions.truncate(depth);
            match (kind.name(), children.len()) {
                ("PredCombinerNot", 1) => Cpp::Not(children.remove(0).into()),
                ("PredCombinerConcat", 1) => {
                    let around =
                        format!("{}{CHILD}{}", predicate.text("prefix"), predicate.text("suffix"));
                    let (around, child) =
                        (this.substituted(&around, substitutions), this.show(&children[0]));
                    this.checks.spend(child.len().saturating_mul(around.matches(CHILD).count()));
                    match cpp::parse(&around) {
                        _ if this.checks.is_exhausted() => Cpp::Unread(String::new()),
                        Cpp::Unread(text) => Cpp::Unread(text.replace(CHILD, &child)),
                        cpp => cpp.with(CHILD, &children[0]),
                    }
                }
                (_, 1) => children.remove(0),
                ("PredCombinerOr", _) => Cpp::Any(children),
                _ => Cpp::All(children),
            }
        });
        expanded.unwrap_or_else(|| Cpp::Unread(predicate.name().to_owned()))
    }
}
