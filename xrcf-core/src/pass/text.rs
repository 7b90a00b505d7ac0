//! Reads pipelines such as `builtin.module(func.func(canonicalize{max-iterations=3},cse))`.

use std::fmt::Display;
use std::sync::Arc;

use super::pipeline::Step;
use super::{Pass, PassInfo, Pipeline};
use crate::context::Registry;
use crate::diagnostic::{Diagnostic, Result, Severity, did_you_mean};

const DEEPEST: usize = 100;

fn error(message: impl Display) -> Diagnostic {
    Diagnostic::unlocated(Severity::Error, message)
}

/// Splits `text` at each separator that is outside all brackets and quotes, and trims the parts.
pub(super) fn split_top_level(
    text: &str,
    is_separator: impl Fn(char) -> bool,
) -> Result<Vec<&str>> {
    let (mut parts, mut start, mut closers) = (Vec::new(), 0, Vec::new());
    for (at, c) in text.char_indices() {
        match (c, closers.last()) {
            (_, Some(&closer)) if c == closer => _ = closers.pop(),
            (_, Some('"' | '\'')) => {}
            ('"' | '\'', _) => closers.push(c),
            ('(', _) => closers.push(')'),
            ('{', _) => closers.push('}'),
            (')' | '}', _) => return Err(error(format!("`{c}` closes nothing in `{text}`"))),
            (_, None) if is_separator(c) => {
                parts.push(text[start..at].trim());
                start = at + c.len_utf8();
            }
            _ => {}
        }
    }
    if let Some(closer) = closers.last() {
        return Err(error(format!("`{closer}` is missing in `{text}`")));
    }
    parts.push(text[start..].trim());
    Ok(parts)
}

/// Takes off the quotes or braces that protect a value.
pub(super) fn unwrap(value: &str) -> &str {
    let inside = |(open, close): (char, char)| value.strip_prefix(open)?.strip_suffix(close);
    let is_whole =
        |inside: &&str| !value.starts_with('{') || split_top_level(inside, |_| false).is_ok();
    [('"', '"'), ('\'', '\''), ('{', '}')]
        .into_iter()
        .find_map(inside)
        .filter(is_whole)
        .unwrap_or(value)
}

/// Protects a value that would otherwise be split.
pub(super) fn wrap(value: String) -> String {
    if value.contains([' ', ',']) { format!("{{{value}}}") } else { value }
}

impl Pipeline {
    /// Reads a pipeline as `--pass-pipeline` takes it: the op that it runs on, or `any`, and then
    /// passes and nested pipelines in parentheses.
    pub fn parse(registry: &Registry, text: &str) -> Result<Pipeline> {
        let mut outer = Pipeline::new();
        outer.parse_steps(registry, text, 0)?;
        match <[Step; 1]>::try_from(outer.steps) {
            Ok([Step::Nested(pipeline)]) => Ok(pipeline),
            _ => Err(error(format!(
                "a pass pipeline starts with the op that it runs on, as in `builtin.module({})`",
                text.trim()
            ))),
        }
    }

    /// Appends the passes and nested pipelines in `text`, which commas separate.
    pub fn add_text(&mut self, registry: &Registry, text: &str) -> Result<&mut Self> {
        self.parse_steps(registry, text, 0).map(|()| self)
    }

    /// Appends the pass `name` with `options`, which are written as in `a=1 b=x,y`.
    pub fn add_named(
        &mut self,
        registry: &Registry,
        name: &str,
        options: &str,
    ) -> Result<&mut Self> {
        let Some(info) = registry.pass(name) else {
            let hint = did_you_mean("", name, registry.passes().map(PassInfo::name));
            let unknown = error(format!("unknown pass `{name}`{hint}"));
            return Err(match registry.pass("cse") {
                Some(_) => unknown,
                None => unknown
                    .with_hint("; `transforms::register` adds the stock passes to a registry"),
            });
        };
        self.steps.push(Step::Pass(with_options(info, unwrap(options.trim()))?));
        Ok(self)
    }

    fn parse_steps(&mut self, registry: &Registry, text: &str, depth: usize) -> Result {
        if depth > DEEPEST {
            return Err(error(format!("a pass pipeline may nest at most {DEEPEST} deep")));
        }
        if text.trim().is_empty() {
            return Ok(());
        }
        for step in split_top_level(text, |c| c == ',')? {
            let (name, rest) = step.split_at(step.find(['(', '{']).unwrap_or(step.len()));
            let name = name.trim_end();
            let inside = |open, close| rest.strip_prefix(open)?.strip_suffix(close);
            if name.is_empty() {
                return Err(error(format!(
                    "the name of a pass or an op is missing in `{}`",
                    text.trim()
                )));
            } else if let Some(steps) = inside('(', ')') {
                let mut nested =
                    if name == "any" { Pipeline::new() } else { anchored(registry, name, depth)? };
                nested.parse_steps(registry, steps, depth + 1)?;
                self.nest(nested);
            } else if rest.is_empty() || inside('{', '}').is_some() {
                self.add_named(registry, name, rest)?;
            } else {
                return Err(error(format!("a comma is missing in `{step}`")));
            }
        }
        Ok(())
    }
}

fn anchored(registry: &Registry, name: &str, depth: usize) -> Result<Pipeline> {
    match registry.op(name) {
        Some(op) if depth == 0 || op.flags().is_isolated_from_above() => Ok(Pipeline::on_kind(op)),
        Some(_) => {
            Err(error(format!("passes cannot run on `{name}`, which is not isolated from above")))
        }
        None if registry.pass(name).is_some() => {
            Err(error(format!("the options of the pass `{name}` go in braces: `{name}{{...}}`")))
        }
        None => {
            let names = registry.dialects().flat_map(|dialect| dialect.ops()).map(|op| op.name());
            Err(error(format!(
                "unknown op `{name}` in the pass pipeline{}",
                did_you_mean("", name, names)
            )))
        }
    }
}

fn with_options(info: &'static PassInfo, text: &str) -> Result<Arc<dyn Pass>> {
    let mut pass = (info.create)();
    for setting in
        split_top_level(text, char::is_whitespace)?.into_iter().filter(|it| !it.is_empty())
    {
        let (key, value) = setting.split_once('=').unwrap_or((setting, ""));
        let Some(option) = info.options().iter().find(|option| option.name() == key) else {
            let hint = did_you_mean("", key, info.options().iter().map(|option| option.name()));
            return Err(error(format!("the pass `{}` has no option `{key}`{hint}", info.name())));
        };
        if (option.set)(&mut *pass, unwrap(value)).is_none() {
            let (pass, expected) = (info.name(), option.expected());
            return Err(error(format!(
                "the option `{key}` of `{pass}` is `{value}`; it must be {expected}"
            )));
        }
    }
    Ok(pass.into())
}
