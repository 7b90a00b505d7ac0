//! The part of an op's rustdoc that follows from its definition.

use std::fmt::Write;

use super::model::Op;

pub(super) fn reference(op: &Op) -> String {
    let mut text = String::from("\n");
    if let (Some(name), Some(format)) = (&op.options.name, &op.options.format) {
        let format = format.value().split_whitespace().collect::<Vec<_>>().join(" ");
        let _ = write!(text, "\n# Syntax\n\n```text\n{} {format}\n```\n", name.value());
    }
    if op.fields().next().is_some() {
        text += "\n# Fields\n\n";
    }
    for field in op.fields() {
        let _ =
            writeln!(text, "- [`{}`](Self::{}): `{}`", field.name(), field.ident, field.written);
    }
    let variables: Vec<&str> = op.variables.iter().map(|variable| &*variable.written).collect();
    if !variables.is_empty() {
        let _ = writeln!(text, "\nType variables: `{}`.", variables.join("`, `"));
    }
    let traits = op.options.impls.iter().filter_map(|path| path.segments.last());
    let traits: Vec<String> = traits.map(|last| last.ident.to_string()).collect();
    if !traits.is_empty() {
        let _ = writeln!(text, "\nTraits: `{}`.", traits.join("`, `"));
    }
    text
}
