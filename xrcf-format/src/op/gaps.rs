//! Finds the places where two tokens could be printed as one.
//!
//! MLIR's rule for spaces looks at the format and not at what is printed, so it can join the text on
//! either side of a skipped group. So can empty backticks.

use super::{Argument, CustomUse, Part, Step, StepKind};
use crate::syntax::is_keyword;

/// Puts a [`StepKind::Gap`] before each step that could join the token before it.
pub(super) fn insert(steps: &mut Vec<Step>, customs: &[CustomUse], has_minus: bool) {
    let mut is_safe = false;
    for mut step in std::mem::take(steps) {
        let could_join = match &mut step.kind {
            StepKind::Literal(text) if text == ">" => has_minus,
            StepKind::Literal(text) => is_keyword(text) || text.starts_with(['-', '.', '<']),
            StepKind::Part { part, .. } => matches!(part, Part::Types(_) | Part::Attr(_)),
            StepKind::Custom(index) => {
                let is_region =
                    |argument: &Argument| matches!(argument, Argument::Part(Part::Regions(_)));
                !customs[*index].arguments.iter().any(is_region)
            }
            other => {
                other.branches().for_each(|branch| insert(&mut branch.steps, customs, has_minus));
                false
            }
        };
        steps.extend(
            (could_join && !is_safe).then_some(Step { kind: StepKind::Gap, span: step.span }),
        );
        is_safe = match &step.kind {
            StepKind::Literal(text) => !is_keyword(text) && !text.ends_with(['-', '.']),
            kind => matches!(kind, StepKind::Space | StepKind::Newline),
        };
        steps.push(step);
    }
}
