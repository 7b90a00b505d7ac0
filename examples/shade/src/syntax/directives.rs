//! The rules for directives that the preprocessor leaves unchecked.

use std::collections::HashMap;
use std::ops::Range;

use glsl_lang::ast::TranslationUnit;
use glsl_lang_pp::processor::event::{DirectiveKind, EventDirective};

use super::SyntaxError;

/// The words of a directive, without a comment at its end.
fn words(line: &str) -> Vec<&str> {
    let code = ["//", "/*"].iter().fold(line, |code, mark| code.split(mark).next().unwrap_or(code));
    code.trim_start().trim_start_matches('#').split_whitespace().collect()
}

/// Only comments may come before `#version 300 es`.
pub fn check_version(text: &str) -> Result<(), SyntaxError> {
    let mut rest = text.trim_start();
    while let Some((_, after)) = [("//", "\n"), ("/*", "*/")]
        .iter()
        .find_map(|(open, close)| rest.strip_prefix(open)?.split_once(close))
    {
        rest = after.trim_start();
    }
    let (start, line) = (text.len() - rest.len(), rest.lines().next().unwrap_or_default());
    if line.starts_with('#') && words(line) == ["version", "300", "es"] {
        return Ok(());
    }
    Err(SyntaxError::new(start..start + line.len(), "a shader must start with `#version 300 es`"))
}

/// Checks the directives that were not skipped.
pub fn check(
    directives: &[EventDirective],
    unit: &TranslationUnit,
    text: &str,
) -> Result<(), SyntaxError> {
    let code_start = unit.0.first().and_then(|item| item.span).map(|span| span.range().start());
    let (mut macros, mut open_conditionals) = (HashMap::new(), Vec::new());
    for directive in directives.iter().skip(1) {
        let range = directive.text_range().range();
        let words = words(text.get(Range::from(range)).unwrap_or_default());
        let fail = |message| Err(SyntaxError::new(range, message));
        match directive.kind() {
            DirectiveKind::Version(_) => return fail("the version is given twice"),
            DirectiveKind::Extension(_) if code_start.is_some_and(|it| it < range.start()) => {
                return fail("`#extension` must come before all code");
            }
            DirectiveKind::Define(definition) => {
                // Comparing without spaces lets no equal definitions differ.
                let body = words.concat();
                if macros.insert(definition.name(), body.clone()).is_some_and(|old| old != body) {
                    return fail("this macro already has another definition");
                }
            }
            DirectiveKind::Undef(undefined) => drop(macros.remove(undefined.ident.as_str())),
            DirectiveKind::If(_) | DirectiveKind::IfDef(_) | DirectiveKind::IfNDef(_) => {
                open_conditionals.push(range);
            }
            DirectiveKind::EndIf(_) => drop(open_conditionals.pop()),
            _ => {}
        }
    }
    open_conditionals
        .pop()
        .map_or(Ok(()), |range| Err(SyntaxError::new(range, "this has no `#endif`")))
}
