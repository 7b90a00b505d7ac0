//! From a name to its definition and its uses.

use serde_json::{Value, json};
use xrcf_core::parse::{Definition, Span};

use super::Request;
use crate::protocol::Reply;

/// What `answer` makes of the definition of the name at the cursor; null if there is no name.
fn about_name(request: &Request<'_>, answer: impl FnOnce(&Definition) -> Value) -> Reply {
    let (chunk, offset) = request.document.cursor(request.params)?;
    Ok(chunk.state.definition_at(offset).map_or(Value::Null, |(definition, _)| answer(definition)))
}

/// The definition and the uses, in the order of the text.
pub(super) fn mentions(definition: &Definition) -> impl Iterator<Item = Span> {
    let (before, after) =
        definition.uses.split_at(definition.uses.partition_point(|span| *span < definition.span));
    before.iter().chain([&definition.span]).chain(after).copied()
}

pub(super) fn definition(request: &Request<'_>) -> Reply {
    about_name(request, |definition| json!([request.document.location(definition.span.range())]))
}

pub(super) fn references(request: &Request<'_>) -> Reply {
    let with_definition = request.params["context"]["includeDeclaration"] == true;
    about_name(request, |definition| {
        let spans = mentions(definition).filter(|span| with_definition || *span != definition.span);
        spans.map(|span| request.document.location(span.range())).collect()
    })
}

pub(super) fn highlights(request: &Request<'_>) -> Reply {
    const READ: u8 = 2;
    const WRITE: u8 = 3;
    about_name(request, |definition| {
        let highlight = |span: Span| {
            let kind = if span == definition.span { WRITE } else { READ };
            json!({ "range": request.document.text.range(span.range()), "kind": kind })
        };
        mentions(definition).map(highlight).collect()
    })
}
