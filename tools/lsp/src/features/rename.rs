//! Renaming a value, a block, a symbol or an alias, unless that would change the meaning.

use std::collections::{BTreeSet, HashSet};
use std::ops::Range;

use serde_json::{Value, json};
use xrcf_core::Attribute;
use xrcf_core::context::TokenKind;
use xrcf_core::parse::{Definition, Entity, OpRecord, Span, parse_attribute, tokenize};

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
    if document.is_out_of_step {
        return Err(Refusal::failed("an edit of this file was lost; close it and open it again"));
    }
    if chunk.state.is_partial() {
        return Err(Refusal::failed("the file exceeds a limit, so not all of it has been read"));
    }
    // In `sym_name = #alias`, one token both names a symbol and uses an alias.
    let is_meant = |it: &&Definition| {
        mentions(it).any(|span| span.touches(offset)) && !is_named_by_alias(text, it)
    };
    let definition = chunk.state.definitions().iter().rfind(is_meant).ok_or_else(|| {
        Refusal::failed("only values, blocks, symbols and aliases that are defined can be renamed, and no symbol that an alias names")
    })?;
    let old = Namesakes::of(chunk, text, name_of(chunk, text, definition));
    let new = new_spelling(chunk, &old.name, string(request.params, "/newName")?)?;
    let new = Namesakes::of(chunk, text, canonical(chunk, &new));
    let refuse = |name: &str, finding: &str, span: Span| {
        let line = text.line_of(span.start()) + 1;
        Err(Refusal::failed(format_args!("`{name}` {finding} on line {line}")))
    };
    let is_rival =
        |other: &&&Definition| other.span != definition.span && would_clash(definition, other);
    if let Some(rival) = new.definitions.iter().find(is_rival) {
        return refuse(&new.name, "is already defined", rival.span);
    }
    let is_near = |span: &&Span| may_refer_to(chunk, **span, definition);
    if let Some(&span) = new.unlinked.iter().find(is_near).filter(|_| new.name != old.name) {
        return refuse(&new.name, "is already used", span);
    }

    // What the parser has not linked is renamed too, unless it could mean another definition.
    let mut spans: BTreeSet<Span> = mentions(definition).collect();
    let is_symbol = matches!(definition.entity, Entity::Symbol(_));
    // A reference in an alias serves whichever module uses the alias.
    let is_in_alias = |span: &&Span| is_symbol && chunk.state.op_at(span.start()).is_none();
    let in_aliases = old.definitions.iter().flat_map(|it| &it.uses).filter(is_in_alias);
    for &span in old.unlinked.iter().filter(is_near).chain(in_aliases) {
        let is_other =
            |it: &&Definition| it.span != definition.span && may_refer_to(chunk, span, it);
        let is_nested = text.as_str()[..span.start()].trim_end().ends_with("::");
        let is_elsewhere = is_symbol && !is_in_table_of(chunk, span, definition);
        if (is_nested || is_elsewhere) && !spans.contains(&span)
            || old.definitions.iter().any(is_other)
        {
            return refuse(&old.name, "may or may not be this one", span);
        }
        spans.insert(span);
    }
    if !old.name.starts_with(['%', '^']) {
        // The file may be meant as one input, with `// -----` as a mere comment.
        for other in document.chunks().iter().filter(|other| other.range != chunk.range) {
            let there = Namesakes::of(other, text, old.name.clone());
            if let Some(&span) = there.unlinked.first().filter(|_| there.definitions.is_empty()) {
                return refuse(&old.name, "is used beyond a `// -----`,", span);
            }
        }
    }
    let edit = |span: Span| {
        let (new, is_string) = (&new.name, text.slice(span.range()).starts_with('"'));
        let mut new = if is_string { format!("\"{}\"", unquoted(&new[1..])) } else { new.clone() };
        // `%0-1` is three tokens, but `%i-1` is one.
        let next = text.as_str()[span.end()..].chars().next();
        new.extend(next.filter(|next| is_one_token(&format!("{new}{next}"))).map(|_| ' '));
        json!({ "range": text.range(span.range()), "newText": new })
    };
    Ok(json!({ "changes": { &document.uri: spans.into_iter().map(edit).collect::<Value>() } }))
}

/// All that has one name in a chunk.
struct Namesakes<'a> {
    name: String,
    definitions: Vec<&'a Definition>,
    /// The tokens that the parser has tied to none of those, such as in the body of an unknown
    /// type, or after an error.
    unlinked: Vec<Span>,
}

impl<'a> Namesakes<'a> {
    fn of(chunk: &'a Chunk, text: &Text, name: String) -> Self {
        let definitions = chunk.state.definitions().iter();
        let definitions: Vec<_> =
            definitions.filter(|it| name_of(chunk, text, it) == name).collect();
        let linked: HashSet<Span> = definitions.iter().flat_map(|it| mentions(it)).collect();
        let all = text.as_str();
        let spans = possible_names(all, chunk.range.clone()).into_iter();
        let is_unlinked = |span: &Span| {
            let written = text.slice(span.range());
            let is_dialect =
                name.starts_with(['!', '#']) && all.as_bytes().get(span.end()) == Some(&b'<');
            let is_same =
                written == name || written.starts_with("@\"") && canonical(chunk, written) == name;
            is_same && !is_dialect && !linked.contains(span)
        };
        let unlinked = spans.filter(is_unlinked).collect();
        Self { name, definitions, unlinked }
    }
}

/// The tokens in `range` of `text`, without the numbers of results, which look like aliases.
fn possible_names(text: &str, range: Range<usize>) -> Vec<Span> {
    let (mut spans, mut previous, mut at) = (Vec::new(), "", range.start);
    // How many `<` are open in the body of a dialect's type or attribute, where `//` is mere text.
    let mut depth = 0_usize;
    loop {
        let rest = &text.as_bytes()[at..range.end];
        if depth > 0
            && let Some(after) = rest.trim_ascii_start().strip_prefix(b"//")
        {
            at = range.end - after.len();
            continue;
        }
        let Some(token) = tokenize(rest).next() else { return spans };
        let span = Span::new(at + token.span.start(), at + token.span.end());
        let written = text.get(span.range()).unwrap_or_default();
        match written {
            "<" if depth > 0 || previous.starts_with(['#', '!']) => depth += 1,
            ">" => depth = depth.saturating_sub(1),
            _ => {}
        }
        if !(written.starts_with('#') && previous.starts_with('%')) {
            spans.push(span);
        }
        (previous, at) = (written, span.end().max(at + 1));
    }
}

/// Whether the name at `span` could stand for `definition`, which is spelt alike.
fn may_refer_to(chunk: &Chunk, span: Span, definition: &Definition) -> bool {
    match definition.entity {
        Entity::Symbol(_) | Entity::TypeAlias(_) | Entity::AttributeAlias(_) => true,
        _ => definition.scope.touches(span.start()) && !chunk.is_cut_off(definition, span.start()),
    }
}

/// Whether no other symbol table is nearer to the name at `span` than that of `definition`.
fn is_in_table_of(chunk: &Chunk, span: Span, definition: &Definition) -> bool {
    let is_table = |op: &&OpRecord| op.info.is_some_and(|info| info.flags().is_symbol_table());
    let nearest = chunk.ops_around(span.start()).find(is_table);
    nearest.is_none_or(|table| table.span.touches(definition.span.start()))
}

fn is_named_by_alias(text: &Text, definition: &Definition) -> bool {
    matches!(definition.entity, Entity::Symbol(_))
        && text.slice(definition.span.range()).starts_with('#')
}

/// The one spelling of a name that a printer would choose, since a symbol has many.
fn canonical(chunk: &Chunk, name: &str) -> String {
    let symbol = name.starts_with("@\"").then(|| parse_attribute(name, chunk.ir.cx()).ok());
    symbol.flatten().map_or_else(|| name.to_owned(), |it| it.display(&chunk.ir).to_string())
}

fn name_of(chunk: &Chunk, text: &Text, definition: &Definition) -> String {
    let ir = &chunk.ir;
    let given = match definition.entity {
        Entity::Symbol(index) if is_named_by_alias(text, definition) => {
            chunk.state.ops()[index].op.and_then(|op| op.attr(ir, "sym_name")?.as_name(ir))
        }
        _ => None,
    };
    match given {
        Some(name) => Attribute::symbol(ir, name.as_bytes(ir)).display(ir).to_string(),
        None => canonical(chunk, &spelling(text, definition.span)),
    }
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
fn would_clash(a: &Definition, b: &Definition) -> bool {
    if a.scope == b.scope || matches!(a.entity, Entity::Block(_) | Entity::Symbol(_)) {
        return a.scope == b.scope;
    }
    // A name may be defined again after the region that had it has ended, but not inside.
    let (outer, inner) =
        if a.scope.range().len() >= b.scope.range().len() { (a, b) } else { (b, a) };
    let is_used_inside = outer.uses.iter().any(|span| inner.scope.touches(span.start()));
    // The first definition of a name takes all the uses that have come before it.
    let is_earlier = mentions(outer).any(|span| span < inner.span);
    is_used_inside || outer.scope.touches(inner.span.start()) && is_earlier
}
