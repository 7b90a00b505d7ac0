//! Optional groups and `oilist`.

use super::{Lowering, Result, error, subject};
use crate::op::{Branch, Clause, Group, Part, StepKind};
use crate::syntax::{self, Element, ElementKind};

impl Lowering<'_> {
    /// Lowers steps that are printed only if one of `condition` is present, or none if it is empty.
    fn branch(
        &mut self,
        elements: &[Element],
        anchor: Option<usize>,
        condition: &[Part],
    ) -> Branch {
        let (outer, first_part) = (self.present.len(), self.written.parts.len());
        if let Some(&first) = condition.first() {
            self.present.push(first);
            if condition.iter().any(|part| subject(*part) != subject(first)) {
                self.present.pop();
            }
        }
        self.depth += 1;
        let steps = self.sequence(elements, anchor);
        self.depth -= 1;
        let parts = self.written.parts[first_part..].to_vec();
        let is_implied = |part: &Part| condition.contains(part) || self.is_present(*part);
        self.program.is_partial |= !parts.iter().all(is_implied);
        self.present.truncate(outer);
        Branch { steps, parts }
    }

    pub(super) fn group(&mut self, group: &syntax::Group) -> Result<StepKind> {
        let element = group.anchor_element();
        if matches!(element.kind, ElementKind::Variable(_)) {
            self.part(element)?;
        }
        let anchor = self.parts_in(element);
        if anchor.is_empty() || !anchor.iter().all(|part| self.shape.can_lack(*part)) {
            let help = "anchor an `Option<_>`, a `Vec<_>`, a `Flag`, a region or an attribute with a default";
            return error(element.span, "the anchor of an optional group has to be optional", help);
        }
        let mut lower = |elements: &[Element], is_anchored: bool| match is_anchored {
            true => self.branch(elements, Some(group.anchor), &anchor),
            false => self.branch(elements, None, &[]),
        };
        let then = lower(&group.then, !group.inverted);
        let otherwise = lower(&group.otherwise, group.inverted);
        let inverted = group.inverted;
        Ok(StepKind::Group(Box::new(Group { anchor, inverted, number: 0, then, otherwise })))
    }

    pub(super) fn oilist(&mut self, clauses: &[syntax::Clause]) -> Result<StepKind> {
        let mut lowered: Vec<Clause> = Vec::new();
        for clause in clauses {
            let (keyword, span) = (clause.keyword.clone(), clause.keyword_span);
            if lowered.iter().any(|earlier| earlier.keyword == keyword) {
                return error(
                    span,
                    format!("two clauses start with `{keyword}`"),
                    "give each its own keyword",
                );
            }
            let literal = Element { kind: ElementKind::Literal(keyword.clone()), span };
            let elements = [&[literal], clause.elements.as_slice()].concat();
            let parts: Vec<Part> = elements.iter().flat_map(|e| self.parts_in(e)).collect();
            let known_errors = self.errors.len();
            let branch = self.branch(&elements, None, &parts);
            if parts.is_empty() && self.errors.len() == known_errors {
                return error(
                    span,
                    "this clause writes no field, so it is never printed",
                    "add a `Flag` field to it",
                );
            }
            lowered.push(Clause { keyword, branch });
        }
        Ok(StepKind::OiList(lowered))
    }
}
