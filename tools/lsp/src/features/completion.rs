//! What could be written at the cursor.

use std::collections::HashSet;
use std::ops::Range;

use serde_json::{Value, json};
use xrcf_core::context::{DefInfo, DialectInfo, TokenKind};
use xrcf_core::num::FloatFormat;
use xrcf_core::parse::{Definition, Entity, OpRecord, tokenize};

use super::rename::spelling;
use super::{Request, hover, markdown, snippet};
use crate::analysis::Chunk;
use crate::protocol::Reply;

const FUNCTION: u8 = 3;
const VARIABLE: u8 = 6;
const TYPE: u8 = 7;
const KEYWORD: u8 = 14;
const LABEL: u8 = 18;
const ENUM_CASE: u8 = 20;
const CONSTANT: u8 = 21;

const SCALAR_TYPES: [&str; 8] = ["i1", "i8", "i16", "i32", "i64", "i128", "index", "none"];
const CONTAINER_TYPES: [&str; 5] = ["complex", "memref", "tensor", "tuple", "vector"];

pub(super) fn completion(request: &Request<'_>) -> Reply {
    let (chunk, offset) = request.document.cursor(request.params)?;
    let line = request.document.text.line_before(offset);
    let is_in_name = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '$' | '.' | '-');
    let before = line.trim_end_matches(is_in_name);
    let before = before.strip_suffix(['%', '^', '@', '!', '#']).unwrap_or(before);
    let word = &line[before.len()..];
    // In `vector<4x8xf32>` the element type is a word of its own.
    let shape =
        word.len() - word.trim_start_matches(|c: char| c.is_ascii_digit() || c == 'x').len();
    let typed = if word[..shape].ends_with('x') && before.ends_with(['<', '?', ']', '*']) {
        &word[shape..]
    } else {
        word
    };
    let mut list =
        List { request, chunk, replaced: offset - typed.len()..offset, items: Vec::new() };
    match (place(before), typed.chars().next()) {
        (Place::Prose, _) => {}
        (Place::QuotedOp, _) => list.ops(false),
        (_, Some(sigil @ ('%' | '^' | '@'))) => list.names(sigil),
        (_, Some('!')) => list.names_and_kinds('!', DialectInfo::types),
        (_, Some('#')) => list.names_and_kinds('#', DialectInfo::attrs),
        (Place::Op, _) => list.ops(true),
        (Place::Type, _) => {
            list.keywords();
            list.builtin_types();
        }
        (Place::Other, _) => list.keywords(),
    }
    Ok(Value::from_iter([("isIncomplete", Value::Bool(false)), ("items", list.items.into())]))
}

/// What can stand after the start of a line, going by its tokens alone: the op is seldom whole.
enum Place {
    /// A comment or a string.
    Prose,
    Op,
    QuotedOp,
    Type,
    Other,
}

fn place(before: &str) -> Place {
    use TokenKind::{Arrow, Bang, Colon, Comma, Equal, Error, Integer, LBrace, Value};
    let tokens: Vec<_> = tokenize(before.as_bytes()).collect();
    if before[tokens.last().map_or(0, |last| last.span.end().min(before.len()))..].contains("//") {
        return Place::Prose;
    }
    let kinds: Vec<TokenKind> = tokens.iter().map(|token| token.kind).collect();
    let starts_op = |kinds: &[TokenKind]| {
        let statement = kinds.rsplit(|&kind| kind == LBrace).next().unwrap_or_default();
        match statement {
            [] => true,
            [Value, results @ .., Equal] => {
                results.iter().all(|kind| matches!(kind, Value | Comma | Colon | Integer))
            }
            _ => false,
        }
    };
    match &kinds[..] {
        [earlier @ .., Error] if before.ends_with('"') && starts_op(earlier) => Place::QuotedOp,
        [.., Error] => Place::Prose,
        _ if starts_op(&kinds) => Place::Op,
        [Bang, Equal, ..] => Place::Type,
        _ if kinds.iter().any(|kind| matches!(kind, Colon | Arrow)) => Place::Type,
        _ => Place::Other,
    }
}

struct List<'a> {
    request: &'a Request<'a>,
    chunk: &'a Chunk,
    /// What has been typed of the word, with its sigil.
    replaced: Range<usize>,
    items: Vec<Value>,
}

impl List<'_> {
    fn add(&mut self, label: &str, kind: u8) -> &mut Value {
        let edit = json!({ "range": self.request.document.text.range(self.replaced.clone()), "newText": label });
        self.items.push_mut(json!({ "label": label, "kind": kind, "textEdit": edit }))
    }

    fn add_snippet(&mut self, label: &str, kind: u8, snippet: Option<String>) -> &mut Value {
        const SNIPPET: u8 = 2;
        let snippet = snippet.filter(|_| self.request.client.snippets);
        let item = self.add(label, kind);
        if let Some(snippet) = snippet {
            item["textEdit"]["newText"] = format!("{label}{snippet}").into();
            item["insertTextFormat"] = SNIPPET.into();
        }
        item
    }

    /// The names with this sigil that can be used here, the nearest first.
    fn names(&mut self, sigil: char) {
        let (chunk, text, offset) = (self.chunk, &self.request.document.text, self.replaced.start);
        let is_usable = |definition: &&Definition| match definition.entity {
            Entity::Block(_) | Entity::Symbol(_) => definition.span.start() != offset,
            Entity::TypeAlias(_) | Entity::AttributeAlias(_) => definition.span.start() < offset,
            _ => {
                let is_own_result = |op: &_| is_result_of(op, definition);
                definition.span.start() < offset
                    && !chunk.ops_around(offset).any(is_own_result)
                    && !chunk.is_cut_off(definition, offset)
            }
        };
        let mut usable: Vec<_> = chunk.state.visible_at(offset).filter(is_usable).collect();
        if sigil == '^' {
            // A branch cannot leave its region.
            let innermost = usable
                .iter()
                .filter(|each| matches!(each.entity, Entity::Block(_)))
                .map(|each| each.scope)
                .max();
            usable.retain(|each| Some(each.scope) == innermost);
        }
        usable.sort_by_key(|definition| definition.span.start().abs_diff(offset));
        let mut seen = HashSet::new();
        for definition in usable {
            let name = spelling(text, definition.span);
            if !name.starts_with(sigil) || !seen.insert(name.clone()) {
                continue;
            }
            let (kind, detail) = match definition.entity {
                Entity::Symbol(op) => {
                    (FUNCTION, chunk.state.ops()[op].info.map(|info| info.name().to_owned()))
                }
                Entity::Block(_) => (LABEL, hover::detail(chunk, definition)),
                Entity::TypeAlias(_) => (TYPE, hover::detail(chunk, definition)),
                Entity::AttributeAlias(_) => (CONSTANT, None),
                _ => (VARIABLE, hover::detail(chunk, definition)),
            };
            let item = self.add(&name, kind);
            item["detail"] = detail.unwrap_or_default().into();
            item["sortText"] = format!("{:08}", seen.len()).into();
        }
    }

    /// The aliases with this sigil, and the types or attributes that dialects define.
    fn names_and_kinds<I: Iterator<Item = &'static DefInfo>>(
        &mut self,
        sigil: char,
        kinds: fn(&DialectInfo) -> I,
    ) {
        self.names(sigil);
        let dialects =
            self.chunk.ir.registry().dialects().filter(|dialect| dialect.name() != "builtin");
        for info in dialects.flat_map(kinds) {
            let label = format!("{sigil}{}.{}", info.dialect_name(), info.mnemonic());
            self.add(&label, if sigil == '!' { TYPE } else { CONSTANT })["documentation"] =
                markdown(info.doc());
        }
    }

    fn ops(&mut self, in_custom_form: bool) {
        let (chunk, offset) = (self.chunk, self.replaced.start);
        let default_dialect = match chunk.ops_around(offset).next() {
            Some(parent) => parent.info.and_then(|info| info.default_dialect()),
            None => Some("builtin"),
        };
        for info in chunk.ir.registry().dialects().flat_map(DialectInfo::ops) {
            let short = default_dialect
                .filter(|_| in_custom_form)
                .and_then(|dialect| info.name().strip_prefix(dialect)?.strip_prefix('.'));
            for name in short.into_iter().chain([info.name()]) {
                let item = self.add_snippet(
                    name,
                    KEYWORD,
                    snippet::after_name(info).filter(|_| in_custom_form),
                );
                item["documentation"] = markdown(&hover::op_documentation(info));
            }
        }
    }

    /// The enum cases and other words that the parser would have taken here.
    fn keywords(&mut self) {
        let mut seen = HashSet::new();
        for word in
            self.chunk.state.keywords_at(self.replaced.start).filter(|&word| seen.insert(word))
        {
            self.add(word, ENUM_CASE);
        }
    }

    fn builtin_types(&mut self) {
        for name in
            SCALAR_TYPES.into_iter().chain(FloatFormat::ALL.iter().map(|format| format.name()))
        {
            self.add(name, TYPE);
        }
        for name in CONTAINER_TYPES {
            self.add_snippet(name, TYPE, Some("<$1>".into()));
        }
    }
}

/// Whether `definition` stands between the start of `op` and its name.
fn is_result_of(op: &OpRecord, definition: &Definition) -> bool {
    (op.span.start()..op.name.start()).contains(&definition.span.start())
}
