//! Semantic tokens, which give an editor colours without a grammar for MLIR.

use std::ops::Range;

use serde_json::{Value, json};
use xrcf_core::context::{TokenKind, is_type_keyword};
use xrcf_core::parse::{Entity, Span, Token, tokenize};

use super::Request;
use crate::analysis::Chunk;
use crate::protocol::Reply;
use crate::text::Text;

/// The editor gets a colour as an index into the [`legend`], so the two have the same order.
#[derive(Clone, Copy)]
enum Color {
    Op,
    Result,
    Argument,
    Block,
    Symbol,
    Type,
    Attribute,
    Key,
    Word,
    Number,
    String,
    Comment,
}

pub(super) fn legend() -> Value {
    let types = [
        "keyword",
        "variable",
        "parameter",
        "label",
        "function",
        "type",
        "macro",
        "property",
        "enumMember",
        "number",
        "string",
        "comment",
    ];
    json!({ "tokenTypes": types, "tokenModifiers": ["declaration"] })
}

pub(super) fn semantic_tokens(request: &Request<'_>) -> Reply {
    let text = &request.document.text;
    let wanted = match &request.params["range"] {
        Value::Null => 0..text.as_str().len(),
        range => text.offsets(range)?,
    };
    let mut encoder = Encoder { text, wanted, previous: (0, 0), data: Vec::new() };
    let mut done = 0;
    for chunk in request.document.chunks() {
        encoder.comments(done..chunk.range.start);
        encoder.chunk(chunk);
        done = chunk.range.end;
    }
    Ok(Value::from_iter([("data", encoder.data)]))
}

/// Gives each token as five numbers, its place counted from the token before.
struct Encoder<'a> {
    text: &'a Text,
    wanted: Range<usize>,
    previous: (usize, usize),
    data: Vec<usize>,
}

impl Encoder<'_> {
    fn chunk(&mut self, chunk: &Chunk) {
        let (text, start) = (self.text.as_str(), chunk.range.start);
        let arguments = chunk
            .state
            .definitions()
            .iter()
            .filter(|each| matches!(each.entity, Entity::Argument(_)));
        let mut arguments: Vec<Span> = arguments.flat_map(super::navigation::mentions).collect();
        arguments.sort_unstable();
        let (mut types, mut type_end) = (chunk.state.types().iter().peekable(), 0);
        let mut done = start;
        for Token { kind, span, .. } in tokenize(&text.as_bytes()[chunk.range.clone()]) {
            let span = Span::new(start + span.start(), start + span.end());
            self.comments(done..span.start());
            done = span.end();
            if span.start() >= self.wanted.end {
                return;
            }
            while let Some((ty, _)) = types.next_if(|(ty, _)| ty.start() <= span.start()) {
                type_end = type_end.max(ty.end());
            }
            let is_op = || chunk.state.ops().binary_search_by_key(&span, |op| op.name).is_ok();
            let color = match kind {
                _ if span.end() <= self.wanted.start => continue,
                TokenKind::Word | TokenKind::String if is_op() => Color::Op,
                TokenKind::Word if text[span.end()..].trim_start_matches(' ').starts_with('=') => {
                    Color::Key
                }
                TokenKind::Word | TokenKind::Integer if span.start() < type_end => Color::Type,
                TokenKind::Word if is_type_keyword(text[span.range()].as_bytes()) => Color::Type,
                TokenKind::Word => Color::Word,
                TokenKind::Value if arguments.binary_search(&span).is_ok() => Color::Argument,
                TokenKind::Value => Color::Result,
                TokenKind::Block => Color::Block,
                TokenKind::Symbol => Color::Symbol,
                TokenKind::Bang => Color::Type,
                TokenKind::Hash => Color::Attribute,
                TokenKind::Integer | TokenKind::Float => Color::Number,
                TokenKind::String => Color::String,
                _ => continue,
            };
            let is_definition =
                chunk.state.definitions().binary_search_by_key(&span, |each| each.span).is_ok();
            self.push(span.range(), color, is_definition);
        }
        self.comments(done..chunk.range.end);
    }

    /// Marks the comments in `gap`, which lies between tokens.
    fn comments(&mut self, mut gap: Range<usize>) {
        let text = self.text.as_str().as_bytes();
        while let Some(skipped) = text[gap.clone()].iter().position(|&byte| byte == b'/') {
            let start = gap.start + skipped;
            let length = text[start..gap.end]
                .iter()
                .take_while(|byte| !matches!(byte, b'\n' | b'\r'))
                .count();
            self.push(start..start + length, Color::Comment, false);
            gap.start = start + length;
        }
    }

    fn push(&mut self, range: Range<usize>, color: Color, is_definition: bool) {
        if range.end <= self.wanted.start || range.start >= self.wanted.end {
            return;
        }
        let (line, column) = self.text.line_and_column(range.start);
        let (last_line, last_column) = std::mem::replace(&mut self.previous, (line, column));
        let step = if line == last_line { column - last_column } else { column };
        self.data.extend([
            line - last_line,
            step,
            self.text.length(range),
            color as usize,
            is_definition.into(),
        ]);
    }
}
