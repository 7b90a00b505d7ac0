//! Renaming a value, a block, a symbol or an alias, unless that would change the meaning.

use serde_json::{Value, json};
use xrcf_core::Attribute;
use xrcf_core::context::TokenKind;
use xrcf_core::parse::{Definition, Entity, Span, tokenize};

use super::Request;
use super::navigation::mentions;
use crate::analysis::Chunk;
use crate::protocol::{Refusal, Reply, string};
use crate::text::Text;

pub(super) fn prepare(request: &Request<'_>) -> Reply {
    let (chunk, offset) = request.document.cursor(request.params)?;
    let Some((_, span)) = chunk.state.definition_at(offset) else { return Ok(Value::Null) };
    let text = &request.document.text;
    Ok(json!({ "range": text.range(span.range()), "placeholder": spelling(text, span) }))
}

pub(super) fn rename(request: &Request<'_>) -> Reply {
    let (document, text) = (request.document, &request.document.text);
    let (chunk, offset) = document.cursor(request.params)?;
    let (definition, _) = chunk.state.definition_at(offset).ok_or_else(|| {
        Refusal::failed("only values, blocks, symbols and aliases that are defined can be renamed")
    })?;
    let new =
        new_spelling(chunk, &spelling(text, definition.span), string(request.params, "/newName")?)?;
    let is_rival = |other: &&Definition| {
        other.span != definition.span
            && spelling(text, other.span) == new
            && would_clash(chunk, definition, other)
    };
    if let Some(rival) = chunk.state.definitions().iter().find(is_rival) {
        let line = text.line_of(rival.span.start()) + 1;
        return Err(Refusal::failed(format_args!("`{new}` is already defined on line {line}")));
    }
    let edit = |span: Span| {
        let is_string = text.slice(span.range()).starts_with('"');
        let new = if is_string { format!("\"{}\"", unquoted(&new[1..])) } else { new.clone() };
        json!({ "range": text.range(span.range()), "newText": new })
    };
    Ok(json!({ "changes": { &document.uri: mentions(definition).map(edit).collect::<Value>() } }))
}

/// A name as it is written where it is used. The generic form defines a symbol with a string.
pub(super) fn spelling(text: &Text, span: Span) -> String {
    let written = text.slice(span.range());
    if !written.ends_with('"') {
        return written.to_owned();
    }
    let quoted = written.trim_start_matches('@');
    let bare = format!("@{}", unquoted(quoted));
    if is_one_token(&bare) { bare } else { format!("@{quoted}") }
}

fn unquoted(name: &str) -> &str {
    name.strip_prefix('"').and_then(|name| name.strip_suffix('"')).unwrap_or(name)
}

fn is_one_token(text: &str) -> bool {
    let first = tokenize(text.as_bytes()).next();
    first.is_some_and(|token| {
        token.kind != TokenKind::Error && token.span.range() == (0..text.len())
    })
}

/// `wanted`, which may lack its sigil, as a name of the same kind as `old`.
fn new_spelling(chunk: &Chunk, old: &str, wanted: &str) -> Reply<String> {
    let sigil = &old[..1];
    let name = wanted.strip_prefix(sigil).unwrap_or(wanted);
    let new = format!("{sigil}{name}");
    match sigil {
        _ if unquoted(name).is_empty() => Err(Refusal::failed("the new name is empty")),
        "!" | "#" if name.contains('.') => {
            Err(Refusal::failed("an alias cannot have a `.` in its name"))
        }
        _ if is_one_token(&new) => Ok(new),
        "@" => Ok(Attribute::symbol(&chunk.ir, name).display(&chunk.ir).to_string()),
        _ => Err(Refusal::failed(format_args!(
            "`{new}` is not a name: use digits alone, or letters, digits and `$._-` without a digit first"
        ))),
    }
}

/// Whether two definitions cannot have the same name.
fn would_clash(chunk: &Chunk, a: &Definition, b: &Definition) -> bool {
    if a.scope == b.scope || matches!(a.entity, Entity::Block(_) | Entity::Symbol(_)) {
        return a.scope == b.scope;
    }
    // A name may be defined again after the region that had it has ended, but not inside.
    let (outer, inner) =
        if a.scope.range().len() >= b.scope.range().len() { (a, b) } else { (b, a) };
    let is_used_inside = outer.uses.iter().any(|span| inner.scope.touches(span.start()));
    let is_nested =
        outer.scope.touches(inner.span.start()) && !chunk.is_cut_off(outer, inner.span.start());
    is_used_inside || is_nested && outer.span < inner.span
}
