//! Source texts, and the way between byte offsets and lines.

use std::borrow::Cow;
use std::fmt::Display;
use std::ops::Range;
use std::sync::OnceLock;

use super::message::Diagnostic;
use crate::context::{Context, Location};

/// A named text. Lines end at `\n`; they are not looked for until one is needed.
#[derive(Clone, Debug)]
pub struct SourceFile<'a> {
    name: String,
    text: Cow<'a, [u8]>,
    line_starts: OnceLock<Vec<usize>>,
}

impl<'a> SourceFile<'a> {
    /// A file that borrows its text.
    pub fn new(name: impl Into<String>, text: &'a (impl AsRef<[u8]> + ?Sized)) -> Self {
        Self { name: name.into(), text: text.as_ref().into(), line_starts: OnceLock::new() }
    }

    /// A file that owns its text.
    pub fn owned(name: impl Into<String>, text: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), text: text.into().into(), line_starts: OnceLock::new() }
    }

    /// The name that locations know it by.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The whole text.
    pub fn text(&self) -> &[u8] {
        &self.text
    }

    fn line_starts(&self) -> &[usize] {
        self.line_starts.get_or_init(|| {
            let ends = self.text.iter().enumerate().filter(|(_, byte)| **byte == b'\n');
            std::iter::once(0).chain(ends.map(|(offset, _)| offset + 1)).collect()
        })
    }

    /// The bytes of a line, counted from 1, without its `\n` or `\r\n`.
    pub fn line_range(&self, line: u32) -> Option<Range<usize>> {
        let starts = self.line_starts();
        let start = *starts.get(line.checked_sub(1)? as usize)?;
        let end = starts.get(line as usize).map_or(self.text.len(), |next| next - 1);
        Some(start..end - usize::from(self.text[start..end].ends_with(b"\r")))
    }

    /// The line and the column in bytes of `offset`, both counted from 1.
    pub fn line_and_column(&self, offset: usize) -> (u32, u32) {
        let starts = self.line_starts();
        let line = starts.partition_point(|&start| start <= offset);
        (line as u32, (offset - starts[line - 1] + 1) as u32)
    }

    /// The location of the byte at `offset`.
    pub fn location(&self, cx: &Context, offset: usize) -> Location {
        let (line, column) = self.line_and_column(offset);
        Location::at(cx, cx.file(&self.name), line, column)
    }

    /// An error about the bytes in `range`.
    pub fn error(&self, cx: &Context, range: Range<usize>, message: impl Display) -> Diagnostic {
        Diagnostic::error(cx, self.location(cx, range.start), message).with_length(range.len())
    }
}

/// The files that diagnostics may point into.
///
/// ```
/// use xrcf_core::diagnostic::{SourceFile, SourceMap};
/// use xrcf_core::{Context, Registry};
///
/// let cx = Context::new(Registry::new());
/// let file = SourceFile::new("sum.calc", "1 + tow");
/// let error = file.error(&cx, 4..7, "unknown variable `tow`");
/// assert_eq!(
///     SourceMap::from(file).render(&error).to_string(),
///     "sum.calc:1:5: error: unknown variable `tow`\n1 + tow\n    ^~~\n"
/// );
/// ```
#[derive(Clone, Debug, Default)]
pub struct SourceMap<'a> {
    files: Vec<SourceFile<'a>>,
}

impl<'a> SourceMap<'a> {
    /// A map without files.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a file, which hides an earlier one of the same name.
    pub fn add(&mut self, file: SourceFile<'a>) {
        self.files.push(file);
    }

    /// The file of this name.
    pub fn get(&self, name: &str) -> Option<&SourceFile<'a>> {
        self.files.iter().rfind(|file| file.name == name)
    }
}

impl<'a> From<SourceFile<'a>> for SourceMap<'a> {
    fn from(file: SourceFile<'a>) -> Self {
        Self { files: vec![file] }
    }
}
