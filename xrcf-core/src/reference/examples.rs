//! Finds the examples in doc comments, and checks them.

use std::fmt::Debug;

use super::wrap::whole_module;
use crate::context::{Context, DefInfo, Dialect, DialectInfo, Registry};
use crate::parse::{Parsed, ParserConfig, Source, parse_attribute, parse_source, parse_type};
use crate::print::PrinterConfig;

/// An example from the documentation of an op.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Example {
    /// The full name of the op.
    pub op: &'static str,
    /// The example as a whole module.
    pub module: String,
}

/// The examples of the ops of `dialect`, in the order in which the ops are listed.
pub fn examples(cx: &Context, dialect: &'static DialectInfo) -> Vec<Example> {
    let blocks =
        dialect.ops().flat_map(|op| mlir_blocks(op.doc()).into_iter().map(move |text| (op, text)));
    blocks
        .map(|(op, text)| Example { op: op.name(), module: whole_module(cx, dialect, &text) })
        .collect()
}

/// Tests every example in the documentation of `D` and of its ops, types and attributes.
///
/// Each has to parse, verify, and survive printing in its custom and its generic form; that of an
/// op has to use the op. `registry` holds any other dialects that the examples need.
///
/// # Panics
/// If an example fails, with a report of all that do.
#[track_caller]
pub fn assert_examples<D: Dialect>(registry: Registry) {
    let (cx, dialect) = (Context::new(registry.with::<D>()), D::info());
    let mut failures = Vec::new();
    let mut note = |owner: &dyn Debug, text: &str, outcome: Result<(), String>| {
        failures.extend(
            outcome
                .err()
                .map(|problem| format!("the example of `{owner:?}` fails: {problem}\n{text}")),
        );
    };
    for Example { op, module } in examples(&cx, dialect) {
        note(&format_args!("{op}"), &module, check_module(&cx, &module, Some(op)));
    }
    let defs =
        dialect.types().chain(dialect.attrs()).map(|def: &DefInfo| (def as &dyn Debug, def.doc()));
    for (owner, doc) in defs.chain([(dialect as &dyn Debug, dialect.doc())]) {
        for text in mlir_blocks(doc) {
            let values = || {
                text.lines()
                    .map(str::trim)
                    .filter(|line| !line.is_empty() && !line.starts_with("//"))
            };
            if values().all(is_lone_value) {
                values().for_each(|line| note(owner, line, check_value(&cx, line)));
            } else {
                let module = whole_module(&cx, dialect, &text);
                note(owner, &module, check_module(&cx, &module, None));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

/// The contents of each fenced block whose language is exactly `mlir`.
fn mlir_blocks(doc: &str) -> Vec<String> {
    let (mut lines, mut blocks) = (doc.lines(), Vec::new());
    while let Some(line) = lines.next() {
        let Some(language) = line.trim().strip_prefix("```") else { continue };
        let indent = &line[..line.len() - line.trim_start().len()];
        let body = lines.by_ref().take_while(|line| line.trim() != "```");
        let text =
            body.flat_map(|line| [line.strip_prefix(indent).unwrap_or(line), "\n"]).collect();
        if language == "mlir" {
            blocks.push(text);
        }
    }
    blocks
}

/// Whether `line` is a type or an attribute, and not the definition of an alias.
fn is_lone_value(line: &str) -> bool {
    let after_name = line
        .get(1..)
        .unwrap_or_default()
        .trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
    line.starts_with(['!', '#']) && !after_name.trim_start().starts_with('=')
}

fn check_value(cx: &Context, text: &str) -> Result<(), String> {
    let reprint = |text: &str| {
        match text.starts_with('!') {
            true => parse_type(text, cx).map(|ty| ty.display(cx).to_string()),
            false => parse_attribute(text, cx).map(|attr| attr.display(cx).to_string()),
        }
        .map_err(|error| error.to_string())
    };
    let printed = reprint(text)?;
    require_same(&printed, &reprint(&printed)?)
}

fn check_module(cx: &Context, text: &str, op: Option<&str>) -> Result<(), String> {
    // Only the stand-in for a function may be unknown.
    let config = || ParserConfig::new(cx).allow_unregistered(text.contains(super::wrap::STAND_IN));
    let parse = |text: &str| parse_source(Source::new("example", text), config());
    let Parsed { ir, root, .. } = parse(text).map_err(|errors| errors.to_string())?;
    if op.is_some_and(|name| root.walk(&ir).all(|op| op.name(&ir) != name)) {
        return Err("it does not use the op".to_owned());
    }
    let generic = PrinterConfig::new().generic(true);
    let expected = root.to_text(&ir, generic);
    for printed in [root.to_text(&ir, PrinterConfig::new()), expected.clone()] {
        let again = parse(&printed)
            .map_err(|errors| format!("it prints as\n{printed}which gives {errors}"))?;
        require_same(&expected, &again.root.to_text(&again.ir, generic))?;
    }
    Ok(())
}

fn require_same(before: &str, after: &str) -> Result<(), String> {
    if before == after {
        Ok(())
    } else {
        Err(format!("printing and parsing turn\n{before}\ninto\n{after}"))
    }
}
