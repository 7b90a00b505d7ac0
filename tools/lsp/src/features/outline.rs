//! The structure of a document: its symbols and aliases, and what can be folded away.

use serde_json::{Value, json};
use xrcf_core::parse::{Entity, OpRecord};

use super::Request;
use super::rename::spelling;
use crate::analysis::Chunk;
use crate::protocol::Reply;

const MODULE: u8 = 2;
const FUNCTION: u8 = 12;
const VARIABLE: u8 = 13;
const CONSTANT: u8 = 14;
const TYPE: u8 = 26;

pub(super) fn symbols(request: &Request<'_>) -> Reply {
    Ok(request.document.chunks().iter().flat_map(|chunk| symbols_of(request, chunk)).collect())
}

fn symbols_of(request: &Request<'_>, chunk: &Chunk) -> Vec<Value> {
    let (document, text) = (request.document, &request.document.text);
    // Going backwards, an entry's children are complete when it is reached: they are those that
    // were made last and start before it ends.
    let mut entries: Vec<(usize, Value)> = Vec::new();
    for definition in chunk.state.definitions().iter().rev() {
        let (kind, whole, detail) = match definition.entity {
            Entity::Symbol(index) => {
                let op = &chunk.state.ops()[index];
                (kind_of(chunk, op), op.span, op.info.map(|info| info.name()))
            }
            Entity::TypeAlias(_) => (TYPE, definition.span, None),
            Entity::AttributeAlias(_) => (CONSTANT, definition.span, None),
            _ => continue,
        };
        let mut entry = json!({ "name": spelling(text, definition.span), "kind": kind });
        if request.client.nested_outline {
            let children = std::iter::from_fn(|| entries.pop_if(|(start, _)| *start < whole.end()));
            entry["children"] = children.map(|(_, child)| child).collect();
            entry["range"] = text.range(whole.range());
            entry["selectionRange"] = text.range(definition.span.range());
            entry["detail"] = detail.unwrap_or_default().into();
        } else {
            entry["location"] = document.location(whole.range());
        }
        entries.push((whole.start(), entry));
    }
    entries.into_iter().rev().map(|(_, entry)| entry).collect()
}

fn kind_of(chunk: &Chunk, record: &OpRecord) -> u8 {
    match record.info {
        Some(info) if info.flags().is_symbol_table() => MODULE,
        Some(info) if info.attr_slot("function_type").is_some() => FUNCTION,
        Some(info) if info.is_registered() => VARIABLE,
        _ if record.op.is_some_and(|op| op.regions(&chunk.ir).is_empty()) => VARIABLE,
        _ => FUNCTION,
    }
}

pub(super) fn folding_ranges(request: &Request<'_>) -> Reply {
    let text = &request.document.text;
    let ops = request.document.chunks().iter().flat_map(|chunk| chunk.state.ops());
    let lines = ops.map(|op| (text.line_of(op.span.start()), text.line_of(op.span.end())));
    // The last line, with the closing brace, stays in view.
    let long = lines.filter(|(first, last)| first + 1 < *last);
    Ok(long.map(|(first, last)| json!({ "startLine": first, "endLine": last - 1 })).collect())
}
