//! The text of a document, and the way between byte offsets and the protocol's positions.

use std::cell::Cell;
use std::ops::Range;

use serde_json::{Value, json};

use crate::protocol::{Reply, line_and_column};

/// The unit in which a position counts along its line.
#[derive(Clone, Copy, Default)]
pub(crate) enum Encoding {
    Utf8,
    #[default]
    Utf16,
    Utf32,
}

impl Encoding {
    /// The first of `offered` that is known, or the one that every client has to know.
    pub fn agree(offered: &Value) -> Self {
        let known = |name: &Value| {
            [Self::Utf8, Self::Utf16, Self::Utf32].into_iter().find(|each| name == each.name())
        };
        offered.as_array().and_then(|names| names.iter().find_map(known)).unwrap_or_default()
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Utf8 => "utf-8",
            Self::Utf16 => "utf-16",
            Self::Utf32 => "utf-32",
        }
    }

    /// How many units `byte` adds: a character counts in full at its first byte.
    fn units(self, byte: u8) -> usize {
        match (self, byte) {
            (Self::Utf8, _) => 1,
            (_, 0x80..0xC0) => 0,
            (Self::Utf16, 0xF0..) => 2,
            _ => 1,
        }
    }
}

pub(crate) struct Text {
    content: String,
    pub encoding: Encoding,
    /// Lines end at `\n`, `\r\n` or `\r`.
    line_starts: Vec<usize>,
    /// An offset and its column, so that going either way along one long line takes linear time.
    last_position: Cell<(usize, usize)>,
}

impl Text {
    pub fn new(content: String, encoding: Encoding) -> Self {
        let bytes = content.as_bytes();
        let ends_line = |&at: &usize| !bytes[at..].starts_with(b"\r\n");
        let starts = memchr::memchr2_iter(b'\n', b'\r', bytes).filter(ends_line).map(|at| at + 1);
        let line_starts = std::iter::once(0).chain(starts).collect();
        Self { content, encoding, line_starts, last_position: Cell::default() }
    }

    pub fn as_str(&self) -> &str {
        &self.content
    }

    /// The text in `range`, widened to whole characters.
    pub fn slice(&self, range: Range<usize>) -> &str {
        &self.content[self.content.floor_char_boundary(range.start)
            ..self.content.ceil_char_boundary(range.end)]
    }

    /// The offset of a position. One beyond its line or beyond the text means the end of that.
    pub fn offset(&self, position: &Value) -> Reply<usize> {
        let (line, column) = line_and_column(position)?;
        let Some(&start) = self.line_starts.get(line) else { return Ok(self.content.len()) };
        let mut passed = 0;
        let before = self.content[start..].bytes().take_while(|&byte| {
            passed += self.encoding.units(byte);
            passed <= column && !matches!(byte, b'\n' | b'\r')
        });
        Ok(self.content.floor_char_boundary(start + before.count()))
    }

    pub fn offsets(&self, range: &Value) -> Reply<Range<usize>> {
        let (start, end) = (self.offset(&range["start"])?, self.offset(&range["end"])?);
        Ok(start.min(end)..start.max(end))
    }

    pub fn line_of(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset) - 1
    }

    /// The text from the start of the line to `offset`.
    pub fn line_before(&self, offset: usize) -> &str {
        self.slice(self.line_starts[self.line_of(offset)]..offset)
    }

    /// The line and the column of `offset`, counted from 0.
    pub fn line_and_column(&self, offset: usize) -> (usize, usize) {
        let offset = self.content.ceil_char_boundary(offset);
        let line = self.line_of(offset);
        let (last, last_column) = self.last_position.get();
        let column = if self.line_of(last) != line {
            self.length(self.line_starts[line]..offset)
        } else if last <= offset {
            last_column + self.length(last..offset)
        } else {
            last_column - self.length(offset..last)
        };
        self.last_position.set((offset, column));
        (line, column)
    }

    /// The length of `range` in the units of a column.
    pub fn length(&self, range: Range<usize>) -> usize {
        self.content.as_bytes()[range].iter().map(|&byte| self.encoding.units(byte)).sum()
    }

    /// The protocol's form of `range`.
    pub fn range(&self, range: Range<usize>) -> Value {
        let [start, end] = [range.start, range.end].map(|offset| {
            let (line, character) = self.line_and_column(offset);
            json!({ "line": line, "character": character })
        });
        json!({ "start": start, "end": end })
    }
}
